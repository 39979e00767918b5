//! The player's own cars and characters, and the garage's unsaved draft.

use std::path::{Path, PathBuf};

use super::{Home, naming};
use crate::character::Character;
use crate::files::{FileError, Source, write_atomically};
use crate::garage::Design;

const DESIGNS: &str = "designs";
const CHARACTERS: &str = "characters";
const DRAFT: &str = "draft.toml";
/// In letters; escaping can triple them, and the name itself is kept whole inside the file.
const LONGEST_STEM: usize = 40;

impl Home {
    pub(crate) fn designs(&self) -> Vec<PathBuf> {
        self.files_in(DESIGNS)
    }

    pub(crate) fn characters(&self) -> Vec<PathBuf> {
        self.files_in(CHARACTERS)
    }

    pub(crate) fn save_design(&self, design: &Design, file: Option<&Path>) -> Result<PathBuf, FileError> {
        let original = still_readable(file, Design::read_as_meant);
        let text = original.as_ref().map_or_else(|| design.to_text(), |original| design.rewrite(original));
        self.write(DESIGNS, &design.name, file.filter(|_| original.is_some()), &text)
    }

    pub(crate) fn save_character(
        &self,
        character: &Character,
        file: Option<&Path>,
    ) -> Result<PathBuf, FileError> {
        let original = still_readable(file, Character::read);
        self.write(
            CHARACTERS,
            &character.name,
            file.filter(|_| original.is_some()),
            &character.to_text(original.as_ref()),
        )
    }

    /// In alphabetical order.
    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        let is_toml = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let mut all: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_toml).collect();
        all.sort();
        all
    }

    /// Into `file`, or else a new one that is called after `name`. Returns where it went.
    fn write(&self, folder: &str, name: &str, file: Option<&Path>, text: &str) -> Result<PathBuf, FileError> {
        let stem: String = name.trim().chars().take(LONGEST_STEM).collect();
        let stem = if stem.is_empty() { "unnamed".to_owned() } else { naming::escape(&stem) };
        let path = file.map_or_else(
            || Ok(naming::unused(&self.folder(folder)?, &stem, "toml")),
            |file| Ok(file.to_owned()),
        )?;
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

/// The file as it now stands. One that has been made unreadable is left for its owner to mend.
fn still_readable<T>(file: Option<&Path>, read: fn(&Source) -> Result<T, FileError>) -> Option<Source> {
    Source::read(file?).ok().filter(|source| read(source).is_ok())
}
