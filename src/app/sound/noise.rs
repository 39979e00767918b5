//! The sound of each weapon family, power and crash.

use std::f32::consts::TAU;

use bevy::audio::Decodable;
use bevy::math::ops;
use bevy::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::samples::{RATE, Samples};
use crate::character::Ability;
use crate::garage::Family;
use crate::rules::rubber::Grade;
use crate::sim::{Event, Item, Play, Setup, Trouble};

/// A sound: a falling tone mixed with muffled hiss, struck once or several times, and dying away.
#[derive(Asset, TypePath, Clone, Copy, PartialEq)]
pub(super) struct Noise {
    pub seconds: f32,
    /// In hertz, at the start and at the end.
    pitch: (f32, f32),
    /// How much of it is hiss, and how bright that is, each from 0 to 1.
    hiss: (f32, f32),
    strikes: f32,
}

impl Noise {
    /// The interface's: a press, and a change of screen.
    pub(super) const CLICK: Self =
        Self { seconds: 0.07, pitch: (1250.0, 760.0), hiss: (0.12, 0.8), strikes: 1.0 };
    pub(super) const SWEEP: Self =
        Self { seconds: 0.4, pitch: (160.0, 620.0), hiss: (0.85, 0.3), strikes: 1.0 };

    pub(super) fn of(setup: &Setup, event: &Event) -> Option<Self> {
        let family = match *event {
            Event::Wielded { family, .. } => family.or(Some(Family::Launcher)),
            _ => event
                .weapon()
                .zip(event.car())
                .map(|(weapon, car)| setup.vehicle(car).weapons[weapon.0].family),
        };
        let (seconds, pitch, hiss, strikes) = match *event {
            _ if let Some(family) = family => match family {
                Family::Gun => (0.36, (170.0, 150.0), (0.8, 0.5), 5.0),
                Family::Cannon => (0.5, (120.0, 40.0), (0.55, 0.2), 1.0),
                Family::Rocket => (0.6, (300.0, 70.0), (0.9, 0.35), 1.0),
                Family::Laser => (0.35, (1500.0, 300.0), (0.05, 0.9), 1.0),
                Family::Flamethrower => (0.7, (90.0, 70.0), (1.0, 0.15), 1.0),
                Family::Launcher => (0.2, (240.0, 90.0), (0.3, 0.2), 1.0),
                Family::Dropper => (0.25, (420.0, 260.0), (0.5, 0.6), 3.0),
                Family::Bomb => (1.3, (1900.0, 700.0), (0.08, 0.8), 1.0),
            },
            Event::Befell { trouble: Trouble::Crashed, .. } => (1.2, (70.0, 28.0), (0.8, 0.15), 2.0),
            Event::Befell { trouble: Trouble::Stalled, .. } => (0.6, (740.0, 740.0), (0.0, 0.5), 3.0),
            Event::Collided { roll, .. } => {
                (0.35 + 0.02 * roll.0.min(30) as f32, (85.0, 35.0), (0.6, 0.3), 1.0)
            }
            Event::TookGate { .. } | Event::ScoredKnockout { .. } => (0.45, (660.0, 1320.0), (0.0, 0.5), 2.0),
            Event::TooSlowForGate { .. } => (0.3, (220.0, 150.0), (0.0, 0.5), 1.0),
            Event::Tumbled { .. } => (0.45, (85.0, 45.0), (0.6, 0.3), 1.0),
            Event::Damaged { item: Item::Armor(_), by: Some(_), .. } => {
                (0.16, (620.0, 480.0), (0.45, 0.8), 1.0)
            }
            Event::Irradiated { .. } => (0.5, (3000.0, 3000.0), (0.9, 1.0), 9.0),
            Event::Overcharged { score: Some(_), .. } => (1.0, (90.0, 1400.0), (0.2, 0.4), 4.0),
            Event::Crashed { .. }
            | Event::Fishtailed { .. }
            | Event::Played { play: Play::Graded { grade: Grade::Skid | Grade::WipeOut }, .. } => {
                (0.8, (1050.0, 880.0), (0.7, 0.7), 1.0)
            }
            Event::Attempted { power, total, highest, .. } if total <= highest => match power {
                Ability::Fireball => (0.9, (70.0, 190.0), (0.9, 0.2), 1.0),
                Ability::Tornado => (1.8, (160.0, 340.0), (0.92, 0.1), 2.0),
                Ability::Lightning => (0.6, (2400.0, 90.0), (0.75, 0.95), 3.0),
                Ability::EnergyBlast => (0.4, (300.0, 1100.0), (0.1, 0.5), 2.0),
                Ability::SmokeCloud => (0.5, (200.0, 120.0), (1.0, 0.45), 1.0),
                Ability::ForceField => (0.7, (440.0, 660.0), (0.0, 0.5), 1.0),
                Ability::Armor => (0.4, (260.0, 130.0), (0.2, 0.7), 2.0),
                Ability::Teleport => (0.3, (200.0, 2600.0), (0.1, 0.8), 1.0),
                Ability::Flight => (1.1, (180.0, 720.0), (0.6, 0.25), 1.0),
                Ability::SuperRunning => (0.7, (330.0, 990.0), (0.45, 0.6), 7.0),
                Ability::Desolidification => (0.9, (900.0, 220.0), (0.15, 0.3), 1.0),
            },
            Event::Burst { .. } => (0.8, (80.0, 30.0), (0.7, 0.12), 1.0),
            Event::Lapped { .. } => (0.35, (880.0, 880.0), (0.0, 0.5), 2.0),
            Event::Shoved { .. } => (0.7, (120.0, 420.0), (0.85, 0.4), 1.0),
            Event::KnockedOut { .. } => (1.4, (60.0, 25.0), (0.75, 0.08), 1.0),
            _ => return None,
        };
        Some(Self { seconds, pitch, hiss, strikes })
    }
}

impl Decodable for Noise {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        let count = (self.seconds * RATE as f32) as usize;
        let (mut random, mut phase, mut hiss) = (SmallRng::seed_from_u64(0), 0.0, 0.0f32);
        let sample = |index: usize| {
            let part = index as f32 / count as f32;
            phase += self.pitch.0.lerp(self.pitch.1, part) * TAU / RATE as f32;
            hiss = hiss.lerp(random.random_range(-1.0..1.0), self.hiss.1);
            let fade = 1.0 - (part * self.strikes).fract();
            ops::sin(phase).lerp(hiss / self.hiss.1.sqrt(), self.hiss.0).clamp(-1.0, 1.0) * fade * fade * fade
        };
        (0..count).map(sample).collect()
    }
}
