//! The dice garage: one Burning Rubber car, as a form.

use bevy_egui::egui::{self, RichText, Sense, Ui, vec2};

use super::roster::{Sheet, name_fields};
use crate::app::forms::{heading, note, remover, row, stepper};
use crate::app::state::Screen;
use crate::app::view::Lens;
use crate::app::view::vehicles::Looks;
use crate::app::{theme, widgets};
use crate::files::{FileError, Shelf, Source, sentence, title};
use crate::garage::DiceCar;
use crate::garage::dice_car::{Component, Kind};
use crate::rules::rubber::{Color, Settings};
use crate::rules::{Degrees, Face};
use crate::store::{Home, OwnFile};

impl Sheet for DiceCar {
    const SCREEN: Screen = Screen::DiceGarage;
    const STOCK: Shelf = Shelf::DiceCars;
    const HEADING: &str = "Dice garage: cars for Burning Rubber";
    const NEW: &str = "New car";
    /// The kind of race that cars are being judged for.
    type Tabs = Settings;

    fn read(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn files(home: &Home) -> Vec<OwnFile> {
        home.dice_cars()
    }

    fn save(&self, home: &Home, file: Option<&OwnFile>) -> Result<OwnFile, FileError> {
        home.save_dice_car(self, file)
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn show(&mut self, ui: &mut Ui, can_edit: bool, settings: &mut Settings) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(330.0);
                ui.add_enabled_ui(can_edit, |ui| chassis(ui, self, *settings));
            });
            ui.add_space(12.0);
            ui.vertical(|ui| {
                figures(ui, self, settings);
                ui.add_enabled_ui(can_edit, |ui| components(ui, self));
            });
        });
    }
}

fn chassis(ui: &mut Ui, car: &mut DiceCar, settings: Settings) {
    name_fields(ui, &mut car.name, &mut car.about);
    if ui
        .checkbox(&mut car.is_motorcycle, "Motorcycle")
        .on_hover_text("Two more dice, for two fewer wheels")
        .changed()
    {
        car.armored_wheels.clear();
    }
    let choose = |ui: &mut Ui, value: &mut Color, other: Color| {
        [other, Color::Red].map(|color| ui.selectable_value(value, color, sentence(color)))
    };
    row(ui, "Driver's d8", |ui| choose(ui, &mut car.driver, Color::Yellow));
    for number in 0..usize::from(settings.rockets) {
        let mut color = car.rockets.get(number).copied().unwrap_or(Color::Green);
        if row(ui, &format!("Rocket {}", number + 1), |ui| choose(ui, &mut color, Color::Green))
            .iter()
            .any(egui::Response::changed)
        {
            car.rockets.resize(car.rockets.len().max(number + 1), Color::Green);
            car.rockets[number] = color;
        }
    }
    heading(ui, "Armor: two dots a die");
    for face in Face::ALL {
        row(ui, &sentence(face), |ui| stepper(ui, &mut car.armor[face].0, 0..=DiceCar::MOST_DOTS.into(), 1));
    }
    ui.horizontal_wrapped(|ui| {
        for (name, corner) in car.wheels() {
            let mut is_armored = car.armored_wheels.contains(&corner);
            if ui.checkbox(&mut is_armored, sentence(format!("{name} wheel"))).changed() {
                car.armored_wheels.retain(|&other| other != corner);
                car.armored_wheels.extend(is_armored.then_some(corner));
            }
        }
    });
}

fn figures(ui: &mut Ui, car: &DiceCar, race: &mut Settings) {
    let settings = *race;
    let (vehicle, cost, budget) = (car.vehicle(settings), car.cost(), car.budget(settings));
    ui.horizontal(|ui| {
        let (picture, _) = ui.allocate_exact_size(vec2(150.0, 84.0), Sense::hover());
        let lens = Lens::around(ui.painter(), picture.center(), 110.0);
        Looks::new(&vehicle, None, theme::ACCENT).show(&lens, Degrees::ZERO, None);
        ui.vertical(|ui| {
            ui.label(
                RichText::new(format!(
                    "Dice: {} · top speed {}",
                    crate::garage::wording::of_limit(cost, budget),
                    vehicle.top_speed.tens()
                ))
                .font(theme::bold(18.0)),
            );
            let (bar, _) = ui.allocate_exact_size(vec2(280.0, 10.0), Sense::hover());
            widgets::bar(
                ui.painter(),
                bar,
                cost as f32 / budget as f32,
                if cost > budget { theme::danger() } else { theme::good() },
            );
            note(ui, "An unspent die is a Green that cannot be lost.");
        });
        ui.vertical(|ui| rubber_settings(ui, race));
    });
    // Always one line, so that the buttons under it stay put.
    ui.add(
        egui::Label::new(
            RichText::new(format!("{} ", car.problems(settings).join(" "))).color(theme::danger()),
        )
        .truncate(),
    );
}

fn components(ui: &mut Ui, car: &mut DiceCar) {
    let can_add = car.components.len() < DiceCar::MOST_COMPONENTS;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for part in Kind::ALL.map(Component::new) {
            let label = format!("+ {} ({})", title(&part.kind.to_string()), part.cost());
            if ui
                .add_enabled(can_add, egui::Button::new(RichText::new(label).size(12.5)))
                .on_hover_text(part.kind.about())
                .clicked()
            {
                car.components.push(part);
            }
        }
    });
    egui::ScrollArea::vertical().id_salt("components").max_height(290.0).min_scrolled_height(290.0).show(
        ui,
        |ui| {
            let mut number = 0;
            car.components.retain_mut(|part| {
                number += 1;
                !row(ui, &title(&part.kind.to_string()), |ui| component(ui, part, number))
            });
        },
    );
}

/// Says whether it is to be taken off.
fn component(ui: &mut Ui, part: &mut Component, number: usize) -> bool {
    let is_removed = remover(ui);
    egui::ComboBox::new(("side", number), "").width(96.0).selected_text(sentence(part.place())).show_ui(
        ui,
        |ui| {
            for face in part.kind.places() {
                let label = sentence(Component { face, ..*part }.place());
                ui.selectable_value(&mut part.face, face, label);
            }
        },
    );
    if part.kind.can_be_upgraded() || part.is_d8 {
        ui.checkbox(&mut part.is_d8, "d8")
            .on_hover_text("Three dice buy one d8, which its first hit turns into two d6");
    }
    if part.kind == Kind::Gun {
        let mut best = -part.range;
        ui.label("  best at range");
        stepper(ui, &mut best, 0..=*Component::RANGES.end(), 1);
        part.range = -best;
    }
    is_removed
}

/// The numbers that every car in a race is built to.
pub(super) fn rubber_settings(ui: &mut Ui, Settings { dice, rockets, .. }: &mut Settings) {
    row(ui, "Dice per car", |ui| stepper(ui, dice, Settings::default().dice..=Settings::MOST_DICE, 1));
    row(ui, "Rockets per car", |ui| stepper(ui, rockets, 0..=Settings::MOST_ROCKETS, 1));
}
