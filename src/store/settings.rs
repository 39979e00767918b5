//! The choices that last from one run to the next.

use serde::{Deserialize, Serialize};

use super::Home;
use crate::files::{FileError, Source};

const FILE: &str = "settings.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    format: u32,
    pub sound: bool,
    pub pause: Pauses,
}

/// What the game pauses itself for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pauses {
    pub wall: bool,
    pub control_roll: bool,
    pub good_shot: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { format: 1, sound: true, pause: Pauses::default() }
    }
}

impl Default for Pauses {
    fn default() -> Self {
        Self { wall: true, control_roll: true, good_shot: true }
    }
}

impl Settings {
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        source.parse()
    }

    pub(crate) fn load(home: &Home) -> Result<Self, FileError> {
        home.load(FILE)
    }

    pub(crate) fn save(&self, home: &Home) -> Result<(), FileError> {
        home.store(FILE, self)
    }
}
