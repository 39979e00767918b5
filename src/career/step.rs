//! Everything that the player can do in a career, and why it may be refused.

use super::stable::FOR_HASTE;
use super::{
    Booking, Career, Hour, Kind, Origin, OwnedCar, Pick, Piece, Refusal, Repair, Ride, Spare, Spot, Tone,
};
use crate::character::{Character, MOST_GEAR, Skill};
use crate::files::one_line;
use crate::garage::Gear;
use crate::rules::{Dollars, Points};

/// Offers, cars, choices, mutations and gear go by their places in their lists.
#[derive(Clone)]
pub(crate) enum Step {
    /// A novice becomes one of the ready-made drivers.
    Become(&'static Origin),
    Rename(String),
    /// A novice chooses a mutation, or puts it back.
    Toggle(String),
    Unlearn,
    Debut,

    Enter(usize, Ride),
    /// Whether arena fights go on outside the cars.
    FightOnFoot(bool),
    Travel(Spot),
    /// Sits the next week out.
    NextWeek,
    RestUntilFit,
    Answer(usize),
    Sign(usize),
    /// Past whatever is [on show](Career::on_show).
    MoveOn,
    /// A part from a wreck, and a whole wreck.
    Pull(usize, usize),
    Tow(usize),

    /// A new car, or a refit of one in the stable.
    Build(OwnedCar, Option<usize>),
    /// `None` is the whole bill.
    Repair(usize, Option<Repair>),
    /// Gets a car out of the shop at once.
    Hurry(usize),
    Sell(usize),
    /// For the shelf.
    BuySpare(Piece),
    SellSpare(usize),
    BuyGear(&'static Gear),
    SellGear(usize),

    /// `None` is Mutant.
    Train(Option<Skill>),
    Pick(Pick),
    /// One more point of the Armor power, which takes endurance and no pick.
    Harden,
    Grow(usize),
    /// A mutation's flat increase becomes a point for lowering a drawback.
    GiveUpGrowth(usize),
    Cure,
    PatchUp,
    /// An heir takes over from a driver who has died, or who hereby retires.
    Succeed,
    /// Ends the career, without the title.
    GiveUp,
}

impl Career {
    /// What a step would cost, or less than nothing if it brings money in.
    pub(crate) fn quote(&self, step: &Step) -> Result<Dollars, Refusal> {
        let price = self.is_the_time_for(step).then(|| self.price(step)).ok_or(Refusal::NotNow)??;
        if price > self.cash { Err(Refusal::Short(price - self.cash)) } else { Ok(price) }
    }

    fn is_the_time_for(&self, step: &Step) -> bool {
        let is_a_novice = self.hero.novice.is_some();
        match step {
            Step::MoveOn => self.on_show().is_some(),
            _ if self.is_over() || self.booking.is_some() => false,
            Step::Succeed | Step::GiveUp => !is_a_novice,
            Step::Become(_) => is_a_novice && self.forebears.is_empty(),
            _ if self.hero.fate.is_some() => false,
            Step::Rename(_) | Step::Toggle(_) | Step::Unlearn | Step::Debut => is_a_novice,
            Step::Train(_) | Step::Pick(_) | Step::Harden | Step::FightOnFoot(_) => true,
            Step::Enter(..) | Step::Travel(_) | Step::NextWeek | Step::RestUntilFit => {
                let is_waylaid = self.offers.first().is_some_and(|it| it.kind == Kind::RoadFight);
                let has_to_fight =
                    is_waylaid && self.hero.fitness().is_ok() && !matches!(step, Step::Enter(0, _));
                !is_a_novice && self.encounter().is_none() && !has_to_fight
            }
            _ => !is_a_novice,
        }
    }

    pub(crate) fn price(&self, step: &Step) -> Result<Dollars, Refusal> {
        let (hero, car) = (&self.hero, |index: usize| self.stable.get(index).ok_or(Refusal::Gone));
        let free_if = |holds: bool, otherwise| if holds { Ok(Dollars::ZERO) } else { Err(otherwise) };
        match step {
            Step::Become(_) | Step::Rename(_) | Step::Unlearn | Step::FightOnFoot(_) => Ok(Dollars::ZERO),
            Step::NextWeek | Step::MoveOn | Step::Succeed | Step::GiveUp => Ok(Dollars::ZERO),
            Step::Travel(spot) => self.can_reach(*spot).map(|()| Dollars::ZERO),
            Step::Sign(suitor) => free_if(*suitor < self.suitors.len(), Refusal::Gone),
            Step::Pull(wreck, find) => self.can_pull(*wreck, *find).map(|()| Dollars::ZERO),
            Step::Tow(wreck) => self.can_tow(*wreck).map(|()| Dollars::ZERO),
            Step::Hurry(index) => match car(*index)? {
                car if car.ready > self.now => Ok(self.discounted(car.vehicle().cost.percent(FOR_HASTE))),
                _ => Err(Refusal::Gone),
            },
            Step::BuySpare(piece) => free_if(self.can_buy(*piece), Refusal::NotSold(*piece))
                .map(|_| self.discounted(piece.price())),
            Step::SellSpare(index) => Ok(-self.worth(self.spares.get(*index).ok_or(Refusal::Gone)?)),
            Step::PatchUp => self.price_of_a_patch(),
            Step::Toggle(name) => {
                let novice = hero.novice.as_ref().ok_or(Refusal::NotNow)?;
                novice.toggled(name, &hero.character, self.referee.genetics).map(|_| Dollars::ZERO)
            }
            Step::Debut => free_if(matches!(one_line(&hero.character.name), Ok(Some(_))), Refusal::Nameless),
            Step::Enter(offer, ride) => self.fee(self.offers.get(*offer).ok_or(Refusal::Gone)?, *ride),
            Step::RestUntilFit => free_if(!self.is_fit_next_week(), Refusal::NotNow),
            Step::Answer(choice) => {
                self.can_choose(self.encounter().and_then(|it| it.choices.get(*choice)).ok_or(Refusal::Gone)?)
            }
            Step::Build(new, replaces) => self.price_of_building(new, *replaces),
            Step::Repair(index, only) => match &self.billed(car(*index)?, *only)[..] {
                [] => Err(Refusal::Gone),
                bill => Ok(bill.iter().map(|item| item.price).sum()),
            },
            Step::Sell(index) => Ok(-self.resale(car(*index)?)),
            Step::BuyGear(gear) => {
                let laden = Character {
                    gear: [&hero.character.gear[..], &[(*gear).clone()]].concat(),
                    ..Character::default()
                };
                let laden = Character { skills: hero.character.skills, ..laden };
                free_if(laden.gear.len() <= MOST_GEAR && laden.problems().is_empty(), Refusal::Overloaded)
                    .map(|_| gear.cost)
            }
            Step::SellGear(index) => {
                Ok(-hero.character.gear.get(*index).ok_or(Refusal::Gone)?.cost.percent(50))
            }
            Step::Train(skill) => hero.can_train(*skill).map(|()| Dollars::ZERO),
            Step::Pick(pick) => self.can_pick(*pick).map(|()| Dollars::ZERO),
            Step::Harden => hero.can_harden().map(|()| Dollars::ZERO),
            Step::Grow(index) => self.can_grow(*index).map(|()| Dollars::ZERO),
            Step::GiveUpGrowth(index) => {
                let mutations = &hero.character.mutations;
                let has_a_use = mutations.iter().any(|it| it.drawback && it.score > Some(1));
                free_if(
                    has_a_use && mutations.get(*index).is_some_and(|it| hero.just_grown.contains(&it.name)),
                    Refusal::Gone,
                )
            }
            Step::Cure => free_if(hero.has_cancer, Refusal::Gone).map(|_| self.price_of_a_cure()),
        }
    }

    /// A step that is refused changes nothing.
    pub(crate) fn take(&mut self, step: Step) -> Result<(), Refusal> {
        self.cash -= self.quote(&step)?;
        let hero = &mut self.hero;
        match step {
            Step::Become(origin) => self.become_one(origin),
            Step::Rename(name) => hero.character.name = name,
            Step::Toggle(name) => {
                hero.novice = hero
                    .novice
                    .as_ref()
                    .map(|it| it.toggled(&name, &hero.character, self.referee.genetics))
                    .transpose()?;
            }
            Step::Unlearn => hero.unlearn(),
            Step::Debut => self.debut(),
            Step::Enter(offer, ride) => {
                self.booking = Some(Booking { offer: self.offers[offer].clone(), ride });
                self.news.clear();
                self.leave_the_wrecks();
                self.front_page = None;
            }
            Step::FightOnFoot(chosen) => self.on_foot = Some(chosen),
            Step::Travel(spot) => self.travel(spot),
            Step::NextWeek => self.sit_out(false),
            Step::RestUntilFit => self.sit_out(true),
            Step::Sign(suitor) => self.sign(suitor),
            Step::MoveOn => self.move_on(),
            Step::Pull(wreck, find) => self.pull(wreck, find),
            Step::Tow(wreck) => self.tow(wreck),
            Step::Answer(choice) => {
                self.encounter().into_iter().for_each(|it| self.answer(&it.choices[choice]))
            }
            Step::Build(new, replaces) => self.build(new, replaces),
            Step::Hurry(index) => self.stable[index].ready = Hour(0),
            Step::BuySpare(piece) => self.shelve(Spare { piece, lost: Points::ZERO, won_from: None }),
            Step::SellSpare(index) => drop(self.spares.remove(index)),
            Step::Repair(index, only) => self.repair(index, only),
            Step::Sell(index) => drop(self.stable.remove(index)),
            Step::BuyGear(gear) => hero.character.gear.push(gear.clone()),
            Step::SellGear(index) => drop(hero.character.gear.remove(index)),
            Step::Train(skill) => hero.train(skill),
            Step::Pick(pick) => hero.pick(pick),
            Step::Harden => hero.character.mutant.iter_mut().for_each(|mutant| mutant.armor += Points(1)),
            Step::Grow(index) => {
                hero.grow(index, 1);
                hero.growth -= 1;
            }
            Step::GiveUpGrowth(index) => {
                hero.grow(index, -1);
                hero.just_grown.retain(|name| *name != hero.character.mutations[index].name);
                hero.growth += 1;
            }
            Step::Cure => {
                hero.has_cancer = false;
                self.tell(Tone::Good, "The surgeons get all of it.");
            }
            Step::PatchUp => self.patch_up(),
            Step::Succeed => self.succeed(),
            Step::GiveUp => {
                self.has_given_up = true;
                self.chronicle(format!("The keys are hung up for good, in {}.", self.division().name));
            }
        }
        Ok(())
    }
}
