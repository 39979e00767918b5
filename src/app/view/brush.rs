//! Draws in the frame of one section of a vehicle, as (ahead, to the left).

use bevy::math::Vec2;
use bevy_egui::egui::Color32;

use super::Lens;
use crate::rules::{Degrees, Pose, Section};

pub(super) struct Brush<'a> {
    pub lens: &'a Lens,
    pub pose: Pose,
    pub stretch: Vec2,
    /// Of the section that it draws.
    pub half: Vec2,
    pub section: Section,
}

impl Brush<'_> {
    pub(super) fn shape(&self, points: impl IntoIterator<Item = Vec2>, color: Color32) {
        self.lens.polygon(
            self.lens.outline(self.pose, points.into_iter().map(|point| point * self.stretch)),
            color,
        );
    }

    /// A shape that is the same on both sides, from its left half, front to back.
    pub(super) fn mirrored(&self, half: &[(f32, f32)], color: Color32) {
        let right = half.iter().rev().map(|&(x, y)| Vec2::new(x, -y));
        self.shape(half.iter().map(|&point| Vec2::from(point)).chain(right), color);
    }

    pub(super) fn block(&self, center: Vec2, half: Vec2, turned: Degrees, color: Color32) {
        self.shape(Pose::new(center, turned).corners(half), color);
    }

    pub(super) fn glow(&self, center: Vec2, radius: f32, color: Color32) {
        self.lens.glow(self.pose.point(center), radius, color);
    }

    pub(super) fn disc(&self, center: Vec2, radius: f32, color: Color32) {
        self.lens.disc(self.pose.point(center * self.stretch), radius * self.stretch.x, color);
    }
}
