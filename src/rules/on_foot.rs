//! The figures for people on foot and in the air (BAS-48, BAS-69, BAS-70, BAS-113, BAS-114).

use bevy::math::Vec2;

use super::collision::{ram_dice, sideswipe_speed};
use super::crash::Shaken;
use super::{Check, DamageDice, Degrees, Handling, Points, Speed};

/// Half the side of a person's square (BAS-03).
pub(crate) const PERSON_HALF: Vec2 = Vec2::splat(0.125);
/// Something this many inches from a person's center is next to them.
pub(crate) const ARMS_LENGTH: f32 = 0.45;
/// Up to this speed, a flyer can hover and go in any direction.
pub(crate) const HOVERING: Speed = Speed::mph(20);
pub(crate) const FLYER_HANDLING: Handling = Handling(5);
/// From the airborne band, which is 1" up (BAS-27).
pub(crate) const FALL: DamageDice = DamageDice::new(1, 0);

/// A quarter inch a phase.
const RUN: Speed = Speed::from_steps(5);

/// `burden` is that of heavy armor, and `steps` are those of Super-Running (POW-26).
pub(crate) fn pace(running: i32, sprints: bool, burden: Speed, steps: u8) -> Speed {
    let sprint = if sprints { Speed::mph(5) } else { Speed::ZERO };
    let own = RUN + Speed::from_steps(running.max(0)) + sprint - burden;
    own.min(Speed::mph(25)) + Speed::from_steps(RUN.steps() * i32::from(steps))
}

pub(crate) fn jump_dice(speed: Speed, is_off_road: bool) -> DamageDice {
    ram_dice(match is_off_road {
        true => sideswipe_speed(speed.abs().slowed_by(Speed::mph(30))),
        false => speed.abs().slowed_by(Speed::mph(10)),
    })
}

/// What a person's weight makes of a roll for a collision (BAS-37).
pub(crate) fn by_weight(roll: Points) -> Points {
    Points(roll.0 / 5)
}

/// The roll that keeps a person upright on their nth square of oil or ice, counted from 1.
pub(crate) fn footing(square: u32) -> Check {
    Check::two_dice(3 + 2 * square.min(4) as i32)
}

/// What losing control does to a flyer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Upset {
    Shoved { inches: f32 },
    Veers { by: Degrees, loses: Speed },
    Falls,
}

impl Upset {
    pub(crate) fn from_roll(roll: i32) -> (Self, Shaken) {
        match roll {
            ..=4 => (Self::Shoved { inches: 0.5 }, Shaken::By(3)),
            5..=8 => (Self::Veers { by: Degrees(30.0), loses: Speed::ZERO }, Shaken::By(6)),
            9..=12 => (Self::Veers { by: Degrees(60.0), loses: Speed::mph(20) }, Shaken::Barred),
            13.. => (Self::Falls, Shaken::Barred),
        }
    }
}
