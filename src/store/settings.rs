//! The choices that last from one run to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Home, naming};
use crate::files::{FileError, STORAGE, Source, Whole};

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
    pub music: Percent<0, 100>,
    pub crowd: Percent<0, 100>,
    pub interface: Percent<0, 100>,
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
    /// Without one, it is high with a graphics card and low without.
    pub quality: Option<Quality>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Quality {
    Low,
    #[default]
    High,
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
    pub danger: bool,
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
        Self {
            engines: Percent(60),
            tires: Percent(60),
            effects: Percent(80),
            music: Percent(50),
            crowd: Percent(50),
            interface: Percent(50),
        }
    }
}

impl Display {
    pub(crate) const USUAL: Self = Self {
        scale: None,
        fullscreen: false,
        palette: Palette::Standard,
        shake: true,
        flashes: true,
        quality: None,
    };
}

impl Default for Display {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Default for Pauses {
    fn default() -> Self {
        Self { wall: true, control_roll: true, danger: true, good_shot: true }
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
        if !STORAGE.exists(&path) {
            return Ok(Self::default());
        }
        Source::read(&path).and_then(|source| Self::read(&source, check_keys)).map_err(|error| {
            let aside = naming::unused(&home.0, "settings-damaged", "toml");
            match STORAGE.rename(&path, &aside) {
                Ok(()) => format!(
                    "{error}\n\nIt has been set aside as {}, and the usual settings apply.",
                    aside.display()
                ),
                Err(_) => error.to_string(),
            }
        })
    }

    /// Takes on the choices in `theirs` wherever the stored ones are as usual.
    pub(super) fn fill_in_from(theirs: &Self, home: &Home) -> Result<(), FileError> {
        home.update(FILE, |stored: &Self| {
            let mut merged = theirs.table();
            // Keys are taken together, since two sets could bind one key twice.
            if stored.keys != KeyChanges::default() {
                merged.insert("keys".to_owned(), toml::Table::new().into());
            }
            carry_over(&Self::default().table(), &stored.table(), &mut merged);
            merged.try_into().expect("each value comes from valid settings")
        })
    }

    fn table(&self) -> toml::Table {
        toml::Table::try_from(self).expect("it is plain data")
    }

    /// Stores only what has changed `since`, so that another window's changes stay.
    pub(crate) fn save(&self, since: &Self, home: &Home) -> Result<(), FileError> {
        home.update(FILE, |stored: &Self| {
            let mut merged = stored.table();
            carry_over(&since.table(), &self.table(), &mut merged);
            merged.try_into().expect("each value comes from valid settings")
        })
    }
}

/// Does to `stored` what turned `before` into `after`.
fn carry_over(before: &toml::Table, after: &toml::Table, stored: &mut toml::Table) {
    let none = toml::Table::new();
    for key in before.keys().chain(after.keys()).filter(|&key| before.get(key) != after.get(key)) {
        let [old, new] = [before, after].map(|table| table.get(key).and_then(toml::Value::as_table));
        match (stored.get_mut(key), after.get(key)) {
            (Some(toml::Value::Table(inner)), _) => {
                carry_over(old.unwrap_or(&none), new.unwrap_or(&none), inner)
            }
            (_, Some(value)) => drop(stored.insert(key.clone(), value.clone())),
            (_, None) => drop(stored.remove(key)),
        }
    }
}
