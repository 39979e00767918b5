//! Making a driver, at the start or as an heir (BAS-64, MUT-02 to MUT-04).

use serde::{Deserialize, Serialize};

use super::{Career, Creation, Hero, Referee, Refusal, Tone};
use crate::character::mutation::score::Might;
use crate::character::mutation::{Genetics, MOST_DRAWBACK_POINTS};
use crate::character::{Attributes, Character, Mutation, NEW_CHARACTER_POINTS, Skill, price_of_level};
use crate::rules::Dice;
use crate::rules::throw::d;

/// An heir's extra skill points, for each rank of the last driver's Teaching and each division climbed.
const HEIRLOOM: u32 = 10;
const NAMES: [&str; 8] = ["Dusty", "Sprocket", "Tinder", "Axle", "Rusty", "Flint", "Piston", "Ember"];

/// What can still be changed of a new driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Novice {
    /// The skill points that they began with.
    points: u32,
    /// For mutations, if those are bought.
    pub budget: Option<u8>,
    pub chosen: Vec<String>,
}

impl Novice {
    fn mutations(&self) -> impl Iterator<Item = &'static Mutation> {
        self.chosen.iter().filter_map(|name| Mutation::named(name))
    }

    fn drawback_points(&self) -> f32 {
        self.mutations().filter(|it| it.drawback).map(Mutation::price).fold(0.0, |sum, it| sum + it)
    }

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
        } else if after.points_left() < 0.0 {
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

impl Hero {
    /// With Driver and Gunner already bought, since nearly everyone wants them.
    pub(super) fn born(referee: Referee, extra_points: u32, dice: &mut Dice) -> Self {
        let name = NAMES[dice.pick(NAMES.len())].to_owned();
        let mut character = Character { name, attributes: Attributes::roll(dice), ..Character::default() };
        if referee.creation == Creation::Rolled {
            referee.genetics.mutate(&mut character, Might::Average, dice);
        }
        let budget = (referee.creation == Creation::Bought).then(|| d(2, 4).roll(dice) as u8);
        let novice = Novice { points: NEW_CHARACTER_POINTS + extra_points, budget, chosen: Vec::new() };
        let mut hero = Self { character, novice: Some(novice), ..Self::default() };
        hero.unlearn();
        for skill in [Skill::Driver, Skill::Gunner] {
            hero.character.set_level(skill, Some(0));
            hero.points -= price_of_level(0);
        }
        hero
    }

    /// Takes back every skill point of a novice.
    pub(super) fn unlearn(&mut self) {
        let Character { name, attributes, mutations, .. } = std::mem::take(&mut self.character);
        self.character = Character { name, attributes, ..Character::default() };
        mutations.into_iter().for_each(|mutation| self.character.awaken(mutation));
        [Skill::Driver, Skill::Gunner, Skill::Handgunner]
            .into_iter()
            .for_each(|skill| self.character.set_level(skill, None));
        self.points = self.novice.as_ref().map_or(self.points, |novice| novice.points);
    }
}

impl Career {
    /// The mutations that were bought get their scores.
    pub(super) fn debut(&mut self) {
        for mutation in self.hero.novice.take().iter().flat_map(Novice::mutations) {
            self.hero.character.awaken(mutation.rolled(Might::Average, &mut self.dice));
        }
        self.news.clear();
        let goal = format!("{} wins take you out of {}.", self.division().wins, self.division().name);
        self.tell(Tone::Plain, format!("{} signs the league's waiver. {goal}", self.hero.character.name));
        self.make_offers();
    }

    /// The money, the cars and the division stay. Skills, prestige and this division's wins do not.
    pub(super) fn succeed(&mut self) {
        // Nobody can teach more than they have learned, so retiring at once gains nothing.
        let taught = (HEIRLOOM * self.hero.character.ranks(Skill::Teaching) as u32).min(self.hero.earned);
        let heir = Hero::born(self.referee, taught + HEIRLOOM * self.division as u32, &mut self.dice);
        let Hero { character, fate, record: [wins, losses], dormant, .. } =
            std::mem::replace(&mut self.hero, heir);
        let fate = fate.unwrap_or_else(|| "retired".to_owned());
        self.forebears.push(format!(
            "{} won {wins} and lost {losses}, and {fate} in week {}.",
            character.name,
            self.now.week()
        ));
        self.hero.character.name =
            character.name.split(" the ").next().unwrap_or_default().to_owned() + " the Younger";
        for mutation in dormant {
            self.referee.genetics.gain(&mut self.hero.character, mutation, &mut self.dice);
        }
        (self.wins, self.encounter, self.now) = (0, None, self.now.next_week());
        self.offers.clear();
    }
}
