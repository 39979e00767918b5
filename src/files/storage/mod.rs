//! Where files are kept: in folders on the desktop, and in the browser's database on the web.
//!
//! Nothing else in the game reaches either of them.

#[cfg(target_family = "wasm")]
mod database;
#[cfg(not(target_family = "wasm"))]
mod folders;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[cfg(target_family = "wasm")]
pub(crate) const STORAGE: &dyn Storage = &database::Database;
#[cfg(not(target_family = "wasm"))]
pub(crate) const STORAGE: &dyn Storage = &folders::Folders;

/// What lies at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    File {
        written: SystemTime,
        bytes: u64,
    },
    Folder,
    /// A pipe or a device.
    Other,
}

/// Until it is dropped, other windows wait to write.
pub(crate) type Lock = Box<dyn Send>;

pub(crate) trait Storage {
    /// The folder of the player's own files, if there can be one.
    fn home(&self) -> Option<PathBuf>;

    /// Links are followed.
    fn entry(&self, path: &Path) -> io::Result<Entry>;

    /// Whether even a broken link lies there.
    fn is_occupied(&self, path: &Path) -> bool;

    /// The same for every path that leads to one file.
    fn true_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// What lies directly in a folder. Nothing, if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Fails as a write would, and writes nothing.
    fn check_writable(&self, path: &Path) -> io::Result<()>;

    /// Replaces a file whole or not at all. `written` gives it another date than now.
    fn write(&self, path: &Path, bytes: &[u8], written: Option<SystemTime>) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    fn lock(&self, folder: &Path) -> Lock;

    fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_ok()
    }

    fn is_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Ok(Entry::File { .. }))
    }

    fn is_folder(&self, path: &Path) -> bool {
        matches!(self.entry(path), Ok(Entry::Folder))
    }
}
