//! The Crash Table of the air, spins, falls and crashes.

use super::*;
use crate::sim::testing::arsenal::hit;

/// A D2 bend takes it to status -6. `roll` is the two crash dice, and `next` follows.
fn upset(craft: TestCar, roll: [u8; 2], next: &[u8], rest: u8) -> Rig {
    let faces = dice(&[&[3, 1], &roll[..], next].concat(), rest);
    sky().car(craft.adjusted(|it| it.handling_class = Handling(-4)).altitude(6)).dice(faces)
}

/// Its crash dice stand unmodified.
fn loose_helicopter() -> TestCar {
    helicopter().speed(50).bend(1, 30.0)
}

fn loose_plane() -> TestCar {
    plane().speed(100).bend(1, 45.0)
}

/// At 100 mph the Crash mod is 3, so the roll is the dice and 2.
fn spinning_helicopter(rest: u8) -> Rig {
    upset(helicopter().speed(100).bend(1, 30.0), [5, 6], &[1, 4], rest)
}

/// AIR-30: after the two dice, a 1 turns it left.
#[test]
fn a_helicopter_is_shoved_or_veers_and_at_worst_slows_and_drops() {
    for (roll, heading, speed, height) in
        [([2, 2], 30.0, 50.0, 6), ([4, 4], 60.0, 50.0, 6), ([6, 6], 90.0, 30.0, 5)]
    {
        let end = upset(loose_helicopter(), roll, &[1], 6).run_phases(5);
        assert_heading(end.car(1), heading);
        assert_near(step(&end, 5), toward(heading));
        assert_eq!((speeds(&end, [5]), heights(&end, [4, 5])), ([speed], [6, height]));
    }
    let shoved = upset(loose_helicopter(), [2, 2], &[1], 6).run_phases(1).car(1).pose.at;
    let steady = sky().car(loose_helicopter().steady()).run_phases(1).car(1).pose.at;
    assert_near(shoved - steady, toward(120.0) / 2.0);
}

/// AIR-30
#[test]
fn a_plane_veers_and_drops_but_never_to_the_ground() {
    for (roll, heading, height, wing) in [([4, 4], 75.0, 5, 0), ([5, 4], 90.0, 4, 3)] {
        let end = upset(loose_plane(), roll, &[1], 6).run_phases(5);
        assert_heading(end.car(1), heading);
        assert_eq!((heights(&end, [5]), wear(&end, 1, PartKind::Wing(Face::Left))), ([height], wing));
    }
    let low = upset(loose_plane(), [5, 4], &[1], 6).adjusted(|it| it.entries[0].altitude = Some(Height(2)));
    assert_eq!(heights(&low.run_phases(5), [5]), [1]);
}

/// AIR-30, AIR-31
#[test]
fn a_spinning_helicopter_keeps_its_course_and_loses_an_inch_and_twenty_a_turn() {
    let end = spinning_helicopter(1).run_phases(10);
    assert_eq!((end.car(1).stance, wear(&end, 1, PartKind::MainRotor)), (Stance::Spinning, 1));
    assert_eq!((heights(&end, [5, 10]), speeds(&end, [5, 10])), ([5, 4], [80.0, 60.0]));
    assert_near(step(&end, 3), step(&end, 4));
    assert_heading(end.car_after(4, 1), end.car_after(3, 1).pose.heading.0 + 90.0);
}

/// AIR-31
#[test]
fn a_pilot_roll_as_a_turn_begins_ends_a_spin() {
    let end = spinning_helicopter(4).run_phases(6);
    assert_eq!([5, 6].map(|it| end.car_after(it, 1).stance), [Stance::Spinning, Stance::Driving]);
    assert_near(end.car(1).pose.heading.direction(), step(&end, 4).normalize());
    assert_eq!(end.car(1).handling, Handling(0));
}

/// Car 2 loses that part in phase 1, and after that every die shows 2.
fn shot_off(victim: TestCar, spot: Spot) -> Rig {
    let sniper = marksman(20).fire(1, 1, aimed_at(2, spot));
    sky().car(sniper).car(victim.steady().at(30.0, 40.0)).dice(dice(&[3, 3, 6, 6], 2))
}

/// AIR-31, AIR-32, AIR-40: 1d for the fall and 3d for 40 mph.
#[test]
fn a_helicopter_that_loses_its_rotor_at_eighty_crashes_for_four_dice_as_the_turn_ends() {
    let end = shot_off(helicopter().speed(80), Spot::MainRotor).run_phases(6);
    assert_eq!((befell(&end, 2, Trouble::Crashed), end.car_after(4, 2).stance), (vec![5], Stance::Falling));
    assert_eq!((losses(&end, 2).as_str(), end.car(2).speed), ("main rotor 3, underbody 8", mph(0.0)));
    assert!(end.last().fate(VehicleId(2)).is_some());
}

/// AIR-31, AIR-40
#[test]
fn a_plane_without_a_wing_falls_two_inches_a_turn_at_its_old_speed() {
    let end = shot_off(plane().altitude(6), Spot::Wing(Face::Left)).run_phases(15);
    assert_eq!([5, 10, 15].map(|it| end.car_after(it, 2).height.0), [4, 2, 0]);
    assert_eq!((end.car_after(14, 2).speed, befell(&end, 2, Trouble::Crashed)), (mph(50.0), vec![15]));
}

/// AIR-40
#[test]
fn without_its_tail_rotor_it_spins_and_afterwards_is_slow_and_clumsy() {
    assert_eq!(shot_off(helicopter(), Spot::TailRotor).run_phases(2).car(2).stance, Stance::Spinning);
    let lame = controls_in(
        1,
        sky()
            .car(helicopter().adjusted(|it| it.handling_class = Handling(5)).without(&[PartKind::TailRotor])),
        1,
    );
    assert_eq!((lame.recovery, lame.top_speed), (Handling(2), mph(20.0)));
}

/// AIR-40, AIR-41
#[test]
fn a_hit_can_stray_to_a_wing_and_is_a_hazard_that_leaves_no_debris() {
    let struck = |stray: u8| {
        let gun = plain_car().gunner(10).adjusted(|it| it.weapons[0].damage = DamageDice::new(0, 12));
        let target = plane().with("extra_armor = { wings = 10 }").steady().at(32.0, 40.0).heading(90.0);
        hit(sky(), gun.at(20.0, 41.0), target, &[stray]).run_phases(1)
    };
    assert_eq!([2, 3].map(|it| losses(&struck(it), 2)), ["left wing armor 10, left wing 2", "left 12"]);
    assert_eq!((costs(&struck(3)).len(), struck(3).last().counters.iter().count()), (1, 0));
}
