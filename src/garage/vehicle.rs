//! A design with every figure worked out: all that a match or a replay needs to know of it.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::Gear;
use super::Pack;
use super::Scheme;
use super::dice_car::DicePool;
use super::equipment::{Axle, Device, DeviceId, Drive, PartId, Perk, Plating, Pod, Role, Seat};
use super::weapon::Weapon;
use crate::rules::aero::Aero;
use crate::rules::armor::Material;
use crate::rules::tread::Treads;
use crate::rules::{
    Build, Corner, Difficulty, Dollars, Face, Faces, Handling, Mount, Points, Pounds, Power, Section, Speed,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vehicle {
    pub name: String,
    pub about: String,
    #[serde(default, skip_serializing_if = "Scheme::is_plain")]
    pub paint: Scheme,
    pub body: String,
    /// The to-hit modifier for its size.
    pub size: i32,
    pub cost: Dollars,
    pub weight: Pounds,
    pub max_load: Pounds,
    pub spaces_used: u32,
    pub spaces: u32,
    /// With every turbo up, as is `acceleration`.
    pub power: Power,
    pub acceleration: Speed,
    pub top_speed: Speed,
    /// Standing on pavement.
    pub handling_class: Handling,
    /// Of all layers together.
    pub armor: Faces<Points>,
    /// Everything that can be damaged, other than armor and people. The weapons come first, in order.
    pub parts: Vec<Part>,
    pub weapons: Vec<Weapon>,
    pub links: Vec<Vec<PartId>>,
    /// From front to back.
    pub layout: [Location; 3],
    /// The driver first.
    pub crew: Vec<Seat>,
    /// The hand weapon of each of them after the driver. Those past its end have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crew_weapons: Vec<Option<Gear>>,
    pub accessories: Vec<String>,
    pub gas: bool,
    /// Power units for lasers.
    pub charge: u32,
    pub turret: bool,
    pub ramplate: bool,
    pub roll_cage: bool,
    pub hd_brakes: bool,
    /// Of the innermost armor.
    #[serde(default)]
    pub material: Material,
    /// The outermost first.
    #[serde(default)]
    pub outer_armor: Vec<Plating>,
    #[serde(default)]
    pub smart_links: Vec<Vec<PartId>>,
    #[serde(default)]
    pub pods: Vec<Pod>,
    /// The front one first.
    #[serde(default)]
    pub axles: [Axle; 2],
    #[serde(default)]
    pub drive: Drive,
    #[serde(default)]
    pub perks: Vec<Perk>,
    #[serde(default)]
    pub devices: Vec<Device>,
    /// Only a Burning Rubber car has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice: Option<DicePool>,
    #[serde(default, skip_serializing_if = "Build::is_plain")]
    pub build: Build,
    /// The to-hit modifier from the front or back, where that is not 1 less than `size`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end_size: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachment: Option<AttachedBody>,
}

/// A sidecar, carrier or trailer. Its armor, weapons and tires are among the vehicle's parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AttachedBody {
    pub body: String,
    /// The to-hit modifier from the side.
    pub size: i32,
    pub turret: bool,
    /// What it adds to the spaces of COR-02.
    pub capacity: u32,
    /// With all that is in it.
    #[serde(default)]
    pub weight: Pounds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub name: String,
    pub kind: PartKind,
    pub strength: Points,
    /// For a part that is armor for another; `None` is plain plastic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub material: Option<Material>,
    #[serde(default, skip_serializing_if = "Section::is_main")]
    pub section: Section,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PartKind {
    Weapon(Mount),
    Plant,
    Tank,
    /// On a hovercraft, a skirt (AIR-13).
    Tire(Corner),
    /// A booster or a drag chute, which is hit like a back weapon.
    Tail,
    /// Something loose in the cargo space.
    Cargo,
    /// Component armor around a part (BAS-103).
    Casing(PartId),
    CrewCasing,
    Guard(Corner),
    Hub(Corner),
    PodArmor(Face),
    /// The armor on one face of any section but the main one.
    Plate(Face),
    FifthWheel,
    Windshell,
    Fan,
    MainRotor,
    TailRotor,
    Wing(Face),
    Propeller,
}

impl PartKind {
    /// Whether an aircraft falls without it (AIR-40).
    pub(crate) fn gives_lift(self) -> bool {
        matches!(self, Self::MainRotor | Self::Wing(_))
    }
}

/// One of the three places inside a car (BAS-54).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Location {
    #[default]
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

impl Vehicle {
    /// The entry of someone who comes on foot: a driver, and nothing around them.
    pub(crate) fn none() -> Self {
        Self { name: "On foot".to_owned(), crew: vec![Seat::bare(Role::Driver)], ..Self::default() }
    }

    pub(crate) fn is_none(&self) -> bool {
        self.parts.is_empty()
    }

    /// The gear of one of the crew after the driver, counted from 0.
    pub(crate) fn pack_of(&self, index: usize) -> Pack<'_> {
        Pack(self.crew_weapons.get(index).map_or(&[], Option::as_slice))
    }

    pub(crate) fn parts_where(&self, wanted: impl Fn(PartKind) -> bool) -> impl Iterator<Item = PartId> {
        self.parts
            .iter()
            .enumerate()
            .filter(move |(_, part)| wanted(part.kind))
            .map(|(index, _)| PartId(index))
    }

    pub(crate) fn part(&self, wanted: PartKind) -> Option<PartId> {
        self.parts_where(|kind| kind == wanted).next()
    }

    pub(crate) fn part_in(&self, section: Section, wanted: PartKind) -> Option<PartId> {
        self.parts_where(|kind| kind == wanted).find(|part| self.parts[part.0].section == section)
    }

    /// The armor on a face of any section, given what is left of the main one's `armor` and of the `parts`.
    pub(crate) fn armor_left(
        &self,
        section: Section,
        face: Face,
        armor: Faces<Points>,
        parts: &[Points],
    ) -> Points {
        match section {
            Section::Main => armor[face],
            _ => self.part_in(section, PartKind::Plate(face)).map_or(Points::ZERO, |plate| parts[plate.0]),
        }
    }

    /// The same when it is new.
    pub(crate) fn full_armor(&self, section: Section, face: Face) -> Points {
        self.armor_left(
            section,
            face,
            self.armor,
            &self.parts.iter().map(|part| part.strength).collect::<Vec<_>>(),
        )
    }

    pub(crate) fn has(&self, perk: Perk) -> bool {
        self.perks.contains(&perk)
    }

    pub(crate) fn treads(&self) -> Treads {
        Treads(self.axles.map(|axle| axle.tread))
    }

    pub(crate) fn axle(&self, corner: Corner) -> Axle {
        self.axles[usize::from(corner.faces().contains(&Face::Back))]
    }

    /// The aerodynamic devices of which `works` holds.
    pub(crate) fn aero(&self, works: impl Fn(Perk) -> bool) -> Aero {
        let (mut aero, mut foils) = (Aero::default(), 0);
        for &perk in &self.perks {
            match perk {
                Perk::Spoiler | Perk::RearWing => aero.spoiler |= works(perk),
                Perk::Airdam | Perk::FrontWing | Perk::Windshell => aero.airdam |= works(perk),
                Perk::Skirts => aero.skirts |= works(perk),
                Perk::Tunnels => aero.tunnels |= works(perk),
                Perk::Stabilizer => aero.stabilizer = aero.stabilizer.or(Some(Difficulty(0))),
                Perk::ImprovedStabilizer => aero.stabilizer = Some(Difficulty(1)),
                Perk::Foils => foils += 1,
                _ => {}
            }
        }
        // CMP-57.
        Aero { spoiler: aero.spoiler || foils > 0, airdam: aero.airdam || foils > 1, ..aero }
    }

    pub(crate) fn device_ids(&self) -> impl Iterator<Item = DeviceId> + use<> {
        (0..self.devices.len()).map(DeviceId)
    }

    /// Devices of one name share a key, which works them one at a time.
    pub(crate) fn device_groups(&self) -> Vec<Vec<DeviceId>> {
        let like = |id: DeviceId| {
            self.device_ids().filter(move |it| self.devices[it.0].name == self.devices[id.0].name)
        };
        self.device_ids().filter(|&id| like(id).next() == Some(id)).map(|id| like(id).collect()).collect()
    }

    /// The budget of the lowest division that it can enter.
    pub(crate) fn division(&self) -> Option<Dollars> {
        Dollars::DIVISIONS.into_iter().find(|&budget| self.cost <= budget)
    }
}
