//! A career's story, while it is told and once it is over.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::CareerUi;
use super::cards::{add_car, face_of, shout};
use crate::app::flourish::GOLD;
use crate::app::forms::note;
use crate::app::theme;
use crate::app::view::{Mood, Portrait};
use crate::career::{Career, Step};

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_story(&mut self, ui: &mut Ui) {
        show_summary(ui, self.career);
        if self.career.is_over() {
            note(ui, "This story is in the hall of fame, under Career in the menu.");
        } else {
            let question = "End this career for good? Its story goes to the hall of fame.";
            self.asking(ui, "Hang up the keys", Step::GiveUp, Some(question.to_owned()));
        }
        ui.separator();
        show_chapters(ui, self.career);
    }
}

/// Its driver, its car and its rival.
pub(super) fn show_summary(ui: &mut Ui, career: &Career) {
    let (hero, [wins, losses]) = (&career.hero, career.hero.record);
    ui.horizontal(|ui| {
        let face = face_of(hero);
        (if career.is_champion { face.feeling(Mood::Smug) } else { face }).add_to(ui, 92.0);
        ui.vertical(|ui| {
            ui.set_width(350.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            shout(ui, &hero.character.name, 24.0, if career.is_champion { GOLD } else { theme::TEXT });
            let rank = if career.is_champion {
                "Champion".to_owned()
            } else {
                format!("In {}", career.division().name)
            };
            ui.label(format!(
                "{rank}, week {}: won {wins}, lost {losses}, wrecked {}",
                career.now.week(),
                hero.kills
            ));
            career.forebears.iter().for_each(|line| note(ui, line));
        });
        if let Some(car) = career.stable.first() {
            ui.vertical(|ui| {
                add_car(ui, vec2(116.0, 66.0), car.vehicle(), theme::ACCENT);
                note(ui, &car.vehicle().name);
            });
        }
        if let Some(name) = &career.nemesis {
            ui.vertical(|ui| {
                Portrait::of_name(name).feeling(Mood::Angry).add_to(ui, 66.0);
                note(ui, &format!("{name}, nemesis"));
            });
        }
    });
}

pub(super) fn show_chapters(ui: &mut Ui, career: &Career) {
    ui.spacing_mut().interact_size.y = 16.0;
    for week in career.story.chunk_by(|a, b| a.week == b.week) {
        ui.horizontal_top(|ui| {
            ui.add_sized(
                [70.0, 17.0],
                egui::Label::new(RichText::new(format!("Week {}", week[0].week)).color(theme::ACCENT)),
            );
            ui.add(
                egui::Label::new(week.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n"))
                    .wrap(),
            );
        });
    }
}
