//! A backup as a zip file.

use std::io::{Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use jiff::tz::TimeZone;
use percent_encoding::percent_encode_byte;
use serde::de::IgnoredAny;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{DEEPEST, FOLDERS, is_hidden};
use crate::files::{Source, has_extension};
use crate::store::exports::LARGEST;

/// It marks a zip file as a backup, and has its format version.
pub(super) const LABEL: &str = "backup.toml";
pub(super) const MOST_FILES: usize = 10_000;

pub(super) struct Packed {
    /// Within the home.
    pub path: PathBuf,
    pub written: Option<SystemTime>,
    pub bytes: Vec<u8>,
}

/// With what some file system would refuse or misread escaped.
pub(super) fn portable(name: &str) -> String {
    let is_unsafe = |letter: char| letter.is_ascii_control() || "\\:*?\"<>|".contains(letter);
    name.chars()
        .map(|it| if is_unsafe(it) { percent_encode_byte(it as u8).to_owned() } else { it.to_string() })
        .collect()
}

pub(super) fn too_large() -> String {
    format!("is over a backup's limit of {MOST_FILES} files and {} MB", LARGEST >> 20)
}

/// Each file with its name and its date. Dates are in UTC, so that they mean the same on every machine.
pub(crate) fn zip(
    files: impl IntoIterator<Item = (String, Option<SystemTime>, impl AsRef<[u8]>)>,
) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, written, bytes) in files {
        let date = written.and_then(|it| {
            zip::DateTime::try_from(TimeZone::UTC.to_datetime(jiff::Timestamp::try_from(it).ok()?)).ok()
        });
        let options = SimpleFileOptions::DEFAULT.last_modified_time(date.unwrap_or(zip::DateTime::DEFAULT));
        archive.start_file(name, options).expect("the names differ");
        archive.write_all(bytes.as_ref()).expect("it fits in memory");
    }
    archive.finish().expect("it fits in memory").into_inner()
}

/// The error is the cause.
pub(super) fn unzip(bytes: Vec<u8>) -> Result<Vec<Packed>, String> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| format!("is not a zip file: {cause}"))?;
    let (mut files, mut room) = (Vec::new(), LARGEST);
    if archive.len() > MOST_FILES {
        return Err(too_large());
    }
    // Some programs on Windows part folders with backslashes.
    let name_of = |stored: &str| portable(&stored.replace('\\', "/"));
    // One that was unpacked and packed again may have everything inside one more folder.
    let labels = archive.file_names().map(name_of).filter(|it| Path::new(it).ends_with(LABEL));
    let label =
        PathBuf::from(labels.min_by_key(|it| it.len()).ok_or("is not a backup: it has no backup.toml")?);
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|cause| format!("is damaged: {cause}"))?;
        let name = name_of(entry.name());
        if entry.is_dir() || is_hidden(Path::new(&name)) {
            continue;
        }
        let path = Path::new(&name).strip_prefix(label.parent().unwrap_or(&label)).ok();
        let path = (path.filter(|it| belongs(it) && !entry.is_symlink()))
            .ok_or_else(|| format!("holds `{}`, which has no place in a player's folder", name))?;
        let mut bytes = Vec::new();
        room.checked_sub(entry.size()).ok_or_else(too_large)?;
        (&mut entry)
            .take(room + 1)
            .read_to_end(&mut bytes)
            .map_err(|it| format!("is damaged at `{name}`: {it}"))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        let date = entry.last_modified().and_then(|it| jiff::civil::DateTime::try_from(it).ok());
        let written = date.and_then(|it| Some(TimeZone::UTC.to_timestamp(it).ok()?.into()));
        if path == Path::new(LABEL) {
            let source = Source::new(LABEL, &String::from_utf8_lossy(&bytes));
            source.parse::<IgnoredAny>().map_err(|error| error.to_string())?;
        } else {
            files.push(Packed { path: path.to_owned(), written, bytes });
        }
    }
    Ok(files)
}

/// Whether it stays within the home's own folders, on every platform.
fn belongs(path: &Path) -> bool {
    let has_a_place = match path.iter().count() {
        1 => has_extension(path, "toml"),
        parts => parts <= DEEPEST + 1 && FOLDERS.iter().any(|folder| path.starts_with(folder)),
    };
    has_a_place && path.components().all(|part| matches!(part, Component::Normal(_)))
}
