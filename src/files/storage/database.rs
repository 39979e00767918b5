//! Storage in the browser. `src/browser/database.js` holds every file in memory, and keeps the database in step.

use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Entry, Lock, Storage};

/// Only what lies in this folder outlasts the tab. `database.js` has the same name.
const HOME: &str = "fishtail";

/// Times are in milliseconds since 1970.
mod js {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./database.js")]
    extern "C" {
        pub(super) fn list(folder: &str) -> Vec<String>;
        pub(super) fn read(path: &str) -> Option<Vec<u8>>;
        pub(super) fn size(path: &str) -> u32;
        pub(super) fn written(path: &str) -> Option<f64>;
        pub(super) fn write(path: &str, bytes: &[u8], written: Option<f64>);
        pub(super) fn rename(from: &str, to: &str);
        pub(super) fn remove(path: &str);
    }
}

pub(super) struct Database;

/// With every `.` and `..` followed. There are no links.
fn key(path: &Path) -> String {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => drop(plain.pop()),
            _ => {}
        }
    }
    plain.to_string_lossy().into_owned()
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file")
}

impl Storage for Database {
    fn home(&self) -> Option<PathBuf> {
        Some(HOME.into())
    }

    /// A folder is there for as long as it holds a file.
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        let key = key(path);
        match js::written(&key) {
            Some(time) => Ok(Entry::File {
                written: SystemTime::UNIX_EPOCH + Duration::from_millis(time as u64),
                bytes: js::size(&key).into(),
            }),
            None if self.list(path).is_empty() => Err(missing()),
            None => Ok(Entry::Folder),
        }
    }

    fn is_occupied(&self, path: &Path) -> bool {
        self.exists(path)
    }

    fn true_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(key(path).into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        js::list(&key(folder)).iter().map(|name| folder.join(name)).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(js::read(&key(path)).ok_or_else(missing)?)))
    }

    fn check_writable(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The database answers later, and the page then reports any failure.
    fn write(&self, path: &Path, bytes: &[u8], written: Option<SystemTime>) -> io::Result<()> {
        let age = |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        js::write(&key(path), bytes, written.map(|time| age(time).as_millis() as f64));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        js::written(&key(from)).map(|_| js::rename(&key(from), &key(to))).ok_or_else(missing)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        js::written(&key(path)).map(|_| js::remove(&key(path))).ok_or_else(missing)
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// A tab cannot wait. The database refuses a write over what this tab has not seen.
    fn lock(&self, _: &Path) -> Lock {
        Box::new(())
    }
}
