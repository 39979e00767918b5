//! Looks for the designs that beat a division's stock cars: draws legal ones at random, and keeps halving the field.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;

use super::{Entrant, Grounds};
use crate::character::Character;
use crate::files::{self, Source, Whole};
use crate::garage::{Sheet, Vehicle};
use crate::rules::{Dice, Dollars, RuleSet};
use crate::runner::rating::Tally;

const FIRST_ROUND: usize = 6;
const FINALISTS: usize = 3;
/// A design that leaves more of the budget than this percentage is not worth the duels.
const MOST_UNSPENT: i32 = 20;

/// A design is one line from each list, and then all the armor that it can have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Space {
    #[serde(rename = "format")]
    _format: Whole,
    armor: Vec<String>,
    choices: BTreeMap<String, Vec<String>>,
}

pub(crate) struct Find {
    /// As a file.
    pub design: String,
    pub record: Tally,
    entrant: Entrant,
}

/// The best of so many `designs`, the best first. Each record is of the last round alone, on seeds that chose nothing.
pub(crate) fn search(grounds: &Grounds, budget: Dollars, stock: &[Entrant], designs: usize) -> Vec<Find> {
    let mut field = random_designs(grounds.first_seed, budget, designs);
    let (mut played, mut matches) = (0, FIRST_ROUND);
    loop {
        for find in &mut field {
            let duels = (played..played + matches).into_par_iter().map(|number| {
                grounds.play(
                    number,
                    [&find.entrant, &stock[(number + number / stock.len()) % stock.len()]],
                    None,
                )
            });
            find.record = duels.map(|it| Tally { wins: usize::from(it.winner == Some(0)), matches: 1 }).sum();
        }
        field.sort_by_key(|it| std::cmp::Reverse(it.record.wins));
        if field.len() <= FINALISTS {
            return field;
        }
        field.truncate((field.len() / 2).max(FINALISTS));
        (played, matches) = (played + matches, matches * 3 / 2);
    }
}

/// So many random legal designs of each division.
pub(crate) fn random_vehicles(seed: u64, designs: usize) -> Vec<Arc<Vehicle>> {
    let of_a_division = |budget: Dollars| random_designs(seed ^ budget.0 as u64, budget, designs);
    Dollars::DIVISIONS.into_par_iter().flat_map_iter(of_a_division).map(|it| it.entrant.vehicle).collect()
}

fn random_designs(seed: u64, budget: Dollars, designs: usize) -> Vec<Find> {
    let space: Space = files::design_space().parse().expect("the built-in file is valid");
    let mut dice = Dice::seeded(seed);
    (0..500 * designs).filter_map(|_| space.draw(&mut dice, budget)).take(designs).collect()
}

impl Space {
    fn draw(&self, dice: &mut Dice, budget: Dollars) -> Option<Find> {
        let lines: String =
            self.choices.values().filter_map(|it| dice.draw(it)).map(|line| format!("{line}\n")).collect();
        let kind = dice.draw(&self.armor)?;
        let with_armor = |side: i32| {
            format!(
                "format = 1\n{lines}armor = {{ kind = \"{kind}\", front = {}, right = {side}, left = \
                 {side}, back = {side}, top = {}, under = {} }}\n",
                side * 5 / 4,
                side / 10,
                side / 4
            )
        };
        let built = |side: i32| -> Option<Vehicle> {
            let sheet = Sheet::read(&Source::new("found", &with_armor(side)), RuleSet::Cornell).ok()?;
            (sheet.problems.is_empty() && sheet.vehicle.cost <= budget).then_some(sheet.vehicle)
        };
        built(2)?;
        let sides: Vec<i32> = (2..100).collect();
        let side = sides[sides.partition_point(|&side| built(side).is_some()) - 1];
        let vehicle = built(side).filter(|it| it.cost >= budget.percent(100 - MOST_UNSPENT))?;
        Some(Find {
            design: with_armor(side),
            record: Tally::default(),
            entrant: Entrant { vehicle: Arc::new(vehicle), character: Character::default() },
        })
    }
}
