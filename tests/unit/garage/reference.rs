//! The reference designs.

use super::*;

/// Cost, weight, acceleration, top speed and handling class.
fn figures(keys: &str) -> (i32, i32, f32, f32, i32) {
    assert_legal(Classic, keys);
    let car = built(keys);
    (car.cost.0, car.weight.0, car.acceleration.as_mph(), car.top_speed.as_mph(), car.handling_class.0)
}

/// BAS-07, BAS-82, BAS-83, BAS-86, BAS-87, BAS-92
#[test]
fn design_a_comes_out_as_published() {
    let design = "
        body = 'subcompact'
        suspension = 'heavy'
        plant = 'medium'
        tires = 'heavy-duty'
        weapons = [{ kind = 'machine-gun', side = 'front' }]
        armor = { front = 5, right = 3, left = 3, back = 3, top = 2, under = 2 }";
    assert_eq!(figures(design), (3848, 2300, 10.0, 135.0, 4));
}

/// BAS-82, BAS-87: a loaded smokescreen is $350 and 75 lb, and 360 × 2,000 / 5,618 is 128.2.
#[test]
fn design_b_comes_out_as_published_less_its_smokescreen() {
    let design = "
        body = 'compact'
        suspension = 'heavy'
        plant = 'large'
        tires = 'heavy-duty'
        weapons = [{ kind = 'machine-gun', side = 'front' }, { kind = 'machine-gun', side = 'front' }]
        links = [[1, 2]]
        armor = { front = 35, right = 20, left = 20, back = 23, top = 10, under = 10 }";
    assert_eq!(figures(design), (8334 - 350, 3693 - 75, 10.0, 127.5, 3));
}

/// BAS-82, BAS-84, BAS-87: it lacks four loaded flamethrowers, their link and an extinguisher,
/// and 360 × 2,600 / 7,050 is 132.8.
#[test]
fn design_c_comes_out_as_published_less_its_fire_gear() {
    let design = "
        chassis = 'extra-heavy'
        suspension = 'heavy'
        tires = 'puncture-resistant'
        weapons = [{ kind = 'machine-gun', side = 'front' }, { kind = 'machine-gun', side = 'front' }]
        links = [[1, 2]]
        armor = { front = 20, right = 10, left = 10, back = 20, top = 10, under = 10 }";
    assert_eq!(figures(design), (14_600 - 4 * 750 - 50 - 300, 6600 - 4 * 500 - 150, 10.0, 132.5, 3));
}
