//! Files that leave the player's folder: what they are called, and where films go.

use std::path::Path;

use super::naming::escape;
use crate::files::{FileError, check_replaceable, has_extension, read_bytes, tiled_kit, write_atomically};
use crate::garage::Design;
use crate::replay::{EXTENSION, Replay};
use crate::sim::{PlayerId, Setup};

/// In bytes, as for a replay.
pub(super) const LARGEST: u64 = 256 << 20;
/// In letters, for each part of a name.
const LONGEST_PART: usize = 16;

/// What a film is stored as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Medium {
    Png,
    Gif,
    Mp4,
}

impl Medium {
    /// By its extension.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Png, Self::Gif, Self::Mp4]
            .into_iter()
            .find(|it| extension.eq_ignore_ascii_case(it.to_string()))
    }

    /// In pixels.
    pub(crate) fn usual_size(self) -> [u32; 2] {
        if self == Self::Gif { [640, 360] } else { [1280, 720] }
    }
}

/// A file to be downloaded, or saved where the player says.
#[derive(Clone)]
pub(crate) struct Parcel {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Parcel {
    pub(super) fn of(file: &Path) -> Result<Self, FileError> {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, bytes: read_bytes(file, LARGEST)? })
    }

    pub(crate) fn film(setup: &Setup, medium: Medium, bytes: Vec<u8>) -> Self {
        Self { name: film_name(setup, medium), bytes }
    }

    /// Such as `Ann v Bo, 0m04, for Bo.fishtail`. A match that is over is for everyone.
    pub(crate) fn turn(saved: &Replay, planner: Option<PlayerId>) -> Self {
        let (setup, seconds) = (&saved.setup, saved.last().end().0.round() as u32);
        let addressee = planner.map_or("the end".to_owned(), |it| format!("for {}", short(setup.name(it))));
        let time = format!("{}m{:02}", seconds / 60, seconds % 60);
        Self::named(&[stars(setup), time, addressee], EXTENSION, saved.to_bytes())
    }

    pub(crate) fn design(design: &Design) -> Self {
        let name = Some(design.name.trim()).filter(|it| !it.is_empty()).unwrap_or("unnamed");
        Self::named(&[name.to_owned()], "toml", design.to_text().into_bytes())
    }

    /// The tileset and the example map.
    pub(crate) fn tiled_kit() -> Self {
        let files = tiled_kit().map(|(name, bytes)| (name.to_string_lossy().into_owned(), None, bytes));
        Self { name: "Fishtail for Tiled.zip".to_owned(), bytes: super::backup::zip(files) }
    }

    pub(super) fn named(parts: &[String], extension: &str, bytes: Vec<u8>) -> Self {
        Self { name: file_name(parts, extension), bytes }
    }

    /// A replay may replace one that is over and done with. Nothing else replaces anything.
    pub(crate) fn save_as(&self, path: &Path) -> Result<(), FileError> {
        if has_extension(Path::new(&self.name), EXTENSION) {
            Replay::check_room_at(path)?;
        } else {
            check_replaceable(path, || Err("there already".to_owned()))?;
        }
        write_atomically(path, &self.bytes)
    }
}

fn file_name(parts: &[String], extension: &str) -> String {
    let parts: Vec<&str> = parts.iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
    format!("{}.{extension}", escape(&parts.join(", ")))
}

/// Such as `Ann v Bo, Bullring, 2027-01-31.gif`.
fn film_name(setup: &Setup, medium: Medium) -> String {
    let today = jiff::Zoned::now().date().to_string();
    file_name(&[stars(setup), short(&setup.arena.name), today], &medium.to_string())
}

fn short(name: &str) -> String {
    name.chars().take(LONGEST_PART).collect()
}

fn stars(setup: &Setup) -> String {
    let stars: Vec<_> = match setup.entries.len() {
        2 => setup.player_ids().collect(),
        _ => setup.humans().take(2).collect(),
    };
    stars.into_iter().map(|it| short(setup.name(it))).collect::<Vec<_>>().join(" v ")
}

#[cfg(not(target_family = "wasm"))]
impl super::Home {
    /// For `fishtail film`, which wants to know before it begins.
    pub(crate) fn new_export(&self, setup: &Setup, medium: Medium) -> Result<std::path::PathBuf, FileError> {
        self.place_for_a_film(&film_name(setup, medium))
    }

    /// Returns its name and its folder.
    pub(crate) fn keep_film(&self, film: &Parcel) -> Result<[String; 2], FileError> {
        let file = self.place_for_a_film(&film.name)?;
        write_atomically(&file, &film.bytes)?;
        Ok([file.file_name(), file.parent().map(Path::as_os_str)]
            .map(|it| it.unwrap_or_default().display().to_string()))
    }

    /// One that is not taken, in the platform's folder for videos, unless the home was chosen by hand or there is none.
    fn place_for_a_film(&self, name: &str) -> Result<std::path::PathBuf, FileError> {
        let is_usual =
            directories::ProjectDirs::from("", "", "fishtail").is_some_and(|it| it.data_dir() == self.0);
        let videos = directories::UserDirs::new().and_then(|it| Some(Self(it.video_dir()?.to_owned())));
        let folder = match videos.filter(|_| is_usual) {
            Some(videos) => videos.folder("Fishtail")?,
            None => self.folder("exports")?,
        };
        Ok(super::naming::beside(&folder.join(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Lineup;
    use crate::sim::DriverKind;

    #[test]
    fn an_export_is_named_for_its_match_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut lineup = Lineup::plain_duel(DriverKind::Human);
        lineup.seats[0].livery.name = Some("../Zoë".to_owned());
        let film = Parcel::film(&lineup.setup(0).unwrap(), Medium::Gif, b"GIF".to_vec());
        let export = || crate::store::Home::at(folder.path()).keep_film(&film).unwrap();
        let [name, place] = export();
        assert_eq!(Path::new(&place), folder.path().join("exports"));
        assert!(name.contains("Zoë v Brickbat, Bullring, 2") && Path::new(&place).join(&name).is_file());
        assert_ne!(export()[0], name);
    }
}
