//! The moves that a car can plot, and where each leads (BR-16, BR-17, BR-22 to BR-25, BR-33, BR-50, BR-53).

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{CLICK, units};
use crate::rules::Degrees;

const HALF_TURN: i32 = 12;
/// Lengths that differ by less are the same.
const HAIR: f32 = 0.01;

/// How much say the player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    /// A plot turns the car, and its units are the new speed.
    Driving,
    /// A plot turns only the facing, and its units are a push that way.
    Skidding,
    /// A plot shifts the marker by 1 or not at all, in a direction that is counted from the car's course.
    Driverless,
    /// The same, but no shift may add speed.
    Tumbling,
    /// A plot chooses the facing in which it is set upright.
    Overturned,
    Airborne,
    /// It cannot run, and loses 1 speed a turn.
    Coasting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plot {
    /// Positive to the left.
    pub clicks: i32,
    pub units: i32,
    /// How it lands, if it is tumbling (BR-51).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub end_over_end: bool,
}

/// The state that a move leaves the car in, if it meets nothing.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, derive_more::Display,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grade {
    #[display("safe")]
    Safe,
    #[display("skid")]
    Skid,
    #[display("wipe-out")]
    WipeOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    pub heading: Degrees,
    /// The move, and also the new vector.
    pub vector: Vec2,
    pub grade: Grade,
    /// Whether Yellow was tested, and passed.
    pub test: Option<bool>,
}

/// All that decides a car's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wheel {
    pub mode: Mode,
    pub heading: Degrees,
    pub vector: Vec2,
    pub green: i32,
    /// After lost wheels and the ground.
    pub yellow: i32,
    pub top_speed: i32,
    /// Whether its skid may end this turn.
    pub can_recover: bool,
}

impl Plot {
    pub(crate) const fn new(clicks: i32, units: i32) -> Self {
        Self { clicks, units, end_over_end: false }
    }
}

impl Wheel {
    pub(crate) fn speed(&self) -> i32 {
        units(self.vector)
    }

    /// The plot that changes nothing.
    pub(crate) fn carry_on(&self) -> Plot {
        Plot::new(0, if self.mode == Mode::Driving { self.speed() } else { 0 })
    }

    /// Every legal plot, with where it leads.
    pub(crate) fn options(&self) -> impl Iterator<Item = (Plot, Course)> {
        let plots = (1 - HALF_TURN..=HALF_TURN).flat_map(|clicks| {
            (0..=self.top_speed.max(self.green) + 1).map(move |units| Plot::new(clicks, units))
        });
        plots.filter_map(|plot| Some((plot, self.course(plot)?)))
    }

    /// The move that a plot asks for, which a failed turn does not make.
    pub(crate) fn intended(&self, plot: Plot) -> Vec2 {
        match self.mode {
            Mode::Driving => self.turned(plot).direction() * plot.units as f32,
            _ => self.course(plot).map_or(self.vector, |course| course.vector),
        }
    }

    /// `None` for a plot that is not legal.
    pub(crate) fn course(&self, plot: Plot) -> Option<Course> {
        let Plot { clicks, units: amount, .. } = plot;
        if !(-HALF_TURN..=HALF_TURN).contains(&clicks) || amount < 0 {
            return None;
        }
        let (heading, test) = (self.turned(plot), (clicks != 0).then_some(self.yellow > clicks.abs()));
        let unsteered = |vector, grade| Course { heading: self.heading, vector, grade, test: None };
        match self.mode {
            Mode::Driving
                if (amount - self.speed()).abs() > self.green
                    || amount > self.top_speed.max(self.speed()) =>
            {
                None
            }
            Mode::Driving if test == Some(false) => Some(Course {
                heading,
                vector: self.vector,
                grade: if self.speed() > 0 { Grade::Skid } else { Grade::Safe },
                test,
            }),
            Mode::Driving => Some(Course { heading, vector: self.intended(plot), grade: Grade::Safe, test }),
            Mode::Skidding => (amount <= self.green).then(|| self.pushed(heading, amount, test)),
            Mode::Driverless | Mode::Tumbling => {
                let vector = self.vector
                    + (Degrees::of(self.vector) + CLICK.times(clicks as f32)).direction() * amount as f32;
                let (most, grade) = match self.mode {
                    Mode::Tumbling => (self.vector.length(), Grade::WipeOut),
                    _ => (self.vector.length().max(self.top_speed as f32), Grade::Safe),
                };
                (amount <= 1 && (amount, clicks.abs().min(1)) != (0, 1) && vector.length() <= most + HAIR)
                    .then(|| unsteered(vector, grade))
            }
            Mode::Overturned => (amount == 0).then_some(Course {
                heading,
                vector: Vec2::ZERO,
                grade: Grade::Safe,
                test: None,
            }),
            _ if (clicks, amount) != (0, 0) => None,
            Mode::Airborne => {
                let holds = 2 * self.yellow > self.speed();
                Some(Course {
                    test: Some(holds),
                    ..unsteered(self.vector, if holds { Grade::Safe } else { Grade::Skid })
                })
            }
            Mode::Coasting => Some(unsteered(self.vector.move_towards(Vec2::ZERO, 1.0), Grade::Safe)),
        }
    }

    fn turned(&self, plot: Plot) -> Degrees {
        self.heading + CLICK.times(plot.clicks as f32)
    }

    fn pushed(&self, heading: Degrees, push: i32, test: Option<bool>) -> Course {
        let vector = self.vector + heading.direction() * push as f32;
        let is_straight = heading.to(Degrees::of(vector)).abs().rounded() <= CLICK;
        let grade = match units(vector) {
            speed if test == Some(false) || speed > self.top_speed => Grade::WipeOut,
            0 => Grade::Safe,
            _ if is_straight && self.can_recover => Grade::Safe,
            _ => Grade::Skid,
        };
        Course { heading, vector, grade, test }
    }
}
