//! The league: its divisions, its rivals and their cars.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Likeness, OwnedCar, RULES};
use crate::character::{Ability, Character, Mutation, Skill};
use crate::files::Shelf;
use crate::garage::{Design, Scheme};
use crate::rules::Dollars;
use crate::sim::{DriverKind, Temperament};

#[derive(Deserialize)]
pub(crate) struct League {
    pub divisions: Vec<Division>,
    pub rivals: Vec<Rival>,
    pub(super) grades: Vec<Grade>,
    /// A mission that is about a power is offered only to a driver who has it.
    pub(super) powers_for_missions: BTreeMap<String, Ability>,
}

#[derive(Deserialize)]
pub(crate) struct Division {
    pub name: String,
    /// The most that a car and its driver's gear may cost (BAS-116).
    pub budget: Dollars,
    /// How many weeks a season has before the champion's, and the points that it takes to be there.
    pub(super) weeks: usize,
    pub points: u32,
    /// Its champion, and where they are met.
    champion: String,
    pub(super) town: String,
    /// In percent, what the promoters leave a driver of a prize.
    pub(super) share: i32,
    pub fee: Dollars,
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
    pub temperament: Option<Temperament>,
    pub likeness: Likeness,
    /// Every car of theirs has this name, and this paint.
    pub signature: String,
    pub(super) paint: Scheme,
    pub(super) lines: Lines,
    #[serde(default)]
    mutations: Vec<String>,
    cars: Vec<String>,
}

/// What a rival says: on first meeting; after a win or a loss; at the next meeting after each, or after losing a part; and as the nemesis.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lines {
    pub meet: String,
    pub won: String,
    pub lost: String,
    pub smug: String,
    pub sore: String,
    pub robbed: String,
    pub nemesis: String,
}

impl League {
    pub(crate) fn get() -> &'static Self {
        static LEAGUE: LazyLock<League> = LazyLock::new(|| Shelf::Career.parsed("league"));
        &LEAGUE
    }

    pub(crate) fn rival(name: &str) -> Option<&'static Rival> {
        Self::get().rivals.iter().find(|it| it.name == name)
    }

    pub(crate) fn champion(&'static self, division: usize) -> &'static Rival {
        Self::rival(&self.divisions[division].champion).expect("each champion is among the rivals")
    }

    /// The rivals who travel with the player.
    pub(super) fn contenders(&'static self) -> impl Iterator<Item = &'static Rival> {
        self.rivals.iter().filter(|rival| self.divisions.iter().all(|it| it.champion != rival.name))
    }

    /// Every stock car on wheels that is legal in a career, as new, under its file's name.
    pub(crate) fn showroom() -> &'static BTreeMap<String, OwnedCar> {
        static CARS: LazyLock<BTreeMap<String, OwnedCar>> = LazyLock::new(|| {
            let mut cars = legal_cars(Shelf::Cars);
            cars.retain(|_, car| car.vehicle().build.class.has_wheels());
            cars
        });
        &CARS
    }

    /// One of those, or one that only a career has.
    pub(super) fn find_car(name: &str) -> Option<&'static OwnedCar> {
        static OWN: LazyLock<BTreeMap<String, OwnedCar>> = LazyLock::new(|| legal_cars(Shelf::CareerCars));
        OWN.get(name).or_else(|| Self::showroom().get(name))
    }

    pub(crate) fn car(name: &str) -> &'static OwnedCar {
        Self::find_car(name).unwrap_or_else(|| panic!("the league has no legal car `{name}`"))
    }

    /// The dearest of these that fits a budget, or else the amateurs' car.
    pub(super) fn best_within(
        &'static self,
        cars: impl Iterator<Item = &'static String>,
        budget: Dollars,
    ) -> &'static String {
        let cost = |name: &&String| Self::car(name).vehicle().cost;
        cars.filter(|name| cost(name) <= budget).max_by_key(cost).unwrap_or(&self.divisions[0].car)
    }
}

fn legal_cars(shelf: Shelf) -> BTreeMap<String, OwnedCar> {
    let designs =
        shelf.all().into_iter().filter_map(|(name, source)| Some((name, Design::read(&source, RULES).ok()?)));
    designs
        .map(|(name, design)| (name, OwnedCar::new(design)))
        .filter(|(_, car)| car.sheet().problems.is_empty())
        .collect()
}

impl Division {
    /// What a driver's powers and gear leave of its budget (BAS-116, POW-30). Nobody checks an amateur for powers.
    pub(crate) fn allowance(&self, driver: &Character) -> Dollars {
        let is_the_first = self.name == League::get().divisions[0].name;
        let overlooked = if is_the_first { driver.price_of_powers() } else { Dollars::ZERO };
        (self.budget - driver.budget_cut() + overlooked).max(Dollars::ZERO)
    }
}

impl Rival {
    /// What they drive in a division: the dearest of their cars that it allows. A champion has only one.
    pub(crate) fn car(&'static self, division: &Division) -> &'static String {
        let allowance = division.allowance(&self.character(&League::get().grades[0]));
        if let [only] = &self.cars[..] {
            only
        } else {
            League::get().best_within(self.cars.iter(), allowance)
        }
    }

    /// A car of the league's, under their own name and paint.
    pub(crate) fn driving(&self, car: &str) -> OwnedCar {
        OwnedCar::new(Design {
            name: self.signature.clone(),
            paint: self.paint,
            ..League::car(car).design().clone()
        })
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
