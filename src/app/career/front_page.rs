//! The newspaper that ends a week.

use bevy_egui::egui::{Align, Align2, Color32, Layout, Rect, RichText, Stroke, StrokeKind, Ui, pos2, vec2};

use super::CareerUi;
use super::cards::{face_of, name_line, within};
use crate::app::route::Route;
use crate::app::state::Screen;
use crate::app::theme::{self, bold, loud};
use crate::app::view::{Mood, Portrait, show_the_ending};
use crate::app::widgets::{button, fitted, panel};
use crate::career::{FrontPage, Step, Words};

const PAPER: Color32 = Color32::from_rgb(236, 228, 208);
const INK: Color32 = Color32::from_rgb(24, 22, 22);
/// In points to an inch.
const PHOTO_SCALE: f32 = 84.0;

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_front_page(&mut self, ui: &mut Ui, rect: Rect, page: &FrontPage) {
        let (paper, side) = rect.split_left_right_at_x(rect.right() - super::screen::SIDE_WIDTH);
        self.print(ui, paper.with_max_x(paper.right() - 8.0), page);
        let replay = self.memo.last_match.as_ref().filter(|it| Some(it.setup.seed) == page.seed);
        let watches = panel(ui, side, |ui| {
            name_line(ui, "What it means for you", theme::ACCENT);
            let buttons = ui.with_layout(Layout::bottom_up(Align::Center), |ui| {
                let moves_on = self.is_confirmed(ui, "Continue");
                let watches = replay.is_some() && button(ui, "Watch it", vec2(230.0, 34.0)).clicked();
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    bevy_egui::egui::ScrollArea::vertical().show(ui, |ui| self.show_news(ui, 15.0));
                });
                (moves_on, watches)
            });
            buttons.inner
        });
        match (watches, replay) {
            ((true, _), _) => self.commands.queue(super::take(Step::MoveOn)),
            ((_, true), Some(replay)) => {
                self.commands.queue(Route::watch(replay.clone(), None, Some(Screen::Career)))
            }
            _ => {}
        }
    }

    fn print(&self, ui: &mut Ui, rect: Rect, page: &FrontPage) {
        let (career, painter, inner) = (self.career, ui.painter().clone(), rect.shrink2(vec2(24.0, 14.0)));
        painter.rect_filled(rect, 2, PAPER);
        painter.text(inner.center_top(), Align2::CENTER_TOP, &Words::get().newspaper, loud(38.0), INK);
        let dateline = inner.top() + 42.0;
        painter.text(
            pos2(inner.left(), dateline),
            Align2::LEFT_BOTTOM,
            format!("Week {}", career.now.week()),
            bold(13.0),
            INK,
        );
        painter.text(
            pos2(inner.right(), dateline),
            Align2::RIGHT_BOTTOM,
            &career.town().name,
            bold(13.0),
            INK,
        );
        for (down, width) in [(50.0, 3.0), (55.0, 1.0)] {
            painter.hline(inner.x_range(), inner.top() + down, Stroke::new(width, INK));
        }
        let headline = page.headline.to_uppercase();
        let size = (1.4 * inner.width() / headline.chars().count() as f32).clamp(24.0, 52.0).floor();
        fitted(
            &painter,
            inner.center_top() + vec2(0.0, 94.0),
            Align2::CENTER_CENTER,
            &headline,
            bold(size),
            INK,
            inner.width(),
        );

        let body = inner.with_min_y(inner.top() + 134.0);
        let (lead, column) = body.split_left_right_at_x(body.right() - 250.0);
        let (photo, story) = lead.with_max_x(lead.right() - 18.0).split_top_bottom_at_y(body.bottom() - 84.0);
        painter.rect_filled(photo, 0, INK);
        match self.memo.last_match.as_ref().filter(|it| Some(it.setup.seed) == page.seed) {
            Some(replay) => {
                show_the_ending(&painter, (photo, PHOTO_SCALE), replay.setup.seed, || Some(replay.clone()))
            }
            None => face_of(&career.hero)
                .show(&painter, Rect::from_center_size(photo.center(), vec2(1.0, 1.0) * photo.height())),
        }
        painter.rect_stroke(photo, 0, (1.5, INK), StrokeKind::Outside);
        within(ui, story.with_min_y(story.top() + 12.0))
            .label(RichText::new(&page.story).size(16.0).color(INK));

        let mut ui = within(ui, column);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.visuals_mut().override_text_color = Some(INK);
        if let Some((name, line)) = &page.quote {
            let mood = if career.standing(name).is_some_and(|it| it.has_the_last_laugh()) {
                Mood::Smug
            } else {
                Mood::Angry
            };
            Portrait::of_name(name).feeling(mood).add_to(&mut ui, 130.0);
            ui.label(RichText::new(format!("“{line}”")).font(bold(16.0)));
            ui.label(format!("says {name}"));
            ui.add_space(8.0);
        }
        name_line(&mut ui, "Around the league", INK);
        career.elsewhere.iter().for_each(|it| drop(ui.label(RichText::new(it).size(13.0))));
        ui.add_space(4.0);
        for (points, name) in page.table.iter().take(5) {
            ui.label(RichText::new(format!("{points}   {name}")).font(bold(12.5)));
        }
    }
}
