//! Choosing where: an arena, a circuit, or a season's calendar.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::{self, Color32, Mesh, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{Draft, Kind};
use crate::app::theme;
use crate::app::view::Lens;
use crate::arena::{Arena, Grid, TILE, Tile};
use crate::rules::Surface;
use crate::runner::Seat;
use crate::sim::{CarId, Paint};

impl Draft {
    pub(super) fn choose_arena(&mut self, ui: &mut Ui) {
        ui.weak(match self.kind {
            Kind::Duel => "Arena",
            Kind::Race => "Circuit",
            Kind::Season => "Calendar: click a circuit to drop it, or to add it last",
        });
        let mut calendar = [&[self.lineup.arena_name().to_owned()], &self.lineup.calendar[..]].concat();
        let (before, mut pointed) = (calendar.clone(), None);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            for (name, arena) in
                self.arenas.iter().filter(|it| it.1.is_circuit() == (self.kind != Kind::Duel))
            {
                let place = calendar.iter().position(|it| it == name);
                let label = place
                    .filter(|_| self.kind == Kind::Season)
                    .map_or(arena.name.clone(), |place| format!("{} {}", place + 1, arena.name));
                let response = ui.selectable_label(
                    place.is_some(),
                    RichText::new(label).size(if self.kind == Kind::Season { 12.5 } else { 14.0 }),
                );
                pointed = pointed.or(response.hovered().then_some(arena));
                match place {
                    _ if !response.clicked() => {}
                    _ if self.kind != Kind::Season => calendar = vec![name.clone()],
                    Some(place) if calendar.len() > 2 => drop(calendar.remove(place)),
                    Some(_) => {}
                    None => calendar.push(name.clone()),
                }
            }
        });
        if let Some(arena) = pointed.or(self.arenas.iter().find(|it| it.0 == calendar[0]).map(|it| &it.1)) {
            draw_map(ui, arena, &self.lineup.seats);
            ui.allocate_ui(vec2(340.0, 32.0), |ui| {
                ui.set_min_height(32.0);
                ui.label(RichText::new(&arena.about).size(12.5).weak());
            });
        }
        if calendar != before {
            self.lineup.arena = Some(calendar.remove(0));
            self.lineup.calendar = calendar;
        }
    }
}

/// The arena in small, with its racing line or the starts that will be used.
fn draw_map(ui: &mut Ui, arena: &Arena, seats: &[Seat]) {
    let (rect, _) = ui.allocate_exact_size(vec2(340.0, 200.0), Sense::hover());
    let scale = (Vec2::new(rect.width(), rect.height()) / arena.size()).min_element();
    let lens =
        Lens { painter: ui.painter().clone(), center: arena.size() / 2.0, origin: rect.center(), scale };
    let floor = lens.rect(lens.center, lens.center);
    ui.painter().rect(floor, 0, theme::WELL, Stroke::NONE, StrokeKind::Inside);
    let mut mesh = Mesh::default();
    for y in 0..arena.tiles.size().y {
        let row: Vec<IVec2> = (0..arena.tiles.size().x).map(|x| IVec2::new(x, y)).collect();
        for run in row.chunk_by(|&a, &b| arena.tiles.get(a) == arena.tiles.get(b)) {
            let color = match arena.tiles.get(run[0]) {
                Tile::Wall => theme::QUIET,
                Tile::Fixture(_) | Tile::Ramp(_) => Color32::from_rgb(196, 104, 74),
                Tile::Floor(Surface::Gravel | Surface::Dirt) => Color32::from_rgb(96, 82, 58),
                Tile::Floor(Surface::Grass) => Color32::from_rgb(44, 78, 54),
                Tile::Floor(Surface::Oil) => Color32::BLACK,
                Tile::Floor(Surface::Ice) | Tile::Pit => Color32::from_rgb(98, 134, 160),
                _ => continue,
            };
            let middle = Grid::center(run[0]).midpoint(Grid::center(run[run.len() - 1]));
            mesh.add_colored_rect(lens.rect(middle, Vec2::new(run.len() as f32, 1.0) * TILE / 2.0), color);
        }
    }
    ui.painter().add(mesh);
    if let Some(circuit) = arena.circuit() {
        let (line, start) =
            (circuit.stations.iter().step_by(3).map(|it| lens.screen(it.at)), circuit.station(0));
        ui.painter().add(egui::Shape::closed_line(line.collect(), Stroke::new(1.0, theme::ACCENT)));
        return ui.painter().arrow(
            lens.screen(start.at),
            vec2(start.forward.x, -start.forward.y) * 26.0,
            Stroke::new(2.5, theme::TEXT),
        );
    }
    for (index, (start, seat)) in arena.starts.iter().zip(seats).enumerate() {
        let (id, at) = (CarId::from_index(index), lens.screen(start.at));
        ui.painter().circle_filled(at, 8.0, theme::paint(seat.livery.paint.unwrap_or(Paint(0))));
        ui.painter().text(at, egui::Align2::CENTER_CENTER, id, theme::bold(11.0), theme::NIGHT);
    }
}
