//! Finds a racing line from nothing but tiles and checkpoints: a path down the middle of the road, which is
//! then pulled as straight as the road allows.

use bevy::math::{IVec2, Vec2};
use pathfinding::prelude::astar;

use super::{Grid, TILE, Tile};
use crate::rules::rough::Depth;
use crate::rules::{Degrees, Surface};

/// In inches: how near the line comes to the edge of the road, and how far to either side that is looked for.
const MARGIN: f32 = 1.4;
const WIDEST: f32 = 7.0;
/// In inches. Between walls that are farther apart, a car can turn round.
const WIDEST_ROAD: f32 = 20.0;
const STRAIGHTENING_ROUNDS: usize = 250;
/// A maze could make a lap of millions. A line with more is left unfinished, and its map is refused.
pub(super) const MOST_STATIONS: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Station {
    pub at: Vec2,
    pub forward: Vec2,
    /// Inches from the first station.
    pub along: f32,
    /// How far the line turns in an inch.
    pub curve: Degrees,
    /// Inches to the left of the line at which the road ends: on the right, and on the left.
    pub edges: [f32; 2],
}

impl Station {
    /// A map position as (ahead, to the left).
    pub(crate) fn local(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.forward.dot(point - self.at), self.forward.perp_dot(point - self.at))
    }

    /// `offset` inches to the left of the line, or as near as a car stays on the road.
    pub(crate) fn lane(&self, offset: f32) -> f32 {
        offset.clamp((self.edges[0] + 0.7).min(0.0), (self.edges[1] - 0.7).max(0.0))
    }

    pub(crate) fn point(&self, offset: f32) -> Vec2 {
        self.at + self.forward.perp() * offset
    }
}

/// The stations of a lap, and which of them is at each checkpoint.
pub(super) fn lay_out(tiles: &Grid, checkpoints: &[Vec2]) -> (Vec<Station>, Vec<usize>) {
    let is_edge = |cell: IVec2| {
        [IVec2::X, IVec2::Y].iter().any(|&way| toll(tiles.get(cell)) != toll(tiles.get(cell + way)))
    };
    let to_edge = tiles.steps_from(tiles.iter().map(|it| it.0).filter(|&cell| is_edge(cell)), |_| true);
    let (mut middle, mut at_checkpoints) = (Vec::new(), Vec::new());
    for (&from, &to) in checkpoints.iter().zip(checkpoints.iter().cycle().skip(1)) {
        at_checkpoints.push(middle.len());
        let leg = if middle.len() > MOST_STATIONS {
            vec![from]
        } else {
            onward(tiles, &to_edge, &middle, from, to)
        };
        middle.extend(leg.into_iter().step_by(2));
    }
    if middle.len() > MOST_STATIONS {
        return (stations(tiles, &middle), at_checkpoints);
    }
    for _ in 0..12 {
        let smoothed = |(index, &point): (usize, &Vec2)| {
            let between = around(&middle, index, -1).midpoint(around(&middle, index, 1)).midpoint(point);
            if tiles.at(between).is_wall() { point } else { between }
        };
        middle = middle.iter().enumerate().map(smoothed).collect();
    }
    let road = stations(tiles, &middle);
    (stations(tiles, &straighten(&road)), at_checkpoints)
}

/// What a tile costs to drive over, beside others.
fn toll(tile: Tile) -> u32 {
    match tile {
        Tile::Wall | Tile::Diagonal | Tile::Fixture(_) | Tile::Water(Depth::DEEP) => 40,
        Tile::Water(_) | Tile::Curb | Tile::SmallTree => 5,
        Tile::Floor(surface) if surface.is_worth_avoiding() => 5,
        Tile::Pit | Tile::Floor(Surface::Gravel | Surface::Sand | Surface::Puddle) => 2,
        _ => 1,
    }
}

/// The cheapest way on from a checkpoint. Where that would turn back down the road that it came by, and the road goes
/// on, it is the long way round.
fn onward(tiles: &Grid, to_edge: &[Option<u32>], so_far: &[Vec2], from: Vec2, to: Vec2) -> Vec<Vec2> {
    let cheapest = path(tiles, to_edge, [from, to], &[]).unwrap_or_else(|| vec![from]);
    let (Some(&behind), Some(&ahead)) = (so_far.iter().nth_back(4), cheapest.get(10)) else {
        return cheapest;
    };
    let forward = (from - behind).normalize_or_zero();
    let to_the_wall = |side: f32| {
        let across = (0..(4.0 * WIDEST_ROAD / TILE) as i32)
            .map(|step| behind + forward.perp() * side * step as f32 * TILE / 4.0);
        let open: Vec<IVec2> =
            across.clone().map(Grid::cell).take_while(|&it| !tiles.get(it).is_wall()).collect();
        (open.len() < across.count()).then_some(open)
    };
    let turns_back = forward.dot((ahead - from).normalize_or_zero()) < -0.8;
    let barrier = turns_back.then(|| Some([to_the_wall(1.0)?, to_the_wall(-1.0)?].concat())).flatten();
    barrier.and_then(|it| path(tiles, to_edge, [from, to], &it)).unwrap_or(cheapest)
}

/// The centers of the tiles on the cheapest way, which keeps away from edges and off a `barrier`, without the last.
fn path(
    tiles: &Grid,
    to_edge: &[Option<u32>],
    [from, to]: [Vec2; 2],
    barrier: &[IVec2],
) -> Option<Vec<Vec2>> {
    let steps = |&cell: &IVec2| {
        let ways =
            (-1..=1).flat_map(|x| (-1..=1).map(move |y| IVec2::new(x, y))).filter(|&way| way != IVec2::ZERO);
        let open = ways.filter(move |&way| {
            [way, way * IVec2::X, way * IVec2::Y]
                .iter()
                .all(|&it| !tiles.get(cell + it).is_wall() && !barrier.contains(&(cell + it)))
        });
        open.map(move |way| {
            let room = tiles.index(cell + way).and_then(|index| to_edge[index]).unwrap_or(u32::MAX).min(16);
            let length = if way.length_squared() == 1 { 10 } else { 14 };
            (cell + way, length * toll(tiles.get(cell + way)) * (10 + 80 / (room + 1)))
        })
    };
    let goal = Grid::cell(to);
    let found = astar(
        &Grid::cell(from),
        steps,
        |cell| 100 * (*cell - goal).abs().max_element() as u32,
        |&cell| cell == goal,
    );
    let (cells, _) = found.filter(|it| it.0.len() > 1)?;
    Some(cells[..cells.len() - 1].iter().copied().map(Grid::center).collect())
}

/// Slides each point across the road toward the smoothest curve through its neighbors, far ones first.
fn straighten(road: &[Station]) -> Vec<Vec2> {
    let mut line: Vec<Vec2> = road.iter().map(|station| station.at).collect();
    for stride in [8, 4, 2, 1].into_iter().filter(|stride| 12 * stride <= road.len() as isize) {
        for (index, station) in (0..STRAIGHTENING_ROUNDS).flat_map(|_| road.iter().enumerate()) {
            let pair = |apart: isize| around(&line, index, -apart) + around(&line, index, apart);
            let smoothest = (4.0 * pair(stride) - pair(2 * stride)) / 6.0;
            let [right, left] = station.edges;
            let inset = MARGIN.min((left - right) / 2.0);
            line[index] = station.point(station.local(smoothest).y.max(right + inset).min(left - inset));
        }
    }
    line
}

fn stations(tiles: &Grid, line: &[Vec2]) -> Vec<Station> {
    let mut along = 0.0;
    let station = |(index, &at): (usize, &Vec2)| {
        let forward = (around(line, index, 1) - around(line, index, -1)).normalize_or(Vec2::X);
        let (behind, ahead) = (at - around(line, index, -3), around(line, index, 3) - at);
        let curve = Degrees::of(behind)
            .to(Degrees::of(ahead))
            .times(2.0 / (behind.length() + ahead.length()).max(TILE));
        let edge = |side: f32| {
            let reaches =
                (1..).map(|step| side * step as f32 * TILE / 2.0).take_while(|inches| inches.abs() <= WIDEST);
            let on_road = reaches.take_while(|&inches| {
                let point = at + forward.perp() * inches;
                // A sharp corner of wall can lie between the stations.
                let is_by_a_corner = [MARGIN, -MARGIN]
                    .iter()
                    .any(|&it| tiles.along(point, point + forward * it).any(Tile::is_wall));
                toll(tiles.at(point)) <= toll(tiles.at(at)).min(5) && !is_by_a_corner
            });
            on_road.last().unwrap_or(0.0)
        };
        let station = Station { at, forward, along, curve, edges: [edge(-1.0), edge(1.0)] };
        along += at.distance(around(line, index, 1));
        station
    };
    line.iter().enumerate().map(station).collect()
}

fn around(line: &[Vec2], index: usize, steps: isize) -> Vec2 {
    line[(index as isize + steps).rem_euclid(line.len() as isize) as usize]
}
