//! Shots, hit dice, and what a crash does to a vector (BR-26 to BR-29, BR-40 to BR-46, BR-51).

use bevy::math::Vec2;

use super::{CLICK, Grade, clicks_between, units};
use crate::rules::{Degrees, Face};

/// What one hit die does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    Miss,
    Face(Face),
    /// One on this side, or on either.
    Wheel(Option<Face>),
    Cover,
}

/// How a set of hit dice is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Open(Face),
    Covered(Face),
    Mines,
    /// A tumbling car that comes down upright.
    OnItsWheels,
}

impl Row {
    pub(crate) fn read(self, die: u8) -> Hit {
        match (self, die) {
            (Self::Open(side @ (Face::Left | Face::Right)), 4 | 5) => Hit::Face(side),
            (Self::Open(side @ (Face::Left | Face::Right)), 6..) => Hit::Wheel(Some(side)),
            (Self::Open(face), 5..) | (Self::Covered(face), 6..) => Hit::Face(face),
            (Self::Covered(_), 4..=5) => Hit::Cover,
            (Self::Mines, ..=4) | (Self::OnItsWheels, 5..) => Hit::Wheel(None),
            (Self::Mines, _) => Hit::Face(Face::Under),
            _ => Hit::Miss,
        }
    }
}

/// Whether a gun on `face` covers a point that is given as (ahead, to the left).
pub(crate) fn bears(face: Face, local: Vec2) -> bool {
    Degrees::of(face.normal()).to(Degrees::of(local)).abs().rounded() <= CLICK.times(3.0)
}

/// What Red has to beat.
pub(crate) fn target_number(apart: Vec2, range_modifier: i32, vectors: [Vec2; 2]) -> i32 {
    (units(apart) + range_modifier).abs() + units(vectors[0] - vectors[1])
}

pub(crate) fn hit_dice(red: i32, target_number: i32, cap: Option<u8>) -> i32 {
    (red - target_number).clamp(0, cap.map_or(i32::MAX, i32::from))
}

/// Whether the striker's marker reaches the other's, which lies `apart` from it, as the striker sees it.
pub(crate) fn reaches(striker: Vec2, other: Vec2, apart: Vec2) -> bool {
    striker.length() + 0.01 >= (apart + other).dot(striker.normalize_or_zero())
}

/// A vector after a collision with a car.
pub(crate) fn pulled(own: Vec2, other: Vec2, hits: i32) -> Vec2 {
    own.move_towards(other, hits as f32)
}

/// A vector after striking an object. `normal` points into it.
pub(crate) fn bounced(vector: Vec2, normal: Vec2, hits: i32) -> Vec2 {
    vector.reflect(normal).move_towards(Vec2::ZERO, hits as f32)
}

/// The clicks of a forced change of course. A car that is stopped has not been turned.
pub(crate) fn forced_clicks(course: Degrees, vector: Vec2) -> i32 {
    if units(vector) == 0 { 0 } else { clicks_between(course, Degrees::of(vector)) }
}

/// The two checks after any crash. Ties pass.
pub(crate) fn checks(yellow: i32, clicks: i32, hits: i32) -> Grade {
    match (clicks > yellow, hits > yellow) {
        (true, true) => Grade::WipeOut,
        (false, false) => Grade::Safe,
        _ => Grade::Skid,
    }
}

/// The face that a tumbling car comes down on.
pub(crate) fn landing(die: u8, end_over_end: bool) -> Face {
    match (die, end_over_end) {
        (..=2, _) => Face::Top,
        (3, false) => Face::Right,
        (3, true) => Face::Front,
        (4..=5, _) => Face::Under,
        (_, false) => Face::Left,
        (_, true) => Face::Back,
    }
}
