//! An arena in small, for the menus.

use std::sync::OnceLock;

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, Ui, vec2};

use crate::app::theme;
use crate::app::view::{Lens, Site};
use crate::app::widgets::{pill, pill_size};
use crate::arena::Arena;
use crate::files::title;

/// The share of its size that is shown beyond its walls.
const SURROUNDINGS: f32 = 0.14;
/// In points to an inch.
const CLOSEST: f32 = 30.0;

pub(crate) struct Map {
    pub arena: Arena,
    /// These are worked out when they are first needed.
    id: OnceLock<u64>,
    site: OnceLock<Site>,
}

impl Map {
    pub(crate) fn new(arena: Arena) -> Self {
        Self { arena, id: OnceLock::new(), site: OnceLock::new() }
    }

    /// Fills the `rect` with as little more than an `area` as it can.
    pub(crate) fn draw_part(&self, ui: &Ui, rect: Rect, area: Area) -> Lens {
        let room = Vec2::new(rect.width(), rect.height());
        let scale = (room / area.size()).min_element().min(CLOSEST);
        let lens = Lens { painter: ui.painter_at(rect), center: area.center(), origin: rect.center(), scale };
        self.draw_the_ground(&lens, room / scale / 2.0);
        lens
    }

    fn draw_the_ground(&self, lens: &Lens, half: Vec2) {
        let id = *self.id.get_or_init(|| Site::id_of(&self.arena));
        lens.named_portrait(half, id, |blank| {
            self.site.get_or_init(|| Site::new(&self.arena)).overview(blank)
        });
    }

    /// All of it, with nothing marked.
    pub(crate) fn draw_whole(&self, ui: &Ui, rect: Rect) -> Lens {
        self.draw_part(ui, rect, Area::from_corners(Vec2::ZERO, self.arena.size()))
    }

    /// With its racing line. Returns the lens, for marking more on it.
    pub(crate) fn draw(&self, ui: &Ui, rect: Rect) -> Lens {
        let (arena, painter, room) = (&self.arena, ui.painter(), Vec2::new(rect.width(), rect.height()));
        let scale = (room / arena.size()).min_element() / (1.0 + SURROUNDINGS);
        let lens =
            Lens { painter: painter.clone(), center: arena.size() / 2.0, origin: rect.center(), scale };
        self.draw_the_ground(&lens, room / scale / 2.0);
        if let Some(circuit) = arena.circuit() {
            let (line, start) =
                (circuit.stations.iter().step_by(3).map(|it| lens.screen(it.at)), circuit.station(0));
            painter.add(egui::Shape::closed_line(line.collect(), Stroke::new(1.0, theme::ACCENT)));
            painter.arrow(
                lens.screen(start.at),
                vec2(start.forward.x, -start.forward.y) * rect.height() / 8.0,
                Stroke::new(2.5, theme::TEXT),
            );
        }
        if !arena.weather.is_clear() {
            let name = title(&arena.weather.to_string());
            pill(painter, rect.left_top() + pill_size(painter, &name) / 2.0, &name, theme::caution());
        }
        lens
    }
}

/// A numbered dot.
pub(crate) fn mark(lens: &Lens, at: Vec2, label: impl ToString, color: Color32) {
    lens.painter.circle_filled(lens.screen(at), 8.0, color);
    lens.painter.text(lens.screen(at), Align2::CENTER_CENTER, label, theme::bold(11.0), theme::NIGHT);
}
