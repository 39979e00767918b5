//! Where films go, and what they are called.

use std::path::{Path, PathBuf};

use super::Home;
use super::naming::{escape, unused};
use crate::files::FileError;
use crate::sim::Setup;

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

impl Home {
    /// A name that is not taken, such as `Ann v Bo, Bullring, 2027-01-31.gif`. It is in the platform's folder for videos,
    /// unless the home was chosen by hand or there is none.
    pub(crate) fn new_export(&self, setup: &Setup, medium: Medium) -> Result<PathBuf, FileError> {
        let is_usual =
            directories::ProjectDirs::from("", "", "fishtail").is_some_and(|it| it.data_dir() == self.0);
        let videos = directories::UserDirs::new().and_then(|it| Some(Self(it.video_dir()?.to_owned())));
        let folder = match videos.filter(|_| is_usual) {
            Some(videos) => videos.folder("Fishtail")?,
            None => self.folder("exports")?,
        };
        let short = |name: &str| name.chars().take(LONGEST_PART).collect::<String>();
        let stars: Vec<_> = match setup.entries.len() {
            2 => setup.player_ids().collect(),
            _ => setup.humans().take(2).collect(),
        };
        let names: Vec<String> = stars.into_iter().map(|it| short(setup.name(it))).collect();
        let parts = [names.join(" v "), short(&setup.arena.name), jiff::Zoned::now().date().to_string()];
        let parts: Vec<String> = parts.into_iter().filter(|it| !it.is_empty()).collect();
        Ok(unused(&folder, &escape(&parts.join(", ")), &medium.to_string()))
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
        let export = || Home::at(folder.path()).new_export(&lineup.setup(0).unwrap(), Medium::Gif).unwrap();
        let first = export();
        assert_eq!(first.parent().unwrap(), folder.path().join("exports"));
        assert!(first.file_name().unwrap().to_str().unwrap().contains("Zoë v Brickbat, Bullring, 2"));
        std::fs::write(&first, "").unwrap();
        assert_ne!(export(), first);
    }
}
