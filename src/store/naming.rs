//! File names for things that players name.

use std::path::{Path, PathBuf};

pub(super) fn unused(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let stems = std::iter::once(stem.to_owned()).chain((2..).map(|copy| format!("{stem}+{copy}")));
    let mut paths = stems.map(|stem| folder.join(format!("{stem}.{extension}")));
    paths.find(|path| !path.exists()).expect("the names never run out")
}

/// Letters of any script stay as they are, so that the file can be found by eye.
pub(super) fn escape(title: &str) -> String {
    let is_safe =
        |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || " -_,'!()".contains(letter);
    let escaped = |letter: char| {
        if is_safe(letter) {
            letter.to_string()
        } else {
            percent_encoding::percent_encode_byte(letter as u8).to_owned()
        }
    };
    title.chars().map(escaped).collect()
}
