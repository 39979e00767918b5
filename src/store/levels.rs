//! The player's own arenas and scenarios, and noticing when they change.

use std::path::{Path, PathBuf};

use super::{Home, OwnFile, naming};
use crate::files::{FileError, STORAGE, Source, Stamp, has_extension, tiled_kit, write_atomically};

pub(super) const ARENAS: &str = "arenas";
pub(super) const SCENARIOS: &str = "scenarios";

/// A tileset or a template, which a Tiled map finds by its name.
pub(super) fn is_a_companion(file: &Path) -> bool {
    ["tsx", "tx"].iter().any(|it| has_extension(file, it))
}

/// The files of the level folders as they last stood: each with its time and its size.
#[derive(Default)]
pub(crate) struct Watch(Option<Vec<(PathBuf, Stamp)>>);

impl Watch {
    /// True the first time.
    pub(crate) fn has_changed(&mut self, home: Option<&Home>) -> bool {
        let folders = home.into_iter().flat_map(|home| {
            [ARENAS, SCENARIOS].map(|folder| home.files_in(folder, &["toml", "tmx", "tsx", "tx"]))
        });
        let now = Some(folders.flatten().map(|file| (file.clone(), Stamp::of(&file))).collect());
        std::mem::replace(&mut self.0, now) != self.0
    }
}

impl Home {
    pub(crate) fn arenas(&self) -> Vec<OwnFile> {
        self.own_files(ARENAS, &["toml", "tmx"])
    }

    pub(crate) fn scenarios(&self) -> Vec<OwnFile> {
        self.own_files(SCENARIOS, &["toml"])
    }

    /// Keeps a map that the game has made up among the player's arenas, under its own name and over nothing.
    pub(crate) fn keep_arena(&self, map: &Source) -> Result<OwnFile, FileError> {
        let file = naming::unused(&self.folder(ARENAS)?, &naming::escape(&map.label), "toml");
        write_atomically(&file, map.text().as_bytes()).map(|()| OwnFile(file))
    }

    /// Takes such a map away again, unless its file has been changed since.
    pub(crate) fn discard_arena(&self, file: &OwnFile, map: &Source) -> Result<(), FileError> {
        match file.read().is_ok_and(|it| it.text() == map.text()) {
            true => file.delete(),
            false => Ok(()),
        }
    }

    /// Puts the tileset and the example map among the player's arenas, over nothing. Says where that is.
    pub(crate) fn unpack_tiled_kit(&self) -> Result<String, FileError> {
        let folder = self.folder(ARENAS)?;
        let mut missing = tiled_kit()
            .map(|(name, bytes)| (folder.join(name), bytes))
            .filter(|(path, _)| !STORAGE.exists(path));
        missing
            .try_for_each(|(path, bytes)| write_atomically(&path, bytes))
            .map(|()| folder.display().to_string())
    }
}
