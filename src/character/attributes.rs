//! A character's body and mind, and saving throws (MUT-01, MUT-39).

use serde::{Deserialize, Serialize};

use crate::rules::throw::d;
use crate::rules::{Chance, Dice};

const AVERAGE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Attribute {
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    #[display("Will Power")]
    WillPower,
}

impl Attribute {
    pub(crate) const ALL: [Self; 5] =
        [Self::Strength, Self::Dexterity, Self::Constitution, Self::Intelligence, Self::WillPower];

    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Strength | Self::Dexterity => {
                "Sickness and side effects wear it down, and sickness kills when it is gone."
            }
            Self::Constitution => {
                "Your hit points, your saves, and the roll to overcharge a physical mutation."
            }
            Self::Intelligence => "Where mutations are capped, the most mental ones that you can have.",
            Self::WillPower => {
                "Raises or lowers every power score, and is the roll to overcharge a mental mutation."
            }
        }
    }
}

/// A number for each, in the order of [`Attribute::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Named", into = "Named")]
pub(crate) struct Attributes([i32; 5]);

#[derive(Serialize, Deserialize)]
struct Named {
    strength: i32,
    dexterity: i32,
    constitution: i32,
    intelligence: i32,
    will_power: i32,
}

impl From<Named> for Attributes {
    fn from(it: Named) -> Self {
        Self(
            [it.strength, it.dexterity, it.constitution, it.intelligence, it.will_power]
                .map(|it| it.clamp(-99, 99)),
        )
    }
}

impl From<Attributes> for Named {
    fn from(Attributes([strength, dexterity, constitution, intelligence, will_power]): Attributes) -> Self {
        Self { strength, dexterity, constitution, intelligence, will_power }
    }
}

impl Default for Attributes {
    fn default() -> Self {
        Self([AVERAGE; 5])
    }
}

impl Attributes {
    pub(crate) const NONE: Self = Self([0; 5]);

    pub(crate) fn roll(dice: &mut Dice) -> Self {
        Self(Attribute::ALL.map(|_| d(3, 6).roll(dice)))
    }

    pub(super) fn is_average(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn less(self, loss: Self) -> Self {
        Self(Attribute::ALL.map(|it| self[it] - loss[it]))
    }

    pub(crate) fn save(self, bonus: i32) -> Save {
        Save { needs: AVERAGE - (self[Attribute::Constitution] - AVERAGE) - bonus }
    }

    pub(crate) fn save_against_radiation(self, class: u8, bonus: i32) -> Save {
        self.save(bonus + AVERAGE - (8 + i32::from(class)))
    }
}

impl std::ops::Index<Attribute> for Attributes {
    type Output = i32;

    fn index(&self, attribute: Attribute) -> &i32 {
        &self.0[attribute as usize]
    }
}

impl std::ops::IndexMut<Attribute> for Attributes {
    fn index_mut(&mut self, attribute: Attribute) -> &mut i32 {
        &mut self.0[attribute as usize]
    }
}

/// The least that a d20 has to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    pub needs: i32,
}

impl Save {
    pub(crate) fn chance(self) -> Chance {
        d(1, 20).chance_over(self.needs - 1)
    }

    pub(crate) fn is_made(self, dice: &mut Dice) -> bool {
        dice.face(20) >= self.needs
    }
}
