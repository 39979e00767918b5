//! A car as its designer chose it, part by part, from one rule set's catalog.

mod code;
mod file;
mod idle_keys;
mod layout;
mod reading;
mod writing;

pub(crate) use idle_keys::repeated_key;

use derive_more::Display;

use super::Location;
use super::catalog::{Bought, Catalog};
use super::specs::{
    Accessory, ArmorKind, Body, Breakable, Chassis, EngineOption, MountKind, Munition, Plant, Suspension,
    TireOption, WeaponKind,
};
use crate::garage::{Gear, Scheme};
use crate::rules::{Class, Face, Faces, Points, Pounds, RuleSet, Section};

#[derive(Clone)]
pub(crate) struct Design {
    /// Those whose catalog the parts are from.
    pub rules: RuleSet,
    /// Those that its file says it is meant for.
    pub meant_for: Vec<RuleSet>,
    pub name: String,
    pub about: String,
    pub paint: Scheme,
    pub body: Bought<Body>,
    pub chassis: Bought<Chassis>,
    pub suspension: Bought<Suspension>,
    pub plant: Bought<Plant>,
    /// Only with a gas engine.
    pub gas: Option<Gas>,
    /// The front ones first. A hovercraft's are its skirts, and an aircraft makes no use of them.
    pub tires: [Tires; 2],
    /// Only a car has a choice. Any other body sets its own, and leaves this at 4.
    pub wheels: u16,
    pub top_mount: Option<Mounting>,
    /// A pair: one on each side.
    pub pods: Option<Mounting>,
    /// Spaces for bombs, outside the body.
    pub bomb_rack: u16,
    pub gunners: u16,
    pub passengers: u16,
    /// A hand weapon or none for each gunner and then each passenger, as far as it goes.
    pub crew_weapons: Vec<Option<&'static Gear>>,
    pub cargo: Cargo,
    pub layout: [Location; 3],
    pub accessories: Vec<Bought<Accessory>>,
    pub boosters: Vec<Booster>,
    pub links: Vec<Link>,
    /// The outermost first; there is at least one.
    pub armor: Vec<Layer>,
    /// In the order of [`Covered::ALL`].
    pub covers: [Cover; 13],
    pub weapons: Vec<Armament>,
    pub attachment: Option<Attachment>,
    /// One layer for each of [`Section::ALL`]. The main section's stays empty, since it has `armor`.
    pub plates: [Layer; 6],
}

/// A sidecar, carrier or trailer. It runs on the same tires as the back axle.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub body: Bought<Body>,
    /// Only a sidecar has one of its own.
    pub suspension: Bought<Suspension>,
    pub top_mount: Option<Mounting>,
}

#[derive(Clone)]
pub(crate) struct Gas {
    pub tank: Bought<Breakable>,
    pub gallons: u16,
    pub options: Vec<Bought<EngineOption>>,
}

#[derive(Clone)]
pub(crate) struct Tires {
    pub kind: Bought<Breakable>,
    pub options: Vec<Bought<TireOption>>,
}

/// A turret, a platform or a pod. Only a pod uses the last three fields.
#[derive(Clone, Copy)]
pub(crate) struct Mounting {
    pub kind: Bought<MountKind>,
    /// A plane's turret may be, and a helicopter's always is.
    pub is_under: bool,
    pub faces_back: bool,
    pub armor: Points,
    pub ejector: bool,
}

/// Dead weight, which fills the body's cargo spaces and then its others.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Cargo {
    pub weight: Pounds,
    pub spaces: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Booster {
    pub weight: Pounds,
    pub seconds: u16,
}

#[derive(Clone)]
pub(crate) struct Link {
    /// Indices into the design's weapons.
    pub weapons: Vec<usize>,
    pub smart: bool,
}

/// A kind of armor, and whether it has a reflective finish.
#[derive(Clone, Copy)]
pub(crate) struct Stock {
    pub kind: Bought<ArmorKind>,
    pub reflective: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub stock: Stock,
    pub points: Faces<Points>,
}

/// Armor for one part, or for each wheel of an axle. With no points, there is none.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub stock: Stock,
    pub points: Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Covered {
    #[display("plant")]
    Plant,
    #[display("tank")]
    Tank,
    #[display("crew")]
    Crew,
    #[display("front-guards")]
    FrontGuards,
    #[display("back-guards")]
    BackGuards,
    #[display("front-hubs")]
    FrontHubs,
    #[display("back-hubs")]
    BackHubs,
    #[display("windshell")]
    Windshell,
    #[display("fan")]
    Fan,
    #[display("main-rotor")]
    MainRotor,
    #[display("tail-rotor")]
    TailRotor,
    #[display("wings")]
    Wings,
    #[display("propeller")]
    Propeller,
}

#[derive(Clone, Copy)]
pub(crate) struct Armament {
    pub kind: Bought<WeaponKind>,
    pub section: Section,
    pub place: Place,
    pub munition: Option<Bought<Munition>>,
    pub magazines: u16,
    /// A part load: the shots that it carries, where that is fewer than it holds.
    pub load: Option<u16>,
    pub infrared: bool,
    pub computer: Option<Bought<Accessory>>,
    pub cover: Cover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Place {
    #[display("front")]
    Front,
    #[display("right")]
    Right,
    #[display("left")]
    Left,
    #[display("back")]
    Back,
    /// Any top mount.
    #[display("turret")]
    Turret,
    #[display("left-pod")]
    LeftPod,
    #[display("right-pod")]
    RightPod,
    #[display("left-wing")]
    LeftWing,
    #[display("right-wing")]
    RightWing,
    /// For bombs.
    #[display("under")]
    Under,
}

impl Covered {
    pub(crate) const ALL: [Self; 13] = [
        Self::Plant,
        Self::Tank,
        Self::Crew,
        Self::FrontGuards,
        Self::BackGuards,
        Self::FrontHubs,
        Self::BackHubs,
        Self::Windshell,
        Self::Fan,
        Self::MainRotor,
        Self::TailRotor,
        Self::Wings,
        Self::Propeller,
    ];
    pub(crate) const ON_WHEELS: [Self; 4] =
        [Self::FrontGuards, Self::BackGuards, Self::FrontHubs, Self::BackHubs];

    /// For an exposed part of a craft, the class that has it (AIR-14).
    pub(crate) fn craft(self) -> Option<Class> {
        match self {
            Self::Fan => Some(Class::Hovercraft),
            Self::MainRotor | Self::TailRotor => Some(Class::Helicopter),
            Self::Wings | Self::Propeller => Some(Class::Plane),
            _ => None,
        }
    }
}

impl Place {
    pub(crate) const ALL: [Self; 10] = [
        Self::Front,
        Self::Right,
        Self::Left,
        Self::Back,
        Self::Turret,
        Self::LeftPod,
        Self::RightPod,
        Self::LeftWing,
        Self::RightWing,
        Self::Under,
    ];

    pub(crate) fn is_in_the_body(self) -> bool {
        matches!(self, Self::Front | Self::Right | Self::Left | Self::Back | Self::Under)
    }

    pub(crate) fn is_a_wing(self) -> bool {
        matches!(self, Self::LeftWing | Self::RightWing)
    }

    pub(crate) fn face(self) -> Face {
        match self {
            Self::Front => Face::Front,
            Self::Right | Self::RightPod | Self::RightWing => Face::Right,
            Self::Left | Self::LeftPod | Self::LeftWing => Face::Left,
            Self::Back => Face::Back,
            Self::Turret => Face::Top,
            Self::Under => Face::Under,
        }
    }
}

impl Mounting {
    /// BAS-95.
    pub(crate) const THICKEST: Points = Points(10);

    pub(crate) fn new(kind: Bought<MountKind>) -> Self {
        Self { kind, is_under: false, faces_back: false, armor: Points::ZERO, ejector: false }
    }
}

impl Booster {
    /// In pounds, and in seconds.
    pub(crate) const HEAVIEST: u16 = 2000;
    pub(crate) const LONGEST: u16 = 5;

    /// Also its damage points.
    pub(crate) fn spaces(self) -> u32 {
        self.weight.0.unsigned_abs().div_ceil(100)
    }
}

impl Stock {
    pub(crate) fn plastic(rules: RuleSet) -> Self {
        Self { kind: Catalog::of(rules).plastic(), reflective: false }
    }
}

impl Layer {
    pub(crate) fn none(rules: RuleSet) -> Self {
        Self { stock: Stock::plastic(rules), points: Faces::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.points == Faces::default()
    }
}

impl Cover {
    pub(crate) fn none(rules: RuleSet) -> Self {
        Self { stock: Stock::plastic(rules), points: Points::ZERO }
    }
}

impl Armament {
    /// Spaces are counted in sixths, since small rockets take a half or a third.
    pub(crate) const SIXTHS: u32 = 6;

    pub(crate) fn new(kind: Bought<WeaponKind>, place: Place, rules: RuleSet) -> Self {
        Self {
            kind,
            section: Section::Main,
            place,
            munition: None,
            magazines: 0,
            load: None,
            infrared: false,
            computer: None,
            cover: Cover::none(rules),
        }
    }

    /// The room that the weapon itself takes, in sixths.
    pub(crate) fn sixths(&self) -> u32 {
        self.kind.spaces * Self::SIXTHS / self.kind.spec.to_a_space
    }
}

impl Design {
    /// More weapons, accessories or links than any body has room for.
    pub(crate) const LONGEST_LIST: usize = 64;
    pub(crate) const MOST_GUNNERS: u16 = 15;
    pub(crate) const MOST_PASSENGERS: u16 = 15;
    /// In place of a hand weapon's name.
    pub(crate) const UNARMED: &str = "none";
    pub(crate) const MOST_MAGAZINES: u16 = 30;

    pub(crate) fn catalog(&self) -> &'static Catalog {
        Catalog::of(self.rules)
    }

    pub(crate) fn cover(&self, covered: Covered) -> Cover {
        self.covers[covered as usize]
    }

    pub(crate) fn has_like_axles(&self) -> bool {
        let names = |tires: &Tires| {
            [&tires.kind.name]
                .into_iter()
                .chain(tires.options.iter().map(|it| &it.name))
                .cloned()
                .collect::<Vec<_>>()
        };
        names(&self.tires[0]) == names(&self.tires[1])
    }

    /// Takes a weapon out, and out of its links.
    pub(crate) fn remove_weapon(&mut self, index: usize) {
        self.weapons.remove(index);
        for link in &mut self.links {
            link.weapons.retain(|&linked| linked != index);
            link.weapons.iter_mut().filter(|linked| **linked > index).for_each(|linked| *linked -= 1);
        }
        self.links.retain(|link| link.weapons.len() > 1);
    }
}
