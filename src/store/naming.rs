//! File names for things that players name.

use std::path::{Path, PathBuf};

use crate::files::{STORAGE, read_bytes};

/// Windows takes these for devices, whatever their case and extension.
const DEVICES: [&str; 4] = ["CON", "PRN", "AUX", "NUL"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

pub(super) fn unused(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let stems = std::iter::once(stem.to_owned()).chain((2..).map(|copy| format!("{stem}+{copy}")));
    let mut paths = stems.map(|stem| folder.join(format!("{stem}.{extension}")));
    paths.find(|path| !is_taken(path, None)).expect("the names never run out")
}

/// The path itself, or one like it that is not taken.
pub(super) fn beside(path: &Path) -> PathBuf {
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    unused(path.parent().unwrap_or(path), &stem, &extension)
}

/// What a name has in common with those of its numbered copies.
pub(super) fn family(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.split('+').next().unwrap_or_default().to_owned()
}

/// Whether a file beside that path has these bytes, under a name of its family or else `any_name`.
pub(super) fn has_a_twin(path: &Path, bytes: &[u8], any_name: bool) -> bool {
    let is_a_twin = |other: &PathBuf| {
        (any_name || family(other) == family(path))
            && read_bytes(other, bytes.len() as u64).is_ok_and(|it| it == bytes)
    };
    STORAGE.list(path.parent().unwrap_or(path)).iter().any(is_a_twin)
}

/// Whether any file but `own` has that name. Case is ignored everywhere, as Windows and macOS ignore it, so that a
/// folder can be moved to them.
pub(super) fn is_taken(path: &Path, own: Option<&Path>) -> bool {
    let is_alike =
        |other: &Path| other.to_string_lossy().to_lowercase() == path.to_string_lossy().to_lowercase();
    let beside = path.parent().map(|folder| STORAGE.list(folder)).unwrap_or_default();
    beside.iter().any(|other| is_alike(other) && Some(other.as_path()) != own)
        || (STORAGE.is_occupied(path) && !own.is_some_and(is_alike))
}

fn is_a_device(title: &str) -> bool {
    let name = title.trim_end().to_uppercase();
    let is_numbered = |stem: &str| name.strip_suffix(|last| "0123456789¹²³".contains(last)) == Some(stem);
    DEVICES.contains(&name.as_str()) || NUMBERED_DEVICES.into_iter().any(is_numbered)
}

/// Letters of any script stay as they are, so that the file can be found by eye.
pub(super) fn escape(title: &str) -> String {
    let is_safe =
        |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || " -_,'!()".contains(letter);
    let is_reserved = is_a_device(title);
    let escaped = |(place, letter): (usize, char)| {
        if is_safe(letter) && !(is_reserved && place == 0) {
            letter.to_string()
        } else {
            percent_encoding::percent_encode_byte(letter as u8).to_owned()
        }
    };
    title.char_indices().map(escaped).collect()
}
