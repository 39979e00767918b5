//! The slots that careers are kept in.

use std::path::PathBuf;
use std::time::SystemTime;

use super::{Home, Recording};
use crate::career::Career;
use crate::files::{FileError, Source};
use crate::replay::{EXTENSION, Replay};

const CAREERS: &str = "careers";
const SLOTS: u8 = 4;

/// A career's file, and beside it the recording of the match that it has entered.
#[derive(Clone)]
pub(crate) struct Slot {
    home: Home,
    pub number: u8,
}

impl Home {
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        (1..=SLOTS).map(|number| Slot { home: self.clone(), number })
    }
}

impl Slot {
    /// `None` if it is empty.
    pub(crate) fn load(&self) -> Option<Result<Career, FileError>> {
        self.file("json").exists().then(|| Career::read(&Source::read(&self.file("json"))?))
    }

    pub(crate) fn save(&self, career: &Career) -> Result<(), FileError> {
        self.home.folder(CAREERS)?;
        career.write(&self.file("json"))
    }

    pub(crate) fn clear(&self) -> Result<(), FileError> {
        ["json", EXTENSION]
            .map(|it| self.file(it))
            .iter()
            .filter(|file| file.exists())
            .try_for_each(|file| super::delete(file))
    }

    /// Where its match is recorded while it is played.
    pub(crate) fn recording(&self) -> Recording {
        Recording { path: self.file(EXTENSION), kept: false, written: SystemTime::now() }
    }

    pub(crate) fn match_so_far(&self) -> Option<Replay> {
        Replay::read(&self.file(EXTENSION)).ok()
    }

    /// Settles the career's match if this is its end, and files it with the other replays.
    pub(crate) fn settle(&self, career: &mut Career, replay: &Replay) -> Result<(), FileError> {
        if career.settle(replay) {
            self.save(career)?;
            replay.write(&self.home.new_recording(false)?)?;
        }
        Ok(())
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.home.0.join(CAREERS).join(format!("{}.{extension}", self.number))
    }
}
