//! The dice of the mutation rules, which have any number of sides.

use std::fmt;

use super::{Chance, Dice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    count: i32,
    sides: u8,
    plus: i32,
}

/// MUT-09.
const LADDER: [Throw; 10] =
    [d(1, 1), d(1, 2), d(1, 3), d(1, 4), d(1, 6), d(1, 8), d(1, 10), d(1, 12), d(2, 8), d(1, 20)];

pub(crate) const fn d(count: i32, sides: u8) -> Throw {
    Throw { count, sides, plus: 0 }
}

impl Throw {
    pub(crate) const fn plus(self, plus: i32) -> Self {
        Self { plus: self.plus + plus, ..self }
    }

    /// Never below 0 (MUT-27).
    pub(crate) fn roll(self, dice: &mut Dice) -> i32 {
        ((0..self.count).map(|_| dice.face(self.sides)).sum::<i32>() + self.plus).max(0)
    }

    pub(crate) fn highest(self) -> i32 {
        self.count * i32::from(self.sides) + self.plus
    }

    /// So many steps up the ladder, or down it.
    pub(crate) fn stepped(self, steps: isize) -> Self {
        let rung = LADDER.iter().position(|&rung| rung == Self { plus: 0, ..self });
        rung.map_or(self, |rung| {
            LADDER[rung.saturating_add_signed(steps).min(LADDER.len() - 1)].plus(self.plus)
        })
    }

    /// The chance of a total above `limit`.
    pub(crate) fn chance_over(self, limit: i32) -> Chance {
        let above = |face| Self { count: self.count - 1, ..self }.chance_over(limit - i32::from(face)).0;
        Chance(match self.count {
            0 => (self.plus > limit).into(),
            _ => (1..=self.sides).map(above).sum::<f32>() / f32::from(self.sides),
        })
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.sides, self.plus) {
            (1, plus) => write!(f, "{}", self.count + plus),
            (sides, 0) => write!(f, "{}d{sides}", self.count),
            (sides, plus) => write!(f, "{}d{sides}{plus:+}", self.count),
        }
    }
}
