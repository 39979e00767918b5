//! The Quick duel: a gates event whose arena, cars and characters follow from a seed, against a rival from a ladder.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Lineup, Seat};
use crate::files::{self, Whole};
use crate::rules::Dice;
use crate::sim::{Contest, DriverKind};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pools {
    #[serde(rename = "format")]
    _format: Whole,
    arenas: Vec<String>,
    /// Both cars come from one of these.
    fields: Vec<Vec<String>>,
    /// For the first car.
    characters: Vec<String>,
    /// The easiest first.
    rivals: Vec<Rival>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rival {
    driver: DriverKind,
    #[serde(default)]
    characters: Vec<String>,
}

static POOLS: LazyLock<Pools> =
    LazyLock::new(|| files::quick_duel().parse().expect("the built-in file is valid"));

/// A place on the ladder of rivals, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rung(pub usize);

impl Rung {
    pub(crate) fn top() -> Self {
        Self(POOLS.rivals.len() - 1)
    }

    /// Where nothing is known of the player.
    pub(crate) fn usual() -> Self {
        Self(POOLS.rivals.iter().rposition(|it| it.driver == DriverKind::Veteran).unwrap_or(0))
    }

    /// A win is a step up, and a loss a step down.
    pub(crate) fn after(self, won: bool) -> Self {
        Self(if won { self.0.saturating_add(1) } else { self.0.saturating_sub(1) }.min(Self::top().0))
    }
}

impl Lineup {
    /// The same duel in another of the Quick duel's arenas.
    pub(crate) fn elsewhere(&self, seed: u64) -> Self {
        let others = POOLS.arenas.iter().filter(|it| *it != self.arena_name());
        Self { arena: Dice::seeded(seed).draw(others).cloned(), ..self.clone() }
    }

    pub(crate) fn quick_duel(seed: u64, rung: Rung, first_driver: DriverKind) -> Self {
        let (mut dice, rival) = (Dice::seeded(!seed), &POOLS.rivals[rung.0.min(Rung::top().0)]);
        let mut field = POOLS.fields[dice.pick(POOLS.fields.len())].clone();
        let mut seat = |driver, characters: &[String]| Seat {
            car: field.remove(dice.pick(field.len())),
            character: dice.draw(characters).cloned(),
            driver,
            ..Seat::stock(0)
        };
        let seats = vec![seat(first_driver, &POOLS.characters), seat(rival.driver, &rival.characters)];
        Self {
            event: Contest::Gates,
            arena: dice.draw(&POOLS.arenas).cloned(),
            seats,
            ..Self::plain_duel(first_driver)
        }
    }
}
