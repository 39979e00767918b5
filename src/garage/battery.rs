//! The weapons of a vehicle that are aimed and fired together.

use smallvec::SmallVec;

use serde::{Deserialize, Serialize};

use super::{PartId, Vehicle, Weapon};
use crate::files::title;

/// The weapons that one key fires: a link, a weapon on its own, or like rockets one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battery {
    pub weapons: Vec<PartId>,
}

impl Vehicle {
    pub(crate) fn weapon_ids(&self) -> impl Iterator<Item = PartId> + use<> {
        (0..self.weapons.len()).map(PartId)
    }

    /// The weapon itself and all that are linked to it, in order.
    pub(crate) fn fired_with(&self, weapon: PartId) -> SmallVec<[PartId; 4]> {
        let links = || self.links.iter().chain(&self.smart_links);
        let linked = |other: &PartId| links().any(|link| link.contains(&weapon) && link.contains(other));
        self.weapon_ids().filter(|other| *other == weapon || linked(other)).collect()
    }

    /// Identical weapons in one place are aimed together, or anywhere with a smart link (BAS-52).
    pub(crate) fn aim_together(&self, one: PartId, other: PartId) -> bool {
        let smart = self.smart_links.iter().any(|link| link.contains(&one) && link.contains(&other));
        let (one, other) = (&self.weapons[one.0], &self.weapons[other.0]);
        one.is_like(other) && (smart || one.is_dropper() || one.is_beside(other))
    }

    /// One battery for each way of aiming a link, in the order of the weapons.
    pub(crate) fn batteries(&self) -> Vec<Battery> {
        let is_loose = |id: PartId| self.weapons[id.0].traits.single_shot && self.fired_with(id).len() == 1;
        let mut batteries = Vec::new();
        for id in self.weapon_ids() {
            let mut weapons = match is_loose(id) {
                true => self.weapon_ids().filter(|&other| is_loose(other)).collect(),
                false => self.fired_with(id).into_vec(),
            };
            weapons.retain(|&other| self.aim_together(id, other));
            let battery = Battery { weapons };
            if !batteries.contains(&battery) {
                batteries.push(battery);
            }
        }
        batteries
    }
}

impl Battery {
    pub(crate) fn lead<'a>(&self, vehicle: &'a Vehicle) -> &'a Weapon {
        &vehicle.weapons[self.weapons[0].0]
    }

    /// How many of its weapons one action fires.
    pub(crate) fn volley(&self, vehicle: &Vehicle) -> usize {
        vehicle.fired_with(self.weapons[0]).iter().filter(|id| self.weapons.contains(id)).count()
    }

    pub(crate) fn label(&self, vehicle: &Vehicle) -> String {
        let name = title(&self.lead(vehicle).name);
        match self.volley(vehicle) {
            1 => name,
            count => format!("{name} ×{count}"),
        }
    }
}
