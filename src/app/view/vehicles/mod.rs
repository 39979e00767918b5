//! Draws any vehicle from its design: its wheels, the model of its body, its guns, and its damage side by side.

mod airframes;
mod bodies;
mod equipment;
mod wheels;

use bevy::math::{Affine2, Vec2, Vec4};
use bevy_egui::egui::{Color32, Rgba};

pub(super) use equipment::weapon_model;

use super::picture::{Layer, Model, Picture, Stamp};
use super::{Figure, Lens};
use crate::garage::{Scheme, Vehicle};
use crate::rules::{Build, Class, Degrees, Face, Pose, Section};
use crate::sim::{CarFrame, Placement, VehicleId};

/// The outline that ghosts are drawn with.
pub(crate) const GHOST: [Vec2; 6] = [
    Vec2::new(0.5, 0.1),
    Vec2::new(0.28, 0.25),
    Vec2::new(-0.5, 0.25),
    Vec2::new(-0.5, -0.25),
    Vec2::new(0.28, -0.25),
    Vec2::new(0.5, -0.1),
];
/// Half of a car's height, in inches.
const HALF_HEIGHT: f32 = 0.15;
/// In walls. It is less than life, or a car would seem to overlap what it is beside.
const BODY_HEIGHT: f32 = 0.2;
/// Cycles are drawn larger than life, to be seen at all.
const CYCLE_SIZE: f32 = 1.45;
/// The wear of something that has burned out.
const BURNED: f32 = 1.2;

pub(crate) struct Looks<'a> {
    pub vehicle: &'a Vehicle,
    /// `None` leaves its roof blank.
    pub number: Option<VehicleId>,
    pub color: Rgba,
    pub steering: Degrees,
    pub turret: Degrees,
    /// How far its fans have turned.
    pub blades: Degrees,
    /// Out of the match, with its lamps off; and burned out as well.
    pub is_parked: bool,
    /// In a menu, a rotor lies along the body, to fit.
    pub is_stowed: bool,
    pub is_a_wreck: bool,
    /// How far it has turned over, to its right.
    pub roll: Degrees,
    /// From 0 on the ground to 1 in the air.
    pub height: f32,
    /// An aircraft's, in inches, and how far it leans.
    pub altitude: f32,
    pub bank: Degrees,
    pub light: Rgba,
    pub magnified: f32,
    pub paint: Scheme,
}

/// A vehicle whose whole length is centered on `pose`.
pub(crate) fn centered(build: Build, pose: Pose) -> Placement {
    Placement::new(build, Pose { at: pose.point(Vec2::X * (build.tail() - build.half().x) / 2.0), ..pose })
}

/// How much smaller than a car it has to be drawn, to take no more room.
pub(crate) fn shrinkage(build: Build) -> f32 {
    // A wing reaches farther than a car's side.
    let span = if build.class.is_an_aircraft() { 1.75 * build.width } else { 0.0 };
    (1.15 / (build.half().x + build.tail()).max(span)).min(1.0)
}

impl<'a> Looks<'a> {
    pub(crate) fn new(vehicle: &'a Vehicle, id: impl Into<Option<VehicleId>>, color: Color32) -> Self {
        // A little deeper than the interface's own, so that the light has room to work.
        let flat = Rgba::from(color);
        let color = flat * (flat * 0.55 + Rgba::from_gray(1.0) * 0.45);
        let zero = Degrees::ZERO;
        Self {
            vehicle,
            number: id.into(),
            color,
            steering: zero,
            turret: zero,
            blades: Degrees(20.0),
            is_parked: false,
            is_stowed: true,
            is_a_wreck: false,
            roll: zero,
            height: 0.0,
            altitude: 0.0,
            bank: zero,
            light: Rgba::WHITE,
            magnified: 1.0,
            paint: vehicle.paint,
        }
    }

    /// In a menu, trailer and all, in the middle of the lens. It is fresh from the garage without a `state`.
    pub(crate) fn show(&self, lens: &Lens, heading: Degrees, state: Option<&CarFrame>) {
        if self.vehicle.is_none() {
            return Figure::standing(self.color.into()).show(lens);
        }
        let (build, is_hitched) =
            (self.vehicle.build, state.is_none_or(|it| it.trailer.is_some_and(|it| it.adrift.is_none())));
        let place = centered(build, Pose::new(lens.center, heading));
        let across = if build.class.is_an_aircraft() { build.half().max_element() + 0.15 } else { 0.55 };
        let (way, half) =
            (heading.direction().abs(), Vec2::new((build.half().x + build.tail()) / 2.0 + 0.25, across));
        lens.portrait(Vec2::new(way.dot(half), way.y * half.x + way.x * half.y), |picture| {
            self.draw(picture, Placement { trailer: place.trailer.filter(|_| is_hitched), ..place }, state)
        });
    }

    pub(super) fn draw(&self, picture: &mut Picture, place: Placement, state: Option<&CarFrame>) {
        if place.build.class.is_an_aircraft() {
            return self.draw_aircraft(picture, place, state);
        }
        let sections: Vec<Section> =
            place.build.sections().filter(|it| place.trailer.is_some() || !it.is_towed()).collect();
        // The two halves of something with ten faces are one body, which the front half draws.
        let bodies = sections.iter().filter(|&&it| place.build.owner(it, Face::Front) == it);
        let bodies: Vec<_> =
            bodies.map(|&it| (it, self.body(it, self.whole_stamp(place, it, state)))).collect();
        for (_, (model, stamp)) in &bodies {
            picture.cast_shadow(model, *stamp, 1.0 + 3.5 * self.height);
            if self.height == 0.0 && self.roll == Degrees::ZERO {
                picture.set_off(model, *stamp);
                picture.stand(model, *stamp, BODY_HEIGHT);
            }
        }
        for &(section, (model, stamp)) in &bodies {
            let Vec2 { x: upright, y: tipped } = self.roll_of(place, section).direction();
            if tipped.abs() > 0.05 {
                let beside = Affine2::from_translation(Vec2::Y * 0.24 * upright * tipped.signum());
                let side = Stamp { to_map: stamp.to_map * beside, ..stamp };
                picture.stamp(Model::named("side"), self.fitted(side).scaled(Vec2::new(1.0, -tipped)));
            }
            let stamp = self.tipped(place, section, stamp);
            if upright < -0.05 {
                picture.stamp(Model::named("underside"), self.fitted(stamp));
            } else if upright > 0.05 {
                self.draw_wheels(picture, place, section, state);
                self.draw_body(picture, section, model, stamp);
                self.draw_fans(picture, model, stamp, state);
            }
        }
        // Guns go over every section, since a turret's reach past its own.
        for section in sections.into_iter().filter(|&it| self.roll_of(place, it).direction().x > 0.05) {
            self.draw_equipment(picture, section, self.upper_stamp(place, section, state), state);
        }
        self.draw_number(picture, self.upper_stamp(place, Section::Main, state));
    }

    /// In the middle of one section.
    fn stamp(&self, place: Placement, section: Section, state: Option<&CarFrame>) -> Stamp {
        let footprint = place.section(section);
        let is_lost = self.is_parked || (section.is_towed() && place.adrift().is_some());
        let size = (1.0 + 0.3 * self.height + 0.16 * self.altitude.sqrt())
            * self.magnified
            * if place.build.class == Class::Cycle { CYCLE_SIZE } else { 1.0 };
        let color = self.color * Rgba::from_gray(if is_lost { 0.5 } else { 1.0 });
        Stamp {
            half: footprint.half,
            scheme: self.paint,
            wear: if self.is_a_wreck {
                Vec4::splat(BURNED)
            } else {
                state.map_or(Vec4::ZERO, |it| self.wear(section, it))
            },
            has_power: !is_lost,
            ..Stamp::new(Layer::Vehicles, footprint.pose, color).lit(self.light).sized(size)
        }
    }

    /// The same with any rear half.
    fn whole_stamp(&self, place: Placement, section: Section, state: Option<&CarFrame>) -> Stamp {
        let (front, rear) = (self.stamp(place, section, state), place.build.owner(section, Face::Back));
        if rear == section {
            return front;
        }
        let rear = self.stamp(place, rear, state);
        let to_map = front.to_map * Affine2::from_translation(Vec2::NEG_X * rear.half.x);
        Stamp { to_map, half: front.half + Vec2::X * rear.half.x, wear: front.wear.max(rear.wear), ..front }
    }

    /// For what is on a section's roof.
    fn upper_stamp(&self, place: Placement, section: Section, state: Option<&CarFrame>) -> Stamp {
        self.tipped(place, section, self.stamp(place, section, state))
    }

    /// Whichever of the roof and the floor is uppermost, as it is seen from above.
    fn tipped(&self, place: Placement, section: Section, stamp: Stamp) -> Stamp {
        let Vec2 { x: upright, y: tipped } = self.roll_of(place, section).direction();
        let aside = Affine2::from_translation(Vec2::NEG_Y * HALF_HEIGHT * tipped * upright.signum());
        Stamp { to_map: stamp.to_map * aside, ..stamp }.scaled(Vec2::new(1.0, upright))
    }

    /// For a model that has a car's size.
    fn fitted(&self, stamp: Stamp) -> Stamp {
        let width = if self.vehicle.build.class == Class::Cycle { 0.5 } else { 1.0 };
        Stamp { longer: stamp.half.x.max(0.5) - 0.5, ..stamp }
            .scaled(Vec2::new(stamp.half.x.min(0.5) * 2.0, width))
    }

    fn roll_of(&self, place: Placement, section: Section) -> Degrees {
        match place.trailer.and_then(|it| it.adrift).filter(|_| section.is_towed()) {
            Some(adrift) => Degrees(if adrift.is_overturned { 180.0 } else { 0.0 }),
            None if section.is_towed() => Degrees::ZERO,
            None => self.roll,
        }
    }

    /// The share of its armor that each side has lost.
    fn wear(&self, section: Section, state: &CarFrame) -> Vec4 {
        let lost = |side: Face| {
            let (full, left) = (
                self.vehicle.full_armor(section, side),
                self.vehicle.armor_left(section, side, state.armor, &state.parts),
            );
            if full.any() { (1.0 - left.0 as f32 / full.0 as f32).max(0.0) } else { 0.0 }
        };
        [Face::Front, Face::Back, Face::Left, Face::Right].map(lost).into()
    }

    /// Upright on the screen, so that it reads whichever way the car points.
    fn draw_number(&self, picture: &mut Picture, stamp: Stamp) {
        let has_room =
            self.roll.direction().x > 0.7 && !self.is_a_wreck && self.vehicle.build.class != Class::Cycle;
        if let Some(number) = self.number.filter(|_| has_room) {
            let at = stamp.point(self.roof(Section::Main, stamp));
            picture.stencil(Layer::Vehicles, &number.to_string(), at, 0.155, Rgba::from_gray(0.006));
        }
    }
}
