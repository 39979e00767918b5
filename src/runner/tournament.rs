//! Plays one match many times, to tell which of its drivers is the better.

use std::sync::Arc;

use rayon::prelude::*;

use super::Session;
use super::blunders::Blunders;
use crate::rules::Seconds;
use crate::sim::{CarId, DriverKind, Outcome, Setup};

/// The drivers are those of the setup's cars, in order, but for scripts.
pub(crate) struct Tournament {
    setup: Setup,
    seats: Vec<CarId>,
}

/// How one match went.
pub(crate) struct Played {
    pub outcome: Outcome,
    pub seconds: Seconds,
    /// For each driver.
    pub records: Vec<Record>,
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
    pub(crate) fn new(mut setup: Setup) -> Self {
        setup.replace_drivers(DriverKind::Human, DriverKind::Veteran);
        let seats = setup.car_ids().filter(|car| setup.cars[car.index()].driver.is_ai()).collect();
        Self { setup, seats }
    }

    pub(crate) fn drivers(&self) -> Vec<String> {
        let entries = self.seats.iter().map(|car| &self.setup.cars[car.index()]);
        entries.map(|entry| entry.driver.with(entry.temperament)).collect()
    }

    /// In order, whatever the threads do. `on_result` is called as each match ends.
    pub(crate) fn play(&self, matches: u32, on_result: impl Fn() + Sync) -> Vec<Played> {
        (0..matches).into_par_iter().map(|number| self.play_one(number)).inspect(|_| on_result()).collect()
    }

    /// Each seed is played twice, the second time with the drivers in the opposite order. Returns their cars too.
    pub(super) fn fixture(&self, number: u32) -> (Setup, Vec<CarId>) {
        let mut setup =
            Setup { seed: self.setup.seed.wrapping_add(u64::from(number / 2)), ..self.setup.clone() };
        let mut cars = self.seats.clone();
        if number % 2 == 1 {
            cars.reverse();
        }
        for (from, to) in self.seats.iter().zip(&cars) {
            let (own, taken) = (&self.setup.cars[from.index()], &mut setup.cars[to.index()]);
            (taken.driver, taken.temperament) = (own.driver, own.temperament);
        }
        (setup, cars)
    }

    fn play_one(&self, number: u32) -> Played {
        let (setup, cars) = self.fixture(number);
        let mut session = Session::new(Arc::new(setup));
        let mut blunders = vec![Blunders::default(); cars.len()];
        let verdict = loop {
            session.step(Vec::new());
            let frame = session.replay().last();
            for (record, &car) in blunders.iter_mut().zip(&cars) {
                record.watch(frame.car_of(car), frame, session.now());
            }
            if let Some(verdict) = frame.verdict {
                break verdict;
            }
        };
        let records =
            cars.iter().zip(blunders).map(|(&car, Blunders { unforced_crashes, got_stuck, .. })| Record {
                won: verdict.winner.is_some_and(|winner| self.setup.are_allies(winner, car)),
                unforced_crashes,
                got_stuck,
            });
        Played {
            outcome: verdict.outcome,
            seconds: session.replay().last().end(),
            records: records.collect(),
        }
    }
}
