//! The performance, altitudes, Crash Table and bombs of helicopters and planes (AIR-03 to AIR-33, AIR-42).

use bevy::math::{Vec2, ops};

use super::chart::PHASES;
use super::crash::Shaken;
use super::{Class, DamageDice, Degrees, Height, Pounds, Power, RuleSet, Speed, speed};

/// A map at least this large, either way round, is open.
const OPEN_MAP: Vec2 = Vec2::new(150.0, 100.0);
/// From this altitude, walls are no obstacle (AIR-18).
pub(crate) const ABOVE_WALLS: Height = Height(2);
pub(crate) const LOWEST: Height = Height(1);
/// AIR-20.
pub(crate) const TORNADO_TOP: Height = Height(4);
pub(crate) const HOVERS_UP_TO: Speed = Speed::mph(20);
pub(crate) const MOST_BRAKING: Speed = Speed::mph(20);
/// A plane's top speed has to be so far above its stall speed.
pub(crate) const STALL_MARGIN: Speed = Speed::mph(20);
/// What a plane trades for each inch of altitude.
pub(crate) const SPEED_AN_INCH: Speed = Speed::mph(5);
/// So long in the air without a weapon is a surrender (AIR-04).
pub(crate) const TURNS_UNARMED: u8 = 10;
/// A heavier bomb is barred from closed maps (AIR-16).
pub(crate) const LIGHT_BOMB: DamageDice = DamageDice::new(4, 0);

pub(crate) fn is_open(map: Vec2) -> bool {
    map.max_element() >= OPEN_MAP.x && map.min_element() >= OPEN_MAP.y
}

pub(crate) fn ceiling(map: Vec2) -> Height {
    Height(if is_open(map) { 12 } else { 2 })
}

/// AIR-04.
pub(crate) fn starting_height(class: Class) -> Height {
    match class {
        Class::Helicopter => LOWEST,
        Class::Plane => Height(4),
        _ => Height::ZERO,
    }
}

/// AIR-10, for any craft.
pub(crate) fn top_speed(class: Class, power: Power, weight: Pounds, gas: bool) -> Speed {
    let limit = match class {
        Class::Helicopter => 300,
        Class::Plane => 450,
        _ => 270,
    };
    let limit = i64::from(Speed::mph(if gas { limit * 2 / 3 } else { limit }).steps());
    Speed::from_steps((limit * i64::from(power.0) / i64::from(power.0 + weight.0).max(1)) as i32)
}

/// AIR-11.
pub(crate) fn cornell_plane_top_speed(power: Power, spaces: u32, shape_percent: f32) -> Speed {
    speed::shaped(48.0 * ops::cbrt(power.0 as f32 / spaces as f32), shape_percent)
}

/// AIR-10, for any craft.
pub(crate) fn acceleration(class: Class, power: Power, weight: Pounds) -> Speed {
    let classic = speed::base_acceleration(RuleSet::Classic, power, weight);
    match class {
        Class::Helicopter => {
            let reached =
                [2, 3].into_iter().filter(|halves| 2 * i64::from(power.0) >= halves * i64::from(weight.0));
            Speed::mph(5 * reached.count() as i32)
        }
        Class::Plane => classic,
        _ => classic.min(Speed::mph(10)),
    }
}

/// The most that it may go down and up in a turn (AIR-23, AIR-25).
pub(crate) fn climbs(class: Class, speed: Speed) -> [Height; 2] {
    match class {
        Class::Helicopter => [Height(-2), Height(1)],
        _ => [Height(-3), Height(if speed >= Speed::mph(100) { 2 } else { 1 })],
    }
}

/// The fastest at which it can land (AIR-23, AIR-26).
pub(crate) fn landing_speed(class: Class, stall: Speed) -> Speed {
    if class == Class::Helicopter { HOVERS_UP_TO } else { stall + Speed::mph(30) }
}

/// BAS-27.
pub(crate) fn falling_dice(height: Height) -> DamageDice {
    DamageDice::new((height.0 - 1).clamp(1, u8::MAX.into()) as u8, 0)
}

/// How many phases a bomb takes to come down.
pub(crate) fn bomb_fall(height: Height) -> u32 {
    (height.inches().sqrt() * PHASES as f32).ceil() as u32
}

/// How far ahead it does so, in inches.
pub(crate) fn bomb_throw(height: Height, speed: Speed) -> f32 {
    speed.inches_a_second() * bomb_fall(height) as f32 / PHASES as f32
}

/// A row of the Crash Table of the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Upset {
    Shoved,
    Veers(Veer),
    /// With the damage to the main rotor, or to each wing.
    Spins(DamageDice),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Veer {
    pub angle: Degrees,
    pub slows: Speed,
    pub drops: Height,
    pub each_wing: DamageDice,
}

impl Upset {
    pub(crate) const SHOVE_INCHES: f32 = 0.5;
    pub(crate) const SPINS_FROM: i32 = 13;

    pub(crate) fn from_roll(class: Class, roll: i32) -> (Self, Shaken) {
        let veer = |angle, drops| Veer { angle: Degrees(angle), drops: Height(drops), ..Veer::default() };
        let is_a_plane = class == Class::Plane;
        match roll {
            ..=4 => (Self::Shoved, Shaken::By(3)),
            5..=8 => (Self::Veers(veer(30.0, is_a_plane.into())), Shaken::By(6)),
            Self::SPINS_FROM.. => {
                (Self::Spins(DamageDice::new(1, if is_a_plane { -2 } else { -3 })), Shaken::Barred)
            }
            _ if is_a_plane => {
                (Self::Veers(Veer { each_wing: DamageDice::new(1, -3), ..veer(45.0, 2) }), Shaken::Barred)
            }
            _ => (Self::Veers(Veer { slows: Speed::mph(20), ..veer(60.0, 1) }), Shaken::Barred),
        }
    }
}
