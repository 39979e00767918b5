//! People out of their cars: getting out and in, running, flying, hand weapons and wounds.

pub(crate) mod crew;
pub(crate) mod doors;
pub(crate) mod flight;
pub(crate) mod gear;
pub(crate) mod seating;
#[cfg(test)]
mod tests;
pub(crate) mod walking;
mod wounds;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::arena::{Footprint, Grid, Tile};
use crate::rules::crash::Shaken;
use crate::rules::maneuver::Maneuver;
use crate::rules::on_foot::{ARMS_LENGTH, PERSON_HALF};
use crate::rules::{Degrees, Difficulty, Handling, Pose, Speed, Tick};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::driving::placement::Altitude;
use crate::sim::{Body, PersonId, PlayerId, VehicleId, Whereabouts};
use bevy::ecs::prelude::*;

/// A person who is this far into something solid is not merely touching it.
const WEDGED: f32 = 0.01;

/// An order to a person's body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Footwork {
    BailOut,
    /// One phase's run, crawl or hover toward a point.
    Move {
        toward: Vec2,
        sprint: bool,
    },
    LieDown,
    StandUp,
    Board(VehicleId),
    TakeOff,
    Land,
    Airspeed(Speed),
    Bank(Maneuver),
}

/// On a person who is on foot.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Walker {
    pub pose: Pose,
    /// Where the last phase began.
    pub from: Vec2,
    /// That of the last phase.
    pub speed: Speed,
    pub posture: Posture,
    /// The last turn in which they acted, and so could not move on.
    pub halted_in: Option<u32>,
    pub sprinted_in: Option<u32>,
    /// Phases of sprinting that have yet to be rested off.
    pub winded: u32,
    /// Squares of oil or ice crossed in a row.
    pub slick_squares: u32,
    pub gassed_through: Option<u32>,
    /// When burning oil last burned them.
    pub scalded: Option<Tick>,
    /// People move once a tick, so a move that is ordered in the first half of a split one waits here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Footwork>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Posture {
    #[default]
    Upright,
    Prone,
    Rising {
        until: Tick,
    },
    Boarding {
        car: VehicleId,
        until: Tick,
    },
    Flying(Wings),
    /// Out of play, after an ejection.
    Parachuting {
        until: Tick,
    },
}

impl Posture {
    /// The car that they are climbing into.
    pub(crate) fn door(self) -> Option<VehicleId> {
        if let Self::Boarding { car, .. } = self { Some(car) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wings {
    pub speed: Speed,
    pub status: Handling,
    pub altitude: Altitude,
    /// The phase from which they are in the other band.
    pub changes_band_at: Option<Tick>,
    pub changed_speed_in: Option<u32>,
    /// As for a car: for the turn, and for the phase.
    pub shaken: Shaken,
    pub jolts: Difficulty,
}

/// Something that a person does or suffers, other than a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    #[display("starts to lift the shell")]
    LiftsShell,
    #[display("bails out")]
    BailsOut,
    #[display("ejects")]
    Ejects,
    #[display("drops to the ground")]
    LiesDown,
    #[display("starts to get up")]
    StandsUp,
    #[display("starts to climb into a car")]
    OpensDoor,
    #[display("takes the wheel")]
    Boards,
    #[display("takes a seat")]
    TakesASeat,
    #[display("is pulled out of the car")]
    PulledOut,
    #[display("stays upright on the slick")]
    KeepsFooting,
    #[display("slips and falls")]
    Slips,
    #[display("steps on spikes")]
    StepsOnSpikes,
    #[display("is blinded by tear gas")]
    Gassed,
    #[display("is stunned by the blast")]
    Stunned,
    #[display("is carried miles away by a tornado")]
    CarriedOff,
    #[display("takes off")]
    TakesOff,
    #[display("comes in to land")]
    Descends,
    #[display("is thrown off course")]
    Veers,
    #[display("falls out of the sky")]
    Falls,
    #[display("reloads")]
    Reloads,
    #[display("sets a charge")]
    SetsCharge,
    #[display("fumbles with a charge")]
    BotchesCharge,
    #[display("sprays the fire")]
    Sprays,
    #[display("drops the grenade in the car")]
    DropsGrenade,
}

impl Walker {
    pub(crate) fn new(pose: Pose) -> Self {
        Self { pose, from: pose.at, ..Self::default() }
    }

    pub(crate) fn footprint(&self) -> Footprint {
        Footprint::upright(self.pose.at, PERSON_HALF)
    }

    pub(crate) fn wings(&self) -> Option<Wings> {
        if let Posture::Flying(wings) = self.posture { Some(wings) } else { None }
    }

    pub(crate) fn is_aloft(&self) -> bool {
        self.wings().is_some_and(|wings| wings.altitude == Altitude::Airborne)
    }

    pub(crate) fn is_in_play(&self) -> bool {
        !matches!(self.posture, Posture::Parachuting { .. })
    }

    pub(crate) fn is_down(&self) -> bool {
        matches!(self.posture, Posture::Prone | Posture::Rising { .. })
    }

    pub(crate) fn is_next_to(&self, thing: Footprint) -> bool {
        !self.is_aloft() && thing.nearest_point(self.pose.at).distance(self.pose.at) <= ARMS_LENGTH
    }
}

impl Solids<'_, '_> {
    /// Of someone on foot, conscious or not.
    pub(crate) fn walker(&self, id: PersonId) -> Option<Walker> {
        self.crews.walker(id).filter(|it| it.is_in_play() && !self.crews.get(id).is_carried_off)
    }

    /// The car that a person is in, or else themselves.
    pub(crate) fn body_of(&self, id: PersonId) -> Body {
        self.crews.seat_of(id).map_or(Body::Person(id), |(car, _)| Body::Car(car))
    }

    pub(crate) fn pose_of(&self, id: PersonId) -> Pose {
        match self.crews.whereabouts(id) {
            Whereabouts::Aboard { car, .. } => self.places[car].pose,
            Whereabouts::Afoot(walker) => walker.pose,
        }
    }

    /// Conscious or not.
    pub(crate) fn all_walkers(&self) -> Vec<PersonId> {
        self.stage.people().filter(|&id| self.walker(id).is_some()).collect()
    }

    /// Those on foot who are conscious.
    pub(crate) fn people_on_foot(&self) -> impl Iterator<Item = (PersonId, Walker)> {
        let ids = (!self.crews.are_all_aboard()).then(|| self.stage.people()).into_iter().flatten();
        ids.filter(|&id| self.crews.get(id).is_conscious())
            .filter_map(|id| Some((id, self.crews.walker(id).filter(Walker::is_in_play)?)))
    }

    /// What a player chiefly fights as: their lead on foot, or the car that their lead is in.
    pub(crate) fn fighter(&self, player: PlayerId) -> Body {
        self.body_of(self.crews.lead(player))
    }

    /// Those of them who can be harmed.
    pub(crate) fn exposed_people(&self) -> impl Iterator<Item = (PersonId, Walker)> {
        self.people_on_foot().filter(|&(id, _)| !self.crews.get(id).is_desolid())
    }

    /// Those of them who are on the ground, and of whom `is_caught` holds.
    pub(crate) fn people_where(&self, is_caught: impl Fn(Footprint) -> bool) -> Vec<PersonId> {
        let grounded = self.exposed_people().filter(|(_, walker)| !walker.is_aloft());
        grounded.filter(|(_, walker)| is_caught(walker.footprint())).map(|(id, _)| id).collect()
    }

    pub(crate) fn change_walker(&mut self, id: PersonId, change: impl FnOnce(&mut Walker)) {
        self.crews.change_walker(id, change);
    }

    pub(crate) fn has_room_for_a_person(&self, at: Vec2) -> bool {
        let body = Footprint::upright(at, PERSON_HALF - WEDGED);
        self.stage.arena.tiles.get(Grid::cell(at)) != Tile::Wall
            && self.solids_near(body, 0.0, Altitude::Ground).all(|(_, solid)| !body.overlaps(solid))
    }

    /// Puts a person on the free spot nearest to `wanted`.
    pub(crate) fn set_down(&mut self, id: PersonId, wanted: Vec2) {
        let reach = (self.stage.arena.size().length() * 8.0) as u32;
        let ring = |ring: u32| {
            (0..12).map(move |spoke| Degrees(30.0 * spoke as f32).direction() * ring as f32 / 8.0)
        };
        let spot = (0..reach)
            .flat_map(ring)
            .map(|offset| wanted + offset)
            .find(|&it| self.has_room_for_a_person(it));
        self.change_walker(id, |walker| walker.pose.at = spot.unwrap_or(wanted));
    }
}
