//! The divisions with their champions, and the table of rivals.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::CareerUi;
use super::cards::{add_car, face_of, name_line};
use crate::app::flourish::GOLD;
use crate::app::forms::note;
use crate::app::theme::{self, bold};
use crate::app::view::{Mood, Portrait};
use crate::career::{League, Standing};
use crate::files::sentence;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_league(&mut self, ui: &mut Ui) {
        let (career, league) = (self.career, League::get());
        ui.columns(league.divisions.len(), |columns| {
            for (index, (ui, division)) in columns.iter_mut().zip(&league.divisions).enumerate() {
                let (champion, is_beaten) =
                    (league.champion(index), index < career.division || career.is_champion);
                ui.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let about = format!(
                        "{}\nCars up to {}. Rent and crew cost {} a week.",
                        champion.about, division.budget, division.upkeep
                    );
                    let face = Portrait::of_name(&champion.name).feeling(if is_beaten {
                        Mood::Hurt
                    } else {
                        Mood::Calm
                    });
                    face.add_to(ui, 72.0).on_hover_text(about);
                    name_line(
                        ui,
                        &sentence(&division.name),
                        if index == career.division { GOLD } else { theme::QUIET },
                    );
                    note(ui, &format!("{}{}", champion.name, if is_beaten { ", beaten" } else { "" }));
                });
            }
        });
        ui.separator();
        egui::Grid::new("rivals").striped(true).spacing([14.0, 6.0]).show(ui, |ui| {
            ["Points", "", "", "Drives", "Won and lost", "Remembers"]
                .into_iter()
                .for_each(|it| drop(ui.weak(it)));
            ui.end_row();
            let mut rows: Vec<Option<&Standing>> = career.table().into_iter().map(Some).collect();
            rows.insert(career.own_place(), None);
            for row in rows {
                let points = row.map_or(career.season.points, |it| it.points);
                ui.label(RichText::new(points.to_string()).font(theme::loud(22.0)));
                if let Some(standing) = row {
                    self.show_standing(ui, standing);
                } else {
                    face_of(&career.hero).add_to(ui, 56.0);
                    name_line(ui, &career.hero.character.name, theme::ACCENT);
                }
                ui.end_row();
            }
        });
    }

    fn show_standing(&self, ui: &mut Ui, standing: &Standing) {
        let (career, name, face) = (self.career, &standing.name, self.rival_s_face(&standing.name));
        let Some(rival) = League::rival(name) else { return };
        let lines = |ui: &mut Ui, width: f32, contents: &dyn Fn(&mut Ui)| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 1.0;
                contents(ui);
            });
        };
        face.add_to(ui, 56.0);
        lines(ui, 250.0, &|ui| {
            let form = ["  ↓ out of form", "", "  ↑ in form"][(standing.form.signum() + 1) as usize];
            name_line(ui, &format!("{name}{form}"), theme::TEXT);
            note(ui, &rival.about);
            let mutations: Vec<String> = rival.mutations().map(|it| it.title()).collect();
            ui.label(RichText::new(mutations.join(", ")).size(12.0).color(theme::POWER));
        });
        lines(ui, 96.0, &|ui| {
            add_car(
                ui,
                vec2(72.0, 38.0),
                rival.driving(rival.car(career.division())).vehicle(),
                face.color(),
            );
            note(ui, &rival.signature);
        });
        lines(ui, 110.0, &|ui| {
            let ([wins, losses], [theirs, yours]) = (standing.record, standing.against_you);
            ui.label(format!("{wins}–{losses}"));
            note(ui, &format!("{theirs}–{yours} against you"));
        });
        lines(ui, 250.0, &|ui| {
            if standing.has_grudge || career.is_the_nemesis(name) {
                let label = if career.is_the_nemesis(name) { "Your nemesis" } else { "Has a grudge" };
                ui.label(RichText::new(label).font(bold(13.0)).color(theme::danger()))
                    .on_hover_text("They shoot 1 better");
            }
            standing.memories.iter().rev().take(2).for_each(|it| note(ui, &it.describe()));
        });
    }
}
