//! How high an aircraft is drawn, and the line and the figure that tie it to its shadow.

use bevy::math::FloatExt;
use bevy_egui::egui::{Align2, Stroke, StrokeKind, Vec2};

use super::picture::SHADOW;
use super::{Lens, Moment, Room};
use crate::app::theme::{self, Fade};
use crate::rules::{Class, Seconds};
use crate::sim::VehicleId;

/// The rules change it at a stroke, and the drawing takes this long to follow.
const EASING: Seconds = Seconds(0.6);
/// In walls, for each inch of altitude. It is more than life, to be read at a glance.
pub(super) const SHADOW_AN_INCH: f32 = 2.1;

impl Moment<'_> {
    /// In inches.
    pub(super) fn altitude(&self, car: VehicleId) -> f32 {
        let index = self.playhead.index(self.frames);
        let height = |index: usize| self.frames[index].car(car).height.inches();
        if self.playhead.paused && self.part() >= 1.0 {
            return height(index);
        }
        let is_recent = |&it: &usize| self.playhead.time - self.frames[it].start < EASING;
        let change = (1..=index).rev().take_while(is_recent).find(|&it| height(it) != height(it - 1));
        change.map_or(height(index), |it| {
            // A crash has to be on the ground by the time that it explodes.
            let takes = if height(it) == 0.0 { self.frames[it].duration } else { EASING };
            let part = ((self.playhead.time - self.frames[it].start).0 / takes.0).clamp(0.0, 1.0);
            height(it - 1).lerp(height(it), part * part * (3.0 - 2.0 * part))
        })
    }

    pub(crate) fn has_planes(&self) -> bool {
        self.setup.entries.iter().any(|it| it.vehicle.build.class == Class::Plane)
    }
}

pub(super) fn mark(lens: &Lens, moment: Moment, room: &mut Room) {
    for id in moment.setup.car_ids() {
        let (car, at) = (moment.frame().car(id), moment.pose(id).at);
        if car.height.is_zero() || car.is_away || !lens.sees(at, 0.0) {
            continue;
        }
        let (color, shadow) = (moment.color(id), at + SHADOW * SHADOW_AN_INCH * moment.altitude(id));
        let (foot, stroke) = (lens.screen(shadow), Stroke::new(1.5, color.faded(0.75)));
        // On dark ground the shadow is hard to see, and this is not.
        lens.painter.line_segment([lens.screen(at.move_towards(shadow, 0.35)), foot], stroke);
        lens.painter.circle_stroke(foot, 3.5, stroke);
        let beyond = lens.screen(at + SHADOW.normalize() * (at.distance(shadow) + 0.45).max(1.05));
        if let Some(tag) = room.take_beside(beyond, Vec2::new(32.0, 20.0), [0.0, 45.0]) {
            lens.painter.rect(tag, 4, theme::PANEL, stroke, StrokeKind::Inside);
            lens.painter.text(tag.center(), Align2::CENTER_CENTER, car.height, theme::bold(15.0), color);
        }
    }
}
