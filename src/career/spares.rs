//! The parts that the player owns and has not fitted.

use serde::{Deserialize, Serialize};

use super::repairs::price_of_mending;
use super::stable::A_RANK_OF_STREETWISE;
use super::{Career, OwnedCar, Piece, Step, Tone};
use crate::character::Skill;
use crate::garage::{Design, PartPrice, Sheet};
use crate::rules::{Dollars, Points};

pub(super) const MOST_SPARES: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spare {
    pub piece: Piece,
    /// Its damage, which is mended when it is fitted.
    pub lost: Points,
    /// From whom it was won. `None` if it was bought.
    pub won_from: Option<String>,
}

impl Spare {
    pub(super) fn won(piece: Piece, from: &str) -> Self {
        Self { piece, lost: Points::ZERO, won_from: Some(from.to_owned()) }
    }

    pub(crate) fn mending(&self) -> Dollars {
        match self.lost.any() {
            true => price_of_mending(PartPrice::Component(self.piece.price()), self.lost),
            false => Dollars::ZERO,
        }
    }
}

impl Career {
    /// BAS-68.
    pub(crate) fn worth(&self, spare: &Spare) -> Dollars {
        let ranks = self.hero.character.ranks(Skill::Streetwise) * i32::from(spare.won_from.is_some());
        let net = (spare.piece.price() - spare.mending()).max(Dollars::ZERO);
        net.percent(50).percent(100 + A_RANK_OF_STREETWISE * ranks)
    }

    /// When the shelf is full, the cheapest is sold.
    pub(super) fn shelve(&mut self, spare: Spare) {
        self.spares.push(spare);
        let cheapest = (0..self.spares.len()).min_by_key(|&it| self.worth(&self.spares[it]));
        if let Some(sold) =
            cheapest.filter(|_| self.spares.len() > MOST_SPARES).map(|it| self.spares.remove(it))
        {
            let worth = self.worth(&sold);
            self.cash += worth;
            self.tell(
                Tone::Plain,
                format!("Your shelf is full, so one part goes for {worth}: {}.", sold.piece.title()),
            );
        }
    }

    /// The refit that puts a piece on a car of the stable. Armor comes off if it must, and failing that the cheapest weapon that makes room.
    pub(crate) fn bolting_on(&self, piece: Piece, car: usize) -> Option<Step> {
        let own = self.stable.get(car)?;
        let mut others: Vec<usize> = (0..own.design().weapons.len())
            .filter(|&it| Piece::all_in(own.design()).get(it) != Some(&piece))
            .collect();
        others.sort_by_key(|&it| own.design().weapons[it].kind.cost);
        let lightened = others.into_iter().filter(|_| piece.aisle() == super::Aisle::Weapon).map(|index| {
            let mut design = own.design().clone();
            design.remove_weapon(index);
            design
        });
        let designs = [own.design().clone()].into_iter().chain(lightened).flat_map(|it| piece.fitted_to(&it));
        let fitted = designs.filter(|it| it.faults().is_empty()).find_map(|it| self.trimmed(it, car))?;
        Some(Step::Build(OwnedCar::new(fitted), Some(car)))
    }

    /// With no more armor than the load and the budget allow. `None` if that would leave under half of it.
    fn trimmed(&self, mut design: Design, car: usize) -> Option<Design> {
        let armor = |design: &Design| design.work_out().armor.values().into_iter().sum::<Points>();
        let (budget, before) = (self.budget_for(&design, Some(car)), armor(&design));
        let is_fit = |Sheet { vehicle, problems }| problems.is_empty() && vehicle.cost <= budget;
        if !is_fit(Sheet::of(&design)) {
            design.spend_the_rest(Some(budget));
        }
        (is_fit(Sheet::of(&design)) && 2 * armor(&design).0 >= before.0).then_some(design)
    }
}
