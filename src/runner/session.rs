//! A match in play: its drivers, and its recording.

use std::sync::Arc;

use super::thinker::Thinker;
use super::{breathe, script};
use crate::ai::{Driver, Mind, Pilot, PlannedPath, PlanningRound, Reasoning, Tactician};
use crate::replay::{Bookmark, Proof, Replay};
use crate::rules::Tick;
use crate::sim::{
    Choice, Command, DriverKind, Frame, Match, Order, PlayerId, Setup, Snapshot, Steering, Verdict,
};

/// A recording keeps the whole state once in so many frames.
const STATE_EVERY: usize = 10;

pub(crate) struct Session {
    game: Match,
    now: Snapshot,
    /// One for each player; people and scripts have none.
    drivers: Vec<Option<Thinker>>,
    replay: Replay,
    /// The orders of a phase that still waits for a choice.
    answers: Vec<Order>,
    /// The secret plans that begin with the next phase, for the recording.
    pub plans: Vec<PlannedPath>,
    /// A match that nobody will verify is spared the hash of each phase, which costs more than the phase.
    is_proven: bool,
}

/// What the people at the machine add to a saved match.
#[derive(Default)]
pub(crate) struct People {
    pub pilots: Vec<Pilot>,
    pub round: Option<PlanningRound>,
}

impl Session {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        let mut session = Self::without_drivers(setup);
        session.seat_the_ai();
        session
    }

    /// For its result only: its recording cannot be verified.
    pub(crate) fn unproven(setup: Arc<Setup>) -> Self {
        Self { is_proven: false, ..Self::new(setup) }
    }

    /// Plays on from a saved match. `None` without a bookmark.
    pub(crate) fn resume(mut replay: Replay) -> Option<(Self, People)> {
        let Bookmark { state, minds, round, answers } = replay.bookmark.take()?;
        let (mut session, mut people) =
            (Self::without_drivers(replay.setup.clone()), People { pilots: Vec::new(), round });
        session.game.restore(&state);
        session.now = session.game.snapshot();
        for mind in minds.into_iter().flatten() {
            match mind {
                Mind::Human { pilot } => people.pilots.push(pilot),
                Mind::Tactician { pilot, memory } => {
                    session.seat(pilot.player(), Box::new(Tactician::recalled(&replay.setup, pilot, memory)))
                }
            }
        }
        (session.replay, session.answers) = (replay, answers);
        Some((session, people))
    }

    /// What it takes to resume from here. `None` once the match is over.
    pub(crate) fn bookmark(&self, People { pilots, round }: People) -> Option<Bookmark> {
        let mind = |(driver, player): (&Option<Thinker>, PlayerId)| {
            let person = pilots
                .iter()
                .find(|pilot| pilot.player() == player && !self.now.has_finished(player))
                .map(|pilot| Mind::Human { pilot: pilot.clone() });
            person.or_else(|| driver.as_ref().map(|driver| driver.mind()))
        };
        let minds = self.drivers.iter().zip(self.now.setup.player_ids()).map(mind).collect();
        self.verdict().is_none().then(|| Bookmark {
            state: self.now.state().clone(),
            minds,
            round,
            answers: self.answers.clone(),
        })
    }

    /// Has a veteran play for every person who has no stand-in yet.
    pub(crate) fn relieve_people(&mut self) {
        for player in self.now.setup.clone().humans() {
            if self.drivers[player.index()].is_none() {
                self.hand_to_the_ai(player);
            }
        }
    }

    /// The seat's own AI, or else a veteran.
    pub(crate) fn hand_to_the_ai(&mut self, player: PlayerId) {
        self.seat(player, Box::new(Tactician::new(&self.now, player)));
    }

    pub(crate) fn seat(&mut self, player: PlayerId, driver: Box<dyn Driver>) {
        self.drivers[player.index()] = Some(Thinker::new(driver));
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

    /// Plays one phase, adding the orders of the AI and the scripts to those of the people, unless it has to
    /// wait for a person's choice first. Returns the latest frame.
    pub(crate) fn step(&mut self, mut orders: Vec<Order>) -> &Frame {
        let frames = self.replay.frames.len();
        while self.replay.frames.len() == frames && (!orders.is_empty() || self.awaited().is_none()) {
            let asked = self.now.prompt.as_ref().map(|prompt| prompt.car.first_player());
            let is_asked = |player: &PlayerId| asked.is_none_or(|asked| asked == *player);
            orders.retain(|order| is_asked(&order.player()));
            for player in self.now.setup.player_ids().filter(is_asked) {
                orders.extend(self.orders_of(player));
            }
            // A car that nobody answers for carries on, so that even a damaged save cannot hold the match up.
            orders.extend(
                asked
                    .filter(|_| orders.is_empty())
                    .map(|player| Order::new(player, Command::Choose(Choice::End))),
            );
            self.play(std::mem::take(&mut orders));
        }
        self.replay.last()
    }

    /// The person whose choice the match is waiting for.
    pub(crate) fn awaited(&self) -> Option<PlayerId> {
        let player = self.now.prompt.as_ref()?.car.first_player();
        (self.drivers[player.index()].is_none() && self.now.setup.humans().any(|it| it == player))
            .then_some(player)
    }

    /// Sets the AI to work on its next orders in the background, unless cars take turns.
    pub(crate) fn think_ahead(&mut self) {
        let (now, goes_on) = (&self.now, self.verdict().is_none() && self.now.prompt.is_none());
        for (player, driver) in now.setup.player_ids().zip(&mut self.drivers) {
            if let Some(driver) = driver.as_mut().filter(|_| goes_on && !now.is_out(player)) {
                driver.think_ahead(|| now.seen_by(player));
            }
        }
    }

    /// Whether a step would have to wait for that.
    pub(crate) fn is_thinking(&self) -> bool {
        self.drivers.iter().flatten().any(Thinker::is_thinking)
    }

    /// `None` unless an AI is driving for that player.
    pub(super) fn reasoning(&self, player: PlayerId) -> Option<Reasoning> {
        let driver = self.drivers[player.index()].as_ref().filter(|_| !self.now.is_out(player))?;
        driver.driver().reasoning(&self.now.seen_by(player))
    }

    pub(super) fn orders_of(&mut self, player: PlayerId) -> Vec<Order> {
        let (now, phase) = (&self.now, Tick(self.replay.frames.len() as u32));
        let mut orders: Vec<Order> = now.scripted_orders(player, phase).collect();
        match (&mut self.drivers[player.index()], &now.prompt) {
            (Some(driver), _) if !now.is_out(player) => orders.extend(driver.orders(|| now.seen_by(player))),
            (None, Some(prompt)) if now.setup.entries[player.index()].driver == DriverKind::Script => {
                return script::as_a_turn(prompt, &orders);
            }
            _ => {}
        }
        orders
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

    /// As `finish`, for a job.
    pub(crate) async fn finish_in_the_background(&mut self) -> Verdict {
        self.relieve_people();
        while self.verdict().is_none() {
            self.step(Vec::new());
            breathe().await;
        }
        self.finish()
    }

    /// The recording, once it is finished.
    pub(crate) fn played_out(mut self) -> Replay {
        self.finish();
        self.replay
    }

    /// Plays as much of one phase as exactly these orders allow.
    pub(super) fn play(&mut self, orders: Vec<Order>) {
        let frame = self.game.step(&orders);
        self.now = self.game.snapshot();
        self.answers.extend(orders);
        let Some(frame) = frame else { return };
        self.drivers.iter_mut().flatten().for_each(|driver| driver.driver().observe(&frame));

        self.record(frame);
        let finishers = self
            .now
            .setup
            .humans()
            .filter(|&player| self.now.has_finished(player) && self.drivers[player.index()].is_none());
        finishers.collect::<Vec<_>>().into_iter().for_each(|player| self.hand_to_the_ai(player));
    }

    pub(super) fn without_drivers(setup: Arc<Setup>) -> Self {
        let (mut game, line_up) = Match::start(setup.clone());
        let drivers = setup.entries.iter().map(|_| None).collect();
        let mut session = Self {
            now: game.snapshot(),
            game,
            drivers,
            replay: Replay::new(setup),
            answers: Vec::new(),
            plans: Vec::new(),
            is_proven: true,
        };
        session.record(line_up);
        session
    }

    /// Notes that a player's orders so far were not theirs, except where `was_their_own` says so of a phase.
    pub(super) fn disown_orders(&mut self, player: PlayerId, was_their_own: impl Fn(usize) -> bool) {
        let proofs = self.replay.proofs.iter_mut().enumerate().filter(|it| !was_their_own(it.0));
        proofs.for_each(|(_, proof)| proof.stand_ins.push(player));
    }

    pub(super) fn seat_the_ai(&mut self) {
        let setup = self.now.setup.clone();
        for player in setup.player_ids().filter(|player| setup.entries[player.index()].driver.is_ai()) {
            self.hand_to_the_ai(player);
        }
    }

    fn record(&mut self, frame: Frame) {
        let setup = &self.now.setup;
        let relieved = setup.humans().filter(|player| self.drivers[player.index()].is_some());
        let stand_ins = relieved.collect();
        let keeps_the_state = self.replay.frames.len().is_multiple_of(STATE_EVERY) || frame.verdict.is_some();
        self.replay.proofs.push(Proof {
            plans: std::mem::take(&mut self.plans),
            state: (keeps_the_state && self.is_proven).then(|| Box::new(self.now.state().clone())),
            orders: std::mem::take(&mut self.answers),
            hash: if self.is_proven { self.now.hash() } else { String::new() },
            stand_ins,
        });
        self.replay.frames.push(frame);
    }
}
