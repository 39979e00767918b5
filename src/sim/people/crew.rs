//! A person's health, and their one action a turn (BAS-62, BAS-63).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::character::Skills;
use crate::garage::{Role, Seat, Worn};
use crate::rules::{Class, Handling, Points, Tick};
use crate::sim::people::seating::Crews;
use crate::sim::state::events::Log;
use crate::sim::state::stage::{Clock, Stage};
use crate::sim::{Aura, Body, Event, Kit, PersonId, Posture, Setup, Walker, Whereabouts};
use bevy::prelude::{Deref, DerefMut};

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
    pub id: PersonId,
    pub skills: Skills,
    pub health: Points,
    pub worn: Worn,
    /// What is left of that.
    pub body_armor: Points,
    pub fireproof_suit: bool,
    /// The last phase of a stun.
    pub stunned_through: Tick,
    pub action: Action,
    /// Whether they drive from another seat than the driver's.
    pub standing_in: bool,
    /// A tornado has taken them out of play (POW-29).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_carried_off: bool,
    /// Only a mutant has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aura: Option<Aura>,
    #[serde(default, skip_serializing_if = "Kit::is_empty")]
    pub kit: Kit,
}

/// All of a person that changes in a match, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Deref, DerefMut)]
pub(crate) struct PersonState {
    #[deref]
    pub person: Person,
    pub whereabouts: Whereabouts,
}

impl PersonState {
    pub(crate) fn new(id: PersonId, setup: &Setup) -> Self {
        let (entry, car) = (setup.entry(id.player), id.player.first_car());
        let Seat { worn, fireproof_suit, .. } = entry.seat(id.index());
        let wounds =
            if id.is_driver() { entry.ailing.wounds.clamp(Points::ZERO, FULL_HEALTH) } else { Points::ZERO };
        let mutant = entry.character.mutant.as_ref().filter(|_| id.is_driver());
        let person = Person {
            id,
            skills: entry.character.skills,
            health: FULL_HEALTH - wounds,
            worn,
            body_armor: worn.strength,
            fireproof_suit,
            stunned_through: Tick(0),
            action: Action::Ready,
            standing_in: false,
            is_carried_off: false,
            aura: mutant.map(|it| Aura::of(it, entry.endurance)),
            kit: Kit::of(setup.pack(id)),
        };
        let whereabouts = match setup.has_car(car) {
            true => Whereabouts::Aboard { car, seat: id.index() },
            false => Whereabouts::Afoot(Walker::new(entry.start)),
        };
        Self { person, whereabouts }
    }

    /// Only while conscious.
    pub(crate) fn on_foot(&self) -> Option<Walker> {
        self.whereabouts.walker().filter(|it| self.is_conscious() && it.is_in_play())
    }

    /// The car that they are in, or else themselves.
    pub(crate) fn body(&self) -> Body {
        self.whereabouts.car().map_or(Body::Person(self.id), Body::Car)
    }

    /// Whether their action is theirs to spend on a hand weapon: they are on foot, or an idle passenger.
    pub(crate) fn has_free_hands(&self, setup: &Setup) -> bool {
        match self.whereabouts {
            Whereabouts::Aboard { car, seat } => {
                setup.vehicle(car).crew[seat].role == Role::Passenger && !self.standing_in
            }
            Whereabouts::Afoot(_) => true,
        }
    }

    /// Whether Super-Running has moved them in this phase (POW-26).
    pub(crate) fn is_in_full_stride(&self) -> bool {
        let is_running =
            self.on_foot().is_some_and(|it| it.posture == Posture::Upright && !it.speed.is_zero());
        is_running && self.aura.is_some_and(|aura| aura.steps > 0)
    }
}

impl Person {
    /// And still in the arena.
    pub(crate) fn is_conscious(&self) -> bool {
        self.health >= WOUNDED && !self.is_carried_off
    }

    pub(crate) fn is_wounded(&self) -> bool {
        self.health < FULL_HEALTH
    }

    pub(crate) fn is_stunned(&self, now: Tick) -> bool {
        now <= self.stunned_through
    }

    pub(crate) fn is_able(&self, now: Tick) -> bool {
        self.is_conscious() && !self.is_stunned(now) && !self.is_desolid()
    }

    pub(crate) fn can_act(&self, now: Tick) -> bool {
        self.is_conscious() && !self.is_stunned(now) && self.action == Action::Ready
    }

    pub(crate) fn is_desolid(&self) -> bool {
        self.aura.is_some_and(|aura| aura.is_desolid)
    }

    /// What lacking the skill for a vehicle does to its handling class.
    pub(crate) fn aptitude(&self, class: Class) -> Handling {
        self.skills.at_the_wheel_of(class).map_or(-class.untrained_penalty(), |_| Handling(0))
    }

    pub(crate) fn driving_skill(&self, class: Class) -> i32 {
        self.skills.at_the_wheel_of(class).unwrap_or(0) + if self.is_wounded() { WOUND_PENALTY } else { 0 }
    }
}

pub(crate) fn anyone_is_afoot(walkers: Query<(), With<Walker>>) -> bool {
    !walkers.is_empty()
}

/// Everyone gets an action, and the next in the car takes over from a driver who cannot drive (BAS-63).
pub(crate) fn begin_turn(mut crews: Crews, stage: Res<Stage>, clock: Res<Clock>, mut log: ResMut<Log>) {
    let mut stand_ins = Vec::new();
    for car in stage.car_ids() {
        let is_fit =
            |person: &Person| person.is_able(clock.0.tick) && Some(person.id.player) == crews.controller(car);
        if let Some((seat @ 1.., person)) = crews.aboard(car).find(|it| is_fit(it.1)) {
            log.0.extend((!person.standing_in).then_some(Event::TookTheWheel { car, seat }));
            stand_ins.push(person.id);
        }
    }
    for id in stage.people() {
        let mut person = crews.get_mut(id);
        (person.action, person.standing_in) = (Action::Ready, stand_ins.contains(&id));
    }
}
