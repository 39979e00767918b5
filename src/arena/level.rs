//! Reads a text map, and names the line and column of anything wrong with it.

use bevy::math::IVec2;
use serde::Deserialize;
use toml::Spanned;

use super::survey::{Culprit, Survey};
use super::{Arena, Grid, Tile};
use crate::files::{FileError, Name, Place, Source, Whole};
use crate::rules::{Degrees, Surface, Weather};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    weather: Option<Name>,
    theme: Option<Name>,
    tiles: Spanned<String>,
    #[serde(default)]
    headings: Vec<Spanned<f32>>,
    checkpoints: Option<Points>,
    gates: Option<Points>,
}

type Points = Spanned<Vec<Spanned<Vec<f32>>>>;

/// The rows of the map as they stand in the file, top row first.
struct Map<'a> {
    source: &'a Source,
    rows: Vec<(Place, &'a str)>,
}

pub(super) fn read(source: &Source) -> Result<Arena, FileError> {
    let file: LevelFile = source.parse()?;
    let map = Map::new(source, &file.tiles)?;
    let (tiles, cells) = (map.grid()?, map.start_cells()?);
    if let Some(bad) = file.headings.iter().find(|heading| !heading.get_ref().is_finite()) {
        return Err(source.error(bad, "a heading is a number of degrees"));
    } else if let Some(spare) = file.headings.get(cells.len()) {
        return Err(source.error(spare, format!("this heading has no start; the map has {}", cells.len())));
    }
    let headings =
        file.headings.iter().map(|heading| Some(Degrees(*heading.get_ref()))).chain(std::iter::repeat(None));
    let points = |list: &Option<Points>| {
        list.as_ref().map(|list| list.get_ref().iter().map(|point| source.point(point)).collect()).transpose()
    };
    let survey = Survey {
        name: source.line_of_text(file.name.as_ref())?.unwrap_or_else(|| source.stem()),
        about: source.line_of_text(file.about.as_ref())?.unwrap_or_default(),
        weather: file
            .weather
            .as_ref()
            .map_or(Ok(Weather::Clear), |name| source.choose("weather", name, Weather::named()))?,
        theme: file.theme.as_ref().map(|name| source.choose("theme", name, super::themes())).transpose()?,
        tiles,
        starts: cells.into_iter().zip(headings).collect(),
        checkpoints: points(&file.checkpoints)?,
        gates: points(&file.gates)?,
    };
    survey.into_arena().map_err(|(culprit, cause)| match (culprit, &file.checkpoints, &file.gates) {
        (Culprit::Cell(cell), ..) => map.error(cell, cause),
        (Culprit::Checkpoints, Some(list), _) | (Culprit::Gates, _, Some(list)) => source.error(list, cause),
        (Culprit::Checkpoint(index), Some(list), _) | (Culprit::Gate(index), _, Some(list)) => {
            source.error(&list.get_ref()[index], cause)
        }
        _ => source.error(&file.tiles, cause),
    })
}

impl<'a> Map<'a> {
    fn new(source: &'a Source, tiles: &'a Spanned<String>) -> Result<Self, FileError> {
        let start = source.start_of(tiles);
        let lines = (start.line..).zip(tiles.get_ref().lines());
        let rows: Vec<_> = lines
            .filter(|(_, text)| !text.trim().is_empty())
            .take(Grid::LARGEST_SIDE + 1)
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
                // A start stands on the same ground as what is to its left.
                '1'..='8' => Ok(text
                    .chars()
                    .nth((x as usize).wrapping_sub(1))
                    .and_then(Tile::from_symbol)
                    .filter(|it| matches!(it, Tile::Floor(_)))
                    .unwrap_or(Tile::Floor(Surface::Asphalt))),
                _ => Tile::from_symbol(symbol).ok_or_else(|| {
                    let known = Tile::LEGEND.map(|entry| entry.0.to_string()).join(" ");
                    let cause =
                        format!("unknown tile `{}`; the tiles are {known} and 1 to 8", symbol.escape_debug());
                    self.error(IVec2::new(x, y), cause)
                }),
            };
            let row: Vec<Tile> = (0..=width as i32).zip(text.chars()).map(tile).collect::<Result<_, _>>()?;
            if row.len() != width {
                let cause = format!("this row has {} tiles, and the first has {width}", text.chars().count());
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

    fn error(&self, cell: IVec2, cause: impl std::fmt::Display) -> FileError {
        let (start, _) = self.rows[self.rows.len() - 1 - cell.y as usize];
        FileError::new(&self.source.label, cause)
            .at(Place { column: start.column + cell.x as usize, ..start })
    }
}
