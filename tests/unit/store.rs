//! The library of recordings never loses what a player has kept.

use std::sync::Arc;

use tempfile::TempDir;

use super::{Home, MOST_AUTOMATIC, Recorder, Recording, Watch};
use crate::arena::Arena;
use crate::files::Source;
use crate::runner::{Lineup, Session};
use crate::sim::DriverKind;

fn home() -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(&folder.path().join("home"));
    (folder, home)
}

fn record(home: &Home, resumed_from: Option<&Recording>) {
    let mut session = Session::new(Arc::new(Lineup::quick_duel(DriverKind::Veteran).setup(0).unwrap()));
    session.step(Vec::new());
    Recorder::new(home.clone(), resumed_from)
        .write(session.replay(), session.bookmark(Default::default()).as_ref())
        .unwrap();
}

fn automatic(home: &Home) -> Vec<Recording> {
    home.recordings().into_iter().filter(|recording| !recording.kept).collect()
}

#[test]
fn only_automatic_recordings_that_were_not_kept_are_pruned() {
    let (_folder, home) = home();
    record(&home, None);
    home.keep(&automatic(&home)[0]).unwrap();
    record(&home, None);
    home.rename(&automatic(&home)[0], "Best").unwrap();
    std::fs::write(home.0.join("replays/from a friend.fishtail"), "unreadable").unwrap();
    (0..MOST_AUTOMATIC + 3).for_each(|_| record(&home, None));
    assert_eq!((automatic(&home).len(), home.recordings().len()), (MOST_AUTOMATIC, MOST_AUTOMATIC + 3));
}

#[test]
fn a_name_stays_text_and_never_leaves_the_folder() {
    let (_folder, home) = home();
    record(&home, None);
    for title in ["../../outside", "C:\\win? 100% <yes>", "決闘 №1", ".", "a.b+2"] {
        home.rename(&home.recordings()[0], title).unwrap();
        let [renamed] = &home.recordings()[..] else { panic!("`{title}` is still in the library") };
        assert_eq!((renamed.title().as_deref(), renamed.kept), (Some(title), true));
    }
}

#[test]
fn renaming_never_overwrites_another_recording() {
    let (_folder, home) = home();
    for succeeds in [true, false] {
        record(&home, None);
        assert_eq!(home.rename(&automatic(&home)[0], "Final").is_ok(), succeeds);
    }
    assert!(home.rename(&automatic(&home)[0], "  ").is_err());
    assert_eq!(home.recordings().len(), 2);
}

#[test]
fn a_resumed_match_goes_on_in_its_own_file_unless_that_was_kept() {
    let (_folder, home) = home();
    record(&home, None);
    record(&home, Some(&home.recordings()[0]));
    assert_eq!(home.recordings().len(), 1);
    home.keep(&home.recordings()[0]).unwrap();
    record(&home, Some(&home.recordings()[0]));
    assert_eq!(home.recordings().len(), 2);
}

#[test]
fn the_player_s_arenas_are_found_and_a_change_to_one_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut watch) = (Home::at(folder.path()), Watch::default());
    assert_eq!([(); 2].map(|()| watch.has_changed(Some(&home))), [true, false]);
    let example = home.unpack_tiled_kit().unwrap().join("example.tmx");
    assert!(watch.has_changed(Some(&home)) && home.arenas() == [example.clone()]);
    assert_eq!(Arena::read(&Source::read(&example).unwrap()).unwrap().starts.len(), 8);
    std::fs::write(&example, "mine").unwrap();
    assert!(watch.has_changed(Some(&home)));
    home.unpack_tiled_kit().unwrap();
    assert_eq!(std::fs::read_to_string(&example).unwrap(), "mine");
}

#[test]
fn settings_persist_and_a_damaged_file_is_set_aside_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut settings) = (Home::at(folder.path()), super::Settings::default());
    (settings.display.scale, settings.display.palette, settings.volume.tires.0) =
        (Some(super::Percent(150)), super::Palette::RedGreen, 5);
    settings.save(&home).unwrap();
    assert_eq!(super::Settings::load(&home, |_| Ok(())), Ok(settings));

    let damaged = "format = 1\nvolume = { tires = 900 }";
    std::fs::write(folder.path().join("settings.toml"), damaged).unwrap();
    let message = super::Settings::load(&home, |_| Ok(())).unwrap_err();
    assert!(
        message.contains("line 2, column 20: this should be from 0 to 100") && message.contains("set aside"),
        "{message}"
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("settings-damaged.toml")).unwrap(), damaged);
    assert_eq!(super::Settings::load(&home, |_| Ok(())), Ok(super::Settings::default()));
}
