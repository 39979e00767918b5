//! The one way in which every command and screen tells what a file is.

use std::path::Path;

use flate2::read::GzDecoder;

use super::{FileError, STORAGE, Source, with_article};

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum FileKind {
    #[display("Burning Rubber car")]
    DiceCar,
    Design,
    Scenario,
    Arena,
    Character,
    #[display("progress file")]
    Progress,
    #[display("settings file")]
    Settings,
    #[display("players file")]
    Players,
    Career,
    Replay,
}

/// The keys that give each kind of TOML file away. The kind with the most of them wins, and the first in a tie.
const TELLTALES: [(FileKind, &[&str]); 8] = [
    (FileKind::DiceCar, &["parts", "motorcycle", "armored_wheels"]),
    (FileKind::Design, &["body", "suspension", "tires", "weapons", "plant", "engine"]),
    (FileKind::Scenario, &["cars", "arena", "goals"]),
    (FileKind::Arena, &["tiles", "headings", "checkpoints"]),
    (
        FileKind::Character,
        &["skills", "untrained", "powers", "gear", "mutations", "attributes", "extra_endurance"],
    ),
    (FileKind::Progress, &["won", "hints"]),
    (FileKind::Players, &["players", "tally", "bracket", "counted"]),
    (FileKind::Settings, &["pause", "sound", "volume", "display", "keys", "typed"]),
];

impl FileKind {
    pub(crate) const REPLAY_EXTENSION: &str = "fishtail";

    pub(crate) fn of(path: &Path) -> Result<Self, FileError> {
        if is_a_replay(path) { Ok(Self::Replay) } else { Source::read(path)?.kind() }
    }

    /// The error for a file of this kind where another was `wanted`.
    pub(crate) fn instead_of(self, wanted: Self, path: &Path) -> FileError {
        FileError::new(path.display(), format!("is {}, not {}", with_article(self), with_article(wanted)))
    }
}

/// Only a regular file is looked into, since a pipe can be read just once.
pub(crate) fn is_a_replay(path: &Path) -> bool {
    let is_packed = || STORAGE.open(path).is_ok_and(|file| GzDecoder::new(file).header().is_some());
    (STORAGE.is_file(path) && is_packed()) || has_extension(path, FileKind::REPLAY_EXTENSION)
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Source {
    /// Reads a file that has to be of one kind. One that gives nothing away is left to that kind's reader.
    pub(crate) fn read_as(path: &Path, wanted: FileKind) -> Result<Self, FileError> {
        if is_a_replay(path) {
            return Err(FileKind::Replay.instead_of(wanted, path));
        }
        let source = Self::read(path)?;
        match source.evident_kind()? {
            Some(kind) if kind != wanted => Err(kind.instead_of(wanted, path)),
            _ => Ok(source),
        }
    }

    pub(crate) fn kind(&self) -> Result<FileKind, FileError> {
        if let Some(kind) = self.evident_kind()? {
            return Ok(kind);
        }
        // A plain driver has nothing but a name.
        let table: toml::Table = self.parse()?;
        let is_plain =
            table.len() > 1 && table.keys().all(|key| ["format", "name", "about"].contains(&key.as_str()));
        let cause = "has no `body`, `parts`, `cars`, `tiles` or `skills`, so it is not a design, a scenario, an arena or a character";
        is_plain.then_some(FileKind::Character).ok_or_else(|| FileError::new(&self.label, cause))
    }

    pub(crate) fn is_a_tiled_map(&self) -> bool {
        has_extension(Path::new(&self.label), "tmx") || self.text().trim_start().starts_with('<')
    }

    fn evident_kind(&self) -> Result<Option<FileKind>, FileError> {
        let (path, text) = (Path::new(&self.label), self.text());
        let is_json = text.trim_start().starts_with('{');
        let refuse = |cause| Err(FileError::new(&self.label, cause));
        if ["tsx", "tsj", "tx", "tj"].iter().any(|it| has_extension(path, it)) {
            return refuse("is a tileset or a template of Tiled's; name the map that uses it, saved as .tmx");
        } else if has_extension(path, "tmj") || (is_json && text.contains("\"tilewidth\"")) {
            return refuse("is in Tiled's JSON format; in Tiled, save the map as .tmx");
        } else if is_json || (has_extension(path, "json") && self.parse_unversioned::<toml::Table>().is_err())
        {
            return Ok(Some(FileKind::Career));
        } else if self.is_a_tiled_map() {
            return Ok(Some(FileKind::Arena));
        }
        let table: toml::Table = self.parse()?;
        let counts =
            TELLTALES.map(|(kind, keys)| (kind, keys.iter().filter(|&&key| table.contains_key(key)).count()));
        Ok(counts.into_iter().rev().max_by_key(|it| it.1).filter(|it| it.1 > 0).map(|it| it.0))
    }
}
