//! The time on show, and how fast it runs.

use std::ops::RangeInclusive;

use super::moment::landing_time;
use crate::rules::collision::Kind;
use crate::rules::{Seconds, Speed};
use crate::sim::{Event, Frame, Knockout};

const RATES: [(f32, &str); 7] =
    [(0.125, "⅛×"), (0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×")];
/// Indices into the rates.
const DRIVING_RATES: RangeInclusive<usize> = 1..=4;
const USUAL_RATE: usize = 2;
/// A ram this fast is shown in slow motion.
const BIG_RAM: Speed = Speed::mph(40);
const SLOW_MOTION: f32 = 0.3;
/// So is a knockout, for this long from its blow.
const KNOCKOUT_BEAT: Seconds = Seconds(0.22);
/// Real seconds for cars to ease to their true places on a pause.
const SETTLING: f32 = 0.25;
/// Game seconds for them to fall back to an even pace: slow enough that none ever seems to reverse.
const UNSETTLING: f32 = 1.2;
/// How far time runs on past the last frame, for its explosions to play out.
const AFTERGLOW: Seconds = Seconds(1.0);
/// A hitch in the frame rate skips no more real time than this.
const LONGEST_FRAME: f32 = 0.15;

#[derive(Clone, Debug)]
pub(crate) struct Playhead {
    pub time: Seconds,
    pub paused: bool,
    rate: usize,
    rates: RangeInclusive<usize>,
    /// How far cars have eased from their even pace to their true places, and at the end of which frame.
    pub(super) settled: (f32, usize),
}

impl Playhead {
    pub(crate) fn at(time: Seconds) -> Self {
        Self { time, paused: false, rate: USUAL_RATE, rates: DRIVING_RATES, settled: (0.0, 0) }
    }

    pub(crate) fn with_every_rate(self) -> Self {
        Self { rates: 0..=RATES.len() - 1, ..self }
    }

    pub(crate) fn rate_label(&self) -> &'static str {
        RATES[self.rate].1
    }

    pub(crate) fn change_rate(&mut self, steps: isize) {
        self.rate = self.rate.saturating_add_signed(steps).clamp(*self.rates.start(), *self.rates.end());
    }

    pub(crate) fn cycle_rate(&mut self) {
        self.rate = if self.rate < *self.rates.end() { self.rate + 1 } else { *self.rates.start() };
    }

    pub(crate) fn has_run_out(&self, frames: &[Frame]) -> bool {
        self.time >= frames[frames.len() - 1].end() + AFTERGLOW
    }

    pub(crate) fn seek_end(&mut self, frames: &[Frame]) {
        self.seek(frames[frames.len() - 1].end() + AFTERGLOW);
    }

    pub(crate) fn seek(&mut self, time: Seconds) {
        (self.time, self.settled) = (time, (0.0, 0));
    }

    /// The frame that the time falls in; at a boundary, the one that ends there.
    pub(crate) fn index(&self, frames: &[Frame]) -> usize {
        frames.partition_point(|frame| frame.end().0 < self.time.0 - 1e-4).min(frames.len() - 1)
    }

    /// Moves on by `real` seconds. A pause lets the frame that is playing finish first.
    pub(crate) fn run(&mut self, real: f32, frames: &[Frame]) {
        let (index, real) = (self.index(frames), real.min(LONGEST_FRAME));
        let frame = &frames[index];
        let is_big = |event: &Event| matches!(event, Event::Collided { kind, speed, .. } if *speed >= BIG_RAM && *kind != Kind::Sideswipe);
        let is_a_knockout = |event: &Event| {
            matches!(event, Event::KnockedOut { cause: Knockout::CrewOut | Knockout::Disabled, .. })
        };
        let is_falling = |frame: &Frame| {
            (0.0..KNOCKOUT_BEAT.0).contains(&(self.time - landing_time(frame)).0)
                && frame.events.iter().any(is_a_knockout)
        };
        let slowed = (frame.events.iter().any(is_big) && self.time < frame.end())
            || frames[index.saturating_sub(2)..=index].iter().any(is_falling);
        let passed = real * RATES[self.rate].0 * if slowed { SLOW_MOTION } else { 1.0 };
        let at_the_end = index + 1 == frames.len() && frame.verdict.is_some();
        if self.time >= frame.end() && (self.paused || at_the_end) {
            let (amount, at) = self.settled;
            self.settled = ((if at == index { amount } else { 0.0 } + real / SETTLING).min(1.0), index);
        } else {
            self.settled.0 = (self.settled.0 - passed / UNSETTLING).max(0.0);
        }
        if !self.paused {
            self.time = Seconds((self.time.0 + passed).min(frames[frames.len() - 1].end().0 + AFTERGLOW.0));
        } else if self.time < frame.end() {
            self.time = Seconds((self.time.0 + passed.max(real)).min(frame.end().0));
        }
    }

    /// The last frame that has been played to its end.
    pub(crate) fn decided(&self, frames: &[Frame]) -> usize {
        let index = self.index(frames);
        index.saturating_sub((self.time < frames[index].end()).into())
    }
}
