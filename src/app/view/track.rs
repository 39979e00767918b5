//! What is painted on a track: the starting line, gates, the racing line, pits, ramps and curbs.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::{Align2, Color32, Mesh, Shape, Stroke};

use super::Lens;
use crate::app::theme::{self, Fade};
use crate::arena::{Arena, Circuit, Gate, Grid, TILE, Tile};
use crate::rules::Degrees;

const PIT: Color32 = Color32::from_rgb(40, 62, 92);
const RAMP: Color32 = Color32::from_rgb(126, 104, 52);
const LOW_RAMP: Color32 = Color32::from_rgb(88, 78, 52);
const CURB: Color32 = Color32::from_rgb(196, 198, 204);

pub(super) fn cells_in_view(lens: &Lens, arena: &Arena) -> impl Iterator<Item = IVec2> + use<> {
    let view = lens.painter.clip_rect();
    let (low, high) = (
        Grid::cell(lens.map(view.left_bottom())).max(IVec2::ZERO),
        Grid::cell(lens.map(view.right_top())).min(arena.tiles.size()),
    );
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

pub(super) fn draw(lens: &Lens, arena: &Arena, circuit: Option<&Circuit>) {
    let (mut mesh, mut arrows, mut signs) = (Mesh::default(), Vec::new(), Vec::new());
    for cell in cells_in_view(lens, arena) {
        let (tile, at) = (arena.tiles.get(cell), Grid::center(cell));
        let mut fill =
            |center: Vec2, half: Vec2, color: Color32| mesh.add_colored_rect(lens.rect(center, half), color);
        match tile {
            Tile::Pit => fill(at, Vec2::splat(TILE / 2.0), PIT),
            Tile::Hot(class) if cell.x % 6 == 0 && (cell.y + cell.x / 2) % 6 == 0 => signs.push((at, class)),
            Tile::Ramp { up, is_low } => {
                fill(at, Vec2::splat(TILE / 2.0), if is_low { LOW_RAMP } else { RAMP });
                arrows.push((at, up.as_vec2(), if is_low { 0.11 } else { 0.17 }));
            }
            Tile::Curb => {
                let color = if (cell.x + cell.y) % 2 == 0 {
                    CURB
                } else {
                    theme::danger().lerp_to_gamma(theme::NIGHT, 0.3)
                };
                let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
                fill(at, Vec2::splat(0.09), color);
                for way in
                    ways.filter(|&way| arena.tiles.get(cell + way) == Tile::Curb).map(|way| way.as_vec2())
                {
                    fill(at + way * TILE / 4.0, way.abs() * TILE / 4.0 + way.perp().abs() * 0.09, color);
                }
            }
            _ => {}
        }
    }
    lens.painter.add(mesh);
    signs.into_iter().for_each(|(at, class)| draw_radiation_sign(lens, at, class));
    arrows.into_iter().for_each(|(at, way, size)| chevron(lens, at, way, size, theme::caution()));
    let Some(circuit) = circuit else { return };
    for &bay in circuit.bays.iter().filter(|&&bay| lens.sees(bay, 2.0)) {
        lens.painter.text(
            lens.screen(bay),
            Align2::CENTER_CENTER,
            "PIT",
            theme::bold(13.0),
            Color32::WHITE.faded(0.45),
        );
    }
    for station in circuit.stations.iter().step_by(3).filter(|station| lens.sees(station.at, 1.0)) {
        chevron(lens, station.at, station.forward, 0.2, Color32::WHITE.faded(0.2));
    }
    for gate in &circuit.gates[1..] {
        lens.painter.extend(Shape::dashed_line(
            &gate.ends.map(|end| lens.screen(end)),
            Stroke::new(1.5, theme::ACCENT.faded(0.3)),
            8.0,
            10.0,
        ));
    }
    checkers(lens, &circuit.gates[0]);
}

fn chevron(lens: &Lens, at: Vec2, way: Vec2, size: f32, color: Color32) {
    let points = [way.perp() - way * 0.5, way * 0.5, -way.perp() - way * 0.5]
        .map(|point| lens.screen(at + point * size));
    lens.painter.add(Shape::line(points.to_vec(), Stroke::new((0.06 * lens.scale).max(1.2), color)));
}

fn checkers(lens: &Lens, line: &Gate) {
    const SQUARE: f32 = 0.4;
    let (across, length) = (line.ends[1] - line.ends[0]).normalize_and_length();
    let mut mesh = Mesh::default();
    for (step, row) in (0..(length / SQUARE) as u32).flat_map(|step| [(step, 0), (step, 1)]) {
        let at = line.ends[0] + (across * (step as f32 + 0.5) + line.forward * (row as f32 + 0.5)) * SQUARE;
        let color = if (step + row) % 2 == 0 { Color32::from_gray(205) } else { theme::NIGHT };
        mesh.add_colored_rect(lens.rect(at, Vec2::splat(SQUARE / 2.0)), color);
    }
    lens.painter.add(mesh);
}

/// Three blades around the class.
fn draw_radiation_sign(lens: &Lens, at: Vec2, class: u8) {
    let ink = theme::FALLOUT.faded(0.55);
    for blade in [30.0, 150.0, 270.0] {
        let corners = [(-28.0, 0.27), (-28.0, 0.5), (0.0, 0.54), (28.0, 0.5), (28.0, 0.27)];
        let corner = |(turn, out): (f32, f32)| lens.screen(at + Degrees(blade + turn).direction() * out);
        lens.polygon(corners.map(corner).to_vec(), ink);
    }
    lens.painter.text(lens.screen(at), Align2::CENTER_CENTER, class, theme::bold(12.0), theme::FALLOUT);
}
