//! The ground that is fought over: tiles, level files, and all rapier geometry.

mod circuit;
mod footprint;
mod level;
mod line;
#[cfg(test)]
#[path = "../../tests/unit/arena/mod.rs"]
mod tests;
mod tile;
mod walls;

pub(crate) use circuit::{Circuit, Gate};
pub(crate) use footprint::{Contact, Footprint};
pub(crate) use tile::{FixtureKind, Grid, TILE, Tile};

use std::sync::{Arc, OnceLock};

use bevy::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::rules::{Pose, Surface};

/// What a replay stores of an arena; the rest follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Plan {
    name: String,
    about: String,
    tiles: Grid,
    starts: Vec<Pose>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    checkpoints: Vec<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Plan", into = "Plan")]
pub(crate) struct Arena {
    pub name: String,
    pub about: String,
    pub tiles: Grid,
    pub starts: Vec<Pose>,
    /// One long collider for each straight face of wall, so that nothing catches on a seam.
    pub walls: Vec<Footprint>,
    pub fixtures: Vec<Fixture>,
    /// In racing order, from the start and finish line. Only a circuit has any.
    pub checkpoints: Vec<Vec2>,
    /// Laid out when it is first asked for, which a list of replays never does.
    circuit: Arc<OnceLock<Circuit>>,
}

/// Something fixed that can be broken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub kind: FixtureKind,
    pub footprint: Footprint,
}

impl From<Plan> for Arena {
    fn from(Plan { name, about, tiles, starts, checkpoints }: Plan) -> Self {
        let fixtures = tiles.iter().filter_map(|(cell, tile)| match tile {
            Tile::Fixture(kind) => {
                Some(Fixture { kind, footprint: Footprint::upright(Grid::center(cell), kind.half()) })
            }
            _ => None,
        });
        Self {
            name,
            about,
            starts,
            walls: walls::merge(&tiles),
            fixtures: fixtures.collect(),
            tiles,
            checkpoints,
            circuit: Arc::default(),
        }
    }
}

impl From<Arena> for Plan {
    fn from(Arena { name, about, tiles, starts, checkpoints, .. }: Arena) -> Self {
        Self { name, about, tiles, starts, checkpoints }
    }
}

impl Arena {
    /// In inches, walls included.
    pub(crate) fn size(&self) -> Vec2 {
        self.tiles.size().as_vec2() * TILE
    }

    pub(crate) fn is_circuit(&self) -> bool {
        Circuit::CHECKPOINTS.contains(&self.checkpoints.len())
    }

    pub(crate) fn circuit(&self) -> Option<&Circuit> {
        self.is_circuit().then(|| self.circuit.get_or_init(|| Circuit::new(&self.tiles, &self.checkpoints)))
    }

    /// Whether a car that goes from one point to another takes a ramp on its way.
    pub(crate) fn takes_ramp(&self, from: Vec2, to: Vec2) -> bool {
        let way = (to - from).normalize_or_zero();
        self.tiles.along(from, to).any(|tile| matches!(tile, Tile::Ramp(up) if up.as_vec2().dot(way) >= 0.7))
    }

    /// The worst surface under any part of a footprint (BAS-20).
    pub(crate) fn surface_under(&self, footprint: Footprint) -> Surface {
        let slippery = self.tiles_near(footprint).filter_map(|(cell, tile)| match tile {
            Tile::Floor(surface) if surface != Surface::Asphalt => Some((cell, surface)),
            _ => None,
        });
        let under = slippery.filter(|&(cell, _)| footprint.overlaps(Grid::footprint(cell)));
        under.map(|(_, surface)| surface).max().unwrap_or_default()
    }

    /// Whether a footprint is clear of every wall and unbroken fixture.
    pub(crate) fn has_room_for(&self, footprint: Footprint) -> bool {
        let mut walls = self.tiles_near(footprint).filter(|&(_, tile)| tile == Tile::Wall);
        footprint.pose.at.cmpgt(Vec2::ZERO).all()
            && footprint.pose.at.cmplt(self.size()).all()
            && walls.all(|(cell, _)| !footprint.overlaps(Grid::footprint(cell)))
            && self.fixtures.iter().all(|fixture| !footprint.overlaps(fixture.footprint))
    }

    fn tiles_near(&self, footprint: Footprint) -> impl Iterator<Item = (IVec2, Tile)> {
        let reach = footprint.half.length();
        let (low, high) = (Grid::cell(footprint.pose.at - reach), Grid::cell(footprint.pose.at + reach));
        let cells = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        cells.map(|cell| (cell, self.tiles.get(cell)))
    }
}
