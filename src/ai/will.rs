//! The pilot's wishes about powers.

use serde::{Deserialize, Serialize};

use crate::character::Ability;
use crate::rules::Chance;
use crate::sim::{Body, CarId, Casting, Command, Event, Frame, Snapshot, Target};

/// A power that has been asked for waits for any attempt that could work.
const ANY_CHANCE: Chance = Chance(0.01);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Will {
    /// Powers that wait to be used or, if they are being kept up, dropped.
    pub pressed: Vec<Ability>,
    /// Where a power's strength is not 1.
    strengths: Vec<(Ability, u8)>,
    /// Where the tornadoes are to go from now on.
    pub herding: Option<Body>,
}

impl Will {
    /// A second press takes it back.
    pub(crate) fn press(&mut self, power: Ability) {
        match self.pressed.iter().position(|&pressed| pressed == power) {
            Some(index) => drop(self.pressed.remove(index)),
            None => self.pressed.push(power),
        }
    }

    pub(crate) fn casting(&self, power: Ability, target: Option<Target>) -> Casting {
        let strength = self.strengths.iter().find(|it| it.0 == power).map_or(1, |it| it.1);
        Casting { power, target, strength }
    }

    /// Up to `most`, and then back to 1.
    pub(crate) fn cycle_strength(&mut self, power: Ability, most: u8) {
        let next = self.casting(power, None).strength % most.max(1) + 1;
        self.strengths.retain(|it| it.0 != power);
        self.strengths.push((power, next));
    }

    pub(super) fn commands(
        &self,
        now: &Snapshot,
        car: CarId,
        target: Option<Target>,
    ) -> impl Iterator<Item = Command> {
        let command = move |&power: &Ability| match now.aura(car).is_some_and(|aura| aura.keeps_up(power)) {
            true => Command::Lapse(power),
            false => Command::Cast { casting: self.casting(power, target), least: Some(ANY_CHANCE) },
        };
        self.pressed.iter().map(command).chain(self.herding.map(Command::Herd))
    }

    pub(super) fn observe(&mut self, frame: &Frame, own: CarId) {
        self.herding = None;
        for event in frame.events.iter().filter(|event| event.car() == own) {
            if let Event::Attempted { power, .. } | Event::Lapsed { power, .. } = event {
                self.pressed.retain(|pressed| pressed != power);
            }
        }
    }
}
