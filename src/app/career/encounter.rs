//! What is met on the road, and the choices that it leaves.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, Rect, RichText, Ui, vec2};

use super::cards::{draw_car, shout, within};
use super::{CareerUi, take};
use crate::app::forms::note;
use crate::app::theme;
use crate::app::view::Lens;
use crate::app::view::picture::{Layer, Model, Stamp};
use crate::career::{Encounter, Step};
use crate::files::sentence;
use crate::rules::{Degrees, Dice, Pose};

const SCENERY: [&str; 6] = ["cactus", "bush", "cactus", "weeds", "tires", "bush"];

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_encounter(&mut self, ui: &mut Ui, encounter: &Encounter) {
        let career = self.career;
        let (road, rest) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + 176.0);
        self.draw_the_road(ui, road);
        if let Some(rival) = career.rival_in(encounter) {
            let place = Rect::from_center_size(road.right_center() - vec2(200.0, 0.0), vec2(150.0, 150.0));
            self.rival_s_face(rival).show(ui.painter(), place);
        }
        let mut ui = within(ui, rest.shrink2(vec2(110.0, 14.0)));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.weak(format!("On the road to {}", career.town().name));
        shout(&mut ui, &encounter.name, 30.0, theme::TEXT);
        ui.label(RichText::new(career.telling(encounter)).size(16.0));
        ui.add_space(10.0);
        for (index, choice) in encounter.choices.iter().enumerate() {
            let odds = choice.skill.zip(career.check(choice)).map(|(skill, check)| {
                let level =
                    career.hero.character.level(skill).map_or("untrained".to_owned(), |it| format!("+{it}"));
                format!("{skill}, {level}: {}", check.chance())
            });
            let refusal = career.quote(&Step::Answer(index)).err().map(|it| it.to_string());
            let line = egui::Button::new(RichText::new(&choice.label).size(16.0)).right_text(
                RichText::new(refusal.clone().or(odds).unwrap_or_default()).color(theme::caution()),
            );
            if ui.add_enabled(refusal.is_none(), line.min_size(vec2(ui.available_width(), 38.0))).clicked() {
                self.commands.queue(take(Step::Answer(index)));
            }
            let stakes = |upshot| career.stakes(upshot).unwrap_or("no gain and no loss".to_owned());
            let good = stakes(&choice.good);
            let both =
                choice.bad.as_ref().map(|bad| format!("If it works: {good}. If not: {}.", stakes(bad)));
            note(&mut ui, &both.unwrap_or(sentence(&good)));
            ui.add_space(6.0);
        }
    }

    /// A stretch that is different each week, with the player's car pulled up on it.
    fn draw_the_road(&self, ui: &Ui, rect: Rect) {
        let lens = Lens::around(&ui.painter_at(rect), rect.center(), rect.height() / 2.4);
        let half = Vec2::new(rect.width(), rect.height()) / lens.scale / 2.0;
        for (wide, color) in [(half.y, [122, 92, 60]), (0.64, [92, 72, 52]), (0.56, [48, 48, 54])] {
            let [red, green, blue] = color;
            lens.painter.rect_filled(
                lens.rect(Vec2::ZERO, half.with_y(wide)),
                0,
                Color32::from_rgb(red, green, blue),
            );
        }
        for dash in -7..7 {
            lens.line(
                Vec2::X * dash as f32,
                Vec2::X * (dash as f32 + 0.5),
                0.04,
                Color32::from_rgb(214, 180, 80),
            );
        }
        let mut dice = Dice::seeded(self.career.now.week().into());
        lens.portrait(half, |picture| {
            for along in -8..=8 {
                let across = (0.8 + 0.05 * dice.face(6) as f32) * [1.0, -1.0][dice.pick(2)];
                let pose =
                    Pose::new(Vec2::new(0.75 * along as f32, across), Degrees(10.0 * dice.face(36) as f32));
                let stamp = Stamp::new(Layer::Props, pose, Color32::from_rgb(92, 124, 60).into()).sized(0.55);
                let model = Model::named(SCENERY[dice.pick(SCENERY.len())]);
                picture.cast_shadow(model, stamp, 1.0);
                picture.stamp(model, stamp);
            }
        });
        let place = Vec2::new(-2.0, -0.26);
        if let Some(car) = self.career.stable.first() {
            let beam = [0.7, 0.0, -0.7].map(|it| place + Vec2::new(3.6, it));
            lens.fan(place + Vec2::X * 0.4, beam, 3.2, theme::Fade::faded(theme::COACH, 0.6));
            draw_car(&lens.painter, lens.rect(place, Vec2::new(0.65, 0.4)), car.vehicle(), theme::ACCENT);
        }
    }
}
