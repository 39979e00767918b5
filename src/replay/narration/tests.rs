//! The news, the health bar's measure, and what a loss is put down to.

use super::{Weight, news, what_led_to_it};
use crate::rules::{Face, Points};
use crate::sim::testing::combat::{CREW_EXPOSED, TWIN_GUNS, marksman};
use crate::sim::testing::rig::{classic, plain_car};
use crate::sim::{DriverKind, VehicleId, Weakness};

#[test]
fn a_volley_and_what_it_opens_are_one_line() {
    let firer = marksman(4).with(TWIN_GUNS).with("links = [[1, 2]]").fire(1, 1, VehicleId(2));
    let end = classic()
        .car(firer)
        .car(plain_car().with("name = 'Mark'\narmor = { back = 8 }").at(24.0, 40.0))
        .run_phases(1);
    let [line] = &news(&end.setup, end.last())[..] else { panic!("{:?}", news(&end.setup, end.last())) };
    assert!(
        line.words.ends_with("hits Mark's back for 8: back open") && line.weight == Weight::Big,
        "{line:?}"
    );
}

#[test]
fn a_loss_is_put_down_to_stopping_with_a_side_to_the_guns() {
    let rig = classic()
        .car(marksman(6).with("name = 'Gunman'").fire(2, 1, VehicleId(2)))
        .car(plain_car().with(CREW_EXPOSED).at(24.0, 40.0).heading(180.0));
    let end = rig.adjusted(|it| it.entries[1].driver = DriverKind::Human).run_phases(2);
    assert_eq!(
        what_led_to_it(&end.setup, &end.frames).unwrap(),
        "You stopped with your front to Gunman's machine gun."
    );
}

#[test]
fn a_ram_through_an_open_side_is_not_put_down_to_the_far_sides_armor() {
    let victim = plain_car()
        .adjusted(|it| (it.armor.left, it.armor.right) = (Points::ZERO, Points(90)))
        .at(22.0, 40.0)
        .heading(90.0);
    let rig = classic().car(plain_car().adjusted(|it| it.armor.front = Points(200)).speed(70)).car(victim);
    let end = rig.dice([6]).adjusted(|it| it.entries[1].driver = DriverKind::Human).run_phases(2);
    assert_eq!(
        what_led_to_it(&end.setup, &end.frames).unwrap(),
        "You took a T-bone at 70 mph on a side that was already open."
    );
}

#[test]
fn one_open_side_or_a_fire_all_but_empties_the_bar() {
    let end = classic().car(plain_car()).car(plain_car().at(40.0, 40.0)).run_phases(0);
    let after = |change: fn(&mut crate::sim::CarFrame)| {
        let mut frame = end.last().clone();
        change(&mut frame.cars[VehicleId(1)]);
        frame.vitality(&end.setup, VehicleId(1))
    };
    let [open, burning, bare_floor] = [
        after(|car| car.armor.left = Points::ZERO),
        after(|car| car.condition.burning = true),
        after(|car| car.armor.under = Points::ZERO),
    ];
    assert_eq!([open.weakness, burning.weakness], [Weakness::Side(Face::Left), Weakness::Fire]);
    assert!(open.share <= 0.25 && burning.share <= 0.25);
    assert_eq!(bare_floor.share, 1.0, "no rival can get under it");
}
