//! A circuit: a straight with the grid and the pits, and a winding way back to it. Lengths are in inches.

use bevy::math::{Vec2, vec2};

use super::canvas::{Canvas, WALL};
use super::{Draft, Style, between, one_of, symbol};
use crate::arena::{Grid, TILE};
use crate::rules::{Degrees, Dice};

const VERGE: f32 = 2.0;
/// Around the middle of the road, for the verge, the pits and the wall.
const MARGIN: f32 = 10.0;
const PITS: Vec2 = vec2(20.0, 4.0);
/// The least radius of a corner, and the least gap between two stretches of road that are far apart in the lap.
const TIGHTEST: f32 = 6.0;
const APART: f32 = 15.0;
const CHECKPOINTS: usize = 8;
/// The middle of the road is drawn as points this far apart.
const PACE: f32 = 1.0;
/// The corners on the way back to the straight, as shares of the half size. So many nudged copies of one are tried.
const LAYOUTS: [&[[f32; 2]]; 6] = [
    &[[1.0, 0.0], [1.0, 1.0], [0.5, 1.0], [0.0, 0.0], [-0.5, 1.0], [-1.0, 1.0], [-1.0, 0.0]],
    &[
        [1.0, -0.5],
        [0.95, 0.05],
        [0.5, 0.05],
        [0.05, 0.05],
        [-0.05, 0.6],
        [-0.2, 1.0],
        [-0.9, 1.0],
        [-1.0, 0.0],
    ],
    &[[1.0, -0.4], [0.6, 0.1], [0.1, 1.0], [-0.4, 1.0], [-0.6, 0.2], [-1.0, -0.3]],
    &[[1.0, -0.25], [0.35, -0.1], [0.3, 0.4], [0.35, 1.0], [-0.3, 1.0], [-1.0, 0.9], [-1.0, 0.0]],
    &[
        [1.0, 0.0],
        [1.0, 1.0],
        [0.6, 1.0],
        [0.25, 0.25],
        [-0.1, 0.5],
        [-0.45, 0.6],
        [-0.6, -0.05],
        [-1.0, -0.2],
    ],
    &[
        [1.0, 0.1],
        [0.8, 1.0],
        [0.35, 1.0],
        [0.25, 0.0],
        [-0.25, -0.1],
        [-0.45, 0.6],
        [-1.0, 0.6],
        [-1.0, -0.2],
    ],
];
const TRIES: usize = 20;

pub(super) fn draft(style: &Style, dice: &mut Dice) -> Option<Draft> {
    let half = vec2(between(dice, 38..=52) as f32, between(dice, 24..=34) as f32);
    let way = [1.0, -1.0][dice.pick(2)];
    let layout = *one_of(dice, &LAYOUTS);
    let mut roads = (0..TRIES).map(|_| centerline(dice, layout, half));
    let road: Vec<Vec2> =
        roads.find(|it| is_drivable(it))?.into_iter().map(|it| it * vec2(way, 1.0) + half + MARGIN).collect();
    let (line, width) = (road[0], between(dice, 15..=18) as f32 / 4.0);
    let pits = line - vec2(0.0, width + PITS.y / 2.0);
    let mut canvas = Canvas::new((2.0 * (half + MARGIN) / TILE).as_ivec2(), |cell| {
        let at = Grid::center(cell);
        let off = road.iter().map(|it| it.distance_squared(at)).fold(f32::MAX, f32::min).sqrt();
        let from_the_pits = ((at - pits).abs() - PITS / 2.0).max(Vec2::ZERO);
        match () {
            _ if off <= width => style.floor,
            _ if from_the_pits == Vec2::ZERO => 'P',
            _ if off <= width + VERGE
                || from_the_pits.x / 3.0 + from_the_pits.y + (pits.y - at.y).max(0.0) / 2.0
                    <= VERGE - 0.5 =>
            {
                style.verge
            }
            _ => WALL,
        }
    });
    for _ in 0..between(dice, 1..=3) {
        let place = between(dice, 30..=road.len() as i32 - 30) as usize;
        let side = (road[place + 1] - road[place]).normalize().perp() * [1.0, -1.0][dice.pick(2)];
        let ground = symbol(dice, &style.patches.replace(['~', 'W'], "_"));
        let size = Vec2::from([0; 2].map(|_| between(dice, 3..=5) as f32));
        for cell in canvas.blot(Grid::cell(road[place] + side * (width - 0.5)), size, 0.0, style.floor) {
            canvas.set(cell, ground);
        }
    }
    for (place, number) in (0..).zip('1'..='8') {
        let lane = [-2.0, 1.0, -0.5, 2.4][place % 4];
        canvas.set(Grid::cell(line + vec2(-way * (1.5 + 0.9 * place as f32), lane)), number);
    }
    let checkpoints: Vec<[i32; 2]> =
        (0..CHECKPOINTS).map(|it| road[it * road.len() / CHECKPOINTS].round().as_ivec2().into()).collect();
    let about = format!(
        "A lap of {:.0} inches, run {}.",
        road.len() as f32 * PACE,
        if way > 0.0 { "counterclockwise" } else { "clockwise" }
    );
    Some(Draft { canvas, about, keys: format!("checkpoints = {checkpoints:?}") })
}

/// Counterclockwise about zero, from the middle of the straight along the bottom.
fn centerline(dice: &mut Dice, layout: &[[f32; 2]], half: Vec2) -> Vec<Vec2> {
    let mut nudged = |share: f32| (share + between(dice, -12..=12) as f32 / 100.0).clamp(-1.0, 1.0);
    let back = layout.iter().map(|it| Vec2::from(it.map(&mut nudged)));
    let straight = |x: f32| vec2(x, -1.0);
    let corners = [0.0, 0.45, 0.95].map(straight).into_iter().chain(back).chain([-0.95, -0.45].map(straight));
    let mut points: Vec<Vec2> = corners.map(|it| it * half).collect();
    // Cutting every corner again and again leaves a smooth curve.
    for _ in 0..7 {
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        points = sides.flat_map(|(from, to)| [0.25, 0.75].map(|it| from.lerp(*to, it))).collect();
    }
    let from_the_line = |it: &usize| points[*it].distance(straight(0.0) * half);
    let first = (0..points.len()).min_by(|a, b| from_the_line(a).total_cmp(&from_the_line(b))).unwrap_or(0);
    points.rotate_left(first);
    points.dedup_by(|next, last| next.distance(*last) < PACE);
    points
}

fn is_drivable(road: &[Vec2]) -> bool {
    const SPAN: usize = 4;
    let at = |place: usize| road[place % road.len()];
    let sharpest = Degrees((SPAN as f32 * PACE / TIGHTEST).to_degrees());
    (0..road.len()).all(|place| {
        let [before, after] = [0, SPAN].map(|it| Degrees::of(at(place + it + SPAN) - at(place + it)));
        let mut far_along = (place + 2 * APART as usize..place + road.len() / 2).map(at);
        before.to(after).abs() <= sharpest && far_along.all(|it| it.distance(at(place)) >= APART)
    })
}
