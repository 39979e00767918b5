//! Damage to tires, and what losing one does (BAS-22, COR-52, COR-53).

use bevy::ecs::prelude::*;

use crate::garage::{PartId, PartKind, Vehicle};
use crate::rules::crash::Table;
use crate::rules::{Corner, DamageDice, Difficulty, Points, RuleSet, Speed, control};
use crate::sim::damage::Damage;
use crate::sim::driving::Driving;
use crate::sim::driving::grip::Strain;
use crate::sim::state::stage::Stage;
use crate::sim::state::vehicle::{Grip, Motion};
use crate::sim::{Cause, Item, PlayerId, VehicleId};

const FIRST_OF_A_PAIR: Difficulty = Difficulty(2);
/// AIR-40.
const TORN_SKIRT: Difficulty = Difficulty(3);
const LAST_ON_A_CORNER: Difficulty = Difficulty(6);

impl Driving<'_, '_> {
    /// Under `cornell`, crossing oil or ice is no hazard even on slicks (COR-13).
    pub(crate) fn slicks_slip(&self, id: VehicleId) -> bool {
        self.stage.rules == RuleSet::Classic
            && self.design(id).treads().has_slicks()
            && self.traction(id).is_bad_for_slicks()
    }

    /// The tires that are left on the chosen corners.
    pub(crate) fn tires_where(
        &self,
        id: VehicleId,
        chosen: impl Fn(Corner) -> bool,
    ) -> Vec<(Corner, PartId)> {
        let on = |corner| {
            self.hulls[id]
                .working(self.design(id), move |kind| kind == PartKind::Tire(corner))
                .map(move |tire| (corner, tire))
        };
        Corner::WITH_CENTERS.into_iter().filter(|&corner| chosen(corner)).flat_map(on).collect()
    }
}

impl Damage<'_, '_> {
    /// Rolls `each` separately for every tire on the chosen corners.
    pub(crate) fn wear_tires(&mut self, id: VehicleId, each: DamageDice, chosen: impl Fn(Corner) -> bool) {
        if each == DamageDice::default() {
            return;
        }
        for (corner, tire) in self.tires_where(id, chosen) {
            let damage = each.roll(&mut self.dice);
            self.damage_tire(id, corner, tire, damage, None, false);
        }
    }

    /// A tire that is shot or blown away `takes_wheel` with it.
    pub(crate) fn damage_tire(
        &mut self,
        id: VehicleId,
        corner: Corner,
        tire: PartId,
        damage: Points,
        by: Option<PlayerId>,
        takes_wheel: bool,
    ) {
        let design = self.design(id);
        let was_crippled = self.hulls[id].is_crippled(design);
        if !self.harm(id, Item::Part(tire), damage, by).any() {
            return;
        }
        let is_active = self.has_active_suspension(id);
        if self.hulls[id].parts[tire.0].any() {
            return;
        }
        if !design.build.class.has_wheels() {
            return self.hazard(id, Cause::Skirt, TORN_SKIRT);
        }
        self.batterings[id].lost_wheel |= takes_wheel;
        if self.hulls[id].has_tire_on(design, design.parts[tire.0].section, corner) {
            return self.hazard(id, Cause::Tire, FIRST_OF_A_PAIR);
        }
        if takes_wheel {
            self.hulls[id].lost_wheels.push(corner);
        }
        if !is_active {
            self.grips[id].status = control::WORST;
        }
        let (is_crippled, moving) = (self.hulls[id].is_crippled(design), !self.motions[id].speed.is_zero());
        let strain = self.plain_strain(id, Cause::Tire, LAST_ON_A_CORNER);
        match is_crippled {
            false => drop(self.strain(id, strain)),
            true if moving && !was_crippled => self.crash(id, Strain { table: Table::Crash, ..strain }),
            _ => {}
        }
    }
}

fn is_above_its_rating(design: &Vehicle, corner: Corner, speed: Speed) -> bool {
    design.axle(corner).rated.is_some_and(|rated| speed > rated)
}

/// Or was in the second before, so that its count has to end.
fn is_overspeed(design: &Vehicle, motion: &Motion, grip: &Grip) -> bool {
    let fastest = motion.speed.max(grip.strained_at);
    grip.seconds_overspeed > 0 || Corner::ALL.into_iter().any(|it| is_above_its_rating(design, it, fastest))
}

pub(crate) fn any_is_overspeed(cars: Query<(&VehicleId, &Motion, &Grip)>, stage: Res<Stage>) -> bool {
    cars.iter().any(|(&id, motion, grip)| is_overspeed(stage.vehicle(id), motion, grip))
}

/// A second's strain within the rating is forgotten.
pub(crate) fn cool_down(mut cars: Query<(&VehicleId, &Motion, &mut Grip)>, stage: Res<Stage>) {
    for (&id, motion, mut grip) in &mut cars {
        if !is_overspeed(stage.vehicle(id), motion, &grip) {
            grip.strained_at = Speed::ZERO;
        }
    }
}

/// At the end of a second, tires roll if it had a maneuver or hazard above their rating, and for each minute above it.
pub(crate) fn overheat(mut damage: Damage) {
    for id in damage.car_ids() {
        let (design, speed) = (damage.design(id), damage.motions[id].speed);
        let is_over = |corner, speed| is_above_its_rating(design, corner, speed);
        let is_overspeed = Corner::ALL.into_iter().any(|corner| is_over(corner, speed));
        damage.grips[id].seconds_overspeed =
            if is_overspeed { damage.grips[id].seconds_overspeed + 1 } else { 0 };
        let strained = (std::mem::take(&mut damage.grips[id].strained_at), DamageDice::new(0, 1));
        let sustained =
            damage.grips[id].seconds_overspeed.is_multiple_of(60).then_some((speed, DamageDice::ONE));
        for (speed, each) in [strained].into_iter().chain(sustained) {
            for (corner, tire) in damage.tires_where(id, |corner| is_over(corner, speed)) {
                if damage.dice.shows_up_to(1) {
                    let points = each.roll(&mut damage.dice);
                    damage.damage_tire(id, corner, tire, points, None, false);
                }
            }
        }
    }
}
