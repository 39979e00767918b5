//! Reads a map made with Tiled, and names the row and column of anything wrong with it.
//!
//! Only what decides the arena is read, so nothing else that Tiled writes can stop a map from opening.

mod canvas;
mod data;
mod linked;
mod object;
mod painting;
mod properties;
mod tileset;
mod xml;

use bevy::math::{IVec2, Vec2};

use super::survey::{Culprit, MOST_STARTS, Survey};
use super::{Arena, Grid, TILE, Tile};
use crate::files::{FileError, Source, choose};
use crate::rules::{Surface, Weather};
use painting::{Mark, Painting};
use properties::THEME;
use xml::Element;

pub(super) fn read(source: &Source) -> Result<Arena, FileError> {
    let fail = |cause: &str| FileError::new(&source.label, cause);
    let map = Element::root(source, "map")?;
    check_orientation(&map)?;
    properties::check(&map, &["weather", THEME])?;
    let painting = Painting::of(&map)?;
    if let Some(spare) = painting.starts.get(MOST_STARTS) {
        return Err(painting.error(spare.at, format!("a map has at most {MOST_STARTS} starts")));
    }
    let (low, high) =
        painting.canvas.bounds().ok_or_else(|| fail("the map has no tiles on a visible layer"))?;
    let home = painting.starts.first().map_or(IVec2::ZERO, |start| start.at.as_ivec2());
    if let Some(stray) = painting.canvas.stray(home) {
        let cause = format!("with this tile the map is over {} tiles across", Grid::LARGEST_SIDE);
        return Err(painting.error(stray.as_vec2(), cause));
    }
    // The game counts from the bottom left corner of what is painted.
    let inches = |mark: &Mark| Vec2::new(mark.at.x - low.x as f32, (high.y + 1) as f32 - mark.at.y) * TILE;
    let cell = |mark: &Mark| {
        let at = mark.at.floor().as_ivec2();
        IVec2::new(at.x.saturating_sub(low.x), high.y.saturating_sub(at.y))
    };
    let tiles = grid(&painting, low, high, painting.starts.iter().map(cell))?;
    if painting.starts.is_empty() {
        return Err(fail(
            "the map has no start; on a visible object layer, add a point with the class `start`",
        ));
    }
    let survey = Survey {
        name: properties::line_of_text(&map, "name")?.unwrap_or_else(|| source.stem()),
        about: properties::line_of_text(&map, "about")?.unwrap_or_default(),
        weather: weather(&map)?,
        theme: theme(&map)?,
        tiles,
        starts: painting.starts.iter().map(|mark| (cell(mark), mark.heading)).collect(),
        checkpoints: (!painting.checkpoints.is_empty())
            .then(|| painting.checkpoints.iter().map(inches).collect()),
        gates: (!painting.gates.is_empty()).then(|| painting.gates.iter().map(inches).collect()),
    };
    survey.into_arena().map_err(|(culprit, cause)| match (culprit, painting.checkpoints.last()) {
        (Culprit::Cell(cell), _) => {
            painting.error(Vec2::new(low.x as f32 + cell.x as f32, high.y as f32 - cell.y as f32), cause)
        }
        (Culprit::Checkpoint(index), _) => painting.error(painting.checkpoints[index].at, cause),
        (Culprit::Checkpoints, Some(last)) => painting.error(last.at, cause),
        (Culprit::Gate(index), _) => painting.error(painting.gates[index].at, cause),
        (Culprit::Gates, _) => painting.error(painting.gates[0].at, cause),
        _ => fail(&cause),
    })
}

fn check_orientation(map: &Element) -> Result<(), FileError> {
    match map.get("orientation").as_deref() {
        Some("orthogonal") => Ok(()),
        Some(other) => Err(map.error(format!(
            "the map is {}; under Map Properties, set its orientation to Orthogonal",
            other.escape_debug().take(20).collect::<String>()
        ))),
        None => Err(map.error("the map has no `orientation`; it should be orthogonal")),
    }
}

fn weather(map: &Element) -> Result<Weather, FileError> {
    match properties::line_of_text(map, "weather")?.zip(properties::find(map, "weather")) {
        Some((name, property)) => {
            choose("weather", &name, Weather::named()).map_err(|cause| property.error(cause))
        }
        None => Ok(Weather::Clear),
    }
}

fn theme(map: &Element) -> Result<Option<String>, FileError> {
    let given = properties::line_of_text(map, THEME)?.zip(properties::find(map, THEME));
    given
        .map(|(name, property)| {
            choose("theme", &name, super::themes()).map_err(|cause| property.error(cause))
        })
        .transpose()
}

/// An empty cell is asphalt if it can be reached from a start, and otherwise wall.
fn grid(
    painting: &Painting,
    low: IVec2,
    high: IVec2,
    starts: impl Iterator<Item = IVec2>,
) -> Result<Grid, FileError> {
    let tile = |at: IVec2| match painting.canvas.get(at) {
        Some(gid) => {
            let kind = painting.tilesets.stamp(gid).and_then(|stamp| stamp.kind());
            kind.map_err(|cause| painting.error(at.as_vec2(), cause))
        }
        None => Ok(Tile::Floor(Surface::Asphalt)),
    };
    let rows = (low.y..=high.y).map(|y| (low.x..=high.x).map(|x| tile(IVec2::new(x, y))).collect());
    let open = Grid::new(rows.collect::<Result<_, FileError>>()?);
    let steps = open.steps_from(starts, |cell| open.get(cell) != Tile::Wall);
    let is_outside = |cell: IVec2| {
        painting.canvas.get(IVec2::new(low.x + cell.x, high.y - cell.y)).is_none()
            && open.index(cell).is_some_and(|index| steps[index].is_none())
    };
    let mut tiles = open.clone();
    tiles.replace(|cell, _| is_outside(cell).then_some(Tile::Wall));
    Ok(tiles)
}
