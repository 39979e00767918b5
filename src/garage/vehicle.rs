//! A design with every figure worked out: all that a match or a replay needs to know of it.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::Family;
use crate::files::title;
use crate::rules::{Corner, DamageDice, Dollars, Faces, Handling, Mount, Points, Pounds, Power, Speed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vehicle {
    pub name: String,
    pub about: String,
    pub body: String,
    /// The to-hit modifier for its size.
    pub size: i32,
    pub cost: Dollars,
    pub weight: Pounds,
    pub max_load: Pounds,
    pub spaces_used: u32,
    pub spaces: u32,
    pub power: Power,
    pub acceleration: Speed,
    pub top_speed: Speed,
    pub handling_class: Handling,
    pub armor: Faces<Points>,
    /// Everything that can be damaged, other than armor and people. The weapons come first, in order.
    pub parts: Vec<Part>,
    pub weapons: Vec<Weapon>,
    pub links: Vec<Vec<PartId>>,
    /// From front to back.
    pub layout: [Location; 3],
    /// The driver first.
    pub crew: Vec<Seat>,
    pub accessories: Vec<String>,
    pub gas: bool,
    /// Power units for lasers.
    pub charge: u32,
    pub turret: bool,
    pub ramplate: bool,
    pub roll_cage: bool,
    pub hd_brakes: bool,
}

/// An index into a vehicle's parts; for a weapon, also into its weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PartId(pub usize);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub name: String,
    pub kind: PartKind,
    pub strength: Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PartKind {
    Weapon(Mount),
    Plant,
    Tank,
    Tire(Corner),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Weapon {
    pub name: String,
    pub family: Family,
    pub mount: Mount,
    pub to_hit: i32,
    pub damage: DamageDice,
    /// `None` for a laser, which draws power instead.
    pub shots: Option<u32>,
    pub draw: u32,
    /// A near miss still does half damage (COR-64).
    pub proximity: bool,
}

impl Weapon {
    /// Only identical weapons in one place are aimed together (BAS-52).
    pub(crate) fn aims_with(&self, other: &Self) -> bool {
        self.name == other.name && self.mount == other.mount
    }
}

/// One of the three places inside a car (BAS-54).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Location {
    #[display("plant")]
    Plant,
    #[display("crew")]
    Crew,
    #[display("cargo")]
    Cargo,
}

impl Location {
    pub(crate) const ALL: [Self; 3] = [Self::Plant, Self::Crew, Self::Cargo];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    #[display("driver")]
    Driver,
    #[display("gunner")]
    Gunner,
}

/// A crew position and what comes with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub role: Role,
    pub computer: i32,
    pub safety_seat: bool,
    pub worn: Worn,
}

/// Body armor (BAS-62).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Worn {
    pub strength: Points,
    pub reflexes: i32,
    /// Whether it also helps in collisions.
    pub cushions: bool,
}

/// The weapons that one key fires: a link, or a weapon on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battery {
    pub weapons: Vec<PartId>,
}

impl Vehicle {
    pub(crate) fn parts_where(&self, wanted: impl Fn(PartKind) -> bool) -> impl Iterator<Item = PartId> {
        self.parts
            .iter()
            .enumerate()
            .filter(move |(_, part)| wanted(part.kind))
            .map(|(index, _)| PartId(index))
    }

    pub(crate) fn weapon_ids(&self) -> impl Iterator<Item = PartId> + use<> {
        (0..self.weapons.len()).map(PartId)
    }

    /// The weapon itself and all that are linked to it, in order.
    pub(crate) fn fired_with(&self, weapon: PartId) -> Vec<PartId> {
        let linked =
            |other: &PartId| self.links.iter().any(|link| link.contains(&weapon) && link.contains(other));
        self.weapon_ids().filter(|other| *other == weapon || linked(other)).collect()
    }

    /// One battery for each way of aiming a link, in the order of the weapons.
    pub(crate) fn batteries(&self) -> Vec<Battery> {
        let mut batteries = Vec::new();
        for id in self.weapon_ids() {
            let mut weapons = self.fired_with(id);
            weapons.retain(|other| self.weapons[other.0].aims_with(&self.weapons[id.0]));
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

    pub(crate) fn label(&self, vehicle: &Vehicle) -> String {
        let name = title(&self.lead(vehicle).name);
        match self.weapons.len() {
            1 => name,
            count => format!("{name} ×{count}"),
        }
    }
}
