//! Turns a region of tiles into outlines without stair steps.

use std::collections::BTreeSet;

use bevy::math::{IVec2, Vec2};

use crate::arena::TILE;

/// A lone step is eased over this many tiles on each side.
const EASING: f32 = 4.0;

/// A closed line, in inches, with its region on the left.
pub(super) type Outline = Vec<Vec2>;

/// From one corner of a tile to another, with the region on its left.
pub(super) type Edge = [IVec2; 2];

/// The edges of those of the `cells` that a region `holds`, where it does not hold the next.
pub(super) fn rim_of(
    cells: impl Iterator<Item = IVec2>,
    holds: impl Fn(IVec2) -> bool + Copy,
) -> impl Iterator<Item = Edge> {
    const SIDES: [(IVec2, Edge); 4] = [
        (IVec2::NEG_Y, [IVec2::ZERO, IVec2::X]),
        (IVec2::X, [IVec2::X, IVec2::ONE]),
        (IVec2::Y, [IVec2::ONE, IVec2::Y]),
        (IVec2::NEG_X, [IVec2::Y, IVec2::ZERO]),
    ];
    let open = move |cell: IVec2| {
        SIDES
            .into_iter()
            .filter(move |side| !holds(cell + side.0))
            .map(move |side| side.1.map(|end| cell + end))
    };
    cells.filter(move |&cell| holds(cell)).flat_map(open)
}

pub(super) fn trace(all: impl Iterator<Item = Edge>) -> Vec<Outline> {
    // An edge that is gone over both ways is inside the region.
    let mut edges: BTreeSet<([i32; 2], [i32; 2])> = BTreeSet::new();
    for [from, to] in all.map(|edge| edge.map(|end| end.to_array())) {
        if !edges.remove(&(to, from)) {
            edges.insert((from, to));
        }
    }
    let mut outlines = Vec::new();
    while let Some((start, mut here)) = edges.pop_first() {
        let mut points = vec![IVec2::from(start)];
        while here != start {
            let heading = IVec2::from(here) - points[points.len() - 1];
            let onward = edges.range((here, [i32::MIN; 2])..=(here, [i32::MAX; 2]));
            let leftmost =
                onward.max_by_key(|edge| heading.perp_dot(IVec2::from(edge.1) - IVec2::from(here)));
            let edge = *leftmost.expect("as many edges leave a corner as reach it");
            edges.remove(&edge);
            points.push(here.into());
            here = edge.1;
        }
        outlines.push(without_steps(&corners(&points)));
    }
    outlines
}

/// Cuts each corner twice, by `radius` at most.
pub(super) fn rounded(outline: &[Vec2], radius: f32) -> Outline {
    let cut = |points: &[Vec2], most: f32| -> Outline {
        let ends = |[from, to]: [Vec2; 2]| {
            let by = (from.distance(to) / 4.0).min(most);
            [from.move_towards(to, by), to.move_towards(from, by)]
        };
        runs(points).flat_map(ends).collect()
    };
    cut(&cut(outline, radius), radius / 2.0)
}

/// Every `N` points in a row, all the way round.
pub(super) fn runs<T: Copy, const N: usize>(points: &[T]) -> impl Iterator<Item = [T; N]> {
    (0..points.len()).map(|first| std::array::from_fn(|step| points[(first + step) % points.len()]))
}

fn corners(points: &[IVec2]) -> Vec<Vec2> {
    let turns = runs(points).filter(|&[before, at, after]| at - before != after - at);
    turns.map(|[_, at, _]| at.as_vec2()).collect()
}

/// A step is one tile long, between two edges that go the same way. Its middle stands for it.
fn without_steps(corners: &[Vec2]) -> Outline {
    let is_a_step = |[before, from, to, after]: [Vec2; 4]| {
        from.distance_squared(to) == 1.0 && (from - before).normalize() == (after - to).normalize()
    };
    let mut outline = Vec::new();
    for [first, before, from, to, after, last] in runs(corners) {
        if is_a_step([before, from, to, after]) {
            outline.push(from.midpoint(to));
            continue;
        }
        let has_room = from.distance(to) > 3.0 * EASING;
        match is_a_step([first, before, from, to]) {
            true => outline.extend(has_room.then(|| from.move_towards(to, EASING))),
            false => outline.push(from),
        }
        if has_room && is_a_step([from, to, after, last]) {
            outline.push(to.move_towards(from, EASING));
        }
    }
    outline.into_iter().map(|point| point * TILE).collect()
}
