//! What an AI driver remembers of a match, besides its pilot's wishes.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::tactician::Idea;
use crate::rules::Tick;
use crate::sim::Controls;

/// A car that stays within so many inches is on the same spot.
pub(super) const SAME_SPOT: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub last_shot: Tick,
    /// How many points of its route it has passed.
    #[serde(default)]
    pub leg: usize,
    /// Where it has been since when.
    #[serde(default)]
    pub spot: Option<(Vec2, Tick)>,
    /// How it meant to drive on, and since when.
    #[serde(default)]
    pub idea: Option<(Tick, Idea)>,
    /// Whether a rival with next to no points has been seen to steer for it, and not for the gate.
    #[serde(default)]
    pub is_chased: bool,
    /// When anyone last shot, rammed or took a gate.
    #[serde(default)]
    pub last_action: Tick,
}

impl Memory {
    pub(super) fn note_the_spot(&mut self, controls: &Controls) {
        let stayed = self.spot.filter(|(at, _)| at.distance(controls.pose.at) < SAME_SPOT);
        self.spot = controls.dead.is_none().then(|| stayed.unwrap_or((controls.pose.at, controls.beat.tick)));
    }

    /// The spot that it is on and since when, if it has been there for so many `phases`.
    pub(super) fn stuck_at(&self, now: Tick, phases: u32) -> Option<(Vec2, Tick)> {
        self.spot.filter(|(_, since)| since.later(phases) <= now)
    }
}
