//! What a count of wins says about strength.

use crate::rules::Chance;

/// The normal deviate of a 95% interval.
const Z: f32 = 1.96;

/// Wilson's 95% interval, which stays honest for few matches and for rates near 0 or 1.
pub(crate) fn confidence_interval(wins: usize, matches: usize) -> [Chance; 2] {
    let (wins, matches) = (wins as f32, matches as f32);
    let spread = Z * (wins * (matches - wins) / matches + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|side| Chance(((wins + Z * Z / 2.0 + side) / (matches + Z * Z)).clamp(0.0, 1.0)))
}

/// The Elo points by which a driver is above the mean of its `rivals`, from the matches that it and they won.
/// Half a win each keeps a clean sweep finite.
pub(crate) fn elo_over_the_rest(wins: usize, their_wins: usize, rivals: usize, draws: usize) -> i32 {
    let share = 0.5 + draws as f32 / (1 + rivals) as f32;
    let odds = (wins as f32 + share) / (their_wins as f32 / rivals.max(1) as f32 + share);
    (400.0 * odds.log10()).round() as i32
}
