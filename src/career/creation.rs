//! Making a driver, at the start or as an heir (BAS-64, MUT-02 to MUT-04).

use super::novice::Novice;
use super::{Career, Creation, Hero, Occasion, Referee, Spot};
use crate::character::mutation::score::Might;
use crate::character::{Attributes, Character, NEW_CHARACTER_POINTS, Skill, price_of_level};
use crate::replay::narration::ordinal;
use crate::rules::Dice;
use crate::rules::throw::d;

/// An heir's extra skill points, for each rank of the last driver's Teaching, and for each division climbed.
const HEIRLOOM: u32 = 10;
const A_DIVISION: u32 = 20;
const NAMES: [&str; 8] = ["Dusty", "Sprocket", "Tinder", "Axle", "Rusty", "Flint", "Piston", "Ember"];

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
        self.recall_the_past();
        self.hero.likeness = Some(self.hero.likeness());
        if self.forebears.is_empty() {
            self.open_a_season(self.now.week(), 0);
            self.arrive(Spot { week: 0, lane: 0 });
        } else {
            self.open_a_season(self.now.week() + 1, 0);
        }
    }

    /// The money, the cars and the division stay. Skills, prestige and this season's points do not.
    pub(super) fn succeed(&mut self) {
        // Nobody can teach more than they have learned, so retiring at once gains nothing.
        let taught = (HEIRLOOM * self.hero.character.ranks(Skill::Teaching) as u32).min(self.hero.earned);
        let heir = Hero::born(self.referee, taught + A_DIVISION * self.division as u32, &mut self.dice);
        let likeness = self.hero.likeness().handed_down(&mut self.dice);
        let Hero { character, fate, record: [wins, losses], dormant, knack, .. } =
            std::mem::replace(&mut self.hero, heir);
        let fate = fate.unwrap_or_else(|| "retired".to_owned());
        self.forebears.push(format!(
            "{} won {wins} and lost {losses}, and {fate} in week {}.",
            character.name,
            self.now.week()
        ));
        let (family, generation) =
            (character.name.split(" the ").next().unwrap_or_default(), self.forebears.len());
        let style = if generation == 1 { "Younger".to_owned() } else { ordinal(generation) };
        self.hero.character.name = format!("{family} the {style}");
        for mutation in dormant {
            self.referee.genetics.gain(&mut self.hero.character, mutation, &mut self.dice);
        }
        (self.hero.likeness, self.hero.knack) = (Some(likeness), knack);
        (self.wins, self.encounter) = (0, None);
        self.offers.clear();
        self.leave_the_wrecks();
        self.stage_with(Occasion::Heir, None, [&character.name, ""]);
    }
}
