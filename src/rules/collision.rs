//! What kind of collision a contact is, and what it does (BAS-06, BAS-37 to BAS-44).

use bevy::math::Vec2;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{DamageDice, Degrees, Difficulty, Face, Points, Pounds, Speed, div_up};

/// A damage modifier, in thirds (BAS-37).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DamageModifier(i32);

impl std::fmt::Display for DamageModifier {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            1 => write!(f, "×1/3"),
            2 => write!(f, "×2/3"),
            thirds => write!(f, "×{}", thirds / 3),
        }
    }
}

impl DamageModifier {
    pub(crate) fn of_vehicle(weight: Pounds) -> Self {
        Self::on_scale(weight.0, 2000, 4000)
    }

    /// For finding the speed of a car that broke through something (BAS-43).
    pub(crate) fn of_object(strength: Points) -> Self {
        Self::on_scale(strength.0, 10, 40)
    }

    pub(crate) fn times(self, roll: Points) -> Points {
        Points(roll.0 * self.0 / 3)
    }

    /// A third up to `lightest`, two thirds to twice that, 1 to four times that, then 1 more each `step`.
    fn on_scale(amount: i32, lightest: i32, step: i32) -> Self {
        match div_up(amount, lightest) {
            ..=1 => Self(1),
            2 => Self(2),
            _ => Self(3 * (1 + div_up((amount - 4 * lightest).max(0), step))),
        }
    }

    fn table_index(self) -> usize {
        (if self.0 < 3 { self.0 - 1 } else { self.0 / 3 + 1 }).min(21) as usize
    }
}

/// The Temporary Speed Table in quarters: rows are a vehicle's own modifier, and columns the other's.
const TEMPORARY_SPEED: [&[u8; 22]; 22] = [
    b"2111000000000000000000",
    b"3221110000000000000000",
    b"3221111110000000000000",
    b"3332211111111110000000",
    b"4332221111111111111111",
    b"4333222211111111111111",
    b"4433322222111111111111",
    b"4433322222211111111111",
    b"4433332222222111111111",
    b"4443332222222221111111",
    b"4443333222222222111111",
    b"4443333322222222221111",
    b"4443333322222222222211",
    b"4443333332222222222221",
    b"4443333332222222222222",
    b"4444333333222222222222",
    b"4444333333322222222222",
    b"4444333333322222222222",
    b"4444333333332222222222",
    b"4444333333332222222222",
    b"4444333333333222222222",
    b"4444333333333322222222",
];

/// BAS-41.
pub(crate) fn temporary_speed(speed: Speed, own: DamageModifier, other: DamageModifier) -> Speed {
    let quarters = i32::from(TEMPORARY_SPEED[own.table_index()][other.table_index()] - b'0');
    quarter_up_to_five(speed.steps() * quarters)
}

/// The collision speed of a glancing blow at this speed (BAS-39).
pub(super) fn sideswipe_speed(speed: Speed) -> Speed {
    quarter_up_to_five(speed.abs().steps())
}

/// A quarter of so many speed steps, rounded up to a multiple of 5 mph.
fn quarter_up_to_five(steps: i32) -> Speed {
    Speed::from_steps(div_up(steps, 8) * 2)
}

/// BAS-06, CMP-03.
pub(crate) fn ram_dice(collision_speed: Speed) -> DamageDice {
    match collision_speed.steps() / 2 {
        ..=0 => DamageDice::new(0, 0),
        1 => DamageDice::new(1, -4),
        2 => DamageDice::new(1, -2),
        3 => DamageDice::new(1, -1),
        4..=6 => DamageDice::new(1, 0),
        fives => DamageDice::new(u8::try_from(fives - 5).unwrap_or(u8::MAX), 0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    #[display("head-on")]
    HeadOn,
    #[display("rear-end")]
    RearEnd,
    #[display("T-bone")]
    TBone,
    #[display("sideswipe")]
    Sideswipe,
    /// A car that is being pushed has come up against something.
    #[display("pile-up")]
    Pin,
}

/// A vehicle at the moment of contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Party {
    pub heading: Degrees,
    pub course: Degrees,
    /// Along the course, so never negative.
    pub speed: Speed,
    pub modifier: DamageModifier,
}

impl Party {
    /// Speed along `direction`, in hundredths of a mph.
    pub(crate) fn closing(self, direction: Vec2) -> i32 {
        (self.course.direction().dot(direction) * self.speed.as_mph() * 100.0).round() as i32
    }
}

/// A collision between two vehicles. Each pair lists the moving vehicle first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    pub kind: Kind,
    pub speed: Speed,
    /// Which of the pair is the rammer.
    pub rammer: usize,
    pub faces: [Face; 2],
    pub speeds_after: [Speed; 2],
}

/// BAS-38, BAS-39. `normal` points from the moving vehicle to the other. `None` when they are not closing.
pub(crate) fn impact(parties: [Party; 2], normal: Vec2) -> Option<Impact> {
    let closing = [parties[0].closing(normal), parties[1].closing(-normal)];
    if closing[0] + closing[1] <= 0 {
        return None;
    }
    let rammer = usize::from(closing[1] > closing[0]);
    let faces = [Face::pointing(parties[0].heading, normal), Face::pointing(parties[1].heading, -normal)];
    let (one, two) = (parties[rammer], parties[1 - rammer]);
    let (kind, speed) = classify(one, two, faces[1 - rammer]);

    let first = temporary_speed(one.speed, one.modifier, two.modifier);
    let second = temporary_speed(two.speed, two.modifier, one.modifier);
    let mut speeds_after = match kind {
        Kind::HeadOn | Kind::Pin => [first.slowed_by(second), second.slowed_by(first)],
        Kind::RearEnd => [(first + second).min(one.speed); 2],
        Kind::TBone => [first, two.speed],
        Kind::Sideswipe => [one.speed, two.speed],
    };
    speeds_after.rotate_left(rammer);
    Some(Impact { kind, speed, rammer, faces, speeds_after })
}

fn classify(rammer: Party, target: Party, target_face: Face) -> (Kind, Speed) {
    let angle = rammer.course.to(target.course).abs().rounded().0;
    let leading = Face::pointing(target.heading, target.course.direction());
    let (sum, difference) = (rammer.speed + target.speed, rammer.speed - target.speed);
    let opposed = match target_face == leading {
        true => (Kind::HeadOn, sum),
        false => (Kind::Sideswipe, sideswipe_speed(sum)),
    };
    let same_way = match target_face == leading.opposite() {
        true => (Kind::RearEnd, difference.max(Speed::ZERO)),
        false => (Kind::Sideswipe, sideswipe_speed(difference)),
    };
    let t_bone = (Kind::TBone, rammer.speed);
    let gentler = |other: (Kind, Speed)| if other.1 < t_bone.1 { other } else { t_bone };
    match angle {
        45.0 => gentler(same_way),
        135.0 => gentler(opposed),
        ..45.0 => same_way,
        135.0.. => opposed,
        _ => t_bone,
    }
}

/// The kind and speed of a collision with something fixed (BAS-43). `normal` points into it.
pub(crate) fn fixed_impact(party: Party, normal: Vec2) -> Option<(Kind, Speed)> {
    let off_square = party.course.to(Degrees::of(normal)).abs().rounded();
    match party.closing(normal) {
        ..=0 => None,
        _ if off_square < Degrees(45.0) => Some((Kind::HeadOn, party.speed)),
        _ => Some((Kind::Sideswipe, sideswipe_speed(party.speed))),
    }
}

/// BAS-40. `jolt` is the vehicle's change of speed, or in a sideswipe the collision speed.
pub(crate) fn hazard(jolt: Speed) -> Difficulty {
    Difficulty(jolt.tens().max(1))
}

/// Damage after ramplates on the face that takes it and the face that deals it (BAS-44).
pub(crate) fn with_ramplates(damage: Points, own_plate: bool, other_plate: bool) -> Points {
    let dealt = if other_plate { damage.0 * 2 } else { damage.0 };
    Points(if own_plate { dealt / 2 } else { dealt })
}
