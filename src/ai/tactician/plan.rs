//! A way of driving the next few seconds, phase by phase.

use super::duel::Mark;
use crate::ai::Pilot;
use crate::rules::{Degrees, Speed};
use crate::sim::Snapshot;

#[derive(Clone)]
pub(super) struct Plan {
    /// In points of damage.
    pub score: f32,
    pub speed: Speed,
    /// It ends early at a collision.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub turn: Degrees,
    /// Where it leads; `None` into a collision.
    pub mark: Option<Mark>,
    /// What its best shot is worth there.
    pub shot: f32,
}

impl Plan {
    pub(super) fn best_of(plans: impl IntoIterator<Item = Self>) -> Self {
        plans.into_iter().max_by(|a, b| a.score.total_cmp(&b.score)).expect("there is always an idea")
    }

    /// The bend to make so many phases `ahead`.
    pub(super) fn turn(&self, ahead: usize) -> Degrees {
        self.steps.get(ahead).map_or(Degrees::ZERO, |step| step.turn)
    }

    /// Hands that step to the pilot.
    pub(super) fn steer(&self, pilot: &mut Pilot, now: &Snapshot, ahead: usize) {
        pilot.wanted_speed = self.speed;
        let (steering, turn) = (pilot.controls_for_steering(now), self.turn(ahead));
        pilot.follow([(turn != Degrees::ZERO).then(|| steering.turn_by(turn))].into());
    }

    /// Whether one of the next `phases` after this one has a better shot.
    pub(super) fn has_a_better_shot_within(&self, phases: usize) -> bool {
        self.steps.iter().skip(1).take(phases).any(|later| later.shot > self.steps[0].shot)
    }
}
