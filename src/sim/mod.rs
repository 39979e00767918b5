//! The match as Bevy ECS: orders go in, and a [`Frame`] comes out of each phase.
//!
//! `schedule.rs` lists every system in the order of the rulebook; each mechanic has a module of its own.

mod aim;
mod aura;
mod blaze;
mod bombs;
mod car;
mod collision;
mod controls;
mod counters;
mod crashing;
mod crew;
mod crushing;
mod damage;
mod debris;
mod devices;
mod engine;
mod event;
mod field;
mod fire;
mod flight;
mod forecast;
mod frame;
mod gait;
mod game;
mod grip;
mod happenings;
mod hull;
mod movement;
mod mover;
mod order;
mod people;
mod piercing;
mod pits;
mod players;
mod powers;
mod race;
mod result;
mod rough;
mod rubber;
mod schedule;
mod season;
mod secrets;
mod setup;
mod sight;
mod sizing;
mod snapshot;
mod solids;
mod speed;
#[cfg(test)]
#[path = "../../tests/unit/sim/mod.rs"]
pub(crate) mod tests;
mod tires;
mod tornado;
mod traps;
mod triggers;
mod upkeep;

pub(crate) use crate::garage::CounterKind;
pub(crate) use aim::Shot;
pub(crate) use aura::Aura;
pub(crate) use bombs::Bomb;
pub(crate) use car::{CarId, CarState};
pub(crate) use controls::Controls;
pub(crate) use counters::Counter;
pub(crate) use devices::Switch;
pub(crate) use engine::Critical;
pub(crate) use event::Event;
pub(crate) use flight::Flight;
pub(crate) use forecast::{Branch, Forecast, Forecaster, Risk, Sighting, Steering};
pub(crate) use frame::{CarFrame, Frame, PersonFrame, Stride};
pub(crate) use gait::Stance;
pub(crate) use game::Match;
pub(crate) use happenings::{Cause, Item, Knockout, Trouble};
pub(crate) use hull::Gun;
pub(crate) use order::{Body, Command, Order, Refusal, Spot, Square, Target};
pub(crate) use people::doors::Shell;
pub(crate) use people::flying::banking_cost;
pub(crate) use people::hands::{Kit, LONGEST_FUSE, Wielding};
pub(crate) use people::walking::LONGEST_SPRINT;
pub(crate) use people::{Deed, Footwork, Posture, Walker, Wings};
pub(crate) use players::{Livery, Paint, Series, Style, Team};
pub(crate) use powers::{Attempt, Casting};
pub(crate) use race::{GRACE, Progress};
pub(crate) use result::{Outcome, Verdict};
pub(crate) use rubber::{Aim, Choice, Play, Prompt, Runner};
pub(crate) use season::Season;
pub(crate) use setup::{DriverKind, Entry, Scripted, Setup};
pub(crate) use snapshot::{Snapshot, State};
pub(crate) use tornado::{Tornado, TornadoId};

/// Raised whenever the same setup, seed and orders could give another hash.
pub(crate) const RULES_REVISION: u32 = 3;
