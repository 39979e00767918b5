//! Rules proven through the real schedule.

mod arsenal;
mod combat;
mod driving;
pub(crate) mod rig;
mod teams;
