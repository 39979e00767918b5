//! Reads a scenario: a match set up in full.

mod orders;

use bevy::math::Vec2;
use serde::Deserialize;
use toml::Spanned;

use super::Lineup;
use super::lineup::{NO_RACING_ON_FOOT, NOT_A_CIRCUIT, STARTING_SPEED};
use crate::arena::{Arena, Footprint};
use crate::character::{Character, CharacterFile};
use crate::files::{FileError, Name, Shelf, ShortOr, Source, Whole};
use crate::garage::{Vehicle, entered_vehicle};
use crate::rules::chart::PHASES;
use crate::rules::on_foot::PERSON_HALF;
use crate::rules::{Degrees, Pose, Rules, Speed, Tick, rubber};
use crate::sim::{DriverKind, Entry, Livery, Setup, Style, Team};
use orders::OrderFile;

const FASTEST_START: Speed = Speed::mph(500);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    rules: Option<Name>,
    arena: Name,
    seconds: Option<Spanned<f32>>,
    laps: Option<Spanned<Whole>>,
    dice: Option<Spanned<Vec<Spanned<Whole>>>>,
    #[serde(default)]
    league: bool,
    concussion: Option<bool>,
    #[serde(default)]
    on_foot: bool,
    #[serde(default)]
    gated_powers: bool,
    cars: Spanned<Vec<CarFile>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CarFile {
    design: Name,
    at: Option<Spanned<Vec<f32>>>,
    heading: Option<Spanned<f32>>,
    speed: Option<Spanned<Speed>>,
    driver: Option<Name>,
    team: Option<Name>,
    character: Option<Spanned<ShortOr<String, CharacterFile>>>,
    #[serde(default)]
    orders: Vec<OrderFile>,
}

pub(crate) fn about_scenario(source: &Source) -> Result<String, FileError> {
    let file: ScenarioFile = source.parse()?;
    Ok(source.line_of_text(file.about.as_ref().or(file.name.as_ref()))?.unwrap_or_default())
}

pub(crate) fn read_scenario(source: &Source, seed: u64) -> Result<Setup, FileError> {
    let file: ScenarioFile = source.parse()?;
    let rules = file
        .rules
        .as_ref()
        .map_or(Ok(Rules::default()), |name| source.choose("rule set", name, Rules::named()))?;
    let rubber = (rules == Rules::BurningRubber).then(rubber::Settings::default);
    let arena = Arena::read(
        &Shelf::Arenas
            .open(file.arena.get_ref(), &source.folder, |cause| source.error(&file.arena, cause))?,
    )?;
    if !(1..=Setup::MOST_CARS).contains(&file.cars.get_ref().len()) {
        return Err(source.error(&file.cars, format!("a scenario has from 1 to {} cars", Setup::MOST_CARS)));
    }
    let laps = source.whole_within(file.laps.as_ref(), 1..=Setup::MOST_LAPS as u16)?.map(u32::from);
    if laps.is_some() && !arena.is_circuit() {
        return Err(source.error(&file.arena, NOT_A_CIRCUIT));
    }
    let mut setup = Setup {
        rules: rules.phased(),
        rubber,
        laps,
        season: None,
        arena,
        cars: Vec::new(),
        seed,
        dice: file
            .dice
            .as_ref()
            .map_or(Ok(Vec::new()), |dice| read_dice(source, dice, if rubber.is_some() { 8 } else { 6 }))?,
        last_phase: read_limit(source, file.seconds.as_ref(), laps)?,
        keep_moving: file.league,
        concussion: file.concussion.unwrap_or(true),
        stalemate: false,
        style: Style::default(),
        series: None,
        on_foot: file.on_foot && laps.is_none() && rubber.is_none(),
        gated_powers: file.gated_powers,
    };
    for car in file.cars.get_ref() {
        let entry = read_car(source, car, &setup)?;
        setup.on_foot |= entry.vehicle.is_none();
        setup.cars.push(entry);
    }
    Ok(setup)
}

fn read_limit(source: &Source, seconds: Option<&Spanned<f32>>, laps: Option<u32>) -> Result<Tick, FileError> {
    let Some(seconds) = seconds else {
        return Ok(Tick(laps.map_or(Lineup::USUAL_SECONDS, Lineup::seconds_for) * PHASES));
    };
    let phases = (seconds.get_ref() * PHASES as f32).round();
    if !(1.0..=(Lineup::MOST_SECONDS * PHASES) as f32).contains(&phases) {
        return Err(
            source.error(seconds, format!("the time limit is from 0.2 to {} seconds", Lineup::MOST_SECONDS))
        );
    }
    Ok(Tick(phases as u32))
}

fn read_dice(source: &Source, dice: &Spanned<Vec<Spanned<Whole>>>, sides: u16) -> Result<Vec<u8>, FileError> {
    if dice.get_ref().is_empty() {
        return Err(source.error(dice, "list at least one die, or leave `dice` out"));
    }
    dice.get_ref()
        .iter()
        .map(|die| Ok(source.whole_within(Some(die), 1..=sides)?.unwrap_or(1) as u8))
        .collect()
}

/// `setup` holds the cars that come before this one.
fn read_car(source: &Source, car: &CarFile, setup: &Setup) -> Result<Entry, FileError> {
    let vehicle =
        entered_vehicle(car.design.get_ref(), &source.folder, (setup.rules, setup.rubber), |cause| {
            source.error(&car.design, cause)
        })?;
    if vehicle.is_none() && setup.laps.is_some() {
        return Err(source.error(&car.design, NO_RACING_ON_FOOT));
    }
    let (driver, character) = (read_driver(source, car, setup)?, read_character(source, car)?);
    let script = car
        .orders
        .iter()
        .map(|order| order.read(source, &vehicle, &character))
        .collect::<Result<Vec<_>, _>>()?;
    let start = read_start(source, car, &vehicle, setup)?;
    Ok(Entry {
        speed: match &car.speed {
            Some(speed) if speed.get_ref().abs() > FASTEST_START => {
                return Err(source.error(speed, format!("a car starts at {FASTEST_START} at most")));
            }
            Some(speed) => *speed.get_ref(),
            None if car.at.is_some() || setup.laps.is_some() => Speed::ZERO,
            None => STARTING_SPEED,
        },
        driver,
        character,
        script: script.concat(),
        livery: Livery {
            team: car
                .team
                .as_ref()
                .map(|name| source.choose("team", name, Team::ALL.map(|team| (team.to_string(), team))))
                .transpose()?,
            ..Livery::default()
        },
        ..Entry::new(vehicle, start)
    })
}

fn read_driver(source: &Source, car: &CarFile, setup: &Setup) -> Result<DriverKind, FileError> {
    let Some(name) = &car.driver else {
        return Ok(if car.orders.is_empty() { DriverKind::Veteran } else { DriverKind::Script });
    };
    let kinds =
        [DriverKind::Human, DriverKind::Veteran, DriverKind::Script].map(|kind| (kind.to_string(), kind));
    match source.choose("driver", name, kinds)? {
        DriverKind::Human if setup.humans().count() == Setup::MOST_PEOPLE => {
            Err(source.error(name, format!("at most {} cars can have a human driver", Setup::MOST_PEOPLE)))
        }
        driver if driver != DriverKind::Script && !car.orders.is_empty() => {
            Err(source.error(name, "a car with `orders` needs `driver = \"script\"`"))
        }
        driver => Ok(driver),
    }
}

fn read_start(source: &Source, car: &CarFile, vehicle: &Vehicle, setup: &Setup) -> Result<Pose, FileError> {
    let mut start = match (&car.at, setup.arena.starts.get(setup.cars.len())) {
        (Some(at), _) => match at.get_ref()[..] {
            [x, y] => Pose::new(Vec2::new(x, y), Degrees::ZERO),
            _ => return Err(source.error(at, "a position is two numbers: [x, y]")),
        },
        (None, Some(&start)) => start,
        (None, None) => {
            return Err(source.error(&car.design, "the arena has no start for this car, so it needs `at`"));
        }
    };
    if let Some(heading) = &car.heading {
        if !heading.get_ref().is_finite() {
            return Err(source.error(heading, "a heading is a number of degrees"));
        }
        start = Pose::new(start.at, Degrees(*heading.get_ref()));
    }
    let blame = |cause: String| {
        car.at.as_ref().map_or_else(|| source.error(&car.design, &cause), |at| source.error(at, &cause))
    };
    let footprint_of = |vehicle: &Vehicle, start: Pose| match vehicle.is_none() {
        true => Footprint::upright(start.at, PERSON_HALF),
        false => Footprint::car(start),
    };
    let footprint = footprint_of(vehicle, start);
    if !setup.arena.has_room_for(footprint) {
        return Err(blame("a car here would be in a wall, or outside the arena".to_owned()));
    }
    match setup.cars.iter().position(|other| footprint.overlaps(footprint_of(&other.vehicle, other.start))) {
        Some(index) => Err(blame(format!("a car here would overlap car {}", index + 1))),
        None => Ok(start),
    }
}

/// A stock name, a file, or a table.
fn read_character(source: &Source, car: &CarFile) -> Result<Character, FileError> {
    let Some(value) = &car.character else { return Ok(Character::default()) };
    match value.get_ref() {
        ShortOr::Table(table) => table.read(source),
        ShortOr::Short(name) => {
            Character::read_legal(
                &Shelf::Characters.open(name, &source.folder, |cause| source.error(value, cause))?,
            )
        }
    }
}
