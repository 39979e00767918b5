//! What is painted and burned onto the floor, as the theme asks, and the lines of a circuit.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::Rgba;
use rand::RngExt;

use super::outline::runs;
use super::theme::Marking;
use super::{Site, seeded_cells};
use crate::app::view::picture::{Layer, Lettering, Picture, Wisp};
use crate::arena::{Circuit, Grid, Tile};
use crate::rules::{Degrees, Pose, Surface};

/// In inches.
pub(super) const NAME_WIDTH: f32 = 7.4;
/// The inner radius of the ring in the middle.
pub(super) const RING: f32 = 4.1;
const WHITE: Rgba = Rgba::from_rgb(0.62, 0.62, 0.6);
const YELLOW: Rgba = Rgba::from_rgb(0.7, 0.48, 0.04);
const RUBBER: Rgba = Rgba::from_rgb(0.006, 0.006, 0.008);
/// A long line is laid in pieces this long, so that it can stop at a wall or a verge.
const PIECE: f32 = 0.5;

pub(super) struct Stripe {
    ends: [Vec2; 2],
    pen: Pen,
}

#[derive(Clone, Copy)]
struct Pen {
    width: f32,
    color: Rgba,
    worn: f32,
    /// Paint keeps to the pavement, and tires do not.
    is_paint: bool,
}

impl Pen {
    fn paint(width: f32, color: Rgba) -> Self {
        Self { width, color, worn: 0.9, is_paint: true }
    }

    fn crisp(width: f32, color: Rgba) -> Self {
        Self { width, color, worn: 0.25, is_paint: false }
    }
}

/// Collects the stripes of a site.
struct Crew<'a> {
    site: &'a Site,
    stripes: Vec<Stripe>,
    middle: Vec2,
}

impl Site {
    pub(super) fn lay_out_markings(&self) -> Vec<Stripe> {
        let mut crew = Crew { site: self, stripes: Vec::new(), middle: self.arena.size() / 2.0 };
        for marking in &self.theme.markings {
            match marking {
                Marking::Skids => crew.skids(),
                Marking::Lanes if !self.arena.is_circuit() => crew.lanes(),
                _ if self.arena.is_circuit() => {}
                Marking::CenterLine => crew.center_line(),
                Marking::Ring => crew.ring(),
                Marking::Chevrons => crew.chevrons(),
                Marking::Runway => crew.runway(),
                Marking::Rails => crew.rails(),
                Marking::Bays => crew.bays(),
                Marking::Trusses => crew.trusses(),
                Marking::Name | Marking::Lanes | Marking::Stains | Marking::Sponsors => {}
            }
        }
        self.arena.circuit().into_iter().for_each(|circuit| crew.circuit(circuit));
        crew.stripes
    }

    pub(super) fn draw_markings(&self, picture: &mut Picture) {
        self.draw_murals(picture);
        self.draw_stains(picture);
        self.draw_sponsors(picture);
        for Stripe { ends, pen } in &self.stripes {
            picture.line(Layer::Marks, Wisp::Paint { worn: pen.worn }, *ends, pen.width, pen.color);
        }
        let (name, upright) = (&self.arena.name, |at: Vec2| Pose::new(at, Degrees::ZERO));
        if self.theme.markings.contains(&Marking::Name) && Lettering::can_write(name) {
            let height = (NAME_WIDTH / Lettering::width(name, 1.0)).min(1.0);
            let places = [0.0, -3.0, -6.0].map(|down| self.arena.size() / 2.0 + Vec2::Y * down);
            let has_room =
                |at: &Vec2| (-8..=8).all(|step| self.is_paved(*at + Vec2::X * step as f32 * PIECE));
            for at in places.into_iter().filter(has_room).take(1) {
                picture.write(Layer::Marks, name, upright(at), height, WHITE * 0.24, 0.95);
            }
        }
        for &bay in self.arena.circuit().into_iter().flat_map(|circuit| &circuit.bays) {
            picture.write(Layer::Marks, "PIT", upright(bay), 0.4, WHITE, 0.4);
        }
    }

    pub(super) fn is_paved(&self, at: Vec2) -> bool {
        let tile = self.arena.tiles.at(at);
        tile.surface() == Surface::Asphalt && !tile.is_wall() && !matches!(tile, Tile::Ramp { .. })
    }
}

impl Crew<'_> {
    fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let pieces = (from.distance(to) / PIECE).ceil();
        for piece in 0..pieces as u32 {
            let ends = [piece, piece + 1].map(|end| from.lerp(to, end as f32 / pieces));
            let tile = self.site.arena.tiles.at(ends[0].midpoint(ends[1]));
            let fits = if pen.is_paint {
                self.site.is_paved(ends[0].midpoint(ends[1]))
            } else {
                tile.depth().is_none()
            };
            self.stripes.extend((fits && !tile.is_wall()).then_some(Stripe { ends, pen }));
        }
    }

    /// `pen` is asked for each piece, with how far along it is from 0 to 1.
    fn arc(&mut self, center: Vec2, radius: f32, [first, sweep]: [Degrees; 2], pen: impl Fn(f32) -> Pen) {
        let pieces = (sweep.0.to_radians() * radius / 0.3).ceil();
        let point = |piece: u32| center + (first + sweep.times(piece as f32 / pieces)).direction() * radius;
        (0..pieces as u32)
            .for_each(|piece| self.line(point(piece), point(piece + 1), pen(piece as f32 / pieces)));
    }

    fn chevron(&mut self, at: Vec2, way: Vec2, size: f32, pen: Pen) {
        for side in [way.perp(), -way.perp()] {
            self.line(
                at + (side - way * 0.7) * size,
                at + (way * 0.7 - side).normalize() * pen.width * 0.35,
                pen,
            );
        }
    }

    fn ring(&mut self) {
        for (radius, width) in [(RING + 0.3, 0.2), (RING, 0.06)] {
            self.arc(self.middle, radius, [Degrees::ZERO, Degrees(360.0)], |_| {
                Pen::paint(width, WHITE * 0.36)
            });
        }
    }

    /// The rubber of earlier fights.
    fn skids(&mut self) {
        for (middle, mut dice) in
            seeded_cells(Rect::from_corners(Vec2::ZERO, self.middle * 2.0), Vec2::splat(5.0), 1)
        {
            let (radius, first) = (dice.random_range(2.0..9.0f32), Degrees(dice.random_range(0.0..360.0)));
            let sweep = Degrees((dice.random_range(5.0..11.0) / radius).to_degrees());
            let (center, darkness) =
                (middle - (first + sweep.times(0.5)).direction() * radius, dice.random_range(0.12..0.42));
            for wheel in [0.0, 0.4] {
                self.arc(center, radius + wheel, [first, sweep], |part| Pen {
                    worn: 0.7,
                    ..Pen::crisp(0.09, RUBBER * (darkness * (6.0 * part * (1.0 - part)).min(1.0)))
                });
            }
        }
    }

    /// Each straight stretch of the wall that goes round the arena: its start, its direction and its length.
    fn rims(&self) -> Vec<(Vec2, Vec2, f32)> {
        let rims = self.site.faces.iter().filter(|face| face.is_a_rim);
        let with_way = rims.map(|face| (face.ends[0], (face.ends[1] - face.ends[0]).normalize_and_length()));
        with_way.map(|(from, (way, length))| (from, way, length)).collect()
    }

    fn chevrons(&mut self) {
        for (from, way, length) in self.rims().into_iter().filter(|rim| rim.2 > 14.0) {
            for (share, step) in
                [0.22, 0.72].into_iter().flat_map(|share| (0..4).map(move |step| (share, step)))
            {
                let at = from + way * (length * share + 0.8 * step as f32) - way.perp() * 1.3;
                self.chevron(at, way, 0.55, Pen::paint(0.26, YELLOW * 0.62));
            }
        }
    }

    /// Lines that follow the walls: a solid one by the verge, and dashes farther out.
    fn lanes(&mut self) {
        let site = self.site;
        for face in site.faces.iter().filter(|face| face.is_a_rim) {
            let (way, length) = (face.ends[1] - face.ends[0]).normalize_and_length();
            let first = (face.along / 2.0).ceil() * 2.0 - face.along;
            let starts = (0..).map(|dash| first + 2.0 * dash as f32).take_while(|&along| along < length);
            for (along, out) in starts.flat_map(|along| [4.0, 8.0, 12.0, 16.0, 20.0].map(|out| (along, out)))
            {
                let at = face.ends[0] + way * along - way.perp() * out;
                // Its own direction comes from the field, which is smoother than the wall.
                let across = site.depth.inward(Grid::cell(at));
                if site.depth.at(at) < 0.4 - out && across.length() > 0.9 {
                    self.line(
                        at,
                        at + across.perp() * 0.9,
                        Pen::paint(0.1, if out == 12.0 { YELLOW } else { WHITE } * 0.7),
                    );
                }
            }
        }
    }

    fn center_line(&mut self) {
        let (site, size) = (self.site, self.middle * 2.0);
        let middle_at = |x: f32| {
            let near = (-3..=3).flat_map(|step| {
                (0..(size.y / PIECE) as u32)
                    .map(move |row| Vec2::new(x + step as f32 * PIECE, row as f32 * PIECE))
            });
            let (sum, count) =
                near.filter(|&at| site.is_paved(at)).fold((0.0, 0.0), |all, at| (all.0 + at.y, all.1 + 1.0));
            (count > 0.0).then(|| Vec2::new(x, sum / count + PIECE / 2.0))
        };
        for x in (1..(size.x / 2.0) as i32 - 1).map(|dash| 2.0 * dash as f32) {
            if let Some((from, to)) = middle_at(x).zip(middle_at(x + 1.0)) {
                self.line(from, to, Pen::paint(0.13, YELLOW * 0.85));
            }
        }
    }

    fn runway(&mut self) {
        let (length, at) = (self.middle.x - 3.0, {
            let middle = self.middle;
            move |x: f32, y: f32| middle + Vec2::new(x, y)
        });
        for side in [1.0, -1.0] {
            self.line(at(-length, 5.5 * side), at(length, 5.5 * side), Pen::paint(0.2, WHITE * 0.7));
            for bar in (-4..=4).filter(|&bar| bar != 0).map(|bar| bar as f32 * 1.1) {
                self.line(
                    at(length * side, bar),
                    at((length - 4.0) * side, bar),
                    Pen::paint(0.55, WHITE * 0.6),
                );
            }
            for dash in (1..(length / 4.0) as i32 - 1).map(|dash| dash as f32 * 4.0 + 1.0) {
                self.line(at(dash * side, 0.0), at((dash + 2.2) * side, 0.0), Pen::paint(0.28, WHITE * 0.7));
            }
        }
    }

    fn rails(&mut self) {
        let size = self.middle * 2.0;
        for y in (1..(size.y / 7.0) as i32 + 1).map(|track| track as f32 * 7.0 - 2.0) {
            for x in (0..(size.x / 0.36) as i32).map(|sleeper| sleeper as f32 * 0.36) {
                let timber = Pen { worn: 0.6, ..Pen::paint(0.14, Rgba::from_rgb(0.03, 0.02, 0.014) * 0.8) };
                self.line(Vec2::new(x, y - 0.46), Vec2::new(x, y + 0.46), timber);
            }
            for (offset, width, color) in
                [(-0.03, 0.09, RUBBER * 0.7), (0.0, 0.045, Rgba::from_rgb(0.4, 0.39, 0.38))]
            {
                for rail in [y + offset - 0.28, y + offset + 0.28] {
                    self.line(
                        Vec2::new(0.0, rail),
                        Vec2::new(size.x, rail),
                        Pen { worn: 0.3, ..Pen::paint(width, color) },
                    );
                }
            }
        }
    }

    fn bays(&mut self) {
        for (from, way, length) in self.rims().into_iter().filter(|rim| rim.2 > 10.0) {
            for bay in (3..(length / 1.1) as i32 - 2).filter(|bay| bay % 14 < 9) {
                let at = from + way * bay as f32 * 1.1;
                self.line(at - way.perp() * 0.2, at - way.perp() * 1.9, Pen::paint(0.07, YELLOW * 0.7));
            }
        }
    }

    fn trusses(&mut self) {
        const EVERY: f32 = 17.0;
        const DEEP: f32 = 1.3;
        let (size, way) = (self.middle * 2.0, Degrees(62.0).direction());
        let shadow = |width| Pen { worn: 0.0, ..Pen::crisp(width, Rgba::from_black_alpha(0.42)) };
        for foot in (-3..(size.x / EVERY) as i32 + 1).map(|it| Vec2::X * (EVERY * it as f32 + 5.0)) {
            let joint = |bay: u32, side: u32| foot + (way * bay as f32 + way.perp() * side as f32) * DEEP;
            for bay in 0..(size.y / way.y / DEEP) as u32 + 1 {
                (0..2).for_each(|side| self.line(joint(bay, side), joint(bay + 1, side), shadow(0.2)));
                self.line(joint(bay, bay % 2), joint(bay + 1, (bay + 1) % 2), shadow(0.1));
            }
        }
    }

    fn circuit(&mut self, circuit: &Circuit) {
        const SQUARE: f32 = 0.4;
        let site = self.site;
        let verges =
            site.patches.iter().filter(|patch| patch.tile.is_off_road()).flat_map(|patch| &patch.outlines);
        for [from, to] in verges.flat_map(|outline| runs(outline)) {
            let out = (from - to).normalize_or_zero().perp() * 0.3;
            self.line(from + out, to + out, Pen { worn: 0.5, ..Pen::paint(0.12, WHITE) });
        }
        for pair in circuit.stations.windows(2) {
            self.line(pair[0].at, pair[1].at, Pen { worn: 1.0, ..Pen::crisp(0.9, RUBBER * 0.2) });
        }
        for station in circuit.stations.iter().step_by(4) {
            self.chevron(station.at, station.forward, 0.2, Pen::crisp(0.07, WHITE * 0.4));
        }
        for gate in &circuit.gates[1..] {
            let (across, length) = (gate.ends[1] - gate.ends[0]).normalize_and_length();
            for dash in (0..(length / 0.8) as u32).map(|dash| gate.ends[0] + across * dash as f32 * 0.8) {
                self.line(dash, dash + across * 0.4, Pen::crisp(0.07, Rgba::from_rgb(0.06, 0.5, 0.7) * 0.6));
            }
        }
        let line = &circuit.gates[0];
        let (across, length) = (line.ends[1] - line.ends[0]).normalize_and_length();
        for (step, row) in (0..(length / SQUARE) as u32).flat_map(|step| [(step, 0), (step, 1)]) {
            let at = line.ends[0] + (across * step as f32 + line.forward * (row as f32 + 0.5)) * SQUARE;
            self.line(
                at,
                at + across * SQUARE,
                Pen::crisp(SQUARE + 0.02, if (step + row) % 2 == 0 { WHITE } else { RUBBER }),
            );
        }
    }
}
