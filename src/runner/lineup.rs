//! A match as the menu or the command line describes it, with the gaps filled in from stock.

use std::path::Path;

use crate::arena::Arena;
use crate::character::Character;
use crate::files::{FileError, Shelf};
use crate::garage::entered_vehicle;
use crate::rules::chart::PHASES;
use crate::rules::{Dollars, RuleSet, Speed, Tick};
use crate::sim::{DriverKind, Entry, Livery, Series, Setup, Style};

/// Duels start rolling.
pub(crate) const STARTING_SPEED: Speed = Speed::mph(30);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lineup {
    pub rules: RuleSet,
    /// A built-in name or a file; `None` suits the number of cars.
    pub arena: Option<String>,
    pub seats: Vec<Seat>,
    pub seconds: u32,
    pub keep_moving: bool,
    pub concussion: bool,
    pub style: Style,
    /// 1 for a single match.
    pub best_of: u8,
    /// The most that any car may cost.
    pub budget: Option<Dollars>,
    /// Whether a duelist on foot is still in the fight. It holds anyway if someone starts on foot.
    pub on_foot: bool,
    pub gated_powers: bool,
    /// Whether spent endurance carries over in a series.
    pub tiring: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    /// A built-in name or a file.
    pub car: String,
    pub driver: DriverKind,
    pub livery: Livery,
    /// A built-in name or a file; `None` is a plain driver.
    pub character: Option<String>,
}

impl Lineup {
    pub(crate) const USUAL_SECONDS: u32 = 120;
    pub(crate) const MOST_SECONDS: u32 = 3600;

    /// The first match that a player meets, with a mutant in each car.
    pub(crate) fn quick_duel(first_driver: DriverKind) -> Self {
        let mut lineup = Self::plain_duel(first_driver);
        for (seat, name) in lineup.seats.iter_mut().zip(["cinder", "squall"]) {
            seat.character = Some(name.to_owned());
        }
        lineup
    }

    pub(crate) fn plain_duel(first_driver: DriverKind) -> Self {
        Self {
            rules: RuleSet::default(),
            arena: None,
            seats: vec![Seat { driver: first_driver, ..Seat::stock(0) }, Seat::stock(1)],
            seconds: Self::USUAL_SECONDS,
            keep_moving: true,
            concussion: true,
            style: Style::default(),
            best_of: 1,
            budget: None,
            on_foot: false,
            gated_powers: false,
            tiring: false,
        }
    }

    pub(crate) fn arena_name(&self) -> &str {
        self.arena.as_deref().unwrap_or(match self.seats.len() {
            ..=3 => "bullring",
            4..=5 => "foundry",
            _ => "cold-storage",
        })
    }

    /// People who gave no name are numbered, if there are several.
    fn player_name(&self, seat: &Seat) -> Option<String> {
        let people: Vec<&Seat> = self.seats.iter().filter(|seat| seat.driver == DriverKind::Human).collect();
        let number = people.iter().position(|&other| std::ptr::eq(other, seat))? + 1;
        let given = seat.livery.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        given.map(str::to_owned).or((people.len() > 1).then(|| format!("Player {number}")))
    }

    pub(crate) fn setup(&self, seed: u64) -> Result<Setup, FileError> {
        let here = Path::new("");
        let source = Shelf::Arenas.open(self.arena_name(), here, |cause| FileError::new("--arena", cause))?;
        let arena = Arena::read(&source)?;
        if arena.starts.len() < self.seats.len() {
            let cause = format!(
                "has {} start positions, and the match has {} cars",
                arena.starts.len(),
                self.seats.len()
            );
            return Err(FileError::new(&source.label, cause));
        }
        let entry = |(seat, &start): (&Seat, _)| {
            let vehicle =
                entered_vehicle(&seat.car, here, self.rules, |cause| FileError::new("--car", cause))?;
            let file = seat
                .character
                .as_ref()
                .map(|name| Shelf::Characters.open(name, here, |cause| FileError::new("--character", cause)));
            let character =
                file.map_or(Ok(Character::default()), |source| Character::read_legal(&source?))?;
            if let Some(budget) = self
                .budget
                .map(|budget| budget - character.budget_cut())
                .filter(|&budget| vehicle.cost > budget)
            {
                return Err(FileError::new(
                    &seat.car,
                    format!("costs {}, over the budget of {budget}", vehicle.cost),
                ));
            }
            let speed = STARTING_SPEED.min(vehicle.top_speed);
            let livery = Livery { name: self.player_name(seat), ..seat.livery.clone() };
            Ok(Entry { speed, driver: seat.driver, character, livery, ..Entry::new(vehicle, start) })
        };
        let cars: Vec<Entry> =
            self.seats.iter().zip(&arena.starts).map(entry).collect::<Result<_, FileError>>()?;
        Ok(Setup {
            rules: self.rules,
            on_foot: self.on_foot || cars.iter().any(|entry| entry.vehicle.is_none()),
            gated_powers: self.gated_powers,
            cars,
            arena,
            seed,
            dice: Vec::new(),
            last_phase: Tick(self.seconds * PHASES),
            keep_moving: self.keep_moving,
            concussion: self.concussion,
            stalemate: true,
            style: self.style,
            series: (self.best_of > 1).then(|| Series {
                best_of: self.best_of,
                winners: Vec::new(),
                tiring: self.tiring,
            }),
        })
    }
}

impl Seat {
    /// The veteran and stock car that take the nth seat unless another is named. The first two are the Quick duel's.
    pub(crate) fn stock(index: usize) -> Self {
        const ORDER: [&str; 6] =
            ["switchback", "brickbat", "gadfly", "doorknocker", "sunspot", "weathervane"];
        Self {
            car: ORDER[index % ORDER.len()].to_owned(),
            driver: DriverKind::Veteran,
            livery: Livery::default(),
            character: None,
        }
    }
}
