//! Top speed, acceleration and braking in both rule sets.

use bevy::math::ops;

use super::{DamageDice, Difficulty, Pounds, Power, RuleSet, Speed, Surface, div_up};

/// BAS-87.
pub(crate) fn classic_top_speed(power: Power, weight: Pounds, gas: bool) -> Speed {
    let limit = Speed::mph(if gas { 240 } else { 360 });
    Speed::from_steps(limit.steps() * power.0 / (power.0 + weight.0).max(1))
}

/// COR-01 to COR-03. `spaces` counts turrets too, and `shape_percent` is the summed adjustment.
pub(crate) fn cornell_top_speed(power: Power, spaces: u32, shape_percent: f32) -> Speed {
    let mph = 24.0 * ops::cbrt(power.0 as f32 / spaces as f32) * (1.0 + shape_percent / 100.0);
    Speed::from_steps((mph / 2.5).round() as i32)
}

/// Acceleration from a standstill on plain tires (BAS-87, COR-04).
pub(crate) fn base_acceleration(rules: RuleSet, power: Power, weight: Pounds) -> Speed {
    // Each row is a power-to-weight ratio in sixths, and steps of 2.5 mph.
    let rows: &[(i32, i32)] = match rules {
        RuleSet::Classic => &[(2, 2), (3, 4), (6, 6)],
        RuleSet::Cornell => &[(2, 1), (4, 2), (6, 3), (9, 4), (12, 5), (15, 6)],
    };
    let row = rows.iter().rfind(|(sixths, _)| power.0 * 6 >= weight.0.saturating_mul(*sixths));
    Speed::from_steps(row.map_or(0, |row| row.1))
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

/// BAS-17.
pub(crate) fn reverse_top_speed(top: Speed) -> Speed {
    Speed::from_steps(top.steps() / 5)
}

/// What a change of speed costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ChangeCost {
    pub difficulty: Difficulty,
    pub each_tire: DamageDice,
}

/// The cost of gaining or shedding `amount` at once, or `None` where that cannot be done.
pub(crate) fn change_cost(
    rules: RuleSet,
    amount: Speed,
    braking: bool,
    surface: Surface,
    hd_brakes: bool,
) -> Option<ChangeCost> {
    match rules {
        RuleSet::Classic if !braking => Some(ChangeCost::default()),
        RuleSet::Classic => {
            let cost = classic_braking(if hd_brakes { amount.slowed_by(Speed::mph(10)) } else { amount })?;
            Some(ChangeCost { difficulty: surface.raise(cost.difficulty), ..cost })
        }
        RuleSet::Cornell => {
            let difficulty = cornell_hazard(amount, surface, hd_brakes || !braking)?;
            Some(ChangeCost { difficulty, ..ChangeCost::default() })
        }
    }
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

/// COR-07, COR-08. The last two rows on ice and oil need special tires.
fn cornell_hazard(amount: Speed, surface: Surface, last_rows_open: bool) -> Option<Difficulty> {
    const HAZARDS: [i32; 7] = [0, 1, 2, 3, 5, 7, 9];
    let largest_mph: &[f32] = match surface {
        Surface::Asphalt => &[10.0, 15.0, 20.0, 22.5, 25.0, 27.5, 30.0],
        Surface::Gravel => &[5.0, 7.5, 10.0, 12.5, 15.0, 17.5, 20.0],
        Surface::Oil | Surface::Ice => &[0.0, 2.5, 5.0, 7.5, 10.0],
    };
    let row = largest_mph.iter().position(|&largest| amount.as_mph() <= largest)?;
    (row < 5 || last_rows_open).then_some(Difficulty(HAZARDS[row]))
}
