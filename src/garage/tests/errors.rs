//! Design files that are wrong, or right but absurd.

use std::path::Path;

use super::*;
use crate::files::FileError;
use crate::garage::{entered_vehicle, legal_vehicle};
use crate::rules::rubber::Settings;

const HEAD: &str = "format = 1\nbody = 'luxury'\ntires = 'standard'\n";

/// Each line is the fourth of its file, and `^` marks where the error should point.
#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    for (line, cause) in [
        ("engine = { size = 200, options = [^'turbocharjer'] }", "did you mean `turbocharger`?"),
        ("engine = { size = 200, options = [^'multi-valve'] }", "the cornell rules have it"),
        ("back_tires = ^'sold'", "did you mean `solid`?"),
        ("back_tires = { kind = 'solid', options = [^'radail'] }", "did you mean `radial`?"),
        ("back_tires = { kind = 'solid', ^option = [] }", "did you mean `options`?"),
        ("turret = ^5", "the choices are 1, 2, 3"),
        ("turret = ^1.5", "whole number"),
        ("turret = { size = ^1, armor = 3 }", "only a pod"),
        ("pods = ^{ armor = 3 }", "the key `size` is missing"),
        ("pods = { size = 1, kind = ^'turret' }", "the choices are pod, rocket-pod"),
        ("pods = { size = 1, faces = ^'up' }", "the choices are front, back"),
        ("wheels = ^5", "a car has 4 or 6 wheels"),
        (
            "weapons = [{ kind = ^'Chain Gun', side = 'left' }]",
            "no weapon `chain-gun`; the cornell rules have it",
        ),
        (
            "weapons = [{ kind = 'recoilless-rifle', side = 'left', ammo = ^'heat' }]",
            "the cornell rules have it",
        ),
        ("gunners = ^16", "from 0 to 15"),
        ("boosters = [{ pounds = ^0 }]", "from 1 to 2000"),
        ("boosters = [{ pounds = 100, seconds = ^6 }]", "from 1 to 5"),
        ("boosters = [^100]", "a table such as"),
        ("smart_links = [[^1, 2]]", "there is no weapon 1"),
        ("smart_links = [^[]]", "at least two"),
        ("accessories = [^'cyberlink']", "that weapon's `computer`"),
        ("accessories = [^'underbody-tunnels']", "the classic rules have no accessory `underbody-tunnels`"),
        ("armor = { kind = ^'kevlar' }", "no armor `kevlar`; the cornell rules have it"),
        ("outer_armor = [{ front = ^-1 }]", "whole number"),
        ("extra_armor = { ^plnat = 3 }", "did you mean `plant`?"),
        ("extra_armor = { crew = { points = 3, kind = ^'metl' } }", "did you mean `metal`?"),
        ("weapons = [{ kind = 'vulcan', side = ^'left-pdo' }]", "did you mean `left-pod`?"),
        ("weapons = [{ kind = 'vulcan', side = 'left', ammo = ^'hot-smoke' }]", "unknown ammunition"),
        ("weapons = [{ kind = 'vulcan', side = 'left', magazines = ^31 }]", "from 0 to 30"),
        ("weapons = [{ kind = 'vulcan', side = 'left', computer = ^'ramplate' }]", "no computer"),
        ("weapons = [{ kind = 'vulcan', side = 'left', armor = ^65536 }]", "whole number"),
    ] {
        let plant = if line.starts_with("engine") { "" } else { "plant = 'super'" };
        let source = Source::new("mine.toml", &format!("{HEAD}{}\n{plant}", line.replace('^', "")));
        let error = Design::read(&source, Classic).err().expect(line).to_string();
        let place = format!("mine.toml: line 4, column {}: ", line.find('^').unwrap() + 1);
        assert!(error.starts_with(&place) && error.contains(cause), "{line}: {error}");
    }
}

/// Each line is the fifth of its file, and `^` marks where the error should point.
#[test]
fn a_key_without_effect_is_an_error_but_its_file_opens_and_saving_drops_it() {
    let trike = |line: &str| {
        let head = "format = 1\nbody = 'light-trike'\nplant = 'super-trike'\ntires = 'standard'";
        Source::new("mine.toml", &format!("{head}\n{}", line.replace('^', "")))
    };
    assert!(legal_vehicle(&trike("wheels = 3"), Classic).is_ok());
    for (line, cause) in [
        ("wheels = ^4", "a light trike always has 3 wheels"),
        ("wheels = ^6", "a light trike always has 3 wheels"),
        ("extra_armor = { back-hubs = 1, ^back_hubs = 2 }", "the same key as `back-hubs`"),
    ] {
        let (source, place) =
            (trike(line), format!("mine.toml: line 5, column {}: ", line.find('^').unwrap() + 1));
        let error = legal_vehicle(&source, Classic).unwrap_err().to_string();
        assert!(error.starts_with(&place) && error.contains(cause), "{line}: {error}");
        assert_eq!(Sheet::read(&source, Classic).unwrap().problems, [error + "."]);
        let saved = Design::read(&source, Classic).unwrap().rewrite(&source);
        assert!(legal_vehicle(&Source::new("mine.toml", &saved), Classic).is_ok(), "{saved}");
    }
}

#[test]
fn a_stock_car_of_other_rules_is_blamed_on_whoever_asked_for_it() {
    for (name, rules, rubber, words) in [
        ("wagtail", Cornell, None, "the classic rules, not for cornell"),
        ("hatpin", Classic, None, "the cornell rules, not for classic"),
        ("hornet", Classic, None, "the burning-rubber rules, not for classic"),
        ("hatpin", Cornell, Some(Settings::default()), "the cornell rules, not for burning-rubber"),
    ] {
        let error =
            entered_vehicle(name, Path::new(""), (rules, rubber), |cause| FileError::new("--car", cause));
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with(&format!("--car: `{name}` is a car for {words}")), "{error}");
        assert!(!error.contains(".toml"), "{error}");
    }
}

fn list(entry: &str, count: usize) -> String {
    format!("[{}]", vec![entry; count].join(", "))
}

#[test]
fn a_list_may_have_64_entries_and_no_more() {
    let read = |count| {
        let text = format!("{HEAD}plant = 'super'\nboosters = {}", list("{ pounds = 1 }", count));
        Design::read(&Source::new("mine.toml", &text), Classic).err().map(|error| error.to_string())
    };
    assert_eq!(read(64), None);
    assert!(read(65).is_some_and(|error| error.starts_with("mine.toml") && error.contains("at most 64")));
}

#[test]
fn the_largest_numbers_that_a_file_may_hold_are_illegal_and_overflow_nothing() {
    let layer = "{ kind = 'metal', front = 65535, right = 65535, left = 65535, back = 65535, top = 65535 }";
    let gun =
        "{ kind = 'vulcan', side = 'front', magazines = 30, armor = { kind = 'metal', points = 65535 } }";
    let engine =
        |options: &[&str]| format!("engine = {{ size = 700, gallons = 65535, options = {options:?} }}");
    let anywhere = [
        format!("armor = {layer}\nouter_armor = {}", list(layer, 64)),
        format!("boosters = {}", list("{ pounds = 2000 }", 64)),
        format!("weapons = {}", list(gun, 64)),
        "extra_armor = { plant = 65535, tank = 65535, crew = 65535, back-hubs = 65535 }\ngunners = 15"
            .to_owned(),
        "pods = { size = 3, armor = 65535 }".to_owned(),
    ];
    for (rules, more) in [
        (Classic, engine(&["supercharger"; 64])),
        (Classic, format!("engine = {{ size = 10, gallons = 65535 }}\n{}", fitted(&["streamlining"; 64]))),
        (Cornell, format!("{}\n{}", engine(&["super-turbo"; 64]), fitted(&["hd-transmission"; 64]))),
        (Cornell, format!("{}\n{}", engine(&["super-supercharger"; 64]), fitted(&["ramplate"; 64]))),
        (Cornell, engine(&[["carburetor"; 32], ["super-turbo"; 32]].concat())),
        (Cornell, format!("engine = {{ size = 700, options = {:?} }}", ["carburetor"; 64])),
    ] {
        for keys in anywhere.iter().cloned().chain([String::new(), anywhere.join("\n")]) {
            let mut design = design(rules, &format!("{more}\n{keys}"));
            let Sheet { vehicle, problems } = Sheet::of(&design);
            assert!(
                !problems.is_empty() && vehicle.cost.0 >= 0 && vehicle.weight.0 > 0 && vehicle.power.0 >= 0
            );
            assert_eq!(
                Sheet::read(&Source::new("saved", &design.to_text()), rules).unwrap().vehicle,
                vehicle
            );
            design.spend_the_rest(None);
        }
    }
}
