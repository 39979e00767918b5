//! Top speed, acceleration and braking in both rule sets (BAS-17, BAS-18, CMP-13, COR-01 to COR-07).

use bevy::math::ops;

use super::tread::{Tread, Treads};
use super::{Class, DamageDice, Difficulty, Pounds, Power, RuleSet, Speed, Surface, div_up};

/// The pounds that a plant is rated to haul, for each power factor (COR-01).
pub(crate) const HAULS_A_POWER: i32 = 6;

/// BAS-87, BAS-102.
pub(crate) fn classic_top_speed(power: Power, weight: Pounds, gas: bool, streamlined: bool) -> Speed {
    let limit =
        i64::from(Speed::mph(if gas { 240 } else { 360 }).steps()) * if streamlined { 11 } else { 10 };
    Speed::from_steps((limit * i64::from(power.0) / (10 * i64::from(power.0 + weight.0)).max(1)) as i32)
}

/// COR-01 to COR-03. `spaces` counts turrets too, and `shape_percent` is the summed adjustment.
pub(crate) fn cornell_top_speed(power: Power, spaces: u32, shape_percent: f32) -> Speed {
    shaped(24.0 * ops::cbrt(power.0 as f32 / spaces as f32), shape_percent)
}

/// The same for a truck or a heavy-duty transmission, from the most that it `pulls`.
pub(crate) fn hauling_top_speed(pulls: Pounds, spaces: u32, shape_percent: f32) -> Speed {
    shaped(18.0 * ops::cbrt(pulls.0 as f32 / spaces as f32), shape_percent)
}

pub(super) fn shaped(mph: f32, percent: f32) -> Speed {
    Speed::from_steps((mph * (1.0 + percent / 100.0) / 2.5).round() as i32)
}

/// The acceleration of a truck or heavy-duty transmission, and the percentage that its load adds to top speed (COR-05).
pub(crate) fn hauling(pulls: Pounds, weight: Pounds) -> (Speed, f32) {
    match div_up(3 * weight.0, pulls.0.max(1)) {
        ..=1 => (Speed::mph(5), 0.0),
        2 => (Speed::STEP, 0.0),
        3 => (Speed::STEP, -5.0),
        _ => (Speed::ZERO, -5.0),
    }
}

/// Acceleration from a standstill, before the limit that the tires set (BAS-87, COR-04).
pub(crate) fn base_acceleration(rules: RuleSet, power: Power, weight: Pounds) -> Speed {
    // Each row is a power-to-weight ratio in sixths, and adds one step of acceleration.
    let (rows, step): (&[i64], i32) = match rules {
        RuleSet::Classic => (&[2, 3, 6], 2),
        RuleSet::Cornell => (&[2, 4, 6, 9, 12, 15, 18, 24, 30, 36, 42, 54, 66, 78], 1),
    };
    let reached =
        rows.iter().filter(|&sixths| i64::from(power.0) * 6 >= i64::from(weight.0) * sixths).count();
    Speed::from_steps(reached as i32 * step)
}

/// Acceleration at `speed`: under Cornell it fades toward top speed (COR-06).
pub(crate) fn acceleration_at(rules: RuleSet, base: Speed, top: Speed, speed: Speed) -> Speed {
    let headroom = top - speed.abs();
    if headroom <= Speed::ZERO || base.is_zero() {
        return Speed::ZERO;
    }
    if rules == RuleSet::Classic {
        return base;
    }
    let first_mark = if base > Speed::mph(5) { 1 } else { 2 };
    let marks_passed = (first_mark..16).filter(|mark| headroom.steps() << mark <= top.steps()).count();
    (base - Speed::from_steps(marks_passed as i32)).max(Speed::STEP)
}

/// BAS-17, AIR-26, AIR-28.
pub(crate) fn reverse_top_speed(class: Class, top: Speed) -> Speed {
    match class {
        Class::Cycle => Speed::STEP,
        _ if !class.has_wheels() => Speed::ZERO,
        _ => Speed::from_steps(top.steps() / 5),
    }
}

/// What a change of speed costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ChangeCost {
    pub difficulty: Difficulty,
    pub each_tire: DamageDice,
}

/// What a car changes speed with, and on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footing {
    pub surface: Surface,
    pub treads: Treads,
    pub hd_brakes: bool,
    pub antilock: bool,
}

/// The cost of gaining or shedding `amount` at once, or `None` where that cannot be done.
pub(crate) fn change_cost(
    rules: RuleSet,
    amount: Speed,
    braking: bool,
    footing: Footing,
) -> Option<ChangeCost> {
    let Footing { surface, treads, hd_brakes, antilock } = footing;
    let cost = match rules {
        RuleSet::Classic if !braking => ChangeCost::default(),
        RuleSet::Classic => {
            let cost = classic_braking(if hd_brakes { amount.slowed_by(Speed::mph(10)) } else { amount })?;
            ChangeCost { difficulty: treads.raise(rules, surface, cost.difficulty), ..cost }
        }
        RuleSet::Cornell => {
            ChangeCost { difficulty: cornell_hazard(amount, braking, footing)?, ..ChangeCost::default() }
        }
    };
    if !(braking && antilock) {
        return Some(cost);
    }
    let eased = cost.difficulty.0 - i32::from(surface != Surface::Asphalt);
    Some(ChangeCost { difficulty: Difficulty(eased.max(0)), ..ChangeCost::default() })
}

/// BAS-18, CMP-13, CMP-14.
fn classic_braking(shed: Speed) -> Option<ChangeCost> {
    let (difficulty, dice, plus) = match div_up(shed.steps(), 2) * 5 {
        ..=10 => (0, 0, 0),
        15 => (1, 0, 0),
        20 => (2, 0, 0),
        25 => (3, 0, 0),
        30 => (5, 0, 0),
        35 => (7, 0, 2),
        40 => (9, 1, 0),
        45 => (11, 1, 3),
        _ => return None,
    };
    Some(ChangeCost { difficulty: Difficulty(difficulty), each_tire: DamageDice::new(dice, plus) })
}

/// COR-07 to COR-09. The last two rows need HD brakes to slow, or on ice and oil special tires.
fn cornell_hazard(
    amount: Speed,
    braking: bool,
    Footing { surface, treads, hd_brakes, .. }: Footing,
) -> Option<Difficulty> {
    const HAZARDS: [i32; 7] = [0, 1, 2, 3, 5, 7, 9];
    let most = if !braking && treads.0[1] == Tread::DragSlick { f32::INFINITY } else { 30.0 };
    let largest_mph = match surface {
        Surface::Asphalt => [10.0, 15.0, 20.0, 22.5, 25.0, 27.5, most],
        _ if surface.is_slippery() => [0.0, 2.5, 5.0, 7.5, 10.0, 12.5, 15.0],
        _ => [5.0, 7.5, 10.0, 12.5, 15.0, 17.5, 20.0],
    };
    let row =
        largest_mph.iter().take(treads.rows(surface)).position(|&largest| amount.as_mph() <= largest)?;
    let hazard = (Difficulty(HAZARDS[row]) + treads.adjustment(surface)).max(Difficulty(0));
    (row < 5 || !braking || hd_brakes || surface.is_slippery()).then_some(hazard)
}
