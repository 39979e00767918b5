//! The pilot and the veteran on foot.

use std::sync::Arc;

use bevy::math::Vec2;
use rayon::prelude::*;

use crate::ai::Pilot;
use crate::character::Ability;
use crate::files::Shelf;
use crate::replay::Replay;
use crate::runner::{Lineup, People, Seat, Session, verify};
use crate::sim::testing::rig::{Rig, classic, person, plain_car};
use crate::sim::{Command, Deed, DriverKind, Event, Footwork, Frame, PlayerId, Steering, VehicleId};

/// The frames of so many phases in which the first entry's pilot has its way.
fn piloted(rig: Rig, phases: u32, wish: impl FnOnce(&mut Pilot)) -> Vec<Frame> {
    let mut session = Session::new(rig.setup());
    let mut pilot = Pilot::new(session.now(), PlayerId(1));
    wish(&mut pilot);
    for _ in 0..phases {
        let orders = pilot.orders(session.now());
        pilot.observe(session.step(orders));
    }
    session.replay().frames.clone()
}

#[test]
fn a_runner_finds_the_way_around_a_wall_and_a_car() {
    let rig = classic()
        .patch('#', (22.0, 38.5), (22.0, 41.0))
        .car(person(""))
        .car(plain_car().at(24.0, 40.0).heading(90.0));
    let frames = piloted(rig, 45, |pilot| pilot.wishes_mut().on_foot.go_to(Vec2::new(25.0, 40.0)));
    assert!(frames[45].people[0].walker().unwrap().pose.at.distance(Vec2::new(25.0, 40.0)) < 0.05);
    assert!(
        !frames.iter().flat_map(|frame| &frame.events).any(|event| matches!(event, Event::Refused { .. }))
    );
}

#[test]
fn a_flyer_gets_to_a_far_point_behind_without_risk_and_stops_there() {
    let rig = classic().car(person("skills = { mutant = 2 }\npowers = ['flight']").at(40.0, 40.0));
    let frames = piloted(rig, 60, |pilot| {
        pilot.powers.press(Ability::Flight);
        pilot.wishes_mut().on_foot.go_to(Vec2::new(15.0, 50.0));
    });
    assert!(frames[60].people[0].walker().unwrap().pose.at.distance(Vec2::new(15.0, 50.0)) < 0.05);
    let is_trouble =
        |event: &Event| matches!(event, Event::Refused { .. } | Event::Strained { roll: Some(_), .. });
    assert!(!frames.iter().flat_map(|frame| &frame.events).any(is_trouble));
}

#[test]
fn an_unarmed_veteran_makes_for_an_empty_car_and_takes_it() {
    let owner = plain_car().at(24.0, 43.0).order(1, Command::Foot(Footwork::BailOut));
    let rig =
        classic().car(person("")).car(owner).adjusted(|setup| setup.entries[0].driver = DriverKind::Veteran);
    let mut session = Session::new(rig.setup());
    (0..50).for_each(|_| _ = session.step(Vec::new()));
    assert_eq!(session.replay().last().car_of(PlayerId(1)), Some(VehicleId(2)));
}

/// Four veterans, of whom two start on foot.
fn brawl(seed: usize) -> Session {
    let names: Vec<String> = Shelf::Characters.all().into_iter().map(|it| it.0).collect();
    let seat = |index: usize| Seat {
        car: ["on-foot", "matchstick", "on-foot", "tuppence", "gadfly", "cobbler"]
            [if index.is_multiple_of(2) { index } else { [1, 3, 4, 5][(seed + index) % 4] }]
        .to_owned(),
        character: Some(names[(seed * (index + 1) + 2 * index) % names.len()].clone()),
        ..Seat::stock(0)
    };
    let lineup =
        Lineup { seats: (0..4).map(seat).collect(), seconds: 60, ..Lineup::plain_duel(DriverKind::Veteran) };
    Session::new(Arc::new(lineup.setup(seed as u64).unwrap()))
}

#[test]
fn veterans_use_their_powers_and_fight_on_foot_in_matches_that_verify() {
    let play = |seed| {
        let mut session = brawl(seed);
        session.finish();
        verify(session.replay()).unwrap();
        session.replay().frames.iter().flat_map(|frame| frame.events.clone()).collect::<Vec<_>>()
    };
    let events: Vec<Event> = (0..63).into_par_iter().flat_map(play).collect();
    // Armor is never used, and the need to go desolid is too rare to wait for: the next test brings it about.
    for wanted in
        Ability::ALL.into_iter().filter(|it| ![Ability::Armor, Ability::Desolidification].contains(it))
    {
        assert!(
            events.iter().any(|it| matches!(it, Event::Attempted { power, .. } if *power == wanted)),
            "{wanted}"
        );
    }
    for wanted in [Deed::BailsOut, Deed::StandsUp] {
        assert!(events.iter().any(|it| matches!(it, Event::Did { deed, .. } if *deed == wanted)), "{wanted}");
    }
    assert!(events.iter().any(|it| matches!(it, Event::Wielded { damage: Some(_), .. })));
}

#[test]
fn a_veteran_goes_desolid_only_when_about_to_be_run_over() {
    let goes_desolid = |lane: f32| {
        let rig = classic()
            .car(person("skills = { mutant = 1 }\npowers = ['desolidification']"))
            .car(plain_car().at(16.0, lane).speed(50))
            .adjusted(|setup| setup.entries[0].driver = DriverKind::Veteran);
        let mut session = Session::new(rig.setup());
        let events = &session.step(Vec::new()).events;
        events.iter().any(|it| matches!(it, Event::Attempted { power: Ability::Desolidification, .. }))
    };
    assert_eq!([40.0, 44.0].map(goes_desolid), [true, false]);
}

#[test]
fn a_match_with_people_on_foot_resumes_from_a_file_to_the_same_end() {
    (0..12).into_par_iter().for_each(|seed| {
        let (mut session, folder) = (brawl(seed), tempfile::tempdir().unwrap());
        let file = folder.path().join("save.fishtail");
        while session.verdict().is_none() {
            if session.now().tick().0 % 40 == 1 {
                Replay { bookmark: session.bookmark(People::default()), ..session.replay().clone() }
                    .write(&file)
                    .unwrap();
            }
            session.step(Vec::new());
        }
        let (mut resumed, _) = Session::resume(Replay::read(&file).unwrap()).unwrap();
        resumed.finish();
        assert_eq!(resumed.now().hash(), session.now().hash(), "seed {seed}");
    });
}
