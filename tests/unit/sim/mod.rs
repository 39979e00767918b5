//! Rules proven through the real schedule.

mod arsenal;
mod combat;
mod driving;
mod people;
mod powers;
pub(crate) mod rig;
mod teams;
