//! The wreckage that falls from a battered car (BAS-21).

use bevy::ecs::prelude::*;

use crate::arena::Footprint;
use crate::garage::Payload;
use crate::rules::{Degrees, Face, Points, Pose};
use crate::sim::damage::Damage;
use crate::sim::state::vehicle::Battering;
use crate::sim::{Counter, CounterKind, Event, VehicleId};

/// From a piece's middle to its long edge, in inches.
const HALF_WIDTH: f32 = 0.125;

pub(crate) fn any_is_battered(batterings: Query<&Battering>) -> bool {
    batterings.iter().any(|it| *it != Battering::default())
}

pub(crate) fn drop_wreckage(mut damage: Damage) {
    for id in damage.car_ids() {
        let battering = std::mem::take(&mut damage.batterings[id]);
        let kind = match battering.damage {
            _ if battering.lost_wheel || battering.lost_metal => CounterKind::Obstacle,
            Points(20..) => CounterKind::Obstacle,
            Points(10..) => CounterKind::Debris,
            _ => continue,
        };
        damage.shed(id, kind, battering.last_face.unwrap_or(Face::Back));
    }
}

impl Damage<'_, '_> {
    /// Beside a face, or behind the car for its top or underbody. An aircraft in flight leaves nothing (AIR-41).
    pub(crate) fn shed(&mut self, id: VehicleId, kind: CounterKind, face: Face) {
        if self.is_in_flight(id) {
            return;
        }
        let (Footprint { pose, half }, side) =
            (self.places[id].footprint(), if Face::SIDES.contains(&face) { face } else { Face::Back });
        let across = if side.is_end() { Degrees::RIGHT_ANGLE } else { Degrees::ZERO };
        let at = pose.point(side.normal() * (half + HALF_WIDTH));
        let piece = Counter::new(
            Payload::of(kind),
            Pose::new(at, pose.heading + across),
            self.crews.controller(id),
            self.now(),
        );
        self.counters.spawn(Counter { under: vec![id], ..piece });
        self.log.push(Event::Dropped { car: id, kind });
    }
}
