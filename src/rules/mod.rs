//! The tabletop rules as units, dice, tables and pure functions. Ids refer to `docs/rules/`.

pub(crate) mod aero;
pub(crate) mod arcs;
pub(crate) mod armor;
pub(crate) mod attack;
pub(crate) mod chart;
pub(crate) mod collision;
pub(crate) mod control;
pub(crate) mod crash;
mod dice;
pub(crate) mod maneuver;
pub(crate) mod on_foot;
mod pose;
pub(crate) mod scatter;
pub(crate) mod speed;
mod surface;
#[cfg(test)]
#[path = "../../tests/unit/rules/mod.rs"]
mod tests;
pub(crate) mod to_hit;
pub(crate) mod tread;
mod units;

pub(crate) use arcs::{Corner, Face, Faces, Mount};
pub(crate) use chart::Tick;
pub(crate) use dice::{Chance, Check, DamageDice, Dice, Forced, Purpose, Roll};
pub(crate) use pose::{CAR_HALF, Leg, Pose, Way};
pub(crate) use surface::Surface;
pub(crate) use units::{
    Degrees, Difficulty, Dollars, Endurance, Handling, Points, Pounds, Power, Quarters, Seconds, Speed,
};

use serde::{Deserialize, Serialize};

/// Which rules are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RuleSet {
    #[default]
    #[display("cornell")]
    Cornell,
    #[display("classic")]
    Classic,
}

impl RuleSet {
    pub(crate) const NAMED: [(&str, Self); 2] = [("cornell", Self::Cornell), ("classic", Self::Classic)];
}

/// Division that rounds up, as most of the tables do.
fn div_up(amount: i32, step: i32) -> i32 {
    (amount + step - 1).div_euclid(step)
}
