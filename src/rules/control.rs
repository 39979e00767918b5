//! Handling status and the Control Table (BAS-08, BAS-09, BAS-19, BAS-29).

use super::{Check, Difficulty, Handling, Points, Speed};

pub(crate) const WORST: Handling = Handling(-6);
const BEST_COLUMN: Handling = Handling(7);

/// A row for each 10 mph: columns from handling 7 down to -6, and the crash modifier.
const TABLE: [(&[u8; 14], i32); 30] = [
    (b".............2", -3),
    (b"............23", -2),
    (b"............24", -1),
    (b"...........234", 0),
    (b"..........2345", 1),
    (b".........23445", 1),
    (b".........23456", 2),
    (b".........34556", 2),
    (b"........23556X", 2),
    (b"........24566X", 3),
    (b"........3466XX", 3),
    (b".......2356XXX", 3),
    (b".......2456XXX", 4),
    (b".......346XXXX", 4),
    (b"......2356XXXX", 4),
    (b"......2456XXXX", 5),
    (b"......346XXXXX", 5),
    (b".....2356XXXXX", 5),
    (b".....2456XXXXX", 6),
    (b".....346XXXXXX", 6),
    (b"....2356XXXXXX", 6),
    (b"....2456XXXXXX", 7),
    (b"....346XXXXXXX", 7),
    (b"...2356XXXXXXX", 7),
    (b"...2456XXXXXXX", 8),
    (b"..2346XXXXXXXX", 8),
    (b"..2356XXXXXXXX", 8),
    (b".23456XXXXXXXX", 9),
    (b".2346XXXXXXXXX", 9),
    (b".3456XXXXXXXXX", 9),
];

fn row(speed: Speed) -> (&'static [u8; 14], i32) {
    TABLE[speed.tens().clamp(1, TABLE.len() as i32) as usize - 1]
}

/// The roll that keeps control, or `None` where it is safe. An automatic loss needs a 7 on one die.
pub(crate) fn check(speed: Speed, status: Handling) -> Option<Check> {
    if speed.is_zero() {
        return None;
    }
    match row(speed).0[(BEST_COLUMN - status.clamp(WORST, BEST_COLUMN)).0 as usize] {
        b'.' => None,
        b'X' => Some(Check::one_die(7)),
        digit => Some(Check::one_die((digit - b'0').into())),
    }
}

/// The lowest status that needs no roll at this speed.
pub(crate) fn lowest_safe(speed: Speed) -> Handling {
    if speed.is_zero() {
        return WORST;
    }
    let safe_columns = row(speed).0.iter().take_while(|&&cell| cell == b'.').count();
    BEST_COLUMN - Handling(safe_columns as i32 - 1)
}

/// What is added to the dice on either Crash Table (BAS-30, CMP-17, CMP-18).
pub(crate) fn crash_modifier(speed: Speed, difficulty: Difficulty, driver_skill: i32) -> i32 {
    row(speed).1 + difficulty.0 - 3 - driver_skill
}

pub(crate) fn drained(status: Handling, difficulty: Difficulty) -> Handling {
    Handling(status.0 - difficulty.0).max(WORST)
}

/// What comes back at the end of each turn.
pub(crate) fn recovery(class: Handling, driver_skill: i32) -> Handling {
    Handling((class.0 + driver_skill).max(1))
}

pub(crate) fn reflex_bonus(reflex_total: i32) -> Handling {
    Handling((reflex_total - 4).clamp(0, 2))
}

/// The hazard of being hit, by the damage rolled.
pub(crate) fn attack_hazard(damage: Points) -> Difficulty {
    Difficulty(match damage.0 {
        ..=0 => 0,
        1..=5 => 1,
        6..=9 => 2,
        10.. => 3,
    })
}
