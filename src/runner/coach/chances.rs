//! How each side stands after each frame of a replay.

use crate::ai::Map;
use crate::ai::learned::{Fleet, Judgment};
use crate::replay::Replay;
use crate::rules::Chance;
use crate::runner::revisit::revisit;
use crate::sim::{Frame, PlayerId, Setup, Snapshot};

/// The share of each new judgment that is taken, which steadies the graph.
const STEADYING: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Measure {
    /// As the ace's network judges it.
    ChanceOfWinning,
    /// Where the network has nothing to say: in a race or a mission, with a pedestrian, a truck or a craft, or in a format 1 recording.
    #[default]
    Health,
}

#[derive(Clone, Default)]
pub(crate) struct Standings {
    pub measure: Measure,
    /// The first player of each.
    pub sides: Vec<PlayerId>,
    /// For each frame, a share for each side.
    pub shares: Vec<Vec<Chance>>,
}

impl Standings {
    pub(super) async fn of(replay: &Replay) -> Self {
        let (setup, sides): (&Setup, Vec<PlayerId>) = (&replay.setup, replay.setup.sides().collect());
        let is_a_duel = setup.laps.is_none()
            && setup.mission.is_none()
            && sides.len() > 1
            && setup
                .entries
                .iter()
                .all(|it| !it.vehicle.is_none() && Fleet::of(it.vehicle.build.class) == Fleet::Cars);
        let (mut map, mut shares) = (Map::new(&setup.arena), Vec::<Vec<Chance>>::new());
        let mut judge = |_, (_, now): (usize, &Snapshot)| {
            map.keep_up_with(now);
            shares.push(chances(now, &map, &sides, shares.last()));
            true
        };
        if is_a_duel && revisit(replay, &mut judge).await.is_ok() {
            return Self { measure: Measure::ChanceOfWinning, sides, shares };
        }
        let shares =
            replay.frames.iter().map(|frame| sides.iter().map(|&side| health(setup, frame, side)).collect());
        Self { measure: Measure::Health, shares: shares.collect(), sides }
    }

    pub(crate) fn side_of(&self, setup: &Setup, player: PlayerId) -> usize {
        self.sides.iter().position(|&it| setup.are_allies(it, player)).unwrap_or(0)
    }
}

/// Each seat judges from what it can see, and the chances are scaled to add up. While a side is on foot, the `last` stand.
fn chances(now: &Snapshot, map: &Map, sides: &[PlayerId], last: Option<&Vec<Chance>>) -> Vec<Chance> {
    let (setup, even) = (&now.setup, Chance(1.0 / sides.len() as f32));
    if let Some(verdict) = now.state().decision.0 {
        return sides
            .iter()
            .map(|&side| verdict.winner.map_or(even, |it| Chance(setup.are_allies(it, side).into())))
            .collect();
    }
    let judged = |&side: &PlayerId| {
        let seats = setup.player_ids().filter(|&it| setup.are_allies(it, side) && !now.is_out(it));
        let own = seats.map(|it| Some(Judgment::of(&now.seen_by(it), map, it)?.chance_of_winning().0));
        let own: Vec<f32> = own.collect::<Option<_>>()?;
        Some(own.iter().sum::<f32>() / own.len().max(1) as f32)
    };
    let Some(judged) = sides.iter().map(judged).collect::<Option<Vec<f32>>>() else {
        return last.cloned().unwrap_or_else(|| vec![even; sides.len()]);
    };
    let sum = judged.iter().sum::<f32>().max(f32::EPSILON);
    let steadied = |(side, own): (usize, &f32)| {
        Chance(last.map_or(own / sum, |last| STEADYING * own / sum + (1.0 - STEADYING) * last[side].0))
    };
    judged.iter().enumerate().map(steadied).collect()
}

/// Of its soundest car. Someone on foot is whole until they are out.
fn health(setup: &Setup, frame: &Frame, side: PlayerId) -> Chance {
    let players = setup.player_ids().filter(|&it| setup.are_allies(it, side) && !frame.is_out(it));
    Chance(
        players
            .map(|it| frame.car_of(it).map_or(1.0, |car| frame.vitality(setup, car).share))
            .fold(0.0, f32::max),
    )
}
