//! Dice, and the checks that are rolled with them (BAS-02).

use std::fmt;

use bevy::ecs::resource::Resource;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Points;

/// A probability, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct Chance(pub f32);

impl Chance {
    pub(crate) const NONE: Self = Self(0.0);
    pub(crate) const SURE: Self = Self(1.0);

    pub(crate) fn of_two_dice_showing(total: i32) -> Self {
        Self((6 - (total - 7).abs()).max(0) as f32 / 36.0)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    pub(crate) fn otherwise(self) -> Self {
        Self(1.0 - self.0)
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 * 100.0 {
            percent if percent > 0.0 && percent < 0.5 => write!(f, "<1%"),
            percent => write!(f, "{percent:.0}%"),
        }
    }
}

/// Why dice are rolled, so that a forecast can settle one kind of roll at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Control,
    SpinRecovery,
    CrashTable,
    FishtailTable,
    Concussion,
    Reflexes,
    ToHit,
    Amount,
    /// A low die brings trouble, such as a fire or a mine.
    Mischance,
    /// A high one does, as with an engine critical.
    Wear,
}

/// The answers that a forecast gives in place of dice: control is kept but for one chosen roll,
/// damage is average, shots miss, spins run their course and other mischances do not happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forced {
    /// How many control rolls are kept before one is lost.
    pub lose_control_after: Option<usize>,
    /// The total of two dice on Crash Table 1.
    pub crash: u8,
    /// The total of two dice on Crash Table 2.
    pub fishtail: u8,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Dice {
    Seeded(Xoshiro256PlusPlus),
    Listed { faces: Vec<u8>, next: usize },
    Forced(Forced),
}

impl Dice {
    pub(crate) fn seeded(seed: u64) -> Self {
        Self::Seeded(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn roll(&mut self, count: u8, purpose: Purpose) -> Vec<u8> {
        let Self::Forced(forced) = self else {
            return (0..count).map(|_| self.pick(6) as u8 + 1).collect();
        };
        let pair = |total: u8| vec![total.max(2) / 2, total.max(2).div_ceil(2)];
        match purpose {
            Purpose::Control => {
                let lost = forced.lose_control_after == Some(0);
                forced.lose_control_after = forced.lose_control_after.and_then(|kept| kept.checked_sub(1));
                vec![if lost { 1 } else { 6 }]
            }
            Purpose::CrashTable => pair(forced.crash),
            Purpose::FishtailTable => pair(forced.fishtail),
            Purpose::Concussion | Purpose::Mischance => vec![6; count.into()],
            Purpose::Amount => (0..count).map(|die| 3 + die % 2).collect(),
            Purpose::Reflexes | Purpose::ToHit | Purpose::SpinRecovery | Purpose::Wear => {
                vec![1; count.into()]
            }
        }
    }

    pub(crate) fn total(&mut self, count: u8, purpose: Purpose) -> i32 {
        match self {
            Self::Forced(_) => sum(&self.roll(count, purpose)),
            _ => (0..count).map(|_| self.pick(6) as i32 + 1).sum(),
        }
    }

    /// Whether one die shows `highest` or less.
    pub(crate) fn shows_up_to(&mut self, highest: i32) -> bool {
        self.total(1, Purpose::Mischance) <= highest
    }

    /// One die of any size. A forecast's shows its highest, with which every save is made.
    pub(crate) fn face(&mut self, sides: u8) -> i32 {
        if matches!(self, Self::Forced(_)) { sides.into() } else { self.pick(sides.into()) as i32 + 1 }
    }

    /// One of `options`, if there are any.
    pub(crate) fn draw<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let options: Vec<T> = options.into_iter().collect();
        let index = self.pick(options.len());
        options.into_iter().nth(index)
    }

    /// An index below `options`. A choice of one uses no die.
    pub(crate) fn pick(&mut self, options: usize) -> usize {
        match self {
            _ if options <= 1 => 0,
            // Scaled from the raw output, because rand's own range sampling may change between versions.
            Self::Seeded(generator) => ((u128::from(generator.next_u64()) * options as u128) >> 64) as usize,
            Self::Listed { faces, next } => {
                let face = faces.get(*next).copied().unwrap_or(1);
                *next = (*next + 1) % faces.len().max(1);
                usize::from(face.saturating_sub(1)) % options
            }
            Self::Forced(_) => 0,
        }
    }
}

fn sum(faces: &[u8]) -> i32 {
    faces.iter().copied().map(i32::from).sum()
}

/// A roll that must be made: one or two dice, and the least total that succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Check {
    pub dice: u8,
    pub needs: i32,
}

impl Check {
    pub(crate) fn one_die(needs: i32) -> Self {
        Self { dice: 1, needs }
    }

    pub(crate) fn two_dice(needs: i32) -> Self {
        Self { dice: 2, needs }
    }

    pub(crate) fn chance(self) -> Chance {
        const WAYS_TO_REACH: [u8; 12] = [36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0];
        match self.dice {
            1 => Chance((7 - self.needs).clamp(0, 6) as f32 / 6.0),
            _ => Chance(f32::from(WAYS_TO_REACH[(self.needs.clamp(2, 13) - 2) as usize]) / 36.0),
        }
    }

    pub(crate) fn roll(self, dice: &mut Dice, purpose: Purpose) -> Roll {
        Roll { check: self, faces: dice.roll(self.dice, purpose) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roll {
    pub check: Check,
    pub faces: Vec<u8>,
}

impl Roll {
    pub(crate) fn total(&self) -> i32 {
        sum(&self.faces)
    }

    /// How far the dice fell short; 0 or less is a success.
    pub(crate) fn shortfall(&self) -> i32 {
        self.check.needs - self.total()
    }

    pub(crate) fn passed(&self) -> bool {
        self.shortfall() <= 0
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "rolled {}, needed {} ({})", self.total(), self.check.needs, self.check.chance())
    }
}

/// Damage written as `2d+6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DamageDice {
    pub dice: u8,
    #[serde(default)]
    pub plus: i32,
}

impl DamageDice {
    pub(crate) const ONE: Self = Self::new(1, 0);

    pub(crate) const fn new(dice: u8, plus: i32) -> Self {
        Self { dice, plus }
    }

    pub(crate) fn roll(self, dice: &mut Dice) -> Points {
        Points((dice.total(self.dice, Purpose::Amount) + self.plus).max(0))
    }

    pub(crate) fn typical(self) -> f32 {
        (f32::from(self.dice) * 3.5 + self.plus as f32).max(0.0)
    }
}

impl fmt::Display for DamageDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.dice, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (dice, 0) => write!(f, "{dice}d"),
            (dice, plus) => write!(f, "{dice}d{plus:+}"),
        }
    }
}
