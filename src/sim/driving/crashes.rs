//! Losing control: the roll on a Crash Table, and the next move, on which its result takes hold (BAS-30, BAS-31, BAS-36).

use bevy::math::Vec2;

use super::gait::{Looming, Slide};

use super::grip::Strain;
use super::mover::Mover;
use super::skids::Skidding;
use super::spins::Spinning;
use crate::character::mutation::Faculty;
use crate::rules::crash::{Crash, Fishtail, Shaken, Table};
use crate::rules::{DamageDice, Degrees, Leg, Purpose, Way, control, rough};
use crate::sim::damage::Damage;
use crate::sim::{Event, VehicleId};

/// On Crash Table 1.
const FIERY_ROLL: [i32; 2] = [13, 14];

impl Damage<'_, '_> {
    /// Rolls on the strain's Crash Table. The result waits for the car's next move.
    pub(crate) fn crash(&mut self, id: VehicleId, strain: Strain) {
        match self.lift(id).crash_table(strain.table) {
            Table::Hovercraft => return self.lose_the_cushion(id, strain),
            Table::Aircraft => return self.lose_control_in_flight(id, strain),
            Table::Crash | Table::Fishtail => {}
        }
        let modifier = self.crash_modifier(id, strain);
        let mut looming = Looming::along(strain.course, strain.turn);
        let mut goes_on = true;
        if strain.table == Table::Fishtail {
            let dice = self.dice.total(2, Purpose::FishtailTable);
            let fishtail = Fishtail::from_roll(dice + modifier);
            let tail = strain.tail.unwrap_or_else(|| self.pick(&Way::BOTH));
            looming.swing = tail.opposite().turn(fishtail.swing);
            goes_on = fishtail.also_table_1;
            self.shake(id, fishtail.shaken);
            self.log.push(Event::Fishtailed { car: id, dice, modifier, swing: looming.swing });
        }
        if goes_on {
            let dice = self.dice.total(2, Purpose::CrashTable);
            let result = Crash::from_roll(dice + modifier);
            looming.crash = Some(result);
            self.shake(id, result.shaken());
            self.log.push(Event::Crashed { car: id, dice, modifier, result });
            if FIERY_ROLL.contains(&(dice + modifier)) && self.dice.total(1, Purpose::Wear) >= 4 {
                self.ignite(id);
            }
        }
        self.gaits.of_mut(id).keep_worse(looming);
    }

    pub(crate) fn shake(&mut self, id: VehicleId, shaken: Shaken) {
        let aim = &mut self.steadiness[id];
        aim.shaken = aim.shaken.max(shaken);
    }

    pub(crate) fn crash_modifier(&self, id: VehicleId, strain: Strain) -> i32 {
        let cushion = if self.is_off_road(id) { rough::SOFTER_CRASHES } else { 0 };
        control::crash_modifier(
            self.lift(id).control_speed(strain.speed),
            strain.difficulty,
            self.driving_skill(id),
        ) + strain.crash_bonus
            + cushion
            - self.car_faculty(id, Faculty::Crashes)
    }
}

pub(super) fn begin_crash(mut mover: Mover) {
    let id = mover.id();
    let Some(looming @ Looming { course, swing, .. }) = mover.gaits.of_mut(id).looming.take() else { return };
    if looming.crash >= Some(Crash::Roll) && mover.design(id).build.class.is_an_aircraft() {
        mover.write_off(id);
    }
    if swing != Degrees::ZERO {
        mover.fishtail(swing);
    }
    match (looming.crash, looming.controlled) {
        // The fishtail has folded a rig, and only a roll is worse.
        (crash, _) if crash < Some(Crash::Roll) && mover.gaits.of(id).is_jackknifed() => {}
        (Some(Crash::Spinout), _) => {
            let way = if swing == Degrees::ZERO { mover.pick(&Way::BOTH) } else { Way::of(swing.0) };
            if mover.is_towing() {
                mover.jackknife(course, way);
            } else {
                mover.set_slide(Slide::Spin(Spinning { course, way }));
                let cushioned = if mover.design(id).build.class.has_wheels() { 0 } else { -2 };
                mover.wear_tires(id, DamageDice::new(1, cushioned), |_| true);
            }
        }
        (Some(Crash::Roll), _) => mover.begin_roll(looming),
        (Some(Crash::Vault), _) => mover.begin_vault(looming),
        (Some(crash), _) => mover.set_slide(Skidding::after(Some(crash), course)),
        (None, Some(skid)) => mover.set_slide(Slide::Skid(Skidding { course, skid, crash: None })),
        (None, None) => {}
    }
}

impl Mover<'_, '_> {
    /// The tail swings while the opposite front corner stays put.
    fn fishtail(&mut self, swing: Degrees) {
        if self.is_towing() {
            return self.swing_trailer(swing);
        }
        let corner = self.places[self.id()].build.half() * Vec2::new(1.0, Way::of(swing.0).sign());
        self.follow(&[Leg::Turn { about: self.travel_pose(self.id()).point(corner), angle: swing }]);
        self.note(true);
    }
}
