//! Who is playing: names, colors and teams, how people share the machine, and the series so far.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::character::rested;
use crate::garage::Vehicle;
use crate::rules::Points;
use crate::sim::{DriverKind, Entry, Frame, PlayerId, Setup, Wear};

/// From the start of one match of a series to the next.
const BETWEEN_MATCHES: Duration = Duration::from_hours(4);

/// What was chosen for a car beyond its design.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Livery {
    /// The player's; without one, the car goes by its design's name.
    pub name: Option<String>,
    pub paint: Option<Paint>,
    pub team: Option<Team>,
    #[serde(skip_serializing_if = "Handicap::is_none")]
    pub handicap: Handicap,
}

/// What a stronger player gives away in a duel, so that a weaker one has a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Handicap {
    #[default]
    None,
    Light,
    Heavy,
}

/// One of the car colors, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Paint(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
pub(crate) enum Team {
    A,
    B,
    C,
    D,
}

/// How several people share one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Style {
    /// Each in turn plans so many seconds, unseen.
    SecretPlans {
        seconds: u8,
    },
    SideBySide,
}

/// Matches are played until one side has won more than half of `best_of`. Draws are played again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Series {
    pub best_of: u8,
    /// Of each match before this one.
    pub winners: Vec<Option<PlayerId>>,
    /// Whether mutants start each match with only the endurance that has come back (POW-04).
    #[serde(default)]
    pub tiring: bool,
}

impl Handicap {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Light, Self::Heavy];

    pub(crate) fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// The percentages of its armor and of its ammunition that the car starts with.
    pub(crate) fn left(self) -> [i32; 2] {
        match self {
            Self::None => [100, 100],
            Self::Light => [55, 50],
            Self::Heavy => [20, 15],
        }
    }

    pub(crate) fn wear(self, design: &Vehicle) -> Option<Wear> {
        let ([armor, ammunition], new) = (self.left(), Wear::none(design));
        let shots =
            new.shots.iter().map(|it| it.map(|shots| (shots * ammunition as u32).div_ceil(100))).collect();
        (!self.is_none()).then(|| Wear {
            armor: new.armor.map(|it| Points(it.0 * armor / 100)),
            shots,
            ..new
        })
    }
}

impl Team {
    pub(crate) const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];
}

impl Style {
    pub(crate) const LONGEST_PLAN: u8 = 3;
}

impl Default for Style {
    fn default() -> Self {
        Self::SecretPlans { seconds: Self::LONGEST_PLAN }
    }
}

impl Setup {
    pub(crate) const MOST_PEOPLE: usize = 4;

    pub(crate) fn humans(&self) -> impl Iterator<Item = PlayerId> {
        self.player_ids().filter(|player| self.entries[player.index()].driver == DriverKind::Human)
    }

    /// Whom "you" means: the only person playing.
    pub(crate) fn lone_human(&self) -> Option<PlayerId> {
        self.humans().next().filter(|_| self.humans().count() == 1)
    }

    /// `None` unless several people are playing.
    pub(crate) fn hot_seat(&self) -> Option<Style> {
        (self.humans().count() > 1).then_some(self.style)
    }

    /// Their own, or else that of the design that they entered; without a car, that of the character.
    pub(crate) fn name(&self, player: PlayerId) -> &str {
        let Entry { livery, vehicle, character, .. } = &self.entries[player.index()];
        let is_known = vehicle.is_none() && !character.name.is_empty();
        livery.name.as_deref().unwrap_or(if is_known { &character.name } else { &vehicle.name })
    }

    pub(crate) fn paint(&self, player: PlayerId) -> Paint {
        self.entries[player.index()].livery.paint.unwrap_or(Paint(player.index() as u8))
    }

    pub(crate) fn team(&self, player: PlayerId) -> Option<Team> {
        self.entries[player.index()].livery.team
    }

    /// A player is on their own side.
    pub(crate) fn are_allies(&self, one: PlayerId, other: PlayerId) -> bool {
        one == other || (self.team(one).is_some() && self.team(one) == self.team(other))
    }

    /// The first player of each side.
    pub(crate) fn sides(&self) -> impl Iterator<Item = PlayerId> {
        self.player_ids()
            .filter(|&player| self.player_ids().find(|&other| self.are_allies(player, other)) == Some(player))
    }

    /// Each side with the matches that it has won, this one's `winner` included. Empty outside a series.
    pub(crate) fn series_score(&self, winner: Option<PlayerId>) -> Vec<(PlayerId, usize)> {
        let Some(series) = &self.series else { return Vec::new() };
        let winners = || series.winners.iter().flatten().chain(&winner);
        self.sides()
            .map(|side| (side, winners().filter(|&&player| self.are_allies(side, player)).count()))
            .collect()
    }

    pub(crate) fn series_goes_on(&self, winner: Option<PlayerId>) -> bool {
        let most_wins = self.series_score(winner).into_iter().map(|(_, wins)| wins).max().unwrap_or(0);
        self.series.as_ref().is_some_and(|series| 2 * most_wins <= series.best_of.into())
    }

    /// The match after this one, unless its `winner` has taken the series. Everyone moves on one start.
    pub(crate) fn next_in_series(&self, winner: Option<PlayerId>, seed: u64) -> Option<Self> {
        let mut series = self.series.clone().filter(|_| self.series_goes_on(winner))?;
        series.winners.push(winner);
        let mut next = Self { seed, series: Some(series), ..self.clone() };
        for (entry, after) in next.entries.iter_mut().zip(self.entries.iter().cycle().skip(1)) {
            entry.start = after.start;
        }
        Some(next)
    }

    /// The same match with new dice, any series begun afresh, and no season.
    pub(crate) fn rematch(&self, seed: u64) -> Self {
        let series = self.series.clone().map(|series| Series { winners: Vec::new(), ..series });
        let entries = self
            .entries
            .iter()
            .map(|entry| Entry { endurance: None, is_replacement: false, ..entry.clone() })
            .collect();
        Self { seed, series, season: None, is_practice: false, entries, ..self.clone() }
    }

    /// In a tiring series, starts each mutant from what the `last` frame of the match before left them.
    pub(crate) fn after_a_rest(mut self, last: &Frame) -> Self {
        let is_tiring = self.series.as_ref().is_some_and(|series| series.tiring);
        for (player, entry) in self.player_ids().zip(&mut self.entries).filter(|_| is_tiring) {
            let both = last.person(player.driver()).aura.zip(entry.character.mutant.as_ref());
            entry.endurance = both.map(|(aura, it)| {
                rested(aura.endurance, it.most_endurance(), Duration::ZERO, BETWEEN_MATCHES)
            });
        }
        self
    }
}
