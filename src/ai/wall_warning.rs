//! Sees a wall coming while there is still a way to miss it.

use std::collections::VecDeque;

use super::Pilot;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Chance, Degrees, Lift, Speed, Way, chart};
use crate::sim::{Body, Controls, Event, Forecast, Forecaster, Frame, Setup, Snapshot, VehicleId, Who};

/// How far past the crash an escape has to stay clear.
const CLEAR_PHASES: usize = 8;
/// A crash this near is always worth a warning.
const IMMINENT_PHASES: usize = 5;
/// How long the driver may still dither without losing the last safe escape.
const GRACE_PHASES: usize = 2;
/// A nudge slower than this is not worth a warning.
const HARMLESS: Speed = Speed::mph(10);

#[derive(Clone, Debug)]
pub(crate) struct Escape {
    pub speed: Speed,
    pub plan: VecDeque<Option<Maneuver>>,
    /// The chance of keeping control all the way.
    pub holds: Chance,
    /// In a race, the way out is to let the pilot follow the racing line and brake for its corners.
    takes_the_line: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Warning {
    /// `None` when it is already too late.
    pub escape: Option<Escape>,
}

impl Escape {
    pub(crate) fn apply(&self, pilot: &mut Pilot) {
        pilot.follow(self.plan.clone());
        (pilot.wanted_speed, pilot.hold) = (self.speed, None);
        if self.takes_the_line {
            (pilot.standing.lane, pilot.standing.mind_walls) = (Some(0.0), true);
        }
    }

    pub(crate) fn describe(&self, speed_now: Speed) -> String {
        let turn = self.plan.iter().flatten().next().map(|maneuver| Way::of(maneuver.turn().0));
        match turn {
            _ if self.takes_the_line => "take the racing line".to_owned(),
            Some(way) if self.speed.abs() < speed_now.abs() => format!("brake and swerve {way}"),
            Some(way) => format!("swerve {way}"),
            None => "brake".to_owned(),
        }
    }
}

/// The index of the first frame in which the car runs into a wall.
pub(crate) fn wall_crash(setup: &Setup, frames: &[Frame], own: VehicleId) -> Option<usize> {
    let is_wall = |body: &Body| match *body {
        Body::Wall(_) => true,
        Body::Fixture(index) => setup.arena.fixtures[index].kind.is_wall(),
        _ => false,
    };
    let hits = |event: &Event| matches!(event, Event::Collided { who: Who::Car(car), with, .. } if *car == own && is_wall(with));
    frames.iter().position(|frame| frame.events.iter().any(hits))
}

/// Warns when the pilot's `forecast` ends in a wall, and waiting any longer would cost the last safe escape.
pub(crate) fn warning(
    forecaster: &mut Forecaster,
    now: &Snapshot,
    pilot: &Pilot,
    forecast: &Forecast,
) -> Option<Warning> {
    let car = pilot.car_in_hand(now)?;
    let crash = wall_crash(&now.setup, &forecast.frames, car)?;
    // In a race the pack follows the road, and not the straight lines that would knock this car into the wall.
    let is_a_knock = |event: &Event| matches!(*event, Event::Collided { who: Who::Car(one), with: Body::Car(other), .. } if [one, other].contains(&car));
    if now.setup.laps.is_some() && forecast.frames[..crash].iter().flat_map(|it| &it.events).any(is_a_knock) {
        return None;
    }
    // In ticks, as forecasts are measured.
    let crash = (forecast.frames[crash].phase.0 - now.tick().0) as usize;
    if now.controls(car).speed.abs().max(pilot.wanted_speed.abs()) <= HARMLESS {
        return None;
    }
    if crash > IMMINENT_PHASES || (now.setup.laps.is_some() && crash > GRACE_PHASES) {
        let mut later_pilot = pilot.clone();
        forecaster.forecast(now, &mut later_pilot, GRACE_PHASES);
        let later = forecaster.reached();
        if find(forecaster, &later, &later_pilot, crash - GRACE_PHASES)
            .is_some_and(|escape| escape.holds == Chance::SURE)
        {
            return None;
        }
    }
    Some(Warning { escape: find(forecaster, now, pilot, crash) })
}

/// The gentlest escape that is sure to work, or else the likeliest.
fn find(forecaster: &mut Forecaster, now: &Snapshot, pilot: &Pilot, crash: usize) -> Option<Escape> {
    let car = pilot.car()?;
    let phases = crash + CLEAR_PHASES;
    let line = Escape {
        speed: pilot.wanted_speed,
        plan: VecDeque::new(),
        holds: Chance::SURE,
        takes_the_line: true,
    };
    let mut best: Option<Escape> = None;
    for mut escape in if now.setup.laps.is_some() { vec![line] } else { candidates(&now.controls(car)) } {
        let mut trial = pilot.clone();
        escape.apply(&mut trial);
        let forecast = forecaster.forecast(now, &mut trial, phases);
        if wall_crash(&now.setup, &forecast.frames, car).is_some() {
            continue;
        }
        escape.holds = forecast.holds();
        if escape.holds == Chance::SURE {
            return Some(escape);
        } else if best.as_ref().is_none_or(|best| escape.holds > best.holds) {
            best = Some(escape);
        }
    }
    best
}

fn candidates(controls: &Controls) -> Vec<Escape> {
    let speed = controls.speed;
    let escape = |speed, plan| Escape { speed, plan, holds: Chance::SURE, takes_the_line: false };
    let slowest = controls.stall.filter(|_| controls.lift().is_in_flight()).unwrap_or(Speed::mph(20));
    let slower = speed.with_size(slowest).min(speed.abs()).max(-speed.abs());
    let mut all = Vec::new();
    for speed in [speed, slower].into_iter().take(if slower == speed { 1 } else { 2 }) {
        let lift = controls.at_speed(speed).lift();
        let bends: &[f32] = match chart::steering_moves(speed) {
            _ if lift.yaws() => &[30.0, 60.0],
            4.. => &[15.0, 30.0],
            _ => &[30.0, 45.0],
        };
        for total in [60.0, 120.0, 180.0] {
            for (&bend, way) in bends.iter().flat_map(|bend| Way::BOTH.map(|way| (bend, way))) {
                let step = Some(lift.turn(way.turn(Degrees(bend))));
                all.push(escape(speed, vec![step; (total / bend).round() as usize].into()));
            }
        }
    }
    // Short of grip, it pays to go straight for a second first.
    let patient = all.iter().map(|first| {
        let straight = vec![None; chart::steering_moves(first.speed) as usize];
        escape(first.speed, straight.into_iter().chain(first.plan.iter().copied()).collect())
    });
    all.extend(patient.collect::<Vec<_>>());
    all.extend((controls.lift() != Lift::Wings).then(|| escape(Speed::ZERO, VecDeque::new())));
    all
}
