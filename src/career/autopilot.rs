//! A sensible player, for playing a whole career without a window.

use super::{Career, Kind, League, Offer, Pick, Step};
use crate::character::{Mutation, Skill};
use crate::files::FileError;
use crate::rules::{Chance, Dollars};

impl Career {
    /// Takes one step, or plays the booked match with a veteran at the wheel.
    pub(crate) fn play_on(&mut self) -> Result<(), FileError> {
        if let Some(booking) = &self.booking {
            let replay = self.session(booking, None)?.0.played_out();
            self.settle(&replay);
        } else if let Some(step) = self.wishes().into_iter().find(|step| self.quote(step).is_ok()) {
            self.take(step).expect("it has been quoted");
        }
        Ok(())
    }

    /// The most pressing first.
    fn wishes(&self) -> Vec<Step> {
        let (hero, character) = (&self.hero, &self.hero.character);
        let mut wishes = vec![Step::Cure];
        wishes.extend(hero.fate.is_some().then_some(Step::Succeed));
        if let Some(novice) = &hero.novice {
            // A power would cut the budget for the car.
            let is_wanted =
                |it: &&Mutation| !it.drawback && it.power().is_none() && !novice.chosen.contains(&it.name);
            let catalog =
                Mutation::catalog().iter().cycle().skip(self.dice.clone().pick(Mutation::catalog().len()));
            wishes.extend(
                catalog
                    .take(Mutation::catalog().len())
                    .filter(is_wanted)
                    .map(|it| Step::Toggle(it.name.clone())),
            );
        }
        let is_behind = character.ranks(Skill::Driver) + 2 < character.ranks(Skill::Gunner);
        wishes.extend([
            Step::Train(Some(if is_behind { Skill::Driver } else { Skill::Gunner })),
            Step::Pick(Pick::Endurance),
            Step::Debut,
        ]);
        wishes.extend((0..character.mutations.len()).map(Step::Grow));
        if let Some(encounter) = self.encounter() {
            let chance =
                |index: &usize| self.check(&encounter.choices[*index]).map_or(Chance(0.5), |it| it.chance());
            wishes.extend(
                (0..encounter.choices.len())
                    .max_by(|a, b| chance(a).0.total_cmp(&chance(b).0))
                    .map(Step::Answer),
            );
        }
        wishes.extend(hero.ailing.wounds.any().then_some(Step::RestUntilWell));
        if let Some((index, offer)) =
            self.offers.iter().enumerate().min_by_key(|(index, offer)| self.distaste(*index, offer))
        {
            wishes.extend(self.shopping(offer));
            wishes.push(Step::Enter(index, self.best_ride(offer)));
        }
        wishes.extend([Step::RestUntilWell, Step::NextWeek]);
        wishes
    }

    /// It takes the final, and else the safest event that counts, but every third week whichever one's turn it is.
    fn distaste(&self, index: usize, offer: &Offer) -> (bool, bool, bool, usize) {
        let week = self.now.week() as usize;
        let has_its_turn = week.is_multiple_of(3) && week / 3 % self.offers.len() == index;
        (offer.kind != Kind::Final, !has_its_turn, !self.counts(offer), offer.risk())
    }

    /// It keeps one car, of the kind that the league would lend, and keeps that whole.
    fn shopping(&self, offer: &Offer) -> Vec<Step> {
        let wanted = &League::showroom()[self.lent_car(offer)];
        let kept = self.stable.iter().position(|car| car.vehicle() == wanted.vehicle() && !car.is_salvage);
        let has_the_fee = |step: &Step| {
            self.quote(step).is_ok_and(|price| price.max(Dollars::ZERO) + offer.division().fee <= self.cash)
        };
        match kept {
            _ if offer.has_its_own_cars() || !self.counts(offer) => Vec::new(),
            Some(kept) if self.stable.len() == 1 => vec![Step::Repair(kept, None)],
            None if self.stable.is_empty() => {
                [Step::Build(wanted.clone(), None)].into_iter().filter(has_the_fee).collect()
            }
            _ => vec![Step::Sell(usize::from(kept == Some(0)))],
        }
    }
}
