//! Building a car or changing one, from the shelf of spares and the town's shop (BAS-68).

use super::pieces::take_one;
use super::stable::{FOR_FITTING, MOST_CARS};
use super::{Career, OwnedCar, Piece, RULES, Refusal, Spare};
use crate::character::Skill;
use crate::garage::{Design, Perk};
use crate::rules::{Dollars, Points};

/// Where each piece of a new design comes from, and where the old one's go.
#[derive(Default)]
pub(crate) struct Refit {
    kept: Vec<Spare>,
    pub fitted: Vec<Spare>,
    pub bought: Vec<Piece>,
    pub removed: Vec<Spare>,
}

impl Refit {
    fn trophies(&self) -> impl Iterator<Item = &Spare> {
        self.kept.iter().chain(&self.fitted).filter(|it| it.won_from.is_some())
    }
}

impl Career {
    /// `replaces` is a place in the stable.
    pub(crate) fn refit(&self, new: &Design, replaces: Option<usize>) -> Refit {
        let mut on_the_car =
            replaces.and_then(|it| self.stable.get(it)).map(OwnedCar::pieces).unwrap_or_default();
        let (mut shelf, mut refit) = (self.spares.clone(), Refit::default());
        shelf.retain(|_| replaces.is_some() || !self.is_on_the_lot(new));
        shelf.sort_by_key(|it| (it.won_from.is_none(), it.lost));
        for piece in Piece::all_in(new) {
            if let Some(own) = take_one(&mut on_the_car, |it| it.piece == piece) {
                refit.kept.push(own);
            } else if let Some(spare) = take_one(&mut shelf, |it| it.piece == piece) {
                refit.fitted.push(spare);
            } else {
                refit.bought.push(piece);
            }
        }
        Refit { removed: on_the_car, ..refit }
    }

    /// Whether the dealer has it, with all its parts.
    fn is_on_the_lot(&self, design: &Design) -> bool {
        self.cars_for_sale()
            .iter()
            .any(|it| it.design().name == design.name && *it.vehicle() == design.work_out())
    }

    /// The most that a design may cost, since the league counts the parts that were won at half.
    pub(crate) fn budget_for(&self, design: &Design, replaces: Option<usize>) -> Dollars {
        let won: Dollars = self.refit(design, replaces).trophies().map(|it| it.piece.price()).sum();
        self.budget_for_a_car() + won.percent(50)
    }

    pub(super) fn price_of_building(
        &self,
        new: &OwnedCar,
        replaces: Option<usize>,
    ) -> Result<Dollars, Refusal> {
        let old = replaces.map(|index| self.stable.get(index).ok_or(Refusal::Gone)).transpose()?;
        let refit = self.refit(new.design(), replaces);
        let is_on_the_lot = old.is_none() && self.is_on_the_lot(new.design());
        if !new.sheet().problems.is_empty() || new.design().rules != RULES {
            return Err(Refusal::Illegal);
        } else if !new.may_enter() {
            return Err(Refusal::TooBig);
        } else if old.is_none() && self.stable.len() >= MOST_CARS {
            return Err(Refusal::StableFull);
        } else if let Some(&piece) = refit.bought.iter().find(|&&it| !self.can_buy(it) && !is_on_the_lot) {
            return Err(Refusal::NotSold(piece));
        }
        let sum = |spares: &[Spare]| spares.iter().map(|it| it.piece.price()).sum::<Dollars>();
        let (bought, fitted) =
            (refit.bought.iter().map(|it| it.price()).sum::<Dollars>(), sum(&refit.fitted));
        // The body, armor, ammunition and whatever else is no piece count by what they come to in all.
        let shell = new.vehicle().cost - sum(&refit.kept) - fitted - bought;
        let old_shell =
            old.map_or(Dollars::ZERO, |it| it.vehicle().cost - sum(&refit.kept) - sum(&refit.removed));
        let repairs: Dollars = old.iter().flat_map(|it| self.repair_bill(it)).map(|it| it.price).sum();
        let mending: Dollars = refit.fitted.iter().map(Spare::mending).sum();
        let Some(old) = old.filter(|it| it.vehicle().body == new.vehicle().body) else {
            return Ok(repairs + self.discounted(shell + bought + mending) - old_shell.percent(50));
        };
        if new.vehicle().has(Perk::Tunnels) && !old.vehicle().has(Perk::Tunnels) {
            // COR-15.
            return Err(Refusal::NewCarsOnly);
        }
        let (added, taken_off) =
            ((shell - old_shell).max(Dollars::ZERO), (old_shell - shell).max(Dollars::ZERO));
        let fitting = if self.hero.character.level(Skill::Engineering).is_some() { 0 } else { FOR_FITTING };
        let work = bought + added + mending + (bought + added + fitted).percent(fitting);
        Ok(repairs + self.discounted(work) - taken_off.percent(50))
    }

    /// Once it is paid for.
    pub(super) fn build(&mut self, mut new: OwnedCar, replaces: Option<usize>) {
        let refit = self.refit(new.design(), replaces);
        new.trophies = refit.trophies().map(|it| Spare { lost: Points::ZERO, ..it.clone() }).collect();
        for spare in &refit.fitted {
            take_one(&mut self.spares, |it| it == spare);
            if let Some(loser) = &spare.won_from {
                let (part, car) = (spare.piece.in_words(), &new.vehicle().name);
                self.chronicle(format!("{car} gets the {part} that came from {loser}."));
            }
        }
        refit.removed.into_iter().for_each(|it| self.shelve(it));
        match replaces {
            Some(index) => {
                self.repair(index, None);
                self.stable[index] = OwnedCar { ready: self.stable[index].ready, ..new };
            }
            None => self.stable.push(new),
        }
    }
}
