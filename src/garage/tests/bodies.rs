//! Bodies, chassis, suspensions and tires.

use super::*;

/// BAS-82, BAS-83: the other parts come to $3,200 and 1,370 lb.
#[test]
fn each_body_has_its_price_weight_load_room_and_armor_rates() {
    for (body, [cost, weight, max_load, spaces], [point_cost, point_weight]) in [
        ("subcompact", [300, 1000, 2300, 7], [11, 5]),
        ("compact", [400, 1300, 3700, 10], [13, 6]),
        ("mid-size", [600, 1600, 4800, 13], [16, 8]),
        ("sedan", [700, 1700, 5100, 16], [18, 9]),
        ("luxury", [800, 1800, 5500, 19], [20, 10]),
        ("station-wagon", [800, 1800, 5500, 14], [20, 10]),
        ("pickup", [900, 2100, 6500, 13], [22, 11]),
        ("camper", [1400, 2300, 6500, 17], [30, 14]),
        ("van", [1000, 2000, 6000, 24], [30, 14]),
    ] {
        let car = built(&format!("body = '{body}'"));
        assert_eq!(totals(&car), [cost + 3200, weight + 1370, 8], "{body}");
        assert_eq!([car.max_load.0, car.spaces as i32], [max_load, spaces], "{body}");

        let armor = "armor = { front = 1, right = 2, left = 3, back = 4, top = 5, under = 6 }";
        let armored = built(&format!("body = '{body}'\n{armor}"));
        assert_eq!(extra(&armored, &car), [21 * point_cost, 21 * point_weight, 0], "{body}");
    }
}

/// BAS-82: 233 points of armor bring the bare car to exactly 5,500 lb.
#[test]
fn weight_may_reach_the_max_load_but_not_pass_it() {
    assert_legal(Classic, "armor = { front = 233 }");
    assert_illegal(Classic, "armor = { front = 234 }", "max load");
}

/// BAS-82: a station wagon has 14 spaces, and 7 more that are for cargo.
#[test]
fn parts_may_fill_the_body_but_not_its_cargo_space() {
    let full = "body = 'station-wagon'\ngunners = 3";
    assert_legal(Classic, full);
    assert_illegal(Classic, &format!("{full}\n{}", weapons(&[("machine-gun", "front")])), "15 spaces");
}

/// BAS-82
#[test]
fn personal_equipment_costs_money_and_weighs_nothing() {
    assert_eq!(extra(&built("accessories = ['body-armor']"), &built("")), [250, 0, 0]);
}

/// BAS-07, CMP-42
#[test]
fn suspension_sets_the_handling_class_and_is_priced_by_the_body() {
    for (suspension, cost, classes) in [
        ("light", 0, [1, 0, 2]),
        ("improved", 800, [2, 1, 3]),
        ("heavy", 1200, [3, 2, 4]),
        ("off-road", 4000, [2, 1, 3]),
    ] {
        for rules in [Classic, Cornell] {
            let car = |body| sheet(rules, &format!("body = '{body}'\nsuspension = '{suspension}'")).vehicle;
            assert_eq!(extra(&car("luxury"), &built("")), [cost, 0, 0]);
            assert_eq!(["luxury", "van", "subcompact"].map(|body| car(body).handling_class.0), classes);
        }
    }
}

/// BAS-07
#[test]
fn a_pickup_over_5500_pounds_handles_like_a_van() {
    let pickup = |points| {
        let gun = weapons(&[("machine-gun", "front")]);
        let car = built(&format!(
            "body = 'pickup'\nsuspension = 'heavy'\ntires = 'solid'\n{gun}\narmor.top = {points}"
        ));
        (car.weight.0, car.handling_class.0)
    };
    assert_eq!([150, 151].map(pickup), [(5500, 3), (5511, 2)]);
}

/// BAS-84
#[test]
fn a_chassis_changes_the_max_load_and_the_price_but_not_the_weight() {
    for (chassis, max_load, cost) in
        [("light", 4950, -160), ("standard", 5500, 0), ("heavy", 6050, 400), ("extra-heavy", 6600, 800)]
    {
        let car = built(&format!("chassis = '{chassis}'"));
        assert_eq!((car.max_load.0, extra(&car, &built(""))), (max_load, [cost, 0, 0]));
    }
}

/// BAS-84
#[test]
fn six_wheels_cost_extra_and_need_more_than_a_compact() {
    assert_eq!(extra(&built("wheels = 6"), &built("")), [100 + 2 * 50, 2 * 30, 0]);
    assert_legal(Classic, "body = 'mid-size'\nwheels = 6");
    for body in ["subcompact", "compact"] {
        assert_illegal(Classic, &format!("body = '{body}'\nplant = 'small'\nwheels = 6"), "Six wheels");
    }
}

/// BAS-84
#[test]
fn extra_heavy_pickups_and_vans_need_six_wheels() {
    for body in ["pickup", "van"] {
        assert_illegal(Classic, &format!("body = '{body}'\nchassis = 'extra-heavy'"), "six wheels");
        assert_legal(Classic, &format!("body = '{body}'\nchassis = 'extra-heavy'\nwheels = 6"));
        assert_legal(Classic, &format!("body = '{body}'\nchassis = 'heavy'"));
    }
}

/// BAS-92: without tires the bare car is $3,800 and 3,050 lb.
#[test]
fn each_of_four_tires_has_its_price_weight_and_strength() {
    for (tires, cost, weight, strength) in [
        ("standard", 50, 30, 4),
        ("heavy-duty", 100, 40, 6),
        ("puncture-resistant", 200, 50, 9),
        ("solid", 500, 75, 12),
        ("plasticore", 1000, 150, 25),
    ] {
        let car = built(&format!("tires = '{tires}'"));
        assert_eq!(totals(&car), [3800 + 4 * cost, 3050 + 4 * weight, 8]);
        assert_eq!(strengths(&car, |kind| matches!(kind, PartKind::Tire(_))), [strength; 4]);
    }
}

/// BAS-62
#[test]
fn a_passenger_weighs_as_much_as_a_gunner_in_half_the_room() {
    assert_eq!(
        ["gunners = 1", "passengers = 1"].map(|keys| added(Classic, "", keys)),
        [[0, 150, 2], [0, 150, 1]]
    );
    assert_illegal(Classic, "passengers = 1\ncrew_weapons = ['rifle', 'rifle']", "more `crew_weapons`");
}

/// BAS-82
#[test]
fn cargo_has_weight_and_fills_the_cargo_spaces_before_any_others() {
    let cargo =
        |body: &str| added(Classic, &format!("body = '{body}'\n"), "cargo = { pounds = 400, spaces = 9 }");
    assert_eq!(["pickup", "station-wagon", "luxury"].map(cargo), [[0, 400, 0], [0, 400, 2], [0, 400, 9]]);
}

/// BAS-104
#[test]
fn classic_s_hd_transmission_costs_the_body_and_chassis_and_gives_a_truck_s_acceleration() {
    let (base, hd) = ("chassis = 'heavy'\nplant = 'small'\n", fitted(&["hd-transmission"]));
    assert_eq!(added(Classic, base, &hd), [800 + 400, 300, 2]);
    assert_illegal(Classic, base, "cannot move");
    assert_legal(Classic, &format!("{base}{hd}"));
    let car = built(&format!("{base}{hd}"));
    let gains = [20, 25].map(|mph| car.acceleration_at(Classic, crate::rules::Speed::mph(mph)).as_mph());
    // 360 × 800 / (800 + 2,870).
    assert_eq!((gains, car.top_speed.as_mph()), ([2.5, 5.0], 77.5));
}
