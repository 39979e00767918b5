//! Wounds, strain and sickness, and how they mend (BAS-67, MUT-19, MUT-20, MUT-34 to MUT-38).

use super::booking::HERO;
use super::{Career, Hour, Knack, Medics, Occasion, Refusal, Tone};
use crate::character::{Attribute, Attributes, Skill, skill_check};
use crate::replay::Replay;
use crate::rules::throw::d;
use crate::rules::{Dollars, Endurance, Points, Purpose};
use crate::sim::Toll;

const MEDICS_SKILL: i32 = 2;
const TO_MEND_A_WOUND: Hour = Hour::weeks(2);
/// In percent of the division's budget: for each wound, to have one closed at once, and to cure cancer.
const HOSPITAL: i32 = 3;
const A_PATCH: i32 = 12;
const CURE: i32 = 40;
const AGAINST_CANCER: i32 = -5;

impl Career {
    /// Takes over what a match has done to the driver.
    pub(super) fn recover_from(&mut self, replay: &Replay, is_heroic: bool) {
        let (last, character) = (replay.last(), self.hero.as_they_are());
        let (body, mut toll) = (last.person(HERO.driver()), Toll::among(&last.tolls, &replay.setup, HERO));
        let earlier_strain = self.hero.ailing.strain;
        toll.end_surges(&character, |_| true);
        let drained = self.hero.character.attributes.less(toll.attributes(&character));
        (self.hero.ailing.strain, self.hero.drained) =
            (toll.strain, Some(drained).filter(|&it| it != Attributes::NONE));
        let spent = character
            .mutant
            .as_ref()
            .zip(body.aura)
            .map(|(mutant, aura)| mutant.most_endurance() - aura.endurance);
        self.hero.spent_endurance = spent.unwrap_or(Endurance(0));
        let left = toll.hit_points(&character).min(self.hero.weakest_attribute());
        if left < 0 {
            return self.die("died of overcharging");
        }
        if toll.strain > earlier_strain || self.hero.drained.is_some() {
            let words = format!(
                "The strain leaves you with {} hit points. What it took comes back, a point a day.",
                self.hero.hit_points()
            );
            self.tell(Tone::Strange, words);
        }
        let faint = if body.health.any() { toll.faint } else { Points::ZERO };
        // The amateurs' crash crews get to a driver before the last point is gone.
        let has_a_crash_crew = self.division == 0 && !is_heroic && self.referee.medics != Medics::ByTheBook;
        let health = (body.health + faint).max(Points(has_a_crash_crew.into()));
        self.wound(self.hero.health() - health, toll.is_past_saving);
        self.absorb(&toll.doses, is_heroic);
    }

    /// `is_past_saving` if the last hit did more than take the last point. Less than no wound is a healing.
    pub(super) fn wound(&mut self, wounds: Points, is_past_saving: bool) {
        if !self.hero.ailing.wounds.any() {
            self.hero.mends = self.now + TO_MEND_A_WOUND;
        }
        self.hero.ailing.wounds += wounds;
        if !wounds.any() || (!self.hero.health().any() && !self.is_revived(is_past_saving)) {
            return;
        }
        let share = if self.roll_if_trained(Skill::Paramedic).is_some() { 50 } else { 100 };
        let paid = self.charge(self.division().budget.percent(HOSPITAL * wounds.0).percent(share));
        let state = if self.hero.fitness().is_ok() {
            "You are wounded, and drive and shoot at −2"
        } else {
            "You are in hospital"
        };
        self.tell(
            Tone::Bad,
            format!(
                "{state}. The doctors take {paid}, and you will be whole in week {}.",
                self.whole_again().week()
            ),
        );
        if self.hero.fitness().is_err() {
            let back = self.whole_again().week() - TO_MEND_A_WOUND.week() + 1;
            self.stage_with(
                Occasion::Hospital,
                None,
                [&back.to_string(), &self.season.deadline().to_string()],
            );
        }
    }

    pub(super) fn price_of_a_patch(&self) -> Result<Dollars, Refusal> {
        match self.hero.knack {
            _ if !self.hero.ailing.wounds.any() => Err(Refusal::Gone),
            _ if self.hero.patched_up == self.now.week() => Err(Refusal::OnceAWeek),
            Some(Knack::Specimen) => Ok(Dollars::ZERO),
            _ => Ok(self.division().budget.percent(A_PATCH)),
        }
    }

    /// The back-street surgeon closes a wound today, with something that glows.
    pub(super) fn patch_up(&mut self) {
        (self.hero.ailing.wounds, self.hero.patched_up) =
            (self.hero.ailing.wounds - Points(1), self.now.week());
        self.tell(Tone::Strange, "The wound closes, and is warm to the touch.");
        self.absorb(&[self.division().radiation], false);
    }

    fn is_revived(&mut self, is_past_saving: bool) -> bool {
        let luck = self.hero.character.level(Skill::Luck).unwrap_or(0);
        let lives = match self.referee.medics {
            Medics::Sure => true,
            Medics::ByTheBook if is_past_saving => false,
            _ => {
                let roll = skill_check(Some(MEDICS_SKILL + luck)).roll(&mut self.dice, Purpose::Amount);
                self.tell(Tone::Plain, format!("Your heart stopped. The medic {roll}."));
                roll.passed()
            }
        };
        if !lives {
            self.die("was killed");
        }
        lives
    }

    pub(crate) fn whole_again(&self) -> Hour {
        (1..self.hero.ailing.wounds.0).fold(self.hero.mends, |hour, _| hour + TO_MEND_A_WOUND)
    }

    pub(super) fn die(&mut self, fate: &str) {
        self.tell(Tone::Bad, format!("{} {fate}.", self.hero.character.name));
        self.hero.fate = Some(fate.to_owned());
        let [wins, losses] = self.hero.record;
        self.stage_with(Occasion::Death, None, [fate, &format!("Won {wins}, lost {losses}")]);
    }

    /// Whoever cannot pay it is cured for what they have.
    pub(super) fn price_of_a_cure(&self) -> Dollars {
        self.division().budget.percent(CURE).min(self.cash)
    }

    pub(super) fn risk_cancer(&mut self) {
        let save =
            self.hero.attributes().save(AGAINST_CANCER + 2 * self.hero.character.ranks(Skill::Science));
        if save.is_made(&mut self.dice) {
            self.tell(Tone::Good, format!("Your body fights off a cancer ({}).", save.chance()));
        } else {
            self.hero.has_cancer = true;
            self.tell(
                Tone::Bad,
                "You have cancer. It takes 1d12 hit points a day, so have it cured before the week is out.",
            );
        }
    }

    /// What happens at each midnight.
    pub(super) fn live_a_day(&mut self) {
        let hero = &mut self.hero;
        hero.ailing.strain = (hero.ailing.strain - 1).max(0);
        if let Some(drained) = &mut hero.drained {
            Attribute::ALL.into_iter().for_each(|it| drained[it] = (drained[it] - 1).max(0));
        }
        hero.drained.take_if(|it| *it == Attributes::NONE);
        if hero.ailing.wounds.any() && self.now.day() >= hero.mends.day() {
            (hero.ailing.wounds, hero.mends) = (hero.ailing.wounds - Points(1), hero.mends + TO_MEND_A_WOUND);
        }
        if !hero.has_cancer {
            return;
        }
        hero.ailing.strain += d(1, 12).roll(&mut self.dice);
        if self.now.starts_a_week() {
            for (attribute, sides) in
                [(Attribute::Strength, 4), (Attribute::Constitution, 6), (Attribute::Dexterity, 4)]
            {
                hero.character.attributes[attribute] -= d(1, sides).roll(&mut self.dice);
            }
        }
        if hero.hit_points().min(hero.weakest_attribute()) <= 0 {
            self.die("died of cancer");
        }
    }
}
