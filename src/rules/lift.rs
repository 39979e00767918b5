//! What holds a vehicle up, which decides the maneuvers that it has (BAS-14, AIR-21 to AIR-27).

use super::crash::Table;
use super::hovercraft::YAW_STEP;
use super::maneuver::{BEND_STEP, Maneuver};
use super::{Class, Degrees, Difficulty, Height, Quarters, Speed, aircraft};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lift {
    /// An aircraft's too, on the ground.
    Wheels,
    Cushion,
    /// A slow helicopter's.
    Hover,
    Rotor,
    Wings,
}

impl Lift {
    pub(crate) fn of(class: Class, height: Height, speed: Speed) -> Self {
        match class {
            Class::Hovercraft => Self::Cushion,
            _ if height.is_zero() => Self::Wheels,
            Class::Plane => Self::Wings,
            _ if speed <= aircraft::HOVERS_UP_TO => Self::Hover,
            _ => Self::Rotor,
        }
    }

    pub(crate) fn is_in_flight(self) -> bool {
        !matches!(self, Self::Wheels | Self::Cushion)
    }

    /// Whether it turns on the spot, in any phase.
    pub(crate) fn yaws(self) -> bool {
        matches!(self, Self::Cushion | Self::Hover)
    }

    /// Its own, in place of the `usual` one of a car (AIR-30, AIR-34).
    pub(crate) fn crash_table(self, usual: Table) -> Table {
        match self {
            Self::Wheels => usual,
            Self::Cushion => Table::Hovercraft,
            _ => Table::Aircraft,
        }
    }

    /// The speed at which it reads the Control Table.
    pub(crate) fn control_speed(self, speed: Speed) -> Speed {
        if self == Self::Wings { Speed::from_steps((speed.steps() + 1) / 2) } else { speed }
    }

    /// Its plain way of turning.
    pub(crate) fn turn(self, angle: Degrees) -> Maneuver {
        if self.yaws() { Maneuver::Yaw { angle } } else { Maneuver::bend(angle) }
    }

    /// How much of that one point of grip buys.
    pub(crate) fn turn_step(self) -> Degrees {
        if self.yaws() { YAW_STEP } else { BEND_STEP }
    }

    /// Before surface and driver are counted. `None` for a maneuver that it does not have.
    pub(crate) fn difficulty(self, maneuver: Maneuver, speed: Speed) -> Option<Difficulty> {
        let usual = maneuver.difficulty(speed);
        match (self, maneuver) {
            (_, Maneuver::Yaw { .. }) => self.yaws().then_some(usual),
            (Self::Wheels, _) => Some(usual),
            (Self::Rotor, Maneuver::Bend { skid, .. } | Maneuver::Swerve { skid, .. }) => {
                (skid == Quarters::ZERO).then_some(usual)
            }
            (Self::Rotor, Maneuver::Drift { .. }) => Some(usual.min(Difficulty(2))),
            (Self::Wings, Maneuver::Bend { skid: Quarters::ZERO, .. }) => {
                (usual <= Difficulty(3)).then_some(usual - Difficulty(1))
            }
            (Self::Wings, Maneuver::Drift { .. }) => (usual == Difficulty(1)).then_some(usual),
            _ => None,
        }
    }
}
