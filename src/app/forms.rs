//! The rows that forms are made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::theme::bold;

const LABEL_WIDTH: f32 = 112.0;

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).font(bold(14.0)));
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.0).weak());
}

pub(crate) fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 26.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.label(label);
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(ui)
    });
    line.inner
}

pub(crate) fn remover(ui: &mut Ui) -> bool {
    ui.button("×").on_hover_text("Take it off").clicked()
}

/// A number that can be clicked up and down, dragged or typed. One already out of range is left as it is.
pub(crate) fn stepper<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>, step: u16) {
    let (least, most) = (range.start().to_f64(), range.end().to_f64());
    let down = ui.button("−").clicked();
    ui.add(
        egui::DragValue::new(value).range(range).clamp_existing_to_range(false).speed(f64::from(step) / 6.0),
    );
    let steps = f64::from(ui.button("+").clicked()) - f64::from(down);
    if steps != 0.0 {
        *value = N::from_f64((value.to_f64() + steps * f64::from(step)).clamp(least, most));
    }
}
