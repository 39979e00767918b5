//! What each maneuver costs and where it leads (BAS-10 to BAS-17, COR-10).

use std::fmt;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{CAR_HALF, Degrees, Difficulty, Leg, Pose, Quarters, RuleSet, Speed, Way, hovercraft};

/// Each step of a bend is one more point of difficulty.
pub(crate) const BEND_STEP: Degrees = Degrees(15.0);

/// Angles and sideways distances are positive to the left of the direction of travel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Maneuver {
    /// `skid` is the length of a controlled skid to follow, or zero.
    Bend {
        angle: Degrees,
        skid: Quarters,
    },
    Swerve {
        angle: Degrees,
        skid: Quarters,
    },
    Drift {
        inches: f32,
    },
    /// About the rear corner on the inside of the turn, unless `wide`.
    Pivot {
        angle: Degrees,
        wide: bool,
    },
    Bootlegger {
        way: Way,
    },
    TStop {
        way: Way,
    },
    /// A hovercraft, or a helicopter that hovers, turns about its center after any move (AIR-22, AIR-27).
    Yaw {
        angle: Degrees,
    },
}

impl Maneuver {
    pub(crate) fn bend(angle: Degrees) -> Self {
        Self::Bend { angle, skid: Quarters::ZERO }
    }

    pub(crate) fn pivot(angle: Degrees) -> Self {
        Self::Pivot { angle, wide: false }
    }

    /// Whether the rules know a maneuver of this size at all.
    pub(crate) fn is_well_formed(self) -> bool {
        match self {
            Self::Bend { angle, skid } | Self::Swerve { angle, skid } => {
                angle.abs().rounded() > Degrees::ZERO
                    && angle.abs() <= Degrees::RIGHT_ANGLE
                    && (Quarters::ZERO..=Quarters::INCH).contains(&skid)
            }
            Self::Yaw { angle } => {
                angle.abs().rounded() > Degrees::ZERO && angle.abs() <= Degrees::RIGHT_ANGLE
            }
            Self::Drift { inches } => inches != 0.0 && inches.abs() <= 0.5,
            Self::Pivot { angle, .. } => angle.abs() <= Degrees::HALF_TURN,
            Self::Bootlegger { .. } | Self::TStop { .. } => true,
        }
    }

    /// Before reverse, surface and driver are counted.
    pub(crate) fn difficulty(self, speed: Speed) -> Difficulty {
        let steps = |angle: Degrees| (angle.abs().rounded().0 / BEND_STEP.0).ceil() as i32;
        Difficulty(match self {
            Self::Bend { angle, skid } => steps(angle) + skid.0,
            Self::Swerve { angle, skid } => steps(angle) + 1 + skid.0,
            Self::Drift { inches } if inches.abs() <= 0.25 => 1,
            Self::Drift { .. } => 3,
            Self::Pivot { .. } => 0,
            Self::Yaw { angle } => hovercraft::yaw_difficulty(angle, speed).0,
            Self::Bootlegger { .. } => 7,
            Self::TStop { .. } => speed.tens(),
        })
    }

    /// How far the first move of the maneuver turns the car.
    pub(crate) fn turn(self) -> Degrees {
        match self {
            Self::Bend { angle, .. }
            | Self::Swerve { angle, .. }
            | Self::Pivot { angle, .. }
            | Self::Yaw { angle } => angle,
            Self::Drift { .. } => Degrees::ZERO,
            Self::Bootlegger { way } | Self::TStop { way } => way.turn(Degrees::RIGHT_ANGLE),
        }
    }

    /// The first move of the maneuver, for a car at `travel` (facing the way that it goes) with `length` to cover.
    /// It turns about a point an inch behind its nose, which is `nose` inches ahead of its center (BAS-109).
    pub(crate) fn legs(self, travel: Pose, nose: f32, length: Quarters) -> [Leg; 2] {
        let angle = self.turn();
        let inside = Way::of(angle.0).sign();
        let rear_corner = |side: f32| Vec2::new(nose - 2.0 * CAR_HALF.x, CAR_HALF.y * side);
        let (shift, pivot) = match self {
            Self::Bend { .. } => (Vec2::X * length.inches(), rear_corner(inside)),
            Self::Swerve { .. } => (Vec2::new(1.0, -0.25 * inside), rear_corner(inside)),
            Self::Drift { inches } => (Vec2::new(1.0, inches), Vec2::ZERO),
            Self::Pivot { wide, .. } => (Vec2::X * 0.25, rear_corner(if wide { -inside } else { inside })),
            Self::Bootlegger { .. } => (Vec2::new(1.5, -0.25 * inside), Vec2::ZERO),
            Self::TStop { .. } | Self::Yaw { .. } => (Vec2::X * length.inches(), Vec2::ZERO),
        };
        [
            Leg::Slide(travel.heading.direction().rotate(shift)),
            Leg::Turn { about: travel.point(shift + pivot), angle },
        ]
    }

    /// The same in the air, where it turns about its center (AIR-21, AIR-24).
    pub(crate) fn legs_in_flight(self, travel: Pose, length: Quarters) -> [Leg; 2] {
        let [slide, _] = self.legs(travel, CAR_HALF.x, length);
        [slide, Leg::Turn { about: travel.after(slide).at, angle: self.turn() }]
    }
}

/// The second move of a bootlegger that began along `course` (BAS-14).
pub(crate) fn bootlegger_finish(at: Vec2, course: Degrees, way: Way) -> [Leg; 2] {
    let by = course.direction().rotate(Vec2::new(1.5, 0.75 * way.sign()));
    [Leg::Slide(by), Leg::Turn { about: at + by, angle: way.turn(Degrees::RIGHT_ANGLE) }]
}

/// The hardest maneuver allowed at a speed, where the rule set has a limit (COR-10).
pub(crate) fn hardest_allowed(rules: RuleSet, speed: Speed) -> Option<Difficulty> {
    let limit = match speed.abs().as_mph() {
        ..=7.5 => 6,
        ..=15.0 => 4,
        ..=55.0 => 3,
        ..=115.0 => 2,
        _ => 1,
    };
    (rules == RuleSet::Cornell).then_some(Difficulty(limit))
}

/// How far a car may be steered in one turn, where the rule set has a limit (COR-11).
pub(crate) fn steering_limit(rules: RuleSet) -> Option<Degrees> {
    (rules == RuleSet::Cornell).then_some(Degrees::RIGHT_ANGLE)
}

impl fmt::Display for Maneuver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, way) = (self.turn().abs(), Way::of(self.turn().0));
        match *self {
            Self::Bend { .. } => write!(f, "{size} bend {way}")?,
            Self::Swerve { .. } => write!(f, "{size} swerve {way}")?,
            Self::Drift { inches } if inches.abs() <= 0.25 => write!(f, "drift {}", Way::of(inches))?,
            Self::Drift { inches } => write!(f, "steep drift {}", Way::of(inches))?,
            Self::Pivot { .. } => write!(f, "{size} pivot {way}")?,
            Self::Yaw { .. } => write!(f, "{size} yaw {way}")?,
            Self::Bootlegger { .. } => write!(f, "bootlegger {way}")?,
            Self::TStop { .. } => write!(f, "T-stop {way}")?,
        }
        match *self {
            Self::Bend { skid, .. } | Self::Swerve { skid, .. } if skid > Quarters::ZERO => {
                write!(f, " into a {}\" skid", skid.inches())
            }
            _ => Ok(()),
        }
    }
}
