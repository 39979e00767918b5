//! Climbing, stalling, gliding, landing, and what can be met at each altitude.

use super::*;
use crate::character::Ability;
use crate::sim::testing::combat::{collisions, strains};
use crate::sim::testing::rig::hovercraft;
use crate::sim::{Casting, Footwork, Posture};

/// AIR-17, AIR-23
#[test]
fn a_helicopter_climbs_one_or_descends_two_as_the_turn_ends_and_uses_no_distance() {
    let end = sky().car(helicopter().speed(50).climb(2, 1).climb(3, 1).climb(10, -2)).run_phases(10);
    assert_eq!(heights(&end, [4, 5, 9, 10]), [2, 3, 3, 1]);
    assert_eq!(end.refusals(), [Refusal::AltitudeAlreadyChanged]);
    assert_pose(end.car(1), (30.0, 40.0), 0.0);
    for by in [2, -3] {
        assert_eq!(climbing(sky(), helicopter().altitude(6), by), Err(Refusal::NoSuchClimb));
    }
}

/// AIR-03
#[test]
fn the_ceiling_is_two_on_a_closed_map_and_twelve_on_an_open_one() {
    assert_eq!(climbing(classic(), helicopter(), 1), Err(Refusal::Ceiling));
    assert_eq!(climbing(sky(), helicopter().altitude(11), 1), Ok((12, 0.0)));
    assert_eq!(climbing(sky(), helicopter().altitude(12), 1), Err(Refusal::Ceiling));
}

/// AIR-23
#[test]
fn a_helicopter_takes_off_and_lands_at_d1_and_cannot_move_on_the_ground() {
    let hop = helicopter().altitude(0).change_speed(1, 5).climb(2, 1).change_speed(6, 5).climb(6, -1);
    let end = classic().car(hop).run_phases(10);
    assert_eq!((heights(&end, [5, 10]), speeds(&end, [9, 10])), ([1, 0], [5.0, 0.0]));
    assert_eq!((costs(&end), end.refusals()), (vec![(Cause::Maneuver, 1); 2], vec![Refusal::Landed]));
    let low = || helicopter().altitude(1);
    assert_eq!(climbing(classic(), low().speed(25), -1), Err(Refusal::TooFastToLand(mph(20.0))));
    assert_eq!(climbing(on('~', classic()), low(), -1), Err(Refusal::OverWater));
}

/// AIR-17
#[test]
fn an_ordered_descent_into_a_wall_is_refused_and_a_forced_one_goes_beside_it() {
    let block = || classic().patch('#', (19.0, 39.0), (20.9, 40.9));
    assert_eq!(climbing(block(), helicopter(), -1), Err(Refusal::NoRoom));
    let end = block().car(helicopter().without(&[PartKind::Plant])).run_phases(5);
    let off = (end.car(1).pose.at - Vec2::new(20.0, 40.0)).abs().max_element();
    assert!(heights(&end, [5]) == [1] && (1.25..=1.75).contains(&off), "{off}");
}

/// AIR-25
#[test]
fn a_plane_trades_five_mph_for_each_inch() {
    assert_eq!(climbing(sky(), plane(), 1), Ok((5, 45.0)));
    assert_eq!(climbing(sky(), plane().speed(95), 2), Err(Refusal::NoSuchClimb));
    assert_eq!(climbing(sky(), plane().speed(100), 2), Ok((6, 90.0)));
    assert_eq!(climbing(sky(), plane().speed(32.5), 1), Err(Refusal::WouldStall));
    assert_eq!(climbing(sky(), plane().rated(10, 50), -3), Ok((1, 65.0)));
    assert_eq!(climbing(sky(), plane().change_speed(2, 60), 1), Ok((5, 55.0)));
}

/// AIR-17, AIR-25
#[test]
fn below_its_stall_speed_a_plane_drops_two_gains_twenty_and_takes_a_d3_hazard() {
    let end = sky().car(plane().altitude(5).speed(25).climb(1, -1)).run_phases(5);
    assert_eq!((heights(&end, [5]), speeds(&end, [5]), costs(&end)), ([3], [45.0], vec![(Cause::Stall, 3)]));
    assert_eq!(heights(&sky().car(plane().speed(30)).run_phases(5), [5]), [4]);
}

/// AIR-26
#[test]
fn a_plane_lands_within_thirty_of_its_stall_speed_and_taxis_with_a_class_of_one() {
    let low = |speed: i32| plane().altitude(1).speed(speed);
    assert_eq!(climbing(sky(), low(65), -1), Err(Refusal::TooFastToLand(mph(60.0))));
    assert_eq!(climbing(sky(), low(60), -1), Ok((0, 60.0)));
    for (ground, hazard) in [(ASPHALT, 1), ('w', 3)] {
        let end = on(ground, sky()).car(low(35).climb(1, -1)).run_phases(5);
        assert_eq!(costs(&end), [(Cause::Landing, hazard)]);
    }
    let taxiing = alone(sky(), plane().altitude(0).speed(0));
    assert!(taxiing.ceiling == Handling(1) && taxiing.speed_change(mph(-5.0)).is_err());
    assert_eq!(climbing(sky(), plane().altitude(0).speed(35), 1), Ok((1, 30.0)));
}

/// AIR-33
#[test]
fn without_power_it_glides_down_an_inch_a_turn_and_lands_only_if_it_is_slow() {
    for (speed, crashes_in) in [(60, vec![]), (65, vec![10])] {
        let glider = plane().without(&[PartKind::Propeller]).altitude(2).speed(speed);
        let end = sky().car(glider.climb(1, 1).change_speed(2, speed + 5)).run_phases(10);
        assert_eq!((heights(&end, [5, 10]), speeds(&end, [9])), ([1, 0], [speed as f32]));
        assert_eq!(end.refusals(), [Refusal::NoLift, Refusal::NoPower]);
        assert_eq!(befell(&end, 1, Trouble::Crashed), crashes_in);
    }
    let end = sky().car(helicopter().without(&[PartKind::Plant]).altitude(3).speed(50)).run_phases(11);
    assert_eq!(speeds(&end, [6])[0] - speeds(&end, [11])[0], 5.0);
}

/// AIR-01, AIR-18
#[test]
fn a_wall_stops_it_at_one_inch_and_nothing_else_on_the_ground_touches_it() {
    for (tile, altitude, hits) in
        [('#', 1, true), ('#', 2, false), ('T', 1, false), (OBSTACLE, 1, false), ('W', 1, false)]
    {
        let rig = classic().patch(tile, (22.0, 38.0), (22.4, 42.0));
        let end = rig.car(helicopter().altitude(altitude).speed(50)).run_phases(4);
        assert_eq!(
            (!collisions(&end).is_empty(), !costs(&end).is_empty()),
            (hits, hits),
            "{tile} {altitude}"
        );
    }
    let end = classic().car(helicopter().at(78.0, 40.0).speed(50)).run_phases(4);
    assert_eq!(collisions(&end).len(), 1);
}

/// AIR-18
#[test]
fn a_plane_that_leaves_the_map_is_back_in_two_turns_going_the_other_way() {
    let end = sky().car(plane().at(149.8, 40.0)).run_phases(12);
    assert_eq!([1, 10, 11].map(|phase| end.car_after(phase, 1).is_away), [true, true, false]);
    assert_heading(end.car(1), 180.0);
    assert_near(step(&end, 12), (-1.0, 0.0));
    assert!(heights(&end, [12]) == [4] && speeds(&end, [12]) == [50.0] && end.car(1).pose.at.x > 148.0);
}

/// AIR-19
#[test]
fn bodies_collide_only_at_one_altitude_and_above_twenty_a_rotor_takes_a_die() {
    let meeting = |speed: i32, altitude| {
        let [one, other] =
            [helicopter(), helicopter()].map(|it| it.with("extra_armor = { main-rotor = 1 }").steady());
        let end = classic()
            .car(one.speed(speed))
            .car(other.at(21.5, 40.0).heading(90.0).altitude(altitude))
            .run_phases(5);
        (collisions(&end).len(), [1, 2].map(|it| wear(&end, it, PartKind::MainRotor)))
    };
    assert_eq!([meeting(30, 1), meeting(30, 2), meeting(20, 2)], [(0, [0, 0]), (1, [2, 2]), (1, [0, 0])]);
}

/// AIR-20
#[test]
fn a_tornado_is_d5_up_to_four_inches_d1_on_the_ground_and_d2_to_a_hovercraft() {
    let casting = Casting { power: Ability::Tornado, target: Some(VehicleId(2).into()), strength: 1 };
    let hazards = |victim: TestCar| {
        let mutant =
            plain_car().character("powers = ['tornado']").order(1, Command::Cast { casting, least: None });
        strains(&sky().car(mutant).car(victim.at(24.0, 40.0)).run_phases(3), 2, Cause::Tornado)
    };
    assert_eq!(
        [0, 1, 4, 5].map(|it| hazards(helicopter().altitude(it))),
        [vec![1], vec![5], vec![5], vec![]]
    );
    assert_eq!(hazards(hovercraft()), [2]);
}

/// AIR-04
#[test]
fn ten_turns_in_the_air_without_a_weapon_are_a_surrender() {
    let end = classic().car(helicopter().with("weapons = []")).car(plain_car().at(60.0, 60.0)).run_phases(50);
    assert_eq!([49, 50].map(|it| end.frames[it].fate(VehicleId(1))), [None, Some(Knockout::Unarmed)]);
}

/// AIR-15
#[test]
fn an_ejection_seat_sets_its_person_down_unhurt_after_three_turns() {
    let leaving = |craft: TestCar| {
        let rig = sky().adjusted(|it| it.on_foot = true);
        rig.car(craft.order(1, Command::Foot(Footwork::BailOut))).run_phases(17)
    };
    assert_eq!(leaving(plane()).refusals(), [Refusal::NoEjectionSeat]);
    let end = leaving(plane().fitted(&["ejection-seat"]));
    let walker = |phase| end.driver_after(phase, 1).walker().unwrap();
    assert!(
        matches!(walker(15).posture, Posture::Parachuting { .. }) && walker(16).posture == Posture::Upright
    );
    assert!(walker(16).pose.at.distance(Vec2::new(20.0, 40.0)) < 1.1 && !losses(&end, 1).contains("driver"));
}
