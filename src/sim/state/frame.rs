//! All that the view draws of one phase. Replays store these, so a change needs a default, or a step in `replay/upgrade.rs`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::rules::{
    Beat, Build, Degrees, Face, Faces, Handling, Height, Points, Pose, Seconds, Span, Speed, Tick,
};
use crate::sim::LitGates;
use crate::sim::damage::hull::Gun;
use crate::sim::driving::placement::{Placement, Trailer};
use crate::sim::people::crew::{FULL_HEALTH, WOUNDED};

use crate::sim::{
    Aura, Body, Bomb, ByCar, Cast, Critical, DiceCarState, Event, Floor, Knockout, Missile, PersonId,
    PlayerId, Progress, Record, Setup, Stance, Standing, Switch, Toll, Tornado, VehicleId, Verdict, Walker,
    Whereabouts, Who,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// The tick that it ends in. Tick 0 is the starting line-up, and takes no time.
    pub phase: Tick,
    #[serde(default, skip_serializing_if = "Span::is_usual")]
    pub span: Span,
    pub start: Seconds,
    pub duration: Seconds,
    /// As they stand at the end of the phase.
    pub cars: ByCar<CarFrame>,
    /// Crew by crew.
    pub people: Vec<PersonFrame>,
    pub records: Vec<Record>,
    /// A recording stores only how they changed.
    #[serde(skip)]
    pub counters: Floor,
    /// The fixtures that are gone, by index.
    pub broken: Vec<usize>,
    pub events: Vec<Event>,
    pub verdict: Option<Verdict>,
    #[serde(rename = "flights", default, skip_serializing_if = "Vec::is_empty")]
    pub missiles: Vec<Missile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tornadoes: Vec<Tornado>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bombs: Vec<Bomb>,
    #[serde(default, skip_serializing_if = "Standing::is_fresh")]
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gates: Option<LitGates>,
    #[serde(rename = "flesh", default, skip_serializing_if = "Vec::is_empty")]
    pub tolls: Vec<Toll>,
}

/// One piece of a car's path: about an inch of its move, or a shove.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stride {
    /// Where it ends.
    pub pose: Pose,
    pub inches: f32,
    /// Whether the tires were scrubbing.
    pub sliding: bool,
    /// How far a tractor is turned from its trailer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hitch: Option<Degrees>,
}

impl Stride {
    /// The way to the last pose is only drawn, and its last digits would be a tenth of a race's replay.
    pub(super) fn for_a_frame(strides: impl Iterator<Item = Self>) -> SmallVec<[Self; 2]> {
        let mut path: SmallVec<[Self; 2]> = strides.collect();
        for stride in path.iter_mut().rev().skip(1) {
            stride.pose.at = (stride.pose.at * 100.0).round() / 100.0;
        }
        path.iter_mut().for_each(|it| it.inches = (it.inches * 1000.0).round() / 1000.0);
        path
    }

    pub(crate) fn to(place: &Placement, inches: f32, sliding: bool) -> Self {
        Self { pose: place.pose, inches, sliding, hitch: place.hitched().map(|_| place.hitch_angle()) }
    }
}

/// One is made for each car in each phase, so its lists have room in place for what most cars need.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CarFrame {
    pub pose: Pose,
    pub path: SmallVec<[Stride; 2]>,
    pub speed: Speed,
    pub handling: Handling,
    pub best_handling: Handling,
    pub stance: Stance,
    pub airborne: bool,
    /// An aircraft's altitude, and whether it is off the map.
    #[serde(default, skip_serializing_if = "Height::is_zero")]
    pub height: Height,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_away: bool,
    pub resting_on: Face,
    pub armor: Faces<Points>,
    pub parts: SmallVec<[Points; 12]>,
    pub guns: SmallVec<[GunFrame; 3]>,
    pub charge: u32,
    /// `None` once it has been left for another.
    pub controller: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "Condition::is_sound")]
    pub condition: Condition,
    /// One for each device.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub switches: Vec<Switch>,

    #[serde(default, skip_serializing_if = "Progress::is_none")]
    pub progress: Progress,
    /// Boxed, since it is as large as the rest and few matches have it.
    #[serde(rename = "runner", default, skip_serializing_if = "Option::is_none")]
    pub(super) dice_car: Option<Box<DiceCarState>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trailer: Option<Trailer>,
}

/// What ails a car besides lost points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Condition {
    pub burning: bool,
    /// The sum of its live fire modifiers.
    pub heat: i32,
    pub painted: bool,
    pub engine_is_dead: bool,
    pub criticals: Vec<Critical>,
    pub lost_pods: Vec<Face>,
    pub shell_is_up: bool,
}

impl Condition {
    fn is_sound(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GunFrame {
    pub shots: Option<u32>,
    pub automatic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PersonFrame {
    pub id: PersonId,
    pub whereabouts: Whereabouts,
    pub health: Points,
    pub body_armor: Points,
    /// In the phase to come.
    pub stunned: bool,
    /// Whether their action is still to be had in the phase to come.
    pub ready: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aura: Option<Aura>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_carried_off: bool,
}

impl GunFrame {
    pub(crate) fn of(gun: &Gun) -> Self {
        Self { shots: gun.shots, automatic: gun.automatic }
    }
}

impl PersonFrame {
    pub(crate) const FULL_HEALTH: Points = FULL_HEALTH;
    /// The least health of someone conscious.
    pub(crate) const WOUNDED: Points = WOUNDED;

    pub(crate) fn is_conscious(&self) -> bool {
        self.health >= WOUNDED && !self.is_carried_off
    }

    /// Conscious or not.
    pub(crate) fn walker(&self) -> Option<Walker> {
        self.whereabouts.walker()
    }

    pub(crate) fn body(&self) -> Body {
        self.whereabouts.car().map_or(Body::Person(self.id), Body::Car)
    }
}

impl Frame {
    pub(crate) fn car(&self, id: VehicleId) -> &CarFrame {
        &self.cars[id]
    }

    /// The car that a player has in this phase.
    pub(crate) fn car_of(&self, player: PlayerId) -> Option<VehicleId> {
        self.cars.ids().find(|&id| self.car(id).controller == Some(player))
    }

    pub(crate) fn player_of(&self, who: impl Into<Who>) -> Option<PlayerId> {
        who.into().player(|car| self.car(car).controller)
    }

    /// What a player, their people and their car did, and what happened to them.
    pub(crate) fn events_of(&self, player: PlayerId) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.iter().filter(move |event| self.player_of(event.who()) == Some(player))
    }

    pub(crate) fn record(&self, player: PlayerId) -> Record {
        self.records[player.index()]
    }

    pub(crate) fn is_out(&self, player: PlayerId) -> bool {
        self.record(player).out.is_some()
    }

    /// Why a car is out of the fight.
    pub(crate) fn fate(&self, car: VehicleId) -> Option<Knockout> {
        self.car(car).controller.map_or(Some(Knockout::Abandoned), |player| self.record(player).out)
    }

    pub(crate) fn person(&self, id: PersonId) -> &PersonFrame {
        self.people.iter().find(|it| it.id == id).expect("the person is in the match")
    }

    /// The driver first.
    pub(crate) fn crew(&self, player: PlayerId) -> impl Iterator<Item = &PersonFrame> {
        self.people.iter().filter(move |it| it.id.player == player)
    }

    /// The first of a player's people who is conscious, or else the driver.
    pub(crate) fn lead(&self, player: PlayerId) -> &PersonFrame {
        self.crew(player).find(|it| it.is_conscious()).unwrap_or(self.person(player.driver()))
    }

    /// Where a person is, on foot or in a car.
    pub(crate) fn pose(&self, id: PersonId) -> Pose {
        match self.person(id).whereabouts {
            Whereabouts::Aboard { car, .. } => self.car(car).pose,
            Whereabouts::Afoot(walker) => walker.pose,
        }
    }

    pub(crate) fn aboard(&self, car: VehicleId) -> impl Iterator<Item = &PersonFrame> {
        self.people.iter().filter(move |it| it.whereabouts.car() == Some(car))
    }

    pub(crate) fn cast<'a>(&self, setup: &'a Setup) -> Cast<'a> {
        Cast::new(setup, |car| self.car(car).controller)
    }

    pub(crate) fn beat(&self) -> Beat {
        Beat { tick: self.phase, span: self.span }
    }

    pub(crate) fn end(&self) -> Seconds {
        self.start + self.duration
    }

    /// Its end as it is reported, free of the rounding error in that sum.
    pub(crate) fn time_played(&self) -> Seconds {
        if self.beat().ends_tick() { self.phase.end() } else { self.end() }
    }
}

impl CarFrame {
    pub(crate) fn dice_car(&self) -> &DiceCarState {
        static NO_DICE: LazyLock<DiceCarState> = LazyLock::new(DiceCarState::default);
        self.dice_car.as_deref().unwrap_or(&NO_DICE)
    }

    pub(crate) fn place(&self, build: Build) -> Placement {
        Placement { trailer: self.trailer, ..Placement::new(build, self.pose) }
    }
}
