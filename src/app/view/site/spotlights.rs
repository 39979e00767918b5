//! The banks of lamps that stand on the outer wall of a floodlit place, and throw their beams across the floor.

use bevy::math::Vec3;
use bevy_egui::egui::Rgba;

use super::walls::Face;
use super::{Site, Theme};
use crate::app::view::picture::{Layer, Model, Picture, Stamp, Wisp, light};
use crate::rules::{Degrees, Pose};

/// In inches.
const APART: f32 = 11.0;
pub(super) const THROW: f32 = 12.0;
/// They stand so far out on the wall, and every other one is turned this far aside.
const SET_BACK: f32 = 0.3;
const SPLAY: Degrees = Degrees(24.0);

pub(super) struct Spotlight {
    pub pose: Pose,
    pub color: Vec3,
}

/// Between the signs, in turn of the theme's colors.
pub(super) fn spotlights(faces: &[Face], theme: &Theme) -> Vec<Spotlight> {
    let Some(floods) = &theme.floodlights else { return Vec::new() };
    let along = |face: &Face| {
        let (way, length) = (face.ends[1] - face.ends[0]).normalize_and_length();
        let (start, count) = (face.ends[0] + way.perp() * SET_BACK, (length / APART) as u32);
        (1..count).map(move |it| {
            Pose::new(start + way * length * it as f32 / count as f32, Degrees::of(-way.perp()))
        })
    };
    let poses = faces.iter().filter(|face| face.is_a_rim).flat_map(along);
    let spotlight = |(number, pose): (usize, Pose)| Spotlight {
        pose: Pose { heading: pose.heading + SPLAY.times([1.0, -1.0][number % 2]), ..pose },
        color: floods.colors[number % floods.colors.len()],
    };
    poses.enumerate().map(spotlight).collect()
}

impl Site {
    pub(super) fn draw_spotlights(&self, picture: &mut Picture) {
        for Spotlight { pose, color } in &self.spotlights {
            if !picture.sees(pose.at, 6.0) {
                continue;
            }
            let (way, glare) = (pose.heading.direction(), light(color.x, color.y, color.z));
            picture.stamp(Model::named("lamp-bank"), Stamp::new(Layer::Vehicles, *pose, Rgba::WHITE));
            picture.stretched(
                Layer::Low,
                Wisp::Glow,
                pose.at + way * 1.6,
                [way * 3.4, way.perp() * 1.1],
                glare * 0.13,
            );
            picture.stretched(
                Layer::High,
                Wisp::Glow,
                pose.at + way * 0.15,
                [way * 0.7, way.perp() * 1.1],
                glare * 0.9,
            );
        }
    }
}
