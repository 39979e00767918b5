//! The components of a car.

use bevy::ecs::prelude::*;

use serde::{Deserialize, Serialize};

use crate::rules::crash::Shaken;
use crate::rules::to_hit::keep_moving;
use crate::rules::{Degrees, Difficulty, Face, Handling, Points, Speed, Tick, aircraft};
use crate::sim::damage::burning::Fire;
use crate::sim::damage::hull::{Arsenal, Hull};
use crate::sim::driving::gait::Gait;
use crate::sim::driving::placement::{Altitude, Placement};
use crate::sim::weapons::devices::{Switch, Switches};
use crate::sim::{DiceCarState, PlayerId, Progress, Setup, Stride, VehicleId};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub speed: Speed,
    pub at_turn_start: Speed,
    pub changed_this_turn: bool,
    pub steered_this_turn: Degrees,
    /// The last speed that was not zero, which says in which direction the car last went.
    pub last_moving: Speed,
    pub phases_at_rest: u32,
    /// How long it has been under the league's pace (BAS-118).
    pub phases_crawling: u32,
    /// For a car that someone has just climbed into, the first phase in which it can be driven (BAS-69).
    #[serde(default)]
    pub starts_at: Tick,
    /// Whether this turn's try to end a spin has been made.
    #[serde(default)]
    pub tried_to_recover: bool,
    /// How long it has flown with no weapon that works (AIR-04).
    #[serde(default, skip_serializing_if = "is_zero")]
    pub turns_unarmed: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grip {
    pub status: Handling,
    /// The starting status, which recovery never passes.
    pub ceiling: Handling,
    pub reflex_total: i32,
    /// The highest speed at which this turn has had a maneuver or a hazard (COR-52).
    #[serde(default)]
    pub strained_at: Speed,
    /// For how many seconds running it has been above its tires' rating.
    #[serde(default)]
    pub seconds_overspeed: u32,
}

/// What the ride does to the crew's aim.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Steadiness {
    /// Lasts the turn (BAS-30).
    pub shaken: Shaken,
    /// Lasts the phase (CMP-28).
    pub jolts: Difficulty,
    /// The last turn of its painted windows.
    #[serde(default)]
    pub painted_through: Option<u32>,
}

impl Steadiness {
    pub(crate) fn is_painted(&self, now: Tick) -> bool {
        self.painted_through.is_some_and(|last| now.turn() <= last)
    }
}

/// The damage taken so far in this phase, which decides what falls off (BAS-21).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battering {
    pub damage: Points,
    pub last_face: Option<Face>,
    pub lost_wheel: bool,
    #[serde(default)]
    pub lost_metal: bool,
}

/// Where the car has been since the last frame.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trail(pub Vec<Stride>);

/// All of a car that changes in a match, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CarState {
    pub id: VehicleId,
    pub place: Placement,
    pub motion: Motion,
    pub gait: Gait,
    pub grip: Grip,
    pub hull: Hull,
    pub arsenal: Arsenal,
    pub aim: Steadiness,
    pub battering: Battering,
    /// `None` once it has been left for another.
    pub controller: Option<PlayerId>,
    pub trail: Trail,
    #[serde(rename = "blaze", default)]
    pub fire: Fire,
    #[serde(default)]
    pub switches: Switches,
    #[serde(default, skip_serializing_if = "Progress::is_none")]
    pub progress: Progress,
    #[serde(rename = "runner", default, skip_serializing_if = "DiceCarState::is_none")]
    pub dice_car: DiceCarState,
}

impl CarState {
    pub(crate) fn new(id: VehicleId, setup: &Setup) -> Self {
        let entry = setup.entry(id.first_player());
        let height = entry.starting_height().min(aircraft::ceiling(setup.arena.size()));
        let mut car = Self {
            id,
            place: Placement {
                altitude: Altitude::at(height),
                ..Placement::new(entry.vehicle.build, entry.start)
            },
            motion: Motion { speed: entry.speed, ..Motion::default() },
            gait: Gait::default(),
            grip: Grip::default(),
            hull: Hull::new(&entry.vehicle),
            arsenal: Arsenal::new(&entry.vehicle),
            aim: Steadiness::default(),
            battering: Battering::default(),
            controller: Some(id.first_player()),
            trail: Trail::default(),
            fire: Fire::default(),
            switches: Switches(vec![Switch::Ready; entry.vehicle.devices.len()]),
            progress: Progress::default(),
            dice_car: DiceCarState::default(),
        };
        entry.wear.iter().for_each(|wear| wear.apply(&mut car));
        car
    }
}

impl Motion {
    /// Whether it has been slow for longer than the keep-moving rule allows (BAS-118).
    pub(crate) fn is_crawling(&self) -> bool {
        self.speed.abs() < keep_moving::PACE && self.phases_crawling >= keep_moving::GRACE_PHASES
    }
}
