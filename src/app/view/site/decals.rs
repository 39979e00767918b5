//! What is scattered over a pavement: old stains, and the sponsors' paint.

use bevy::math::{UVec2, Vec2};
use bevy_egui::egui::Rgba;
use rand::RngExt;

use super::theme::Marking;
use super::{Site, cells_between, seeded_cells};
use crate::app::view::picture::{Layer, Lettering, Picture, Wisp};
use crate::rules::{Degrees, Pose};

/// In inches: each stain and each slogan has a square of this size to itself.
const STAINS_EVERY: f32 = 3.4;
const SPONSORS_EVERY: Vec2 = Vec2::new(19.0, 13.0);
const LETTERS: f32 = 0.75;
/// The middle is left to the ring and the arena's name.
const CENTER_CIRCLE: f32 = 8.0;
const PAINTS: [Rgba; 3] =
    [Rgba::from_rgb(0.42, 0.06, 0.04), Rgba::from_rgb(0.1, 0.36, 0.5), Rgba::from_rgb(0.5, 0.3, 0.03)];

impl Site {
    pub(super) fn draw_stains(&self, picture: &mut Picture) {
        if !self.theme.markings.contains(&Marking::Stains) {
            return;
        }
        for (middle, mut dice) in
            seeded_cells(picture.area.inflate(STAINS_EVERY), Vec2::splat(STAINS_EVERY), 40)
        {
            let at = middle + (Vec2::new(dice.random(), dice.random()) - 0.5) * STAINS_EVERY;
            let (radius, darkness) = (dice.random_range(0.3..1.3), dice.random_range(-0.4..0.5));
            if darkness > 0.0 && self.is_paved(at) {
                let stain = Wisp::Stain { seed: at.x + at.y, wet: 0.0 };
                picture.puff(Layer::Marks, stain, at, radius, Rgba::from_black_alpha(darkness));
            }
        }
    }

    pub(super) fn draw_sponsors(&self, picture: &mut Picture) {
        let signs = &self.theme.signs;
        if !self.theme.markings.contains(&Marking::Sponsors) || signs.is_empty() || self.arena.is_circuit() {
            return;
        }
        for (middle, mut dice) in seeded_cells(picture.area.inflate(4.0), SPONSORS_EVERY, 41) {
            let at = middle + (Vec2::new(dice.random(), dice.random()) - 0.5) * SPONSORS_EVERY * 0.3;
            // No two neighbors are alike.
            let number = (middle / SPONSORS_EVERY).as_uvec2().dot(UVec2::new(1, 2)) as usize;
            let (text, color) = (&signs[number % signs.len()], PAINTS[number % PAINTS.len()]);
            let half = Vec2::new(Lettering::width(text, LETTERS) / 2.0 + 0.5, LETTERS);
            let reach = (half + 1.0).as_ivec2();
            let has_room = cells_between(-reach, reach).all(|it| self.is_paved(at + it.as_vec2()));
            if has_room
                && !self.is_near_a_mural(at, half)
                && at.distance(self.arena.size() / 2.0) > CENTER_CIRCLE
            {
                // No panel behind it, or it would look like one of the driver's labels.
                picture.write(Layer::Marks, text, Pose::new(at, Degrees::ZERO), LETTERS, color * 0.5, 1.0);
            }
        }
    }
}
