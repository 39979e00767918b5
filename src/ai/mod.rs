//! The pilot, which turns wishes into exact orders for people and AI alike, and the AI drivers.

mod driver;
mod memory;
mod pilot;
mod planning_round;
pub(crate) mod racing_line;
pub(crate) mod route;
mod speed;
mod stuck;
mod tactician;
#[cfg(test)]
mod tests;
pub(crate) mod wall_warning;

pub(crate) use driver::{Driver, Mind};
pub(crate) use memory::Memory;
pub(crate) use pilot::{Hold, Pilot};
pub(crate) use planning_round::{PlannedPath, PlanningRound};
pub(crate) use stuck::{ROOM_TO_SET_OFF, room_ahead};
pub(crate) use tactician::{Course, Map, Reasoning, Tactician, Tuning, learned};
