//! The AI drivers on a cushion of air.

use super::played;
use crate::sim::{Event, Outcome, PlayerId};

/// AIR-04
#[test]
fn each_driver_finishes_a_lap_of_the_marsh_in_each_hovercraft() {
    for (design, driver) in [("skimmer", "ace"), ("mudlark", "veteran"), ("ferryman", "rookie")] {
        let replay = played("arena = 'heron-marsh'\nlaps = 1", &[(design, driver)], 1);
        let verdict = replay.last().verdict.unwrap();
        assert_eq!((verdict.outcome, verdict.winner), (Outcome::Finish, Some(PlayerId(1))), "{design}");
    }
}

/// AIR-04
#[test]
fn in_a_hovercraft_a_veteran_takes_gates_lands_hits_and_gives_no_order_to_steer_that_is_refused() {
    for seed in 0..3 {
        let replay = played("arena = 'bullring'\nevent = 'gates'", &[("mudlark", "veteran"); 2], seed);
        let has = |wanted: fn(&Event) -> bool| replay.frames.iter().flat_map(|it| &it.events).any(wanted);
        assert!(has(|it| matches!(it, Event::TookGate { .. })), "{seed}");
        assert!(has(|it| matches!(it, Event::Fired { damage: Some(_), .. })), "{seed}");
        assert!(!has(|it| matches!(it, Event::Refused { reason: crate::sim::Refusal::NotThisVehicle, .. })));
    }
}
