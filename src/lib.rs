//! Fishtail: real-time-with-pause car combat under exact tabletop rules.
//!
//! The library's whole interface is [`run`]; other programs use the commands and files in `docs/`.

// Without the window, what only the window uses is left over.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod ai;
#[cfg(feature = "window")]
mod app;
mod arena;
mod career;
mod character;
mod cli;
mod files;
mod garage;
mod replay;
mod rules;
mod runner;
mod sim;
mod store;

/// Runs the command that the process was started with, and returns its exit status.
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
