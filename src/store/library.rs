//! The recorded matches in the player's folder.
//!
//! Automatic recordings are named by their date. Those that the player keeps, names or saves move to a folder
//! of their own, which is never pruned.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::naming::{escape, is_taken, unused};
use super::{Home, Parcel};
use crate::files::{FileError, STORAGE, Stamp};
use crate::replay::{EXTENSION, Replay};
use crate::sim::Setup;

pub(super) const AUTOMATIC: &str = "replays";
pub(super) const KEPT: &str = "replays/kept";
const DATE: &str = "%Y-%m-%d_%H-%M-%S";
pub(crate) const MOST_AUTOMATIC: usize = 50;
/// In bytes, well within what any file system allows.
const LONGEST_STEM: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recording {
    pub(super) path: PathBuf,
    pub kept: bool,
    /// Of the file, when it was listed.
    pub stamp: Stamp,
}

impl Recording {
    /// The name that the player gave it, if any.
    pub(crate) fn title(&self) -> Option<String> {
        (!self.is_named_by_date()).then(|| percent_decode_str(&self.stem()).decode_utf8_lossy().into_owned())
    }

    pub(crate) fn read(&self) -> Result<Replay, FileError> {
        Replay::read(&self.path)
    }

    /// A copy, byte for byte.
    pub(crate) fn parcel(&self) -> Result<Parcel, FileError> {
        Parcel::of(&self.path)
    }

    /// The same for as long as it is not changed.
    pub(crate) fn version(&self) -> impl Hash + Debug {
        (&self.path, self.stamp.written())
    }

    #[cfg(test)]
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    #[cfg(test)]
    pub(crate) fn named(file: &str) -> Self {
        Self { path: file.into(), kept: false, stamp: Stamp::default() }
    }

    pub(crate) fn delete(&self) -> Result<(), FileError> {
        super::delete(&self.path)
    }

    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn is_named_by_date(&self) -> bool {
        let stem = self.stem();
        let date = stem
            .split_once('+')
            .filter(|(_, copy)| copy.parse::<u32>().is_ok())
            .map_or(&*stem, |(date, _)| date);
        jiff::civil::DateTime::strptime(DATE, date).is_ok()
    }
}

impl Home {
    /// Newest first.
    pub(crate) fn recordings(&self) -> Vec<Recording> {
        let in_folder = |(folder, kept): (&str, bool)| {
            self.files_in(folder, &[EXTENSION]).into_iter().map(move |path| {
                let recording = Recording { stamp: Stamp::of(&path), path, kept };
                // A file that the player put here is theirs, wherever it lies.
                Recording { kept: kept || !recording.is_named_by_date(), ..recording }
            })
        };
        let mut all: Vec<Recording> =
            [(AUTOMATIC, false), (KEPT, true)].into_iter().flat_map(in_folder).collect();
        all.sort_by(|a, b| (b.stamp.written(), &b.path).cmp(&(a.stamp.written(), &a.path)));
        all
    }

    /// The latest match, series and season, each if it was left unfinished. Neither practice nor a mission displaces them.
    pub(crate) fn games_to_continue(&self) -> Vec<(Recording, Replay)> {
        let with_setup = |recording: Recording| Some((Replay::read_setup(&recording.path)?, recording));
        let mut kinds: Vec<fn(&Setup) -> bool> =
            vec![|_| true, |it| it.mission.is_none(), |it| it.series.is_some(), |it| it.season.is_some()];
        let mut found = Vec::new();
        for (setup, recording) in
            self.recordings().into_iter().filter_map(with_setup).filter(|it| !it.0.is_practice)
        {
            if kinds.extract_if(.., |is_one| is_one(&setup)).count() > 0 {
                found.extend(
                    Replay::read(&recording.path).ok().filter(Replay::can_go_on).map(|it| (recording, it)),
                );
            }
        }
        found
    }

    pub(crate) fn keep(&self, recording: &Recording) -> Result<(), FileError> {
        let _turn = self.take_turn()?;
        self.move_to_the_kept(recording)
    }

    fn move_to_the_kept(&self, recording: &Recording) -> Result<(), FileError> {
        move_file(&recording.path, &unused(&self.folder(KEPT)?, &recording.stem(), EXTENSION))
    }

    /// Naming a recording also keeps it. The name stays text: whatever a path would read in it is escaped.
    pub(crate) fn rename(&self, recording: &Recording, title: &str) -> Result<(), FileError> {
        let fail = |cause: &str| {
            Err(FileError::new(recording.path.display(), format!("cannot be renamed: {cause}")))
        };
        let (_turn, stem) = (self.take_turn()?, escape(title.trim()));
        let path = self.folder(KEPT)?.join(format!("{stem}.{EXTENSION}"));
        match stem.len() {
            0 => fail("the name is empty"),
            length if length > LONGEST_STEM => fail("the name is too long"),
            _ if path == recording.path => Ok(()),
            _ if is_taken(&path, Some(&recording.path)) => fail("another recording has that name"),
            _ => move_file(&recording.path, &path),
        }
    }

    /// Stores a match as it stands, where nothing will prune or overwrite it.
    pub(crate) fn save(&self, replay: &Replay) -> Result<(), FileError> {
        let _turn = self.take_turn()?;
        replay.write(&self.new_recording(true)?)
    }

    /// Where a new recording goes. The oldest automatic ones make room for another: by being deleted if they are over
    /// and done with, and otherwise by being kept.
    pub(super) fn new_recording(&self, is_kept: bool) -> Result<PathBuf, FileError> {
        if is_kept {
            return Ok(unused(&self.folder(KEPT)?, &now(), EXTENSION));
        }
        for old in self.recordings().iter().filter(|recording| !recording.kept).skip(MOST_AUTOMATIC - 1) {
            // One that cannot be cleared away is no reason to lose the new one.
            let _ = match Replay::read(&old.path) {
                Ok(replay) if !replay.can_go_on() => old.delete(),
                _ => self.move_to_the_kept(old),
            };
        }
        Ok(unused(&self.folder(AUTOMATIC)?, &now(), EXTENSION))
    }
}

fn now() -> String {
    jiff::Zoned::now().strftime(DATE).to_string()
}

fn move_file(from: &Path, to: &Path) -> Result<(), FileError> {
    STORAGE
        .rename(from, to)
        .map_err(|cause| FileError::new(from.display(), format!("cannot be moved: {cause}")))
}
