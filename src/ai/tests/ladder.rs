//! Each driver beats the one below it, and does nothing that is plainly foolish.

use std::sync::Arc;

use rayon::prelude::*;

use super::{OWN, YOU};
use crate::arena::{Arena, MapKind, generate};
use crate::garage::PartKind;
use crate::rules::{Chance, Corner, Face, Points, Tick};
use crate::runner::{Lineup, People, Seat, Session};
use crate::sim::testing::rig::{Rig, cornell, plain_car};
use crate::sim::{
    Contest, DriverKind, Event, Frame, Handicap, Knockout, Outcome, PlayerId, Refusal, Setup, Spot,
    Temperament,
};

/// In equal cars, on a generated arena, in both events by turns. The first driver has the first seat in even seeds.
fn duel(seed: u64, drivers: [DriverKind; 2]) -> Setup {
    let event = if (seed / 2).is_multiple_of(2) { Contest::Gates } else { Contest::Knockout };
    let mut setup =
        Lineup { seats: vec![Seat::stock(seed as usize / 4); 2], ..Lineup::plain_duel(drivers[0]) }
            .setup(seed)
            .unwrap();
    setup.arena = Arena::read(&generate(MapKind::Arena, 900 + seed / 4)).unwrap();
    for (index, entry) in setup.entries.iter_mut().enumerate() {
        (entry.start, entry.driver) = (setup.arena.starts[index], drivers[(index + seed as usize) % 2]);
    }
    if event == Contest::Gates {
        setup.add_gates().unwrap();
    }
    setup
}

fn played(setup: Setup) -> Session {
    let mut session = Session::unproven(Arc::new(setup));
    session.finish();
    session
}

fn events(session: &Session) -> impl Iterator<Item = &Event> {
    session.replay().frames.iter().flat_map(|it| &it.events)
}

#[test]
fn each_driver_beats_the_one_below_it_and_gives_no_order_that_is_refused() {
    for (drivers, duels) in
        [([DriverKind::Ace, DriverKind::Veteran], 24), ([DriverKind::Veteran, DriverKind::Rookie], 40)]
    {
        let wins = (0..duels).into_par_iter().filter(|&seed| {
            let session = played(duel(seed, drivers));
            // A ram can make an order illegal after it is given.
            let frames = session.replay().frames.iter().map(|it| &it.events);
            let calm = frames.filter(|events| !events.iter().any(|it| matches!(it, Event::Collided { .. })));
            assert_eq!(
                calm.flatten().find(|it| matches!(it, Event::Refused { .. })),
                None,
                "{drivers:?} {seed}"
            );
            session.verdict().unwrap().winner == Some(PlayerId::from_index(seed as usize % 2))
        });
        let wins = wins.count() as u64;
        assert!(2 * wins > duels, "{drivers:?}: {wins} of {duels}");
    }
}

#[test]
fn an_aces_temperament_shows_in_how_it_drives() {
    let habits = |temperament| {
        let one = |seed: u64| {
            let mut setup = duel(2 * seed, [DriverKind::Ace, DriverKind::Rookie]);
            (setup.entries[0].temperament, setup.last_phase) = (Some(temperament), Tick(150));
            let session = played(setup);
            let frames = &session.replay().frames;
            let near = frames
                .iter()
                .filter(|it| it.pose(YOU.driver()).at.distance(it.pose(PlayerId(2).driver()).at) < 5.0);
            [
                frames.len() as f32,
                near.count() as f32,
                frames.iter().map(|it| it.car(OWN).speed.as_mph()).sum(),
            ]
        };
        let [phases, near, mph] =
            (0..24).into_par_iter().map(one).reduce(|| [0.0; 3], |a, b| [0, 1, 2].map(|it| a[it] + b[it]));
        (near / phases, mph / phases)
    };
    let [rammer, sniper, showboat] =
        [Temperament::Rammer, Temperament::Sniper, Temperament::Showboat].map(habits);
    assert!(rammer.0 > sniper.0, "{rammer:?} {sniper:?}");
    assert!(showboat.1 > rammer.1, "{showboat:?} {rammer:?}");
}

fn with_veterans(rig: Rig) -> Arc<Setup> {
    rig.adjusted(|setup| setup.replace_drivers(DriverKind::Script, DriverKind::Veteran)).setup()
}

#[test]
fn a_driver_gives_up_in_a_car_that_is_stranded_and_open_but_not_in_one_that_is_only_stranded() {
    let concedes = |is_open: bool| {
        let armed = plain_car().at(12.0, 40.0).speed(30);
        let session = Session::new(with_veterans(cornell().car(plain_car()).car(armed)));
        let mut saved = crate::replay::Replay {
            bookmark: session.bookmark(People::default()),
            ..session.replay().clone()
        };
        let hull = &mut saved.bookmark.as_mut().unwrap().state.cars[OWN].hull;
        for corner in Corner::ALL {
            hull.parts[saved.setup.vehicle(OWN).part(PartKind::Tire(corner)).unwrap().0] = Points::ZERO;
        }
        Face::SIDES.into_iter().filter(|_| is_open).for_each(|face| hull.armor[face] = Points::ZERO);
        let mut session = Session::resume(saved).unwrap().0;
        (0..3).for_each(|_| _ = session.verdict().is_none().then(|| session.step(Vec::new())));
        session.replay().last().record(YOU).out == Some(Knockout::Conceded)
    };
    assert_eq!([true, false].map(concedes), [true, false]);
}

#[test]
fn a_booster_that_would_wreck_the_car_is_left_alone() {
    let boosts = |pounds: u32| {
        let car = plain_car().with(&format!("boosters = [{{ pounds = {pounds} }}]")).speed(30);
        let mut session = Session::new(
            cornell()
                .car(car)
                .car(plain_car().at(33.0, 40.0))
                .adjusted(|it| it.entries[0].driver = DriverKind::Veteran)
                .setup(),
        );
        (0..10).for_each(|_| _ = session.step(Vec::new()));
        events(&session).any(|it| matches!(it, Event::Shoved { .. }))
    };
    assert_eq!([60, 600].map(boosts), [true, false]);
}

#[test]
fn duelists_with_a_brick_wall_between_them_break_through() {
    let rig = cornell()
        .patch('=', (40.0, 0.6), (40.0, 80.4))
        .car(plain_car().speed(30))
        .car(plain_car().at(60.0, 40.0).heading(180.0).speed(30));
    let setup = with_veterans(rig);
    assert!(events(&played(Setup::clone(&setup))).any(|it| matches!(it, Event::Broke { .. })));
}

#[test]
fn careful_drivers_in_cheap_cars_do_not_circle_each_other_until_time_runs_out() {
    let is_a_knockout = |&seed: &u64| {
        let seats =
            ["tuppence", "popcork"].map(|car| Seat { car: car.to_owned(), ..Seat::stock(1) }).to_vec();
        let mut setup = Lineup { seats, ..Lineup::plain_duel(DriverKind::Veteran) }.setup(seed).unwrap();
        setup.arena = Arena::read(&generate(MapKind::Arena, 600)).unwrap();
        setup.entries.iter_mut().zip(&setup.arena.starts).for_each(|(entry, &start)| entry.start = start);
        played(setup).verdict().unwrap().outcome == Outcome::Knockout
    };
    assert!((0..8).into_par_iter().filter(is_a_knockout).count() >= 6);
}

#[test]
fn a_driver_with_a_gun_and_a_trap_uses_both_and_never_asks_for_more_than_the_crew_can_do() {
    let sessions = [0, 1, 2].map(|seed| {
        let seats = ["pangolin", "stovepipe", "molehill", "bramble"];
        let seats = seats.map(|car| Seat { car: car.to_owned(), ..Seat::stock(1) }).to_vec();
        played(
            Lineup { seats, event: Contest::Gates, ..Lineup::plain_duel(DriverKind::Veteran) }
                .setup(seed)
                .unwrap(),
        )
    });
    let any = |is_it: fn(&Event) -> bool| sessions.iter().flat_map(events).any(is_it);
    assert!(any(|it| matches!(it, Event::Fired { .. })) && any(|it| matches!(it, Event::Laid { .. })));
    assert!(!any(|it| matches!(
        it,
        Event::Refused { reason: Refusal::NoAction | Refusal::AlreadyFired, .. }
    )));
}

#[test]
fn in_a_knockout_an_ace_does_not_empty_its_gun_into_armor_at_odds_under_one_in_six() {
    let chances: Vec<Chance> = [2, 6, 10, 14]
        .into_par_iter()
        .flat_map_iter(|seed| {
            let session = played(duel(seed, [DriverKind::Ace, DriverKind::Veteran]));
            let is_clear = session.replay().setup.arena.weather.is_clear();
            let early = session.replay().frames.iter().take(300).flat_map(|it| &it.events);
            let chance = |event: &Event| match event {
                Event::Fired { car: OWN, spot: Spot::Face(_), odds, .. } if is_clear => Some(odds.chance()),
                _ => None,
            };
            early.filter_map(chance).collect::<Vec<_>>()
        })
        .collect();
    assert!(chances.len() > 10 && chances.iter().all(|&it| it > Chance(0.16)), "{chances:?}");
}

fn gates_duel(car: &str, drivers: [DriverKind; 2], arena_seed: u64, seed: u64) -> Session {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("arena.toml");
    std::fs::write(&file, generate(MapKind::Arena, arena_seed).text()).unwrap();
    let lineup = Lineup {
        event: Contest::Gates,
        arena: Some(file.display().to_string()),
        seats: drivers.map(|driver| Seat { car: car.to_owned(), driver, ..Seat::stock(0) }).into(),
        ..Lineup::plain_duel(DriverKind::Ace)
    };
    played(lineup.setup(seed).unwrap())
}

#[test]
fn two_drivers_who_circle_an_island_give_it_up_and_take_a_gate() {
    const HALF_A_MINUTE: usize = 150;
    let car = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/found/division-10-b.toml");
    for driver in [DriverKind::Veteran, DriverKind::Ace] {
        let session = gates_duel(car, [driver, DriverKind::Veteran], 843, 22);
        let mut events = session.replay().frames.iter().take(HALF_A_MINUTE).flat_map(|it| &it.events);
        assert!(events.any(|it| matches!(it, Event::TookGate { .. })), "{driver:?}");
    }
}

#[test]
fn an_ace_that_has_emptied_its_guns_goes_back_to_the_gates() {
    let session = gates_duel("trident", [DriverKind::Ace, DriverKind::Veteran], 910, 40);
    let is_empty = |it: &&Frame| it.car(OWN).guns.iter().all(|gun| gun.shots == Some(0));
    let afterward = session.replay().frames.iter().filter(is_empty).flat_map(|it| &it.events);
    assert!(afterward.filter(|it| matches!(it, Event::TookGate { car: OWN, .. })).count() > 0);
}

#[test]
fn a_heavy_handicap_hands_a_rookie_most_of_its_duels_against_a_veteran() {
    const DUELS: u64 = 48;
    let [none, light, heavy] = Handicap::ALL.map(|handicap| {
        let rookie_wins = |&seed: &u64| {
            let mut setup = duel(seed, [DriverKind::Rookie, DriverKind::Veteran]);
            let veteran = &mut setup.entries[1 - seed as usize % 2];
            veteran.wear = handicap.wear(&veteran.vehicle);
            played(setup).verdict().unwrap().winner == Some(PlayerId::from_index(seed as usize % 2))
        };
        (0..DUELS).into_par_iter().filter(rookie_wins).count() as u64
    });
    println!("of {DUELS} duels, the rookie wins {none}, {light} and {heavy}");
    assert!(none < light && light < heavy && 2 * heavy > DUELS, "{none}, {light}, {heavy}");
}
