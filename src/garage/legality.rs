//! The one validator: everything that can make a design illegal.

use super::Vehicle;
use super::catalog::Effect;
use super::design::Design;
use super::figures::effects;
use crate::rules::Mount;

pub(crate) fn problems(design: &Design, vehicle: &Vehicle) -> Vec<String> {
    [load(design, vehicle), mounts(design), fittings(design, vehicle)].concat()
}

/// BAS-82, BAS-84, BAS-87, COR-04.
fn load(design: &Design, vehicle: &Vehicle) -> Vec<String> {
    let Vehicle { weight, max_load, spaces_used, spaces, power, body, .. } = vehicle;
    let mut problems = Vec::new();
    if weight > max_load {
        problems.push(format!("It weighs {weight}, over its max load of {max_load}."));
    }
    if spaces_used > spaces {
        problems.push(format!("Its parts take {spaces_used} spaces, and a {body} has {spaces}."));
    }
    if vehicle.acceleration.is_zero() {
        problems.push(format!(
            "Its power of {power} is under a third of its weight of {weight}, so it cannot move."
        ));
    }
    if design.wheels > 4 && design.body.spec.size < 0 {
        problems.push("Six wheels need a body larger than a compact.".to_owned());
    }
    let needs_six =
        design.body.spec.six_wheels_over_percent.is_some_and(|most| design.chassis.spec.load_percent > most);
    if needs_six && design.wheels < 6 {
        problems.push(format!("A {body} on this chassis needs six wheels (`wheels = 6`)."));
    }
    problems
}

/// BAS-85, BAS-94, COR-23, COR-60.
fn mounts(design: &Design) -> Vec<String> {
    let (body, largest_turret) = (&design.body.name, design.body.spec.turret);
    let turret = design.turret.as_ref().map_or(0, |turret| turret.holds);
    let mut problems = Vec::new();
    if turret > largest_turret {
        problems.push(match largest_turret {
            0 => format!("A {body} cannot carry a turret."),
            _ => format!("A {body} takes a turret of at most size {largest_turret}, not {turret}."),
        });
    }
    for mount in Mount::ALL {
        let here = || design.weapons.iter().filter(|weapon| weapon.1 == mount).map(|weapon| weapon.0);
        let used: u32 = here().map(|weapon| weapon.spaces).sum();
        let room = if mount == Mount::Turret { turret } else { design.body.spaces / 3 };
        if used > room {
            problems.push(match room {
                0 => format!("A weapon is mounted in a turret, but the car has none (`turret = {used}`)."),
                _ => format!("The {mount} weapons take {used} spaces, and at most {room} fit there."),
            });
        }
        if matches!(mount, Mount::Left | Mount::Right) {
            let barred = here().filter(|weapon| weapon.spec.not_on_sides);
            problems.extend(barred.map(|weapon| format!("The {} cannot be mounted on a side.", weapon.name)));
        }
    }
    problems
}

/// BAS-88, BAS-91, BAS-96.
fn fittings(design: &Design, vehicle: &Vehicle) -> Vec<String> {
    let mut problems = Vec::new();
    if vehicle.charge == 0 && vehicle.weapons.iter().any(|weapon| weapon.draw > 0) {
        problems.push("Lasers on a car with a gas engine need a laser-battery.".to_owned());
    }
    if design.tank.as_ref().is_some_and(|tank| tank.gallons == 0) {
        problems.push("Its tank holds no fuel.".to_owned());
    }
    let crew = vehicle.crew.len();
    let mut at_most = |most: usize, what: &str, counts: fn(&Effect) -> bool| {
        let count = effects(design).filter(counts).count();
        if count > most {
            problems.push(format!("It has {count} {what}, and can use only {most}."));
        }
    };
    at_most(crew, "targeting computers", |effect| matches!(effect, Effect::Computer(_)));
    at_most(crew, "safety seats", |effect| *effect == Effect::SafetySeat);
    at_most(crew, "suits of body armor", |effect| matches!(effect, Effect::Worn(_)));
    at_most(1, "ramplates", |effect| *effect == Effect::Ramplate);
    at_most(1, "roll cages", |effect| *effect == Effect::RollCage);
    at_most(1, "sets of brakes", |effect| *effect == Effect::HdBrakes);
    problems
}
