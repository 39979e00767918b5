//! The files embedded in the binary.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::Path;

use include_dir::{Dir, File, include_dir};
use serde::de::DeserializeOwned;

use super::{FileError, FileKind, STORAGE, Source, choose};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

static RULEBOOK: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/rules");

/// The name and contents of each file that it takes to make an arena in Tiled.
pub(crate) fn tiled_kit() -> impl Iterator<Item = (&'static OsStr, &'static [u8])> {
    let files = LEVELS.get_dir("tiled").into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?, file.contents())))
}

/// A page of the rulebook, in Markdown.
pub(crate) fn rulebook_page(file: &str) -> Option<&'static str> {
    RULEBOOK.get_file(file)?.contents_utf8()
}

/// What a Quick duel is drawn from.
pub(crate) fn quick_duel() -> Source {
    asset("quick-duel.toml")
}

/// What the search for strong designs chooses from.
pub(crate) fn design_space() -> Source {
    asset("design-space.toml")
}

/// The weights by which the AI drives.
pub(crate) fn drivers() -> Source {
    asset("drivers.toml")
}

/// What the ace has learned: in cars, in trucks, in craft, and in cars in a knockout.
pub(crate) fn networks() -> [&'static [u8]; 4] {
    ["network.bin", "network-trucks.bin", "network-craft.bin", "network-knockout.bin"]
        .map(|name| ASSETS.get_file(name).map_or(&[][..], |it| it.contents()))
}

/// The kinds of place that maps are generated as.
pub(crate) fn map_styles() -> Source {
    asset("map-styles.toml")
}

fn asset(name: &str) -> Source {
    Source::new(name, ASSETS.get_file(name).and_then(|it| it.contents_utf8()).unwrap_or_default())
}

fn source_of(file: &File) -> Source {
    Source::new(file.path().display(), file.contents_utf8().expect("a shelf holds only text"))
}

/// A folder of built-in files of one kind.
#[derive(Clone, Copy)]
pub(crate) enum Shelf {
    Parts,
    /// With the racers, cycles, trucks and craft.
    Cars,
    DiceCars,
    /// What a new car starts from.
    Archetypes,
    Characters,
    /// With the circuits.
    Arenas,
    /// With the lessons and missions.
    Scenarios,
    Lessons,
    Missions,
    /// All that a career is made of, and the cars that only it has.
    Career,
    CareerCars,
    /// How places look, the shapes of things, the code that lights them, and the music.
    Themes,
    Models,
    Shaders,
    Music,
}

impl Shelf {
    /// Every file on the shelf under its name, in alphabetical order.
    pub(crate) fn all(self) -> Vec<(String, Source)> {
        self.files().into_iter().map(|(name, file)| (name.into_owned(), source_of(file))).collect()
    }

    fn files(self) -> Vec<(Cow<'static, str>, &'static File<'static>)> {
        let (root, folders): (_, &[&str]) = match self {
            Self::Parts => (&ASSETS, &["parts"]),
            Self::Career => (&ASSETS, &["career"]),
            Self::CareerCars => (&ASSETS, &["career/cars"]),
            Self::Themes => (&ASSETS, &["themes"]),
            Self::Models => (&ASSETS, &["models"]),
            Self::Shaders => (&ASSETS, &["shaders"]),
            Self::Music => (&ASSETS, &["music"]),
            Self::Cars => (&ASSETS, &["cars", "racers", "cycles", "trucks", "craft"]),
            Self::DiceCars => (&ASSETS, &["dice-cars"]),
            Self::Archetypes => (&ASSETS, &["archetypes"]),
            Self::Characters => (&ASSETS, &["characters"]),
            Self::Arenas => (&LEVELS, &["arenas", "circuits"]),
            Self::Lessons => (&LEVELS, &["lessons"]),
            Self::Missions => (&LEVELS, &["missions"]),
            Self::Scenarios => (&LEVELS, &["lessons", "missions", "scenarios"]),
        };
        let files = folders.iter().filter_map(|folder| root.get_dir(folder)).flat_map(Dir::files);
        let mut all: Vec<_> =
            files.filter_map(|file| Some((file.path().file_stem()?.to_string_lossy(), file))).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    }

    pub(crate) fn named(self, name: &str) -> Result<Source, String> {
        let what = match self {
            Self::Parts | Self::Career | Self::Models | Self::Shaders | Self::Music => "catalog",
            Self::Themes => "theme",
            Self::Cars | Self::Archetypes | Self::CareerCars => "car",
            Self::DiceCars => "Burning Rubber car",
            Self::Characters => "character",
            Self::Arenas => "arena",
            Self::Scenarios | Self::Lessons | Self::Missions => "scenario",
        };
        choose(what, name, self.files()).map(source_of)
    }

    /// `None` for what players cannot add to.
    fn kind(self) -> Option<FileKind> {
        match self {
            Self::Parts | Self::Career | Self::Themes | Self::Models | Self::Shaders | Self::Music => None,
            Self::Cars | Self::Archetypes | Self::CareerCars => Some(FileKind::Design),
            Self::DiceCars => Some(FileKind::DiceCar),
            Self::Characters => Some(FileKind::Character),
            Self::Arenas => Some(FileKind::Arena),
            Self::Scenarios | Self::Lessons | Self::Missions => Some(FileKind::Scenario),
        }
    }

    /// Where a player's own are kept, beside their `scenarios`, which find them there.
    fn home_folder(self) -> Option<&'static str> {
        match self {
            Self::Cars => Some("designs"),
            Self::DiceCars => Some("dice-cars"),
            Self::Characters => Some("characters"),
            Self::Arenas => Some("arenas"),
            _ => None,
        }
    }

    /// A file that the game cannot do without.
    pub(crate) fn parsed<T: DeserializeOwned>(self, name: &str) -> T {
        let source = self.named(name).expect("it is built in");
        source.parse().unwrap_or_else(|error| panic!("a built-in file is invalid: {error}"))
    }

    /// Opens a built-in name or a file in `folder`. `blame` says where an unknown name was given.
    pub(crate) fn open(
        self,
        name_or_file: &str,
        folder: &Path,
        blame: impl FnOnce(String) -> FileError,
    ) -> Result<Source, FileError> {
        let beside = folder.join(name_or_file.trim());
        let filed = self.home_folder().filter(|_| folder.ends_with("scenarios") && !STORAGE.exists(&beside));
        let filed = filed.map(|it| folder.with_file_name(it).join(name_or_file.trim()));
        let path = filed.filter(|it| STORAGE.exists(it)).unwrap_or(beside);
        match self.named(name_or_file) {
            Ok(source) => Ok(source),
            Err(_) if STORAGE.exists(&path) && !STORAGE.is_folder(&path) => {
                self.kind().map_or_else(|| Source::read(&path), |kind| Source::read_as(&path, kind))
            }
            Err(_) if STORAGE.is_folder(&path) && !name_or_file.trim().is_empty() => {
                Err(blame(format!("`{}` is a folder", path.display())))
            }
            Err(_) if name_or_file.contains(['.', '/', '\\']) => {
                Err(blame(format!("there is no file `{}`", path.display())))
            }
            Err(cause) => Err(blame(cause)),
        }
    }
}
