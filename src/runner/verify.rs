//! Plays a replay's orders again, and compares.

use super::Session;
use crate::replay::Replay;
use crate::sim::RULES_REVISION;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error(
        "was made under other rules (revision {0}, and these are revision {RULES_REVISION}); it can be watched but not verified or taken over"
    )]
    OtherRules(u32),
    #[error("differs from its own orders at phase {0}")]
    At(usize),
}

pub(crate) fn verify(replay: &Replay) -> Result<(), Mismatch> {
    Session::retrace(replay, replay.frames.len() - 1, replay.setup.clone()).map(drop)
}
