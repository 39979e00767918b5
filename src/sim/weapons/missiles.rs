//! Guided missiles on their way (BAS-77).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::garage::{Delivery, PartId};
use crate::rules::aircraft::ABOVE_WALLS;
use crate::rules::{Degrees, Height, Leg, Pose, Tick};
use crate::sim::weapons::Gunnery;
use crate::sim::{Body, Event, Setup, Trouble, VehicleId, Who};

const INCHES_A_PHASE: u32 = 6;
const TURN_AN_INCH: Degrees = Degrees(15.0);
const WIRE_INCHES: u32 = 60;
const RADAR_INCHES: u32 = 150;
/// Radar loses a target that has been hidden for this many phases.
const RADAR_MEMORY: u32 = 2;

/// A missile in the air. Frames hold these too, for the view to draw.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missile {
    pub car: VehicleId,
    pub weapon: PartId,
    pub launched: Tick,
    /// Where it went in the last phase, from where it began it.
    pub path: Vec<Vec2>,
    /// `None` once it has ended; it stays for that one frame.
    pub course: Option<Guidance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guidance {
    pub target: Body,
    pub heading: Degrees,
    /// Of the gunner who guides it.
    pub seat: usize,
    pub inches: u32,
    pub phases_blind: u32,
    /// Whether its gunner has taken another action, which a wire does not survive.
    #[serde(default)]
    pub is_neglected: bool,
}

impl Missile {
    /// Whether all that it refers to is in the match.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        let is_guided = |guidance: Guidance| {
            setup.has(guidance.target) && guidance.seat < setup.vehicle(self.car).crew.len()
        };
        setup.has_car(self.car)
            && self.weapon.0 < setup.vehicle(self.car).weapons.len()
            && !self.path.is_empty()
            && self.course.is_none_or(is_guided)
    }

    pub(crate) fn at(&self) -> Vec2 {
        self.path.last().copied().unwrap_or_default()
    }
}

impl Gunnery<'_, '_> {
    pub(crate) fn launch(&mut self, car: VehicleId, weapon: PartId, course: Guidance) {
        let launched = self.now();
        let muzzle = self.places[car].muzzle(&self.design(car).weapons[weapon.0]);
        self.missiles.spawn(Missile { car, weapon, launched, path: vec![muzzle], course: Some(course) });
    }

    /// Whoever uses an action lets go of any missile that they are guiding.
    pub(crate) fn let_go_of_wires(&mut self, car: VehicleId, seat: usize) {
        self.missiles.change_each(|missile| {
            missile.course.iter_mut().for_each(|it| it.is_neglected |= (missile.car, it.seat) == (car, seat));
        });
    }

    fn is_still_guided(&self, missile: &Missile, guidance: &mut Guidance) -> bool {
        let now = self.now();
        let goal = self.footprint(guidance.target).pose.at;
        let is_hidden_from = |at: Vec2| match self.elevation(Body::Car(missile.car), guidance.target) {
            Some(elevation) => self.is_walled_off(elevation, at, goal),
            None => self.short_of_walls(at, goal).distance(goal) > 0.01,
        };
        if self.design(missile.car).weapons[missile.weapon.0].traits.delivery == Delivery::RadarGuided {
            guidance.phases_blind = if is_hidden_from(missile.at()) { guidance.phases_blind + 1 } else { 0 };
            return guidance.phases_blind < RADAR_MEMORY && guidance.inches < RADAR_INCHES;
        }
        let is_connected = self.crews.in_seat(missile.car, guidance.seat).is_some_and(|it| it.is_able(now))
            && !guidance.is_neglected
            && self.hulls[missile.car].parts[missile.weapon.0].any();
        is_connected && !is_hidden_from(self.places[missile.car].pose.at) && guidance.inches < WIRE_INCHES
    }

    fn fly_missile(&mut self, missile: &mut Missile, mut guidance: Guidance) {
        missile.course = None;
        if !self.is_there(guidance.target) || !self.is_still_guided(missile, &mut guidance) {
            return self.log.befall(missile.car, Trouble::LostMissile);
        }
        let (target, goal) = (guidance.target, self.footprint(guidance.target));
        for _ in 0..INCHES_A_PHASE {
            let from = Pose::new(missile.at(), guidance.heading);
            guidance.heading += from.bearing(goal.pose.at).within(TURN_AN_INCH);
            guidance.inches += 1;
            let to = from.after(Leg::along(guidance.heading, 1.0)).at;
            let is_in_the_way = |&(body, _): &(Body, _)| match self.height_of(target) {
                Height::ZERO => !self.is_aloft(body),
                height => height < ABOVE_WALLS && self.is_wall(body),
            };
            let solids = self
                .blockers(Body::Car(missile.car), from.at, to, 0.0)
                .filter(is_in_the_way)
                .chain([(target, goal)]);
            let met = solids.filter_map(|(body, solid)| Some((body, solid.crossed_by(from.at, to)?)));
            let met = met.min_by(|a, b| a.1.total_cmp(&b.1));
            missile.path.push(from.at.lerp(to, met.map_or(1.0, |(_, part)| part)));
            if let Some((body, _)) = met {
                return self.arrive(missile, guidance, body);
            }
        }
        missile.course = Some(guidance);
    }

    /// It rolls to hit its target, and explodes on anything else.
    fn arrive(&mut self, missile: &Missile, guidance: Guidance, body: Body) {
        let gunner = self.at_guns(missile.car).find(|it| it.seat == guidance.seat);
        let shot = self.missile_shot(missile.car, gunner.as_ref(), missile.weapon, body, missile.at());
        if body == guidance.target {
            self.roll_to_hit(missile.car, missile.weapon, shot);
        } else {
            self.log.push(Event::Burst { who: Who::Car(missile.car), at: missile.at(), inches: 0.7 });
            self.hit_outright(missile.car, missile.weapon, shot);
        }
    }
}

/// After all cars have moved, and from the phase after the launch.
pub(crate) fn fly(mut gunnery: Gunnery) {
    gunnery.missiles.retain(|missile| missile.course.is_some());
    for index in 0..gunnery.missiles.len() {
        let last = &gunnery.missiles[index];
        let mut missile = Missile { path: vec![last.at()], ..*last };
        if let Some(guidance) = missile.course {
            gunnery.fly_missile(&mut missile, guidance);
        }
        gunnery.missiles[index] = missile;
    }
}
