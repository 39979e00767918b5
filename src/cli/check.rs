//! `check`: validates any of the game's files.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, heard_or_not};
#[cfg(feature = "window")]
use crate::app::check_keys;
use crate::arena::Arena;
use crate::career::Career;
use crate::character::Character;
use crate::files::{FileError, FileKind, Source, is_a_replay};
use crate::garage::{DiceCar, legal_vehicle};
use crate::replay::Replay;
use crate::rules::{Rules, rubber};
use crate::runner::read_scenario;
use crate::store::{Progress, Rivals, Settings};

/// Goes on past a bad file, so that one run reports them all.
pub(crate) fn check(out: &mut impl Write, files: &[PathBuf], rules: Rules) -> Result<(), Failure> {
    let mut bad = Vec::new();
    for file in files {
        match kind_if_valid(file, rules) {
            Ok(kind) => heard_or_not(writeln!(out, "{}: a valid {kind}", file.display()))?,
            Err(error) => bad.push(error.to_string()),
        }
    }
    if bad.is_empty() { Ok(()) } else { Err(Failure::Other(bad.join("\nerror: "))) }
}

pub(super) fn kind_if_valid(file: &Path, rules: Rules) -> Result<FileKind, FileError> {
    if is_a_replay(file) {
        return Replay::read(file).map(|_| FileKind::Replay);
    }
    let source = &Source::read(file)?;
    let kind = source.kind()?;
    match (kind, rules) {
        (FileKind::Design, Rules::Phased(rules)) => legal_vehicle(source, rules).map(drop),
        (FileKind::Design, Rules::BurningRubber) => Err(kind.instead_of(FileKind::DiceCar, file)),
        (FileKind::DiceCar, _) => DiceCar::legal_vehicle(source, rubber::Settings::default()).map(drop),
        (FileKind::Scenario, _) => read_scenario(source, 0).map(drop),
        (FileKind::Arena, _) => Arena::read(source).map(drop),
        (FileKind::Character, _) => Character::read_legal(source).map(drop),
        (FileKind::Progress, _) => source.parse::<Progress>().map(drop),
        (FileKind::Settings, _) => Settings::read(source, check_keys).map(drop),
        (FileKind::Players, _) => Rivals::read(source).map(drop),
        (FileKind::Career, _) => Career::read(source).map(drop),
        (FileKind::Replay, _) => Replay::read(file).map(drop),
    }
    .map(|()| kind)
}

/// Without the window there are no keys to know.
#[cfg(not(feature = "window"))]
fn check_keys(_: &crate::store::KeyChanges) -> Result<(), String> {
    Ok(())
}
