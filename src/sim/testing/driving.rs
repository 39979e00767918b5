//! Helpers for tests of movement, handling and crashes.

pub(crate) use bevy::math::Vec2;

pub(crate) use super::rig::{Played, Rig, TestCar, classic, cornell, mph, plain_car};
pub(crate) use crate::garage::PartKind;
pub(crate) use crate::rules::crash::{Crash, Table};
pub(crate) use crate::rules::maneuver::Maneuver;
pub(crate) use crate::rules::to_hit::Factor;
pub(crate) use crate::rules::{Corner, DamageDice, Degrees, Face, Handling, Points, Quarters, Way};
pub(crate) use crate::sim::{CarFrame, Cause, Event, Refusal, Stance, VehicleId};

pub(crate) const ASPHALT: char = '.';
pub(crate) const GRAVEL: char = ':';
pub(crate) const OIL: char = 'o';
pub(crate) const ICE: char = '*';
pub(crate) const DEBRIS: char = ',';
pub(crate) const OBSTACLE: char = 'x';

impl TestCar {
    pub(crate) fn yaw(self, phase: u32, degrees: f32) -> Self {
        self.maneuver(phase, Maneuver::Yaw { angle: Degrees(degrees) })
    }

    pub(crate) fn without(self, lost: &'static [PartKind]) -> Self {
        self.adjusted(move |craft| {
            craft
                .parts
                .iter_mut()
                .filter(|it| lost.contains(&it.kind))
                .for_each(|it| it.strength = Points::ZERO)
        })
    }
}

pub(crate) fn car_of_class(class: i32) -> TestCar {
    plain_car().adjusted(move |car| car.handling_class = Handling(class))
}

/// So much grip that nothing in one turn calls for a roll.
pub(crate) fn steady_car() -> TestCar {
    car_of_class(20)
}

/// At 50 mph a 30° bend takes it to status -6, and its crash dice then stand unmodified.
pub(crate) fn loose_car() -> TestCar {
    car_of_class(-4).speed(50)
}

/// Its every shot with dice above 1 hits, for exactly `damage`.
pub(crate) fn marksman(damage: i32) -> TestCar {
    plain_car().adjusted(move |car| {
        (car.weapons[0].to_hit, car.weapons[0].damage) = (-20, DamageDice::new(0, damage));
    })
}

/// Covers the ground around the plain car's start.
pub(crate) fn on(surface: char, rig: Rig) -> Rig {
    rig.patch(surface, (18.0, 38.0), (26.0, 42.0))
}

/// These dice, and then only `rest`.
pub(crate) fn dice(first: &[u8], rest: u8) -> Vec<u8> {
    [first, &[rest; 200]].concat()
}

/// One car with no reflex bonus that fails its first control roll. `next` follows, and after that only 1s.
pub(crate) fn losing_control(car: TestCar, next: &[u8]) -> Rig {
    classic().car(car).dice(dice(&[&[3, 1], next].concat(), 1))
}

pub(crate) fn toward(degrees: f32) -> Vec2 {
    Degrees(degrees).direction()
}

/// How far car 1 went in one phase.
pub(crate) fn step(played: &Played, phase: usize) -> Vec2 {
    played.car_after(phase, 1).pose.at - played.car_after(phase - 1, 1).pose.at
}

#[track_caller]
pub(crate) fn assert_near(actual: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(actual.distance(expected) < 0.002, "{actual} should be {expected}");
}

#[track_caller]
pub(crate) fn assert_heading(car: &CarFrame, expected: f32) {
    let actual = car.pose.heading;
    assert!(actual.to(Degrees(expected)).abs() < Degrees(0.01), "{actual:?} should be {expected}");
}

#[track_caller]
pub(crate) fn assert_pose(car: &CarFrame, at: impl Into<Vec2>, heading: f32) {
    assert_near(car.pose.at, at);
    assert_heading(car, heading);
}

/// Car 1's speed in mph after each of these phases.
pub(crate) fn speeds<const N: usize>(played: &Played, phases: [usize; N]) -> [f32; N] {
    phases.map(|phase| played.car_after(phase, 1).speed.as_mph())
}

/// A maneuver or hazard that cost grip.
pub(crate) struct Strained {
    pub cause: Cause,
    pub difficulty: i32,
    pub status: i32,
    pub needs: Option<i32>,
    pub table: Table,
    pub modifier: i32,
}

pub(crate) fn strains(played: &Played) -> Vec<Strained> {
    let strained = |event: &Event| match *event {
        Event::Strained { cause, difficulty, status, ref roll, table, modifier, .. } => Some(Strained {
            cause,
            difficulty: difficulty.0,
            status: status.0,
            needs: roll.as_ref().map(|roll| roll.check.needs),
            table,
            modifier,
        }),
        _ => None,
    };
    played.events().filter_map(strained).collect()
}

pub(crate) fn costs(played: &Played) -> Vec<(Cause, i32)> {
    strains(played).iter().map(|strain| (strain.cause, strain.difficulty)).collect()
}

/// The status after each maneuver or hazard, and the roll that it needed.
pub(crate) fn checks(played: &Played) -> Vec<(i32, Option<i32>)> {
    strains(played).iter().map(|strain| (strain.status, strain.needs)).collect()
}

/// The total difficulty of the match, or its first refusal.
pub(crate) fn difficulty(played: &Played) -> Result<i32, Refusal> {
    let total = strains(played).iter().map(|strain| strain.difficulty).sum();
    played.refusals().first().copied().map_or(Ok(total), Err)
}

/// The modified rolls on Crash Table 1, and their results.
pub(crate) fn crashes(played: &Played) -> Vec<(i32, Crash)> {
    let crashed = |event: &Event| match *event {
        Event::Crashed { dice, modifier, result, .. } => Some((dice + modifier, result)),
        _ => None,
    };
    played.events().filter_map(crashed).collect()
}

/// The damage to car 1's tires: front left, front right, back left, back right.
pub(crate) fn tire_wear(played: &Played) -> [i32; 4] {
    let design = played.setup.vehicle(VehicleId(1));
    [Corner::FrontLeft, Corner::FrontRight, Corner::BackLeft, Corner::BackRight].map(|corner| {
        let tires = design.parts_where(|kind| kind == PartKind::Tire(corner));
        tires.map(|tire| (design.parts[tire.0].strength - played.car(1).parts[tire.0]).0).sum()
    })
}

/// What sliding takes off a turret shot in `phase`, or `None` if it is barred. `next` follows the reflex dice.
pub(crate) fn aim_in(phase: u32, rig: Rig, car: TestCar, next: &[u8]) -> Option<i32> {
    let turret = "turret = 1\nweapons = [{ kind = 'machine-gun', side = 'turret' }]";
    let rig = rig.car(car.with(turret).fire(phase, 1, VehicleId(2))).car(plain_car().at(22.0, 30.0));
    let end = rig.dice(dice(&[&[3, 3], next].concat(), 1)).run_phases(phase);
    let outcome = end.events().find_map(|event| match event {
        Event::Refused { reason: Refusal::AimBarred, .. } => Some(None),
        Event::Fired { odds, .. } => {
            let shaken = odds.modifiers.iter().filter(|modifier| modifier.factor == Factor::Shaken);
            Some(Some(shaken.map(|modifier| modifier.amount).sum()))
        }
        _ => None,
    });
    outcome.expect("the shot is either taken or barred")
}
