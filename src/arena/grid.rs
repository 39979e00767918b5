//! A rectangle of tiles.

use std::sync::Arc;

use bevy::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Footprint, TILE, Tile};

/// Tiles by (column, row) from the bottom left. Stored as lines of symbols, top row first.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Grid {
    size: IVec2,
    /// Shared, since each driver and each rematch has a copy.
    tiles: Arc<[Tile]>,
    /// One of each kind that is among them.
    kinds: Vec<Tile>,
}

impl Grid {
    pub(crate) const LARGEST_SIDE: usize = 500;

    /// `rows` are of one length, top row first.
    pub(crate) fn new(rows: Vec<Vec<Tile>>) -> Self {
        let size = IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
        Self::of(size, rows.into_iter().rev().flatten().collect())
    }

    fn of(size: IVec2, tiles: Vec<Tile>) -> Self {
        let mut kinds = Vec::new();
        for tile in &tiles {
            if !kinds.contains(tile) {
                kinds.push(*tile);
            }
        }
        Self { size, tiles: tiles.into(), kinds }
    }

    pub(crate) fn has(&self, wanted: impl Fn(Tile) -> bool) -> bool {
        self.kinds.iter().any(|&tile| wanted(tile))
    }

    pub(crate) fn size(&self) -> IVec2 {
        self.size
    }

    /// The cell's place in any list that has one entry a tile.
    pub(crate) fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// Beyond the edge there is only wall.
    pub(crate) fn get(&self, cell: IVec2) -> Tile {
        self.index(cell).map_or(Tile::Wall, |index| self.tiles[index])
    }

    pub(crate) fn at(&self, point: Vec2) -> Tile {
        self.get(Self::cell(point))
    }

    /// The tiles on a straight way, past the point where it begins. Each comes up once or more.
    pub(crate) fn along(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = Tile> {
        let steps = (2.0 * from.distance(to) / TILE).ceil() as u32;
        (1..=steps).map(move |step| self.at(from.lerp(to, step as f32 / steps as f32)))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        (0..)
            .zip(self.tiles.iter())
            .map(|(index, &tile)| (IVec2::new(index % self.size.x, index / self.size.x), tile))
    }

    /// Changes the tiles for which `change` has another.
    pub(super) fn replace(&mut self, change: impl Fn(IVec2, Tile) -> Option<Tile>) {
        *self =
            Self::of(self.size, self.iter().map(|(cell, tile)| change(cell, tile).unwrap_or(tile)).collect());
    }

    /// How many steps each tile is from the nearest of `starts` over tiles that are `open`, by [`Self::index`].
    pub(crate) fn steps_from(
        &self,
        starts: impl IntoIterator<Item = IVec2>,
        open: impl Fn(IVec2) -> bool,
    ) -> Vec<Option<u32>> {
        let mut steps = vec![None; self.tiles.len()];
        let mut frontier: std::collections::VecDeque<_> =
            starts.into_iter().map(|start| (start, 0)).collect();
        while let Some((cell, count)) = frontier.pop_front() {
            let Some(index) = self.index(cell) else { continue };
            if steps[index].is_none() && (count == 0 || open(cell)) {
                steps[index] = Some(count);
                frontier.extend(
                    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| (cell + way, count + 1)),
                );
            }
        }
        steps
    }

    /// For a diagonal wall, the corner of its tile that is solid: the one between two walls, if there is just one.
    pub(crate) fn solid_corner(&self, cell: IVec2) -> Option<IVec2> {
        let lean = |way: IVec2| {
            i32::from(self.get(cell + way) == Tile::Wall) - i32::from(self.get(cell - way) == Tile::Wall)
        };
        let corner = IVec2::new(lean(IVec2::X), lean(IVec2::Y));
        (self.get(cell) == Tile::Diagonal && corner.element_product() != 0).then_some(corner)
    }

    pub(crate) fn cell(point: Vec2) -> IVec2 {
        // The AI asks this millions of times, and `floor` is a library call where `as` is one instruction.
        let floor = |inches: f32| {
            let (tiles, whole) = (inches / TILE, (inches / TILE) as i32);
            whole.saturating_sub((whole as f32 > tiles).into())
        };
        IVec2::new(floor(point.x), floor(point.y))
    }

    pub(crate) fn center(cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * TILE
    }

    pub(crate) fn footprint(cell: IVec2) -> Footprint {
        Footprint::upright(Self::center(cell), Vec2::splat(TILE / 2.0))
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = &'static str;

    fn try_from(lines: Vec<String>) -> Result<Self, Self::Error> {
        let rows: Option<Vec<Vec<Tile>>> =
            lines.iter().map(|line| line.chars().map(Tile::from_symbol).collect()).collect();
        let rows = rows.ok_or("the arena has an unknown tile")?;
        let width = rows.first().map_or(0, Vec::len);
        let fits = |side| (1..=Self::LARGEST_SIDE).contains(&side);
        let regular = fits(width) && fits(rows.len()) && rows.iter().all(|row| row.len() == width);
        regular.then(|| Self::new(rows)).ok_or("the arena is not a rectangle of a usable size")
    }
}

impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        let rows = grid.tiles.chunks(grid.size.x as usize).rev();
        rows.map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect()
    }
}
