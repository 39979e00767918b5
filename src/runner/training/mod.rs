//! Trains the ace's network by proximal policy optimization: it plays a round of matches against itself, and learns
//! from one round while it plays the next.

mod fixtures;
mod learner;
mod self_play;

use rayon::prelude::*;

use crate::ai::learned::{Fleet, Network};
use fixtures::Fixtures;
use learner::Learner;
pub(crate) use self_play::Tally;
use self_play::{Lesson, play};

const MATCHES_A_ROUND: usize = 128;
/// The share of its training after which it has no more guidance.
const GUIDED: f32 = 0.2;
/// How far on a network begins that has been trained before.
const REFRESHER: f32 = 0.55;

/// What changes as training goes on.
#[derive(Clone, Copy)]
struct Stage {
    learning_rate: f64,
    /// How much it is rewarded for keeping its choices open.
    curiosity: f64,
    /// How much for heading toward the gate or the rival, which gets a beginner started.
    guidance: f32,
}

impl Stage {
    /// `done` runs from 0 to 1.
    fn at(done: f32) -> Self {
        let between = |first: f32, last: f32| f64::from(first + (last - first) * done);
        Self {
            learning_rate: between(1e-3, 2e-5),
            curiosity: between(0.007, 0.001),
            guidance: (1.0 - done / GUIDED).max(0.0),
        }
    }
}

/// The network as a file, after so many `rounds` from nothing or `from` another file. `report` is told how each went.
pub(crate) fn train<E: From<candle_core::Error>>(
    rounds: u32,
    seed: u64,
    fleet: Fleet,
    from: Option<&[u8]>,
    mut report: impl FnMut(Tally) -> Result<(), E>,
) -> Result<Vec<u8>, E> {
    let (fixtures, mut learner, mut lessons) =
        (Fixtures::new(seed, fleet), Learner::new(seed, from)?, Vec::<Lesson>::new());
    let begun = if from.is_some() { REFRESHER } else { 0.0 };
    for round in 0..rounds {
        let (stage, file) =
            (Stage::at(begun + (1.0 - begun) * round as f32 / rounds as f32), learner.file()?);
        let network = Network::from_bytes(&file).expect("the learner has the network's layers");
        let numbers = (0..MATCHES_A_ROUND)
            .into_par_iter()
            .with_max_len(1)
            .map(|it| (round as usize * MATCHES_A_ROUND + it) as u64);
        let (learned, played) = rayon::join(
            || learner.learn(&lessons, stage),
            || numbers.map(|number| play(&network, &fixtures, number, stage.guidance)).collect::<Vec<_>>(),
        );
        learned?;
        report(played.iter().map(|it| it.1).sum())?;
        lessons = played.into_iter().flat_map(|it| it.0).collect();
    }
    Ok(learner.file()?)
}
