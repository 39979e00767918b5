//! Merges wall tiles into long colliders.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::math::{IVec2, Vec2};

use super::{Footprint, Grid, TILE, Tile};
use crate::rules::{Degrees, Pose};

/// A collider for each unbroken line of wall tiles, across or up, that faces some floor.
///
/// They overlap at corners, so every flat face that a car can slide along belongs to a single one.
pub(crate) fn merge(tiles: &Grid) -> Vec<Footprint> {
    let is_wall = |cell| tiles.get(cell) == Tile::Wall;
    // The ring beyond the edge counts as wall, so that nothing can ever leave the map.
    let (low, high) = (IVec2::NEG_ONE, tiles.size());
    let is_part = |cell: IVec2| cell.cmpge(low).all() && cell.cmple(high).all() && is_wall(cell);
    let mut walls = Vec::new();
    for first in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
        let alone =
            [IVec2::X, IVec2::Y].into_iter().all(|way| !is_part(first + way) && !is_part(first - way));
        for along in [IVec2::X, IVec2::Y] {
            if !is_part(first) || is_part(first - along) {
                continue;
            }
            let run: Vec<IVec2> =
                (0..).map(|step| first + along * step).take_while(|&cell| is_part(cell)).collect();
            let faces_floor =
                run.iter().any(|&cell| !is_wall(cell + along.perp()) || !is_wall(cell - along.perp()));
            if faces_floor && (run.len() > 1 || (alone && along == IVec2::X)) {
                let span = along.as_vec2() * (run.len() - 1) as f32 * TILE;
                walls.push(Footprint::upright(
                    Grid::center(first) + span / 2.0,
                    (span + Vec2::splat(TILE)) / 2.0,
                ));
            }
        }
    }
    walls.extend(tiles.iter().filter_map(|(cell, _)| diagonal_from(tiles, cell)));
    walls
}

/// The collider of the line of diagonal walls that begins at `first`. Its back lies inside the walls behind it.
fn diagonal_from(tiles: &Grid, first: IVec2) -> Option<Footprint> {
    // It stands this far proud, so that the corners of those walls are never struck.
    const PROUD: f32 = 0.02;
    let corner = tiles.solid_corner(first)?;
    let (along, is_part) = (corner.perp(), |cell: IVec2| tiles.solid_corner(cell) == Some(corner));
    if is_part(first - along) {
        return None;
    }
    let last =
        (1..).map(|step| first + along * step).take_while(|&cell| is_part(cell)).last().unwrap_or(first);
    let (inward, depth) = (corner.as_vec2().normalize(), TILE * FRAC_1_SQRT_2);
    // Each end is buried in the wall that it meets, or else stops short of the face that it turns into.
    let end = |cell: IVec2, way: IVec2| {
        let overhang = if tiles.get(cell + way) == Tile::Wall { PROUD } else { -2.0 * PROUD };
        Grid::center(cell) + way.as_vec2().normalize() * (depth + overhang)
    };
    let (from, to) = (end(first, -along), end(last, along));
    Some(Footprint {
        pose: Pose::new(from.midpoint(to) + inward * (depth / 2.0 - PROUD), Degrees::of(to - from)),
        half: Vec2::new(from.distance(to), depth) / 2.0,
    })
}
