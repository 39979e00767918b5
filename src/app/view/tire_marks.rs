//! The rubber that cars leave where they corner and slide.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;

use super::canvas::Canvas;
use super::picture::Layer;
use crate::rules::Class;

/// In inches.
const HALF_WIDTH: f32 = 0.05;

impl Canvas<'_> {
    pub(super) fn draw_tire_marks(&mut self) {
        let (moment, area) = (self.moment, self.picture.area.inflate(3.0));
        let half_width = HALF_WIDTH.max(self.picture.pixel());
        for (car, track) in moment.setup.car_ids().zip(moment.tracks.iter()) {
            let build = moment.setup.vehicle(car).build;
            let sides: &[f32] = match build.class {
                class if !class.has_wheels() => continue,
                Class::Cycle => &[0.0],
                _ => &[0.2, -0.2],
            };
            for scuff in track.scuffs(moment.frames, moment.playhead, area) {
                for &side in sides {
                    let points = scuff.map(|(pose, darkness)| {
                        let color = Rgba::from_black_alpha(0.9 * darkness * HALF_WIDTH / half_width);
                        (pose.point(Vec2::Y * side), pose.heading.direction().perp() * half_width, color)
                    });
                    self.picture.ribbon(Layer::Marks, 0.3, &points);
                }
            }
        }
    }
}
