//! The screens outside a match, one to a file.

mod backdrop;
mod character_sheet;
mod dice_sheet;
mod library;
mod main_menu;
mod roster;
mod set_up;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, RichText, vec2};

use super::keys::GUIDE;
use super::{theme, widgets};
use crate::character::Character;
use crate::garage::DiceCar;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        backdrop::plugin,
        roster::plugin::<Character>,
        roster::plugin::<DiceCar>,
        main_menu::plugin,
        library::plugin,
        set_up::plugin,
    ));
}

/// Shows the list of controls. Says whether it was closed.
pub(crate) fn controls(ctx: &Context) -> bool {
    guide(ctx, 580.0, |ui| key_table(ui, &GUIDE))
}

pub(crate) fn key_table(ui: &mut egui::Ui, rows: &[(&str, &str)]) {
    egui::Grid::new("controls").spacing([24.0, 8.0]).min_row_height(18.0).show(ui, |ui| {
        for &(keys, effect) in rows {
            ui.label(RichText::new(keys).font(theme::bold(13.5)).color(theme::ACCENT));
            ui.label(effect);
            ui.end_row();
        }
    });
}

/// A dialog for a table of controls. Says whether it was closed.
pub(crate) fn guide(ctx: &Context, width: f32, table: impl FnOnce(&mut egui::Ui)) -> bool {
    widgets::dialog(ctx, "controls", width, |ui| {
        ui.heading("Controls");
        table(ui);
        ui.add_space(8.0);
        widgets::main_button(ui, "Close", vec2(120.0, 34.0)).clicked()
    })
}
