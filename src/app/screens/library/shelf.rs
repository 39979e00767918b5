//! What the library knows of each recording, and which of them a search shows.

use std::collections::BTreeMap;

use crate::files::FileError;
use crate::replay::Replay;
use crate::replay::narration::{result_in_brief, season_score, series_score};
use crate::rules::Seconds;
use crate::sim::{PlayerId, Setup};
use crate::store::{Recording, is_a_given_name, is_the_same};

/// A match that was left sooner than this had hardly begun.
const HARDLY_BEGUN: Seconds = Seconds(10.0);
const PLAY_NEXT: &str = "Play next";

pub(super) struct Row {
    pub recording: Recording,
    pub summary: Result<Summary, FileError>,
}

pub(super) struct Summary {
    pub arena: String,
    pub cars: String,
    pub result: String,
    /// What going on from it is called, if that can be done.
    next_step: Option<&'static str>,
    was_followed: bool,
    mode: Mode,
    /// Those who gave their names.
    pub people: Vec<String>,
    is_a_stub: bool,
    /// In a series or a season, how many matches came before it.
    round: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
pub(super) enum Mode {
    Duels,
    #[display("Hot-seat")]
    HotSeat,
    Races,
    Missions,
}

#[derive(Default)]
pub(super) struct Filter {
    pub search: String,
    pub mode: Option<Mode>,
    pub person: Option<String>,
    pub shows_stubs: bool,
}

impl Mode {
    pub(super) const ALL: [Self; 4] = [Self::Duels, Self::HotSeat, Self::Races, Self::Missions];
}

impl Summary {
    pub(super) fn onward(&self) -> Option<&'static str> {
        self.next_step.filter(|&it| !self.was_followed || it != PLAY_NEXT)
    }

    pub(super) fn of(replay: Replay) -> Self {
        let (setup, last) = (&replay.setup, replay.last());
        let scores = [series_score(setup, last.verdict.and_then(|it| it.winner)), season_score(setup, last)];
        let result: Vec<String> =
            [result_in_brief(setup, last)].into_iter().chain(scores.into_iter().flatten()).collect();
        let series = setup.series.as_ref().map(|it| it.winners.len());
        let has_a_past = series.is_some_and(|it| it > 0) || setup.season.is_some();
        let names = setup.humans().filter_map(|it| setup.entry(it).livery.name.clone());
        Self {
            arena: setup.arena.name.clone(),
            cars: setup.player_ids().map(|it| entrant(setup, it)).collect::<Vec<_>>().join(", "),
            result: result.join(" · "),
            was_followed: false,
            next_step: replay.can_go_on().then_some(if replay.bookmark.is_some() {
                "Resume"
            } else {
                PLAY_NEXT
            }),
            mode: match (&setup.mission, setup.laps, setup.hot_seat()) {
                (Some(_), ..) => Mode::Missions,
                (_, Some(_), _) => Mode::Races,
                (.., Some(_)) => Mode::HotSeat,
                _ => Mode::Duels,
            },
            people: names.filter(|it| is_a_given_name(it)).collect(),
            round: series.or(setup.season.as_ref().map(|it| it.results.len())).filter(|_| !setup.is_practice),
            is_a_stub: last.verdict.is_none() && last.end() < HARDLY_BEGUN && !has_a_past,
        }
    }
}

impl Row {
    /// A match whose next one has been played leads to no other. The `rows` are newest first.
    pub(super) fn close_those_that_were_followed(rows: &mut [Self]) {
        let mut later: BTreeMap<Vec<String>, usize> = BTreeMap::new();
        for summary in rows.iter_mut().flat_map(|it| &mut it.summary) {
            let Some(round) = summary.round else { continue };
            // A season's grid changes from race to race.
            let mut field: Vec<String> = summary.cars.split(", ").map(str::to_owned).collect();
            field.sort();
            summary.was_followed = later.insert(field, round) == Some(round + 1);
        }
    }

    /// One that the player has named is never that.
    pub(super) fn is_a_stub(&self) -> bool {
        self.recording.title().is_none() && self.summary.as_ref().is_ok_and(|it| it.is_a_stub)
    }

    pub(super) fn date(&self) -> String {
        date(&self.recording)
    }
}

impl Filter {
    /// Every word of the search has to be somewhere in the row.
    pub(super) fn shows(&self, row: &Row) -> bool {
        let summary = row.summary.as_ref().ok();
        let about = summary.map(|it| format!("{} {} {}", it.result, it.arena, it.cars)).unwrap_or_default();
        let text =
            format!("{} {} {about}", row.recording.title().unwrap_or_default(), row.date()).to_lowercase();
        let has_played =
            |name: &String| summary.is_some_and(|it| it.people.iter().any(|it| is_the_same(it, name)));
        (self.shows_stubs || !row.is_a_stub())
            && self.mode.is_none_or(|mode| summary.is_some_and(|it| it.mode == mode))
            && self.person.as_ref().is_none_or(has_played)
            && self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

fn entrant(setup: &Setup, player: PlayerId) -> String {
    let (name, design) = (setup.name(player), &setup.entry(player).vehicle.name);
    if name == design { name.to_owned() } else { format!("{name} ({design})") }
}

pub(super) fn date(recording: &Recording) -> String {
    jiff::Zoned::try_from(recording.stamp.written())
        .map_or(String::new(), |when| when.strftime("%b %-d, %Y, %H:%M").to_string())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::runner::{Lineup, Session};
    use crate::sim::DriverKind;

    #[test]
    fn a_search_finds_every_word_in_any_case_and_a_stub_waits_to_be_asked_for() {
        let mut lineup = Lineup { seconds: 1, ..Lineup::plain_duel(DriverKind::Human) };
        (lineup.seats[1].driver, lineup.seats[1].livery.name) = (DriverKind::Human, Some("Zoë".to_owned()));
        let session = || Session::new(Arc::new(lineup.setup(0).unwrap()));
        let recording = Recording::named("2026-01-02_03-04-05.fishtail");
        let rows = [session().played_out(), session().replay().clone()]
            .map(|it| Row { recording: recording.clone(), summary: Ok(Summary::of(it)) });
        let shown = |filter: Filter| rows.each_ref().map(|it| filter.shows(it));
        assert_eq!(shown(Filter::default()), [true, false]);
        assert_eq!(
            shown(Filter { shows_stubs: true, search: "ZOË bull".to_owned(), ..Filter::default() }),
            [true; 2]
        );
        assert_eq!(shown(Filter { search: "zoë foundry".to_owned(), ..Filter::default() }), [false; 2]);
        assert_eq!(shown(Filter { mode: Some(Mode::Races), ..Filter::default() }), [false; 2]);
        let hers = Filter { mode: Some(Mode::HotSeat), person: Some("zoë".to_owned()), ..Filter::default() };
        assert_eq!(shown(hers), [true, false]);
    }

    #[test]
    fn only_the_latest_match_of_a_series_leads_to_the_next() {
        let lineup = Lineup { seconds: 1, best_of: 5, ..Lineup::plain_duel(DriverKind::Human) };
        let first = Session::new(Arc::new(lineup.setup(0).unwrap())).played_out();
        let second = Session::new(Arc::new(first.next_in_series(1).unwrap())).played_out();
        let recording = Recording::named("a.fishtail");
        // The oldest is of another series, which was left after its first match.
        let mut rows = [second, first.clone(), first]
            .map(|it| Row { recording: recording.clone(), summary: Ok(Summary::of(it)) });
        Row::close_those_that_were_followed(&mut rows);
        assert_eq!(rows.map(|it| it.summary.unwrap().onward()), [Some(PLAY_NEXT), None, Some(PLAY_NEXT)]);
    }
}
