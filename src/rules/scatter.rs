//! Where a grenade or a missed shot at the ground comes down (BAS-73).

use bevy::math::Vec2;

use super::{DamageDice, Dice, Purpose, Quarters};

/// The offset in inches, as (farther from the firer, to the firer's left). `missed_by` is 0 or less for a hit.
pub(crate) fn offset(missed_by: i32, dice: &mut Dice) -> Vec2 {
    let ways = match dice.total(1, Purpose::Amount) {
        1 => vec![Vec2::NEG_Y],
        2 => vec![Vec2::Y],
        3 => vec![Vec2::NEG_X],
        4 => vec![Vec2::X],
        side => vec![if side == 5 { Vec2::NEG_Y } else { Vec2::Y }, [Vec2::NEG_X, Vec2::X][dice.pick(2)]],
    };
    let (count, plus, least) = match missed_by {
        ..=0 => (1, -3, 0),
        1 => (1, -1, 1),
        2 => (1, 1, 0),
        3 => (2, -2, 1),
        4..=5 => (2, 3, 0),
        _ => (3, 0, 8),
    };
    let mut squares = || Quarters(DamageDice::new(count, plus).roll(dice).0.max(least));
    ways.into_iter().map(|way| way * squares().inches()).sum()
}
