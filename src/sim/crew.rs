//! The people in the cars: their health, and their one action a turn (BAS-62, BAS-63).

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::CarId;
use super::field::Roster;
use crate::character::Skills;
use crate::garage::{Role, Seat};
use crate::rules::{Points, Tick};

pub(crate) const FULL_HEALTH: Points = Points(3);
pub(crate) const WOUNDED: Points = Points(2);
pub(crate) const WOUND_PENALTY: i32 = -2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    Ready,
    Spent,
    /// A stand-in driver who steers cannot also fire.
    Steering,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub car: CarId,
    /// An index into the design's crew.
    pub number: usize,
    pub seat: Seat,
    pub skills: Skills,
    pub health: Points,
    pub body_armor: Points,
    /// The last phase of a stun.
    pub stunned_through: Tick,
    pub action: Action,
    pub standing_in: bool,
}

impl Person {
    pub(crate) fn new(car: CarId, number: usize, seat: Seat, skills: Skills) -> Self {
        Self {
            car,
            number,
            seat,
            skills,
            health: FULL_HEALTH,
            body_armor: seat.worn.strength,
            stunned_through: Tick(0),
            action: Action::Ready,
            standing_in: false,
        }
    }

    pub(crate) fn is_conscious(&self) -> bool {
        self.health >= WOUNDED
    }

    pub(crate) fn is_wounded(&self) -> bool {
        self.health < FULL_HEALTH
    }

    pub(crate) fn is_stunned(&self, now: Tick) -> bool {
        now <= self.stunned_through
    }

    pub(crate) fn is_able(&self, now: Tick) -> bool {
        self.is_conscious() && !self.is_stunned(now)
    }

    pub(crate) fn driving_skill(&self) -> i32 {
        self.skills.driver.unwrap_or(0) + if self.is_wounded() { WOUND_PENALTY } else { 0 }
    }
}

#[derive(SystemParam)]
pub(crate) struct Crews<'w, 's> {
    people: Query<'w, 's, &'static mut Person>,
    roster: Res<'w, Roster>,
}

impl Crews<'_, '_> {
    /// The driver first.
    pub(crate) fn of(&self, car: CarId) -> impl DoubleEndedIterator<Item = &Person> {
        self.roster.crews[car.index()].iter().filter_map(|&person| self.people.get(person).ok())
    }

    pub(crate) fn get(&self, car: CarId, number: usize) -> &Person {
        self.people.get(self.roster.crews[car.index()][number]).expect("people stay for the whole match")
    }

    pub(crate) fn get_mut(&mut self, car: CarId, number: usize) -> Mut<'_, Person> {
        self.people.get_mut(self.roster.crews[car.index()][number]).expect("people stay for the whole match")
    }

    /// Whoever is driving: the driver, or else a gunner who has taken over.
    pub(crate) fn at_wheel(&self, car: CarId, now: Tick) -> Option<&Person> {
        self.of(car)
            .find(|person| person.is_able(now) && (person.seat.role == Role::Driver || person.standing_in))
    }

    /// Those who are fit to fire, gunners first.
    pub(crate) fn at_guns(&self, car: CarId, now: Tick) -> impl Iterator<Item = &Person> {
        self.of(car).rev().filter(move |person| person.is_able(now))
    }
}
