//! Driving onto spikes, mines, oil and ice.

use crate::sim::testing::arsenal::*;

/// The lane in which a crossing car touches only the border of spikes or mines.
const BORDER: f32 = 39.6;

fn driven_over(rig: Rig, weapon: &str, car: TestCar, faces: &[u8]) -> Played {
    rig.car(dropping(weapon)).car(car).dice(dice(2, faces.iter().copied())).run_phases(4)
}

/// For each roll to set something off, the highest die that would.
fn triggers(end: &Played) -> Vec<i32> {
    let highest =
        |event: &Event| if let Event::Tripped { highest, .. } = event { Some(*highest) } else { None };
    end.events().filter_map(highest).collect()
}

/// BAS-78: one roll a pass.
#[test]
fn spikes_and_mines_trigger_on_four_when_crossed_and_on_two_in_their_border() {
    for weapon in ["spikedropper", "minedropper"] {
        let in_lane = |y| triggers(&driven_over(classic(), weapon, crossing(plain_car()).at(26.6, y), &[]));
        assert_eq!([40.1, BORDER, 39.4].map(in_lane), [vec![4], vec![2], vec![]]);
    }
    assert_eq!(losses(&driven_over(classic(), "minedropper", crossing(plain_car()), &[5]), 2), "");
}

/// BAS-78, CMP-48: the dice show 3, and spikes are no hazard.
#[test]
fn spikes_do_a_die_to_each_tire_half_to_solids_and_double_to_slicks() {
    for (car, damage) in
        [(plain_car().shod("radial"), 3), (plain_car(), 1), (plain_car().shod("racing-slick"), 6)]
    {
        let end = driven_over(classic(), "spikedropper", crossing(car), &[4, 3, 3, 3, 3]);
        assert_eq!((tire_wear(&end, 2), strains(&end, 2, Cause::Attack)), ([damage; 4], vec![]));
        assert_eq!(counters(&end, 4), [CounterKind::Spikes]);
    }
}

/// CMP-48: 1d-3 with dice of 5.
#[test]
fn debris_does_double_to_slicks() {
    let car = plain_car().shod("racing-slick").speed(50);
    assert_eq!(tire_wear(&classic().tile(',', 21.2, 40.0).car(car).dice([5]).run_phases(1), 1), [4; 4]);
}

/// BAS-78: every die shows 4.
#[test]
fn a_mine_is_one_attack_on_the_underbody_and_the_tires_and_is_then_gone() {
    let end = driven_over(classic(), "minedropper", crossing(plain_car()), &[4; 7]);
    assert_eq!((armor_lost(&end, 2, Face::Under), tire_wear(&end, 2)), (8, [4; 4]));
    assert_eq!((strains(&end, 2, Cause::Attack), counters(&end, 4)), (vec![2], vec![]));
}

/// BAS-78, BAS-81: the back tires are 1.15" short of the counter when it goes off.
#[test]
fn a_mine_spares_tires_more_than_an_inch_away_unless_it_is_tdx() {
    for (weapon, lost) in [("spear-minedropper", [4, 4, 0, 0]), ("spear-minedropper tdx", [7; 4])] {
        let car = crossing(armored(5000)).at(26.1, 40.2);
        assert_eq!(tire_wear(&driven_over(cornell(), weapon, car, &[4; 12]), 2), lost, "{weapon}");
    }
}

/// BAS-81: the car that laid it is still standing beside it.
#[test]
fn only_a_tdx_mine_reaches_the_tires_of_another_car() {
    for (weapon, lost) in [("spear-minedropper", 0), ("spear-minedropper tdx", 7)] {
        assert_eq!(
            tire_wear(&driven_over(cornell(), weapon, crossing(armored(5000)), &[4; 12]), 1),
            [lost; 4]
        );
    }
}

/// BAS-78, COR-66: every damage die shows 5.
#[test]
fn each_mine_has_its_own_damage() {
    let table = [
        (classic(), "spear-minedropper", 13, 2),
        (cornell(), "minedropper", 10, 5),
        (cornell(), "minedropper napalm", 5, 5),
        (cornell(), "minedropper shaped-charge", 12, 3),
        (cornell(), "spear-minedropper", 15, 5),
        (cornell(), "spear-minedropper napalm", 10, 5),
        (cornell(), "spear-minedropper shaped-charge", 18, 1),
        (cornell(), "spear-minedropper tdx", 7, 8),
        (cornell(), "spear-minedropper spider", 10, 5),
    ];
    for (rig, weapon, under, tires) in table {
        let end = driven_over(rig, weapon, crossing(armored(5000)), &[&[1][..], &[5; 11]].concat());
        assert_eq!((armor_lost(&end, 2, Face::Under), tire_wear(&end, 2)), (under, [tires; 4]), "{weapon}");
    }
}

/// BAS-81: the car passes 0.9" from it.
#[test]
fn a_spider_mine_leaps_under_a_car_that_comes_within_an_inch() {
    let car = crossing(plain_car()).at(26.6, 38.85);
    let end = driven_over(cornell(), "spear-minedropper spider", car, &[4; 7]);
    assert_eq!((triggers(&end), armor_lost(&end, 2, Face::Under), tire_wear(&end, 2)), (vec![4], 8, [4; 4]));
}

/// BAS-81: the car that set it off ignores the patch.
#[test]
fn napalm_heats_its_victim_and_leaves_burning_oil() {
    let end = driven_over(cornell(), "minedropper napalm", crossing(plain_car()), &[1; 6]);
    assert_eq!((end.car(2).condition.heat, befell(&end, 2, Trouble::InFlames)), (4, vec![]));
    assert_eq!(counters(&end, 4), [CounterKind::FlamingOil]);
    assert!(end.last().counters.to_vec()[0].is_alight(Tick(3)));
}

/// BAS-78, BAS-79: a 15° bend is D1 by itself.
#[test]
fn dropped_oil_and_ice_are_surfaces_that_also_spoil_aim() {
    for (weapon, difficulty) in [("oil-jet", 3), ("ice-dropper", 5)] {
        let car = crossing(plain_car().with(TURRET_GUN)).fire(3, 1, VehicleId(1)).bend(4, -15.0);
        let end = driven_over(classic(), weapon, car, &[]);
        assert_eq!(
            (strains(&end, 2, Cause::Maneuver), shots(&end, 2)[0].modifier(Factor::BadRoad)),
            (vec![difficulty], -1)
        );
    }
}

/// BAS-78: D1, and 2 for the oil; 1d-2 with dice of 5.
#[test]
fn burning_oil_is_a_hazard_that_scorches_the_tires_and_the_underbody() {
    let end = driven_over(classic(), "flaming-oil-jet", crossing(plain_car()), &[5; 5]);
    assert_eq!(strains(&end, 2, Cause::Flames), [3]);
    assert_eq!((armor_lost(&end, 2, Face::Under), tire_wear(&end, 2)), (3, [3; 4]));
}

/// BAS-78: it is laid in phase 1, under a standing car.
#[test]
fn flaming_oil_lights_after_a_phase_burns_every_second_and_turns_to_smoke() {
    let car = armored(5000).shod("fireproof").at(30.0, 40.0);
    let end = classic()
        .car(dropping("flaming-oil-jet"))
        .car(car.with("armor = { kind = 'fireproof' }"))
        .run_seconds(6);
    assert_eq!(befell(&end, 2, Trouble::InFlames), [3, 8, 13, 18, 23]);
    assert_eq!(
        [26, 27].map(|phase| counters(&end, phase)),
        [[CounterKind::FlamingOil], [CounterKind::Smoke]]
    );
}

/// BAS-79: both are laid in the same place.
#[test]
fn burning_oil_melts_ice() {
    let weapons =
        "weapons = [{ kind = 'ice-dropper', side = 'back' }, { kind = 'flaming-oil-jet', side = 'back' }]";
    let end = classic().car(plain_car().with(weapons).lay(1, 1).lay(6, 2)).run_seconds(2);
    assert_eq!(counters(&end, 10), [CounterKind::FlamingOil]);
}

/// BAS-78
#[test]
fn explosive_spikes_do_one_more_to_each_tire() {
    let wear = |ammo: &str| {
        let dropper = format!("weapons = [{{ kind = 'spikedropper', side = 'back', ammo = '{ammo}' }}]");
        let layer = plain_car().with(&dropper).at(23.0, 40.0).speed(60).lay(1, 1);
        let chaser = plain_car().with("tires = 'puncture-resistant'").steady().speed(50);
        tire_wear(&classic().dice([2]).car(layer).car(chaser).run_phases(6), 2)
    };
    assert_eq!([wear("standard"), wear("explosive")], [[2; 4], [3; 4]]);
}
