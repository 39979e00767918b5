//! Climbing, diving, stalling, gliding and landing, all of which happen as a turn ends (AIR-17, AIR-23, AIR-25, AIR-26, AIR-33).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arena::{Footprint, Tile};
use crate::rules::aircraft::{self, ABOVE_WALLS, LOWEST, SPEED_AN_INCH};
use crate::rules::crash::Table;
use crate::rules::{Class, Degrees, Difficulty, Height, Leg, Pose, Speed};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::damage::Damage;
use crate::sim::driving::gait::Slide;
use crate::sim::driving::grip::Strain;
use crate::sim::driving::placement::Altitude;
use crate::sim::state::orders::Orders;
use crate::sim::{Body, Cause, Command, Controls, Event, Refusal, Trouble, VehicleId};

const STALL: (Height, Speed, Difficulty) = (Height(2), Speed::mph(20), Difficulty(3));
const GLIDE: Height = Height(1);
/// Of a take-off or a landing, and of a plane's landing off the road.
const GENTLE: Difficulty = Difficulty(1);
const ROUGH: Difficulty = Difficulty(3);

/// A change of altitude that waits for the end of the turn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Climbing {
    /// Downward if it is negative.
    Ordered(Height),
    /// A drop from the Crash Table.
    Forced(Height),
}

impl Controls {
    /// Whether a climb, or with a negative one a descent, may be ordered now.
    pub(crate) fn climb(&self, by: Height) -> Result<(), Refusal> {
        self.dead.filter(|&it| it != Refusal::Landed).map_or(Ok(()), Err)?;
        let (class, to) = (self.build.class, self.height + by);
        let ([down, up], lands_at) = (aircraft::climbs(class, self.speed), self.landing_speed());
        let refusal = match () {
            _ if !class.is_an_aircraft() => Refusal::NotThisVehicle,
            _ if self.is_climbing => Refusal::AltitudeAlreadyChanged,
            _ if by.is_zero() || by < down || by > up || to < Height::ZERO => Refusal::NoSuchClimb,
            _ if (to.is_zero() || self.height.is_zero()) && by.0.abs() > 1 => Refusal::NoSuchClimb,
            _ if by > Height::ZERO && !self.can_climb => Refusal::NoLift,
            _ if to > self.highest => Refusal::Ceiling,
            _ if by > Height::ZERO && self.stall.is_some_and(|it| self.speed - traded_for(by) < it) => {
                Refusal::WouldStall
            }
            _ if to.is_zero() && self.speed > lands_at => Refusal::TooFastToLand(lands_at),
            _ => return Ok(()),
        };
        Err(refusal)
    }

    pub(crate) fn landing_speed(&self) -> Speed {
        aircraft::landing_speed(self.build.class, self.stall.unwrap_or_default())
    }
}

/// The speed that a plane loses in a climb.
fn traded_for(climb: Height) -> Speed {
    Speed::from_steps(SPEED_AN_INCH.steps() * climb.0)
}

pub(crate) fn take_orders(mut damage: Damage, orders: Res<Orders>) {
    for &(id, command) in &orders.for_cars {
        let Command::Climb(by) = command else { continue };
        match damage.controls_to_check(id).climb(by) {
            Ok(()) => damage.gaits.of_mut(id).climb = Some(Climbing::Ordered(by)),
            Err(reason) => damage.log.refuse(id, reason),
        }
    }
}

/// A forced change cancels an order, and of several only the largest applies.
pub(crate) fn change_altitudes(mut damage: Damage) {
    for id in damage.aircraft() {
        let (place, slide) = (damage.places[id], damage.gaits.of(id).slide);
        let (height, pending) = (place.height(), damage.gaits.of_mut(id).climb.take());
        let stalls = damage.design(id).drive.stall.is_some_and(|it| damage.motions[id].speed < it);
        let upset =
            if let Some(Climbing::Forced(by)) = pending { by.min(height - LOWEST) } else { Height::ZERO };
        match (slide, pending) {
            _ if place.is_away() => {}
            (Slide::Plunge(plunge), _) => damage.plunge_on(id, plunge),
            _ if !height.is_zero() && stalls => damage.stall(id),
            _ if !height.is_zero() && damage.is_gliding(id) => damage.glide(id, upset.max(GLIDE)),
            (_, Some(Climbing::Forced(_))) => damage.lose_height(id, upset, LOWEST),
            (_, Some(Climbing::Ordered(by))) => {
                let outcome = damage.climb(id, by);
                damage.log.note_refusal(id, outcome);
            }
            (_, None) => {}
        }
    }
}

impl Solids<'_, '_> {
    /// Whether an aircraft fits there. Only the faces of a wall are solid, so its inside is looked up on the map.
    fn has_airspace(&self, id: VehicleId, pose: Pose, height: Height) -> bool {
        let (arena, own) = (&self.stage.arena, Footprint { pose, ..self.places[id].footprint() });
        let mut solids = self.solids_near(own, 0.0, Altitude::at(height));
        arena.airspace().contains(pose.at)
            && (height >= ABOVE_WALLS || !arena.touches(own, Tile::is_wall))
            && solids.all(|(body, solid)| body == Body::Car(id) || !own.overlaps(solid))
    }

    /// Puts it on the nearest free spot at that height, or with none on the map leaves it where it is.
    pub(super) fn settle_at(&mut self, id: VehicleId, height: Height) {
        let (pose, reach) = (self.places[id].pose, 4 * self.stage.arena.size().length() as u32);
        let spokes =
            |ring: u32| (0..12).map(move |it| Leg::along(Degrees(30.0 * it as f32), ring as f32 / 4.0));
        let free = (0..reach)
            .flat_map(spokes)
            .map(|it| pose.after(it))
            .find(|&it| self.has_airspace(id, it, height));
        (self.places[id].pose, self.places[id].altitude) = (free.unwrap_or(pose), Altitude::at(height));
    }

    fn is_over_water(&self, id: VehicleId) -> bool {
        self.stage.arena.depth_under(self.places[id].footprint()).is_some()
    }
}

impl Damage<'_, '_> {
    /// Things may have changed since the order, so it is checked again.
    fn climb(&mut self, id: VehicleId, by: Height) -> Result<(), Refusal> {
        let (controls, pose) = (self.controls_to_check(id), self.places[id].pose);
        let to = controls.height + by;
        controls.climb(by)?;
        if to.is_zero() && self.is_over_water(id) {
            return Err(Refusal::OverWater);
        } else if !self.has_airspace(id, pose, to) {
            return Err(Refusal::NoRoom);
        } else if to.is_zero() {
            self.touch_the_ground(id);
            return Ok(());
        }
        self.places[id].altitude = Altitude::at(to);
        self.log.push(Event::Climbed { car: id, from: controls.height, to });
        match controls.build.class {
            Class::Plane => self.trade_speed(id, -traded_for(by)),
            _ if controls.height.is_zero() => self.lift_or_land(id),
            _ => {}
        }
        Ok(())
    }

    fn lift_or_land(&mut self, id: VehicleId) {
        self.strain(id, Strain { table: Table::Crash, ..self.plain_strain(id, Cause::Maneuver, GENTLE) });
    }

    fn trade_speed(&mut self, id: VehicleId, gain: Speed) {
        let to = (self.motions[id].speed + gain).min(Speed::FASTEST);
        self.motions[id].speed = to;
        self.log.push(if gain.is_reverse() {
            Event::Slowed { car: id, to }
        } else {
            Event::Shoved { car: id, to }
        });
    }

    /// A landing.
    fn touch_the_ground(&mut self, id: VehicleId) {
        let from = self.places[id].height();
        self.log.push(Event::Climbed { car: id, from, to: Height::ZERO });
        self.settle_at(id, Height::ZERO);
        self.gaits.of_mut(id).slide = Slide::None;
        let ceiling = self.ceiling(id);
        self.grips[id].status = self.grips[id].status.min(ceiling);
        if self.is_taxiing(id) {
            let difficulty = if self.is_off_road(id) { ROUGH } else { GENTLE };
            self.strain(id, self.plain_strain(id, Cause::Landing, difficulty));
        } else {
            self.motions[id].speed = Speed::ZERO;
            self.log.push(Event::Slowed { car: id, to: Speed::ZERO });
            self.lift_or_land(id);
        }
    }

    fn stall(&mut self, id: VehicleId) {
        let (drop, gain, hazard) = STALL;
        self.log.befall(id, Trouble::Stalled);
        self.lose_height(id, drop, LOWEST);
        if self.is_in_flight(id) {
            self.trade_speed(id, gain);
            self.hazard(id, Cause::Stall, hazard);
        }
    }

    fn glide(&mut self, id: VehicleId, drop: Height) {
        let controls = self.controls_to_check(id);
        let can_land =
            controls.dead.is_none() && controls.speed <= controls.landing_speed() && !self.is_over_water(id);
        if drop >= controls.height && can_land {
            self.touch_the_ground(id)
        } else {
            self.lose_height(id, drop, LOWEST)
        }
    }

    /// A forced drop. If it reaches the ground it crashes, as from a `fall` of that height.
    pub(super) fn lose_height(&mut self, id: VehicleId, drop: Height, fall: Height) {
        let from = self.places[id].height();
        let to = (from - drop).max(Height::ZERO);
        if to == from {
            return;
        }
        self.settle_at(id, to);
        if to.is_zero() {
            self.crash_to_the_ground(id, fall)
        } else {
            self.log.push(Event::Climbed { car: id, from, to })
        }
    }
}
