//! The numbers by which a driver scores a sketch. They are data, in `assets/drivers.toml`, and `fishtail balance tune` adjusts them.

use std::fmt;
use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use toml_edit::InlineTable;

use crate::files;

/// Costs and worths are in points of damage. All are above zero, so that they can be tuned by scaling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Weight {
    /// What a point is worth that a shot deals, and that one takes.
    Bloodlust,
    SelfRegard,
    /// How much more damage counts on thin armor than on thick, and what a point that gets through counts as.
    Focus,
    InnerPoint,
    /// What any hit is worth besides its damage, while it would triple a gate.
    Bounty,
    /// How many more hits one counts as, for each point that its jolt is likely to cost.
    ShakenLoose,
    /// What a point is worth that a ram deals, without a ramplate and with one.
    Ramming,
    PlatedRamming,
    /// What a collision costs besides its damage, in time spent getting free.
    Tangle,
    /// The share of a collision that counts if it would come of the rival ramming, or going straight.
    FearOfRams,
    FearOfCrossing,
    /// Passing within so many inches of a rival costs up to this share of the collision.
    Berth,
    NearMiss,
    /// How much a chance of losing control puts it off, and what each point of grip that it spends costs.
    Prudence,
    Thrift,
    /// What a second costs for each point of grip that it is short of a reserve, and each inch too near a wall.
    Reserve,
    Crowding,
    /// How much it minds running into a wall, deep water or a trap.
    Wariness,
    /// The seconds of clear road that it wants at the end of a sketch, and what each inch less costs.
    Headway,
    Cornered,
    /// What a second costs for each mph short of its cruising speed, each degree off target, and each inch too far.
    Briskness,
    Aim,
    Closing,
    /// How much it minds the time that its engine will need to get back to a gate's speed.
    WindingUp,
    /// How much less each phase counts than the one before, since rivals will not really do as it expects.
    Impatience,
    /// What an inch gained toward a gate is worth, a point scored, and going through at all.
    GateInch,
    GatePoint,
    GateTaken,
    /// For each inch of detour that the way through one gate leaves to the next.
    Detour,
    /// In seconds: how much later than a rival it can expect to be at a gate, and still try.
    Hope,
    /// In inches: a rival this near is worth leaving a lost gate for.
    HuntingRange,
}

pub(crate) type Weights = EnumMap<Weight, f32>;

/// A veteran's, for each kind of fight.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    format: u32,
    pub knockout: Weights,
    pub gates: Weights,
    /// Among gates, while only a knockout can beat it.
    pub guard: Weights,
}

impl Tuning {
    pub(crate) fn built_in() -> &'static Self {
        static TUNING: LazyLock<Tuning> =
            LazyLock::new(|| files::drivers().parse().expect("the built-in file is valid"));
        &TUNING
    }
}

/// As its file.
impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut file = toml_edit::ser::to_document(self).map_err(|_| fmt::Error)?;
        for (_, item) in file.iter_mut() {
            let Some(mut table) = item.as_inline_table().cloned().map(InlineTable::into_table) else {
                continue;
            };
            for (_, weight) in table.iter_mut() {
                *weight = toml_edit::value((weight.as_float().unwrap_or_default() * 1000.0).round() / 1000.0);
            }
            *item = table.into();
        }
        write!(f, "# The veteran's weights, which src/ai/tactician/weights.rs explains.\n{file}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Source;

    #[test]
    fn every_weight_is_above_zero_and_is_read_back_as_it_is_printed() {
        let tables = |it: &Tuning| [it.knockout, it.gates, it.guard];
        let printed: Tuning = Source::new("drivers.toml", &Tuning::built_in().to_string()).parse().unwrap();
        assert_eq!(tables(&printed), tables(Tuning::built_in()));
        assert!(tables(&printed).iter().flat_map(Weights::values).all(|&weight| weight > 0.0));
    }
}
