//! Turns inches on the map into points on the screen, and draws marks there.

use bevy::math::{Rect as Area, UVec2, Vec2};
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::picture::Picture;
use crate::rules::{Degrees, Pose};

#[derive(Clone)]
pub(crate) struct Lens {
    pub painter: Painter,
    /// The map position that is drawn at `origin`.
    pub center: Vec2,
    pub origin: Pos2,
    /// Points to an inch.
    pub scale: f32,
}

impl Lens {
    /// For one thing by itself, in a menu.
    pub(crate) fn around(painter: &Painter, origin: Pos2, scale: f32) -> Self {
        Self { painter: painter.clone(), center: Vec2::ZERO, origin, scale }
    }

    pub(crate) fn screen(&self, at: Vec2) -> Pos2 {
        let offset = (at - self.center) * self.scale;
        self.origin + vec2(offset.x, -offset.y)
    }

    pub(crate) fn map(&self, at: Pos2) -> Vec2 {
        let offset = (at - self.origin) / self.scale;
        self.center + Vec2::new(offset.x, -offset.y)
    }

    pub(crate) fn sees(&self, at: Vec2, radius: f32) -> bool {
        self.painter.clip_rect().expand(radius * self.scale).contains(self.screen(at))
    }

    pub(crate) fn rect(&self, center: Vec2, half: Vec2) -> Rect {
        Rect::from_two_pos(self.screen(center - half), self.screen(center + half))
    }

    /// An empty picture of what a part of the screen shows.
    pub(super) fn blank(&self, rect: Rect) -> Picture {
        let pixels = (rect.size() * self.painter.pixels_per_point()).round();
        let area = Area::from_corners(self.map(rect.min), self.map(rect.max));
        Picture::new(area, UVec2::new(pixels.x as u32, pixels.y as u32))
    }

    /// Points given as (ahead, to the left) of `pose`.
    pub(crate) fn outline(&self, pose: Pose, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        let facing = pose.heading.direction();
        points.into_iter().map(|point| self.screen(pose.at + facing.rotate(point))).collect()
    }

    pub(crate) fn polygon(&self, mut points: Vec<Pos2>, fill: Color32) {
        // egui smooths edges outward only for clockwise outlines.
        let twice_area: f32 =
            points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - b.x * a.y).sum();
        if twice_area < 0.0 {
            points.reverse();
        }
        self.painter.add(Shape::convex_polygon(points, fill, Stroke::NONE));
    }

    pub(crate) fn line(&self, from: Vec2, to: Vec2, inches: f32, color: Color32) {
        self.painter
            .line_segment([self.screen(from), self.screen(to)], Stroke::new(inches * self.scale, color));
    }

    pub(super) fn disc(&self, at: Vec2, radius: f32, color: Color32) {
        self.painter.circle_filled(self.screen(at), radius * self.scale, color);
    }

    /// A disc that fades to nothing at its rim.
    pub(crate) fn glow(&self, at: Vec2, radius: f32, color: Color32) {
        self.fan(
            at,
            (0..=14).map(|step| at + Degrees(step as f32 * 360.0 / 14.0).direction() * radius),
            radius,
            color,
        );
    }

    /// A fan that fades from `color` at its hub to nothing at `reach`, which its rim may stop short of.
    pub(crate) fn fan(&self, hub: Vec2, rim: impl IntoIterator<Item = Vec2>, reach: f32, color: Color32) {
        let mut mesh = Mesh::default();
        mesh.colored_vertex(self.screen(hub), color);
        for (index, point) in (1..).zip(rim) {
            mesh.colored_vertex(
                self.screen(point),
                color.lerp_to_gamma(Color32::TRANSPARENT, (hub.distance(point) / reach.max(0.001)).min(1.0)),
            );
            if index > 1 {
                mesh.add_triangle(0, index - 1, index);
            }
        }
        self.painter.add(mesh);
    }
}
