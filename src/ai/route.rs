//! Lays out a plan that leads to a point, and finds where each step of a plan will fall.

use bevy::math::{Vec2, ops};

use super::Pilot;
use crate::ai::wall_warning::wall_crash;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::rules::{Degrees, Leg, chart};
use crate::rules::{Speed, Tick};
use crate::sim::{Controls, Forecaster, Frame, Order, PlayerId, Snapshot, Steering};

/// Three seconds.
pub(crate) const PLAN_PHASES: usize = 15;
const HELD_PHASES: u32 = 4;
/// A safe way is looked for at each of these below the wanted speed, and no slower than the last.
const BRAKINGS: [Speed; 4] = [Speed::ZERO, Speed::mph(10), Speed::mph(20), Speed::mph(30)];
const SLOWEST: Speed = Speed::mph(20);
/// A way ends so many inches from its goal, or pointing this near to it.
const NEAR_ENOUGH: (f32, Degrees) = (1.2, Degrees(12.0));
/// Every bend costs grip, however slight, so smaller ones are not worth making.
const SLIGHTEST_BEND: Degrees = Degrees(4.0);

/// A move that can be steered, and what the pilot does with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The controls as the move begins.
    pub controls: Controls,
    pub maneuver: Option<Maneuver>,
}

/// A pilot that keeps a record of its steps, and heads for a goal once its plan runs out.
#[derive(Clone)]
pub(crate) struct Scout {
    pilot: Pilot,
    goal: Option<Vec2>,
    /// How many steps it had made when it reached the goal.
    arrived: Option<usize>,
    pub steps: Vec<Step>,
    /// Whether it keeps to bends that need no control roll.
    is_careful: bool,
    /// The last phase for which a key that is down is taken to stay down.
    held_through: Option<Tick>,
}

impl Scout {
    pub(crate) fn new(pilot: &Pilot) -> Self {
        Self {
            pilot: pilot.clone(),
            goal: None,
            arrived: None,
            steps: Vec::new(),
            is_careful: false,
            held_through: None,
        }
    }

    fn hand_its_way_to(&self, pilot: &mut Pilot) {
        let steps = self.steps.iter().take(self.arrived.unwrap_or(usize::MAX));
        pilot.follow(steps.map(|step| step.maneuver).collect());
    }

    /// Nobody holds a key for ever, so this one lets go after the next few moves.
    pub(crate) fn letting_go(pilot: &Pilot, now: &Snapshot) -> Self {
        Self { held_through: Some(now.tick().later(HELD_PHASES - 1)), ..Self::new(pilot) }
    }
}

/// Keeps the first `keep` steps that the pilot would make, and plans on from there toward `goal`.
pub(crate) fn plan_toward(
    forecaster: &mut Forecaster,
    now: &Snapshot,
    pilot: &mut Pilot,
    keep: usize,
    goal: Vec2,
) {
    keep_steps(forecaster, now, pilot, keep);
    let mut scout = Scout { goal: Some(goal), ..Scout::new(pilot) };
    forecaster.forecast(now, &mut scout, PLAN_PHASES);
    scout.hand_its_way_to(pilot);
}

/// The same by a way that risks no skid and no wall, braking for it if it has to. If there is none, it is the direct way.
pub(crate) fn plan_safely_toward(
    forecaster: &mut Forecaster,
    now: &Snapshot,
    pilot: &mut Pilot,
    keep: usize,
    goal: Vec2,
) {
    keep_steps(forecaster, now, pilot, keep);
    let (wanted, own) = (pilot.wanted_speed, pilot.person());
    let speeds = BRAKINGS.into_iter().map(|less| wanted - less).filter(|&it| it == wanted || it >= SLOWEST);
    for speed in speeds {
        let mut scout = Scout { goal: Some(goal), is_careful: true, ..Scout::new(pilot) };
        scout.pilot.wanted_speed = speed;
        let forecast = forecaster.forecast(now, &mut scout, PLAN_PHASES);
        let poses = || forecast.frames.iter().map(|frame| frame.pose(own));
        let there = poses().position(|it| it.at.distance(goal) <= NEAR_ENOUGH.0);
        let frames = &forecast.frames[..there.map_or(forecast.frames.len(), |it| it + 1)];
        let gets_there =
            there.is_some() || poses().next_back().is_some_and(|it| it.bearing(goal).abs() <= NEAR_ENOUGH.1);
        let is_safe = forecast.risks.iter().all(|it| it.frame >= frames.len())
            && pilot.car().is_none_or(|car| wall_crash(&now.setup, frames, car).is_none());
        if gets_there && is_safe {
            pilot.wanted_speed = speed;
            return scout.hand_its_way_to(pilot);
        }
    }
    plan_toward(forecaster, now, pilot, keep, goal);
}

fn keep_steps(forecaster: &mut Forecaster, now: &Snapshot, pilot: &mut Pilot, count: usize) {
    pin_down(forecaster, now, pilot, count);
    pilot.plan.truncate(count);
}

/// Turns whatever the pilot would do, taps included, into a plan of at least `steps` steps.
pub(crate) fn pin_down(forecaster: &mut Forecaster, now: &Snapshot, pilot: &mut Pilot, steps: usize) {
    let mut scout = Scout::new(pilot);
    forecaster.forecast(now, &mut scout, PLAN_PHASES);
    let count = steps.max(pilot.plan.len());
    pilot.follow(scout.steps.iter().take(count).map(|step| step.maneuver).collect());
}

/// The bend that leads toward `goal`: as early as possible, and no sharper than reaching it needs.
fn step_toward(controls: &Controls, goal: Vec2, is_careful: bool) -> Option<Maneuver> {
    let travel = controls.pose.traveling(controls.speed.is_reverse());
    let inches = chart::distance(controls.speed, controls.beat).inches();
    let bend_at = travel.after(Leg::along(travel.heading, inches.min(1.0)));
    let error = bend_at.bearing(goal);
    // The circle through the goal turns this much in one move.
    let sine = ops::sin(error.abs().min(Degrees::RIGHT_ANGLE).0.to_radians());
    let needed = (2.0 * sine * inches / bend_at.at.distance(goal).max(0.5)).to_degrees();
    let sharpest = BEND_STEP.times((needed / BEND_STEP.0).ceil()).min(controls.sharpest_turn());
    let turn = error.within(sharpest);
    let gentler = (1..=5).rev().map(|steps| turn.within(BEND_STEP.times(steps as f32)));
    let mut bends = [turn]
        .into_iter()
        .chain(gentler)
        .filter(|it| it.abs() >= SLIGHTEST_BEND)
        .map(|it| controls.turn_by(Degrees(it.0.trunc())));
    bends.find(|&it| {
        !is_careful || controls.maneuver(it, 0).is_ok_and(|cost| cost.0 <= controls.spare_grip().0.max(0))
    })
}

impl Steering for Scout {
    fn player(&self) -> PlayerId {
        self.pilot.player()
    }

    fn orders(&mut self, now: &Snapshot) -> Vec<Order> {
        self.pilot.keep_up(now);
        self.pilot.hold.take_if(|_| self.held_through.is_some_and(|last| now.tick() > last));
        let controls = self.pilot.car().map(|car| self.pilot.controls_for_steering(now, car));
        let Some(controls) = controls.filter(Controls::is_steering_move) else {
            return self.pilot.orders(now);
        };
        if let Some(goal) = self.goal.filter(|_| self.pilot.plan.is_empty()) {
            let reach = chart::distance(controls.speed, controls.beat).inches().max(1.0) + 0.5;
            let last = controls.pose.at.distance(goal) <= reach;
            self.pilot.plan.push_back(step_toward(&controls, goal, self.is_careful).filter(|_| !last));
            if last {
                (self.goal, self.arrived) = (None, Some(self.steps.len() + 1));
            }
        }
        let orders = self.pilot.orders(now);
        self.steps.push(Step { controls, maneuver: orders.iter().find_map(Order::maneuver) });
        orders
    }

    fn observe(&mut self, frame: &Frame) {
        self.pilot.observe(frame);
    }
}
