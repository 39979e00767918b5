//! The construction rules, proven on design files.

mod accessories;
mod aero;
mod aircraft;
mod armor;
mod bodies;
mod cycles;
mod engines;
mod errors;
mod hovercraft;
mod mounts;
mod munitions;
mod outfitting;
mod oversized;
mod pods;
mod power;
mod racers;
mod random;
mod random_cars;
mod reference;
mod regulations;
mod saving;
mod sheets;
mod tires;
mod weapons;

use super::{Design, PartKind, Sheet, Vehicle};
use crate::files::Source;
use crate::rules::RuleSet::{self, Classic, Cornell};

/// $4,000, 3,170 lb and 8 spaces with its driver.
const BARE_CAR: &str =
    "format = 1\nbody = 'luxury'\nsuspension = 'light'\nplant = 'super'\ntires = 'standard'";

/// The bare car, with these keys replaced.
fn design(rules: RuleSet, keys: &str) -> Design {
    let mut design: toml::Table = BARE_CAR.parse().unwrap();
    design.extend(keys.parse::<toml::Table>().unwrap());
    if design.contains_key("engine") {
        design.remove("plant");
    }
    let has_wheels = |body: &str| !body.ends_with("helicopter") && !body.ends_with("plane");
    if design.contains_key("skirts") || !design["body"].as_str().is_none_or(has_wheels) {
        design.remove("tires");
    }
    Design::read(&Source::new("test car", &design.to_string()), rules).unwrap()
}

fn sheet(rules: RuleSet, keys: &str) -> Sheet {
    Sheet::of(&design(rules, keys))
}

fn cornell(keys: &str) -> Vehicle {
    sheet(Cornell, keys).vehicle
}

fn built(keys: &str) -> Vehicle {
    sheet(Classic, keys).vehicle
}

/// Dollars, pounds and spaces.
fn totals(car: &Vehicle) -> [i32; 3] {
    [car.cost.0, car.weight.0, car.spaces_used as i32]
}

/// The dollars, pounds and spaces that `car` has over `other`.
fn extra(car: &Vehicle, other: &Vehicle) -> [i32; 3] {
    [0, 1, 2].map(|figure| totals(car)[figure] - totals(other)[figure])
}

/// The dollars, pounds and spaces that the keys in `more` add to a car with those in `base`.
fn added(rules: RuleSet, base: &str, more: &str) -> [i32; 3] {
    extra(&sheet(rules, &format!("{base}\n{more}")).vehicle, &sheet(rules, base).vehicle)
}

/// The `accessories` key.
fn fitted(names: &[&str]) -> String {
    format!("accessories = {names:?}")
}

/// The `weapons` key for one front weapon, with further keys of its own.
fn front_weapon(kind: &str, keys: &str) -> String {
    format!("weapons = [{{ kind = '{kind}', side = 'front', {keys} }}]")
}

fn strengths(car: &Vehicle, wanted: impl Fn(PartKind) -> bool) -> Vec<i32> {
    car.parts_where(wanted).map(|part| car.parts[part.0].strength.0).collect()
}

/// The `weapons` key for these kinds and sides.
fn weapons(list: &[(&str, &str)]) -> String {
    let entries: Vec<String> =
        list.iter().map(|(kind, side)| format!("{{ kind = '{kind}', side = '{side}' }}")).collect();
    format!("weapons = [{}]", entries.join(", "))
}

#[track_caller]
fn assert_legal(rules: RuleSet, keys: &str) {
    assert_eq!(sheet(rules, keys).problems, [""; 0], "{keys}");
}

/// The design has just one problem, which mentions `words`.
#[track_caller]
fn assert_illegal(rules: RuleSet, keys: &str, words: &str) {
    let problems = sheet(rules, keys).problems;
    assert!(matches!(&problems[..], [only] if only.contains(words)), "{keys}: {problems:?}");
}
