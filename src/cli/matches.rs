//! `play` and `sim`.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use clap::CommandFactory;
use clap::error::ErrorKind;
use serde::Serialize;

use super::args::{Args, MatchArgs};
use super::{Failure, print_json};
use crate::files::{FileError, Shelf};
use crate::replay::{Replay, narration};
use crate::rules::{Degrees, Endurance, Faces, Handling, Points, Rules, Seconds, Speed};
use crate::runner::{Lineup, Seat, Session, read_scenario};
use crate::sim::{CarId, DriverKind, Event, Outcome, Setup, Style, Verdict};

#[cfg(feature = "window")]
pub(crate) use crate::app::Opening;

/// What the window would have opened on.
#[cfg(not(feature = "window"))]
#[expect(dead_code, reason = "without a window nothing reads these")]
pub(crate) enum Opening {
    Menu,
    Match(Setup),
    Replay(Replay, Option<Seconds>),
}

#[derive(Serialize)]
struct Report {
    outcome: Outcome,
    winner: Option<CarId>,
    seconds: Seconds,
    hash: String,
    refused: Vec<Refused>,
    cars: Vec<CarReport>,
}

#[derive(Serialize)]
struct Refused {
    car: CarId,
    phase: usize,
    reason: String,
}

#[derive(Serialize)]
struct CarReport {
    name: String,
    at: [f32; 2],
    heading: Degrees,
    speed: Speed,
    handling: Handling,
    armor: Faces<Points>,
    dealt: Points,
    out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    endurance: Option<Endurance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mutant_points: Option<u32>,
    /// Of the driver, who is `at` that point instead of the car while `on_foot`.
    health: Points,
    on_foot: bool,
    #[serde(flatten)]
    race: Option<RaceReport>,
}

#[derive(Serialize)]
struct RaceReport {
    /// Counted from 1.
    place: usize,
    finished: bool,
    lap_times: Vec<Seconds>,
}

pub(crate) fn open_window(opening: Opening) -> Result<(), Failure> {
    #[cfg(feature = "window")]
    return crate::app::run(opening).map_err(Failure::Other);
    #[cfg(not(feature = "window"))]
    {
        let _ = opening;
        Err(Failure::Other("this build has no window; build it with the default features".to_owned()))
    }
}

pub(crate) fn play(game: &MatchArgs, side_by_side: bool) -> Result<(), Failure> {
    let setup = setup(game, game.seed.unwrap_or_else(rand::random), DriverKind::Human)?;
    let style = if side_by_side { Style::SideBySide } else { Style::default() };
    open_window(Opening::Match(Setup { style, ..setup }))
}

pub(crate) fn sim(
    out: &mut impl Write,
    game: &MatchArgs,
    record: Option<&Path>,
    json: bool,
) -> Result<(), Failure> {
    if game.drivers.contains(&DriverKind::Human) {
        bad_usage("`--driver human` needs a window; use `fishtail play`");
    }
    let mut session = Session::new(Arc::new(setup(game, game.seed.unwrap_or(0), DriverKind::Veteran)?));
    let verdict = session.finish();
    let replay = session.replay();
    if let Some(path) = record {
        replay.write(path)?;
    }
    let report = report(replay, verdict, session.now().hash());
    if json {
        return print_json(out, &report);
    }
    let result = verdict
        .winner
        .map_or("No winner".to_owned(), |car| format!("{} wins", narration::side_name(&replay.setup, car)));
    writeln!(
        out,
        "{result} after {:.1} s. {}",
        report.seconds.0,
        narration::deciding_moment(&replay.setup, &replay.frames)
    )?;
    for (number, car) in (1..).zip(&report.cars) {
        let armor = car.armor.values().map(|points| points.to_string()).join("/");
        let state = if car.out { "out".to_owned() } else { car.speed.to_string() };
        let race = car.race.as_ref().map(|race| {
            let laps: String =
                race.lap_times.iter().map(|&time| format!(", {}", narration::lap_time(time))).collect();
            format!(
                "; {}{laps}",
                if race.finished { narration::ordinal(race.place - 1) } else { "did not finish".to_owned() }
            )
        });
        writeln!(
            out,
            "  {number} {}: {state}, armor {armor}, dealt {}{}",
            car.name,
            car.dealt,
            race.unwrap_or_default()
        )?;
    }
    for Refused { car, phase, reason } in &report.refused {
        writeln!(out, "Car {car}'s order for phase {phase} was refused: {reason}.")?;
    }
    Ok(())
}

fn report(replay: &Replay, verdict: Verdict, hash: String) -> Report {
    let (setup, last) = (&replay.setup, replay.last());
    let events = replay
        .frames
        .iter()
        .enumerate()
        .flat_map(|(phase, frame)| frame.events.iter().map(move |event| (phase, event)));
    let refused = events.filter_map(|(phase, event)| match *event {
        Event::Refused { car, reason } if setup.cars[car.index()].driver == DriverKind::Script => {
            Some(Refused { car, phase, reason: reason.to_string() })
        }
        _ => None,
    });
    let cars = setup.car_ids().map(|player| {
        let car = last.car(last.car_of(player));
        let (pose, speed) = car.walker().map_or((car.pose, car.speed), |walker| (walker.pose, walker.speed));
        CarReport {
            name: setup.name(player).to_owned(),
            at: pose.at.into(),
            heading: pose.heading,
            speed,
            handling: car.handling,
            armor: car.armor,
            dealt: car.dealt,
            out: car.out.is_some(),
            endurance: car.aura().map(|aura| aura.endurance),
            mutant_points: replay.mutant_points(player),
            health: car.crew[0].health,
            on_foot: car.walker().is_some(),
            race: setup.laps.map(|_| RaceReport {
                place: 1 + last.running_order(setup).iter().take_while(|&&other| other != player).count(),
                finished: setup.finish_time(&car.progress).is_some(),
                lap_times: car.progress.lap_times().collect(),
            }),
        }
    });
    let Verdict { outcome, winner } = verdict;
    Report {
        outcome,
        winner,
        seconds: if last.beat().ends_tick() { last.phase.end() } else { last.end() },
        hash,
        refused: refused.collect(),
        cars: cars.collect(),
    }
}

/// `first_driver` takes the first car when no driver is named.
fn setup(game: &MatchArgs, seed: u64, first_driver: DriverKind) -> Result<Setup, FileError> {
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
    let count = game.cars.len().max(game.drivers.len()).max(game.characters.len());
    if count > Setup::MOST_CARS {
        bad_usage(&format!("a match has at most {} cars", Setup::MOST_CARS));
    } else if game.drivers.iter().filter(|&&driver| driver == DriverKind::Human).count() > Setup::MOST_PEOPLE
    {
        bad_usage(&format!("at most {} cars can have a human driver", Setup::MOST_PEOPLE));
    }
    if rules == Rules::BurningRubber && (game.on_foot || game.characters.iter().any(|name| name != "none")) {
        bad_usage("burning-rubber has no characters, and nobody on foot");
    } else if lineup.laps.is_some() && game.cars.len().max(game.drivers.len()) > 0 {
        lineup.seats.truncate(count);
    }
    let more: Vec<Seat> = (lineup.seats.len()..count).map(|index| lineup.stock_seat(index)).collect();
    lineup.seats.extend(more);
    lineup.seats.iter_mut().zip(&game.cars).for_each(|(seat, car)| seat.car.clone_from(car));
    lineup.seats.iter_mut().zip(&game.drivers).for_each(|(seat, &driver)| seat.driver = driver);
    for (seat, name) in lineup.seats.iter_mut().zip(&game.characters) {
        seat.character = (name != "none").then(|| name.clone());
    }
    lineup.on_foot = game.on_foot;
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
