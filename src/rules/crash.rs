//! The two Crash Tables (BAS-30, BAS-31, BAS-36).

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::hovercraft::Upset;
use super::skid::Skid;
use super::{Chance, Degrees, Forced, Points, Quarters, Speed, aircraft};

/// Losing control in a maneuver leads to Table 1, and in a hazard to Table 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Table {
    Crash,
    Fishtail,
    /// In place of both (AIR-34).
    Hovercraft,
    /// Likewise in the air (AIR-30).
    Aircraft,
}

/// What a crash does to aimed fire for the rest of the turn, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shaken {
    #[default]
    Steady,
    By(i32),
    Barred,
}

/// A row of Crash Table 1, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Crash {
    #[display("trivial skid")]
    TrivialSkid,
    #[display("minor skid")]
    MinorSkid,
    #[display("moderate skid")]
    ModerateSkid,
    #[display("severe skid")]
    SevereSkid,
    #[display("spinout")]
    Spinout,
    #[display("roll")]
    Roll,
    #[display("vault")]
    Vault,
}

impl Crash {
    pub(crate) fn from_roll(roll: i32) -> Self {
        match roll {
            ..=2 => Self::TrivialSkid,
            3..=4 => Self::MinorSkid,
            5..=6 => Self::ModerateSkid,
            7..=8 => Self::SevereSkid,
            9..=10 => Self::Spinout,
            11..=14 => Self::Roll,
            15.. => Self::Vault,
        }
    }

    pub(crate) fn skid(self) -> Option<Skid> {
        let (slide, mph, tires, then) = match self {
            Self::TrivialSkid => (1, 0, 0, None),
            Self::MinorSkid => (2, 5, 0, None),
            Self::ModerateSkid => (3, 10, 1, Some(Self::TrivialSkid)),
            Self::SevereSkid => (4, 20, 2, Some(Self::MinorSkid)),
            Self::Spinout | Self::Roll | Self::Vault => return None,
        };
        Some(Skid { slide: Quarters(slide), slows: Speed::mph(mph), each_tire: Points(tires), then })
    }

    pub(crate) fn shaken(self) -> Shaken {
        match self {
            Self::TrivialSkid => Shaken::By(3),
            Self::MinorSkid | Self::ModerateSkid => Shaken::By(6),
            _ => Shaken::Barred,
        }
    }
}

/// A row of Crash Table 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fishtail {
    pub swing: Degrees,
    pub also_table_1: bool,
    pub shaken: Shaken,
}

impl Fishtail {
    pub(crate) fn from_roll(roll: i32) -> Self {
        let (swing, shaken) = match roll {
            ..=4 => (15.0, Shaken::By(3)),
            5..=8 => (30.0, Shaken::By(6)),
            9..=10 => (15.0, Shaken::Barred),
            11..=14 => (30.0, Shaken::Barred),
            15.. => (45.0, Shaken::Barred),
        };
        Self { swing: Degrees(swing), also_table_1: roll >= 9, shaken }
    }
}

/// The crash results as a player tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub(crate) enum Mishap {
    #[display("veers")]
    Veers,
    #[display("fishtails")]
    Fishtails,
    #[display("skids")]
    Skids,
    #[display("spins")]
    Spins,
    #[display("rolls")]
    Rolls,
}

impl From<Crash> for Mishap {
    fn from(crash: Crash) -> Self {
        match crash {
            Crash::Spinout => Self::Spins,
            Crash::Roll | Crash::Vault => Self::Rolls,
            _ => Self::Skids,
        }
    }
}

/// One way in which lost control can go, with the likeliest dice that lead there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prospect {
    pub mishap: Mishap,
    pub chance: Chance,
    pub dice: Forced,
}

/// Every mishap that a roll on `table` can end in, mildest first.
pub(crate) fn prospects(table: Table, modifier: i32) -> Vec<Prospect> {
    let mildest = if table == Table::Aircraft { Mishap::Veers } else { Mishap::Fishtails };
    let mut pairs: Vec<Prospect> = (2..=12u8)
        .flat_map(|fishtail| (2..=12u8).map(move |crash| (fishtail, crash)))
        .map(|(fishtail, crash)| {
            let result = match table {
                Table::Hovercraft => Upset::from_roll(i32::from(crash) + modifier).crash(),
                Table::Aircraft => {
                    (i32::from(crash) + modifier >= aircraft::Upset::SPINS_FROM).then_some(Crash::Spinout)
                }
                Table::Fishtail if !Fishtail::from_roll(i32::from(fishtail) + modifier).also_table_1 => None,
                _ => Some(Crash::from_roll(i32::from(crash) + modifier)),
            };
            Prospect {
                mishap: result.map_or(mildest, Mishap::from),
                chance: Chance::of_two_dice_showing(fishtail.into())
                    .and(Chance::of_two_dice_showing(crash.into())),
                dice: Forced { lose_control_after: None, crash, fishtail },
            }
        })
        .collect();
    pairs.sort_by(|a, b| a.mishap.cmp(&b.mishap).then(b.chance.0.total_cmp(&a.chance.0)));
    let alike = pairs.chunk_by(|a, b| a.mishap == b.mishap);
    alike
        .map(|group| Prospect { chance: Chance(group.iter().map(|p| p.chance.0).sum()), ..group[0] })
        .collect()
}
