//! The rows that the garage's tabs are made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use crate::app::theme::bold;
use crate::files::title;
use crate::garage::design::{Cover, Covered};
use crate::garage::{ArmorOf, Bought, Design, Slot, Vehicle};
use crate::rules::{Dollars, Points};

const LABEL_WIDTH: f32 = 112.0;

/// What a tab works on.
pub(super) struct Bench<'a> {
    pub design: &'a mut Design,
    /// The design as it stood at the start of the frame.
    pub vehicle: &'a Vehicle,
    pub budget: Option<Dollars>,
    /// The slot that was clicked, and a title for its list of parts.
    pub opened: Option<(Slot, String)>,
}

impl Bench<'_> {
    /// A button that opens a slot's parts.
    pub(super) fn opener(&mut self, ui: &mut Ui, text: &str, slot: Slot, heading: &str) {
        if ui.button(text).clicked() {
            self.opened = Some((slot, heading.to_owned()));
        }
    }

    /// A slot that always holds one part.
    pub(super) fn slot<T>(&mut self, ui: &mut Ui, label: &str, part: Bought<T>, slot: Slot) {
        row(ui, label, |ui| self.opener(ui, &title(&part.name), slot, label));
        note(ui, &part.about);
    }

    /// A slot that may be empty. Says whether to empty it.
    pub(super) fn optional(
        &mut self,
        ui: &mut Ui,
        label: &str,
        fitted: Option<&str>,
        empty: &str,
        slot: Slot,
    ) -> bool {
        row(ui, label, |ui| {
            self.opener(ui, &fitted.map_or(empty.to_owned(), title), slot, label);
            fitted.is_some() && remover(ui)
        })
    }

    /// The kind of an armor, with its finish if it can have one.
    pub(super) fn material(&mut self, ui: &mut Ui, of: ArmorOf) {
        let kind = self.design.stock_mut(of).kind;
        self.opener(ui, &title(&kind.name), Slot::Material(of), "Armor");
        let stock = self.design.stock_mut(of);
        if kind.spec.finish_percent.is_some() || stock.reflective {
            ui.checkbox(&mut stock.reflective, "mirror")
                .on_hover_text("A reflective finish, which halves laser damage");
        }
    }

    /// Component armor, a guard or a hub.
    pub(super) fn cover(
        &mut self,
        ui: &mut Ui,
        label: &str,
        of: ArmorOf,
        cover: impl Fn(&mut Design) -> &mut Cover,
    ) {
        row(ui, label, |ui| {
            let cover = cover(self.design);
            let is_on_a_wheel = matches!(of, ArmorOf::Part(it) if !matches!(it, Covered::Plant | Covered::Tank | Covered::Crew));
            let most = if is_on_a_wheel { cover.thickest() } else { cover.thickest_casing() }.0;
            stepper(ui, &mut cover.points.0, 0..=most, 1);
            if cover.points > Points::ZERO {
                self.material(ui, of);
            }
        });
    }
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).font(bold(14.0)));
}

pub(super) fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.0).weak());
}

pub(super) fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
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

pub(super) fn remover(ui: &mut Ui) -> bool {
    ui.button("×").on_hover_text("Take it off").clicked()
}

/// A number that can be clicked up and down, dragged or typed. One already out of range is left as it is.
pub(super) fn stepper<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>, step: u16) {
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

/// Parts that have been added, each of which can be taken off again.
pub(super) fn fitted_list<T>(ui: &mut Ui, parts: &mut Vec<Bought<T>>) {
    parts.retain(|part| {
        let is_removed = ui.horizontal(|ui| (remover(ui), ui.label(title(&part.name))).0).inner;
        note(ui, &part.about);
        !is_removed
    });
}
