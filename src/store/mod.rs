//! The player's folder: settings, progress, their own designs and levels, and recorded matches.

mod careers;
mod designs;
mod levels;
mod library;
mod naming;
mod progress;
mod recorder;
mod settings;
#[cfg(test)]
#[path = "../../tests/unit/store.rs"]
mod tests;

pub(crate) use careers::Slot;
pub(crate) use levels::Watch;
pub(crate) use library::{MOST_AUTOMATIC, Recording};
pub(crate) use progress::Progress;
pub(crate) use recorder::Recorder;
pub(crate) use settings::{Display, KeyChanges, Palette, Pauses, Percent, Settings};

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{FileError, Source, write_atomically};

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

    /// A file that cannot be read is left as it is, for its owner to mend.
    fn store<T: Default + Serialize + DeserializeOwned>(
        &self,
        file: &str,
        value: &T,
    ) -> Result<(), FileError> {
        self.load::<T>(file)?;
        let text = toml::to_string(value).expect("it is plain data");
        write_atomically(&self.folder("")?.join(file), text.as_bytes())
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
