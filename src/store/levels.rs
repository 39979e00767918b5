//! The player's own arenas and scenarios, and noticing when they change.

use std::path::{Path, PathBuf};

use super::{Home, naming};
use crate::files::{FileError, Source, Stamp, tiled_kit, write_atomically};

const ARENAS: &str = "arenas";
const SCENARIOS: &str = "scenarios";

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
    pub(crate) fn arenas(&self) -> Vec<PathBuf> {
        self.files_in(ARENAS, &["toml", "tmx"])
    }

    pub(crate) fn scenarios(&self) -> Vec<PathBuf> {
        self.files_in(SCENARIOS, &["toml"])
    }

    /// Keeps a map that the game has made up among the player's arenas, under its own name and over nothing.
    pub(crate) fn keep_arena(&self, map: &Source) -> Result<PathBuf, FileError> {
        let file = naming::unused(&self.folder(ARENAS)?, &naming::escape(&map.label), "toml");
        write_atomically(&file, map.text().as_bytes()).map(|()| file)
    }

    /// Takes such a map away again, unless its file has been changed since.
    pub(crate) fn discard_arena(&self, file: &Path, map: &Source) -> Result<(), FileError> {
        match Source::read(file).is_ok_and(|it| it.text() == map.text()) {
            true => std::fs::remove_file(file).map_err(|cause| FileError::new(file.display(), cause)),
            false => Ok(()),
        }
    }

    /// Puts the tileset and the example map among the player's arenas, over nothing. Returns the folder.
    pub(crate) fn unpack_tiled_kit(&self) -> Result<PathBuf, FileError> {
        let folder = self.folder(ARENAS)?;
        let mut missing =
            tiled_kit().map(|(name, bytes)| (folder.join(name), bytes)).filter(|(path, _)| !path.exists());
        missing.try_for_each(|(path, bytes)| write_atomically(&path, bytes)).map(|()| folder.clone())
    }
}
