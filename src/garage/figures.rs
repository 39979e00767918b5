//! Works out a design's cost, weight, performance and parts (BAS-82).

use super::catalog::{Effect, Entry};
use super::design::Design;
use super::vehicle::{Part, Worn};
use super::{PartId, PartKind, Role, Seat, Vehicle, Weapon};
use crate::files::in_words;
use crate::rules::{Corner, Dollars, Handling, Mount, Points, Pounds, RuleSet, speed};

const PERSON_WEIGHT: f64 = 150.0;
const CREW_SPACES: u32 = 2;
const LINK_COST: f64 = 50.0;
const THIRD_AXLE_COST: f64 = 100.0;
const FUEL_COST: f64 = 40.0;
const FUEL_WEIGHT: f64 = 6.0;
const CHARGE_A_SPACE: u32 = 50;

/// Fractions are kept, because only the final cost and weight are rounded.
#[derive(Default)]
struct Totals {
    dollars: f64,
    pounds: f64,
    spaces: u32,
}

impl Totals {
    fn add(&mut self, dollars: f64, pounds: f64, spaces: u32) {
        self.dollars += dollars;
        self.pounds += pounds;
        self.spaces += spaces;
    }

    fn add_part<T>(&mut self, part: &Entry<T>, count: u16, spaces: u32) {
        let count = f64::from(count);
        self.add(f64::from(part.cost.0) * count, f64::from(part.weight.0) * count, spaces);
    }
}

pub(crate) fn work_out(design: &Design, rules: RuleSet) -> Vehicle {
    let totals = totals(design);
    let (body, power) = (&design.body.spec, design.plant.spec.power);
    let weight = Pounds(totals.pounds.round() as i32);
    let gas = design.tank.is_some();
    let capacity = design.body.spaces + body.cargo + design.turret.as_ref().map_or(0, |turret| turret.holds);
    let unwieldy = body.unwieldy_over.is_some_and(|limit| weight > limit);
    let has = |effect| effects(design).any(|fitted| fitted == effect);
    let batteries = effects(design).map(|effect| if let Effect::Battery(units) = effect { units } else { 0 });
    Vehicle {
        name: design.name.clone(),
        about: design.about.clone(),
        body: design.body.name.clone(),
        size: body.size,
        cost: Dollars(totals.dollars.round() as i32),
        weight,
        max_load: Pounds(body.max_load.0 * (100 + design.chassis.spec.load_percent) / 100),
        spaces_used: totals.spaces,
        spaces: design.body.spaces,
        power,
        acceleration: speed::base_acceleration(rules, power, weight),
        top_speed: match rules {
            RuleSet::Classic => speed::classic_top_speed(power, weight, gas),
            RuleSet::Cornell => speed::cornell_top_speed(power, capacity, body.shape_percent),
        },
        handling_class: design.suspension.spec.handling + body.handling - Handling(unwieldy.into()),
        armor: design.armor,
        parts: parts(design),
        weapons: weapons(design),
        links: design.links.iter().map(|link| link.iter().copied().map(PartId).collect()).collect(),
        layout: design.layout,
        crew: crew(design),
        accessories: design.accessories.iter().map(|accessory| accessory.name.clone()).collect(),
        gas,
        charge: batteries.sum::<u32>() + if gas { 0 } else { design.plant.spaces * CHARGE_A_SPACE },
        turret: design.turret.is_some(),
        ramplate: has(Effect::Ramplate),
        roll_cage: has(Effect::RollCage),
        hd_brakes: has(Effect::HdBrakes),
    }
}

pub(crate) fn effects(design: &Design) -> impl Iterator<Item = Effect> {
    design.accessories.iter().map(|accessory| accessory.spec.effect)
}

fn totals(design: &Design) -> Totals {
    let mut totals = Totals::default();
    let body = &design.body.spec;
    let (point_cost, point_weight) = (f64::from(body.armor_cost.0), f64::from(body.armor_weight.0));
    let upgrades = design.chassis.spec.cost_percent + design.suspension.spec.cost_percent;
    let armor = f64::from(design.armor.values().into_iter().sum::<Points>().0);
    let crew = 1 + design.gunners;

    totals.add_part(design.body, 1, 0);
    totals.add(f64::from(design.body.cost.0 * upgrades) / 100.0, 0.0, 0);
    totals.add_part(design.plant, 1, design.plant.spaces);
    totals.add_part(design.tires, design.wheels, 0);
    totals.add(if design.wheels > 4 { THIRD_AXLE_COST } else { 0.0 }, 0.0, 0);
    totals.add(0.0, PERSON_WEIGHT * f64::from(crew), CREW_SPACES * u32::from(crew));
    totals.add(armor * point_cost, armor * point_weight, 0);
    totals.add(LINK_COST * design.links.len() as f64, 0.0, 0);
    if let Some(tank) = &design.tank {
        let gallons = f64::from(tank.gallons);
        totals.add_part(tank.kind, tank.gallons, u32::from(tank.gallons.saturating_sub(5).div_ceil(10)));
        totals.add(FUEL_COST * gallons, FUEL_WEIGHT * gallons, 0);
    }
    if let Some(turret) = &design.turret {
        totals.add_part(turret.kind, 1, turret.kind.spaces);
    }
    for &(weapon, mount) in &design.weapons {
        totals.add_part(weapon, 1, if mount == Mount::Turret { 0 } else { weapon.spaces });
        if let Some(ammo) = weapon.spec.ammo {
            let shots = f64::from(ammo.shots);
            totals.add(f64::from(ammo.cost.0) * shots, ammo.weight * shots, 0);
        }
    }
    for accessory in &design.accessories {
        let (spec, front) = (&accessory.spec, f64::from(design.armor.front.0));
        let for_tires = f64::from(spec.cost_a_tire.0 * i32::from(design.wheels));
        let points_of_weight = f64::from(spec.weight_in_armor.0) + spec.front_armor_weight * front;
        totals.add_part(accessory, 1, accessory.spaces);
        totals.add(
            for_tires + spec.front_armor_cost * front * point_cost,
            points_of_weight * point_weight,
            0,
        );
    }
    totals
}

fn weapons(design: &Design) -> Vec<Weapon> {
    let weapons = design.weapons.iter().map(|&(kind, mount)| Weapon {
        name: kind.name.clone(),
        family: kind.spec.family,
        mount,
        to_hit: kind.spec.to_hit,
        damage: kind.spec.damage,
        shots: kind.spec.ammo.map(|ammo| ammo.shots),
        draw: kind.spec.draw,
        proximity: kind.spec.proximity,
    });
    weapons.collect()
}

fn parts(design: &Design) -> Vec<Part> {
    let part = |name: &str, kind, strength| Part { name: in_words(name), kind, strength };
    let weapons = design.weapons.iter();
    let mut parts: Vec<Part> =
        weapons.map(|&(kind, mount)| part(&kind.name, PartKind::Weapon(mount), kind.spec.strength)).collect();
    let plant = if design.tank.is_some() { "engine" } else { "power plant" };
    parts.push(part(plant, PartKind::Plant, design.plant.spec.strength));
    parts.extend(design.tank.iter().map(|tank| part("gas tank", PartKind::Tank, tank.kind.spec.strength)));
    // A fifth and a sixth wheel are paired with the back ones (BAS-84).
    let corners =
        Corner::ALL.into_iter().chain([Corner::BackLeft, Corner::BackRight]).take(design.wheels.into());
    parts.extend(
        corners.map(|at| part(&format!("{at} tire"), PartKind::Tire(at), design.tires.spec.strength)),
    );
    parts
}

/// Seats and body armor go to the driver first; computers to the gunners, who fire first.
fn crew(design: &Design) -> Vec<Seat> {
    let seat = |role| Seat { role, computer: 0, safety_seat: false, worn: Worn::default() };
    let mut crew = vec![seat(Role::Driver)];
    crew.extend((0..design.gunners).map(|_| seat(Role::Gunner)));
    for effect in effects(design) {
        match effect {
            Effect::Computer(bonus) => {
                if let Some(seat) = crew.iter_mut().rfind(|seat| seat.computer == 0) {
                    seat.computer = bonus;
                }
            }
            Effect::SafetySeat => {
                if let Some(seat) = crew.iter_mut().find(|seat| !seat.safety_seat) {
                    seat.safety_seat = true;
                }
            }
            Effect::Worn(worn) => {
                if let Some(seat) = crew.iter_mut().find(|seat| !seat.worn.strength.any()) {
                    seat.worn = worn;
                }
            }
            Effect::Ramplate | Effect::RollCage | Effect::HdBrakes | Effect::Battery(_) => {}
        }
    }
    crew
}
