//! Makes a Tiled file fit for the `tiled` crate, which does not read tiles written as XML elements, trusts the
//! size that a layer claims, and unpacks compressed tiles without a limit.

use std::error::Error;
use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use crate::arena::Grid;
use crate::files::{FileError, Source};

const DEEPEST_NESTING: usize = 40;
/// In all layers together.
const MOST_CELLS: u64 = 8_000_000;
/// How far from the origin of an infinite map its tiles may be.
const FARTHEST_CHUNK: u64 = 1_000_000;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Pass {
    depth: usize,
    /// The cells that the layer or chunk being read should have, and that all before it had.
    claimed: u64,
    total: u64,
    is_infinite: bool,
    encoding: Option<String>,
    compression: Option<String>,
    /// Inside a layer's data, the tiles so far.
    cells: Option<String>,
}

pub(super) fn prepare(source: &Source) -> Result<Vec<u8>, FileError> {
    let (mut reader, mut writer, mut pass) =
        (Reader::from_str(source.text()), Writer::new(Vec::new()), Pass::default());
    if !source.text().trim_start().starts_with('<') {
        return Err(FileError::new(
            &source.label,
            "is not XML; in Tiled, save a map as .tmx and a tileset as .tsx",
        ));
    }
    loop {
        let outcome = match reader.read_event() {
            Ok(Event::Eof) if pass.depth == 0 => return Ok(writer.into_inner()),
            Ok(Event::Eof) => Err("the file is cut short".into()),
            Ok(event) => pass.copy(event, &mut writer),
            Err(error) => Err(error.into()),
        };
        outcome.map_err(|cause| source.error_at(reader.buffer_position(), cause))?;
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Outcome<Option<String>> {
    Ok(tag.try_get_attribute(key)?.map(|it| it.unescape_value()).transpose()?.map(String::from))
}

fn magnitude(tag: &BytesStart, key: &str) -> Outcome<u64> {
    Ok(attribute(tag, key)?.map_or(Ok(0), |number| number.parse::<i64>())?.unsigned_abs())
}

impl Pass {
    fn copy(&mut self, event: Event, out: &mut Writer<Vec<u8>>) -> Outcome {
        match (event, &mut self.cells) {
            (Event::Start(tag) | Event::Empty(tag), Some(cells)) if tag.name().0 == b"tile" => {
                cells.push_str(&attribute(&tag, "gid")?.unwrap_or_else(|| "0".to_owned()));
                cells.push(',');
            }
            (Event::End(tag), Some(_)) if tag.name().0 == b"tile" => {}
            (Event::Empty(tag), _) if matches!(tag.name().0, b"data" | b"chunk") => {
                let end = tag.to_end().into_owned();
                self.copy(Event::Start(tag), out)?;
                self.copy(Event::End(end), out)?;
            }
            // Tiled writes a color that is not set as "", which the crate refuses. The game reads no colors.
            (Event::Empty(tag), _)
                if tag.name().0 == b"property" && attribute(&tag, "type")?.as_deref() == Some("color") => {}
            (Event::Text(text), Some(cells)) => cells.push_str(text.unescape()?.trim()),
            (Event::Start(mut tag), _) => {
                self.open(&mut tag)?;
                out.write_event(Event::Start(tag))?;
            }
            (Event::End(tag), _) => {
                self.depth = self.depth.saturating_sub(1);
                if tag.name().0 == if self.is_infinite { &b"chunk"[..] } else { b"data" } {
                    out.write_event(Event::Text(BytesText::new(&self.counted_cells()?)))?;
                }
                self.cells.take_if(|_| tag.name().0 == b"data");
                out.write_event(Event::End(tag))?;
            }
            (other, _) => out.write_event(other)?,
        }
        Ok(())
    }

    fn open(&mut self, tag: &mut BytesStart) -> Outcome {
        self.depth += 1;
        match tag.name().0 {
            _ if self.depth > DEEPEST_NESTING => {
                return Err(format!("layers are nested more than {DEEPEST_NESTING} deep").into());
            }
            b"map" => self.is_infinite = magnitude(tag, "infinite")? == 1,
            b"layer" if self.is_infinite => {}
            b"layer" | b"chunk" => {
                let (width, height) = (magnitude(tag, "width")?, magnitude(tag, "height")?);
                if width.max(height) > Grid::LARGEST_SIDE as u64
                    || magnitude(tag, "x")?.max(magnitude(tag, "y")?) > FARTHEST_CHUNK
                {
                    return Err(format!(
                        "this layer is {width} by {height}, and a map is at most {} tiles each way",
                        Grid::LARGEST_SIDE
                    )
                    .into());
                }
                (self.claimed, self.total) = (width * height, self.total + width * height);
                if self.total > MOST_CELLS {
                    return Err(format!("its layers are over the limit of {MOST_CELLS} cells in all").into());
                }
            }
            b"data" => {
                (self.encoding, self.compression) =
                    (attribute(tag, "encoding")?, attribute(tag, "compression")?);
                self.cells = Some(String::new());
                if self.encoding.is_none() {
                    tag.push_attribute(("encoding", "csv"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The text of a layer or chunk, once it has proved to be as long as it claims.
    fn counted_cells(&mut self) -> Outcome<String> {
        let text = self.cells.replace(String::new()).unwrap_or_default().trim_end_matches(',').to_owned();
        let count = if self.encoding.as_deref() == Some("base64") {
            let packed = BASE64_STANDARD.decode(&text)?;
            let unpacked: Box<dyn Read> = match self.compression.as_deref() {
                Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
                Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
                Some("zstd") => Box::new(zstd::Decoder::new(&packed[..])?),
                _ => Box::new(&packed[..]),
            };
            io::copy(&mut unpacked.take(4 * (self.claimed + 1)), &mut io::sink())? / 4
        } else {
            let numbers = text.split(',').map(|number| number.trim().parse::<u32>());
            numbers
                .collect::<Result<Vec<_>, _>>()
                .map_err(|_| "the layer that ends here should be only numbers and commas")?
                .len() as u64
        };
        if count == self.claimed {
            Ok(text)
        } else {
            Err(format!("the layer that ends here should have {} tiles", self.claimed).into())
        }
    }
}
