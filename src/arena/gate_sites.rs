//! Where gates can stand in an arena: as its file marks them, or found from its tiles (GATE-01).

use std::ops::RangeInclusive;

use bevy::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Grid, TILE, Tile};
use crate::rules::rough::Depth;
use crate::rules::{Degrees, Pose};

/// In inches: the clear road that a site should have on both sides, from the best down, and how far apart sites are.
const RUN_UPS: [f32; 5] = [11.0, 8.0, 5.0, 2.5, 0.5];
const APART: f32 = 9.0;
/// A post with less room than this beside it, in inches, sends a car that comes in at an angle into the wall.
const ELBOW_ROOM: f32 = 3.0;
/// With this many sites, no worse ones are looked for.
const ENOUGH: usize = 6;

/// A line between two posts, which can be crossed either way. Its heading is the way through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GateSite(pub Pose);

impl GateSite {
    pub(crate) const HALF_WIDTH: f32 = 2.0;
    /// With fewer, cars would only shuttle.
    pub(crate) const COUNT: RangeInclusive<usize> = 3..=100;

    pub(crate) fn at(self) -> Vec2 {
        self.0.at
    }

    pub(crate) fn posts(self) -> [Vec2; 2] {
        [1.0, -1.0].map(|side| self.0.point(Vec2::Y * side * Self::HALF_WIDTH))
    }

    /// How much of the way from `from` to `to` comes before it, if that leads between its posts.
    pub(crate) fn crossing(self, from: Vec2, to: Vec2) -> Option<f32> {
        self.crossing_within(Self::HALF_WIDTH, from, to)
    }

    /// The same, for a way that has to pass so many inches from its middle.
    pub(crate) fn crossing_within(self, inches: f32, from: Vec2, to: Vec2) -> Option<f32> {
        if from.distance(self.at()) > inches + from.distance(to) {
            return None;
        }
        let (from, to) = (self.0.local(from), self.0.local(to));
        let part = ((from.x < 0.0) != (to.x < 0.0)).then(|| from.x / (from.x - to.x))?;
        (from.lerp(to, part).y.abs() <= inches).then_some(part)
    }

    /// At a point, facing the way that has the longest run-up, which comes with it. Of equal ways, that round the middle.
    pub(super) fn best_at(tiles: &Grid, at: Vec2) -> (Self, f32) {
        let outward = (at - tiles.size().as_vec2() * TILE / 2.0).normalize_or_zero();
        let sites = [0.0, 90.0, 45.0, 135.0].map(|heading| Self(Pose::new(at, Degrees(heading))));
        let worth =
            |&(site, run_up): &(Self, f32)| run_up - 0.1 * site.0.heading.direction().dot(outward).abs();
        let all = sites.map(|site| (site, site.run_up(tiles)));
        all.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(all[0])
    }

    /// The inches of open road on its shorter side, and few for a gate that is hemmed in.
    fn run_up(self, tiles: &Grid) -> f32 {
        let forward = self.0.heading.direction();
        let is_open = |ahead: f32, half_width: f32| {
            let lanes = (half_width / TILE) as i32;
            (-lanes..=lanes).all(|lane| {
                [ahead, -ahead].iter().all(|&it| {
                    is_road(tiles.at(self.at() + forward.rotate(Vec2::new(it, lane as f32 * TILE))))
                })
            })
        };
        let reaches = (0..=(RUN_UPS[0] / TILE) as u32).map(|step| step as f32 * TILE);
        let inches = reaches
            .take_while(|&ahead| is_open(ahead, if ahead < 1.0 { Self::HALF_WIDTH } else { 1.0 }))
            .last()
            .unwrap_or(0.0);
        if is_open(0.0, Self::HALF_WIDTH + ELBOW_ROOM) { inches } else { inches.min(RUN_UPS[2]) }
    }
}

fn is_road(tile: Tile) -> bool {
    !tile.is_wall() && !matches!(tile, Tile::Fixture(_) | Tile::Water(_) | Tile::SmallTree | Tile::Obstacle)
}

/// The sites with the best run-ups that can be reached from `start`, spread as widely as they can be.
pub(super) fn find(tiles: &Grid, start: Vec2) -> Vec<GateSite> {
    let is_passable = |cell| is_road(tiles.get(cell)) || tiles.get(cell).depth() == Some(Depth::SHALLOW);
    let steps = tiles.steps_from([Grid::cell(start)], is_passable);
    let middle = tiles.size() / 2;
    let is_on_the_lattice = |cell: IVec2| (cell - middle).rem_euclid(IVec2::splat(3)) == IVec2::ZERO;
    let cells = tiles.iter().zip(steps).filter(|((cell, tile), steps)| {
        steps.is_some()
            && is_on_the_lattice(*cell)
            && !tile.surface().is_slippery()
            && !matches!(tile, Tile::Hot(_))
    });
    let candidates =
        cells.map(|((cell, _), _)| GateSite::best_at(tiles, Grid::center(cell))).filter(|(site, _)| {
            tiles.along(site.posts()[0], site.posts()[1]).all(|it| !it.surface().is_slippery())
        });
    // Each with its distance to the nearest site so far. The first is the one nearest to the middle.
    let mut candidates: Vec<(GateSite, f32, f32)> = candidates
        .map(|(site, run_up)| (site, run_up, 1e4 - site.at().distance(Grid::center(middle))))
        .collect();
    let mut sites = Vec::new();
    for least in RUN_UPS {
        if sites.len() >= ENOUGH {
            break;
        }
        while let Some(&(site, ..)) = candidates
            .iter()
            .filter(|it| it.1 >= least && it.2 >= APART && sites.len() < *GateSite::COUNT.end())
            .max_by(|a, b| a.2.total_cmp(&b.2))
        {
            candidates.iter_mut().for_each(|it| it.2 = it.2.min(it.0.at().distance(site.at())));
            sites.push(site);
        }
    }
    sites
}
