//! The player's own cars and characters.

use super::{Home, OwnFile, naming};
use crate::character::Character;
use crate::files::{FileError, Source, write_atomically};
use crate::garage::{Design, DiceCar};

pub(super) const DESIGNS: &str = "designs";
pub(super) const CHARACTERS: &str = "characters";
pub(super) const DICE_CARS: &str = "dice-cars";

/// In letters; escaping can triple them, and the name itself is kept whole inside the file.
const LONGEST_STEM: usize = 40;

impl Home {
    pub(crate) fn designs(&self) -> Vec<OwnFile> {
        self.own_files(DESIGNS, &["toml"])
    }

    pub(crate) fn characters(&self) -> Vec<OwnFile> {
        self.own_files(CHARACTERS, &["toml"])
    }

    pub(crate) fn save_design(&self, design: &Design, file: Option<&OwnFile>) -> Result<OwnFile, FileError> {
        let original = still_readable(file, Design::read_as_meant);
        let text = original.as_ref().map_or_else(|| design.to_text(), |original| design.rewrite(original));
        self.write(DESIGNS, &design.name, file.filter(|_| original.is_some()), &text)
    }

    pub(crate) fn save_character(
        &self,
        character: &Character,
        file: Option<&OwnFile>,
    ) -> Result<OwnFile, FileError> {
        let original = still_readable(file, Character::read);
        self.write(
            CHARACTERS,
            &character.name,
            file.filter(|_| original.is_some()),
            &character.to_text(original.as_ref()),
        )
    }

    pub(crate) fn dice_cars(&self) -> Vec<OwnFile> {
        self.own_files(DICE_CARS, &["toml"])
    }

    pub(crate) fn save_dice_car(&self, car: &DiceCar, file: Option<&OwnFile>) -> Result<OwnFile, FileError> {
        let original = still_readable(file, DiceCar::read);
        self.write(DICE_CARS, &car.name, file.filter(|_| original.is_some()), &car.to_text(original.as_ref()))
    }

    /// Into `file`, or else a new one that is called after `name`. Returns where it went.
    fn write(
        &self,
        folder: &str,
        name: &str,
        file: Option<&OwnFile>,
        text: &str,
    ) -> Result<OwnFile, FileError> {
        let _turn = self.take_turn()?;
        let stem: String = name.trim().chars().take(LONGEST_STEM).collect();
        let stem = if stem.is_empty() { "unnamed".to_owned() } else { naming::escape(&stem) };
        let path = file.map_or_else(
            || Ok(naming::unused(&self.folder(folder)?, &stem, "toml")),
            |file| Ok(file.0.clone()),
        )?;
        write_atomically(&path, text.as_bytes()).map(|()| OwnFile(path))
    }
}

/// The file as it now stands. One that has been made unreadable is left for its owner to mend.
fn still_readable<T>(file: Option<&OwnFile>, read: fn(&Source) -> Result<T, FileError>) -> Option<Source> {
    file?.read().ok().filter(|source| read(source).is_ok())
}
