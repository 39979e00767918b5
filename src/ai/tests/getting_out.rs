//! A car gets out from a wall, a corner and another car, and is warned of a wall in time.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{Drive, OWN};
use crate::ai::route::PLAN_PHASES;
use crate::ai::wall_warning;
use crate::rules::{Chance, Degrees, Face, Points, Pose, Speed};
use crate::runner::{Lineup, Seat, Session};
use crate::sim::testing::rig::{Rig, TestCar, classic, cornell, plain_car};
use crate::sim::{Contest, DriverKind, Frame, Setup, Team, VehicleId};

/// Each ends with car 1 stopped dead.
fn predicaments(rig: fn() -> Rig) -> Vec<(&'static str, Rig)> {
    let into = |x, y, heading| -> TestCar { plain_car().at(x, y).heading(heading).speed(10) };
    let alley = rig().patch('#', (76.0, 40.6), (80.0, 40.6)).patch('#', (76.0, 39.3), (80.0, 39.3));
    vec![
        ("a wall", rig().car(into(79.5, 40.0, 0.0))),
        ("a wall, at a slant", rig().car(into(79.5, 40.0, 30.0))),
        ("a corner", rig().car(into(79.5, 79.5, 45.0))),
        ("a corner, along one wall", rig().car(into(79.5, 80.24, 0.0))),
        ("a dead end", alley.car(into(79.5, 40.0, 0.0))),
        (
            "a car against a wall",
            rig().car(into(79.0, 40.0, 0.0)).car(plain_car().at(80.24, 40.0).heading(90.0)),
        ),
    ]
}

#[test]
fn one_key_backs_out_and_drives_on() {
    for (name, rig) in [classic, cornell].into_iter().flat_map(predicaments) {
        let mut drive = Drive::new(rig.setup());
        drive.run(7);
        assert_eq!(drive.car().speed, Speed::ZERO, "{name} stops the car");
        let (stuck_at, collisions) = (drive.car().pose.at, drive.collisions());
        drive.pilot.back_out();
        let is_free = (0..75).any(|_| {
            drive.run(1);
            drive.car().speed >= Speed::mph(20) && drive.car().pose.at.distance(stuck_at) > 2.0
        });
        assert!(is_free, "the car gets out from {name}");
        assert_eq!(drive.collisions(), collisions, "and hits nothing on the way from {name}");
    }
}

#[test]
fn a_car_gets_out_from_a_head_on_with_another() {
    let rival = plain_car().at(22.0, 40.0).heading(180.0).speed(20);
    let mut drive = Drive::new(cornell().car(plain_car().speed(20)).car(rival).setup());
    drive.run(3);
    assert_eq!((drive.car().speed, drive.collisions()), (Speed::ZERO, 1));
    drive.pilot.back_out();
    drive.run(35);
    assert!(drive.car().pose.at.distance(drive.frames[3].car(OWN).pose.at) > 3.0);
    assert_eq!(drive.collisions(), 1);
}

#[test]
fn the_veteran_gets_out_by_itself() {
    for (name, rig) in predicaments(cornell) {
        // Any car that is in the way is a teammate, or else the veteran would stay to fight it.
        let as_a_team = |setup: &mut Setup| {
            setup.entries.iter_mut().rev().skip(1).for_each(|it| it.livery.team = Some(Team::A))
        };
        let mut session = Session::new(rig.car(plain_car()).adjusted(as_a_team).setup());
        for _ in 0..7 {
            session.step(Vec::new());
        }
        let stuck_at = session.replay().last().car(OWN).pose.at;
        session.hand_to_the_ai(OWN.first_player());
        let is_free = (0..100).any(|_| session.step(Vec::new()).car(OWN).pose.at.distance(stuck_at) > 5.0);
        assert!(is_free, "the veteran gets out from {name}");
    }
}

#[test]
fn with_the_weakest_engine_every_driver_is_off_the_spot_within_five_seconds() {
    let lineup = |driver| Lineup {
        arena: Some("grand-oval".to_owned()),
        seats: vec![Seat { car: "tuppence".to_owned(), driver, ..Seat::stock(0) }; 2],
        ..Lineup::plain_duel(driver)
    };
    for (driver, turn) in
        DriverKind::AI.into_iter().flat_map(|it| [150.0, 180.0, 200.0].map(|turn| (it, turn)))
    {
        let mut setup = lineup(driver).setup(0).unwrap();
        let start = setup.entries[0].start;
        let starts = [start, Pose::new(start.point(Vec2::X * 1.2), start.heading + Degrees(turn))];
        for (entry, start) in setup.entries.iter_mut().zip(starts) {
            // Thin armor would end it before anyone had moved.
            Face::SIDES.into_iter().for_each(|it| Arc::make_mut(&mut entry.vehicle).armor[it] = Points(200));
            (entry.start, entry.speed) = (start, Speed::ZERO);
        }
        let mut session = Session::new(Arc::new(setup));
        let is_off = (0..25).any(|_| session.step(Vec::new()).car(OWN).pose.at.distance(start.at) >= 1.0);
        assert!(is_off, "{driver} at {turn}");
    }
}

#[test]
fn the_wall_warning_comes_while_a_safe_escape_exists() {
    for (mph, heading) in
        [20, 30, 40, 50, 60].into_iter().flat_map(|mph| [0.0, 25.0, 60.0].map(|heading| (mph, heading)))
    {
        let mut drive =
            Drive::new(cornell().car(plain_car().at(60.0, 12.0).heading(heading).speed(mph)).setup());
        let warning = loop {
            let seen = drive.seen();
            let forecast = drive.forecaster.forecast(&seen, &mut drive.pilot.clone(), PLAN_PHASES);
            if let Some(warning) =
                wall_warning::warning(&mut drive.forecaster, &seen, &drive.pilot, &forecast)
            {
                break warning;
            }
            assert_eq!(drive.collisions(), 0, "a warning comes before the wall at {mph} mph");
            drive.run(1);
        };
        let escape =
            warning.escape.unwrap_or_else(|| panic!("there is an escape at {mph} mph, heading {heading}"));
        assert_eq!(escape.holds, Chance::SURE, "at {mph} mph, heading {heading}");
        escape.apply(&mut drive.pilot);
        drive.run(15);
        assert_eq!(drive.collisions(), 0, "at {mph} mph, heading {heading}");
    }
}

#[test]
fn weak_cars_that_stop_nose_to_nose_among_gates_are_soon_back_up_to_speed() {
    let mut lineup = Lineup {
        event: Contest::Gates,
        arena: Some("grand-oval".to_owned()),
        seconds: 25,
        ..Lineup::plain_duel(DriverKind::Veteran)
    };
    lineup.seats.iter_mut().for_each(|seat| seat.car = "tuppence".to_owned());
    for seed in 0..4 {
        let mut setup = lineup.setup(seed).unwrap();
        let start = setup.entries[0].start;
        let facing = Pose::new(start.point(Vec2::X * 1.05), start.heading + Degrees::HALF_TURN);
        for (entry, start) in setup.entries.iter_mut().zip([start, facing]) {
            (entry.start, entry.speed) = (start, Speed::ZERO);
        }
        let mut session = Session::new(Arc::new(setup));
        session.finish();
        let is_moving = |frame: &Frame| {
            frame.car(VehicleId(1)).speed.max(frame.car(VehicleId(2)).speed) >= Speed::mph(20)
        };
        assert!(session.replay().frames.iter().any(is_moving), "seed {seed}");
    }
}
