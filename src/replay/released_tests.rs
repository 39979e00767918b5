//! What players stored with the first release opens whole, and plays on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use serde_json::Value;

use super::{Replay, packing};
use crate::runner::Session;
use crate::sim::{PlayerId, Style};
use crate::store::{Home, Progress, Settings};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1").join(name)
}

/// Whether all that was `stored` is still in what is there `now`, which may have more keys.
fn is_within(stored: &Value, now: &Value) -> bool {
    match (stored, now) {
        (Value::Object(keys), _) => keys.iter().all(|(key, value)| is_within(value, &now[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(a, b)| is_within(a, b))
        }
        _ => stored == now,
    }
}

fn as_json(value: &impl serde::Serialize) -> Value {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Of an event, the keys that held a car's number where they meant a player or a person.
const RENUMBERED: [&str; 4] = ["car", "by", "on", "person"];

fn without(value: &Value, keys: &[&str]) -> Value {
    match value {
        Value::Array(all) => all.iter().map(|it| without(it, keys)).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|it| !keys.contains(&it.0.as_str()))
            .map(|(key, it)| (key.clone(), without(it, keys)))
            .collect(),
        other => other.clone(),
    }
}

/// Opens a recording, and checks each phase against the file's own JSON.
fn open(name: &str) -> Replay {
    let text =
        std::io::read_to_string(MultiGzDecoder::new(std::fs::File::open(fixture(name)).unwrap())).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let stored: Vec<Value> = lines.map(|mut line| line["frame"].take()).filter(Value::is_object).collect();
    let replay = Replay::read(&fixture(name)).unwrap();
    assert_eq!(stored.len(), replay.frames.len(), "{name}");
    for (phase, (stored, frame)) in stored.iter().zip(&replay.frames).enumerate() {
        assert!(
            is_within(&without(&stored["events"], &RENUMBERED), &as_json(&frame.events)),
            "{name}: the events of phase {phase}"
        );
        for (id, car) in
            replay.setup.player_ids().map(PlayerId::first_car).zip(stored["cars"].as_array().unwrap())
        {
            let player =
                car.get("player").map_or(id.first_player(), |it| serde_json::from_value(it.clone()).unwrap());
            let is_kept = |now| is_within(&without(car, &["crew", "dealt", "out", "player"]), &as_json(now));
            assert!(frame.cars.get(id).is_none_or(is_kept), "{name}: car {id} in phase {phase}");
            assert_eq!(
                [&car["dealt"], &car["out"], &car["crew"][0]["health"]].map(Value::clone),
                [
                    as_json(&frame.record(player).dealt),
                    as_json(&frame.record(player).out),
                    as_json(&frame.person(player.driver()).health)
                ],
                "{name}: player {player} in phase {phase}"
            );
        }
        assert!(is_within(&stored["counters"], &as_json(&frame.counters.to_vec())), "{name}: phase {phase}");
    }
    replay
}

/// Plays a save to its end, and checks that it keeps its past and can be read again.
fn play_on(saved: Replay) -> Replay {
    let past = saved.frames.clone();
    let ended = Session::resume(saved).expect("it is a save").0.played_out();
    let again = packing::unpack(&ended.to_bytes()[..]).unwrap();
    assert!(
        again.frames.len() > past.len() && again.frames.starts_with(&past) && again.last().verdict.is_some()
    );
    again
}

#[test]
fn a_finished_duel() {
    let duel = open("duel.fishtail");
    assert!(
        duel.last().verdict.is_some() && duel.frames.iter().any(|it| it.counters.iter().next().is_some())
    );
}

#[test]
fn secret_plans_with_one_plan_handed_in() {
    let saved = open("secret-plans.fishtail");
    assert!(!saved.bookmark.as_ref().unwrap().round.as_ref().unwrap().is_first_to_plan());
    play_on(saved);
}

#[test]
fn a_race_side_by_side() {
    let race = play_on(open("side-by-side-race.fishtail"));
    assert_eq!(race.setup.hot_seat(), Some(Style::SideBySide));
}

#[test]
fn a_season_with_a_result_in_it() {
    let mut race = play_on(open("season.fishtail"));
    assert!(!race.setup.season.as_ref().unwrap().results.is_empty());
    while let Some(next) = race.next_in_series(0) {
        race = Session::new(Arc::new(next)).played_out();
    }
    assert!(!race.can_go_on());
}

#[test]
fn burning_rubber_in_the_middle_of_a_round() {
    let saved = open("rubber-mid-round.fishtail");
    assert!(!saved.bookmark.as_ref().unwrap().answers.is_empty());
    play_on(saved);
}

#[test]
fn a_fight_after_a_change_of_cars() {
    let saved = open("change-of-cars.fishtail");
    assert!(
        saved.setup.player_ids().any(|it| saved.last().car_of(it).is_some_and(|car| car != it.first_car()))
    );
    play_on(saved);
}

#[test]
fn a_mission_with_a_rig() {
    let saved = open("rig-mission.fishtail");
    assert!(saved.setup.mission.is_some() && saved.last().cars.iter().any(|car| car.trailer.is_some()));
    play_on(saved);
}

#[test]
fn a_career_with_a_match_in_progress() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("careers")).unwrap();
    for file in ["careers/1.json", "careers/1.fishtail"] {
        std::fs::copy(fixture(file), folder.path().join(file)).unwrap();
    }
    let mut slot = Home::at(folder.path()).slots().next().unwrap();
    let mut career = slot.load().unwrap().unwrap();
    let mut stored: serde_json::Value =
        serde_json::from_str(&std::fs::read_to_string(fixture("careers/1.json")).unwrap()).unwrap();
    let mut opened = as_json(&career);
    // Opening it draws a season, and adds the champions to its rivals.
    ["format", "dice"].into_iter().for_each(|key| stored[key] = opened[key].clone());
    opened["rivals"].as_array_mut().unwrap().truncate(stored["rivals"].as_array().unwrap().len());
    assert!(is_within(&stored, &opened));
    let so_far = open("careers/1.fishtail");
    let (session, _) =
        career.session(career.booking.as_ref().unwrap(), slot.match_so_far().unwrap()).unwrap();
    assert_eq!((&session.replay().frames, so_far.setup.lone_human()), (&so_far.frames, Some(PlayerId(1))));
    slot.settle(&mut career, &session.played_out()).unwrap();
    assert!(slot.load().unwrap().unwrap().booking.is_none());
}

#[test]
fn settings_and_progress() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |file| {
        std::fs::copy(fixture(file), folder.path().join(file)).unwrap();
        as_json(&std::fs::read_to_string(fixture(file)).unwrap().parse::<toml::Table>().unwrap())
    };
    let (settings, progress, home) = (copy("settings.toml"), copy("progress.toml"), Home::at(folder.path()));
    assert!(is_within(&settings, &as_json(&Settings::load(&home, |_| Ok(())).unwrap())));
    assert!(is_within(&progress, &as_json(&Progress::load(&home).unwrap())));
}
