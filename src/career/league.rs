//! The league: its divisions, venues and rivals, and how those rivals stand in one career.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{OwnedCar, RULES};
use crate::character::{Character, Mutation, Skill};
use crate::files::Shelf;
use crate::garage::Design;
use crate::rules::Dollars;
use crate::sim::{DriverKind, Temperament};

#[derive(Deserialize)]
pub(crate) struct League {
    pub divisions: Vec<Division>,
    /// The champion is last.
    pub rivals: Vec<Rival>,
    pub(super) grades: Vec<Grade>,
    pub(super) arenas: Vec<String>,
    pub(super) hot_zones: Vec<String>,
    pub(super) circuits: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Division {
    pub name: String,
    /// The most that a car and its driver's gear may cost (BAS-116).
    pub budget: Dollars,
    /// What it takes to leave it.
    pub wins: u32,
    pub(super) fee: Dollars,
    /// A week's rent and crew.
    pub upkeep: Dollars,
    /// An index into the league's grades.
    pub(super) grade: usize,
    pub(super) radiation: u8,
    /// What the league lends.
    pub(super) car: String,
    pub(super) missions: Vec<String>,
}

/// How good a rival is. A skill that is left out is untrained.
#[derive(Deserialize)]
pub(super) struct Grade {
    pub ai: DriverKind,
    driver: Option<i32>,
    gunner: Option<i32>,
}

#[derive(Deserialize)]
pub(crate) struct Rival {
    pub name: String,
    pub about: String,
    /// How many grades above the division's.
    pub(super) talent: usize,
    pub(super) temperament: Option<Temperament>,
    #[serde(default)]
    mutations: Vec<String>,
    cars: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Standing {
    pub name: String,
    /// Wins and losses: in all, and against the player.
    pub record: [u32; 2],
    pub against_you: [u32; 2],
    /// Wrecked by the player, and not yet avenged.
    pub has_grudge: bool,
}

impl League {
    pub(crate) fn get() -> &'static Self {
        static LEAGUE: LazyLock<League> = LazyLock::new(|| Shelf::Career.parsed("league"));
        &LEAGUE
    }

    /// Every stock car that is legal in a career, as new, under its file's name.
    pub(crate) fn showroom() -> &'static BTreeMap<String, OwnedCar> {
        static CARS: LazyLock<BTreeMap<String, OwnedCar>> = LazyLock::new(|| {
            let designs = Shelf::Cars
                .all()
                .into_iter()
                .filter_map(|(name, source)| Some((name, Design::read(&source, RULES).ok()?)));
            designs
                .map(|(name, design)| (name, OwnedCar::new(design)))
                .filter(|(_, car)| car.sheet().problems.is_empty())
                .collect()
        });
        &CARS
    }

    /// The dearest of these that fits a budget, or else the amateurs' car.
    pub(super) fn best_within(
        &'static self,
        cars: impl Iterator<Item = &'static String>,
        budget: Dollars,
    ) -> &'static String {
        let cost = |name: &&String| Self::showroom()[*name].vehicle().cost;
        cars.filter(|name| cost(name) <= budget).max_by_key(cost).unwrap_or(&self.divisions[0].car)
    }
}

impl Rival {
    /// The champion drives in no division but the last.
    pub(crate) fn best_car(&'static self, division: &Division) -> &'static String {
        if let [only] = &self.cars[..] { only } else { self.car(division) }
    }

    /// What they drive in a division.
    pub(super) fn car(&'static self, division: &Division) -> &'static String {
        let grade = &League::get().grades[0];
        League::get().best_within(self.cars.iter(), division.budget - self.character(grade).budget_cut())
    }

    pub(super) fn character(&self, grade: &Grade) -> Character {
        let mut character = Character { name: self.name.clone(), ..Character::default() };
        character.set_level(Skill::Driver, grade.driver);
        character.set_level(Skill::Cyclist, grade.driver);
        character.set_level(Skill::Gunner, grade.gunner);
        self.mutations().for_each(|mutation| character.awaken(mutation.clone()));
        character
    }

    pub(crate) fn mutations(&self) -> impl Iterator<Item = &'static Mutation> {
        self.mutations.iter().filter_map(|name| Mutation::named(name))
    }
}

impl Standing {
    pub(super) fn fresh(rival: &Rival) -> Self {
        Self { name: rival.name.clone(), record: [0; 2], against_you: [0; 2], has_grudge: false }
    }
}
