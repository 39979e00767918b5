//! The choices that last from one run to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Home, naming};
use crate::files::{FileError, Source, Whole};

const FILE: &str = "settings.toml";

/// By layout and then by action, the names of the controls that replace its usual ones.
pub(crate) type KeyChanges = BTreeMap<String, BTreeMap<String, Vec<String>>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    format: u32,
    pub sound: bool,
    pub volume: Volumes,
    pub display: Display,
    pub pause: Pauses,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: KeyChanges,
    /// What each key has been seen to type, which tells the keyboard's layout.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub typed: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Volumes {
    pub engines: Percent<0, 100>,
    pub tires: Percent<0, 100>,
    /// Weapons, powers and crashes.
    pub effects: Percent<0, 100>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Display {
    /// Of the interface. Without one, or where the window is too small for it, it fits the window.
    pub scale: Option<Percent<50, 400>>,
    pub fullscreen: bool,
    pub palette: Palette,
    pub shake: bool,
    pub flashes: bool,
}

/// Named for the colors that it keeps apart for someone who confuses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Palette {
    Standard,
    #[display("Red and green")]
    RedGreen,
    #[display("Blue and yellow")]
    BlueYellow,
}

/// What the game pauses itself for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pauses {
    pub wall: bool,
    pub control_roll: bool,
    pub good_shot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Whole")]
pub(crate) struct Percent<const LEAST: u16, const MOST: u16>(pub u16);

impl<const LEAST: u16, const MOST: u16> TryFrom<Whole> for Percent<LEAST, MOST> {
    type Error = String;

    fn try_from(Whole(percent): Whole) -> Result<Self, String> {
        (LEAST..=MOST)
            .contains(&percent)
            .then_some(Self(percent))
            .ok_or(format!("this should be from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: u16, const MOST: u16> Percent<LEAST, MOST> {
    pub(crate) fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl Default for Settings {
    fn default() -> Self {
        let (volume, display, pause) = Default::default();
        Self {
            format: 1,
            sound: true,
            volume,
            display,
            pause,
            keys: KeyChanges::new(),
            typed: BTreeMap::new(),
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { engines: Percent(60), tires: Percent(60), effects: Percent(80) }
    }
}

impl Display {
    pub(crate) const USUAL: Self =
        Self { scale: None, fullscreen: false, palette: Palette::Standard, shake: true, flashes: true };
}

impl Default for Display {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Default for Pauses {
    fn default() -> Self {
        Self { wall: true, control_roll: true, good_shot: true }
    }
}

impl Settings {
    /// Only the window knows the names of keys, so it is asked to `check_keys`.
    pub(crate) fn read(
        source: &Source,
        check_keys: fn(&KeyChanges) -> Result<(), String>,
    ) -> Result<Self, FileError> {
        let settings: Self = source.parse()?;
        check_keys(&settings.keys)
            .map(|()| settings)
            .map_err(|cause| FileError::new(&source.label, format!("under `keys`: {cause}")))
    }

    /// A file that cannot be read is set aside, and the error says where.
    pub(crate) fn load(
        home: &Home,
        check_keys: fn(&KeyChanges) -> Result<(), String>,
    ) -> Result<Self, String> {
        let path = home.0.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        Source::read(&path).and_then(|source| Self::read(&source, check_keys)).map_err(|error| {
            let aside = naming::unused(&home.0, "settings-damaged", "toml");
            match std::fs::rename(&path, &aside) {
                Ok(()) => format!(
                    "{error}\n\nIt has been set aside as {}, and the usual settings apply.",
                    aside.display()
                ),
                Err(_) => error.to_string(),
            }
        })
    }

    pub(crate) fn save(&self, home: &Home) -> Result<(), FileError> {
        home.store(FILE, self)
    }
}
