//! When the game pauses itself. A cause pauses once, and re-arms only after it has cleared.

use super::preview::Preview;
use crate::ai::Pilot;
use crate::rules::Chance;
use crate::store::Pauses;

pub(crate) const GOOD_SHOT: Chance = Chance(0.58);
/// A control roll is announced this many phases ahead, while the step can still be taken back.
const NOTICE_PHASES: usize = 2;
/// A shot has cleared when there has been none for this many phases.
const LULL_PHASES: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Wall,
    ControlRoll,
    GoodShot,
}

/// Which causes have had their pause.
#[derive(Default)]
pub(crate) struct Watchman {
    wall: bool,
    control_roll: bool,
    /// `None` until the first good shot; then the phases since there was any shot.
    lull: Option<u32>,
}

impl Watchman {
    /// Asked before each phase that is played live.
    pub(crate) fn check(&mut self, preview: &Preview, pilot: &Pilot, pauses: Pauses) -> Option<Reason> {
        self.wall &= preview.crash.is_some();
        self.control_roll &= preview.risks().next().is_some();
        self.control_roll |= pilot.hold.is_some_and(|hold| hold.hard);

        let roll_is_near = preview.fan.as_ref().is_some_and(|(risk, _)| risk.frame < NOTICE_PHASES);
        if pauses.wall && preview.warning.is_some() && !self.wall {
            self.wall = true;
            Some(Reason::Wall)
        } else if pauses.control_roll && roll_is_near && !self.control_roll {
            self.control_roll = true;
            Some(Reason::ControlRoll)
        } else {
            (self.is_new_shot(preview, pilot) && pauses.good_shot).then_some(Reason::GoodShot)
        }
    }

    pub(crate) fn accept(&mut self, preview: &Preview) {
        self.wall |= preview.warning.is_some();
        self.control_roll |= preview.risks().next().is_some();
    }

    /// A gun that will fire by itself is announced only the first time.
    fn is_new_shot(&mut self, preview: &Preview, pilot: &Pilot) -> bool {
        let Some((battery, chance)) = preview.best_shot() else {
            self.lull = self.lull.map(|phases| phases + 1);
            return false;
        };
        let trigger = &pilot.guns.triggers[battery];
        let needs_the_player = !trigger.pressed && trigger.at_will.is_none_or(|least| chance < least);
        let is_good = chance >= GOOD_SHOT && preview.shots[battery].waits.is_none();
        let is_new = is_good && self.lull.is_none_or(|phases| phases >= LULL_PHASES && needs_the_player);
        if is_good {
            self.lull = Some(0);
        }
        is_new
    }
}
