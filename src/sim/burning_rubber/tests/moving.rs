use super::*;
use crate::rules::rubber::Mode;
use crate::rules::{Seconds, Speed};
use crate::sim::{Knockout, Outcome, PlayerId};

fn alone(speed: i32) -> Table {
    track().car(car(PLAIN, speed)).sit_down()
}

/// Skidding east at this speed, and facing 45° to the left of that.
fn skidding(speed: i32) -> Table {
    let mut table = alone(speed);
    table.plot(3, speed).end();
    table
}

/// BR-01, BR-02, BR-12.
#[test]
fn a_car_that_does_nothing_goes_to_its_marker_an_inch_a_unit_and_a_second_a_turn() {
    let mut table = alone(4);
    table.end().end();
    assert_eq!(
        (table.at(1), table.car(1).dice_car.vector, table.car(1).motion.speed),
        (Vec2::new(28.0, 40.0), Vec2::X * 4.0, Speed::mph(40))
    );
    assert_eq!(table.frames[2].end(), Seconds(2.0));
    assert_eq!(table.plot(-1, 4).heading(1), 345.0);
}

/// BR-15.
#[test]
fn a_turn_begins_with_a_roll_of_which_the_best_of_each_color_counts_and_has_one_move() {
    let mut table = alone(2);
    table.dice([1, 5, 2, 2, 7, 4, 6, 1, 2]).end();
    let (wheel, hand) = (table.prompt().wheel, table.car(1).dice_car.hand);
    assert_eq!((wheel.green, wheel.yellow, hand.red_for(0)), (5, 7, 6));
    assert_eq!(table.plot(0, 3).plot(0, 3).refusals(), [Refusal::NotNow]);
    assert_eq!(
        table.end().frames[2].car(VehicleId(1)).dice_car().hand,
        hand,
        "its Yellow stands until its next roll"
    );
}

/// BR-16.
#[test]
fn at_speed_5_with_green_3_the_new_speed_is_from_2_to_8() {
    let mut table = alone(5);
    let straight =
        table.prompt().wheel.options().filter(|it| it.0.clicks == 0).map(|it| it.0.units).collect::<Vec<_>>();
    assert_eq!(straight, [2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(table.plot(0, 9).plot(0, 1).refusals(), [Refusal::OutOfReach; 2]);
    assert_eq!(table.plot(0, 8).at(1).x, 28.0);
    assert_eq!(alone(1).plot(0, -1).refusals(), [Refusal::OutOfReach]);
}

/// BR-11.
#[test]
fn no_move_is_longer_than_top_speed() {
    assert_eq!(alone(9).plot(0, 11).plot(0, 10).refusals(), [Refusal::OutOfReach]);
}

/// BR-17, BR-22.
#[test]
fn three_clicks_hold_with_yellow_4_and_with_3_the_car_skids_to_its_old_marker() {
    let mut held = alone(4);
    held.give(1, Color::Yellow, 4).plot(3, 4);
    assert_eq!((held.heading(1), held.at(1), held.stance(1)), (45.0, Vec2::new(22.8, 42.8), Stance::Driving));
    let mut lost = alone(4);
    lost.give(1, Color::Yellow, 3).plot(3, 6);
    assert_eq!(
        (lost.heading(1), lost.at(1), lost.stance(1)),
        (45.0, Vec2::new(24.0, 40.0), Stance::Skidding)
    );
    assert_eq!(
        alone(4).give(1, Color::Yellow, 0).plot(0, 4).stance(1),
        Stance::Driving,
        "going straight needs no test"
    );
}

/// BR-03.
#[test]
fn a_white_5_saves_three_clicks_and_each_white_is_spent_once() {
    let (mut table, spend) = (alone(4), |color| Choice::Spend { face: 5, color });
    assert_eq!(table.sides(1, Color::White), [6, 6]);
    table
        .give(1, Color::Yellow, 2)
        .give(1, Color::White, 5)
        .choose(spend(Color::Yellow))
        .choose(spend(Color::Green))
        .plot(3, 9);
    assert_eq!((table.heading(1), table.speed(1), table.stance(1)), (45.0, 9, Stance::Driving));
    assert_eq!(table.choose(spend(Color::Red)).refusals(), [Refusal::UsedUp]);
    assert_eq!(table.end().sides(1, Color::White), [6, 6]);
}

/// BR-08.
#[test]
fn a_rocket_is_a_d8_of_its_color_for_one_use_and_adds_no_top_speed() {
    let mut table = track().car(car(&format!("rockets = ['red']\n{PLAIN}"), 0)).sit_down();
    assert_eq!(table.car(1).dice_car.rockets, [Color::Red, Color::Green]);
    table.dice([8]).choose(Choice::Rocket(Color::Green));
    assert_eq!((table.prompt().wheel.green, table.prompt().wheel.top_speed), (8, 10));
    assert_eq!(table.end().choose(Choice::Rocket(Color::Green)).refusals(), [Refusal::UsedUp]);
    assert_eq!(table.prompt().wheel.green, 3);
}

/// BR-35.
#[test]
fn a_lost_tire_and_its_wheel_take_2_off_yellow() {
    let mut table = alone(4);
    table.strip(1, "back left wheel", 2).give(1, Color::Yellow, 5);
    assert_eq!((table.prompt().wheel.yellow, table.plot(3, 4).stance(1)), (3, Stance::Skidding));
}

/// BR-35, BR-52.
#[test]
fn a_car_without_a_front_wheel_coasts_straight_to_a_stop_and_is_out() {
    let mut table = alone(3);
    table.strip(1, "front left wheel", 2).strip(1, "front right wheel", 2);
    assert_eq!(table.plot(1, 0).refusals(), [Refusal::OutOfReach]);
    assert_eq!([(); 3].map(|()| table.end().at(1).x), [22.0, 23.0, 23.0]);
    assert_eq!(table.record(1).out, Some(Knockout::Disabled));
}

/// BR-18.
#[test]
fn a_car_at_its_top_speed_of_10_that_ends_1_behind_another_moves_11_and_then_10() {
    let follow = |gap: f32| {
        track().race(1).car(car(PLAIN, 10).at(2.0, 10.0)).car(car(PLAIN, 10).at(3.0 + gap, 10.0)).sit_down()
    };
    let mut table = follow(1.0);
    assert_eq!(table.end_round().at(1).x, 12.0);
    table.plot(-2, 10).end_round();
    assert_eq!(table.at(1).x, 23.0);
    assert_eq!(table.end_round().at(1).x, 33.0);
    assert_eq!(follow(1.2).end_round().speed(1), 10);
}

/// BR-14.
#[test]
fn cars_act_from_front_to_back_then_outside_to_inside_then_fastest_first_and_then_by_a_roll_off() {
    let order = |rig: Rig| {
        let mut table = rig.sit_down();
        (0..table.setup.entries.len()).map(|_| (table.prompt().car.0, table.end()).0).collect::<Vec<_>>()
    };
    let circuit = track().race(1).setup_circuit();
    let beside = |number: i32, offset: f32, speed| {
        car(PLAIN, speed).at(circuit(number, offset).x, circuit(number, offset).y)
    };
    assert_eq!(
        order(track().race(1).car(beside(-9, 0.0, 1)).car(beside(-4, 0.5, 1)).car(beside(-4, -1.0, 0))),
        [3, 2, 1]
    );
    assert_eq!(order(track().car(car(PLAIN, 1)).car(car(PLAIN, 2).at(20.0, 20.0))), [2, 1]);
    let tied = |die| order(track().dice([die]).car(car(PLAIN, 1)).car(car(PLAIN, 1).at(20.0, 20.0)));
    assert_eq!((tied(1), tied(2)), (vec![1, 2], vec![2, 1]));
}

impl Rig {
    /// The point that is so far to the left of a station of the racing line.
    fn setup_circuit(self) -> impl Fn(i32, f32) -> Vec2 {
        let setup = self.setup();
        move |number, offset| setup.circuit().unwrap().station(number).point(offset)
    }
}

/// BR-23.
#[test]
fn in_a_skid_clicks_turn_only_the_facing_and_green_pushes_the_way_that_it_faces() {
    let mut table = skidding(4);
    assert_eq!(table.give(1, Color::Yellow, 4).plot(3, 4).refusals(), [Refusal::OutOfReach]);
    table.plot(3, 3);
    assert_eq!(
        (table.heading(1), table.at(1), table.stance(1)),
        (90.0, Vec2::new(28.0, 43.0), Stance::Skidding)
    );
}

/// BR-25.
#[test]
fn a_skid_ends_15_degrees_off_the_vector_but_not_30_and_not_in_the_turn_that_it_began() {
    assert_eq!(skidding(4).plot(-2, 0).stance(1), Stance::Driving);
    assert_eq!(skidding(4).plot(-1, 0).stance(1), Stance::Skidding);
    assert_eq!(alone(4).give(1, Color::Yellow, 1).plot(1, 4).end().stance(1), Stance::Skidding);
    let mut stopping = alone(2);
    stopping.plot(12, 2).end().plot(0, 2);
    assert_eq!((stopping.speed(1), stopping.stance(1)), (0, Stance::Driving));
}

/// BR-24.
#[test]
fn a_skidding_car_wipes_out_past_its_top_speed_or_on_a_failed_turn() {
    let pushed = |units| {
        let mut table = skidding(8);
        table.strip(1, "engine part", 1).give(1, Color::Yellow, 4).plot(-3, units).stance(1)
    };
    assert_eq!((pushed(1), pushed(2)), (Stance::Driving, Stance::Rolling));
    assert_eq!(skidding(4).plot(-3, 0).stance(1), Stance::Rolling);
}

/// BR-33.
#[test]
fn a_dead_drivers_car_keeps_its_facing_and_its_marker_shifts_by_1() {
    let mut table = alone(4);
    table.game.edit(|state| state.people[0].health.0 = 0);
    assert_eq!(
        (table.prompt().wheel.mode, table.plot(6, 2).refusals()),
        (Mode::Driverless, vec![Refusal::OutOfReach])
    );
    table.plot(6, 1);
    assert_eq!((table.at(1), table.heading(1)), (Vec2::new(24.0, 41.0), 0.0));
}

/// BR-20, BR-04.
#[test]
fn a_car_wins_with_a_dead_driver_or_while_wiping_out_but_only_the_right_way_round() {
    let last_turn = |heading: f32, x: f32, change: fn(&mut Table)| {
        let mut table = track().race(1).car(car(TANK, 4).at(x, 15.0).heading(heading)).sit_down();
        table.game.edit_car(VehicleId(1), |car| car.progress.passed = 4);
        change(&mut table);
        table.end().game.verdict().map(|verdict| (verdict.outcome, verdict.winner))
    };
    let won = Some((Outcome::Finish, Some(PlayerId(1))));
    assert_eq!(last_turn(0.0, 38.0, |table| table.game.edit(|state| state.people[0].health.0 = 0)), won);
    assert_eq!(
        last_turn(0.0, 38.0, |table| table
            .game
            .edit_car(VehicleId(1), |car| car.dice_car.stance = Stance::Rolling)),
        won
    );
    assert_eq!(last_turn(180.0, 42.0, |_| {}), None);
}

/// BR-57.
#[test]
fn off_the_road_yellow_is_1_lower_and_tumbling_rolls_half_the_dice() {
    let grass = || track().patch('w', (33.0, 35.0), (50.0, 45.0));
    assert_eq!(grass().car(car(PLAIN, 0).at(40.0, 40.0)).sit_down().prompt().wheel.yellow, 2);
    assert_eq!(wiped_out(grass(), TANK, 5).carry_on().hit_dice(1), [2]);
}

/// BR-56.
#[test]
fn a_ramp_at_speed_4_launches_a_car_over_cars_and_hazards_and_it_lands_on_yellow_over_half_its_speed() {
    let ramp = |speed| {
        let rig = track().patch('>', (22.0, 39.0), (22.0, 41.0)).patch('o', (26.0, 39.0), (26.0, 41.0));
        let mut table = rig.car(car(PLAIN, speed)).car(car(TANK, 0).at(26.0, 40.0)).sit_down();
        table.end_round();
        table
    };
    assert_eq!(ramp(3).prompt().wheel.mode, Mode::Driving);
    let mut flying = ramp(4);
    assert_eq!(flying.plot(1, 0).plot(0, 5).refusals(), [Refusal::OutOfReach; 2]);
    flying.carry_on();
    assert_eq!(
        (flying.at(1).x, flying.stance(1), flying.hit_dice(1), flying.prompt().wheel.mode),
        (28.0, Stance::Driving, vec![], Mode::Driving)
    );
    assert_eq!(ramp(4).give(1, Color::Yellow, 2).carry_on().stance(1), Stance::Skidding);
}

/// BR-56.
#[test]
fn a_wreck_launches_a_car_as_a_ramp_does() {
    let mut table = track().car(car(PLAIN, 5)).car(car(TANK, 0).at(23.0, 40.0)).sit_down();
    table.game.edit(|state| state.records[1].out = Some(Knockout::Disabled));
    table.carry_on();
    assert_eq!((table.at(1).x, table.prompt().wheel.mode, table.hit_dice(1)), (25.0, Mode::Airborne, vec![]));
}
