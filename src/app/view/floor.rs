//! The arena's floor, painted once into a texture, and its walls.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::{
    Color32, ColorImage, Context, Mesh, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions, pos2,
};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{Lens, shade};
use crate::app::theme::{self, Fade};
use crate::arena::{Arena, Grid, TILE, Tile};
use crate::rules::{Degrees, Surface};
use crate::sim::Paint;

const LARGEST_TEXTURE: i32 = 2048;
const FINEST_TILE: i32 = 20;
const ASPHALT: Color32 = Color32::from_rgb(47, 51, 61);
const DIRT: Color32 = Color32::from_rgb(92, 68, 48);
const GRASS: Color32 = Color32::from_rgb(30, 52, 38);
const WALL: Color32 = Color32::from_rgb(104, 111, 126);
const ROOF: Color32 = Color32::from_rgb(28, 31, 39);
const STRIPE: Color32 = Color32::from_rgb(196, 158, 44);
const STRIPE_GROUND: Color32 = Color32::from_rgb(26, 27, 32);
/// Where shadows fall, in inches for something a wall's height.
pub(crate) const SHADOW: Vec2 = Vec2::new(0.12, -0.18);
/// The floor's grid is as wide as a range band, so that it helps to judge shots.
const GRID_INCHES: f32 = 4.0;

pub(crate) struct Floor {
    texture: TextureHandle,
    size: Vec2,
    /// A circuit has markings of its own instead.
    has_ring: bool,
    /// Each with its color: the inside of a block is darker than its rim.
    wall_tiles: Vec<(Vec2, Color32)>,
    /// The middle of each wall tile's edge that faces floor, and the way that it faces.
    edges: Vec<(Vec2, Vec2)>,
}

impl Floor {
    pub(crate) fn bake(ctx: &Context, arena: &Arena) -> Self {
        let tiles = &arena.tiles;
        let per_tile = (LARGEST_TEXTURE / tiles.size().max_element()).min(FINEST_TILE);
        let pixels = tiles.size() * per_tile;
        let row = |y: i32| {
            let mut grain = SmallRng::seed_from_u64(y as u64);
            let at =
                move |x: i32| (Vec2::new(x as f32, (pixels.y - 1 - y) as f32) + 0.5) * TILE / per_tile as f32;
            (0..pixels.x).map(move |x| ground_color(tiles, at(x), grain.random()))
        };
        let image = ColorImage::new(
            [pixels.x as usize, pixels.y as usize],
            (0..pixels.y).into_par_iter().flat_map_iter(row).collect(),
        );

        let walls = || tiles.iter().filter(|&(_, tile)| tile == Tile::Wall).map(|(cell, _)| cell);
        let is_inside = |cell: IVec2| {
            (-1..=1).all(|x| (-1..=1).all(|y| tiles.get(cell + IVec2::new(x, y)) == Tile::Wall))
        };
        let sides =
            walls().flat_map(|cell| [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| (cell, way)));
        let open = sides.filter(|&(cell, way)| tiles.get(cell + way) != Tile::Wall);
        Self {
            texture: ctx.load_texture("floor", image, TextureOptions::LINEAR),
            size: arena.size(),
            has_ring: !arena.is_circuit(),
            wall_tiles: walls()
                .map(|cell| (Grid::center(cell), if is_inside(cell) { ROOF } else { WALL }))
                .collect(),
            edges: open
                .map(|(cell, way)| (Grid::center(cell) + way.as_vec2() * TILE / 2.0, way.as_vec2()))
                .collect(),
        }
    }

    pub(crate) fn draw(&self, lens: &Lens) {
        self.draw_stands(lens);
        let middle = self.size / 2.0;
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        lens.painter.image(self.texture.id(), lens.rect(middle, middle), whole, Color32::WHITE);

        let (faint, paint) = (Stroke::new(1.0, Color32::WHITE.faded(0.03)), Color32::WHITE.faded(0.09));
        for axis in [Vec2::X, Vec2::Y] {
            for step in 1..(self.size.dot(axis) / GRID_INCHES).ceil() as u32 {
                let from = axis * (TILE + step as f32 * GRID_INCHES).min(self.size.dot(axis));
                lens.painter.line_segment(
                    [lens.screen(from), lens.screen(from + self.size * (Vec2::ONE - axis))],
                    faint,
                );
            }
        }
        let radius = (self.size.min_element() / 8.0).min(4.0);
        for dash in (0..24).filter(|_| self.has_ring) {
            let on_ring = |degrees: f32| middle + Degrees(dash as f32 * 15.0 + degrees).direction() * radius;
            lens.line(on_ring(0.0), on_ring(8.0), 0.11, paint);
        }
    }

    /// Rows of spectators around the outside.
    fn draw_stands(&self, lens: &Lens) {
        const ROWS: i32 = 6;
        const SEAT: f32 = 0.45;
        let (middle, view) = (self.size / 2.0, lens.painter.clip_rect());
        for row in 1..=ROWS {
            let half = middle + 0.3 + row as f32 * SEAT * 1.4;
            let dim = 0.45 + 0.08 * row as f32;
            lens.painter.rect_stroke(
                lens.rect(middle, half),
                0,
                Stroke::new(SEAT * lens.scale, shade(ASPHALT, dim)),
                StrokeKind::Middle,
            );
            let mut random = SmallRng::seed_from_u64(row as u64);
            for (out, along) in
                [(Vec2::X, Vec2::Y), (Vec2::NEG_X, Vec2::Y), (Vec2::Y, Vec2::X), (Vec2::NEG_Y, Vec2::X)]
            {
                let seats = (half.dot(along) / SEAT) as i32;
                for seat in -seats..=seats {
                    let (shirt, at) =
                        (random.random_range(1..=14), middle + out * half + along * seat as f32 * SEAT);
                    if shirt <= 8 && view.contains(lens.screen(at)) {
                        lens.disc(
                            at + along * f32::from(shirt) * 0.02,
                            0.1,
                            shade(theme::paint(Paint(shirt)), 0.66 + 0.05 * row as f32),
                        );
                    }
                }
            }
        }
    }

    pub(crate) fn draw_walls(&self, lens: &Lens) {
        const BAND: f32 = 0.09;
        let mut mesh = Mesh::default();
        for &(tile, color) in self.wall_tiles.iter().filter(|it| lens.sees(it.0, TILE)) {
            mesh.add_colored_rect(lens.rect(tile, Vec2::splat(TILE / 2.0)), color);
        }
        let edges = || self.edges.iter().filter(|edge| lens.sees(edge.0, TILE));
        for &(middle, out) in edges() {
            let half = (out.perp() * TILE + out * BAND).abs() / 2.0;
            mesh.add_colored_rect(lens.rect(middle - out * BAND / 2.0, half), STRIPE_GROUND);
        }
        lens.painter.add(mesh);
        for &(middle, out) in edges() {
            let corners = [(-0.17, 0.0), (0.08, 0.0), (0.17, BAND), (-0.08, BAND)];
            lens.polygon(
                corners.map(|(along, deep)| lens.screen(middle + out.perp() * along - out * deep)).to_vec(),
                STRIPE,
            );
        }
    }
}

/// `grain` is a random number from 0 to 1.
fn ground_color(tiles: &Grid, at: Vec2, grain: f32) -> Color32 {
    let speckled = |color: Color32, amount: f32| color.lerp_to_gamma(Color32::WHITE, grain * amount);
    let wear = wave(at.x * 0.17 + wave(at.y * 0.13) * 0.6) * wave(at.y * 0.21 + wave(at.x * 0.11) * 0.7);
    let mut color = speckled(ASPHALT.lerp_to_gamma(Color32::BLACK, 0.05 + 0.05 * wear), 0.04);
    let shadow = (coverage(tiles, at - SHADOW, Tile::Wall) * 0.75).min(0.55);
    // Spills are painted a little off their tiles, so that their edges wander.
    let at = at + Vec2::new(wave(at.y * 1.3 + at.x * 0.4), wave(at.x * 1.1 - at.y * 0.5)) * 0.07;
    let around = tiles_around(tiles, at);
    for surface in [Surface::Dirt, Surface::Gravel, Surface::Grass, Surface::Oil, Surface::Ice] {
        let cover: f32 = around.iter().filter(|it| it.0.surface() == surface).map(|it| it.1).sum();
        if cover == 0.0 {
            continue;
        }
        let edge = ((cover - 0.42) * 12.0).clamp(0.0, 1.0);
        let (paint, amount) = match surface {
            Surface::Gravel if grain > 0.96 => {
                (Color32::from_rgb(146, 128, 94), (cover * 4.0 - 0.6).clamp(0.0, 1.0))
            }
            Surface::Gravel => {
                (speckled(Color32::from_rgb(80, 69, 50), 0.07), (cover * 3.0 - 0.4 - grain).clamp(0.0, 1.0))
            }
            Surface::Dirt => (speckled(DIRT.lerp_to_gamma(Color32::BLACK, 0.1 + 0.1 * wear), 0.05), edge),
            Surface::Grass => {
                let stripe = if (at.x / GRID_INCHES).rem_euclid(2.0) < 1.0 { 0.0 } else { 0.08 };
                (speckled(GRASS.lerp_to_gamma(Color32::BLACK, stripe), 0.04), edge)
            }
            Surface::Oil => (
                Color32::from_rgb(11, 10, 17).lerp_to_gamma(
                    Color32::from_rgb(66, 52, 124),
                    (0.5 - (cover - 0.72).abs() * 5.0).max(0.0),
                ),
                edge,
            ),
            _ => {
                let glint = ((at.x + at.y * 0.7).rem_euclid(1.7) - 0.2).abs() < 0.05;
                (speckled(Color32::from_rgb(72, 96, 122), if glint { 0.16 } else { 0.04 }), edge * 0.85)
            }
        };
        color = color.lerp_to_gamma(paint, amount);
    }
    color.lerp_to_gamma(Color32::BLACK, shadow)
}

/// How much of the neighborhood of a point is one kind of tile, from 0 to 1.
fn coverage(tiles: &Grid, at: Vec2, kind: Tile) -> f32 {
    tiles_around(tiles, at).into_iter().filter(|(tile, _)| *tile == kind).map(|(_, weight)| weight).sum()
}

/// The four tiles whose centers surround a point, weighted by nearness.
fn tiles_around(tiles: &Grid, at: Vec2) -> [(Tile, f32); 4] {
    let place = at / TILE - 0.5;
    let (cell, part) = (place.floor().as_ivec2(), place - place.floor());
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| {
        (tiles.get(cell + corner), (Vec2::ONE - corner.as_vec2() - part).abs().element_product())
    })
}

/// Swings smoothly between -1 and 1, once every 2. Far cheaper than a sine, over millions of pixels.
fn wave(x: f32) -> f32 {
    let zigzag = (x - 2.0 * (x / 2.0).floor() - 1.0).abs() * 2.0 - 1.0;
    zigzag * (1.5 - 0.5 * zigzag * zigzag)
}
