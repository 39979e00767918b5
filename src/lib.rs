#![allow(dead_code, unused_imports)]
mod arena;
mod character;
mod files;
mod garage;
mod rules;
mod sim;
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
