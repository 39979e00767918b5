//! What the ace has learned from playing itself: a network that rates each move, and the chance of winning.

mod moves;
mod network;
mod rehearsals;
mod rewards;
mod senses;
#[cfg(test)]
mod tests;

pub(crate) use moves::{CONTROLS, Move, PEDALS, TRIGGER, WHEEL};
pub(crate) use network::{Fleet, Network};
#[cfg(feature = "train")]
pub(crate) use network::{SENSES, WIDTHS};
pub(crate) use network::{SIGNAL_ONE, WEIGHT_ONE};
pub(super) use rehearsals::Rehearsals;
#[cfg(feature = "train")]
pub(crate) use rewards::{DISCOUNT, ending, reward, share_of_the_win, will_to_win};

use bevy::math::ops;

use super::map::Map;
use super::targets;
use crate::rules::Chance;
use crate::sim::{PlayerId, Snapshot};
use senses::Senses;

/// The outputs that follow those of the controls.
pub(crate) const WORTH: usize = CONTROLS[TRIGGER].end;
pub(crate) const WIN: usize = WORTH + 1;

/// What the network makes of a moment, for one player.
pub(crate) struct Judgment {
    pub senses: Senses,
    pub target: PlayerId,
    outputs: [f32; WIN + 1],
}

impl Judgment {
    /// By the built-in network for the player's kind of vehicle. `None` unless the player and the target are both in one.
    pub(crate) fn of(seen: &Snapshot, map: &Map, player: PlayerId) -> Option<Self> {
        let class = seen.setup.vehicle(seen.car_of(player)?.id).build.class;
        Self::by(Network::built_in(Fleet::in_match(&seen.setup, class)), seen, map, player)
    }

    pub(crate) fn by(network: &Network, seen: &Snapshot, map: &Map, player: PlayerId) -> Option<Self> {
        let target = targets::handiest(seen, player, None).filter(|_| !seen.is_out(player))?;
        let car = |it| seen.car_of(it).filter(|car| seen.is_manned(car.id));
        let senses = Senses::of(seen, map, [player, target], [car(player)?, car(target)?]);
        let outputs = network.outputs(&senses.values);
        let outputs = std::array::from_fn(|it| outputs[it] as f32 / (SIGNAL_ONE * WEIGHT_ONE) as f32);
        Some(Self { senses, target, outputs })
    }

    /// With drivers like the ace in every car.
    pub(crate) fn chance_of_winning(&self) -> Chance {
        Chance(1.0 / (1.0 + ops::exp(-self.outputs[WIN])))
    }

    /// The rewards that are still to come.
    pub(crate) fn worth(&self) -> f32 {
        self.outputs[WORTH]
    }

    /// How likely it is to make each choice for one of the [`CONTROLS`].
    pub(crate) fn leanings(&self, control: usize) -> Vec<f32> {
        let ratings = &self.outputs[CONTROLS[control].clone()];
        let best = ratings.iter().copied().fold(f32::MIN, f32::max);
        let mut leanings: Vec<f32> = ratings.iter().map(|it| ops::exp(it - best)).collect();
        let sum: f32 = leanings.iter().sum();
        leanings.iter_mut().for_each(|it| *it /= sum);
        leanings
    }

    /// The move that it rates highest.
    pub(crate) fn instinct(&self) -> Move {
        self.choosing(CONTROLS.map(|control| {
            let ratings = self.outputs[control].iter().enumerate();
            ratings.max_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |it| it.0)
        }))
    }

    pub(crate) fn choosing(&self, choices: [usize; 3]) -> Move {
        Move { choices, toward: self.senses.toward, target: self.target }
    }
}
