//! The parts that can be bought, read from `assets/parts/`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::vehicle::Worn;
use crate::files::Shelf;
use crate::rules::{DamageDice, Dollars, Handling, Points, Pounds, Power, RuleSet};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Catalog {
    pub bodies: Vec<Entry<Body>>,
    pub chassis: Vec<Entry<Chassis>>,
    pub suspensions: Vec<Entry<Suspension>>,
    pub plants: Vec<Entry<Plant>>,
    pub engines: Vec<Entry<Plant>>,
    pub tanks: Vec<Entry<Breakable>>,
    pub tires: Vec<Entry<Breakable>>,
    pub turrets: Vec<Entry<()>>,
    pub accessories: Vec<Entry<Accessory>>,
    pub weapons: Vec<Entry<WeaponKind>>,
}

/// What every part has, and then what its kind has.
#[derive(Deserialize)]
pub(crate) struct Entry<T> {
    pub name: String,
    pub also_called: Option<String>,
    #[serde(default)]
    pub cost: Dollars,
    #[serde(default)]
    pub weight: Pounds,
    /// The room that it takes; for a body, the room that it has.
    #[serde(default)]
    pub spaces: u32,
    #[serde(flatten)]
    pub spec: T,
}

#[derive(Deserialize)]
pub(crate) struct Body {
    pub max_load: Pounds,
    pub cargo: u32,
    pub armor_cost: Dollars,
    pub armor_weight: Pounds,
    /// The largest turret that fits.
    pub turret: u32,
    pub handling: Handling,
    /// Above this weight it handles one class worse.
    pub unwieldy_over: Option<Pounds>,
    /// A chassis that adds more than this to the load needs six wheels.
    pub six_wheels_over_percent: Option<i32>,
    #[serde(default)]
    pub size: i32,
    #[serde(default)]
    pub shape_percent: f32,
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
}

#[derive(Deserialize)]
pub(crate) struct Plant {
    pub strength: Points,
    pub power: Power,
}

#[derive(Deserialize)]
pub(crate) struct Breakable {
    pub strength: Points,
}

#[derive(Deserialize)]
pub(crate) struct Accessory {
    pub effect: Effect,
    #[serde(default)]
    pub cost_a_tire: Dollars,
    /// It weighs as much as this many points of the car's armor.
    #[serde(default)]
    pub weight_in_armor: Points,
    #[serde(default)]
    pub front_armor_cost: f64,
    #[serde(default)]
    pub front_armor_weight: f64,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {
    Computer(i32),
    Ramplate,
    RollCage,
    SafetySeat,
    HdBrakes,
    /// Power units for lasers.
    Battery(u32),
    Worn(Worn),
}

/// How a weapon looks and sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Family {
    Gun,
    Cannon,
    Rocket,
    Laser,
}

#[derive(Deserialize)]
pub(crate) struct WeaponKind {
    pub family: Family,
    pub to_hit: i32,
    pub damage: DamageDice,
    pub strength: Points,
    pub ammo: Option<Ammo>,
    /// Power units used by each shot.
    #[serde(default)]
    pub draw: u32,
    #[serde(default)]
    pub proximity: bool,
    #[serde(default)]
    pub not_on_sides: bool,
}

/// A full load, with the cost and weight of each shot.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Ammo {
    pub shots: u32,
    pub cost: Dollars,
    pub weight: f64,
}

impl Catalog {
    pub(crate) fn of(rules: RuleSet) -> &'static Self {
        static CLASSIC: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(RuleSet::Classic));
        static CORNELL: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(RuleSet::Cornell));
        match rules {
            RuleSet::Classic => &CLASSIC,
            RuleSet::Cornell => &CORNELL,
        }
    }

    /// The name of every part, after its kind.
    pub(crate) fn index(&self) -> Vec<(&'static str, &str)> {
        fn names<'a, T>(kind: &'static str, entries: &'a [Entry<T>]) -> Vec<(&'static str, &'a str)> {
            entries.iter().map(|entry| (kind, entry.name.as_str())).collect()
        }
        [
            names("body", &self.bodies),
            names("chassis", &self.chassis),
            names("suspension", &self.suspensions),
            names("plant", &self.plants),
            names("engine", &self.engines),
            names("tank", &self.tanks),
            names("tires", &self.tires),
            names("turret", &self.turrets),
            names("accessory", &self.accessories),
            names("weapon", &self.weapons),
        ]
        .concat()
    }

    fn load(rules: RuleSet) -> Self {
        let read = |name: &str| -> Self {
            let source = Shelf::Parts.named(name).expect("each rule set has a built-in catalog");
            source.parse_unversioned().expect("the built-in catalogs are valid")
        };
        let (mut catalog, own) = (read("common"), read(&rules.to_string()));
        amend(&mut catalog.bodies, own.bodies);
        amend(&mut catalog.chassis, own.chassis);
        amend(&mut catalog.suspensions, own.suspensions);
        amend(&mut catalog.plants, own.plants);
        amend(&mut catalog.engines, own.engines);
        amend(&mut catalog.tanks, own.tanks);
        amend(&mut catalog.tires, own.tires);
        amend(&mut catalog.turrets, own.turrets);
        amend(&mut catalog.accessories, own.accessories);
        amend(&mut catalog.weapons, own.weapons);
        catalog
    }
}

fn amend<T>(entries: &mut Vec<Entry<T>>, later: Vec<Entry<T>>) {
    entries.retain(|old| later.iter().all(|new| new.name != old.name));
    entries.extend(later);
}

/// Each entry under every name that it has.
pub(crate) fn by_name<T>(entries: &[Entry<T>]) -> impl Iterator<Item = (&str, &Entry<T>)> {
    entries.iter().flat_map(|entry| {
        [Some(entry.name.as_str()), entry.also_called.as_deref()]
            .into_iter()
            .flatten()
            .map(move |name| (name, entry))
    })
}
