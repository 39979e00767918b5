//! The way in from a web page. The page itself is the other files of this folder.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::replay::Replay;
use crate::runner::{self, Session};

/// As `fishtail verify`: throws unless the recording's orders come out as recorded.
#[wasm_bindgen]
pub fn verify(recording: &[u8]) -> Result<(), String> {
    runner::verify(&Replay::from_bytes(recording)?).map_err(|mismatch| mismatch.to_string())
}

/// As `fishtail sim --record`: the AI plays a recording's match afresh, with the same dice.
#[wasm_bindgen]
pub fn simulate(recording: &[u8]) -> Result<Vec<u8>, String> {
    Ok(Session::new(Replay::from_bytes(recording)?.setup).played_out().to_bytes())
}

/// Returns once the game has begun.
#[wasm_bindgen]
pub fn play() -> Result<(), String> {
    crate::app::run(crate::app::Opening::Menu)
}
