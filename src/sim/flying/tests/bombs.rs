//! Bombs from aircraft.

use super::*;
use crate::sim::testing::rig::person;

fn bomber() -> TestCar {
    helicopter().armed("bomb", "under").lay(1, 1)
}

/// What the roll needed, where it was aimed, and where it fell.
fn dropped(end: &Played) -> (i32, Vec2, Vec2) {
    let drop = |event: &Event| match event {
        Event::Scattered { roll, aim, at, .. } => Some((roll.check.needs, *aim, *at)),
        _ => None,
    };
    end.events().find_map(drop).unwrap()
}

/// AIR-42
#[test]
fn a_bomb_from_two_inches_at_sixty_lands_eight_phases_later_and_needs_a_six() {
    let end = classic().car(bomber().speed(60)).run_phases(10);
    let (needs, aim, at) = dropped(&end);
    assert_near(aim - end.car_after(1, 1).pose.at, (9.6, 0.0));
    assert_eq!((needs, at), (6, aim));
    let bursts = |frame: &&crate::sim::Frame| frame.events.iter().any(|it| matches!(it, Event::Burst { .. }));
    assert_eq!(end.frames.iter().find(bursts).map(|it| it.phase.0), Some(9));
}

/// AIR-42
#[test]
fn a_miss_scatters_and_a_bomb_is_dropped_only_in_flight() {
    let (needs, aim, at) = dropped(&sky().car(bomber().altitude(6)).run_phases(1));
    assert!(needs == 8 && at != aim);
    assert_eq!(classic().car(bomber().altitude(0)).run_phases(1).refusals(), [Refusal::NotFlying]);
}

/// AIR-16, AIR-43: four dice of 3 fall at (20, 40), with a radius of 2".
#[test]
fn it_does_full_damage_to_the_roof_under_it_and_half_within_half_its_radius() {
    let harm = |victim: TestCar| losses(&classic().car(bomber()).car(victim).run_phases(9), 2);
    let car = |x| plain_car().with("armor = { back = 20, top = 20 }").at(x, 40.0);
    assert_eq!([20.0, 21.4, 21.6].map(|x| harm(car(x))), ["top 12", "back 6", ""]);
    assert_eq!(harm(helicopter().altitude(1)), "underbody 6");
    assert_eq!([21.8, 22.5].map(|x| harm(person("").at(x, 40.0)).ends_with(" 3")), [true, false]);
}
