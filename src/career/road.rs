//! Encounters on the road between events, where the skills of CMP-37 are rolled.

use std::sync::LazyLock;

use serde::Deserialize;

use super::rivals::Deed;
use super::words::fill;
use super::{Atlas, Career, Kind, League, Occasion, Refusal, Scene, Spare, Tone};
use crate::character::{Skill, skill_check};
use crate::files::Shelf;
use crate::rules::{Check, Dollars, Points, Purpose};

/// On one die, or less: that there is an encounter, and that it is with the nemesis.
const ENCOUNTER_ON: i32 = 4;
const NEMESIS_ON: i32 = 2;
const WEEKS_TO_A_SEQUEL: u32 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounter {
    pub name: String,
    text: String,
    #[serde(default)]
    pub(super) comes: Comes,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Comes {
    #[default]
    ByChance,
    /// Only as what an earlier one led to.
    Later,
    /// Once there is one.
    WithTheNemesis,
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
    /// League points.
    standing: i32,
    /// A part from some town's shop, or a rare one.
    part: bool,
    rare_part: bool,
    /// In percent, of the armor of the player's first car.
    dents: i32,
    /// Whether this week's event is missed.
    delay: bool,
    /// Whether the nemesis holds it against the player.
    feud: bool,
    /// The name of who attacks.
    fight: Option<String>,
    /// The encounter that it leads to, some weeks on.
    pub(super) later: Option<String>,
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
            (upshot.standing != 0).then(|| format!("{:+} in the league", upshot.standing).replace('-', "−")),
            upshot.part.then(|| "a part".to_owned()),
            upshot.rare_part.then(|| "a rare part".to_owned()),
            (upshot.dents > 0).then(|| format!("you lose {}% of your armor", upshot.dents)),
            upshot.delay.then(|| "you miss this week's event".to_owned()),
            upshot.feud.then(|| "bad blood".to_owned()),
            upshot.fight.is_some().then(|| "a road fight".to_owned()),
            upshot.later.is_some().then(|| "it will be remembered".to_owned()),
        ];
        let all: Vec<String> = all.into_iter().flatten().collect();
        (!all.is_empty()).then(|| all.join(", "))
    }

    /// With the nemesis named in it.
    pub(crate) fn telling(&self, encounter: &Encounter) -> String {
        self.naming_the_nemesis(&encounter.text)
    }

    fn naming_the_nemesis(&self, text: &str) -> String {
        fill(text, &[("rival", self.nemesis.as_deref().unwrap_or("a rival"))])
    }

    /// Who is met in it, if that is a rival.
    pub(crate) fn rival_in(&self, encounter: &Encounter) -> Option<&str> {
        self.nemesis.as_deref().filter(|_| encounter.comes == Comes::WithTheNemesis)
    }

    /// A purchase or a debt has to be paid in full. The money is taken with the answer.
    pub(super) fn can_choose(&self, choice: &Choice) -> Result<Dollars, Refusal> {
        let buys_something = choice.good.part || choice.good.rare_part || choice.good.later.is_some();
        let is_a_debt = self.encounter().is_some_and(|it| it.comes == Comes::Later);
        match -self.scaled(choice.good.cash) - self.cash {
            short @ Dollars(1..) if choice.skill.is_none() && (buys_something || is_a_debt) => {
                Err(Refusal::Short(short))
            }
            _ => Ok(Dollars::ZERO),
        }
    }

    /// A sequel that is due comes first. No other comes twice before all of its kind have come once.
    pub(super) fn meet_something(&mut self) {
        if let Some(due) = self.sequels.iter().position(|it| it.0 <= self.now.week()) {
            self.encounter = Some(self.sequels.remove(due).1);
        } else if self.dice.shows_up_to(ENCOUNTER_ON) {
            let is_personal = self.nemesis.is_some() && self.dice.shows_up_to(NEMESIS_ON);
            let comes = if is_personal { Comes::WithTheNemesis } else { Comes::ByChance };
            let kind = || Encounter::all().iter().filter(move |it| it.comes == comes);
            if kind().all(|it| self.met.contains(&it.name)) {
                self.met.retain(|name| kind().all(|it| it.name != *name));
            }
            self.encounter =
                self.dice.draw(kind().filter(|it| !self.met.contains(&it.name))).map(|it| it.name.clone());
            self.met.extend(self.encounter.clone());
        }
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
        let Some(encounter) = self.encounter() else { return };
        let (text, rival) =
            (self.naming_the_nemesis(&upshot.text), self.rival_in(encounter).map(str::to_owned));
        let prize = if upshot.part || upshot.rare_part { self.draw_prize(upshot.rare_part) } else { None };
        let stakes = self.stakes(upshot).map(|stakes| format!(" ({stakes})")).unwrap_or_default();
        let stakes = prize.map_or(stakes.clone(), |it| {
            stakes.replace("a rare part", "a part").replace("a part", &it.in_words())
        });
        self.tell(tone, format!("{text}{stakes}"));
        if prize.is_some() || upshot.fight.is_some() || upshot.later.is_some() || upshot.feud || upshot.delay
        {
            self.chronicle(format!("{}, on the road to {}{stakes}.", encounter.name, self.town));
        }
        let occasion = if tone == Tone::Bad { Occasion::Mishap } else { Occasion::Luck };
        self.show(Scene {
            occasion,
            heading: encounter.name.clone(),
            text: format!("{dice}{text}{stakes}"),
            rival,
        });
        prize.into_iter().for_each(|piece| self.shelve(Spare::won(piece, "the road")));
        // A dose that takes no failed roll was sought out.
        self.undergo(upshot, choice.skill.is_some());
        self.encounter = None;
    }

    fn undergo(&mut self, upshot: &Upshot, is_heroic: bool) {
        self.charge(-self.scaled(upshot.cash));
        (self.hero.prestige, self.hero.points) =
            (self.hero.prestige + upshot.prestige, self.hero.points + upshot.points);
        self.season.points = self.season.points.saturating_add_signed(upshot.standing);
        self.gain_experience(upshot.points);
        self.wound(Points((upshot.wound && self.hero.health() > Points(1)).into()), false);
        self.absorb(&upshot.doses, is_heroic);
        if let Some(car) = self.stable.first_mut() {
            car.wear.armor = car.wear.armor.map(|it| it - Points(it.0 * upshot.dents / 100));
        }
        if let Some(nemesis) = self.nemesis.clone().filter(|_| upshot.feud) {
            self.remember(&nemesis, Deed::Crossed);
        }
        self.sequels.extend(upshot.later.clone().map(|name| (self.now.week() + WEEKS_TO_A_SEQUEL, name)));
        self.offers.retain(|_| !upshot.delay);
        if let Some(attacker) = &upshot.fight {
            self.waylay(&self.naming_the_nemesis(attacker));
        }
    }

    /// A stranger drives like one of the league's lesser rivals, in a car of the same kind.
    pub(super) fn waylay(&mut self, attacker: &str) {
        let model = self.dice.draw(League::get().contenders().filter(|it| it.talent == 0));
        let Some(rival) = League::rival(attacker).or(model) else { return };
        let (roads, seed) = (&Atlas::get().roads, self.draw_seed());
        let road = &roads[self.dice.pick(roads.len())];
        let mut fight = self.offer(Kind::RoadFight, road, &[rival], seed);
        attacker.clone_into(&mut fight.entrants[0].character.name);
        self.offers.insert(0, fight);
    }

    fn scaled(&self, cash: Dollars) -> Dollars {
        cash.times(f64::from(self.division().budget.0) / f64::from(League::get().divisions[0].budget.0))
    }
}
