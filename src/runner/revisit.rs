//! Finds the state behind each frame of a replay, even one that was made under other rules.
//!
//! A recording holds the whole state every two seconds. From each of those, its orders are played for as long as they
//! come out as recorded.

use std::sync::Arc;

use futures_lite::future::block_on;

use super::verify::Mismatch;
use super::{People, Session, breathe};
use crate::replay::{Bookmark, Replay};
use crate::sim::{DriverKind, Match, PlayerId, RULES_REVISION, Setup, Snapshot};

/// `visit` is shown each frame's index, and the latest state up to it that is known to be true, with that state's own
/// frame. It says whether to go on.
pub(super) async fn revisit(
    replay: &Replay,
    mut visit: impl FnMut(usize, (usize, &Snapshot)) -> bool,
) -> Result<(), Mismatch> {
    if replay.rules_revision == RULES_REVISION {
        return Session::without_drivers(replay.setup.clone())
            .retrace(replay, |so_far| {
                let index = so_far.replay().frames.len() - 1;
                visit(index, (index, so_far.now()))
            })
            .await;
    } else if replay.proofs.first().is_none_or(|it| it.state.is_none()) {
        return Err(Mismatch::OtherRules(replay.rules_revision));
    }
    let mut game = Match::start(replay.setup.clone()).0;
    let mut known = (0, game.snapshot());
    for (index, (recorded, proof)) in replay.frames.iter().zip(&replay.proofs).enumerate() {
        let is_known = match &proof.state {
            Some(state) => {
                game.restore(state);
                true
            }
            None => known.0 + 1 == index && game.step(&proof.orders).as_ref() == Some(recorded),
        };
        if is_known {
            known = (index, game.snapshot());
        }
        if !visit(index, (known.0, &known.1)) {
            break;
        }
        breathe().await;
    }
    Ok(())
}

impl Session {
    /// A new match that is the replay up to frame `phase`, with a person playing for `player` and a veteran for any other
    /// person. Under other rules, it may begin up to two seconds earlier.
    pub(crate) fn take_over(replay: &Replay, phase: usize, player: PlayerId) -> Result<Self, Mismatch> {
        if replay.keeps_secrets() {
            return Err(Mismatch::Secret);
        }
        let mut setup =
            Setup { series: None, season: None, is_practice: true, ..Setup::clone(&replay.setup) };
        setup.replace_drivers(DriverKind::Human, DriverKind::Veteran);
        let taken = &mut setup.entries[player.index()];
        (taken.driver, taken.temperament, taken.script) = (DriverKind::Human, None, Vec::new());
        let mut session = Self::up_to(replay, phase, Arc::new(setup))?;
        let was_a_person = replay.setup.humans().any(|it| it == player);
        session
            .disown_orders(player, |phase| was_a_person && !replay.proofs[phase].stand_ins.contains(&player));
        session.seat_the_ai();
        Ok(session)
    }

    fn up_to(replay: &Replay, phase: usize, setup: Arc<Setup>) -> Result<Self, Mismatch> {
        if replay.rules_revision == RULES_REVISION {
            let mut session = Self::without_drivers(setup);
            block_on(session.retrace(replay, |so_far| so_far.replay().frames.len() <= phase))?;
            return Ok(session);
        }
        let mut saved = Replay { setup, bookmark: None, ..replay.clone() };
        block_on(revisit(replay, |index, (known, now)| {
            if index >= phase.min(replay.frames.len() - 1) {
                saved.frames.truncate(known + 1);
                saved.proofs.truncate(known + 1);
                saved.proofs.iter_mut().for_each(|it| it.stand_ins.clear());
                let state = now.state().clone();
                saved.bookmark =
                    Some(Bookmark { state, minds: Vec::new(), round: None, answers: Vec::new() });
            }
            saved.bookmark.is_none()
        }))?;
        let (session, People { .. }) = Self::resume(saved).expect("every replay has a frame to visit");
        Ok(session)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Lineup;

    /// As if the rules had changed, so that no phase comes out as recorded.
    fn from_other_rules() -> Replay {
        let lineup = Lineup { seconds: 8, ..Lineup::plain_duel(DriverKind::Veteran) };
        let mut replay = Session::new(Arc::new(lineup.setup(1).unwrap())).played_out();
        replay.rules_revision = 0;
        replay.frames[14..].iter_mut().for_each(|it| it.records[0].dealt.0 += 1);
        let file = tempfile::NamedTempFile::new().unwrap();
        replay.write(file.path()).unwrap();
        Replay::read(file.path()).unwrap()
    }

    #[test]
    fn under_other_rules_a_match_is_taken_over_from_the_last_state_that_is_known() {
        let replay = from_other_rules();
        for (asked, begins) in [(13, 13), (17, 13), (20, 20), (29, 20)] {
            let mut session = Session::take_over(&replay, asked, PlayerId(2)).unwrap();
            assert_eq!(session.replay().frames, replay.frames[..=begins]);
            assert_eq!(session.now().pose(PlayerId(2)), replay.frames[begins].pose(PlayerId(2).driver()));
            session.finish();
            let file = tempfile::NamedTempFile::new().unwrap();
            session.replay().write(file.path()).unwrap();
            assert_eq!(Replay::read(file.path()).unwrap().frames, session.replay().frames);
        }
    }

    #[test]
    fn a_recording_that_holds_no_states_says_so() {
        let mut replay = from_other_rules();
        replay.proofs.iter_mut().for_each(|it| it.state = None);
        assert_eq!(Session::take_over(&replay, 5, PlayerId(1)).err(), Some(Mismatch::OtherRules(0)));
    }
}
