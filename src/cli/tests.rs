//! Every reader, on files as people save them and on seeded manglings. `FISHTAIL_MANGLINGS` asks for more of those.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use flate2::write::GzEncoder;
use rayon::prelude::*;

use super::check::kind_if_valid;
use crate::arena::Arena;
use crate::career::Career;
use crate::character::Character;
use crate::files::{FileKind, Shelf, Source, tiled_kit};
use crate::garage::{DiceCar, Sheet};
use crate::replay::Replay;
use crate::replay::narration::tell;
use crate::rules::{Dice, RuleSet};
use crate::runner::{Lineup, People, Session, read_scenario};
use crate::sim::DriverKind;

const ODD_VALUES: [&str; 16] = [
    "0",
    "-1",
    "1",
    "7",
    "255",
    "65535",
    "99999999",
    "1e30",
    "nan",
    "2.5",
    "\"\"",
    "[]",
    "{}",
    "null",
    "true",
    "\"../../龍\"",
];

/// All that a file means, if it is of the shelf's kind.
fn meaning(shelf: Shelf, source: &Source) -> String {
    match shelf {
        Shelf::Cars => format!("{:?}", Sheet::read(source, RuleSet::Cornell).ok().map(|it| it.vehicle)),
        Shelf::DiceCars => DiceCar::read(source).unwrap().to_text(None),
        Shelf::Characters => format!("{:?}", Character::read(source).unwrap()),
        Shelf::Arenas => serde_json::to_string(&Arena::read(source).unwrap()).unwrap(),
        _ => serde_json::to_string(&read_scenario(source, 0).unwrap()).unwrap(),
    }
}

#[test]
fn every_built_in_file_reads_the_same_as_windows_and_careless_typists_save_it() {
    let folder = tempfile::tempdir().unwrap();
    for shelf in [Shelf::Cars, Shelf::DiceCars, Shelf::Characters, Shelf::Arenas, Shelf::Scenarios] {
        for (name, source) in shelf.all() {
            let (path, text) = (folder.path().join(format!("{name}.toml")), source.text());
            let sloppy = text
                .replace("\n", "  \r\n")
                .replace("format = 1", "\r\nformat = 1.0\r\n")
                .replace("\"machine-gun\"", "\"Machine Gun\"");
            std::fs::write(&path, format!("\u{feff}{sloppy}\r\n\r\n")).unwrap();
            assert!(meaning(shelf, &Source::read(&path).unwrap()) == meaning(shelf, &source), "{name}");
        }
    }
}

/// One or two of its numbers, words or lines are replaced, repeated or cut.
fn mangled(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..1 + dice.pick(2) {
        let is_in_a_word = |letter: char| letter.is_alphanumeric() || "-._".contains(letter);
        let starts_a_value =
            |at: &usize| text[..*at].trim_end_matches('"').trim_end().ends_with(['=', ':', ',', '[']);
        let starts =
            text.char_indices().filter(|it| is_in_a_word(it.1)).map(|it| it.0).filter(starts_a_value);
        let Some(from) = dice.draw(starts) else { break };
        let to = text[from..].find(|it| !is_in_a_word(it)).map_or(text.len(), |length| from + length);
        let line_end = text[from..].find('\n').map_or(text.len(), |length| from + length);
        match dice.pick(12) {
            0 => text.truncate(from),
            1 => text.replace_range(from..line_end, ""),
            2 => text.insert_str(from, &format!("{}, ", &text[from..to]).repeat(300)),
            _ => text.replace_range(from..to, ODD_VALUES[dice.pick(ODD_VALUES.len())]),
        }
    }
    text
}

/// The text of a saved match between mutants.
fn saved_match() -> String {
    let mut session = Session::new(Arc::new(
        Lineup { arena: Some("glow-works".to_owned()), ..Lineup::mutant_duel(DriverKind::Veteran) }
            .setup(1)
            .unwrap(),
    ));
    for _ in 0..3 {
        session.step(Vec::new());
    }
    let bytes =
        Replay { bookmark: session.bookmark(People::default()), ..session.replay().clone() }.to_bytes();
    std::io::read_to_string(flate2::read::MultiGzDecoder::new(&bytes[..])).unwrap()
}

/// Whatever is accepted is also used for a moment.
fn read_and_use(path: &Path) {
    let play = |mut session: Session| {
        for _ in 0..3 {
            if session.verdict().is_none() {
                session.step(Vec::new());
            }
        }
    };
    let duel = |change: fn(&mut Lineup, String)| {
        let mut lineup = Lineup::plain_duel(DriverKind::Veteran);
        change(&mut lineup, path.display().to_string());
        lineup.setup(0).into_iter().for_each(|setup| play(Session::new(Arc::new(setup))));
    };
    match kind_if_valid(path, crate::rules::Rules::default()) {
        Err(error) => assert!(error.to_string().contains("mangled"), "{error}"),
        Ok(FileKind::Design) => duel(|lineup, file| lineup.seats[0].car = file),
        Ok(FileKind::Character) => duel(|lineup, file| lineup.seats[0].character = Some(file)),
        Ok(FileKind::Arena) => duel(|lineup, file| lineup.arena = Some(file)),
        Ok(FileKind::Scenario) => {
            play(Session::new(Arc::new(read_scenario(&Source::read(path).unwrap(), 0).unwrap())))
        }
        Ok(FileKind::Replay) => {
            let replay = Replay::read(path).unwrap();
            replay.frames.iter().for_each(|frame| {
                frame.events.iter().for_each(|event| drop(tell(&frame.cast(&replay.setup), event)))
            });
            Session::resume(replay).into_iter().for_each(|it| play(it.0));
        }
        Ok(FileKind::Career) => {
            let mut career = Career::read(&Source::read(path).unwrap()).unwrap();
            (0..3).for_each(|_| {
                drop(career.booking.is_none().then(|| career.play_on(crate::career::Nerve::Shrewd)))
            });
        }
        Ok(_) => {}
    }
}

#[test]
fn no_mangled_file_of_any_kind_causes_a_panic() {
    let shelved =
        |shelf: Shelf| ("toml", shelf.all().into_iter().map(|it| it.1.text().to_owned()).collect::<Vec<_>>());
    let map = tiled_kit().find(|it| it.0 == "example.tmx").unwrap().1;
    let settings = "format = 1\nvolume = { tires = 5 }\ndisplay = { scale = 150, palette = 'red-green' \
                    }\nkeys.keyboard.pause = ['KeyP']";
    let kinds = [
        shelved(Shelf::Cars),
        shelved(Shelf::DiceCars),
        shelved(Shelf::Characters),
        shelved(Shelf::Arenas),
        shelved(Shelf::Scenarios),
        ("tmx", vec![String::from_utf8_lossy(map).into_owned()]),
        ("toml", vec![settings.to_owned(), "format = 1\nwon = ['Rams']\nhints = ['wall']".to_owned()]),
        ("json", vec![include_str!("../../tests/fixtures/career-1.json").to_owned()]),
        ("fishtail", vec![saved_match()]),
    ];
    let panics = |&seed: &usize| {
        let (folder, dice, (extension, texts)) = (
            tempfile::Builder::new().prefix("mangled").tempdir().unwrap(),
            &mut Dice::seeded(seed as u64),
            &kinds[seed % kinds.len()],
        );
        tiled_kit().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        let (path, mut bytes) = (
            folder.path().join(format!("mangled.{extension}")),
            mangled(&texts[dice.pick(texts.len())], dice).into_bytes(),
        );
        if *extension == "fishtail" {
            let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packer.write_all(&bytes).unwrap();
            bytes = packer.finish().unwrap();
        }
        std::fs::write(&path, bytes).unwrap();
        std::panic::catch_unwind(|| read_and_use(&path)).is_err()
    };
    let count = std::env::var("FISHTAIL_MANGLINGS").map_or(900, |count| count.parse().unwrap());
    assert_eq!((0..count).into_par_iter().filter(panics).collect::<Vec<_>>(), [0; 0]);
}
