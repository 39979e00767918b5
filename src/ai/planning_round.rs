//! Whose turn it is to make a secret plan.

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::rules::chart::PHASES;
use crate::rules::{Height, Tick};
use crate::sim::{PlayerId, Setup, Snapshot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlanningRound {
    /// The people who are still in the fight, in the order in which they plan.
    pub order: Vec<PlayerId>,
    /// How many of them have planned.
    planned: usize,
    /// The last phase that the plans cover.
    pub through: Tick,
    /// Of those who have planned. Nobody is shown them until all have.
    #[serde(default)]
    paths: Vec<PlannedPath>,
    /// In a match that is played by sending a file, whose copy this is. Nobody else may take the seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holders: Vec<PlayerId>,
}

/// The way that a player meant to go in one round, and no farther.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlannedPath {
    pub player: PlayerId,
    pub through: Tick,
    pub line: Vec<Vec2>,
    /// The line then supposed that its quarry would go straight on.
    #[serde(default)]
    pub is_a_chase: bool,
    /// Where an aircraft meant to climb or descend to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub altitude: Option<Height>,
}

impl PlannedPath {
    /// Whether it is a player's, and of a size that can be drawn.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        const MOST_POINTS: usize = 64;
        const OFF_THE_MAP: f32 = 100.0;
        let area = Rect::from_corners(Vec2::ZERO, setup.arena.size()).inflate(OFF_THE_MAP);
        setup.has_player(self.player)
            && self.line.len() <= MOST_POINTS
            && self.line.iter().all(|&it| area.contains(it))
    }
}

impl PlanningRound {
    pub(crate) fn first(now: &Snapshot, seconds: u8) -> Self {
        Self::among(now.setup.humans().collect(), now, seconds)
    }

    /// The last to plan goes first, and so keeps the seat.
    pub(crate) fn next(&self, now: &Snapshot, seconds: u8) -> Self {
        let (last, others) =
            self.order.split_last().map_or((None, &[][..]), |(last, others)| (Some(last), others));
        let next = Self::among(last.into_iter().chain(others).copied().collect(), now, seconds);
        Self { holders: self.holders.clone(), ..next }
    }

    /// `None` once the plans are playing out.
    pub(crate) fn planner(&self) -> Option<PlayerId> {
        self.order.get(self.planned).copied()
    }

    pub(crate) fn is_first_to_plan(&self) -> bool {
        self.planned == 0
    }

    /// The planner, if the match has to be sent to them.
    pub(crate) fn addressee(&self) -> Option<PlayerId> {
        self.planner().filter(|planner| !self.holders.is_empty() && !self.holders.contains(planner))
    }

    /// Of two rounds of one match, the later has the greater.
    pub(crate) fn progress(&self) -> (Tick, usize) {
        (self.through, self.planned)
    }

    pub(crate) fn commit(&mut self, path: Option<PlannedPath>) {
        self.planned += 1;
        self.paths.extend(path);
    }

    /// Empty while anyone has still to plan.
    pub(crate) fn revealed(&self) -> &[PlannedPath] {
        if self.planner().is_none() { &self.paths } else { &[] }
    }

    /// Whether all that it refers to is in the match.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        let mut planners =
            self.order.iter().chain(self.paths.iter().map(|it| &it.player)).chain(&self.holders);
        planners.all(|&planner| setup.humans().any(|human| human == planner))
            && self.paths.iter().all(|it| it.fits(setup))
    }

    fn among(mut order: Vec<PlayerId>, now: &Snapshot, seconds: u8) -> Self {
        order.retain(|&player| !now.is_out(player) && !now.has_finished(player));
        Self {
            order,
            planned: 0,
            paths: Vec::new(),
            holders: Vec::new(),
            through: now.tick().later(u32::from(seconds) * PHASES - 1),
        }
    }
}
