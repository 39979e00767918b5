//! The cars of a scenario.

use serde::Deserialize;
use toml::Spanned;

use super::checks::{LONGEST_LIST, given, open_point, refuse};
use super::orders::OrderFile;
use crate::arena::Arena;
use crate::character::mutation::Genetics;
use crate::character::mutation::score::Might;
use crate::character::{Character, CharacterFile};
use crate::files::{FileError, Name, Shelf, ShortOr, Source, Whole};
use crate::garage::{Vehicle, entered_vehicle};
use crate::rules::{Degrees, Dice, Height, Pose, Speed};
use crate::runner::lineup::NO_RACING_ON_FOOT;
use crate::runner::starts::{STARTING_SPEED, footprints, overlap, starting_speed, why_barred};
use crate::sim::{DriverKind, Entry, Errand, Livery, Setup, Team, Temperament};

const FASTEST_START: Speed = Speed::mph(500);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CarFile {
    design: Name,
    name: Option<Name>,
    at: Option<Spanned<Vec<f32>>>,
    heading: Option<Spanned<f32>>,
    speed: Option<Spanned<Speed>>,
    altitude: Option<Spanned<Whole>>,
    driver: Option<Name>,
    temperament: Option<Name>,
    team: Option<Name>,
    character: Option<Spanned<ShortOr<String, CharacterFile>>>,
    wild: Option<Name>,
    #[serde(default)]
    orders: Vec<OrderFile>,
    route: Option<Spanned<Vec<Spanned<Vec<f32>>>>>,
    #[serde(default)]
    loops: bool,
    #[serde(default)]
    hunts: bool,
    pace: Option<Spanned<Speed>>,
}

/// `setup` holds the cars that come before this one.
pub(super) fn read_car(source: &Source, car: &CarFile, setup: &Setup) -> Result<Entry, FileError> {
    let vehicle =
        entered_vehicle(car.design.get_ref(), &source.folder, (setup.rules, setup.rubber), |cause| {
            source.error(&car.design, cause)
        })?;
    if vehicle.is_none() && setup.laps.is_some() {
        return Err(source.error(&car.design, NO_RACING_ON_FOOT));
    }
    if let Some(cause) = why_barred(&vehicle, &setup.arena, setup.laps.is_none()) {
        return Err(source.error(&car.design, cause));
    }
    let altitude = super::checks::read_altitude(source, car.altitude.as_ref(), setup)?;
    let (driver, (mut character, stated_scores)) =
        (read_driver(source, car, setup)?, read_character(source, car)?);
    refuse_idle_keys(source, car, &vehicle, driver, setup)?;
    if let Some(name) = &car.wild {
        let mut dice = Dice::seeded(setup.seed.wrapping_add(1 + setup.entries.len() as u64));
        let might = source.choose("power level", name, Might::NAMED)?;
        for (mutation, _) in
            character.mutations.iter_mut().zip(stated_scores).filter(|(_, is_stated)| !is_stated)
        {
            *mutation = mutation.rolled(might, &mut dice);
        }
        Genetics::default().mutate(&mut character, might, &mut dice);
    }
    let script = car
        .orders
        .iter()
        .map(|order| order.read(source, &vehicle, &character, setup.rubber.is_some()))
        .collect::<Result<Vec<_>, _>>()?;

    let start = read_start(source, car, &vehicle, setup)?;
    Ok(Entry {
        speed: match &car.speed {
            Some(speed) if speed.get_ref().abs() > FASTEST_START => {
                return Err(source.error(speed, format!("a car starts at {FASTEST_START} at most")));
            }
            Some(speed) => *speed.get_ref(),
            None if vehicle.drive.stall.is_some() && altitude != Some(Height::ZERO) => {
                starting_speed(&vehicle)
            }
            None if altitude == Some(Height::ZERO) => Speed::ZERO,
            None if car.at.is_some() || setup.laps.is_some() => Speed::ZERO,
            None => STARTING_SPEED,
        },
        altitude,
        driver,
        temperament: read_temperament(source, car, driver)?,
        character,
        script: script.concat(),
        errand: read_errand(source, car, &setup.arena)?,
        livery: Livery {
            handicap: Default::default(),
            team: car
                .team
                .as_ref()
                .map(|name| source.choose("team", name, Team::ALL.map(|team| (team.to_string(), team))))
                .transpose()?,
            name: source.line_of_text(car.name.as_ref())?,
            ..Livery::default()
        },
        ..Entry::new(vehicle, start)
    })
}

fn refuse_idle_keys(
    source: &Source,
    car: &CarFile,
    vehicle: &Vehicle,
    driver: DriverKind,
    setup: &Setup,
) -> Result<(), FileError> {
    let (is_rubber, has_no_ai) = (setup.rubber.is_some(), vehicle.is_none() || driver == DriverKind::Script);
    let (errand, has_no_errands) =
        (given(&car.route).or(given(&car.pace)), is_rubber || setup.laps.is_some());
    let is_moving = car.speed.as_ref().is_some_and(|speed| !speed.get_ref().is_zero());
    refuse(
        source,
        [
            (given(&car.character).or(given(&car.wild)), is_rubber, "burning-rubber has no characters"),
            (given(&car.temperament), is_rubber, "burning-rubber has no temperaments"),
            (
                given(&car.route),
                has_no_ai,
                "a `route` is for an AI in a car, not for a script or someone on foot",
            ),
            (
                given(&car.pace),
                has_no_ai,
                "a `pace` is for an AI in a car, not for a script or someone on foot",
            ),
            (errand, has_no_errands, "there is no `route` or `pace` in a race, or under burning-rubber"),
            (
                given(&car.route),
                car.route.as_ref().is_some_and(|it| it.get_ref().is_empty()),
                "list at least one point, or leave `route` out",
            ),
            (
                given(&car.altitude),
                !vehicle.build.class.is_an_aircraft(),
                "only an aircraft has an `altitude`",
            ),
            (given(&car.speed), is_moving && vehicle.is_none(), "someone on foot starts at rest"),
        ],
    )
}

fn read_driver(source: &Source, car: &CarFile, setup: &Setup) -> Result<DriverKind, FileError> {
    let Some(name) = &car.driver else {
        return Ok(if car.orders.is_empty() { DriverKind::Veteran } else { DriverKind::Script });
    };
    let kinds = DriverKind::named().chain([(DriverKind::Script.to_string(), DriverKind::Script)]);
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

fn read_temperament(
    source: &Source,
    car: &CarFile,
    driver: DriverKind,
) -> Result<Option<Temperament>, FileError> {
    match &car.temperament {
        None => Ok(None),
        Some(name) if driver.is_ai() => source.choose("temperament", name, Temperament::named()),
        Some(name) => Err(source.error(name, "only an AI driver has a temperament")),
    }
}

fn read_start(source: &Source, car: &CarFile, vehicle: &Vehicle, setup: &Setup) -> Result<Pose, FileError> {
    let mut start = match (&car.at, setup.arena.starts.get(setup.entries.len())) {
        (Some(at), _) => Pose::new(source.point(at)?, Degrees::ZERO),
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
    let own = footprints(vehicle, start);
    if !own.iter().all(|&it| setup.arena.has_room_for(it)) {
        return Err(blame("a car here would be in a wall, or outside the arena".to_owned()));
    }
    match setup.entries.iter().position(|other| overlap(&own, &footprints(&other.vehicle, other.start))) {
        Some(index) => Err(blame(format!("a car here would overlap car {}", index + 1))),
        None => Ok(start),
    }
}

/// A stock name, a file, or a table. With it comes whether each mutation's score is stated.
fn read_character(source: &Source, car: &CarFile) -> Result<(Character, Vec<bool>), FileError> {
    let Some(value) = &car.character else { return Ok(Default::default()) };
    match value.get_ref() {
        ShortOr::Table(table) => Ok((table.read(source)?, table.stated_scores().collect())),
        ShortOr::Short(name) => {
            let own = Shelf::Characters.open(name, &source.folder, |cause| source.error(value, cause))?;
            Ok((Character::read_legal(&own)?, own.parse::<CharacterFile>()?.stated_scores().collect()))
        }
    }
}

fn read_errand(source: &Source, car: &CarFile, arena: &Arena) -> Result<Errand, FileError> {
    if let Some(route) = car.route.as_ref().filter(|route| route.get_ref().len() > LONGEST_LIST) {
        return Err(source.error(route, format!("a route has at most {LONGEST_LIST} points")));
    } else if let Some(pace) = car.pace.as_ref().filter(|pace| *pace.get_ref() < Speed::mph(10)) {
        return Err(source.error(pace, "a pace is at least 10 mph"));
    } else if (car.loops || car.hunts) && car.route.is_none() {
        return Err(source.error(&car.design, "`loops` and `hunts` go with a `route`"));
    }
    let points = car.route.iter().flat_map(Spanned::get_ref);
    Ok(Errand {
        route: points.map(|point| open_point(source, point, arena)).collect::<Result<_, _>>()?,
        loops: car.loops,
        hunts: car.hunts,
        pace: car.pace.as_ref().map(|pace| *pace.get_ref()),
    })
}
