//! The player's whole folder as one file, and back.

mod archive;
#[cfg(test)]
mod tests;

pub(super) use archive::zip;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::careers::CAREERS;
use super::designs::{CHARACTERS, DESIGNS, DICE_CARS};
use super::drafts::DRAFTS;
use super::exports::LARGEST;
use super::levels::{ARENAS, SCENARIOS, is_a_companion};
use super::library::{AUTOMATIC, KEPT};
use super::{Home, Parcel, Progress, Rivals, Settings, naming};
use crate::files::{FileError, FileKind, STORAGE, Source, Stamp, has_extension, read_bytes};
use crate::replay::EXTENSION;
use archive::{LABEL, MOST_FILES, Packed, portable, too_large, unzip};

const FOLDERS: [&str; 8] = [DESIGNS, CHARACTERS, DICE_CARS, DRAFTS, ARENAS, SCENARIOS, CAREERS, AUTOMATIC];
/// Of folders within folders, where a link could lead round in a ring.
const DEEPEST: usize = 6;

/// What came of importing a backup.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Imported {
    /// How many are new in each folder. Those at the top are under an empty name.
    pub added: BTreeMap<String, usize>,
    pub known: usize,
    /// Those that the game will not use as they are, since the player's own had their place. Each is under another name.
    pub set_aside: Vec<String>,
}

struct Import<'a> {
    home: &'a Home,
    /// The family names in each folder, so that it need not be listed again for every file.
    families: BTreeMap<PathBuf, BTreeSet<String>>,
    outcome: Imported,
}

impl Home {
    /// Everything but films.
    pub(crate) fn backup(&self) -> Result<Parcel, FileError> {
        let mut paths = self.files_in("", &["toml"]);
        paths.retain(|path| !path.ends_with(LABEL));
        FOLDERS.iter().for_each(|folder| gather(&self.0.join(folder), DEEPEST, &mut paths));
        let mut files = BTreeMap::from([(LABEL.to_owned(), (None, b"format = 1\n".to_vec()))]);
        let mut room = LARGEST;
        for path in &paths {
            let (inside, bytes) = (path.strip_prefix(&self.0).unwrap_or(path), read_bytes(path, LARGEST)?);
            room = (room.checked_sub(bytes.len() as u64).filter(|_| files.len() < MOST_FILES))
                .ok_or_else(|| FileError::new(self.0.display(), too_large()))?;
            let name: Vec<String> = inside.iter().map(|part| portable(&part.to_string_lossy())).collect();
            if files.insert(name.join("/"), (Some(Stamp::of(path).written()), bytes)).is_some() {
                return Err(FileError::new(
                    path.display(),
                    "would have another file's name in a backup; rename it",
                ));
            }
        }
        let files = files.into_iter().map(|(name, (written, bytes))| (name, written, bytes));
        let today = jiff::Zoned::now().date().to_string();
        Ok(Parcel::named(&["Fishtail backup".to_owned(), today], "zip", zip(files)))
    }

    /// Adds what is new, and replaces nothing. If the archive is at fault, none of it is taken.
    pub(super) fn import(&self, backup: &Path) -> Result<Imported, FileError> {
        let mut files =
            unzip(read_bytes(backup, LARGEST)?).map_err(|it| FileError::new(backup.display(), it))?;
        for file in files.iter().filter(|it| it.is_at_the_top() && STORAGE.exists(&self.0.join(&it.path))) {
            // One that cannot be joined is still set aside, whole, and the player is told of that.
            _ = self.join(&Source::new(file.path.display(), &String::from_utf8_lossy(&file.bytes)));
        }
        let _turn = self.take_turn()?;
        let has_recordings = !self.files_in(AUTOMATIC, &[EXTENSION]).is_empty();
        let mut import = Import { home: self, families: BTreeMap::new(), outcome: Imported::default() };
        let is_booked = |it: &mut Packed| it.is_in(CAREERS) && has_extension(&it.path, EXTENSION);
        let mut booked: Vec<Packed> = files.extract_if(.., is_booked).collect();
        for file in files {
            match file {
                _ if file.is_in(CAREERS) => import.add_career(&file, &mut booked)?,
                // Together, the two sets would be too many, and the next match would prune them.
                _ if file.is_in(AUTOMATIC) && has_recordings => import.add_to_the_kept(&file)?,
                _ => import.add(&file, &self.0.join(&file.path))?,
            }
        }
        booked.iter().try_for_each(|stray| import.add_to_the_kept(stray))?;
        Ok(import.outcome)
    }

    /// Fills in what the player's own settings, progress or records lack.
    fn join(&self, theirs: &Source) -> Result<(), FileError> {
        match theirs.kind()? {
            FileKind::Progress => {
                let mut both: Progress = theirs.parse()?;
                both.quick_duel = both.quick_duel.max(Progress::load(self)?.quick_duel);
                both.save(self)
            }
            FileKind::Settings => Settings::fill_in_from(&theirs.parse()?, self),
            FileKind::Players => {
                let mut players = Rivals::read(theirs)?.players;
                let add = |own: &mut Rivals| {
                    players.retain(|name, _| own.get(name).is_none());
                    own.players.append(&mut players);
                };
                Rivals::change(self, add).map(drop)
            }
            _ => Ok(()),
        }
    }
}

impl Import<'_> {
    fn add(&mut self, file: &Packed, usual: &Path) -> Result<(), FileError> {
        let folder = usual.parent().unwrap_or(usual);
        let list = || STORAGE.list(folder).iter().map(|it| naming::family(it)).collect();
        let is_a_new_name =
            self.families.entry(folder.to_owned()).or_insert_with(list).insert(naming::family(usual));
        if !is_a_new_name && naming::has_a_twin(usual, &file.bytes, false) {
            self.outcome.known += 1;
            return Ok(());
        }
        let path = if is_a_new_name { usual.to_owned() } else { naming::beside(usual) };
        let needs_its_name = file.is_at_the_top() || is_a_companion(usual);
        self.put(file, &path, path == usual || !needs_its_name)
    }

    fn add_to_the_kept(&mut self, file: &Packed) -> Result<(), FileError> {
        if naming::has_a_twin(&self.home.0.join(&file.path), &file.bytes, file.is_in(CAREERS)) {
            self.outcome.known += 1;
            return Ok(());
        }
        self.add(file, &self.home.0.join(KEPT).join(file.path.file_name().unwrap_or_default()))
    }

    /// It takes its match along from among the `booked`, unless it is here already.
    fn add_career(&mut self, file: &Packed, booked: &mut Vec<Packed>) -> Result<(), FileError> {
        let usual = self.home.0.join(&file.path);
        if naming::has_a_twin(&usual, &file.bytes, true) {
            self.outcome.known += 1;
            return Ok(());
        }
        let slot = self.home.free_slot().filter(|_| has_extension(&usual, "json"));
        let path = slot.clone().unwrap_or_else(|| naming::beside(&usual));
        self.put(file, &path, slot.is_some())?;
        let its_match = booked.extract_if(.., |it| it.path == file.path.with_extension(EXTENSION)).next();
        its_match.map_or(Ok(()), |it| self.put(&it, &naming::beside(&path.with_extension(EXTENSION)), true))
    }

    fn put(&mut self, file: &Packed, path: &Path, is_usable: bool) -> Result<(), FileError> {
        let written = STORAGE.make_folder(path.parent().unwrap_or(path));
        (written.and_then(|()| STORAGE.write(path, &file.bytes, file.written)))
            .map_err(|cause| FileError::new(path.display(), format!("cannot be written: {cause}")))?;
        let inside = path.strip_prefix(&self.home.0).unwrap_or(path);
        if is_usable {
            let folder = inside.parent().and_then(|it| it.iter().next()).unwrap_or_default();
            *self.outcome.added.entry(folder.to_string_lossy().into_owned()).or_default() += 1;
        } else {
            self.outcome.set_aside.push(inside.display().to_string());
        }
        Ok(())
    }
}

impl Packed {
    fn is_in(&self, folder: &str) -> bool {
        self.path.parent() == Some(Path::new(folder))
    }

    fn is_at_the_top(&self) -> bool {
        self.is_in("")
    }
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
