//! When the game pauses itself. A cause pauses once, and re-arms only after it has cleared.

use super::danger::Peril;
use super::preview::Preview;
use crate::ai::Pilot;
use crate::rules::Chance;
use crate::sim::Risk;
use crate::store::Pauses;

pub(super) const GOOD_SHOT: Chance = Chance(0.58);
/// A control roll is announced this many phases ahead, while the step can still be taken back.
const NOTICE_PHASES: usize = 2;
/// A shot has cleared when there has been none for this many phases.
const LULL_PHASES: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Wall,
    Car,
    ControlRoll,
    Danger(Peril),
    GoodShot,
}

impl Reason {
    /// For a pause whose cause the player has dealt with, or that has gone by itself.
    pub(super) fn now_that_it_has_passed(self) -> &'static str {
        match self {
            Self::Wall => "Paused for a wall: you miss it now, if your grip holds",
            Self::Car => "Paused for a car: you are out of its way now",
            Self::ControlRoll => "Paused for a risk of skidding: it is gone now",
            Self::Danger(_) => "Paused for danger: your new path is clear of it",
            Self::GoodShot => "Paused for a shot: your new path has none as good",
        }
    }
}

/// Which causes have had their pause.
#[derive(Default)]
pub(crate) struct Watchman {
    wall: bool,
    car: bool,
    /// The worst chance of holding that the player has agreed to.
    control_roll: Option<Chance>,
    /// A side is told of once a match, and the others each time that they come.
    perils: Vec<Peril>,
    /// `None` until the first good shot; then the phases since there was any shot.
    lull: Option<u32>,
}

impl Watchman {
    /// Asked before each phase that is played live.
    pub(crate) fn check(
        &mut self,
        preview: &Preview,
        pilot: &Pilot,
        perils: Vec<Peril>,
        pauses: Pauses,
    ) -> Option<Reason> {
        self.perils.retain(|it| matches!(it, Peril::Side(_)) || perils.contains(it));
        let peril = perils.into_iter().find(|it| !self.perils.contains(it));
        self.wall &= preview.crash.is_some();
        self.car &= preview.is_run_down;
        if preview.risks().next().is_none() {
            self.control_roll = None;
        } else if pilot.hold.is_some_and(|hold| hold.hard) {
            self.accept_risks(preview);
        }

        let is_news = |risk: &Risk| {
            risk.frame < NOTICE_PHASES && self.control_roll.is_none_or(|agreed| risk.holds < agreed)
        };
        let roll_is_near = preview.fan.as_ref().is_some_and(|(risk, _)| is_news(risk));
        if pauses.wall && preview.warning.is_some() && !self.wall {
            self.wall = true;
            Some(Reason::Wall)
        } else if pauses.wall && preview.is_run_down && !self.car {
            self.car = true;
            Some(Reason::Car)
        } else if let Some(peril) = peril.filter(|_| pauses.danger) {
            self.perils.push(peril);
            Some(Reason::Danger(peril))
        } else if pauses.control_roll && roll_is_near {
            self.accept_risks(preview);
            Some(Reason::ControlRoll)
        } else {
            (self.is_new_shot(preview, pilot) && pauses.good_shot).then_some(Reason::GoodShot)
        }
    }

    pub(super) fn accept(&mut self, preview: &Preview) {
        self.wall |= preview.warning.is_some();
        self.car |= preview.is_run_down;
        self.accept_risks(preview);
    }

    pub(super) fn accept_risks(&mut self, preview: &Preview) {
        let chances = preview.risks().map(|risk| risk.holds).chain(self.control_roll);
        self.control_roll = chances.min_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// A gun that will fire by itself needs no pause.
    fn is_new_shot(&mut self, preview: &Preview, pilot: &Pilot) -> bool {
        let Some((battery, chance)) = preview.best_shot() else {
            self.lull = self.lull.map(|phases| phases + 1);
            return false;
        };
        let trigger = &pilot.guns.triggers[battery];
        let needs_the_player = !trigger.pressed && trigger.at_will.is_none_or(|least| chance < least);
        let is_good = chance >= GOOD_SHOT && preview.shots[battery].waits.is_none();
        let is_new = is_good && needs_the_player && self.lull.is_none_or(|phases| phases >= LULL_PHASES);
        if is_good {
            self.lull = Some(0);
        }
        is_new
    }
}
