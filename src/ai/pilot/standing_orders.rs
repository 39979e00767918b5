//! Standing orders: what a pilot does by itself while nobody is at the controls.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::ai::racing_line::{self, Pace};
use crate::arena::Footprint;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::rules::{Build, Degrees, Leg, Lift, Quarters, Speed, chart, hovercraft};
use crate::sim::{Body, Controls, Event, Frame, PlayerId, Snapshot, VehicleId, Who};

/// The speed that minding walls counts on shedding each second, which costs little grip.
const EASY_BRAKING: Speed = Speed::mph(15);
/// Inches left between the nose and a wall.
const MARGIN: f32 = 0.5;
/// Within this many inches, a destination has been reached.
const ARRIVED: f32 = 1.5;
/// A chase passes a car that comes head-on by so many inches, if they close this fast.
const BERTH: f32 = 2.0;
const DEADLY_CLOSING: Speed = Speed::mph(50);
const ONCOMING: Degrees = Degrees(45.0);
/// The share of a corner's safe speed that the braking aid keeps to. It is under a rookie's, so that it wins no races.
const CORNER_CAUTION: f32 = 0.8;
const SLIGHTEST_BEND: Degrees = Degrees(8.0);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StandingOrders {
    /// Once the planned path runs out, steer for this player.
    pub chase: Option<PlayerId>,
    /// Whether the chase holds its course against a car that comes head-on.
    pub rams: bool,
    pub mind_walls: bool,
    /// In a race: once the planned path runs out, steer along the racing line, this many inches to its left.
    pub lane: Option<f32>,
    /// Where the planned path was to end.
    destination: Option<Vec2>,
    /// Whether a skid or a ram has thrown the car off that path.
    off_course: bool,
}

impl StandingOrders {
    pub(crate) fn aim_for(&mut self, destination: Option<Vec2>) {
        (self.destination, self.off_course) = (destination, false);
    }

    /// Says whether the planned path has just been broken, so that its remaining steps would lead astray.
    pub(super) fn observe(&mut self, frame: &Frame, own: VehicleId) -> bool {
        let Some(destination) = self.destination else { return false };
        let upsets = |event: &Event| match *event {
            Event::Crashed { car, .. } | Event::Fishtailed { car, .. } => car == own,
            Event::Collided { who: Who::Car(car), with, .. } => car == own || with == Body::Car(own),
            _ => false,
        };
        let broken = !self.off_course && frame.events.iter().any(upsets);
        self.off_course |= broken;
        if frame.car(own).pose.at.distance(destination) <= ARRIVED {
            self.aim_for(None);
        }
        broken
    }

    /// The point to steer for when there is no path to follow. A quarry is led by half a second.
    pub(super) fn goal(&self, now: &Snapshot) -> Option<Vec2> {
        let quarry = self.chase.map(|quarry| {
            let Body::Car(car) = now.fighter(quarry) else { return now.pose(quarry).at };
            let controls = now.controls(car);
            let travel = controls.pose.traveling(controls.speed.is_reverse());
            travel.after(Leg::along(travel.heading, controls.speed.inches_a_second() / 2.0)).at
        });
        self.destination.filter(|_| self.off_course).or(quarry)
    }

    /// Beside the place where it would meet an oncoming quarry, on the side that it is already on.
    fn way_past(&self, now: &Snapshot, own: &Controls) -> Option<Vec2> {
        let Body::Car(car) = now.fighter(self.chase.filter(|_| !self.rams && !self.off_course)?) else {
            return None;
        };
        let quarry = now.controls(car);
        let [off_mine, off_theirs] = [own.pose.bearing(quarry.pose.at), quarry.pose.bearing(own.pose.at)];
        let closing = own.speed + quarry.speed;
        let is_head_on =
            off_mine.abs() < ONCOMING && off_theirs.abs() < ONCOMING && closing >= DEADLY_CLOSING;
        let between = quarry.pose.at - own.pose.at;
        let meeting = own.pose.at + between * own.speed.as_mph() / closing.as_mph().max(1.0);
        // Both of two chasers come to the same side by this.
        let side = if off_mine + off_theirs < Degrees::ZERO { 1.0 } else { -1.0 };
        is_head_on.then(|| meeting + between.normalize_or_zero().perp() * side * BERTH)
    }

    /// The turn nearest to the goal that needs no control roll and, when minding walls, leaves room to stop.
    pub(super) fn turn(&self, now: &Snapshot, car: VehicleId, controls: &Controls) -> Option<Maneuver> {
        if let Some((lane, (circuit, here))) = self.lane.zip(racing_line::whereabouts(now, car)) {
            return racing_line::bend(circuit, here, circuit.station(here + 2).lane(lane), controls);
        }
        let goal = self.way_past(now, controls).or(self.goal(now))?;
        let error = controls.pose.traveling(controls.speed.is_reverse()).bearing(goal);
        let exact = Degrees(error.within(controls.sharpest_turn()).0.trunc());
        let bends = (-6..=6).map(|steps| BEND_STEP.times(steps as f32)).chain([exact]);
        let is_safe = |turn: &Degrees| {
            let cost = controls.maneuver(controls.turn_by(*turn), 0);
            turn.abs() >= SLIGHTEST_BEND && cost.is_ok_and(|cost| cost <= controls.spare_grip())
        };
        let mut turns: Vec<Degrees> = bends.filter(is_safe).chain([Degrees::ZERO]).collect();
        turns.sort_by(|a, b| (*a - error).abs().0.total_cmp(&(*b - error).abs().0));
        if self.mind_walls && !controls.speed.is_reverse() {
            let needed = stopping_distance(controls.speed, controls.build) + 1.0 + MARGIN;
            let shortfall = |turn: &Degrees| needed - room(now, car, needed, [*turn].into_iter()).min(needed);
            turns =
                turns.into_iter().min_by(|a, b| shortfall(a).total_cmp(&shortfall(b))).into_iter().collect();
        }
        turns.first().filter(|&&turn| turn != Degrees::ZERO).map(|&turn| controls.turn_by(turn))
    }

    /// The highest speed up to `wanted` from which the car can still stop short of any wall on its way, or
    /// in a race make the corners ahead.
    /// `turns` are those that it will make in its next moves.
    pub(super) fn safe_speed(
        &self,
        now: &Snapshot,
        car: VehicleId,
        wanted: Speed,
        turns: impl Iterator<Item = Degrees>,
    ) -> Speed {
        let is_free = || now.controls(car).speed.is_reverse() || now.controls(car).lift() == Lift::Wings;
        if !self.mind_walls || wanted <= Speed::ZERO || is_free() {
            return wanted;
        }
        if let Some((circuit, here)) = racing_line::whereabouts(now, car) {
            let controls = now.controls(car);
            return wanted.min(Pace::new(&now.setup.arena, circuit, here, &controls, None).wanted(
                here,
                controls.speed,
                CORNER_CAUTION,
            ));
        }
        let build = now.controls(car).build;
        let room = room(now, car, stopping_distance(wanted, build) + MARGIN, turns) - MARGIN;
        let mut speeds = (0..=wanted.steps()).rev().map(Speed::from_steps);
        speeds.find(|&speed| stopping_distance(speed, build) <= room).unwrap_or(Speed::ZERO)
    }
}

/// How far the car can go, up to `farthest`, if it makes these `turns` in its next moves and then goes straight.
fn room(now: &Snapshot, car: VehicleId, farthest: f32, mut turns: impl Iterator<Item = Degrees>) -> f32 {
    let Controls { mut pose, speed, build, height, .. } = now.controls(car);
    let own = |pose| Footprint { pose, half: build.half() };
    let walls = now.fixed_solids(height);
    let near: Vec<Footprint> = walls.filter(|&wall| own(pose).is_near(wall, farthest)).collect();
    let stride = (speed.inches_a_second() / chart::steering_moves(speed).max(1) as f32).max(1.0);
    let mut covered = 0.0;
    while covered < farthest {
        let turn = turns.next().filter(|&turn| turn != Degrees::ZERO);
        let bend = turn.map(|turn| Maneuver::bend(turn).legs(pose, build.half().x, Quarters::INCH));
        let straight =
            Leg::along(pose.heading + turn.unwrap_or_default(), stride - f32::from(bend.is_some()));
        for leg in bend.into_iter().flatten().chain([straight]) {
            let contacts = near.iter().filter_map(|&wall| own(pose).sweep(leg, wall));
            let length = if let Leg::Slide(by) = leg { by.length() } else { 0.0 };
            if let Some(fraction) = contacts.map(|contact| contact.fraction).reduce(f32::min) {
                return covered + fraction * length;
            }
            (pose, covered) = (pose.after(leg), covered + length);
        }
    }
    covered
}

/// A whole second at `speed`, since it can change only once a turn, and then easy braking.
fn stopping_distance(speed: Speed, build: Build) -> f32 {
    let braking = if build.class.has_wheels() { EASY_BRAKING } else { hovercraft::EASY_BRAKING };
    let speeds = std::iter::successors(Some(speed), |speed| Some(speed.slowed_by(braking)));
    speeds.take_while(|speed| !speed.is_zero()).map(Speed::inches_a_second).sum()
}
