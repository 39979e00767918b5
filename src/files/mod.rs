//! Reading and writing files: TOML, format versions, and errors that name their place.

mod builtin;
mod error;
mod kind;
mod names;
mod rewrite;
mod short;
mod source;
mod spelling;
mod storage;
mod writing;

pub(crate) use builtin::{
    Shelf, design_space, drivers, map_styles, networks, quick_duel, rulebook_page, tiled_kit,
};
pub(crate) use error::{FileError, Place};
pub(crate) use kind::{FileKind, has_extension, is_a_replay};
pub(crate) use names::{choose, sentence, with_article};
pub(crate) use rewrite::{rewrite, rewrite_file, table};
pub(crate) use short::ShortOr;
pub(crate) use source::{Name, Source, Whole, one_line, read_bytes};
pub(crate) use spelling::{in_words, title};
pub(crate) use storage::{Entry, Lock, STORAGE};
pub(crate) use writing::{Stamp, check_replaceable, write_atomically};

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
