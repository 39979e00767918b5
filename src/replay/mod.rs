//! The recording format: gzipped JSON lines, a header and then one line a phase.
//!
//! A match that is not over ends with a bookmark, which makes its recording a saved game as well.

mod earnings;
mod integrity;
pub(crate) mod narration;
mod packing;

pub(crate) use earnings::Kill;
pub(crate) use packing::Packer;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};

use crate::ai::{Mind, Round};
use crate::files::{self, FileError};
use crate::sim::{Frame, Order, RULES_REVISION, Setup, State};

pub(crate) const EXTENSION: &str = "fishtail";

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
}

/// What it takes to play on from the last frame, under these rules or later ones.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub state: State,
    /// One for each car; a script has none.
    pub minds: Vec<Option<Mind>>,
    /// Only with secret plans.
    #[serde(default)]
    pub round: Option<Round>,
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

    /// Whether a file begins as every replay does.
    pub(crate) fn is_one(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| MultiGzDecoder::new(file).header().is_some())
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|cause| format!("cannot be read: {cause}"));
        file.and_then(packing::unpack).map_err(|cause| FileError::new(path.display(), cause))
    }
}
