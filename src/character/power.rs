//! The mutant powers, and what each costs (POW-12, POW-17).

use std::time::Duration;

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
    #[display("Teleport")]
    Teleport,
    #[display("Flight")]
    Flight,
    #[display("Super-Running")]
    SuperRunning,
    #[display("Armor")]
    Armor,
}

impl Ability {
    pub(crate) const ALL: [Self; 11] = [
        Self::Fireball,
        Self::Tornado,
        Self::Lightning,
        Self::EnergyBlast,
        Self::SmokeCloud,
        Self::ForceField,
        Self::Desolidification,
        Self::Teleport,
        Self::Flight,
        Self::SuperRunning,
        Self::Armor,
    ];

    pub(crate) fn named() -> [(String, Self); 11] {
        Self::ALL.map(|power| (heck::AsKebabCase(power.to_string()).to_string(), power))
    }

    /// `strength` is the points of a force field, the steps of running or the inches of a jump; smoke of 2 is hot.
    pub(crate) fn cost(self, strength: u8) -> Endurance {
        Endurance(match self {
            Self::Fireball | Self::EnergyBlast => 3,
            Self::Tornado => 4,
            Self::Lightning | Self::Flight => 5,
            Self::Desolidification => 6,
            Self::SmokeCloud | Self::SuperRunning | Self::Teleport => strength.into(),
            Self::ForceField => 2 * i32::from(strength),
            Self::Armor => 0,
        })
    }

    /// The same for a power whose score has this `modifier` (MUT-40).
    pub(crate) fn cost_with(self, strength: u8, modifier: i32) -> Endurance {
        let saving = match self {
            Self::Teleport => modifier,
            _ if self.to_hit().is_some() || self == Self::Tornado => 0,
            _ => modifier.max(0) / 2,
        };
        (self.cost(strength) - Endurance(saving)).max(Endurance(1))
    }

    pub(crate) fn strongest(self) -> u8 {
        match self {
            Self::SmokeCloud => 2,
            Self::ForceField | Self::SuperRunning | Self::Teleport => 99,
            _ => 1,
        }
    }

    /// Whether it moves the mutant, and so is of use only where people fight on foot.
    pub(crate) fn is_for_legs(self) -> bool {
        matches!(self, Self::Teleport | Self::Flight | Self::SuperRunning)
    }

    /// The Mutant level that it takes in a match with gated powers (POW-08).
    pub(crate) fn gate(self) -> i32 {
        if self == Self::Tornado { 2 } else { 0 }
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
                "A whirlwind that chases a car, costs it grip every second, and sweeps away mines, oil and debris. It is not a hit."
            }
            Self::Lightning => "Three dice that may start a fire, and may short out the plant for good.",
            Self::EnergyBlast => "Two dice in any direction.",
            Self::SmokeCloud => "A cloud between you and your target. Hot smoke also stops infrared lasers.",
            Self::ForceField => "Takes its strength off every hit on the driver, for 1 endurance a second.",
            Self::Desolidification => {
                "Nothing can harm the driver, who cannot work the controls either, for 1 endurance a second."
            }
            Self::Teleport => "A jump through anything, even out of a speeding car, for 1 endurance an inch.",
            Self::Flight => "On foot: fly over cars and shoot down at their roofs, for 1 endurance a second.",
            Self::SuperRunning => {
                "On foot: 12.5 mph more for each step, and each costs 1 endurance a second."
            }
            Self::Armor => "Each point takes 1 off every hit on the driver, and 3 off the most endurance.",
        }
    }
}

/// The roll that would fail an attempt: two dice over the endurance that is left.
pub(crate) fn fizzle(left: Endurance) -> Check {
    Check::two_dice(left.0.max(ALWAYS_ACTIVATES) + 1)
}

/// A point comes back each time that the clock reaches a whole hour (POW-04).
pub(crate) fn rested(left: Endurance, most: Endurance, from: Duration, to: Duration) -> Endurance {
    let hour = |time: Duration| (time.as_secs() / 3600) as i32;
    (left + Endurance(hour(to) - hour(from))).min(most)
}
