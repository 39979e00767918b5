//! The career's file, and its slots.

use serde_json::{Value, json};

use super::{custom, professional};
use crate::career::{Career, Nerve, Referee, Refusal, Step};
use crate::files::{FileError, Source};
use crate::rules::{Dollars, Points};
use crate::store::Home;

const FORMAT_1: &str = include_str!("../../../tests/fixtures/career-1.json");

fn read(text: &str) -> Result<Career, FileError> {
    Career::read(&Source::new("career.json", text))
}

fn text(career: &Career) -> String {
    serde_json::to_string(career).unwrap()
}

/// Whether all that was `saved` is there `again`, but for one key. More may have been added.
fn is_kept(saved: &Value, again: &Value, but: &str) -> bool {
    match (saved, again) {
        (Value::Object(saved), _) => {
            saved.iter().all(|(key, it)| [but, "dice"].contains(&&**key) || is_kept(it, &again[key], ""))
        }
        (Value::Array(saved), Value::Array(again)) => {
            saved.len() <= again.len()
                && saved.iter().zip(again).all(|(saved, again)| is_kept(saved, again, ""))
        }
        _ => saved == again,
    }
}

#[test]
fn a_career_of_format_one_opens_whole_and_plays_on() {
    let mut career = read(FORMAT_1).unwrap();
    let [saved, again] = [FORMAT_1, &text(&career)].map(|it| serde_json::from_str::<Value>(it).unwrap());
    assert_eq!((&again["format"], career.season.opens), (&json!(2), career.now.week() + 1));
    assert!(is_kept(&saved, &again, "format"));
    assert!(!career.stable.is_empty() && !career.hero.character.mutations.is_empty());
    let week = career.now.week();
    while career.now.week() < week + 2 {
        career.play_on(Nerve::Shrewd).unwrap();
    }
}

#[test]
fn a_career_that_is_saved_and_loaded_after_every_step_goes_the_same_way() {
    let [mut straight, mut reloaded] = [(); 2].map(|()| Career::new(Referee::PRESETS[2].2, 5));
    while straight.now.week() < 8 {
        straight.play_on(Nerve::Shrewd).unwrap();
        reloaded.play_on(Nerve::Shrewd).unwrap();
        reloaded = read(&text(&reloaded)).unwrap();
    }
    assert_eq!(text(&straight), text(&reloaded));
}

#[test]
fn a_car_that_could_no_longer_be_built_opens_and_is_driven_repaired_and_sold() {
    let outfit = custom(
        "body = 'heavy-cycle'
        plant = 'super-cycle'
        back_tires = 'heavy-duty'
        attachment = 'heavy-sidecar'
        accessories = ['safety-seat']
        armor.front = 9
        links = [[1, 2]]
        weapons = [{ kind = 'mini-cannon', side = 'front' }, { kind = 'mini-cannon', side = 'front', section = 'sidecar' }]",
    );
    assert_eq!(outfit.sheet().problems.len(), 3);
    let mut career = read(&text(&Career { stable: vec![outfit.clone()], ..professional() })).unwrap();
    assert_eq!(career.stable[0].vehicle(), outfit.vehicle());
    assert_eq!(career.quote(&Step::Build(outfit, None)), Err(Refusal::Illegal));

    let replay = career.walkover();
    assert!(career.settle(&replay) && career.wins == 1);
    career.stable[0].wear.armor.front -= Points(2);
    career.take(Step::Repair(0, None)).unwrap();
    assert!(career.quote(&Step::Sell(0)).unwrap() < Dollars::ZERO);
}

#[test]
fn a_car_that_never_could_be_built_is_refused() {
    let stable = vec![custom("body = 'compact'\nplant = 'thundercat'\ngunners = 1")];
    let error = read(&text(&Career { stable, ..professional() })).err().unwrap();
    assert!(error.cause.contains("a car is illegal"), "{error}");
}

#[test]
fn a_damaged_career_is_refused_with_its_cause() {
    let cases = [
        ("/format", json!(3), "needs a newer Fishtail"),
        ("/division", json!(6), "its division"),
        ("/cash", json!(2_000_000_000), "`cash` is over the limit"),
        ("/stable/0/wear/parts", json!([]), "does not fit its design"),
        ("/hero/prestige", json!("lots"), "line 1, column"),
    ];
    for (key, value, cause) in cases {
        let mut file: Value = serde_json::from_str(FORMAT_1).unwrap();
        *file.pointer_mut(key).unwrap() = value;
        let error = read(&file.to_string()).err().unwrap().to_string();
        assert!(error.starts_with("career.json") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_match_that_ended_just_before_a_crash_is_settled_from_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut career) = (Home::at(folder.path()), professional());
    let (mut slot, replay) = (home.slots().nth(1).unwrap(), career.walkover());
    slot.save(&career).unwrap();
    replay.write(slot.recording().path()).unwrap();

    let mut found = slot.load().unwrap().unwrap();
    assert!(found.quote(&Step::NextWeek).is_err());
    let so_far = slot.match_so_far().unwrap().unwrap();
    slot.settle(&mut found, &so_far).unwrap();
    assert_eq!((slot.load().unwrap().unwrap().wins, home.recordings().len()), (1, 1));
    assert_eq!(home.slots().filter_map(|mut slot| slot.load()).count(), 1);
}

#[test]
fn a_career_that_is_over_leaves_its_slot_for_the_hall_of_fame_and_any_other_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut career) = (Home::at(folder.path()), professional());
    let mut slot = home.slots().next().unwrap();
    for finished in [0, 1, 2] {
        slot.save(&career).unwrap();
        slot.clear().unwrap();
        assert_eq!((slot.load().is_none(), home.hall_of_fame().len()), (true, finished));
        career.cash += Dollars(1);
        let _ = career.take(Step::GiveUp);
    }
    assert!(home.hall_of_fame().iter().all(|it| it.as_ref().unwrap().story == career.story));
}
