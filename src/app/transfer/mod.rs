//! Files that come into the game, by a picker or a drop, and those that leave it.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

pub(super) use platform::{ask_for_files, keep_film, link_to_car, send};

use bevy::prelude::*;

use super::garage;
use super::player::Player;
use super::route::Route;
use super::state::{Origin, Screen};
use crate::files::{FileKind, in_words, sentence};
use crate::store::{Arrival, Imported, Incoming};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(platform::plugin);
}

/// Goes on past a bad file, so that one message reports them all.
fn receive(world: &mut World, files: Vec<Incoming>) {
    let home = world.resource::<Player>().home.clone();
    let (mut news, mut troubles, mut route) = (Vec::new(), Vec::new(), None);
    for file in files {
        match file.take_in(home.as_ref()) {
            Ok(Arrival::Replay(replay)) => route = Some(Route::Watch { replay, at: None, back_to: None }),
            Ok(Arrival::Turn(saved, recording)) => route = Some(Route::Resume(saved, recording)),
            Ok(Arrival::PlayedTurn(saved, recording)) => {
                news.push(
                    "That file is no newer than your own game, so here is the game as it stands.".to_owned(),
                );
                route = Some(Route::Resume(saved, Some(recording)));
            }
            Ok(Arrival::Kept(kind, name)) => news.push(format!("{name} is now {}.", whereabouts(kind))),
            Ok(Arrival::Companion) => {
                news.push("A tileset or a template is now with your arenas.".to_owned())
            }
            Ok(Arrival::Backup(imported)) => {
                super::input::reload_the_player(world);
                news.push(import_in_words(&imported));
            }
            Err(error) => troubles.push(error.to_string()),
        }
    }
    let mut player = world.resource_mut::<Player>();
    player.news = (!news.is_empty()).then(|| news.join("\n"));
    player.trouble = (!troubles.is_empty()).then(|| troubles.join("\n")).or(player.trouble.take());
    match route {
        Some(route) if garage::may_be_left(world) => {
            world.insert_resource(Origin(Screen::Library));
            route.apply(world);
        }
        _ => list_afresh(world),
    }
}

/// These screens read the player's files as they open.
fn list_afresh(world: &mut World) {
    use Screen::{Careers, Characters, DiceGarage, Library, Menu, SetUp};
    if let screen @ (Menu | SetUp | Careers | DiceGarage | Characters | Library) =
        *world.resource::<State<Screen>>().get()
    {
        world.resource_mut::<NextState<Screen>>().set(screen);
    }
}

fn whereabouts(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Design => "among your cars, in the garage and in set-up",
        FileKind::DiceCar => "in the dice garage",
        FileKind::Character => "among your characters",
        FileKind::Arena => "among your maps, in set-up",
        FileKind::Scenario => "among the missions",
        FileKind::Career => "among your careers",
        _ => "among your files",
    }
}

fn import_in_words(Imported { added, known, set_aside }: &Imported) -> String {
    let folders = added.iter().map(|(folder, count)| match folder.as_str() {
        "" => format!("Settings and records: {count}\n"),
        _ => format!("{}: {count}\n", sentence(in_words(folder))),
    });
    let heading = if added.is_empty() { "The backup holds nothing new." } else { "New from the backup:" };
    let mut words =
        format!("{heading}\n{}Here already: {known}. Nothing was replaced.", folders.collect::<String>());
    if !set_aside.is_empty() {
        words += &format!(
            "\nYou had your own of these, which stay in use, with any new progress, settings and players added: {}.",
            set_aside.join(", ")
        );
    }
    words
}
