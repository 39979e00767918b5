//! The newspaper that ends each week.

use serde::{Deserialize, Serialize};

use super::booking::HERO;
use super::fame::Deeds;
use super::words::{Words, fill};
use super::{Career, Kind, League, Offer};
use crate::replay::narration::{deciding_moment, name, ordinal};
use crate::replay::{Kill, Replay};
use crate::rules::Points;
use crate::sim::Event;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FrontPage {
    pub headline: String,
    pub story: String,
    /// Who says what.
    pub quote: Option<(String, String)>,
    /// The league's points and names, as the week left them.
    pub table: Vec<(u32, String)>,
    /// That of the match, by which its recording is known. `None` for a week without one.
    pub seed: Option<u64>,
}

/// What a headline leads with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Angle {
    Death,
    Champion,
    Challenger,
    MissionDone,
    MissionFailed,
    Race,
    Slaughter,
    Kill,
    Points,
    Quit,
    Wrecked,
    Beaten,
    Hospital,
    Absent,
}

impl Career {
    /// `place` is counted from 0.
    pub(super) fn print_the_match(
        &mut self,
        offer: &Offer,
        replay: &Replay,
        deeds: Deeds,
        place: usize,
        kills: &[Kill],
    ) {
        let (setup, own_end) = (&replay.setup, kills.iter().find(|it| it.victim == HERO));
        let angle = match (offer.kind, deeds.won) {
            _ if self.hero.fate.is_some() => Angle::Death,
            (Kind::Final, true) => Angle::Champion,
            (Kind::Mission, true) => Angle::MissionDone,
            (Kind::Mission, false) => Angle::MissionFailed,
            (Kind::Race, true) => Angle::Race,
            (_, true) => [Angle::Points, Angle::Kill, Angle::Slaughter][deeds.kills.min(2) as usize],
            _ if deeds.quit => Angle::Quit,
            _ if own_end.is_some_and(|it| it.by.is_some()) => Angle::Wrecked,
            (Kind::Final, false) => Angle::Challenger,
            _ => Angle::Beaten,
        };
        let winner = replay.last().verdict.and_then(|it| it.winner);
        let other = match deeds.won {
            true => kills.iter().rfind(|it| it.by == Some(HERO)).map(|it| it.victim),
            false => own_end.and_then(|it| it.by).filter(|_| !deeds.quit).or(winner),
        };
        let other = other.filter(|&it| !setup.are_allies(it, HERO)).map(|it| setup.name(it).to_owned());
        let other = other.or(offer.entrants.last().map(|it| it.character.name.clone())).unwrap_or_default();

        let taken: Points = replay.frames.iter().flat_map(|it| it.events_of(HERO)).map(Event::lost).sum();
        let own = &self.hero.character.name;
        let end = match own_end.filter(|_| kills.last().is_some_and(|it| it.victim != HERO)) {
            None => None,
            Some(_) if deeds.quit => Some(format!("{own} had given up by then.")),
            Some(Kill { by: Some(by), .. }) => {
                Some(format!("{own} had been knocked out by {}.", name(setup, *by)))
            }
            Some(_) => Some(format!("{own} had crashed out.")),
        };
        let outcome = match winner {
            _ if deeds.won => Some(format!("{own} won.")),
            Some(winner) if setup.sides().count() > 2 => {
                Some(format!("{} won, and {own} came {}.", name(setup, winner), ordinal(place)))
            }
            _ => None,
        };
        let damage = format!("{own} dealt {} damage and took {taken}.", replay.last().record(HERO).dealt);
        let story = [Some(deciding_moment(setup, &replay.frames)), end, outcome, Some(damage)];
        let story = story.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let lines = League::rival(&other).map(|it| &it.lines).filter(|_| angle != Angle::Death);
        let meetings: u32 = self.standing(&other).map_or(1, |it| it.against_you.iter().sum());
        let line = lines.map(|it| if deeds.won { it.lost.clone() } else { it.won.clone() });
        let line =
            line.map(|usual| self.greeting(&other).filter(|_| meetings.is_multiple_of(2)).unwrap_or(usual));
        let quote = line.map(|it| (other.clone(), it));
        let headline = self.headline(angle, &other);
        self.chronicle(format!("{headline}."));
        self.front_page =
            Some(FrontPage { headline, story, quote, table: self.places(), seed: Some(offer.seed) });
    }

    pub(super) fn print_a_week_off(&mut self) {
        let (is_ill, leader) = (self.hero.ailing.wounds.any(), self.table()[0]);
        let story = format!(
            "The league has moved on without {}. {} leads the table with {} points.",
            self.hero.character.name, leader.name, leader.points
        );
        let headline = self.headline(if is_ill { Angle::Hospital } else { Angle::Absent }, &leader.name);
        let quote = self.greeting(&leader.name).map(|line| (leader.name.clone(), line));
        self.front_page = Some(FrontPage { headline, story, quote, table: self.places(), seed: None });
    }

    fn headline(&self, angle: Angle, rival: &str) -> String {
        let all = &Words::get().headlines[&angle];
        let values = [("name", &*self.hero.character.name), ("rival", rival), ("town", &self.town)];
        fill(&all[(self.hero.record[0] + self.hero.record[1]) as usize % all.len()], &values)
    }
}
