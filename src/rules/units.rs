//! One type for each quantity that the rules count.

use std::fmt;

use bevy::math::{Vec2, ops};
use derive_more::{Add, AddAssign, Display, Neg, Sub, SubAssign, Sum};
use serde::{Deserialize, Serialize};
use thousands::Separable;

macro_rules! whole_unit {
    ($(#[$meta:meta])* $name:ident, $format:literal) => {
        whole_unit!($(#[$meta])* $name, $format, std::convert::identity);
    };
    ($(#[$meta:meta])* $name:ident, $format:literal, $spell:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(Add, AddAssign, Sub, SubAssign, Neg, Sum)]
        pub(crate) struct $name(pub i32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, $format, $spell(self.0))
            }
        }
    };
}

whole_unit!(
    /// How hard a maneuver or hazard is: the handling status that it costs.
    Difficulty, "D{}"
);
whole_unit!(
    /// A handling class or status, which players see as grip.
    Handling, "{}"
);
whole_unit!(
    /// Damage, or the armor and damage points (DP) that absorb it.
    Points, "{}"
);
whole_unit!(
    /// A charted distance, in quarters of an inch.
    Quarters, "{}/4\""
);
whole_unit!(
    /// What a mutant spends on powers.
    Endurance, "{}"
);
whole_unit!(
    /// What gates and knockouts score.
    GatePoints, "{}"
);
whole_unit!(
    /// An altitude, or a change of one, in inches.
    Height, "{}\""
);
whole_unit!(Pounds, "{} lb");
whole_unit!(Dollars, "${}", |sum| Separable::separate_with_commas(&sum));
whole_unit!(
    /// Power factors.
    Power, "{}"
);

impl Dollars {
    /// The budgets of the divisions, which are named for their thousands.
    pub(crate) const DIVISIONS: [Self; 7] =
        [Self(5000), Self(10_000), Self(15_000), Self(20_000), Self(25_000), Self(30_000), Self(40_000)];

    pub(crate) const ZERO: Self = Self(0);

    /// To the nearest dollar.
    pub(crate) fn times(self, factor: f64) -> Self {
        Self((f64::from(self.0) * factor).round() as i32)
    }

    pub(crate) fn percent(self, percent: i32) -> Self {
        self.times(f64::from(percent) / 100.0)
    }
}

impl Points {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn any(self) -> bool {
        self.0 > 0
    }

    /// Loses as much of `damage` as there is to lose, and says how much that was.
    pub(crate) fn absorb(&mut self, damage: Self) -> Self {
        let taken = damage.min(*self);
        *self -= taken;
        taken
    }
}

impl Height {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn is_zero(&self) -> bool {
        self.0 == 0
    }

    pub(crate) fn inches(self) -> f32 {
        self.0 as f32
    }
}

impl Quarters {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const INCH: Self = Self(4);

    pub(crate) fn inches(self) -> f32 {
        self.0 as f32 / 4.0
    }
}

/// A speed in steps of 2.5 mph, negative in reverse. Files hold it in mph.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Add,
    AddAssign,
    Sub,
    SubAssign,
    Neg,
)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Speed(i32);

impl Speed {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const STEP: Self = Self(1);
    /// Nothing goes faster, and no file may say that it does.
    pub(crate) const FASTEST: Self = Self::mph(1000);

    /// For multiples of 5; other speeds are built from steps.
    pub(crate) const fn mph(mph: i32) -> Self {
        debug_assert!(mph % 5 == 0);
        Self(mph * 2 / 5)
    }

    pub(crate) const fn from_steps(steps: i32) -> Self {
        Self(steps)
    }

    pub(crate) const fn steps(self) -> i32 {
        self.0
    }

    pub(crate) fn as_mph(self) -> f32 {
        self.0 as f32 * 2.5
    }

    pub(crate) fn inches_a_second(self) -> f32 {
        self.0.abs() as f32 / 4.0
    }

    pub(crate) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub(crate) fn is_zero(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_reverse(self) -> bool {
        self.0 < 0
    }

    /// Tens of mph, rounded up: the row of many tables.
    pub(crate) fn tens(self) -> i32 {
        super::div_up(self.0.abs(), 4)
    }

    /// `size`, in this speed's direction.
    pub(crate) fn with_size(self, size: Self) -> Self {
        if self.is_reverse() { -size } else { size }
    }

    /// Nearer to a standstill by `loss`, never past it.
    pub(crate) fn slowed_by(self, loss: Self) -> Self {
        self.with_size((self.abs() - loss).max(Self::ZERO))
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(mph: f64) -> Result<Self, String> {
        if mph.abs() > Self::FASTEST.into() {
            Err(format!("{mph} mph is over the limit of {}", Self::FASTEST))
        } else if (mph / 2.5).fract() == 0.0 {
            Ok(Self((mph / 2.5) as i32))
        } else {
            Err(format!("speeds are multiples of 2.5 mph, and {mph} is not"))
        }
    }
}

impl From<Speed> for f64 {
    fn from(speed: Speed) -> Self {
        speed.as_mph().into()
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} mph", self.as_mph())
    }
}

/// An angle, counterclockwise; as a heading, from east.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    PartialOrd,
    Serialize,
    Deserialize,
    Add,
    AddAssign,
    Sub,
    SubAssign,
    Neg,
    Display,
)]
#[display("{}°", _0.round())]
pub(crate) struct Degrees(pub f32);

impl Degrees {
    pub(crate) const ZERO: Self = Self(0.0);
    pub(crate) const RIGHT_ANGLE: Self = Self(90.0);
    pub(crate) const HALF_TURN: Self = Self(180.0);

    pub(crate) fn of(direction: Vec2) -> Self {
        Self(ops::atan2(direction.y, direction.x).to_degrees())
    }

    pub(crate) fn direction(self) -> Vec2 {
        let (sin, cos) = ops::sin_cos(self.0.to_radians());
        Vec2::new(cos, sin)
    }

    /// From 0 up to 360.
    pub(super) fn as_heading(self) -> Self {
        // A tiny negative angle rounds up to 360 itself, which the second remainder folds back.
        Self(within_a_turn(within_a_turn(self.0)))
    }

    /// The shorter turn from here to `other`: from -180 up to 180.
    pub(crate) fn to(self, other: Self) -> Self {
        Self(within_a_turn(other.0 - self.0 + 180.0) - 180.0)
    }

    pub(crate) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub(crate) fn times(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// This turn, made no larger than `limit`.
    pub(crate) fn within(self, limit: Self) -> Self {
        Self(self.0.clamp(-limit.0, limit.0))
    }

    /// To a hundredth of a degree, so that float noise cannot cross a boundary in the rules.
    pub(crate) fn rounded(self) -> Self {
        Self((self.0 * 100.0).round() / 100.0)
    }
}

/// Game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, Add, AddAssign, Sub)]
pub(crate) struct Seconds(pub f32);

impl Seconds {
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let whole = (self.0 + 0.001) as u32;
        write!(f, "{}:{:02}", whole / 60, whole % 60)
    }
}

/// The remainder by 360. Nearly every angle is within a turn of it, where the slow library call is not needed.
fn within_a_turn(degrees: f32) -> f32 {
    match degrees {
        0.0..360.0 => degrees,
        360.0..720.0 => degrees - 360.0,
        -359.0..0.0 => degrees + 360.0,
        _ => degrees.rem_euclid(360.0),
    }
}

impl GatePoints {
    pub(crate) fn is_zero(&self) -> bool {
        self.0 == 0
    }
}
