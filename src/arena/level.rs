//! Reads an arena file, and names the line and column of anything wrong with its map.

use bevy::math::{IVec2, Vec2};
use serde::Deserialize;
use toml::Spanned;

use super::{Arena, Circuit, Footprint, Grid, Plan, TILE, Tile};
use crate::files::{FileError, Name, Place, Source, Whole};
use crate::rules::{Degrees, Pose, Surface};

/// Walls and fixtures together; every move is tested against each.
const MOST_COLLIDERS: usize = 4000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    tiles: Spanned<String>,
    #[serde(default)]
    headings: Vec<Spanned<f32>>,
    checkpoints: Option<Spanned<Vec<Spanned<Vec<f32>>>>>,
}

/// The rows of the map as they stand in the file, top row first.
struct Map<'a> {
    source: &'a Source,
    rows: Vec<(Place, &'a str)>,
}

impl Arena {
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let file: LevelFile = source.parse()?;
        let map = Map::new(source, &file.tiles)?;
        let tiles = map.grid()?;
        let cells = map.start_cells()?;
        map.check_enclosed(&tiles, &cells)?;

        if let Some(bad) = file.headings.iter().find(|heading| !heading.get_ref().is_finite()) {
            return Err(source.error(bad, "a heading is a number of degrees"));
        }
        if let Some(spare) = file.headings.get(cells.len()) {
            return Err(
                source.error(spare, format!("this heading has no start; the map has {}", cells.len()))
            );
        }
        let checkpoints = read_checkpoints(source, &file, &tiles, &cells)?;
        let middle = tiles.size().as_vec2() * TILE / 2.0;
        let start = |(index, &cell): (usize, &IVec2)| {
            let at: Vec2 = Grid::center(cell);
            Pose::new(
                at,
                file.headings.get(index).map_or(Degrees::of(middle - at), |given| Degrees(*given.get_ref())),
            )
        };
        let mut arena = Self::from(Plan {
            name: source.line_of_text(file.name.as_ref())?.unwrap_or_else(|| source.stem()),
            about: source.line_of_text(file.about.as_ref())?.unwrap_or_default(),
            starts: cells.iter().enumerate().map(start).collect(),
            tiles,
            checkpoints,
        });
        if arena.walls.len() + arena.fixtures.len() > MOST_COLLIDERS {
            let cause = format!("the map is over the limit of {MOST_COLLIDERS} separate walls and objects");
            return Err(source.error(&file.tiles, cause));
        }
        if let Some((gates, points)) =
            arena.circuit().map(|circuit| circuit.gates.clone()).zip(file.checkpoints.as_ref())
        {
            if let Some(later) =
                (1..gates.len()).find(|&later| gates[..later].iter().any(|gate| gate.meets(&gates[later])))
            {
                return Err(source.error(
                    &points.get_ref()[later],
                    "this checkpoint's gate, which lies across the road, meets that of an earlier one",
                ));
            }
            let line = gates[0];
            for start in arena.starts.iter_mut().skip(file.headings.len()) {
                *start = Pose::new(start.at, Degrees::of(line.forward));
            }
            if let Some(start) = arena.starts.iter().find(|start| line.ahead(start.at) >= 0.0) {
                return Err(map.error(
                    Grid::cell(start.at),
                    "this start is past the first checkpoint, which is the starting line",
                ));
            }
        }
        map.check_room_at_starts(&arena)?;
        Ok(arena)
    }
}

fn read_checkpoints(
    source: &Source,
    file: &LevelFile,
    tiles: &Grid,
    starts: &[IVec2],
) -> Result<Vec<Vec2>, FileError> {
    let Some(list) = &file.checkpoints else { return Ok(Vec::new()) };
    if !Circuit::CHECKPOINTS.contains(&list.get_ref().len()) || starts.is_empty() {
        let (least, most) = Circuit::CHECKPOINTS.into_inner();
        return Err(
            source.error(list, format!("a circuit has from {least} to {most} checkpoints, and a start"))
        );
    }
    let steps = tiles.steps_from([starts[0]], |cell| tiles.get(cell) != Tile::Wall);
    let mut checkpoints: Vec<Vec2> = Vec::new();
    for point in list.get_ref() {
        let at = match point.get_ref()[..] {
            [x, y] if x.is_finite() && y.is_finite() => Vec2::new(x, y),
            _ => return Err(source.error(point, "a checkpoint is two numbers: [x, y]")),
        };
        if tiles.index(Grid::cell(at)).and_then(|index| steps[index]).is_none() {
            return Err(
                source.error(point, "this checkpoint is in a wall, or cannot be reached from start 1")
            );
        } else if checkpoints.iter().any(|other| other.distance(at) < Circuit::LEAST_APART) {
            let cause = format!("this checkpoint is within {}\" of an earlier one", Circuit::LEAST_APART);
            return Err(source.error(point, cause));
        }
        checkpoints.push(at);
    }
    Ok(checkpoints)
}

impl<'a> Map<'a> {
    fn new(source: &'a Source, tiles: &'a Spanned<String>) -> Result<Self, FileError> {
        let start = source.start_of(tiles);
        let lines = (start.line..).zip(tiles.get_ref().lines());
        let rows: Vec<_> = lines
            .filter(|(_, text)| !text.trim().is_empty())
            .map(|(line, text)| {
                (
                    Place {
                        line,
                        column: if line == start.line { start.column } else { 1 }
                            + text.chars().take_while(|c| c.is_whitespace()).count(),
                    },
                    text.trim(),
                )
            })
            .collect();
        let fits = |side| (1..=Grid::LARGEST_SIDE).contains(&side);
        if !fits(rows.len()) || !fits(rows[0].1.chars().count()) {
            return Err(
                source.error(tiles, format!("a map is from 1 to {} tiles each way", Grid::LARGEST_SIDE))
            );
        }
        Ok(Self { source, rows })
    }

    fn grid(&self) -> Result<Grid, FileError> {
        let width = self.rows[0].1.chars().count();
        let mut rows = Vec::new();
        for (y, &(_, text)) in (0..self.rows.len() as i32).rev().zip(&self.rows) {
            let tile = |(x, symbol): (i32, char)| match symbol {
                '1'..='8' => Ok(Tile::Floor(Surface::Asphalt)),
                _ => Tile::from_symbol(symbol).ok_or_else(|| {
                    let known = Tile::LEGEND.map(|entry| entry.0.to_string()).join(" ");
                    let cause =
                        format!("unknown tile `{}`; the tiles are {known} and 1 to 8", symbol.escape_debug());
                    self.error(IVec2::new(x, y), cause)
                }),
            };
            let row: Vec<Tile> = (0..).zip(text.chars()).map(tile).collect::<Result<_, _>>()?;
            if row.len() != width {
                let cause = format!("this row has {} tiles, and the first has {width}", row.len());
                return Err(self.error(IVec2::new(row.len().min(width) as i32, y), cause));
            }
            rows.push(row);
        }
        Ok(Grid::new(rows))
    }

    fn start_cells(&self) -> Result<Vec<IVec2>, FileError> {
        let mut marks: Vec<(u32, IVec2)> = Vec::new();
        for (y, (_, text)) in (0..self.rows.len() as i32).rev().zip(&self.rows) {
            let digits = (0..)
                .zip(text.chars())
                .filter_map(|(x, symbol)| Some((symbol.to_digit(10)?, IVec2::new(x, y))));
            marks.extend(digits);
        }
        marks.sort_by_key(|mark| mark.0);
        for (expected, &(number, cell)) in (1..).zip(&marks) {
            if number < expected {
                return Err(self.error(cell, format!("start {number} is marked twice")));
            } else if number > expected {
                return Err(self.error(cell, format!("there is a start {number} but no start {expected}")));
            }
        }
        Ok(marks.into_iter().map(|mark| mark.1).collect())
    }

    fn check_enclosed(&self, tiles: &Grid, starts: &[IVec2]) -> Result<(), FileError> {
        let Some(&first) = starts.first() else { return Ok(()) };
        let steps = tiles.steps_from([first], |cell| tiles.get(cell) != Tile::Wall);
        let steps_to = |cell| tiles.index(cell).and_then(|index| steps[index]);
        let on_edge = |cell: &IVec2| cell.min_element() == 0 || (tiles.size() - *cell).min_element() == 1;
        let holes =
            tiles.iter().map(|(cell, _)| cell).filter(on_edge).filter(|&cell| steps_to(cell).is_some());
        if let Some(hole) = holes.min_by_key(|&cell| steps_to(cell)) {
            return Err(self.error(hole, "there is a hole in the outer wall here"));
        }
        match starts.iter().find(|&&cell| steps_to(cell).is_none()) {
            Some(&cell) => Err(self.error(cell, "this start is walled off from start 1")),
            None => Ok(()),
        }
    }

    fn check_room_at_starts(&self, arena: &Arena) -> Result<(), FileError> {
        for (index, &start) in arena.starts.iter().enumerate() {
            let car = Footprint::car(start);
            if !arena.has_room_for(car)
                || arena.starts[..index].iter().any(|&other| car.overlaps(Footprint::car(other)))
            {
                return Err(self
                    .error(Grid::cell(start.at), "a car on this start would overlap a wall or another car"));
            }
        }
        Ok(())
    }

    fn error(&self, cell: IVec2, cause: impl std::fmt::Display) -> FileError {
        let (start, _) = self.rows[self.rows.len() - 1 - cell.y as usize];
        FileError::new(&self.source.label, cause)
            .at(Place { column: start.column + cell.x as usize, ..start })
    }
}
