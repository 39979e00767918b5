//! Leaving an aircraft in flight, by an ejection seat (AIR-15).

use crate::rules::Pose;
use crate::rules::chart::PHASES;
use crate::sim::collisions::sweeps::Solids;
use crate::sim::damage::Damage;
use crate::sim::people::crew::Action;
use crate::sim::{PersonId, Posture, Refusal, VehicleId, Walker};

const DESCENT_PHASES: u32 = 3 * PHASES;

impl Damage<'_, '_> {
    /// It takes an action.
    pub(crate) fn eject(&mut self, id: PersonId, car: VehicleId, seat: usize) -> Result<Walker, Refusal> {
        if !self.design(car).crew[seat].ejects {
            return Err(Refusal::NoEjectionSeat);
        } else if !self.crews.get(id).can_act(self.now()) {
            return Err(Refusal::NoAction);
        }
        self.crews.get_mut(id).action = Action::Spent;
        let (pose, airspace) = (self.places[car].pose, self.stage.arena.airspace());
        let pose = Pose { at: pose.at.clamp(airspace.min, airspace.max), ..pose };
        Ok(Walker {
            posture: Posture::Parachuting { until: self.now().later(DESCENT_PHASES) },
            ..Walker::new(pose)
        })
    }
}

/// As a phase begins.
pub(crate) fn land_parachutes(mut solids: Solids) {
    for id in solids.setup().people() {
        if let Some(Walker { posture: Posture::Parachuting { until }, pose, .. }) = solids.crews.walker(id)
            && solids.now() >= until
        {
            solids.change_walker(id, |walker| walker.posture = Posture::Upright);
            solids.set_down(id, pose.at);
        }
    }
}
