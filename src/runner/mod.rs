//! Sets matches up, and plays them with their drivers.

mod background;
pub(crate) mod balance;
mod blunders;
pub(crate) mod coach;
mod job;
mod lineup;
mod quick_duel;
pub(crate) mod rating;
mod recipe;
mod revisit;
mod scenario;
mod script;
mod session;
mod speeds;
mod starts;
#[cfg(test)]
mod tests;
mod thinker;
mod tournament;
#[cfg(feature = "train")]
pub(crate) mod training;
mod trial;
mod verify;

pub(crate) use job::{Desk, Job, breathe};
pub(crate) use lineup::{Lineup, Seat};
pub(crate) use quick_duel::Rung;
pub(crate) use recipe::Recipe;
pub(crate) use scenario::{Billing, billing, read_scenario};
pub(crate) use session::{People, Session};
pub(crate) use speeds::Speeds;
pub(crate) use starts::{OPEN_ARENA, needs_an_open_map};
pub(crate) use tournament::{Played, Swap, Tournament};
pub(crate) use trial::{Trial, fit_in, trial};
pub(crate) use verify::verify;
