//! A slow helicopter, which goes any way that it likes (AIR-22). Its turns are a hovercraft's yaws.

use bevy::ecs::prelude::*;

use crate::rules::{Degrees, Lift};
use crate::sim::damage::Damage;
use crate::sim::driving::gait::Slide;
use crate::sim::state::orders::Orders;
use crate::sim::{Command, Controls, Refusal};

impl Controls {
    /// Whether its course may be set at an angle to its heading.
    pub(crate) fn strafe(&self, slip: Degrees) -> Result<(), Refusal> {
        self.dead.map_or(Ok(()), Err)?;
        match self.lift() {
            Lift::Hover if slip.abs() <= Degrees::HALF_TURN => Ok(()),
            Lift::Hover => Err(Refusal::NoSuchManeuver),
            Lift::Rotor => Err(Refusal::NotHovering),
            _ => Err(Refusal::NotThisVehicle),
        }
    }
}

/// After changes of speed. Past the speed of a hover, the course becomes the heading.
pub(crate) fn set_courses(mut damage: Damage, orders: Res<Orders>) {
    for id in damage.aircraft() {
        if damage.lift(id) == Lift::Rotor && matches!(damage.gaits.of(id).slide, Slide::Slip(_)) {
            damage.gaits.of_mut(id).slide = Slide::None;
        }
    }
    for &(id, command) in &orders.for_cars {
        let Command::Strafe(slip) = command else { continue };
        let controls = damage.controls_to_check(id);
        match controls.strafe(slip) {
            Ok(()) => damage.set_course(id, controls.pose.heading + slip),
            Err(reason) => damage.log.refuse(id, reason),
        }
    }
}
