//! The movement chart (BAS-04, CMP-01, CMP-02, COR-18, COR-19).

use serde::{Deserialize, Serialize};

use super::{Quarters, Seconds, Speed};

pub(crate) const PHASES: u32 = 5;

/// Under `cornell`, a turn that any car begins this fast has twice as many phases.
pub(crate) const SPLITS_AT: Speed = Speed::mph(200);

/// A fifth of a second, counted from 1 through the whole match. It is one phase, unless its turn is split.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, derive_more::Display,
)]
pub(crate) struct Tick(pub u32);

impl Tick {
    pub(crate) const FIRST: Self = Self(1);

    /// The phase within its turn, from 1 to 5.
    pub(crate) fn phase(self) -> u32 {
        (self.0 + PHASES - 1) % PHASES + 1
    }

    /// The turn, counted from 1.
    pub(crate) fn turn(self) -> u32 {
        self.0.div_ceil(PHASES)
    }

    pub(crate) fn starts_turn(self) -> bool {
        self.phase() == 1
    }

    pub(crate) fn ends_turn(self) -> bool {
        self.phase() == PHASES
    }

    pub(crate) fn turn_end(self) -> Self {
        Self(self.turn() * PHASES)
    }

    pub(crate) fn later(self, phases: u32) -> Self {
        Self(self.0 + phases)
    }

    pub(crate) fn start(self) -> Seconds {
        Self(self.0.saturating_sub(1)).end()
    }

    pub(crate) fn end(self) -> Seconds {
        Seconds(self.0 as f32 / PHASES as f32)
    }
}

/// How much time a phase takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Span {
    #[default]
    Tick,
    FirstHalf,
    SecondHalf,
    /// The whole turn that ends with its tick.
    Turn,
}

/// When a phase is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Beat {
    pub tick: Tick,
    pub span: Span,
}

impl Span {
    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::Tick
    }

    pub(crate) fn phases_a_turn(self) -> u32 {
        match self {
            Self::Tick => PHASES,
            Self::FirstHalf | Self::SecondHalf => 2 * PHASES,
            Self::Turn => 1,
        }
    }
}

impl From<Tick> for Beat {
    fn from(tick: Tick) -> Self {
        Self { tick, span: Span::Tick }
    }
}

impl Beat {
    /// The phase within its turn, counted from 1.
    pub(crate) fn phase(self) -> u32 {
        match self.span {
            Span::Tick => self.tick.phase(),
            Span::FirstHalf => 2 * self.tick.phase() - 1,
            Span::SecondHalf => 2 * self.tick.phase(),
            Span::Turn => 1,
        }
    }

    pub(crate) fn starts_tick(self) -> bool {
        self.span != Span::SecondHalf
    }

    pub(crate) fn ends_tick(self) -> bool {
        self.span != Span::FirstHalf
    }

    pub(crate) fn starts_turn(self) -> bool {
        self.phase() == 1
    }

    pub(crate) fn ends_turn(self) -> bool {
        self.phase() == self.span.phases_a_turn()
    }

    pub(crate) fn start(self) -> Seconds {
        match self.span {
            Span::Tick | Span::FirstHalf => self.tick.start(),
            Span::SecondHalf => self.tick.start() + self.duration(),
            Span::Turn => self.tick.end() - self.duration(),
        }
    }

    /// The line-up takes none.
    pub(crate) fn duration(self) -> Seconds {
        Seconds(if self.tick < Tick::FIRST { 0.0 } else { 1.0 / self.span.phases_a_turn() as f32 })
    }

    /// `splits` counts only if a new turn begins.
    pub(crate) fn next(self, splits: bool) -> Self {
        match self.span {
            Span::FirstHalf => Self { span: Span::SecondHalf, ..self },
            span if (self.ends_turn() && splits) || (!self.ends_turn() && span == Span::SecondHalf) => {
                Self { tick: self.tick.later(1), span: Span::FirstHalf }
            }
            _ => self.tick.later(1).into(),
        }
    }

    pub(crate) fn next_turn(self) -> Self {
        Self { tick: self.tick.later(PHASES), span: Span::Turn }
    }

    pub(crate) fn can_follow(self, earlier: Self) -> bool {
        [earlier.next(false), earlier.next(true), earlier.next_turn()].contains(&self)
    }
}

/// How far a vehicle moves in one phase. Each 2.5 mph is a quarter inch a turn.
pub(crate) fn distance(speed: Speed, when: impl Into<Beat>) -> Quarters {
    let beat: Beat = when.into();
    let (phase, phases) = (beat.phase() as i32, beat.span.phases_a_turn() as i32);
    // Inches are dealt to the odd phases first, and then to the even ones.
    let place = (phase - 1) / 2 + if phase % 2 == 0 { (phases + 1) / 2 } else { 0 };
    let round = Quarters::INCH.0 * phases;
    let quarters = speed.abs().steps();
    let leftover = (quarters % round - place * Quarters::INCH.0).clamp(0, Quarters::INCH.0);
    Quarters(quarters / round * Quarters::INCH.0 + leftover)
}

/// Whether the move of this phase is long enough to steer in (BAS-05).
pub(crate) fn can_steer(speed: Speed, when: impl Into<Beat>) -> bool {
    let distance = distance(speed, when);
    distance >= Quarters::INCH || (distance > Quarters::ZERO && speed.abs() < Speed::mph(10))
}

/// How many phases of a turn allow steering.
pub(crate) fn steering_moves(speed: Speed) -> u32 {
    (1..=PHASES).filter(|&phase| can_steer(speed, Tick(phase))).count() as u32
}
