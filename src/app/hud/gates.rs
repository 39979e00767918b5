//! The gates event at a glance: what it takes to win, and a map with the cars and the two gates.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use super::roster;
use crate::app::theme::{self, Fade, MARGIN, bold, plain};
use crate::app::view::{Lens, Moment};
use crate::app::widgets::plate;
use crate::rules::Seconds;
use crate::sim::Setup;

const SIZE: bevy_egui::egui::Vec2 = vec2(150.0, 116.0);
/// After this, the map opens only in a pause or when it is pointed at. Arrows still show what is out of view.
const MAP_STAYS: Seconds = Seconds(4.0);

/// Under the roster. `None` in any other match.
fn gates_panel_place(screen: Rect, setup: &Setup) -> Option<Rect> {
    setup.target.map(|_| {
        Rect::from_min_size(
            pos2(screen.right() - MARGIN - SIZE.x, MARGIN + roster::height(setup) + 2.0),
            SIZE,
        )
    })
}

pub(crate) fn gates_panel(ui: &Ui, moment: Moment) {
    let (setup, arena) = (moment.setup, &moment.setup.arena);
    let (Some(rect), Some(gates), Some(target)) =
        (gates_panel_place(ui.max_rect(), setup), moment.shown().gates, setup.target)
    else {
        return;
    };
    let is_open = ui.rect_contains_pointer(rect)
        || moment.playhead.paused
        || moment.playhead.time < MAP_STAYS
        || setup.mission.is_some();
    let rect = if is_open { rect } else { rect.with_max_y(rect.top() + 28.0) };
    plate(ui, rect, theme::EDGE).on_hover_text(
        "The first car through the lit gate scores 1 at 40 mph, 2 at 50 and 3 at 60, or triple if it has \
         damaged a rival since its last gate. The winning gate has to be a tripled one. A knockout scores 10, and the last side running wins whatever \
         the score.",
    );
    let (inner, left) =
        (rect.shrink2(vec2(11.0, 7.0)), (gates.goes_dark_at().end() - moment.shown().end()).0.round());
    if setup.mission.is_none() {
        ui.painter().text(inner.min, Align2::LEFT_TOP, format!("First to {target}"), bold(12.5), theme::TEXT);
    }
    ui.painter().text(
        inner.right_top(),
        Align2::RIGHT_TOP,
        format!("gate {left} s"),
        plain(12.0),
        theme::good(),
    );
    if !is_open {
        return;
    }
    let map = inner.with_min_y(inner.top() + 20.0);
    let scale = (Vec2::new(map.width(), map.height()) / arena.size()).min_element();
    let lens = Lens {
        painter: ui.painter().with_clip_rect(rect),
        center: arena.size() / 2.0,
        origin: map.center(),
        scale,
    };
    lens.painter.rect_filled(lens.rect(lens.center, lens.center), 2, theme::WELL);
    for wall in &arena.walls {
        let [from, to] = [1.0, -1.0].map(|end| {
            wall.pose.point(if wall.half.x >= wall.half.y { Vec2::X } else { Vec2::Y } * wall.half * end)
        });
        lens.line(from, to, (2.0 * wall.half.min_element()).max(1.0 / scale), theme::QUIET.faded(0.6));
    }
    for (gate, stroke) in
        [(gates.next, Stroke::new(1.5, theme::TEXT.faded(0.7))), (gates.lit, Stroke::new(3.5, theme::good()))]
    {
        lens.painter.line_segment(arena.gates()[gate].posts().map(|it| lens.screen(it)), stroke);
    }
    for id in setup.player_ids().rev().filter(|&it| !moment.shown().is_out(it)) {
        let (at, way) = (
            lens.screen(moment.fighter(id)),
            moment.shown().pose(moment.shown().lead(id).id).heading.direction(),
        );
        let way = vec2(way.x, -way.y);
        lens.polygon(
            vec![at + way * 6.0, at - way * 4.0 + way.rot90() * 4.0, at - way * 4.0 - way.rot90() * 4.0],
            moment.color(id),
        );
    }
}
