//! The ways of driving that are worth a sketch, and the bend that each asks for in a move.

use super::situation::Situation;
use super::sketch::Sketch;
use crate::rules::maneuver::BEND_STEP;
use crate::rules::{Degrees, Difficulty, Speed, chart};

pub(super) const SLOWEST: Speed = Speed::mph(20);
/// Every bend costs grip, however slight.
const SLIGHTEST_BEND: Degrees = Degrees(10.0);

/// Reach a speed, bend by `turn` for so many moves, and `then` go on.
#[derive(Clone, Copy)]
pub(super) struct Idea {
    pub speed: Speed,
    turn: Degrees,
    moves: u32,
    then: Onward,
}

#[derive(Clone, Copy, PartialEq)]
enum Onward {
    Straight,
    AfterTheGoal,
    ThroughTheGates,
}

/// The `turn`, `moves` and `then` of ideas. Each that bends is tried both ways.
const OPENINGS: [(f32, u32, Onward); 16] = [
    (0.0, 0, Onward::AfterTheGoal),
    (0.0, 2, Onward::AfterTheGoal),
    (0.0, 0, Onward::Straight),
    (15.0, 1, Onward::AfterTheGoal),
    (15.0, 3, Onward::Straight),
    (15.0, 12, Onward::Straight),
    (30.0, 2, Onward::AfterTheGoal),
    (30.0, 3, Onward::Straight),
    (30.0, 12, Onward::Straight),
    (45.0, 2, Onward::Straight),
    (45.0, 12, Onward::Straight),
    (0.0, 0, Onward::ThroughTheGates),
    (0.0, 2, Onward::ThroughTheGates),
    (15.0, 1, Onward::ThroughTheGates),
    (15.0, 3, Onward::ThroughTheGates),
    (30.0, 2, Onward::ThroughTheGates),
];

impl Situation<'_> {
    pub(super) fn ideas(&self) -> Vec<Idea> {
        let speed = self.controls.speed;
        let mut speeds = [speed + Speed::mph(20), speed, speed - Speed::mph(10), SLOWEST]
            .map(|wanted| wanted.max(SLOWEST).min(self.pace).min(self.controls.top_speed))
            .to_vec();
        speeds.extend((!self.is_restless && (!self.has_gates || speed <= SLOWEST)).then_some(Speed::mph(5)));
        speeds.sort();
        speeds.dedup();
        // The ideas that lead through gates take the place of the middling bends.
        let suits = |&(_, moves, then): &(f32, u32, Onward)| match then {
            Onward::ThroughTheGates => self.gates.is_some(),
            Onward::Straight if moves == 3 => self.gates.is_none(),
            _ => true,
        };
        let both_ways = |(turn, moves, then): (f32, u32, Onward)| {
            let turns = [turn, -turn].into_iter().take(if turn == 0.0 { 1 } else { 2 });
            turns.map(move |turn| (Degrees(turn), moves, then))
        };
        let with = |speed| {
            let openings = OPENINGS.into_iter().filter(suits).flat_map(both_ways);
            openings.map(move |(turn, moves, then)| Idea { speed, turn, moves, then })
        };
        speeds.into_iter().flat_map(with).collect()
    }

    /// For a move in which the car can be steered. After its opening, an idea spends no grip that it cannot spare.
    pub(super) fn turn_of(&self, idea: Idea, car: &Sketch) -> Degrees {
        let controls = &car.controls;
        if car.moves <= idea.moves {
            return idea.turn.times(if controls.speed < SLOWEST { 2.0 } else { 1.0 });
        }
        let reserve = controls.footing.surface.raise(Difficulty(1 + i32::from(controls.is_off_road)));
        let spare = (controls.spare_grip() - reserve).0;
        match (idea.then, self.gates) {
            (Onward::ThroughTheGates, Some(run)) => {
                let most = BEND_STEP.times(spare.clamp(0, 2) as f32);
                let turns =
                    [0.0, 15.0, -15.0, 30.0, -30.0].map(Degrees).into_iter().filter(|it| it.abs() <= most);
                let inches = chart::distance(controls.speed, controls.beat).inches();
                run.best_turn(car.leg, controls.pose, inches.max(1.5), turns)
            }
            (Onward::AfterTheGoal, _) => {
                let turn = self.aiming_error(car).unwrap_or_default();
                let turn = turn.within(BEND_STEP.times(spare.clamp(0, 3) as f32));
                if turn.abs() < SLIGHTEST_BEND { Degrees::ZERO } else { Degrees(turn.0.trunc()) }
            }
            _ => Degrees::ZERO,
        }
    }
}
