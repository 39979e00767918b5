//! Storage on the desktop: the file system.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

use super::{Entry, Lock, Storage};

/// As on Linux.
const MOST_LINKS: usize = 40;
const LOCK: &str = ".lock";

pub(super) struct Folders;

impl Storage for Folders {
    /// `FISHTAIL_HOME`, or else the platform's folder for a program's data.
    fn home(&self) -> Option<PathBuf> {
        let chosen = std::env::var_os("FISHTAIL_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| ProjectDirs::from("", "", "fishtail").map(|folders| folders.data_dir().to_owned()))
    }

    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(match path.metadata()? {
            it if it.is_file() => Entry::File { written: it.modified()?, bytes: it.len() },
            it if it.is_dir() => Entry::Folder,
            _ => Entry::Other,
        })
    }

    fn is_occupied(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn true_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        match path.metadata() {
            Ok(file) if !file.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(file) if file.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => Ok(()),
        }
    }

    /// A link stays a link, and what it leads to is written.
    fn write(&self, path: &Path, bytes: &[u8], written: Option<SystemTime>) -> io::Result<()> {
        self.check_writable(path)?;
        // `canonicalize` would fail on a link to a file that is yet to be made.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let target = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
        let mut file = AtomicWriteFile::open(target.unwrap_or_default())?;
        file.write_all(bytes)?;
        written.map_or(Ok(()), |time| file.as_file().set_modified(time))?;
        file.commit()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    /// A file system without locks goes without.
    fn lock(&self, folder: &Path) -> Lock {
        let lock = File::options().create(true).append(true).open(folder.join(LOCK));
        Box::new(lock.ok().filter(|file| file.lock().is_ok()))
    }
}
