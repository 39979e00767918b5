//! `bench`: the benchmarks.

use std::io::Write;
use std::sync::Arc;

use serde::Serialize;

use super::{Failure, print_json};
use crate::replay::Replay;
use crate::runner::{Lineup, Seat, Session};
use crate::sim::DriverKind;

const SECONDS: u32 = 60;

#[derive(Serialize)]
struct Figures {
    replay_kb: f32,
    /// Null in a build without the window.
    slowest_seek_ms: Option<f32>,
}

pub(crate) fn bench(out: &mut impl Write, json: bool) -> Result<(), Failure> {
    let replay = minute_of_four_cars()?;
    let replay_kb = replay.to_bytes().len() as f32 / 1000.0;
    #[cfg(feature = "window")]
    let slowest_seek_ms = Some(crate::app::slowest_seek(replay).as_secs_f32() * 1000.0);
    #[cfg(not(feature = "window"))]
    let slowest_seek_ms = None;
    if json {
        return print_json(out, &Figures { replay_kb, slowest_seek_ms });
    }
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
