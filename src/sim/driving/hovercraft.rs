//! Riding on a cushion of air: slip, yaws, grounding and its own way of losing control (AIR-27 to AIR-29, AIR-34, AIR-41).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Driving;
use super::gait::{Looming, Slide};
use super::grip::Strain;
use super::jumps::Grounded;
use super::mover::Mover;
use crate::rules::crash::{Shaken, Table};
use crate::rules::hovercraft::{self, Upset};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Class, Corner, DamageDice, Degrees, Difficulty, Face, Lift, Pose, Purpose};
use crate::rules::{Quarters, Speed, Way, chart};
use crate::sim::damage::Damage;
use crate::sim::state::orders::Orders;
use crate::sim::{Cause, Command, Event, Refusal, Trouble, VehicleId};

/// What a curb or an obstacle does.
const SNAG: (Difficulty, DamageDice) = (Difficulty(1), DamageDice::new(1, -3));

/// On a hovercraft, or a hovering helicopter, that is not going the way that it points.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub(crate) struct Slipping {
    pub course: Degrees,
}

pub(super) fn slip(slips: Grounded<Slipping>, mut mover: Mover) {
    let Ok(&Slipping { course }) = slips.get(mover.current.car) else { return };
    mover.drift_along(course);
}

/// After each move, the fan brings the course round toward the heading.
pub(crate) fn swing_courses(mut driving: Driving) {
    for id in driving.car_ids() {
        let (Slide::Slip(Slipping { course }), motion) = (driving.gaits.of(id).slide, driving.motions[id])
        else {
            continue;
        };
        let has_moved = chart::distance(motion.speed, driving.beat()) > Quarters::ZERO;
        if has_moved && driving.lift(id) == Lift::Cushion && driving.has_thrust(id) {
            let swing = hovercraft::swing(driving.slip(id), motion.speed, motion.steered_this_turn);
            driving.motions[id].steered_this_turn += swing.abs();
            driving.set_course(id, course + swing);
        }
    }
}

pub(crate) fn is_a_yaw(command: Command) -> bool {
    matches!(command, Command::Maneuver { maneuver: Maneuver::Yaw { .. }, .. })
}

/// They are made once everything has moved, with a move or without.
pub(crate) fn yaw(mut damage: Damage, orders: Res<Orders>) {
    let setup = damage.setup();
    for id in damage.car_ids().filter(|&it| !setup.vehicle(it).build.class.has_wheels()) {
        let mut has_yawed = false;
        for command in orders.to(id) {
            let Command::Maneuver { maneuver: maneuver @ Maneuver::Yaw { angle }, .. } = command else {
                continue;
            };
            match damage.controls_to_check(id).maneuver(maneuver, 0) {
                Ok(_) if has_yawed => damage.log.refuse(id, Refusal::OneManeuver),
                Ok(difficulty) => {
                    has_yawed = true;
                    let strain = damage.plain_strain(id, Cause::Maneuver, difficulty);
                    damage.log.push(Event::Maneuvered { car: id, maneuver });
                    damage.take_a_stand_in_s_action(id);
                    damage.turn_in_place(id, angle);
                    damage.strain(id, Strain { table: Table::Crash, turn: angle, ..strain });
                }
                Err(reason) => damage.log.refuse(id, reason),
            }
        }
    }
}

/// One that has stopped in water, and not upright, takes its plant and its guns down with it.
pub(crate) fn sink(mut damage: Damage) {
    for id in damage.car_ids() {
        let (design, hull) = (damage.design(id), &damage.hulls[id]);
        if design.build.class == Class::Hovercraft
            && !hull.is_upright()
            && hull.vitals(design).next().is_some()
            && damage.motions[id].speed.is_zero()
            && damage.stage.arena.tiles.at(damage.places[id].pose.at).depth().is_some()
        {
            damage.log.befall(id, Trouble::Sank);
            damage.write_off(id);
        }
    }
}

impl Driving<'_, '_> {
    /// From the heading to the course. It is zero on wheels.
    pub(crate) fn slip(&self, id: VehicleId) -> Degrees {
        match self.gaits.of(id).slide {
            Slide::Slip(Slipping { course }) => self.places[id].pose.heading.to(course),
            _ => Degrees::ZERO,
        }
    }

    /// Whether it is a hovercraft that has come down off its cushion.
    pub(crate) fn is_grounded(&self, id: VehicleId) -> bool {
        let design = self.design(id);
        design.build.class == Class::Hovercraft
            && (self.hulls[id].is_crippled(design)
                || !self.has_power(id)
                || self.crews.at_wheel(id, self.now()).is_none())
    }

    fn has_thrust(&self, id: VehicleId) -> bool {
        !self.is_grounded(id) && !self.hulls[id].has_lost_its_fan(self.design(id))
    }

    /// What a hovercraft is forced to shed as a turn begins.
    pub(super) fn drag_on_a_cushion(&self, id: VehicleId) -> Speed {
        if self.lift(id) != Lift::Cushion {
            Speed::ZERO
        } else if self.is_grounded(id) {
            hovercraft::GROUNDING
        } else if hovercraft::is_broadside(self.slip(id)) || self.hulls[id].has_lost_its_fan(self.design(id))
        {
            hovercraft::DRAG
        } else {
            Speed::ZERO
        }
    }

    /// At rest, or once the two meet, its course is its heading.
    pub(crate) fn set_course(&mut self, id: VehicleId, course: Degrees) {
        let is_slipping = self.places[id].pose.heading.to(course).rounded() != Degrees::ZERO
            && !self.motions[id].speed.is_zero();
        self.gaits.of_mut(id).slide =
            if is_slipping { Slide::Slip(Slipping { course }) } else { Slide::None };
    }

    /// It is nudged clear of whatever it would turn into, and a hovercraft keeps its course. An aircraft's turns with it.
    pub(crate) fn turn_in_place(&mut self, id: VehicleId, angle: Degrees) {
        let (pose, slip) = (self.places[id].pose, self.slip(id));
        let course = self.course(id);
        self.shift(id, Pose::new(pose.at, pose.heading + angle));
        if matches!(self.gaits.of(id).slide, Slide::None | Slide::Slip(_)) {
            self.set_course(
                id,
                if self.is_in_flight(id) { self.places[id].pose.heading + slip } else { course },
            );
        }
    }

    fn leading_skirt(&self, id: VehicleId) -> Corner {
        Corner::middle_of(Face::pointing(self.places[id].pose.heading, self.course(id).direction()))
    }
}

impl Damage<'_, '_> {
    /// On a curb or an obstacle.
    pub(crate) fn snag(&mut self, id: VehicleId, cause: Cause) {
        let skirt = self.leading_skirt(id);
        self.hazard(id, cause, SNAG.0);
        self.wear_tires(id, SNAG.1, |it| it == skirt);
    }

    /// A yaw happens at once. A spin or a roll waits for the next move, as a car's does.
    pub(super) fn lose_the_cushion(&mut self, id: VehicleId, strain: Strain) {
        let (dice, modifier) = (self.dice.total(2, Purpose::CrashTable), self.crash_modifier(id, strain));
        let upset = Upset::from_roll(dice + modifier);
        let (angle, shaken) = match upset {
            Upset::Yaw { angle, shaken } => (angle, shaken),
            Upset::DigsIn => (Degrees::RIGHT_ANGLE, Shaken::Barred),
            Upset::Crash(result) => {
                self.shake(id, result.shaken());
                self.log.push(Event::Crashed { car: id, dice, modifier, result });
                let looming = Looming { crash: Some(result), ..Looming::along(strain.course, strain.turn) };
                return self.gaits.of_mut(id).keep_worse(looming);
            }
        };
        let swing = self.pick(&Way::BOTH).turn(angle);
        self.shake(id, shaken);
        self.log.push(Event::Fishtailed { car: id, dice, modifier, swing });
        self.turn_in_place(id, swing);
        if upset == Upset::DigsIn {
            let (to, skirt) = (self.motions[id].speed.slowed_by(Upset::DIGGING_IN), self.leading_skirt(id));
            self.motions[id].speed = to;
            self.log.push(Event::Slowed { car: id, to });
            self.wear_tires(id, DamageDice::ONE, |it| it == skirt);
        }
    }
}
