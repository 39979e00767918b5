//! `play` and `sim`.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::args::MatchArgs;
use super::line_up::{bad_usage, recipe, setup_without_people};
use super::{Failure, print_json};
use crate::replay::{Replay, narration};
use crate::rules::GatePoints;
use crate::rules::chart::PHASES;
use crate::rules::{Degrees, Endurance, Faces, Handling, Points, Seconds, Speed};
#[cfg(not(feature = "window"))]
use crate::runner::Recipe;
use crate::runner::Session;
use crate::sim::{DriverKind, Event, Outcome, PlayerId, Refusal, Setup, Style, Verdict, Whereabouts};

#[cfg(feature = "window")]
pub(crate) use crate::app::Opening;

/// What the window would have opened on.
#[cfg(not(feature = "window"))]
#[expect(dead_code, reason = "without a window nothing reads these")]
pub(crate) enum Opening {
    Menu,
    Match(Box<Setup>, Recipe),
    Replay(Box<Replay>, Option<Seconds>),
}

#[derive(Serialize)]
struct Report {
    outcome: Outcome,
    winner: Option<PlayerId>,
    seconds: Seconds,
    hash: String,
    refused: Vec<Refused>,
    cars: Vec<CarReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mission: Option<MissionReport>,
}

#[derive(Serialize)]
struct MissionReport {
    won: bool,
    goals_met: usize,
}

#[derive(Serialize)]
struct Refused {
    car: PlayerId,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<GatePoints>,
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

pub(super) fn open_window(opening: Opening) -> Result<(), Failure> {
    #[cfg(feature = "window")]
    return crate::app::run(opening).map_err(Failure::Other);
    #[cfg(not(feature = "window"))]
    {
        let _ = opening;
        Err(Failure::Other("this build has no window; build it with the default features".to_owned()))
    }
}

pub(crate) fn play(game: &MatchArgs, side_by_side: bool) -> Result<(), Failure> {
    let seed = game.seed.unwrap_or_else(rand::random);
    let recipe = recipe(game, DriverKind::Human, seed)?;
    let setup = recipe.setup(seed)?;
    if side_by_side && setup.rubber.is_some() {
        bad_usage("under burning-rubber people take turns, so there is no `--side-by-side`");
    } else if side_by_side && setup.hot_seat().is_none() {
        bad_usage("`--side-by-side` needs at least two human drivers");
    }
    let style = if side_by_side { Style::SideBySide } else { Style::default() };
    open_window(Opening::Match(Box::new(Setup { style, ..setup }), recipe))
}

pub(crate) fn sim(
    out: &mut impl Write,
    game: &MatchArgs,
    record: Option<&Path>,
    json: bool,
) -> Result<(), Failure> {
    let mut session = Session::new(Arc::new(setup_without_people(game)?));
    record.map_or(Ok(()), Replay::check_room_at)?;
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
            race.or(car.points.map(|points| format!(", points {points}"))).unwrap_or_default()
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
        Event::Refused { who, reason }
            if let Some(car) = replay.frames[phase].player_of(who)
                && setup.entry(car).driver == DriverKind::Script =>
        {
            Some(Refused { car, phase, reason: reason.to_string() })
        }
        _ => None,
    });
    let cars = setup.player_ids().map(|player| {
        let (car, driver) = (last.car_of(player).map(|car| last.car(car)), last.person(player.driver()));
        let (pose, speed) = match last.lead(player).whereabouts {
            Whereabouts::Aboard { car, .. } => (last.car(car).pose, last.car(car).speed),
            Whereabouts::Afoot(walker) => (walker.pose, walker.speed),
        };
        CarReport {
            name: setup.name(player).to_owned(),
            at: pose.at.into(),
            heading: pose.heading,
            speed,
            handling: car.map(|it| it.handling).unwrap_or_default(),
            armor: car.map(|it| it.armor).unwrap_or_default(),
            dealt: last.record(player).dealt,
            points: setup.target.map(|_| last.record(player).points),
            out: last.is_out(player),
            endurance: driver.aura.map(|aura| aura.endurance),
            mutant_points: replay.mutant_points(player),
            health: driver.health,
            on_foot: last.lead(player).walker().is_some(),
            race: setup.laps.and(car).map(|car| RaceReport {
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
        seconds: last.time_played(),
        hash,
        refused: refused.chain(orders_past_the_limit(replay)).collect(),
        cars: cars.collect(),
        mission: setup
            .mission
            .as_ref()
            .map(|_| MissionReport { won: last.standing.failure.is_none(), goals_met: last.standing.met }),
    }
}

/// Scripted orders that the time limit would not have let the match reach, however it had gone.
fn orders_past_the_limit(replay: &Replay) -> impl Iterator<Item = Refused> {
    let (setup, last) = (&replay.setup, replay.last());
    let to_go = setup.last_phase.0.saturating_sub(last.phase.0) * last.span.phases_a_turn();
    let most = replay.frames.len() - 1 + to_go.div_ceil(PHASES) as usize;
    setup.player_ids().zip(&setup.entries).flat_map(move |(car, entry)| {
        let late = entry.script.iter().map(|order| order.phase.0 as usize).filter(move |&phase| phase > most);
        late.map(move |phase| Refused { car, phase, reason: Refusal::TooLate.to_string() })
    })
}
