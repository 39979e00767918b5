//! Getting off a spot: the search's ideas, forward and in reverse, are played out under the real rules, which alone
//! know what a car can do at a crawl with walls and other cars against it. They are scored in phases.

use bevy::math::Vec2;

use super::ideas::{Choices, Idea, Pedals, Wheel};
use super::plan::{Plan, Step};
use super::reasoning::Motive;
use super::search::Search;
use crate::ai::memory::SAME_SPOT;
use crate::ai::speed::change_toward;
use crate::ai::stuck;
use crate::rules::maneuver::{BEND_STEP, Maneuver};
use crate::rules::{Pose, Speed, Tick};
use crate::sim::{Command, Controls, Forecaster, Frame, Order, PlayerId, Snapshot, Steering, VehicleId};

/// How many changes the search tries. Each is dear, and the stock ideas are seldom bettered.
pub(super) const CHANGES: usize = 5;
const SETTING_OFF: Speed = Speed::mph(15);
/// In steps of 15°. A turn that is sharper than a bend is made as a pivot, at a crawl.
const STOCK_TURNS: [i8; 6] = [2, -2, 4, -4, 6, -6];
const SHARPEST_BEND: i8 = 2;
const SHARPEST_PIVOT: i8 = 6;
const CRAWL: Speed = Speed::mph(5);
/// On one spot for longer, a car looks stuck.
const LONGEST_STAY: u32 = 24;
/// In phases.
const FARTHEST_LOOK: f32 = 20.0;
/// What these cost: going backward, and staying too long.
const BACKWARD: f32 = 12.0;
const TOO_LATE: f32 = 40.0;
/// And each inch short of room: ahead, which a car that is backing can go on to mend, and from a rival, who may move into the way.
const CRAMPED: f32 = 8.0;
const CRAMPED_BACKWARD: f32 = 2.0;
const CROWDED: f32 = 8.0;
const ROOM_TO_DRIVE_ON: f32 = 3.0;

/// Carries out an idea in a forecast.
#[derive(Clone)]
struct Follower {
    player: PlayerId,
    car: VehicleId,
    idea: Idea,
    from: Tick,
    moves: usize,
}

/// How many phases a car can spend on a spot and still leave it in time. A weak engine takes three seconds to go an inch.
pub(super) fn phases_to_spare(controls: &Controls) -> u32 {
    match controls.acceleration() {
        _ if controls.speed.abs() > Speed::mph(10) => LONGEST_STAY,
        weak if weak < Speed::mph(5) => 4,
        _ => 10,
    }
}

/// The best way off the spot that the car has been on `since` then. `None` if there is none.
pub(super) fn way_out(
    seen: &Snapshot,
    (player, car): (PlayerId, VehicleId),
    (spot, since): (Vec2, Tick),
    mut search: Search,
) -> Option<Plan> {
    // A whole match takes a megabyte, and is needed in too few phases for every driver to keep one.
    let (mut forecaster, way_on) = (Forecaster::new(seen.setup.clone()), stuck::way_on(seen, car));
    let speeds = vec![Pedals::To(SETTING_OFF), Pedals::To(-SETTING_OFF)];
    let choices = Choices { speeds, onward: vec![Wheel::Straight], sharpest: SHARPEST_PIVOT };
    // An idea at another pace is no use here.
    search.kept = search.kept.filter(|idea| idea.speeds.iter().all(|it| choices.speeds.contains(it)));
    let turns = || [Wheel::Straight].into_iter().chain(STOCK_TURNS.map(Wheel::Turn));
    let stock = choices
        .speeds
        .iter()
        .flat_map(|&it| turns().map(move |turn| Idea::opening(it, turn, 1, Wheel::Straight)));
    let mut to_beat = f32::MAX;
    let plans = search.evolve(stock, &choices, |idea| {
        let follower = Follower { player, car, idea, from: seen.tick(), moves: 0 };
        let (speed, first) = follower.step(&seen.controls(car));
        let turning = f32::from(follower.turn().abs()) / f32::from(SHARPEST_PIVOT);
        let phases = (to_beat - turning - BACKWARD * f32::from(speed.is_reverse())).min(FARTHEST_LOOK);
        let frames = forecaster.forecast(seen, &mut follower.clone(), phases as usize).frames;
        let off = frames.iter().find(|it| it.car(car).pose.at.distance(spot) >= SAME_SPOT)?;
        let leaves_backward = off.car(car).speed.is_reverse();
        let (pose, mut plan) = (off.car(car).pose, Plan::untried(idea));
        plan.go_on(speed, first);
        plan.score[Motive::Progress] -= turning
            + BACKWARD * f32::from(speed.is_reverse() || leaves_backward)
            + (off.phase.0 - seen.tick().0 + 1) as f32
            + TOO_LATE * f32::from(off.phase > since.later(LONGEST_STAY));
        plan.score[Motive::Clearance] -=
            if leaves_backward { CRAMPED_BACKWARD } else { CRAMPED } * short_of_room(way_on(pose));
        plan.score[Motive::Traffic] -= CROWDED * short_of_room(nearest_rival(seen, player, pose));
        to_beat = to_beat.min(-plan.score.total());
        Some(plan)
    });
    Plan::ranked(plans, 1).pop()
}

fn short_of_room(inches: f32) -> f32 {
    (ROOM_TO_DRIVE_ON - inches).max(0.0)
}

fn nearest_rival(seen: &Snapshot, player: PlayerId, pose: Pose) -> f32 {
    seen.rival_cars(player).map(|it| it.place.pose.at.distance(pose.at)).fold(f32::MAX, f32::min)
}

impl Follower {
    /// The one that it has yet to make, in steps.
    fn turn(&self) -> i8 {
        let Wheel::Turn(steps) = self.idea.wheel_after(self.moves) else { return 0 };
        steps.clamp(-SHARPEST_PIVOT, SHARPEST_PIVOT)
    }

    /// The speed to make for now, and the move at the speed that this leads to. A turn waits until it can be made in full.
    fn step(&self, controls: &Controls) -> (Speed, Step) {
        let most = if self.turn().abs() > SHARPEST_BEND { CRAWL } else { SETTING_OFF };
        let wanted = self.idea.pedals_in((controls.beat.tick.0 - self.from.0) as usize).or(SETTING_OFF);
        let wanted = wanted.clamp(-most.min(controls.reverse_top_speed()), most);
        let change = change_toward(controls, wanted).ok().flatten();
        let after = change.map_or(*controls, |to| controls.after_speed_change(to));
        let is_under_way = after.speed.steps() * wanted.steps() > 0 && after.is_steering_move();
        let maneuver = (is_under_way && self.turn() != 0)
            .then(|| after.turn_by(BEND_STEP.times(self.turn().into())))
            .filter(|&it: &Maneuver| after.maneuver(it, 0).is_ok());
        (
            wanted,
            Step { steers: is_under_way && (self.turn() == 0 || maneuver.is_some()), maneuver, at: None },
        )
    }
}

impl Steering for Follower {
    fn player(&self) -> PlayerId {
        self.player
    }

    fn orders(&mut self, now: &Snapshot) -> Vec<Order> {
        let controls = now.controls(self.car);
        let (wanted, step) = self.step(&controls);
        self.moves += usize::from(step.steers);
        let commands = [
            change_toward(&controls, wanted).ok().flatten().map(Command::Speed),
            step.maneuver.map(|maneuver| Command::Maneuver { maneuver, after: 0 }),
        ];
        commands.into_iter().flatten().map(|it| Order::new(self.player, it)).collect()
    }

    fn observe(&mut self, _: &Frame) {}
}
