//! The large paintwork of a show floor, in the theme's `paints`: pads at some of the gates, and emblems between them.

use bevy::math::{IVec2, Rect, Vec2};
use bevy_egui::egui::Rgba;
use rand::RngExt;

use super::markings::RING;
use super::theme::Marking;
use super::{Site, cells_between, seeded_cells};
use crate::app::view::picture::{Layer, Picture, Program, Vertex, Wisp};
use crate::arena::GateSite;
use crate::rules::{Degrees, Pose};

/// In inches: each emblem has a square of this size to itself, which is a little less than the closest view.
const EVERY: Vec2 = Vec2::new(11.5, 8.5);
const RADIUS: f32 = 2.2;
const PADS_APART: f32 = 16.0;
const PAD: Vec2 = Vec2::new(3.2, GateSite::HALF_WIDTH);
/// The middle is left to the ring and the arena's name.
const CENTER_CIRCLE: f32 = 7.5;
const WHITE: Rgba = Rgba::from_rgb(0.5, 0.5, 0.47);
const BLACK: Rgba = Rgba::from_rgb(0.012, 0.012, 0.015);
/// Old paint is thin and scuffed, so that it is never taken for one of the driver's marks.
const OPACITY: f32 = 0.36;
const WORN: f32 = 0.8;

pub(super) struct Mural {
    pose: Pose,
    design: Design,
    color: Rgba,
}

#[derive(Clone, Copy)]
enum Design {
    /// With its number.
    Pad(usize),
    Roundel(usize),
    Sunburst,
    Checkers,
    Star,
    Arrows,
    /// What fills the ring, with the color of its middle.
    Centerpiece(Rgba),
}

impl Site {
    pub(super) fn lay_out_murals(&self) -> Vec<Mural> {
        let (paints, size) = (&self.theme.paints, self.arena.size());
        if paints.is_empty() || self.arena.is_circuit() {
            return Vec::new();
        }
        let paint = |number: usize| paints[number % paints.len()].0;
        let is_bare = |pose: Pose, half: Vec2| {
            let points = cells_between(IVec2::splat(-3), IVec2::splat(3));
            points.map(|it| pose.point(it.as_vec2() * half / 3.0)).all(|it| self.is_paved(it))
        };
        let is_clear_of_the_name = |at: Vec2| !self.is_by_the_name(at);
        let gates =
            self.arena.gates().iter().filter(|it| is_bare(it.0, PAD) && is_clear_of_the_name(it.at()));
        let mut murals: Vec<Mural> = Vec::new();
        for gate in gates {
            let (has_room, number) =
                (murals.iter().all(|it| it.pose.at.distance(gate.at()) > PADS_APART), murals.len());
            murals.extend(has_room.then(|| Mural {
                pose: gate.0,
                design: Design::Pad(number + 1),
                color: paint(number),
            }));
        }
        for (number, (middle, mut dice)) in
            seeded_cells(Rect::from_corners(Vec2::ZERO, size), EVERY, 42).enumerate()
        {
            let designs = [
                Design::Roundel(dice.random_range(2..100)),
                Design::Checkers,
                Design::Sunburst,
                Design::Arrows,
                Design::Star,
            ];
            let (design, color) =
                (designs[number % designs.len()], paint(dice.random_range(0..paints.len())));
            // Arrows point the way round the arena.
            let heading = match design {
                Design::Arrows => Degrees::of((middle - size / 2.0).perp()),
                _ => Degrees(dice.random_range(-18.0..18.0)),
            };
            let has_room = |pose: &Pose| {
                is_bare(*pose, Vec2::splat(RADIUS + 0.3))
                    && murals.iter().all(|it| it.pose.at.distance(pose.at) > 2.0 * RADIUS + 2.2)
                    && is_clear_of_the_name(pose.at)
            };
            let tries =
                (0..6).map(|_| middle + (Vec2::new(dice.random(), dice.random()) - 0.5) * EVERY * 0.6);
            let pose = tries.map(|at| Pose::new(at, heading)).find(has_room);
            murals.extend(pose.map(|pose| Mural { pose, design, color }));
        }
        let center = Pose::new(size / 2.0, Degrees::ZERO);
        if self.theme.markings.contains(&Marking::Ring) && is_bare(center, Vec2::splat(0.7 * RING)) {
            murals.push(Mural { pose: center, design: Design::Centerpiece(paint(1)), color: paint(0) });
        }
        murals
    }

    pub(super) fn is_by_the_name(&self, at: Vec2) -> bool {
        self.theme.markings.contains(&Marking::Name) && at.distance(self.arena.size() / 2.0) <= CENTER_CIRCLE
    }

    /// Whether a mural lies within so many inches.
    pub(super) fn is_near_a_mural(&self, at: Vec2, inches: Vec2) -> bool {
        self.murals.iter().any(|it| (it.pose.at - at).abs().cmplt(inches + RADIUS).all())
    }

    pub(super) fn draw_murals(&self, picture: &mut Picture) {
        for mural in &self.murals {
            if picture.sees(mural.pose.at, RING.max(2.0 * RADIUS)) {
                Brush { picture, pose: mural.pose }.paint(mural);
            }
        }
    }
}

/// It takes places as (ahead, to the left) of its pose.
struct Brush<'a> {
    picture: &'a mut Picture,
    pose: Pose,
}

impl Brush<'_> {
    fn paint(&mut self, &Mural { design, color, .. }: &Mural) {
        match design {
            Design::Pad(number) => {
                self.bar([-PAD.with_y(0.0), PAD.with_y(0.0)], 2.0 * PAD.y, color * 0.3);
                for side in [-1.0, 1.0] {
                    self.bar([-PAD.x, PAD.x].map(|x| Vec2::new(x, side * PAD.y)), 0.14, WHITE);
                    for (step, y) in [2.0, 2.7].into_iter().flat_map(|it| [(it, -0.95), (it, 0.95)]) {
                        self.chevron(Vec2::new(side * (step - 0.35), y), -side * 0.5, 0.2, WHITE * 0.8);
                    }
                }
                self.words(&format!("{number:02}"), Degrees::ZERO, 0.95, BLACK);
            }
            Design::Roundel(number) => {
                self.ring([0.0, RADIUS - 0.4], color);
                self.ring([RADIUS - 0.26, RADIUS], WHITE);
                self.words(&number.to_string(), self.pose.heading, 1.5, WHITE);
            }
            Design::Sunburst => {
                for ray in (0u8..12).map(|it| Degrees(30.0 * f32::from(it))) {
                    let [tip, left, right] = [(0.0, RADIUS + 0.3), (11.0, 1.0), (-11.0, 1.0)]
                        .map(|(turn, far)| (ray + Degrees(turn)).direction() * far);
                    // Any brighter, and it would pass for an explosion.
                    self.fill([tip, left, right, tip], color * 0.5);
                }
                self.ring([0.62, 0.86], WHITE * 0.5);
                self.ring([0.0, 0.42], color * 0.5);
            }
            Design::Checkers => {
                for square in cells_between(IVec2::new(-4, -2), IVec2::new(3, 1)) {
                    let corner = |by: IVec2| {
                        let at = (square + by).as_vec2() * 0.58;
                        at + Vec2::new(0.2 * at.y, 0.2 * bevy::math::ops::sin(1.5 * at.x))
                    };
                    let ink = if square.element_sum() % 2 == 0 { WHITE * 0.8 } else { BLACK };
                    self.fill([IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(corner), ink);
                }
            }
            Design::Star => {
                self.ring([RADIUS - 0.42, RADIUS], color);
                for arm in (0u8..5).map(|it| Degrees(90.0 + 72.0 * f32::from(it))) {
                    let point = |turn: f32, far: f32| (arm + Degrees(turn)).direction() * far;
                    self.fill([Vec2::ZERO, point(-36.0, 0.64), point(0.0, 1.66), Vec2::ZERO], WHITE * 0.85);
                    self.fill([Vec2::ZERO, point(0.0, 1.66), point(36.0, 0.64), Vec2::ZERO], color);
                }
            }
            Design::Centerpiece(middle) => {
                self.ring([0.0, RING - 0.95], BLACK);
                self.ring([RING - 0.85, RING - 0.1], color * 1.5);
                for ray in (0u8..12).map(|it| Degrees(30.0 * f32::from(it))) {
                    let [left, right] = [7.5, -7.5].map(|it| (ray + Degrees(it)).direction() * (RING - 0.95));
                    self.fill([Vec2::ZERO, left, right, Vec2::ZERO], middle * 0.6);
                    let out = ray.direction() * (RING - 0.47);
                    let [along, across] = [ray.direction(), ray.direction().perp()].map(|it| it * 0.2);
                    self.fill([out + along, out + across, out - along, out - across], WHITE * 1.4);
                }
            }
            Design::Arrows => {
                for (x, ink) in [(-1.1, color * 0.6), (0.2, color), (1.5, WHITE * 0.8)] {
                    self.chevron(Vec2::X * x, 1.25, 0.7, ink);
                }
            }
        }
    }

    fn bar(&mut self, ends: [Vec2; 2], width: f32, color: Rgba) {
        let ends = ends.map(|it| self.pose.point(it));
        self.picture.line(Layer::Marks, Wisp::Paint { worn: WORN }, ends, width, color * OPACITY);
    }

    /// A `size` under 0 points it backward.
    fn chevron(&mut self, tip: Vec2, size: f32, width: f32, color: Rgba) {
        for side in [-1.0, 1.0] {
            let (tail, back) = (tip + Vec2::new(-0.7, side) * size, Vec2::X * width * size.signum());
            self.fill([tip, tail, tail + back, tip + back], color);
        }
    }

    fn words(&mut self, text: &str, heading: Degrees, height: f32, color: Rgba) {
        self.picture.write(
            Layer::Marks,
            text,
            Pose::new(self.pose.at, heading),
            height,
            color * OPACITY,
            WORN,
        );
    }

    fn fill(&mut self, corners: [Vec2; 4], color: Rgba) {
        self.quad(corners.map(|it| (it, 0.0)), color);
    }

    fn ring(&mut self, [inner, outer]: [f32; 2], color: Rgba) {
        let inside = if inner > 0.0 { -1.0 } else { 0.0 };
        for step in (0u8..48).map(f32::from) {
            let [from, to] = [step, step + 1.0].map(|it| Degrees(7.5 * it).direction());
            self.quad(
                [(from * inner, inside), (from * outer, 1.0), (to * outer, 1.0), (to * inner, inside)],
                color,
            );
        }
    }

    /// Each corner comes with how far across the paint it is. An edge at 1 or -1 is smoothed.
    fn quad(&mut self, corners: [(Vec2, f32); 4], color: Rgba) {
        self.picture.on(Layer::Marks, Program::Paint).quad(corners.map(|(at, across)| Vertex {
            at: self.pose.point(at),
            color: color * OPACITY,
            shape: Vec2::new(0.0, across).extend(0.0).extend(0.0),
            detail: Vec2::new(0.0, WORN).extend(0.0).extend(0.0),
            ..Vertex::default()
        }));
    }
}
