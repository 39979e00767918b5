//! Getting off a spot: a few ways are played out under the real rules, which alone know what a car can do at a crawl
//! with walls and other cars against it.

use bevy::math::Vec2;

use crate::ai::memory::SAME_SPOT;
use crate::ai::speed::change_toward;
use crate::ai::stuck;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Speed, Tick};
use crate::sim::{
    Command, Controls, Event, Forecaster, Frame, Order, PlayerId, Snapshot, Steering, VehicleId,
};

const BOLTING: Speed = Speed::mph(15);
/// A turn that is sharper than this is made as a pivot, at a crawl.
const SHARPEST_BEND: Degrees = Degrees(30.0);
const CRAWL: Speed = Speed::mph(5);
const TURNS: [f32; 7] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0];
/// On one spot for longer, a car looks stuck.
const LONGEST_STAY: u32 = 24;
/// In phases.
const FARTHEST_LOOK: f32 = 20.0;
/// What these cost, in phases: going backward, and staying too long.
const BACKWARD: f32 = 12.0;
const TOO_LATE: f32 = 40.0;
/// And each inch short of room: ahead, which a car that is backing can go on to mend, and from a rival, who may move into the way.
const CRAMPED: f32 = 8.0;
const CRAMPED_BACKWARD: f32 = 2.0;
const CROWDED: f32 = 8.0;
const ROOM_TO_DRIVE_ON: f32 = 3.0;

/// Sets off one way, and turns as soon as it can.
#[derive(Clone, Copy)]
pub(super) struct Bolt {
    player: PlayerId,
    car: VehicleId,
    is_backward: bool,
    turn: Option<Degrees>,
}

/// How many phases a car can spend on a spot and still leave it in time. A weak engine takes three seconds to go an inch.
pub(super) fn phases_to_spare(controls: &Controls) -> u32 {
    match controls.acceleration() {
        _ if controls.speed.abs() > Speed::mph(10) => LONGEST_STAY,
        weak if weak < Speed::mph(5) => 4,
        _ => 10,
    }
}

impl Bolt {
    /// The best way off the spot that the car has been on `since` then. `None` if there is none.
    pub(super) fn find(
        seen: &Snapshot,
        (player, car): (PlayerId, VehicleId),
        (spot, since): (Vec2, Tick),
    ) -> Option<Self> {
        // A whole match, which is too large for every driver to keep for so rare a need.
        let mut forecaster = Forecaster::new(seen.setup.clone());
        let (mut best, way_on) = (None::<(Self, f32)>, stuck::way_on(seen, car));
        for (is_backward, turn) in [false, true].into_iter().flat_map(|way| TURNS.map(|turn| (way, turn))) {
            let bolt = Self { player, car, is_backward, turn: (turn != 0.0).then_some(Degrees(turn)) };
            let (outlay, to_beat) =
                (BACKWARD * f32::from(is_backward) + turn.abs() / 90.0, best.map_or(f32::MAX, |it| it.1));
            let phases = (to_beat - outlay).min(FARTHEST_LOOK) as usize;
            let frames = forecaster.forecast(seen, &mut bolt.clone(), phases).frames;
            let Some(off) = frames.iter().find(|it| it.car(car).pose.at.distance(spot) >= SAME_SPOT) else {
                continue;
            };
            let pose = off.car(car).pose;
            let short_of_room = |inches: f32| (ROOM_TO_DRIVE_ON - inches).max(0.0);
            let nearest_rival = seen.rival_cars(player).map(|it| it.place.pose.at.distance(pose.at));
            let cost = outlay
                + (off.phase.0 - seen.tick().0 + 1) as f32
                + TOO_LATE * f32::from(off.phase > since.later(LONGEST_STAY))
                + if is_backward { CRAMPED_BACKWARD } else { CRAMPED } * short_of_room(way_on(pose))
                + CROWDED * short_of_room(nearest_rival.fold(f32::MAX, f32::min));
            if cost < to_beat {
                best = Some((bolt, cost));
            }
        }
        best.map(|it| it.0)
    }

    /// The speed to make for now, and the maneuver that the car can make at the speed that this leads to.
    pub(super) fn driving(self, controls: &Controls) -> (Speed, Option<Maneuver>) {
        let pace = if self.turn.is_some_and(|it| it.abs() > SHARPEST_BEND) { CRAWL } else { BOLTING };
        let wanted = if self.is_backward { -pace.min(controls.reverse_top_speed()) } else { pace };
        let change = change_toward(controls, wanted).ok().flatten();
        let after = change.map_or(*controls, |to| controls.after_speed_change(to));
        let is_under_way = after.speed.steps() * wanted.steps() > 0 && after.is_steering_move();
        let maneuver = self.turn.filter(|_| is_under_way).map(|it| after.turn_by(it));
        (wanted, maneuver.filter(|&it| after.maneuver(it, 0).is_ok()))
    }
}

impl Steering for Bolt {
    fn player(&self) -> PlayerId {
        self.player
    }

    fn orders(&mut self, now: &Snapshot) -> Vec<Order> {
        let controls = now.controls(self.car);
        let (wanted, maneuver) = self.driving(&controls);
        let commands = [
            change_toward(&controls, wanted).ok().flatten().map(Command::Speed),
            maneuver.map(|maneuver| Command::Maneuver { maneuver, after: 0 }),
        ];
        commands.into_iter().flatten().map(|it| Order::new(self.player, it)).collect()
    }

    fn observe(&mut self, frame: &Frame) {
        if frame.events.iter().any(|it| matches!(it, Event::Maneuvered { car, .. } if *car == self.car)) {
            self.turn = None;
        }
    }
}
