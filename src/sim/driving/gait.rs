//! How a car is moving when it is not simply driving (BAS-30 to BAS-36).
//!
//! Each way is a component with its own system. A [`Gait`] is all of them as one value: for asking which a car has,
//! for changing one for another, and for storing.

use bevy::ecs::prelude::*;
use bevy::ecs::query::ROQueryItem;
use serde::{Deserialize, Serialize};

use super::Driving;
use super::hovercraft::Slipping;
use super::jumps::Leaping;
use super::maneuvers::{Bootlegging, TStopping};
use super::placement::{Altitude, Placement};
use super::rolls_and_vaults::{Rolling, Vaulting};
use super::skids::Skidding;
use super::spins::Spinning;
use super::towing::Jackknifed;
use crate::rules::Degrees;
use crate::rules::crash::Crash;
use crate::rules::skid::Skid;
use crate::sim::flying::altitude::Climbing;
use crate::sim::flying::plunging::Plunging;
use crate::sim::state::sparse::SparseState;
use crate::sim::state::vehicle::Motion;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gait {
    pub slide: Slide,
    pub looming: Option<Looming>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leap: Option<Leaping>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub climb: Option<Climbing>,
}

/// What is under way: one at most, since a crashing car keeps only the worse result. Each has a `course`, which is
/// the old one, along which the car keeps going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Slide {
    #[default]
    None,
    Skid(Skidding),
    Spin(Spinning),
    Roll(Rolling),
    Vault(Vaulting),
    TStop(TStopping),
    Bootlegger(Bootlegging),
    Jackknife(Jackknifed),
    Slip(Slipping),
    Plunge(Plunging),
}

/// On a car that has any of a gait's components, so that one look shows that most cars have none.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Unsettled;

type Slides = (
    Option<&'static Skidding>,
    Option<&'static Spinning>,
    Option<&'static Rolling>,
    Option<&'static Vaulting>,
    Option<&'static Plunging>,
    Option<&'static Slipping>,
    Option<&'static TStopping>,
    Option<&'static Bootlegging>,
    Option<&'static Jackknifed>,
);

/// A result that starts with the car's next move.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub(crate) struct Looming {
    pub course: Degrees,
    /// How far the maneuver that led to it was turning the car.
    pub turn: Degrees,
    /// How far a fishtail turns the nose.
    pub swing: Degrees,
    pub crash: Option<Crash>,
    pub controlled: Option<Skid>,
}

/// A gait, as far as an onlooker can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stance {
    #[default]
    Driving,
    Skidding,
    Stunting,
    Spinning,
    Rolling,
    Vaulting,
    Falling,
}

impl Looming {
    pub(crate) fn along(course: Degrees, turn: Degrees) -> Self {
        Self { course, turn, swing: Degrees::ZERO, crash: None, controlled: None }
    }
}

impl Slide {
    pub(crate) fn course(mut self) -> Option<Degrees> {
        self.course_mut().copied()
    }

    pub(crate) fn course_mut(&mut self) -> Option<&mut Degrees> {
        match self {
            Self::None => None,
            Self::Skid(Skidding { course, .. })
            | Self::Spin(Spinning { course, .. })
            | Self::Roll(Rolling { course })
            | Self::Slip(Slipping { course })
            | Self::Plunge(Plunging { course, .. })
            | Self::Vault(Vaulting { course, .. })
            | Self::Jackknife(Jackknifed { course })
            | Self::TStop(TStopping { course, .. })
            | Self::Bootlegger(Bootlegging { course, .. }) => Some(course),
        }
    }

    pub(crate) fn stance(self) -> Stance {
        match self {
            Self::None | Self::Slip(_) => Stance::Driving,
            Self::TStop(_) | Self::Bootlegger(_) => Stance::Stunting,
            Self::Plunge(Plunging { spin: None, .. }) => Stance::Falling,
            _ => self.crash().map_or(Stance::Skidding, stance_of),
        }
    }

    fn crash(self) -> Option<Crash> {
        match self {
            Self::Skid(skid) => skid.crash,
            Self::Spin(_) | Self::Jackknife(_) | Self::Plunge(_) => Some(Crash::Spinout),
            Self::Roll(_) => Some(Crash::Roll),
            Self::Vault(_) => Some(Crash::Vault),
            Self::None | Self::Slip(_) | Self::TStop(_) | Self::Bootlegger(_) => None,
        }
    }
}

fn stance_of(crash: Crash) -> Stance {
    match crash {
        Crash::Spinout => Stance::Spinning,
        Crash::Roll => Stance::Rolling,
        Crash::Vault => Stance::Vaulting,
        _ => Stance::Skidding,
    }
}

impl Gait {
    /// Counting what is about to begin.
    pub(crate) fn stance(&self) -> Stance {
        let looming = self.looming.map(|looming| looming.crash.map_or(Stance::Skidding, stance_of));
        self.slide.stance().max(looming.unwrap_or(Stance::Driving))
    }

    pub(crate) fn is_jackknifed(&self) -> bool {
        matches!(self.slide, Slide::Jackknife(_))
    }

    pub(crate) fn is_spinning(&self) -> bool {
        matches!(self.slide, Slide::Spin(_))
    }

    /// Whether the car's next move is taken out of the driver's hands.
    pub(crate) fn is_upset(&self) -> bool {
        self.stance() != Stance::Driving
    }

    /// Any Table 1 result is worse than a plain fishtail, and a wider fishtail is worse than a narrower.
    pub(crate) fn keep_worse(&mut self, new: Looming) {
        let rank = |looming: Looming| (looming.crash, looming.crash.map_or(looming.swing.abs().0, |_| 0.0));
        let beats_slide = self.slide.crash().is_none_or(|crash| new.crash > Some(crash));
        if beats_slide && self.looming.is_none_or(|old| rank(new) > rank(old)) {
            self.looming = Some(new);
        }
    }
}

impl SparseState for Gait {
    type Components = (
        &'static Unsettled,
        Slides,
        Option<&'static Looming>,
        Option<&'static Leaping>,
        Option<&'static Climbing>,
    );

    fn gather((_, slides, looming, leap, climb): ROQueryItem<'_, '_, Self::Components>) -> Self {
        let slide = match slides {
            (Some(&it), ..) => Slide::Skid(it),
            (_, Some(&it), ..) => Slide::Spin(it),
            (_, _, Some(&it), ..) => Slide::Roll(it),
            (_, _, _, Some(&it), ..) => Slide::Vault(it),
            (.., Some(&it), _, _, _, _) => Slide::Plunge(it),
            (.., Some(&it), _, _, _) => Slide::Slip(it),
            (.., Some(&it), _, _) => Slide::TStop(it),
            (.., Some(&it), _) => Slide::Bootlegger(it),
            (.., Some(&it)) => Slide::Jackknife(it),
            _ => Slide::None,
        };
        Self { slide, looming: looming.copied(), leap: leap.copied(), climb: climb.copied() }
    }

    fn install(self, car: &mut EntityWorldMut) {
        car.remove::<(Skidding, Spinning, Rolling, Vaulting, TStopping, Bootlegging, Jackknifed, Slipping, Plunging)>();
        if self == Self::default() {
            car.remove::<Unsettled>()
        } else {
            car.insert(Unsettled)
        };
        self.looming.install(car);
        self.leap.install(car);
        self.climb.install(car);
        match self.slide {
            Slide::None => car,
            Slide::Skid(it) => car.insert(it),
            Slide::Spin(it) => car.insert(it),
            Slide::Roll(it) => car.insert(it),
            Slide::Vault(it) => car.insert(it),
            Slide::TStop(it) => car.insert(it),
            Slide::Bootlegger(it) => car.insert(it),
            Slide::Jackknife(it) => car.insert(it),
            Slide::Slip(it) => car.insert(it),
            Slide::Plunge(it) => car.insert(it),
        };
    }
}

pub(crate) fn any_stands_still(motions: Query<&Motion>) -> bool {
    motions.iter().any(|motion| motion.speed.is_zero())
}

/// A wreck stands still for the rest of the match, and needs nothing more.
pub(crate) fn any_has_to_settle(cars: Query<(&Motion, &Placement, Has<Unsettled>)>) -> bool {
    cars.iter().any(|(motion, place, is_unsettled)| {
        motion.speed.is_zero() && (is_unsettled || place.altitude == Altitude::Airborne)
    })
}

/// A car that has stopped has nothing left to skid, spin or fly with.
pub(crate) fn come_to_rest(mut driving: Driving) {
    for id in driving.car_ids() {
        let (is_at_rest, gait) = (driving.motions[id].speed.is_zero(), driving.gaits.of(id));
        let is_settled = driving.places[id].altitude != Altitude::Airborne;
        if is_at_rest && !matches!(gait.slide, Slide::Plunge(_)) && (is_settled || driving.touch_down(id)) {
            *driving.gaits.of_mut(id) = Gait { climb: gait.climb, ..Gait::default() };
        }
    }
}
