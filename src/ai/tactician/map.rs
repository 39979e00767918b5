//! A coarse picture of the arena, quick enough to ask thousands of times a phase.

use std::collections::HashSet;

use bevy::math::{IVec2, Vec2};

use crate::arena::{Arena, Circuit, Grid, TILE, Tile};
use crate::rules::aircraft::ABOVE_WALLS;
use crate::rules::rough::{self, Depth};
use crate::rules::{CAR_HALF, Class, Difficulty, Height, Surface, Weather};
use crate::sim::Snapshot;

/// Clearances are not told apart beyond this many tiles.
const FARTHEST: i32 = 6;
/// In inches to either side of the racing line.
const BREACH: f32 = 4.0;

#[derive(Clone)]
pub(crate) struct Map {
    tiles: Grid,
    /// For each tile, the inches from its center to anything solid; 0 inside it.
    clearance: Vec<f32>,
    blocks_fire: Vec<bool>,
    /// Walls, and water too deep to cross.
    blocks_the_way: Vec<bool>,
    has_bumps: bool,
    /// Whether it is for a hovercraft, to which all water and ground is road.
    floats: bool,
    /// That of an aircraft, which from some height on meets only the edge of the map.
    height: Height,
    /// Whether walls that can be broken part one duelist from another.
    is_walled_off: bool,
    weather: Weather,
    fixtures_standing: Option<usize>,
}

impl Map {
    pub(crate) fn new(arena: &Arena) -> Self {
        Self::for_class(arena, Class::Car)
    }

    pub(crate) fn for_class(arena: &Arena, class: Class) -> Self {
        let map = Self::with_fixtures(arena, (class == Class::Hovercraft, Height::ZERO), |_| true, &[]);
        // Whether a wall is in the way depends on where the cars are, so it is drawn again when they are first seen.
        let has_walls = arena.fixtures.iter().any(|it| it.kind.is_wall());
        Self { fixtures_standing: map.fixtures_standing.filter(|_| !has_walls), ..map }
    }

    /// It is drawn again, if need be, when it next keeps up.
    pub(crate) fn rise_to(&mut self, height: Height) {
        if self.height != height.min(ABOVE_WALLS) {
            (self.height, self.fixtures_standing) = (height.min(ABOVE_WALLS), None);
        }
    }

    fn is_off_the_ground(&self) -> bool {
        self.floats || !self.height.is_zero()
    }

    /// Redraws the map when something on it has been broken.
    pub(crate) fn keep_up_with(&mut self, seen: &Snapshot) {
        if Some(seen.standing_fixtures().count()) != self.fixtures_standing {
            let duelists =
                seen.setup.player_ids().filter(|&it| seen.setup.mission.is_none() && !seen.is_out(it));
            let places: Vec<Vec2> = duelists.map(|it| seen.pose(it).at).collect();
            *self = Self::with_fixtures(
                &seen.setup.arena,
                (self.floats, self.height),
                |index| seen.fixture_stands(index),
                &places,
            );
        }
    }

    pub(super) fn is_walled_off(&self) -> bool {
        self.is_walled_off
    }

    pub(super) fn clearance(&self, at: Vec2) -> f32 {
        self.tiles.index(Grid::cell(at)).map_or(0.0, |index| self.clearance[index])
    }

    pub(crate) fn surface(&self, at: Vec2) -> Surface {
        if self.is_off_the_ground() { Surface::Asphalt } else { self.tiles.at(at).surface() }
    }

    /// The same, rain included.
    pub(crate) fn traction(&self, at: Vec2) -> Surface {
        if self.is_off_the_ground() { Surface::Asphalt } else { self.surface(at).under(self.weather) }
    }

    pub(super) fn is_water(&self, at: Vec2) -> bool {
        !self.is_off_the_ground() && matches!(self.tiles.at(at), Tile::Water(_))
    }

    pub(crate) fn visibility(&self) -> i32 {
        self.weather.to_hit()
    }

    /// The hazard of the ground on a short way, unless the car is on it already.
    pub(crate) fn bump(&self, from: Vec2, to: Vec2) -> Difficulty {
        if !self.has_bumps {
            return Difficulty(0);
        }
        let hazard =
            |tile: Tile| if self.floats && tile.depth().is_some() { Difficulty(0) } else { hazard(tile) };
        let worst = self.tiles.along(from, to).map(hazard).max().unwrap_or_default();
        if worst == hazard(self.tiles.at(from)) { Difficulty(0) } else { worst }
    }

    /// Whether the nose or a side of something of this `half` size touches anything solid.
    pub(crate) fn is_hit(&self, at: Vec2, facing: Vec2, half: Vec2) -> bool {
        // The tail of a short vehicle follows its nose, and that of a long one swings out.
        let stations: &[f32] = if half.x > CAR_HALF.x { &[1.0, 0.5, 0.0, -0.5, -1.0] } else { &[1.0, 0.0] };
        let mut outline =
            stations.iter().flat_map(|&along| [1.0, -1.0].map(|side| half * Vec2::new(along, side)));
        outline.any(|point| self.clearance(at + facing.rotate(point * 0.95)) == 0.0)
    }

    /// How far it is to anything solid along `direction`, up to `limit`.
    pub(crate) fn run(&self, from: Vec2, direction: Vec2, limit: f32) -> f32 {
        self.march(from, direction, limit, |index| self.clearance[index] == 0.0)
    }

    /// The same for something as wide as a car, which goes by way of its nose.
    pub(super) fn room(&self, from: Vec2, direction: Vec2, limit: f32) -> f32 {
        let (side, mut covered) = (direction.perp() * CAR_HALF.y * 1.1, CAR_HALF.x);
        while covered < limit {
            let at = from + direction * covered;
            let clearance = self.clearance(at);
            if clearance < TILE && [side, -side].iter().any(|&it| self.clearance(at + it) == 0.0) {
                break;
            }
            covered += (clearance - 1.5 * TILE).max(TILE * 0.8);
        }
        covered.min(limit) - CAR_HALF.x
    }

    /// What the ground at a point adds to a maneuver or does by itself.
    pub(super) fn roughness(&self, at: Vec2) -> Difficulty {
        let tile = self.tiles.at(at);
        let trouble = match tile {
            Tile::Ramp { .. } => 2,
            _ => tile.is_off_road().into(),
        };
        tile.surface().extra() + hazard(tile) + Difficulty(trouble)
    }

    pub(super) fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.march(from, direction, distance, |index| self.blocks_fire[index]) >= distance
    }

    /// Where to head for when a wall is in the way of `goal`.
    pub(super) fn way_around(&self, from: Vec2, goal: Vec2) -> Option<Vec2> {
        const LOOK_AHEAD_TILES: usize = 24;
        if self.is_open(from, goal) {
            return None;
        }
        let steps =
            self.tiles.steps_from([Grid::cell(goal)], |cell| self.clearance(Grid::center(cell)) > 0.0);
        let steps_from = |cell: IVec2| self.tiles.index(cell).and_then(|index| steps[index]);
        let downhill = |&cell: &IVec2| {
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way);
            let nearer = around
                .into_iter()
                .filter(|&next| steps_from(next).is_some_and(|count| Some(count) < steps_from(cell)));
            nearer
                .max_by(|a, b| self.clearance(Grid::center(*a)).total_cmp(&self.clearance(Grid::center(*b))))
        };
        let path =
            std::iter::successors(Some(Grid::cell(from)), downhill).take(LOOK_AHEAD_TILES).map(Grid::center);
        path.take_while(|&point| self.is_open(from, point)).last()
    }

    pub(super) fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.march(from, direction, distance, |index| self.blocks_the_way[index]) >= distance
    }

    fn march(&self, from: Vec2, direction: Vec2, limit: f32, stops: impl Fn(usize) -> bool) -> f32 {
        let mut covered = 0.0;
        while covered < limit {
            match self.tiles.index(Grid::cell(from + direction * covered)) {
                Some(index) if !stops(index) => covered += (self.clearance[index] - TILE).max(TILE / 2.0),
                _ => return covered,
            }
        }
        limit
    }

    fn with_fixtures(
        arena: &Arena,
        (floats, height): (bool, Height),
        stands: impl Fn(usize) -> bool,
        duelists: &[Vec2],
    ) -> Self {
        let tiles = arena.tiles.clone();
        let fixtures = arena.fixtures.iter().enumerate().filter(|(index, _)| stands(*index));
        let mut fixtures: Vec<_> = fixtures
            .map(|(_, fixture)| (Grid::cell(fixture.footprint.pose.at), fixture.kind.is_wall()))
            .collect();
        let (fixtures_standing, is_walled_off) =
            (Some(fixtures.len()), is_walled_off(arena, &fixtures, duelists));
        // A wall that there is no way around is left off the map, so that the car drives through it.
        let crossings: Vec<Vec2> = arena.circuit().into_iter().flat_map(|it| crossings(arena, it)).collect();
        let is_in_the_way = |cell: IVec2| {
            is_walled_off || crossings.iter().any(|it| it.distance(Grid::center(cell)) < BREACH)
        };
        fixtures.retain(|&(cell, is_wall)| !(is_wall && is_in_the_way(cell)));
        fixtures.retain(|&(_, is_wall)| height.is_zero() || (is_wall && height < ABOVE_WALLS));
        let is_deep = |tile: Tile| !floats && height.is_zero() && tile == Tile::Water(Depth::DEEP);
        let is_wall = |cell: IVec2| match height < ABOVE_WALLS {
            true => tiles.get(cell).is_wall(),
            false => !arena.airspace().contains(Grid::center(cell)),
        };
        let ground = tiles.iter().filter(|&(cell, tile)| is_wall(cell) || is_deep(tile));
        let ground = ground.map(|(cell, _)| (cell, is_wall(cell)));
        let count = tiles.size().element_product() as usize;
        let (mut clearance, mut blocks_fire) = (vec![FARTHEST as f32 * TILE; count], vec![false; count]);
        for (solid, stops_fire) in ground.chain(fixtures.iter().copied()) {
            let is_buried =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].iter().all(|&way| is_wall(solid + way));
            let reach = if is_buried { 0 } else { FARTHEST };
            for offset in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y))) {
                let Some(index) = tiles.index(solid + offset) else { continue };
                let to_edge = (offset.abs().as_vec2() - 0.5).max(Vec2::ZERO).length() * TILE;
                clearance[index] = clearance[index].min(to_edge);
                blocks_fire[index] |= stops_fire && offset == IVec2::ZERO;
            }
        }
        let blocks_the_way =
            tiles.iter().zip(&blocks_fire).map(|((_, tile), &is_wall)| is_wall || is_deep(tile)).collect();
        let has_bumps = height.is_zero() && tiles.iter().any(|(_, tile)| hazard(tile) > Difficulty(0));
        Self {
            has_bumps,
            floats,
            height,
            tiles,
            clearance,
            blocks_fire,
            blocks_the_way,
            weather: arena.weather,
            fixtures_standing,
            is_walled_off: is_walled_off && height.is_zero(),
        }
    }
}

/// `fixtures` are those that stand, each with whether it is a wall.
fn is_walled_off(arena: &Arena, fixtures: &[(IVec2, bool)], duelists: &[Vec2]) -> bool {
    let (tiles, places) = (&arena.tiles, || duelists.iter().map(|&it| Grid::cell(it)));
    let walls: HashSet<IVec2> = fixtures.iter().filter(|it| it.1).map(|it| it.0).collect();
    !walls.is_empty() && !arena.is_circuit() && {
        let steps =
            tiles.steps_from(places().take(1), |cell| !tiles.get(cell).is_wall() && !walls.contains(&cell));
        places().any(|cell| tiles.index(cell).is_some_and(|it| steps[it].is_none()))
    }
}

/// Where the racing line goes through a wall that can be broken.
fn crossings(arena: &Arena, circuit: &Circuit) -> impl Iterator<Item = Vec2> {
    let is_a_wall = |tile| matches!(tile, Tile::Fixture(kind) if kind.is_wall());
    let steps = circuit.stations.windows(2);
    steps.filter(move |pair| arena.tiles.along(pair[0].at, pair[1].at).any(is_a_wall)).map(|pair| pair[0].at)
}

fn hazard(tile: Tile) -> Difficulty {
    match tile {
        Tile::Curb => rough::CURB,
        Tile::SmallTree => rough::SMALL_TREE,
        Tile::Water(_) => rough::ENTERING_WATER,
        _ => Difficulty(0),
    }
}
