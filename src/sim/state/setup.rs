//! Everything that is fixed before a match begins.

use std::sync::Arc;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::arena::Arena;
use crate::character::Character;
use crate::garage::{GearKind, Pack, Seat, Vehicle};
use crate::rules::GatePoints;
use crate::rules::{Endurance, Height, Pose, RuleSet, Speed, Tick, aircraft, rubber};
use crate::sim::{Ailing, DriverKind, PersonId, PlayerId, Temperament, VehicleIds, Wear};
use crate::sim::{Body, Command, Livery, Mission, Season, Series, Style, VehicleId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub rules: RuleSet,
    pub arena: Arena,
    #[serde(rename = "cars")]
    pub entries: Vec<Entry>,
    pub seed: u64,
    /// When not empty, every die comes from this list, repeated.
    pub dice: Vec<u8>,
    pub last_phase: Tick,
    /// BAS-118.
    pub keep_moving: bool,
    /// BAS-42.
    pub concussion: bool,
    /// Whether the match ends once nobody can hurt anybody.
    pub stalemate: bool,
    /// Matters only when several people play.
    #[serde(default)]
    pub style: Style,
    #[serde(default)]
    pub series: Option<Series>,
    /// Whether a duelist on foot is still in the fight.
    #[serde(default)]
    pub on_foot: bool,
    /// POW-08.
    #[serde(default)]
    pub gated_powers: bool,
    /// Makes it a gates event, which so many points win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<GatePoints>,
    /// Makes it a race.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub laps: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub season: Option<Season>,
    /// Plays it under Burning Rubber, in place of `rules`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rubber: Option<rubber::Settings>,
    /// Its goals decide the match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<Mission>,
    /// Whether it was taken over from a replay, and so counts for nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_practice: bool,
}

/// What one player brings to a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// [`Vehicle::none`] for someone who enters on foot. The match then has no car for them.
    pub vehicle: Arc<Vehicle>,
    pub start: Pose,
    pub speed: Speed,
    /// For an aircraft that does not start at the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub altitude: Option<Height>,
    pub driver: DriverKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub temperament: Option<Temperament>,
    pub character: Character,
    pub script: Vec<Scripted>,
    #[serde(default)]
    pub livery: Livery,
    /// What a mutant starts with, if not all.
    #[serde(default)]
    pub endurance: Option<Endurance>,
    /// Whether the driver has just taken the place of one who was killed (BR-21).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_replacement: bool,

    #[serde(default)]
    pub errand: Errand,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wear: Option<Wear>,
    #[serde(default, skip_serializing_if = "Ailing::is_none")]
    pub ailing: Ailing,
}

/// What a scenario asks of an AI in this seat, besides fighting.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Errand {
    /// Points to drive through in order.
    pub route: Vec<Vec2>,
    /// The route is a ring.
    pub loops: bool,
    /// It leaves the route for a rival who is near.
    pub hunts: bool,
    /// The fastest that it will go.
    pub pace: Option<Speed>,
}

impl Entry {
    /// A plain veteran, at rest.
    pub(crate) fn new(vehicle: Vehicle, start: Pose) -> Self {
        Self {
            vehicle: Arc::new(vehicle),
            start,
            speed: Speed::ZERO,
            altitude: None,
            driver: DriverKind::Veteran,
            temperament: None,
            character: Character::default(),
            script: Vec::new(),
            livery: Livery::default(),
            endurance: None,
            is_replacement: false,

            errand: Errand::default(),
            wear: None,
            ailing: Ailing::default(),
        }
    }

    pub(crate) fn starting_height(&self) -> Height {
        let class = self.vehicle.build.class;
        let chosen = self.altitude.filter(|_| class.is_an_aircraft());
        chosen.map_or(aircraft::starting_height(class), |it| it.max(Height::ZERO))
    }

    /// A crew position. The driver wears the better of the car's clothing and their own.
    pub(crate) fn seat(&self, number: usize) -> Seat {
        let mut seat = self.vehicle.crew[number];
        for gear in self.character.gear.iter().filter(|_| number == 0) {
            match gear.kind {
                GearKind::Armor(worn) if worn.strength >= seat.worn.strength => seat.worn = worn,
                GearKind::FireproofSuit => seat.fireproof_suit = true,
                _ => {}
            }
        }
        seat
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Scripted {
    pub phase: Tick,
    /// It is given again in each phase up to this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Tick>,
    pub command: Command,
    /// Which of the crew. By default footwork is for the first who is conscious, and gear for the driver.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crew: Option<u8>,
}

impl Scripted {
    pub(crate) fn once(phase: Tick, command: Command) -> Self {
        Self { phase, until: None, command, crew: None }
    }
}

impl Setup {
    pub(crate) const MOST_CARS: usize = 8;

    pub(crate) fn replace_drivers(&mut self, old: DriverKind, new: DriverKind) {
        self.entries.iter_mut().filter(|entry| entry.driver == old).for_each(|entry| entry.driver = new);
    }

    pub(crate) fn player_ids(&self) -> impl DoubleEndedIterator<Item = PlayerId> + Clone + use<> {
        (0..self.entries.len()).map(PlayerId::from_index)
    }

    pub(crate) fn car_ids(&self) -> VehicleIds {
        self.player_ids().map(PlayerId::first_car).filter(|&car| self.has_car(car)).collect()
    }

    /// The driver first.
    pub(crate) fn crew(&self, player: PlayerId) -> impl Iterator<Item = PersonId> + use<> {
        (0..self.entry(player).vehicle.crew.len()).map(move |number| player.person(number))
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = PersonId> {
        self.player_ids().flat_map(|player| self.crew(player))
    }

    pub(crate) fn entry(&self, player: PlayerId) -> &Entry {
        &self.entries[player.index()]
    }

    pub(crate) fn character(&self, player: PlayerId) -> &Character {
        &self.entry(player).character
    }

    /// The driver carries the character's gear, and anyone else the hand weapon that the design gives them.
    pub(crate) fn pack(&self, person: PersonId) -> Pack<'_> {
        let Entry { vehicle, character, .. } = self.entry(person.player);
        match person.index().checked_sub(1) {
            None => character.pack(),
            Some(index) => vehicle.pack_of(index),
        }
    }

    pub(crate) fn has_player(&self, player: PlayerId) -> bool {
        player.index() < self.entries.len()
    }

    pub(crate) fn has_car(&self, car: VehicleId) -> bool {
        self.entries.get(car.index()).is_some_and(|entry| !entry.vehicle.is_none())
    }

    pub(crate) fn vehicle(&self, car: VehicleId) -> &Vehicle {
        &self.entries[car.index()].vehicle
    }

    pub(crate) fn has(&self, body: Body) -> bool {
        match body {
            Body::Car(car) | Body::Trailer(car) => self.has_car(car),
            Body::Person(id) => {
                self.entries.get(id.player.index()).is_some_and(|it| id.index() < it.vehicle.crew.len())
            }
            Body::Fixture(index) => index < self.arena.fixtures.len(),
            Body::Wall(index) => index < self.arena.outer_wall().end,
            Body::Ground(_) => true,
            Body::Tornado(id) => self.has_player(id.owner),
        }
    }
}
