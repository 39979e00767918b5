//! Driving off the road, and jumping (BAS-08, BAS-23, BAS-26).

use super::{DamageDice, Difficulty, Handling, Quarters, Speed, div_up};

/// Without off-road suspension.
pub(crate) const HANDLING_LOST: Handling = Handling(3);
pub(crate) const HARDER_MANEUVERS: Difficulty = Difficulty(1);
pub(crate) const SOFTER_CRASHES: i32 = -3;
pub(crate) const ROLLING_DAMAGE: DamageDice = DamageDice::new(1, -2);
pub(crate) const JUMPING_AIM: i32 = -2;

/// One above 10 mph, and one more above each of 30, 50, 70 and so on.
pub(crate) fn wear_rolls(speed: Speed) -> i32 {
    div_up((speed.abs() - Speed::mph(10)).steps(), Speed::mph(20).steps()).max(0)
}

/// How far a ramp throws a car: an inch for each 10 mph above 20.
pub(crate) fn jump(speed: Speed) -> Quarters {
    Quarters((speed - Speed::mph(20)).steps().max(0))
}

pub(crate) fn landing(flown: Quarters) -> Difficulty {
    Difficulty(1 + flown.0 / (2 * Quarters::INCH.0))
}
