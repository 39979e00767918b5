//! Driving off the road, through water, on banking and over ramps (BAS-08, BAS-23 to BAS-26, BAS-28).

use super::maneuver::Maneuver;
use super::{DamageDice, Difficulty, Quarters, Speed, div_up};

pub(crate) const HARDER_MANEUVERS: Difficulty = Difficulty(1);
pub(crate) const SOFTER_CRASHES: i32 = -3;
pub(crate) const ROLLING_DAMAGE: DamageDice = DamageDice::new(1, -2);
pub(crate) const JUMPING_AIM: i32 = -2;
pub(crate) const CURB: Difficulty = Difficulty(3);
pub(crate) const SMALL_TREE: Difficulty = Difficulty(2);
pub(crate) const ENTERING_WATER: Difficulty = Difficulty(2);
pub(crate) const HARDEST_IN_WATER: Difficulty = Difficulty(3);

/// Of standing water, in half feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(pub i32);

impl Depth {
    pub(crate) const SHALLOW: Self = Self(2);
    pub(crate) const DEEP: Self = Self(4);
    /// What off-road suspension wades through freely, and any other drowns beyond.
    const AXLE: Self = Self(3);

    /// The speed lost each turn.
    pub(crate) fn drag(self, off_road_suspension: bool) -> Speed {
        Speed::mph(5 * self.felt(off_road_suspension).0)
    }

    pub(crate) fn stalls(self, off_road_suspension: bool) -> bool {
        self.felt(off_road_suspension) > Self::AXLE
    }

    fn felt(self, off_road_suspension: bool) -> Self {
        if off_road_suspension { Self((self.0 - Self::AXLE.0).max(0)) } else { self }
    }
}

/// What banking adds to a maneuver. `lean` is 1, or 2 where it is steep, and negative if the inside is to the right.
pub(crate) fn banking(lean: i32, maneuver: Maneuver) -> Difficulty {
    Difficulty(match maneuver {
        Maneuver::Bend { angle, .. } | Maneuver::Swerve { angle, .. } => -lean * angle.0.signum() as i32,
        Maneuver::Drift { inches } => lean * inches.signum() as i32,
        _ => 0,
    })
}

/// One above 10 mph, and one more above each of 30, 50, 70 and so on.
pub(crate) fn wear_rolls(speed: Speed) -> i32 {
    div_up((speed.abs() - Speed::mph(10)).steps(), Speed::mph(20).steps()).max(0)
}

/// How far a ramp throws a car: an inch for each 10 mph above 20, or half that from a low one.
pub(crate) fn jump(speed: Speed, is_low: bool) -> Quarters {
    Quarters((speed - Speed::mph(20)).steps().max(0) / if is_low { 2 } else { 1 })
}

/// `slope` is 1 uphill, -1 downhill, and otherwise 0.
pub(crate) fn landing(flown: Quarters, slope: i32) -> Difficulty {
    Difficulty(1 + flown.0 / (2 * Quarters::INCH.0) + slope)
}
