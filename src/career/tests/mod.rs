//! Careers, with the dice in hand.

mod afoot;
mod body;
mod content;
mod events;
mod fallout;
mod growing;
mod money;
mod rivals;
mod salvage;
mod saving;
mod seasons;

use super::{Career, Creation, Kind, League, Offer, OwnedCar, RULES, Referee, Ride, Step};
use crate::character::{Attributes, Mutation};
use crate::files::Source;
use crate::garage::Design;
use crate::replay::Replay;
use crate::rules::{Dice, Dollars, Face, Points};
use crate::sim::{Command, Event, Item, Order, PlayerId, VehicleId, Who};

/// An average driver with Driver and Gunner +0, 10 skill points and no mutations, among the amateurs.
fn amateur() -> Career {
    let mut career = Career::new(Referee { creation: Creation::None, ..Referee::LEAGUE }, 1);
    career.hero.character.attributes = Attributes::default();
    career.take(Step::Debut).unwrap();
    career
}

/// The same in Division 20, with $50,000 and a new Brickbat.
fn professional() -> Career {
    let mut career =
        Career { division: 3, cash: Dollars(50_000), stable: vec![stock("brickbat")], ..amateur() };
    career.awaits_a_car = false;
    career.open_a_season(2, 0);
    career.offers = vec![career.event(Kind::Duel)];
    career
}

fn stock(name: &str) -> OwnedCar {
    League::showroom()[name].clone()
}

/// A new car with these keys, and standard tires.
fn custom(keys: &str) -> OwnedCar {
    let source = Source::new("custom", &format!("format = 1\ntires = 'standard'\n{keys}"));
    OwnedCar::new(Design::read(&source, RULES).unwrap())
}

fn mutation(name: &str) -> Mutation {
    Mutation::named(name).unwrap().clone()
}

/// The same, with the player having scratched car 2 in its first phase.
fn with_a_hit(mut replay: Replay) -> Replay {
    let hit = Event::Damaged {
        who: Who::Car(VehicleId(2)),
        item: Item::Armor(Face::Front),
        lost: Points(1),
        left: Points(1),
        by: Some(PlayerId(1)),
    };
    replay.frames[1].events.push(hit);
    replay
}

impl Career {
    /// Against the league's first rivals.
    fn event(&self, kind: Kind) -> Offer {
        let rivals: Vec<_> = League::get().rivals.iter().take(kind.rivals()).collect();
        self.offer(kind, if kind == Kind::Race { "speedway" } else { "bullring" }, &rivals, 7)
    }

    /// All that this season holds.
    fn all_events(&self) -> Vec<Offer> {
        self.season.weeks.iter().flatten().map(|it| self.offer_at(it)).collect()
    }

    /// Every die comes from this list, repeated.
    fn rolling(&mut self, faces: &[u8]) -> &mut Self {
        self.dice = Dice::Listed { faces: faces.to_vec(), next: 0 };
        self
    }

    /// Enters an event against the league's first rivals, in which the cars of `quitters` give up at once.
    fn play(&mut self, kind: Kind, ride: Ride, quitters: &[u8]) -> Replay {
        self.offers = vec![self.event(kind)];
        self.take(Step::Enter(0, ride)).unwrap();
        let (mut session, _) = self.session(self.booking.as_ref().unwrap(), None).unwrap();
        session.step(Vec::new());
        session.step(
            quitters
                .iter()
                .map(|&car| Order { by: PlayerId(car).driver(), command: Command::Concede })
                .collect(),
        );
        session.played_out()
    }

    /// A duel in the first car of the stable, which the rival gives up.
    fn walkover(&mut self) -> Replay {
        self.play(Kind::Duel, Ride::Own(0), &[2])
    }
}
