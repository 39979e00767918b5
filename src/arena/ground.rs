//! What lies under a vehicle: surfaces, water, banking and ramps.

use bevy::math::{IVec2, Vec2};

use super::{Arena, Footprint, Grid, Tile};
use crate::rules::rough::Depth;
use crate::rules::{Pose, Surface};

/// The cosine of the widest angle at which a car still goes up or down a ramp.
const ALONG_A_RAMP: f32 = 0.7;
/// The sine of the least angle to the fall of a bank at which it has an inside.
const ACROSS_A_BANK: f32 = 0.4;

pub(super) fn bank_steps(tiles: &Grid) -> Vec<Option<u32>> {
    let is_banked = |cell| matches!(tiles.get(cell), Tile::Bank(_));
    if !tiles.iter().any(|(cell, _)| is_banked(cell)) {
        return Vec::new();
    }
    tiles.steps_from(tiles.iter().filter(|(_, tile)| tile.is_wall()).map(|(cell, _)| cell), is_banked)
}

impl Arena {
    /// The worst surface under any part of a footprint (BAS-20).
    pub(crate) fn surface_under(&self, footprint: Footprint) -> Surface {
        let bad = self.tiles_under(footprint, |tile| tile.surface() != Surface::Asphalt);
        bad.map(Tile::surface).max().unwrap_or_default()
    }

    /// The deepest water under any part of it.
    pub(crate) fn depth_under(&self, footprint: Footprint) -> Option<Depth> {
        self.tiles_under(footprint, |tile| tile.depth().is_some()).filter_map(Tile::depth).max()
    }

    /// The highest class under any part of it.
    pub(crate) fn radiation_under(&self, footprint: Footprint) -> Option<u8> {
        let class = |tile| if let Tile::Hot(class) = tile { Some(class) } else { None };
        self.tiles_under(footprint, |tile| class(tile).is_some()).filter_map(class).max()
    }

    /// Makes the asphalt radioactive in a few wide patches, the hottest in the middle.
    pub(crate) fn contaminate(&mut self, class: u8) {
        let (size, cooler) = (self.size(), class.saturating_sub(2).max(1));
        let patches = [((0.5, 0.5), class), ((0.22, 0.72), cooler), ((0.78, 0.28), cooler)];
        for (middle, class) in patches.map(|(place, class)| (size * Vec2::from(place), class)) {
            let is_inside = |cell| Grid::center(cell).distance(middle) < size.min_element() / 5.0;
            self.tiles.replace(|cell, tile| {
                (tile == Tile::Floor(Surface::Asphalt) && is_inside(cell)).then_some(Tile::Hot(class))
            });
        }
    }

    pub(crate) fn touches(&self, footprint: Footprint, wanted: impl Fn(Tile) -> bool) -> bool {
        self.tiles_under(footprint, wanted).next().is_some()
    }

    /// Whether a car that goes from one point to another takes a ramp on its way, and if so whether it is a low one.
    pub(crate) fn ramp_taken(&self, from: Vec2, to: Vec2) -> Option<bool> {
        if !self.tiles.has(|tile| matches!(tile, Tile::Ramp { .. })) {
            return None;
        }
        let way = (to - from).normalize_or_zero();
        self.tiles.along(from, to).find_map(|tile| match tile {
            Tile::Ramp { up, is_low } if up.as_vec2().dot(way) >= ALONG_A_RAMP => Some(is_low),
            _ => None,
        })
    }

    /// 1 for a car that faces up a ramp, -1 down one, and otherwise 0.
    pub(crate) fn slope(&self, pose: Pose) -> i32 {
        let Tile::Ramp { up, .. } = self.tiles.at(pose.at) else { return 0 };
        let along = up.as_vec2().dot(pose.heading.direction());
        if along.abs() >= ALONG_A_RAMP { along.signum() as i32 } else { 0 }
    }

    /// The banking under a car's center, positive where the inside is to its left (BAS-25).
    pub(crate) fn lean(&self, travel: Pose) -> i32 {
        let tile = (!self.bank_steps.is_empty()).then(|| self.tiles.at(travel.at));
        let Some(Tile::Bank(steepness)) = tile else { return 0 };
        let side = travel.heading.direction().perp_dot(self.downhill(Grid::cell(travel.at)));
        if side.abs() >= ACROSS_A_BANK { steepness * side.signum() as i32 } else { 0 }
    }

    /// The way that a banked tile falls, evened out over its neighbors.
    pub(crate) fn downhill(&self, cell: IVec2) -> Vec2 {
        let Some(here) = self.steps_down(cell) else { return Vec2::ZERO };
        let around = (-2..=2).flat_map(|x| (-2..=2).map(move |y| IVec2::new(x, y)));
        let falls = around.filter_map(|way| Some(way * (self.steps_down(cell + way)? as i32 - here as i32)));
        falls.sum::<IVec2>().as_vec2().normalize_or_zero()
    }

    /// How far down its bank a tile is: 0 for a wall, and `None` off any bank.
    pub(crate) fn steps_down(&self, cell: IVec2) -> Option<u32> {
        *self.bank_steps.get(self.tiles.index(cell)?)?
    }

    fn tiles_under(&self, footprint: Footprint, wanted: impl Fn(Tile) -> bool) -> impl Iterator<Item = Tile> {
        // Most arenas have none of most kinds. Beyond the edge there is wall.
        let is_possible = wanted(Tile::Wall) || self.tiles.has(&wanted);
        let cells = is_possible.then(|| {
            let reach = footprint.half.length();
            let (low, high) = (Grid::cell(footprint.pose.at - reach), Grid::cell(footprint.pose.at + reach));
            (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
        });
        let under = cells
            .into_iter()
            .flatten()
            .filter(move |&cell| wanted(self.tiles.get(cell)) && footprint.overlaps(Grid::footprint(cell)));
        under.map(|cell| self.tiles.get(cell))
    }
}
