//! The player's folder: settings, progress, their own designs and levels, and recorded matches.
//!
//! Screens get handles from here, and never paths.

mod arrivals;
mod backup;
mod bracket;
mod by_file;
mod careers;
mod designs;
mod drafts;
mod exports;
mod levels;
mod library;
mod naming;
mod own_file;
mod progress;
mod recorder;
mod rivals;
mod settings;
#[cfg(test)]
mod tests;

pub(crate) use arrivals::{Arrival, Incoming};
pub(crate) use backup::Imported;
pub(crate) use bracket::{Bracket, Tie};
pub(crate) use careers::{CareerFile, Slot};
pub(crate) use drafts::KeptDraft;
pub(crate) use exports::{Medium, Parcel};
pub(crate) use levels::Watch;
pub(crate) use library::{MOST_AUTOMATIC, Recording};
pub(crate) use own_file::OwnFile;
pub(crate) use progress::Progress;
pub(crate) use recorder::Recorder;
pub(crate) use rivals::{Grip, LastSetUp, Rivals, is_a_given_name, is_the_same};
pub(crate) use settings::{Display, KeyChanges, Palette, Pauses, Percent, Quality, Settings};

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{FileError, Lock, STORAGE, Source, rewrite, write_atomically};

#[derive(Clone)]
pub(crate) struct Home(PathBuf);

impl Home {
    pub(crate) fn find() -> Option<Self> {
        STORAGE.home().map(Self)
    }

    #[cfg(test)]
    pub(crate) fn at(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    /// Those with one of these extensions, in alphabetical order.
    fn files_in(&self, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|it| extensions.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
        };
        let mut all: Vec<PathBuf> =
            STORAGE.list(&self.0.join(folder)).into_iter().filter(is_wanted).collect();
        all.sort();
        all
    }

    fn own_files(&self, folder: &str, extensions: &[&str]) -> Vec<OwnFile> {
        self.files_in(folder, extensions).into_iter().map(OwnFile).collect()
    }

    /// The default, if there is no such file yet.
    fn load<T: Default + DeserializeOwned>(&self, file: &str) -> Result<T, FileError> {
        let path = self.0.join(file);
        if STORAGE.exists(&path) { Source::read(&path)?.parse() } else { Ok(T::default()) }
    }

    /// Makes a change to the file as it now stands, which another window may have written, and keeps its comments.
    /// One that cannot be read is left as it is, for its owner to mend.
    fn update<T: Default + Serialize + DeserializeOwned>(
        &self,
        file: &str,
        change: impl FnOnce(&T) -> T,
    ) -> Result<(), FileError> {
        let (_turn, path) = (self.take_turn()?, self.0.join(file));
        let before = self.load::<T>(file)?;
        let after = change(&before);
        let text = match Source::read(&path) {
            Ok(source) => rewrite(source.text(), &as_table(&before), &as_table(&after)),
            Err(_) => toml::to_string(&after).expect("it is plain data"),
        };
        write_atomically(&path, text.as_bytes())
    }

    fn take_turn(&self) -> Result<Lock, FileError> {
        Ok(STORAGE.lock(&self.folder("")?))
    }

    /// A folder inside the home, made if it is missing.
    fn folder(&self, name: &str) -> Result<PathBuf, FileError> {
        let folder = self.0.join(name);
        STORAGE
            .make_folder(&folder)
            .map_err(|cause| FileError::new(folder.display(), format!("cannot be made: {cause}")))?;
        Ok(folder)
    }
}

fn delete(file: &Path) -> Result<(), FileError> {
    STORAGE
        .remove(file)
        .map_err(|cause| FileError::new(file.display(), format!("cannot be deleted: {cause}")))
}

fn as_table(value: &impl Serialize) -> toml_edit::InlineTable {
    toml_edit::ser::to_document(value).expect("it is plain data").into_table().into_inline_table()
}
