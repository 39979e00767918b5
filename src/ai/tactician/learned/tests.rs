//! What the network is shown, and that it has learned the plainest things.

use super::{Judgment, Map};
use crate::rules::{Degrees, Points, Tick};
use crate::sim::testing::rig::{Rig, cornell, plain_car};
use crate::sim::{Match, PlayerId, Setup, VehicleId};

fn judged(rig: Rig) -> Judgment {
    let now = Match::start(rig.dice([3]).setup()).0.snapshot();
    Judgment::of(&now.seen_by(PlayerId(1)), &Map::new(&now.setup.arena), PlayerId(1)).unwrap()
}

#[test]
fn a_scene_and_its_mirror_image_look_the_same_and_are_answered_with_opposite_turns() {
    let [left, right] = [1.0, -1.0].map(|side| {
        let rival = plain_car().at(45.2, 40.5 + 5.3 * side).heading(100.0 * side).speed(30);
        judged(cornell().car(plain_car().at(40.0, 40.5).speed(40)).car(rival))
    });
    let differences =
        left.senses.values.iter().zip(right.senses.values).map(|(one, other)| (one - other).abs());
    assert!(differences.max() <= Some(1));
    assert_eq!(left.choosing([1, 0, 0]).toward, right.choosing([1, 0, 0]).toward.opposite());
}

#[test]
fn the_side_with_armor_is_the_likelier_to_win() {
    let chance = |own: i32, theirs: i32| {
        let car = |points: i32| {
            plain_car().speed(40).adjusted(move |it| it.armor = it.armor.map(|_| Points(points)))
        };
        judged(cornell().car(car(own)).car(car(theirs).at(40.0, 50.0).heading(180.0))).chance_of_winning().0
    };
    // It has often met weaker drivers, so each seat's own figure is hopeful. The coach weighs one against the other.
    let [armored, even, bare] = [chance(40, 3), chance(30, 30), chance(3, 40)];
    assert!(armored > even && even > bare && armored / (armored + bare) > 0.7, "{armored} {even} {bare}");
}

#[test]
fn a_lead_in_damage_counts_for_more_as_a_knockout_nears_its_time_limit() {
    let worth_of_a_lead = |phases_left: u32| {
        let rig = cornell().car(plain_car().speed(40)).car(plain_car().at(40.0, 70.0).speed(40));
        let mut setup = Setup::clone(&rig.setup());
        setup.last_phase = Tick::FIRST.later(phases_left);
        let mut game = Match::start(setup.into()).0;
        let [ahead, behind] = [0, 1].map(|leader| {
            let mut state = game.snapshot().state().clone();
            (state.records[leader].dealt, state.records[1 - leader].dealt) = (Points(12), Points(6));
            game.restore(&state);
            let now = game.snapshot();
            Judgment::of(&now, &Map::new(&now.setup.arena), PlayerId(1)).unwrap().chance_of_winning().0
        });
        ahead - behind
    };
    let (early, late) = (worth_of_a_lead(550), worth_of_a_lead(10));
    assert!(late > early && late > 0.3, "{early} {late}");
}

#[test]
fn it_turns_or_brakes_before_a_wall_even_with_its_target_straight_ahead_beyond_it() {
    let rig = cornell()
        .patch('#', (25.0, 30.0), (25.4, 50.0))
        .car(plain_car().speed(50))
        .car(plain_car().at(32.0, 40.0));
    let now = Match::start(rig.setup()).0.snapshot();
    let judgment = Judgment::of(&now, &Map::new(&now.setup.arena), PlayerId(1)).unwrap();
    let controls = now.controls(VehicleId(1));
    let (speed, maneuver) = judgment.instinct().driving(&controls);
    assert!(speed < controls.speed || maneuver.is_some_and(|it| it.turn() != Degrees::ZERO));
}
