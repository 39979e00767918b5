//! Many duels between veterans, for judging events, arenas and stock cars.

mod search;
mod tricks;
mod tuning;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use search::{random_vehicles, search};
pub(crate) use tricks::Trick;
pub(crate) use tuning::tune;

use super::blunders::Blunders;
use super::rating::Tally;
use super::{Lineup, Session, Speeds};
use crate::ai::Driver;
use crate::character::Character;
use crate::files::FileError;
use crate::garage::Vehicle;
use crate::rules::Seconds;
use crate::sim::{Contest, DriverKind, Event, Outcome, PlayerId, Setup, Snapshot};

/// A car and whoever drives it.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub vehicle: Arc<Vehicle>,
    pub character: Character,
}

/// Where and how duels are played. The nth has the nth seed, and takes the arenas in turn.
pub(crate) struct Grounds {
    duels: Vec<Setup>,
    first_seed: u64,
    /// Of entrants 0 and 1.
    drivers: [DriverKind; 2],
}

/// How one went.
pub(crate) struct Duel {
    pub outcome: Outcome,
    /// 0 or 1, in the order in which the entrants were given.
    pub winner: Option<usize>,
    pub first_seat_won: bool,
    pub seconds: Seconds,
    pub speeds: Speeds,
    pub lost_control: bool,
    /// For entrants 0 and 1.
    pub got_stuck: [bool; 2],
    pub unforced_crashes: [usize; 2],
    /// What the loser's health bar showed a second before a knockout.
    pub last_vitality: Option<f32>,
}

impl Grounds {
    pub(crate) fn new(event: Contest, arenas: &[String], first_seed: u64) -> Result<Self, FileError> {
        let duel = |arena: &String| {
            Lineup { event, arena: Some(arena.clone()), ..Lineup::plain_duel(DriverKind::Veteran) }.setup(0)
        };
        Ok(Self {
            duels: arenas.iter().map(duel).collect::<Result<_, _>>()?,
            first_seed,
            drivers: [DriverKind::Veteran; 2],
        })
    }

    pub(crate) fn driven_by(self, drivers: [DriverKind; 2]) -> Self {
        Self { drivers, ..self }
    }

    fn seed(&self, number: usize) -> u64 {
        self.first_seed.wrapping_add(number as u64)
    }

    fn has_gates(&self) -> bool {
        self.duels[0].target.is_some()
    }

    /// The first entrant plays any `trick`, and has the first seat in every other round of the arenas.
    pub(crate) fn play(&self, number: usize, entrants: [&Entrant; 2], trick: Option<Trick>) -> Duel {
        self.play_with(number, entrants, |side, now, player| {
            Some(trick.filter(|_| side == 0)?.driver(now, player))
        })
    }

    /// `driver` gives the driver of entrant 0 or 1, unless that is the usual one.
    fn play_with(
        &self,
        number: usize,
        entrants: [&Entrant; 2],
        driver: impl Fn(usize, &Snapshot, PlayerId) -> Option<Box<dyn Driver>>,
    ) -> Duel {
        let mut setup = Setup { seed: self.seed(number), ..self.duels[number % self.duels.len()].clone() };
        let own = PlayerId::from_index(number / self.duels.len() % 2);
        for (player, entry) in setup.player_ids().zip(&mut setup.entries) {
            let Entrant { vehicle, character } = entrants[usize::from(player != own)].clone();
            (entry.speed, entry.vehicle, entry.character) =
                (entry.speed.min(vehicle.top_speed), vehicle, character);
            entry.driver = self.drivers[usize::from(player != own)];
        }

        let mut session = Session::unproven(Arc::new(setup));
        for player in session.now().setup.clone().player_ids() {
            if let Some(driver) = driver(usize::from(player != own), session.now(), player) {
                session.seat(player, driver);
            }
        }
        let mut blunders = [Blunders::default(); 2];
        let verdict = loop {
            session.step(Vec::new());
            for player in session.now().setup.player_ids() {
                blunders[usize::from(player != own)].watch(player, session.replay().last(), session.now());
            }
            if let Some(verdict) = session.verdict() {
                break verdict;
            }
        };
        let (replay, mut speeds) = (session.replay(), Speeds::default());
        replay
            .frames
            .iter()
            .for_each(|frame| replay.setup.player_ids().for_each(|it| speeds.watch(frame, it)));
        let loser = replay.setup.player_ids().find(|&it| replay.last().is_out(it));
        let a_second_before = replay.frames.iter().nth_back(5);
        Duel {
            outcome: verdict.outcome,
            winner: verdict.winner.map(|it| usize::from(it != own)),
            first_seat_won: verdict.winner == Some(PlayerId(1)),
            seconds: replay.last().end(),
            speeds,
            got_stuck: blunders.map(|it| it.got_stuck),
            unforced_crashes: blunders.map(|it| it.unforced_crashes),
            lost_control: replay
                .frames
                .iter()
                .flat_map(|it| &it.events)
                .any(|it| matches!(it, Event::Strained { roll: Some(roll), .. } if !roll.passed())),
            last_vitality: loser
                .zip(a_second_before)
                .map(|(loser, frame)| frame.vitality(&replay.setup, loser.first_car()).share),
        }
    }

    /// So many duels in which both have the same entrant, and those take turns.
    pub(crate) fn mirrors(&self, entrants: &[Entrant], matches: usize, trick: Option<Trick>) -> Vec<Duel> {
        let entrant = |number: usize| &entrants[self.whose_turn(number, entrants.len())];
        (0..matches).into_par_iter().map(|number| self.play(number, [entrant(number); 2], trick)).collect()
    }

    /// Which of so many `entrants` is in the nth of those.
    pub(crate) fn whose_turn(&self, number: usize, entrants: usize) -> usize {
        number / (2 * self.duels.len()) % entrants
    }

    /// Each entrant's record over so many duels with each of the others. Draws are left out.
    pub(crate) fn round_robin(&self, entrants: &[Entrant], matches: usize) -> (Vec<Tally>, Vec<Duel>) {
        let pairs =
            (0..entrants.len()).flat_map(|one| (0..one).flat_map(move |other| vec![[one, other]; matches]));
        let pairs: Vec<[usize; 2]> = pairs.collect();
        let duels: Vec<Duel> = pairs
            .par_iter()
            .enumerate()
            .map(|(number, pair)| self.play(number, pair.map(|it| &entrants[it]), None))
            .collect();
        let mut tallies = vec![Tally::default(); entrants.len()];
        for (pair, winner) in pairs.iter().zip(&duels).filter_map(|(pair, duel)| Some((pair, duel.winner?))) {
            (0..2).for_each(|side| tallies[pair[side]].count(side == winner));
        }
        (tallies, duels)
    }
}
