//! The player's folder: settings and recorded matches.

mod designs;
mod library;
mod naming;
mod recorder;
mod settings;
#[cfg(test)]
#[path = "../../tests/unit/store.rs"]
mod tests;

pub(crate) use library::{MOST_AUTOMATIC, Recording};
pub(crate) use recorder::Recorder;
pub(crate) use settings::{Pauses, Settings};

use std::path::{Path, PathBuf};

use crate::files::FileError;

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
