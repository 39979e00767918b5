//! The movement chart (BAS-04, CMP-01, CMP-02).

use serde::{Deserialize, Serialize};

use super::{Quarters, Seconds, Speed};

pub(crate) const PHASES: u32 = 5;

/// The order in which inches are dealt to phases.
const DEAL: [u32; PHASES as usize] = [1, 3, 5, 2, 4];

/// A phase, counted from 1 through the whole match.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, derive_more::Display,
)]
pub(crate) struct Tick(pub u32);

impl Tick {
    pub(crate) const FIRST: Self = Self(1);
    pub(crate) const DURATION: Seconds = Seconds(1.0 / PHASES as f32);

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

/// How far a vehicle moves in one phase. Each 2.5 mph is a quarter inch a turn.
pub(crate) fn distance(speed: Speed, tick: Tick) -> Quarters {
    let place = DEAL.iter().position(|&phase| phase == tick.phase()).unwrap_or(0) as i32;
    let round = Quarters::INCH.0 * PHASES as i32;
    let quarters = speed.abs().steps();
    let leftover = (quarters % round - place * Quarters::INCH.0).clamp(0, Quarters::INCH.0);
    Quarters(quarters / round * Quarters::INCH.0 + leftover)
}

/// Whether the move of this phase is long enough to steer in (BAS-05).
pub(crate) fn can_steer(speed: Speed, tick: Tick) -> bool {
    let distance = distance(speed, tick);
    distance >= Quarters::INCH || (distance > Quarters::ZERO && speed.abs() < Speed::mph(10))
}

/// How many phases of a turn allow steering.
pub(crate) fn steering_moves(speed: Speed) -> u32 {
    (1..=PHASES).filter(|&phase| can_steer(speed, Tick(phase))).count() as u32
}
