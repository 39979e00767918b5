//! The press-to-join screen, which also teaches the layouts.

use bevy_egui::egui::{self, Context, RichText, Stroke, Ui};

use super::SideBySide;
use crate::app::keys::{Action, Layout, Legend, SHARED_GUIDE};
use crate::app::theme::{self, bold};
use crate::app::widgets::dialog;
use crate::replay::narration::name;
use crate::sim::Setup;

const WIDTH: f32 = 860.0;
const LAYOUTS: [Layout; 3] = [Layout::LeftKeys, Layout::RightKeys, Layout::Gamepad];

impl SideBySide {
    pub(in crate::app::live) fn show_joining(&self, ctx: &Context, setup: &Setup) {
        dialog(ctx, "join", WIDTH, |ui| {
            ui.heading("Press to join");
            let next = self.devices.iter().position(Option::is_none);
            ui.columns(self.devices.len(), |columns| {
                for ((seat, ui), car) in columns.iter_mut().enumerate().zip(setup.humans()) {
                    let (state, ink) = match self.devices[seat] {
                        Some(device) => (
                            format!(
                                "{} · {} leaves",
                                device.layout(),
                                Legend::of(ctx).label(device.layout(), Action::BackOut)
                            ),
                            theme::good(),
                        ),
                        None if next == Some(seat) => ("Press any of your keys".to_owned(), theme::caution()),
                        None => ("Waiting".to_owned(), theme::QUIET),
                    };
                    let color = theme::player_color(setup, car);
                    theme::panel().stroke(Stroke::new(1.5, color)).inner_margin(10).show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        let title = RichText::new(format!("{car} {}", name(setup, car))).font(bold(18.0));
                        ui.add(egui::Label::new(title.color(color)).truncate());
                        ui.label(RichText::new(state).color(ink));
                    });
                }
            });
            ui.add_space(6.0);
            show_layouts(ui);
            ui.add_space(6.0);
            let (advice, ink) = match next {
                None => ("Everyone is in. Press your Pause to start.", theme::good()),
                Some(_) => {
                    ("The keyboard seats two; more players need gamepads. [Esc] for the menu.", theme::QUIET)
                }
            };
            ui.label(RichText::new(crate::app::keys::spell(ui.ctx(), advice)).font(bold(16.0)).color(ink));
        });
    }
}

pub(crate) fn show_layouts(ui: &mut Ui) {
    egui::Grid::new("layouts").spacing([26.0, 5.0]).min_row_height(18.0).striped(true).show(ui, |ui| {
        ui.label("");
        for device in LAYOUTS {
            ui.weak(device.to_string());
        }
        ui.weak("With the modifier");
        ui.end_row();
        for (actions, plain, shifted) in SHARED_GUIDE {
            ui.label(plain);
            for device in LAYOUTS {
                let labels: Vec<String> =
                    actions.iter().map(|&action| Legend::of(ui.ctx()).label(device, action)).collect();
                ui.label(RichText::new(labels.join("  ")).font(bold(13.5)).color(theme::ACCENT));
            }
            ui.label(shifted);
            ui.end_row();
        }
    });
}
