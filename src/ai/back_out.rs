//! Finds the way out from a wall, a corner or a pile-up.

use crate::arena::Footprint;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Leg, Pose, Quarters, Speed, Way};
use crate::sim::{CarId, Snapshot};

/// With this many inches clear ahead, a car has room to gather speed and steer.
const CLEAR: f32 = 2.5;
/// With less than this, a car that is stopped had better back out.
pub(crate) const ROOM_TO_SET_OFF: f32 = 1.25;
const FARTHEST_LOOK: f32 = 8.0;
const MOST_REVERSE_MOVES: u32 = 3;
/// The speed at which a car may pivot.
const CRAWL: Speed = Speed::mph(5);

pub(crate) enum WayOut {
    Clear,
    Move { speed: Speed, maneuver: Option<Maneuver> },
}

/// What is near a car, for trying moves against.
struct Surroundings(Vec<Footprint>);

/// How far the car can go straight ahead, up to a few lengths.
pub(crate) fn room_ahead(now: &Snapshot, car: CarId) -> f32 {
    Surroundings::of(now, car).room(now.car(car).place.pose)
}

/// Asked afresh each phase, since other cars move and moves get cut short.
pub(crate) fn next_move(now: &Snapshot, car: CarId) -> WayOut {
    let (around, pose) = (Surroundings::of(now, car), now.car(car).place.pose);
    if around.way_on(pose) >= CLEAR {
        return WayOut::Clear;
    }
    let attempts = [(CRAWL, 1)].into_iter().chain((1..=MOST_REVERSE_MOVES).map(|moves| (-CRAWL, moves)));
    for (speed, moves) in attempts {
        if let Some((maneuver, _)) =
            around.best(pose, speed.is_reverse(), moves).filter(|best| best.1 >= CLEAR)
        {
            return WayOut::Move { speed, maneuver };
        }
    }
    // In an alley, keep backing; when boxed in, shove whatever is ahead.
    let speed = if around.room(pose.traveling(true)) > 0.25 { Speed::mph(-10) } else { Speed::mph(10) };
    WayOut::Move { speed, maneuver: None }
}

impl Surroundings {
    fn of(now: &Snapshot, car: CarId) -> Self {
        let footprint = now.car(car).place.footprint();
        Self(now.solids_around(car).filter(|&solid| footprint.is_near(solid, FARTHEST_LOOK + 2.0)).collect())
    }

    fn room(&self, pose: Pose) -> f32 {
        self.free_part(pose, Leg::along(pose.heading, FARTHEST_LOOK)) * FARTHEST_LOOK
    }

    /// The room ahead, or none if it is a dead end with no turn to either side.
    fn way_on(&self, pose: Pose) -> f32 {
        let room = self.room(pose);
        let last_chance = pose.after(Leg::along(pose.heading, room - 1.0));
        let opens = |way: Way| {
            self.room(Pose::new(last_chance.at, pose.heading + way.turn(Degrees::RIGHT_ANGLE))) >= 1.0
        };
        if room >= FARTHEST_LOOK || Way::BOTH.into_iter().any(opens) { room } else { 0.0 }
    }

    fn free_part(&self, pose: Pose, leg: Leg) -> f32 {
        let contacts = self.0.iter().filter_map(|&solid| Footprint::car(pose).sweep(leg, solid));
        contacts.map(|contact| contact.fraction).fold(1.0, f32::min)
    }

    /// The first of so many crawling moves that leave the most room ahead, and that room.
    fn best(&self, pose: Pose, reverse: bool, moves: u32) -> Option<(Option<Maneuver>, f32)> {
        let pivots = [90.0, -90.0, 45.0, -45.0].map(|angle| Some(Maneuver::pivot(Degrees(angle))));
        let options = pivots.into_iter().chain(reverse.then_some(None));
        let outcomes = options.filter_map(|maneuver| {
            let travel = pose.traveling(reverse);
            let legs = match maneuver {
                Some(pivot) => pivot.legs(travel, Quarters(2)).to_vec(),
                None => vec![Leg::along(travel.heading, 0.5)],
            };
            let end = legs
                .into_iter()
                .try_fold(pose, |at, leg| (self.free_part(at, leg) == 1.0).then(|| at.after(leg)))?;
            Some((
                maneuver,
                if moves == 1 { self.way_on(end) } else { self.best(end, reverse, moves - 1)?.1 },
            ))
        });
        outcomes.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
