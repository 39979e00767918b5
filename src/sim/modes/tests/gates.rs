//! The gates event.

use bevy::math::Vec2;

use crate::garage::PartId;
use crate::rules::{Degrees, Face, GatePoints, Points, Pose, Tick};
use crate::sim::testing::rig::{Rig, classic, mph, plain_car};
use crate::sim::{Command, Event, Frame, Match, Order, Outcome, PlayerId, Refusal, Setup, Team, VehicleId};
use std::sync::Arc;

fn event(cars: usize) -> Rig {
    let rig = (0..cars)
        .fold(classic(), |rig, car| rig.car(plain_car().at(2.0 + 2.0 * car as f32, 2.0).heading(90.0)));
    rig.adjusted(|setup| setup.add_gates().unwrap())
}

/// Puts a car so many inches short of the lit gate and to the left of its middle, driving at it.
fn line_up(game: &mut Match, car: u8, (short, left): (f32, f32), speed: i32) {
    let now = game.snapshot();
    let gate = now.setup.arena.gates()[now.gates().unwrap().lit].0;
    game.edit_car(VehicleId(car), |car| {
        (car.place.pose, car.motion.speed) =
            (Pose { at: gate.point(Vec2::new(-short, left)), ..gate }, mph(speed.into()))
    });
}

fn points(frame: &Frame) -> Vec<i32> {
    frame.records.iter().map(|it| it.points.0).collect()
}

/// Car 1 has car 2 in its sights, and cannot miss.
fn face_off() -> Rig {
    classic()
        .dice([6])
        .car(plain_car())
        .car(plain_car().at(23.0, 40.0).adjusted(|it| it.armor.back = Points(99)))
}

fn fire() -> Order {
    Order::new(PlayerId(1), Command::Fire { weapon: PartId(0), target: VehicleId(2).into(), least: None })
}

fn skip_the_first_gate(game: &mut Match) {
    game.edit(|state| state.scenery.gates.iter_mut().for_each(|it| it.since = Tick(1)));
}

fn start(setup: Arc<Setup>) -> Match {
    Match::start(setup).0
}

/// GATE-02
#[test]
fn a_gate_scores_one_at_forty_and_one_more_for_each_ten_up_to_three() {
    let score = |speed| {
        let mut game = start(event(2).setup());
        line_up(&mut game, 1, (0.5, 0.0), speed);
        points(&game.step(&[]).unwrap())[0]
    };
    assert_eq!([35, 40, 45, 50, 60, 90].map(score), [0, 1, 1, 2, 3, 3]);
}

/// GATE-02
#[test]
fn it_counts_from_either_side_but_only_between_the_posts() {
    let score = |(short, left), turn: f32| {
        let mut game = start(event(2).setup());
        line_up(&mut game, 1, (short, left), 50);
        game.edit_car(VehicleId(1), |car| {
            car.place.pose = Pose::new(car.place.pose.at, car.place.pose.heading + Degrees(turn))
        });
        points(&game.step(&[]).unwrap())[0]
    };
    assert_eq!([score((0.5, 1.9), 0.0), score((0.5, 2.1), 0.0), score((-0.5, 0.0), 180.0)], [2, 0, 2]);
}

/// GATE-02, GATE-03
#[test]
fn the_earlier_of_two_cars_in_one_phase_takes_it_and_the_next_gate_lights() {
    let mut game = start(event(2).setup());
    let before = game.snapshot().gates().unwrap();
    line_up(&mut game, 1, (0.8, 1.0), 50);
    line_up(&mut game, 2, (0.3, -1.0), 40);
    let frame = game.step(&[]).unwrap();
    let after = frame.gates.unwrap();
    assert_eq!((points(&frame), after.lit), (vec![0, 1], before.next));
    assert!(![before.lit, before.next].contains(&after.next));
}

/// GATE-03
#[test]
fn a_slow_car_leaves_it_lit_and_after_fifteen_seconds_it_goes_dark() {
    let mut game = start(event(2).setup());
    let before = game.snapshot().gates().unwrap();
    line_up(&mut game, 1, (0.2, 0.0), 5);
    let frames: Vec<Frame> = (0..75).map(|_| game.step(&[]).unwrap()).collect();
    assert!(frames[0].events.iter().any(|it| matches!(it, Event::TooSlowForGate { .. })));
    assert_eq!([73, 74].map(|index| frames[index].gates.unwrap().lit), [before.lit, before.next]);
}

/// GATE-04
#[test]
fn a_knockout_scores_ten_for_the_last_rival_who_did_damage() {
    let mut game = start(
        face_off()
            .car(plain_car().at(60.0, 60.0))
            .car(plain_car().at(70.0, 60.0))
            .adjusted(|it| it.add_gates().unwrap())
            .setup(),
    );
    skip_the_first_gate(&mut game);
    let concede = |player| Order::new(PlayerId(player), Command::Concede);
    let frames = [fire(), concede(3), concede(2)].map(|order| game.step(&[order]).unwrap());
    assert_eq!(points(&frames[2]), [10, 0, 0, 0]);
}

/// GATE-05
#[test]
fn teammates_add_their_points_and_thirty_win_a_duel() {
    let in_teams = |setup: &mut Setup| {
        setup
            .entries
            .iter_mut()
            .zip([Team::A, Team::A, Team::B])
            .for_each(|(it, team)| it.livery.team = Some(team));
        setup.add_gates().unwrap();
    };
    let verdict = |mates: i32| {
        let mut game = start(event(3).adjusted(in_teams).setup());
        game.edit(|state| {
            (state.records[0].has_hit_bonus, state.records[1].points) = (true, GatePoints(mates))
        });
        line_up(&mut game, 1, (0.5, 0.0), 40);
        game.step(&[]).unwrap().verdict.map(|it| (it.outcome, it.winner))
    };
    assert_eq!([26, 27].map(verdict), [None, Some((Outcome::Finish, Some(PlayerId(1))))]);
}

/// GATE-06
#[test]
fn the_last_car_running_wins_whatever_the_score_and_at_the_limit_points_decide_among_those_who_fought() {
    let winner = |orders: &[Order], dealt| {
        let mut game = start(event(2).adjusted(|it| it.last_phase = Tick(1)).setup());
        game.edit(|state| (state.records[0].points, state.records[1].dealt) = (GatePoints(29), Points(50)));
        game.edit(|state| (state.records[0].dealt, state.records[1].points) = (Points(dealt), GatePoints(1)));
        game.step(orders).unwrap().verdict.map(|it| (it.outcome, it.winner.unwrap().0))
    };
    assert_eq!(
        [winner(&[Order::new(PlayerId(1), Command::Concede)], 1), winner(&[], 1), winner(&[], 0)],
        [Some((Outcome::Knockout, 2)), Some((Outcome::Time, 1)), Some((Outcome::Time, 2))]
    );
}

/// GATE-04
#[test]
fn a_hit_triples_the_next_gate_and_only_that_one() {
    let mut game = start(face_off().adjusted(|it| it.add_gates().unwrap()).setup());
    skip_the_first_gate(&mut game);
    game.step(&[fire()]);
    let totals = [(); 2].map(|()| {
        line_up(&mut game, 1, (0.5, 0.0), 50);
        points(&game.step(&[]).unwrap())[0]
    });
    assert_eq!(totals, [6, 8]);
}

/// GATE-05
#[test]
fn gates_without_a_hit_stop_one_point_short_of_the_win() {
    let mut game = start(event(2).setup());
    game.edit(|state| state.records[0].points = GatePoints(27));
    let after = [(); 2].map(|()| {
        line_up(&mut game, 1, (0.5, 0.0), 60);
        let frame = game.step(&[]).unwrap();
        (points(&frame)[0], frame.verdict)
    });
    assert_eq!((after, game.snapshot().needs_a_hit(PlayerId(1))), ([(29, None); 2], true));
}

/// GATE-05
#[test]
fn any_gate_wins_for_a_player_who_has_dealt_damage_and_has_no_shot_left() {
    let points_after = |(dealt, shots)| {
        let mut game = start(event(2).setup());
        game.edit(|state| {
            (state.records[0].points, state.records[0].dealt) = (GatePoints(29), Points(dealt));
            state.records[1].points = GatePoints(1);
        });
        game.edit_car(VehicleId(1), |car| car.arsenal.guns.iter_mut().for_each(|it| it.shots = Some(shots)));
        let needs_a_hit = game.snapshot().needs_a_hit(PlayerId(1));
        line_up(&mut game, 1, (0.5, 0.0), 40);
        (needs_a_hit, points(&game.step(&[]).unwrap())[0])
    };
    assert_eq!([(1, 0), (1, 1), (0, 0)].map(points_after), [(false, 30), (true, 29), (true, 29)]);
}

/// GATE-09
#[test]
fn twenty_points_and_some_damage_shut_out_a_rival_who_has_not_scored() {
    let verdict = |(own, dealt, theirs)| {
        let mut game = start(event(2).setup());
        game.edit(|state| {
            (state.records[0].points, state.records[0].dealt) = (GatePoints(own), Points(dealt));
            state.records[1].points = GatePoints(theirs);
        });
        game.step(&[]).unwrap().verdict.map(|it| (it.outcome, it.winner))
    };
    assert_eq!(verdict((20, 1, 0)), Some((Outcome::Finish, Some(PlayerId(1)))));
    assert_eq!([(19, 1, 0), (20, 0, 0), (20, 1, 1)].map(verdict), [None; 3]);
}

/// GATE-07
#[test]
fn guns_are_locked_until_the_first_gate_is_taken() {
    let mut game =
        start(face_off().car(plain_car().at(60.0, 60.0)).adjusted(|it| it.add_gates().unwrap()).setup());
    let is_locked = |frame: Frame| {
        frame.events.iter().any(|it| matches!(it, Event::Refused { reason: Refusal::BeforeFirstGate, .. }))
    };
    assert!(is_locked(game.step(&[fire()]).unwrap()));
    line_up(&mut game, 3, (0.5, 0.0), 50);
    game.step(&[]);
    assert!(game.step(&[fire()]).unwrap().events.iter().any(|it| matches!(it, Event::Fired { .. })));
}

#[test]
fn an_overturned_car_shows_as_nearly_out_whatever_its_armor() {
    let setup = event(2).setup();
    let mut game = start(setup.clone());
    game.edit_car(VehicleId(1), |car| car.hull.resting_on = Face::Top);
    let frame = game.step(&[]).unwrap();
    assert_eq!([1, 2].map(|car| frame.vitality(&setup, VehicleId(car)).share < 0.1), [true, false]);
}

/// GATE-08
#[test]
fn a_stranded_car_is_counted_out_after_eight_seconds() {
    let rig = classic().car(plain_car().adjusted(|car| car.charge = 0)).car(plain_car().at(23.0, 40.0));
    let mut game = start(rig.adjusted(|it| it.add_gates().unwrap()).setup());
    let out = std::iter::from_fn(|| game.step(&[])).position(|frame| frame.is_out(PlayerId(1)));
    assert_eq!(out.map(|index| index + 1), Some(8 * 5));
}
