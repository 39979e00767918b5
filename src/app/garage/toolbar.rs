//! The row along the top of the garage: the name, the rules, undo, saving and test drives.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers, Ui, vec2};

use super::Garage;
use super::car_picker::{CarPicker, Purpose};
use super::sharing::Sharing;
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Origin, Screen};
use crate::app::widgets::main_button;
use crate::files::sentence;
use crate::rules::RuleSet;
use crate::runner::{Trial, trial};

const LONGEST_NAME: usize = 40;

impl Garage {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui, player: &mut Player, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 10.0;
            ui.spacing_mut().item_spacing.x = 6.0;
            if ui.button(if self.career_build.is_some() { "‹ Career" } else { "‹ Menu" }).clicked() {
                self.leave(commands);
            }
            let name = egui::TextEdit::singleline(&mut self.draft.design.name).char_limit(LONGEST_NAME);
            ui.add(name.hint_text("Name").desired_width(190.0).margin(6));
            let has_a_choice = self.career_build.is_none();
            self.show_buy_button(ui, commands);
            for (label, rules) in RuleSet::NAMED.into_iter().filter(|_| has_a_choice) {
                let is_chosen = self.draft.design.rules == rules;
                if ui.selectable_label(is_chosen, sentence(label)).clicked() && !is_chosen {
                    player.report(self.draft.change_rules(rules));
                    self.part_picker = None;
                }
            }
            ui.separator();
            for (label, purpose) in [("New or open", Purpose::Open), ("Compare", Purpose::Compare)] {
                if ui.button(label).clicked() {
                    self.car_picker =
                        Some(CarPicker::new(purpose, player.home.as_ref(), self.draft.design.rules));
                }
            }
            self.show_undo(ui);
            let is_saved = self.draft.file.is_some() && !self.draft.has_changes();
            let save = ui.add_enabled(!is_saved, egui::Button::new(if is_saved { "Saved" } else { "Save" }));
            if let Some(home) = player.home.clone().filter(|_| save.clicked() || is_pressed(ui, Key::S)) {
                player.report(self.draft.save(&home));
            }
            if ui.button("Share").on_hover_text("Send this car to a friend").clicked() {
                self.sharing = Some(Sharing::of(&self.draft.design));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.show_trials(ui, player, commands)
            });
        });
    }

    fn show_undo(&mut self, ui: &mut Ui) {
        let steps = [("Undo", Key::Z, true), ("Redo", Key::Y, false)];
        for ((label, key, back), is_possible) in steps.into_iter().zip(self.draft.history()) {
            let button = ui
                .add_enabled(is_possible, egui::Button::new(label))
                .on_hover_text(format!("Ctrl + {key:?}"));
            if button.clicked() || (!ui.ctx().egui_wants_keyboard_input() && is_pressed(ui, key)) {
                self.draft.step(back);
                self.part_picker = None;
            }
        }
    }

    fn show_trials(&mut self, ui: &mut Ui, player: &mut Player, commands: &mut Commands) {
        let sheet = &self.draft.sheet;
        ui.add_enabled_ui(sheet.problems.is_empty(), |ui| {
            let drive =
                main_button(ui, "Test drive", vec2(120.0, 29.0)).on_hover_text("Against a parked target");
            let fight =
                ui.button("Fight").on_hover_text("Against a veteran in the stock car nearest in price");
            for (button, kind) in [(drive, Trial::Target), (fight, Trial::Fight)] {
                if button.on_disabled_hover_text("Only a legal car can be driven").clicked()
                    && let Some(setup) =
                        player.report(trial(&sheet.vehicle, self.draft.design.rules, kind, rand::random()))
                {
                    commands.insert_resource(Origin(Screen::Garage));
                    commands.queue(Route::play(setup, None));
                }
            }
        });
    }
}

fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key)))
}
