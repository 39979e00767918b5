//! Reads a map made with Tiled, and names the row and column of anything wrong with it.

mod markup;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use ::tiled::{
    ChunkData, Layer, LayerTile, LayerType, Loader, Map, Object, ObjectAlignment, ObjectShape, Orientation,
    PropertyValue, TileLayer,
};
use bevy::math::{IVec2, Vec2};

use super::survey::{Culprit, MOST_STARTS, Survey};
use super::{Arena, Grid, TILE, Tile};
use crate::files::{FileError, Source, choose, one_line};
use crate::rules::{Degrees, Surface, Weather};

/// What the visible layers hold. Places are Tiled's own: in tiles, with rows counted downward.
struct Painting<'a> {
    source: &'a Source,
    tile_size: Vec2,
    tiles: HashMap<IVec2, LayerTile<'a>>,
    starts: Vec<Mark>,
    checkpoints: Vec<Mark>,
}

struct Mark {
    /// The number in its name, and then its id.
    rank: (u32, u32),
    at: Vec2,
    heading: Option<Degrees>,
}

pub(super) fn read(source: &Source) -> Result<Arena, FileError> {
    let map = load(source)?;
    let fail = |cause: String| FileError::new(&source.label, cause);
    if map.orientation != Orientation::Orthogonal {
        return Err(fail(format!(
            "the map is {}; under Map Properties, set its orientation to Orthogonal",
            map.orientation
        )));
    }
    let tile_size = Vec2::new(map.tile_width as f32, map.tile_height as f32).max(Vec2::ONE);
    let mut painting =
        Painting { source, tile_size, tiles: HashMap::new(), starts: Vec::new(), checkpoints: Vec::new() };
    map.layers().try_for_each(|layer| painting.add(layer, Vec2::ZERO))?;
    painting.starts.sort_by_key(|mark| mark.rank);
    painting.checkpoints.sort_by_key(|mark| mark.rank);
    if let Some(spare) = painting.starts.get(MOST_STARTS) {
        return Err(painting.error(spare.at, format!("a map has at most {MOST_STARTS} starts")));
    }
    if painting.starts.is_empty() {
        return Err(fail(
            "the map has no start; on a visible object layer, add a point with the class `start`".to_owned(),
        ));
    }
    let text = |key: &str| match map.properties.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key))
    {
        Some((_, PropertyValue::StringValue(text))) => {
            one_line(text).map_err(|cause| fail(format!("the property `{key}`: {cause}")))
        }
        Some(_) => Err(fail(format!("the property `{key}` should be a string"))),
        None => Ok(None),
    };
    let (low, high) = painting.bounds()?;
    // The game counts from the bottom left corner of what is painted.
    let inches = |mark: &Mark| Vec2::new(mark.at.x - low.x as f32, (high.y + 1) as f32 - mark.at.y) * TILE;
    let starts = painting.starts.iter().map(|mark| (mark.at.floor().as_ivec2(), mark.heading));
    let starts: Vec<_> = starts
        .map(|(at, heading)| (IVec2::new(at.x.saturating_sub(low.x), high.y.saturating_sub(at.y)), heading))
        .collect();
    let survey = Survey {
        name: text("name")?.unwrap_or_else(|| source.stem()),
        about: text("about")?.unwrap_or_default(),
        weather: text("weather")?
            .map_or(Ok(Weather::Clear), |name| choose("weather", &name, Weather::named()))
            .map_err(fail)?,
        tiles: painting.grid(low, high, &starts)?,
        starts,
        checkpoints: (!painting.checkpoints.is_empty())
            .then(|| painting.checkpoints.iter().map(inches).collect()),
    };
    survey.into_arena().map_err(|(culprit, cause)| match culprit {
        Culprit::Cell(cell) => {
            painting.error(Vec2::new(low.x as f32 + cell.x as f32, high.y as f32 - cell.y as f32), cause)
        }
        Culprit::Checkpoint(index) => painting.error(painting.checkpoints[index].at, cause),
        Culprit::Map | Culprit::Checkpoints => fail(cause),
    })
}

/// Tilesets and templates are looked for beside the map, and held to the same limits.
fn load(source: &Source) -> Result<Map, FileError> {
    let own_path = source.folder.join(Path::new(&source.label).file_name().unwrap_or_default());
    let own_text = markup::prepare(source)?;
    let open = |path: &Path| {
        let text = if path == own_path { own_text.clone() } else { markup::prepare(&Source::read(path)?)? };
        Ok::<_, FileError>(Cursor::new(text))
    };
    Loader::with_reader(open).load_tmx_map(&own_path).map_err(|error| match error {
        ::tiled::Error::ResourceLoadingError { err, .. } => {
            FileError::new(&source.label, format!("it needs {err}"))
        }
        other => FileError::new(&source.label, format!("is not a map as Tiled writes them: {other}")),
    })
}

impl<'a> Painting<'a> {
    /// `offset` is in pixels.
    fn add(&mut self, layer: Layer<'a>, offset: Vec2) -> Result<(), FileError> {
        let offset = offset + Vec2::new(layer.offset_x, layer.offset_y);
        let shift = (offset / self.tile_size).round().clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).as_ivec2();
        let cells = |width: u32, height: u32| {
            (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| IVec2::new(x, y)))
        };
        match layer.layer_type() {
            _ if !layer.visible => {}
            LayerType::Group(group) => return group.layers().try_for_each(|layer| self.add(layer, offset)),
            LayerType::Objects(objects) => {
                return objects.objects().filter(|it| it.visible).try_for_each(|it| self.mark(it, offset));
            }
            LayerType::Tiles(TileLayer::Finite(tiles)) => {
                let all = cells(tiles.width(), tiles.height());
                self.tiles.extend(all.filter_map(|at| Some((at + shift, tiles.get_tile(at.x, at.y)?))));
            }
            LayerType::Tiles(TileLayer::Infinite(tiles)) => {
                for ((x, y), chunk) in tiles.chunks() {
                    let corner =
                        IVec2::new(x * ChunkData::WIDTH as i32, y * ChunkData::HEIGHT as i32) + shift;
                    let all = cells(ChunkData::WIDTH, ChunkData::HEIGHT);
                    self.tiles.extend(all.filter_map(|at| Some((corner + at, chunk.get_tile(at.x, at.y)?))));
                }
            }
            LayerType::Image(_) => {}
        }
        Ok(())
    }

    /// An object with no class is a note of the map maker's, unless it is named like a start or a checkpoint.
    fn mark(&mut self, object: Object, offset: Vec2) -> Result<(), FileError> {
        let name = object.name.trim().to_lowercase();
        let named =
            ["start", "checkpoint"].into_iter().find(|class| name.starts_with(class)).map(str::to_owned);
        let tile = object.get_tile().and_then(|tile| tile.get_tile()).map(|tile| tile.user_type.clone());
        let Some(class) =
            [object.user_type.clone()].into_iter().chain(tile).chain(named).find(|class| !class.is_empty())
        else {
            return Ok(());
        };
        // A shape hangs from its top left corner, and a tile from where its tileset says.
        let to_center = match object.shape {
            ObjectShape::Rect { width, height } if let Some(tile) = object.get_tile() => {
                Vec2::new(width, height) / 2.0 * inward_from(tile.get_tileset().object_alignment)
            }
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
            | ObjectShape::Text { width, height, .. } => Vec2::new(width, height) / 2.0,
            ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
                points.iter().copied().map(Vec2::from).sum::<Vec2>() / points.len() as f32
            }
            ObjectShape::Point(..) => Vec2::ZERO,
        };
        let at =
            (offset + Vec2::new(object.x, object.y) + Degrees(object.rotation).direction().rotate(to_center))
                / self.tile_size;
        let heading = match object
            .properties
            .iter()
            .find(|(name, _)| name.trim().eq_ignore_ascii_case("heading"))
            .map(|it| it.1)
        {
            None => None,
            Some(&PropertyValue::FloatValue(degrees)) => Some(degrees),
            Some(&PropertyValue::IntValue(degrees)) => Some(degrees as f32),
            Some(PropertyValue::StringValue(degrees)) => Some(degrees.trim().parse().unwrap_or(f32::NAN)),
            Some(_) => Some(f32::NAN),
        };
        if !at.is_finite() || heading.is_some_and(|degrees| !degrees.is_finite()) {
            return Err(self.error(at, "an object's position and `heading` have to be numbers"));
        }
        let number = object.name.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
        let mark =
            Mark { rank: (number.unwrap_or(u32::MAX), object.id()), at, heading: heading.map(Degrees) };
        match choose("class of object", &class, [("start", true), ("checkpoint", false)])
            .map_err(|cause| self.error(at, format!("{cause} (all else is painted on a tile layer)")))?
        {
            true => self.starts.push(mark),
            false => self.checkpoints.push(mark),
        }
        Ok(())
    }

    /// The first and the last cell of the box around all tiles.
    fn bounds(&self) -> Result<(IVec2, IVec2), FileError> {
        let cells = || self.tiles.keys().copied();
        let bounds = cells().reduce(IVec2::min).zip(cells().reduce(IVec2::max));
        let (low, high) = bounds
            .ok_or_else(|| FileError::new(&self.source.label, "the map has no tiles on a visible layer"))?;
        let start = self.starts.first().map_or(Vec2::ZERO, |start| start.at);
        match cells().map(|cell| cell.as_vec2()).max_by(|a, b| {
            (a.distance(start), a.to_array())
                .partial_cmp(&(b.distance(start), b.to_array()))
                .unwrap_or(Ordering::Equal)
        }) {
            Some(stray) if (high - low).max_element() >= Grid::LARGEST_SIDE as i32 => Err(self
                .error(stray, format!("with this tile the map is over {} tiles across", Grid::LARGEST_SIDE))),
            _ => Ok((low, high)),
        }
    }

    /// An empty cell is asphalt if it can be reached from a start, and otherwise wall.
    fn grid(&self, low: IVec2, high: IVec2, starts: &[(IVec2, Option<Degrees>)]) -> Result<Grid, FileError> {
        let mut known = HashMap::new();
        let mut filled = |empty: &dyn Fn(IVec2) -> Tile| {
            let mut tile = |at: IVec2| match self.tiles.get(&at) {
                Some(tile) => {
                    let kind =
                        known.entry((tile.tileset_index(), tile.id())).or_insert_with(|| kind_of(tile));
                    kind.clone()
                        .map(|kind| flipped(kind, tile))
                        .map_err(|cause| self.error(at.as_vec2(), cause))
                }
                None => Ok(empty(IVec2::new(at.x - low.x, high.y - at.y))),
            };
            let rows = (low.y..=high.y).map(|y| (low.x..=high.x).map(|x| tile(IVec2::new(x, y))).collect());
            rows.collect::<Result<_, FileError>>().map(Grid::new)
        };
        let open = filled(&|_| Tile::Floor(Surface::Asphalt))?;
        let steps = open.steps_from(starts.iter().map(|start| start.0), |cell| open.get(cell) != Tile::Wall);
        let is_inside = |cell| open.index(cell).is_some_and(|index| steps[index].is_some());
        filled(&|cell| if is_inside(cell) { Tile::Floor(Surface::Asphalt) } else { Tile::Wall })
    }

    /// Rows and columns are counted from 1, and then given as Tiled's status bar shows them.
    fn error(&self, at: Vec2, cause: impl Display) -> FileError {
        let Vec2 { x, y } = at.floor();
        let place = if x.min(y) < 0.0 {
            format!("row y = {y}, column x = {x} in Tiled")
        } else {
            format!("row {}, column {} (x {x}, y {y} in Tiled)", y + 1.0, x + 1.0)
        };
        FileError::new(&self.source.label, format!("{place}: {cause}"))
    }
}

fn kind_of(tile: &LayerTile) -> Result<Tile, String> {
    match tile.get_tile().map(|tile| tile.user_type.clone()).filter(|class| !class.is_empty()) {
        Some(class) => choose("tile", &class, Tile::LEGEND.map(|(_, class, tile)| (class, tile))),
        None => Err(format!(
            "unknown tile: number {} of the tileset `{}` does not exist, or has no class such as `wall` or `gravel`",
            tile.id(),
            tile.get_tileset().name
        )),
    }
}

/// Only a ramp has a direction to flip.
fn flipped(kind: Tile, tile: &LayerTile) -> Tile {
    let Tile::Ramp { mut up, is_low } = kind else { return kind };
    // Tiled swaps its axes first, and its y axis points down.
    if tile.flip_d {
        up = -IVec2::new(up.y, up.x);
    }
    let sign = |is_flipped: bool| if is_flipped { -1 } else { 1 };
    Tile::Ramp { up: up * IVec2::new(sign(tile.flip_h), sign(tile.flip_v)), is_low }
}

/// The way from a tile object's anchor to its center, with y downward.
fn inward_from(anchor: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let across = match anchor {
        Unspecified | TopLeft | Left | BottomLeft => 1.0,
        Top | Center | Bottom => 0.0,
        TopRight | Right | BottomRight => -1.0,
    };
    let down = match anchor {
        TopLeft | Top | TopRight => 1.0,
        Left | Center | Right => 0.0,
        Unspecified | BottomLeft | Bottom | BottomRight => -1.0,
    };
    Vec2::new(across, down)
}
