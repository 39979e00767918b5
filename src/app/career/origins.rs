//! Choosing one of the ready-made drivers.

use bevy_egui::egui::{Align, Layout, Rect, RichText, Ui, vec2};

use super::cards::{card, columns, shout, within};
use super::{CareerUi, take};
use crate::app::forms::note;
use crate::app::theme::{self, bold};
use crate::app::view::Portrait;
use crate::app::widgets::main_button;
use crate::career::{Origin, Step};
use crate::character::Mutation;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_origins(&mut self, ui: &mut Ui, rect: Rect) {
        let (top, rest) = rect.split_top_bottom_at_y(rect.top() + 56.0);
        let (cards, bottom) = rest.split_top_bottom_at_y(rest.bottom() - 44.0);
        within(ui, top).vertical_centered(|ui| shout(ui, "Who takes the wheel?", 34.0, theme::TEXT));
        for (origin, place) in Origin::all().iter().zip(columns(cards, Origin::all().len(), 300.0)) {
            self.show_origin(&mut card(ui, place), origin);
        }
        within(ui, bottom.with_min_y(bottom.top() + 10.0)).vertical_centered(|ui| {
            self.memo.shows_the_sheet |= ui.button("Make a driver of my own").clicked();
        });
    }

    fn show_origin(&mut self, ui: &mut Ui, origin: &'static Origin) {
        let has_mutations = self.career.hero.novice.as_ref().is_some_and(|it| it.budget.is_some());
        let mutations = origin.mutations.iter().filter(|_| has_mutations);
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.vertical_centered(|ui| {
            Portrait::new(origin.likeness, mutations.clone().map(String::as_str)).add_to(ui, 200.0);
            shout(ui, &origin.name, 28.0, theme::TEXT);
        });
        ui.label(&origin.past);
        ui.label(RichText::new(origin.knack.to_string()).font(bold(14.0)).color(theme::ACCENT));
        note(ui, &format!("Extra training: {}", origin.skill));
        for mutation in mutations.filter_map(|name| Mutation::named(name)) {
            ui.label(
                RichText::new(format!("{}: {}", mutation.title(), mutation.about))
                    .size(12.5)
                    .color(theme::POWER),
            )
            .on_hover_text(mutation.describe(None));
        }
        ui.with_layout(Layout::bottom_up(Align::Center), |ui| {
            let edits = ui.small_button("See the full sheet first").clicked();
            let starts =
                main_button(ui, &format!("Be {}", origin.name), vec2(ui.available_width(), 42.0)).clicked();
            if edits || starts {
                self.memo.shows_the_sheet = edits;
                self.commands.queue(take(Step::Become(origin)));
            }
            if starts {
                self.commands.queue(take(Step::Debut));
            }
        });
    }
}
