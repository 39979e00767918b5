//! A career: a driver, a stable and a map, from Amateur Night to the title.
//!
//! A [`Step`] is a wish. [`Career::quote`] prices it or refuses it, for the screens and the autopilot alike, and
//! [`Career::take`] carries it out. A match leaves as a `Setup`, and comes back as a `Replay` to be settled.

mod autopilot;
mod bolting_on;
mod booking;
mod calendar;
mod creation;
mod exposure;
mod fame;
mod file;
mod front_page;
mod health;
mod hero;
mod hour;
mod league;
mod likeness;
mod novice;
mod offers;
mod origins;
mod owned_car;
mod pieces;
mod referee;
mod refit;
mod refusal;
mod repairs;
mod rivals;
mod road;
mod salvage;
mod scenes;
mod season;
mod settling;
mod spares;
mod sponsors;
mod stable;
mod step;
#[cfg(test)]
mod tests;
mod towns;
mod training;
mod upgrade;
mod words;

pub(crate) use autopilot::Nerve;
pub(crate) use booking::{Booking, Ride};
pub(crate) use exposure::DOSES_TO_MUTATE;
pub(crate) use front_page::FrontPage;
pub(crate) use hero::Hero;
pub(crate) use hour::Hour;
pub(crate) use league::{Division, League};
pub(crate) use likeness::Likeness;
#[cfg(test)]
pub(crate) use likeness::{Extra, Hair, Jaw};
pub(crate) use offers::{Kind, Offer};
pub(crate) use origins::{Knack, Origin};
pub(crate) use owned_car::{OwnedCar, RULES};
pub(crate) use pieces::{Aisle, Piece, take_one};
pub(crate) use referee::{Cancer, Creation, Farming, Growth, Medics, Reckoning, Referee};
pub(crate) use refusal::Refusal;
pub(crate) use repairs::Repair;
pub(crate) use rivals::Standing;
pub(crate) use road::Encounter;
pub(crate) use salvage::{Find, Salvage, State as FindState, Wreck};
pub(crate) use scenes::{Chapter, Occasion, OnShow, Scene};
pub(crate) use season::{AMATEUR_WINS, Season, Spot, Stop};
pub(crate) use spares::Spare;
pub(crate) use sponsors::{Deal, Sponsor, TIMES_FOR_THE_PRIZE};
pub(crate) use step::Step;
pub(crate) use towns::Atlas;
pub(crate) use training::Pick;
pub(crate) use words::Words;

use serde::{Deserialize, Serialize};

use crate::rules::{Dice, Dollars};

const STARTING_CASH: Dollars = Dollars(1000);

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Career {
    format: u32,
    pub referee: Referee,
    /// What its dice began from, if that was noted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub now: Hour,
    pub cash: Dollars,
    pub hero: Hero,
    /// A line for each driver who came before.
    pub forebears: Vec<String>,
    pub stable: Vec<OwnedCar>,
    #[serde(default)]
    pub spares: Vec<Spare>,
    /// Until the first event is over.
    #[serde(default)]
    pub awaits_a_car: bool,
    /// An index into the league's divisions, and the wins in it so far.
    pub division: usize,
    pub wins: u32,
    pub is_champion: bool,
    /// Whether the player has ended it without the title.
    #[serde(default)]
    pub has_given_up: bool,
    #[serde(default)]
    pub season: Season,
    #[serde(default)]
    town: String,
    pub rivals: Vec<Standing>,
    #[serde(default)]
    pub nemesis: Option<String>,
    /// This season's sponsor, and until one is signed, those who would be.
    #[serde(default)]
    pub deal: Option<Deal>,
    #[serde(default)]
    pub suitors: Vec<Deal>,
    /// What can still be entered this week.
    pub offers: Vec<Offer>,
    /// Whether arena fights go on once a driver is out of their car. `None` until the player has chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    on_foot: Option<bool>,
    /// The event that has been entered, until it is settled.
    pub booking: Option<Booking>,
    /// The name of the one that awaits an answer, and of those that have been met.
    encounter: Option<String>,
    met: Vec<String>,
    /// Those that earlier choices have set in motion, each with the week from which it can come.
    #[serde(default)]
    sequels: Vec<(u32, String)>,
    /// By how much this week's Mechanic roll succeeded, or less than 0 if it failed, until it is used.
    tinkering: Option<i32>,
    /// What has happened since the last event was entered, or the week began.
    pub news: Vec<News>,
    /// This week's results in other towns.
    #[serde(default)]
    pub elsewhere: Vec<String>,
    /// These three wait to be seen.
    #[serde(default)]
    front_page: Option<FrontPage>,
    #[serde(default)]
    salvage: Option<Salvage>,
    #[serde(default)]
    scenes: Vec<Scene>,
    #[serde(default)]
    pub story: Vec<Chapter>,
    dice: Dice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct News {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
    /// To do with mutation.
    Strange,
}

impl Career {
    /// Its driver is still to be made.
    pub(crate) fn new(referee: Referee, seed: u64) -> Self {
        let mut dice = Dice::seeded(seed);
        Self {
            format: file::FORMAT,
            referee,
            seed: Some(seed),
            now: Hour(0),
            cash: STARTING_CASH,
            hero: Hero::born(referee, 0, &mut dice),
            forebears: Vec::new(),
            stable: Vec::new(),
            spares: Vec::new(),
            awaits_a_car: true,
            has_given_up: false,
            season: Season::default(),
            town: Atlas::get().towns[0].name.clone(),
            nemesis: None,
            deal: None,
            suitors: Vec::new(),
            sequels: Vec::new(),
            elsewhere: Vec::new(),
            front_page: None,
            salvage: None,
            scenes: Vec::new(),
            story: Vec::new(),
            division: 0,
            wins: 0,
            is_champion: false,
            rivals: League::get().rivals.iter().map(Standing::fresh).collect(),
            offers: Vec::new(),
            on_foot: None,
            booking: None,
            encounter: None,
            met: Vec::new(),
            tinkering: None,
            news: Vec::new(),
            dice,
        }
    }

    pub(crate) fn division(&self) -> &'static Division {
        &League::get().divisions[self.division]
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_champion || self.has_given_up
    }

    fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        self.news.push(News { tone, text: text.into() });
    }

    /// A bill takes no more than there is, so nobody is ever in debt. Returns what was paid.
    fn charge(&mut self, bill: Dollars) -> Dollars {
        let paid = bill.min(self.cash);
        self.cash -= paid;
        paid
    }
}
