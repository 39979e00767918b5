//! The exposure record, and the mutations that come of it (MUT-13 to MUT-18, MUT-21).

use super::hero::Budding;
use super::{Cancer, Career, Farming, Hour, Occasion, Reckoning, Tone};
use crate::character::mutation::Sphere;
use crate::character::mutation::score::Might;
use crate::character::{Attribute, Mutation};
use crate::rules::throw::{Throw, d};

pub(crate) const DOSES_TO_MUTATE: usize = 5;

impl Reckoning {
    /// How many mutations these failed saves bring.
    pub(super) fn mutations(self, doses: &[u8]) -> Throw {
        let (sum, count) = (doses.iter().copied().map(usize::from).sum::<usize>(), doses.len());
        let row = match self {
            Self::Sum => sum.saturating_sub(1) / 10,
            Self::Mean => ((2 * sum + count) / (2 * count)).saturating_sub(2) / 2,
        };
        [d(1, 1), d(1, 2), d(1, 3), d(1, 4), d(1, 4).plus(1)][row.min(4)]
    }
}

impl Career {
    /// Records failed saves. They are `heroic` unless they were sought out.
    pub(super) fn absorb(&mut self, doses: &[u8], is_heroic: bool) {
        if doses.is_empty() || self.hero.fate.is_some() {
            return;
        } else if self.referee.immune || (self.referee.farming == Farming::OnlyHeroic && !is_heroic) {
            return self.tell(Tone::Plain, "The fallout leaves no mark on you.");
        }
        self.hero.doses.extend(doses);
        self.tell(
            Tone::Strange,
            format!("Failed saves against radiation: {}. Every fifth changes you.", doses.len()),
        );
        while self.hero.doses.len() >= DOSES_TO_MUTATE && self.hero.fate.is_none() {
            let record: Vec<u8> = self.hero.doses.drain(..DOSES_TO_MUTATE).collect();
            for _ in 0..self.referee.reckoning.mutations(&record).roll(&mut self.dice) {
                if self.referee.farming == Farming::SideEffects {
                    self.suffer_a_side_effect()
                } else {
                    self.bud(None)
                }
            }
        }
    }

    pub(super) fn suffer_a_side_effect(&mut self) {
        let owned = self.hero.character.mutations.len();
        match (self.dice.face(20), self.referee.cancer) {
            _ if self.hero.fate.is_some() => {}
            (1..=4, _) if owned > 0 => {
                let lost = self.hero.character.lose_mutation(self.dice.pick(owned));
                self.tell(Tone::Strange, format!("{} withers away.", lost.title()));
            }
            (1..=4, _) | (10..=12, Cancer::Ignored) => {
                self.tell(Tone::Plain, "You run a fever, and it passes.")
            }
            (5..=9, _) => {
                let (attribute, loss) =
                    (Attribute::ALL[self.dice.pick(Attribute::ALL.len())], d(1, 4).roll(&mut self.dice));
                let own = &mut self.hero.character.attributes[attribute];
                *own = (*own - loss).max(1);
                self.tell(Tone::Bad, format!("Your {attribute} drops by {loss}, for good."));
            }
            (10..=12, Cancer::Rerolled) => self.suffer_a_side_effect(),
            (10..=12, Cancer::Strikes) => self.risk_cancer(),
            (13..=14, _) => {
                let dormant = self.draw_mutation(None);
                self.hero.dormant.extend(dormant);
                self.tell(Tone::Strange, "Something changes in you that only your heir will show.");
            }
            (15..=17, _) => self.bud(Some(true)),
            _ => self.bud(None),
        }
    }

    fn draw_mutation(&mut self, drawback: Option<bool>) -> Option<Mutation> {
        let mut to_be = self.hero.character.clone();
        to_be.mutations.extend(self.hero.budding.iter().map(|it| it.mutation.clone()));
        let sphere = Sphere::BOTH[self.dice.pick(2)];
        self.referee.genetics.draw(&to_be, sphere, drawback, Might::Average, &mut self.dice)
    }

    fn bud(&mut self, drawback: Option<bool>) {
        if let Some(mutation) = self.draw_mutation(drawback) {
            self.set_budding(mutation);
        }
    }

    pub(super) fn set_budding(&mut self, mutation: Mutation) {
        let (onset, growing) = match mutation.sphere {
            _ if mutation.drastic => (d(1, 1), d(2, 4)),
            Sphere::Mental => (d(1, 2), d(0, 1)),
            Sphere::Physical => (d(1, 4), d(0, 1)),
        };
        let [onset, growing] = [onset, growing].map(|weeks| Hour::weeks(weeks.roll(&mut self.dice) as u32));
        let budding = Budding {
            mutation,
            shows: self.referee.secret.then_some(self.now + onset),
            works: self.now + onset + growing,
        };
        self.tell(Tone::Strange, budding.describe());
        self.hero.budding.push(budding);
    }

    /// Those whose time has come show, or begin to work.
    pub(super) fn ripen(&mut self) {
        let is_due = |hour: Hour| hour.day() <= self.now.day();
        let ripe: Vec<Budding> = self.hero.budding.extract_if(.., |it| is_due(it.works)).collect();
        let shown = self
            .hero
            .budding
            .iter_mut()
            .filter_map(|it| it.shows.take_if(|hour| is_due(*hour)).map(|_| it.describe()));
        for news in shown.collect::<Vec<_>>() {
            self.tell(Tone::Strange, news);
        }
        for Budding { mutation, .. } in ripe {
            let (name, before) = (mutation.title(), self.hero.character.mutations.len());
            if !self.referee.genetics.gain(&mut self.hero.character, mutation, &mut self.dice) {
                self.tell(Tone::Plain, format!("{name} does not take: your body has no room for it."));
            } else if self.hero.character.mutations.len() == before {
                self.tell(Tone::Strange, format!("{name} doubles in strength."));
            }
            for new in self.hero.character.mutations.clone().iter().skip(before) {
                self.tell(Tone::Strange, format!("You have mutated. {}: {}", new.title(), new.about));
                let detail = format!("{} {}", new.about, new.describe(new.score));
                self.stage_with(Occasion::Mutation, None, [&new.title(), &detail]);
            }
        }
    }
}
