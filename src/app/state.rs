//! Which screen is on show, and the order of a frame. Every screen uses these, and they use none.

use bevy::prelude::*;

/// The one that is on show.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Menu,
    SetUp,
    Missions,
    Careers,
    Career,
    Garage,
    DiceGarage,
    Characters,
    Library,
    /// The bracket and the records.
    GameNight,
    /// Between two races of a season.
    NewDrivers,
    Match,
    Watch,
    Review,
}

/// Where leaving a match or a replay leads.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) struct Origin(pub Screen);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// Key presses become actions.
    Keys,
    /// Actions are carried out and the clock moves. Only here does a match step.
    Play,
    /// What the clock has passed is heard.
    Sound,
}

/// The systems that draw; they wait for the theme's fonts.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Drawing;

/// The duel behind the menus, which are drawn after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Behind;
