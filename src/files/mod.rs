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
pub(crate) use rewrite::rewrite;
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
