//! How vehicles move: speed, maneuvers, grip, crashes, terrain and towing.

pub(super) mod controls;
pub(super) mod crashes;
pub(super) mod gait;
pub(super) mod grip;
pub(super) mod hovercraft;
pub(super) mod jumps;
pub(super) mod maneuvers;
pub(super) mod movement;
pub(super) mod mover;
pub(super) mod placement;
pub(super) mod rolls_and_vaults;
pub(super) mod skids;
pub(super) mod speed;
pub(super) mod spins;
pub(super) mod terrain;
#[cfg(test)]
mod tests;
pub(super) mod towing;

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DerefMut};

use crate::garage::Perk;
use crate::rules::{Degrees, Pose, Pounds};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::damage::hull::{Arsenal, Hull};
use crate::sim::driving::gait::Gait;
use crate::sim::mutations::toll::Tolls;
use crate::sim::state::in_play::InPlay;
use crate::sim::state::roster::{PerCar, Records};
use crate::sim::state::sparse::Sparse;
use crate::sim::state::vehicle::Grip;
use crate::sim::weapons::devices::Switches;
use crate::sim::{Counter, VehicleId};

/// [`Solids`], and all that decides how a car handles: its condition, its driver and the ground. It has no dice.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct Driving<'w, 's> {
    #[deref]
    solids: Solids<'w, 's>,
    pub gaits: Sparse<'w, 's, Gait>,
    pub grips: PerCar<'w, 's, &'static mut Grip>,
    pub hulls: PerCar<'w, 's, &'static mut Hull>,
    pub arsenals: PerCar<'w, 's, &'static mut Arsenal>,
    pub switches: PerCar<'w, 's, &'static mut Switches>,
    pub records: Records<'w, 's>,
    pub counters: InPlay<'w, 's, Counter>,
    pub tolls: ResMut<'w, Tolls>,
}

impl Driving<'_, '_> {
    /// The car's place, facing the way that its wheels roll.
    pub(crate) fn travel_pose(&self, id: VehicleId) -> Pose {
        self.places[id].pose.traveling(self.motions[id].speed.is_reverse())
    }

    /// The direction in which it is really going.
    pub(crate) fn course(&self, id: VehicleId) -> Degrees {
        self.gaits.of(id).slide.course().unwrap_or_else(|| self.travel_pose(id).heading)
    }

    /// Without any trailer that it has lost (BAS-110).
    pub(crate) fn weight(&self, id: VehicleId) -> Pounds {
        self.design(id).weight_without(|kind| self.hulls[id].has_lost(self.design(id), kind))
    }

    /// Whether its plant still works (BAS-55).
    pub(crate) fn has_power(&self, id: VehicleId) -> bool {
        self.hulls[id].has_power(self.design(id), &self.arsenals[id])
    }

    /// It stops with a dead engine (BAS-56).
    pub(crate) fn has_active_suspension(&self, id: VehicleId) -> bool {
        self.design(id).has(Perk::ActiveSuspension) && !self.hulls[id].engine.is_dead
    }

    /// Whether it could get going from a standstill.
    pub(crate) fn can_drive(&self, id: VehicleId) -> bool {
        self.hulls[id].can_drive(self.design(id), &self.arsenals[id])
    }
}
