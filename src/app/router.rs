//! Follows each [`Route`]: the one place that knows how every screen is opened.

use std::sync::Arc;

use bevy::prelude::*;

use super::live::Live;
use super::player::Player;
use super::route::Route;
use super::screens::{Draft, Kind, MissionList, NewDrivers};
use super::state::{Origin, Screen};
use super::theater::Theater;
use super::{career, coach, garage, help, settings, transfer};
use crate::replay::Replay;
use crate::runner::{People, Recipe, Session};
use crate::sim::{PlayerId, Setup};
use crate::store::{Recorder, Recording, Rivals};

impl Command for Route {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self {
            Self::Play(setup, recipe) => play(world, *setup, recipe),
            Self::PlayFromFiles(recipe) => play_from_files(world, recipe),
            Self::PlayAgain => play_again(world),
            Self::PlayNext(next, recipe) => play_next(world, *next, recipe),
            Self::Resume(saved, from) => resume(world, *saved, from),
            Self::PlayBooked { session, people, recording, sponsor } => {
                enter_match(world, *session, people, Some(recording));
                world.resource_mut::<Live>().sponsor = sponsor;
            }
            Self::TakeOver { replay, frame, player } => take_over(world, &replay, frame, player),
            Self::Watch { replay, at, back_to } => {
                world.insert_resource(Theater::new(*replay, at).leading_back_to(back_to));
                show(world, Screen::Watch);
            }
            Self::Highlights(replay) => {
                let came_from = *world.resource::<State<Screen>>().get();
                let mut theater = Theater::new(*replay, None).leading_back_to(Some(came_from));
                theater.show_highlights(true);
                world.insert_resource(theater);
                show(world, Screen::Watch);
            }
            Self::Review(replay) => review(world, *replay),
            Self::GarageForCareer { career, replaces } => {
                garage::open_for_career(world, *career, replaces);
                show(world, Screen::Garage);
            }
            Self::BuyForCareer(step) => {
                career::take(*step).apply(world);
                show(world, Screen::Career);
            }
            Self::Missions(shelf) => {
                world.insert_resource(MissionList::of(shelf));
                show(world, Screen::Missions);
            }
            Self::SetUpDuel { is_hot_seat } => set_up(world, |draft, rivals| {
                draft.set_duel(is_hot_seat);
                draft.recall_the_last(rivals);
            }),
            Self::SetUpTie(names) => set_up(world, |draft, rivals| {
                draft.set_duel(true);
                draft.recall_the_last(rivals);
                draft.seat_people(&names, rivals);
            }),
            Self::SetUpRace => set_up(world, |draft, _| draft.set_kind(Kind::Race)),
            Self::SetUpSeason => set_up(world, |draft, _| draft.set_kind(Kind::Season)),
            Self::Settings => {
                world.init_resource::<settings::Sheet>();
            }
            Self::Help => world.resource_mut::<help::IsOpen>().0 = true,
            Self::BringFiles => transfer::ask_for_files(world),
            Self::SendFile(parcel) => transfer::send(world, parcel),
            Self::Leave => {
                let Origin(screen) = *world.resource::<Origin>();
                show(world, screen);
            }
        }
    }
}

fn show(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
}

fn set_up(world: &mut World, choose: impl FnOnce(&mut Draft, &Rivals)) {
    let rivals = world.resource::<Player>().rivals.clone();
    choose(&mut world.resource_mut::<Draft>(), &rivals);
    show(world, Screen::SetUp);
}

fn play(world: &mut World, setup: Setup, recipe: Option<Recipe>) {
    enter_match(world, Session::new(Arc::new(setup)), People::default(), None);
    world.resource_mut::<Live>().recipe = recipe;
}

fn play_from_files(world: &mut World, recipe: Recipe) {
    if let Some(setup) = world.resource_mut::<Player>().report(recipe.setup(rand::random())) {
        play(world, setup, Some(recipe));
    }
}

fn play_again(world: &mut World) {
    let live = world.resource::<Live>();
    let setup = &live.session.replay().setup;
    match live.recipe.clone().filter(|_| setup.season.is_none()) {
        Some(recipe) => play_from_files(world, recipe),
        None => {
            let rematch = setup.rematch(rand::random());
            play(world, rematch, None);
        }
    }
}

fn play_next(world: &mut World, next: Setup, recipe: Option<Recipe>) {
    if NewDrivers::are_needed_in(&next) {
        world.insert_resource(NewDrivers(next));
        show(world, Screen::NewDrivers);
    } else {
        play(world, next, recipe);
    }
}

fn resume(world: &mut World, saved: Replay, from: Option<Recording>) {
    if let Some(next) = saved.next_in_series(rand::random()) {
        play_next(world, next, None);
    } else if let Some((session, people)) = Session::resume(saved) {
        enter_match(world, session, people, from);
    }
}

fn take_over(world: &mut World, replay: &Replay, frame: usize, taken: PlayerId) {
    let taken = Session::take_over(replay, frame, taken).map_err(|why| format!("This replay {why}."));
    if let Some(session) = world.resource_mut::<Player>().report(taken) {
        // It is practice, and no part of a career.
        if *world.resource::<Origin>() == Origin(Screen::Career) {
            world.insert_resource(Origin::default());
        }
        enter_match(world, session, People::default(), None);
    }
}

/// `people` and `from` are those of a match that is being resumed.
fn enter_match(world: &mut World, session: Session, people: People, from: Option<Recording>) {
    if *world.resource::<Origin>() == Origin(Screen::Library) {
        world.insert_resource(Origin::default());
    }
    let is_a_trial = *world.resource::<Origin>() == Origin(Screen::Garage);
    let home = world.resource::<Player>().home.clone().filter(|_| !is_a_trial);
    let mut live = Live::new(session, people, home.map(|home| Recorder::new(home, from.as_ref())));
    if let Some(earlier) = world.get_resource::<Live>() {
        live.keep_devices_of(earlier);
        live.skip_briefing_after(earlier);
    }
    world.insert_resource(live);
    show(world, Screen::Match);
}

fn review(world: &mut World, replay: Replay) {
    let came_from = *world.resource::<State<Screen>>().get();
    let behind = match came_from {
        Screen::Watch => world.resource::<Theater>().way_back(),
        other => Some(other),
    };
    world.insert_resource(coach::Study::new(replay, came_from, behind));
    show(world, Screen::Review);
}
