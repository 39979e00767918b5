//! The recording format: gzipped JSON lines, a header and then one line a phase.
//!
//! A recording grows by whole gzip members, so whatever has been written so far is a replay that plays.

mod integrity;
pub(crate) mod narration;

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::files::{self, FileError};
use crate::sim::{Frame, Order, RULES_REVISION, Setup};

pub(crate) const EXTENSION: &str = "fishtail";
const FORMAT: u32 = 1;
/// Unpacked. An hour of eight cars comes to about half of this.
const LARGEST: u64 = 512 << 20;
const LONGEST_LINE: u64 = 16 << 20;

#[derive(Clone)]
pub(crate) struct Replay {
    pub setup: Arc<Setup>,
    pub rules_revision: u32,
    /// One for each phase, from the line-up on.
    pub frames: Vec<Frame>,
    pub proofs: Vec<Proof>,
}

/// What it takes to play a phase again, and to know that it came out the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proof {
    pub orders: Vec<Order>,
    pub hash: String,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    rules_revision: u32,
    setup: Arc<Setup>,
}

#[derive(Serialize, Deserialize)]
struct Line<P, F> {
    proof: P,
    frame: F,
}

impl Replay {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        Self { setup, rules_revision: RULES_REVISION, frames: Vec::new(), proofs: Vec::new() }
    }

    pub(crate) fn last(&self) -> &Frame {
        self.frames.last().expect("a replay begins with its line-up")
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_atomically(path, &self.pack(0))
    }

    /// Adds the frames from `first` on to a file that holds those before it.
    pub(crate) fn append(&self, path: &Path, first: usize) -> Result<(), FileError> {
        let append = || OpenOptions::new().append(true).open(path)?.write_all(&self.pack(first));
        append().map_err(|cause| FileError::new(path.display(), format!("cannot be written: {cause}")))
    }

    /// Whether a file begins as every replay does.
    pub(crate) fn is_one(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| MultiGzDecoder::new(file).header().is_some())
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let fail = |cause: String| FileError::new(path.display(), cause);
        let file = File::open(path).map_err(|cause| fail(format!("cannot be read: {cause}")))?;
        let unpacked = MultiGzDecoder::new(file);
        if unpacked.header().is_none() {
            return Err(fail("is not a Fishtail replay".to_owned()));
        }
        Self::unpack(BufReader::new(unpacked.take(LARGEST))).map_err(fail)
    }

    fn unpack(mut text: BufReader<std::io::Take<impl Read>>) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let mut next_line = |place: &str| {
            let mut line = String::new();
            let read = text.by_ref().take(LONGEST_LINE).read_line(&mut line);
            match read.map_err(|cause| format!("is damaged or cut short {place}: {cause}"))? as u64 {
                _ if text.get_ref().limit() == 0 => {
                    Err(format!("unpacks to over the limit of {} MB", LARGEST >> 20))
                }
                LONGEST_LINE => Err(format!("holds over the limit of {} MB {place}", LONGEST_LINE >> 20)),
                _ => Ok(line),
            }
        };
        let first = next_line("in its header")?;
        let Version { format } = serde_json::from_str(&first).map_err(|_| "is not a Fishtail replay")?;
        if format > FORMAT {
            return Err(format!("format {format} needs a newer Fishtail; this one reads format {FORMAT}"));
        }
        let header: Header =
            serde_json::from_str(&first).map_err(|cause| format!("is damaged in its header: {cause}"))?;
        integrity::check_setup(&header.setup)
            .map_err(|cause| format!("is damaged in its header: {cause}"))?;

        let mut replay = Self { rules_revision: header.rules_revision, ..Self::new(header.setup) };
        loop {
            let place = format!("at phase {}", replay.frames.len());
            let text = next_line(&place)?;
            if text.is_empty() && !replay.frames.is_empty() {
                return Ok(replay);
            }
            let Line::<Proof, Frame> { proof, frame } =
                serde_json::from_str(&text).map_err(|cause| format!("is damaged {place}: {cause}"))?;
            integrity::check_frame(&replay.setup, &frame, replay.frames.len())
                .map_err(|cause| format!("is damaged {place}: {cause}"))?;
            replay.proofs.push(proof);
            replay.frames.push(frame);
        }
    }

    fn pack(&self, first: usize) -> Vec<u8> {
        let pack = || -> std::io::Result<Vec<u8>> {
            let mut text = Vec::new();
            if first == 0 {
                let header =
                    Header { format: FORMAT, rules_revision: self.rules_revision, setup: self.setup.clone() };
                serde_json::to_writer(&mut text, &header)?;
                writeln!(text)?;
            }
            for (proof, frame) in self.proofs.iter().zip(&self.frames).skip(first) {
                serde_json::to_writer(&mut text, &Line { proof, frame })?;
                writeln!(text)?;
            }
            let mut packed = GzEncoder::new(Vec::new(), Compression::default());
            packed.write_all(&text)?;
            packed.finish()
        };
        pack().expect("plain data always packs into memory")
    }
}
