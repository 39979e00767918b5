//! The character screen: the player's own and the stock ones.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::backdrop::Behind;
use super::character_sheet::sheet;
use crate::app::keys::{Action, Keys};
use crate::app::widgets::{button, dialog, main_button};
use crate::app::{Drawing, Player, Screen};
use crate::character::Character;
use crate::files::{Shelf, Source};
use crate::store::{self, Home};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Characters), |mut player: ResMut<Player>, mut commands: Commands| {
        commands.insert_resource(Roster::read(&mut player));
    })
    .add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::Characters)),
    );
}

/// The player's own characters, and then the stock ones.
#[derive(Resource)]
struct Roster {
    people: Vec<(Character, Option<PathBuf>)>,
    chosen: usize,
    is_deleting: bool,
    shows_gear: bool,
}

impl Roster {
    fn read(player: &mut Player) -> Self {
        let files = player.home.as_ref().map(Home::characters).unwrap_or_default();
        let read = |file: PathBuf| {
            Some((player.report(Source::read(&file).and_then(|it| Character::read(&it)))?, Some(file)))
        };
        let stock = Shelf::Characters
            .all()
            .into_iter()
            .filter_map(|(_, source)| Some((Character::read(&source).ok()?, None)));
        Self {
            people: files.into_iter().filter_map(read).chain(stock).collect(),
            chosen: 0,
            is_deleting: false,
            shows_gear: false,
        }
    }

    fn adopt(&mut self, character: Character, player: &mut Player) {
        if let Some(file) =
            player.home.clone().and_then(|home| player.report(home.save_character(&character, None)))
        {
            self.people.insert(0, (character, Some(file)));
            self.chosen = 0;
        }
    }

    /// The player's own save themselves with every change.
    fn show_chosen(&mut self, ui: &mut Ui, player: &mut Player) {
        let (character, file) = &mut self.people[self.chosen];
        let before = character.clone();
        sheet(ui, character, file.is_some(), &mut self.shows_gear);
        if let (Some(home), Some(file), true) = (player.home.clone(), file, *character != before) {
            *file = player.report(home.save_character(character, Some(file))).unwrap_or(file.clone());
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, player: &mut Player) {
        let ((character, file), size) = (self.people[self.chosen].clone(), vec2(150.0, 36.0));
        if main_button(ui, "New character", size).clicked() {
            self.adopt(Character { name: "New driver".to_owned(), ..Character::default() }, player);
        } else if button(ui, "Copy and edit", size).clicked() {
            self.adopt(Character { name: format!("My {}", character.name), ..character }, player);
        } else if let Some(file) = file
            && button(ui, if self.is_deleting { "Really delete?" } else { "Delete" }, size).clicked()
            && std::mem::replace(&mut self.is_deleting, true)
        {
            player.report(store::delete(&file));
            *self = Self::read(player);
        }
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut roster: ResMut<Roster>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    dialog(contexts.ctx_mut()?, "characters", 1100.0, |ui| {
        ui.heading("Characters");
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.spacing_mut().button_padding.y = 4.0;
        ui.horizontal_top(|ui| {
            let list = egui::ScrollArea::vertical()
                .max_height(510.0)
                .min_scrolled_height(510.0)
                .auto_shrink([true, false]);
            list.show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.set_width(170.0);
                    for index in 0..roster.people.len() {
                        let (character, file) = &roster.people[index];
                        let entry =
                            egui::Button::selectable(roster.chosen == index, &character.name).truncate();
                        let entry =
                            entry.right_text(RichText::new(if file.is_some() { "" } else { "stock" }).weak());
                        if ui.add(entry.min_size(vec2(164.0, 0.0))).clicked() {
                            (roster.chosen, roster.is_deleting) = (index, false);
                        }
                    }
                });
            });
            ui.vertical(|ui| roster.show_chosen(ui, &mut player));
        });
        ui.horizontal(|ui| {
            if button(ui, "Back", vec2(120.0, 36.0)).clicked() || keys.pressed(Action::Back) {
                commands.set_state(Screen::Menu);
            }
            roster.show_buttons(ui, &mut player);
        });
    });
    Ok(())
}
