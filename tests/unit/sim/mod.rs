//! Rules proven through the real schedule.

mod arsenal;
mod combat;
mod driving;
mod mutations;
mod people;
mod powers;
mod racing;
pub(crate) mod rig;
mod rubber;
mod teams;
