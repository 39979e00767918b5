//! The career's scenes and headlines, as they are written in `assets/career/words.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::front_page::Angle;
use super::scenes::Occasion;
use crate::files::Shelf;

#[derive(Deserialize)]
pub(crate) struct Words {
    pub newspaper: String,
    pub(super) headlines: BTreeMap<Angle, Vec<String>>,
    pub(super) scenes: BTreeMap<Occasion, Script>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    pub heading: String,
    pub text: String,
    /// Its line in the career's story.
    pub story: String,
}

impl Words {
    pub(crate) fn get() -> &'static Self {
        static WORDS: LazyLock<Words> = LazyLock::new(|| Shelf::Career.parsed("words"));
        &WORDS
    }
}

/// Fills each `{key}`, in one pass, so that braces in a player's name stay as they are.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let (key, rest) = piece.split_once('}').unwrap_or(("", piece));
        text + values.iter().find(|it| it.0 == key).map_or("", |it| it.1) + rest
    })
}
