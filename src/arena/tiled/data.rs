//! The tiles of a layer, or of one chunk of it, in each of Tiled's layer formats.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::tileset::Gid;
use super::xml::Element;
use crate::files::FileError;

pub(super) enum Format {
    Elements,
    Csv,
    /// With its compression.
    Base64(Option<String>),
}

impl Format {
    pub(super) fn of(data: &Element) -> Result<Self, FileError> {
        match data.get("encoding").as_deref() {
            None => Ok(Self::Elements),
            Some("csv") => Ok(Self::Csv),
            Some("base64") => Ok(Self::Base64(data.get("compression").map(String::from))),
            Some(_) => Err(data.error("a layer's `encoding` is csv or base64")),
        }
    }

    /// The `count` cells in a layer's data or in a chunk. It reads at most one more, whatever is there.
    pub(super) fn decode(&self, block: &Element, count: usize) -> Result<Vec<Gid>, FileError> {
        let text = || block.text().split_whitespace().collect::<String>();
        let numbers: Vec<u32> = match self {
            Self::Elements => {
                let tiles = block.all("tile").take(count + 1);
                tiles
                    .map(|tile| tile.whole("gid").map(Option::unwrap_or_default))
                    .collect::<Result<_, _>>()?
            }
            Self::Csv => {
                let number = |digits: &str| if digits.is_empty() { Ok(0) } else { digits.parse::<u32>() };
                let numbers: Result<_, _> =
                    text().split_terminator(',').take(count + 1).map(number).collect();
                numbers.map_err(|_| block.error("this layer should be only tile numbers and commas"))?
            }
            Self::Base64(compression) => {
                let bytes = unpack(&text(), compression.as_deref(), 4 * (count as u64 + 1))
                    .map_err(|cause| block.error(format!("this layer cannot be unpacked: {cause}")))?;
                bytes.as_chunks::<4>().0.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        // Tiled leaves the rest empty where there are no tiles at all, or too few that are written as elements.
        let may_be_short = numbers.is_empty() || matches!(self, Self::Elements);
        if numbers.len() > count || (numbers.len() < count && !may_be_short) {
            let found = if numbers.len() > count { "more".to_owned() } else { numbers.len().to_string() };
            return Err(block.error(format!("this layer should have {count} tiles, and has {found}")));
        }
        Ok(numbers.into_iter().map(Gid).collect())
    }
}

fn unpack(base64: &str, compression: Option<&str>, most_bytes: u64) -> io::Result<Vec<u8>> {
    let packed = BASE64_STANDARD_NO_PAD.decode(base64.trim_end_matches('=')).map_err(io::Error::other)?;
    let unpacked: Box<dyn Read> = match compression.filter(|_| !packed.is_empty()) {
        None => Box::new(&packed[..]),
        // Tiled tells these two apart by their first bytes.
        Some("gzip" | "zlib") if packed.starts_with(&[0x1f, 0x8b]) => Box::new(GzDecoder::new(&packed[..])),
        Some("gzip" | "zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("zstd") => return unpack_zstd(&packed, most_bytes as usize),
        Some(_) => return Err(io::Error::other("its `compression` is not gzip, zlib or zstd")),
    };
    let mut bytes = Vec::new();
    unpacked.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The streaming decoder would hold back as many bytes as the file asks it to, which can be terabytes.
fn unpack_zstd(mut packed: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).map_err(io::Error::other)?;
    let so_far = BlockDecodingStrategy::UptoBytes(most_bytes);
    let is_whole = decoder.decode_blocks(&mut packed, so_far).map_err(io::Error::other)?;
    // Only the length matters of a layer that is too long.
    Ok(if is_whole { decoder.collect().unwrap_or_default() } else { vec![0; most_bytes] })
}
