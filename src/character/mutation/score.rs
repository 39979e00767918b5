//! Power scores, and what follows from them (MUT-23 to MUT-30).

use crate::rules::Dice;
use crate::rules::throw::d;

/// That of a power which is bought with skill, and of any mutation until it is rolled.
pub(crate) const PLAIN: i32 = 10;
pub(crate) const HIGHEST: i32 = 99;
pub(crate) const FEET_AN_INCH: f32 = 15.0;

/// How strong a wild mutant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Might {
    Weak,
    Average,
    Strong,
    Powerful,
}

impl Might {
    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("weak", Self::Weak),
        ("average", Self::Average),
        ("strong", Self::Strong),
        ("powerful", Self::Powerful),
    ];

    /// Anyone who is not wild is average.
    pub(crate) fn roll(self, dice: &mut Dice) -> i32 {
        match self {
            Self::Weak => d(2, 6).roll(dice),
            Self::Average => {
                let faces = [(); 4].map(|()| dice.face(6));
                faces.iter().sum::<i32>() - faces.into_iter().fold(6, i32::min)
            }
            Self::Strong => d(3, 4).plus(12).roll(dice),
            Self::Powerful => d(2, 8).plus(14).roll(dice),
        }
    }
}

pub(crate) fn modifier(score: i32) -> i32 {
    match score {
        ..=8 => (score.max(3) - 9).div_euclid(2),
        9..=12 => 0,
        _ => (score - 11) / 2,
    }
}

pub(crate) fn will_change(will_power: i32) -> i32 {
    match will_power {
        ..=3 => -3,
        4..=5 => -2,
        6..=8 => -1,
        9..=12 => 0,
        13..=15 => 1,
        16..=17 => 2,
        18..=19 => will_power - 15,
        _ => (will_power / 2 - 5).min(10),
    }
}

pub(crate) fn one_plus_modifier(score: i32) -> i32 {
    1 + modifier(score).max(0)
}

pub(crate) fn rounded_range(feet: i32) -> i32 {
    (feet + 2).div_euclid(5) * 5
}
