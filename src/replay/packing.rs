//! Replays to bytes and back.

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Take, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::upgrade::Upgrader;
use super::{Bookmark, Proof, Replay, integrity};
use crate::files::check_format;
use crate::sim::{Floor, FloorChanges, Frame, Setup, State};

const FORMAT: u32 = 2;
/// In bytes, as it lies on disk.
const LARGEST: u64 = 256 << 20;
/// It may unpack to so many bytes, and so many more for each of its own. Gzip cannot pack a line that repeats the one
/// before by over 190 to 1, so this admits any match, but not a small file that would fill the memory.
const ALLOWANCE: u64 = 8 << 20;
const TIGHTEST: u64 = 200;
const NOT_A_REPLAY: &str = "is not a Fishtail replay";

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    rules_revision: u32,
    setup: Arc<Setup>,
}

/// A phase has a proof, a frame and what happened to its counters. Another line has an earlier phase's state, or the bookmark.
#[derive(Serialize, Deserialize)]
struct Line<P, F, B> {
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<F>,
    #[serde(default, skip_serializing_if = "FloorChanges::is_empty")]
    counters: FloorChanges,
    #[serde(skip_serializing_if = "Option::is_none")]
    bookmark: Option<B>,
    #[serde(skip_serializing)]
    after: Option<usize>,
    #[serde(skip_serializing)]
    state: Option<Box<State>>,
}

#[derive(Serialize)]
struct StateLine<'a> {
    after: usize,
    state: &'a State,
}

/// Packs a growing replay over and over. Gzip members can be strung together, so each phase is packed once.
#[derive(Default)]
pub(crate) struct Packer {
    packed: Vec<u8>,
    frames: usize,
    /// Of the last of those.
    floor: Floor,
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
            let counters =
                std::mem::replace(&mut self.floor, frame.counters.clone()).changes_to(frame.counters.iter());
            push_line(
                &mut text,
                &Line {
                    proof: Some(proof),
                    frame: Some(frame),
                    counters,
                    bookmark: None::<()>,
                    after: None,
                    state: None,
                },
            );
        }
        // States go together, since gzip looks back only 32 KB for one like the last.
        for (after, proof) in replay.proofs.iter().enumerate().skip(self.frames) {
            proof.state.iter().for_each(|state| push_line(&mut text, &StateLine { after, state }));
        }
        self.frames = replay.frames.len();
        self.packed.extend(gzip(&text));

        let mut ending = Vec::new();
        if bookmark.is_some() {
            push_line(
                &mut ending,
                &Line {
                    proof: None::<()>,
                    frame: None::<()>,
                    counters: FloorChanges::default(),
                    bookmark,
                    after: None,
                    state: None,
                },
            );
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
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(text).and_then(|()| packed.finish()).expect("plain data always fits in memory")
}

/// The unpacked lines of a file, one at a time.
struct Lines<R> {
    text: Take<BufReader<MultiGzDecoder<R>>>,
    limit: u64,
    line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    fn new(packed: R, size: u64) -> Result<Self, String> {
        let (unpacker, limit) = (MultiGzDecoder::new(packed), ALLOWANCE + TIGHTEST * size);
        unpacker.header().ok_or(NOT_A_REPLAY)?;
        Ok(Self { text: BufReader::new(unpacker).take(limit + 1), limit, line: Vec::new() })
    }

    /// Blank lines are passed over.
    fn next(&mut self) -> Result<Option<&[u8]>, String> {
        self.line.clear();
        while self.line.trim_ascii().is_empty() {
            self.line.clear();
            let read = self.text.read_until(b'\n', &mut self.line);
            if read.map_err(|cause| format!("is damaged or cut short: {cause}"))? == 0 {
                return Ok(None);
            } else if self.text.limit() == 0 {
                return Err(format!(
                    "unpacks to over {} MB, the limit for a file of its size",
                    self.limit >> 20
                ));
            }
        }
        Ok(Some(&self.line))
    }

    /// A replay with no phases yet, and the format of the lines to come.
    fn header(&mut self) -> Result<(Replay, u32), String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let line = self.next()?.unwrap_or_default();
        let Version { format } = serde_json::from_slice(line).map_err(|_| NOT_A_REPLAY)?;
        check_format(format, FORMAT)?;
        Ok((read_header(line).map_err(|cause| format!("is damaged in its header: {cause}"))?, format))
    }
}

/// The error is the cause, to follow the file's name.
pub(super) fn unpack(file: impl Read) -> Result<Replay, String> {
    let mut packed = Vec::new();
    file.take(LARGEST + 1).read_to_end(&mut packed).map_err(|cause| format!("cannot be read: {cause}"))?;
    if packed.len() as u64 > LARGEST {
        return Err(format!("is over the limit of {} MB", LARGEST >> 20));
    }
    let mut lines = Lines::new(&packed[..], packed.len() as u64)?;
    let (mut replay, format) = lines.header()?;
    let mut upgrader = (format == 1).then(|| Upgrader::new(&replay.setup));
    while let Some(line) = lines.next()? {
        read_line(&mut replay, line, upgrader.as_mut())
            .map_err(|cause| format!("is damaged at phase {}: {cause}", replay.frames.len()))?;
    }
    if replay.frames.is_empty() { Err("is damaged: it has no phases".to_owned()) } else { Ok(replay) }
}

pub(super) fn unpack_setup(file: impl Read) -> Option<Arc<Setup>> {
    Some(Lines::new(file, 0).ok()?.header().ok()?.0.setup)
}

fn read_header(line: &[u8]) -> Result<Replay, Box<dyn Error>> {
    let header: Header = serde_json::from_slice(line)?;
    integrity::check_setup(&header.setup)?;
    Ok(Replay { rules_revision: header.rules_revision, ..Replay::new(header.setup) })
}

fn read_line(
    replay: &mut Replay,
    line: &[u8],
    upgrader: Option<&mut Upgrader>,
) -> Result<(), Box<dyn Error>> {
    let floor = replay.frames.last().map(|last| last.counters.clone()).unwrap_or_default();
    // An old line goes back to text, since a second reader for all that a line can hold would double that code.
    let upgraded = match upgrader {
        Some(upgrader) => Some(serde_json::to_vec(&upgrader.line(serde_json::from_slice(line)?, &floor)?)?),
        None => None,
    };
    let line: Line<Proof, Frame, Bookmark> = serde_json::from_slice(upgraded.as_deref().unwrap_or(line))?;
    match line {
        _ if replay.bookmark.is_some() => return Err("it goes on past its bookmark".into()),
        Line { proof: Some(proof), frame: Some(mut frame), counters, .. } => {
            frame.counters = floor.after(counters).ok_or("it changes a counter that is not there")?;
            integrity::check_frame(&replay.setup, &frame, replay.frames.last())?;
            integrity::check_proof(&replay.setup, &proof)?;
            replay.proofs.push(proof);
            replay.frames.push(frame);
        }
        Line { after: Some(phase), state: Some(state), .. } => {
            let frame = replay.frames.get(phase).ok_or("it has the state of a phase that is not there")?;
            integrity::check_state(&replay.setup, &state, frame)?;
            replay.proofs[phase].state = Some(state);
        }
        Line { bookmark: Some(bookmark), .. } => {
            integrity::check_bookmark(replay, &bookmark)?;
            replay.bookmark = Some(bookmark);
        }
        _ => return Err("it is not a phase, a state or a bookmark".into()),
    }
    Ok(())
}
