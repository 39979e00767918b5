//! The ace's search: it plays its likeliest moves out in a scratch match, under the real rules, and has the network
//! judge where each leads.

use bevy::math::ops;

use super::super::map::Map;
use super::super::reasoning::{Course, Motive, Score};
use super::rewards::{DISCOUNT, WILL_TO_WIN, ending, reward, share_of_the_win};
use super::{Judgment, Move, PEDALS, TRIGGER, WHEEL};
use crate::ai::Pilot;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Dice, Forced};
use crate::sim::{CarState, Match, PlayerId, Snapshot, State, Steering, VehicleId};

/// The budget of a decision: so many rehearsals of so many phases, shared among at most so many moves.
const REHEARSALS: usize = 12;
const MOST_MOVES: usize = 4;
const PHASES_REHEARSED: usize = 7;
/// A move that the network leans to less than this share of its first choice is not tried.
const LEAST_LEANING: f32 = 0.05;
/// What its leaning counts for beside the rehearsals, which are few.
const INSTINCT: f32 = 0.01;
/// How far a course is drawn, in phases.
const PHASES_SHOWN: usize = 12;

pub(in crate::ai::tactician) struct Search {
    /// Its dice are the driver's own, never the match's.
    scratch: Match,
}

/// A move that was played out.
pub(in crate::ai::tactician) struct Trial {
    pub first: Move,
    score: Score,
    /// How likely the network was to make it.
    leaning: f32,
}

/// The cars that drive in a rehearsal: the ace's, and its target's. Any others go straight on.
type Cast = [(Pilot, VehicleId); 2];

impl Search {
    pub(in crate::ai::tactician) fn new(scratch: Match) -> Self {
        Self { scratch }
    }

    /// The best first. `None` where the network has nothing to judge.
    pub(in crate::ai::tactician) fn trials(
        &mut self,
        seen: &Snapshot,
        map: &Map,
        player: PlayerId,
    ) -> Option<Vec<Trial>> {
        // Worked out afresh, the rival's controls owe nothing to damage that does not show.
        self.scratch.restore(seen.state());
        let now = self.scratch.snapshot();
        let judgment = Judgment::of(&now, map, player)?;
        let cast = cast(&now, player, judgment.target)?;
        let mut trials = likeliest(&judgment, &now, cast[0].1);
        if trials.len() > 1 {
            let throws = (REHEARSALS / trials.len()) as u64;
            for throw in 0..throws {
                // They follow from the clock, so a resumed match plays on the same. Every move meets the same dice.
                let dice = Dice::seeded(u64::from(now.tick().0) << 16 | throw << 8 | player.index() as u64);
                let from = State { dice, ..now.state().clone() };
                for trial in &mut trials {
                    let score =
                        self.rehearse((&now, &from), map, &cast, trial.first, PHASES_REHEARSED, |_| ());
                    trial.score.add(&score, 1.0 / throws as f32);
                }
            }
        }
        trials.iter_mut().for_each(|it| it.score[Motive::Position] += INSTINCT * ops::ln(it.leaning));
        trials.sort_by(|a, b| b.score.total().total_cmp(&a.score.total()));
        Some(trials)
    }

    /// Where a trial leads if nobody is hit or loses control.
    pub(in crate::ai::tactician) fn course(
        &mut self,
        seen: &Snapshot,
        map: &Map,
        player: PlayerId,
        trial: &Trial,
    ) -> Option<Course> {
        let (cast, mut path) = (cast(seen, player, trial.first.target)?, Vec::new());
        let from = State { dice: Dice::Forced(Forced::default()), ..seen.state().clone() };
        self.rehearse((seen, &from), map, &cast, trial.first, PHASES_SHOWN, |car| {
            path.push(car.place.pose.at)
        });
        let (speed, maneuver) = trial.first.driving(&seen.controls(cast[0].1));
        Some(Course { speed, turn: maneuver.map_or(Degrees::ZERO, Maneuver::turn), path, score: trial.score })
    }

    /// After the `first` move, both drive by instinct. `watch` is shown the ace's car after each phase.
    fn rehearse(
        &mut self,
        (start, from): (&Snapshot, &State),
        map: &Map,
        cast: &Cast,
        first: Move,
        phases: usize,
        mut watch: impl FnMut(&CarState),
    ) -> Score {
        self.scratch.restore(from);
        let judge = |now: &Snapshot, pilot: &Pilot| Judgment::of(now, map, pilot.player());
        let (mut later, mut score, mut weight) = (None, Score::default(), 1.0);
        let (player, mut own) = (cast[0].0.player(), Some(first));
        for phase in 1..=phases {
            let now = later.as_ref().unwrap_or(start);
            let moves = [own, judge(now, &cast[1].0).map(|it| it.instinct())];
            let orders =
                cast.iter().zip(moves).filter_map(|((pilot, car), it)| Some(it?.orders(now, pilot, *car)));
            let mut events = Vec::new();
            self.scratch.advance(&orders.flatten().collect::<Vec<_>>(), |it| events = it.to_vec());
            let now = later.insert(self.scratch.snapshot());
            watch(now.car(cast[0].1));
            score.add(&reward(&events, now, player), weight);
            if let Some(worth) = ending(self.scratch.verdict(), now, player) {
                let won = share_of_the_win(self.scratch.verdict(), &now.setup, player);
                score[if won > 0.5 { Motive::Shot } else { Motive::Cover }] +=
                    weight * worth + WILL_TO_WIN * (won - 0.5);
                break;
            }
            let judgment = judge(now, &cast[0].0);
            (own, weight) = (judgment.as_ref().map(Judgment::instinct), weight * DISCOUNT);
            if phase == phases {
                score[Motive::Position] += judgment
                    .map_or(0.0, |it| weight * it.worth() + WILL_TO_WIN * (it.chance_of_winning().0 - 0.5));
            }
        }
        score
    }
}

fn cast(now: &Snapshot, player: PlayerId, target: PlayerId) -> Option<Cast> {
    let part = |it| Some((Pilot::new(now, it), now.car_of(it)?.id));
    Some([part(player)?, part(target)?])
}

/// The ways of driving that the network leans to most. Choices that come to the same orders count as one.
fn likeliest(judgment: &Judgment, now: &Snapshot, car: VehicleId) -> Vec<Trial> {
    let (controls, trigger) = (now.controls(car), judgment.instinct().choices[TRIGGER]);
    let (wheels, pedals) = (judgment.leanings(WHEEL), judgment.leanings(PEDALS));
    let mut found: Vec<(_, Trial)> = Vec::new();
    for (wheel, for_wheel) in wheels.iter().enumerate() {
        for (pedal, for_pedal) in pedals.iter().enumerate() {
            let (first, leaning) = (judgment.choosing([wheel, pedal, trigger]), for_wheel * for_pedal);
            let driving = first.driving(&controls);
            match found.iter_mut().find(|it| it.0 == driving) {
                Some((_, same)) => same.leaning += leaning,
                None => found.push((driving, Trial { first, score: Score::default(), leaning })),
            }
        }
    }
    found.sort_by(|a, b| b.1.leaning.total_cmp(&a.1.leaning));
    let least = LEAST_LEANING * found[0].1.leaning;
    found.into_iter().map(|it| it.1).filter(|it| it.leaning >= least).take(MOST_MOVES).collect()
}
