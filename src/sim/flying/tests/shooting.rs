//! Shots to and from the air.

use super::*;
use crate::sim::Target;

const TURRET: &str = "weapons = [{ kind = 'machine-gun', side = 'turret' }]\nturret = 1";
const BELLY: &str =
    "weapons = [{ kind = 'machine-gun', side = 'turret' }]\nturret = { size = 1, under = true }";

/// With its tail that far from a plain car's front gun.
fn ahead(craft: TestCar, inches: f32) -> TestCar {
    craft.at(21.0 + inches, 40.0)
}

fn aimed(rig: Rig, firer: TestCar, target: TestCar, aim: Target) -> Result<Fired, Refusal> {
    let end = rig.open().car(firer.fire(1, 1, aim)).car(target).run_phases(1);
    shots(&end, 1).pop().ok_or_else(|| end.refusals()[0])
}

fn shot(firer: TestCar, target: TestCar) -> Result<Fired, Refusal> {
    aimed(classic(), firer, target, VehicleId(2).into())
}

/// AIR-35, AIR-37, AIR-38
#[test]
fn a_gun_cannot_point_up_more_than_45_degrees_and_range_is_on_the_slant() {
    assert_eq!(shot(plain_car(), ahead(helicopter(), 1.5)).err(), Some(Refusal::Overhead));
    let far = shot(plain_car(), ahead(helicopter(), 3.5)).unwrap();
    assert_eq!([Factor::Range, Factor::Height].map(|it| far.modifier(it)), [-1, -1]);
    assert_eq!(shot(helicopter(), ahead(plain_car(), 1.5)).err(), Some(Refusal::Overhead));
    assert_eq!(shot(helicopter(), ahead(plain_car(), 3.5)).unwrap().modifier(Factor::Height), 0);
    assert_eq!(shot(plain_car(), ahead(helicopter().altitude(4), 5.0)).unwrap().modifier(Factor::Height), -2);
}

/// AIR-16, AIR-35, AIR-38, AIR-39
#[test]
fn a_universal_mount_or_a_missile_takes_a_steep_shot_and_strikes_the_underbody_or_the_top() {
    let universal = |car: TestCar, turret| car.with(turret).fitted(&["universal-mount"]);
    let spot = |firer, target| shot(firer, ahead(target, 0.5)).unwrap().spot;
    assert_eq!(spot(universal(plain_car(), TURRET), helicopter()), Spot::Face(Face::Under));
    assert_eq!(spot(universal(helicopter(), BELLY), plain_car()), Spot::Face(Face::Top));
    let missile = shot(plain_car().armed("sam", "front"), ahead(helicopter(), 1.0)).unwrap();
    assert_eq!((missile.odds.to_hit, missile.modifier(Factor::Height)), (6, 0));
}

/// AIR-36
#[test]
fn a_belly_turret_cannot_fire_up_or_from_the_ground_nor_a_top_turret_down() {
    let can_fire =
        |firer: TestCar, altitude| shot(firer, ahead(helicopter().altitude(altitude), 6.0)).is_ok();
    assert_eq!([1, 2, 3].map(|it| can_fire(helicopter().with(BELLY), it)), [true, true, false]);
    assert_eq!([3, 4, 5].map(|it| can_fire(plane().with(TURRET), it)), [false, true, true]);
    assert!(!can_fire(helicopter().with(BELLY).altitude(0), 0));
}

/// AIR-37
#[test]
fn a_wall_blocks_the_line_only_where_it_is_below_an_inch_and_a_half() {
    let past_a_wall = |inches: f32| {
        let rig = classic().patch('#', (20.5 + inches, 36.0), (20.5 + inches, 44.0));
        aimed(rig, plain_car(), ahead(helicopter(), 8.0), VehicleId(2).into()).is_ok()
    };
    assert_eq!([5.0, 7.0].map(past_a_wall), [false, true]);
}

/// AIR-37
#[test]
fn a_vehicle_blocks_only_a_level_shot_at_its_own_altitude() {
    let is_clear = |[firer, between, target]: [i32; 3]| {
        let rig = classic().car(helicopter().altitude(firer).fire(1, 1, VehicleId(2)));
        let rig = rig.car(ahead(helicopter().altitude(target), 6.0));
        !shots(&rig.car(ahead(helicopter().altitude(between), 2.0).heading(90.0)).run_phases(1), 1).is_empty()
    };
    assert_eq!([[2, 2, 2], [2, 1, 2], [2, 2, 1]].map(is_clear), [false, true, true]);
}

/// AIR-05, AIR-38
#[test]
fn a_craft_has_one_size_from_every_side_and_firing_down_at_speed_is_harder() {
    let large = shot(plain_car(), ahead(helicopter().with("body = 'transport-helicopter'"), 6.0)).unwrap();
    assert_eq!([Factor::Size, Factor::EndOn].map(|it| large.modifier(it)), [2, 0]);
    let strafing =
        |speed: i32| shot(plane().speed(speed), ahead(plain_car(), 12.0)).unwrap().modifier(Factor::Strafing);
    assert_eq!([45, 50, 100, 200].map(strafing), [0, -1, -2, -3]);
}

/// AIR-38, COR-26
#[test]
fn a_plane_s_speed_costs_three_at_most_and_high_up_under_cornell_one_for_each_hundred_past_the_first() {
    let crossing = |rig: Rig, altitude, speed: i32| {
        let target = plane().altitude(altitude).speed(speed).at(50.0, 37.0).heading(90.0);
        aimed(rig, plain_car().with(TURRET), target, VehicleId(2).into())
            .unwrap()
            .modifier(Factor::TargetSpeed)
    };
    assert_eq!([crossing(classic(), 8, 200), crossing(cornell(), 7, 200)], [-3, -3]);
    assert_eq!([190, 200, 300, 450].map(|it| crossing(cornell(), 8, it)), [0, -1, -2, -3]);
}

/// AIR-39
#[test]
fn within_twice_its_height_a_higher_firer_may_pick_the_top_and_a_top_turret_is_hidden_from_below() {
    let from_above = |inches| shot(helicopter(), ahead(plain_car(), inches)).unwrap().spot;
    assert_eq!([3.5, 4.5].map(from_above), [Face::Top, Face::Back].map(Spot::Face));
    let at_its_turret = |turret| {
        aimed(classic(), plain_car(), ahead(plane().with(turret), 8.0), aimed_at(2, Spot::Turret)).is_ok()
    };
    assert_eq!([TURRET, BELLY].map(at_its_turret), [false, true]);
}

/// AIR-40
#[test]
fn each_exposed_part_has_its_penalty_and_its_side() {
    let penalty = |craft: TestCar, heading, spot| {
        let shot = aimed(classic(), plain_car(), ahead(craft, 10.0).heading(heading), aimed_at(2, spot));
        shot.ok().map(|it| it.modifier(Factor::Airframe))
    };
    assert_eq!([0.0, 180.0].map(|it| penalty(helicopter(), it, Spot::MainRotor)), [Some(-6); 2]);
    assert_eq!([0.0, 180.0].map(|it| penalty(helicopter(), it, Spot::TailRotor)), [Some(-6), None]);
    assert_eq!([0.0, 180.0].map(|it| penalty(plane(), it, Spot::Propeller)), [None, Some(-6)]);
    assert_eq!([90.0, 270.0].map(|it| penalty(plane(), it, Spot::Wing(Face::Left))), [Some(-3), None]);
}
