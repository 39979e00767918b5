//! Standing orders, which drive the car while a secret plan plays out.

use bevy::math::Vec2;

use super::Drive;
use crate::ai::route::plan_toward;
use crate::sim::testing::rig::{classic, cornell, plain_car};
use crate::sim::{Body, Event, PlayerId, VehicleId};

#[test]
fn minding_walls_stops_the_car_short_from_any_usual_speed() {
    for (rig, speed) in [cornell, classic].into_iter().flat_map(|rig| [20, 35, 50, 60].map(|mph| (rig, mph)))
    {
        let collisions = |mind_walls| {
            let mut drive = Drive::new(rig().car(plain_car().at(58.3, 40.0).speed(speed)).setup());
            drive.pilot.standing.mind_walls = mind_walls;
            drive.run(75);
            drive.collisions()
        };
        assert_eq!([collisions(false), collisions(true)], [1, 0], "at {speed} mph");
    }
}

#[test]
fn a_chase_turns_around_and_reaches_its_quarry_without_a_control_roll() {
    let mut drive = Drive::new(
        cornell().car(plain_car().at(40.0, 40.0).speed(40)).car(plain_car().at(25.0, 50.0)).setup(),
    );
    drive.pilot.standing.chase = Some(PlayerId(2));
    while drive.car().pose.at.distance(Vec2::new(25.0, 50.0)) > 2.5 {
        drive.run(1);
        assert!(drive.frames.len() < 60, "it never got there");
    }
    assert_eq!(drive.control_rolls(), 0);
}

#[test]
fn a_chase_passes_a_car_that_comes_head_on_unless_it_is_to_ram() {
    let crashes = |rams| {
        let oncoming = plain_car().at(45.0, 40.0).heading(180.0).speed(40);
        let mut drive = Drive::new(cornell().car(plain_car().at(20.0, 40.0).speed(40)).car(oncoming).setup());
        (drive.pilot.standing.chase, drive.pilot.standing.rams) = (Some(PlayerId(2)), rams);
        drive.run(20);
        drive.count(|event| matches!(event, Event::Collided { .. })) > 0
    };
    assert_eq!([false, true].map(crashes), [false, true]);
}

#[test]
fn a_path_broken_by_a_collision_still_makes_for_its_end() {
    let goal = Vec2::new(30.0, 44.0);
    let nearest = |falls_back: bool| {
        let rig = cornell().car(plain_car().speed(30)).patch('#', (22.0, 39.5), (22.0, 41.5));
        let mut drive = Drive::new(rig.setup());
        let elsewhere = cornell().car(plain_car().speed(30));
        let mut expected = Drive::new(elsewhere.setup());
        let seen = expected.seen();
        plan_toward(&mut expected.forecaster, &seen, &mut drive.pilot, 0, goal);
        drive.pilot.standing.aim_for(falls_back.then_some(goal));
        drive.run(70);
        assert!(drive.collisions() > 0);
        drive
            .frames
            .iter()
            .map(|frame| frame.cars[VehicleId(1)].pose.at.distance(goal))
            .fold(f32::MAX, f32::min)
    };
    let (with, without) = (nearest(true), nearest(false));
    assert!(with <= 1.5 && without > 1.5, "{with} with a destination and {without} without");
}

#[test]
fn a_chase_that_minds_walls_does_not_drive_into_the_one_that_hides_its_quarry() {
    for heading in (0..360).step_by(30) {
        let rig = cornell()
            .patch('#', (38.0, 44.0), (42.0, 45.0))
            .car(plain_car().at(40.3, 37.0).heading(heading as f32).speed(30));
        let mut drive = Drive::new(rig.car(plain_car().at(40.0, 52.0)).setup());
        (drive.pilot.standing.chase, drive.pilot.standing.mind_walls) = (Some(PlayerId(2)), true);
        drive.run(50);
        assert_eq!(
            drive.count(|event| matches!(event, Event::Collided { with: Body::Wall(_), .. })),
            0,
            "{heading}°"
        );
    }
}
