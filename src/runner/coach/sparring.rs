//! A design against the stock cars of its division, with veterans in both.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::garage::Vehicle;
use crate::replay::narration::undoing;
use crate::rules::{RuleSet, Rules};
use crate::runner::rating::Tally;
use crate::runner::trial::{duel_of, peers};
use crate::runner::{Desk, Job, Lineup, Session};
use crate::sim::{DriverKind, PlayerId};

const ARENAS: [&str; 3] = ["bullring", "foundry", "cold-storage"];

#[derive(Clone, Default)]
pub(crate) struct Sparring {
    /// By the name of each rival.
    pub records: BTreeMap<String, Tally>,
    undoings: BTreeMap<String, usize>,
}

impl Sparring {
    pub(crate) const MATCHES: usize = 120;

    pub(crate) fn start(vehicle: Vehicle, rules: RuleSet) -> Job<Self> {
        let begun = Arc::new(AtomicUsize::new(0));
        Job::share(Self::default(), async move |desk| {
            let numbers = std::iter::repeat_with(|| begun.fetch_add(1, Ordering::Relaxed));
            spar(&vehicle, rules, numbers.take_while(|&it| it < Self::MATCHES), desk).await;
        })
    }

    pub(crate) fn overall(&self) -> Tally {
        self.records.values().copied().sum()
    }

    /// What it lost to and how often, the commonest first.
    pub(crate) fn undoings(&self) -> Vec<(&str, usize)> {
        let mut all: Vec<_> = self.undoings.iter().map(|(cause, &count)| (cause.as_str(), count)).collect();
        all.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        all
    }
}

/// Plays the matches with these numbers.
pub(super) async fn spar(
    vehicle: &Vehicle,
    rules: RuleSet,
    numbers: impl Iterator<Item = usize>,
    desk: &Desk<Sparring>,
) {
    let peers = peers(vehicle, rules);
    for number in numbers {
        let (round, rival) = (number / peers.len(), &peers[number % peers.len()]);
        let own = PlayerId::from_index(round % 2);
        let arena = Some(ARENAS[round / 2 % ARENAS.len()].to_owned());
        let lineup = Lineup { rules: Rules::Phased(rules), arena, ..Lineup::plain_duel(DriverKind::Veteran) };
        let Ok(setup) = duel_of(lineup, vehicle, own, rival, number as u64) else { continue };
        let name = setup.entries[1 - own.index()].vehicle.name.clone();
        let mut session = Session::unproven(Arc::new(setup));
        let won = session.finish_in_the_background().await.winner == Some(own);
        let mut sparring = desk.results();
        sparring.records.entry(name).or_default().count(won);
        if !won {
            *sparring
                .undoings
                .entry(undoing(&session.replay().setup, &session.replay().frames, own))
                .or_default() += 1;
        }
    }
}
