//! Encounters on the road between events, where the skills of CMP-37 are rolled.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Career, League, Tone};
use crate::character::{Skill, skill_check};
use crate::files::Shelf;
use crate::rules::{Check, Dollars, Points, Purpose};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounter {
    pub name: String,
    pub text: String,
    pub choices: Vec<Choice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Choice {
    pub label: String,
    /// Without one, it always goes well.
    pub skill: Option<Skill>,
    /// Added to the roll.
    #[serde(default)]
    ease: i32,
    pub good: Upshot,
    pub bad: Option<Upshot>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Upshot {
    text: String,
    /// For an amateur. It grows with the division's budget.
    cash: Dollars,
    prestige: i32,
    points: u32,
    /// It never takes the last damage point.
    wound: bool,
    /// The class of each failed save.
    doses: Vec<u8>,
}

impl Encounter {
    pub(super) fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            encounters: Vec<Encounter>,
        }
        static ALL: LazyLock<Vec<Encounter>> =
            LazyLock::new(|| Shelf::Career.parsed::<File>("encounters").encounters);
        &ALL
    }
}

impl Career {
    /// The one that awaits an answer.
    pub(crate) fn encounter(&self) -> Option<&'static Encounter> {
        Encounter::all().iter().find(|it| Some(&it.name) == self.encounter.as_ref())
    }

    /// `None` for a choice that takes no roll.
    pub(crate) fn check(&self, choice: &Choice) -> Option<Check> {
        let check = skill_check(self.hero.character.level(choice.skill?));
        Some(Check { needs: check.needs - choice.ease, ..check })
    }

    /// What it would bring, in a few words, if anything.
    pub(crate) fn stakes(&self, upshot: &Upshot) -> Option<String> {
        let cash = self.scaled(upshot.cash);
        let all = [
            (cash.0 != 0).then(|| format!("{}{}", if cash.0 > 0 { "+" } else { "−" }, Dollars(cash.0.abs()))),
            (upshot.prestige != 0).then(|| format!("{:+} prestige", upshot.prestige).replace('-', "−")),
            (upshot.points > 0).then(|| format!("+{} toward any skill", upshot.points)),
            upshot.wound.then(|| "a wound".to_owned()),
            (!upshot.doses.is_empty()).then(|| format!("radiation ×{}", upshot.doses.len())),
        ];
        let all: Vec<String> = all.into_iter().flatten().collect();
        (!all.is_empty()).then(|| all.join(", "))
    }

    /// None comes twice before all have come once.
    pub(super) fn meet_something(&mut self) {
        if Encounter::all().iter().all(|it| self.met.contains(&it.name)) {
            self.met.clear();
        }
        self.encounter = self
            .dice
            .draw(Encounter::all().iter().filter(|it| !self.met.contains(&it.name)))
            .map(|it| it.name.clone());
        self.met.extend(self.encounter.clone());
    }

    pub(super) fn answer(&mut self, choice: &Choice) {
        let roll = self.check(choice).map(|check| check.roll(&mut self.dice, Purpose::Amount));
        let (upshot, tone) = match (&choice.bad, &roll) {
            (Some(bad), Some(roll)) if !roll.passed() => (bad, Tone::Bad),
            (_, None) => (&choice.good, Tone::Plain),
            _ => (&choice.good, Tone::Good),
        };
        let dice =
            choice.skill.zip(roll).map(|(skill, roll)| format!("{skill} {roll}. ")).unwrap_or_default();
        let stakes = self.stakes(upshot).map(|stakes| format!(" ({stakes})")).unwrap_or_default();
        self.tell(tone, format!("{dice}{}{stakes}", upshot.text));
        self.charge(-self.scaled(upshot.cash));
        (self.hero.prestige, self.hero.points) =
            (self.hero.prestige + upshot.prestige, self.hero.points + upshot.points);
        self.gain_experience(upshot.points);
        self.wound(Points((upshot.wound && self.hero.health() > Points(1)).into()), false);
        // A dose that takes no failed roll was sought out.
        self.absorb(&upshot.doses, choice.skill.is_some());
        self.encounter = None;
    }

    fn scaled(&self, cash: Dollars) -> Dollars {
        cash.times(f64::from(self.division().budget.0) / f64::from(League::get().divisions[0].budget.0))
    }
}
