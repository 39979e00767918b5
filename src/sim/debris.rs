//! Debris and obstacles: how they fall, and what driving over them does (BAS-19, BAS-21).

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{CarId, Cause, Event};
use crate::arena::{Arena, Footprint, Grid, Tile};
use crate::rules::{CAR_HALF, DamageDice, Degrees, Difficulty, Face, Leg, Points, Pose};

const COUNTER_HALF: Vec2 = Vec2::new(0.25, 0.125);
const TIRE_DAMAGE: DamageDice = DamageDice::new(1, -3);
/// A car this near a counter has not yet been apart from it.
const TOUCHING: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CounterKind {
    #[display("debris")]
    Debris,
    #[display("an obstacle")]
    Obstacle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub kind: CounterKind,
    pub pose: Pose,
    /// The car that it fell from.
    pub from: Option<CarId>,
    /// The cars that it cannot affect until they have been apart from it.
    pub under: Vec<CarId>,
}

impl Counter {
    pub(crate) fn footprint(&self) -> Footprint {
        Footprint { pose: self.pose, half: COUNTER_HALF }
    }

    pub(crate) fn difficulty(&self) -> Difficulty {
        Difficulty(if self.kind == CounterKind::Debris { 1 } else { 3 })
    }

    pub(super) fn laid_out_in(arena: &Arena) -> Vec<Self> {
        let counters = arena.tiles.iter().filter_map(|(cell, tile)| {
            let kind = match tile {
                Tile::Debris => CounterKind::Debris,
                Tile::Obstacle => CounterKind::Obstacle,
                _ => return None,
            };
            Some(Self {
                kind,
                pose: Pose::new(Grid::center(cell), Degrees::ZERO),
                from: None,
                under: Vec::new(),
            })
        });
        counters.collect()
    }
}

impl Field<'_, '_> {
    /// The counters that a car drives onto along `leg`.
    pub(crate) fn enter_counters(&mut self, id: CarId, leg: Leg) -> Vec<usize> {
        let car = self.cars.get(id).place.footprint();
        let mut entered = Vec::new();
        for (index, counter) in self.scenery.counters.iter_mut().enumerate() {
            if !counter.under.contains(&id) && car.sweep(leg, counter.footprint()).is_some() {
                counter.under.push(id);
                entered.push(index);
            }
        }
        entered
    }

    pub(crate) fn leave_counters(&mut self, id: CarId) {
        let car = self.cars.get(id).place.footprint();
        for counter in self.scenery.counters.iter_mut().filter(|counter| counter.under.contains(&id)) {
            if !car.is_within(TOUCHING, counter.footprint()) {
                counter.under.retain(|&other| other != id);
            }
        }
    }

    /// Debris counts once a phase, and every obstacle counts.
    pub(crate) fn run_over(&mut self, id: CarId, index: usize, hit_debris: &mut bool) {
        let counter = &self.scenery.counters[index];
        let (cause, difficulty) = match counter.kind {
            CounterKind::Debris if std::mem::replace(hit_debris, true) => return,
            CounterKind::Debris => (Cause::Debris, counter.difficulty()),
            CounterKind::Obstacle => (Cause::Obstacle, counter.difficulty()),
        };
        self.hazard(id, cause, difficulty);
        self.wear_tires(id, TIRE_DAMAGE, |_| true);
    }
}

pub(crate) fn drop_wreckage(mut field: Field) {
    for id in field.cars.ids() {
        let mut car = field.cars.get_mut(id);
        let battering = std::mem::take(&mut *car.battering);
        let kind = match battering.damage {
            _ if battering.lost_wheel => CounterKind::Obstacle,
            Points(20..) => CounterKind::Obstacle,
            Points(10..) => CounterKind::Debris,
            _ => continue,
        };
        let side = battering.last_face.filter(|face| Face::SIDES.contains(face)).unwrap_or(Face::Back);
        let at = car.place.pose.point(side.normal() * (CAR_HALF + COUNTER_HALF.y));
        let across = if side.is_end() { Degrees::RIGHT_ANGLE } else { Degrees::ZERO };
        let pose = Pose::new(at, car.place.pose.heading + across);
        field.scenery.counters.push(Counter { kind, pose, from: Some(id), under: vec![id] });
        field.log.push(Event::Dropped { car: id, kind });
    }
}
