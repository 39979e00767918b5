//! Plays a replay's orders again, and compares.

use crate::replay::Replay;
use crate::rules::Tick;
use crate::sim::{Match, RULES_REVISION};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error(
        "was made under other rules (revision {0}, and these are revision {RULES_REVISION}); it can be watched but not verified"
    )]
    OtherRules(u32),
    #[error("differs from its own orders at phase {0}")]
    At(Tick),
}

pub(crate) fn verify(replay: &Replay) -> Result<(), Mismatch> {
    if replay.rules_revision != RULES_REVISION {
        return Err(Mismatch::OtherRules(replay.rules_revision));
    }
    let (mut game, line_up) = Match::start(replay.setup.clone());
    let mut line_up = Some(line_up);
    for (recorded, proof) in replay.frames.iter().zip(&replay.proofs) {
        let was_over = game.verdict().is_some();
        let frame = line_up.take().unwrap_or_else(|| game.step(&proof.orders));
        if was_over || frame != *recorded || game.snapshot().hash() != proof.hash {
            return Err(Mismatch::At(recorded.phase));
        }
    }
    Ok(())
}
