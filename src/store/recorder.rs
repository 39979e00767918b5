//! Keeps a match's replay file up to date as it is played.

use std::path::PathBuf;

use super::Home;
use crate::files::FileError;
use crate::replay::{EXTENSION, Replay};

/// The most phases that a killed process loses.
const PHASES_A_WRITE: usize = 10;

pub(crate) struct Recorder {
    home: Home,
    /// Chosen at the first write.
    path: Option<PathBuf>,
    written: usize,
}

impl Recorder {
    pub(crate) fn new(home: Home) -> Self {
        Self { home, path: None, written: 0 }
    }

    /// Writes every few phases, and when the match ends.
    pub(crate) fn keep_up(&mut self, replay: &Replay) -> Result<(), FileError> {
        let due = replay.frames.len() >= self.written + PHASES_A_WRITE || replay.last().verdict.is_some();
        if due { self.flush(replay) } else { Ok(()) }
    }

    /// A match in which no phase was played leaves no file.
    pub(crate) fn flush(&mut self, replay: &Replay) -> Result<(), FileError> {
        if replay.frames.len() <= self.written.max(1) {
            return Ok(());
        }
        let first = std::mem::replace(&mut self.written, replay.frames.len());
        let path = self.path.take().map_or_else(|| self.fresh_path(), Ok)?;
        // Written whole, a finished match packs much smaller than it does in pieces.
        let whole = first == 0 || replay.last().verdict.is_some();
        let outcome = if whole {
            replay.write(&path)
        } else {
            replay.append(&path, first).or_else(|_| replay.write(&path))
        };
        self.path = Some(path);
        outcome
    }

    fn fresh_path(&self) -> Result<PathBuf, FileError> {
        let (folder, now) =
            (self.home.folder("replays")?, jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string());
        let names = std::iter::once(now.clone()).chain((2..).map(|copy| format!("{now}_{copy}")));
        let mut paths = names.map(|name| folder.join(name).with_extension(EXTENSION));
        Ok(paths.find(|path| !path.exists()).expect("the names never run out"))
    }
}
