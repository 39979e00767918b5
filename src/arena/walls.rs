//! Merges wall tiles into long colliders.

use bevy::math::{IVec2, Vec2};

use super::{Footprint, Grid, TILE, Tile};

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
    walls
}
