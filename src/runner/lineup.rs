//! A match as the menu or the command line describes it, with the gaps filled in from stock.

use std::path::Path;

use super::starts::{OPEN_ARENA, make_room, needs_an_open_map, starting_speed, why_barred};
use crate::arena::Arena;
use crate::character::Character;
use crate::files::{FileError, Shelf};
use crate::garage::entered_vehicle;
use crate::rules::chart::PHASES;
use crate::rules::{Dollars, RuleSet, Rules, Speed, Tick, Weather, rubber};
use crate::sim::Contest;
use crate::sim::{DriverKind, Entry, Handicap, Livery, Season, Series, Setup, Style, Temperament};

pub(super) const NOT_A_CIRCUIT: &str = "a race needs a circuit, and this arena has no `checkpoints`";
pub(super) const NO_RACING_ON_FOOT: &str = "nobody races on foot";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lineup {
    pub rules: Rules,
    /// Counts only in a duel.
    pub event: Contest,
    /// Counts only under Burning Rubber.
    pub rubber: rubber::Settings,
    /// Makes it a race, as Burning Rubber always is.
    pub laps: Option<u32>,
    /// The circuits of a season after its first. Empty for a single race.
    pub calendar: Vec<String>,
    /// A built-in name or a file; `None` suits the number of cars.
    pub arena: Option<String>,
    /// `None` is the arena's own.
    pub weather: Option<Weather>,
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
    /// Counts only for an AI.
    pub temperament: Option<Temperament>,
    pub livery: Livery,
    /// A built-in name or a file; `None` is a plain driver.
    pub character: Option<String>,
}

impl Lineup {
    pub(crate) const USUAL_SECONDS: u32 = 120;
    pub(crate) const MOST_SECONDS: u32 = 3600;
    pub(crate) const USUAL_LAPS: u32 = 3;
    pub(crate) const USUAL_GRID: usize = 6;

    /// The plain duel, with a mutant in each car.
    pub(crate) fn mutant_duel(first_driver: DriverKind) -> Self {
        let mut lineup = Self::plain_duel(first_driver);
        for (seat, name) in lineup.seats.iter_mut().zip(["cinder", "squall"]) {
            seat.character = Some(name.to_owned());
        }
        lineup
    }

    pub(crate) fn plain_duel(first_driver: DriverKind) -> Self {
        Self {
            rules: Rules::default(),
            event: Contest::Knockout,
            rubber: rubber::Settings::default(),
            laps: None,
            calendar: Vec::new(),
            arena: None,
            weather: None,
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

    /// Six stock cars on a grid, the first of them at the front.
    pub(crate) fn race(rules: Rules, laps: u32, first_driver: DriverKind) -> Self {
        let mut seats: Vec<Seat> = (0..Self::USUAL_GRID).map(|index| Seat::racer(rules, index)).collect();
        seats[0].driver = first_driver;
        Self {
            rules,
            laps: Some(laps),
            seats,
            seconds: Self::seconds_for(laps),
            ..Self::plain_duel(first_driver)
        }
    }

    /// `None` if every AI is an ace already.
    pub(crate) fn with_tougher_rivals(&self) -> Option<Self> {
        let step_up = |driver| match driver {
            DriverKind::Rookie => DriverKind::Veteran,
            DriverKind::Veteran => DriverKind::Ace,
            other => other,
        };
        let seats = self.seats.iter().map(|it| Seat { driver: step_up(it.driver), ..it.clone() }).collect();
        self.seats.iter().any(|it| step_up(it.driver) != it.driver).then(|| Self { seats, ..self.clone() })
    }

    /// A time limit that only a car which is stuck will meet.
    pub(crate) fn seconds_for(laps: u32) -> u32 {
        (60 + 120 * laps).min(Self::MOST_SECONDS)
    }

    /// The veteran and stock car that suit the nth seat of this kind of match.
    pub(crate) fn stock_seat(&self, index: usize) -> Seat {
        if self.laps.is_some() { Seat::racer(self.rules, index) } else { Seat::stock(index) }
    }

    pub(crate) fn rubber(&self) -> Option<rubber::Settings> {
        (self.rules == Rules::BurningRubber).then_some(self.rubber)
    }

    pub(crate) fn arena_name(&self) -> &str {
        self.arena.as_deref().unwrap_or(match self.seats.len() {
            _ if self.laps.is_some() => "old-town",
            _ if self.event == Contest::Gates => "grand-oval",
            ..=3 => "bullring",
            4..=5 => "foundry",
            _ => "cold-storage",
        })
    }

    fn needs_an_open_map(&self, seat: &Seat) -> bool {
        let rules = (self.rules.phased(), self.rubber());
        entered_vehicle(&seat.car, Path::new(""), rules, |cause| FileError::new("--car", cause))
            .is_ok_and(|it| needs_an_open_map(&it))
    }

    /// People who gave no name are numbered, if there are several.
    fn player_name(&self, seat: &Seat) -> Option<String> {
        let people: Vec<&Seat> = self.seats.iter().filter(|seat| seat.driver == DriverKind::Human).collect();
        let number = people.iter().position(|&other| std::ptr::eq(other, seat))? + 1;
        let given = seat.livery.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        given.map(str::to_owned).or((people.len() > 1).then(|| format!("Player {number}")))
    }

    /// Drops the cars for which the arena has no start, but for the first so many.
    pub(crate) fn fit_the_grid(&mut self, named: usize) -> Result<(), FileError> {
        let starts = Self { seats: Vec::new(), ..self.clone() }.open_arena(self.arena_name())?.starts.len();
        self.seats.truncate(starts.max(named));
        Ok(())
    }

    fn open_arena(&self, name: &str) -> Result<Arena, FileError> {
        let source = Shelf::Arenas.open(name, Path::new(""), |cause| FileError::new("--arena", cause))?;
        let (mut arena, cars) = (Arena::read(&source)?, self.seats.len());
        arena.weather = self.weather.unwrap_or(arena.weather);
        let cause = if self.laps.is_some() && !arena.is_circuit() {
            NOT_A_CIRCUIT.to_owned()
        } else if arena.starts.len() < cars {
            format!("has start positions for {} of the match's {cars} cars", arena.starts.len())
        } else {
            return Ok(arena);
        };
        Err(FileError::new(&source.label, cause))
    }

    pub(crate) fn setup(&self, seed: u64) -> Result<Setup, FileError> {
        let (here, is_race) = (Path::new(""), self.laps.is_some());
        let needs_room =
            self.arena.is_none() && !is_race && self.seats.iter().any(|it| self.needs_an_open_map(it));
        let arena = self.open_arena(if needs_room { OPEN_ARENA } else { self.arena_name() })?;
        let rules = (self.rules.phased(), self.rubber());
        let to_come =
            self.calendar.iter().map(|name| self.open_arena(name)).collect::<Result<Vec<_>, _>>()?;
        let entry = |(seat, &start): (&Seat, _)| {
            let vehicle = entered_vehicle(&seat.car, here, rules, |cause| FileError::new("--car", cause))?;
            if is_race && vehicle.is_none() {
                return Err(FileError::new("--car", NO_RACING_ON_FOOT));
            }
            if let Some(cause) = why_barred(&vehicle, &arena, !is_race && self.event.is_knockout()) {
                return Err(FileError::new("--car", cause));
            }
            let file =
                seat.character.as_ref().filter(|_| self.rules != Rules::BurningRubber).map(|name| {
                    Shelf::Characters.open(name, here, |cause| FileError::new("--character", cause))
                });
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
            let speed = if is_race { Speed::ZERO } else { starting_speed(&vehicle) };
            let is_between_people = self.seats.iter().filter(|it| it.driver == DriverKind::Human).count() > 1;
            let gives_odds = is_between_people && seat.driver == DriverKind::Human && !is_race;
            let handicap = if gives_odds { seat.livery.handicap } else { Handicap::None };
            let livery = Livery { name: self.player_name(seat), handicap, ..seat.livery.clone() };
            let temperament = seat.temperament.filter(|_| seat.driver.is_ai() && self.rubber().is_none());
            Ok(Entry {
                speed,
                driver: seat.driver,
                temperament,
                character,
                livery,
                wear: handicap.wear(&vehicle),
                ..Entry::new(vehicle, start)
            })
        };
        let mut cars: Vec<Entry> =
            self.seats.iter().zip(&arena.starts).map(entry).collect::<Result<_, FileError>>()?;
        make_room(&arena, &mut cars, is_race).map_err(|index| {
            FileError::new(
                &self.seats[index].car,
                format!("is too long for start {} of {}", index + 1, arena.name),
            )
        })?;
        let mut setup = Setup {
            target: None,
            rules: self.rules.phased(),
            rubber: self.rubber(),
            laps: self.laps,
            season: (is_race && !to_come.is_empty()).then_some(Season { results: Vec::new(), to_come }),
            on_foot: (self.on_foot && !is_race) || cars.iter().any(|entry| entry.vehicle.is_none()),
            gated_powers: self.gated_powers,
            mission: None,
            is_practice: false,
            entries: cars,
            arena,
            seed,
            dice: Vec::new(),
            last_phase: Tick(self.seconds * PHASES),
            keep_moving: self.keep_moving && !is_race,
            concussion: self.concussion,
            stalemate: true,
            style: self.style,
            series: (self.best_of > 1 && !is_race).then(|| Series {
                best_of: self.best_of,
                winners: Vec::new(),
                tiring: self.tiring,
            }),
        };
        if self.event == Contest::Gates && !is_race {
            setup.add_gates().map_err(|cause| FileError::new(self.arena_name(), cause))?;
        }
        Ok(setup)
    }
}

impl Seat {
    fn racer(rules: Rules, index: usize) -> Self {
        let order = match rules {
            Rules::Phased(RuleSet::Classic) => ["curlew", "lapwing", "osprey", "petrel", "magpie", "wagtail"],
            Rules::Phased(RuleSet::Cornell) => {
                ["swiftlet", "tailwind", "harrier", "kingfisher", "jackdaw", "shrike"]
            }
            Rules::BurningRubber => ["allrounder", "hornet", "porcupine", "greaser", "mule", "whippet"],
        };
        Self { car: order[index % order.len()].to_owned(), ..Self::stock(0) }
    }

    /// The veteran and stock car that take the nth seat unless another is named.
    pub(crate) fn stock(index: usize) -> Self {
        const ORDER: [&str; 6] =
            ["switchback", "brickbat", "gadfly", "doorknocker", "sunspot", "weathervane"];
        Self {
            car: ORDER[index % ORDER.len()].to_owned(),
            driver: DriverKind::Veteran,
            temperament: None,
            livery: Livery::default(),
            character: None,
        }
    }
}
