//! The whole state of a match between phases, as plain data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::arena::Footprint;
use crate::garage::{Delivery, DeviceId};
use crate::rules::aircraft::ABOVE_WALLS;
use crate::rules::{Beat, Dice, Height, Points, Span, Tick};
use crate::sim::LitGates;
use crate::sim::driving::placement::Trailer;
use crate::sim::modes::winning::Decision;
use crate::sim::state::events::Log;
use crate::sim::{
    Body, Bomb, ByCar, CarState, Controls, Counter, PersonId, PersonState, Prompt, Record, Refusal, Setup,
    Toll, Tornado, VehicleId,
};
use crate::sim::{Missile, Standing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub tick: Tick,
    #[serde(default, skip_serializing_if = "Span::is_usual")]
    pub span: Span,
    pub cars: ByCar<CarState>,
    /// Crew by crew.
    pub people: Vec<PersonState>,
    pub records: Vec<Record>,
    pub scenery: Scenery,
    pub dice: Dice,
    pub log: Log,
    pub decision: Decision,
}

/// All of a state that is not a car or a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scenery {
    pub counters: Vec<Counter>,
    /// The strength left in each of the arena's fixtures.
    pub fixtures: Vec<Points>,
    pub touching: Vec<(Body, Body)>,
    #[serde(rename = "flights", default)]
    pub missiles: Vec<Missile>,
    #[serde(default)]
    pub tornadoes: Vec<Tornado>,
    #[serde(default)]
    pub bombs: Vec<Bomb>,
    #[serde(default, skip_serializing_if = "Standing::is_fresh")]
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gates: Option<LitGates>,
    #[serde(rename = "flesh", default, skip_serializing_if = "Vec::is_empty")]
    pub tolls: Vec<Toll>,
}

impl State {
    pub(crate) fn beat(&self) -> Beat {
        Beat { tick: self.tick, span: self.span }
    }

    /// Whether it has the shape of a match with this setup, so that restoring it is safe.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        let fits_design = |(car, id): (&CarState, VehicleId)| {
            let design = setup.vehicle(id);
            (car.id, car.hull.parts.len(), car.arsenal.guns.len(), car.switches.0.len(), car.hull.outer.len())
                == (
                    id,
                    design.parts.len(),
                    design.weapons.len(),
                    design.devices.len(),
                    design.outer_armor.len(),
                )
                && (car.place.build, car.place.trailer.is_some())
                    == (design.build, design.build.has_trailer())
                && (car.dice_car.turn.is_none() || design.dice.is_some())
                && car.fire.kindling.arsonist.into_iter().chain(car.controller).all(|it| setup.has_player(it))
        };

        self.cars.ids().eq(setup.car_ids())
            && self.records.len() == setup.entries.len()
            && self.cars.iter().zip(setup.car_ids()).all(fits_design)
            && self.people.iter().map(|it| it.id).eq(setup.people())
            && self.people.iter().all(|it| it.whereabouts.fits(setup))
            && self.scenery.standing.met <= setup.mission.as_ref().map_or(0, |mission| mission.goals.len())
            && LitGates::fits(self.scenery.gates, setup)
            && self
                .records
                .iter()
                .filter_map(|it| it.last_hurt)
                .all(|it| setup.has_player(it.0) && it.1 <= self.tick)
            && self.scenery.fixtures.len() == setup.arena.fixtures.len()
            && self.scenery.tornadoes.iter().all(|tornado| tornado.fits(setup))
            && self.scenery.bombs.iter().all(|bomb| bomb.fits(setup))
            && self.scenery.missiles.iter().all(|flight| flight.fits(setup))
            && self
                .scenery
                .counters
                .iter()
                .filter_map(|counter| counter.from)
                .all(|player| setup.has_player(player))
            && self.scenery.touching.iter().all(|&(one, other)| setup.has(one) && setup.has(other))
    }
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub setup: Arc<Setup>,
    pub(crate) state: State,
    /// Follows from the state.
    pub(crate) controls: ByCar<Controls>,
    /// Each person on foot with each car that they could climb into.
    pub(crate) doors: Vec<(PersonId, VehicleId)>,
    /// For each car and each of its devices, whether it could be used, given an action.
    pub(crate) devices: ByCar<Vec<Result<(), Refusal>>>,
    /// The turn that awaits an answer, under rules in which cars take turns.
    pub prompt: Option<Prompt>,
}

impl Snapshot {
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// The phase that awaits orders.
    pub(crate) fn tick(&self) -> Tick {
        self.state.tick
    }

    pub(crate) fn car(&self, id: VehicleId) -> &CarState {
        &self.state.cars[id]
    }

    pub(crate) fn controls(&self, id: VehicleId) -> Controls {
        self.controls[id]
    }

    pub(crate) fn device_in_order(&self, id: VehicleId, device: DeviceId) -> Result<(), Refusal> {
        self.devices[id][device.0]
    }

    pub(crate) fn bombs(&self) -> &[Bomb] {
        &self.state.scenery.bombs
    }

    pub(crate) fn tornadoes(&self) -> &[Tornado] {
        &self.state.scenery.tornadoes
    }

    pub(crate) fn counters(&self) -> &[Counter] {
        &self.state.scenery.counters
    }

    /// Whether another action would cut the wire of one of the car's missiles (BAS-77).
    pub(crate) fn is_guiding(&self, id: VehicleId) -> bool {
        let mut missiles =
            self.state.scenery.missiles.iter().filter(|flight| flight.car == id && flight.course.is_some());
        missiles.any(|flight| {
            self.setup.vehicle(id).weapons[flight.weapon.0].traits.delivery == Delivery::WireGuided
        })
    }

    pub(crate) fn fixture_stands(&self, index: usize) -> bool {
        self.state.scenery.fixtures.get(index).is_some_and(|left| left.any())
    }

    pub(crate) fn standing_fixtures(&self) -> impl Iterator<Item = Footprint> {
        let fixtures = self.setup.arena.fixtures.iter().zip(&self.state.scenery.fixtures);
        fixtures.filter(|(_, left)| left.any()).map(|(fixture, _)| fixture.footprint)
    }

    /// Everything that a car, or someone on foot, could run into.
    pub(crate) fn solids_around(&self, own: Body) -> impl Iterator<Item = Footprint> {
        let height = own.car().map_or(Height::ZERO, |id| self.car(id).place.height());
        let cars = self
            .state
            .cars
            .iter()
            .filter(move |car| Body::Car(car.id) != own && car.place.height() == height)
            .flat_map(|car| car.place.footprints());
        let cars =
            cars.chain(self.state.cars.iter().filter_map(|car| car.place.adrift()).map(Trailer::footprint));
        self.fixed_solids(height).chain(cars)
    }

    /// The walls and fixtures that are in the way at a height, or else the outer wall.
    pub(crate) fn fixed_solids(&self, height: Height) -> impl Iterator<Item = Footprint> {
        let (arena, is_low) = (&self.setup.arena, height < ABOVE_WALLS);
        let walls = if is_low { 0..arena.walls.len() } else { arena.outer_wall() };
        walls.map(|it| arena.wall(it)).chain(self.standing_fixtures().filter(move |_| is_low))
    }

    pub(crate) fn hash(&self) -> String {
        let text = serde_json::to_vec(&self.state).expect("the state is plain data");
        format!("{:016x}", XxHash64::oneshot(0, &text))
    }
}
