//! The coach: it reviews matches, advises, and spars designs, in the background.

mod chances;
mod review;
mod sparring;
#[cfg(test)]
mod tests;

pub(crate) use chances::{Measure, Standings};
pub(crate) use review::{Mistake, Review};
pub(crate) use sparring::Sparring;

use super::{Job, Session};
use crate::ai::{Driver, Reasoning, Tactician};
use crate::replay::Replay;
use crate::sim::{PlayerId, Snapshot};

pub(crate) fn standings(replay: Replay) -> Job<Standings> {
    Job::start(Standings::default(), async move |desk| {
        let standings = Standings::of(&replay).await;
        *desk.results() = standings;
    })
}

/// What an ace would do in a seat, from what that seat has `seen`.
pub(crate) fn advice(seen: Snapshot, player: PlayerId) -> Job<Option<Reasoning>> {
    Job::start(None, async move |desk| {
        let reasoning = Tactician::advising(&seen, player).reasoning(&seen);
        *desk.results() = reasoning;
    })
}

/// What an AI weighed at the end of each frame of a replay, as far as it has been worked out.
pub(crate) fn thoughts(replay: Replay, player: PlayerId) -> Job<Result<Vec<Option<Reasoning>>, String>> {
    Job::start(Ok(Vec::new()), async move |desk| {
        let mut session = Session::without_drivers(replay.setup.clone());
        session.hand_to_the_ai(player);
        let retraced = session.retrace(&replay, |so_far| {
            let reasoning = so_far.reasoning(player).filter(|_| so_far.verdict().is_none());
            desk.results().iter_mut().for_each(|all| all.push(reasoning.clone()));
            true
        });
        if let Err(why) = retraced.await {
            *desk.results() = Err(format!("This replay {why}."));
        }
    })
}
