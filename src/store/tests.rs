//! The library of recordings never loses what a player has kept.

use std::sync::Arc;

use tempfile::TempDir;

use super::{Home, MOST_AUTOMATIC, Progress, Recorder, Recording, Settings, Watch};
use crate::arena::Arena;
use crate::career::{Career, Referee};
use crate::files::Source;
use crate::replay::Replay;
use crate::rules::Seconds;
use crate::runner::{Lineup, Session};
use crate::sim::{DriverKind, Goal, Mission, PlayerId, Setup, Task};

fn home() -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(&folder.path().join("home"));
    (folder, home)
}

fn record(home: &Home, resumed_from: Option<&Recording>) {
    let mut session = Session::new(Arc::new(Lineup::mutant_duel(DriverKind::Veteran).setup(0).unwrap()));
    session.step(Vec::new());
    Recorder::new(home.clone(), resumed_from)
        .write(session.replay(), session.bookmark(Default::default()).as_ref())
        .unwrap();
}

fn automatic(home: &Home) -> Vec<Recording> {
    home.recordings().into_iter().filter(|recording| !recording.kept).collect()
}

#[test]
fn only_finished_automatic_recordings_that_were_not_kept_are_pruned() {
    let (_folder, home) = home();
    record(&home, None);
    home.keep(&automatic(&home)[0]).unwrap();
    record(&home, None);
    home.rename(&automatic(&home)[0], "Best").unwrap();
    std::fs::write(home.0.join("replays/from a friend.fishtail"), "unreadable").unwrap();
    record(&home, None);
    let short = Lineup { seconds: 1, ..Lineup::mutant_duel(DriverKind::Veteran) };
    let finished = Session::new(Arc::new(short.setup(0).unwrap())).played_out();
    (0..MOST_AUTOMATIC + 3).for_each(|_| Recorder::new(home.clone(), None).write(&finished, None).unwrap());
    assert_eq!((automatic(&home).len(), home.recordings().len()), (MOST_AUTOMATIC, MOST_AUTOMATIC + 4));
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
    let example = std::path::Path::new(&home.unpack_tiled_kit().unwrap()).join("example.tmx");
    assert!(watch.has_changed(Some(&home)) && home.arenas() == [super::OwnFile(example.clone())]);
    assert_eq!(Arena::read(&Source::read(&example).unwrap()).unwrap().starts.len(), 8);
    std::fs::write(&example, "mine").unwrap();
    assert!(watch.has_changed(Some(&home)));
    home.unpack_tiled_kit().unwrap();
    assert_eq!(std::fs::read_to_string(&example).unwrap(), "mine");
}

#[test]
fn settings_persist_and_a_damaged_file_is_set_aside_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut settings) = (Home::at(folder.path()), Settings::default());
    (settings.display.scale, settings.display.palette, settings.volume.tires.0) =
        (Some(super::Percent(150)), super::Palette::RedGreen, 5);
    settings.save(&Settings::default(), &home).unwrap();
    assert_eq!(Settings::load(&home, |_| Ok(())), Ok(settings));

    let damaged = "format = 1\nvolume = { tires = 900 }";
    std::fs::write(folder.path().join("settings.toml"), damaged).unwrap();
    let message = Settings::load(&home, |_| Ok(())).unwrap_err();
    assert!(
        message.contains("line 2, column 20: this should be from 0 to 100") && message.contains("set aside"),
        "{message}"
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("settings-damaged.toml")).unwrap(), damaged);
    assert_eq!(Settings::load(&home, |_| Ok(())), Ok(Settings::default()));
}

#[test]
fn names_are_ones_that_windows_and_macos_allow_and_tell_apart() {
    let (_folder, home) = home();
    record(&home, None);
    for (title, stem) in
        [("CON", "%43ON"), ("lpt1", "%6Cpt1"), ("Console", "Console"), ("duel", "duel"), ("Duel", "Duel")]
    {
        home.rename(&home.recordings()[0], title).unwrap();
        let [renamed] = &home.recordings()[..] else { panic!("`{title}` is the only one") };
        assert_eq!(
            (renamed.path.file_stem().unwrap().to_str(), renamed.title().as_deref()),
            (Some(stem), Some(title))
        );
    }
    record(&home, None);
    assert!(home.rename(&automatic(&home)[0], "DUEL").is_err());
    let files = ["Ann", "ANN"].map(|name| {
        let character = crate::character::Character { name: name.to_owned(), ..Default::default() };
        home.save_character(&character, None).unwrap().file_name().unwrap().to_owned()
    });
    assert_eq!(files, ["Ann.toml", "ANN+2.toml"]);
}

#[test]
fn two_windows_keep_each_other_s_progress_and_settings_and_the_player_s_comments() {
    let (_folder, home) = home();
    for won in ["One", "Two"] {
        let mut progress = Progress::default();
        progress.won.insert(won.to_owned());
        progress.save(&home).unwrap();
    }
    assert_eq!(Progress::load(&home).unwrap().won.len(), 2);

    std::fs::write(home.0.join("settings.toml"), "format = 1\n# Too loud at night\nsound = false\n").unwrap();
    let loaded = Settings::load(&home, |_| Ok(())).unwrap();
    let (mut one, mut other) = (loaded.clone(), loaded.clone());
    (one.volume.tires.0, other.volume.engines.0) = (5, 7);
    one.typed.insert("KeyQ".to_owned(), "a".to_owned());
    [one, other].iter().for_each(|it| it.save(&loaded, &home).unwrap());
    let both = Settings::load(&home, |_| Ok(())).unwrap();
    assert_eq!((both.sound, both.volume.tires.0, both.volume.engines.0, both.typed.len()), (false, 5, 7, 1));
    assert!(
        std::fs::read_to_string(home.0.join("settings.toml")).unwrap().contains("# Too loud at night\nsound")
    );
}

#[test]
fn two_windows_that_resume_one_match_end_up_with_a_recording_each() {
    let (_folder, home) = home();
    record(&home, None);
    let saved = home.recordings().remove(0);
    for phases in [1, 2] {
        let (mut session, people) = Session::resume(Replay::read(&saved.path).unwrap()).unwrap();
        for _ in 0..phases {
            session.step(Vec::new());
        }
        Recorder::new(home.clone(), Some(&saved))
            .write(session.replay(), session.bookmark(people).as_ref())
            .unwrap();
    }
    assert_eq!(home.recordings().len(), 2);
}

#[test]
fn a_career_is_never_saved_or_deleted_over_another_window_s() {
    let (_folder, home) = home();
    let [mut one, mut other] = [(); 2].map(|()| home.slots().next().unwrap());
    one.save(&Career::new(Referee::LEAGUE, 1)).unwrap();
    assert!(other.save(&Career::new(Referee::LEAGUE, 2)).is_err() && other.clear().is_err());
    let theirs = other.changed_elsewhere().unwrap();
    assert_eq!(theirs.seed, Some(1));
    other.save(&theirs).unwrap();
}

#[test]
fn practice_is_no_result_and_nothing_played_later_displaces_a_series() {
    let (_folder, home) = home();
    let play = |best_of| {
        let lineup = Lineup { best_of, ..Lineup::mutant_duel(DriverKind::Veteran) };
        Session::new(Arc::new(lineup.setup(0).unwrap())).played_out()
    };
    let first_of_five = play(5);
    let practice = Session::take_over(&first_of_five, 5, PlayerId(1)).unwrap().played_out();
    assert!(
        crate::replay::narration::result_in_brief(&practice.setup, practice.last()).starts_with("Practice")
    );
    for replay in [first_of_five, practice, play(1)] {
        home.save(&replay).unwrap();
        let [(_, offered)] = &home.games_to_continue()[..] else { panic!("only the series goes on") };
        assert!(offered.setup.series.is_some());
    }
}

#[test]
fn a_made_up_map_goes_over_no_other_and_is_not_discarded_once_it_has_been_edited() {
    let ((_folder, home), map) = (home(), crate::arena::generate(crate::arena::MapKind::Arena, 1));
    let [edited, untouched] = [0; 2].map(|_| home.keep_arena(&map).unwrap());
    std::fs::write(&edited, map.text().replacen("about", "# Mine now.\nabout", 1)).unwrap();
    [&edited, &untouched].into_iter().for_each(|file| home.discard_arena(file, &map).unwrap());
    assert_eq!(home.arenas(), [edited]);
}

#[test]
fn a_lesson_displaces_no_unfinished_match() {
    let (_folder, home) = home();
    let duel = Lineup::plain_duel(DriverKind::Veteran).setup(0).unwrap();
    let goals = vec![Goal { text: String::new(), task: Task::Survive(Seconds(1.0)), cleanly: false }];
    let mission =
        Some(Mission { name: "Lesson".to_owned(), briefing: String::new(), goals, is_lesson: true });
    let lesson = Session::new(Arc::new(Setup { mission, ..duel.clone() })).played_out();
    let mut unfinished = Session::new(Arc::new(duel));
    unfinished.step(Vec::new());
    Recorder::new(home.clone(), None)
        .write(unfinished.replay(), unfinished.bookmark(Default::default()).as_ref())
        .unwrap();
    home.save(&lesson).unwrap();
    let [(_, offered)] = &home.games_to_continue()[..] else { panic!("only the duel goes on") };
    assert!(offered.setup.mission.is_none());
}
