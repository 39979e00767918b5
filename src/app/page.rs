//! The web page around the game, in `src/browser/page.js`: what its address asks for, its title, and its troubles.

use bevy::prelude::*;

use super::garage::Delivery;
use super::player::Player;
use super::render::Darkroom;
use super::route::Route;
use super::state::Screen;
use crate::garage::Design;
use crate::replay::Replay;
use crate::rules::Seconds;

mod js {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./page.js")]
    extern "C" {
        /// The path at which storage holds it.
        #[wasm_bindgen(js_name = linkedReplay)]
        pub(super) fn linked_replay() -> Option<String>;
        #[wasm_bindgen(js_name = linkedSecond)]
        pub(super) fn linked_second() -> Option<f32>;
        #[wasm_bindgen(js_name = takeLinkedCar)]
        pub(super) fn take_linked_car() -> Option<String>;
        /// Takes the loading screen away, and names the tab.
        pub(super) fn show(title: &str);
    }

    #[wasm_bindgen(raw_module = "./trouble.js")]
    extern "C" {
        #[wasm_bindgen(js_name = takeTrouble)]
        pub(super) fn take_trouble() -> Option<String>;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (pass_on_trouble, name_the_tab));
    follow_the_link(app.world_mut());
}

fn follow_the_link(world: &mut World) {
    let mut player = world.resource_mut::<Player>();
    let replay = js::linked_replay().and_then(|file| player.report(Replay::read(file.as_ref())));
    let design = js::take_linked_car().and_then(|code| player.report(Design::from_code(&code)));
    if let Some(replay) = replay {
        Route::watch(replay, js::linked_second().map(Seconds), None).apply(world);
    } else if design.is_some() {
        world.resource_mut::<NextState<Screen>>().set(Screen::Garage);
    }
    world.insert_resource(Delivery(design));
}

fn pass_on_trouble(mut player: ResMut<Player>) {
    if let Some(trouble) = js::take_trouble() {
        player.trouble =
            Some(player.trouble.take().into_iter().chain([trouble]).collect::<Vec<_>>().join("\n"));
    }
}

fn name_the_tab(screen: Res<State<Screen>>, darkroom: Darkroom, mut named: Local<Option<Screen>>) {
    if darkroom.readiness.is_ready() && named.replace(**screen) != Some(**screen) {
        js::show(match **screen {
            Screen::Match => "Fishtail · Match",
            Screen::Watch | Screen::Review => "Fishtail · Replay",
            Screen::Garage | Screen::DiceGarage => "Fishtail · Garage",
            Screen::Careers | Screen::Career => "Fishtail · Career",
            Screen::Library => "Fishtail · Replays and saves",
            _ => "Fishtail",
        });
    }
}
