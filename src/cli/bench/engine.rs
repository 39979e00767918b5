//! The rules engine alone, against rapier's plugin and against itself at ten times the size.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::ecs::schedule::{Schedules, SingleThreadedExecutor};
use bevy::prelude::{App, Transform, TransformPlugin, Vec2};
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy::time::TimePlugin;
use bevy::transform::systems::StaticTransformOptimizations;
use bevy_rapier2d::prelude::{
    Collider, GravityScale, NoUserData, RapierPhysicsPlugin, Restitution, RigidBody, Sleeping, TimestepMode,
    Velocity,
};

use crate::arena::Arena;
use crate::files::{FileError, Source};
use crate::replay::{Proof, Replay};
use crate::rules::{CAR_HALF, Degrees, Pose};
use crate::runner::{Lineup, Seat, Session};
use crate::sim::{DriverKind, Entry, Match, Setup, Snapshot};

/// Early in a fight, while every car is moving and firing.
const SECONDS: u32 = 10;
/// The room for four cars, in inches.
const FLOOR: Vec2 = Vec2::new(40.0, 30.0);
/// Forty cars fight ten fights, so the four cars fight as many: one alone may be busy or quiet.
const FIGHTS: u32 = 10;
/// Nor is one such field like the next.
const FIELDS: u32 = 3;
/// How far a search looks ahead, in phases.
const ROLLOUT: usize = 10;
/// Each figure is the best of so many runs, since other work on the machine can only slow one down.
const RUNS: usize = 25;
/// The figures take turns, so that a slow spell does not fall on one alone.
const ROUNDS: usize = 12;

/// What one second of a game costs.
pub(super) struct EngineCosts {
    pub rapier: Duration,
    pub four_cars: Duration,
    pub forty_cars: Duration,
    /// Not of a second, but of one look ahead at four cars.
    pub rollout: Duration,
}

impl EngineCosts {
    pub(super) fn measure() -> Result<Self, FileError> {
        let fights = |across, up, count: u32| -> Result<Vec<Replay>, FileError> {
            (0..count).map(|seed| fight(across, up, seed.into())).collect()
        };
        let (fours, forties) = (fights(1, 1, FIGHTS)?, fights(5, 2, FIELDS)?);
        let rounds = [(); ROUNDS].map(|()| {
            let forty = forties.chunks(1).map(play_again).sum::<Duration>() / FIELDS;
            [rapier(), play_again(&fours), forty, fours.iter().map(rollout).sum::<Duration>() / FIGHTS]
        });
        let best = |figure: usize| rounds.iter().map(|it| it[figure]).min().unwrap_or_default();
        Ok(Self { rapier: best(0), four_cars: best(1), forty_cars: best(2), rollout: best(3) })
    }
}

/// Veterans on one open floor, with four cars for each of so many `FLOOR`s across and up.
fn fight(across: usize, up: usize, seed: u64) -> Result<Replay, FileError> {
    let lineup = Lineup {
        seats: (0..4).map(Seat::stock).collect(),
        seconds: SECONDS,
        ..Lineup::plain_duel(DriverKind::Veteran)
    };
    let (four, width) = (lineup.setup(seed)?, across * 2 * FLOOR.x as usize);
    let (wall, row) = ("#".repeat(width + 2) + "\n", format!("#{}#\n", ".".repeat(width)));
    let tiles = format!("{wall}{}{wall}", row.repeat(up * 2 * FLOOR.y as usize));
    let arena = Arena::read(&Source::new(
        "bench",
        &format!("format = 1\nname = 'Bench'\ntiles = \'\'\'\n{tiles}\'\'\'"),
    ))?;
    let middles = (0..across * up)
        .map(|room| (Vec2::new((room % across) as f32, (room / across) as f32) + 0.5) * FLOOR);
    let cars = middles.flat_map(|middle| {
        four.entries.iter().zip([10.0, 100.0, 190.0, 280.0].map(Degrees)).map(move |(entry, heading)| Entry {
            start: Pose::new(middle - heading.direction() * 10.0, heading),
            ..entry.clone()
        })
    });
    let mut session = Session::new(Arc::new(Setup { arena, entries: cars.collect(), ..four.clone() }));
    session.finish();
    Ok(session.replay().clone())
}

/// For each second. A run plays all the fights in turn, since a processor learns the branches of one short fight by heart.
fn play_again(replays: &[Replay]) -> Duration {
    let mut games: Vec<Match> = replays.iter().map(|it| Match::start(it.setup.clone()).0).collect();
    let starts: Vec<Snapshot> = games.iter_mut().map(Match::snapshot).collect();
    let best = fastest(|| {
        for ((game, start), replay) in games.iter_mut().zip(&starts).zip(replays) {
            game.restore(start.state());
            replay.proofs[1..].iter().for_each(|proof| drop(black_box(game.step(&proof.orders))));
        }
    });
    best.div_f32(replays.iter().map(|it| it.last().end().0).sum())
}

/// What a search does: a restore, some phases with their events, and a snapshot. The mean over each stretch of the fight.
fn rollout(replay: &Replay) -> Duration {
    let mut game = Match::start(replay.setup.clone()).0;
    let stretches = replay.proofs[1..].chunks_exact(ROLLOUT);
    let count = stretches.len() as u32;
    let time = |stretch: &[Proof]| {
        let from = game.snapshot();
        fastest(|| {
            game.restore(from.state());
            stretch.iter().for_each(|proof| game.advance(&proof.orders, |events| _ = black_box(events)));
            black_box(game.snapshot());
        })
    };
    stretches.map(time).sum::<Duration>() / count
}

fn rapier() -> Duration {
    let mut app = bouncing_boxes();
    fastest(|| (0..60).for_each(|_| app.update()))
}

/// Four boxes that bounce around between four walls, at 60 Hz.
fn bouncing_boxes() -> App {
    let mut app = App::new();
    app.add_plugins((TransformPlugin, TimePlugin, RapierPhysicsPlugin::<NoUserData>::default()))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 });
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let (at, half) = (side * FLOOR / 2.0, side.perp().abs() * FLOOR / 2.0 + 0.25);
        app.world_mut()
            .spawn((Collider::cuboid(half.x, half.y), Transform::from_translation(at.extend(0.0))));
        app.world_mut().spawn((
            (RigidBody::Dynamic, GravityScale(0.0), Sleeping::disabled(), Restitution::coefficient(1.0)),
            Collider::cuboid(CAR_HALF.x, CAR_HALF.y),
            Transform::from_translation((side * 10.0).extend(0.0)),
            Velocity::linear(side.perp() * 3.0 - side),
        ));
    }
    app.finish();
    // Handing such small systems to threads would cost many times what they do, and flatter us. The search for
    // still trees of transforms always uses threads, and there are no trees here.
    app.insert_resource(StaticTransformOptimizations::Disabled);
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

fn fastest(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baselines_boxes_move() {
        let mut app = bouncing_boxes();
        (0..60).for_each(|_| app.update());
        let mut boxes = app.world_mut().query::<(&Transform, &Velocity)>();
        let from_the_middle: Vec<f32> = boxes.iter(app.world()).map(|it| it.0.translation.length()).collect();
        // Each began 10 from the middle, and goes 1 inward and 3 across in a second.
        assert_eq!(
            from_the_middle.iter().filter(|&&it| (it - Vec2::new(9.0, 3.0).length()).abs() < 0.1).count(),
            4
        );
    }
}
