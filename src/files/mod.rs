//! Reading and writing files: TOML, format versions, and errors that name their place.

mod builtin;
mod error;
mod names;
mod rewrite;
mod short;
mod source;

pub(crate) use builtin::{Shelf, rulebook_page, tiled_kit};
pub(crate) use error::{FileError, Place};
pub(crate) use names::{choose, in_words, sentence, title};
pub(crate) use rewrite::{rewrite, rewrite_file, table};
pub(crate) use short::ShortOr;
pub(crate) use source::{Name, Source, Whole, one_line};

use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Replaces a file whole or not at all.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| FileError::new(path.display(), format!("cannot be written: {cause}")))
}

/// The error is the cause.
pub(crate) fn check_format(found: u32, newest: u32) -> Result<(), String> {
    match found {
        0 => Err("formats are numbered from 1".to_owned()),
        _ if found > newest => {
            Err(format!("format {found} needs a newer Fishtail; this one reads format {newest}"))
        }
        _ => Ok(()),
    }
}
