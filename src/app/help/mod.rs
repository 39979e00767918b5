//! What F1 opens: the controls, and the rulebook.

mod rulebook;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::keys::{Action, GUIDE, Keys, spell};
use super::state::{Drawing, Screen, Step};
use super::{theme, widgets};
use rulebook::Reader;

const SIZE: egui::Vec2 = vec2(920.0, 560.0);

pub(super) fn plugin(app: &mut App) {
    // A match opens it by itself, since it has to stop its clock and has several sets of controls.
    let outside_a_match = || not(in_state(Screen::Match));
    app.init_resource::<IsOpen>()
        .add_systems(Update, take_keys.after(Step::Keys).before(Step::Play).run_if(outside_a_match()))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Drawing).run_if(outside_a_match()));
}

#[derive(Resource, Default)]
pub(super) struct IsOpen(pub bool);

/// While it is open, the screen behind hears no keys.
fn take_keys(mut is_open: ResMut<IsOpen>, mut keys: ResMut<Keys>) {
    let was_open = is_open.0;
    is_open.0 = (was_open ^ keys.pressed(Action::Help)) && !keys.pressed(Action::Back);
    if was_open {
        keys.presses.clear();
    }
}

fn draw(mut contexts: EguiContexts, mut is_open: ResMut<IsOpen>) -> Result {
    is_open.0 = is_open.0 && !show(contexts.ctx_mut()?, |ui| key_table(ui, &GUIDE));
    Ok(())
}

/// Says whether it was closed.
pub(super) fn show(ctx: &Context, controls: impl FnOnce(&mut Ui)) -> bool {
    let id = egui::Id::new("help");
    // Opened anew, it shows the controls again.
    let pass = ctx.cumulative_pass_nr();
    let kept = ctx.data(|data| data.get_temp::<(Reader, u64)>(id)).filter(|it| it.1 + 1 >= pass);
    let mut reader = kept.map_or_else(Reader::default, |it| it.0);
    let is_closed = widgets::dialog(ctx, "help", SIZE.x, |ui| {
        let bar = ui.horizontal(|ui| {
            for (is_open, label) in [(false, "Controls"), (true, "Rulebook")] {
                ui.selectable_value(
                    &mut reader.is_open,
                    is_open,
                    RichText::new(label).font(theme::bold(20.0)),
                );
            }
            reader.show_search(ui);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                widgets::main_button(ui, "Close", vec2(120.0, 34.0)).clicked()
            })
            .inner
        });
        ui.allocate_ui(SIZE, |ui| {
            ui.set_min_size(SIZE);
            if reader.is_open { reader.show(ui) } else { controls(ui) }
        });
        bar.inner
    });
    ctx.data_mut(|data| data.insert_temp(id, (reader, pass)));
    is_closed
}

pub(super) fn key_table(ui: &mut Ui, rows: &[(&str, &str)]) {
    egui::Grid::new("controls").spacing([24.0, 9.0]).min_row_height(18.0).show(ui, |ui| {
        for &(keys, effect) in rows {
            ui.label(RichText::new(spell(ui.ctx(), keys)).font(theme::bold(13.5)).color(theme::ACCENT));
            ui.label(spell(ui.ctx(), effect));
            ui.end_row();
        }
    });
}
