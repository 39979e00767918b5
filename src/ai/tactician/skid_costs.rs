//! What losing control is likely to cost a car, in points of damage, worked out from the Crash Tables.

use std::ops::RangeInclusive;

use crate::garage::PartKind;
use crate::rules::crash::{Crash, Fishtail, Table};
use crate::rules::{Chance, Difficulty, Speed, control, rough};
use crate::sim::{Controls, Snapshot, VehicleId};

/// Beyond these, a crash modifier makes little more difference.
const MODIFIERS: RangeInclusive<i32> = -6..=8;
/// The costs are those at this speed.
const USUAL_SPEED: Speed = Speed::mph(50);
/// What it costs to wear the weakest tire right through.
const TIRE: f32 = 30.0;
const FISHTAIL: f32 = 6.0;

/// For each modifier, on Table 1 and on Table 2.
pub(super) struct SkidCosts(Vec<[f32; 2]>);

impl SkidCosts {
    pub(super) fn of(seen: &Snapshot, car: VehicleId) -> Self {
        let parts = seen.setup.vehicle(car).parts.iter().zip(&seen.car(car).hull.parts);
        let tires = parts.filter(|(part, left)| matches!(part.kind, PartKind::Tire(_)) && left.any());
        let tire_point = TIRE / tires.map(|(_, left)| left.0).min().unwrap_or(1) as f32;
        let costs = |modifier: i32| {
            let rolls = || (2..=12).map(|dice| (dice + modifier, Chance::of_two_dice_showing(dice).0));
            let crash: f32 =
                rolls().map(|(roll, chance)| chance * cost(Crash::from_roll(roll), tire_point)).sum();
            let goes_on: f32 =
                rolls().filter(|it| Fishtail::from_roll(it.0).also_table_1).map(|it| it.1).sum();
            [crash, FISHTAIL + goes_on * crash]
        };
        Self(MODIFIERS.map(costs).collect())
    }

    /// Of meeting a `difficulty`, with the chance of keeping control counted in.
    pub(super) fn expected(&self, controls: &Controls, difficulty: Difficulty, table: Table) -> f32 {
        let Some(check) =
            control::check(controls.control_speed(), control::drained(controls.status, difficulty))
        else {
            return 0.0;
        };
        let cushion = if controls.is_off_road { rough::SOFTER_CRASHES } else { 0 };
        let modifier = control::crash_modifier(controls.control_speed(), difficulty, 0) + cushion;
        let row = self.0[(modifier.clamp(*MODIFIERS.start(), *MODIFIERS.end()) - MODIFIERS.start()) as usize];
        let pace = 0.5 + 0.5 * controls.speed.abs().as_mph() / USUAL_SPEED.as_mph();
        check.chance().otherwise().0 * pace * row[usize::from(table == Table::Fishtail)]
    }
}

fn cost(crash: Crash, tire_point: f32) -> f32 {
    match crash {
        Crash::TrivialSkid => 3.0,
        Crash::MinorSkid => 6.0,
        Crash::ModerateSkid => 10.0 + tire_point,
        Crash::SevereSkid => 16.0 + 2.0 * tire_point,
        Crash::Spinout => 28.0 + 3.5 * tire_point,
        Crash::Roll | Crash::Vault => 100.0,
    }
}
