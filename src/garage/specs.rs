//! The figures that each kind of part has in the catalog. Percentages and multiples are of the plain part's.

use serde::{Deserialize, Serialize};

use super::equipment::{Perk, Worn};
use super::weapon::{Delivery, Family, Payload, Weapon};
use crate::rules::armor::Material;
use crate::rules::attack::{EffectClass, Heat, Warhead};
use crate::rules::tread::Tread;
use crate::rules::{Attached, Class, DamageDice, Dollars, Handling, Points, Pounds, Power, Speed};

fn one<T: From<u8>>() -> T {
    1.into()
}

fn half_an_inch() -> f32 {
    0.5
}

#[derive(Deserialize)]
pub(crate) struct Body {
    #[serde(default)]
    pub class: Class,
    /// What it is, if it only goes on another body.
    pub attaches: Option<Attached>,
    /// In inches.
    #[serde(default = "one")]
    pub length: f32,
    #[serde(default = "half_an_inch")]
    pub width: f32,
    /// Of an oversized body.
    pub wheels: Option<u16>,
    #[serde(default)]
    pub ten_faces: bool,
    /// A bus or a rig can run it over.
    #[serde(default)]
    pub crushable: bool,
    /// It takes no sidecar.
    #[serde(default)]
    pub solo: bool,
    #[serde(default)]
    pub tanker: bool,
    /// The to-hit modifier from the front or back, where that is not 1 less than `size`.
    pub end_size: Option<i32>,
    #[serde(default)]
    pub max_load: Pounds,
    #[serde(default)]
    pub cargo: u32,
    pub armor_cost: Dollars,
    pub armor_weight: Pounds,
    /// The largest turret and the largest pod that fit.
    pub turret: u32,
    pub pod: u32,
    #[serde(default)]
    pub handling: Handling,
    /// Above this weight it handles one class worse.
    pub unwieldy_over: Option<Pounds>,
    /// A chassis that adds more than this to the load needs six wheels.
    pub six_wheels_over_percent: Option<i32>,
    #[serde(default)]
    pub size: i32,
    #[serde(default)]
    pub shape_percent: f32,
    /// Its suspension cannot be changed (CMP-52).
    #[serde(default)]
    pub racer: bool,
    #[serde(default)]
    pub open_wheels: bool,
    #[serde(default)]
    pub dragster: bool,
    /// It has no doors (CMP-54).
    #[serde(default)]
    pub shell: bool,
    /// The strength of a helicopter's main rotor and of its tail rotor (AIR-06).
    #[serde(default)]
    pub rotors: [Points; 2],
    /// Of each wing of a plane (AIR-08).
    #[serde(default)]
    pub wing_spaces: u32,
    #[serde(default)]
    pub wing_strength: Points,
    #[serde(default)]
    pub stall: Speed,
}

#[derive(Deserialize)]
pub(crate) struct Chassis {
    pub load_percent: i32,
    pub cost_percent: i32,
}

#[derive(Deserialize)]
pub(crate) struct Suspension {
    pub cost_percent: i32,
    pub handling: Handling,
    /// The same two on a cycle, sidecar or trike.
    pub cycle_cost_percent: i32,
    pub cycle_handling: Handling,
    #[serde(default)]
    pub off_road: bool,
}

#[derive(Deserialize)]
pub(crate) struct Plant {
    pub strength: Points,
    #[serde(default)]
    pub power: Power,
    /// Only a truck plant has this, and it has no `power`.
    pub pulls: Option<Pounds>,
    #[serde(default)]
    pub not_for_tractors: bool,
    /// Only for cycles and trikes.
    #[serde(default)]
    pub light: bool,
    /// AIR-09.
    #[serde(default)]
    pub for_craft: bool,
    #[serde(default)]
    pub mpg: i32,
}

/// In the order in which they apply.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    #[default]
    Tuning,
    Supercharger,
    Turbo,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct EngineOption {
    pub stage: Stage,
    pub cost_percent: i32,
    pub power_percent: i32,
    pub weight_percent: f64,
    /// For each power factor that it adds.
    pub cost_a_power: i32,
    pub mpg: i32,
    /// Added to the car's; if it `lags`, only from 40 mph (BAS-90).
    pub acceleration: Speed,
    pub lags: bool,
}

#[derive(Deserialize)]
pub(crate) struct Breakable {
    pub strength: Points,
    /// A tire that takes half damage from spikes, and cannot be made radial or slick under `cornell`.
    #[serde(default)]
    pub solid: bool,
    /// AIR-13.
    #[serde(default)]
    pub never_a_skirt: bool,
    /// A tire's cost, weight and strength on an oversized vehicle, if it is made for them (BAS-107).
    pub truck: Option<(Dollars, Pounds, Points)>,
}

/// Options apply in the catalog's order. Weight is added before it is multiplied.
#[derive(Deserialize)]
pub(crate) struct TireOption {
    pub cost_times: f64,
    #[serde(default = "one")]
    pub weight_times: f64,
    /// A fraction, rounded down.
    pub strength_times: Option<(i32, i32)>,
    #[serde(default)]
    pub strength_plus: i32,
    pub strength_at_most: Option<Points>,
    pub tread: Option<Tread>,
    /// Under `cornell`, where plain tires are rated for 100 mph.
    pub rated: Option<Speed>,
    #[serde(default)]
    pub fireproof: bool,
    #[serde(default)]
    pub not_on_solids: bool,
}

#[derive(Deserialize)]
pub(crate) struct ArmorKind {
    pub cost_times: f64,
    pub weight_times: f64,
    /// The price of a reflective finish, if it can have one.
    pub finish_percent: Option<f64>,
    #[serde(default)]
    pub material: Material,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Housing {
    #[display("turret")]
    Turret,
    #[display("pop-up-turret")]
    PopUpTurret,
    #[display("rocket-platform")]
    RocketPlatform,
    #[display("pod")]
    Pod,
    #[display("rocket-pod")]
    RocketPod,
}

impl Housing {
    pub(crate) fn is_pod(self) -> bool {
        matches!(self, Self::Pod | Self::RocketPod)
    }

    pub(super) fn is_turret(self) -> bool {
        matches!(self, Self::Turret | Self::PopUpTurret)
    }
}

#[derive(Deserialize)]
pub(crate) struct MountKind {
    pub housing: Housing,
    /// Spaces of weapons.
    pub holds: u32,
}

#[derive(Deserialize)]
pub(crate) struct Accessory {
    pub effect: Effect,
    pub needs: Option<Need>,
    #[serde(flatten)]
    pub price: Surcharge,
}

/// What an accessory costs, weighs and takes beyond its own fixed figures.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Surcharge {
    pub cost_a_tire: Dollars,
    /// For each face of the body that can have armor. The weight is in points of its plain plastic.
    pub cost_a_face: Dollars,
    pub weight_in_armor_a_face: f64,
    /// As much as this many points of the body's plain plastic, or with `own_armor`, of the car's own armor.
    pub cost_in_armor: f64,
    pub weight_in_armor: f64,
    pub own_armor: bool,
    pub front_armor_cost: f64,
    pub front_armor_weight: f64,
    pub armor_cost_percent: f64,
    pub body_cost_percent: f64,
    /// It costs what the chassis did, as well.
    pub and_the_chassis: bool,
    /// Of the body's spaces, rounded up. Those that `reshape` it take their share once between them.
    pub spaces_percent: u32,
    pub reshapes: bool,
    pub shape_percent: f32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Need {
    GasEngine,
    Racer,
    OpenWheels,
    ClosedWheels,
    Cycle,
    Hovercraft,
    Helicopter,
    Aircraft,
    Turret,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {
    /// For one crew position.
    Computer(i32),
    /// For one weapon, whose `computer` it is.
    WeaponComputer(i32),
    Ramplate,
    RollCage,
    SafetySeat,
    EjectionSeat,
    HdBrakes,
    /// Power units for lasers.
    Battery(u32),
    Worn(Worn),
    FireproofSuit,
    Perk(Perk),
    Nitrous,
    Overdrive,
    Capacitor {
        turns: u32,
        top_speed_percent: i32,
    },
    Chute {
        fireproof: bool,
    },
}

#[derive(Deserialize)]
pub(crate) struct WeaponKind {
    pub family: Family,
    #[serde(default)]
    pub to_hit: i32,
    /// At something in the air, for a weapon that is made for it (AIR-16).
    pub to_hit_aloft: Option<i32>,
    #[serde(default)]
    pub damage: DamageDice,
    pub strength: Points,
    pub ammo: Option<Ammo>,
    /// The classes of munition that it can load.
    #[serde(default)]
    pub takes: Vec<String>,
    /// This many of it fill its `spaces`.
    #[serde(default = "one")]
    pub to_a_space: u32,
    /// Power units used by each shot.
    #[serde(default)]
    pub draw: u32,
    #[serde(default)]
    pub warhead: Warhead,
    #[serde(default)]
    pub delivery: Delivery,
    pub payload: Option<Payload>,
    /// In inches.
    pub reach: Option<f32>,
    #[serde(default = "one")]
    pub salvo: u32,
    /// It can blow up a burning car (BAS-60).
    #[serde(default)]
    pub volatile: bool,
    #[serde(default)]
    pub proximity: bool,
    #[serde(default)]
    pub not_on_sides: bool,
    /// Only on the front or back of an oversized vehicle.
    #[serde(default)]
    pub oversized: bool,
}

impl WeaponKind {
    pub(super) fn is_single_shot(&self) -> bool {
        self.ammo.is_some_and(|ammo| ammo.shots == 1)
    }
}

/// A full load, with the cost and weight of each shot. A single-shot rocket is all ammunition.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Ammo {
    pub shots: u32,
    pub cost: Dollars,
    pub weight: f64,
}

/// What it gives replaces the standard round's. Its own `cost`, if it has one, is that of a shot.
#[derive(Deserialize)]
pub(crate) struct Munition {
    /// Classes of munition, or names of weapons.
    pub fits: Vec<String>,
    #[serde(default = "one")]
    pub cost_times: f64,
    #[serde(default = "one")]
    pub weight_times: f64,
    #[serde(default)]
    pub plus_a_die: i32,
    pub damage: Option<DamageDice>,
    #[serde(default)]
    pub halved: bool,
    pub effect: Option<EffectClass>,
    pub heat: Option<Heat>,
    #[serde(default)]
    pub incendiary: bool,
    pub payload: Option<Payload>,
    pub burst: Option<f32>,
    #[serde(default)]
    pub anti_personnel: bool,
    #[serde(default)]
    pub stuns: bool,
}

impl Munition {
    /// Puts it in the place of a weapon's standard round.
    pub(super) fn load_into(&self, weapon: &mut Weapon) {
        let (warhead, DamageDice { dice, plus }) =
            (&mut weapon.traits.warhead, self.damage.unwrap_or(weapon.damage));
        warhead.heat = self.heat.or(self.incendiary.then(|| Heat::of_rocket(weapon.damage)));
        (warhead.incendiary, warhead.halved, warhead.stuns) = (self.incendiary, self.halved, self.stuns);
        warhead.anti_personnel |= self.anti_personnel;
        warhead.effect = self.effect.unwrap_or(warhead.effect);
        warhead.burst = self.burst.or(warhead.burst);
        weapon.damage = DamageDice::new(dice, plus + self.plus_a_die * i32::from(dice));
        weapon.traits.payload = self.payload.or(weapon.traits.payload);
    }
}

#[derive(Deserialize)]
pub(crate) struct GearSpec {
    pub kind: GearKind,
    /// In grenades.
    #[serde(default)]
    pub load: u32,
    pub family: Option<Family>,
    #[serde(default)]
    pub to_hit: i32,
    #[serde(default)]
    pub damage: DamageDice,
    #[serde(default = "one")]
    pub shots: u8,
    #[serde(default)]
    pub warhead: Warhead,
    pub reach: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GearKind {
    Gun,
    /// A gun whose rounds a scope can guide.
    Guidable,
    /// A gun that cannot be reloaded.
    Disposable,
    Grenade,
    /// It holds grenades, and sends them with its own aim and reach.
    Launcher,
    Charge,
    SpareLoad,
    Scope,
    Extinguisher,
    Fists,
    Armor(Worn),
    FireproofSuit,
}

impl GearKind {
    pub(crate) fn is_gun(self) -> bool {
        matches!(self, Self::Gun | Self::Guidable | Self::Disposable)
    }

    pub(crate) fn has_a_fuse(self) -> bool {
        matches!(self, Self::Grenade | Self::Charge)
    }

    /// Whether using it is an action. The rest work by being carried.
    pub(crate) fn is_tool(self) -> bool {
        self.is_gun() || self.has_a_fuse() || matches!(self, Self::Extinguisher | Self::Fists)
    }
}
