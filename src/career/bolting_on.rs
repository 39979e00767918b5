//! Fitting one part with no visit to the garage.

use super::{Aisle, Career, OwnedCar, Piece, Refusal, Spare, Step};
use crate::garage::design::Place;
use crate::garage::{Design, Sheet};
use crate::rules::Points;

impl Career {
    /// The refit that puts a piece on a car of the stable. Armor comes off if it must, and a weapon may too.
    pub(crate) fn bolting_on(&self, piece: Piece, car: usize) -> Result<Step, Refusal> {
        let own = self.stable.get(car).ok_or(Refusal::NoCar)?.design();
        let pieces = Piece::all_in(own);
        let mut others: Vec<usize> =
            (0..own.weapons.len()).filter(|&it| pieces.get(it) != Some(&piece)).collect();
        others.retain(|_| piece.aisle() == Aisle::Weapon);
        others.sort_by_key(|&it| own.weapons[it].kind.cost);
        let without = |index: usize| {
            let mut design = own.clone();
            design.remove_weapon(index);
            design
        };
        let bases = [own.clone()].into_iter().chain(others.into_iter().map(without));
        let mut designs: Vec<Design> = bases.flat_map(|it| piece.fitted_to(&it)).collect();
        designs.retain(|it| firepower_ahead(it) > 0 || firepower_ahead(own) == 0);
        // A better gun in front is worth more than a second one behind.
        designs.sort_by_key(|it| -firepower_ahead(it));
        let mut refusals = Vec::new();
        for design in designs {
            match self.trimmed(design, car) {
                Ok(fitted) => return Ok(Step::Build(OwnedCar::new(fitted), Some(car))),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let nearest = refusals.into_iter().min_by_key(|it| matches!(it, Refusal::Misfit(_)));
        Err(nearest.unwrap_or(if pieces.contains(&piece) { Refusal::Already } else { Refusal::NoPlace }))
    }

    /// Whether that could be done with a part that is still on a wreck, and would count as won.
    pub(crate) fn could_bolt_on(&self, spare: &Spare, car: usize) -> Result<(), Refusal> {
        Self { spares: vec![spare.clone()], ..self.clone() }.bolting_on(spare.piece, car).map(drop)
    }

    /// With no more armor than the load and the budget allow, but at least half of what it had.
    fn trimmed(&self, mut design: Design, car: usize) -> Result<Design, Refusal> {
        if let Some(fault) = design.faults().into_iter().next() {
            return Err(Refusal::Misfit(fault));
        }
        let (budget, before) = (self.budget_for(&design, Some(car)), design.work_out());
        let is_fit = |Sheet { vehicle, problems }| problems.is_empty() && vehicle.cost <= budget;
        if !is_fit(Sheet::of(&design)) {
            design.spend_the_rest(Some(budget));
        }
        let [had, has] =
            [&before, &design.work_out()].map(|it| it.armor.values().into_iter().sum::<Points>());
        match is_fit(Sheet::of(&design)) && 2 * has.0 >= had.0 {
            true => Ok(design),
            false if before.cost > budget => Err(Refusal::TooDear(before.cost - budget)),
            false => Err(Refusal::TooHeavy),
        }
    }
}

/// What the weapons that can fire forward cost, in dollars.
fn firepower_ahead(design: &Design) -> i32 {
    design
        .weapons
        .iter()
        .filter(|it| matches!(it.place, Place::Front | Place::Turret))
        .map(|it| it.kind.cost.0)
        .sum()
}
