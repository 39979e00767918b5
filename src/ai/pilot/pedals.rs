//! The pilot's wanted speed, and the change of speed that serves it.

use super::Pilot;
use crate::ai::speed::change_toward;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Speed};
use crate::sim::{Controls, Refusal, Snapshot, VehicleId};

const SPEED_NOTCH: Speed = Speed::mph(5);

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
        let limit = match controls.stall.filter(|_| controls.lift().is_in_flight()) {
            // Nor does it stall a plane.
            Some(stall) if !fresh => stall.min(self.wanted_speed),
            _ if reverses => -controls.reverse_top_speed(),
            _ => Speed::ZERO,
        };
        self.wanted_speed = (self.wanted_speed - SPEED_NOTCH).max(limit);
    }

    /// The change of speed to make now, or why the wanted speed has to wait.
    pub(crate) fn speed_order(&self, now: &Snapshot, car: VehicleId) -> Result<Option<Speed>, Refusal> {
        let controls = now.controls(car);
        let speed = controls.speed;
        let device = self.guns.device_to_use(now, car);
        if device.is_some_and(|device| now.setup.vehicle(car).devices[device.0].kind.shoves()) {
            return Ok(None);
        }
        let mut wanted =
            self.wanted_speed.clamp(-controls.reverse_top_speed(), controls.speed_limit().max(speed));
        if !self.is_backing_out() {
            let turns = self.plan.iter().map(|step| step.map_or(Degrees::ZERO, Maneuver::turn));
            // Nobody steers a car while the keys are for someone outside it.
            let mut standing = self.standing.clone();
            standing.mind_walls |= self.car_in_hand(now).is_none();
            wanted = standing.safe_speed(now, car, wanted, turns);
        }
        change_toward(&controls, wanted.min(self.air.speed_limit(&controls)))
    }

    /// The controls that steering will meet, once this phase's change of speed is made.
    pub(crate) fn controls_for_steering(&self, now: &Snapshot, car: VehicleId) -> Controls {
        let controls = now.controls(car);
        self.speed_order(now, car).ok().flatten().map_or(controls, |to| controls.after_speed_change(to))
    }
}
