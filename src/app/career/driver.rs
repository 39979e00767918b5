//! The driver's skills and gear.

use bevy_egui::egui::{self, RichText, Ui};

use super::{CareerUi, take};
use crate::app::forms::{heading, note};
use crate::app::theme;
use crate::career::Step;
use crate::character::Skill;
use crate::files::title;
use crate::garage::Gear;
use crate::garage::wording::counted;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_driver(&mut self, ui: &mut Ui) {
        let hero = &self.career.hero;
        ui.horizontal(|ui| {
            heading(ui, &format!("Skills, with {} to spend on any", counted(hero.points, "point")));
            if hero.novice.is_some() {
                self.button(ui, "Take them all back", Step::Unlearn);
            }
        });
        egui::Grid::new("skills").striped(true).min_col_width(40.0).spacing([14.0, 4.0]).show(ui, |ui| {
            for skill in Skill::all() {
                let (level, (price, points)) = (hero.character.level(skill), hero.tuition(skill));
                let color = if level.is_some() { theme::ACCENT } else { theme::TEXT };
                ui.colored_label(color, skill.to_string());
                ui.colored_label(color, level.map_or("–".to_owned(), |level| format!("+{level}")));
                let verb = if level.is_some() { "Raise" } else { "Learn" };
                let label = if points >= price {
                    format!("{verb} for {price}")
                } else {
                    format!("{verb}: {points} of {price}")
                };
                self.button(ui, &label, Step::Train(Some(skill)));
                note(ui, skill.about());
                ui.end_row();
            }
        });
        if hero.novice.is_none() {
            ui.add_space(12.0);
            self.show_terms(ui);
            ui.add_space(12.0);
            self.show_gear(ui);
            ui.add_space(12.0);
            let question = "Retire for good? An heir gets the money, the cars and the division, but not your skills, prestige or wins in it.";
            self.asking(ui, "Retire", Step::Succeed, Some(question.to_owned()));
        }
    }

    pub(super) fn show_terms(&mut self, ui: &mut Ui) {
        let mut on_foot = self.career.fights_on_foot();
        let can_choose = self.career.quote(&Step::FightOnFoot(!on_foot)).is_ok();
        if ui
            .add_enabled(can_choose, egui::Checkbox::new(&mut on_foot, "Drivers may fight on foot"))
            .changed()
        {
            self.commands.queue(take(Step::FightOnFoot(on_foot)));
        }
        note(
            ui,
            "Teleport, Flight, Super-Running and plastique need this. Nobody is then out until they are out cold or give up.",
        );
    }

    fn show_gear(&mut self, ui: &mut Ui) {
        let character = &self.career.hero.character;
        heading(ui, "Gear, which counts against the budget for your car");
        egui::Grid::new("gear").striped(true).spacing([14.0, 4.0]).show(ui, |ui| {
            for gear in Gear::all() {
                let owned: Vec<usize> = (0..character.gear.len())
                    .filter(|&it| character.gear[it].name() == gear.name())
                    .collect();
                let count = if owned.is_empty() { String::new() } else { format!(" ×{}", owned.len()) };
                let name = RichText::new(title(gear.name()) + &count).color(if owned.is_empty() {
                    theme::TEXT
                } else {
                    theme::ACCENT
                });
                ui.label(name);
                ui.horizontal(|ui| {
                    self.button(ui, "Buy", Step::BuyGear(gear));
                    owned
                        .first()
                        .into_iter()
                        .for_each(|&index| self.button(ui, "Sell", Step::SellGear(index)));
                });
                note(ui, &gear.about);
                ui.end_row();
            }
        });
    }
}
