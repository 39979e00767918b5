//! How one screen asks for another without knowing it.

use super::state::Screen;
use crate::career::{Career, Sponsor, Step};
use crate::files::Shelf;
use crate::replay::Replay;
use crate::rules::Seconds;
use crate::runner::{People, Recipe, Session};
use crate::sim::{PlayerId, Setup};
use crate::store::{Parcel, Recording};

/// Where to go, with what is needed there. A screen passes one to `Commands::queue`, and `router.rs` follows it.
/// A screen that needs nothing is opened with `Commands::set_state`.
pub(super) enum Route {
    /// A new match, and what a rematch is made from, where that is known.
    Play(Box<Setup>, Option<Recipe>),
    /// Reads the files that the match is made from. If one is at fault, it says so and the screen stays.
    PlayFromFiles(Recipe),
    /// The match that is on show, with new dice, and with any changes to its arena or its cars.
    PlayAgain,
    /// The next match of a series or a season.
    PlayNext(Box<Setup>, Option<Recipe>),
    /// A saved match, and the file that it came from.
    Resume(Box<Replay>, Option<Recording>),
    /// A career's booked match, new or under way.
    PlayBooked {
        session: Box<Session>,
        people: People,
        recording: Recording,
        sponsor: Option<&'static Sponsor>,
    },
    /// A new match from a frame of a replay.
    TakeOver {
        replay: Box<Replay>,
        frame: usize,
        player: PlayerId,
    },
    /// Leaving it leads `back_to` that screen, or else to the origin.
    Watch {
        replay: Box<Replay>,
        at: Option<Seconds>,
        back_to: Option<Screen>,
    },
    /// They play in the theater, which then leads back to the screen that is on show.
    Highlights(Box<Replay>),
    /// The coach's review.
    Review(Box<Replay>),
    /// The garage, to build a car for a career, or to refit the one at this place in its stable.
    GarageForCareer {
        career: Box<Career>,
        replaces: Option<usize>,
    },
    /// Back from there, with the step that pays for the car.
    BuyForCareer(Box<Step>),
    /// The lessons or the missions.
    Missions(Shelf),
    SetUpDuel {
        is_hot_seat: bool,
    },
    /// The hot-seat duel, between these two of a bracket.
    SetUpTie([String; 2]),
    SetUpRace,
    SetUpSeason,
    /// These two open over the screen that is on show.
    Settings,
    Help,
    /// Asks for files to open, or where to save one.
    BringFiles,
    SendFile(Parcel),
    /// Out of a match or a replay, to the origin.
    Leave,
}

impl Route {
    pub(super) fn play(setup: Setup, recipe: Option<Recipe>) -> Self {
        Self::Play(Box::new(setup), recipe)
    }

    pub(super) fn watch(replay: Replay, at: Option<Seconds>, back_to: Option<Screen>) -> Self {
        Self::Watch { replay: Box::new(replay), at, back_to }
    }
}
