//! The lights that move: fires, shots, gates and headlights. Walls stop them.

use bevy::math::{Vec2, Vec4};
use bevy_egui::egui::Rgba;

use super::canvas::Canvas;
use super::picture::{Layer, Program, Vertex, Wisp};
use crate::arena::{Grid, Tile};
use crate::rules::{Degrees, Pose};
use crate::sim::VehicleId;

/// In inches. It is less than the thinnest wall.
const RAY_STEP: f32 = 0.3;
/// A light is left out within this share of the reach of a stronger one, and is whole from twice as far.
const CROWDING: f32 = 0.3;
/// In inches.
const SHADOW_LENGTH: f32 = 2.4;
/// How dark it is at each share of the way from the middle of the view to its edge.
const VIGNETTE: [(f32, f32); 3] = [(0.6, 0.0), (0.9, 0.24), (1.5, 0.8)];

impl Canvas<'_> {
    /// Lights the ground all round, as far as walls let it, and the things on it.
    pub(super) fn shine(&mut self, at: Vec2, reach: f32, color: Rgba) {
        if self.picture.sees(at, reach) && color.intensity() > 0.05 {
            self.lights.push((at, reach, color));
        }
    }

    /// Lights multiply each other, so only the strongest of several that are close together shines.
    pub(super) fn draw_lights(&mut self) {
        let mut all = std::mem::take(&mut self.lights);
        all.sort_by(|a, b| (b.1 * b.2.intensity()).total_cmp(&(a.1 * a.2.intensity())));
        for (at, reach, color) in all {
            let room = self.lights.iter().map(|other| other.0.distance(at) / other.1).fold(1.0, f32::min);
            let color = color * ((room - CROWDING) / CROWDING).clamp(0.0, 1.0);
            if room > CROWDING && self.lights.len() < self.picture.low_or_high(3, 12) {
                self.lights.push((at, reach, color));
                self.cast(Pose::new(at, Degrees::ZERO), Degrees(180.0), reach, color);
                if self.picture.low_or_high(false, true) {
                    self.draw_long_shadows(at, reach, color);
                }
            }
        }
    }

    /// Dims the ground toward the corners of the view, which draws the eye to the fight. Cars and fire keep their light.
    pub(super) fn draw_vignette(&mut self) {
        if self.picture.low_or_high(true, false) {
            return;
        }
        let area = self.picture.area;
        let vertex = |step: u8, (out, dark): (f32, f32)| Vertex {
            at: area.center() + Degrees(22.5 * f32::from(step)).direction() * area.half_size() * out,
            color: Rgba::from_black_alpha(dark),
            shape: Vec4::Z,
            ..Vertex::default()
        };
        for (step, band) in (0..16).flat_map(|step| VIGNETTE.windows(2).map(move |band| (step, band))) {
            let corners =
                [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(next, edge)| vertex(step + next, band[edge]));
            self.picture.on(Layer::Lights, Program::Flat).quad(corners);
        }
    }

    /// A light that is low and near throws each car's shadow away from it.
    fn draw_long_shadows(&mut self, from: Vec2, reach: f32, color: Rgba) {
        let moment = self.moment;
        let is_grounded =
            |&id: &VehicleId| moment.frame().car(id).height.is_zero() && !moment.frame().car(id).is_away;
        for at in moment.setup.car_ids().filter(is_grounded).map(|id| moment.pose(id).at) {
            let (way, far) = (at - from).normalize_and_length();
            let darkness =
                (0.5 * color.intensity() * (1.0 - far / reach)).min(0.8) * (2.0 * far - 0.8).min(1.0);
            if darkness > 0.05 && self.clear_run(from, way, far) >= far {
                let ends = [at + way * SHADOW_LENGTH, at - way * 0.2];
                self.picture.line(
                    Layer::Marks,
                    Wisp::Streak { tail: 1.0 },
                    ends,
                    1.0,
                    Rgba::from_black_alpha(darkness),
                );
            }
        }
    }

    /// A beam that spreads by `half_width` to each side.
    pub(super) fn cast(&mut self, from: Pose, half_width: Degrees, reach: f32, color: Rgba) {
        let (rays, edge) = if half_width.0 < 180.0 { (10, half_width.direction().x) } else { (24, -2.0) };
        let reach = reach * self.picture.low_or_high(0.85, 1.0);
        // The dimmer the place, the more a light stands out in it.
        let color = color * (0.6 / self.light_on(from.at).g().max(0.16) * self.site.glare_at(from.at));
        let vertex = |local: Vec2| Vertex {
            at: from.point(local),
            color,
            shape: Vec4::new(local.x / reach, local.y / reach, edge, 0.0),
            detail: from.at.extend(0.0).extend(0.0),
            ..Vertex::default()
        };
        let ray = |index: u8| {
            let turn = half_width.times(2.0 * f32::from(index) / f32::from(rays) - 1.0);
            vertex(
                turn.direction() * self.clear_run(from.at, (from.heading + turn).direction(), reach * 0.85),
            )
        };
        let rim: Vec<Vertex> = (0..=rays).map(ray).collect();
        let program = self.picture.low_or_high(Program::Light, Program::RakingLight);
        self.picture.on(Layer::Lights, program).fan(vertex(Vec2::ZERO), rim);
    }

    /// How far light goes, up to `reach`, before it meets a wall.
    pub(super) fn clear_run(&self, from: Vec2, way: Vec2, reach: f32) -> f32 {
        let is_blocked = |far: f32| match self.site.arena.tiles.at(from + way * far) {
            Tile::Fixture(kind) => kind.is_wall() && !self.breaches.contains(&Grid::cell(from + way * far)),
            tile => tile.is_wall(),
        };
        let mut steps = (1..).map(|step| step as f32 * RAY_STEP).take_while(|&far| far < reach);
        steps.find(|&far| is_blocked(far)).map_or(reach, |far| {
            let narrowed =
                |far: f32, by: f32| if is_blocked(far - by * RAY_STEP) { far - by * RAY_STEP } else { far };
            [0.5, 0.25, 0.125].into_iter().fold(far, narrowed)
        })
    }

    /// What falls on a thing that stands at a place.
    pub(super) fn light_on(&self, at: Vec2) -> Rgba {
        self.site.light_at(at, &self.moment.shown().broken)
    }

    /// The same for a car or a person, who stay bright wherever they are, and take the glare of what is near.
    pub(super) fn spotlight(&self, at: Vec2) -> Rgba {
        let glare = self
            .lights
            .iter()
            .map(|&(from, reach, color)| color * (0.16 * (1.0 - from.distance(at) / reach).max(0.0)));
        let sum = glare.fold(self.light_on(at) * 0.24 + Rgba::from_gray(0.98), |sum, light| sum + light);
        Rgba::from_rgb(sum.r().min(1.45), sum.g().min(1.25), sum.b().min(1.25))
    }
}
