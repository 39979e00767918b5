//! Replays to bytes and back.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::{Bookmark, Proof, Replay, integrity};
use crate::files::check_format;
use crate::sim::{Frame, Setup};

const FORMAT: u32 = 1;
/// Unpacked.
const LARGEST: u64 = 256 << 20;
const NOT_A_REPLAY: &str = "is not a Fishtail replay";

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    rules_revision: u32,
    setup: Arc<Setup>,
}

/// A phase has a proof and a frame; the last line may have a bookmark instead.
#[derive(Serialize, Deserialize)]
struct Line<P, F, B> {
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<F>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bookmark: Option<B>,
}

/// Packs a growing replay over and over. Gzip members can be strung together, so each phase is packed once.
#[derive(Default)]
pub(crate) struct Packer {
    packed: Vec<u8>,
    frames: usize,
}

impl Packer {
    pub(crate) fn pack(&mut self, replay: &Replay, bookmark: Option<&Bookmark>) -> Vec<u8> {
        let mut text = Vec::new();
        if self.frames == 0 {
            push_line(
                &mut text,
                &Header {
                    format: FORMAT,
                    rules_revision: replay.rules_revision,
                    setup: replay.setup.clone(),
                },
            );
        }
        for (proof, frame) in replay.proofs.iter().zip(&replay.frames).skip(self.frames) {
            push_line(&mut text, &Line { proof: Some(proof), frame: Some(frame), bookmark: None::<()> });
        }
        self.frames = replay.frames.len();
        self.packed.extend(gzip(&text));

        let mut ending = Vec::new();
        if bookmark.is_some() {
            push_line(&mut ending, &Line { proof: None::<()>, frame: None::<()>, bookmark });
        }
        [self.packed.as_slice(), &gzip(&ending)].concat()
    }
}

fn push_line(text: &mut Vec<u8>, line: &impl Serialize) {
    serde_json::to_writer(&mut *text, line).expect("plain data always fits in memory");
    text.push(b'\n');
}

fn gzip(text: &[u8]) -> Vec<u8> {
    if text.is_empty() {
        return Vec::new();
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(text).and_then(|()| packed.finish()).expect("plain data always fits in memory")
}

/// The error is the cause, to follow the file's name.
pub(super) fn unpack(packed: impl Read) -> Result<Replay, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let unpacker = MultiGzDecoder::new(packed);
    unpacker.header().ok_or(NOT_A_REPLAY)?;
    let mut text = Vec::new();
    unpacker
        .take(LARGEST + 1)
        .read_to_end(&mut text)
        .map_err(|cause| format!("is damaged or cut short: {cause}"))?;
    if text.len() as u64 > LARGEST {
        return Err(format!("unpacks to over the limit of {} MB", LARGEST >> 20));
    }

    let mut lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    let Version { format } = serde_json::from_slice(first).map_err(|_| NOT_A_REPLAY)?;
    check_format(format, FORMAT)?;
    let mut replay = read_header(first).map_err(|cause| format!("is damaged in its header: {cause}"))?;
    for line in lines {
        read_line(&mut replay, line)
            .map_err(|cause| format!("is damaged at phase {}: {cause}", replay.frames.len()))?;
    }
    if replay.frames.is_empty() { Err("is damaged: it has no phases".to_owned()) } else { Ok(replay) }
}

fn read_header(line: &[u8]) -> Result<Replay, Box<dyn std::error::Error>> {
    let header: Header = serde_json::from_slice(line)?;
    integrity::check_setup(&header.setup)?;
    Ok(Replay { rules_revision: header.rules_revision, ..Replay::new(header.setup) })
}

fn read_line(replay: &mut Replay, line: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    match serde_json::from_slice::<Line<Proof, Frame, Bookmark>>(line)? {
        _ if replay.bookmark.is_some() => return Err("it goes on past its bookmark".into()),
        Line { proof: Some(proof), frame: Some(frame), .. } => {
            integrity::check_frame(&replay.setup, &frame, replay.frames.last())?;
            replay.proofs.push(proof);
            replay.frames.push(frame);
        }
        Line { bookmark: Some(bookmark), .. } => {
            integrity::check_bookmark(replay, &bookmark)?;
            replay.bookmark = Some(bookmark);
        }
        _ => return Err("it is neither a phase nor a bookmark".into()),
    }
    Ok(())
}
