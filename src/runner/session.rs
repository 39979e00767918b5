//! A match in play: its drivers, and its recording.

use std::sync::Arc;

use crate::ai::{Driver, Veteran};
use crate::replay::{Proof, Replay};
use crate::sim::{CarId, DriverKind, Frame, Match, Order, Setup, Snapshot, Verdict};

pub(crate) struct Session {
    game: Match,
    now: Snapshot,
    /// One for each car; people and scripts have none.
    drivers: Vec<Option<Box<dyn Driver>>>,
    replay: Replay,
}

impl Session {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        let (mut game, line_up) = Match::start(setup.clone());
        let drivers = setup.cars.iter().map(|_| None).collect();
        let mut session = Self { now: game.snapshot(), game, drivers, replay: Replay::new(setup.clone()) };
        session.record(Vec::new(), line_up);
        for car in setup.car_ids().filter(|car| setup.cars[car.index()].driver == DriverKind::Veteran) {
            session.hand_to_veteran(car);
        }
        session
    }

    pub(crate) fn hand_to_veteran(&mut self, car: CarId) {
        self.seat(car, Box::new(Veteran::new(&self.now.setup, car)));
    }

    pub(crate) fn seat(&mut self, car: CarId, driver: Box<dyn Driver>) {
        self.drivers[car.index()] = Some(driver);
    }

    /// The state that awaits orders, secrets and all.
    pub(crate) fn now(&self) -> &Snapshot {
        &self.now
    }

    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.game.verdict()
    }

    /// Plays one phase, adding the orders of the AI and the scripts to those of the people.
    pub(crate) fn step(&mut self, mut orders: Vec<Order>) -> &Frame {
        let setup = self.now.setup.clone();
        for (car, driver) in setup.car_ids().zip(&mut self.drivers) {
            orders.extend(setup.scripted_orders(car, self.now.tick()));
            if let Some(driver) = driver.as_mut().filter(|_| self.now.car(car).record.out.is_none()) {
                orders.extend(driver.orders(&self.now.seen_by(car)));
            }
        }
        let frame = self.game.step(&orders);
        self.drivers.iter_mut().flatten().for_each(|driver| driver.observe(&frame));
        self.now = self.game.snapshot();
        self.record(orders, frame);
        self.replay.last()
    }

    /// Plays to the end, with a veteran at the wheel in place of any person.
    pub(crate) fn finish(&mut self) -> Verdict {
        if let Some(human) = self.now.setup.human().filter(|car| self.drivers[car.index()].is_none()) {
            self.hand_to_veteran(human);
        }
        loop {
            if let Some(verdict) = self.verdict() {
                return verdict;
            }
            self.step(Vec::new());
        }
    }

    fn record(&mut self, orders: Vec<Order>, frame: Frame) {
        self.replay.proofs.push(Proof { orders, hash: self.now.hash() });
        self.replay.frames.push(frame);
    }
}
