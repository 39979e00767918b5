//! The small pictures of weapons and powers, for their cards.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;

use super::Lens;
use super::picture::{Layer, Model, Picture, Stamp, Wisp, light};
use super::vehicles::weapon_model;
use crate::character::Ability;
use crate::garage::Family;
use crate::rules::{Degrees, Pose};

/// In inches, which a weapon's model about fills.
const HALF: f32 = 0.2;

#[derive(Clone, Copy)]
pub(crate) enum Emblem {
    Weapon(Family),
    Power(Ability),
}

impl Emblem {
    /// In the middle of a lens, `points` across. One that cannot be used is dim.
    pub(crate) fn show(self, lens: &Lens, points: f32, is_lit: bool) {
        let (lens, strength) =
            (Lens { scale: points / (2.0 * HALF), ..lens.clone() }, if is_lit { 1.0 } else { 0.45 });
        lens.portrait(Vec2::splat(HALF), |picture| match self {
            Self::Weapon(family) => {
                let stamp =
                    Stamp::new(Layer::Vehicles, Pose::new(Vec2::splat(-0.025), Degrees(35.0)), Rgba::WHITE);
                picture.glow(Layer::Low, Vec2::ZERO, HALF, Rgba::from_rgb(0.3, 0.36, 0.5) * strength);
                picture.stamp(
                    Model::named(weapon_model(family)),
                    stamp.lit(Rgba::from_gray(2.2) * strength).scaled(Vec2::new(1.15, 1.5)),
                );
            }
            Self::Power(power) => draw_power(picture, power, strength),
        });
    }
}

fn draw_power(picture: &mut Picture, power: Ability, strength: f32) {
    let mut round = |wisp, share: f32, color: Rgba| {
        picture.puff(Layer::Low, wisp, Vec2::ZERO, HALF * share, color * strength)
    };
    let (pale, violet) = (Rgba::from_rgb(0.7, 0.76, 0.9), Rgba::from_rgb(0.6, 0.3, 1.0));
    let strokes: &[[f32; 2]] = match power {
        Ability::Fireball => return round(Wisp::Fire { seed: 3.0, heat: 0.95 }, 1.0, Rgba::WHITE),
        Ability::Tornado => return round(Wisp::Swirl { seed: 1.7, turned: 0.0 }, 1.0, pale),
        Ability::Teleport => return round(Wisp::Swirl { seed: 5.0, turned: 0.0 }, 1.0, violet),
        Ability::SmokeCloud => return round(Wisp::Smoke { seed: 2.0, thinned: 0.0 }, 1.0, pale),
        Ability::Desolidification => return round(Wisp::Smoke { seed: 6.0, thinned: 0.5 }, 1.0, violet),
        Ability::Lightning => &[[0.4, 0.85], [-0.35, -0.05], [0.35, 0.05], [-0.4, -0.85]],
        Ability::EnergyBlast => &[[-0.7, -0.7], [0.7, 0.7]],
        Ability::Flight => &[[-0.85, 0.2], [-0.4, 0.45], [0.0, -0.3], [0.4, 0.45], [0.85, 0.2]],
        Ability::SuperRunning => &[[-0.3, 0.65], [0.4, 0.0], [-0.3, -0.65]],
        _ => return round(Wisp::Ring { width: 0.6 }, 0.85, Rgba::from_rgb(0.3, 0.6, 1.0)),
    };
    round(Wisp::Glow, 1.0, violet);
    for pair in strokes.windows(2) {
        let ends = [pair[0], pair[1]].map(|it| Vec2::from(it) * HALF);
        picture.line(
            Layer::High,
            Wisp::Streak { tail: 0.0 },
            ends,
            0.05,
            (light(0.2, 0.2, 0.3) + pale) * strength,
        );
    }
}
