//! Watches a match for what a driver should never do: hit a wall unforced, or get stuck.

use bevy::math::Vec2;

use crate::arena::Tile;
use crate::rules::{Seconds, Speed};
use crate::sim::{Body, Cause, Event, Frame, PlayerId, Snapshot, Stance, VehicleId, Who};

const CRASHING_SPEED: Speed = Speed::mph(20);
/// A crash this soon after a hit or a loss of control is forced.
const SHAKEN: Seconds = Seconds(2.0);
const STUCK: Seconds = Seconds(5.0);
/// A car that stays within so many inches has gone nowhere.
const NOWHERE: f32 = 1.0;

/// One car's record.
#[derive(Clone, Copy, Default)]
pub(super) struct Blunders {
    pub unforced_crashes: usize,
    pub got_stuck: bool,
    speed: Speed,
    last_upset: Option<Seconds>,
    /// Where it has been since when, while it could drive.
    lingering: Option<(Vec2, Seconds)>,
}

impl Blunders {
    /// `now` is the state that `frame` ends in.
    pub(super) fn watch(&mut self, player: PlayerId, frame: &Frame, now: &Snapshot) {
        let Some(id) = frame.car_of(player) else { return };
        let (car, time) = (frame.car(id), frame.end());
        let is_driven = !frame.is_out(player) && now.is_manned(id) && now.setup.entry(player).driver.is_ai();
        for event in &frame.events {
            if matches!(event, Event::Collided { who: Who::Car(car), with: Body::Wall(_), .. } if *car == id)
            {
                let is_calm = self.last_upset.is_none_or(|upset| time - upset > SHAKEN);
                self.unforced_crashes +=
                    usize::from(is_driven && is_calm && self.speed.abs() > CRASHING_SPEED);
            }
            if upsets(frame, event, id) {
                self.last_upset = Some(time);
            }
        }
        if car.stance != Stance::Driving || car.airborne {
            self.last_upset = Some(time);
        }
        self.speed = car.speed;

        let controls = now.controls(id);
        let has_reason_to_stop = now.has_finished(player)
            || controls.lift().is_in_flight()
            || now.setup.arena.tiles.at(car.pose.at) == Tile::Pit;
        let should_move =
            is_driven && !has_reason_to_stop && controls.dead.is_none() && !controls.acceleration().is_zero();
        let stayed = self.lingering.filter(|(at, _)| at.distance(car.pose.at) < NOWHERE);
        self.lingering = should_move.then(|| stayed.unwrap_or((car.pose.at, time)));
        self.got_stuck |= self.lingering.is_some_and(|(_, since)| time - since >= STUCK);
    }
}

fn upsets(frame: &Frame, event: &Event, id: VehicleId) -> bool {
    match *event {
        Event::Collided { who: Who::Car(car), with, .. } => car == id || with == Body::Car(id),
        Event::Strained { who: Who::Car(car), cause, .. } => {
            car == id && !matches!(cause, Cause::Maneuver | Cause::Braking | Cause::Acceleration)
        }
        Event::Fishtailed { car, .. } | Event::Crashed { car, .. } => car == id,
        Event::Damaged { who, by, .. } => {
            frame.player_of(who) == frame.player_of(id) && by.is_some() && by != frame.player_of(id)
        }
        _ => false,
    }
}
