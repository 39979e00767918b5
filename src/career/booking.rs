//! Entering an event, and the match that comes of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Career, Kind, League, Offer, OwnedCar, RULES, Refusal};
use crate::character::Skill;
use crate::files::{FileError, Shelf};
use crate::replay::Replay;
use crate::rules::{Dollars, Points, Rules, Speed};
use crate::runner::{Lineup, People, Seat, Session, fit_in, read_scenario};
use crate::sim::{DriverKind, Livery, PlayerId, Setup, Team};

pub(super) const HERO: PlayerId = PlayerId(1);
const LAPS: u32 = 2;
/// In percent, what is left of a league car's armor.
const LENT_ARMOR: i32 = 75;
/// BAS-117.
const AMATEURS_ENTER_AT: Speed = Speed::mph(20);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Booking {
    pub offer: Offer,
    pub ride: Ride,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ride {
    /// By its place in the stable.
    Own(usize),
    /// The league pays the fee and the repairs, and keeps most of the winnings.
    Lent,
}

impl Booking {
    /// Whether it is in a league car where a car of the player's own could have entered.
    pub(crate) fn is_borrowing(&self) -> bool {
        self.ride == Ride::Lent && !self.offer.has_its_own_cars()
    }

    /// Whether a recording is of its match.
    pub(super) fn is_played_in(&self, replay: &Replay) -> bool {
        let has_its_cars =
            self.offer.kind == Kind::Mission || replay.setup.entries.len() == 1 + self.offer.entrants.len();
        replay.setup.seed == self.offer.seed && has_its_cars
    }
}

impl Career {
    pub(crate) fn allowance(&self, offer: &Offer) -> Dollars {
        offer.division().allowance(&self.hero.character)
    }

    pub(crate) fn budget_for_a_car(&self) -> Dollars {
        self.division().allowance(&self.hero.character)
    }

    /// Until the player chooses, it is whether the driver has anything that would be useless otherwise.
    pub(crate) fn fights_on_foot(&self) -> bool {
        self.on_foot.unwrap_or_else(|| self.hero.character.needs_its_legs())
    }

    /// Nobody races on foot, and a mission has its own terms.
    pub(crate) fn is_on_foot(&self, offer: &Offer) -> bool {
        self.fights_on_foot() && !matches!(offer.kind, Kind::Race | Kind::Mission)
    }

    /// The stock name of what the league would lend. It overlooks gear, of which any would rule out its own cars.
    pub(crate) fn lent_car(&self, offer: &Offer) -> &'static String {
        let league = League::get();
        league.best_within(
            league.divisions.iter().map(|it| &it.car),
            offer.division().budget - self.hero.character.price_of_powers(),
        )
    }

    /// What the league lends, as it is. Past the amateurs, its armor has seen other fights.
    pub(crate) fn lent(&self, offer: &Offer) -> OwnedCar {
        let mut car = League::car(self.lent_car(offer)).clone();
        if offer.division > 0 {
            car.wear.armor = car.wear.armor.map(|it| Points(it.0 * LENT_ARMOR / 100));
        }
        car
    }

    /// The dearest car of the stable that can enter and is a match for the league's, or else that.
    pub(crate) fn best_ride(&self, offer: &Offer) -> Ride {
        let lent = League::car(self.lent_car(offer)).vehicle().cost;
        let cost = |&index: &usize| self.stable[index].vehicle().cost;
        let can_enter = |index: &usize| self.fee(offer, Ride::Own(*index)).is_ok_and(|fee| fee <= self.cash);
        let is_a_match = |index: &usize| {
            offer.division == 0
                || self.fee(offer, Ride::Lent).is_err()
                || cost(index) >= lent.percent(LENT_ARMOR)
        };
        (0..self.stable.len())
            .filter(can_enter)
            .filter(is_a_match)
            .max_by_key(cost)
            .map_or(Ride::Lent, Ride::Own)
    }

    pub(super) fn fee(&self, offer: &Offer, ride: Ride) -> Result<Dollars, Refusal> {
        self.hero.fitness()?;
        let is_on_the_road = offer.kind == Kind::RoadFight;
        let Ride::Own(index) = ride else {
            return match offer.kind {
                Kind::Grudge => Err(Refusal::NothingAtStake),
                _ if is_on_the_road && self.stable.iter().any(|it| it.runs() && it.ready <= self.now) => {
                    Err(Refusal::OwnCarOnly)
                }
                _ => Ok(Dollars::ZERO),
            };
        };
        let car = self.stable.get(index).ok_or(Refusal::Gone)?;
        if offer.has_its_own_cars() {
            Err(Refusal::CarsAreLent)
        } else if car.rating() > self.allowance(offer) && !is_on_the_road {
            Err(Refusal::OverBudget(self.allowance(offer)))
        } else if !car.may_enter() && !is_on_the_road {
            Err(Refusal::TooBig)
        } else if car.ready > self.now {
            Err(Refusal::InTheShop(car.ready.week()))
        } else if !car.runs() {
            Err(Refusal::DoesNotRun)
        } else {
            Ok(if offer.kind == Kind::Grudge || is_on_the_road {
                Dollars::ZERO
            } else {
                offer.division().fee
            })
        }
    }

    /// Calls off an event that cannot be set up, and gives its fee back.
    pub(crate) fn withdraw(&mut self) {
        if let Some(Booking { offer, ride }) = self.booking.take() {
            self.cash += self.fee(&offer, ride).unwrap_or_default();
        }
    }

    /// The booked match, from where its recording left off if there is one.
    pub(crate) fn session(
        &self,
        booking: &Booking,
        so_far: Option<Replay>,
    ) -> Result<(Session, People), FileError> {
        match so_far.filter(|it| booking.is_played_in(it)).and_then(Session::resume) {
            Some(resumed) => Ok(resumed),
            None => Ok((Session::new(Arc::new(self.setup(booking)?)), People::default())),
        }
    }

    pub(crate) fn setup(&self, booking: &Booking) -> Result<Setup, FileError> {
        let Booking { offer, ride } = booking;
        let mut setup = match offer.kind {
            Kind::Mission => {
                let source = Shelf::Missions
                    .named(&offer.venue)
                    .map_err(|cause| FileError::new("the career", cause))?;
                read_scenario(&source, offer.seed)?
            }
            _ => self.arena_event(offer)?,
        };
        setup.gated_powers = self.referee.gated_powers;
        let own = &mut setup.entries[HERO.index()];
        (own.character, own.endurance, own.ailing) =
            (self.hero.as_they_are(), self.hero.endurance(), self.hero.ailing);
        own.livery.name = Some(self.hero.character.name.clone());
        let car = match *ride {
            Ride::Own(index) => Some(self.stable[index].clone()),
            Ride::Lent => booking.is_borrowing().then(|| self.lent(offer)),
        };
        if let Some(car) = car {
            (own.vehicle, own.wear) = (Arc::new(car.vehicle().clone()), Some(car.wear.clone()));
            own.speed = own.speed.min(own.vehicle.top_speed);
            fit_in(&mut setup, car.vehicle())?;
        }
        Ok(setup)
    }

    fn arena_event(&self, offer: &Offer) -> Result<Setup, FileError> {
        let team = |index: usize| (offer.kind == Kind::Teams).then(|| Team::ALL[usize::from(index > 1)]);
        let own = Seat {
            car: self.lent_car(offer).clone(),
            driver: DriverKind::Human,
            livery: Livery { team: team(0), ..Livery::default() },
            ..Seat::stock(0)
        };
        let others = (1..).zip(&offer.entrants).map(|(index, it)| Seat {
            // A seat can name only a stock car, so the real one is put in below.
            car: self.lent_car(offer).clone(),
            driver: it.ai,
            temperament: it.temperament,
            livery: Livery { team: team(index), ..Livery::default() },
            character: None,
        });
        let plain = match offer.kind {
            Kind::Race => Lineup::race(Rules::Phased(RULES), LAPS, DriverKind::Human),
            _ => Lineup::plain_duel(DriverKind::Human),
        };
        let lineup = Lineup {
            event: offer.event,
            arena: Some(offer.venue.clone()),
            seats: [own].into_iter().chain(others).collect(),
            on_foot: self.is_on_foot(offer),
            ..plain
        };
        let mut setup = lineup.setup(offer.seed)?;
        for (entry, entrant) in setup.entries[1..].iter_mut().zip(&offer.entrants) {
            (entry.character, entry.livery.name) =
                (entrant.character.clone(), Some(entrant.character.name.clone()));
            entry.vehicle = Arc::new(entrant.owned_car().vehicle().clone());
            if entry.livery.team == Some(Team::A) {
                let ranks =
                    entry.character.ranks(Skill::Gunner) + self.hero.character.ranks(Skill::Leadership);
                entry.character.set_level(Skill::Gunner, (ranks > 0).then_some(ranks - 1));
            }
        }
        if offer.is_amateur_night() {
            setup.entries.iter_mut().for_each(|entry| entry.speed = entry.speed.min(AMATEURS_ENTER_AT));
        }
        offer.radiation().into_iter().for_each(|class| setup.arena.contaminate(class));
        Ok(setup)
    }
}
