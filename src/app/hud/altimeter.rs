//! An aircraft's altitude, beside the gauges, with buttons to climb and descend.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::Gauges;
use super::gauges::DIALS;
use crate::app::keys::spell;
use crate::app::theme;
use crate::app::widgets::{chip, plate};
use crate::rules::Height;
use crate::sim::Controls;

/// Returns the change that was clicked.
pub(crate) fn altimeter(ui: &Ui, controls: &Controls, wanted: Height) -> Option<Height> {
    let (height, is_adrift) = (controls.height, controls.lift().is_in_flight() && controls.dead.is_some());
    let own = Gauges::place(ui).0;
    let rect = own.with_min_x(own.left() + DIALS + 4.0);
    plate(ui, rect, theme::ACCENT);
    let (words, size, ink) = match wanted == height || is_adrift {
        true => (height.to_string(), 26.0, theme::TEXT),
        false => (format!("{}→{}", height.0, wanted.0), 15.0, theme::ACCENT),
    };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, words, theme::loud(size), ink);
    let buttons = [
        if wanted < controls.highest {
            (1, "+", "Climb: [Shift] + [W]")
        } else {
            (1, "max", "This map's ceiling")
        },
        (-1, "−", "Descend: [Shift] + [S]"),
    ];
    let clicked = buttons.into_iter().filter(|&(by, label, key)| {
        let button = Rect::from_center_size(rect.center() + vec2(3.0, -30.0) * by as f32, vec2(38.0, 20.0));
        chip(ui, button, label, false).on_hover_text(spell(ui.ctx(), key)).clicked()
    });
    clicked.map(|it| Height(it.0)).reduce(|sum, it| sum + it)
}
