//! The player's folder: settings and recorded matches.

mod recorder;
mod settings;

pub(crate) use recorder::Recorder;
pub(crate) use settings::{Pauses, Settings};

use std::path::PathBuf;

use crate::files::FileError;
use crate::replay;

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

    /// The recorded matches, newest first.
    pub(crate) fn replays(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.0.join("replays")).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == replay::EXTENSION));
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    /// A folder inside the home, made if it is missing.
    fn folder(&self, name: &str) -> Result<PathBuf, FileError> {
        let folder = self.0.join(name);
        std::fs::create_dir_all(&folder)
            .map_err(|cause| FileError::new(folder.display(), format!("cannot be made: {cause}")))?;
        Ok(folder)
    }
}
