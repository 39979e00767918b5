//! Building a hovercraft.

use super::*;
use crate::files::Shelf;
use crate::garage::legal_vehicle;
use crate::rules::{Class, Pounds, Power, Speed, aircraft};

const BARE: &str = "body = 'small-hovercraft'\nplant = 'large'\nskirts = 'standard'\n";

/// AIR-05, AIR-07, AIR-10, AIR-13, AIR-14, AIR-15, AIR-16
#[test]
fn the_reference_hovercraft_come_out_exactly() {
    for (name, totals_wanted, pace, classes) in [
        ("skimmer", [5445, 2185, 7], (10.0, 105.0), [3, 3]),
        ("mudlark", [11150, 3905, 12], (10.0, 90.0), [3, 4]),
        ("ferryman", [16650, 5550, 14], (5.0, 85.0), [2, 2]),
    ] {
        let craft = legal_vehicle(&Shelf::Cars.named(name).unwrap(), Classic).unwrap();
        assert_eq!(totals(&craft), totals_wanted, "{name}");
        assert_eq!((craft.acceleration.as_mph(), craft.top_speed.as_mph()), pace, "{name}");
        let class = |mph| craft.handling_class + craft.aero(|_| true).handling(Classic, Speed::mph(mph));
        assert_eq!([55, 60].map(|it| class(it).0), classes, "{name}");
    }
}

/// AIR-10
#[test]
fn performance_goes_by_power_to_weight_and_gas_has_two_thirds_the_top_speed() {
    let acceleration =
        |pounds| aircraft::acceleration(Class::Hovercraft, Power(1000), Pounds(pounds)).as_mph();
    assert_eq!([500, 2000, 2001, 3000, 3001].map(acceleration), [10.0, 10.0, 5.0, 5.0, 0.0]);
    let top = |gas| aircraft::top_speed(Class::Hovercraft, Power(1000), Pounds(2000), gas).as_mph();
    assert_eq!([false, true].map(top), [90.0, 60.0]);
    let [one, other] = [built(BARE), cornell(BARE)].map(|it| (it.acceleration, it.top_speed));
    assert_eq!(one, other);
}

/// AIR-15
#[test]
fn an_improved_stabilizer_costs_twice_as_much_and_eases_each_yaw_from_sixty() {
    let keys = fitted(&["improved-stabilizer"]);
    assert_eq!(added(Cornell, BARE, &keys), [50 * 15, 20 * 7, 0]);
    let aero = cornell(&format!("{BARE}{keys}")).aero(|_| true);
    let at = |mph| (aero.handling(Cornell, Speed::mph(mph)).0, aero.easing(Cornell, Speed::mph(mph)).0);
    assert_eq!([55, 60, 120].map(at), [(0, 0), (1, 1), (1, 1)]);
}

/// AIR-05, AIR-09, AIR-13, AIR-14
#[test]
fn what_is_for_wheels_is_refused_on_it_and_what_is_for_it_on_a_car() {
    let with = |keys: &str| {
        let mut all: toml::Table = BARE.parse().unwrap();
        all.extend(keys.parse::<toml::Table>().unwrap());
        all.to_string()
    };
    assert_legal(
        Classic,
        &with("skirts = { kind = 'solid', options = ['fireproof'] }\nextra_armor = { fan = 10 }"),
    );
    assert_legal(Classic, &with("body = 'standard-hovercraft'\nplant = 'mini-aero'"));
    for (keys, words) in [
        ("chassis = 'heavy'", "no choice of chassis"),
        ("suspension = 'heavy'", "or suspension"),
        ("accessories = ['spoiler']", "cannot go on a hovercraft"),
        ("skirts = 'plasticore'", "No plasticore skirts"),
        ("skirts = { kind = 'standard', options = ['radial'] }", "only be fireproofed"),
        ("extra_armor = { front-guards = 5 }", "no wheelguards"),
        ("extra_armor = { fan = 11 }", "at most 10"),
    ] {
        assert_illegal(Classic, &with(keys), words);
    }
    assert_illegal(Classic, "plant = 'mini-aero'", "only for a hovercraft");
    assert_illegal(Classic, "accessories = ['vertical-stabilizer']", "needs a hovercraft");
}

#[test]
fn tires_on_a_hovercraft_and_skirts_on_a_car_are_errors_that_say_where() {
    for (keys, words) in [
        ("body = 'small-hovercraft'\ntires = 'solid'", "`skirts` in place of tires"),
        ("body = 'sedan'\nskirts = 'solid'", "only a hovercraft has `skirts`"),
        ("# No running gear.\nbody = 'small-hovercraft'", "needs `skirts`"),
    ] {
        let source = Source::new("mine.toml", &format!("format = 1\nplant = 'large'\n{keys}"));
        let error = Design::read(&source, Classic).err().unwrap().to_string();
        assert!(error.contains("mine.toml: line 4") && error.contains(words), "{error}");
    }
}

#[test]
fn a_car_that_is_given_a_hovercraft_s_body_and_back_stays_legal_and_keeps_its_file_readable() {
    let original =
        Source::new("mine", &format!("# Mine.\n{BARE_CAR}\nchassis = 'heavy'\naccessories = ['spoiler']\n"));
    let (mut design, mut source) = (Design::read(&original, Classic).unwrap(), original);
    for body in ["standard-hovercraft", "luxury"] {
        design.rebody(design.catalog().bodies.iter().find(|it| it.name == body).unwrap());
        source = Source::new("mine", &design.rewrite(&source));
        assert_eq!(Sheet::read(&source, Classic).unwrap().problems, [""; 0], "{}", source.text());
    }
}
