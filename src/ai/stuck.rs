//! Finds the way out from a wall, a corner or a pile-up.

use bevy::math::{IVec2, Vec2};

use crate::arena::{Footprint, Grid, TILE, Tile};
use crate::rules::maneuver::Maneuver;
use crate::rules::rough::Depth;
use crate::rules::{Class, Degrees, Leg, Pose, Quarters, Speed, Way, build};
use crate::sim::{Body, Placement, Snapshot, VehicleId};

/// With this many inches clear ahead, a car has room to gather speed and steer.
const CLEAR: f32 = 2.5;
/// With less than this, a car that is stopped had better back out.
pub(crate) const ROOM_TO_SET_OFF: f32 = 1.25;
const FARTHEST_LOOK: f32 = 8.0;
/// A trailer swings clear of something that it cuts no deeper than this.
const SCRAPE: f32 = 0.1;
const MOST_REVERSE_MOVES: u32 = 3;
/// The speed at which a car may pivot.
const CRAWL: Speed = Speed::mph(5);

pub(crate) enum WayOut {
    Clear,
    Move { speed: Speed, maneuver: Option<Maneuver> },
}

/// What is near a car, for trying moves against.
struct Surroundings {
    solids: Vec<Footprint>,
    half: Vec2,
}

/// How far the car can go straight ahead, up to a few lengths.
pub(crate) fn room_ahead(now: &Snapshot, car: VehicleId) -> f32 {
    Surroundings::of(now, car).room(now.car(car).place.pose)
}

/// The room that the car would have ahead from a `pose` near it, or none in a dead end.
pub(super) fn way_on(now: &Snapshot, car: VehicleId) -> impl Fn(Pose) -> f32 {
    let around = Surroundings::of(now, car);
    move |pose| around.way_on(pose)
}

/// Asked afresh each phase, since other cars move and moves get cut short.
pub(crate) fn next_move(now: &Snapshot, car: VehicleId) -> WayOut {
    let (around, place) = (Surroundings::of(now, car), now.car(car).place);
    let pose = place.pose;
    if around.way_on(pose) >= CLEAR || place.build.class == Class::Plane {
        return WayOut::Clear;
    } else if !place.build.class.has_wheels() {
        return around.turn_on_the_spot(pose);
    }
    let attempts = [(CRAWL, 1)].into_iter().chain(
        (1..=MOST_REVERSE_MOVES + u32::from(place.build.class.is_oversized())).map(|moves| (-CRAWL, moves)),
    );
    for (speed, moves) in attempts {
        if let Some((maneuver, _)) =
            around.best(place, speed.is_reverse(), moves).filter(|best| best.1 >= CLEAR)
        {
            return WayOut::Move { speed, maneuver };
        }
    }
    // In an alley, keep backing; when boxed in, shove whatever is ahead.
    let can_reverse = around.after(place, &[Leg::along(pose.heading, -0.3)]).is_some();
    let speed = if can_reverse { Speed::mph(-10) } else { Speed::mph(10) };
    WayOut::Move { speed, maneuver: None }
}

impl Surroundings {
    fn of(now: &Snapshot, car: VehicleId) -> Self {
        let footprint = now.car(car).place.footprint();
        let reach = (FARTHEST_LOOK / TILE) as i32;
        let cells = (-reach..=reach)
            .flat_map(|x| (-reach..=reach).map(move |y| Grid::cell(footprint.pose.at) + IVec2::new(x, y)));
        let pools = cells
            .filter(|&cell| now.setup.arena.tiles.get(cell) == Tile::Water(Depth::DEEP))
            .map(Grid::footprint);
        // Deep water is as good as a wall, unless the car is in it already.
        let pools = pools.filter(|&pool| !footprint.overlaps(pool) && now.car(car).place.has_wheels_down());
        let solids = now
            .solids_around(Body::Car(car))
            .chain(pools)
            .filter(|&solid| footprint.is_near(solid, FARTHEST_LOOK + 2.0));
        Self { solids: solids.collect(), half: footprint.half }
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

    /// A craft has no reverse, and needs none: it yaws to the nearest heading that has room, or else the most.
    fn turn_on_the_spot(&self, pose: Pose) -> WayOut {
        let turns =
            (0..=12u8).flat_map(|steps| Way::BOTH.map(|way| way.turn(Degrees(15.0 * f32::from(steps)))));
        let room = |turn: &Degrees| self.way_on(Pose::new(pose.at, pose.heading + *turn)).min(2.0 * CLEAR);
        match turns.reduce(|best, turn| if room(&turn) > room(&best) { turn } else { best }) {
            Some(turn) if turn != Degrees::ZERO => {
                let yaw = Maneuver::Yaw { angle: turn.within(Degrees::RIGHT_ANGLE) };
                WayOut::Move { speed: Speed::ZERO, maneuver: Some(yaw) }
            }
            _ => WayOut::Move { speed: Speed::mph(10), maneuver: None },
        }
    }

    fn free_part(&self, pose: Pose, leg: Leg) -> f32 {
        let contacts =
            self.solids.iter().filter_map(|&solid| Footprint { pose, half: self.half }.sweep(leg, solid));
        contacts.map(|contact| contact.fraction).fold(1.0, f32::min)
    }

    /// Where these legs lead, unless the vehicle would touch something or fold.
    fn after(&self, place: Placement, legs: &[Leg]) -> Option<Placement> {
        let end = legs.iter().try_fold(place, |at, &leg| {
            (self.free_part(at.pose, leg) == 1.0).then(|| at.moved_to(at.pose.after(leg)))
        })?;
        let is_jammed = end.hitched().is_some_and(|trailer| {
            self.solids.iter().any(|&solid| trailer.footprint().is_within(-SCRAPE, solid))
        });
        (!is_jammed && !build::folds(place.hitch_angle(), end.hitch_angle())).then_some(end)
    }

    /// The first of so many crawling moves that leave the most room ahead, and that room.
    fn best(&self, place: Placement, reverse: bool, moves: u32) -> Option<(Option<Maneuver>, f32)> {
        let pivots = [90.0, -90.0, 45.0, -45.0].map(|angle| Maneuver::pivot(Degrees(angle)));
        let options = pivots
            .into_iter()
            .filter(|&pivot| place.build.class.can_make(pivot))
            .map(Some)
            .chain(reverse.then_some(None));
        let outcomes = options.filter_map(|maneuver| {
            let travel = place.pose.traveling(reverse);
            let legs = match maneuver {
                Some(pivot) => pivot.legs(travel, self.half.x, Quarters(2)).to_vec(),
                None => vec![Leg::along(travel.heading, 0.5)],
            };
            let end = self.after(place, &legs)?;
            Some((
                maneuver,
                if moves == 1 { self.way_on(end.pose) } else { self.best(end, reverse, moves - 1)?.1 },
            ))
        });
        outcomes.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
