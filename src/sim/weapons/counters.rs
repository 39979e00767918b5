//! The markers that lie on the map: how they are laid, how long they last, and what they hide (BAS-78 to BAS-80).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::arena::{Arena, Footprint, Grid, Tile};
use crate::garage::{Mine, Payload};
use crate::rules::chart::PHASES;
use crate::rules::{DamageDice, Degrees, Face, Leg, Lift, Pose, Section, Surface, Tick};
use crate::sim::driving::Driving;
use crate::sim::state::in_play::InPlay;
use crate::sim::state::stage::Clock;
use crate::sim::{CounterKind, PlayerId, VehicleId};

/// A car this near a counter has not yet been apart from it.
const TOUCHING: f32 = 0.01;
/// In phases.
const A_MINUTE: u32 = 60 * PHASES;
const OIL_BURNS: u32 = 5 * PHASES;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub kind: CounterKind,
    pub pose: Pose,
    /// The player who laid it, or whose car it fell from.
    pub from: Option<PlayerId>,
    /// The cars that it cannot affect until they have been apart from it.
    pub under: Vec<VehicleId>,
    #[serde(default)]
    pub laid: Tick,
    /// Length and width, where they are not those of its kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<[f32; 2]>,
    /// Mines that have gone off have none, and are swept up at the end of the phase.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mine: Option<Mine>,
    /// That of explosive spikes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puncture: Option<DamageDice>,
    /// The car that set off this napalm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spares: Option<VehicleId>,
}

/// What hangs in a line of fire, in half inches or parts of one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Haze {
    pub depth: i32,
    pub is_hot: bool,
}

impl Counter {
    pub(crate) fn new(
        Payload { kind, size, mine, puncture }: Payload,
        pose: Pose,
        from: Option<PlayerId>,
        laid: Tick,
    ) -> Self {
        Self { kind, pose, from, under: Vec::new(), laid, size, mine, puncture, spares: None }
    }

    pub(crate) fn footprint(&self) -> Footprint {
        let usual = match self.kind {
            CounterKind::Debris | CounterKind::Obstacle => [0.5, 0.25],
            CounterKind::Spikes | CounterKind::Mines => [0.5, 0.5],
            _ => [1.0, 0.5],
        };
        Footprint { pose: self.pose, half: Vec2::from(self.size.unwrap_or(usual)) / 2.0 }
    }

    /// Its footprint with the border in which it can be set off.
    pub(crate) fn zone(&self) -> Footprint {
        let border = match self.kind {
            CounterKind::Mines if self.mine.is_some_and(|mine| mine.leaps) => 1.0,
            CounterKind::Spikes | CounterKind::Mines => 0.25,
            _ => 0.0,
        };
        Footprint { half: self.footprint().half + border, ..self.footprint() }
    }

    /// A quick test that never says no of a zone within so many `inches` of a point.
    fn may_be_within(&self, inches: f32, at: Vec2) -> bool {
        const WIDEST_USUAL_ZONE: f32 = 2.5;
        self.size.is_some() || (self.pose.at - at).abs().max_element() <= inches + WIDEST_USUAL_ZONE
    }

    /// Flaming oil is plain oil for a phase.
    pub(crate) fn is_alight(&self, now: Tick) -> bool {
        self.kind == CounterKind::FlamingOil && now > self.laid.later(1)
    }

    /// All fire in a phase is simultaneous, so a cloud hides nothing in the phase that lays it (CMP-29).
    fn is_cloud(&self, now: Tick) -> bool {
        let is_smoky = matches!(
            self.kind,
            CounterKind::Smoke | CounterKind::HotSmoke | CounterKind::Paint | CounterKind::TearGas
        );
        (is_smoky && now > self.laid) || self.is_alight(now)
    }

    fn surface(&self) -> Option<Surface> {
        match self.kind {
            CounterKind::Oil | CounterKind::FlamingOil => Some(Surface::Oil),
            CounterKind::Ice => Some(Surface::Ice),
            _ => None,
        }
    }

    fn outlasts(&self, now: Tick) -> bool {
        match self.kind {
            CounterKind::Smoke | CounterKind::HotSmoke | CounterKind::TearGas | CounterKind::Ice => {
                now < self.laid.later(A_MINUTE)
            }
            CounterKind::Paint => now < self.laid.turn_end().later(PHASES),
            CounterKind::Mines => self.mine.is_some(),
            _ => true,
        }
    }

    pub(crate) fn laid_out_in(arena: &Arena) -> Vec<Self> {
        let counters = arena.tiles.iter().filter_map(|(cell, tile)| {
            let kind = match tile {
                Tile::Debris => CounterKind::Debris,
                Tile::Obstacle => CounterKind::Obstacle,
                _ => return None,
            };
            Some(Self::new(Payload::of(kind), Pose::new(Grid::center(cell), Degrees::ZERO), None, Tick(0)))
        });
        counters.collect()
    }
}

impl Driving<'_, '_> {
    /// The worst under any part of the car (BAS-20).
    pub(crate) fn surface_under(&self, id: VehicleId) -> Surface {
        let place = &self.places[id];
        if self.lift(id) != Lift::Wheels {
            return Surface::Asphalt;
        }
        let behind = place.hitched().map(|trailer| self.surface_of(trailer.footprint()));
        self.surface_of(place.footprint()).max(behind.unwrap_or_default())
    }

    pub(crate) fn surface_of(&self, body: Footprint) -> Surface {
        let mut worst = self.stage.arena.surface_under(body);
        self.counters.each_where(
            |counter| counter.surface().is_some() && body.overlaps(counter.footprint()),
            |slick| worst = slick.surface().map_or(worst, |it| it.max(worst)),
        );
        worst
    }

    pub(crate) fn lay(&mut self, from: Option<PlayerId>, payload: Payload, pose: Pose) {
        let counter = Counter::new(payload, pose, from, self.now());
        self.counters.spawn(counter);
    }

    /// Parallel to the car, and touching the outside of one face.
    pub(crate) fn lay_beside(&mut self, id: VehicleId, payload: Payload, section: Section, face: Face) {
        let (Footprint { pose, half }, mut counter) = (
            self.places[id].section(section),
            Counter::new(payload, Pose::default(), self.crews.controller(id), self.now()),
        );
        counter.pose = Pose {
            at: pose.point(face.normal() * (half + counter.footprint().half + TOUCHING / 2.0)),
            ..pose
        };
        counter.under.push(id);
        self.counters.spawn(counter);
    }

    /// The counters that a car drives onto along `leg`.
    pub(crate) fn enter_counters(&mut self, id: VehicleId, leg: Leg) -> Vec<usize> {
        let place = self.places[id];
        let (car, trailer) = (place.footprint(), place.hitched().map(|it| it.footprint()));
        let reach = if let Leg::Slide(by) = leg { by.length() } else { 1.5 };
        let farthest = reach + TOUCHING + car.half.element_sum();
        let (mut entered, is_near) = (Vec::new(), car.nearness(reach + TOUCHING));
        if trailer.is_none()
            && !self.counters.any(|it| it.may_be_within(farthest, car.pose.at) && is_near(it.zone()))
        {
            return entered;
        }
        for index in 0..self.counters.len() {
            let counter = &self.counters[index];
            if trailer.is_none() && !counter.may_be_within(farthest, car.pose.at) {
                continue;
            }
            let zone = counter.zone();
            let is_met = || is_near(zone) && (car.overlaps(zone) || car.sweep(leg, zone).is_some());
            if !counter.under.contains(&id) && (is_met() || trailer.is_some_and(|it| it.overlaps(zone))) {
                self.counters[index].under.push(id);
                entered.push(index);
            }
        }
        entered
    }

    /// After its move, a car is no longer on the counters that it has driven off.
    pub(crate) fn leave_counters(&mut self, id: VehicleId) {
        let place = self.places[id];
        let is_off = |counter: &Counter| !place.footprints().any(|it| it.is_within(TOUCHING, counter.zone()));
        let is_left = |counter: &Counter| counter.under.contains(&id) && is_off(counter);
        if self.counters.any(is_left) {
            self.counters.change_each(|counter| {
                if is_left(counter) {
                    counter.under.retain(|&other| other != id)
                }
            });
        }
    }

    /// Where clouds overlap, the stretch counts once.
    pub(crate) fn haze(&self, from: Vec2, to: Vec2) -> Haze {
        let (mut stretches, mut is_hot) = (Vec::new(), false);
        let now = self.now();
        self.counters.each_where(
            |counter| counter.is_cloud(now),
            |cloud| {
                let footprint = cloud.footprint();
                if let Some((enters, from_the_end)) =
                    footprint.crossed_by(from, to).zip(footprint.crossed_by(to, from))
                {
                    stretches.push((enters, 1.0 - from_the_end));
                    is_hot |= cloud.kind == CounterKind::HotSmoke;
                }
            },
        );
        stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut covered, mut reached) = (0.0, 0.0f32);
        for (enters, leaves) in stretches {
            covered += (leaves - enters.max(reached)).max(0.0);
            reached = reached.max(leaves);
        }
        Haze { depth: (2.0 * covered * from.distance(to) - TOUCHING).ceil() as i32, is_hot }
    }

    pub(crate) fn melt_ice(&mut self, is_touched: impl Fn(Footprint) -> bool) {
        self.counters.retain(|counter| counter.kind != CounterKind::Ice || !is_touched(counter.footprint()));
    }
}

/// Wreckage, of which every fight has some, lies as it fell.
pub(crate) fn any_can_change(counters: Query<&Counter>) -> bool {
    counters.iter().any(|it| !matches!(it.kind, CounterKind::Debris | CounterKind::Obstacle))
}

/// Fire melts ice, clouds lift, and oil that has burned out is smoke.
pub(crate) fn age_counters(mut counters: InPlay<Counter>, clock: Res<Clock>) {
    let now = clock.0.tick;
    let fires: Vec<Footprint> =
        counters.iter().filter(|it| it.is_alight(now)).map(Counter::footprint).collect();
    let melts = |it: &Counter| {
        it.kind == CounterKind::Ice && fires.iter().any(|fire| fire.is_within(TOUCHING, it.footprint()))
    };
    counters.retain(|counter| counter.outlasts(now) && !melts(counter));
    if !fires.is_empty() {
        counters.change_each(|oil| {
            if oil.is_alight(now) && now > oil.laid.later(OIL_BURNS) {
                (oil.kind, oil.laid) = (CounterKind::Smoke, now);
            }
        });
    }
}
