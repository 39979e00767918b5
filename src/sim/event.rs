//! What happened in a phase, with its dice.

use bevy::ecs::resource::Resource;
use bevy::math::Vec2;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Body, CarId, CounterKind, Critical, Refusal, Spot};
use crate::character::Ability;
use crate::garage::{DeviceId, PartId};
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
    Laid {
        car: CarId,
        weapon: PartId,
        kind: CounterKind,
    },
    /// A guided missile. Its roll to hit is a `Fired` when it arrives.
    Launched {
        car: CarId,
        weapon: PartId,
        target: CarId,
    },
    /// A shot at the ground, meant for `aim`.
    Scattered {
        car: CarId,
        weapon: PartId,
        odds: Odds,
        roll: Roll,
        aim: Vec2,
        at: Vec2,
    },
    /// The car met spikes or mines, which go off on `highest` or less.
    Tripped {
        car: CarId,
        kind: CounterKind,
        at: Vec2,
        highest: i32,
        die: i32,
    },
    /// A mine, a grenade, a stray missile or a whole car blew up.
    Burst {
        car: CarId,
        at: Vec2,
        inches: f32,
    },
    Used {
        car: CarId,
        device: DeviceId,
        on: bool,
    },
    /// A device changed its speed.
    Shoved {
        car: CarId,
        to: Speed,
    },
    Critical {
        car: CarId,
        total: i32,
        critical: Critical,
    },
    /// A roll that brings `trouble` on `highest` or less.
    Chanced {
        car: CarId,
        trouble: Trouble,
        total: i32,
        highest: i32,
    },
    Befell {
        car: CarId,
        trouble: Trouble,
    },
    /// The power activates if `total` is `highest` or less.
    Attempted {
        car: CarId,
        power: Ability,
        total: i32,
        highest: i32,
    },
    /// A weapon power's roll to hit. A fireball comes down `at` a point, and has no damage of its own.
    Hurled {
        car: CarId,
        power: Ability,
        target: Body,
        spot: Spot,
        odds: Odds,
        roll: Roll,
        damage: Option<Points>,
        at: Vec2,
    },
    Lapsed {
        car: CarId,
        power: Ability,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trouble {
    #[display("catches fire")]
    CaughtFire,
    #[display("puts its fire out")]
    PutOut,
    #[display("explodes")]
    Exploded,
    #[display("is in burning oil")]
    InFlames,
    #[display("gets its windows painted")]
    Painted,
    #[display("has its plant shorted out")]
    Shorted,
    #[display("is saved by its surge protector")]
    SurgeStopped,
    #[display("has its engine die")]
    Seized,
    #[display("runs out of fuel")]
    OutOfFuel,
    #[display("overloads its plant, and loses a quarter of its top speed")]
    PlantCut,
    #[display("loses its missile")]
    LostMissile,
    #[display("loses its {_0} pod")]
    LostPod(Face),
    #[display("is caught in a fireball")]
    Engulfed,
    #[display("is shaken by a tornado")]
    InTornado,
    #[display("has its tornado shot apart")]
    LostTornado,
}

impl Event {
    /// The weapon whose trigger it shows to have been pulled.
    pub(crate) fn weapon(&self) -> Option<PartId> {
        match *self {
            Self::Fired { weapon, .. }
            | Self::FiredWide { weapon, .. }
            | Self::Laid { weapon, .. }
            | Self::Launched { weapon, .. }
            | Self::Scattered { weapon, .. } => Some(weapon),
            _ => None,
        }
    }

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
            | Self::Laid { car, .. }
            | Self::Launched { car, .. }
            | Self::Scattered { car, .. }
            | Self::Tripped { car, .. }
            | Self::Burst { car, .. }
            | Self::Used { car, .. }
            | Self::Shoved { car, .. }
            | Self::Critical { car, .. }
            | Self::Chanced { car, .. }
            | Self::Befell { car, .. }
            | Self::Attempted { car, .. }
            | Self::Hurled { car, .. }
            | Self::Lapsed { car, .. }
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

    pub(crate) fn befall(&mut self, car: CarId, trouble: Trouble) {
        self.push(Event::Befell { car, trouble });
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
    #[display("flames")]
    Flames,
    #[display("a tornado")]
    Tornado,
    #[display("slicks on a slippery patch")]
    Slicks,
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
