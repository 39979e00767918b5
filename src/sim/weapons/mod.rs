//! From a line of fire to a hit, and all that is launched, thrown, dropped or switched on.

pub(super) mod aim;
pub(super) mod bombs;
pub(super) mod counters;
pub(super) mod devices;
pub(super) mod driving_over_counters;
mod elevation;
pub(super) mod missiles;
pub(super) mod shots;
pub(super) mod sight;
pub(super) mod spots;
pub(super) mod target_modifiers;
#[cfg(test)]
mod tests;
pub(super) mod triggers;

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DerefMut};

use crate::sim::damage::Damage;
use crate::sim::modes::gates::LitGates;
use crate::sim::modes::race::Laps;
use crate::sim::state::in_play::InPlay;
use crate::sim::weapons::shots::Hits;
use crate::sim::{Bomb, Missile};

/// [`Damage`], and what is on its way to doing some.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct Gunnery<'w, 's> {
    #[deref]
    pub damage: Damage<'w, 's>,
    pub laps: Laps<'w, 's>,
    pub gates: Option<Res<'w, LitGates>>,
    pub missiles: InPlay<'w, 's, Missile>,
    pub bombs: InPlay<'w, 's, Bomb>,
    pub hits: ResMut<'w, Hits>,
}
