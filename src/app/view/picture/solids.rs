//! Puts models into a picture: each part becomes a beveled slab, which `solid.wgsl` lights.

use bevy::math::{Affine2, Vec2, Vec4};
use bevy_egui::egui::{Rgba, lerp};

use super::model::{Finish, Ink, Part};
use super::{FOOT, Layer, Model, Picture, Program, SHADOW, Vertex};
use crate::garage::Scheme;
use crate::rules::{CAR_HALF, Degrees, Pose};

/// A model is lengthened in its middle, and keeps its shape beyond this far from it.
const MIDDLE: f32 = 0.3;

/// Where a model goes, and what it wears.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub layer: Layer,
    pub to_map: Affine2,
    /// What its paint scheme and its damage are fitted to.
    pub half: Vec2,
    /// Inches that are added to each end.
    pub longer: f32,
    pub color: Rgba,
    pub scheme: Scheme,
    /// What falls on it. Its alpha fades the whole.
    pub light: Rgba,
    /// Of the front, back, left and right: 1 when the armor there is gone, and more when it has burned.
    pub wear: Vec4,
    pub has_power: bool,
}

impl Stamp {
    pub(crate) fn new(layer: Layer, pose: Pose, color: Rgba) -> Self {
        Self {
            layer,
            to_map: Affine2::from_angle_translation(pose.heading.0.to_radians(), pose.at),
            half: CAR_HALF,
            longer: 0.0,
            color,
            scheme: Scheme::Plain,
            light: Rgba::WHITE,
            wear: Vec4::ZERO,
            has_power: true,
        }
    }

    /// For something that is bolted on, and so takes only the damage that is all over.
    pub(crate) fn at(self, local: Vec2, turned: Degrees) -> Self {
        Self {
            to_map: self.to_map * Affine2::from_angle_translation(turned.0.to_radians(), local),
            wear: Vec4::splat(self.wear.min_element()),
            scheme: Scheme::Plain,
            longer: 0.0,
            ..self
        }
    }

    pub(crate) fn scaled(self, by: Vec2) -> Self {
        Self { to_map: self.to_map * Affine2::from_scale(by), ..self }
    }

    pub(crate) fn sized(self, by: f32) -> Self {
        self.scaled(Vec2::splat(by))
    }

    pub(crate) fn lit(self, light: Rgba) -> Self {
        Self { light, ..self }
    }

    pub(crate) fn point(self, local: Vec2) -> Vec2 {
        self.to_map.transform_point2(local)
    }

    fn ink(self, ink: Ink) -> (Rgba, Finish) {
        match ink {
            Ink::Paint => (self.color, Finish::Gloss),
            Ink::Trim => (self.color * Rgba::from_gray(0.26), Finish::Gloss),
            Ink::Pale => (lerp(self.color..=Rgba::WHITE, 0.35), Finish::Gloss),
            Ink::Headlamp if self.has_power => (Rgba::from_rgb(2.2, 2.0, 1.4), Finish::Glow),
            Ink::TailLamp if self.has_power => (Rgba::from_rgb(1.8, 0.05, 0.04), Finish::Glow),
            Ink::Glass | Ink::Headlamp | Ink::TailLamp => {
                (Rgba::from_rgb(0.008, 0.014, 0.028), Finish::Glass)
            }
            Ink::Rubber => (Rgba::from_rgb(0.014, 0.014, 0.017), Finish::Matte),
            Ink::Steel => (Rgba::from_rgb(0.46, 0.49, 0.55), Finish::Gloss),
            Ink::Iron => (Rgba::from_rgb(0.04, 0.044, 0.054), Finish::Gloss),
            Ink::Own(color) => (color.0, Finish::Matte),
        }
    }

    /// A small part moves along and keeps its shape.
    fn lengthened(self, part: &Part, point: Vec2) -> Vec2 {
        let anchor = if part.bounds.width() < MIDDLE { part.bounds.center() } else { point };
        point + Vec2::X * (anchor.x / MIDDLE).clamp(-1.0, 1.0) * self.longer
    }
}

impl Picture {
    pub(crate) fn stamp(&mut self, model: &Model, stamp: Stamp) {
        for part in &model.parts {
            if part.lift > 0.0 && self.low_or_high(false, true) {
                self.shadow_of(Program::Solid, part, stamp, part.lift);
            }
            let (color, usual) = stamp.ink(part.ink);
            let finish = part.finish.unwrap_or(usual);
            let light = if finish == Finish::Glow { Rgba::WHITE * stamp.light.a() } else { stamp.light };
            self.slab(Program::Solid, part, stamp, (color * light, finish), self.pixel());
        }
    }

    /// `height` is in walls.
    pub(crate) fn cast_shadow(&mut self, model: &Model, stamp: Stamp, height: f32) {
        self.shadow_of(self.underlay(), &model.parts[0], stamp, height);
    }

    /// That of something that flies stays dark and sharp, since its altitude is read from it.
    pub(crate) fn cast_sharp_shadow(&mut self, model: &Model, mut stamp: Stamp, height: f32) {
        stamp.to_map.translation += SHADOW * height;
        self.slab(
            self.underlay(),
            &model.parts[0],
            stamp,
            (Rgba::from_black_alpha(0.72), Finish::Shadow),
            self.pixel() + 0.03,
        );
    }

    /// Its shadow, and the side that faces the viewer. A tree shows none.
    pub(crate) fn stand(&mut self, model: &Model, stamp: Stamp, height: f32) {
        let outline = &model.parts[0];
        if outline.finish == Some(Finish::Leaves) {
            return self.shadow_of(self.underlay(), outline, stamp, 1.5 * height);
        }
        self.shadow_of(self.underlay(), outline, stamp, 2.4 * height);
        let layers = (height * 7.0).ceil().min(8.0) as u8;
        for layer in (1..=layers).rev() {
            let (down, mut lower) = (f32::from(layer) / f32::from(layers), stamp);
            lower.to_map.translation += FOOT * height.min(2.0) * down;
            let color = stamp.ink(outline.ink).0 * stamp.light * Rgba::from_gray(0.4 - 0.28 * down);
            // Unshaded, or each layer's bevel would show.
            self.slab(
                self.underlay(),
                outline,
                Stamp { scheme: Scheme::Plain, ..lower },
                (color, Finish::Glow),
                self.pixel(),
            );
        }
    }

    /// A dark edge all round, which parts it from fire or smoke of its own color.
    pub(crate) fn set_off(&mut self, model: &Model, stamp: Stamp) {
        self.slab(self.underlay(), &model.parts[0], stamp, (Rgba::BLACK, Finish::Shadow), 0.36);
    }

    /// Upright on the map, among the parts of a model.
    pub(crate) fn stencil(&mut self, layer: Layer, text: &str, at: Vec2, height: f32, color: Rgba) {
        for letter in self.set_type(text, Pose::new(at, Degrees::ZERO), height) {
            self.on(layer, Program::Solid).quad(letter.map(|(at, on_sheet)| Vertex {
                at,
                color,
                detail: Vec4::new(on_sheet.x, on_sheet.y, f32::from(Finish::Letter as u8), 0.0),
                ..Vertex::default()
            }));
        }
    }

    /// At low quality, one model's shadow does not fall on another of its layer.
    fn underlay(&self) -> Program {
        self.low_or_high(Program::Flat, Program::Solid)
    }

    fn shadow_of(&mut self, program: Program, part: &Part, mut stamp: Stamp, height: f32) {
        stamp.to_map.translation += SHADOW * height;
        let color = Rgba::from_black_alpha(0.8 * stamp.light.a().min(1.0) / (1.0 + 0.2 * height));
        self.slab(
            program,
            part,
            stamp,
            (color, Finish::Shadow),
            self.pixel() + 0.015 + 0.11 * height.min(1.5),
        );
    }

    /// `fringe` is how far beyond its outline it fades out, in inches.
    fn slab(
        &mut self,
        program: Program,
        part: &Part,
        stamp: Stamp,
        (color, finish): (Rgba, Finish),
        fringe: f32,
    ) {
        let size = stamp.to_map.matrix2.determinant().abs().sqrt().max(0.01);
        let scheme = if matches!(part.ink, Ink::Paint) { stamp.scheme } else { Scheme::Plain };
        let fit = if finish == Finish::Leaves || finish == Finish::Rock {
            Vec2::ONE
        } else {
            CAR_HALF / stamp.half
        };
        let vertex = |point: Vec2, beyond: Vec2, lean: Vec2, inward: f32| {
            let local = stamp.lengthened(part, point);
            let coat = Vec2::new(f32::from(finish as u8), f32::from(scheme as u8));
            Vertex {
                at: stamp.point(local) + beyond,
                color,
                shape: Vec4::new(lean.x, lean.y, inward, 0.0),
                detail: Vec4::from((local * fit, coat)),
                wear: stamp.wear,
            }
        };
        let outermost = if finish == Finish::Shadow { 0.0 } else { -fringe / (part.bevel * size) };
        let triangles = self.on(stamp.layer, program);
        let (hub, count) = (triangles.vertices.len() as u32, part.rim.len() as u32);
        triangles.vertices.push(vertex(part.bounds.center(), Vec2::ZERO, Vec2::ZERO, 1.0));
        for (index, point) in (0..).zip(&part.rim) {
            let outward = (stamp.to_map.matrix2 * point.outward).normalize_or_zero();
            triangles.vertices.push(vertex(point.inner, Vec2::ZERO, outward, 1.0));
            triangles.vertices.push(vertex(point.at, outward * fringe, outward, outermost));
            let [this, next] = [index, (index + 1) % count].map(|it| hub + 1 + 2 * it);
            triangles.indices.extend([hub, this, next, this, this + 1, next + 1, this, next + 1, next]);
        }
    }
}
