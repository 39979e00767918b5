//! The recording format: gzipped JSON lines, a header and then one line a phase.
//!
//! A match that is not over ends with a bookmark, which makes its recording a saved game as well.

mod earnings;
pub(crate) mod highlights;
mod integrity;
pub(crate) mod narration;
mod packing;
#[cfg(test)]
mod released_tests;
#[cfg(test)]
mod tests;
mod upgrade;

pub(crate) use earnings::Kill;
pub(crate) use packing::Packer;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::{Mind, PlannedPath, PlanningRound};
use crate::files::{self, FileError, FileKind, STORAGE, with_article};
use crate::sim::{Frame, Order, PlayerId, RULES_REVISION, Setup, State, Style};

pub(crate) const EXTENSION: &str = FileKind::REPLAY_EXTENSION;

#[derive(Clone)]
pub(crate) struct Replay {
    pub setup: Arc<Setup>,
    pub rules_revision: u32,
    /// One for each phase, from the line-up on.
    pub frames: Vec<Frame>,
    pub proofs: Vec<Proof>,
    pub bookmark: Option<Bookmark>,
}

/// What it takes to play a phase again, and to know that it came out the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proof {
    pub orders: Vec<Order>,
    pub hash: String,
    /// The players whose seats are a person's, but whose orders were an AI's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<PlayerId>,
    /// The secret plans that begin to play out in this phase.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plans: Vec<PlannedPath>,
    /// The whole state after some phases, from which a match can be played on under any later rules. It has a line of its own.
    #[serde(skip)]
    pub state: Option<Box<State>>,
}

/// What it takes to play on from the last frame, under these rules or later ones.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub state: State,
    /// One for each player; a script has none.
    pub minds: Vec<Option<Mind>>,
    /// Only with secret plans.
    #[serde(default)]
    pub round: Option<PlanningRound>,
    /// The orders so far of a phase that waits for a choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Order>,
}

impl Replay {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        Self { setup, rules_revision: RULES_REVISION, frames: Vec::new(), proofs: Vec::new(), bookmark: None }
    }

    pub(crate) fn last(&self) -> &Frame {
        self.frames.last().expect("a replay begins with its line-up")
    }

    /// The match that follows this finished one in its series or its season.
    pub(crate) fn next_in_series(&self, seed: u64) -> Option<Setup> {
        let duel = self
            .setup
            .next_in_series(self.last().verdict?.winner, seed)
            .map(|next| next.after_a_rest(self.last()));
        duel.or_else(|| self.setup.next_in_season(self.last(), seed))
    }

    /// Whether there is more to play, of the match or of its series or season.
    pub(crate) fn can_go_on(&self) -> bool {
        self.bookmark.is_some()
            || self
                .last()
                .verdict
                .is_some_and(|end| self.setup.series_goes_on(end.winner) || self.setup.season_goes_on())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        Packer::default().pack(self, self.bookmark.as_ref())
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_atomically(path, &self.to_bytes())
    }

    /// The secret plans that were playing out in a frame.
    pub(crate) fn plans_at(&self, frame: usize) -> &[PlannedPath] {
        let begun = self.proofs.iter().take(frame + 1).rfind(|it| !it.plans.is_empty());
        let plans = begun.map_or(&[][..], |it| &it.plans);
        if plans.iter().all(|it| self.frames[frame].phase <= it.through) { plans } else { &[] }
    }

    /// Whether it is a match of secret plans that is yet to end.
    pub(crate) fn keeps_secrets(&self) -> bool {
        let has_plans =
            matches!(self.setup.hot_seat(), Some(Style::SecretPlans { .. })) && self.setup.rubber.is_none();
        has_plans && self.last().verdict.is_none()
    }

    pub(crate) fn round(&self) -> Option<&PlanningRound> {
        self.bookmark.as_ref()?.round.as_ref()
    }

    pub(crate) fn is_by_file(&self) -> bool {
        self.round().is_some_and(|it| !it.holders.is_empty())
    }

    /// Makes it the copy of these players, of a match that is played by file.
    pub(crate) fn hand_to(&mut self, holders: Vec<PlayerId>) {
        if let Some(round) = self.bookmark.as_mut().and_then(|it| it.round.as_mut()) {
            round.holders = holders;
        }
    }

    /// Whether it is that match of secret plans, as it was or played on.
    pub(crate) fn follows_from(&self, earlier: &Self) -> bool {
        let [now, then] = [self, earlier].map(|it| it.round().map(PlanningRound::progress));
        self.frames.starts_with(&earlier.frames) && (now >= then || self.last().verdict.is_some())
    }

    /// What anyone may be shown. While it keeps secrets, that is only what all seats have seen.
    pub(crate) fn for_onlookers(self) -> Self {
        if !self.keeps_secrets() {
            return self;
        }
        let frames = self.frames.iter().map(|frame| frame.seen_by(&self.setup, None)).collect();
        Self { frames, proofs: Vec::new(), bookmark: None, ..self }
    }

    /// Refuses a path that holds anything but the recording of a match that is over and done with.
    pub(crate) fn check_room_at(path: &Path) -> Result<(), FileError> {
        files::check_replaceable(path, || match (Self::read(path), FileKind::of(path)) {
            (Ok(replay), _) if replay.can_go_on() => Err("a saved game".to_owned()),
            (Ok(_), _) => Ok(()),
            (_, Ok(FileKind::Replay)) => Err("a replay that cannot be read".to_owned()),
            (_, Ok(kind)) => Err(with_article(kind)),
            (_, Err(_)) => Err("not a replay".to_owned()),
        })
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let file = STORAGE.open(path).map_err(|cause| format!("cannot be read: {cause}"));
        file.and_then(packing::unpack).map_err(|cause| {
            match STORAGE.is_file(path).then(|| FileKind::of(path)) {
                Some(Ok(kind)) if kind != FileKind::Replay => kind.instead_of(FileKind::Replay, path),
                _ => FileError::new(path.display(), cause),
            }
        })
    }

    /// One that was never a file. The error is the cause.
    #[cfg(target_family = "wasm")]
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        packing::unpack(bytes)
    }

    /// Much quicker than reading it all.
    pub(crate) fn read_setup(path: &Path) -> Option<Arc<Setup>> {
        packing::unpack_setup(STORAGE.open(path).ok()?)
    }
}
