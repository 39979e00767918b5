//! Slip, yaws, the cushion and its skirts.

use crate::character::Skills;
use crate::garage::PartKind;
use crate::rules::maneuver::Maneuver;
use crate::rules::to_hit::Factor;
use crate::rules::{Corner, DamageDice, Degrees, Face, Handling};
use crate::sim::testing::arsenal::{alone, befell, controls_in, hit, wear};
use crate::sim::testing::combat::{aimed_at, losses, needs, shoot, shots};
use crate::sim::testing::driving::*;
use crate::sim::testing::rig::{hovercraft, plain_car};
use crate::sim::{Cause, Knockout, Refusal, Spot, Stance, Trouble, VehicleId};

/// So much grip that nothing calls for a roll.
fn steady() -> TestCar {
    hovercraft().adjusted(|it| it.handling_class = Handling(20))
}

/// At 50 mph a yaw of 60° takes it to status -6, and its crash dice then stand unmodified.
fn loose() -> TestCar {
    hovercraft().adjusted(|it| it.handling_class = Handling(-4)).speed(50)
}

/// As each of these phases ends.
fn slips<const N: usize>(craft: impl Fn() -> TestCar, phases: [u32; N]) -> [f32; N] {
    phases.map(|phase| controls_in(phase + 1, classic().car(craft()), 1).slip.abs().rounded().0)
}

/// Front, back, left and right.
fn skirt_wear(end: &Played) -> [i32; 4] {
    [Corner::Front, Corner::Back, Corner::Left, Corner::Right].map(|it| wear(end, 1, PartKind::Tire(it)))
}

fn gun(damage: i32) -> TestCar {
    plain_car().adjusted(move |it| it.weapons[0].damage = DamageDice::new(0, damage))
}

/// AIR-27
#[test]
fn it_keeps_its_course_after_a_yaw_and_swings_round_fifteen_degrees_a_move() {
    let craft = || steady().speed(50).yaw(1, 60.0);
    assert_eq!(slips(craft, [1, 2, 3, 4, 5]), [60.0, 45.0, 30.0, 15.0, 0.0]);
    let end = classic().car(craft()).run_phases(6);
    assert_eq!(costs(&end), [(Cause::Maneuver, 2)]);
    assert_pose(end.car_after(1, 1), (21.0, 40.0), 60.0);
    for (phase, course) in [(2, 0.0), (3, 15.0), (4, 30.0), (5, 45.0)] {
        assert_near(step(&end, phase), toward(course));
    }
}

/// AIR-27
#[test]
fn the_course_swings_twice_as_fast_at_thirty_and_not_at_all_past_a_right_angle() {
    // At 30 mph it moves in phases 1, 3 and 5.
    assert_eq!(slips(|| steady().speed(30).yaw(1, 90.0), [2, 3, 5]), [90.0, 60.0, 30.0]);
    assert_eq!(slips(|| steady().speed(50).yaw(1, 90.0).yaw(2, 45.0), [2, 4]), [120.0, 120.0]);
}

/// AIR-27
#[test]
fn a_yaw_needs_no_move_is_free_up_to_twenty_and_is_its_only_maneuver() {
    for (speed, angle, cost) in [(0, 90.0, 0), (20, 90.0, 0), (25, 30.0, 1), (25, 31.0, 2), (50, 90.0, 3)] {
        let yaw = Maneuver::Yaw { angle: Degrees(angle) };
        assert_eq!(alone(cornell(), steady().speed(speed)).maneuver(yaw, 0).map(|it| it.0), Ok(cost));
    }
    let end = classic().car(steady().yaw(2, 90.0).change_speed(3, 10)).run_phases(6);
    assert_heading(end.car(1), 90.0);
    assert!(end.car(1).pose.at.y > 40.0 && (end.car(1).pose.at.x - 20.0).abs() < 0.001);
    for car in [steady().bend(1, 15.0), steady_car().yaw(1, 15.0)] {
        assert_eq!(classic().car(car.speed(50)).run_phases(1).refusals(), [Refusal::NotThisVehicle]);
    }
}

/// AIR-28
#[test]
fn sideways_it_cannot_speed_up_and_loses_five_a_turn() {
    let end = classic().car(steady().speed(50).yaw(4, 90.0).change_speed(5, 55)).run_phases(6);
    assert_eq!((end.refusals(), speeds(&end, [5, 6])), (vec![Refusal::Broadside], [50.0, 45.0]));
    let end = classic().car(steady().speed(50).yaw(1, 45.0).change_speed(2, 60)).run_phases(6);
    assert_eq!((end.refusals(), speeds(&end, [6])), (vec![], [60.0]));
}

/// AIR-02, AIR-28
#[test]
fn it_sheds_ten_freely_more_by_its_fan_when_backward_and_thirty_by_dragging_its_skirts() {
    for rules in [classic, cornell] {
        let braking = |craft: TestCar, to: i32| {
            let end = rules().car(craft.speed(50).change_speed(3, to)).run_phases(3);
            let braked =
                costs(&end).into_iter().filter(|it| it.0 == Cause::Braking).map(|it| it.1).sum::<i32>();
            (speeds(&end, [3])[0], braked, skirt_wear(&end))
        };
        assert_eq!(braking(steady(), 40), (40.0, 0, [0; 4]));
        assert_eq!(braking(steady(), 30), (30.0, 3, [1; 4]));
        assert_eq!(braking(steady(), 20), (20.0, 3, [1; 4]));
        assert_eq!(braking(steady(), 15), (50.0, 0, [0; 4]));
        assert_eq!(braking(steady().yaw(1, 90.0).yaw(2, 90.0), 30), (30.0, 0, [0; 4]));
        assert!(alone(rules(), steady()).speed_change(mph(-2.5)).is_err());
    }
}

/// AIR-29
#[test]
fn no_surface_water_or_debris_touches_it() {
    for ground in ['W', '~', OIL, ICE, 'w', ':', DEBRIS] {
        let rig = cornell().patch(ground, (21.0, 36.0), (30.0, 46.0));
        let end = rig.car(steady().speed(50).yaw(4, 30.0)).run_phases(8);
        assert_eq!((costs(&end), skirt_wear(&end)), (vec![(Cause::Maneuver, 1)], [0; 4]), "{ground}");
        assert_eq!((speeds(&end, [8]), end.car(1).condition.engine_is_dead), ([50.0], false), "{ground}");
    }
}

/// AIR-29
#[test]
fn it_sets_off_no_mines_and_no_spikes() {
    for weapon in ["minedropper", "spikedropper"] {
        let trips = |chaser: TestCar| {
            let layer = plain_car().armed(weapon, "back").at(23.0, 40.0).speed(60).lay(1, 1);
            let end = classic().dice([1]).car(layer).car(chaser.speed(50)).run_phases(6);
            end.events().filter(|it| matches!(it, Event::Tripped { .. })).count()
        };
        assert_eq!([trips(steady_car()), trips(steady())], [1, 0], "{weapon}");
    }
}

/// AIR-29
#[test]
fn a_curb_or_an_obstacle_is_a_slight_hazard_that_scuffs_the_leading_skirt() {
    for (tile, cause) in [('|', Cause::Curb), (OBSTACLE, Cause::Obstacle)] {
        let over = |craft: TestCar| classic().tile(tile, 23.2, 40.2).car(craft.speed(50));
        let end = over(steady()).dice(dice(&[3], 5)).run_phases(4);
        assert_eq!((costs(&end), skirt_wear(&end)), (vec![(cause, 1)], [2, 0, 0, 0]));
        let backward =
            over(steady().yaw(1, 90.0).yaw(2, 90.0).at(19.0, 40.0)).dice(dice(&[3], 5)).run_phases(5);
        assert_eq!(skirt_wear(&backward), [0, 2, 0, 0]);
    }
}

/// AIR-29
#[test]
fn a_collision_is_one_harder_than_for_a_car() {
    let hazard = |car: TestCar| {
        let end = classic().patch('#', (22.0, 36.0), (22.4, 44.0)).car(car.speed(20)).run_phases(8);
        costs(&end).into_iter().find(|it| it.0 == Cause::Collision).unwrap().1
    };
    assert_eq!(hazard(steady()), hazard(steady_car()) + 1);
}

/// AIR-02, AIR-34
#[test]
fn a_mild_crash_roll_yaws_it_and_leaves_its_course_alone() {
    // After the two dice, a 1 turns it left.
    for (roll, more, speed, wear) in
        [([2, 2], 30.0, 50.0, 0), ([4, 4], 60.0, 50.0, 0), ([5, 5], 90.0, 40.0, 4)]
    {
        let end = losing_control(loose().yaw(1, 60.0), &[roll[0], roll[1], 1, 4]).run_phases(2);
        assert_heading(end.car(1), 60.0 + more);
        assert_near(step(&end, 2), (1.0, 0.0));
        assert_eq!((speeds(&end, [1]), skirt_wear(&end)), ([speed], [0, wear, 0, 0]));
    }
}

/// AIR-34
#[test]
fn a_spin_takes_two_less_from_each_skirt_and_ends_with_its_slip_kept() {
    let spinning = loose().yaw(1, 60.0).order(3, crate::sim::Command::Recover(true));
    let end = losing_control(spinning, &[5, 6, 1, 5, 5, 5, 5, 6]).run_phases(4);
    assert_eq!((end.car_after(2, 1).stance, skirt_wear(&end)), (Stance::Spinning, [3; 4]));
    assert_eq!(end.car(1).stance, Stance::Driving);
    assert_heading(end.car(1), 150.0);
    assert_near(step(&end, 4), (1.0, 0.0));
}

/// AIR-34
#[test]
fn one_that_a_roll_leaves_overturned_in_water_is_a_wreck() {
    let left_on_its_side = |ground: char| {
        let rig = classic().patch(ground, (18.0, 38.0), (22.0, 42.0)).car(steady());
        let mut game = crate::sim::Match::start(rig.setup()).0;
        game.edit_car(VehicleId(1), |it| it.hull.resting_on = Face::Left);
        game.step(&[]).unwrap().fate(VehicleId(1))
    };
    assert_eq!(['.', '~'].map(left_on_its_side), [None, Some(Knockout::Disabled)]);
    let fast = hovercraft().adjusted(|it| it.handling_class = Handling(-4)).speed(100).yaw(1, 60.0);
    assert_eq!(crashes(&losing_control(fast, &[6, 6]).run_phases(1))[0].1, Crash::Roll);
}

/// AIR-02
#[test]
fn the_pilot_skill_stands_in_for_driver_and_its_lack_costs_two() {
    let class = |skills: Skills| alone(classic(), hovercraft().skills(skills)).ceiling.0;
    let usual = Skills::default();
    assert_eq!(
        [usual, Skills { driver: None, ..usual }, Skills { pilot: None, ..usual }].map(class),
        [3, 3, 1]
    );
}

/// AIR-36
#[test]
fn its_arcs_are_right_angles() {
    // The target lies about 39° off the nose, which is in a car's side arc.
    let has_a_shot =
        |firer: TestCar| !needs(&shoot(classic(), firer, plain_car().at(30.0, 48.0)), 1).is_empty();
    assert_eq!([has_a_shot(plain_car()), has_a_shot(hovercraft())], [false, true]);
}

/// AIR-38, AIR-40
#[test]
fn a_skirt_is_aimed_at_from_its_own_arc_and_the_fan_from_any_but_the_front() {
    let from_behind = |rig: Rig, heading: f32, spot: Spot| {
        let target = hovercraft().at(23.0, 40.0).heading(heading);
        let end = rig.car(plain_car().fire(1, 1, aimed_at(2, spot))).car(target).run_phases(1);
        let penalty = [Factor::Skirt, Factor::Fan, Factor::EndOn];
        shots(&end, 1).first().map(|shot| penalty.map(|it| shot.modifier(it)))
    };
    assert_eq!(from_behind(classic(), 0.0, Spot::Skirt(Face::Back)), Some([-3, 0, 0]));
    assert_eq!(from_behind(cornell(), 0.0, Spot::Skirt(Face::Back)), Some([-5, 0, 0]));
    assert_eq!(from_behind(classic(), 0.0, Spot::Skirt(Face::Left)), None);
    assert_eq!(from_behind(classic(), 90.0, Spot::Fan), Some([0, -3, 0]));
    assert_eq!(from_behind(classic(), 180.0, Spot::Fan), None);
}

/// AIR-14, AIR-40
#[test]
fn a_hit_strays_on_a_one_and_what_the_part_cannot_take_is_lost() {
    let struck = |faces: &[u8]| {
        let target = steady().with("extra_armor = { fan = 3 }").at(24.0, 40.0);
        losses(&hit(classic(), gun(9), target, faces).run_phases(1), 2)
    };
    assert_eq!(struck(&[1]), "fan armor 3, fan 4");
    assert_eq!(struck(&[2, 1]), "back skirt 9");
    assert_eq!(struck(&[2, 2]), "back 9");
}

/// AIR-40
#[test]
fn a_torn_skirt_is_a_hazard_and_costs_handling_and_top_speed() {
    let target = steady().at(24.0, 40.0).speed(10);
    let end = hit(classic(), gun(12), target, &[2, 1]).run_phases(1);
    assert!(crate::sim::testing::combat::strains(&end, 2, Cause::Skirt) == [3]);
    let [whole, torn] =
        [hovercraft(), hovercraft().without(&[PartKind::Tire(Corner::Left)])].map(|it| alone(classic(), it));
    assert_eq!((whole.recovery - torn.recovery, whole.top_speed - torn.top_speed), (Handling(1), mph(20.0)));
}

/// AIR-40
#[test]
fn without_its_fan_it_neither_speeds_up_nor_swings_and_loses_five_a_turn() {
    let craft = || steady().without(&[PartKind::Fan]).speed(50).yaw(1, 30.0).change_speed(7, 55);
    assert_eq!(slips(craft, [4]), [30.0]);
    let end = classic().car(craft()).run_phases(11);
    assert_eq!(end.refusals(), [Refusal::NoPower]);
    assert_eq!(speeds(&end, [6])[0] - speeds(&end, [11])[0], 5.0);
}

/// AIR-41
#[test]
fn with_two_skirts_or_its_plant_gone_it_is_grounded_and_can_still_fire() {
    let two_skirts = &[PartKind::Tire(Corner::Left), PartKind::Tire(Corner::Back)];
    for lost in [&two_skirts[..], &[PartKind::Plant]] {
        let craft = steady().without(lost).speed(50).yaw(2, 30.0).fire(3, 1, VehicleId(2));
        let end = classic().car(craft).car(plain_car().at(35.0, 40.0)).run_phases(6);
        assert_eq!((end.refusals(), needs(&end, 1).len()), (vec![Refusal::Grounded], 1));
        assert_eq!(speeds(&end, [5])[0] - speeds(&end, [6])[0], 20.0);
        assert!(befell(&end, 1, Trouble::Sank).is_empty());
    }
}
