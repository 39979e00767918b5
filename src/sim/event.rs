//! What happened in a phase, with its dice.

use bevy::ecs::resource::Resource;
use bevy::math::Vec2;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Body, CarId, CounterKind, Refusal, Spot};
use crate::garage::PartId;
use crate::rules::collision::Kind;
use crate::rules::crash::{Crash, Table};
use crate::rules::maneuver::Maneuver;
use crate::rules::to_hit::Odds;
use crate::rules::{DamageDice, Degrees, Difficulty, Face, Handling, Points, Roll, Speed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum Event {
    Reflexes {
        car: CarId,
        total: i32,
        bonus: Handling,
    },
    Refused {
        car: CarId,
        reason: Refusal,
    },
    SpeedChanged {
        car: CarId,
        from: Speed,
        to: Speed,
    },
    /// Speed lost without the driver's say.
    Slowed {
        car: CarId,
        to: Speed,
    },
    Maneuvered {
        car: CarId,
        maneuver: Maneuver,
    },
    /// Grip was drained. If `roll` failed, `table` is rolled on next, with `modifier`.
    Strained {
        car: CarId,
        cause: Cause,
        difficulty: Difficulty,
        status: Handling,
        roll: Option<Roll>,
        table: Table,
        modifier: i32,
    },
    Fishtailed {
        car: CarId,
        dice: i32,
        modifier: i32,
        swing: Degrees,
    },
    Crashed {
        car: CarId,
        dice: i32,
        modifier: i32,
        result: Crash,
    },
    SpinRecovery {
        car: CarId,
        roll: Option<Roll>,
    },
    /// `car` is the rammer, and `face` is where it was struck.
    Collided {
        car: CarId,
        with: Body,
        kind: Kind,
        speed: Speed,
        dice: DamageDice,
        roll: Points,
        face: Face,
        at: Vec2,
    },
    Concussion {
        car: CarId,
        seat: usize,
        roll: Roll,
    },
    Fired {
        car: CarId,
        weapon: PartId,
        target: Body,
        spot: Spot,
        odds: Odds,
        roll: Roll,
        damage: Option<Points>,
    },
    /// An unaimed shot with nothing in its way; it ends at `at`.
    FiredWide {
        car: CarId,
        weapon: PartId,
        at: Vec2,
    },
    Automatic {
        car: CarId,
        weapon: PartId,
        on: bool,
    },
    Damaged {
        car: CarId,
        item: Item,
        lost: Points,
        left: Points,
        by: Option<CarId>,
    },
    /// A rolling or vaulting car came down on this face.
    Tumbled {
        car: CarId,
        onto: Face,
    },
    Dropped {
        car: CarId,
        kind: CounterKind,
    },
    Broke {
        car: CarId,
        fixture: usize,
    },
    TookTheWheel {
        car: CarId,
        seat: usize,
    },
    KnockedOut {
        car: CarId,
        cause: Knockout,
    },
}

impl Event {
    /// The car that did it, or that it happened to.
    pub(crate) fn car(&self) -> CarId {
        match *self {
            Self::Reflexes { car, .. }
            | Self::Refused { car, .. }
            | Self::SpeedChanged { car, .. }
            | Self::Slowed { car, .. }
            | Self::Maneuvered { car, .. }
            | Self::Strained { car, .. }
            | Self::Fishtailed { car, .. }
            | Self::Crashed { car, .. }
            | Self::SpinRecovery { car, .. }
            | Self::Collided { car, .. }
            | Self::Concussion { car, .. }
            | Self::Fired { car, .. }
            | Self::FiredWide { car, .. }
            | Self::Automatic { car, .. }
            | Self::Damaged { car, .. }
            | Self::Tumbled { car, .. }
            | Self::Dropped { car, .. }
            | Self::Broke { car, .. }
            | Self::TookTheWheel { car, .. }
            | Self::KnockedOut { car, .. } => car,
        }
    }
}

/// The events of the phase so far, in the order in which they happened.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Log(pub Vec<Event>);

impl Log {
    pub(crate) fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    pub(crate) fn refuse(&mut self, car: CarId, reason: Refusal) {
        self.push(Event::Refused { car, reason });
    }
}

/// What drained grip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    #[display("steering")]
    Maneuver,
    #[display("braking")]
    Braking,
    #[display("accelerating")]
    Acceleration,
    #[display("debris")]
    Debris,
    #[display("an obstacle")]
    Obstacle,
    #[display("the collision")]
    Collision,
    #[display("the hit")]
    Attack,
    #[display("the driver's wound")]
    Wound,
    #[display("a lost tire")]
    Tire,
}

/// Something on a car that can take damage. People are counted by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Item {
    Armor(Face),
    Part(PartId),
    BodyArmor(usize),
    Person(usize),
}

impl Item {
    pub(crate) fn is_armor(self) -> bool {
        matches!(self, Self::Armor(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Knockout {
    CrewOut,
    /// It can neither move nor fire.
    Disabled,
    Conceded,
}
