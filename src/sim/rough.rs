//! What grass does to a car, and jumps from ramps (BAS-23, BAS-26).

use bevy::math::Vec2;

use super::car::Altitude;
use super::field::Field;
use super::gait::{Leap, Slide};
use super::mover::Mover;
use super::{CarId, Cause, Trouble};
use crate::garage::Perk;
use crate::rules::tread::Tread;
use crate::rules::{Face, Leg, Points, Purpose, Quarters, Surface, rough};

impl Field<'_, '_> {
    pub(super) fn is_off_road(&self, id: CarId) -> bool {
        self.surface_under(id) == Surface::Grass
    }

    fn jolt_once(&mut self, id: CarId) {
        let design = self.cars.get(id).design.0.clone();
        match self.dice.total(2, Purpose::Mischance) {
            ..=3 if !design.has(Perk::OffRoadSuspension) => {
                let layer = self.cars.get(id).hull.layers(&design, Face::Under).next();
                layer.into_iter().for_each(|layer| self.strip(id, Face::Under, layer, Points(1), None));
            }
            4..=5 if let tires @ [_, ..] = &self.tires_where(id, |_| true)[..] => {
                let (corner, tire) = self.pick(tires);
                if !design.axle(corner).solid && design.axle(corner).tread != Tread::OffRoad {
                    self.damage_tire(id, corner, tire, Points(1), None, false);
                }
            }
            _ => {}
        }
    }
}

/// Once a turn.
pub(crate) fn wear_off_road(mut field: Field) {
    for id in field.cars.ids() {
        let car = field.cars.get(id);
        if car.place.altitude == Altitude::Ground && car.hull.is_upright() && field.is_off_road(id) {
            (0..rough::wear_rolls(car.motion.speed)).for_each(|_| field.jolt_once(id));
        }
    }
}

impl Mover<'_, '_, '_> {
    /// A car that is sliding or crashing scrapes over a ramp instead.
    pub(super) fn take_any_ramp(&mut self, from: Vec2) {
        let length = rough::jump(self.speed());
        let is_driving = self.field.cars.get(self.id).gait.slide == Slide::None;
        if is_driving && length > Quarters::ZERO && self.field.stage.arena.takes_ramp(from, self.pose().at) {
            let mut car = self.field.cars.get_mut(self.id);
            (car.gait.leap, car.place.altitude) = (Some(Leap { length, left: length }), Altitude::Airborne);
            self.field.log.befall(self.id, Trouble::Jumped);
        }
    }

    pub(super) fn leap(&mut self, leap: Leap, inch: Quarters) -> Quarters {
        let flown = if leap.left > Quarters::ZERO { inch.min(leap.left) } else { inch };
        self.follow(&[Leg::along(self.pose().heading, flown.inches())]);
        self.note(false);
        let (id, left) = (self.id, leap.left - flown);
        let has_landed = left <= Quarters::ZERO && self.field.touch_down(id);
        self.field.cars.get_mut(id).gait.leap = (!has_landed).then_some(Leap { left, ..leap });
        if has_landed {
            self.field.hazard(id, Cause::Landing, rough::landing(leap.length));
            let design = self.field.cars.get(id).design.0.clone();
            for (corner, tire) in self.field.tires_where(id, |corner| !design.axle(corner).solid) {
                if self.field.dice.shows_up_to(3) {
                    self.field.damage_tire(id, corner, tire, Points(1), None, false);
                }
            }
        }
        flown
    }
}
