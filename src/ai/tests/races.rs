//! The veteran as a racer. The ignored test prints the figures in `docs/ai.md`.

use std::sync::Arc;

use bevy::math::Vec2;
use rayon::prelude::*;

use super::{Drive, OWN};
use crate::ai::Pilot;
use crate::arena::{MapKind, generate};
use crate::garage::PartKind;
use crate::replay::Replay;
use crate::rules::{Corner, Degrees, Pose, RuleSet, Rules, Span, Speed};
use crate::runner::{Lineup, People, Session, verify};
use crate::sim::{Body, DriverKind, Event, Outcome, Play, PlayerId, Setup, Steering, VehicleId};

const CIRCUITS: [&str; 4] = ["speedway", "old-town", "dust-bowl", "crossroads"];

fn every_kind() -> Vec<(Rules, &'static str)> {
    Rules::named().flat_map(|(_, rules)| CIRCUITS.map(|circuit| (rules, circuit))).collect()
}

/// The stock cars move up the grid with each seed, so that every car starts everywhere.
fn setup((rules, circuit): (Rules, &str), cars: usize, laps: u32, seed: u64) -> Setup {
    let mut lineup =
        Lineup { arena: Some(circuit.to_owned()), ..Lineup::race(rules, laps, DriverKind::Veteran) };
    lineup.seats.rotate_left(seed as usize % Lineup::USUAL_GRID);
    lineup.seats.truncate(cars);
    lineup.setup(seed).unwrap()
}

fn raced(setup: Setup) -> Replay {
    let mut session = Session::new(Arc::new(setup));
    session.finish();
    session.replay().clone()
}

fn events(replay: &Replay) -> impl Iterator<Item = &Event> {
    replay.frames.iter().flat_map(|frame| &frame.events)
}

fn has_a_finisher(replay: &Replay) -> bool {
    replay.last().verdict.unwrap().outcome == Outcome::Finish
}

#[test]
fn a_lone_veteran_laps_every_circuit_under_every_rule_set_without_touching_anything() {
    for (seed, kind) in (0..).zip(every_kind()) {
        let replay = raced(setup(kind, 1, 1, seed));
        assert!(
            has_a_finisher(&replay) && !events(&replay).any(|event| matches!(event, Event::Collided { .. })),
            "{kind:?}"
        );
    }
}

#[test]
fn a_racer_who_stands_with_its_nose_to_a_wall_gets_free_and_finishes() {
    for (circuit, turn) in [("speedway", -90.0), ("old-town", 90.0), ("old-town", -90.0)] {
        let mut setup = setup((Rules::default(), circuit), 1, 1, 0);
        let (start, tiles) = (setup.entries[0].start, &setup.arena.tiles);
        let across = Pose::new(start.at, start.heading + Degrees(turn));
        let ahead = |tenths: u16| across.point(Vec2::X * f32::from(tenths) / 10.0);
        let wall = (0..400).find(|&it| tiles.at(ahead(it)).is_wall()).unwrap();
        setup.entries[0].start = Pose { at: ahead(wall - 7), ..across };
        setup.entries[0].speed = Speed::ZERO;
        let replay = raced(setup);
        assert!(replay.frames.iter().any(|it| it.car(OWN).speed.is_reverse()), "{circuit} {turn}");
        assert!(has_a_finisher(&replay), "{circuit} {turn}");
    }
}

#[test]
fn an_armed_race_under_every_rule_set_has_shots_and_a_finisher_and_its_file_verifies() {
    let folder = tempfile::tempdir().unwrap();
    for (name, rules) in Rules::named() {
        let (replay, path) = (raced(setup((rules, "speedway"), 6, 1, 0)), folder.path().join(&name));
        assert!(has_a_finisher(&replay) && events(&replay).any(|event| event.shot().is_some()), "{name}");
        replay.write(&path).unwrap();
        assert_eq!(verify(&Replay::read(&path).unwrap()), Ok(()), "{name}");
    }
}

#[test]
fn the_oval_is_fast_enough_for_ten_phases_and_such_a_race_can_be_saved_and_taken_over() {
    let replay = raced(setup((Rules::default(), "speedway"), 1, 2, 0));
    let split = replay.frames.iter().position(|frame| frame.span == Span::FirstHalf).unwrap();
    let (folder, taken) =
        (tempfile::tempdir().unwrap(), Session::take_over(&replay, split, OWN.first_player()).unwrap());
    let path = folder.path().join("saved");
    Replay { bookmark: taken.bookmark(People::default()), ..taken.replay().clone() }.write(&path).unwrap();
    assert_eq!(
        Session::resume(Replay::read(&path).unwrap()).unwrap().0.now().hash(),
        replay.proofs[split].hash
    );
}

#[test]
fn a_racing_body_with_wings_laps_faster_than_the_same_car_without_them() {
    let lap = |change: fn(&mut crate::garage::Vehicle)| {
        let mut setup = setup((Rules::default(), "speedway"), 1, 2, 0);
        change(Arc::make_mut(&mut setup.entries[0].vehicle));
        raced(setup).last().car(OWN).progress.laps[1]
    };
    let (winged, bare) = (lap(|_| {}), lap(|car| car.perks.clear()));
    assert!(winged < bare && bare < lap(|car| (car.perks, car.handling_class.0) = (Vec::new(), 3)));
}

#[test]
fn a_veteran_on_bad_tires_pits_and_races_on() {
    every_kind().into_par_iter().for_each(|kind| {
        let mut session = Session::new(Arc::new(setup(kind, 1, 3, 0)));
        while session.now().car(OWN).progress.passed < 3 {
            session.step(Vec::new());
        }
        let mut saved = Replay { bookmark: session.bookmark(People::default()), ..session.replay().clone() };
        for corner in [Corner::BackLeft, Corner::BackRight, Corner::FrontLeft] {
            let tire = saved.setup.vehicle(OWN).part(PartKind::Tire(corner)).unwrap();
            saved.bookmark.as_mut().unwrap().state.cars[VehicleId(1)].hull.parts[tire.0].0 =
                if kind.0 == Rules::BurningRubber { 1 } else { 2 };
        }
        let mut session = Session::resume(saved).unwrap().0;
        session.finish();
        assert!(
            has_a_finisher(session.replay())
                && events(session.replay()).any(|event| matches!(event, Event::Repaired { .. })),
            "{kind:?}"
        );
    });
}

#[test]
fn a_faster_veteran_overtakes_without_a_touch_and_in_burning_rubber_they_draft() {
    let mut race = setup((Rules::Phased(RuleSet::Classic), "speedway"), 2, 1, 0);
    Arc::make_mut(&mut race.entries[0].vehicle).top_speed = Speed::mph(100);
    race.entries.iter_mut().for_each(|entry| {
        Arc::make_mut(&mut entry.vehicle).weapons.iter_mut().for_each(|gun| gun.shots = Some(0))
    });
    let replay = raced(race);
    assert_eq!(replay.last().verdict.unwrap().winner, Some(PlayerId(2)));
    assert!(!events(&replay).any(|event| matches!(event, Event::Collided { .. })));
    let replay = raced(setup((Rules::BurningRubber, "speedway"), 6, 1, 0));
    assert!(events(&replay).any(|event| matches!(event, Event::Played { play: Play::Drafted, .. })));
}

#[test]
fn with_both_aids_on_a_driver_who_only_asks_for_top_speed_finishes_every_circuit() {
    for kind in every_kind().into_iter().filter(|kind| kind.0 != Rules::BurningRubber) {
        let mut drive = Drive::new(Arc::new(setup(kind, 1, 1, 0)));
        (drive.pilot.wanted_speed, drive.pilot.standing.lane, drive.pilot.standing.mind_walls) =
            (Speed::mph(250), Some(0.0), true);
        while drive.game.verdict().is_none() {
            drive.run(1);
        }
        assert_eq!((drive.car().progress.laps.len(), drive.collisions()), (1, 0), "{kind:?}");
    }
}

#[test]
fn with_both_aids_a_newcomer_is_not_lapped_by_rookies_but_seldom_beats_them() {
    let race = |(circuit, seed): (&str, u64)| {
        let mut lineup = Lineup {
            arena: Some(circuit.to_owned()),
            ..Lineup::race(Rules::default(), 3, DriverKind::Human)
        };
        lineup.seats.iter_mut().filter(|it| it.driver.is_ai()).for_each(|it| it.driver = DriverKind::Rookie);
        let mut session = Session::unproven(Arc::new(lineup.setup(seed).unwrap()));
        let you = session.now().setup.lone_human().unwrap();
        let mut pilot = Pilot::new(session.now(), you);
        (pilot.wanted_speed, pilot.standing.lane, pilot.standing.mind_walls) =
            (Speed::mph(250), Some(0.0), true);
        while session.replay().last().finishers(&session.now().setup).is_empty()
            && session.verdict().is_none()
        {
            let orders = pilot.orders(&session.now().seen_by(you));
            pilot.observe(session.step(orders));
        }
        session.replay().last().car(you.first_car()).progress.laps.len()
    };
    let races: Vec<_> = CIRCUITS.into_iter().flat_map(|it| [(it, 0), (it, 1)]).collect();
    let laps: Vec<usize> = races.into_par_iter().map(race).collect();
    let count = |wanted: usize| laps.iter().filter(|&&it| it == wanted).count();
    assert!(count(3) <= 2 && count(2) + count(3) >= 7, "{laps:?}");
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn races_of_three_laps_are_finished_survived_and_open_to_every_place_on_the_grid() {
    const SEEDS: u64 = 48;
    let share = |count: usize, of: usize| 100 * count / of;
    let mut failures = Vec::new();
    for (name, rules) in Rules::named() {
        let mut wins = [0; Lineup::USUAL_GRID];
        for circuit in CIRCUITS {
            let ends = |cars| {
                (0..SEEDS)
                    .into_par_iter()
                    .map(|seed| raced(setup((rules, circuit), cars, 3, seed)).last().clone())
                    .collect::<Vec<_>>()
            };
            let (alone, armed) = (ends(1), ends(Lineup::USUAL_GRID));
            let finished = |ends: &[crate::sim::Frame]| {
                share(
                    ends.iter().filter(|it| it.verdict.unwrap().outcome == Outcome::Finish).count(),
                    ends.len(),
                )
            };
            let cars = || armed.iter().flat_map(|it| it.cars.iter());
            let alive = share(
                armed
                    .iter()
                    .flat_map(|it| &it.people)
                    .filter(|it| it.id.is_driver() && it.health.any())
                    .count(),
                cars().count(),
            );
            let home = share(cars().filter(|car| car.progress.laps.len() == 3).count(), cars().count());
            armed.iter().filter_map(|it| it.verdict?.winner).for_each(|car| wins[car.index()] += 1);
            println!(
                "{name} {circuit}: alone {}%, with a finisher {}%, cars home {home}%, drivers alive {alive}%",
                finished(&alone),
                finished(&armed)
            );
            failures.extend(
                (finished(&alone) < 95 || finished(&armed) < 90 || alive <= 50)
                    .then(|| format!("{name} {circuit}")),
            );
        }
        let shares = wins.map(|count| share(count, wins.iter().sum()));
        println!("{name}: wins by grid position, in percent: {shares:?}");
        failures.extend(shares.iter().any(|&percent| percent < 5).then(|| format!("{name} grid")));
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn the_veteran_laps_a_players_ring_with_an_open_infield_or_with_its_checkpoints_in_the_corners() {
    let folder = tempfile::tempdir().unwrap();
    for (infield, checkpoints) in [
        ('w', "[[15, 2.5], [27.5, 10], [15, 17.5], [2.5, 10]]"),
        ('#', "[[15, 2.5], [27.5, 2.5], [27.5, 17.5], [2.5, 17.5], [2.5, 2.5]]"),
    ] {
        let tile = |x: usize, y: usize| match (x, y) {
            (0 | 59, _) | (_, 0 | 39) => '#',
            (9..=50, 9..=30) => infield,
            (26, 35) => '1',
            _ => '.',
        };
        let rows: String = (0..40).flat_map(|y| (0..60).map(move |x| tile(x, y)).chain(['\n'])).collect();
        let path = folder.path().join("ring.toml");
        std::fs::write(&path, format!("format = 1\ncheckpoints = {checkpoints}\ntiles = '''\n{rows}'''"))
            .unwrap();
        for (name, rules) in Rules::named() {
            assert!(
                has_a_finisher(&raced(setup((rules, path.to_str().unwrap()), 1, 2, 0))),
                "{name} {checkpoints}"
            );
        }
    }
}

/// A ring 64" by 40" with a road 10" wide, and whatever `across` has right across its top straight, by column.
fn ring(checkpoints: &str, across: &[(usize, char)]) -> String {
    let tile = |x: usize, y: usize| match (x, y) {
        (..6 | 122.., _) | (_, ..6 | 74..) | (26..102, 26..54) => '#',
        (58, 64) => '1',
        (_, ..26) => across.iter().find(|it| it.0 == x).map_or('.', |it| it.1),
        _ => '.',
    };
    let rows: String = (0..80).flat_map(|y| (0..128).map(move |x| tile(x, y)).chain(['\n'])).collect();
    format!("format = 1\ncheckpoints = {checkpoints}\ntiles = '''\n{rows}'''")
}

fn lone_race(map: &str, rules: Rules, driver: DriverKind, seed: u64) -> Replay {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("circuit.toml");
    std::fs::write(&path, map).unwrap();
    let mut setup = setup((rules, path.to_str().unwrap()), 1, 1, seed);
    setup.entries[0].driver = driver;
    raced(setup)
}

#[test]
fn the_veteran_takes_square_corners_jumps_water_breaks_a_wall_crosses_oil_and_goes_the_long_way_round() {
    const ROUND: &str = "[[32, 8], [56, 20], [32, 32], [8, 20]]";
    let cases = [
        (ring(ROUND, &[]), Rules::default()),
        (ring(ROUND, &[(76, 'W'), (77, 'W'), (78, '<')]), Rules::default()),
        (ring(ROUND, &[(80, '=')]), Rules::default()),
        (ring(ROUND, &[(80, 'o'), (81, 'o')]), Rules::BurningRubber),
        (ring("[[32, 8], [46, 8], [56, 20]]", &[]), Rules::default()),
    ];
    cases.into_par_iter().enumerate().for_each(|(case, (map, rules))| {
        assert!(has_a_finisher(&lone_race(&map, rules, DriverKind::Veteran, 0)), "case {case}");
    });
}

#[test]
fn in_the_rain_a_racer_slows_down_and_keeps_control() {
    let dry = generate(MapKind::Circuit, 117).text().replace("weather = \"rain\"", "weather = \"clear\"");
    let wet = dry.replace("weather = \"clear\"", "weather = \"rain\"");
    [DriverKind::Veteran, DriverKind::Ace].into_par_iter().for_each(|driver| {
        let [dry, wet] = [&dry, &wet].map(|map| lone_race(map, Rules::default(), driver, 1));
        assert!(!wet.frames.iter().flat_map(|it| &it.events).any(|it| matches!(it, Event::Crashed { .. })));
        assert!(dry.last().car(OWN).progress.laps[0] < wet.last().car(OWN).progress.laps[0], "{driver}");
    });
}

#[test]
fn on_generated_circuits_the_ace_laps_faster_than_the_veteran_and_the_veteran_than_the_rookie() {
    (900..903).into_par_iter().for_each(|seed| {
        let map = generate(MapKind::Circuit, seed);
        let [rookie, veteran, ace] = DriverKind::AI
            .map(|it| lone_race(map.text(), Rules::default(), it, seed).last().car(OWN).progress.laps[0]);
        assert!(ace < veteran && veteran < rookie, "{seed}: {ace:?} {veteran:?} {rookie:?}");
    });
}

#[test]
fn a_racer_at_full_speed_misses_a_car_that_stands_across_its_line() {
    let kind = (Rules::default(), "speedway");
    let alone = raced(setup(kind, 1, 1, 0));
    let fastest = alone.frames[..alone.frames.len() - 20]
        .iter()
        .map(|it| it.car(OWN))
        .max_by_key(|it| it.speed)
        .unwrap()
        .pose;
    let hits = |left: &f32| {
        let mut race = setup(kind, 2, 1, 0);
        race.entries[1].driver = DriverKind::Script;
        race.entries[1].start =
            Pose::new(fastest.point(Vec2::new(0.0, *left)), fastest.heading + Degrees(90.0));
        events(&raced(race)).any(|event| matches!(event, Event::Collided { with: Body::Car(_), .. }))
    };
    let places = [-0.72, -0.68, -0.3, 0.0, 0.3, 0.68, 0.72];
    assert_eq!(places.into_par_iter().filter(hits).collect::<Vec<_>>(), [0.0; 0]);
}
