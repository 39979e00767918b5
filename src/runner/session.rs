//! A match in play: its drivers, and its recording.

use std::sync::Arc;

use super::verify::Mismatch;
use crate::ai::{Driver, Mind, Pilot, Round, Veteran};
use crate::replay::{Bookmark, Proof, Replay};
use crate::rules::Tick;
use crate::sim::{
    CarId, DriverKind, Frame, Match, Order, RULES_REVISION, Setup, Snapshot, Steering, Verdict,
};

pub(crate) struct Session {
    game: Match,
    now: Snapshot,
    /// One for each car; people and scripts have none.
    drivers: Vec<Option<Box<dyn Driver>>>,
    replay: Replay,
}

/// What the people at the machine add to a saved match.
#[derive(Default)]
pub(crate) struct People {
    pub pilots: Vec<Pilot>,
    pub round: Option<Round>,
}

impl Session {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        let mut session = Self::without_drivers(setup);
        session.seat_veterans();
        session
    }

    /// Plays on from a saved match. `None` without a bookmark.
    pub(crate) fn resume(mut replay: Replay) -> Option<(Self, People)> {
        let Bookmark { state, minds, round } = replay.bookmark.take()?;
        let (mut session, mut people) =
            (Self::without_drivers(replay.setup.clone()), People { pilots: Vec::new(), round });
        session.game.restore(&state);
        session.now = session.game.snapshot();
        for mind in minds.into_iter().flatten() {
            match mind {
                Mind::Human { pilot } => people.pilots.push(pilot),
                Mind::Veteran { pilot, last_shot } => {
                    session.seat(pilot.car(), Box::new(Veteran::recalled(&replay.setup, pilot, last_shot)))
                }
            }
        }
        session.replay = replay;
        Some((session, people))
    }

    /// A new match that is the replay up to `phase`, with a person in `car` and a veteran in any other person's.
    pub(crate) fn take_over(replay: &Replay, phase: Tick, car: CarId) -> Result<Self, Mismatch> {
        let mut setup = Setup { series: None, ..Setup::clone(&replay.setup) };
        for entry in setup.cars.iter_mut().filter(|entry| entry.driver == DriverKind::Human) {
            entry.driver = DriverKind::Veteran;
        }
        let frame = replay.frames.get(phase.0 as usize).unwrap_or(replay.last());
        let taken = &mut setup.cars[frame.car(car).player.unwrap_or(car).index()];
        (taken.driver, taken.script) = (DriverKind::Human, Vec::new());
        let mut session = Self::retrace(replay, phase, Arc::new(setup))?;
        session.seat_veterans();
        Ok(session)
    }

    /// Plays a replay's orders again up to `phase`, and checks that each phase comes out as recorded.
    pub(super) fn retrace(replay: &Replay, phase: Tick, setup: Arc<Setup>) -> Result<Self, Mismatch> {
        if replay.rules_revision != RULES_REVISION {
            return Err(Mismatch::OtherRules(replay.rules_revision));
        }
        let mut session = Self::without_drivers(setup);
        for (index, (recorded, proof)) in
            replay.frames.iter().zip(&replay.proofs).enumerate().take(phase.0 as usize + 1)
        {
            if index > 0 && session.verdict().is_none() {
                session.play(proof.orders.clone());
            }
            if session.replay.last() != recorded || session.replay.proofs[index].hash != proof.hash {
                return Err(Mismatch::At(recorded.phase));
            }
        }
        Ok(session)
    }

    /// What it takes to resume from here. `None` once the match is over.
    pub(crate) fn bookmark(&self, People { pilots, round }: People) -> Option<Bookmark> {
        let mind = |(driver, car): (&Option<Box<dyn Driver>>, CarId)| {
            let person = pilots
                .iter()
                .find(|pilot| pilot.car() == car)
                .map(|pilot| Mind::Human { pilot: pilot.clone() });
            person.or_else(|| driver.as_ref().map(|driver| driver.mind()))
        };
        let minds = self.drivers.iter().zip(self.now.setup.car_ids()).map(mind).collect();
        self.verdict().is_none().then(|| Bookmark { state: self.now.state().clone(), minds, round })
    }

    /// Puts a veteran in every person's car that has none yet.
    pub(crate) fn relieve_people(&mut self) {
        for car in self.now.setup.clone().humans() {
            if self.drivers[car.index()].is_none() {
                self.hand_to_veteran(car);
            }
        }
    }

    pub(crate) fn hand_to_veteran(&mut self, car: CarId) {
        self.seat(car, Box::new(Veteran::new(&self.now, car)));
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
        self.play(orders);
        self.replay.last()
    }

    /// Plays to the end, with a veteran at the wheel in place of any person.
    pub(crate) fn finish(&mut self) -> Verdict {
        self.relieve_people();
        loop {
            if let Some(verdict) = self.verdict() {
                return verdict;
            }
            self.step(Vec::new());
        }
    }

    /// Plays one phase with exactly these orders.
    pub(super) fn play(&mut self, orders: Vec<Order>) {
        let frame = self.game.step(&orders);
        self.drivers.iter_mut().flatten().for_each(|driver| driver.observe(&frame));
        let before = std::mem::replace(&mut self.now, self.game.snapshot()).setup;
        self.record(orders, frame);
        self.move_drivers(&before);
    }

    /// A veteran whose player has changed cars goes along.
    fn move_drivers(&mut self, before: &Setup) {
        let setup = self.now.setup.clone();
        let moves = setup
            .car_ids()
            .map(|car| (before.car_of(setup.player(car)), car))
            .filter(|(from, to)| from != to);
        let moves: Vec<_> =
            moves.map(|(from, to)| (self.drivers[from.index()].take().is_some(), to)).collect();
        moves.into_iter().filter(|it| it.0).for_each(|(_, car)| self.hand_to_veteran(car));
    }

    fn without_drivers(setup: Arc<Setup>) -> Self {
        let (mut game, line_up) = Match::start(setup.clone());
        let drivers = setup.cars.iter().map(|_| None).collect();
        let mut session = Self { now: game.snapshot(), game, drivers, replay: Replay::new(setup) };
        session.record(Vec::new(), line_up);
        session
    }

    fn seat_veterans(&mut self) {
        let setup = self.now.setup.clone();
        for car in setup.car_ids().filter(|car| setup.cars[car.index()].driver == DriverKind::Veteran) {
            self.hand_to_veteran(car);
        }
    }

    fn record(&mut self, orders: Vec<Order>, frame: Frame) {
        self.replay.proofs.push(Proof { orders, hash: self.now.hash() });
        self.replay.frames.push(frame);
    }
}
