//! A race under any rule set: gates and laps, who may be shot at, and how it ends (BR-19, BR-20).

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::arena::Circuit;
use crate::rules::{Beat, Pose, Seconds, racing};
use crate::sim::modes::winning::Decision;
use crate::sim::state::events::Log;
use crate::sim::state::roster::{PerCar, Records};
use crate::sim::state::stage::{Clock, Stage};
use crate::sim::state::vehicle::{Motion, Trail};
use crate::sim::{
    Body, Event, Frame, Outcome, Placement, PlayerId, Refusal, Setup, Snapshot, Stride, VehicleId, Verdict,
};

/// How long the others have to finish, once the winner has.
pub(crate) const GRACE: Seconds = Seconds(40.0);

/// How far a car has come.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// Gates, of which the starting line is the first.
    pub passed: u32,
    /// From the starting line, in inches.
    pub inches: f32,
    /// When it ended each lap.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub laps: Vec<Seconds>,
    /// Where it was when these were counted.
    #[serde(skip_serializing_if = "is_origin")]
    at: Vec2,
}

fn is_origin(at: &Vec2) -> bool {
    *at == Vec2::ZERO
}

impl Progress {
    /// Without what only the next count needs.
    pub(crate) fn for_a_frame(&self) -> Self {
        Self { at: Vec2::ZERO, ..self.clone() }
    }

    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// How long each lap took.
    pub(crate) fn lap_times(&self) -> impl Iterator<Item = Seconds> {
        let starts = [Seconds(0.0)].into_iter().chain(self.laps.iter().copied());
        self.laps.iter().zip(starts).map(|(&end, start)| end - start)
    }

    /// A gate counts only in its turn, and is given back by going through it the wrong way.
    fn go_to(&mut self, circuit: &Circuit, to: Vec2, time_at: impl Fn(f32) -> Seconds) {
        let from = std::mem::replace(&mut self.at, to);
        let (fewest, most) = (
            self.passed.saturating_sub(circuit.gates.len() as u32),
            self.passed + circuit.gates.len() as u32,
        );
        while self.passed > fewest && circuit.gate(self.passed - 1).crossing(to, from).is_some() {
            self.passed -= 1;
        }
        while let Some(part) = circuit.gate(self.passed).crossing(from, to).filter(|_| self.passed < most) {
            if self.passed as usize == (self.laps.len() + 1) * circuit.gates.len() {
                self.laps.push(time_at(part));
            }
            self.passed += 1;
        }
    }
}

impl Setup {
    pub(crate) const MOST_LAPS: u32 = 20;

    /// `None` unless the match is a race.
    pub(crate) fn circuit(&self) -> Option<&Circuit> {
        self.laps.and_then(|_| self.arena.circuit())
    }

    pub(crate) fn finish_time(&self, progress: &Progress) -> Option<Seconds> {
        progress.laps.get((self.laps? as usize).checked_sub(1)?).copied()
    }

    /// The finishers by time, and then the rest by distance. In a fight, the players as they were entered.
    fn running_order<'a>(&self, progress: impl Fn(VehicleId) -> &'a Progress) -> Vec<PlayerId> {
        let rank = |id: &PlayerId| {
            let progress = progress(id.first_car());
            (self.finish_time(progress).map_or(f32::MAX, |time| time.0), -progress.inches)
        };
        let mut order: Vec<PlayerId> = self.player_ids().collect();
        if self.laps.is_some() {
            order.sort_by(|a, b| rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
        }
        order
    }
}

impl Frame {
    pub(crate) fn running_order(&self, setup: &Setup) -> Vec<PlayerId> {
        setup.running_order(|id| &self.car(id).progress)
    }

    pub(crate) fn finishers(&self, setup: &Setup) -> Vec<PlayerId> {
        let mut order = self.running_order(setup);
        order.retain(|&id| self.finish_time(setup, id).is_some());
        order
    }

    /// `None` outside a race, and until the player has finished it.
    pub(crate) fn finish_time(&self, setup: &Setup, player: PlayerId) -> Option<Seconds> {
        setup.finish_time(&self.cars.get(player.first_car())?.progress)
    }
}

impl Snapshot {
    pub(crate) fn has_finished(&self, id: PlayerId) -> bool {
        self.setup.laps.is_some() && self.setup.finish_time(&self.car(id.first_car()).progress).is_some()
    }
}

/// How far each car has come, and what that allows it.
#[derive(SystemParam)]
pub(crate) struct Laps<'w, 's> {
    stage: Res<'w, Stage>,
    pub progress: PerCar<'w, 's, &'static mut Progress>,
}

impl Laps<'_, '_> {
    pub(crate) fn has_finished(&self, id: PlayerId) -> bool {
        self.stage.laps.is_some() && self.stage.finish_time(&self.progress[id.first_car()]).is_some()
    }

    /// The grid is too tight for a fair fight, so weapons wait for the first gate after the starting line.
    pub(crate) fn may_open_fire(&self, id: PlayerId) -> Result<(), Refusal> {
        match self.stage.laps {
            Some(_) if self.has_finished(id) => Err(Refusal::Finished),
            Some(_) if self.progress[id.first_car()].passed < 2 => Err(Refusal::HoldFire),
            _ => Ok(()),
        }
    }

    pub(crate) fn may_shoot_at(&self, id: PlayerId, target: Body) -> Result<(), Refusal> {
        self.may_open_fire(id)?;
        let Some(other) = target.car().filter(|_| self.stage.laps.is_some()) else { return Ok(()) };
        let lead = self.progress[other].inches - self.progress[id.first_car()].inches;
        match racing::is_lapping(lead, self.stage.vehicle(other).top_speed) {
            _ if self.has_finished(other.first_player()) => Err(Refusal::Finished),
            true => Err(Refusal::Lapping),
            false => Ok(()),
        }
    }

    /// Counts the gates on `strides` that took the whole phase and ended `at` a point. Returns the laps to log.
    pub(crate) fn mark_progress(
        &mut self,
        id: VehicleId,
        strides: &[Stride],
        at: Vec2,
        beat: Beat,
    ) -> Vec<Event> {
        let Some(circuit) = self.stage.circuit() else { return Vec::new() };
        let (laps_before, progress) = (self.progress[id].laps.len(), &mut self.progress[id]);
        let (whole, mut covered) = (strides.iter().map(|it| it.inches).sum::<f32>().max(0.001), 0.0);
        for (to, inches) in strides.iter().map(|it| (it.pose.at, it.inches)).chain([(at, 0.0)]) {
            progress.go_to(circuit, to, |part| {
                beat.start() + Seconds(beat.duration().0 * (covered + part * inches) / whole)
            });
            covered += inches;
        }
        progress.inches = circuit.inches(circuit.locate(progress.passed, progress.at), progress.at);
        progress.laps.truncate(self.stage.laps.unwrap_or(0) as usize);
        let laps = (1..).zip(progress.lap_times()).skip(laps_before);
        laps.map(|(lap, time)| Event::Lapped { car: id, lap, time }).collect()
    }
}

/// A car that starts in the first half of the lap is under way, and one in the second is on the grid.
fn gates_behind(circuit: &Circuit, start: Pose) -> u32 {
    // Where two roads cross, the car is on the one that it faces along.
    let misfit = |number: &i32| {
        let station = circuit.station(*number);
        station.at.distance(start.at) - station.forward.dot(start.heading.direction())
    };
    let half = circuit.stations.len() as i32 / 2;
    let here = (-half..half).min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(0);
    let is_behind = |(station, ahead): &(i32, f32)| {
        if (here - station).abs() <= 2 { *ahead >= 0.0 } else { *station < here }
    };
    circuit.gates.iter().map(|gate| (gate.station as i32, gate.ahead(start.at))).take_while(is_behind).count()
        as u32
}

/// Before the first phase.
pub(crate) fn line_up(mut laps: Laps, places: PerCar<&Placement>, stage: Res<Stage>, clock: Res<Clock>) {
    let Some(circuit) = stage.circuit() else { return };
    for id in stage.car_ids() {
        let pose = places[id].pose;
        laps.progress[id] =
            Progress { at: pose.at, passed: gates_behind(circuit, pose), ..Progress::default() };
        laps.mark_progress(id, &[], pose.at, clock.0);
    }
}

pub(crate) fn count_laps(
    mut laps: Laps,
    cars: PerCar<(&Placement, &Trail)>,
    clock: Res<Clock>,
    mut log: ResMut<Log>,
) {
    for (id, (place, trail)) in cars.ids().zip(cars.iter()) {
        log.0.extend(laps.mark_progress(id, &trail.0, place.pose.at, clock.0));
    }
}

/// A car that is out still counts for as long as it slides.
pub(crate) fn decide(
    progress: PerCar<&Progress>,
    records: Records,
    motions: PerCar<&Motion>,
    (stage, clock): (Res<Stage>, Res<Clock>),
    mut decision: ResMut<Decision>,
) {
    let (order, now) = (stage.running_order(|id| &progress[id]), clock.0.tick);
    let won_at = stage.finish_time(&progress[order[0].first_car()]);
    let is_in = |id: &PlayerId| records[*id].out.is_none();
    let is_racing = |id: &PlayerId| {
        stage.finish_time(&progress[id.first_car()]).is_none()
            && (is_in(id) || !motions[id.first_car()].speed.is_zero())
    };
    let is_late = clock.0.ends_tick()
        && (now >= stage.last_phase || won_at.is_some_and(|time| now.end() >= time + GRACE));
    if is_late || !order.iter().any(is_racing) {
        decision.0 = Some(match (won_at, order.iter().copied().find(is_in)) {
            (Some(_), _) => Verdict { outcome: Outcome::Finish, winner: Some(order[0]) },
            (None, Some(leader)) => Verdict { outcome: Outcome::Time, winner: Some(leader) },
            (None, None) => Verdict { outcome: Outcome::Draw, winner: None },
        });
    }
}
