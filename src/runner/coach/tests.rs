//! The coach's judgments, on matches whose truth is plain.

use std::sync::Arc;

use futures_lite::future::block_on;
use rayon::prelude::*;

use super::review::review;
use super::sparring::spar;
use super::{Measure, Mistake, Review, Sparring, Standings, advice, thoughts};
use crate::character::Ability;
use crate::files::Shelf;
use crate::garage::legal_vehicle;
use crate::replay::Replay;
use crate::rules::{Chance, Degrees, RuleSet, Speed};
use crate::runner::rating::Tally;
use crate::runner::{Desk, Job, Lineup, Seat, Session};
use crate::sim::testing::combat::{dice, marksman};
use crate::sim::testing::rig::{Rig, TestCar, classic, cornell, plain_car};
use crate::sim::{Body, Casting, Command, Contest, DriverKind, Order, PlayerId, VehicleId};

fn done<T: Clone>(job: Job<T>) -> T {
    while job.is_running() {
        std::thread::yield_now();
    }
    job.results().clone()
}

fn short_duel(first: DriverKind, seconds: u32) -> Session {
    Session::new(Arc::new(Lineup { seconds, ..Lineup::plain_duel(first) }.setup(3).unwrap()))
}

fn played(mut session: Session) -> Replay {
    session.finish();
    session.replay().clone()
}

fn reviewed(replay: &Replay) -> Review {
    let desk = Desk::new(Review::default());
    block_on(review(replay, &desk));
    desk.results().clone()
}

/// What the coach says first of car 1, which is a person's, after six seconds of the cars' scripts.
fn worst_mistake(rig: Rig) -> Mistake {
    let mut session = Session::new(rig.adjusted(|setup| setup.entries[0].driver = DriverKind::Human).setup());
    while session.verdict().is_none() && session.replay().frames.len() <= 30 {
        session.step(Vec::new());
    }
    reviewed(session.replay()).mistakes.into_iter().find(|it| it.player == PlayerId(1)).expect("it names one")
}

fn bystander() -> TestCar {
    plain_car().at(40.0, 70.0)
}

#[test]
fn driving_into_a_wall_is_named_and_the_better_line_keeps_clear_of_it() {
    let mistake = worst_mistake(cornell().car(plain_car().at(68.0, 40.0).speed(40)).car(bystander()));
    assert_eq!(mistake.sentence, "You drove into the wall at 40 mph.");
    let (taken, better) = (mistake.line, mistake.better.unwrap().line);
    assert_eq!(taken[0], better[0]);
    assert!(taken.last().unwrap().x > 79.9 && better.iter().all(|at| at.x < 79.9), "{better:?}");
}

#[test]
fn sitting_with_ones_back_to_the_guns_is_named_once_however_many_shots_land() {
    let gunner = [6, 11, 16]
        .into_iter()
        .fold(marksman(5).at(15.0, 40.0), |car, phase| car.fire(phase, 1, Body::Car(VehicleId(1))));
    let mistake = worst_mistake(cornell().dice([4]).car(plain_car()).car(gunner));
    assert!(mistake.sentence.starts_with("You sat with your back to"), "{}", mistake.sentence);
    assert!(mistake.moment == 6 && mistake.frames.contains(&16) && mistake.shares[1] < mistake.shares[0]);
}

#[test]
fn a_fireball_on_oneself_is_named() {
    let casting = Casting { power: Ability::Fireball, target: Some(VehicleId(2).into()), strength: 1 };
    let thrower =
        plain_car().character("powers = ['fireball']").order(10, Command::Cast { casting, least: None });
    let mistake = worst_mistake(cornell().dice([4]).car(thrower).car(plain_car().at(20.0, 40.6)));
    assert_eq!(mistake.sentence, "You threw a fireball so close that it came down on your own car.");
}

/// At 60 mph, a D6 bend and a D3 take the grip to the bottom of the Control Table, where it takes a 5.
#[test]
fn a_needless_skid_is_named_with_its_risk() {
    let driver = plain_car().speed(60).bend(11, 90.0).bend(12, 45.0);
    let mistake = worst_mistake(classic().dice(dice(2, [6, 1, 2, 2])).car(driver).car(bystander()));
    assert_eq!(mistake.sentence, "You turned at 60 mph with too little grip, a 67% risk, and lost control.");
}

#[test]
fn giving_up_is_named_and_the_graph_ends_at_the_result() {
    let mut session = short_duel(DriverKind::Human, 5);
    (0..7).for_each(|_| _ = session.step(Vec::new()));
    session.step(vec![Order { by: PlayerId(1).driver(), command: Command::Concede }]);
    let Review { standings, mistakes, .. } = reviewed(session.replay());
    assert_eq!((mistakes[0].sentence.as_str(), mistakes[0].shares[1]), ("You gave up.", Chance::NONE));
    assert_eq!((standings.measure, standings.shares.len()), (Measure::ChanceOfWinning, 9));
    assert!(standings.shares.iter().all(|it| (it[0].0 + it[1].0 - 1.0).abs() < 0.001));
}

#[test]
fn what_a_stand_in_did_is_not_held_against_the_player() {
    let review = reviewed(&played(short_duel(DriverKind::Human, 60)));
    assert!(review.is_done && review.mistakes.iter().all(|it| it.player != PlayerId(1)));
}

#[test]
fn a_replay_under_other_rules_is_reviewed_as_before_or_by_health_if_it_holds_no_states() {
    let mut replay = played(short_duel(DriverKind::Veteran, 30));
    let before = reviewed(&replay).standings;
    replay.rules_revision = 0;
    let after = reviewed(&replay).standings;
    assert_eq!((after.measure, after.shares), (Measure::ChanceOfWinning, before.shares));
    replay.proofs.iter_mut().for_each(|it| it.state = None);
    let Review { standings, mistakes, trouble, .. } = reviewed(&replay);
    assert_eq!(
        (standings.measure, standings.shares.len(), trouble),
        (Measure::Health, replay.frames.len(), None)
    );
    assert!(standings.shares[0] == [Chance::SURE; 2] && mistakes.iter().all(|it| it.better.is_none()));
}

#[test]
fn the_ace_advises_against_a_wall() {
    let session = Session::new(cornell().car(plain_car().at(75.0, 40.0).speed(50)).setup());
    let best = done(advice(session.now().seen_by(PlayerId(1)), PlayerId(1))).unwrap().courses.remove(0);
    assert!(best.speed < Speed::mph(50) || best.turn != Degrees::ZERO);
    assert!(best.path.iter().all(|at| at.x < 80.5));
}

#[test]
fn the_option_that_a_replay_shows_first_is_the_one_that_was_driven() {
    let replay = played(short_duel(DriverKind::Ace, 4));
    let weighed = done(thoughts(replay.clone(), PlayerId(1))).unwrap();
    let bends = replay.proofs[1..].iter().zip(&weighed).filter_map(|(proof, reasoning)| {
        let made =
            proof.orders.iter().filter(|order| order.player() == PlayerId(1)).find_map(Order::maneuver)?;
        Some((made.turn(), reasoning.as_ref()?.courses.first()?.turn))
    });
    let (made, shown): (Vec<_>, Vec<_>) = bends.unzip();
    assert!(!made.is_empty());
    assert_eq!(made, shown);
}

#[test]
fn a_car_without_armor_spars_badly_and_is_told_why() {
    let mut bare = legal_vehicle(&Shelf::Cars.named("switchback").unwrap(), RuleSet::Cornell).unwrap();
    bare.armor = Default::default();
    let desk = Desk::new(Sparring::default());
    block_on(spar(&bare, RuleSet::Cornell, 0..12, &desk));
    let found = desk.results();
    assert!(found.overall().matches == 12 && found.overall().wins <= 3);
    let causes = found.undoings();
    let unarmored = causes.iter().filter(|it| it.0 == "rams" || it.0.starts_with("shots into the"));
    assert!(unarmored.map(|it| it.1).sum::<usize>() >= 6, "{causes:?}");
}

#[test]
fn thinking_ahead_changes_neither_the_match_nor_a_save() {
    let mut ahead = short_duel(DriverKind::Ace, 4);
    let mut saved = None;
    while ahead.verdict().is_none() {
        ahead.think_ahead();
        if ahead.replay().frames.len() == 8 {
            saved = Some(Replay { bookmark: ahead.bookmark(Default::default()), ..ahead.replay().clone() });
        }
        ahead.step(Vec::new());
    }
    assert_eq!(ahead.replay().frames, played(short_duel(DriverKind::Ace, 4)).frames);
    assert_eq!(ahead.replay().frames, played(Session::resume(saved.unwrap()).unwrap().0).frames);
}

#[test]
#[ignore = "plays 800 matches"]
fn win_chances_are_calibrated_on_fresh_matches() {
    let forecasts = (0..800).into_par_iter().flat_map_iter(|number: usize| {
        let seats = vec![Seat::stock(number), Seat::stock(number / 6)];
        let arena = Some(["airstrip", "salt-works", "underpass"][number / 36 % 3].to_owned());
        let event = if number % 5 < 3 { Contest::Gates } else { Contest::Knockout };
        let lineup = Lineup { seats, arena, event, ..Lineup::plain_duel(DriverKind::Veteran) };
        let replay = played(Session::new(Arc::new(lineup.setup(70_000 + number as u64).unwrap())));
        let won = replay.last().verdict.unwrap().winner == Some(PlayerId(1));
        // A moment that is chosen without looking at the match, since its length gives away its result.
        let (moment, standings) = (25 + 10 * (number % 17), block_on(Standings::of(&replay)));
        (moment + 1 < standings.shares.len()).then(|| (standings.shares[moment][0], won))
    });
    let mut bins = [(0.0, Tally::default()); 5];
    for (forecast, won) in forecasts.collect::<Vec<_>>() {
        let bin = &mut bins[((forecast.0 * 5.0) as usize).min(4)];
        bin.0 += forecast.0;
        bin.1.count(won);
    }
    let bins = bins.map(|(sum, came_true)| (Chance(sum / came_true.matches as f32), came_true));
    for (said, came_true) in bins {
        println!("said {said}, won {} of {} matches", came_true.rate(), came_true.matches);
    }
    assert!(
        bins.iter().all(|(said, came_true)| (said.0 - came_true.rate().0).abs() <= 1.3 * came_true.margin())
    );
}
