//! Building a helicopter or a plane.

use super::*;
use crate::files::Shelf;
use crate::garage::legal_vehicle;
use crate::rules::{Class, Pounds, Power, Speed, aircraft};

const HELICOPTER: &str = "body = 'small-helicopter'\nplant = 'small-aero'\n";
const PLANE: &str = "body = 'small-airplane'\nplant = 'small-aero'\n";

fn stock(name: &str, rules: RuleSet) -> Vehicle {
    legal_vehicle(&Shelf::Cars.named(name).unwrap(), rules).unwrap()
}

/// AIR-05, AIR-06, AIR-08, AIR-09, AIR-10, AIR-12, AIR-14, AIR-15, AIR-16
#[test]
fn the_reference_aircraft_come_out_exactly() {
    for (name, totals_wanted, pace, classes) in [
        ("gnat", [24_960, 4720, 12], (5.0, 152.5), [3, 3]),
        ("dragonfly", [45_650, 7340, 19], (5.0, 155.0), [2, 3]),
        ("mayfly", [8015, 2325, 8], (10.0, 167.5), [4, 4]),
        ("buzzard", [39_950, 7200, 15], (15.0, 235.0), [3, 3]),
    ] {
        let craft = stock(name, Classic);
        assert_eq!(totals(&craft), totals_wanted, "{name}");
        assert_eq!((craft.acceleration.as_mph(), craft.top_speed.as_mph()), pace, "{name}");
        let class = |mph| craft.handling_class + craft.aero(|_| true).handling(Classic, Speed::mph(mph));
        assert_eq!([55, 60].map(|it| class(it).0), classes, "{name}");
    }
}

/// AIR-11
#[test]
fn under_cornell_a_plane_s_top_speed_goes_by_its_spaces() {
    assert_eq!(["mayfly", "buzzard"].map(|it| stock(it, Cornell).top_speed.as_mph()), [250.0, 325.0]);
}

/// AIR-10
#[test]
fn acceleration_goes_by_power_to_weight_and_a_plane_has_to_outrun_its_stall() {
    let pace = |class, pounds| aircraft::acceleration(class, Power(3000), Pounds(pounds)).as_mph();
    assert_eq!([2000, 2001, 3000, 3001].map(|it| pace(Class::Helicopter, it)), [10.0, 5.0, 5.0, 0.0]);
    assert_eq!([3000, 6000, 9000, 9001].map(|it| pace(Class::Plane, it)), [15.0, 10.0, 5.0, 0.0]);
    let problems =
        sheet(Classic, "body = 'large-airplane'\nplant = 'small'\narmor = { front = 100 }").problems;
    assert!(problems.iter().any(|it| it.contains("stall speed: it needs 90 mph")), "{problems:?}");
}

/// AIR-09, AIR-12, AIR-15, AIR-16
#[test]
fn what_an_aircraft_cannot_carry_is_refused() {
    assert_legal(Classic, &format!("{HELICOPTER}bomb_rack = 4\n{}", weapons(&[("500-lb-bomb", "under")])));
    for (body, keys, words) in [
        (HELICOPTER, "bomb_rack = 5".to_owned(), "at most 4"),
        (HELICOPTER, fitted(&["ramplate"]), "cannot go on"),
        (HELICOPTER, fitted(&["maneuver-foils"; 3]), "maneuver foils"),
        (HELICOPTER, weapons(&[("minedropper", "back")]), "cannot go on an aircraft"),
        (HELICOPTER, weapons(&[("bomb", "front")]), "goes `under`"),
        (PLANE, fitted(&["maneuver-foils"]), "helicopter"),
        (PLANE, weapons(&[("vulcan", "left-wing")]), "same weapons"),
    ] {
        let problems = sheet(Classic, &format!("{body}{keys}")).problems;
        assert!(problems.iter().any(|it| it.contains(words)), "{keys}: {problems:?}");
    }
    assert_illegal(Classic, "body = 'one-man-helicopter'\nplant = 'super'", "needs an aero plant");
    assert!(!sheet(Classic, &weapons(&[("bomb", "under")])).problems.is_empty());
}

#[test]
fn a_car_that_is_made_an_aircraft_and_back_stays_legal_and_keeps_its_file_readable() {
    let original =
        Source::new("mine", &format!("{BARE_CAR}\nchassis = 'heavy'\naccessories = ['spoiler']\n"));
    let (mut design, mut source) = (Design::read(&original, Classic).unwrap(), original);
    for body in ["small-helicopter", "small-airplane", "standard-hovercraft", "large-microplane", "luxury"] {
        design.rebody(design.catalog().bodies.iter().find(|it| it.name == body).unwrap());
        source = Source::new("mine", &design.rewrite(&source));
        assert_eq!(Sheet::read(&source, Classic).unwrap().problems, [""; 0], "{}", source.text());
    }
}
