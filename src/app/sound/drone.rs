//! The sounds that a car keeps making: its engine, and its tires.

use std::f32::consts::TAU;

use bevy::audio::Decodable;
use bevy::math::{FloatPow, ops};
use bevy::prelude::*;

use super::samples::{RATE, Samples};
use crate::garage::Vehicle;
use crate::rules::Class;
use crate::rules::control::lowest_safe;
use crate::sim::{CarFrame, Event, Frame, PersonFrame, Stance, VehicleId, Who};

/// Tires begin to be heard with this much grip to spare.
const SQUEALS_WITHIN: f32 = 4.0;

/// One second of each, with a whole number of every wave, so that it loops without a click.
#[derive(Asset, TypePath, Clone, Copy, Debug, PartialEq)]
pub(super) enum Drone {
    Gas,
    Electric,
    Fan,
    Rotor,
    Propeller,
    Tires,
}

impl Drone {
    pub(super) const ALL: [Self; 6] =
        [Self::Gas, Self::Electric, Self::Fan, Self::Rotor, Self::Propeller, Self::Tires];

    pub(super) fn engine_of(vehicle: &Vehicle) -> Self {
        match vehicle.build.class {
            Class::Hovercraft => Self::Fan,
            Class::Helicopter => Self::Rotor,
            Class::Plane => Self::Propeller,
            _ if vehicle.gas => Self::Gas,
            _ => Self::Electric,
        }
    }

    /// How loud it is in a frame, from 0 to 1, and how fast it is played.
    pub(super) fn level(self, frame: &Frame, id: VehicleId) -> (f32, f32) {
        let (car, mph) = (frame.car(id), frame.car(id).speed.abs().as_mph());
        let is_running = frame.fate(id).is_none()
            && frame.aboard(id).any(PersonFrame::is_conscious)
            && !car.condition.engine_is_dead;
        match self {
            Self::Tires => (strain(frame, id, car), 0.85 + mph.min(120.0) / 400.0),
            // These turn at much the same pace at any speed.
            Self::Rotor | Self::Propeller => (f32::from(is_running) * 0.85, 0.9 + mph.min(250.0) / 300.0),
            _ => (f32::from(is_running) * (0.4 + mph / 150.0).min(1.0), 0.7 + mph.min(200.0) / 45.0),
        }
    }
}

/// All of it in a slide, and in a bend more as the grip runs out.
fn strain(frame: &Frame, id: VehicleId, car: &CarFrame) -> f32 {
    let is_sliding = car.path.iter().any(|stride| stride.sliding) || car.stance != Stance::Driving;
    let is_strained = frame
        .events
        .iter()
        .any(|event| matches!(event, Event::Strained { who: Who::Car(car), .. } if *car == id));
    let spare = (car.handling - lowest_safe(car.speed)).0 as f32;
    match (is_sliding, is_strained) {
        _ if car.airborne || car.speed.is_zero() => 0.0,
        (true, _) => 1.0,
        (false, true) => 0.8 * (1.0 - spare / SQUEALS_WITHIN).clamp(0.0, 1.0),
        (false, false) => 0.0,
    }
}

impl Decodable for Drone {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        let sample = |index: u32| {
            let turn = TAU * index as f32 / RATE as f32;
            let wave = |hertz: f32| ops::sin(turn * hertz);
            match self {
                // The beat of its blades, over the howl of its duct.
                Self::Fan => {
                    0.16 * (wave(96.0) + 0.7 * wave(193.0) + 0.45 * wave(291.0) + 0.3 * wave(587.0))
                        * (1.0 + 0.4 * wave(24.0))
                }
                // Thirteen thumps a second, under the whine of the plant.
                Self::Rotor => {
                    let thump = (0.5 + 0.5 * wave(13.0)).cubed();
                    thump * (0.55 * wave(65.0) + 0.25 * wave(143.0) + 0.1 * wave(299.0)) + 0.03 * wave(1170.0)
                }
                Self::Propeller => {
                    (1..=6).map(|overtone| wave(82.0 * overtone as f32) / overtone as f32).sum::<f32>()
                        * (0.3 + 0.05 * wave(3.0))
                }
                Self::Gas => {
                    (1..=9).map(|overtone| wave(48.0 * overtone as f32) / overtone as f32).sum::<f32>()
                        * (0.4 + 0.15 * wave(12.0))
                }
                Self::Electric => 0.3 * wave(120.0) + 0.15 * wave(363.0) + 0.06 * wave(725.0),
                Self::Tires => {
                    0.4 * ops::sin(turn * 1040.0 + 3.0 * wave(23.0))
                        + 0.25 * ops::sin(turn * 1570.0 + 5.0 * wave(37.0))
                }
            }
        };
        Samples::from_iter((0..RATE).map(sample)).looped()
    }
}
