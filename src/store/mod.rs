//! The player's folder: settings, progress, their own designs and levels, and recorded matches.

mod bracket;
mod careers;
mod designs;
mod drafts;
mod exports;
mod levels;
mod library;
mod naming;
mod progress;
mod recorder;
mod rivals;
mod settings;
#[cfg(test)]
mod tests;

pub(crate) use bracket::{Bracket, Tie};
pub(crate) use careers::{CareerFile, Slot};
pub(crate) use drafts::KeptDraft;
pub(crate) use exports::Medium;
pub(crate) use levels::Watch;
pub(crate) use library::{MOST_AUTOMATIC, Recording};
pub(crate) use progress::Progress;
pub(crate) use recorder::Recorder;
pub(crate) use rivals::{Grip, LastSetUp, Rivals, is_a_given_name, is_the_same};
pub(crate) use settings::{Display, KeyChanges, Palette, Pauses, Percent, Quality, Settings};

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{FileError, Source, rewrite, write_atomically};

const LOCK: &str = ".lock";

#[derive(Clone)]
pub(crate) struct Home(PathBuf);

impl Home {
    /// `FISHTAIL_HOME`, or else the platform's folder for a program's data.
    pub(crate) fn find() -> Option<Self> {
        let chosen = std::env::var_os("FISHTAIL_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || {
            directories::ProjectDirs::from("", "", "fishtail").map(|folders| folders.data_dir().to_owned())
        };
        chosen.or_else(usual).map(Self)
    }

    #[cfg(test)]
    pub(crate) fn at(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    /// Those with one of these extensions, in alphabetical order.
    fn files_in(&self, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|it| extensions.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
        };
        let mut all: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_wanted).collect();
        all.sort();
        all
    }

    /// The default, if there is no such file yet.
    fn load<T: Default + DeserializeOwned>(&self, file: &str) -> Result<T, FileError> {
        let path = self.0.join(file);
        if path.exists() { Source::read(&path)?.parse() } else { Ok(T::default()) }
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

    /// Until this is dropped, other windows wait to write. A file system without locks goes without.
    fn take_turn(&self) -> Result<Option<File>, FileError> {
        let lock = File::options().create(true).append(true).open(self.folder("")?.join(LOCK));
        Ok(lock.ok().filter(|file| file.lock().is_ok()))
    }

    /// A folder inside the home, made if it is missing.
    fn folder(&self, name: &str) -> Result<PathBuf, FileError> {
        let folder = self.0.join(name);
        std::fs::create_dir_all(&folder)
            .map_err(|cause| FileError::new(folder.display(), format!("cannot be made: {cause}")))?;
        Ok(folder)
    }
}

pub(crate) fn delete(file: &Path) -> Result<(), FileError> {
    std::fs::remove_file(file)
        .map_err(|cause| FileError::new(file.display(), format!("cannot be deleted: {cause}")))
}

fn as_table(value: &impl Serialize) -> toml_edit::InlineTable {
    toml_edit::ser::to_document(value).expect("it is plain data").into_table().into_inline_table()
}
