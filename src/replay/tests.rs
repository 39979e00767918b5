//! What a recording stores, and what it shows to whom.

use std::sync::Arc;

use flate2::read::MultiGzDecoder;

use super::{Replay, packing};
use crate::files::Source;
use crate::garage::Payload;
use crate::rules::{Degrees, Dice, Pose, Tick};
use crate::runner::coach::Review;
use crate::runner::{Lineup, People, Session, read_scenario};
use crate::sim::{Counter, CounterKind, DriverKind, Floor, PlayerId, VehicleId};

#[test]
fn a_floor_follows_any_laying_changing_and_lifting_of_counters() {
    let (mut dice, mut counters, mut floor) = (Dice::seeded(1), Vec::<Counter>::new(), Floor::default());
    for step in 0..400 {
        for _ in 0..dice.pick(4) {
            let pose = Pose::new([dice.pick(3) as f32, 0.0].into(), Degrees::ZERO);
            counters.push(Counter::new(Payload::of(CounterKind::Oil), pose, None, Tick(step)));
        }
        counters.retain(|_| dice.pick(80) > 0);
        counters.iter_mut().filter(|_| dice.pick(50) == 0).for_each(|it| it.kind = CounterKind::Smoke);
        floor = floor.with(&counters);
        assert!(floor.iter().eq(&counters), "at step {step}");
    }
}

#[test]
fn a_counter_that_lies_still_is_stored_once() {
    let scenario = "format = 1\narena = 'skidpad'\nseconds = 20\ncars = [{ design = 'switchback', driver = \
                    'script', at = [20, 40] }]";
    let mut setup = read_scenario(&Source::new("test", scenario), 0).unwrap();
    setup.arena = crate::sim::testing::rig::classic().tile(',', 5.0, 5.0).setup().arena.clone();
    let replay = Session::new(Arc::new(setup)).played_out();
    let bytes = replay.to_bytes();
    let text = std::io::read_to_string(MultiGzDecoder::new(&bytes[..])).unwrap();
    let phases: String = text.lines().filter(|it| it.starts_with("{\"proof")).collect();
    assert_eq!(
        (phases.matches("\"kind\":\"debris\"").count(), replay.last().counters.iter().count()),
        (1, 1)
    );
    assert_eq!(packing::unpack(&bytes[..]).unwrap().frames, replay.frames);
}

/// Two people who have shot at each other for a while, with stand-ins at their wheels.
fn secret_plans() -> Session {
    let mut lineup = Lineup::plain_duel(DriverKind::Human);
    lineup.seats[1].driver = DriverKind::Human;
    let mut session = Session::new(Arc::new(lineup.setup(1).unwrap()));
    session.relieve_people();
    while session
        .replay()
        .last()
        .cars
        .iter()
        .zip(session.replay().frames[0].cars.iter())
        .any(|(now, then)| now.guns == then.guns)
    {
        session.step(Vec::new());
    }
    session
}

#[test]
fn an_unfinished_match_of_secret_plans_shows_only_what_all_have_seen_until_it_ends() {
    let session = secret_plans();
    let saved = Replay { bookmark: session.bookmark(People::default()), ..session.replay().clone() };
    assert!(Session::take_over(&saved, 1, PlayerId(1)).is_err());
    let review = Review::start(saved.clone());
    while review.is_running() {
        std::thread::yield_now();
    }
    assert!(review.results().trouble.is_some() && review.results().mistakes.is_empty());
    let ammunition_shows =
        |replay: &Replay| replay.last().cars[VehicleId(1)].guns != replay.frames[0].cars[VehicleId(1)].guns;
    let shown = saved.for_onlookers();
    assert!(!ammunition_shows(&shown) && shown.proofs.is_empty() && shown.bookmark.is_none());
    assert!(ammunition_shows(&session.played_out().for_onlookers()));
}

#[test]
fn a_recording_tells_a_stand_in_s_orders_from_the_player_s() {
    let mut session = Session::new(Arc::new(Lineup::plain_duel(DriverKind::Human).setup(1).unwrap()));
    for _ in 0..3 {
        session.step(Vec::new());
    }
    let skipped = session.played_out();
    let stood_in = |replay: &Replay, car| {
        replay.proofs[1..6].iter().map(|it| it.stand_ins.contains(&car)).collect::<Vec<_>>()
    };
    assert_eq!(stood_in(&skipped, PlayerId(1)), [false, false, false, true, true]);
    let mut taken = Session::take_over(&skipped, 4, PlayerId(2)).unwrap();
    taken.step(Vec::new());
    assert_eq!(stood_in(taken.replay(), PlayerId(2)), [true, true, true, true, false]);
}

#[test]
fn a_plan_that_runs_far_off_the_map_is_refused() {
    let read = |far: f32| {
        let mut replay =
            Session::new(Arc::new(Lineup::plain_duel(DriverKind::Human).setup(0).unwrap())).replay().clone();
        let line = vec![[10.0, 20.0].into(), [far, 20.0].into()];
        let plan = crate::ai::PlannedPath {
            player: PlayerId(1),
            through: Default::default(),
            line,
            is_a_chase: false,
            altitude: None,
        };
        replay.proofs[0].plans.push(plan);
        packing::unpack(&replay.to_bytes()[..]).err()
    };
    assert_eq!(read(30.0), None);
    assert_eq!(read(1e30).unwrap(), "is damaged at phase 0: it has a plan that is not of this match");
}
