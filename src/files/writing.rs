//! Writing a file without harming what is there.

use std::io;
use std::path::Path;
use std::time::SystemTime;

use super::{Entry, FileError, STORAGE};

/// Tells whether a file has been written since it was last looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    /// The default, where there is no file.
    pub(crate) fn of(path: &Path) -> Self {
        match STORAGE.entry(path) {
            Ok(Entry::File { written, bytes }) => Self(Some((written, bytes))),
            _ => Self(None),
        }
    }

    pub(crate) fn written(self) -> SystemTime {
        self.0.map_or(SystemTime::UNIX_EPOCH, |it| it.0)
    }
}

/// Replaces a file whole or not at all. A link stays a link, and what it leads to is written.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    STORAGE.write(path, bytes, None).map_err(|cause| unwritable(path, cause))
}

/// For a path that a player has named: only an empty file or one that `is_expendable` may be replaced.
/// The error of that says what the file is.
pub(crate) fn check_replaceable(
    path: &Path,
    is_expendable: impl FnOnce() -> Result<(), String>,
) -> Result<(), FileError> {
    STORAGE.check_writable(path).map_err(|cause| unwritable(path, cause))?;
    if !matches!(STORAGE.entry(path), Ok(Entry::File { bytes: 1.., .. })) {
        return Ok(());
    }
    is_expendable().map_err(|what| {
        FileError::new(
            path.display(),
            format!("is {what}, and has been left alone; choose another name, or delete it first"),
        )
    })
}

fn unwritable(path: &Path, cause: io::Error) -> FileError {
    FileError::new(path.display(), format!("cannot be written: {cause}"))
}
