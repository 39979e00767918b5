//! Backups: nothing is lost, replaced, or put outside the folder.

use std::fs;
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};

use super::*;

fn home_with(files: &[(&str, &str)]) -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let home = Home::at(&folder.path().join("home"));
    for (name, text) in files {
        fs::create_dir_all(home.0.join(name).parent().unwrap()).unwrap();
        fs::write(home.0.join(name), text).unwrap();
    }
    (folder, home)
}

fn import(home: &Home, bytes: &[u8]) -> Result<Imported, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    home.import(file.path())
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    zip(files.iter().map(|(name, text)| ((*name).to_owned(), None, text)))
}

fn counts(by_folder: &[(&str, usize)]) -> std::collections::BTreeMap<String, usize> {
    by_folder.iter().map(|&(folder, count)| (folder.to_owned(), count)).collect()
}

fn text(home: &Home, name: &str) -> String {
    fs::read_to_string(home.0.join(name)).unwrap()
}

#[test]
fn a_backup_moves_every_file_with_its_date_and_a_second_import_adds_nothing() {
    let files = [
        ("settings.toml", "a"),
        ("designs/Zoë.toml", "b"),
        ("arenas/sets/walls.tsx", "c"),
        ("replays/kept/final.fishtail", "d"),
        ("careers/1.json", "e"),
        ("careers/1.fishtail", "f"),
    ];
    let ((_old, old), (_new, new)) = (home_with(&files), home_with(&[]));
    let (replay, date) = (files[3].0, SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000));
    STORAGE.write(&old.0.join(replay), b"d", Some(date)).unwrap();
    let backup = old.backup().unwrap().bytes;
    let added = counts(&[("", 1), ("arenas", 1), ("careers", 2), ("designs", 1), ("replays", 1)]);
    assert_eq!(import(&new, &backup).unwrap(), Imported { added, ..Imported::default() });
    assert_eq!(files.map(|it| text(&new, it.0)), files.map(|it| it.1));
    assert_eq!(Stamp::of(&new.0.join(replay)).written(), date);
    assert_eq!(import(&new, &backup).unwrap(), Imported { known: 6, ..Imported::default() });
}

#[test]
fn an_import_replaces_nothing_and_a_career_takes_its_match_to_a_free_slot() {
    let names = ["settings.toml", "designs/a.toml", "careers/1.json", "careers/1.fishtail"];
    let (_ours, ours) = home_with(&names.map(|it| (it, "ours")));
    let (_theirs, theirs) = home_with(&names.map(|it| (it, "theirs")));
    let imported = import(&ours, &theirs.backup().unwrap().bytes).unwrap();
    let added = counts(&[("careers", 2), ("designs", 1)]);
    assert_eq!(imported, Imported { added, known: 0, set_aside: vec!["settings+2.toml".to_owned()] });
    assert_eq!(names.map(|it| text(&ours, it)), ["ours"; 4]);
    let copies = ["settings+2.toml", "designs/a+2.toml", "careers/2.json", "careers/2.fishtail"];
    assert_eq!(copies.map(|it| text(&ours, it)), ["theirs"; 4]);
}

#[test]
fn progress_from_a_backup_is_added_to_the_players_own() {
    let (_ours, ours) = home_with(&[("progress.toml", "format = 1\nwon = ['a']\nquick_duel = 3")]);
    let (_theirs, theirs) = home_with(&[("progress.toml", "format = 1\nwon = ['b']\nquick_duel = 1")]);
    import(&ours, &theirs.backup().unwrap().bytes).unwrap();
    let both = Progress::load(&ours).unwrap();
    assert_eq!((Vec::from_iter(both.won), both.quick_duel), (vec!["a".to_owned(), "b".to_owned()], 3));
}

#[test]
fn a_backup_with_a_name_that_leads_elsewhere_is_refused_whole() {
    let (folder, home) = home_with(&[]);
    let absolute = folder.path().join("x.toml").display().to_string();
    for name in ["../x.toml", "designs/../../x.toml", &absolute, "designs\\..\\..\\x.toml", "bin/x"] {
        let backup = zip_of(&[(LABEL, "format = 1"), ("designs/a.toml", ""), (name, "")]);
        assert!(import(&home, &backup).unwrap_err().cause.contains("has no place"), "{name}");
    }
    assert_eq!(STORAGE.list(folder.path()), Vec::<PathBuf>::new());
}

#[test]
fn a_backup_that_was_packed_again_inside_a_folder_is_the_same_backup() {
    let (_folder, home) = home_with(&[]);
    let files =
        [("My/backup.toml", "format = 1"), ("My/designs/a.toml", "a"), ("__MACOSX/My/._backup.toml", "")];
    import(&home, &zip_of(&files)).unwrap();
    assert_eq!(text(&home, "designs/a.toml"), "a");
}

#[test]
fn what_is_not_a_backup_of_this_format_says_so() {
    let (_folder, home) = home_with(&[]);
    let cause = |bytes: &[u8]| import(&home, bytes).unwrap_err().cause;
    assert!(cause(b"plain text").starts_with("is not a zip file"));
    assert!(cause(&zip_of(&[("a.toml", "")])).starts_with("is not a backup"));
    assert!(cause(&zip_of(&[(LABEL, "format = 2")])).contains("needs a newer Fishtail"));
}

#[test]
fn a_backup_with_odd_names_or_damaged_progress_is_still_taken() {
    let (_theirs, theirs) = home_with(&[("designs/Mk2: a\\b.toml", "car"), ("progress.toml", "mistyped")]);
    let (_ours, ours) = home_with(&[("progress.toml", "format = 1")]);
    assert_eq!(import(&ours, &theirs.backup().unwrap().bytes).unwrap().set_aside, ["progress+2.toml"]);
    assert_eq!(text(&ours, "designs/Mk2%3A a%5Cb.toml"), "car");
}

#[test]
fn a_later_state_of_a_known_careers_match_and_more_recordings_go_where_nothing_is_pruned() {
    let files = |text| {
        [
            ("careers/1.json", "same"),
            ("careers/1.fishtail", text),
            ("replays/2026-01-02_03-04-05.fishtail", text),
        ]
    };
    let ((_ours, ours), (_theirs, theirs)) = (home_with(&files("ours")), home_with(&files("theirs")));
    import(&ours, &theirs.backup().unwrap().bytes).unwrap();
    assert_eq!(
        ["1", "2026-01-02_03-04-05"].map(|it| text(&ours, &format!("{KEPT}/{it}.fishtail"))),
        ["theirs"; 2]
    );
}

#[test]
fn settings_and_players_from_a_backup_fill_in_what_the_players_own_leave_open() {
    let (_ours, ours) = home_with(&[
        ("settings.toml", "format = 1\nvolume = { music = 10 }"),
        ("players.toml", "format = 1\nplayers = { Ann = { series_won = 1 } }"),
    ]);
    let (_theirs, theirs) = home_with(&[
        ("settings.toml", "format = 1\nvolume = { music = 20, crowd = 30 }"),
        ("players.toml", "format = 1\nplayers = { ann = { series_won = 2 }, Bo = { series_won = 3 } }"),
    ]);
    import(&ours, &theirs.backup().unwrap().bytes).unwrap();
    let (volume, rivals) = (Settings::load(&ours, |_| Ok(())).unwrap().volume, Rivals::load(&ours).unwrap());
    assert_eq!((volume.music.0, volume.crowd.0), (10, 30));
    assert_eq!(Vec::from_iter(rivals.players.values().map(|it| it.series_won)), [1, 3]);
}
