//! The player's driver, with all that lasts from one event to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::novice::Novice;
use super::{Hour, Knack, Likeness, Refusal};
use crate::character::{Attribute, Attributes, Character, Mutation, Skill};
use crate::rules::{Endurance, Points};
use crate::sim::{Ailing, PersonFrame};

const POINTS_A_CHARACTER_LEVEL: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hero {
    pub character: Character,
    /// Until their first day.
    pub novice: Option<Novice>,
    /// How their driving ended, as in "was killed".
    pub fate: Option<String>,
    /// Without one, it follows from the name.
    #[serde(default)]
    pub(super) likeness: Option<Likeness>,
    #[serde(default)]
    pub knack: Option<Knack>,
    pub prestige: i32,
    pub kills: u32,
    /// Wins and losses.
    pub record: [u32; 2],

    /// Skill points: for any skill, for one, for Mutant, and all that were ever earned.
    pub points: u32,
    pub earmarked: BTreeMap<Skill, u32>,
    pub mutant_points: u32,
    pub(super) earned: u32,
    /// Points of power score to spend.
    pub growth: u32,
    /// The mutations whose flat increase can still be given up.
    pub(super) just_grown: Vec<String>,
    /// Of each mutation, since the last level.
    pub(super) uses: BTreeMap<String, u32>,

    pub ailing: Ailing,
    /// When the next wound closes.
    pub mends: Hour,
    /// What overcharging has taken, for now.
    pub drained: Option<Attributes>,
    pub(super) spent_endurance: Endurance,
    /// The week of the last visit to the back-street surgeon.
    #[serde(default)]
    pub(super) patched_up: u32,
    pub has_cancer: bool,
    /// The class of each failed save since the last mutation (MUT-15).
    pub doses: Vec<u8>,
    pub budding: Vec<Budding>,
    /// They wake in an heir.
    pub dormant: Vec<Mutation>,
}

/// A mutation that has been gained, and does not work yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Budding {
    pub mutation: Mutation,
    /// Until when it is a secret, if it is one.
    pub shows: Option<Hour>,
    pub works: Hour,
}

impl Budding {
    pub(crate) fn describe(&self) -> String {
        match self.shows {
            Some(_) => "Something is stirring in you.".to_owned(),
            None => format!("{} is coming, in week {}.", self.mutation.title(), self.works.week()),
        }
    }
}

impl Hero {
    /// MUT-38.
    pub(crate) fn level(&self) -> u32 {
        1 + self.earned / POINTS_A_CHARACTER_LEVEL
    }

    pub(crate) fn attributes(&self) -> Attributes {
        self.character.attributes.less(self.drained.unwrap_or(Attributes::NONE))
    }

    pub(crate) fn hit_points(&self) -> i32 {
        self.attributes()[Attribute::Constitution] - self.ailing.strain
    }

    pub(crate) fn health(&self) -> Points {
        PersonFrame::FULL_HEALTH - self.ailing.wounds
    }

    /// What is left, for a mutant.
    pub(crate) fn endurance(&self) -> Option<Endurance> {
        Some((self.character.mutant.as_ref()?.most_endurance() - self.spent_endurance).max(Endurance(0)))
    }

    pub(super) fn weakest_attribute(&self) -> i32 {
        Attribute::ALL.into_iter().map(|it| self.attributes()[it]).min().unwrap_or(0)
    }

    /// The character that a match gets.
    pub(super) fn as_they_are(&self) -> Character {
        Character { attributes: self.attributes(), ..self.character.clone() }
    }

    pub(crate) fn fitness(&self) -> Result<(), Refusal> {
        let is_awake =
            self.ailing.wounds <= Points(1) && self.hit_points() > 0 && self.weakest_attribute() > 0;
        if is_awake && self.fate.is_none() { Ok(()) } else { Err(Refusal::InHospital) }
    }
}
