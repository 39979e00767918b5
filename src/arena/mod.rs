//! The ground that is fought over: tiles, level files, and all rapier geometry.

mod approach;
mod circuit;
mod footprint;
mod gate_sites;
mod generate;
mod grid;
mod ground;
mod level;
mod line;
mod survey;
#[cfg(test)]
mod tests;
mod tile;
mod tiled;
mod walls;

pub(crate) use approach::Approach;
pub(crate) use circuit::Circuit;
pub(crate) use footprint::{Contact, Footprint};
pub(crate) use gate_sites::GateSite;
pub(crate) use generate::{MapKind, generate};
pub(crate) use grid::Grid;
pub(crate) use tile::{FixtureKind, TILE, Tile};

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::files::{FileError, Shelf, Source};
use crate::rules::{Face, Pose, Weather};

/// What a replay stores of an arena; the rest follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Plan {
    name: String,
    about: String,
    tiles: Grid,
    starts: Vec<Pose>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    checkpoints: Vec<Vec2>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gates: Vec<GateSite>,
    #[serde(default, skip_serializing_if = "Weather::is_clear")]
    weather: Weather,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    theme: Option<String>,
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
    /// Those that its file marks, until [`Self::place_gates`].
    gates: Vec<GateSite>,
    /// One for each of them, worked out when it is first asked for.
    approaches: Arc<[OnceLock<Approach>]>,
    pub weather: Weather,
    /// The name of its look, which the rules never ask.
    pub theme: Option<String>,
    /// For each banked tile, its steps from the wall that it rises to. Empty without banking.
    bank_steps: Vec<Option<u32>>,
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
    fn from(Plan { name, about, tiles, starts, checkpoints, gates, weather, theme }: Plan) -> Self {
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
            bank_steps: ground::bank_steps(&tiles),
            weather,
            theme,
            tiles,
            checkpoints,
            circuit: Arc::default(),
            approaches: gates.iter().map(|_| OnceLock::new()).collect(),
            gates,
        }
    }
}

impl From<Arena> for Plan {
    fn from(Arena { name, about, tiles, starts, checkpoints, gates, weather, theme, .. }: Arena) -> Self {
        Self { name, about, tiles, starts, checkpoints, gates, weather, theme }
    }
}

/// Each theme's name, to choose from.
fn themes() -> impl Iterator<Item = (String, String)> {
    Shelf::Themes.all().into_iter().map(|(name, _)| (name.clone(), name))
}

impl Arena {
    /// A Tiled map or a text map.
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        if source.is_a_tiled_map() { tiled::read(source) } else { level::read(source) }
    }

    /// In inches, walls included.
    pub(crate) fn size(&self) -> Vec2 {
        self.tiles.size().as_vec2() * TILE
    }

    /// One of its `walls`, or past their end a side of the outer wall, which no helicopter can fly over (AIR-18).
    pub(crate) fn wall(&self, index: usize) -> Footprint {
        self.walls.get(index).copied().unwrap_or_else(|| {
            let out = Face::SIDES[(index - self.walls.len()) % Face::SIDES.len()].normal();
            let half = self.size() / 2.0;
            Footprint::upright(half + out * (2.0 * half - TILE), half + out.perp().abs() * half)
        })
    }

    /// The indices of that outer wall.
    pub(crate) fn outer_wall(&self) -> Range<usize> {
        self.walls.len()..self.walls.len() + Face::SIDES.len()
    }

    /// All that is inside it.
    pub(crate) fn airspace(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size()).inflate(-TILE)
    }

    pub(crate) fn is_circuit(&self) -> bool {
        Circuit::CHECKPOINTS.contains(&self.checkpoints.len())
    }

    pub(crate) fn circuit(&self) -> Option<&Circuit> {
        self.is_circuit().then(|| self.circuit.get_or_init(|| Circuit::new(&self.tiles, &self.checkpoints)))
    }

    pub(crate) fn gates(&self) -> &[GateSite] {
        &self.gates
    }

    pub(crate) fn approach(&self, gate: usize) -> &Approach {
        self.approaches[gate].get_or_init(|| Approach::new(&self.tiles, self.gates[gate]))
    }

    /// Finds sites that can be reached from `start`, unless the file marks some. The error is the cause.
    pub(crate) fn place_gates(&mut self, start: Vec2) -> Result<(), String> {
        if self.gates.is_empty() {
            self.gates = gate_sites::find(&self.tiles, start);
            self.approaches = self.gates.iter().map(|_| OnceLock::new()).collect();
        }
        let fewest = GateSite::COUNT.start();
        (self.gates.len() >= *fewest).then_some(()).ok_or(format!(
            "the arena has no room for {fewest} gates; mark some in its file, or play `knockout`"
        ))
    }

    /// Whether a footprint is clear of every wall and unbroken fixture.
    pub(crate) fn has_room_for(&self, footprint: Footprint) -> bool {
        footprint.pose.at.cmpgt(Vec2::ZERO).all()
            && footprint.pose.at.cmplt(self.size()).all()
            && !self.touches(footprint, Tile::is_wall)
            && self.fixtures.iter().all(|fixture| !footprint.overlaps(fixture.footprint))
    }
}
