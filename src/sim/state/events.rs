//! What happened in a phase, with its dice.

use bevy::ecs::resource::Resource;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::character::Ability;
use crate::character::mutation::Act;
use crate::garage::{DeviceId, Family, PartId};
use crate::rules::GatePoints;
use crate::rules::collision::Kind;
use crate::rules::crash::{Crash, Table};
use crate::rules::maneuver::Maneuver;
use crate::rules::to_hit::Odds;
use crate::rules::{DamageDice, Degrees, Difficulty, Face, Handling, Height, Points, Roll, Seconds, Speed};
use crate::sim::{
    Body, Cause, CounterKind, Critical, Deed, Item, Knockout, PersonId, Play, PlayerId, Refusal, Spot,
    Trouble, VehicleId, Who,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum Event {
    Reflexes {
        player: PlayerId,
        total: i32,
        bonus: Handling,
    },
    Refused {
        who: Who,
        reason: Refusal,
    },
    SpeedChanged {
        car: VehicleId,
        from: Speed,
        to: Speed,
    },
    /// Speed lost without the driver's say.
    Slowed {
        car: VehicleId,
        to: Speed,
    },
    Maneuvered {
        car: VehicleId,
        maneuver: Maneuver,
    },
    /// Grip was drained. If `roll` failed, `table` is rolled on next, with `modifier`.
    Strained {
        who: Who,
        cause: Cause,
        difficulty: Difficulty,
        status: Handling,
        roll: Option<Roll>,
        table: Table,
        modifier: i32,
    },
    Fishtailed {
        car: VehicleId,
        dice: i32,
        modifier: i32,
        swing: Degrees,
    },
    Crashed {
        car: VehicleId,
        dice: i32,
        modifier: i32,
        result: Crash,
    },
    /// Without a `swing`, an aircraft was shoved sideways.
    Veered {
        car: VehicleId,
        dice: i32,
        modifier: i32,
        swing: Degrees,
    },
    /// Up or down, but for a crash.
    Climbed {
        car: VehicleId,
        from: Height,
        to: Height,
    },
    SpinRecovery {
        car: VehicleId,
        roll: Option<Roll>,
    },
    /// `who` is the rammer, and `face` is where it was struck.
    Collided {
        who: Who,
        with: Body,
        kind: Kind,
        speed: Speed,
        dice: DamageDice,
        roll: Points,
        face: Face,
        at: Vec2,
    },
    Concussion {
        car: VehicleId,
        seat: usize,
        roll: Roll,
    },
    Fired {
        car: VehicleId,
        weapon: PartId,
        target: Body,
        spot: Spot,
        odds: Odds,
        roll: Roll,
        damage: Option<Points>,
    },
    /// An unaimed shot with nothing in its way; it ends at `at`.
    FiredWide {
        car: VehicleId,
        weapon: PartId,
        at: Vec2,
    },
    Automatic {
        car: VehicleId,
        weapon: PartId,
        on: bool,
    },
    Damaged {
        who: Who,
        item: Item,
        lost: Points,
        left: Points,
        by: Option<PlayerId>,
    },
    /// A rolling or vaulting car came down on this face.
    Tumbled {
        car: VehicleId,
        onto: Face,
    },
    Dropped {
        car: VehicleId,
        kind: CounterKind,
    },
    Broke {
        who: Who,
        fixture: usize,
    },
    TookTheWheel {
        car: VehicleId,
        seat: usize,
    },
    KnockedOut {
        player: PlayerId,
        cause: Knockout,
    },
    Laid {
        car: VehicleId,
        weapon: PartId,
        kind: CounterKind,
    },
    /// A guided missile. Its roll to hit is a `Fired` when it arrives.
    Launched {
        car: VehicleId,
        weapon: PartId,
        target: Body,
    },
    /// A shot at the ground, meant for `aim`.
    Scattered {
        car: VehicleId,
        weapon: PartId,
        odds: Odds,
        roll: Roll,
        aim: Vec2,
        at: Vec2,
    },
    /// The car met spikes or mines, which go off on `highest` or less.
    Tripped {
        car: VehicleId,
        kind: CounterKind,
        at: Vec2,
        highest: i32,
        die: i32,
    },
    /// A mine, a grenade, a stray missile or a whole car blew up.
    Burst {
        who: Who,
        at: Vec2,
        inches: f32,
    },
    Used {
        car: VehicleId,
        device: DeviceId,
        on: bool,
    },
    /// A device changed its speed.
    Shoved {
        car: VehicleId,
        to: Speed,
    },
    Critical {
        car: VehicleId,
        total: i32,
        critical: Critical,
    },
    /// A roll that brings `trouble` on `highest` or less.
    Chanced {
        car: VehicleId,
        trouble: Trouble,
        total: i32,
        highest: i32,
    },
    Befell {
        who: Who,
        trouble: Trouble,
    },
    /// The power activates if `total` is `highest` or less.
    Attempted {
        player: PlayerId,
        power: Ability,
        total: i32,
        highest: i32,
    },
    /// A weapon power's roll to hit. A fireball comes down `at` a point, and has no damage of its own.
    Hurled {
        player: PlayerId,
        power: Ability,
        target: Body,
        spot: Spot,
        odds: Odds,
        roll: Roll,
        damage: Option<Points>,
        at: Vec2,
    },
    Lapsed {
        player: PlayerId,
        power: Ability,
    },
    Teleported {
        player: PlayerId,
        from: Vec2,
        to: Vec2,
    },
    /// A roll to hit with a piece of gear; only a gun has a `family`. A shot at the ground comes down `at` a point.
    Wielded {
        person: PersonId,
        name: String,
        family: Option<Family>,
        target: Body,
        spot: Spot,
        odds: Odds,
        roll: Roll,
        damage: Option<Points>,
        at: Vec2,
    },
    Did {
        person: PersonId,
        deed: Deed,
        roll: Option<Roll>,
    },
    TookGate {
        car: VehicleId,
        speed: Speed,
        points: GatePoints,
    },
    TooSlowForGate {
        car: VehicleId,
        speed: Speed,
    },
    ScoredKnockout {
        player: PlayerId,
        victim: PlayerId,
        points: GatePoints,
    },
    /// `time` is how long the lap took.
    Lapped {
        car: VehicleId,
        lap: u32,
        time: Seconds,
    },
    Repaired {
        car: VehicleId,
        item: Item,
        left: Points,
    },
    /// A mutation acted by itself, `on` its own player or a rival.
    Reacted {
        player: PlayerId,
        name: String,
        act: Act,
        on: PlayerId,
    },
    /// It works if the `die` is `under` the attribute, and then has a `score` and costs `strain`.
    Overcharged {
        player: PlayerId,
        name: String,
        die: i32,
        under: i32,
        score: Option<i32>,
        strain: i32,
    },
    /// A save against radiation.
    Irradiated {
        player: PlayerId,
        class: u8,
        die: i32,
        needs: i32,
    },
    /// Something that only happens in Burning Rubber.
    Played {
        car: VehicleId,
        play: Play,
    },
}

impl Event {
    /// The damage that it shows to have been taken.
    pub(crate) fn lost(&self) -> Points {
        if let Self::Damaged { lost, .. } = self { *lost } else { Points::ZERO }
    }

    /// The weapon whose trigger it shows to have been pulled.
    pub(crate) fn weapon(&self) -> Option<PartId> {
        match *self {
            Self::Fired { weapon, .. }
            | Self::FiredWide { weapon, .. }
            | Self::Laid { weapon, .. }
            | Self::Launched { weapon, .. }
            | Self::Played { play: Play::Shot { weapon, .. }, .. }
            | Self::Scattered { weapon, .. } => Some(weapon),
            _ => None,
        }
    }

    /// What a roll to hit was made against, and its damage if it hit.
    pub(crate) fn shot(&self) -> Option<(Body, Option<Points>)> {
        match *self {
            Self::Fired { target, damage, .. }
            | Self::Hurled { target, damage, .. }
            | Self::Wielded { target, damage, .. } => Some((target, damage)),
            Self::Played { play: Play::Shot { target, hit_dice, .. }, .. } => {
                Some((Body::Car(target), (hit_dice > 0).then_some(Points(hit_dice))))
            }
            _ => None,
        }
    }

    /// The check that it turned on, with its dice.
    pub(crate) fn roll(&self) -> Option<&Roll> {
        match self {
            Self::Strained { roll, .. } | Self::SpinRecovery { roll, .. } | Self::Did { roll, .. } => {
                roll.as_ref()
            }
            Self::Concussion { roll, .. }
            | Self::Fired { roll, .. }
            | Self::Scattered { roll, .. }
            | Self::Hurled { roll, .. }
            | Self::Wielded { roll, .. } => Some(roll),
            _ => None,
        }
    }

    /// Whoever did it, or whom it happened to.
    pub(crate) fn who(&self) -> Who {
        match *self {
            Self::SpeedChanged { car, .. }
            | Self::Slowed { car, .. }
            | Self::Maneuvered { car, .. }
            | Self::Fishtailed { car, .. }
            | Self::Crashed { car, .. }
            | Self::Veered { car, .. }
            | Self::Climbed { car, .. }
            | Self::SpinRecovery { car, .. }
            | Self::Concussion { car, .. }
            | Self::Fired { car, .. }
            | Self::FiredWide { car, .. }
            | Self::Automatic { car, .. }
            | Self::Tumbled { car, .. }
            | Self::Dropped { car, .. }
            | Self::TookTheWheel { car, .. }
            | Self::Laid { car, .. }
            | Self::Launched { car, .. }
            | Self::Scattered { car, .. }
            | Self::Tripped { car, .. }
            | Self::Used { car, .. }
            | Self::Shoved { car, .. }
            | Self::Critical { car, .. }
            | Self::Chanced { car, .. }
            | Self::Lapped { car, .. }
            | Self::TookGate { car, .. }
            | Self::TooSlowForGate { car, .. }
            | Self::Repaired { car, .. }
            | Self::Played { car, .. } => car.into(),
            Self::Reflexes { player, .. }
            | Self::KnockedOut { player, .. }
            | Self::ScoredKnockout { player, .. }
            | Self::Attempted { player, .. }
            | Self::Hurled { player, .. }
            | Self::Lapsed { player, .. }
            | Self::Teleported { player, .. }
            | Self::Reacted { player, .. }
            | Self::Overcharged { player, .. }
            | Self::Irradiated { player, .. } => player.into(),
            Self::Did { person, .. } | Self::Wielded { person, .. } => person.into(),
            Self::Strained { who, .. }
            | Self::Collided { who, .. }
            | Self::Damaged { who, .. }
            | Self::Befell { who, .. }
            | Self::Burst { who, .. }
            | Self::Broke { who, .. }
            | Self::Refused { who, .. } => who,
        }
    }

    /// The car that did it, or that it happened to.
    pub(crate) fn car(&self) -> Option<VehicleId> {
        if let Who::Car(car) = self.who() { Some(car) } else { None }
    }
}

/// The events of the phase so far, in the order in which they happened.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Log(pub Vec<Event>);

impl Log {
    pub(crate) fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    pub(crate) fn befall(&mut self, who: impl Into<Who>, trouble: Trouble) {
        self.push(Event::Befell { who: who.into(), trouble });
    }

    pub(crate) fn did(&mut self, person: PersonId, deed: Deed) {
        self.push(Event::Did { person, deed, roll: None });
    }

    pub(crate) fn note_refusal(&mut self, who: impl Into<Who>, outcome: Result<(), Refusal>) {
        outcome.unwrap_or_else(|reason| self.refuse(who, reason));
    }

    pub(crate) fn refuse(&mut self, who: impl Into<Who>, reason: Refusal) {
        self.push(Event::Refused { who: who.into(), reason });
    }
}
