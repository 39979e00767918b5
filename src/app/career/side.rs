//! The panel beside every tab: the driver, the car, the sponsor and the news.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::cards::{add_car, face_of, name_line};
use super::{CareerUi, Tab, take};
use crate::app::forms::{heading, note};
use crate::app::theme::{self, bold};
use crate::app::widgets::main_button;
use crate::career::{DOSES_TO_MUTATE, Step};
use crate::character::Attribute;
use crate::rules::Points;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_side(&mut self, ui: &mut Ui) {
        let (career, hero) = (self.career, &self.career.hero);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (4.0, 20.0);
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        if hero.novice.is_some() {
            face_of(hero).add_to(ui, 120.0);
            return self.show_novice(ui);
        }
        ui.horizontal_top(|ui| {
            face_of(hero).add_to(ui, 104.0);
            ui.vertical(|ui| {
                ui.add(egui::Label::new(RichText::new(&hero.character.name).font(theme::loud(if hero.character.name.chars().count() > 11 { 15.0 } else { 22.0 }))).truncate());
                let [wins, losses] = hero.record;
                note(ui, &format!("Won {wins}, lost {losses} · kills {}", hero.kills));
                let worth = format!(
                    "Prizes +{}%, cars and repairs −{}%. Prestige pays from 10, and cuts prices at 15 and 25.",
                    career.prize_bonus(),
                    career.discount()
                );
                let standing = format!("Level {} · prestige {}", hero.level(), hero.prestige);
                ui.label(RichText::new(standing).size(12.0).weak()).on_hover_text(worth);
                hero.knack.map(|it| ui.label(RichText::new(it.to_string()).size(12.0).color(theme::ACCENT)));
            });
        });
        self.show_health(ui);
        if let Some(car) = career.stable.get(self.memo.choices.car) {
            ui.separator();
            ui.horizontal_top(|ui| {
                add_car(ui, vec2(104.0, 64.0), car.vehicle(), theme::ACCENT);
                ui.vertical(|ui| {
                    let (state, color) = super::cars::state_of(career, car);
                    name_line(ui, &car.vehicle().name, theme::TEXT);
                    ui.colored_label(color, state);
                    self.show_mending(ui, self.memo.choices.car);
                });
            });
        }
        if let Some(deal) = &career.deal {
            ui.separator();
            self.show_deal(ui, deal);
        }
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_news(ui, 13.0));
    }

    fn show_novice(&mut self, ui: &mut Ui) {
        let hero = &self.career.hero;
        heading(ui, if self.career.forebears.is_empty() { "Your driver" } else { "Your heir" });
        let mut name = hero.character.name.clone();
        if ui
            .add(
                egui::TextEdit::singleline(&mut name)
                    .char_limit(24)
                    .margin(8)
                    .hint_text("Name")
                    .font(bold(18.0)),
            )
            .changed()
        {
            name.retain(|letter| !letter.is_control());
            self.commands.queue(take(Step::Rename(name)));
        }
        for attribute in Attribute::ALL {
            ui.label(format!("{attribute} {}", hero.attributes()[attribute]))
                .on_hover_text(attribute.about());
        }
        ui.separator();
        ui.label(format!("Skill points to spend: {}", hero.points));
        let has_more = hero.novice.as_ref().is_some_and(|it| it.budget.is_some())
            || !hero.character.mutations.is_empty();
        let unspent = hero.novice.as_ref().filter(|it| it.budget.is_some()).map(|it| it.points_left());
        if let Some(points) = unspent {
            ui.label(format!("Mutation points to spend: {points}"));
        }
        let begin = if unspent > Some(0.0) { "Begin, and give up the rest" } else { "Begin" };
        note(ui, "Skill points keep. Mutation points are now or never.");
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let size = vec2(ui.available_width(), 44.0);
            if *self.tab == Tab::Skills && has_more {
                *self.tab = if main_button(ui, "On to mutations", size).clicked() {
                    Tab::Mutations
                } else {
                    *self.tab
                };
            } else if ui
                .add_enabled_ui(self.career.quote(&Step::Debut).is_ok(), |ui| main_button(ui, begin, size))
                .inner
                .clicked()
            {
                self.commands.queue(take(Step::Debut));
            }
        });
    }

    fn show_health(&mut self, ui: &mut Ui) {
        let (career, hero) = (self.career, &self.career.hero);
        let whole = career.whole_again().week();
        let (state, color) = match hero.ailing.wounds {
            _ if hero.fate.is_some() => ("Dead".to_owned(), theme::danger()),
            Points(2..) => (format!("In hospital; whole in week {whole}"), theme::danger()),
            _ if hero.fitness().is_err() => ("Out cold from strain".to_owned(), theme::danger()),
            Points(1) => (format!("Wounded, at −2, until week {whole}"), theme::caution()),
            _ => ("Fit".to_owned(), theme::good()),
        };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(color, state);
            ui.weak(format!("{} hit points", hero.hit_points()))
                .on_hover_text("Strain and sickness take them. One comes back each day.");
            if let Some((left, mutant)) = hero.endurance().zip(hero.character.mutant.as_ref()) {
                ui.weak(format!("endurance {left} of {}", mutant.most_endurance()))
                    .on_hover_text("One comes back each hour");
            }
            if !hero.doses.is_empty() {
                ui.colored_label(theme::FALLOUT, format!("doses {} of {DOSES_TO_MUTATE}", hero.doses.len()));
            }
        });
        if hero.ailing.wounds.any() && hero.fate.is_none() {
            let question = "The surgeon closes one wound today. It counts as a dose of radiation, and five of those mutate you.";
            self.asking(ui, "Back-street surgeon", Step::PatchUp, Some(question.to_owned()));
        }
        if hero.has_cancer && hero.fate.is_none() {
            ui.horizontal(|ui| {
                ui.colored_label(theme::danger(), "Cancer");
                self.button(ui, "Have it cured", Step::Cure);
            });
        }
    }
}
