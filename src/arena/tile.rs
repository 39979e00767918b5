//! The kinds of tile, and a grid of them.

use bevy::math::{IVec2, Vec2};
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::Footprint;
use crate::rules::{Points, Surface};

/// The side of a tile, in inches.
pub(crate) const TILE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Wall,
    Floor(Surface),
    Fixture(FixtureKind),
    /// Asphalt on which a debris counter lies at the start.
    Debris,
    /// Asphalt on which an obstacle counter lies at the start.
    Obstacle,
    /// Asphalt on which a car that stops is repaired.
    Pit,
    /// Asphalt that throws a car which crosses it going this way.
    Ramp(IVec2),
}

impl Tile {
    pub(crate) const LEGEND: [(char, Self); 17] = [
        ('#', Self::Wall),
        ('.', Self::Floor(Surface::Asphalt)),
        (':', Self::Floor(Surface::Gravel)),
        ('o', Self::Floor(Surface::Oil)),
        ('*', Self::Floor(Surface::Ice)),
        ('!', Self::Fixture(FixtureKind::LampPost)),
        ('B', Self::Fixture(FixtureKind::Barrel)),
        ('=', Self::Fixture(FixtureKind::BrickWall)),
        (',', Self::Debris),
        ('x', Self::Obstacle),
        ('-', Self::Floor(Surface::Dirt)),
        ('w', Self::Floor(Surface::Grass)),
        ('P', Self::Pit),
        ('>', Self::Ramp(IVec2::X)),
        ('<', Self::Ramp(IVec2::NEG_X)),
        ('^', Self::Ramp(IVec2::Y)),
        ('v', Self::Ramp(IVec2::NEG_Y)),
    ];

    /// For each quarter inch of an arena wall (BAS-28).
    pub(crate) const WALL_STRENGTH: Points = Points(80);

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::LEGEND.into_iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    pub(crate) fn surface(self) -> Surface {
        if let Self::Floor(surface) = self { surface } else { Surface::Asphalt }
    }

    fn symbol(self) -> char {
        Self::LEGEND.into_iter().find(|entry| entry.1 == self).map_or('.', |entry| entry.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FixtureKind {
    #[display("lamp post")]
    LampPost,
    #[display("barrel")]
    Barrel,
    #[display("brick wall")]
    BrickWall,
}

impl FixtureKind {
    /// For a wall, of each quarter-inch section (BAS-28, CMP-25).
    pub(crate) fn strength(self) -> Points {
        Points(match self {
            Self::LampPost => 3,
            Self::Barrel => 6,
            Self::BrickWall => 7,
        })
    }

    /// Walls block fire and shrug off what does not break them; free-standing things do neither (BAS-43).
    pub(crate) fn is_wall(self) -> bool {
        self == Self::BrickWall
    }

    /// The to-hit modifier (BAS-49).
    pub(crate) fn size(self) -> i32 {
        match self {
            Self::LampPost => -6,
            Self::Barrel => -3,
            Self::BrickWall => 10,
        }
    }

    pub(crate) fn half(self) -> Vec2 {
        Vec2::splat(match self {
            Self::LampPost => 0.08,
            Self::Barrel => 0.16,
            Self::BrickWall => TILE / 2.0,
        })
    }
}

/// Tiles by (column, row) from the bottom left. Stored as lines of symbols, top row first.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Grid {
    size: IVec2,
    tiles: Vec<Tile>,
}

impl Grid {
    pub(crate) const LARGEST_SIDE: usize = 500;

    /// `rows` are of one length, top row first.
    pub(crate) fn new(rows: Vec<Vec<Tile>>) -> Self {
        let size = IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
        Self { size, tiles: rows.into_iter().rev().flatten().collect() }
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
            .zip(&self.tiles)
            .map(|(index, &tile)| (IVec2::new(index % self.size.x, index / self.size.x), tile))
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

    pub(crate) fn cell(point: Vec2) -> IVec2 {
        (point / TILE).floor().as_ivec2()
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
