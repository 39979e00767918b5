//! Handling status: what drains it, the control roll, and recovery (BAS-07 to BAS-09, BAS-29).

use crate::character::mutation::Faculty;
use crate::garage::Perk;
use crate::rules::crash::Table;
use crate::rules::{Degrees, Difficulty, Handling, Purpose, Speed, Way, control};
use crate::sim::damage::Damage;
use crate::sim::damage::hull::Hull;
use crate::sim::driving::Driving;

use crate::sim::{Cause, Event, Setup, VehicleId, Who};

/// A maneuver or hazard, as the control roll and the Crash Tables need to know it.
#[derive(Clone, Copy)]
pub(crate) struct Strain {
    pub cause: Cause,
    /// After all additions.
    pub difficulty: Difficulty,
    pub table: Table,
    /// The speed at which it is checked.
    pub speed: Speed,
    /// The course held just before it.
    pub course: Degrees,
    /// How far it was turning the car.
    pub turn: Degrees,
    /// The way that the tail must swing in a fishtail, if that is not left to chance.
    pub tail: Option<Way>,
    pub crash_bonus: i32,
}

impl Driving<'_, '_> {
    /// A hazard of exactly this difficulty, at the car's present speed and course.
    pub(crate) fn plain_strain(&self, id: VehicleId, cause: Cause, difficulty: Difficulty) -> Strain {
        let (speed, course) = (self.motions[id].speed, self.course(id));
        Strain {
            cause,
            difficulty,
            table: Table::Fishtail,
            speed,
            course,
            turn: Degrees::ZERO,
            tail: None,
            crash_bonus: 0,
        }
    }

    /// A maneuver or hazard, as the surface under the car's tires makes it.
    pub(crate) fn on_this_surface(&self, id: VehicleId, difficulty: Difficulty) -> Difficulty {
        self.design(id).treads().raise(self.stage.rules, self.traction(id), difficulty)
    }

    /// The handling class as it stands (BAS-08). Reflexes count only while the driver is driving.
    pub(crate) fn handling_class(&self, id: VehicleId) -> Handling {
        let design = self.design(id);
        let from_driver = self.crews.at_wheel(id, self.now()).map_or(Handling(0), |(seat, person)| {
            let reflexes = if seat == 0 { self.grips[id].reflex_total } else { 0 };
            control::reflex_bonus(reflexes) + person.aptitude(design.build.class)
        });
        // The design's class is that on pavement, with everything working.
        let (rules, treads, is_active) = (self.stage.rules, design.treads(), self.has_active_suspension(id));
        let is_off_road = self.is_off_road(id);
        let is_paved = !is_off_road && !self.surface_under(id).is_loose();
        let is_lurching = is_off_road && !design.has(Perk::OffRoadSuspension);
        let from_tires = treads.handling(rules, is_paved) - treads.handling(rules, true);
        let is_idle = design.has(Perk::ActiveSuspension) && !(is_active && is_paved);
        let lost = self.hulls[id].handling_lost(design, is_active)
            + Handling(is_idle.into())
            + if is_lurching { design.build.class.off_road_penalty() } else { Handling(0) };
        design.handling_class + from_driver + from_tires + self.downforce(id)
            - lost
            - self.lost_by_taxiing(id)
    }

    /// The status that recovery never passes. A bonus that comes with speed lifts it (BAS-09).
    pub(crate) fn ceiling(&self, id: VehicleId) -> Handling {
        self.grips[id].ceiling + self.downforce(id) - self.lost_by_taxiing(id)
    }

    /// On the ground, a plane's class is 1 (AIR-26).
    fn lost_by_taxiing(&self, id: VehicleId) -> Handling {
        if self.is_taxiing(id) { self.design(id).handling_class - Handling(1) } else { Handling(0) }
    }

    fn downforce(&self, id: VehicleId) -> Handling {
        downforce(&self.stage, id, &self.hulls[id], self.motions[id].speed)
    }

    pub(crate) fn recovery(&self, id: VehicleId) -> Handling {
        control::recovery(
            self.handling_class(id),
            self.driving_skill(id) + self.car_faculty(id, Faculty::Recovery),
        )
    }

    pub(super) fn driving_skill(&self, id: VehicleId) -> i32 {
        self.crews
            .at_wheel(id, self.now())
            .map_or(0, |(_, person)| person.driving_skill(self.design(id).build.class))
    }
}

impl Damage<'_, '_> {
    /// A hazard, made worse by the surface (BAS-19, BAS-20).
    pub(crate) fn hazard(&mut self, id: VehicleId, cause: Cause, difficulty: Difficulty) {
        let eased = difficulty
            - Difficulty(if difficulty.0 > 0 { self.car_faculty(id, Faculty::Composure) } else { 0 });
        let strain = self.plain_strain(id, cause, self.on_this_surface(id, eased));
        self.strain(id, strain);
    }

    /// Lets an enemy's weapon or power do its work. No hazard that comes of it spoils the victim's aim (CMP-29).
    pub(crate) fn under_fire(&mut self, victim: VehicleId, attack: impl FnOnce(&mut Self)) {
        let jolts = self.steadiness[victim].jolts;
        attack(self);
        self.steadiness[victim].jolts = jolts;
    }

    /// Drains grip and makes the check. Says whether control was kept.
    pub(crate) fn strain(&mut self, id: VehicleId, strain: Strain) -> bool {
        let Strain { cause, difficulty, table, .. } = strain;
        if difficulty.0 <= 0 {
            return true;
        }
        let status = control::drained(self.grips[id].status, difficulty);
        (self.grips[id].status, self.grips[id].strained_at) =
            (status, self.grips[id].strained_at.max(strain.speed));
        if cause != Cause::Attack {
            self.steadiness[id].jolts += difficulty;
        }
        let roll = control::check(self.lift(id).control_speed(strain.speed), status)
            .map(|check| check.roll(&mut self.dice, Purpose::Control));
        let kept = roll.as_ref().is_none_or(|roll| roll.passed());
        let modifier = self.crash_modifier(id, strain);
        let table = self.lift(id).crash_table(table);
        self.log.push(Event::Strained {
            who: Who::Car(id),
            cause,
            difficulty,
            status,
            roll,
            table,
            modifier,
        });
        if !kept {
            self.crash(id, strain);
        }
        kept
    }
}

pub(crate) fn downforce(setup: &Setup, id: VehicleId, hull: &Hull, speed: Speed) -> Handling {
    hull.aero(setup.vehicle(id), setup.rules).handling(setup.rules, speed)
}

/// Once a fight, before the first phase.
pub(crate) fn roll_reflexes(mut damage: Damage) {
    for player in damage.stage.player_ids() {
        let (driver, design) = (*damage.crews.get(player.driver()), &*damage.setup().entry(player).vehicle);
        let total = damage.dice.total(1, Purpose::Reflexes)
            + driver.driving_skill(design.build.class)
            + driver.worn.reflexes
            + damage.faculty(player, Faculty::Reflexes);
        let bonus = control::reflex_bonus(total);
        if let Some(id) = damage.crews.car_of(player) {
            let (class, downforce) =
                (design.handling_class + bonus + driver.aptitude(design.build.class), damage.downforce(id));
            (damage.grips[id].reflex_total, damage.grips[id].status, damage.grips[id].ceiling) =
                (total, class + downforce, class);
        }
        damage.log.push(Event::Reflexes { player, total, bonus });
    }
}

pub(crate) fn recover(mut driving: Driving) {
    for id in driving.car_ids() {
        let (recovery, ceiling) = (driving.recovery(id), driving.ceiling(id));
        let grip = &mut driving.grips[id];
        grip.status = (grip.status + recovery).min(ceiling);
    }
}
