//! A way of driving the next few seconds, phase by phase.

use bevy::math::Vec2;

use super::ideas::Idea;
use super::reasoning::{Course, Score};
use crate::ai::Pilot;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Speed};

#[derive(Clone)]
pub(super) struct Plan {
    pub score: Score,
    pub idea: Idea,
    /// The one that it makes for now.
    pub speed: Speed,
    /// That of its first move in which the car can be steered.
    pub first_turn: Degrees,
    /// It ends early at a collision.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// Whether the car could be steered in it.
    pub steers: bool,
    pub maneuver: Option<Maneuver>,
    /// Where it leads, for drawing its path.
    pub at: Option<Vec2>,
}

impl Plan {
    pub(super) fn untried(idea: Idea) -> Self {
        Self {
            score: Score::default(),
            idea,
            speed: Speed::ZERO,
            first_turn: Degrees::ZERO,
            steps: Vec::new(),
        }
    }

    /// Notes the next phase: the speed that it makes for, and its step.
    pub(super) fn go_on(&mut self, speed: Speed, step: Step) {
        if self.steps.is_empty() {
            self.speed = speed;
        }
        if step.steers && !self.steps.iter().any(|it| it.steers) {
            self.first_turn = step.maneuver.map_or(Degrees::ZERO, Maneuver::turn);
        }
        self.steps.push(step);
    }

    /// The best plan for each way of opening, the best first, and at most `count`.
    pub(super) fn ranked(plans: impl IntoIterator<Item = Self>, count: usize) -> Vec<Self> {
        let mut plans: Vec<_> = plans.into_iter().map(|plan| (plan.score.total(), plan)).collect();
        plans.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut ranked: Vec<Self> = Vec::new();
        let opening = |plan: &Self| (plan.speed, plan.first_turn);
        for (_, plan) in plans {
            if ranked.len() < count && ranked.iter().all(|it| opening(it) != opening(&plan)) {
                ranked.push(plan);
            }
        }
        ranked
    }

    pub(super) fn course(&self) -> Course {
        let path = self.steps.iter().filter_map(|step| step.at).collect();
        Course { speed: self.speed, turn: self.first_turn, path, score: self.score }
    }

    /// Its idea, less the move of this phase.
    pub(super) fn what_is_left(&self) -> Idea {
        self.idea.after(0, self.steps[0].steers.into())
    }

    /// Hands the pilot its first step.
    pub(super) fn steer(&self, pilot: &mut Pilot) {
        pilot.follow([self.steps[0].maneuver].into());
        pilot.wanted_speed = self.speed;
    }
}
