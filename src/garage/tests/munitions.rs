//! Special rounds and mines.

use super::*;
use crate::garage::{Catalog, CounterKind, Weapon};
use crate::rules::DamageDice;
use crate::rules::attack::EffectClass::{Area, Burst, Explosive, Point};

/// The weapon, with its loaded dollars and pounds.
fn loaded(rules: RuleSet, kind: &str, ammo: &str) -> (Weapon, [i32; 2]) {
    let keys = front_weapon(kind, &format!("ammo = '{ammo}'"));
    let [cost, weight, _] = added(rules, "", &keys);
    (sheet(rules, &keys).vehicle.weapons.remove(0), [cost, weight])
}

/// BAS-80
#[test]
fn hot_smoke_costs_half_as_much_again_and_weighs_the_same() {
    for rules in [Classic, Cornell] {
        let (weapon, price) = loaded(rules, "smokescreen", "hot-smoke");
        assert_eq!((weapon.traits.payload.unwrap().kind, price), (CounterKind::HotSmoke, [250 + 150, 75]));
    }
}

/// COR-58, COR-59
#[test]
fn each_round_changes_the_price_of_a_shot_its_damage_and_its_effect() {
    for (kind, ammo, price, (dice, plus), effect) in [
        ("anti-tank-gun", "hddss", [4000, 600], (3, 6), Point),
        ("anti-tank-gun", "heat", [3000 + 375, 550], (3, 3), Area),
        ("anti-tank-gun", "hesh", [3000 + 375, 550], (3, -3), Explosive),
        ("rocket-launcher", "ap", [1000 + 525, 250], (2, 2), Area),
        ("rocket-launcher", "incendiary", [1000 + 700, 275], (2, 0), Area),
        ("heavy-rocket", "ap", [300, 100], (3, 3), Area),
        ("machine-gun", "hd", [2000, 225], (1, 1), Area),
        ("machine-gun", "popgun", [2000, 225], (1, 0), Burst),
    ] {
        let (weapon, paid) = loaded(Cornell, kind, ammo);
        let warhead = weapon.traits.warhead;
        assert_eq!(
            (paid, weapon.damage, warhead.effect),
            (price, DamageDice::new(dice, plus), effect),
            "{ammo}"
        );
        assert_eq!(warhead.incendiary, ammo == "incendiary");
    }
}

/// COR-58
#[test]
fn each_round_fits_its_own_class_of_weapon() {
    let rifled = "anti-tank-gun blast-cannon mini-cannon recoilless-rifle tank-gun";
    let machine_guns = "chain-gun machine-gun vulcan";
    let rockets = "heavy-rocket heavy-rocket-launcher light-rocket medium-rocket micromissile-launcher mini-rocket \
                   multi-fire-pod radar-guided-missile rocket-launcher variable-fire-rocket-pod wire-guided-missile";
    let catalog = Catalog::of(Cornell);
    for (round, classes) in [
        ("sabot", &[rifled][..]),
        ("high-explosive-anti-tank", &[rifled]),
        ("squash-head", &[rifled, rockets]),
        ("armor-piercing", &[rockets]),
        ("incendiary", &[rockets]),
        ("high-density", &[machine_guns]),
        ("popgun-explosive", &[machine_guns]),
    ] {
        for weapon in &catalog.weapons {
            let is_listed = classes.iter().any(|class| class.split(' ').any(|name| name == weapon.name));
            let fits = catalog.munitions_for(weapon).any(|munition| munition.name == round);
            assert_eq!(fits, is_listed, "{round} in {}", weapon.name);
        }
    }
}

/// COR-65, COR-66
#[test]
fn each_cornell_mine_has_its_damage_and_loaded_price() {
    for (kind, ammo, under, tires, cost) in [
        ("minedropper", "standard", (2, 0), (1, 0), 1000),
        ("minedropper", "napalm", (1, 0), (1, 0), 1100),
        ("minedropper", "shaped-charge", (2, 2), (1, -2), 1250),
        ("spear-minedropper", "standard", (3, 0), (1, 0), 1250),
        ("spear-minedropper", "napalm", (2, 0), (1, 0), 1500),
        ("spear-minedropper", "shaped-charge", (3, 3), (1, -4), 1500),
        ("spear-minedropper", "tdx", (2, -3), (1, 3), 1250),
        ("spear-minedropper", "spider", (2, 0), (1, 0), 1500),
    ] {
        let (weapon, price) = loaded(Cornell, kind, ammo);
        let mine = weapon.traits.payload.unwrap().mine.unwrap();
        assert_eq!([mine.under, mine.tires], [under, tires].map(|(dice, plus)| DamageDice::new(dice, plus)));
        assert_eq!((price, weapon.shots), ([cost, 200], Some(if kind == "minedropper" { 10 } else { 5 })));
        let car = cornell(&front_weapon(kind, ""));
        assert_eq!((car.parts[0].strength.0, car.spaces_used), (2, 8 + 2));
    }
}

/// BAS-74
#[test]
fn classic_s_pod_flechettes_and_special_rounds_cost_and_weigh_as_published() {
    for (kind, ammo, loaded) in [
        ("flechette-gun", "standard", [900, 150, 1]),
        ("variable-fire-rocket-pod", "standard", [3050, 425, 3]),
        ("machine-gun", "high-density", [2000, 250, 1]),
        ("machine-gun", "incendiary", [1750, 200, 1]),
        ("micromissile-launcher", "incendiary", [1100, 160, 1]),
        ("rocket-launcher", "incendiary", [1600, 310, 2]),
        ("spikedropper", "explosive", [600, 75, 1]),
        ("heavy-rocket", "incendiary", [400, 150, 1]),
    ] {
        let keys = format!("weapons = [{{ kind = '{kind}', side = 'front', ammo = '{ammo}' }}]");
        assert_eq!(added(Classic, "", &keys), loaded, "{kind} {ammo}");
    }
}

/// BAS-74
#[test]
fn a_part_load_costs_and_weighs_by_the_shot_and_has_to_fit() {
    let keys =
        |shots: u32| format!("weapons = [{{ kind = 'machine-gun', side = 'front', shots = {shots} }}]");
    assert_eq!(added(Classic, "", &keys(8)), [1000 + 8 * 25, 150 + 20, 1]);
    assert_eq!(built(&keys(8)).weapons[0].shots, Some(8));
    assert_illegal(Classic, &keys(21), "holds 20");
}
