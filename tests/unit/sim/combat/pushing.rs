//! What follows a collision: staying in touch, pushing, and the swing of the tail.

use super::*;

/// A car at 20 mph meets the side of a standing one whose center is at `y`.
fn push(y: f32) -> Rig {
    classic().car(armored(5000).speed(20)).car(armored(5000).at(21.25, y).heading(90.0))
}

/// BAS-40: half an inch in the first second, and an inch in each of the next two.
#[test]
fn pushing_a_car_along_is_one_collision() {
    let end = push(40.0).run_seconds(3);
    assert_eq!(collisions(&end), [(Kind::TBone, 20.0)]);
    assert!((end.car(2).pose.at.x - 23.75).abs() < 0.02, "{:?}", end.car(2).pose);
    assert_eq!((end.car(1).speed, end.car(2).speed), (mph(10.0), mph(0.0)));
}

/// BAS-40: the car faces north and is pushed east, so a push on its tail turns it left.
#[test]
fn a_push_off_center_twists_the_car_fifteen_degrees() {
    for (y, heading) in [(40.4, 105.0), (40.1, 90.0), (39.6, 75.0)] {
        assert_eq!(push(y).run_phases(1).car(2).pose.heading.rounded().0, heading, "at {y}");
    }
}

/// BAS-40: the pusher takes the ram roll, and nothing more for being stopped.
#[test]
fn a_car_pinned_against_a_wall_stops_its_pusher() {
    let pinned = armored(5000).at(80.2, 40.0).heading(90.0);
    let end = classic().car(armored(5000).at(79.0, 40.0).speed(20)).car(pinned).run_seconds(1);
    assert_eq!(end.car(1).speed, mph(0.0));
    assert_eq!([losses(&end, 1), losses(&end, 2)], ["front 3", "left 3"]);
}

/// BAS-40: driving at the wall again counts only after backing away from it.
#[test]
fn a_second_collision_needs_a_parting_first() {
    let stays = before_wall(armored(5000)).speed(10).change_speed(26, 10);
    let backs_off = before_wall(armored(5000)).speed(10).change_speed(11, -2.5).change_speed(16, 0);
    for (car, count) in [(stays, 1), (backs_off.change_speed(26, 10), 2)] {
        let end = classic().car(car).run_seconds(6);
        assert_eq!(end.refusals(), []);
        assert_eq!(collisions(&end).len(), count);
        assert_eq!(end.car(1).speed, mph(0.0));
    }
}

/// BAS-40: a tail that swings away from the wall points the nose at it, whatever the dice show.
#[test]
fn a_sideswipe_fishtails_away_from_the_contact() {
    for (y, heading, nose_turns_left) in [(80.0, 10.0, true), (1.0, -10.0, false)] {
        for die in [1, 2] {
            let car = armored(5000).at(20.0, y).heading(heading).speed(190);
            let end = classic().car(car).dice([die]).run_phases(1);
            let swing = end.events().find_map(|event| match event {
                Event::Fishtailed { swing, .. } => Some(swing.0 > 0.0),
                _ => None,
            });
            assert_eq!(swing, Some(nose_turns_left), "heading {heading}, dice {die}");
        }
    }
}
