//! Transfers in a browser: the page picks, takes drops and downloads, in `src/browser/transfer.js`.

use bevy::prelude::*;

use crate::app::player::Player;
use crate::app::state::Step;
use crate::store::{Home, Incoming, Parcel};

mod js {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./transfer.js")]
    extern "C" {
        #[wasm_bindgen(js_name = askForFiles)]
        pub(super) fn ask_for_files();
        /// The paths at which storage holds the files that have come in, until more do.
        #[wasm_bindgen(js_name = takeArrivals)]
        pub(super) fn take_arrivals() -> Vec<String>;
        pub(super) fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = linkToCar)]
        pub(super) fn link_to_car(code: &str) -> String;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_arrivals.after(Step::Keys).before(Step::Play));
}

pub(crate) fn ask_for_files(_: &mut World) {
    js::ask_for_files();
}

pub(crate) fn send(world: &mut World, parcel: Parcel) {
    js::download(&parcel.name, &parcel.bytes);
    world.resource_mut::<Player>().news = Some(format!("{} is in your downloads.", parcel.name));
}

/// Returns its name, and where it is.
pub(crate) fn keep_film(film: &Parcel, _: Option<&Home>) -> Result<[String; 2], String> {
    js::download(&film.name, &film.bytes);
    Ok([film.name.clone(), "your downloads".to_owned()])
}

pub(crate) fn link_to_car(code: &str) -> Option<String> {
    Some(js::link_to_car(code))
}

fn take_arrivals(world: &mut World) {
    let files = Incoming::in_order(js::take_arrivals());
    if !files.is_empty() {
        super::receive(world, files);
    }
}
