//! `bench`: the benchmarks.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::tournament::threads;
use super::{Failure, print_json};
use crate::ai::{Driver, Tactician};
use crate::replay::Replay;
use crate::runner::{Lineup, Seat, Session, Tournament};
use crate::sim::{CarId, DriverKind};

const SECONDS: u32 = 60;
const DUELS: u32 = 12;

#[derive(Serialize)]
struct Figures {
    replay_kb: f32,
    /// Null in a build without the window.
    slowest_seek_ms: Option<f32>,
    ace_p99_ms: f32,
    /// The baseline for that.
    veteran_p99_ms: f32,
    two_thread_speedup: f32,
}

pub(crate) fn bench(out: &mut impl Write, json: bool) -> Result<(), Failure> {
    let replay = minute_of_four_cars()?;
    let replay_kb = replay.to_bytes().len() as f32 / 1000.0;
    #[cfg(feature = "window")]
    let slowest_seek_ms = Some(crate::app::slowest_seek(replay).as_secs_f32() * 1000.0);
    #[cfg(not(feature = "window"))]
    let slowest_seek_ms = None;
    let (ace_p99_ms, veteran_p99_ms) = (slow_decision(DriverKind::Ace)?, slow_decision(DriverKind::Veteran)?);
    let two_thread_speedup = tournament_time(1)?.div_duration_f32(tournament_time(2)?);
    if json {
        return print_json(
            out,
            &Figures { replay_kb, slowest_seek_ms, ace_p99_ms, veteran_p99_ms, two_thread_speedup },
        );
    }
    writeln!(out, "A decision, 99th percentile: ace {ace_p99_ms:.2} ms, veteran {veteran_p99_ms:.2} ms")?;
    writeln!(out, "A tournament on two threads: {two_thread_speedup:.2} times as fast as on one")?;
    writeln!(out, "A {SECONDS}-second replay of four cars: {replay_kb:.1} KB")?;
    Ok(slowest_seek_ms
        .map_or(Ok(()), |ms| writeln!(out, "Its slowest seek: {ms:.2} ms, of a 16.67 ms frame"))?)
}

/// The first seed whose match goes the whole distance.
fn minute_of_four_cars() -> Result<Replay, Failure> {
    let lineup = Lineup {
        seats: (2..6).map(Seat::stock).collect(),
        seconds: SECONDS,
        ..Lineup::quick_duel(DriverKind::Veteran)
    };
    for seed in 0..500 {
        let mut session = Session::new(Arc::new(lineup.setup(seed)?));
        session.finish();
        if session.replay().last().phase == session.replay().setup.last_phase {
            return Ok(session.replay().clone());
        }
    }
    Err(Failure::Other(format!("no match lasted {SECONDS} seconds")))
}

/// The 99th percentile, in milliseconds. The clock is on a twin of the driver, which is shown the same match.
fn slow_decision(driver: DriverKind) -> Result<f32, Failure> {
    let (car, mut times) = (CarId(1), Vec::new());
    for seed in 0..DUELS {
        let mut session = Session::new(Arc::new(Lineup::plain_duel(driver).setup(seed.into())?));
        let mut twin = Tactician::new(session.now(), car);
        while session.verdict().is_none() {
            let (seen, start) = (session.now().seen_by(car), Instant::now());
            std::hint::black_box(twin.orders(&seen));
            times.push(start.elapsed());
            twin.observe(session.step(Vec::new()));
        }
    }
    times.sort();
    Ok(times[times.len() * 99 / 100].as_secs_f32() * 1000.0)
}

fn tournament_time(count: usize) -> Result<Duration, Failure> {
    let (tournament, pool) =
        (Tournament::new(Lineup::plain_duel(DriverKind::Veteran).setup(0)?), threads(count)?);
    let start = Instant::now();
    pool.install(|| tournament.play(4 * DUELS, || ()));
    Ok(start.elapsed())
}
