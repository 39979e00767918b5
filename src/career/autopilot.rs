//! A sensible player, for playing a whole career without a window.

use super::{Aisle, Career, Kind, League, Offer, OnShow, Origin, Pick, Ride, Spot, Step};
use crate::character::Skill;
use crate::files::FileError;
use crate::rules::{Chance, Dollars};

/// How it chooses its road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nerve {
    /// The points that it needs, at the best odds.
    Shrewd,
    /// Always the safest event.
    Timid,
}

impl Career {
    /// Takes one step, or plays the booked match with a veteran at the wheel.
    pub(crate) fn play_on(&mut self, nerve: Nerve) -> Result<(), FileError> {
        if let Some(booking) = &self.booking {
            let replay = self.session(booking, None)?.0.played_out();
            self.settle(&replay);
        } else if let Some(step) = self.wishes(nerve).into_iter().find(|step| self.quote(step).is_ok()) {
            self.take(step).expect("it has been quoted");
        }
        Ok(())
    }

    /// The most pressing first.
    fn wishes(&self, nerve: Nerve) -> Vec<Step> {
        let (hero, character) = (&self.hero, &self.hero.character);
        let mut wishes = self.pickings();
        wishes.extend([Step::MoveOn, Step::Cure]);
        wishes.extend(hero.fate.is_some().then_some(Step::Succeed));
        let origin = &Origin::all()[self.dice.clone().pick(Origin::all().len())];
        wishes.extend(hero.knack.is_none().then_some(Step::Become(origin)));
        let is_behind = character.ranks(Skill::Driver) + 2 < character.ranks(Skill::Gunner);
        let skill = if is_behind { Skill::Driver } else { Skill::Gunner };
        wishes.extend([Step::Train(Some(skill)), Step::Pick(Pick::Endurance), Step::Debut, Step::Sign(0)]);
        wishes.extend((0..character.mutations.len()).map(Step::Grow));
        if let Some(encounter) = self.encounter() {
            let chance =
                |index: usize| self.check(&encounter.choices[index]).map_or(Chance(0.5), |it| it.chance());
            let mut choices: Vec<usize> = (0..encounter.choices.len()).rev().collect();
            choices.sort_by(|&a, &b| chance(b).0.total_cmp(&chance(a).0));
            wishes.extend(choices.into_iter().map(Step::Answer));
        }
        if wishes.iter().any(|step| self.quote(step).is_ok()) {
            return wishes;
        }
        // It stakes its car in a grudge match only against the weakest.
        let is_worth_it =
            |offer: &Offer| offer.kind != Kind::Grudge || (nerve == Nerve::Shrewd && offer.risk() <= 2);
        if let Some(offer) = self.offers.first().filter(|it| is_worth_it(it)) {
            wishes.extend(self.shopping(offer));
            wishes.extend([Step::Enter(0, self.best_ride(offer)), Step::Enter(0, Ride::Lent)]);
        }
        if !self.is_fit_next_week() {
            wishes.extend([Step::PatchUp, Step::NextWeek]);
        }
        let best = self
            .ways_on()
            .into_iter()
            .max_by(|&a, &b| self.appeal(a, nerve).total_cmp(&self.appeal(b, nerve)));
        wishes.extend(best.map(Step::Travel));
        wishes.push(Step::NextWeek);
        wishes
    }

    /// The dearest first.
    fn pickings(&self) -> Vec<Step> {
        let Some(OnShow::Salvage(salvage)) = self.on_show() else { return Vec::new() };
        let mut all = Vec::new();
        for (index, wreck) in salvage.wrecks.iter().enumerate() {
            all.extend(
                wreck
                    .finds
                    .iter()
                    .enumerate()
                    .map(|(find, it)| (-self.worth(&it.spare), Step::Pull(index, find))),
            );
        }
        all.sort_by_key(|it| it.0);
        all.into_iter().map(|it| it.1).collect()
    }

    fn appeal(&self, spot: Spot, nerve: Nerve) -> f32 {
        let Some(offer) = self.season.stop(spot).map(|it| self.offer_at(it)) else { return f32::MIN };
        let (points, risk) = (self.points_for(&offer, 0), offer.risk() as f32);
        match nerve {
            // With time in hand, it does not meet the champion wounded.
            _ if offer.kind == Kind::Final && self.hero.ailing.wounds.any() => -100.0,
            _ if offer.kind == Kind::Final => 100.0,
            Nerve::Timid => f32::from(points > 0) * 10.0 - risk,
            Nerve::Shrewd => {
                let lacking = self.division().points.saturating_sub(self.season.points);
                let rivals = match offer.kind {
                    Kind::Teams => 1.5,
                    // Its cars are not built for speed.
                    Kind::Race => 9.0,
                    _ => offer.entrants.len() as f32,
                };
                let chance = (1.0 - 0.1 * risk) / (0.5 + 0.5 * rivals);
                let caution = if self.hero.ailing.wounds.any() { 0.35 } else { 0.05 };
                chance * points.min(lacking) as f32 - caution * risk
            }
        }
    }

    /// It keeps one car whole, bolts on the guns and gear that it wins, and trades up to the league's model when it can.
    fn shopping(&self, offer: &Offer) -> Vec<Step> {
        if offer.has_its_own_cars() || offer.kind == Kind::RoadFight {
            return Vec::new();
        }
        let wanted = League::car(self.lent_car(offer));
        let can_pay = |step: &Step, besides: Dollars| {
            self.price(step).is_ok_and(|price| price + offer.division().fee <= self.cash + besides)
        };
        let buy = Step::Build(wanted.clone(), None);
        let Some(own) = self.stable.first() else {
            return [buy].into_iter().filter(|it| can_pay(it, Dollars::ZERO)).collect();
        };
        let is_outclassed = offer.division > 0 && own.vehicle().cost < wanted.vehicle().cost.percent(80);
        let is_barred = own.rating() > self.allowance(offer) && wanted.rating() <= self.allowance(offer);
        if self.stable.len() > 1 {
            return vec![Step::Sell(1)];
        } else if (is_outclassed || is_barred) && can_pay(&buy, self.resale(own)) {
            return vec![Step::Sell(0)];
        }
        let mut wishes = vec![Step::Repair(0, None), Step::Hurry(0)];
        if let Some(spare) = self.spares.first() {
            let is_useful =
                spare.won_from.is_some() && matches!(spare.piece.aisle(), Aisle::Weapon | Aisle::Accessory);
            let refit = self.bolting_on(spare.piece, 0).ok().filter(|_| is_useful);
            // Taking off what was won would make a loop of it.
            let only_adds = |step: &Step| matches!(step, Step::Build(new, _) if self.refit(new.design(), Some(0)).removed.is_empty());
            wishes.extend(refit.filter(only_adds));
        }
        wishes.retain(|it| can_pay(it, Dollars::ZERO));
        wishes.push(Step::SellSpare(0));
        wishes
    }
}
