//! The player's whole folder as one zip file, and back.

use std::io::{Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use jiff::tz::TimeZone;
use serde::de::IgnoredAny;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::careers::CAREERS;
use super::designs::{CHARACTERS, DESIGNS, DICE_CARS};
use super::drafts::DRAFTS;
use super::exports::LARGEST;
use super::levels::{ARENAS, SCENARIOS};
use super::library::{AUTOMATIC, KEPT};
use super::{Home, Parcel, Progress, naming, progress};
use crate::files::{FileError, STORAGE, Source, Stamp, has_extension, read_bytes};
use crate::replay::EXTENSION;

/// It marks a zip file as a backup, and has its format version.
const LABEL: &str = "backup.toml";
const FOLDERS: [&str; 8] = [DESIGNS, CHARACTERS, DICE_CARS, DRAFTS, ARENAS, SCENARIOS, CAREERS, AUTOMATIC];
const MOST_FILES: usize = 10_000;
/// Of folders within folders, where a link could lead round in a ring.
const DEEPEST: usize = 6;

/// What came of importing a backup.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Imported {
    pub added: usize,
    pub known: usize,
    /// Those that the game will not use, since the player's own had their place. Each is under another name.
    pub set_aside: Vec<String>,
}

struct Packed {
    /// Within the home.
    path: PathBuf,
    written: Option<SystemTime>,
    bytes: Vec<u8>,
}

impl Home {
    /// Everything but films.
    pub(crate) fn backup(&self) -> Result<Parcel, FileError> {
        let mut paths = self.files_in("", &["toml"]);
        paths.retain(|path| !path.ends_with(LABEL));
        FOLDERS.iter().for_each(|folder| gather(&self.0.join(folder), DEEPEST, &mut paths));
        let mut files = vec![(LABEL.to_owned(), None, b"format = 1\n".to_vec())];
        let mut room = LARGEST;
        for path in &paths {
            let (inside, bytes) = (path.strip_prefix(&self.0).unwrap_or(path), read_bytes(path, LARGEST)?);
            room = (room.checked_sub(bytes.len() as u64).filter(|_| files.len() < MOST_FILES))
                .ok_or_else(|| FileError::new(self.0.display(), too_large()))?;
            let name: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
            files.push((name.join("/"), Some(Stamp::of(path).written()), bytes));
        }
        let today = jiff::Zoned::now().date().to_string();
        Ok(Parcel::named(&["Fishtail backup".to_owned(), today], "zip", zip(files)))
    }

    /// Adds what is new, and replaces nothing. If any of the backup is at fault, none of it is taken.
    pub(super) fn import(&self, backup: &Path) -> Result<Imported, FileError> {
        let mut files =
            unzip(read_bytes(backup, LARGEST)?).map_err(|it| FileError::new(backup.display(), it))?;
        let mut imported = Imported::default();
        if let Some(theirs) = files.extract_if(.., |it| it.path == Path::new(progress::FILE)).next() {
            let label = format!("{}: {}", backup.display(), progress::FILE);
            let theirs: Progress = Source::new(label, &String::from_utf8_lossy(&theirs.bytes)).parse()?;
            let quick_duel = theirs.quick_duel.max(Progress::load(self)?.quick_duel);
            let mut both = theirs;
            both.quick_duel = quick_duel;
            both.save(self)?;
        }
        let _turn = self.take_turn()?;
        // A career's match goes wherever the career does.
        let is_booked = |it: &mut Packed| it.path.starts_with(CAREERS) && has_extension(&it.path, EXTENSION);
        let mut booked: Vec<Packed> = files.extract_if(.., is_booked).collect();
        for file in files {
            let is_a_career = file.path.parent() == Some(Path::new(CAREERS));
            let usual = self.0.join(&file.path);
            let its_match = booked.extract_if(.., |it| it.path == file.path.with_extension(EXTENSION)).next();
            if has_a_twin(&usual, &file.bytes, is_a_career) {
                imported.known += 1;
                continue;
            }
            let is_free = !naming::is_taken(&usual, None);
            let slot = self.free_slot().filter(|_| is_a_career);
            let is_usable = slot.is_some() || (!is_a_career && (is_free || file.path.iter().count() > 1));
            let path = slot.unwrap_or_else(|| if is_free { usual } else { naming::beside(&usual) });
            file.put(&path)?;
            its_match.map_or(Ok(()), |it| it.put(&naming::beside(&path.with_extension(EXTENSION))))?;
            match is_usable {
                true => imported.added += 1,
                false => {
                    imported.set_aside.push(path.strip_prefix(&self.0).unwrap_or(&path).display().to_string())
                }
            }
        }
        for stray in booked {
            let usual = self.0.join(KEPT).join(stray.path.file_name().unwrap_or_default());
            if !has_a_twin(&usual, &stray.bytes, false) {
                stray.put(&naming::beside(&usual))?;
            }
        }
        Ok(imported)
    }
}

impl Packed {
    fn put(&self, path: &Path) -> Result<(), FileError> {
        let written = STORAGE.make_folder(path.parent().unwrap_or(path));
        (written.and_then(|()| STORAGE.write(path, &self.bytes, self.written)))
            .map_err(|cause| FileError::new(path.display(), format!("cannot be written: {cause}")))
    }
}

/// Whether a file beside that path has these bytes, under its name, a numbered copy's, or else `any_name`.
pub(super) fn has_a_twin(path: &Path, bytes: &[u8], any_name: bool) -> bool {
    let stem = |it: &Path| Some(it.file_stem()?.to_str()?.split('+').next()?.to_lowercase());
    let is_a_twin = |other: &PathBuf| {
        (any_name || stem(other) == stem(path))
            && read_bytes(other, bytes.len() as u64).is_ok_and(|it| it == bytes)
    };
    STORAGE.list(path.parent().unwrap_or(path)).iter().any(is_a_twin)
}

/// Hidden files are left out: they are the system's, or what a cut-off write left behind.
fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in STORAGE.list(folder).into_iter().filter(|it| !is_hidden(it)) {
        if STORAGE.is_file(&path) {
            files.push(path);
        } else if depth > 1 {
            gather(&path, depth - 1, files);
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn too_large() -> String {
    format!("is over a backup's limit of {MOST_FILES} files and {} MB", LARGEST >> 20)
}

/// Each file with its name and its date. Dates are in UTC, so that they mean the same on every machine.
pub(super) fn zip(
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
fn unzip(bytes: Vec<u8>) -> Result<Vec<Packed>, String> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| format!("is not a zip file: {cause}"))?;
    let (mut files, mut room) = (Vec::new(), LARGEST);
    if archive.len() > MOST_FILES {
        return Err(too_large());
    }
    // One that was unpacked and packed again may have everything inside one more folder.
    let labels = archive.file_names().filter(|it| Path::new(it).ends_with(LABEL));
    let label =
        PathBuf::from(labels.min_by_key(|it| it.len()).ok_or("is not a backup: it has no backup.toml")?);
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|cause| format!("is damaged: {cause}"))?;
        let name = entry.name().to_owned();
        if entry.is_dir() || is_hidden(Path::new(&name)) {
            continue;
        }
        let path = Path::new(&name).strip_prefix(label.parent().unwrap_or(&label)).ok();
        let path = (path.filter(|it| belongs(it) && !entry.is_symlink())).ok_or_else(|| {
            format!("holds `{}`, which has no place in a player's folder", name.escape_debug())
        })?;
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
    let is_plain = |part: Component| match part {
        Component::Normal(name) => {
            !name.to_string_lossy().contains(|it: char| "\\:".contains(it) || it.is_control())
        }
        _ => false,
    };
    let has_a_place = match path.iter().count() {
        1 => has_extension(path, "toml"),
        parts => parts <= DEEPEST + 1 && FOLDERS.iter().any(|folder| path.starts_with(folder)),
    };
    has_a_place && path.components().all(is_plain)
}

#[cfg(test)]
mod tests;
