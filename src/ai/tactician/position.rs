//! What it is worth for a sketched car to be where it is, apart from any shots.

use bevy::math::Vec2;

use super::situation::Situation;
use super::sketch::Sketch;
use super::weights::Weight;
use crate::rules::{Degrees, Difficulty, Speed, gates};

/// What a second is worth for each inch gained on an errand.
const PROGRESS: f32 = 2.5;
/// For each second in water, which drags a slow car to a halt.
const WADING_COST: f32 = 20.0;

/// The grip that it likes to have in hand, for a hit or a dodge.
const RESERVE: Difficulty = Difficulty(3);

impl Situation<'_> {
    /// What a second spent like this is worth, apart from shots: guns coming to bear, room, grip and pace.
    pub(super) fn position(&self, car: &Sketch) -> f32 {
        let mark = car.mark;
        let crowding = (1.5 - self.map.clearance(mark.at + mark.facing * 0.5)).max(0.0);

        let wading = WADING_COST * f32::from(self.map.is_water(mark.at));
        let upkeep = wading
            + self.personality[Weight::Crowding] * crowding
            + self.personality[Weight::Reserve] * short_of_grip(car)
            + self.dawdling(car.controls.speed);
        let Some(goal) = self.goal(car) else { return -upkeep };
        let distance = goal.distance(mark.at);
        if self.gates.is_some() {
            return -upkeep;
        }
        if let Some(&first) = self.waypoints.first() {
            let passed: f32 = self.waypoints[..=car.leg].windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            return PROGRESS * (first.distance(self.controls.pose.at) + passed - distance)
                - car.controls.pose.bearing(goal).abs().0 / 20.0
                - upkeep;
        } else if self.breaking_away || self.is_locked {
            return 0.6 * distance.min(10.0) - upkeep;
        }
        let error = self.aiming_error(car).map_or(0.0, |error| error.abs().0);
        let [nearest, farthest] = self.personality.range;
        -upkeep
            - error * self.personality[Weight::Aim]
            - self.personality[Weight::Closing] * (distance - farthest).max(0.0)
            - 2.0 * (nearest - distance).max(0.0)
    }

    /// What a second at a speed costs.
    pub(super) fn dawdling(&self, speed: Speed) -> f32 {
        let short = (self.personality.cruise - speed).as_mph().max(0.0);
        self.personality[Weight::Briskness] * short * if self.is_locked { 5.0 } else { 1.0 }
    }

    /// The cost of the dawdling that is still to come on the way from `speed` to a gate's, which a weak engine makes long.
    pub(super) fn winding_up(&self, speed: Speed) -> f32 {
        let short = (gates::LEAST_SPEED - speed).as_mph().max(0.0) * f32::from(self.has_gates);
        self.personality[Weight::WindingUp] * self.personality[Weight::Briskness] * short * short
            / self.controls.acceleration().as_mph().max(2.5)
    }

    /// The cost of ending a sketch with too little room ahead to turn, at this speed and with this grip.
    pub(super) fn cornered(&self, car: &Sketch) -> f32 {
        let slip = car.controls.footing.surface.raise(Difficulty(1)).0 - 1;
        let seconds = self.personality[Weight::Headway] + 0.1 * short_of_grip(car) + 0.25 * slip as f32;
        let needed = 1.5 + car.controls.speed.inches_a_second() * seconds;
        self.personality[Weight::Cornered]
            * (needed - self.map.run(car.controls.pose.at, car.controls.pose.heading.direction(), needed))
    }

    fn goal(&self, car: &Sketch) -> Option<Vec2> {
        if let Some(&point) = self.waypoints.get(car.leg) {
            return Some(point);
        }
        let target = self.others.iter().rposition(|other| Some(other.id) == self.target)?;
        Some(self.waypoint.unwrap_or(car.traffic.expected[target].car.at))
    }

    /// The turn that would bring the guns to bear, or the nose while the target is far or hidden.
    pub(super) fn aiming_error(&self, car: &Sketch) -> Option<Degrees> {
        let (goal, pose) = (self.goal(car)?, car.controls.pose);
        let near = self.waypoint.is_none() && self.waypoints.is_empty() && goal.distance(pose.at) < 8.0;
        let guns = if near { self.me.business_end()? } else { Degrees::ZERO };
        Some(guns.to(pose.bearing(goal)))
    }
}

fn short_of_grip(car: &Sketch) -> f32 {
    (RESERVE - car.controls.spare_grip()).0.max(0) as f32
}
