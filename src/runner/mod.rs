//! Sets matches up, and plays them with their drivers.

mod lineup;
mod scenario;
mod script;
mod session;
#[cfg(test)]
#[path = "../../tests/unit/runner.rs"]
mod tests;
mod trial;
mod verify;

pub(crate) use lineup::{Lineup, Seat};
pub(crate) use scenario::{about_scenario, read_scenario};
pub(crate) use session::{People, Session};
pub(crate) use trial::{Trial, trial};
pub(crate) use verify::verify;
