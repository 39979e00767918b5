//! The rivals, the ladder, and the drivers who came before.

use bevy_egui::egui::{self, RichText, Ui};

use super::CareerUi;
use crate::app::forms::{heading, note};
use crate::app::theme::{self, bold};
use crate::app::view::Bust;
use crate::career::League;
use crate::files::{sentence, title};

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_league(&mut self, ui: &mut Ui) {
        let (career, league) = (self.career, League::get());
        heading(ui, "The ladder");
        ui.horizontal(|ui| {
            for (index, division) in league.divisions.iter().enumerate() {
                let color = if index == career.division { theme::ACCENT } else { theme::QUIET };
                ui.colored_label(color, format!("{}  ›", sentence(&division.name))).on_hover_text(format!(
                    "Cars up to {}. Rent and crew cost {} a week.",
                    division.budget, division.upkeep
                ));
            }
            ui.weak("The final");
        });
        heading(ui, "Rivals");
        egui::Grid::new("rivals").striped(true).spacing([18.0, 8.0]).show(ui, |ui| {
            ["", "", "Drives", "Record", "Against you", ""].into_iter().for_each(|it| drop(ui.weak(it)));
            ui.end_row();
            for (place, (rival, standing)) in league.rivals.iter().zip(&career.rivals).enumerate() {
                let mutations: Vec<String> = rival.mutations().map(|it| it.title()).collect();
                Bust::of_rival(place, !mutations.is_empty()).add_to(ui, 46.0);
                ui.vertical(|ui| {
                    ui.set_width(330.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(&rival.name).font(bold(14.0)));
                    note(ui, &format!("{} {}", rival.about, mutations.join(", ")));
                });
                ui.label(title(rival.best_car(career.division())));
                [standing.record, standing.against_you]
                    .into_iter()
                    .for_each(|[wins, losses]| drop(ui.label(format!("{wins}–{losses}"))));
                ui.colored_label(theme::danger(), if standing.has_grudge { "Has a grudge" } else { "" })
                    .on_hover_text(
                        "You wrecked them. They shoot 1 better until they have beaten you, or had it out.",
                    );
                ui.end_row();
            }
        });
        if !career.forebears.is_empty() {
            heading(ui, "Before you");
            career.forebears.iter().for_each(|line| drop(ui.label(line)));
        }
    }
}
