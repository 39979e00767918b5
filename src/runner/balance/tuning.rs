//! Tunes the veteran's weights by simultaneous perturbation: all of them are pushed one way and the other at once,
//! the two drivers are tried on the same seed, and the weights move a little toward the winner's.

use rayon::prelude::*;

use super::{Entrant, Grounds, Trick};
use crate::ai::{Driver, Tactician, Tuning};
use crate::rules::Dice;
use crate::sim::{PlayerId, Snapshot};

/// What a weight is multiplied or divided by for a trial, and what winning one moves it by.
const PUSH: f32 = 1.4;
const STEP: f32 = 1.005;
/// So many trials are played side by side.
const ROUND: usize = 32;
/// The rival in each of a cycle of trials. Without a trick, the two drivers meet each other.
const RIVALS: [Option<Trick>; 3] = [None, None, Some(Trick::Charge)];

/// The built-in weights after so many `trials`. Only those of the event change.
pub(crate) fn tune(grounds: &Grounds, entrants: &[Entrant], trials: usize) -> Tuning {
    let mut tuning = *Tuning::built_in();
    for first in (0..trials).step_by(ROUND) {
        let numbers = (first..trials.min(first + ROUND)).into_par_iter();
        let leads: Vec<i32> = numbers.map(|number| trial(grounds, entrants, number, tuning)).collect();
        for (number, lead) in (first..).zip(leads).filter(|it| it.1 != 0) {
            tuning = pushed(tuning, grounds, number, if lead > 0 { STEP } else { STEP.recip() });
        }
    }
    tuning
}

/// How many more wins the weights have that are pushed that trial's way, than those that are pushed the other.
fn trial(grounds: &Grounds, entrants: &[Entrant], number: usize, tuning: Tuning) -> i32 {
    let dice = &mut Dice::seeded(!grounds.seed(number));
    let (entrant, rival) = (&entrants[dice.pick(entrants.len())], RIVALS[dice.pick(RIVALS.len())]);
    let tunings = [PUSH, PUSH.recip()].map(|push| pushed(tuning, grounds, number, push));
    let driver = |side: usize, now: &Snapshot, player: PlayerId| -> Box<dyn Driver> {
        Box::new(Tactician::new(now, player).tuned(&now.setup, &tunings[side]))
    };
    let Some(trick) = rival else {
        let duel =
            grounds.play_with(number, [entrant; 2], |side, now, player| Some(driver(side, now, player)));
        return duel.winner.map_or(0, |side| [1, -1][side]);
    };
    let wins = [0, 1].map(|tried| {
        let seat = |side, now: &Snapshot, player| {
            Some(if side == 0 { driver(tried, now, player) } else { trick.driver(now, player) })
        };
        i32::from(grounds.play_with(number, [entrant; 2], seat).winner == Some(0))
    });
    wins[0] - wins[1]
}

/// Each weight is multiplied or divided by the `factor`, as that trial's coin for it falls.
fn pushed(mut tuning: Tuning, grounds: &Grounds, number: usize, factor: f32) -> Tuning {
    let mut coins = Dice::seeded(grounds.seed(number).rotate_left(32));
    let Tuning { knockout, gates, guard, .. } = &mut tuning;
    let tables = if grounds.has_gates() { vec![gates, guard] } else { vec![knockout] };
    for weight in tables.into_iter().flat_map(|it| it.values_mut()) {
        *weight *= [factor, factor.recip()][coins.pick(2)];
    }
    tuning
}
