//! The choices that the rules leave to a referee.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::character::mutation::{Drawbacks, Duplicates, Genetics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Referee {
    pub creation: Creation,
    pub genetics: Genetics,
    /// To all mutation after creation (MUT-12).
    pub immune: bool,
    /// Whether a new mutation is unnamed until it shows (MUT-13).
    pub secret: bool,
    pub reckoning: Reckoning,
    pub farming: Farming,
    pub cancer: Cancer,
    pub growth: Growth,
    /// POW-08.
    pub gated_powers: bool,
    pub medics: Medics,
}

/// How a new driver comes by mutations (MUT-02, MUT-03).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Creation {
    Bought,
    Rolled,
    None,
}

/// How the classes of an exposure record are counted (MUT-16).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reckoning {
    Sum,
    Mean,
}

/// What comes of seeking radiation out (MUT-17, MUT-18).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Farming {
    #[display("Mutates")]
    Allowed,
    #[display("Only if heroic")]
    OnlyHeroic,
    #[display("Side effects")]
    SideEffects,
}

/// What that result of the side-effect table does (MUT-21).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cancer {
    Ignored,
    Rerolled,
    Strikes,
}

/// How power scores rise with a level (MUT-29).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Growth {
    Pool,
    Flat,
    Usage,
}

/// Who can be brought back from 0 damage points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Medics {
    /// Everyone.
    #[display("Never fail")]
    Sure,
    /// Anyone, on a roll.
    #[display("Always try")]
    Surgeons,
    /// Only someone who took no more than that, on a roll (BAS-67).
    #[display("By the book")]
    ByTheBook,
}

impl Referee {
    pub(crate) const LEAGUE: Self = Self {
        creation: Creation::Bought,
        genetics: Genetics { drawbacks: Drawbacks::Usual, duplicates: Duplicates::Doubled, caps: true },
        immune: false,
        secret: false,
        reckoning: Reckoning::Sum,
        farming: Farming::Allowed,
        cancer: Cancer::Strikes,
        growth: Growth::Pool,
        gated_powers: false,
        medics: Medics::Surgeons,
    };

    /// Each with its name, and what it is like.
    pub(crate) const PRESETS: [(&str, &str, Self); 3] = [
        (
            "Sunday",
            "Gunfire never kills you, you choose your mutations, and drawbacks are rare.",
            Self {
                genetics: Genetics {
                    drawbacks: Drawbacks::Fewer,
                    duplicates: Duplicates::Rerolled,
                    caps: false,
                },
                cancer: Cancer::Ignored,
                growth: Growth::Flat,
                medics: Medics::Sure,
                ..Self::LEAGUE
            },
        ),
        (
            "League",
            "You choose your first mutations, fallout brings more, and the surgeons save five in six.",
            Self::LEAGUE,
        ),
        (
            "Wasteland",
            "Mutations are rolled and secret, fallout can maim or sicken, and most bad crashes are the last.",
            Self {
                creation: Creation::Rolled,
                secret: true,
                farming: Farming::SideEffects,
                growth: Growth::Usage,
                gated_powers: true,
                medics: Medics::ByTheBook,
                ..Self::LEAGUE
            },
        ),
    ];
}
