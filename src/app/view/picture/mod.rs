//! A picture as plain triangles, layer by layer. Nothing here needs a graphics card; `render` draws the result.

mod lettering;
mod model;
mod solids;
mod wisps;

pub(crate) use lettering::Lettering;
pub(crate) use model::{Hex, Model};
pub(crate) use solids::Stamp;
pub(crate) use wisps::{Wisp, light};

use std::collections::BTreeMap;
use std::hash::Hasher;

use bevy::math::{Rect, UVec2, Vec2, Vec4};
use bevy_egui::egui::Rgba;
use twox_hash::XxHash64;

use crate::store::Quality;

/// Where shadows fall, in inches for something a wall's height.
pub(crate) const SHADOW: Vec2 = Vec2::new(0.13, -0.18);
/// The view leans a little, so the foot of a wall shows this far from its top.
pub(crate) const FOOT: Vec2 = Vec2::new(0.03, -0.3);

/// From the bottom up. Smoke, fire and tornadoes are `Low`, so that they never hide a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Ground,
    Marks,
    Walls,
    Props,
    Lights,
    Low,
    Vehicles,
    High,
}

/// A shader of `assets/shaders`, with its way of blending. Within a layer, they are drawn in this order.
///
/// Without a graphics card every branch of a shader is paid for, so what is drawn in each frame has several small ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    /// Copies a picture that was drawn earlier, into the form that the next one shows.
    Develop,
    Print,
    Terrain,
    Stain,
    Paint,
    Scorch,
    Smoke,
    Funnel,
    Swirl,
    Fire,
    Glow,
    /// At low quality, what lies under a model: its shadow and its side.
    Flat,
    Solid,
    /// Multiplies what is under it.
    Shade,
    /// Adds a multiple of what is under it.
    Light,
    /// The same, and brings out the grain of the ground.
    RakingLight,
}

impl Program {
    /// All that a picture is made of.
    pub(crate) const DRAWING: [Self; 14] = [
        Self::Terrain,
        Self::Stain,
        Self::Paint,
        Self::Scorch,
        Self::Smoke,
        Self::Funnel,
        Self::Swirl,
        Self::Fire,
        Self::Glow,
        Self::Flat,
        Self::Solid,
        Self::Shade,
        Self::Light,
        Self::RakingLight,
    ];
}

/// Each shader says at its top what it takes `shape`, `detail` and `wear` to mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vertex {
    /// In inches on the map.
    pub at: Vec2,
    pub color: Rgba,
    pub shape: Vec4,
    pub detail: Vec4,
    pub wear: Vec4,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Triangles {
    /// The corners go round, and the first and third share the diagonal.
    pub(crate) fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    pub(crate) fn fan(&mut self, hub: Vertex, rim: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.push(hub);
        self.vertices.extend(rim);
        self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|next| [first, next - 1, next]));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    /// The part of the map that it shows.
    pub area: Rect,
    pub pixels: UVec2,
    /// At low quality, effects are drawn with fewer and smaller parts.
    pub quality: Quality,
    batches: BTreeMap<(Layer, Program), Triangles>,
}

impl Picture {
    pub(crate) fn new(area: Rect, pixels: UVec2) -> Self {
        Self { area, pixels: pixels.max(UVec2::ONE), quality: Quality::High, batches: BTreeMap::new() }
    }

    pub(crate) fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// One of two figures, by the quality.
    pub(crate) fn low_or_high<T>(&self, low: T, high: T) -> T {
        if self.quality == Quality::Low { low } else { high }
    }

    /// The width of a pixel, in inches.
    pub(crate) fn pixel(&self) -> f32 {
        self.area.width() / self.pixels.x as f32
    }

    pub(crate) fn sees(&self, at: Vec2, radius: f32) -> bool {
        (at - self.area.center()).abs().cmple(self.area.half_size() + radius).all()
    }

    pub(crate) fn on(&mut self, layer: Layer, program: Program) -> &mut Triangles {
        self.batches.entry((layer, program)).or_default()
    }

    /// In the order of drawing.
    pub(crate) fn batches(&self) -> impl Iterator<Item = (Program, &Triangles)> {
        self.batches.iter().filter(|it| !it.1.indices.is_empty()).map(|(key, triangles)| (key.1, triangles))
    }

    /// The same for two pictures that look the same.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = XxHash64::default();
        self.pixels.to_array().into_iter().for_each(|side| hasher.write_u32(side));
        hasher.write(self.area.center().to_array().map(f32::to_le_bytes).as_flattened());
        for vertex in self.batches.values().flat_map(|batch| &batch.vertices) {
            let rest = vertex.wear + vertex.detail * 7.0 + Vec4::from(vertex.color.to_array()) * 31.0;
            let figures = [vertex.at.x, vertex.at.y, rest.x, rest.y, rest.z, rest.w];
            hasher.write(figures.map(f32::to_le_bytes).as_flattened());
        }
        hasher.finish()
    }
}

/// From the bottom left, anticlockwise.
pub(crate) const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];
