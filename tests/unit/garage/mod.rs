//! The construction rules, proven on design files.

mod bodies;
mod mounts;
mod power;
mod reference;

use super::{PartKind, Sheet, Vehicle};
use crate::files::Source;
use crate::rules::RuleSet::{self, Classic, Cornell};

/// $4,000, 3,170 lb and 8 spaces with its driver.
const BARE_CAR: &str =
    "format = 1\nbody = 'luxury'\nsuspension = 'light'\nplant = 'super'\ntires = 'standard'";

/// The bare car, with these keys replaced.
fn sheet(rules: RuleSet, keys: &str) -> Sheet {
    let mut design: toml::Table = BARE_CAR.parse().unwrap();
    design.extend(keys.parse::<toml::Table>().unwrap());
    if design.contains_key("engine") {
        design.remove("plant");
    }
    Sheet::read(&Source::new("test car", &design.to_string()), rules).unwrap()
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
