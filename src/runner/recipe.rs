//! What a match was made from, so that it can be made again from its files as they now stand.

use std::path::Path;

use super::Rung;
use super::{Lineup, read_scenario};
use crate::files::{FileError, Shelf};
use crate::sim::DriverKind;
use crate::sim::Setup;

#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    Lineup(Box<Lineup>),
    /// A built-in name or a file.
    Scenario(String),
    /// For one person. Each seed makes another, and never in the arena of the one before.
    QuickDuel {
        rung: Rung,
        last_seed: Option<u64>,
    },
}

impl Recipe {
    pub(crate) fn setup(&self, seed: u64) -> Result<Setup, FileError> {
        match self {
            Self::Lineup(lineup) => lineup.setup(seed),
            Self::QuickDuel { rung, last_seed } => {
                let duel = |seed| Lineup::quick_duel(seed, *rung, DriverKind::Human);
                let (next, last) = (duel(seed), last_seed.map(duel));
                let is_a_repeat = last.is_some_and(|last| last.arena == next.arena);
                if is_a_repeat { next.elsewhere(seed) } else { next }.setup(seed)
            }
            Self::Scenario(name) => {
                let source = Shelf::Scenarios
                    .open(name, Path::new(""), |cause| FileError::new("--scenario", cause))?;
                read_scenario(&source, seed)
            }
        }
    }
}

impl From<Lineup> for Recipe {
    fn from(lineup: Lineup) -> Self {
        Self::Lineup(Box::new(lineup))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_duel_is_never_in_the_arena_of_the_last() {
        let arena =
            |seed, last_seed| Recipe::QuickDuel { rung: Rung(0), last_seed }.setup(seed).unwrap().arena;
        for seed in 0..4 {
            assert_ne!(arena(seed, Some(seed)).name, arena(seed, None).name);
        }
    }
}
