//! The dice that a car has rolled for its turn (BR-03, BR-15).

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::rules::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Color {
    /// The engine.
    #[display("green")]
    Green,
    /// Handling.
    #[display("yellow")]
    Yellow,
    /// Weapons.
    #[display("red")]
    Red,
    /// The chassis, which can stand in for any other.
    #[display("white")]
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Die {
    pub color: Color,
    pub sides: u8,
    /// 0 until it is rolled.
    pub face: u8,
    /// The only gun that it counts for, by index.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gun: Option<usize>,
    /// A white or a rocket that has been spent as this color.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_borrowed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hand(pub Vec<Die>);

impl Die {
    pub(crate) const fn new(color: Color, sides: u8) -> Self {
        Self { color, sides, face: 0, gun: None, is_borrowed: false }
    }

    pub(crate) fn rolled(self, dice: &mut Dice) -> Self {
        Self { face: dice.pick(self.sides.into()) as u8 + 1, ..self }
    }
}

impl Hand {
    pub(crate) fn of(&self, color: Color) -> impl Iterator<Item = &Die> {
        self.0.iter().filter(move |die| die.color == color)
    }

    /// 0 without a die of that color.
    pub(crate) fn best(&self, color: Color) -> i32 {
        self.of(color).map(|die| die.face.into()).max().unwrap_or(0)
    }

    pub(crate) fn red_for(&self, gun: usize) -> i32 {
        let own = self.of(Color::Red).filter(|die| die.gun.is_none_or(|only| only == gun));
        own.map(|die| die.face.into()).max().unwrap_or(0)
    }

    /// The lowest white that is still to be spent and shows at least `least`.
    pub(crate) fn white_of_at_least(&self, least: i32) -> Option<u8> {
        self.of(Color::White).map(|die| die.face).filter(|&face| i32::from(face) >= least).min()
    }

    /// Says whether there was a white that showed `face`.
    pub(crate) fn spend(&mut self, face: u8, color: Color) -> bool {
        let white = self.0.iter_mut().find(|die| (die.color, die.face) == (Color::White, face));
        white
            .filter(|_| color != Color::White)
            .map(|die| (die.color, die.is_borrowed) = (color, true))
            .is_some()
    }

    /// The highest result that so many dice reach at least nine times in ten.
    pub(crate) fn can_count_on(&self, colors: &[Color]) -> i32 {
        let dice = || self.0.iter().filter(|die| colors.contains(&die.color) && !die.is_borrowed);
        let falls_short =
            |of: i32| dice().map(|die| ((of - 1) as f32 / f32::from(die.sides)).min(1.0)).product::<f32>();
        (1..=8).take_while(|&result| falls_short(result) <= 0.1).last().unwrap_or(0)
    }
}
