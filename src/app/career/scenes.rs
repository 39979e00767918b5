//! The moments that have the whole screen.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, Rect, RichText, Ui, vec2};

use super::CareerUi;
use super::cards::{draw_car, face_of, shout, within};
use crate::app::flourish::{GOLD, confetti, cup};
use crate::app::theme::{self, Fade};
use crate::app::view::{Lens, Mood, Portrait};
use crate::career::{Occasion, Scene, Step};

const FACE: f32 = 270.0;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_scene(&mut self, ui: &mut Ui, rect: Rect, scene: &Scene) {
        let career = self.career;
        let (color, own_mood, rival_s_mood, label) = staging(scene.occasion);
        let stage = rect.center_top() + vec2(0.0, 215.0);
        let lens = Lens::around(ui.painter(), stage, 1.0);
        for ray in 0..12 {
            let rim = [0.0, 13.0].map(|it| crate::rules::Degrees(30.0 * ray as f32 + it).direction() * 700.0);
            lens.fan(Vec2::ZERO, rim, 700.0, color.faded(0.3));
        }
        lens.glow(Vec2::ZERO, 420.0, color.faded(0.35));

        let face = face_of(&career.hero);
        let face = if career.hero.fate.is_some() { face } else { face.feeling(own_mood) };
        let car = career.stable.first().filter(|_| scene.occasion == Occasion::FirstCar);
        let is_a_triumph = matches!(scene.occasion, Occasion::Promotion | Occasion::Title);
        let apart = vec2(if scene.rival.is_some() || car.is_some() { 220.0 } else { 0.0 }, 0.0);
        face.show(ui.painter(), Rect::from_center_size(stage - apart, vec2(FACE, FACE)));
        let beside = Rect::from_center_size(stage + apart, vec2(FACE, FACE));
        scene
            .rival
            .iter()
            .for_each(|it| Portrait::of_name(it).feeling(rival_s_mood).show(ui.painter(), beside));
        car.into_iter()
            .for_each(|it| draw_car(ui.painter(), beside.expand(90.0), it.vehicle(), theme::ACCENT));
        if is_a_triumph {
            cup(ui.painter(), stage, if scene.occasion == Occasion::Title { 170.0 } else { 110.0 });
            confetti(ui.ctx(), career.now.week().into(), face.color());
        } else if scene.occasion == Occasion::Nemesis {
            ui.painter().text(stage, egui::Align2::CENTER_CENTER, "VS", theme::loud(64.0), theme::TEXT);
        }

        let words = Rect::from_center_size(rect.center(), vec2(760.0, rect.height()))
            .with_min_y(stage.y + FACE / 2.0 + 22.0);
        within(ui, words).vertical_centered(|ui| {
            shout(ui, &scene.heading, 38.0, color.lerp_to_gamma(theme::TEXT, 0.3));
            ui.label(RichText::new(&scene.text).size(17.0));
            ui.add_space(16.0);
            self.onward(ui, label, Step::MoveOn);
        });
    }
}

/// Its color, how the player and a rival take it, and its button.
fn staging(occasion: Occasion) -> (Color32, Mood, Mood, &'static str) {
    match occasion {
        Occasion::FirstCar => (theme::ACCENT, Mood::Smug, Mood::Calm, "Find it some parts"),
        Occasion::Nemesis => (theme::danger(), Mood::Angry, Mood::Angry, "Let them come"),
        Occasion::Mutation => (theme::POWER, Mood::Calm, Mood::Calm, "Get used to it"),
        Occasion::Hospital => (theme::danger(), Mood::Hurt, Mood::Smug, "Continue"),
        Occasion::Death => (theme::QUIET, Mood::Dead, Mood::Calm, "Continue"),
        Occasion::Heir => (theme::ACCENT, Mood::Angry, Mood::Calm, "Take them"),
        Occasion::SeasonLost => (theme::QUIET, Mood::Angry, Mood::Smug, "Go round again"),
        Occasion::Promotion | Occasion::Title => (GOLD, Mood::Smug, Mood::Hurt, "Continue"),
        Occasion::Luck => (theme::good(), Mood::Calm, Mood::Angry, "Drive on"),
        Occasion::Mishap => (theme::caution(), Mood::Angry, Mood::Smug, "Drive on"),
    }
}
