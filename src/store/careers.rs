//! The files and slots that careers are kept in.

use std::path::{Path, PathBuf};

use super::{Home, Parcel, Recording};
use crate::career::Career;
use crate::files::{FileError, FileKind, STORAGE, Source, Stamp};
use crate::replay::{EXTENSION, Replay};

pub(super) const CAREERS: &str = "careers";
const HALL: &str = "careers/hall-of-fame";
const SLOTS: u8 = 4;

/// A career's file, which is never written over what somebody else has saved in it.
#[derive(Clone)]
pub(crate) struct CareerFile {
    path: PathBuf,
    /// As it was last read or written from here.
    seen: Stamp,
}

/// A career's file, and beside it the recording of the match that it has entered.
#[derive(Clone)]
pub(crate) struct Slot {
    home: Home,
    pub number: u8,
    file: CareerFile,
}

impl Home {
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        let file = |number| CareerFile::at(&self.0.join(CAREERS).join(format!("{number}.json")));
        (1..=SLOTS).map(move |number| Slot { home: self.clone(), number, file: file(number) })
    }

    /// The careers that were over when their slots were cleared.
    pub(crate) fn hall_of_fame(&self) -> Vec<Result<Career, FileError>> {
        self.files_in(HALL, &["json"]).iter().filter_map(|path| CareerFile::at(path).load()).collect()
    }

    /// The file of a slot that holds neither a career nor a match.
    pub(super) fn free_slot(&self) -> Option<PathBuf> {
        let is_free =
            |it: &Slot| !STORAGE.is_occupied(&it.file.path) && !STORAGE.is_occupied(&it.recording().path);
        self.slots().find(is_free).map(|it| it.file.path)
    }
}

impl CareerFile {
    pub(crate) fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: Stamp::default() }
    }

    /// `None` if there is no such file.
    pub(crate) fn load(&mut self) -> Option<Result<Career, FileError>> {
        self.seen = Stamp::of(&self.path);
        STORAGE.exists(&self.path).then(|| Career::read(&Source::read_as(&self.path, FileKind::Career)?))
    }

    pub(crate) fn save(&mut self, career: &Career) -> Result<(), FileError> {
        self.check_unchanged()?;
        career.write(&self.path)?;
        self.seen = Stamp::of(&self.path);
        Ok(())
    }

    fn check_unchanged(&self) -> Result<(), FileError> {
        let is_as_seen = [self.seen, Stamp::default()].contains(&Stamp::of(&self.path));
        let cause = "has been played on in another window, and is left as that one saved it";
        is_as_seen.then_some(()).ok_or_else(|| FileError::new(self.path.display(), cause))
    }
}

impl Slot {
    /// `None` if it is empty.
    pub(crate) fn load(&mut self) -> Option<Result<Career, FileError>> {
        self.file.load()
    }

    /// The career as another window has saved it since this one last looked, if one has.
    pub(crate) fn changed_elsewhere(&mut self) -> Option<Career> {
        self.file.check_unchanged().err()?;
        let mut fresh = self.file.clone();
        let career = fresh.load()?.ok()?;
        self.file = fresh;
        Some(career)
    }

    pub(crate) fn save(&mut self, career: &Career) -> Result<(), FileError> {
        let (_turn, _) = (self.home.take_turn()?, self.home.folder(CAREERS)?);
        self.file.save(career)
    }

    /// A career that is over moves to the hall of fame.
    pub(crate) fn clear(&self) -> Result<(), FileError> {
        self.file.check_unchanged()?;
        if self.file.clone().load().is_some_and(|it| it.is_ok_and(|it| it.is_over())) {
            self.home.keep_parcel(HALL, &Parcel::of(&self.file.path)?)?;
        }
        let files = [self.file.path.clone(), self.recording().path];
        files.iter().filter(|file| STORAGE.exists(file)).try_for_each(|file| super::delete(file))
    }

    /// Where its match is recorded while it is played.
    pub(crate) fn recording(&self) -> Recording {
        let path = self.file.path.with_extension(EXTENSION);
        Recording { stamp: Stamp::of(&path), path, kept: false }
    }

    /// `None` if no match has been recorded.
    pub(crate) fn match_so_far(&self) -> Result<Option<Replay>, FileError> {
        let path = self.recording().path;
        STORAGE.exists(&path).then(|| Replay::read(&path)).transpose()
    }

    /// Moves a recording that cannot be read to the library, so that the next match is not written over it.
    pub(crate) fn set_match_aside(&self) -> Result<(), FileError> {
        self.home.keep(&self.recording())
    }

    /// Settles the career's match if this is its end, and files it with the other replays.
    pub(crate) fn settle(&mut self, career: &mut Career, replay: &Replay) -> Result<(), FileError> {
        if career.settle(replay) {
            // For the front page. It comes first, so that a kill before the save leaves the same result to be settled.
            self.home.folder(CAREERS).and_then(|_| replay.write(&self.recording().path))?;
            self.save(career)?;
            let _turn = self.home.take_turn()?;
            replay.write(&self.home.new_recording(false)?)?;
        }
        Ok(())
    }
}
