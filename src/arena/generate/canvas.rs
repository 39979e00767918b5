//! Tile symbols being drawn. Cells count from the bottom left, as a grid's do.

use std::fmt;

use bevy::math::{IVec2, Vec2};

pub(super) const WALL: char = '#';
const DIAGONAL: char = '/';

pub(super) struct Canvas {
    pub size: IVec2,
    symbols: Vec<char>,
}

impl Canvas {
    pub(super) fn new(size: IVec2, symbol: impl Fn(IVec2) -> char) -> Self {
        Self { size, symbols: cells(size).map(symbol).collect() }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells(self.size)
    }

    /// Beyond the edge there is only wall.
    pub(super) fn get(&self, cell: IVec2) -> char {
        self.index(cell).map_or(WALL, |it| self.symbols[it])
    }

    pub(super) fn set(&mut self, cell: IVec2, symbol: char) {
        self.index(cell).into_iter().for_each(|it| self.symbols[it] = symbol);
    }

    /// The cell that a half turn about the middle takes it to.
    pub(super) fn opposite(&self, cell: IVec2) -> IVec2 {
        self.size - 1 - cell
    }

    /// The cells of a lopsided oval that still have the symbol `on`. Its `lean` shears it.
    pub(super) fn blot(&self, middle: IVec2, half: Vec2, lean: f32, on: char) -> Vec<IVec2> {
        let is_inside = |cell: &IVec2| {
            let Vec2 { x, y } = (*cell - middle).as_vec2() / half;
            Vec2::new(x + lean * y + 0.25 * y * y, y).length() <= 1.0
        };
        self.cells().filter(|&it| self.get(it) == on).filter(is_inside).collect()
    }

    /// Fills each inner corner of the walls with a diagonal, so that a slanting wall has no steps to catch on.
    pub(super) fn round_off_the_steps(&mut self) {
        for cell in self.cells() {
            let is_beside_one = |way: IVec2| (self.get(cell + way) == WALL) != (self.get(cell - way) == WALL);
            if self.get(cell) != WALL && is_beside_one(IVec2::X) && is_beside_one(IVec2::Y) {
                self.set(cell, DIAGONAL);
            }
        }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all())
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}

/// The top row first.
impl fmt::Display for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.symbols
            .chunks(self.size.x as usize)
            .rev()
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}

pub(super) fn cells(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}
