//! What a kind of place looks like, read from `assets/themes`. `docs/look.md` has the keys.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::math::{IVec2, Vec2, Vec3};
use serde::Deserialize;

use super::cells_between;
use crate::app::view::picture::Hex;
use crate::arena::{Arena, Tile};
use crate::files::{Shelf, Whole};
use crate::rules::Surface;

/// Each way across a map.
const SAMPLES: i32 = 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Theme {
    #[serde(rename = "format")]
    _format: Whole,
    /// For the tiles that the rules call asphalt.
    pub(super) floor: Coat,
    pub(super) wall: Coat,
    /// The tops of walls that stand in the arena, and the land beyond those that go round it.
    pub(super) blocks: Coat,
    pub(super) beyond: Coat,
    /// Red, green and blue, where 1 shows a color as it is.
    pub(super) ambient: Vec3,
    pub(super) floodlights: Option<Floodlights>,
    #[serde(default)]
    pub(super) markings: Vec<Marking>,
    /// For the murals on its floor, which it has none of without them.
    #[serde(default)]
    pub(super) paints: Vec<Hex>,
    #[serde(default)]
    pub(super) signs: Vec<String>,
    pub motes: Option<Motes>,
    #[serde(default)]
    pub(super) scatter: Vec<Scatter>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Coat {
    pub pattern: Pattern,
    pub color: Hex,
}

/// Numbered as in `terrain.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Pattern {
    Asphalt,
    Slabs,
    Cobbles,
    Crust,
    Plates,
    Dirt,
    Gravel,
    Sand,
    Grass,
    Snow,
    Ice,
    Oil,
    Water,
    Cliff,
    Stands,
    Banking,
    Fallout,
    Slag,
    Crops,
    Barrier,
    Masonry,
    Rail,
    Hedge,
    Timber,
    Shadow,
    /// The upright side of a wall.
    Flank,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Floodlights {
    /// The first is in the middle of the map.
    pub colors: Vec<Vec3>,
    /// Inches between their pools.
    pub every: f32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Marking {
    /// The arena's name, in its middle.
    Name,
    Ring,
    Skids,
    /// Old oil and soot.
    Stains,
    /// The theme's signs, painted on the floor.
    Sponsors,
    Chevrons,
    Lanes,
    /// Along a road that runs from west to east.
    CenterLine,
    Runway,
    Rails,
    Bays,
    /// The shadows of girders overhead.
    Trusses,
}

/// What drifts through the air.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Motes {
    Snow,
    Embers,
    Dust,
    Leaves,
}

/// One kind of thing that stands beyond the walls, or lies flat on the pavement.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scatter {
    /// Each place has one of them.
    pub models: Vec<String>,
    /// Each has a square of this many inches to itself, and `share` of the squares have one.
    pub every: Vec2,
    pub share: f32,
    /// The least and the most: of its distance beyond the walls, which is less than 0 inside them, and of its size.
    pub depth: [f32; 2],
    pub size: [f32; 2],
    /// In walls.
    pub height: f32,
    pub colors: Vec<Hex>,
    #[serde(default)]
    pub order: Order,
    pub glow: Option<Vec3>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Order {
    #[default]
    Wild,
    Rows,
    /// On the steps of the stands, facing the arena.
    Seated,
}

impl Theme {
    pub(crate) fn is_floodlit(&self) -> bool {
        self.floodlights.is_some()
    }

    pub(super) fn all() -> &'static BTreeMap<String, Self> {
        static ALL: LazyLock<BTreeMap<String, Theme>> = LazyLock::new(|| {
            let names = Shelf::Themes.all().into_iter().map(|(name, _)| name);
            names.map(|name| (name.clone(), Shelf::Themes.parsed(&name))).collect()
        });
        &ALL
    }

    /// The one that it names, or else one that suits its ground.
    pub(crate) fn of(arena: &Arena) -> &'static Self {
        let named = arena.theme.as_ref().and_then(|name| Self::all().get(name));
        named.unwrap_or_else(|| &Self::all()[Self::suiting(arena)])
    }

    pub(super) fn suiting(arena: &Arena) -> &'static str {
        let suits = |tile: Tile| match tile {
            Tile::Floor(Surface::Snow | Surface::DeepSnow | Surface::PackedSnow) => "winter",
            Tile::Floor(Surface::Grass | Surface::Dirt) => "farmland",
            Tile::Floor(Surface::Sand) => "quarry",
            Tile::Water(_) => "harbor",
            Tile::Hot(_) => "reactor",
            _ => "",
        };
        // A sample of the tiles will do, and keeps this quick on any map.
        let sample =
            cells_between(IVec2::ZERO, IVec2::splat(SAMPLES - 1)).map(|it| it * arena.tiles.size() / SAMPLES);
        let floor: Vec<&str> =
            sample.map(|cell| arena.tiles.get(cell)).filter(|it| !it.is_wall()).map(suits).collect();
        let shares = ["winter", "farmland", "quarry", "harbor", "reactor"]
            .map(|name| (floor.iter().filter(|&&it| it == name).count(), name));
        shares.into_iter().max().filter(|most| most.0 * 7 > floor.len()).map_or("stadium", |most| most.1)
    }

    pub(crate) fn has_a_crowd(arena: &Arena) -> bool {
        Self::of(arena).beyond.pattern == Pattern::Stands
    }
}
