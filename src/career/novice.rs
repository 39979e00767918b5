//! What can still be changed of a new driver.

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::character::mutation::{Genetics, MOST_DRAWBACK_POINTS};
use crate::character::{Character, Mutation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Novice {
    /// The skill points that they began with.
    pub(super) points: u32,
    /// For mutations, if those are bought.
    pub budget: Option<u8>,
    pub chosen: Vec<String>,
}

impl Novice {
    pub(super) fn mutations(&self) -> impl Iterator<Item = &'static Mutation> {
        self.chosen.iter().filter_map(|name| Mutation::named(name))
    }

    pub(super) fn drawback_points(&self) -> f32 {
        self.mutations().filter(|it| it.drawback).map(Mutation::price).fold(0.0, |sum, it| sum + it)
    }

    /// A ready-made driver may have come with more than the dice gave.
    pub(crate) fn points_left(&self) -> f32 {
        let spent: f32 = self.mutations().filter(|it| !it.drawback).map(Mutation::price).sum();
        f32::from(self.budget.unwrap_or(0)) + self.drawback_points() - spent
    }

    /// With a mutation chosen, or no longer.
    pub(super) fn toggled(
        &self,
        name: &str,
        character: &Character,
        genetics: Genetics,
    ) -> Result<Self, Refusal> {
        let mutation = Mutation::named(name).filter(|_| self.budget.is_some()).ok_or(Refusal::Gone)?;
        let mut after = self.clone();
        after.chosen.retain(|it| it != name);
        after.chosen.extend((after.chosen == self.chosen).then(|| name.to_owned()));
        let spheres =
            after.mutations().map(|it| it.sphere).chain(character.mutations.iter().map(|it| it.sphere));
        let alike = spheres.filter(|&sphere| sphere == mutation.sphere).count();
        if after.drawback_points() > MOST_DRAWBACK_POINTS {
            Err(Refusal::TooManyDrawbacks)
        } else if after.points_left() < self.points_left().min(0.0) {
            Err(Refusal::TooFewPoints)
        } else if character.mutations.iter().any(|own| own.name == name) {
            Err(Refusal::Already)
        } else if alike > genetics.cap(character, mutation.sphere) && after.chosen.len() > self.chosen.len() {
            Err(Refusal::AtTheCap)
        } else {
            Ok(after)
        }
    }
}
