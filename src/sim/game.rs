//! A match: a private world, and the schedules that play it.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemState;

use crate::rules::{Dice, Tick};
use crate::sim::Event;
use crate::sim::LitGates;
use crate::sim::collisions::sweeps::{Fixtures, Touching};
use crate::sim::driving::movement::Queue;
use crate::sim::driving::mover::Move;
use crate::sim::driving::placement::LooseTrailer;
use crate::sim::modes::winning::Decision;
use crate::sim::mutations::toll::Tolls;
use crate::sim::schedule::RuleBook;
use crate::sim::state::events::Log;
use crate::sim::state::in_play::Serials;
use crate::sim::state::orders::{Orders, hand_out};
use crate::sim::state::relations::ControlledBy;
use crate::sim::state::roster::Roster;
use crate::sim::state::stage::{Clock, Stage};
use crate::sim::state::storage::{Storage, furnish_car};
use crate::sim::state::vehicle::Trail;
use crate::sim::weapons::Gunnery;
use crate::sim::weapons::shots::Hits;
use crate::sim::{
    Bomb, ByCar, CarState, Counter, Floor, Frame, Missile, Order, PersonState, Record, Setup, Snapshot,
    Standing, State, Tornado, Verdict,
};

pub(crate) struct Match {
    pub(super) world: World,
    rules: RuleBook,
    storage: SystemState<Storage<'static, 'static>>,
    gunnery: SystemState<Gunnery<'static, 'static>>,
    trails: QueryState<&'static mut Trail>,
}

impl Match {
    /// A match that awaits the orders for its first phase, and the frame of its line-up.
    pub(crate) fn start(setup: Arc<Setup>) -> (Self, Frame) {
        let (rules, mut world) = (RuleBook::of(&setup), lay_out(setup));
        let (storage, gunnery) = (SystemState::new(&mut world), SystemState::new(&mut world));
        let mut game = Self { trails: world.query(), world, rules, storage, gunnery };
        game.rules.line_up.run(&mut game.world);
        let line_up = game.storage().take_frame();
        game.rules.upkeep.run(&mut game.world);
        (game, line_up)
    }

    /// Plays one phase, or as much of it as comes before a choice that the orders leave open: then there is no
    /// frame yet, and the snapshot has a prompt.
    pub(crate) fn step(&mut self, orders: &[Order]) -> Option<Frame> {
        self.play_phase(orders);
        self.end_phase()
    }

    /// What is left of a step after [`Self::play_phase`].
    pub(super) fn end_phase(&mut self) -> Option<Frame> {
        if (self.rules.prompt)(&mut self.world).is_some() {
            return None;
        }
        let frame = self.storage().take_frame();
        if frame.verdict.is_none() {
            self.rules.upkeep.run(&mut self.world);
        }
        Some(frame)
    }

    /// A step for a search, which wants the phase's events and no frame. Not for rules that wait for choices.
    pub(crate) fn advance(&mut self, orders: &[Order], read: impl FnOnce(&[Event])) {
        self.play_phase(orders);
        let mut log = self.world.resource_mut::<Log>();
        read(&log.0);
        log.0.clear();
        self.trails.iter_mut(&mut self.world).for_each(|mut trail| trail.0.clear());
        if self.verdict().is_none() {
            self.rules.upkeep.run(&mut self.world);
        }
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.world.resource::<Decision>().0
    }

    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let (state, prompt) = (self.storage().state(), (self.rules.prompt)(&mut self.world));
        let cars = self.gunnery();
        let doors = cars.people_on_foot().flat_map(|(id, _)| cars.car_ids().map(move |car| (id, car)));
        let devices = |id| cars.design(id).device_ids().map(|it| cars.device_in_order(id, it)).collect();
        Snapshot {
            setup: cars.stage.0.clone(),
            state,
            prompt,
            doors: doors.filter(|&(id, car)| cars.seat_for(id, car).is_ok()).collect(),
            controls: ByCar::new(cars.car_ids(), |id| cars.controls(id)),
            devices: ByCar::new(cars.car_ids(), devices),
        }
    }

    /// Goes to a state of a match with the same setup, without building a new world.
    pub(crate) fn restore(&mut self, state: &State) {
        self.storage().restore(state);
        self.storage.apply(&mut self.world);
    }

    /// Plays a phase and stays in it, so that the caller can ask what was possible after movement.
    pub(super) fn play_phase(&mut self, orders: &[Order]) {
        hand_out(&mut self.world, orders);
        self.rules.phase.run(&mut self.world);
    }

    /// For asking what a car could do.
    pub(super) fn gunnery(&mut self) -> Gunnery<'_, '_> {
        self.gunnery.get_mut(&mut self.world).expect("a match has all its resources")
    }

    fn storage(&mut self) -> Storage<'_, '_> {
        self.storage.get_mut(&mut self.world).expect("a match has all its resources")
    }
}

/// The players, their cars, their people and the arena's own counters, before any rule has touched them.
fn lay_out(setup: Arc<Setup>) -> World {
    let mut world = World::new();
    let roster = Roster::spawn(&setup, &mut world);
    world.insert_resource(roster.clone());
    for player in setup.player_ids() {
        world.entity_mut(roster.player(player)).insert(Record::default());
    }
    for id in setup.car_ids() {
        furnish_car(world.entity_mut(roster.car(id)), CarState::new(id, &setup));
        world.entity_mut(roster.car(id)).insert(ControlledBy(roster.player(id.first_player())));
    }
    for id in setup.people() {
        let PersonState { person, whereabouts } = PersonState::new(id, &setup);
        world.entity_mut(roster.person(id)).insert(person);
        whereabouts.install(world.entity_mut(roster.person(id)));
    }
    Serials::install(&mut world, Counter::laid_out_in(&setup.arena));
    Serials::<Missile>::install(&mut world, Vec::new());
    Serials::<Bomb>::install(&mut world, Vec::new());
    Serials::<LooseTrailer>::install(&mut world, Vec::new());
    Serials::<Tornado>::install(&mut world, Vec::new());
    world.insert_resource(Fixtures(setup.arena.fixtures.iter().map(|it| it.kind.strength()).collect()));
    world.insert_resource(match setup.dice.is_empty() {
        true => Dice::seeded(setup.seed),
        false => Dice::Listed { faces: setup.dice.clone(), next: 0 },
    });
    world.insert_resource(Clock(Tick(0).into()));
    if let Some(gates) = LitGates::first(&setup) {
        world.insert_resource(gates);
    }
    world.insert_resource(Stage(setup));
    world.init_resource::<Touching>();
    world.init_resource::<Standing>();
    world.init_resource::<Tolls>();
    world.init_resource::<Log>();
    world.init_resource::<Floor>();
    world.init_resource::<Orders>();
    world.init_resource::<Hits>();
    world.init_resource::<Move>();
    world.init_resource::<Queue>();
    world.init_resource::<Decision>();
    world
}
