//! Rolling mutations and gaining them, under the referee's options (MUT-02 to MUT-12, MUT-30).

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::score::Might;
use super::{Frequency, MOST_DOUBLINGS, MOST_MUTATIONS, Mutation, Sphere};
use crate::character::{Attribute, Character};
use crate::rules::Dice;
use crate::rules::throw::d;

pub(crate) const MOST_DRAWBACK_POINTS: f32 = 4.0;
const HIGHEST_DRAWBACK_ROLL: i32 = 25;
/// A small list can be used up, so a duplicate is not rerolled forever.
const MOST_REROLLS: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Drawbacks {
    #[display("Fewer")]
    Fewer,
    #[default]
    #[display("A quarter")]
    Usual,
    #[display("More")]
    More,
    #[display("And 1 in {_0}")]
    OneFor(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Duplicates {
    #[default]
    Rerolled,
    Doubled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Genetics {
    pub drawbacks: Drawbacks,
    pub duplicates: Duplicates,
    pub caps: bool,
}

impl Frequency {
    pub(crate) fn of_roll(roll: i32) -> Self {
        match roll {
            ..=50 => Self::VeryCommon,
            51..=80 => Self::Common,
            81..=95 => Self::Uncommon,
            _ => Self::Rare,
        }
    }
}

impl Mutation {
    /// With its score rolled, if it has one.
    pub(crate) fn rolled(&self, might: Might, dice: &mut Dice) -> Self {
        Self { score: self.score.map(|_| might.roll(dice)), ..self.clone() }
    }
}

impl Genetics {
    pub(crate) fn is_drawback(self, roll: i32, constitution: i32) -> bool {
        let shift = match self.drawbacks {
            Drawbacks::Fewer => constitution,
            Drawbacks::More => -constitution,
            Drawbacks::Usual | Drawbacks::OneFor(_) => 0,
        };
        roll + shift <= HIGHEST_DRAWBACK_ROLL
    }

    pub(crate) fn cap(self, character: &Character, sphere: Sphere) -> usize {
        match sphere {
            _ if !self.caps => MOST_MUTATIONS,
            Sphere::Physical => character.attributes[Attribute::Constitution].max(0) as usize / 2,
            Sphere::Mental => character.attributes[Attribute::Intelligence].max(0) as usize,
        }
    }

    /// One at random for this character, not yet gained. `drawback` overrides the roll for its type.
    pub(crate) fn draw(
        self,
        character: &Character,
        sphere: Sphere,
        drawback: Option<bool>,
        might: Might,
        dice: &mut Dice,
    ) -> Option<Mutation> {
        let drawback = drawback.unwrap_or_else(|| {
            self.is_drawback(dice.face(100), character.attributes[Attribute::Constitution])
        });
        let draws = (0..MOST_REROLLS).filter_map(|_| {
            let kind = (sphere, drawback, Frequency::of_roll(dice.face(100)));
            dice.draw(Mutation::catalog().iter().filter(|it| (it.sphere, it.drawback, it.frequency) == kind))
        });
        // What has no score may have nothing to double.
        let is_welcome = |drawn: &&Mutation| {
            (self.duplicates == Duplicates::Doubled && drawn.score.is_some())
                || character.mutations.iter().all(|own| own.name != drawn.name)
        };
        { draws }.find(is_welcome).map(|drawn| drawn.rolled(might, dice))
    }

    /// Says whether it took, which a cap can prevent. A duplicate doubles the one that is there.
    pub(crate) fn gain(self, character: &mut Character, mutation: Mutation, dice: &mut Dice) -> bool {
        let (sphere, is_benefit) = (mutation.sphere, !mutation.drawback);
        let alike = character.mutations.iter().filter(|own| own.sphere == sphere).count();
        let has_room = alike < self.cap(character, sphere) && character.mutations.len() < MOST_MUTATIONS;
        match character.mutations.iter_mut().find(|own| own.name == mutation.name) {
            Some(own) if self.duplicates == Duplicates::Doubled => {
                own.doublings = (own.doublings + 1).min(MOST_DOUBLINGS);
                own.score = own.score.map(|score| score + d(1, 8).roll(dice));
                return true;
            }
            None if has_room => character.awaken(mutation),
            _ => return false,
        }
        let benefits = character.mutations.iter().filter(|own| !own.drawback).count();
        if matches!(self.drawbacks, Drawbacks::OneFor(ratio) if is_benefit && benefits.is_multiple_of(ratio.into()))
            && let Some(drawback) = self.draw(character, sphere, Some(true), Might::Average, dice)
        {
            self.gain(character, drawback, dice);
        }
        true
    }

    /// 1d4 of each sphere.
    pub(crate) fn mutate(self, character: &mut Character, might: Might, dice: &mut Dice) {
        for sphere in Sphere::BOTH {
            for _ in 0..d(1, 4).roll(dice) {
                if let Some(mutation) = self.draw(character, sphere, None, might, dice) {
                    self.gain(character, mutation, dice);
                }
            }
        }
    }
}
