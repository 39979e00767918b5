//! A hovercraft's yaws, swing, braking and Crash Table (AIR-27, AIR-28, AIR-34).

use super::crash::{Crash, Shaken};
use super::speed::ChangeCost;
use super::{DamageDice, Degrees, Difficulty, Speed};

/// Each step of a yaw is one more point of difficulty.
pub(crate) const YAW_STEP: Degrees = Degrees(30.0);
pub(crate) const FREE_YAWS_UP_TO: Speed = Speed::mph(20);
/// With more slip than this it has no thrust, and drags.
pub(crate) const BROADSIDE: Degrees = Degrees(45.0);
pub(crate) const DRAG: Speed = Speed::mph(5);
/// With more slip than this its fan is a brake.
pub(crate) const BACKWARD: Degrees = Degrees(135.0);
pub(crate) const EASY_BRAKING: Speed = Speed::mph(10);
const DRAGGED_SKIRTS: Speed = Speed::mph(30);
pub(crate) const DRAGGING: Difficulty = Difficulty(3);
pub(crate) const MOST_SWING_A_TURN: Degrees = Degrees::RIGHT_ANGLE;
/// AIR-40, AIR-41.
pub(crate) const LOST_WITH_A_SKIRT: Speed = Speed::mph(20);
pub(crate) const GROUNDING: Speed = Speed::mph(20);

pub(crate) fn yaw_difficulty(angle: Degrees, speed: Speed) -> Difficulty {
    let steps = (angle.abs().rounded().0 / YAW_STEP.0).ceil() as i32;
    Difficulty(if speed > FREE_YAWS_UP_TO { steps } else { 0 })
}

/// The most that one move brings the course round.
pub(crate) fn widest_swing(speed: Speed) -> Degrees {
    Degrees(if speed > Speed::mph(30) { 15.0 } else { 30.0 })
}

/// How far a move turns the course. `slip` is from the heading to it, and it has `swung` so far in this turn.
pub(crate) fn swing(slip: Degrees, speed: Speed, swung: Degrees) -> Degrees {
    if slip.abs().rounded() > Degrees::RIGHT_ANGLE {
        return Degrees::ZERO;
    }
    (-slip).within(widest_swing(speed).min(MOST_SWING_A_TURN - swung.min(MOST_SWING_A_TURN)))
}

pub(crate) fn is_broadside(slip: Degrees) -> bool {
    slip.abs().rounded() > BROADSIDE
}

/// `None` where so much cannot be shed at once.
pub(crate) fn braking_cost(shed: Speed, slip: Degrees, acceleration: Speed) -> Option<ChangeCost> {
    let by_the_fan = if slip.abs().rounded() > BACKWARD { acceleration } else { Speed::ZERO };
    match shed <= EASY_BRAKING + by_the_fan {
        true => Some(ChangeCost::default()),
        false => (shed <= DRAGGED_SKIRTS)
            .then_some(ChangeCost { difficulty: DRAGGING, each_tire: DamageDice::new(0, 1) }),
    }
}

/// A row of its Crash Table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Upset {
    Yaw {
        angle: Degrees,
        shaken: Shaken,
    },
    /// A yaw of a right angle, in which it slows and tears its leading skirt.
    DigsIn,
    Crash(Crash),
}

impl Upset {
    pub(crate) const DIGGING_IN: Speed = Speed::mph(10);

    pub(crate) fn from_roll(roll: i32) -> Self {
        match roll {
            ..=4 => Self::Yaw { angle: Degrees(30.0), shaken: Shaken::By(3) },
            5..=8 => Self::Yaw { angle: Degrees(60.0), shaken: Shaken::By(6) },
            9..=10 => Self::DigsIn,
            11..=13 => Self::Crash(Crash::Spinout),
            14.. => Self::Crash(Crash::Roll),
        }
    }

    pub(crate) fn crash(self) -> Option<Crash> {
        if let Self::Crash(crash) = self { Some(crash) } else { None }
    }
}
