//! Walls: their shadows, their tops and the land beyond them, their edges, and the signs on those.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::Rgba;

use super::outline::{self, Outline, runs};
use super::theme::Pattern;
use super::{Lattice, Site, Theme};
use crate::app::view::picture::{FOOT, Layer, Lettering, Picture, Program, SHADOW, Vertex, Wisp, light};
use crate::arena::{Grid, TILE, Tile};
use crate::rules::{Degrees, Pose};

/// In inches: the edge of a block, and the wall that goes round an arena.
const EDGE: f32 = TILE / 2.0;
const RIM: f32 = 0.56;
/// A wall is a block if there is floor on both sides of it within this many tiles.
const WIDEST_BLOCK: i32 = 24;
const BETWEEN_SIGNS: f32 = 11.0;
const SHORTEST_SIGNED_BLOCK: f32 = 4.5;
const NEON: [Rgba; 3] = [light(1.6, 0.62, 0.1), light(0.16, 1.0, 1.5), light(1.5, 0.25, 0.7)];

/// One straight piece of a wall's outline, with the wall on its left.
pub(super) struct Face {
    pub ends: [Vec2; 2],
    /// How far each end moves for each inch inward.
    miters: [Vec2; 2],
    /// Inches from the start of its outline.
    pub along: f32,
    pub is_a_rim: bool,
}

pub(super) fn outlines(tiles: &Grid, theme: &Theme) -> Vec<Outline> {
    // It is the floor that is traced, since beyond the map the wall has no end.
    let whole = outline::rim_of(tiles.iter().map(|it| it.0), |cell| !is_solid(tiles, cell));
    let halves = tiles.iter().filter_map(|(cell, _)| Some((cell, tiles.solid_corner(cell)?))).flat_map(
        |(cell, way)| {
            let corners = [-way, -way.perp(), way.perp()].map(|it| cell + it.max(IVec2::ZERO));
            [[corners[0], corners[1]], [corners[1], corners[2]], [corners[2], corners[0]]]
        },
    );
    let is_natural = matches!(theme.wall.pattern, Pattern::Cliff | Pattern::Hedge);
    let finish = |mut outline: Outline| {
        outline.reverse();
        if is_natural { outline::rounded(&outline, 0.3) } else { outline }
    };
    outline::trace(whole.chain(halves)).into_iter().map(finish).collect()
}

/// In whole or in half.
fn is_solid(tiles: &Grid, cell: IVec2) -> bool {
    tiles.get(cell) == Tile::Wall || tiles.solid_corner(cell).is_some()
}

pub(super) fn faces(tiles: &Grid, outlines: &[Outline]) -> Vec<Face> {
    let inward = |from: Vec2, to: Vec2| (to - from).normalize_or_zero().perp();
    let miter = |first: Vec2, second: Vec2| (first + second) / (1.0 + first.dot(second)).max(0.5);
    let mut faces = Vec::new();
    for outline in outlines {
        let mut along = 0.0;
        for [before, from, to, after] in runs(outline) {
            let own = inward(from, to);
            faces.push(Face {
                ends: [from, to],
                miters: [miter(inward(before, from), own), miter(own, inward(to, after))],
                along,
                is_a_rim: !is_a_block(tiles, Grid::cell(from.midpoint(to) + own * 0.4)),
            });
            along += from.distance(to);
        }
    }
    faces
}

pub(super) fn is_a_block(tiles: &Grid, cell: IVec2) -> bool {
    let to_floor = |way: IVec2| (1..=WIDEST_BLOCK).find(|&steps| !tiles.get(cell + way * steps).is_wall());
    let is_narrow = |way: IVec2| {
        to_floor(way).is_some_and(|one| to_floor(-way).is_some_and(|other| one + other <= WIDEST_BLOCK))
    };
    tiles.index(cell).is_some() && (is_narrow(IVec2::X) || is_narrow(IVec2::Y))
}

impl Site {
    pub(super) fn draw_walls(&self, picture: &mut Picture) {
        let (lattice, is_sheer) = (Lattice::over(picture), self.theme.wall.pattern == Pattern::Cliff);
        let fall = SHADOW * if is_sheer { 4.5 } else { 4.0 };
        for square in lattice.squares() {
            let depths = square.map(|cell| self.depth.of(cell));
            if depths.iter().any(|&it| it > -1.8) && depths.iter().any(|&it| it < 0.1) {
                let shifted = square.map(|cell| {
                    let behind = |part: f32| self.depth.at(Grid::center(cell) - fall * part);
                    behind(0.5).max(behind(1.0))
                });
                self.cover(picture, Layer::Walls, square, (Pattern::Shadow, Rgba::BLACK), shifted);
            }
            let deepest = (0..4).max_by(|&a, &b| depths[a].total_cmp(&depths[b])).unwrap_or(0);
            if depths[deepest] > -0.1 {
                let is_inside = is_a_block(&self.arena.tiles, square[deepest]);
                let coat = if is_inside { self.theme.blocks } else { self.theme.beyond };
                let color = if is_inside { self.raised(coat.color.0) } else { coat.color.0 };
                // Its own edge is hidden under the wall's.
                let inside = depths.map(|it| it - if is_sheer { 0.0 } else { 0.1 });
                self.cover(picture, Layer::Walls, square, (coat.pattern, color), inside);
            }
        }
        let is_seen = |face: &&Face| {
            let [from, to] = face.ends;
            !is_sheer && picture.sees(from.midpoint(to), (to - from).abs().max_element() / 2.0 + 3.0)
        };
        let faces: Vec<&Face> = self.faces.iter().filter(is_seen).collect();
        faces.iter().for_each(|face| self.draw_flank(picture, face));
        for face in faces {
            self.draw_edge(picture, face);
            self.draw_signs(picture, face);
        }
    }

    /// Floodlights fall harder on what stands up, which parts a wall from the floor.
    fn raised(&self, color: Rgba) -> Rgba {
        color * Rgba::from_gray(if self.theme.is_floodlit() { 1.6 } else { 1.1 })
    }

    fn draw_flank(&self, picture: &mut Picture, face: &Face) {
        let (way, length) = (face.ends[1] - face.ends[0]).normalize_and_length();
        if way.perp().dot(FOOT) >= 0.0 {
            return;
        }
        picture.on(Layer::Walls, Program::Terrain).quad([(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)].map(
            |(end, down)| {
                let mut vertex =
                    self.coated(Pattern::Flank, self.raised(self.theme.wall.color.0), Vec2::new(down, 1.0));
                vertex.shape.w = way.perp().dot(SHADOW.normalize());
                vertex.detail.x = face.along + length * end as f32;
                Vertex { at: face.ends[end] + FOOT * down, ..vertex }
            },
        ));
    }

    fn draw_edge(&self, picture: &mut Picture, face: &Face) {
        let (way, wall) = ((face.ends[1] - face.ends[0]).normalize_or_zero(), self.theme.wall);
        let fringe = picture.pixel() + if wall.pattern == Pattern::Hedge { 0.08 } else { 0.0 };
        let width = if face.is_a_rim { RIM + fringe } else { EDGE };
        picture.on(Layer::Walls, Program::Terrain).quad(
            [(0, -fringe), (1, -fringe), (1, width), (0, width)].map(|(end, inward)| {
                let at = face.ends[end] + face.miters[end] * inward;
                let mut vertex = self.coated(wall.pattern, self.raised(wall.color.0), Vec2::new(inward, 1.0));
                vertex.shape.w = way.perp().dot(SHADOW.normalize());
                vertex.detail.x = face.along + way.dot(at - face.ends[0]);
                vertex.detail.y = if face.is_a_rim { RIM } else { 0.0 };
                Vertex { at, ..vertex }
            }),
        );
    }

    fn draw_signs(&self, picture: &mut Picture, face: &Face) {
        let (way, length) = (face.ends[1] - face.ends[0]).normalize_and_length();
        // A block has one, on one of its two long sides.
        let has_room = length >= SHORTEST_SIGNED_BLOCK
            && way.x + way.y > 0.0
            && self.depth.at(face.ends[0].midpoint(face.ends[1]) + way.perp() * TILE) > RIM / 2.0;
        let (count, inward) = match face.is_a_rim {
            true => ((length / BETWEEN_SIGNS) as usize, RIM / 2.0),
            false => (usize::from(has_room), TILE),
        };
        for place in (0..count).filter(|_| !self.theme.signs.is_empty()) {
            let at = face.ends[0] + way * length * (place as f32 + 0.5) / count as f32 + way.perp() * inward;
            let number = place + if face.is_a_rim { face.along } else { at.element_sum() } as usize;
            let (text, neon) =
                (&self.theme.signs[number % self.theme.signs.len()], NEON[number % NEON.len()]);
            let (reads, half) =
                (if way.x < 0.0 { -way } else { way }, Lettering::width(text, 0.3) / 2.0 + 0.45);
            let board = Rgba::from_rgb(0.004, 0.005, 0.008);
            picture.line(
                Layer::Low,
                Wisp::Paint { worn: 0.0 },
                [at - reads * half, at + reads * half],
                RIM + 0.04,
                board,
            );
            picture.stretched(
                Layer::Low,
                Wisp::Glow,
                at,
                [reads * half * 1.5, reads.perp() * 0.9],
                neon * 0.12,
            );
            picture.write(Layer::Low, text, Pose::new(at, Degrees::of(reads)), 0.3, neon, 0.0);
        }
    }
}
