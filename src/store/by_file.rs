//! Matches that are played by sending a file: how what arrives fits the recording that is here.

use super::{Arrival, Home, Recording};
use crate::files::FileError;
use crate::replay::Replay;

impl Home {
    /// The error is the cause.
    pub(super) fn take_in_turn(&self, mut arrived: Box<Replay>) -> Result<Arrival, String> {
        let planner = arrived.round().and_then(|it| it.planner());
        let (holders, recording) = match self.recording_of(&arrived) {
            Some((own, _)) if own.last().verdict.is_some() => return Ok(Arrival::Replay(own)),
            Some((own, recording)) if own.follows_from(&arrived) => {
                return Ok(Arrival::PlayedTurn(own, recording));
            }
            Some((own, recording)) => (own.round().map(|it| it.holders.clone()), Some(recording)),
            None => (None, None),
        };
        // It is for its next planner, even if what was sent is the sender's own copy.
        let holders = holders.filter(|it| !it.is_empty()).or(planner.map(|it| vec![it]));
        if let Some((planner, holders)) = planner.zip(holders) {
            if !holders.contains(&planner) {
                let [theirs, ours] = [planner, holders[0]].map(|it| arrived.setup.name(it));
                return Err(format!("is {theirs}'s turn, and you play this match as {ours}"));
            }
            arrived.hand_to(holders);
        }
        Ok(Arrival::Turn(arrived, recording))
    }

    /// A finished match takes the place of its own beginning, so that the menu stops offering that.
    pub(super) fn take_in_ending(&self, arrived: &Replay) -> Result<(), FileError> {
        let is_its_beginning = |(own, recording): &(Box<Replay>, Recording)| {
            own.is_by_file()
                && !recording.kept
                && arrived.last().verdict.is_some()
                && arrived.follows_from(own)
        };
        self.recording_of(arrived).filter(is_its_beginning).map_or(Ok(()), |(_, it)| arrived.write(&it.path))
    }

    /// The newest of that same match, at an earlier or a later point.
    fn recording_of(&self, arrived: &Replay) -> Option<(Box<Replay>, Recording)> {
        let has_its_seed =
            |it: &Recording| Replay::read_setup(&it.path).is_some_and(|it| it.seed == arrived.setup.seed);
        let read = |it: Recording| Some((Box::new(it.read().ok()?), it));
        let mut candidates = self.recordings().into_iter().filter(has_its_seed).filter_map(read);
        candidates.find(|(own, _)| own.follows_from(arrived) || arrived.follows_from(own))
    }
}
