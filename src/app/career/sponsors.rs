//! Choosing a season's sponsor, and how the deal stands.

use bevy_egui::egui::{Align, Layout, RichText, Ui, vec2};

use super::cards::{card, columns, name_line, shout, within};
use super::{CareerUi, take};
use crate::app::flourish::GOLD;
use crate::app::forms::note;
use crate::app::theme::{self, bold};
use crate::app::widgets::main_button;
use crate::career::{Deal, Step, TIMES_FOR_THE_PRIZE};

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_suitors(&mut self, ui: &mut Ui) {
        let (career, rect) = (self.career, ui.max_rect().shrink2(vec2(16.0, 56.0)));
        let (top, cards) = rect.split_top_bottom_at_y(rect.top() + 106.0);
        within(ui, top).vertical_centered(|ui| {
            shout(ui, "Whose name goes on your door?", 32.0, theme::TEXT);
            ui.weak("One sponsor for the season. They pay after each event in which you drive their way, win or lose.");
            if let Some(car) = career.stable.first().map(|it| it.vehicle()) {
                let (name, pickup) = (&car.name, car.acceleration.as_mph());
                ui.label(format!("{name} gains {pickup} mph a second, and carries: {}.", super::cards::guns(career.stable[0].design())));
            }
        });
        for (index, place) in columns(cards, career.suitors.len(), 300.0).enumerate() {
            let (deal, color) = (
                &career.suitors[index],
                theme::paint(crate::sim::Paint(career.suitors[index].sponsor().place() as u8 + 1)),
            );
            let (sponsor, mut inside) = (deal.sponsor(), card(ui, place));
            let (decal, words) = inside.max_rect().split_top_bottom_at_y(place.top() + 96.0);
            ui.painter().add(crate::app::widgets::slanted(decal, color, (3.0, theme::TEXT).into()));
            crate::app::widgets::fitted(
                ui.painter(),
                decal.center(),
                bevy_egui::egui::Align2::CENTER_CENTER,
                &sponsor.name,
                theme::loud(21.0),
                theme::NIGHT,
                decal.width(),
            );
            let mut ui = within(&mut inside, words.with_min_y(words.top() + 14.0));
            ui.label(RichText::new(format!("“{}”", sponsor.pitch)).color(theme::COACH));
            ui.label(RichText::new(&sponsor.goal).font(bold(18.0)));
            ui.colored_label(theme::good(), format!("{} each time", career.sponsor_s_pay(sponsor)));
            if let Some(prize) = deal.prize {
                ui.colored_label(GOLD, format!("The third time: {}", prize.in_words()));
                note(&mut ui, &format!("{} Worth {}, and in no shop.", prize.about(), prize.price()));
            }
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                if main_button(ui, "Sign", vec2(ui.available_width(), 40.0)).clicked() {
                    self.commands.queue(take(Step::Sign(index)));
                }
            });
        }
    }

    pub(super) fn show_deal(&self, ui: &mut Ui, deal: &Deal) {
        name_line(ui, &deal.sponsor().name, GOLD);
        let prize = deal.prize.filter(|_| deal.met < TIMES_FOR_THE_PRIZE);
        let prize = prize
            .map(|it| format!(" Done {} of {TIMES_FOR_THE_PRIZE} times for: {}.", deal.met, it.in_words()));
        let pay = self.career.sponsor_s_pay(deal.sponsor());
        note(ui, &format!("{}, for {pay}.{}", deal.sponsor().goal, prize.unwrap_or_default()));
    }
}
