//! The ground: the theme's floor, and over it a patch for each other surface.

use bevy::math::{IVec2, Vec2, Vec4};
use bevy_egui::egui::{Color32, Rgba};

use rayon::prelude::*;

use super::field::Field;
use super::outline::Outline;
use super::theme::Pattern;
use super::{Lattice, Site, cells_between, outline};
use crate::app::view::picture::{CORNERS, Layer, Picture, Program, SHADOW, Vertex};
use crate::arena::{Grid, Tile};
use crate::rules::rough::Depth;
use crate::rules::{Surface, Weather};

const PAVED: Tile = Tile::Floor(Surface::Asphalt);
/// How far a loose surface strays beyond its edge, in inches.
const FRAYING: f32 = 0.6;

/// All the tiles of one kind.
pub(super) struct Patch {
    pub tile: Tile,
    pub inside: Field,
    pub outlines: Vec<Outline>,
}

/// A surface's place in the order of painting, its pattern and its color. `None` for what shows the floor.
fn look(tile: Tile) -> Option<(u8, Pattern, Rgba)> {
    let solid = |red, green, blue| Rgba::from(Color32::from_rgb(red, green, blue));
    let film = |color: Rgba, opacity: f32| color * opacity;
    Some(match tile {
        Tile::Bank(1) => (0, Pattern::Banking, solid(88, 88, 104)),
        Tile::Bank(_) => (1, Pattern::Banking, solid(108, 96, 112)),
        Tile::Pit => (2, Pattern::Slabs, solid(66, 98, 140)),
        Tile::Hot(class) => (
            2 + class,
            Pattern::Fallout,
            film(solid(130 + 8 * class, 240, 60), 0.3 + 0.03 * f32::from(class)),
        ),
        Tile::Floor(Surface::Dirt) => (20, Pattern::Dirt, solid(106, 86, 68)),
        Tile::Floor(Surface::Gravel) => (21, Pattern::Gravel, solid(124, 112, 92)),
        Tile::Floor(Surface::Sand) => (22, Pattern::Sand, solid(158, 138, 102)),
        Tile::Floor(Surface::Grass) => (23, Pattern::Grass, solid(60, 88, 52)),
        Tile::Floor(Surface::Slush) => (24, Pattern::Gravel, solid(128, 134, 144)),
        Tile::Floor(Surface::PackedSnow) => (25, Pattern::Crust, solid(160, 174, 198)),
        Tile::Floor(Surface::Snow) => (26, Pattern::Snow, solid(178, 186, 204)),
        Tile::Floor(Surface::DeepSnow) => (27, Pattern::Snow, solid(210, 216, 228)),
        Tile::Floor(Surface::Ice) => (28, Pattern::Ice, solid(96, 148, 184)),
        Tile::Floor(Surface::Puddle | Surface::Downpour) => {
            (29, Pattern::Water, film(solid(30, 44, 66), 0.7))
        }
        Tile::Floor(Surface::Oil) => (30, Pattern::Oil, solid(10, 10, 14)),
        Tile::Water(Depth::DEEP) => (32, Pattern::Water, solid(18, 52, 92)),
        Tile::Water(_) => (31, Pattern::Water, solid(48, 96, 114)),
        _ => return None,
    })
}

/// In the order of painting. Each reaches under the later ones that it touches, so that no floor shows between.
pub(super) fn patches(tiles: &Grid) -> Vec<Patch> {
    let ground = bare_ground(tiles);
    let rank = |tile: Tile| if tile.is_wall() { Some(u8::MAX) } else { look(tile).map(|it| it.0) };
    let mut kinds: Vec<Tile> = Vec::new();
    for (_, tile) in ground.iter() {
        kinds.extend((!kinds.contains(&tile)).then_some(tile));
    }
    kinds.retain(|&tile| look(tile).is_some());
    kinds.sort_by_key(|&tile| rank(tile));
    // With the ring of wall beyond the map.
    let all = (IVec2::NEG_ONE, tiles.size());
    let index = |cell: IVec2| ((cell.y + 1) * (tiles.size().x + 2) + cell.x + 1) as usize;
    let ranks: Vec<Option<u8>> = cells_between(all.0, all.1).map(|cell| rank(ground.get(cell))).collect();
    let patch = |tile: Tile| {
        let (mut region, own) = (vec![false; ranks.len()], rank(tile));
        for (cell, _) in ground.iter().filter(|it| it.1 == tile) {
            cells_between(cell - 1, cell + 1)
                .for_each(|near| region[index(near)] |= ranks[index(near)] >= own);
        }
        let holds = |cell: IVec2| cell == cell.clamp(all.0, all.1) && region[index(cell)];
        let radius = if tile == Tile::Pit { 0.05 } else { 0.8 };
        let traced = outline::trace(outline::rim_of(cells_between(all.0, all.1), holds));
        let outlines: Vec<_> = traced.iter().map(|it| outline::rounded(it, radius)).collect();
        Patch { tile, inside: Field::near(&outlines, (all.0 - 3, all.1 + 4), holds), outlines }
    };
    kinds.into_par_iter().map(patch).collect()
}

/// The map with whatever stands on the ground taken off, and the commonest ground around it put in its place.
fn bare_ground(tiles: &Grid) -> Grid {
    let is_ground = |tile: &Tile| *tile == PAVED || look(*tile).is_some();
    let under = |cell: IVec2| {
        let around = || cells_between(cell - 1, cell + 1).map(|near| tiles.get(near)).filter(is_ground);
        let commonest = || around().max_by_key(|&tile| around().filter(|&other| other == tile).count());
        Some(tiles.get(cell)).filter(|it| is_ground(it) || it.is_wall()).or_else(commonest).unwrap_or(PAVED)
    };
    let row = |y: i32| (0..tiles.size().x).map(|x| under(IVec2::new(x, y))).collect();
    Grid::new((0..tiles.size().y).rev().map(row).collect())
}

impl Site {
    pub(super) fn draw_ground(&self, picture: &mut Picture) {
        let (area, floor) = (picture.area, self.theme.floor);
        picture.on(Layer::Ground, Program::Terrain).quad(CORNERS.map(|corner| Vertex {
            at: area.center() + corner * area.half_size(),
            ..self.coated(floor.pattern, floor.color.0, Vec2::new(9.0, -9.0))
        }));
        for patch in &self.patches {
            let Some((_, pattern, color)) = look(patch.tile) else { continue };
            // The shader fades it by the alpha, and expects the color whole.
            let color = Rgba::from_rgba_premultiplied(
                color.r() / color.a(),
                color.g() / color.a(),
                color.b() / color.a(),
                color.a(),
            );
            for square in Lattice::over(picture).squares() {
                let inside = square.map(|cell| patch.inside.of(cell));
                if inside.iter().any(|&it| it > -FRAYING) {
                    self.cover(picture, Layer::Ground, square, (pattern, color), inside);
                }
            }
        }
    }

    /// One square of a lattice, with how far `inside` the pattern's edge each corner is.
    pub(super) fn cover(
        &self,
        picture: &mut Picture,
        layer: Layer,
        square: [IVec2; 4],
        (pattern, color): (Pattern, Rgba),
        inside: [f32; 4],
    ) {
        let mut corners: [Vertex; 4] = std::array::from_fn(|corner| {
            let cell = square[corner];
            let mut vertex = self.coated(pattern, color, Vec2::new(inside[corner], self.depth.of(cell)));
            vertex.shape.w = self.depth.inward(cell).dot(SHADOW.normalize());
            Vertex { at: Grid::center(cell), ..vertex }
        });
        // With the diagonal through the outermost corner, nothing bulges out of a nook.
        corners.rotate_left(usize::from(inside[1].min(inside[3]) < inside[0].min(inside[2])));
        picture.on(layer, Program::Terrain).quad(corners);
    }

    /// `inside` is how far inside its own edge the place is, and how far inside a wall.
    pub(super) fn coated(&self, pattern: Pattern, color: Rgba, inside: Vec2) -> Vertex {
        let is_wet =
            matches!(self.arena.weather, Weather::Rain | Weather::HeavyRain) && pattern != Pattern::Water;
        Vertex {
            color,
            shape: Vec4::new(f32::from(pattern as u8), inside.x, inside.y, 0.0),
            detail: Vec4::Z * f32::from(is_wet),
            ..Vertex::default()
        }
    }
}
