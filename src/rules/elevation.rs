//! The geometry of a shot to or from an aircraft (AIR-35, AIR-37 to AIR-39).

use bevy::math::Vec2;

use super::{Face, Height, Speed};

/// In inches.
const WALL_HEIGHT: f32 = 1.5;
/// Within so many times the difference in altitude, a firer may pick the top from above, or the underbody from below.
const CLOSE: f32 = 2.0;

/// The altitudes of the firer and the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Elevation {
    pub from: Height,
    pub to: Height,
}

impl Elevation {
    /// How much higher the target is.
    pub(crate) fn rise(self) -> Height {
        self.to - self.from
    }

    pub(crate) fn range(self, on_the_map: f32) -> f32 {
        Vec2::new(on_the_map, self.rise().inches()).length()
    }

    pub(crate) fn is_steep(self, on_the_map: f32) -> bool {
        on_the_map < self.rise().inches().abs()
    }

    /// The top or the underbody, if it can be struck from there.
    pub(crate) fn open_face(self, on_the_map: f32) -> Option<Face> {
        let face = if self.rise() > Height::ZERO { Face::Under } else { Face::Top };
        (!self.rise().is_zero() && on_the_map <= CLOSE * self.rise().inches().abs()).then_some(face)
    }

    /// The part of the line between two points that is low enough for a wall to stop.
    pub(crate) fn below_walls(self, firer: Vec2, target: Vec2) -> Option<[Vec2; 2]> {
        let (low, high) = if self.from <= self.to { (firer, target) } else { (target, firer) };
        let headroom = WALL_HEIGHT - self.from.min(self.to).inches();
        (headroom > 0.0).then(|| [low, low.lerp(high, (headroom / self.rise().inches().abs()).min(1.0))])
    }

    /// For shooting upward.
    pub(crate) fn modifier(self) -> i32 {
        match self.rise().0 {
            ..=0 => 0,
            1..=3 => -1,
            4.. => -2,
        }
    }

    /// For shooting at the ground from the air at this speed.
    pub(crate) fn strafing_modifier(self, speed: Speed) -> i32 {
        let fifties = speed.steps() / Speed::mph(50).steps();
        if self.to.is_zero() && !self.from.is_zero() { -fifties.min(3) } else { 0 }
    }
}
