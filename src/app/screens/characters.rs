//! The character screen: skills, powers, endurance and aim.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::backdrop::Behind;
use crate::app::forms::{heading, note, row, stepper};
use crate::app::keys::{Action, Keys};
use crate::app::widgets::{button, dialog, main_button};
use crate::app::{Drawing, Player, Screen, theme};
use crate::character::{Ability, Character, Mutant};
use crate::files::{Shelf, Source};
use crate::rules::Points;
use crate::store::{self, Home};

/// As at creation (POW-02).
const HIGHEST_LEVEL: i32 = 3;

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
        ui.add_enabled_ui(file.is_some(), |ui| sheet(ui, character));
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

fn sheet(ui: &mut Ui, character: &mut Character) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(320.0);
            ui.add(
                egui::TextEdit::singleline(&mut character.name).char_limit(24).margin(6).hint_text("Name"),
            );
            ui.add(
                egui::TextEdit::singleline(&mut character.about)
                    .char_limit(120)
                    .margin(6)
                    .hint_text("Description"),
            );
            skills(ui, character);
            for problem in character.problems() {
                ui.colored_label(theme::DANGER, problem);
            }
        });
        ui.add_space(12.0);
        if let Some(mutant) = &mut character.mutant {
            ui.vertical(|ui| powers(ui, mutant));
        }
    });
}

fn skills(ui: &mut Ui, character: &mut Character) {
    let skills = &mut character.skills;
    for (name, level, about) in [
        ("Driver", &mut skills.driver, "Grip comes back faster, and crashes are milder."),
        ("Gunner", &mut skills.gunner, "Added to every shot with the car's weapons."),
        ("Handgunner", &mut skills.handgunner, "Added to every weapon power."),
    ] {
        let mut shown = level.unwrap_or(-1);
        row(ui, name, |ui| stepper(ui, &mut shown, 0..=HIGHEST_LEVEL, 1));
        *level = (shown >= 0).then_some(shown);
        note(ui, about);
    }
    let mut is_mutant = character.mutant.is_some();
    if ui.checkbox(&mut is_mutant, "Mutant").changed() {
        character.mutant = is_mutant.then(Mutant::default);
    }
    let cut = character.budget_cut();
    if let Some(mutant) = &mut character.mutant {
        row(ui, "Skill points", |ui| {
            stepper(ui, &mut mutant.points, 10..=10 * (HIGHEST_LEVEL as u32 + 1), 5)
        });
        note(
            ui,
            &format!(
                "Mutant +{}. Every 5 points is a pick. It takes {cut} off a division's budget for the car.",
                mutant.level()
            ),
        );
        row(ui, "More endurance", |ui| stepper(ui, &mut mutant.endurance_picks, 0..=8, 1));
        note(ui, &format!("Each pick adds 6. Endurance: {}.", mutant.most_endurance()));
    }
}

fn powers(ui: &mut Ui, mutant: &mut Mutant) {
    let (made, earned) = mutant.picks();
    heading(ui, &format!("Powers: {made} of {earned} picks made"));
    for power in Ability::ALL {
        let mut is_owned = mutant.powers.contains(&power);
        ui.horizontal(|ui| {
            if ui.checkbox(&mut is_owned, power.to_string()).changed() {
                mutant.powers.retain(|&owned| owned != power);
                mutant.aim.retain(|&aimed| aimed != power);
                mutant.powers.extend(is_owned.then_some(power));
                if power == Ability::Armor {
                    mutant.armor = Points(is_owned.into());
                }
            }
            if power != Ability::Armor {
                ui.weak(format!(
                    "{} endurance{}",
                    power.cost(1),
                    if power.strongest() > 1 { " and up" } else { "" }
                ));
            }
            if is_owned && power == Ability::Armor {
                stepper(ui, &mut mutant.armor.0, 1..=12, 1);
            } else if is_owned && power.to_hit().is_some() {
                let mut aim = mutant.aim_with(power);
                stepper(ui, &mut aim, 0..=6, 1);
                ui.label("picks of +1 to hit");
                if aim != mutant.aim_with(power) {
                    mutant.aim.retain(|&aimed| aimed != power);
                    mutant.aim.extend((0..aim).map(|_| power));
                }
            }
        });
        note(ui, power.about());
    }
}
