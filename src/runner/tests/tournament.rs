//! Tournaments: their fixtures, their statistics, and the blunders that they count.

use std::sync::Arc;

use bevy::math::Vec2;

use super::super::blunders::Blunders;
use super::super::{Lineup, People, Rung, Session, Tournament, rating};
use crate::ai::{Driver, Mind, Pilot};
use crate::rules::{Degrees, Dice, Pose, Speed};
use crate::sim::{DriverKind, Event, Frame, Order, PlayerId, Snapshot, Temperament};

#[test]
fn each_seed_is_played_twice_with_the_drivers_swapped_and_the_cars_left_in_place() {
    let mut lineup = Lineup::plain_duel(DriverKind::Rookie);
    lineup.seats[0].temperament = Some(Temperament::Rammer);
    let tournament = Tournament::new(lineup.setup(7).unwrap(), crate::runner::Swap::Drivers).unwrap();
    let fixtures = [0, 1, 2].map(|number| {
        let (setup, [cars, _]) = tournament.fixture(number);
        let first = &setup.entries[0];
        (setup.seed, first.driver.with(first.temperament), first.vehicle.name.clone(), cars[0])
    });
    let row = |seed, driver: &str, car| (seed, driver.to_owned(), "Switchback".to_owned(), PlayerId(car));
    assert_eq!(fixtures, [row(7, "rookie rammer", 1), row(7, "veteran", 2), row(8, "rookie rammer", 1)]);
}

#[test]
fn the_interval_is_wilsons() {
    let percents =
        |wins, matches| rating::confidence_interval(wins, matches).map(|it| (1000.0 * it.0).round());
    // From the formula, by hand: 50 of 100 is 0.5 +/- 0.0962, and none of 10 reaches 3.8416 / 13.8416.
    assert_eq!([percents(50, 100), percents(0, 10)], [[404.0, 596.0], [0.0, 278.0]]);
}

#[test]
fn ten_wins_to_one_is_400_elo_points_and_a_sweep_is_finite() {
    assert_eq!(rating::elo_over_the_rest(100_000, 10_000, 1, 0), 400);
    assert_eq!(rating::elo_over_the_rest(30, 90, 3, 8), 0);
    assert_eq!(rating::elo_over_the_rest(0, 5, 1, 0), -417);
}

/// Never steers or brakes.
struct Asleep(Pilot);

impl Driver for Asleep {
    fn orders(&mut self, _: &Snapshot) -> Vec<Order> {
        Vec::new()
    }

    fn observe(&mut self, _: &Frame) {}

    fn mind(&self) -> Mind {
        Mind::Human { pilot: self.0.clone() }
    }
}

/// The unforced crashes of a car that is left to itself facing a wall, and whether it got stuck.
fn blunders_of_a_sleeper(mph: i32, phases: usize) -> (usize, bool) {
    let mut setup =
        Lineup { keep_moving: false, ..Lineup::plain_duel(DriverKind::Veteran) }.setup(0).unwrap();
    let middle = setup.arena.size() / 2.0;
    (setup.entries[0].start, setup.entries[0].speed) =
        (Pose::new(Vec2::new(middle.x, 4.0), Degrees(-90.0)), Speed::mph(mph));
    (setup.entries[1].driver, setup.entries[1].speed) = (DriverKind::Script, Speed::ZERO);

    let (mut session, mut blunders) = (Session::new(Arc::new(setup)), Blunders::default());
    let sleeper = Asleep(Pilot::new(session.now(), PlayerId(1)));
    session.seat(PlayerId(1), Box::new(sleeper));
    for _ in 0..phases {
        session.step(Vec::new());
        blunders.watch(PlayerId(1), session.replay().last(), session.now());
    }
    (blunders.unforced_crashes, blunders.got_stuck)
}

#[test]
fn a_wall_hit_counts_above_20_mph_and_a_car_is_stuck_after_five_seconds() {
    assert_eq!([20, 30].map(|mph| blunders_of_a_sleeper(mph, 15)), [(0, false), (1, false)]);
    assert_eq!([24, 28].map(|phases| blunders_of_a_sleeper(0, phases)), [(0, false), (0, true)]);
}

#[test]
fn an_aces_orders_owe_nothing_to_the_dice_to_come() {
    let mut session = Session::new(Arc::new(Lineup::plain_duel(DriverKind::Ace).setup(3).unwrap()));
    while session.now().pose(PlayerId(1)).at.distance(session.now().pose(PlayerId(2)).at) > 5.0 {
        session.step(Vec::new());
    }
    let orders_with = |seed| {
        let mut replay = session.replay().clone();
        replay.bookmark = session.bookmark(People::default());
        replay.bookmark.as_mut().unwrap().state.dice = Dice::seeded(seed);
        let mut resumed = Session::resume(replay).unwrap().0;
        resumed.step(Vec::new());
        resumed.replay().proofs.last().unwrap().orders.clone()
    };
    let first = orders_with(0);
    assert!(!first.is_empty() && (1..20).all(|seed| orders_with(seed) == first));
}

#[test]
fn in_a_quick_duel_the_cars_are_of_one_division_and_neither_starts_aimed_at_anything() {
    for seed in 0..40 {
        let mut setup = Lineup::quick_duel(seed, Rung::default(), DriverKind::Veteran).setup(seed).unwrap();
        assert_eq!(setup.entries[0].vehicle.division(), setup.entries[1].vehicle.division());
        setup.entries.iter_mut().for_each(|it| it.driver = DriverKind::Script);
        let mut session = Session::new(Arc::new(setup));
        for _ in 0..15 {
            let has_hit =
                session.step(Vec::new()).events.iter().any(|it| matches!(it, Event::Collided { .. }));
            assert!(!has_hit, "{}", session.now().setup.arena.name);
        }
    }
}
