//! How far inside a region each place is, in inches. It is less than 0 outside.

use bevy::math::{FloatExt, IVec2, Vec2};

use super::cells_between;
use super::outline::{Outline, runs};
use crate::arena::{Grid, TILE};

/// How far from its outlines a field is exact, in inches.
const REACH: f32 = 1.5;

/// It is kept for the middle of each tile.
pub(super) struct Field {
    low: IVec2,
    high: IVec2,
    inches: Vec<f32>,
}

/// The nearest point of an outline, and whether the outline says that a tile is inside.
type Nearest = Option<(Vec2, Option<bool>)>;

impl Field {
    /// It stops growing at [`REACH`].
    pub(super) fn near(outlines: &[Outline], cells: (IVec2, IVec2), holds: impl Fn(IVec2) -> bool) -> Self {
        let field = Self { low: cells.0, high: cells.1, inches: Vec::new() };
        let nearest = field.nearest_points(outlines);
        field.measured(&nearest, REACH, holds)
    }

    pub(super) fn everywhere(
        outlines: &[Outline],
        cells: (IVec2, IVec2),
        holds: impl Fn(IVec2) -> bool,
    ) -> Self {
        let field = Self { low: cells.0, high: cells.1, inches: Vec::new() };
        let mut nearest = field.nearest_points(outlines);
        // Each tile tries its neighbors' answers, in one sweep up the map and one down.
        let up = cells_between(cells.0, cells.1).map(|cell| (cell, -1));
        for (cell, back) in up.chain(cells_between(cells.0, cells.1).rev().map(|cell| (cell, 1))) {
            for way in [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(-1, 1)] {
                if let Some((point, _)) = nearest[field.index(cell + way * back)] {
                    offer(&mut nearest[field.index(cell)], Grid::center(cell), point, None);
                }
            }
        }
        field.measured(&nearest, f32::MAX, holds)
    }

    fn nearest_points(&self, outlines: &[Outline]) -> Vec<Nearest> {
        let mut nearest = vec![None; (self.high - self.low + 1).element_product() as usize];
        for [from, to] in outlines.iter().flat_map(|outline| runs::<_, 2>(outline)) {
            let (way, length) = (to - from).normalize_and_length();
            let [low, high] = [from.min(to) - REACH, from.max(to) + REACH].map(Grid::cell);
            for cell in cells_between(low.max(self.low), high.min(self.high)) {
                let at = Grid::center(cell);
                let (along, left) = (way.dot(at - from), way.perp_dot(at - from));
                let side = ((0.0..length).contains(&along) && left.abs() < TILE).then_some(left > 0.0);
                offer(&mut nearest[self.index(cell)], at, from + way * along.clamp(0.0, length), side);
            }
        }
        nearest
    }

    fn measured(self, nearest: &[Nearest], most: f32, holds: impl Fn(IVec2) -> bool) -> Self {
        let measure = |(cell, nearest): (IVec2, &Nearest)| {
            let far = nearest.map_or(REACH, |(point, _)| point.distance(Grid::center(cell)).min(most));
            if nearest.and_then(|it| it.1).unwrap_or_else(|| holds(cell)) { far } else { -far }
        };
        Self { inches: cells_between(self.low, self.high).zip(nearest).map(measure).collect(), ..self }
    }

    fn index(&self, cell: IVec2) -> usize {
        let offset = cell.clamp(self.low, self.high) - self.low;
        (offset.y * (self.high.x - self.low.x + 1) + offset.x) as usize
    }

    /// Beyond its own tiles, it goes on as it was going.
    pub(super) fn of(&self, cell: IVec2) -> f32 {
        let (inches, beyond) = (self.inches[self.index(cell)], cell - cell.clamp(self.low, self.high));
        if beyond == IVec2::ZERO {
            inches
        } else {
            inches + inches.signum() * beyond.as_vec2().length() * TILE
        }
    }

    pub(super) fn at(&self, point: Vec2) -> f32 {
        let cell = Grid::cell(point - TILE / 2.0);
        let part = (point - Grid::center(cell)) / TILE;
        let row = |left: IVec2| self.of(left).lerp(self.of(left + IVec2::X), part.x);
        row(cell).lerp(row(cell + IVec2::Y), part.y)
    }

    /// The way in which it grows.
    pub(super) fn inward(&self, cell: IVec2) -> Vec2 {
        let rise = |way: IVec2| self.of(cell + way) - self.of(cell - way);
        Vec2::new(rise(IVec2::X), rise(IVec2::Y)) / (2.0 * TILE)
    }
}

fn offer(best: &mut Nearest, at: Vec2, point: Vec2, side: Option<bool>) {
    if best.is_none_or(|(old, _)| point.distance_squared(at) < old.distance_squared(at)) {
        *best = Some((point, side));
    }
}
