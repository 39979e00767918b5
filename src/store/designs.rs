//! The player's own cars, and the garage's unsaved draft.

use std::path::{Path, PathBuf};

use super::{Home, naming};
use crate::files::{FileError, Source, write_atomically};
use crate::garage::Design;

const FOLDER: &str = "designs";
const DRAFT: &str = "draft.toml";
/// In letters; escaping can triple them, and the name itself is kept whole inside the file.
const LONGEST_STEM: usize = 40;

impl Home {
    /// In alphabetical order.
    pub(crate) fn designs(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.0.join(FOLDER)).into_iter().flatten().flatten();
        let is_toml = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let mut all: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_toml).collect();
        all.sort();
        all
    }

    /// Writes into `file` as it now stands, comments and all, and returns where the design went. A file that
    /// has been made unreadable meanwhile is left for its owner to mend, and a new one is written.
    pub(crate) fn save_design(&self, design: &Design, file: Option<&Path>) -> Result<PathBuf, FileError> {
        let original =
            file.and_then(|file| Source::read(file).ok()).filter(|it| Design::read_as_meant(it).is_ok());
        let (path, text) = match file.zip(original) {
            Some((file, original)) => (file.to_owned(), design.rewrite(&original)),
            None => {
                let stem: String = design.name.trim().chars().take(LONGEST_STEM).collect();
                let stem = if stem.is_empty() { "car".to_owned() } else { naming::escape(&stem) };
                (naming::unused(&self.folder(FOLDER)?, &stem, "toml"), design.to_text())
            }
        };
        write_atomically(&path, text.as_bytes()).map(|()| path)
    }

    pub(crate) fn unsaved_draft(&self) -> Option<Design> {
        Design::read_as_meant(&Source::read(&self.0.join(DRAFT)).ok()?).ok()
    }

    pub(crate) fn keep_draft(&self, draft: Option<&Design>) -> Result<(), FileError> {
        let path = self.folder("")?.join(DRAFT);
        match draft {
            Some(design) => write_atomically(&path, design.to_text().as_bytes()),
            None if path.exists() => super::delete(&path),
            None => Ok(()),
        }
    }
}
