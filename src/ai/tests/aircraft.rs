//! The AI drivers, and the pilot, in the air.

use rayon::prelude::*;

use super::{Drive, played};
use crate::rules::{Height, Speed, Way};
use crate::runner::{Lineup, Seat};
use crate::sim::testing::rig::{classic, helicopter, plane};
use crate::sim::{Contest, DriverKind, Event, PlayerId, Trouble, VehicleId, Who};

#[test]
fn each_driver_finds_and_hits_its_rival_in_each_kind_of_aircraft_and_never_stalls() {
    for driver in ["rookie", "veteran", "ace"] {
        for (craft, rival, arena) in [("gnat", "brickbat", "bullring"), ("goshawk", "mayfly", "big-sky")] {
            let replay =
                played(&format!("arena = '{arena}'\nseconds = 40"), &[(craft, driver), (rival, "rookie")], 1);
            let has = |wanted: fn(&Event) -> bool| replay.frames.iter().flat_map(|it| &it.events).any(wanted);
            assert!(
                has(|it| matches!(it, Event::Fired { car: VehicleId(1), damage: Some(_), .. })),
                "{driver} {craft}"
            );
            assert!(
                !has(|it| matches!(
                    it,
                    Event::Befell { who: Who::Car(VehicleId(1)), trouble: Trouble::Stalled }
                )),
                "{driver} {craft}"
            );
        }
    }
}

#[test]
fn in_equal_helicopters_each_driver_beats_the_one_below_it() {
    const DUELS: u64 = 12;
    for [better, worse] in [["ace", "veteran"], ["veteran", "rookie"]] {
        let wins = (0..DUELS).into_par_iter().filter(|&seed| {
            let mut seats = [("gnat", better), ("gnat", worse)];
            let seat = seed as usize % 2;
            seats.rotate_left(seat);
            let verdict = played("arena = 'bullring'\nseconds = 60", &seats, seed).last().verdict;
            verdict.unwrap().winner == Some(PlayerId::from_index(seat))
        });
        let wins = wins.count() as u64;
        assert!(3 * wins >= 2 * DUELS, "{better}: {wins} of {DUELS}");
    }
}

#[test]
fn asked_to_land_the_pilot_slows_down_and_comes_down() {
    for craft in [helicopter().speed(60), plane().speed(100)] {
        let mut drive = Drive::new(classic().open().car(craft).setup());
        drive.pilot.air.height = Some(Height::ZERO);
        drive.run(25);
        assert_eq!(drive.car().height, Height::ZERO);
        assert_eq!(drive.count(|it| matches!(it, Event::Refused { .. } | Event::Befell { .. })), 0);
    }
}

#[test]
fn asked_to_strafe_the_pilot_goes_sideways_with_its_nose_still() {
    let mut drive = Drive::new(classic().car(helicopter().speed(20)).setup());
    drive.pilot.air.strafe(Way::Left);
    drive.pilot.wanted_speed = Speed::mph(40);
    drive.run(10);
    crate::sim::testing::driving::assert_pose(drive.car(), (20.0, 44.0), 0.0);
}

fn lineup(cars: [&str; 2]) -> Lineup {
    let seats = cars.map(|it| Seat { car: it.to_owned(), ..Seat::stock(0) }).to_vec();
    Lineup { seats, arena: None, ..Lineup::plain_duel(DriverKind::Veteran) }
}

/// AIR-03, AIR-04
#[test]
fn aircraft_start_in_the_air_a_plane_on_an_open_map_and_neither_races() {
    let setup = lineup(["gnat", "mayfly"]).setup(0).unwrap();
    let start = crate::sim::Match::start(setup.into()).1;
    let starts = [1, 2].map(|it| start.car(VehicleId(it))).map(|it| (it.height.0, it.speed.as_mph()));
    assert_eq!(starts, [(1, 30.0), (4, 70.0)]);
    let error = |lineup: Lineup| lineup.setup(0).err().unwrap().to_string();
    assert!(
        error(Lineup { arena: Some("bullring".into()), ..lineup(["mayfly"; 2]) })
            .contains("needs an open map")
    );
    assert!(
        error(Lineup { event: Contest::Gates, ..lineup(["gnat"; 2]) }).contains("neither race nor run gates")
    );
}
