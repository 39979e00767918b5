//! The tabletop rules as units, dice, tables and pure functions. Ids refer to `docs/rules/`.

pub(crate) mod aero;
pub(crate) mod aircraft;
pub(crate) mod arcs;
pub(crate) mod armor;
pub(crate) mod attack;
pub(crate) mod build;
pub(crate) mod chart;
pub(crate) mod collision;
pub(crate) mod control;
pub(crate) mod crash;
mod dice;
pub(crate) mod elevation;
pub(crate) mod gates;
pub(crate) mod hovercraft;
mod lift;
pub(crate) mod maneuver;
pub(crate) mod on_foot;
mod pose;
pub(crate) mod racing;
pub(crate) mod rough;
pub(crate) mod rubber;
pub(crate) mod scatter;
pub(crate) mod skid;
pub(crate) mod speed;
mod surface;
#[cfg(test)]
mod tests;
pub(crate) mod throw;
pub(crate) mod to_hit;
pub(crate) mod tread;
mod units;

pub(crate) use arcs::{Corner, Face, Faces, Mount};
pub(crate) use build::{Attached, Build, Class, Section};
pub(crate) use chart::{Beat, Span, Tick};
pub(crate) use dice::{Chance, Check, DamageDice, Dice, Forced, Purpose, Roll};
pub(crate) use lift::Lift;
pub(crate) use pose::{CAR_HALF, Leg, Pose, Way};
pub(crate) use surface::{Surface, Weather};
pub(crate) use units::{
    Degrees, Difficulty, Dollars, Endurance, GatePoints, Handling, Height, Points, Pounds, Power, Quarters,
    Seconds, Speed,
};

use serde::{Deserialize, Serialize};

/// Which of the two versions of the phased game is in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RuleSet {
    #[default]
    #[display("cornell")]
    Cornell,
    #[display("classic")]
    Classic,
}

/// Any of the rule sets, as players name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Rules {
    Phased(RuleSet),
    #[display("burning-rubber")]
    BurningRubber,
}

impl RuleSet {
    pub(crate) const NAMED: [(&str, Self); 2] = [("cornell", Self::Cornell), ("classic", Self::Classic)];
}

impl Default for Rules {
    fn default() -> Self {
        Self::Phased(RuleSet::default())
    }
}

impl Rules {
    pub(crate) fn named() -> impl Iterator<Item = (String, Self)> {
        let all = RuleSet::NAMED.map(|it| Self::Phased(it.1)).into_iter().chain([Self::BurningRubber]);
        all.map(|rules| (rules.to_string(), rules))
    }

    /// Burning Rubber uses none of the tables that depend on it.
    pub(crate) fn phased(self) -> RuleSet {
        if let Self::Phased(rules) = self { rules } else { RuleSet::default() }
    }
}

/// Division that rounds up, as most of the tables do.
fn div_up(amount: i32, step: i32) -> i32 {
    (amount + step - 1).div_euclid(step)
}
