//! The match that the command line's options describe.

use std::path::Path;

use clap::CommandFactory;
use clap::error::ErrorKind;

use super::args::{Args, MatchArgs};
use crate::files::{FileError, Shelf};
use crate::rules::Rules;
use crate::runner::{Lineup, Seat, read_scenario};
use crate::sim::{DriverKind, Setup};

pub(super) fn setup_without_people(game: &MatchArgs) -> Result<Setup, FileError> {
    if game.drivers.contains(&DriverKind::Human) {
        bad_usage("`--driver human` needs a window; use `fishtail play`");
    }
    setup(game, game.seed.unwrap_or(0), DriverKind::Veteran)
}

/// `first_driver` takes the first car when no driver is named.
pub(super) fn setup(game: &MatchArgs, seed: u64, first_driver: DriverKind) -> Result<Setup, FileError> {
    if let Some(scenario) = &game.scenario {
        let source =
            Shelf::Scenarios.open(scenario, Path::new(""), |cause| FileError::new("--scenario", cause))?;
        return read_scenario(&source, seed);
    }
    let rules = game.rules.unwrap_or_default();
    let mut lineup = match game.laps.or((rules == Rules::BurningRubber).then_some(Lineup::USUAL_LAPS)) {
        Some(laps) => Lineup::race(rules, laps, first_driver),
        None if game.cars.is_empty() => Lineup::quick_duel(first_driver),
        None => Lineup::plain_duel(first_driver),
    };
    let count =
        game.cars.len().max(game.drivers.len()).max(game.characters.len()).max(game.temperaments.len());
    if count > Setup::MOST_CARS {
        bad_usage(&format!("a match has at most {} cars", Setup::MOST_CARS));
    } else if game.drivers.iter().filter(|&&driver| driver == DriverKind::Human).count() > Setup::MOST_PEOPLE
    {
        bad_usage(&format!("at most {} cars can have a human driver", Setup::MOST_PEOPLE));
    }
    if rules == Rules::BurningRubber && (game.on_foot || game.characters.iter().any(|name| name != "none")) {
        bad_usage("burning-rubber has no characters, and nobody on foot");
    } else if rules == Rules::BurningRubber && game.weather.is_some() {
        bad_usage("burning-rubber has no weather");
    } else if lineup.laps.is_some() && game.cars.len().max(game.drivers.len()) > 0 {
        lineup.seats.truncate(count);
    }
    let more: Vec<Seat> = (lineup.seats.len()..count).map(|index| lineup.stock_seat(index)).collect();
    lineup.seats.extend(more);
    lineup.seats.iter_mut().zip(&game.cars).for_each(|(seat, car)| seat.car.clone_from(car));
    lineup.seats.iter_mut().zip(&game.drivers).for_each(|(seat, &driver)| seat.driver = driver);
    lineup.seats.iter_mut().zip(&game.temperaments).for_each(|(seat, it)| seat.temperament = it.0);
    for (seat, name) in lineup.seats.iter_mut().zip(&game.characters) {
        seat.character = (name != "none").then(|| name.clone());
    }
    (lineup.on_foot, lineup.weather) = (game.on_foot, game.weather);
    lineup.arena.clone_from(&game.arena);
    lineup.rules = rules;
    lineup.seconds = game.seconds.unwrap_or(lineup.seconds);
    if lineup.laps.is_some() && count == 0 {
        lineup.fit_the_grid()?;
    }
    lineup.setup(seed)
}

fn bad_usage(message: &str) -> ! {
    Args::command().error(ErrorKind::ArgumentConflict, message).exit()
}
