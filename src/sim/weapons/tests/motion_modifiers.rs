//! What speed, steering and bumps do to a shot.

use crate::sim::testing::combat::*;

const EAST: f32 = 0.0;
const NORTH: f32 = 90.0;
const WEST: f32 = 180.0;
const SOUTH: f32 = 270.0;

/// The speed modifier for a shot at a car far to the east. Each car is given as (heading, mph).
fn passing(firer: (f32, f32), target: (f32, f32)) -> i32 {
    let firer = plain_car().with(TURRET_GUN).heading(firer.0).speed(firer.1);
    let end = shoot(classic(), firer, far_target().heading(target.0).speed(target.1));
    shots(&end, 1)[0].modifier(Factor::TargetSpeed)
}

fn jolts(rig: Rig, firer: TestCar, phase: u32) -> i32 {
    let end =
        rig.car(firer.with(TURRET_GUN).fire(phase, 1, VehicleId(2))).car(far_target()).run_phases(phase);
    shots(&end, 1)[0].modifier(Factor::Maneuvering)
}

/// CMP-32: a target that crosses in front counts at its full speed.
#[test]
fn each_ten_mph_from_thirty_costs_one_more_up_to_six() {
    let table = [
        (27.5, 0),
        (30.0, -1),
        (37.5, -1),
        (40.0, -2),
        (50.0, -3),
        (60.0, -4),
        (77.5, -5),
        (80.0, -6),
        (150.0, -6),
    ];
    for (speed, modifier) in table {
        assert_eq!(passing((EAST, 0.0), (NORTH, speed)), modifier, "{speed} mph");
    }
    assert_eq!(passing((EAST, 0.0), (WEST, 77.5)), -1, "half of 77.5 is still short of 40");
}

/// CMP-32: keeping pace with the target earns neither bonus.
#[test]
fn only_a_true_standstill_gives_a_bonus() {
    for (firer, target, bonus) in [(0.0, 0.0, 2), (2.5, 0.0, 1), (0.0, 2.5, 1), (20.0, 20.0, 0)] {
        let end = shoot(classic(), plain_car().speed(firer), far_target().heading(EAST).speed(target));
        // 7 to hit, with -6 for range and -1 for the target's back.
        assert_eq!(needs(&end, 1), [14 - bonus], "{firer} and {target} mph");
    }
}

/// CMP-33: every cell, with the firer at 20 mph.
#[test]
fn effective_speed_depends_on_the_arcs_that_the_cars_are_in() {
    let table = [
        (WEST, 120.0, [(EAST, -4), (WEST, -3), (NORTH, -4)]),
        (EAST, 120.0, [(EAST, -3), (WEST, -4), (NORTH, -4)]),
        (NORTH, 60.0, [(EAST, -4), (WEST, -4), (NORTH, -2)]),
    ];
    for (heading, speed, row) in table {
        for (firer, modifier) in row {
            assert_eq!(passing((firer, 20.0), (heading, speed)), modifier, "{firer}° at {heading}°");
        }
    }
}

/// CMP-32, CMP-33: the worked examples.
#[test]
fn chasing_meeting_and_running_side_by_side() {
    assert_eq!(passing((EAST, 20.0), (EAST, 110.0)), -2);
    assert_eq!(passing((EAST, 110.0), (EAST, 20.0)), 0);
    assert_eq!(passing((EAST, 50.0), (WEST, 80.0)), -2);
    assert_eq!(passing((NORTH, 60.0), (NORTH, 60.0)), 0);
    assert_eq!(passing((SOUTH, 60.0), (NORTH, 60.0)), -4);
}

/// CMP-33: both cars stay in each other's side arcs.
#[test]
fn headings_over_ninety_degrees_apart_count_as_opposed() {
    assert_eq!(passing((45.0, 60.0), (135.0, 60.0)), 0);
    assert_eq!(passing((45.0, 60.0), (136.0, 60.0)), -4);
}

/// CMP-34: at y = 35.2 the firer's center is in the back arc, but a corner of it is in the side arc.
#[test]
fn a_car_in_two_arcs_gives_the_target_the_better_one() {
    for (y, modifier) in [(38.0, 0), (35.2, -3)] {
        let end =
            shoot(classic(), plain_car().at(30.0, y).heading(20.0), plain_car().at(39.0, 40.0).speed(50));
        assert_eq!(shots(&end, 1)[0].modifier(Factor::TargetSpeed), modifier, "at {y}");
    }
}

/// CMP-27: firing leaves the next phase free for steering.
#[test]
fn a_car_can_bend_right_after_firing() {
    let end = classic()
        .car(plain_car().speed(50).fire(1, 1, VehicleId(2)).bend(2, 30.0))
        .car(far_target())
        .run_phases(2);
    assert_eq!((shots(&end, 1).len(), end.car(1).pose.heading.rounded().0), (1, 30.0));
}

/// CMP-28: the worked example is the D3 bend. Braking by 20 mph is D2, and debris D1.
#[test]
fn the_difficulties_of_a_phase_add_up_against_its_shots_alone() {
    assert_eq!(jolts(classic(), plain_car().speed(20).bend(1, 45.0), 1), -3);
    assert_eq!(jolts(classic(), plain_car().speed(20).bend(1, 45.0), 2), 0);
    assert_eq!(jolts(classic(), plain_car().speed(40).change_speed(1, 20), 1), -2);
    assert_eq!(jolts(classic().tile(',', 21.0, 40.0), plain_car().speed(20), 1), -1);
    let all_three = plain_car().speed(40).change_speed(1, 20).bend(1, 15.0);
    assert_eq!(jolts(classic().tile(',', 21.0, 40.0), all_three, 1), -4);
}

/// CMP-29: the second car is hit for D3 and loses its gun, in the phase in which it fires that gun.
#[test]
fn a_hit_does_not_spoil_a_shot_in_the_same_phase() {
    let victim = far_target().heading(WEST).with("armor = {}").fire(1, 1, VehicleId(1));
    let end = shoot(classic(), marksman(12), victim);
    assert_eq!(losses(&end, 2), "machine gun 3, power plant 9");
    assert_eq!(needs(&end, 2), [FAR_SHOT + 1]);
}

/// CMP-29: automatic fire comes after the phase's hits have landed, with the hazard of a lost tire.
#[test]
fn enemy_fire_does_not_jolt_an_automatic_weapon() {
    let firer = marksman(12).fire(5, 1, aimed_at(2, Spot::Tire(Corner::FrontLeft)));
    let end =
        classic().car(firer).car(far_target().heading(WEST).order(1, automatic(1, true))).run_seconds(1);
    assert_eq!(strains(&end, 2, Cause::Tire), [6]);
    assert_eq!(needs(&end, 2), [FAR_SHOT + 1]);
}

/// CMP-29: the target loses only its bonus for standing still.
#[test]
fn a_targets_maneuver_does_not_protect_it() {
    let end = shoot(classic(), plain_car(), far_target().speed(20).bend(1, 30.0));
    assert_eq!((strains(&end, 2, Cause::Maneuver), needs(&end, 1)), (vec![2], vec![FAR_SHOT + 1]));
}

/// BAS-118: three seconds end with phase 15.
#[test]
fn dawdling_for_three_seconds_locks_the_guns_until_the_car_is_back_at_twenty() {
    let table = [
        ("too soon", true, plain_car().speed(15), 15, false),
        ("slow", true, plain_car().speed(17.5), 16, true),
        ("parked", true, plain_car(), 16, true),
        ("at pace", true, plain_car().speed(20), 16, false),
        ("back at pace", true, plain_car().speed(15).change_speed(18, 20), 18, false),
        ("slowed later", true, plain_car().speed(20).change_speed(6, 10), 20, false),
        ("slowed for long enough", true, plain_car().speed(20).change_speed(6, 10), 21, true),
        ("no power", true, plain_car().adjusted(|car| car.charge = 0), 16, false),
        ("rule off", false, plain_car(), 16, false),
    ];
    for (what, on, firer, phase, is_locked) in table {
        let rig = classic().adjusted(move |setup| setup.keep_moving = on);
        let end = rig.car(firer.fire(phase, 1, VehicleId(2))).car(far_target()).run_phases(phase);
        assert_eq!(end.refusals().contains(&Refusal::Crawling), is_locked, "{what}");
        assert_eq!(shots(&end, 1).is_empty(), is_locked, "{what}");
    }
}
