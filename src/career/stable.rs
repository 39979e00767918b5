//! The player's cars: bringing them home, and selling them (BAS-68).

use super::booking::HERO;
use super::{Booking, Career, Hour, Kind, OwnedCar, Ride, Tone};
use crate::character::Skill;
use crate::replay::Replay;
use crate::rules::Dollars;

pub(super) const MOST_CARS: usize = 6;
/// In percent.
pub(super) const FOR_FITTING: i32 = 10;
pub(super) const A_RANK_OF_STREETWISE: i32 = 10;
/// Of a car's cost, to have it out of the shop at once.
pub(super) const FOR_HASTE: i32 = 15;

impl Career {
    pub(super) fn resale(&self, car: &OwnedCar) -> Dollars {
        let bonus =
            A_RANK_OF_STREETWISE * self.hero.character.ranks(Skill::Streetwise) * i32::from(car.is_salvage);
        let repairs: Dollars = car.repairs().iter().map(|it| it.price).sum();
        (car.vehicle().cost - repairs).max(Dollars::ZERO).percent(50).percent(100 + bonus)
    }

    /// The player's own car comes home as it is. One that has lost its engine misses the next week.
    pub(super) fn tow_home(&mut self, Booking { offer, ride }: &Booking, replay: &Replay, won: bool) {
        let Ride::Own(index) = *ride else { return };
        let car = OwnedCar { is_salvage: false, ..self.stable[index].after(replay, HERO.first_car()) };
        let name = car.vehicle().name.clone();
        if offer.kind == Kind::Grudge && replay.last().verdict.is_some_and(|it| it.winner.is_some()) && !won {
            self.stable.remove(index);
            self.tell(Tone::Bad, format!("{name} is towed to another garage."));
            self.chronicle(format!("{name} is lost in a grudge match."));
        } else if car.needs_rebuilding() {
            let ready = self.now.next_week() + Hour::weeks(1);
            self.stable[index] = OwnedCar { ready, ..car };
            self.tell(
                Tone::Bad,
                format!("{name} needs a new engine, and is in the shop until week {}.", ready.week()),
            );
        } else {
            self.stable[index] = car;
        }
    }
}
