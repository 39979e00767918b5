//! The people who play each other at this machine: what each likes, who has beaten whom, and the evening so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Bracket, Home};
use crate::files::{FileError, STORAGE, Source};
use crate::rules::RuleSet;
use crate::runner::Lineup;
use crate::sim::{Contest, Frame, Handicap, Paint, PlayerId, Setup, Style};

const FILE: &str = "players.toml";
/// After so many hours without a match, it is another evening.
const EVENING_ENDS_AFTER: i64 = 8;
/// So many matches are known again, so that one which is resumed after a crash does not count twice.
const REMEMBERED_MATCHES: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rivals {
    format: u32,
    /// The seeds of the latest matches that were counted.
    counted: Vec<String>,
    pub players: BTreeMap<String, Regular>,
    pub tally: Tally,
    pub last: Option<LastSetUp>,
    pub bracket: Option<Bracket>,
}

/// Someone who has given a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Regular {
    pub color: Option<Paint>,
    /// Each a built-in name or a file.
    pub car: Option<String>,
    pub character: Option<String>,
    pub handicap: Handicap,
    pub controls: Option<Grip>,
    /// How many times they have beaten each other player.
    pub beat: BTreeMap<String, u32>,
    pub series_won: u32,
    pub brackets_won: u32,
}

/// What a player drives with, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grip {
    LeftKeys,
    RightKeys,
    Gamepad,
}

/// The wins of the people who are playing each other now, named or not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tally {
    pub wins: BTreeMap<String, u32>,
    /// Of the last of their matches, in hours since 1970.
    hour: i64,
}

/// The last hot-seat duel, but for what each player is remembered with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LastSetUp {
    pub names: Vec<String>,
    pub arena: Option<String>,
    pub rules: RuleSet,
    pub event: Contest,
    pub style: Style,
    pub seconds: u32,
    pub best_of: u8,
    pub equal: bool,
}

impl Default for Rivals {
    fn default() -> Self {
        let (counted, players, tally) = Default::default();
        Self { format: 1, counted, players, tally, last: None, bracket: None }
    }
}

/// "ann " is Ann.
pub(crate) fn is_the_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

/// Whether a player gave it, and not the game.
pub(crate) fn is_a_given_name(name: &str) -> bool {
    !name.trim().is_empty() && name.strip_prefix("Player ").is_none_or(|number| number.parse::<u8>().is_err())
}

fn mark(setup: &Setup) -> String {
    format!("{:016x}", setup.seed)
}

impl Rivals {
    pub(crate) fn load(home: &Home) -> Result<Self, FileError> {
        let path = home.0.join(FILE);
        if STORAGE.exists(&path) { Self::read(&Source::read(&path)?) } else { Ok(Self::default()) }
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let rivals: Self = source.parse()?;
        let plan = match &rivals.last {
            Some(LastSetUp { style: Style::SecretPlans { seconds }, .. })
                if !(1..=Style::LONGEST_PLAN).contains(seconds) =>
            {
                Err(format!("under `last`: a plan covers from 1 to {} seconds", Style::LONGEST_PLAN))
            }
            Some(last) if !(1..=Lineup::MOST_SECONDS).contains(&last.seconds) => {
                Err(format!("under `last`: a match lasts from 1 to {} seconds", Lineup::MOST_SECONDS))
            }
            _ => Ok(()),
        };
        let checked = plan.and(rivals.bracket.as_ref().map_or(Ok(()), Bracket::check));
        checked.map(|()| rivals).map_err(|cause| FileError::new(&source.label, cause))
    }

    /// Makes a change to what is stored, which another window may have added to, and returns the outcome.
    pub(crate) fn change(home: &Home, change: impl FnOnce(&mut Self)) -> Result<Self, FileError> {
        let mut changed = Self::load(home)?;
        home.update(FILE, |stored: &Self| {
            changed = stored.clone();
            change(&mut changed);
            changed.clone()
        })?;
        Ok(changed)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Regular> {
        self.players.iter().find(|it| is_the_same(it.0, name)).map(|it| it.1)
    }

    /// Someone new is added. `None` for a name that nobody gave.
    pub(crate) fn regular(&mut self, name: &str) -> Option<&mut Regular> {
        let known = self.players.keys().find(|it| is_the_same(it, name)).cloned();
        is_a_given_name(name)
            .then(|| self.players.entry(known.unwrap_or(name.trim().to_owned())).or_default())
    }

    /// How many times each has beaten the other.
    pub(crate) fn head_to_head(&self, [one, other]: [&str; 2]) -> [u32; 2] {
        [(one, other), (other, one)].map(|(winner, loser)| {
            let beaten = self.get(winner).into_iter().flat_map(|it| &it.beat);
            beaten.filter(|it| is_the_same(it.0, loser)).fold(0, |sum, it| it.1.saturating_add(sum))
        })
    }

    pub(crate) fn call_the_next_tie(&mut self) {
        self.bracket.iter_mut().for_each(|it| it.is_called = true);
    }

    pub(crate) fn has_counted(&self, setup: &Setup) -> bool {
        self.counted.contains(&mark(setup))
    }

    /// A new match may have an old one's seed, if that was given by hand.
    pub(crate) fn begin(&mut self, setup: &Setup) {
        self.counted.retain(|it| *it != mark(setup));
    }

    /// Adds a finished match between people, at an `hour` since 1970.
    pub(crate) fn count(&mut self, setup: &Setup, last: &Frame, hour: i64) {
        let Some(verdict) = last.verdict.filter(|_| setup.hot_seat().is_some() && !setup.is_practice) else {
            return;
        };
        if self.has_counted(setup) {
            return;
        }
        self.counted.push(mark(setup));
        self.counted.drain(..self.counted.len().saturating_sub(REMEMBERED_MATCHES));
        let name = |player: PlayerId| setup.name(player).to_owned();
        // In a race, the first of the people home has beaten the rest, wherever the AI came.
        let best = match setup.laps {
            Some(_) => last.finishers(setup).into_iter().find(|&it| setup.humans().any(|human| human == it)),
            None => verdict.winner,
        };
        let (winners, losers): (Vec<_>, Vec<_>) =
            setup.humans().partition(|&it| best.is_some_and(|best| setup.are_allies(it, best)));
        let names: Vec<String> = setup.humans().map(name).collect();
        self.tally.begin_for(&names, hour);
        for &winner in &winners {
            self.tally.add(&name(winner));
            for loser in losers.iter().map(|&it| name(it)).filter(|it| is_a_given_name(it)) {
                if let Some(regular) = self.regular(&name(winner)) {
                    let wins = regular.beat.entry(loser).or_default();
                    *wins = wins.saturating_add(1);
                }
            }
        }
        let is_decided = setup.laps.is_none() && !setup.series_goes_on(verdict.winner);
        for &winner in winners.iter().filter(|_| is_decided && setup.series.is_some()) {
            let regular = self.regular(&name(winner));
            regular.into_iter().for_each(|it| it.series_won = it.series_won.saturating_add(1));
        }
        if let (&[winner], Some(bracket)) =
            (&winners[..], self.bracket.as_mut().filter(|it| is_decided && it.awaits(&names)))
        {
            bracket.winners.push(name(winner));
            bracket.is_called = false;
            let champion = bracket.champion().map(str::to_owned);
            let regular = champion.and_then(|it| self.regular(&it));
            regular.into_iter().for_each(|it| it.brackets_won = it.brackets_won.saturating_add(1));
        }
    }
}

impl Tally {
    pub(crate) fn of(&self, name: &str) -> u32 {
        self.wins.iter().find(|it| is_the_same(it.0, name)).map_or(0, |it| *it.1)
    }

    /// It starts again with other people, or on another evening.
    fn begin_for(&mut self, names: &[String], hour: i64) {
        let are_the_same = self.wins.len() == names.len()
            && names.iter().all(|name| self.wins.keys().any(|it| is_the_same(it, name)));
        if !are_the_same || hour.saturating_sub(self.hour) > EVENING_ENDS_AFTER {
            self.wins = names.iter().map(|it| (it.clone(), 0)).collect();
        }
        self.hour = hour;
    }

    fn add(&mut self, name: &str) {
        let own = self.wins.iter_mut().filter(|it| is_the_same(it.0, name));
        own.for_each(|(_, wins)| *wins = wins.saturating_add(1));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::replay::Replay;
    use crate::runner::Session;
    use crate::sim::{Command, DriverKind, Order};

    /// The second of them gives up at once.
    fn won_by(names: [&str; 2], best_of: u8, seed: u64) -> Replay {
        let mut lineup = Lineup { best_of, ..Lineup::plain_duel(DriverKind::Human) };
        for (seat, name) in lineup.seats.iter_mut().zip(names) {
            (seat.driver, seat.livery.name) = (DriverKind::Human, Some(name.to_owned()));
        }
        let mut session = Session::new(Arc::new(lineup.setup(seed).unwrap()));
        session.step(vec![Order::new(PlayerId(2), Command::Concede)]);
        session.replay().clone()
    }

    fn count(home: &Home, replay: &Replay, hour: i64) -> Rivals {
        Rivals::change(home, |it| it.count(&replay.setup, replay.last(), hour)).unwrap()
    }

    #[test]
    fn each_result_is_on_disk_at_once_and_a_match_that_ends_again_after_a_kill_counts_once() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        for (names, seed) in [(["Ann", "Zoë \"Z\""], 1), (["Ann", "Zoë \"Z\""], 1), (["ann", "ZOË \"Z\""], 2)]
        {
            count(&home, &won_by(names, 1, seed), 100);
        }
        count(&home, &won_by(["Zoë \"Z\"", "Ann"], 1, 3), 101);
        let rivals = Rivals::load(&home).unwrap();
        assert_eq!(rivals.head_to_head(["Ann", "zoë \"z\""]), [2, 1]);
        assert_eq!((rivals.tally.of("Ann"), rivals.players.len()), (2, 2));
    }

    #[test]
    fn the_tally_starts_again_on_another_evening_and_counts_people_without_names() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let wins = [(1, 100), (2, 104), (3, 120)].map(|(seed, hour)| {
            let rivals = count(&home, &won_by(["", ""], 1, seed), hour);
            (rivals.tally.of("Player 1"), rivals.players.len())
        });
        assert_eq!(wins, [(1, 0), (2, 0), (1, 0)]);
    }

    #[test]
    fn only_the_next_pairs_decided_tie_moves_the_bracket_on() {
        let folder = tempfile::tempdir().unwrap();
        let (home, names) = (Home::at(folder.path()), ["Ann", "Bo", "Cy"].map(str::to_owned).to_vec());
        Rivals::change(&home, |it| it.bracket = Some(Bracket { names, ..Bracket::default() })).unwrap();
        let after =
            |names, best_of, seed| count(&home, &won_by(names, best_of, seed), 0).bracket.unwrap().winners;
        let call = || Rivals::change(&home, Rivals::call_the_next_tie).unwrap();
        assert!(after(["Cy", "Bo"], 1, 0).is_empty(), "a friendly");
        call();
        assert!(after(["Ann", "Bo"], 1, 1).is_empty() && after(["Cy", "Bo"], 3, 2).is_empty());
        assert_eq!(after(["Cy", "Bo"], 1, 3), ["Cy"]);
        call();
        assert_eq!(after(["Cy", "Ann"], 1, 4), ["Cy", "Cy"]);
        assert_eq!(Rivals::load(&home).unwrap().get("Cy").unwrap().brackets_won, 1);
    }

    #[test]
    fn a_new_match_with_an_old_seed_counts_too() {
        let (mut rivals, played) = (Rivals::default(), won_by(["Ann", "Bo"], 1, 7));
        for _ in 0..2 {
            rivals.begin(&played.setup);
            rivals.count(&played.setup, played.last(), 0);
        }
        assert_eq!(rivals.head_to_head(["Ann", "Bo"]), [2, 0]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let (home, text) = (Home::at(folder.path()), "format = 1\n[bracket]\nnames = ['Ann']\n");
        std::fs::write(folder.path().join(FILE), text).unwrap();
        let error = Rivals::change(&home, |it| it.bracket = None).unwrap_err().to_string();
        assert!(error.contains(FILE) && error.contains("from 3 to 8"), "{error}");
        assert_eq!(std::fs::read_to_string(folder.path().join(FILE)).unwrap(), text);
    }
}
