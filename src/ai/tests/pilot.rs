//! No input is dropped: each waits for its first legal moment.

use super::Drive;
use crate::ai::Hold;
use crate::rules::{Chance, Degrees, Speed, Tick, Way};
use crate::sim::testing::rig::{classic, cornell, plain_car};
use crate::sim::{Event, VehicleId};

#[test]
fn taps_are_never_dropped_at_any_speed_or_phase() {
    for rig in [classic, cornell] {
        for (mph, phase, taps) in [5, 10, 20, 50]
            .into_iter()
            .flat_map(|mph| (0..5).flat_map(move |phase| [1, 4, 8].map(|taps| (mph, phase, taps))))
        {
            let mut drive =
                Drive::new(rig().dice([4, 6, 6, 6, 6, 6, 6, 6]).car(plain_car().speed(mph)).setup());
            drive.run(phase);
            (0..taps).for_each(|_| drive.pilot.tap(Degrees(15.0)));
            drive.run(20);
            assert_eq!(
                drive.car().pose.heading,
                Degrees(15.0 * taps as f32),
                "{taps} taps at {mph} mph after phase {phase}"
            );
            assert_eq!(drive.count(|event| matches!(event, Event::Refused { .. })), 0);
        }
    }
}

#[test]
fn opposite_taps_cancel() {
    let mut drive = Drive::new(cornell().car(plain_car().speed(20)).setup());
    [15.0, -15.0, -15.0].into_iter().for_each(|turn| drive.pilot.tap(Degrees(turn)));
    drive.run(10);
    assert_eq!(drive.car().pose.heading, Degrees(345.0));
    assert_eq!(drive.count(|event| matches!(event, Event::Maneuvered { .. })), 1);
}

#[test]
fn a_tap_at_a_standstill_waits_for_the_car_to_move() {
    let mut drive = Drive::new(cornell().car(plain_car()).setup());
    drive.pilot.tap(Degrees(15.0));
    drive.run(7);
    drive.pilot.wanted_speed = Speed::mph(20);
    drive.run(10);
    assert_eq!(drive.car().pose.heading, Degrees(15.0));
}

#[test]
fn a_drift_waits_for_a_full_inch() {
    let mut drive = Drive::new(cornell().car(plain_car().speed(15)).setup());
    drive.run(1);
    drive.pilot.drift(Way::Right);
    drive.run(9);
    assert_eq!(drive.car().pose.at.y, 39.75);
}

#[test]
fn a_held_turn_keeps_turning_and_never_needs_a_roll() {
    for mph in [5, 10, 20, 30, 40, 50, 60] {
        let mut drive = Drive::new(cornell().car(plain_car().at(40.0, 25.0).speed(mph)).setup());
        drive.pilot.hold = Some(Hold { way: Way::Left, hard: false });
        for _ in 0..8 {
            let before = drive.car().pose.heading;
            drive.run(5);
            assert!(before.to(drive.car().pose.heading) >= Degrees(30.0), "at {mph} mph");
        }
        assert_eq!(drive.control_rolls(), 0, "at {mph} mph");
    }
}

#[test]
fn a_hard_hold_takes_the_sharpest_legal_bend_risk_and_all() {
    let mut drive = Drive::new(cornell().car(plain_car().speed(50)).setup());
    drive.pilot.hold = Some(Hold { way: Way::Left, hard: true });
    drive.run(2);
    assert_eq!((drive.car().pose.heading, drive.control_rolls()), (Degrees(90.0), 1));
}

#[test]
fn the_wanted_speed_is_reached_through_a_standstill_into_reverse() {
    let mut drive = Drive::new(cornell().car(plain_car().speed(50)).setup());
    drive.pilot.wanted_speed = Speed::mph(-10);
    drive.run(30);
    assert_eq!(drive.car().speed, Speed::mph(-10));
    assert_eq!(drive.count(|event| matches!(event, Event::Refused { .. })) + drive.control_rolls(), 0);
}

#[test]
fn only_a_fresh_press_at_a_standstill_reverses() {
    let mut drive = Drive::new(cornell().car(plain_car()).setup());
    let controls = drive.seen().controls(VehicleId(1));
    drive.pilot.slower(&controls, false);
    assert_eq!(drive.pilot.wanted_speed, Speed::ZERO);
    drive.pilot.slower(&controls, true);
    assert_eq!(drive.pilot.wanted_speed, Speed::mph(-5));
}

#[test]
fn a_pressed_trigger_waits_for_its_shot_and_outranks_fire_at_will() {
    let guns = r#"weapons = [{ kind = "machine-gun", side = "left" }, { kind = "laser", side = "left" }]"#;
    let mut drive =
        Drive::new(cornell().car(plain_car().with(guns).speed(20)).car(plain_car().at(26.0, 41.5)).setup());
    drive.pilot.guns.target = Some(VehicleId(2).into());
    drive.pilot.guns.triggers[0].at_will = Some(Chance(0.1));
    drive.pilot.guns.triggers[1].pressed = true;
    drive.run(20);
    let events = drive.frames.iter().flat_map(|frame| &frame.events);
    let fired: Vec<usize> = events
        .filter_map(|event| if let Event::Fired { weapon, .. } = event { Some(weapon.0) } else { None })
        .collect();
    assert_eq!(fired[..2], [1, 0]);
    assert_eq!(fired.iter().filter(|&&weapon| weapon == 1).count(), 1);
}

/// CMP-07: 60 mph moves 2" in phase 1, and the drift takes the inch that the driver picks.
#[test]
fn the_driver_picks_which_inch_a_maneuver_replaces() {
    for (after, first_inch_ends_at) in [(0, 40.25), (1, 40.0)] {
        let mut drive = Drive::new(cornell().car(plain_car().speed(60)).setup());
        drive.pilot.drift(Way::Left);
        drive.pilot.inches_first.push((Tick(1), after));
        drive.run(1);
        assert_eq!((drive.car().path[0].pose.at.y, drive.car().pose.at.y), (first_inch_ends_at, 40.25));
    }
}

#[test]
fn a_dropper_that_has_fired_waits_for_the_next_second() {
    let car = plain_car().with("gunners = 1\nweapons = [{ kind = 'minedropper', side = 'back' }]").speed(20);
    let mut drive = Drive::new(classic().car(car).setup());
    for _ in 0..7 {
        drive.pilot.guns.triggers[0].pressed = true;
        drive.run(1);
    }
    assert_eq!(drive.count(|event| matches!(event, Event::Laid { .. })), 2);
    assert_eq!(drive.count(|event| matches!(event, Event::Refused { .. })), 0);
}
