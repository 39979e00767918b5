//! The maneuvers of helicopters and planes.

use super::*;

fn cost(rig: Rig, craft: TestCar, maneuver: Maneuver) -> Result<i32, Refusal> {
    alone(rig.open(), craft).maneuver(maneuver, 0).map(|it| it.0)
}

fn bend(degrees: f32) -> Maneuver {
    Maneuver::bend(Degrees(degrees))
}

/// AIR-21
#[test]
fn a_fast_helicopter_bends_as_a_car_and_drifts_at_d1_and_d2() {
    let swerve = Maneuver::Swerve { angle: Degrees(30.0), skid: Quarters::ZERO };
    let maneuvers =
        [bend(15.0), bend(90.0), swerve, Maneuver::Drift { inches: 0.25 }, Maneuver::Drift { inches: 0.5 }];
    assert_eq!(maneuvers.map(|it| cost(classic(), helicopter().speed(50), it)), [1, 6, 3, 1, 2].map(Ok));
    for other in [
        Maneuver::Yaw { angle: Degrees(30.0) },
        Maneuver::Bend { angle: Degrees(30.0), skid: Quarters::INCH },
    ] {
        assert_eq!(cost(classic(), helicopter().speed(50), other), Err(Refusal::NotThisVehicle));
    }
}

/// AIR-10, AIR-21, AIR-24
#[test]
fn an_aircraft_sheds_up_to_twenty_with_no_hazard() {
    for craft in [helicopter, plane] {
        let slowing = |to: i32| sky().car(craft().speed(80).change_speed(1, to)).run_phases(1);
        assert_eq!((speeds(&slowing(60), [1]), costs(&slowing(60))), ([60.0], vec![]));
        assert_eq!(slowing(55).refusals(), [Refusal::TooSudden]);
    }
}

/// AIR-22
#[test]
fn hovering_it_moves_any_way_and_turns_in_every_phase_for_nothing() {
    let sideways = || helicopter().speed(20).order(1, Command::Strafe(Degrees(90.0)));
    let end = classic().car(sideways()).run_phases(5);
    assert_pose(end.car(1), (20.0, 42.0), 0.0);
    let end = classic().car((1..=3).fold(helicopter(), |it, phase| it.yaw(phase, 90.0))).run_phases(3);
    assert_pose(end.car(1), (20.0, 40.0), 270.0);
    assert_eq!(difficulty(&end), Ok(0));
    let end = classic().car(sideways().change_speed(6, 25)).run_phases(10);
    assert_pose(end.car(1), (22.5, 42.0), 0.0);
    assert_eq!(alone(classic(), helicopter().speed(25)).strafe(Degrees(90.0)), Err(Refusal::NotHovering));
}

/// AIR-22
#[test]
fn the_league_does_not_lock_a_hovering_helicopter_s_guns() {
    let refusals = |firer: TestCar| {
        let rig = classic().adjusted(|it| it.keep_moving = true);
        rig.car(firer.fire(40, 1, VehicleId(2)))
            .car(plain_car().at(30.0, 40.0))
            .run_phases(40)
            .refusals()
            .len()
    };
    assert_eq!([refusals(plain_car()), refusals(helicopter())], [1, 0]);
}

/// AIR-24
#[test]
fn a_plane_bends_up_to_45_degrees_at_a_time_and_90_in_a_turn() {
    let maneuvers = [bend(15.0), bend(30.0), bend(45.0), Maneuver::Drift { inches: 0.25 }];
    assert_eq!(maneuvers.map(|it| cost(classic(), plane(), it)), [0, 1, 2, 1].map(Ok));
    assert!(
        [bend(60.0), Maneuver::Drift { inches: 0.5 }].iter().all(|&it| cost(classic(), plane(), it).is_err())
    );
    let end =
        sky().car(plane().steady().bend(1, 45.0).bend(2, 45.0).bend(3, 15.0).bend(6, 15.0)).run_phases(6);
    assert_eq!(end.refusals(), [Refusal::SteeredEnough]);
    assert_heading(end.car(1), 105.0);
}

/// AIR-24
#[test]
fn a_plane_reads_the_control_table_at_half_its_speed() {
    let fast = plane().adjusted(|it| it.handling_class = Handling(0)).speed(200).bend(1, 45.0);
    assert_eq!(checks(&sky().car(fast).dice([3, 6]).run_phases(1)), [(-2, Some(4))]);
}

/// AIR-15, CMP-57
#[test]
fn a_pair_of_foils_adds_grip_from_sixty_and_a_second_eases_each_maneuver() {
    let with = |pairs: usize, speed: i32| {
        let controls = alone(classic(), helicopter().fitted(&vec!["maneuver-foils"; pairs]).speed(speed));
        (controls.ceiling.0, controls.maneuver(bend(30.0), 0).unwrap().0)
    };
    assert_eq!([with(0, 60), with(2, 55), with(1, 60), with(2, 60)], [(3, 2), (3, 2), (4, 2), (4, 1)]);
}

/// AIR-02
#[test]
fn the_ground_s_grip_means_nothing_in_the_air() {
    let end = on(OIL, cornell()).car(helicopter().speed(50).bend(1, 30.0)).run_phases(2);
    assert_eq!(costs(&end), [(Cause::Maneuver, 2)]);
}
