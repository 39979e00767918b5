//! An arena as a place: its ground, walls, scenery and light. None of it moves, so each square is drawn once.

mod decals;
mod field;
mod ground;
mod lighting;
mod markings;
mod murals;
mod outline;
mod scenery;
mod spotlights;
#[cfg(test)]
mod tests;
mod theme;
mod walls;

pub(crate) use theme::{Motes, Theme};

use bevy::math::{IVec2, Rect, UVec2, Vec2};
use bevy_egui::egui::Rgba;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use twox_hash::XxHash64;

use super::fixtures;
use super::picture::{Layer, Model, Picture, Program, Stamp, Wisp};
use crate::arena::{Arena, Grid, TILE};
use crate::rules::Weather;
use field::Field;
use ground::Patch;
use lighting::Lamp;
use markings::Stripe;
use murals::Mural;
use spotlights::Spotlight;
use walls::Face;

/// How far beyond the map the distance to its walls is worked out exactly, in tiles.
const MARGIN: i32 = 24;
pub(super) const HAZE: Rgba = Rgba::from_rgb(0.4, 0.46, 0.52);

pub(crate) struct Site {
    /// The same for two that look the same.
    pub id: u64,
    pub arena: Arena,
    pub theme: &'static Theme,
    faces: Vec<Face>,
    /// How far inside a wall each place is.
    depth: Field,
    patches: Vec<Patch>,
    spotlights: Vec<Spotlight>,
    lamps: Vec<Lamp>,
    stripes: Vec<Stripe>,
    murals: Vec<Mural>,
}

impl Site {
    pub(crate) fn new(arena: &Arena) -> Self {
        let (theme, tiles) = (Theme::of(arena), &arena.tiles);
        let outlines = walls::outlines(tiles, theme);
        let cells = (IVec2::splat(-MARGIN), tiles.size() + MARGIN);
        let faces = walls::faces(tiles, &outlines);
        let spotlights = spotlights::spotlights(&faces, theme);
        let mut site = Self {
            id: Self::id_of(arena),
            arena: arena.clone(),
            theme,
            faces,
            depth: Field::everywhere(&outlines, cells, |cell| tiles.get(cell).is_wall()),
            patches: ground::patches(tiles),
            lamps: lighting::lamps(arena, theme, &spotlights),
            spotlights,
            stripes: Vec::new(),
            murals: Vec::new(),
        };
        site.murals = site.lay_out_murals();
        site.stripes = site.lay_out_markings();
        site
    }

    pub(crate) fn id_of(arena: &Arena) -> u64 {
        XxHash64::oneshot(0, &serde_json::to_vec(arena).expect("an arena is plain data"))
    }

    /// For the menus: brighter, with its fixtures, and large enough for those to be seen.
    pub(crate) fn overview(&self, blank: Picture) -> Picture {
        let mut picture = self.picture(blank.area, blank.pixels, &[]);
        let gain = Rgba::from_gray((0.9 / self.ambient().y).clamp(1.0, 1.6));
        picture
            .on(Layer::Lights, Program::Shade)
            .vertices
            .iter_mut()
            .for_each(|vertex| vertex.color = vertex.color * gain);
        for fixture in &self.arena.fixtures {
            let (model, color, _) = fixtures::look(fixture.kind);
            let stamp = Stamp::new(Layer::Props, fixture.footprint.pose, color);
            picture.stamp(Model::named(model), stamp.sized(if fixture.kind.is_wall() { 1.0 } else { 1.8 }));
        }
        picture
    }

    /// `broken` are the fixtures that are gone, some of which gave light.
    pub(crate) fn picture(&self, area: Rect, pixels: UVec2, broken: &[usize]) -> Picture {
        let mut picture = Picture::new(area, pixels);
        self.draw_ground(&mut picture);
        self.draw_markings(&mut picture);
        self.draw_walls(&mut picture);
        self.draw_scenery(&mut picture);
        self.draw_lighting(&mut picture, broken);
        self.draw_spotlights(&mut picture);
        if self.arena.weather == Weather::Fog {
            let ends = [-1.0, 1.0].map(|end| area.center() + Vec2::X * end * area.width());
            picture.line(Layer::High, Wisp::Paint { worn: 0.0 }, ends, 2.0 * area.height(), HAZE * 0.16);
        }
        picture
    }
}

/// The tiles whose middles are the corners of a mesh that covers a picture. A coarse picture skips some.
struct Lattice {
    low: IVec2,
    /// Of the squares between them.
    count: IVec2,
    stride: i32,
}

impl Lattice {
    fn over(picture: &Picture) -> Self {
        let stride = ((picture.pixel() * 7.0 / TILE) as i32).max(1);
        let [low, high] = [picture.area.min, picture.area.max]
            .map(|corner| Grid::cell(corner - TILE / 2.0).div_euclid(IVec2::splat(stride)));
        Self { low: low * stride, count: high - low + 1, stride }
    }

    /// The corners of each square, anticlockwise.
    fn squares(&self) -> impl Iterator<Item = [IVec2; 4]> {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
        cells_between(IVec2::ZERO, self.count - 1)
            .map(move |square| corners.map(|corner| self.low + (square + corner) * self.stride))
    }
}

/// Row by row, with both ends.
pub(super) fn cells_between(low: IVec2, high: IVec2) -> impl DoubleEndedIterator<Item = IVec2> {
    (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| IVec2::new(x, y)))
}

/// The squares of a grid that touch an area, each with dice of its own, so that what they hold stays put.
pub(super) fn seeded_cells(area: Rect, side: Vec2, salt: u64) -> impl Iterator<Item = (Vec2, SmallRng)> {
    let [low, high] = [area.min, area.max].map(|corner| (corner / side).floor().as_ivec2());
    cells_between(low, high).map(move |cell| {
        let seed = u64::from(cell.x as u16) | u64::from(cell.y as u16) << 16 | salt << 32;
        ((cell.as_vec2() + 0.5) * side, SmallRng::seed_from_u64(seed))
    })
}
