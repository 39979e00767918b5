//! A text file in memory, able to point at any of its own values.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy::math::Vec2;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::kind::has_extension;
use super::names::{advice, choose};
use super::{FileError, Place, STORAGE};

const LARGEST_FILE: u64 = 2 << 20;
/// Tiled can spend a line on each tile.
const LARGEST_TILED_MAP: u64 = 32 << 20;
const LONGEST_LINE: usize = 200;
const FORMAT: u32 = 1;

/// A name as it was typed, and where.
pub(crate) type Name = Spanned<String>;

/// A count as people type it: `50` or `50.0`.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(try_from = "f64")]
pub(crate) struct Whole(pub u16);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() == 0.0 && (0.0..=f64::from(u16::MAX)).contains(&number) {
            Ok(Self(number as u16))
        } else {
            Err(format!("{number} should be a whole number from 0 to {}", u16::MAX))
        }
    }
}

#[derive(Clone)]
pub(crate) struct Source {
    /// How errors refer to the file.
    pub label: String,
    /// What the file names in it are relative to.
    pub folder: PathBuf,
    text: String,
}

impl Source {
    pub(crate) fn new(label: impl Display, text: &str) -> Self {
        Self { label: label.to_string(), folder: PathBuf::new(), text: text.to_owned() }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let limit = if has_extension(path, "tmx") { LARGEST_TILED_MAP } else { LARGEST_FILE };
        let bytes = read_bytes(path, limit)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        let source = Self { folder, ..Self::new(path.display(), &text) };
        if malformed {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(source.error_at(offset, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(source)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The file's name without folder or extension, for things that do not name themselves.
    pub(crate) fn stem(&self) -> String {
        Path::new(&self.label).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Checks the format version first, so that a newer file is not blamed for its new keys.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<Spanned<Whole>>,
        }
        let Some(format) = self.parse_unversioned::<Header>()?.format else {
            return Err(self.error_at(0, format!("the file should begin with `format = {FORMAT}`")));
        };
        super::check_format(format.get_ref().0.into(), FORMAT).map_err(|cause| self.error(&format, cause))?;
        self.parse_unversioned()
    }

    pub(crate) fn parse_unversioned<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text).map_err(|error| {
            self.error_at(error.span().map_or(0, |span| span.start), in_plain_words(error.message()))
        })
    }

    pub(crate) fn choose<N: AsRef<str>, T>(
        &self,
        what: &str,
        name: &Name,
        options: impl IntoIterator<Item = (N, T)>,
    ) -> Result<T, FileError> {
        choose(what, name.get_ref(), options).map_err(|cause| self.error(name, cause))
    }

    /// A name or description, which has to fit on one line of a screen or a terminal.
    pub(crate) fn line_of_text(&self, text: Option<&Name>) -> Result<Option<String>, FileError> {
        text.map_or(Ok(None), |text| one_line(text.get_ref()).map_err(|cause| self.error(text, cause)))
    }

    pub(crate) fn point(&self, point: &Spanned<Vec<f32>>) -> Result<Vec2, FileError> {
        match point.get_ref()[..] {
            [x, y] if x.is_finite() && y.is_finite() => Ok(Vec2::new(x, y)),
            _ => Err(self.error(point, "a position is two numbers: [x, y]")),
        }
    }

    pub(crate) fn whole_within(
        &self,
        number: Option<&Spanned<Whole>>,
        range: RangeInclusive<u16>,
    ) -> Result<Option<u16>, FileError> {
        match number {
            Some(number) if !range.contains(&number.get_ref().0) => {
                Err(self.error(number, format!("this should be from {} to {}", range.start(), range.end())))
            }
            _ => Ok(number.map(|number| number.get_ref().0)),
        }
    }

    pub(crate) fn error<T>(&self, value: &Spanned<T>, cause: impl Display) -> FileError {
        self.error_at(value.span().start, cause)
    }

    /// Where the text of a string begins: TOML drops a line break after triple quotes.
    pub(crate) fn start_of(&self, value: &Spanned<String>) -> Place {
        let quoted = &self.text[value.span()];
        let skipped = match quoted.strip_prefix("\"\"\"").or(quoted.strip_prefix("'''")) {
            Some(rest) if rest.lines().next() == Some("") => {
                quoted.find('\n').map_or(3, |line_end| line_end + 1)
            }
            Some(_) => 3,
            None => 1,
        };
        self.place(value.span().start + skipped)
    }

    pub(crate) fn error_at(&self, offset: usize, cause: impl Display) -> FileError {
        FileError::new(&self.label, cause).at(self.place(offset))
    }

    fn place(&self, offset: usize) -> Place {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Place { line: before.matches('\n').count() + 1, column }
    }
}

/// Refuses a file of over `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let (mut bytes, fail) = (Vec::new(), |cause: String| FileError::new(path.display(), cause));
    let read = STORAGE.open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| fail(format!("cannot be read: {cause}")))? as u64 > limit {
        return Err(fail(format!("is over the limit of {} MB", limit >> 20)));
    }
    Ok(bytes)
}

/// `None` if it is blank.
pub(crate) fn one_line(text: &str) -> Result<Option<String>, String> {
    let line = text.trim();
    if line.chars().count() > LONGEST_LINE || line.contains(char::is_control) {
        return Err(format!("this should be one line of at most {LONGEST_LINE} characters"));
    }
    Ok((!line.is_empty()).then(|| line.to_owned()))
}

/// Rewords serde's messages, which speak of Rust types, and suggests the nearest key.
fn in_plain_words(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.as_slice() {
        [typed, keys @ ..] if message.starts_with("unknown field") && !keys.is_empty() => {
            format!("unknown key `{typed}`; {}", advice(typed, keys))
        }
        [key] if message.starts_with("missing field") => format!("the key `{key}` is missing"),
        _ => {
            message.replace("expected f64", "expected a number").replace("expected f32", "expected a number")
        }
    }
}
