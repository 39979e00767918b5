//! The mutant powers, and what each costs (POW-12, POW-17).

use serde::{Deserialize, Serialize};

use crate::rules::{Check, Endurance};

/// A roll of this or less activates a power, however little endurance is left.
const ALWAYS_ACTIVATES: i32 = 5;

/// A mutant power. `Power` is what engines have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ability {
    #[display("Fireball")]
    Fireball,
    #[display("Tornado")]
    Tornado,
    #[display("Lightning")]
    Lightning,
    #[display("Energy Blast")]
    EnergyBlast,
    #[display("Smoke Cloud")]
    SmokeCloud,
    #[display("Force Field")]
    ForceField,
    #[display("Desolidification")]
    Desolidification,
    #[display("Armor")]
    Armor,
}

impl Ability {
    pub(crate) const ALL: [Self; 8] = [
        Self::Fireball,
        Self::Tornado,
        Self::Lightning,
        Self::EnergyBlast,
        Self::SmokeCloud,
        Self::ForceField,
        Self::Desolidification,
        Self::Armor,
    ];

    pub(crate) fn named() -> [(String, Self); 8] {
        Self::ALL.map(|power| (heck::AsKebabCase(power.to_string()).to_string(), power))
    }

    /// `strength` is the points of a force field; for smoke, 1 is cold and 2 is hot.
    pub(crate) fn cost(self, strength: u8) -> Endurance {
        Endurance(match self {
            Self::Fireball | Self::EnergyBlast => 3,
            Self::Tornado => 4,
            Self::Lightning => 5,
            Self::Desolidification => 6,
            Self::SmokeCloud => strength.into(),
            Self::ForceField => 2 * i32::from(strength),
            Self::Armor => 0,
        })
    }

    pub(crate) fn strongest(self) -> u8 {
        match self {
            Self::SmokeCloud => 2,
            Self::ForceField => 99,
            _ => 1,
        }
    }

    /// Only for a weapon power.
    pub(crate) fn to_hit(self) -> Option<i32> {
        match self {
            Self::Lightning => Some(6),
            Self::EnergyBlast => Some(7),
            Self::Fireball => Some(8),
            _ => None,
        }
    }

    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Fireball => {
                "Flames on the ground under a car: they scorch its tires and underbody, shake it, and may set it alight."
            }
            Self::Tornado => {
                "A whirlwind that chases a car, costs it grip every second, and sweeps away mines, oil and debris."
            }
            Self::Lightning => "Three dice that may start a fire, and may short out the plant for good.",
            Self::EnergyBlast => "Two dice in any direction.",
            Self::SmokeCloud => "A cloud between you and your target. Hot smoke also stops infrared lasers.",
            Self::ForceField => "Takes its strength off every hit on the driver, for 1 endurance a second.",
            Self::Desolidification => {
                "Nothing can harm the driver, who cannot work the controls either, for 1 endurance a second."
            }
            Self::Armor => "Each point takes 1 off every hit on the driver, and 3 off the most endurance.",
        }
    }
}

/// The roll that would fail an attempt: two dice over the endurance that is left.
pub(crate) fn fizzle(left: Endurance) -> Check {
    Check::two_dice(left.0.max(ALWAYS_ACTIVATES) + 1)
}
