//! Losing control in the air: veering, spinning, falling and crashing (AIR-19, AIR-30 to AIR-32).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::altitude::Climbing;
use crate::garage::{PartId, PartKind};
use crate::rules::aircraft::{self, Upset, Veer};
use crate::rules::collision::ram_dice;
use crate::rules::crash::Crash;
use crate::rules::{Check, Class, DamageDice, Degrees, Face, Handling, Height, Leg, Points, Pose, Purpose};
use crate::rules::{Speed, Way};
use crate::sim::damage::Damage;
use crate::sim::driving::gait::{Gait, Slide};
use crate::sim::driving::grip::Strain;
use crate::sim::driving::mover::Mover;
use crate::sim::{Event, Trouble, VehicleId};

const DROP: Height = Height(2);
/// What a spinning helicopter loses instead.
const WHIRLING: (Height, Speed) = (Height(1), Speed::mph(20));
/// A collision that is any faster harms a rotor or a wing.
const HARMLESS_BUMP: Speed = Speed::mph(20);
/// BAS-64.
const SKILL_ROLL: i32 = 7;
const UNSKILLED: i32 = -4;

/// On an aircraft that is spinning, or without a `spin` falling for good.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub(crate) struct Plunging {
    pub course: Degrees,
    /// Where it was last in control.
    pub from: Height,
    pub spin: Option<Way>,
}

pub(crate) fn plunge(plunges: Query<&Plunging>, mut mover: Mover) {
    if let Ok(plunge) = plunges.get(mover.current.car) {
        mover.drift_along(plunge.course);
    }
}

/// A quarter turn in each phase, with a move or without.
pub(crate) fn whirl(mut damage: Damage) {
    for id in damage.aircraft() {
        if let Slide::Plunge(Plunging { spin: Some(way), .. }) = damage.gaits.of(id).slide {
            let pose = damage.places[id].pose;
            damage.shift(id, Pose::new(pose.at, pose.heading + way.turn(Degrees::RIGHT_ANGLE)));
        }
    }
}

/// As a turn begins, a Pilot roll ends a spin.
pub(crate) fn try_to_recover(mut damage: Damage) {
    for id in damage.aircraft() {
        let Slide::Plunge(Plunging { spin: Some(_), course, .. }) = damage.gaits.of(id).slide else {
            continue;
        };
        let Some((_, &pilot)) = damage.crews.at_wheel(id, damage.now()) else { continue };
        let (class, at) = (damage.design(id).build.class, damage.places[id].pose.at);
        let skill = pilot.driving_skill(class) + pilot.skills.at_the_wheel_of(class).map_or(UNSKILLED, |_| 0);
        let roll = Check::two_dice(SKILL_ROLL - skill).roll(&mut damage.dice, Purpose::SpinRecovery);
        if roll.passed() {
            (damage.gaits.of_mut(id).slide, damage.grips[id].status) = (Slide::None, Handling(0));
            damage.shift(id, Pose::new(at, course));
        }
        damage.log.push(Event::SpinRecovery { car: id, roll: Some(roll) });
    }
}

impl Damage<'_, '_> {
    /// The result takes hold at once, but for a drop.
    pub(crate) fn lose_control_in_flight(&mut self, id: VehicleId, strain: Strain) {
        if self.gaits.of(id).is_upset() {
            return;
        }
        let (dice, modifier) = (self.dice.total(2, Purpose::CrashTable), self.crash_modifier(id, strain));
        let (upset, shaken) = Upset::from_roll(self.design(id).build.class, dice + modifier);
        let (way, pose) = (self.pick(&Way::BOTH), self.places[id].pose);
        self.shake(id, shaken);
        match upset {
            Upset::Shoved => {
                self.log.push(Event::Veered { car: id, dice, modifier, swing: Degrees::ZERO });
                let sideways = pose.heading + way.turn(Degrees::RIGHT_ANGLE);
                self.shift(id, pose.after(Leg::along(sideways, Upset::SHOVE_INCHES)));
            }
            Upset::Veers(veer) => {
                self.log.push(Event::Veered { car: id, dice, modifier, swing: way.turn(veer.angle) });
                self.veer(id, veer, way);
            }
            Upset::Spins(damage) => {
                self.log.push(Event::Crashed { car: id, dice, modifier, result: Crash::Spinout });
                self.begin_to_plunge(id, Some(way));
                self.overstress(id, damage);
            }
        }
    }

    fn veer(&mut self, id: VehicleId, Veer { angle, slows, drops, each_wing }: Veer, way: Way) {
        self.turn_in_place(id, way.turn(angle));
        self.lose_airspeed(id, slows);
        if !drops.is_zero() {
            let climb = &mut self.gaits.of_mut(id).climb;
            let earlier = if let Some(Climbing::Forced(by)) = *climb { by } else { Height::ZERO };
            *climb = Some(Climbing::Forced(drops.max(earlier)));
        }
        self.overstress(id, each_wing);
    }

    fn lose_airspeed(&mut self, id: VehicleId, loss: Speed) {
        let (from, to) = (self.motions[id].speed, self.motions[id].speed.slowed_by(loss));
        if to != from {
            self.motions[id].speed = to;
            self.log.push(Event::Slowed { car: id, to });
        }
    }

    fn lifting_parts(&self, id: VehicleId) -> Vec<PartId> {
        self.hulls[id].working(self.design(id), PartKind::gives_lift).collect()
    }

    /// Harms the main rotor, or each wing.
    fn overstress(&mut self, id: VehicleId, dice: DamageDice) {
        for part in self.lifting_parts(id) {
            let damage = dice.roll(&mut self.dice);
            self.wear_exposed_part(id, part, damage);
        }
    }

    /// In a collision at that speed.
    pub(crate) fn clip_a_rotor_or_wing(&mut self, id: VehicleId, speed: Speed) {
        if self.is_in_flight(id)
            && speed > HARMLESS_BUMP
            && let parts @ [_, ..] = &self.lifting_parts(id)[..]
        {
            let (part, damage) = (self.pick(parts), DamageDice::ONE.roll(&mut self.dice));
            self.wear_exposed_part(id, part, damage);
        }
    }

    /// Nothing turns a fall back into a spin.
    pub(crate) fn begin_to_plunge(&mut self, id: VehicleId, spin: Option<Way>) {
        let plunge = match self.gaits.of(id).slide {
            Slide::Plunge(old) => Plunging { spin: old.spin.filter(|_| spin.is_some()), ..old },
            _ => Plunging { course: self.course(id), from: self.places[id].height(), spin },
        };
        self.gaits.of_mut(id).slide = Slide::Plunge(plunge);
    }

    /// As a turn ends.
    pub(super) fn plunge_on(&mut self, id: VehicleId, Plunging { from, spin, .. }: Plunging) {
        let is_whirling = spin.is_some() && self.design(id).build.class == Class::Helicopter;
        let (drop, slows) = if is_whirling { WHIRLING } else { (DROP, Speed::ZERO) };
        self.lose_airspeed(id, slows);
        self.lose_height(id, drop, from);
    }

    pub(super) fn crash_to_the_ground(&mut self, id: VehicleId, fall: Height) {
        let half_speed = Speed::from_steps(std::mem::take(&mut self.motions[id].speed).steps() / 2);
        let damage: Points = [aircraft::falling_dice(fall), ram_dice(half_speed)]
            .map(|it| it.roll(&mut self.dice))
            .into_iter()
            .sum();
        *self.gaits.of_mut(id) = Gait::default();
        self.log.befall(id, Trouble::Crashed);
        self.crush_all_over(id, Face::Under, damage);
        if self.chances(id, Trouble::CaughtFire, 1, 1) {
            self.ignite(id);
        }
        self.write_off(id);
    }
}
