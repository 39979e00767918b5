//! Damage to tires, and what losing one does (BAS-22).

use super::field::Field;
use super::grip::Strain;
use super::{CarId, Cause, Item};
use crate::garage::{PartId, PartKind};
use crate::rules::crash::Table;
use crate::rules::{Corner, DamageDice, Difficulty, Points, control};

const FIRST_OF_A_PAIR: Difficulty = Difficulty(2);
const LAST_ON_A_CORNER: Difficulty = Difficulty(6);

impl Field<'_, '_> {
    /// Rolls `each` separately for every tire on the chosen corners.
    pub(crate) fn wear_tires(&mut self, id: CarId, each: DamageDice, chosen: impl Fn(Corner) -> bool) {
        if each == DamageDice::default() {
            return;
        }
        for corner in Corner::ALL.into_iter().filter(|&corner| chosen(corner)) {
            for tire in self.tires_on(id, corner) {
                let damage = each.roll(&mut self.dice);
                self.damage_tire(id, corner, tire, damage, None);
            }
        }
    }

    pub(crate) fn shoot_tire(&mut self, id: CarId, corner: Corner, damage: Points, by: CarId) {
        self.batter(id, corner.faces()[1], damage);
        let tires = self.tires_on(id, corner);
        if !tires.is_empty() {
            let tire = self.pick(&tires);
            self.damage_tire(id, corner, tire, damage, Some(by));
        }
    }

    fn tires_on(&self, id: CarId, corner: Corner) -> Vec<PartId> {
        let car = self.cars.get(id);
        car.hull.working(car.design, |kind| kind == PartKind::Tire(corner)).collect()
    }

    /// A tire that is shot away takes its wheel with it.
    fn damage_tire(
        &mut self,
        id: CarId,
        corner: Corner,
        tire: PartId,
        damage: Points,
        shot_by: Option<CarId>,
    ) {
        self.harm(id, Item::Part(tire), damage, shot_by);
        let mut car = self.cars.get_mut(id);
        if car.hull.parts[tire.0].any() {
            return;
        }
        car.battering.lost_wheel |= shot_by.is_some();
        if car.hull.has_tire(car.design, corner) {
            return self.hazard(id, Cause::Tire, FIRST_OF_A_PAIR);
        }
        if shot_by.is_some() {
            car.hull.lost_wheels.push(corner);
        }
        car.grip.status = control::WORST;
        let (bare, moving) = (car.hull.bare_corners(car.design), !car.motion.speed.is_zero());
        let strain = self.plain_strain(id, Cause::Tire, LAST_ON_A_CORNER);
        match bare {
            1 => drop(self.strain(id, strain)),
            2 if moving => self.crash(id, Strain { table: Table::Crash, ..strain }),
            _ => {}
        }
    }
}
