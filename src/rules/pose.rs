//! Where a body stands, and the two ways in which it can move. Lengths are map inches.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::Degrees;

/// Half the length and half the width of a car (BAS-03).
pub(crate) const CAR_HALF: Vec2 = Vec2::new(0.5, 0.25);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Way {
    #[display("left")]
    Left,
    #[display("right")]
    Right,
}

impl Way {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The way of a signed angle or sideways distance: positive is left.
    pub(crate) fn of(amount: f32) -> Self {
        if amount < 0.0 { Self::Right } else { Self::Left }
    }

    pub(crate) fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub(crate) fn opposite(self) -> Self {
        Self::of(-self.sign())
    }

    pub(crate) fn turn(self, angle: Degrees) -> Degrees {
        angle.times(self.sign())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub at: Vec2,
    pub heading: Degrees,
}

impl Pose {
    pub(crate) fn new(at: Vec2, heading: Degrees) -> Self {
        Self { at, heading: heading.as_heading() }
    }

    /// The map position of a point given as (ahead, to the left).
    pub(crate) fn point(self, local: Vec2) -> Vec2 {
        self.at + self.heading.direction().rotate(local)
    }

    /// A map position as (ahead, to the left).
    pub(crate) fn local(self, point: Vec2) -> Vec2 {
        (-self.heading).direction().rotate(point - self.at)
    }

    /// The corners of a box of this half-size, counterclockwise from the front left.
    pub(crate) fn corners(self, half: Vec2) -> [Vec2; 4] {
        let facing = self.heading.direction();
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, y)| self.at + facing.rotate(half * Vec2::new(x, y)))
    }

    /// The turn that would point the nose at `point`.
    pub(crate) fn bearing(self, point: Vec2) -> Degrees {
        self.heading.to(Degrees::of(point - self.at))
    }

    /// The same place, facing the way that a car in reverse travels (BAS-17).
    pub(crate) fn traveling(self, reverse: bool) -> Self {
        if reverse { Self::new(self.at, self.heading + Degrees::HALF_TURN) } else { self }
    }

    pub(crate) fn after(self, leg: Leg) -> Self {
        match leg {
            Leg::Slide(by) => Self { at: self.at + by, ..self },
            Leg::Turn { about, angle } => {
                Self::new(about + angle.direction().rotate(self.at - about), self.heading + angle)
            }
        }
    }
}

/// One piece of a move. Every maneuver, skid and spin is a short list of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    Slide(Vec2),
    Turn { about: Vec2, angle: Degrees },
}

impl Leg {
    pub(crate) fn along(course: Degrees, inches: f32) -> Self {
        Self::Slide(course.direction() * inches)
    }

    pub(crate) fn part(self, fraction: f32) -> Self {
        match self {
            Self::Slide(by) => Self::Slide(by * fraction),
            Self::Turn { about, angle } => Self::Turn { about, angle: angle.times(fraction) },
        }
    }
}
