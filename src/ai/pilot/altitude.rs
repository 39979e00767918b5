//! The pilot's wishes in the air: an altitude, and a helicopter's sideways course.

use serde::{Deserialize, Serialize};

use crate::rules::{Degrees, Height, Lift, Speed, Way, aircraft};
use crate::sim::{Command, Controls, Refusal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AirWishes {
    /// `None` keeps whatever altitude it has.
    pub height: Option<Height>,
    /// From the heading to the course, while it hovers.
    pub slip: Degrees,
}

impl AirWishes {
    pub(crate) fn wanted_height(self, controls: &Controls) -> Height {
        self.height.unwrap_or(controls.height)
    }

    /// One more inch up, or down.
    pub(crate) fn nudge(&mut self, by: Height, controls: &Controls) {
        self.height = Some((self.wanted_height(controls) + by).clamp(Height::ZERO, controls.highest));
    }

    /// A quarter turn more to that side: twice goes backward.
    pub(crate) fn strafe(&mut self, way: Way) {
        self.slip = Degrees::ZERO.to(self.slip + way.turn(Degrees::RIGHT_ANGLE));
    }

    /// A landing, or a strafe, waits for no speed key.
    pub(super) fn speed_limit(self, controls: &Controls) -> Speed {
        match self.height {
            Some(Height::ZERO) if controls.lift().is_in_flight() => controls.landing_speed(),
            _ if self.slip != Degrees::ZERO => aircraft::HOVERS_UP_TO,
            _ => Speed::FASTEST,
        }
    }

    /// The largest legal step toward the wanted altitude, or why the least is not legal.
    pub(crate) fn climb(self, controls: &Controls) -> Result<Option<Height>, Refusal> {
        let gap = (self.wanted_height(controls) - controls.height).0;
        let mut steps = (1..=gap.abs().min(3)).rev().map(|inches| Height(inches * gap.signum()));
        match steps.find(|&it| controls.climb(it).is_ok()) {
            None if gap != 0 => controls.climb(Height(gap.signum())).map(|()| None),
            step => Ok(step),
        }
    }

    /// A climb is ordered at the last moment, so that the wish can change until then.
    pub(crate) fn commands(self, controls: &Controls) -> [Option<Command>; 2] {
        let is_off_course = controls.lift() == Lift::Hover
            && !controls.speed.is_zero()
            && controls.slip.to(self.slip).rounded() != Degrees::ZERO;
        [
            self.climb(controls).ok().flatten().filter(|_| controls.beat.ends_turn()).map(Command::Climb),
            (is_off_course && controls.strafe(self.slip).is_ok()).then_some(Command::Strafe(self.slip)),
        ]
    }
}
