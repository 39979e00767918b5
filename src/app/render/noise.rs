//! The one texture of noise that every shader reads. It tiles.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::math::{FloatExt, UVec2, Vec2};
use bevy::prelude::Image;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

const SIDE: u32 = 256;
/// How many blobs across each octave has, and its weight.
const CLOUDS: [(u32, f32); 5] = [(8, 0.95), (16, 0.5), (32, 0.28), (64, 0.15), (128, 0.08)];
const BILLOWS: [(u32, f32); 3] = [(10, 0.62), (22, 0.28), (46, 0.13)];

/// A random point in the unit square for each corner of a grid.
struct Points(Vec<Vec2>);

impl Points {
    fn new(seed: u64) -> Self {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self((0..SIDE * SIDE).map(|_| Vec2::new(dice.random(), dice.random())).collect())
    }

    /// It wraps around after `period`, and each period has points of its own.
    fn at(&self, cell: UVec2, period: u32) -> Vec2 {
        self.0[((cell.y % period + period) % SIDE * SIDE + cell.x % period) as usize]
    }

    /// Gradient noise, about 0.
    fn cloud(&self, place: Vec2, period: u32) -> f32 {
        let at = place * period as f32;
        let (cell, part) = (at.as_uvec2(), at.fract());
        let eased = part * part * (3.0 - 2.0 * part);
        let slope = |corner: UVec2| {
            (self.at(cell + corner, period) - 0.5).normalize_or_zero().dot(part - corner.as_vec2())
        };
        let row = |left: UVec2| slope(left).lerp(slope(left + UVec2::X), eased.x);
        row(UVec2::ZERO).lerp(row(UVec2::Y), eased.y)
    }

    /// Domes that meet in creases.
    fn billow(&self, place: Vec2, period: u32) -> f32 {
        let at = (place + 1.0) * period as f32;
        let cells = (0..9).map(|near| at.as_uvec2() + UVec2::new(near % 3, near / 3) - 1);
        let squares = cells.map(|cell| at.distance_squared(cell.as_vec2() + self.at(cell, period)));
        1.0 - 1.5 * squares.fold(f32::MAX, f32::min)
    }
}

pub(super) fn image() -> Image {
    let points = [1, 2, 3].map(Points::new);
    let texel = |index: u32| {
        let place = UVec2::new(index % SIDE, index / SIDE).as_vec2() / SIDE as f32;
        let cloud = |of: &Points| {
            CLOUDS.iter().map(|&(period, weight)| of.cloud(place, period) * weight).sum::<f32>()
        };
        let billows: f32 =
            BILLOWS.iter().map(|&(period, weight)| points[2].billow(place, period) * weight).sum();
        let grain = points[2].0[index as usize].x;
        [0.5 + 0.6 * cloud(&points[0]), 0.5 + 0.6 * cloud(&points[1]), billows - 0.1, grain]
            .map(|it| (it * 255.0) as u8)
    };
    let mut image = Image::new(
        Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        TextureDimension::D2,
        (0..SIDE * SIDE).into_par_iter().flat_map_iter(texel).collect(),
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
