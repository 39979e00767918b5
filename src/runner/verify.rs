//! Plays a replay's orders again, and compares: to verify it, or to study it.

use futures_lite::future::block_on;

use super::{Session, breathe};
use crate::replay::Replay;
use crate::sim::RULES_REVISION;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error(
        "was made under other rules (revision {0}, and these are revision {RULES_REVISION}); it can be \
         watched but not played again exactly"
    )]
    OtherRules(u32),
    #[error("differs from its own orders at phase {0}")]
    At(usize),
    #[error("is of secret plans, which stay secret until the match is over")]
    Secret,
}

pub(crate) fn verify(replay: &Replay) -> Result<(), Mismatch> {
    block_on(Session::without_drivers(replay.setup.clone()).retrace(replay, |_| true))
}

impl Session {
    /// Plays a replay's orders for as long as `goes_on` says after each frame, and checks that each comes out as
    /// recorded. Any AI that is seated thinks along, so that its mind is what it was.
    pub(super) async fn retrace(
        &mut self,
        replay: &Replay,
        mut goes_on: impl FnMut(&Self) -> bool,
    ) -> Result<(), Mismatch> {
        if replay.rules_revision != RULES_REVISION {
            return Err(Mismatch::OtherRules(replay.rules_revision));
        }
        for (index, (recorded, proof)) in replay.frames.iter().zip(&replay.proofs).enumerate() {
            if index > 0 && self.verdict().is_none() {
                for player in replay.setup.player_ids().filter(|_| replay.setup.rubber.is_none()) {
                    self.orders_of(player);
                }
                self.play(proof.orders.clone());
            }
            if self.replay().frames.get(index) != Some(recorded)
                || self.replay().proofs[index].hash != proof.hash
            {
                return Err(Mismatch::At(index));
            }
            if !goes_on(self) {
                break;
            }
            breathe().await;
        }
        Ok(())
    }
}
