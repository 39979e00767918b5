//! What scores in the gates event (GATE-02 to GATE-09).

use super::{GatePoints, Speed};

pub(crate) const LEAST_SPEED: Speed = Speed::mph(40);
pub(crate) const KNOCKOUT: GatePoints = GatePoints(10);
/// A gate that nobody takes goes dark after so many phases, so that nobody can sit on it.
pub(crate) const LIT_PHASES: u32 = 75;

/// A car that cannot drive is out once it has stood for so many phases, so that nobody laps a wreck.
pub(crate) const COUNT_PHASES: u32 = 40;

/// What a gate is multiplied by for a player who has damaged a rival since their last one.
pub(crate) const HIT_BONUS: i32 = 3;

/// For going through the lit gate. `None` when it is too slow to count.
pub(crate) fn points(speed: Speed, has_hit_bonus: bool) -> Option<GatePoints> {
    let tens_over = (speed - LEAST_SPEED).steps() / Speed::mph(10).steps();
    let multiple = if has_hit_bonus { HIT_BONUS } else { 1 };
    (speed >= LEAST_SPEED).then(|| GatePoints((1 + tens_over.min(2)) * multiple))
}

/// What wins.
pub(crate) const TARGET: GatePoints = GatePoints(30);

/// What wins against rivals who have no points, for a side that has done some damage (GATE-09).
pub(crate) const SHUTOUT: GatePoints = GatePoints(20);

/// The most that gates without a hit can bring a side to, so that running alone never wins (GATE-05).
pub(crate) fn match_point(target: GatePoints) -> GatePoints {
    target - GatePoints(1)
}
