//! Running and stopping a live match. Only here does it step.

use std::time::Duration;

use bevy::platform::time::Instant;

use super::{Live, Seating};
use crate::rules::Seconds;
use crate::sim::{Command, PlayerId, Steering};
use crate::store::Pauses;

/// How much of each frame goes to playing phases while skipping to the result.
const SKIPPING_TIME: Duration = Duration::from_millis(10);
/// In real seconds, about as long as it takes to notice.
const REACTION: f32 = 0.35;
const VICTORY_LAP: Seconds = Seconds(2.0);

impl Live {
    pub(super) fn set_paused(&mut self, paused: bool) {
        self.playhead.paused = paused && !self.is_over();
        if !paused {
            self.reason = None;
            self.countdown.cancel();
            self.camera.stop_roaming();
            for cockpit in &mut self.cockpits {
                cockpit.close_menus();
                cockpit.accept_what_is_shown();
            }
        }
    }

    pub(super) fn has_just_paused_itself(&self) -> bool {
        self.reason.is_some() && self.paused_for < REACTION
    }

    /// Whether nothing has happened yet in a match that has no briefing.
    pub(super) fn awaits_the_start(&self) -> bool {
        self.playhead.paused
            && self.session.replay().frames.len() == 1
            && self.session.replay().setup.mission.is_none()
    }

    /// What the pause key does, which depends on how the machine is shared.
    pub(super) fn stop_or_go(&mut self) {
        let awaits_the_start = self.awaits_the_start();
        match &mut self.seating {
            Seating::Solo if awaits_the_start && !self.countdown.is_running() => self.countdown.toggle(),
            Seating::Secret(seating) if seating.has_just_changed() => {}
            Seating::Secret(_) => self.move_the_round_on(),
            Seating::Shared(seating) if self.playhead.paused => seating.toggle_countdown(),
            _ => self.set_paused(!self.playhead.paused),
        }
    }

    /// Shows the next phase, and stays paused.
    pub(super) fn play_one_phase(&mut self) {
        self.set_paused(false);
        self.set_paused(true);
        self.playhead.time = self.session.replay().last().end() + Seconds(0.001);
        self.step();
    }

    pub(super) fn concede(&mut self, player: PlayerId) {
        let theirs = self.cockpits.iter_mut().filter(|cockpit| cockpit.player() == player);
        theirs.for_each(|cockpit| cockpit.pilot.concedes = true);
        self.overlay = None;
        match self.seating {
            Seating::Secret(_) => self.move_the_round_on(),
            Seating::Turns(_) => self.answer(Command::Concede),
            _ => {
                self.step();
                self.close_menu();
            }
        }
    }

    /// The people who could give up now.
    pub(super) fn at_the_controls(&self) -> Vec<PlayerId> {
        let driven = (0..self.cockpits.len()).filter(|&seat| self.is_driven(seat));
        driven
            .map(|seat| self.cockpits[seat].player())
            .chain(self.prompt().map(|prompt| prompt.car.first_player()))
            .collect()
    }

    /// Whether every person has taken the flag, or is out while another has, and has had a moment to see it.
    fn people_have_finished(&self) -> bool {
        let (setup, last) = (&self.session.replay().setup, self.session.replay().last());
        let time = |car: PlayerId| last.finish_time(setup, car);
        setup.humans().any(|car| time(car).is_some())
            && setup
                .humans()
                .all(|car| time(car).map_or(last.is_out(car), |time| time + VICTORY_LAP < self.playhead.time))
    }

    pub(super) fn skip_to_result(&mut self) {
        self.session.relieve_people();
        (self.skipping, self.overlay, self.seating) = (true, None, Seating::Solo);
        self.set_paused(false);
    }

    /// Moves the clock on, playing each phase as its time comes unless there is a reason to pause first.
    pub(in crate::app) fn run_clock(&mut self, real_seconds: f32, pauses: Pauses) {
        if !self.skipping
            && !self.is_over()
            && self.people_have_finished()
            && self.session.replay().setup.mission.is_none()
        {
            self.skip_to_result();
        }
        if self.skipping && !self.shows_result() {
            return self.skip_ahead();
        }
        match &mut self.seating {
            Seating::Secret(seating) => seating.wait(real_seconds),
            Seating::Shared(seating) => {
                if seating.countdown.run(real_seconds) {
                    self.set_paused(false);
                }
            }
            Seating::Solo | Seating::Turns(_) => self.paused_for += real_seconds,
        }
        if self.countdown.run(real_seconds) {
            self.play_the_plans();
            self.set_paused(false);
        }
        self.run_the_encore(real_seconds);
        self.playhead.run(real_seconds, &self.session.replay().frames);
        while !self.is_over()
            && !self.playhead.paused
            && self.playhead.time > self.session.replay().last().end()
        {
            if self.session.awaited().is_some() {
                self.playhead.time = self.session.replay().last().end();
                self.begin_choosing();
            } else if self.session.is_thinking() {
                self.playhead.time = self.session.replay().last().end();
            } else if self.must_stop(pauses) {
                (self.playhead.time, self.playhead.paused) = (self.session.replay().last().end(), true);
            } else {
                self.step();
            }
        }
    }

    /// Side by side, one player's danger is no reason to stop the others.
    fn must_stop(&mut self, pauses: Pauses) -> bool {
        match self.seating {
            Seating::Solo => {
                self.reason = self.driver_mut().and_then(|cockpit| cockpit.reason_to_pause(pauses));
                self.paused_for = 0.0;
                self.reason.is_some()
            }
            Seating::Secret(_) => self.stops_for_plans(),
            Seating::Shared(_) | Seating::Turns(_) => false,
        }
    }

    /// Plays one phase, with whatever the pilots want.
    fn step(&mut self) {
        if self.is_over() {
            return;
        }
        let now = self.session.now();
        let fighting = self.cockpits.iter_mut().filter(|cockpit| cockpit.is_fighting());
        let orders = fighting.flat_map(|it| it.pilot.orders(&now.seen_by(it.player()))).collect();
        self.session.step(orders);

        for cockpit in self.cockpits.iter_mut().filter(|it| it.is_fighting()) {
            cockpit.pilot.observe(self.session.replay().last());
            cockpit.look_ahead(self.session.now());
        }
        self.visible.catch_up(self.session.replay());
        self.playhead.paused &= !self.is_over();
    }

    /// Plays a stretch at a time, so that the window stays alive through a long match.
    fn skip_ahead(&mut self) {
        let start = Instant::now();
        while !self.is_over() && start.elapsed() < SKIPPING_TIME {
            self.session.step(Vec::new());
        }
        self.visible.catch_up(self.session.replay());
        self.playhead.seek_end(&self.session.replay().frames);
    }
}
