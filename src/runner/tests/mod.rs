//! Setup, seed and orders fix every result, and a recording proves it.

mod pinned;
mod soak;
mod tournament;

use std::path::Path;
use std::sync::Arc;

use super::verify::Mismatch;
use super::{Lineup, Seat, Session, verify};
use crate::replay::{Packer, Replay};
use crate::rules::{Dice, Purpose, RuleSet, Rules, Speed, Tick};
use crate::sim::{Command, DriverKind, Match, Order, PlayerId, VehicleId};

fn played(seed: u64) -> Session {
    let seats = (0..2 + seed as usize % 4).map(|seat| Seat::stock(seat + seed as usize)).collect();
    let rules = Rules::Phased([RuleSet::Cornell, RuleSet::Classic][seed as usize % 2]);
    let lineup = Lineup { rules, seats, seconds: 20, ..Lineup::mutant_duel(DriverKind::Veteran) };
    let mut session = Session::new(Arc::new(lineup.setup(seed).unwrap()));
    session.finish();
    session
}

#[test]
fn the_same_setup_and_seed_give_the_same_hash_and_another_seed_does_not() {
    for seed in 0..6 {
        let hash = played(seed).now().hash();
        assert_eq!(hash, played(seed).now().hash());
        assert_ne!(hash, played(seed + 12).now().hash());
    }
}

#[test]
fn a_snapshot_restored_at_any_phase_plays_on_to_the_same_hash() {
    for seed in 0..8 {
        let session = played(seed);
        let replay = session.replay();
        // Two matches take turns, so every phase is played by one that was last somewhere else.
        let mut games = [0, 1].map(|_| Match::start(replay.setup.clone()).0);
        let mut snapshot = games[0].snapshot();
        for (phase, proof) in replay.proofs.iter().enumerate().skip(1) {
            let game = &mut games[phase % 2];
            game.restore(snapshot.state());
            assert_eq!(game.step(&proof.orders).unwrap(), replay.frames[phase], "seed {seed}");
            snapshot = game.snapshot();
            assert_eq!(snapshot.hash(), proof.hash, "seed {seed}, phase {phase}");
        }
    }
}

/// Stored replays verify only for as long as a seed gives the same dice. The faces are those of the
/// published xoshiro256++ and SplitMix64 algorithms, worked out apart from this program.
#[test]
fn a_seed_always_gives_the_same_dice() {
    assert_eq!(Dice::seeded(0).roll(12, Purpose::Amount), [2, 3, 3, 1, 3, 1, 6, 6, 2, 1, 2, 1]);
}

#[test]
fn a_driver_is_not_shown_the_dice_to_come() {
    let seen = |seed| {
        let sessions = (seed..).map(|seed| {
            Session::new(Arc::new(Lineup::mutant_duel(DriverKind::Veteran).setup(seed).unwrap()))
        });
        let mut alike = sessions.filter(|session| {
            session.now().car(VehicleId(1)).grip.reflex_total == 1
                && session.now().car(VehicleId(2)).grip.reflex_total == 1
        });
        alike.next().unwrap().now().clone()
    };
    let (one, other) = (seen(0), seen(1000));
    assert_ne!(one.hash(), other.hash());
    assert_eq!(one.seen_by(PlayerId(1)).hash(), other.seen_by(PlayerId(1)).hash());
}

#[test]
fn verifying_names_the_first_phase_whose_orders_were_changed() {
    let mut replay = played(0).replay().clone();
    assert_eq!(verify(&replay), Ok(()));
    replay.proofs[1]
        .orders
        .insert(0, Order { by: PlayerId(1).driver(), command: Command::Speed(Speed::mph(15)) });
    assert_eq!(verify(&replay), Err(Mismatch::At(1)));
    replay.rules_revision += 1;
    assert!(matches!(verify(&replay), Err(Mismatch::OtherRules(_))));
}

#[test]
fn a_recording_packed_in_pieces_plays_at_every_stage() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), played(1).replay().clone());
    let (path, mut packer) = (folder.path().join("pieces.fishtail"), Packer::default());
    for frames in [3, 3, 20, whole.frames.len()] {
        let part = Replay {
            frames: whole.frames[..frames].to_vec(),
            proofs: whole.proofs[..frames].to_vec(),
            ..whole.clone()
        };
        std::fs::write(&path, packer.pack(&part, None)).unwrap();
        let read = Replay::read(&path).unwrap();
        assert_eq!(read.frames, part.frames);
        assert_eq!(verify(&read), Ok(()));
    }
}

#[test]
fn a_take_over_given_the_original_orders_ends_in_the_original_hash() {
    for (seed, phase) in [(0, 0), (1, 7), (2, 15), (3, 11)] {
        let original = played(seed);
        let mut taken = Session::take_over(original.replay(), phase as usize, PlayerId(2)).unwrap();
        assert_eq!(
            (taken.now().setup.lone_human(), taken.replay().last().phase),
            (Some(PlayerId(2)), Tick(phase))
        );
        for proof in &original.replay().proofs[phase as usize + 1..] {
            taken.play(proof.orders.clone());
        }
        assert_eq!(taken.now().hash(), original.now().hash());
        assert_eq!(verify(taken.replay()), Ok(()));
    }
}

/// These files are never rewritten: every later version has to open them as they are.
#[test]
fn the_replay_and_the_save_of_format_1_still_open() {
    let fixture = |name: &str| {
        Replay::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
    };
    let replay = fixture("replay-1.fishtail");
    assert_eq!((replay.setup.entries.len(), replay.setup.arena.name.as_str()), (4, "Foundry"));
    assert!(replay.last().verdict.is_some());

    let save = fixture("save-1.fishtail");
    let saved_at = save.last().phase;
    let (mut session, people) = Session::resume(save).unwrap();
    assert!(!people.pilots[0].plan.is_empty());
    session.finish();
    assert!(session.replay().last().phase > saved_at);
}

#[test]
fn a_wild_mutant_keeps_the_scores_that_its_file_states() {
    let text = "format = 1\narena = 'skidpad'\n[[cars]]\ndesign = 'tuppence'\nwild = 'powerful'\n\
        character = { mutations = [{ name = 'resin-spit', score = 3 }] }";
    let setup = super::read_scenario(&crate::files::Source::new("test", text), 0).unwrap();
    assert_eq!(setup.entries[0].character.mutations[0].score, Some(3));
}

#[test]
fn a_race_in_brief_has_the_winner_s_own_time() {
    let scenario = "format = 1\narena = 'speedway'\nlaps = 1\n[[cars]]\ndesign = 'swiftlet'\n[[cars]]\ndesign = 'brickbat'";
    let setup = super::read_scenario(&crate::files::Source::new("race", scenario), 0).unwrap();
    let replay = Session::unproven(Arc::new(setup)).played_out();
    let (setup, last) = (&replay.setup, replay.last());
    let time = last.finish_time(setup, last.verdict.unwrap().winner.unwrap()).unwrap();
    let brief = crate::replay::narration::result_in_brief(setup, last);
    assert!(time < last.end() && brief.ends_with(&format!("won in {:.2} s", time.0)), "{brief}");
}

/// BAS-118.
#[test]
fn the_keep_moving_rule_is_on_in_a_duel_and_off_in_a_race() {
    let has_it = |lineup: Lineup| lineup.setup(0).unwrap().keep_moving;
    assert!(has_it(Lineup::plain_duel(DriverKind::Veteran)));
    assert!(!has_it(Lineup::race(Rules::Phased(RuleSet::Cornell), 1, DriverKind::Veteran)));
}
