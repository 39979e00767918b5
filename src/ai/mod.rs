//! The pilot, which turns wishes into exact orders for people and AI alike, and the AI drivers.

mod back_out;
pub(crate) mod escape;
mod gunnery;
mod pilot;
pub(crate) mod route;
#[cfg(test)]
#[path = "../../tests/unit/ai/mod.rs"]
mod tests;
mod veteran;

pub(crate) use gunnery::Gunnery;
pub(crate) use pilot::{Hold, Pilot};
pub(crate) use veteran::Veteran;

use crate::sim::{Frame, Order, Snapshot};

/// An AI that plays one car. It is shown only what its seat may know.
pub(crate) trait Driver: Send + Sync {
    fn orders(&mut self, seen: &Snapshot) -> Vec<Order>;
    fn observe(&mut self, frame: &Frame);
}
