//! What holds for a race under every rule set (BR-13, BR-19).

use super::Speed;

/// What a place among the finishers scores in a season, counting places from 0.
pub(crate) fn points(place: usize) -> u32 {
    [10, 5, 2].get(place).copied().unwrap_or(1)
}

/// Whether a car is too far ahead to be shot at: two turns at its own top speed.
pub(crate) fn is_lapping(inches_ahead: f32, top_speed: Speed) -> bool {
    inches_ahead >= 2.0 * top_speed.inches_a_second()
}
