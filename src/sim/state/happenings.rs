//! The words that events are made of: causes, troubles, damaged items and knockouts.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::garage::PartId;
use crate::rules::Face;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trouble {
    #[display("catches fire")]
    CaughtFire,
    #[display("puts the fire out")]
    PutOut,
    #[display("explodes")]
    Exploded,
    #[display("is in burning oil")]
    InFlames,
    #[display("gets paint on the windows")]
    Painted,
    #[display("has the plant shorted out")]
    Shorted,
    #[display("is saved by the surge protector")]
    SurgeStopped,
    #[display("has the engine die")]
    Seized,
    #[display("runs out of fuel")]
    OutOfFuel,
    #[display("overloads the plant, and loses a quarter of the top speed")]
    PlantCut,
    #[display("loses a missile")]
    LostMissile,
    #[display("loses the {_0} pod")]
    LostPod(Face),
    #[display("is caught in a fireball")]
    Engulfed,
    #[display("is shaken by a tornado")]
    InTornado,
    #[display("has a tornado shot apart")]
    LostTornado,
    #[display("takes to the air")]
    Jumped,
    #[display("stalls in deep water")]
    Flooded,
    #[display("sinks")]
    Sank,
    #[display("stalls")]
    Stalled,
    #[display("spins, without a tail rotor")]
    Spins,
    #[display("falls out of the sky")]
    Falls,
    #[display("crashes to the ground")]
    Crashed,
    #[display("flies off the map, and turns back")]
    LeftTheMap,
    #[display("jackknifes")]
    Jackknifed,
    #[display("loses the trailer")]
    LostTrailer,
    #[display("is steamrollered")]
    Steamrollered,
    /// The damage that follows is that of its fire.
    #[display("burns")]
    Burns,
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
    #[display("a wound at the wheel")]
    Wound,
    #[display("a lost tire")]
    Tire,
    #[display("a torn skirt")]
    Skirt,
    #[display("flames")]
    Flames,
    #[display("a tornado")]
    Tornado,
    #[display("slicks on a slippery patch")]
    Slicks,
    #[display("the landing")]
    Landing,
    #[display("the stall")]
    Stall,
    #[display("a curb")]
    Curb,
    #[display("a small tree")]
    SmallTree,
    #[display("the water")]
    Water,
    #[display("running a vehicle over")]
    Steamroller,
    #[display("the loss of the trailer")]
    Uncoupling,
    #[display("a wave of dread")]
    Dread,
}

/// Something on a car that can take damage. People are counted by seat; in an event, by the seat that they began in.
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
    /// It can neither move nor fire; in a race, it cannot move.
    Disabled,
    Conceded,
    /// Its driver got out, in a match that is fought in cars.
    Abandoned,
    /// An aircraft has flown for ten turns without a weapon (AIR-04).
    Unarmed,
}
