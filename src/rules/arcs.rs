//! The faces of a vehicle and the arcs that they look into (BAS-50).

use std::ops::{Index, IndexMut};

use bevy::math::Vec2;
use derive_more::Display;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Build, CAR_HALF, Class, Degrees, Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Face {
    #[display("front")]
    Front,
    #[display("right")]
    Right,
    #[display("left")]
    Left,
    #[display("back")]
    Back,
    #[display("top")]
    Top,
    #[display("underbody")]
    Under,
}

impl Face {
    pub(crate) const ALL: [Self; 6] =
        [Self::Front, Self::Right, Self::Left, Self::Back, Self::Top, Self::Under];
    pub(crate) const SIDES: [Self; 4] = [Self::Front, Self::Right, Self::Left, Self::Back];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Front => Self::Back,
            Self::Back => Self::Front,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Under,
            Self::Under => Self::Top,
        }
    }

    pub(crate) fn is_end(self) -> bool {
        matches!(self, Self::Front | Self::Back)
    }

    /// The outward normal as (ahead, to the left); zero for top and underbody.
    pub(crate) fn normal(self) -> Vec2 {
        match self {
            Self::Front => Vec2::X,
            Self::Back => Vec2::NEG_X,
            Self::Left => Vec2::Y,
            Self::Right => Vec2::NEG_Y,
            Self::Top | Self::Under => Vec2::ZERO,
        }
    }

    /// The side whose outward normal is nearest to a direction given as (ahead, to the left).
    pub(crate) fn nearest(direction: Vec2) -> Self {
        match (direction.x.abs() >= direction.y.abs(), direction.x >= 0.0, direction.y >= 0.0) {
            (true, true, _) => Self::Front,
            (true, false, _) => Self::Back,
            (false, _, true) => Self::Left,
            (false, _, false) => Self::Right,
        }
    }

    /// The side of a car with this heading that points most nearly along `direction`.
    pub(crate) fn pointing(heading: Degrees, direction: Vec2) -> Self {
        Self::nearest((-heading).direction().rotate(direction))
    }

    /// The arc that holds a point given as (ahead, to the left).
    pub(crate) fn arc_of(local: Vec2) -> Self {
        Self::nearest(local / CAR_HALF)
    }

    /// The two diagonals that bound this side's arc, the clockwise one first.
    fn arc_edges(self) -> [Vec2; 2] {
        let (out, across) = (self.normal(), self.normal().perp());
        [(out - across) * CAR_HALF, (out + across) * CAR_HALF]
    }

    /// Whether a point, given as (ahead, to the left), is in this side's arc or on its edge.
    pub(crate) fn arc_holds(self, local: Vec2) -> bool {
        const ON_THE_LINE: f32 = 1e-4;
        let [first, last] = self.arc_edges();
        first.perp_dot(local) >= -ON_THE_LINE && local.perp_dot(last) >= -ON_THE_LINE
    }

    /// Whether a circle, given as (ahead, to the left), is wholly beyond one edge of this side's arc.
    pub(crate) fn arc_misses(self, center: Vec2, radius: f32) -> bool {
        let ([first, last], reach) = (self.arc_edges(), (radius + CLEARLY) * CAR_HALF.length());
        first.perp_dot(center) < -reach || center.perp_dot(last) < -reach
    }

    /// The part of a convex outline that lies in this side's arc, for a vehicle of this `half` size at `pose`.
    pub(crate) fn clip_to_arc(self, pose: Pose, half: Vec2, outline: &[Vec2]) -> Outline {
        self.clip_from(pose.at, pose.heading.direction(), half, outline)
    }

    /// The sides whose arcs hold any of a convex outline.
    pub(crate) fn arcs_holding(pose: Pose, half: Vec2, outline: &[Vec2]) -> SmallVec<[Self; 4]> {
        let facing = pose.heading.direction();
        // Most outlines lie well inside one arc.
        let local = |point: Vec2| Vec2::new(facing.dot(point - pose.at), facing.perp_dot(point - pose.at));
        let side = Self::arc_of(local(outline[0]));
        let [first, last] = side.arc_edges();
        if half == CAR_HALF
            && outline
                .iter()
                .map(|&it| local(it))
                .all(|it| first.perp_dot(it).min(it.perp_dot(last)) > CLEARLY)
        {
            return SmallVec::from_slice(&[side]);
        }
        Self::SIDES
            .into_iter()
            .filter(|side| !side.clip_from(pose.at, facing, half, outline).is_empty())
            .collect()
    }

    fn clip_from(self, at: Vec2, facing: Vec2, half: Vec2, outline: &[Vec2]) -> Outline {
        // A long vehicle has the arcs of a car at each end, and side arcs all between (BAS-109).
        let (overhang, squeeze) =
            ((half.x - CAR_HALF.x).max(0.0), Vec2::new((half.x / CAR_HALF.x).min(1.0), 1.0));
        let [first, last] = self
            .arc_edges()
            .map(|edge| (at + facing * overhang * edge.x.signum(), facing.rotate(edge * squeeze)));
        let past_first = |point: Vec2| first.1.perp_dot(point - first.0);
        let short_of_last = |point: Vec2| (point - last.0).perp_dot(last.1);
        // Most outlines are nowhere near an edge of the arc.
        if outline.iter().all(|&it| past_first(it) < 0.0)
            || outline.iter().all(|&it| short_of_last(it) < -CLEARLY)
        {
            return Outline::new();
        }
        let is_whole = outline.iter().all(|&it| past_first(it) >= 0.0 && short_of_last(it) >= 0.0);
        let kept = if is_whole {
            Outline::from_slice(outline)
        } else {
            clip(&clip(outline, past_first), short_of_last)
        };
        if overhang > 0.0 { clip(&kept, |point| facing.rotate(self.normal()).dot(point - at)) } else { kept }
    }
}

/// A point given as (ahead, to the left) of a vehicle of this `half` size, moved to where it is in the same arc of a car.
pub(crate) fn as_for_a_car(local: Vec2, half: Vec2) -> Vec2 {
    let overhang = (half.x - CAR_HALF.x).max(0.0);
    Vec2::new((local.x - local.x.clamp(-overhang, overhang)) * (CAR_HALF.x / half.x).max(1.0), local.y)
}

/// More than rounding could undo.
const CLEARLY: f32 = 1e-3;

/// A convex shape: a box, with a corner more for each time that it is cut.
pub(crate) type Outline = SmallVec<[Vec2; 8]>;

/// Keeps the part of a convex outline where `depth` is not negative.
fn clip(outline: &[Vec2], depth: impl Fn(Vec2) -> f32) -> Outline {
    let mut kept = Outline::new();
    let Some(&first) = outline.first() else { return kept };
    let mut there = depth(first);
    for (index, &from) in outline.iter().enumerate() {
        let to = outline.get(index + 1).copied().unwrap_or(first);
        let here = std::mem::replace(&mut there, depth(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if (here >= 0.0) != (there >= 0.0) {
            kept.push(from.lerp(to, here / (here - there)));
        }
    }
    kept
}

/// One value for each face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { front = 30, back = 20 }")]
pub(crate) struct Faces<T> {
    pub front: T,
    pub right: T,
    pub left: T,
    pub back: T,
    pub top: T,
    pub under: T,
}

impl<T: Copy> Faces<T> {
    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> Faces<U> {
        let [front, right, left, back, top, under] = self.values().map(change);
        Faces { front, right, left, back, top, under }
    }

    pub(crate) fn values(self) -> [T; 6] {
        Face::ALL.map(|face| self[face])
    }
}

impl<T> Index<Face> for Faces<T> {
    type Output = T;

    fn index(&self, face: Face) -> &T {
        [&self.front, &self.right, &self.left, &self.back, &self.top, &self.under][face as usize]
    }
}

impl<T> IndexMut<Face> for Faces<T> {
    fn index_mut(&mut self, face: Face) -> &mut T {
        match face {
            Face::Front => &mut self.front,
            Face::Right => &mut self.right,
            Face::Left => &mut self.left,
            Face::Back => &mut self.back,
            Face::Top => &mut self.top,
            Face::Under => &mut self.under,
        }
    }
}

/// Where a weapon sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mount {
    #[display("front")]
    Front,
    #[display("right")]
    Right,
    #[display("left")]
    Left,
    #[display("back")]
    Back,
    #[display("turret")]
    Turret,
}

impl Mount {
    pub(crate) const ALL: [Self; 5] = [Self::Front, Self::Right, Self::Left, Self::Back, Self::Turret];

    /// Where its arc begins, counted from the nose, and how wide it is. A trike's side guns also cover its front.
    pub(crate) fn arc(self, build: Build) -> (Degrees, Degrees) {
        let squeeze = Vec2::new((build.arc_shape(build.half()).x / CAR_HALF.x).min(1.0), 1.0);
        let edges = |face: Face| face.arc_edges().map(|edge| Degrees::of(edge * squeeze));
        let [first, last] = match self {
            Self::Turret => return (Degrees::ZERO, Degrees(360.0)),
            Self::Left if build.class.is_trike() => [edges(Face::Front)[0], edges(Face::Left)[1]],
            Self::Right if build.class.is_trike() => [edges(Face::Right)[0], edges(Face::Front)[1]],
            _ => edges(self.face()),
        };
        (first, (last - first).as_heading())
    }

    /// The sides whose arcs it covers; a turret has no limit.
    pub(crate) fn covers(self, class: Class) -> impl Iterator<Item = Face> {
        let sweeps_ahead = class.is_trike() && matches!(self, Self::Left | Self::Right);
        [self.face()].into_iter().chain(sweeps_ahead.then_some(Face::Front))
    }

    /// The armor that it sits behind.
    pub(crate) fn face(self) -> Face {
        match self {
            Self::Front => Face::Front,
            Self::Right => Face::Right,
            Self::Left => Face::Left,
            Self::Back => Face::Back,
            Self::Turret => Face::Top,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Corner {
    #[display("front left")]
    FrontLeft,
    #[display("front right")]
    FrontRight,
    #[display("back left")]
    BackLeft,
    #[display("back right")]
    BackRight,
    /// A single wheel, on the center line.
    #[display("front")]
    Front,
    #[display("back")]
    Back,
    /// With those two, the places of a hovercraft's skirts (AIR-13).
    #[display("left")]
    Left,
    #[display("right")]
    Right,
}

impl Corner {
    pub(crate) const ALL: [Self; 4] = [Self::FrontLeft, Self::FrontRight, Self::BackLeft, Self::BackRight];

    pub(crate) const WITH_CENTERS: [Self; 8] = [
        Self::FrontLeft,
        Self::FrontRight,
        Self::BackLeft,
        Self::BackRight,
        Self::Front,
        Self::Back,
        Self::Left,
        Self::Right,
    ];

    pub(crate) fn middle_of(side: Face) -> Self {
        match side {
            Face::Left => Self::Left,
            Face::Right => Self::Right,
            Face::Back => Self::Back,
            _ => Self::Front,
        }
    }

    /// Whether its wheel shows from that side.
    pub(crate) fn borders(self, side: Face) -> bool {
        self.faces().contains(&side) || (matches!(self, Self::Front | Self::Back) && !side.is_end())
    }

    /// The end and the side that meet here.
    pub(crate) fn faces(self) -> [Face; 2] {
        match self {
            Self::FrontLeft => [Face::Front, Face::Left],
            Self::FrontRight => [Face::Front, Face::Right],
            Self::BackLeft => [Face::Back, Face::Left],
            Self::BackRight => [Face::Back, Face::Right],
            Self::Front => [Face::Front; 2],
            Self::Back => [Face::Back; 2],
            Self::Left => [Face::Left; 2],
            Self::Right => [Face::Right; 2],
        }
    }

    /// As (ahead, to the left) of the center of a vehicle of this `half` size.
    pub(crate) fn offset(self, half: Vec2) -> Vec2 {
        let [end, side] = self.faces();
        Vec2::new(end.normal().x, side.normal().y) * half
    }
}
