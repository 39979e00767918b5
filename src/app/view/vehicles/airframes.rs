//! Draws a helicopter or a plane. Its models are made for a body an inch long, and a wing half an inch.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;

use super::{Looks, weapon_model};
use crate::app::view::altitude::SHADOW_AN_INCH;
use crate::app::view::picture::{Model, Picture, Stamp};
use crate::garage::{PartKind, Weapon};
use crate::rules::{Class, Degrees, Face, Mount, Section};
use crate::sim::{CarFrame, Placement};

/// Of a helicopter's main rotor, of its tail rotor, and of a propeller.
const MAST: Vec2 = Vec2::new(0.1, 0.0);
const TAIL: Vec2 = Vec2::new(-0.5, -0.035);
const NOSE: Vec2 = Vec2::new(0.5, 0.0);
/// A turning rotor is drawn so many times, each this far behind the last, and fainter.
const BLUR: (u8, Degrees) = (5, Degrees(7.0));

impl Looks<'_> {
    pub(super) fn draw_aircraft(&self, picture: &mut Picture, place: Placement, state: Option<&CarFrame>) {
        let build = place.build;
        let whole = self.stamp(place, Section::Main, state).scaled(Vec2::new(1.0, self.bank.direction().x));
        let hull = Stamp { half: Vec2::new(0.5, 0.25), ..whole }.sized(build.length);
        let has =
            |kind| self.vehicle.part(kind).is_some_and(|it| state.is_none_or(|car| car.parts[it.0].any()));
        let wing = |side: Face| {
            let span = side.normal().y * build.width / build.length;
            (Model::named("aircraft-wing"), hull.scaled(Vec2::new(1.0, span)))
        };
        let wings = [Face::Left, Face::Right].into_iter().filter(|&it| has(PartKind::Wing(it))).map(wing);
        let tail = if build.class == Class::Plane { "tailplane" } else { "tail-boom" };
        let body = Model::find(&self.vehicle.body).unwrap_or(Model::named("small-helicopter"));
        let pieces: Vec<_> = wings.chain([(Model::named(tail), hull), (body, hull)]).collect();
        let height = (SHADOW_AN_INCH * self.altitude).max(0.4);
        for &(model, stamp) in &pieces {
            picture.cast_sharp_shadow(model, stamp, height);
        }
        for arm in [Degrees::ZERO, Degrees::RIGHT_ANGLE]
            .into_iter()
            .filter(|_| has(PartKind::MainRotor) && !self.is_stowed)
        {
            picture.cast_sharp_shadow(
                Model::named("rotor-blades"),
                hull.at(MAST, self.blades + arm).scaled(Vec2::new(1.0, 0.3)),
                height,
            );
        }
        for (index, weapon) in self.vehicle.weapons.iter().enumerate() {
            let is_there = |car: &CarFrame| {
                car.parts[index].any() && !(weapon.is_a_bomb() && car.guns[index].shots == Some(0))
            };
            if state.is_none_or(is_there) {
                self.draw_armament(picture, whole, weapon, index);
            }
        }
        pieces.into_iter().for_each(|(model, stamp)| picture.stamp(model, stamp));
        if self.vehicle.turret
            && self.vehicle.weapons.iter().any(|it| it.mount == Mount::Turret && !it.traits.is_underslung)
        {
            picture.stamp(Model::named("turret"), whole.at(Vec2::NEG_X * 0.1, self.turret).sized(0.7));
        }
        for at in
            [(PartKind::TailRotor, TAIL), (PartKind::Propeller, NOSE)].into_iter().filter(|it| has(it.0))
        {
            let (turned, length) = if at.0 == PartKind::Propeller {
                (Degrees::RIGHT_ANGLE, 0.36)
            } else {
                (Degrees::ZERO, 0.22)
            };
            let flicker = 0.65 + 0.35 * self.blades.times(3.0).direction().x.abs();
            picture.stamp(
                Model::named("rotor-blades"),
                hull.at(at.1, turned).scaled(Vec2::new(length * flicker, 0.8)),
            );
        }
        if has(PartKind::MainRotor) {
            self.draw_rotor(picture, hull);
        }
    }

    fn draw_rotor(&self, picture: &mut Picture, hull: Stamp) {
        if self.is_stowed {
            picture.stamp(Model::named("rotor-blades"), hull.at(MAST, Degrees(24.0)).sized(0.9));
            return picture.stamp(Model::named("rotor-hub"), hull.at(MAST, Degrees::ZERO));
        }
        let (echoes, step) = if self.is_parked { (1, Degrees::ZERO) } else { BLUR };
        let faded = |share: f32| hull.lit(self.light * share);
        if !self.is_parked {
            picture.stamp(Model::named("rotor-disc"), faded(0.07).at(MAST, Degrees::ZERO));
        }
        for echo in (0..echoes).rev().map(f32::from) {
            for arm in [Degrees::ZERO, Degrees::RIGHT_ANGLE] {
                let turned = self.blades + arm - step.times(echo);
                picture
                    .stamp(Model::named("rotor-blades"), faded(0.85 / (1.0 + 2.5 * echo)).at(MAST, turned));
            }
        }
        picture.stamp(Model::named("rotor-hub"), hull.lit(Rgba::WHITE).at(MAST, Degrees::ZERO));
    }

    /// It goes under the body, and sticks out.
    fn draw_armament(&self, picture: &mut Picture, stamp: Stamp, weapon: &Weapon, index: usize) {
        let (half, side) = (stamp.half, if index.is_multiple_of(2) { 1.0 } else { -1.0 });
        let out = if weapon.mount == Mount::Turret {
            self.turret.direction()
        } else {
            weapon.mount.face().normal()
        };
        let at = match weapon.traits.wing.or(weapon.traits.pod) {
            Some(face) => half * Vec2::new(0.42, 0.6 * face.normal().y),
            None if weapon.is_a_bomb() => half.x * Vec2::new(0.3, 0.34 * side),
            None if weapon.mount == Mount::Turret => Vec2::X * 0.35 * half.x + out * 0.42 * half.x,
            None => half.x * (out * Vec2::new(0.66, 0.3) + out.perp() * 0.26 * side),
        };
        picture.stamp(Model::named(weapon_model(weapon.family)), stamp.at(at, Degrees::of(out)).sized(0.8));
    }
}
