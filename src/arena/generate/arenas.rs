//! An arena: the same after a half turn, so that it is fair, with lanes wide enough for 60 mph. Lengths are in tiles.

use bevy::math::{IVec2, Vec2, ivec2};

use super::canvas::{Canvas, WALL, cells};
use super::{Draft, Style, between, symbol};
use crate::rules::{Degrees, Dice};

/// The least room between two solid things, and around a start and the road ahead of it.
const LANE: i32 = 14;
const ELBOW_ROOM: i32 = 5;
const RUN_UP: i32 = 22;
const RIM: i32 = 5;
/// So many places are tried for each thing.
const TRIES: usize = 40;
/// Where each pair of starts is, round from the first pair.
const START_ANGLES: [f32; 4] = [0.0, 90.0, 45.0, 135.0];

struct Floor {
    canvas: Canvas,
    /// Corners of the boxes that nothing else may be put in.
    taken: Vec<[IVec2; 2]>,
    /// The outer wall is where this is not above zero.
    inset: Box<dyn Fn(IVec2) -> i32>,
}

pub(super) fn draft(style: &Style, dice: &mut Dice) -> Option<Draft> {
    let mut floor = Floor::new(style, dice);
    let headings = floor.lay_out_the_starts(dice)?;
    let island = dice.pick(3) == 0 && floor.raise_an_island(dice);
    let cover = (0..between(dice, 2..=4)).filter(|_| floor.add_cover(style, dice)).count();
    (0..between(dice, 2..=4)).for_each(|_| floor.add_a_patch(style, dice));
    let about = match (island, cover) {
        (false, 0) => return None,
        (true, _) => "An island in the middle, to chase each other round.",
        (false, 1) => "Open ground, with little to hide behind.",
        (false, _) => "Scattered cover, with lanes to thread at speed.",
    };
    Some(Draft { canvas: floor.canvas, about: about.to_owned(), keys: format!("headings = {headings:?}") })
}

impl Floor {
    /// A rectangle with its corners cut off.
    fn new(style: &Style, dice: &mut Dice) -> Self {
        let size = 2 * ivec2(between(dice, 46..=70), between(dice, 36..=50));
        let (cuts, rim) = ([0; 2].map(|_| between(dice, 6..=24)), symbol(dice, &style.rims));
        let inset = move |cell: IVec2| {
            let edge = cell.min(size - 1 - cell);
            let cut = cuts[usize::from((edge.x == cell.x) == (edge.y == cell.y))];
            // A step across a cut corner is five sevenths of a tile.
            edge.min_element().min(((edge.element_sum() - cut) * 5 + 6).div_euclid(7))
        };
        let canvas = Canvas::new(size, |cell| match inset(cell) {
            ..=0 => WALL,
            1..=RIM => rim,
            _ => style.floor,
        });
        Self { canvas, taken: Vec::new(), inset: Box::new(inset) }
    }

    /// In a ring, all turned the same way from the middle, so that no two are nose to nose. Returns their headings.
    fn lay_out_the_starts(&mut self, dice: &mut Dice) -> Option<Vec<i32>> {
        let (middle, mut headings) = (self.canvas.size.as_vec2() / 2.0, Vec::new());
        let first = between(dice, -35..=35) as f32;
        let aside = Degrees((between(dice, 30..=50) * [1, -1][dice.pick(2)]) as f32);
        for (pair, angle) in (0..).zip(START_ANGLES) {
            let at = middle + Degrees(180.0 + first + angle).direction() * middle * 0.7;
            let heading = Degrees::of(middle - at) + aside;
            let lane = (0..=RUN_UP).step_by(4).map(|it| (at + heading.direction() * it as f32).as_ivec2());
            if lane.clone().any(|it| (self.inset)(it) < ELBOW_ROOM) {
                return None;
            }
            // The later pairs are seldom used, so they make do with a shorter run.
            lane.take(if pair == 0 { usize::MAX } else { 3 })
                .for_each(|it| self.reserve([it - ELBOW_ROOM, it + ELBOW_ROOM]));
            for (number, cell, turn) in [(1, at.as_ivec2(), 0), (2, self.canvas.opposite(at.as_ivec2()), 180)]
            {
                self.canvas.set(cell, char::from_digit(2 * pair + number, 10)?);
                headings.push((heading.0 as i32 + turn).rem_euclid(360));
            }
        }
        Some(headings)
    }

    fn raise_an_island(&mut self, dice: &mut Dice) -> bool {
        let half = ivec2(between(dice, 4..=12), between(dice, 4..=7));
        let (low, size) = (self.canvas.size / 2 - half, 2 * half);
        let is_free = self.is_free([low, low + size]);
        if is_free {
            self.build(low, size, block(size, 3).map(|it| (it, WALL)));
        }
        is_free
    }

    /// A pillar, a building, a low wall or a row of props, and its twin. Says whether there was room.
    fn add_cover(&mut self, style: &Style, dice: &mut Dice) -> bool {
        let along = [IVec2::X, IVec2::Y][dice.pick(2)];
        let oblong = |length: i32, width: i32| along * length + along.perp().abs() * width;
        let (size, solid, spacing) = match dice.pick(5) {
            0 | 1 => (IVec2::splat(between(dice, 4..=5)), WALL, 1),
            2 => (oblong(between(dice, 9..=16), between(dice, 5..=8)), WALL, 1),
            3 => (oblong(between(dice, 10..=20), 1), symbol(dice, &style.low_walls), 1),
            _ => (oblong(3 * between(dice, 1..=2) + 1, 1), symbol(dice, &style.props), 3),
        };
        let spots = (0..TRIES)
            .map(|_| ivec2(between(dice, 0..=self.canvas.size.x), between(dice, 0..=self.canvas.size.y)));
        let is_apart_from_its_twin =
            |low: &IVec2| ((*low - self.canvas.opposite(*low + size)).abs() - size).max_element() >= LANE;
        let Some(low) = spots.filter(is_apart_from_its_twin).find(|&low| self.is_free([low, low + size]))
        else {
            return false;
        };
        let parts = block(size, (size.min_element() - 2) / 2).filter(|it| it.element_sum() % spacing == 0);
        self.build(low, size, parts.map(|it| (it, solid)));
        true
    }

    fn add_a_patch(&mut self, style: &Style, dice: &mut Dice) {
        let (size, ground) = (self.canvas.size, symbol(dice, &style.patches));
        let is_nasty = matches!(ground, 'o' | '*' | 'm' | '%' | '~' | 'W');
        let half = Vec2::from([0; 2].map(|_| between(dice, if is_nasty { 3..=5 } else { 4..=11 }) as f32));
        let middle = ivec2(between(dice, 10..=size.x - 10), between(dice, 10..=size.y - 10));
        if !is_nasty || self.is_free([middle - half.as_ivec2(), middle + half.as_ivec2()]) {
            for cell in self.canvas.blot(middle, half, between(dice, -5..=5) as f32 / 10.0, style.floor) {
                self.draw(cell, ground);
            }
        }
    }

    fn is_free(&self, [low, high]: [IVec2; 2]) -> bool {
        let corners = [low, high, ivec2(low.x, high.y), ivec2(high.x, low.y)];
        corners.into_iter().all(|it| (self.inset)(it) >= LANE)
            && self.taken.iter().all(|[from, to]| low.cmpgt(*to).any() || high.cmplt(*from).any())
    }

    fn build(&mut self, low: IVec2, size: IVec2, parts: impl Iterator<Item = (IVec2, char)>) {
        parts.for_each(|(cell, symbol)| self.draw(low + cell, symbol));
        self.reserve([low - LANE, low + size + LANE]);
    }

    fn draw(&mut self, cell: IVec2, symbol: char) {
        self.canvas.set(cell, symbol);
        self.canvas.set(self.canvas.opposite(cell), symbol);
    }

    fn reserve(&mut self, [low, high]: [IVec2; 2]) {
        self.taken.extend([[low, high], [high, low].map(|it| self.canvas.opposite(it))]);
    }
}

/// The cells of a box with so many cut off each corner.
fn block(size: IVec2, cut: i32) -> impl Iterator<Item = IVec2> {
    cells(size).filter(move |&cell| cell.min(size - 1 - cell).element_sum() >= cut)
}
