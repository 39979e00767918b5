//! The pilot's wanted speed, and the change of speed that serves it.

use super::Pilot;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Difficulty, Speed, control};
use crate::sim::{Controls, Refusal, Snapshot};

const SPEED_NOTCH: Speed = Speed::mph(5);
/// The most grip that the pilot spends unasked on braking, and on speeding up.
const FIRM_BRAKING: Difficulty = Difficulty(2);
const BRISK_ACCELERATION: Difficulty = Difficulty(1);

impl Pilot {
    pub(crate) fn faster(&mut self, controls: &Controls) {
        self.backing_out = None;
        let limit = if self.wanted_speed.is_reverse() { Speed::ZERO } else { controls.speed_limit() };
        self.wanted_speed = (self.wanted_speed + SPEED_NOTCH).min(limit);
    }

    /// Only a `fresh` press at a standstill reverses, so that holding the brake just stops the car.
    pub(crate) fn slower(&mut self, controls: &Controls, fresh: bool) {
        self.backing_out = None;
        let reverses = self.wanted_speed.is_reverse()
            || (fresh && self.wanted_speed.is_zero() && controls.speed <= Speed::ZERO);
        let limit = if reverses { -controls.reverse_top_speed() } else { Speed::ZERO };
        self.wanted_speed = (self.wanted_speed - SPEED_NOTCH).max(limit);
    }

    /// The change of speed to make now, or why the wanted speed has to wait.
    pub(crate) fn speed_order(&self, now: &Snapshot) -> Result<Option<Speed>, Refusal> {
        let controls = now.controls(self.car);
        let speed = controls.speed;
        let device = self.guns.device_to_use(now, self.car);
        if device.is_some_and(|device| now.setup.vehicle(self.car).devices[device.0].kind.shoves()) {
            return Ok(None);
        }
        let mut wanted =
            self.wanted_speed.clamp(-controls.reverse_top_speed(), controls.speed_limit().max(speed));
        if !self.is_backing_out() {
            let turns = self.plan.iter().map(|step| step.map_or(Degrees::ZERO, Maneuver::turn));
            wanted = self.standing.safe_speed(now, self.car, wanted, turns);
        }
        change_toward(&controls, wanted)
    }

    /// The controls that steering will meet, once this phase's change of speed is made.
    pub(crate) fn controls_for_steering(&self, now: &Snapshot) -> Controls {
        let controls = now.controls(self.car);
        self.speed_order(now).ok().flatten().map_or(controls, |to| controls.after_speed_change(to))
    }
}

/// The largest change toward `wanted` that costs little grip, or else the smallest that is legal.
pub(crate) fn change_toward(controls: &Controls, wanted: Speed) -> Result<Option<Speed>, Refusal> {
    let speed = controls.speed;
    let goal = if wanted.steps() * speed.steps() < 0 { Speed::ZERO } else { wanted };
    let notch = if goal > speed { 1 } else { -1 };
    let mut gentlest = Ok(None);
    for steps in (1..=(goal - speed).abs().steps()).rev() {
        let to = speed + Speed::from_steps(steps * notch);
        let comfort = if to.abs() < speed.abs() { FIRM_BRAKING } else { BRISK_ACCELERATION };
        let spare = Difficulty((controls.status - control::lowest_safe(to.abs().max(speed.abs()))).0.max(0));
        gentlest =
            controls.speed_change(to).map(|cost| (cost.difficulty <= comfort.min(spare)).then_some(to));
        match gentlest {
            Ok(Some(_)) => break,
            Ok(None) => gentlest = Ok(Some(to)),
            Err(_) => {}
        }
    }
    gentlest
}
