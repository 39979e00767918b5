//! The match as Bevy ECS: orders go in, and a [`Frame`] comes out of each phase.
//!
//! `schedule.rs` lists every system in the order of the rulebook; each folder is a chapter of it.

mod burning_rubber;
mod collisions;
mod damage;
mod driving;
mod flying;
mod forecast;
mod game;
mod in_order;
mod modes;
mod mutations;
mod people;
mod powers;
mod prospects;
mod schedule;
mod state;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod upkeep;
mod weapons;

pub(crate) use crate::garage::CounterKind;
pub(crate) use burning_rubber::{Aim, Choice, DiceCarState, PieceFall, Play, Prompt};
pub(crate) use damage::engines::Critical;
pub(crate) use damage::hull::Gun;
pub(crate) use damage::vitality::{Vitality, Weakness};
pub(crate) use driving::controls::Controls;
pub(crate) use driving::gait::{Gait, Stance};
pub(crate) use driving::placement::{Placement, Trailer};
pub(crate) use forecast::{Branch, Forecast, Forecaster, Risk, Sighting, Steering};
pub(crate) use game::Match;
pub(crate) use modes::gates::{Contest, LitGates};
pub(crate) use modes::mission::{Failure, Goal, Mission, Standing, Task, Zone};
pub(crate) use modes::race::{GRACE, Progress};
pub(crate) use modes::season::Season;
pub(crate) use modes::winning::{Outcome, Verdict};
pub(crate) use mutations::toll::Toll;
pub(crate) use people::crew::PersonState;
pub(crate) use people::doors::Shell;
pub(crate) use people::flight::banking_cost;
pub(crate) use people::gear::{Kit, LONGEST_FUSE, Wielding};
pub(crate) use people::walking::LONGEST_SPRINT;
pub(crate) use people::{Deed, Footwork, Posture, Walker, Wings};
pub(crate) use powers::casting::{Attempt, Casting};
pub(crate) use powers::lasting_powers::Aura;
pub(crate) use powers::tornado::{Tornado, TornadoId};
pub(crate) use prospects::{Exchange, Prospect};
pub(crate) use state::by_car::ByCar;
pub(crate) use state::drivers::{DriverKind, Temperament};
pub(crate) use state::events::Event;
pub(crate) use state::floor::{Floor, FloorChanges};
pub(crate) use state::frame::{CarFrame, Frame, PersonFrame, Stride};
pub(crate) use state::happenings::{Cause, Item, Knockout, Trouble};
pub(crate) use state::ids::{PersonId, PlayerId, VehicleId, VehicleIds, Who};
pub(crate) use state::orders::{Command, Order};
pub(crate) use state::players::{Handicap, Livery, Paint, Series, Style, Team};
pub(crate) use state::record::Record;
pub(crate) use state::refusals::Refusal;
pub(crate) use state::relations::{Cast, Whereabouts};
pub(crate) use state::setup::{Entry, Errand, Scripted, Setup};
pub(crate) use state::snapshot::{Snapshot, State};
pub(crate) use state::targets::{Body, Square, Target};
pub(crate) use state::vehicle::CarState;
pub(crate) use state::wear::{Ailing, Wear};
pub(crate) use weapons::aim::Shot;
pub(crate) use weapons::bombs::Bomb;
pub(crate) use weapons::counters::Counter;
pub(crate) use weapons::devices::Switch;
pub(crate) use weapons::missiles::Missile;
pub(crate) use weapons::spots::Spot;

/// Raised whenever the same setup, seed and orders could give another hash.
pub(crate) const RULES_REVISION: u32 = 13;
