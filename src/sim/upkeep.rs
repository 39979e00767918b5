//! What is reset or counted as a phase or a turn begins.

use bevy::ecs::prelude::*;

use crate::rules::crash::Shaken;
use crate::rules::to_hit::keep_moving;
use crate::rules::{Class, Degrees, Difficulty, RuleSet, Tick, chart};
use crate::sim::damage::hull::{Arsenal, Hull};

use crate::sim::state::stage::{Clock, Stage};
use crate::sim::state::vehicle::{Motion, Steadiness};
use crate::sim::{Critical, VehicleId};

pub(super) fn begin_phase(
    mut clock: ResMut<Clock>,
    stage: Res<Stage>,
    mut cars: Query<(&VehicleId, &mut Motion, &mut Steadiness, &Hull, &Arsenal)>,
) {
    let first = clock.0.tick < Tick::FIRST;
    let splits = stage.rules == RuleSet::Cornell && cars.iter().any(|car| car.1.speed >= chart::SPLITS_AT);
    clock.0 = clock.0.next(splits);
    for (&id, mut motion, mut aim, hull, arsenal) in &mut cars {
        aim.jolts = Difficulty(0);
        if !clock.0.starts_tick() {
            continue;
        }
        if motion.speed.is_zero() {
            motion.phases_at_rest += 1;
        } else {
            (motion.phases_at_rest, motion.last_moving) = (0, motion.speed);
        }
        let (design, is_slow) = (stage.vehicle(id), motion.speed.abs() < keep_moving::PACE);
        let is_excused = || {
            design.top_speed < keep_moving::PACE
                || design.build.class == Class::Helicopter
                || !hull.can_drive(design, arsenal)
                || hull.engine.since(Critical::Transmission).is_some()
        };
        let crawled = !first && is_slow && !is_excused();
        motion.phases_crawling = if crawled { motion.phases_crawling + 1 } else { 0 };
    }
}

pub(super) fn begin_turn(mut cars: Query<(&mut Motion, &mut Steadiness)>) {
    for (mut motion, mut aim) in &mut cars {
        motion.at_turn_start = motion.speed;
        (motion.changed_this_turn, motion.tried_to_recover) = (false, false);
        motion.steered_this_turn = Degrees::ZERO;
        aim.shaken = Shaken::Steady;
    }
}
