//! What the player has been through: the lessons and missions won, and the hints given.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Home;
use crate::files::FileError;

const FILE: &str = "progress.toml";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    format: u32,
    /// By their names.
    pub won: BTreeSet<String>,
    pub hints: BTreeSet<String>,
    /// The place on the ladder of Quick duel rivals.
    pub quick_duel: usize,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: 1, won: BTreeSet::new(), hints: BTreeSet::new(), quick_duel: 0 }
    }
}

impl Progress {
    pub(crate) fn load(home: &Home) -> Result<Self, FileError> {
        home.load(FILE)
    }

    /// Adds this to what is stored.
    pub(crate) fn save(&self, home: &Home) -> Result<(), FileError> {
        home.update(FILE, |stored: &Self| Self {
            won: &stored.won | &self.won,
            hints: &stored.hints | &self.hints,
            ..self.clone()
        })
    }
}
