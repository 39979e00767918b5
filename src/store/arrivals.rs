//! Files that the player brings in. Each is checked, and then kept where the game looks for its kind.

use std::path::{Path, PathBuf};

use super::backup::Imported;
use super::designs::{CHARACTERS, DESIGNS, DICE_CARS};
use super::levels::{ARENAS, SCENARIOS, is_a_companion};
use super::library::KEPT;
use super::naming::has_a_twin;
use super::{Home, Parcel, Recording, naming};
use crate::arena::Arena;
use crate::career::Career;
use crate::character::Character;
use crate::files::{FileError, FileKind, STORAGE, Source, has_extension, with_article, write_atomically};
use crate::garage::{Design, DiceCar};
use crate::replay::Replay;
use crate::runner::read_scenario;

/// A file that has been picked or dropped, and lies outside the player's folder.
pub(crate) struct Incoming(PathBuf);

pub(crate) enum Arrival {
    /// To be watched.
    Replay(Box<Replay>),
    /// A match that is played by file, with the recording of it that is here already.
    Turn(Box<Replay>, Option<Recording>),
    /// A turn that has been played here before: this is that match, as far as it has gone.
    PlayedTurn(Box<Replay>, Recording),
    Kept(FileKind, String),
    Companion,
    Backup(Imported),
}

impl Incoming {
    /// A scenario can need a map and cars, and a map its tileset, so those come first.
    pub(crate) fn in_order(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<Self> {
        let mut files: Vec<Self> = files.into_iter().map(|it| Self(it.into())).collect();
        files.sort_by_cached_key(|it| {
            (!is_a_companion(&it.0), FileKind::of(&it.0).ok() == Some(FileKind::Scenario))
        });
        files
    }

    /// Without a home, a replay can still be watched.
    pub(crate) fn take_in(&self, home: Option<&Home>) -> Result<Arrival, FileError> {
        let file = &self.0;
        let homeless = || FileError::new(file.display(), "cannot be kept, since there is no home folder");
        if has_extension(file, "zip") {
            return home.ok_or_else(homeless)?.import(file).map(Arrival::Backup);
        } else if is_a_companion(file) {
            return home.ok_or_else(homeless)?.keep_companion(file).map(|()| Arrival::Companion);
        }
        match (FileKind::of(file)?, home) {
            (FileKind::Replay, Some(home)) => home.take_in_match(file),
            (FileKind::Replay, None) => Ok(Arrival::Replay(Box::new(Replay::read(file)?))),
            (kind, _) => home.ok_or_else(homeless)?.keep_copy(file, kind).map(|it| Arrival::Kept(kind, it)),
        }
    }
}

impl Home {
    /// A saved game goes into the library, from where it can be resumed.
    fn take_in_match(&self, file: &Path) -> Result<Arrival, FileError> {
        let arrived = Box::new(Replay::read(file)?);
        if arrived.is_by_file() {
            return self.take_in_turn(arrived).map_err(|cause| FileError::new(file.display(), cause));
        } else if arrived.can_go_on() {
            self.keep_parcel(KEPT, &Parcel::of(file)?)?;
        } else {
            self.take_in_ending(&arrived)?;
        }
        Ok(Arrival::Replay(arrived))
    }

    /// Returns the name that the file gives its subject.
    fn keep_copy(&self, file: &Path, kind: FileKind) -> Result<String, FileError> {
        let (mut source, mut parcel) = (Source::read(file)?, Parcel::of(file)?);
        // It has to work from where it is going.
        source.folder = self.0.join(if kind == FileKind::Arena { ARENAS } else { SCENARIOS });
        let (folder, name) = match kind {
            FileKind::Design => (DESIGNS, Design::read_as_meant(&source)?.name),
            FileKind::DiceCar => (DICE_CARS, DiceCar::read(&source)?.name),
            FileKind::Character => (CHARACTERS, Character::read(&source)?.name),
            FileKind::Arena => (ARENAS, Arena::read(&source)?.name),
            FileKind::Scenario => (SCENARIOS, read_scenario(&source, 0).map(|_| source.stem())?),
            FileKind::Career => return self.keep_career(&source, &parcel).map(|()| source.stem()),
            FileKind::Progress | FileKind::Settings | FileKind::Players | FileKind::Replay => {
                let cause = format!("is {}, which comes in only as part of a backup", with_article(kind));
                return Err(FileError::new(file.display(), cause));
            }
        };
        // The folders are searched by extension, and a download may have been given another.
        let extension = if source.is_a_tiled_map() { "tmx" } else { "toml" };
        parcel.name = format!("{}.{extension}", source.stem().trim_end_matches(".toml"));
        self.keep_parcel(folder, &parcel).map(|()| name)
    }

    fn keep_career(&self, source: &Source, parcel: &Parcel) -> Result<(), FileError> {
        Career::read(source)?;
        let (_turn, folder) = (self.take_turn()?, self.folder(super::careers::CAREERS)?);
        if has_a_twin(&folder.join(&parcel.name), &parcel.bytes, true) {
            return Ok(());
        }
        let full = || FileError::new(&source.label, "has no room, since every slot holds a career");
        write_atomically(&self.free_slot().ok_or_else(full)?, &parcel.bytes)
    }

    /// Maps find it by its name, so it cannot be given another.
    fn keep_companion(&self, file: &Path) -> Result<(), FileError> {
        let (text, parcel) = (Source::read(file)?, Parcel::of(file)?);
        let (_turn, path) = (self.take_turn()?, self.folder(ARENAS)?.join(&parcel.name));
        match Source::read(&path) {
            Ok(own) if own.text() == text.text() => Ok(()),
            _ if STORAGE.is_occupied(&path) => Err(FileError::new(
                file.display(),
                "differs from one of that name among your arenas; rename it",
            )),
            _ => write_atomically(&path, &parcel.bytes),
        }
    }

    /// Unless it is there already.
    pub(super) fn keep_parcel(&self, folder: &str, parcel: &Parcel) -> Result<(), FileError> {
        let (_turn, mut path) = (self.take_turn()?, self.folder(folder)?.join(&parcel.name));
        if folder == KEPT {
            path.set_extension(crate::replay::EXTENSION);
        }
        match has_a_twin(&path, &parcel.bytes, false) {
            true => Ok(()),
            false => write_atomically(&naming::beside(&path), &parcel.bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::files::{Shelf, tiled_kit};

    fn bring(home: &Home, files: &[(&str, &[u8])]) -> Vec<Result<Arrival, FileError>> {
        let outside = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(outside.path().join(name), bytes).unwrap());
        let files = Incoming::in_order(files.iter().map(|it| outside.path().join(it.0)));
        files.iter().map(|it| it.take_in(Some(home))).collect()
    }

    #[test]
    fn a_design_is_kept_once_and_over_nothing_and_a_bad_one_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let (home, [one, other]) =
            (Home::at(folder.path()), ["gadfly", "bramble"].map(|it| Shelf::Cars.named(it).unwrap()));
        for (name, design) in [("car.toml", &one), ("car.toml", &one), ("car.toml.txt", &other)] {
            assert!(matches!(
                bring(&home, &[(name, design.text().as_bytes())])[0],
                Ok(Arrival::Kept(FileKind::Design, _))
            ));
        }
        let error = bring(&home, &[("bad.toml", b"format = 1\nbody = 'barge'")]).remove(0).err().unwrap();
        assert!(error.to_string().contains("bad.toml: line "), "{error}");
        let kept: Vec<String> =
            home.designs().iter().map(|it| it.read().unwrap().text().to_owned()).collect();
        assert_eq!(kept, [other.text(), one.text()]);
    }

    #[test]
    fn a_scenario_finds_the_map_and_the_car_that_came_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let (map, car) = (Shelf::Arenas.named("bullring").unwrap(), Shelf::Cars.named("gadfly").unwrap());
        let scenario = b"format = 1\narena = 'pit.toml'\ncars = [{ design = 'own.toml' }]";
        let files = [
            ("a.toml", &scenario[..]),
            ("pit.toml", map.text().as_bytes()),
            ("own.toml", car.text().as_bytes()),
        ];
        bring(&Home::at(folder.path()), &files).into_iter().for_each(|it| drop(it.unwrap()));
    }

    #[test]
    fn a_tiled_map_needs_its_tileset_brought_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let of_kind = |kind| {
            tiled_kit().map(|(name, bytes)| (name.to_str().unwrap(), bytes)).find(|it| it.0.ends_with(kind))
        };
        let [map, tileset] = [".tmx", ".tsx"].map(|it| of_kind(it).unwrap());
        assert!(bring(&home, &[map]).remove(0).err().unwrap().to_string().contains(tileset.0));
        assert!(bring(&home, &[map, tileset]).iter().all(Result::is_ok));
        assert!(Arena::read(&home.arenas()[0].read().unwrap()).is_ok());
    }
}
