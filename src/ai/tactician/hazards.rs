//! Counters and tornadoes, as things to drive around.

use bevy::math::Vec2;

use crate::rules::{Difficulty, Lift};
use crate::sim::{Counter, CounterKind, Snapshot, Tornado, VehicleId};

pub(super) struct Hazard {
    pub at: Vec2,
    /// How near a car's center has to come, in inches.
    pub reach: f32,
    pub difficulty: Difficulty,
    /// In points of damage.
    pub cost: f32,
}

impl Hazard {
    pub(super) fn of_tornado(tornado: &Tornado) -> Self {
        Self { at: tornado.at, reach: 0.9, difficulty: Difficulty(1), cost: 3.0 }
    }

    /// The counters that could trouble a car.
    pub(super) fn counters_for(seen: &Snapshot, car: VehicleId) -> impl Iterator<Item = Self> {
        let lift = seen.controls(car).lift();
        let felt = seen.counters().iter().filter(move |it| match lift {
            Lift::Cushion => !it.kind.passes_under_a_cushion(),
            _ => lift == Lift::Wheels,
        });
        felt.filter_map(Self::of)
    }

    /// `None` for what is harmless.
    fn of(counter: &Counter) -> Option<Self> {
        let (reach, difficulty, cost) = match counter.kind {
            CounterKind::Smoke | CounterKind::HotSmoke | CounterKind::TearGas => return None,
            CounterKind::Debris => (0.6, 1, 3.0),
            CounterKind::Obstacle => (0.6, 3, 3.0),
            CounterKind::Paint | CounterKind::Oil | CounterKind::Ice => (0.7, 0, 3.0),
            CounterKind::FlamingOil => (0.8, 3, 12.0),
            CounterKind::Spikes => (0.9, 0, 12.0),
            CounterKind::Mines => (0.9, 2, 18.0),
        };
        Some(Self { at: counter.pose.at, reach, difficulty: Difficulty(difficulty), cost })
    }
}
