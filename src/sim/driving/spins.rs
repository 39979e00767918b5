//! Spinning out, and getting out of it (BAS-33, CMP-21, CMP-22).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Driving;
use super::gait::Slide;
use super::jumps::Grounded;
use super::maneuvers::TStopping;
use super::mover::Mover;
use crate::rules::{Degrees, Dice, Lift, Pose, Purpose, Speed, Way, control};
use crate::sim::state::events::Log;
use crate::sim::state::orders::Orders;
use crate::sim::{Command, Event, Refusal, VehicleId};

/// A car within this angle of its line of travel faces along it, forward or backward.
const LINED_UP: Degrees = Degrees(45.0);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub(crate) struct Spinning {
    pub course: Degrees,
    pub way: Way,
}

/// A quarter turn for each move.
pub(super) fn spin(spins: Grounded<Spinning>, mut mover: Mover) {
    let Ok(&Spinning { course, way }) = spins.get(mover.current.car) else { return };
    mover.spend(|mover, inch| {
        mover.slide_and_turn(course, inch.rest_of_move, way.turn(Degrees::RIGHT_ANGLE));
        inch.rest_of_move
    });
}

pub(crate) fn any_to_end(spins: Query<&Spinning>, orders: Res<Orders>) -> bool {
    !spins.is_empty() || orders.all.iter().any(|order| matches!(order.command, Command::Recover(_)))
}

/// Once a turn, the driver of a spinning car may try a control check at the worst status. Without an order they wait
/// for the nose to point along the course, or else for the turn's last phase.
pub(crate) fn try_to_end_spins(
    mut driving: Driving,
    orders: Res<Orders>,
    mut dice: ResMut<Dice>,
    mut log: ResMut<Log>,
) {
    for id in driving.car_ids() {
        let wish = orders.to(id).find_map(|it| if let Command::Recover(now) = it { Some(now) } else { None });
        let course = match spin_to_end(&driving, id) {
            Ok(course) => course,
            Err(reason) => {
                wish.filter(|&now| now).into_iter().for_each(|_| log.refuse(id, reason));
                continue;
            }
        };
        let faces_forward = course.to(driving.places[id].pose.heading).abs().rounded() <= LINED_UP;
        if !wish.unwrap_or(faces_forward || driving.beat().ends_turn()) {
            continue;
        }
        driving.motions[id].tried_to_recover = true;
        let roll = control::check(driving.motions[id].speed, control::WORST)
            .map(|check| check.roll(&mut dice, Purpose::SpinRecovery));
        if roll.as_ref().is_none_or(|roll| roll.passed()) {
            end_spin(&mut driving, id, course);
        }
        log.push(Event::SpinRecovery { car: id, roll });
    }
}

/// The course of a spin that the driver could try to end now.
fn spin_to_end(driving: &Driving, id: VehicleId) -> Result<Degrees, Refusal> {
    let (gait, motion) = (driving.gaits.of(id), driving.motions[id]);
    match gait.slide {
        _ if driving.crews.at_wheel(id, driving.now()).is_none() => Err(Refusal::NoDriver),
        _ if driving.hulls[id].is_crippled(driving.design(id)) => Err(Refusal::NoTires),
        Slide::Spin(_) if motion.tried_to_recover => Err(Refusal::AlreadyTried),
        Slide::Spin(spin) if gait.looming.is_none() && !motion.speed.is_zero() => Ok(spin.course),
        _ => Err(Refusal::NotSpinning),
    }
}

/// Facing along its course it drives on, facing backward it is in reverse, and sideways it T-stops. A hovercraft keeps its slip.
fn end_spin(driving: &mut Driving, id: VehicleId, course: Degrees) {
    let (pose, speed) = (driving.places[id].pose, driving.motions[id].speed.abs());
    let off_course = course.to(pose.heading).abs().rounded();
    driving.grips[id].status = control::WORST;
    if driving.lift(id) == Lift::Cushion {
        return driving.set_course(id, course);
    } else if off_course > LINED_UP && off_course < Degrees::HALF_TURN - LINED_UP {
        driving.gaits.of_mut(id).slide = Slide::TStop(TStopping { course, shed: Speed::ZERO });
        return;
    }
    let backward = off_course > Degrees::RIGHT_ANGLE;
    driving.gaits.of_mut(id).slide = Slide::None;
    driving.motions[id].speed = if backward { -speed } else { speed };
    driving.shift(id, Pose::new(pose.at, course).traveling(backward));
}
