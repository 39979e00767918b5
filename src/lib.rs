//! Fishtail: real-time-with-pause car combat under exact tabletop rules.
//!
//! The library's whole interface is [`run`], and for a web page `browser`; other programs use the commands and files in
//! `docs/`.

// Without the window, or without the commands, what only they use is left over.
#![cfg_attr(any(not(feature = "window"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod ai;
#[cfg(feature = "window")]
mod app;
mod arena;
#[cfg(target_family = "wasm")]
pub mod browser;
mod career;
mod character;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod files;
mod garage;
mod replay;
mod rules;
mod runner;
mod sim;
mod store;

/// Runs the command that the process was started with, and returns its exit status.
#[cfg(not(target_family = "wasm"))]
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
