//! Goes through a map's layers as Tiled draws them, and gathers its tiles, starts and checkpoints.

use std::fmt::Display;

use bevy::math::{IVec2, Vec2};

use super::canvas::Canvas;
use super::data::Format;
use super::linked::Linked;
use super::object::{Object, Role};
use super::properties;
use super::tileset::Tilesets;
use super::xml::Element;
use crate::arena::Grid;
use crate::files::{FileError, Source};
use crate::rules::Degrees;

/// In all shown layers together. A tile that is drawn over several counts for each.
const MOST_CELLS: u64 = 8_000_000;
/// How many tiles from the origin a layer or a chunk may begin.
const FARTHEST: u32 = 1_000_000;

/// What the shown layers hold. Places are Tiled's own: in tiles, with rows counted downward.
pub(super) struct Painting<'a> {
    pub tilesets: Tilesets,
    pub canvas: Canvas,
    pub starts: Vec<Mark>,
    pub checkpoints: Vec<Mark>,
    pub gates: Vec<Mark>,
    source: &'a Source,
    linked: Linked,
    /// In pixels.
    cell_size: Vec2,
    /// The way in which Tiled goes along rows and columns, which tells where large tiles overlap.
    sweep: IVec2,
    layers_drawn: i32,
    cells_drawn: u64,
}

pub(super) struct Mark {
    /// The number in its name, and then its id.
    rank: (u32, u32),
    pub at: Vec2,
    pub heading: Option<Degrees>,
}

impl<'a> Painting<'a> {
    pub(super) fn of(map: &Element<'a>) -> Result<Self, FileError> {
        let (mut linked, order) = (Linked::default(), map.get("renderorder").unwrap_or_default());
        let sign = |backward: &str| if order.contains(backward) { -1 } else { 1 };
        let mut painting = Self {
            tilesets: Tilesets::read(map, &mut linked)?,
            canvas: Canvas::new(),
            starts: Vec::new(),
            checkpoints: Vec::new(),
            gates: Vec::new(),
            source: map.source,
            linked,
            cell_size: map
                .size("tilewidth", "tileheight")?
                .ok_or_else(|| map.error("the map's `tilewidth` and `tileheight` should be above 0"))?,
            sweep: IVec2::new(sign("left"), sign("up")),
            layers_drawn: 0,
            cells_drawn: 0,
        };
        painting.add_layers(map, Vec2::ZERO)?;
        painting.starts.sort_by_key(|mark| mark.rank);
        painting.checkpoints.sort_by_key(|mark| mark.rank);
        Ok(painting)
    }

    /// `offset` is in pixels.
    fn add_layers(&mut self, group: &Element, offset: Vec2) -> Result<(), FileError> {
        for layer in group.children().filter(|it| it.is("group") || it.is("layer") || it.is("objectgroup")) {
            if layer.is_shown()? == Some(false) {
                continue;
            }
            properties::check(&layer, &[])?;
            let offset = offset + layer.pair("offsetx", "offsety")?;
            if layer.is("group") {
                self.add_layers(&layer, offset)?;
            } else if layer.is("layer") {
                self.add_tiles(&layer, offset)?;
            } else {
                layer.all("object").try_for_each(|object| self.add_object(&object, offset))?;
            }
        }
        Ok(())
    }

    fn add_tiles(&mut self, layer: &Element, offset: Vec2) -> Result<(), FileError> {
        self.layers_drawn += 1;
        let Some(data) = layer.all("data").last() else { return Ok(()) };
        let (format, corner, mut chunks) =
            (Format::of(&data)?, corner_of(layer)?, data.all("chunk").peekable());
        if chunks.peek().is_some() {
            chunks.try_for_each(|chunk| {
                self.add_block(&format, &chunk, &chunk, corner + corner_of(&chunk)?, offset)
            })
        } else if data.children().next().is_some() || !data.text().trim().is_empty() {
            self.add_block(&format, &data, layer, corner, offset)
        } else {
            // The empty layer of an infinite map can claim any size.
            Ok(())
        }
    }

    /// `block` holds the tiles, and `frame` has its width and height.
    fn add_block(
        &mut self,
        format: &Format,
        block: &Element,
        frame: &Element,
        corner: IVec2,
        offset: Vec2,
    ) -> Result<(), FileError> {
        let side =
            |key| frame.whole::<usize>(key)?.ok_or_else(|| frame.error(format!("this layer has no `{key}`")));
        let (width, height, most) = (side("width")?, side("height")?, Grid::LARGEST_SIDE);
        if width.max(height) > most {
            let cause =
                format!("this layer is {width} by {height}, and a map is at most {most} tiles each way");
            return Err(frame.error(cause));
        }
        self.count_cells(frame, (width * height) as u64)?;
        let gids = format.decode(block, width * height)?;
        let mut known = None;
        for (index, gid) in gids.into_iter().enumerate().filter(|(_, gid)| !gid.is_empty()) {
            let at = corner + IVec2::new((index % width) as i32, (index / width) as i32);
            let (first, last) = match known {
                Some((previous, cover)) if previous == gid => cover,
                _ => self
                    .tilesets
                    .stamp(gid)
                    .and_then(|stamp| stamp.cover(offset, self.cell_size))
                    .map_err(|cause| self.error(at.as_vec2(), cause))?,
            };
            known = Some((gid, (first, last)));
            self.count_cells(frame, (last - first + 1).as_u64vec2().element_product() - 1)?;
            let order = [self.layers_drawn, at.y * self.sweep.y, at.x * self.sweep.x];
            for y in first.y..=last.y {
                (first.x..=last.x).for_each(|x| self.canvas.paint(at + IVec2::new(x, y), gid, order));
            }
        }
        Ok(())
    }

    fn count_cells(&mut self, layer: &Element, more: u64) -> Result<(), FileError> {
        self.cells_drawn += more;
        if self.cells_drawn > MOST_CELLS {
            return Err(layer
                .error(format!("with this layer the map is over the limit of {MOST_CELLS} cells in all")));
        }
        Ok(())
    }

    fn add_object(&mut self, element: &Element, offset: Vec2) -> Result<(), FileError> {
        if element.is_shown()? == Some(false) {
            return Ok(());
        }
        let object = Object::read(element, &self.tilesets, &mut self.linked)?;
        if object.is_hidden {
            return Ok(());
        }
        let at = (offset + element.pair("x", "y")? + object.to_center(self.cell_size)) / self.cell_size;
        if !at.is_finite() {
            return Err(element.error("this object is too far from the map"));
        }
        let role = object.role().map_err(|cause| self.error(at, cause))?;
        properties::check(element, if role == Some(Role::Start) { &["heading"] } else { &[] })?;
        let rank = (object.number.unwrap_or(u32::MAX), element.whole("id")?.unwrap_or(0));
        match role {
            Some(Role::Start) => {
                let heading = object.heading().map_err(|cause| self.error(at, cause))?;
                self.starts.push(Mark { rank, at, heading });
            }
            Some(Role::Gate) => self.gates.push(Mark { rank, at, heading: None }),
            Some(Role::Checkpoint) => self.checkpoints.push(Mark { rank, at, heading: None }),
            None => {}
        }
        Ok(())
    }

    /// Rows and columns are counted from 1, and then given as Tiled's status bar shows them.
    pub(super) fn error(&self, at: Vec2, cause: impl Display) -> FileError {
        let Vec2 { x, y } = at.floor();
        let place = if x.min(y) < 0.0 {
            format!("row y = {y}, column x = {x} in Tiled")
        } else {
            format!("row {}, column {} (x {x}, y {y} in Tiled)", y + 1.0, x + 1.0)
        };
        FileError::new(&self.source.label, format!("{place}: {cause}"))
    }
}

fn corner_of(block: &Element) -> Result<IVec2, FileError> {
    let (x, y) = (block.whole::<i32>("x")?.unwrap_or(0), block.whole::<i32>("y")?.unwrap_or(0));
    if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST {
        return Err(block.error(format!("these tiles are over {FARTHEST} from the origin of the map")));
    }
    Ok(IVec2::new(x, y))
}
