//! Plays one match many times, to tell which of its drivers or cars is the better.

use std::sync::Arc;

use rayon::prelude::*;

use super::Session;
use super::Speeds;
use super::blunders::Blunders;
use super::starts::make_room;
use crate::rules::Seconds;
use crate::sim::{DriverKind, Outcome, PlayerId, Setup};

/// The drivers are those of the setup's cars, in order, but for scripts.
pub(crate) struct Tournament {
    setup: Setup,
    seats: Vec<PlayerId>,
    /// The second match of each seed.
    swapped: Setup,
    swap: Swap,
}

/// What goes in the opposite order when a seed is played again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Swap {
    /// The drivers, with their temperaments
    #[default]
    Drivers,
    /// The cars, with their characters
    Cars,
}

/// How one match went.
pub(crate) struct Played {
    pub outcome: Outcome,
    pub seconds: Seconds,
    pub speeds: Speeds,
    /// For each driver.
    pub records: Vec<Record>,
    /// For each car, whether it won, alone or with its team.
    pub cars_won: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    /// Alone, or with its team.
    pub won: bool,
    pub unforced_crashes: usize,
    pub got_stuck: bool,
}

impl Tournament {
    /// A veteran stands in for each person. The seeds count up from the setup's own.
    pub(crate) fn new(mut setup: Setup, swap: Swap) -> Result<Self, String> {
        setup.replace_drivers(DriverKind::Human, DriverKind::Veteran);
        let seats: Vec<PlayerId> =
            setup.player_ids().filter(|player| setup.entries[player.index()].driver.is_ai()).collect();
        if seats.is_empty() {
            return Err("every car follows a script, so there are no drivers to rate".to_owned());
        }
        let mut swapped = setup.clone();
        for (from, to) in seats.iter().zip(seats.iter().rev()) {
            let (own, taken) = (setup.entries[from.index()].clone(), &mut swapped.entries[to.index()]);
            match swap {
                Swap::Drivers => (taken.driver, taken.temperament) = (own.driver, own.temperament),
                Swap::Cars => {
                    taken.speed = taken.speed.min(own.vehicle.top_speed);
                    (taken.vehicle, taken.character, taken.livery.name) =
                        (own.vehicle, own.character, own.livery.name);
                }
            }
        }
        if swap == Swap::Cars {
            make_room(&setup.arena, &mut swapped.entries, setup.laps.is_some()).map_err(|index| {
                format!("{} is too long for start {}", swapped.entries[index].vehicle.name, index + 1)
            })?;
        }
        Ok(Self { setup, seats, swapped, swap })
    }

    pub(crate) fn cars(&self) -> Vec<String> {
        self.seats.iter().map(|&player| self.setup.name(player).to_owned()).collect()
    }

    pub(crate) fn drivers(&self) -> Vec<String> {
        let entries = self.seats.iter().map(|player| &self.setup.entries[player.index()]);
        entries.map(|entry| entry.driver.with(entry.temperament)).collect()
    }

    /// In order, whatever the threads do. `on_result` is called as each match ends.
    pub(crate) fn play(&self, matches: u32, on_result: impl Fn() + Sync) -> Vec<Played> {
        (0..matches).into_par_iter().map(|number| self.play_one(number)).inspect(|_| on_result()).collect()
    }

    /// Each seed is played twice. With the match come the seats of the drivers, and those of the cars.
    pub(super) fn fixture(&self, number: u32) -> (Setup, [Vec<PlayerId>; 2]) {
        let (is_second, seed) = (number % 2 == 1, self.setup.seed.wrapping_add(u64::from(number / 2)));
        let seats = [Swap::Drivers, Swap::Cars].map(|swap| match is_second && swap == self.swap {
            true => self.seats.iter().rev().copied().collect(),
            false => self.seats.clone(),
        });
        (Setup { seed, ..if is_second { &self.swapped } else { &self.setup }.clone() }, seats)
    }

    fn play_one(&self, number: u32) -> Played {
        let (setup, [cars, seats_of_cars]) = self.fixture(number);
        let mut session = Session::unproven(Arc::new(setup));
        let mut blunders = vec![Blunders::default(); cars.len()];
        let mut speeds = Speeds::default();
        let verdict = loop {
            session.step(Vec::new());
            let frame = session.replay().last();
            for (record, &player) in blunders.iter_mut().zip(&cars) {
                record.watch(player, frame, session.now());
                speeds.watch(frame, player);
            }
            if let Some(verdict) = frame.verdict {
                break verdict;
            }
        };
        let has_won = |player| verdict.winner.is_some_and(|winner| self.setup.are_allies(winner, player));
        let records =
            cars.iter().zip(blunders).map(|(&player, Blunders { unforced_crashes, got_stuck, .. })| Record {
                won: has_won(player),
                unforced_crashes,
                got_stuck,
            });
        Played {
            outcome: verdict.outcome,
            speeds,
            seconds: session.replay().last().time_played(),
            records: records.collect(),
            cars_won: seats_of_cars.into_iter().map(has_won).collect(),
        }
    }
}
