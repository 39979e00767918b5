//! The one line at the top that says what needs attention.

use bevy_egui::egui::{Color32, Rangef, Rect, Ui, pos2, vec2};

use super::{clock, roster};
use crate::app::keys::spell;
use crate::app::theme::{self, MARGIN, bold, plain};
use crate::app::widgets::plate;

pub(crate) struct Banner {
    pub paused: bool,
    pub color: Color32,
    pub text: String,
    /// The keys that answer it.
    pub hint: String,
}

impl Banner {
    /// Says whether it was clicked.
    pub(crate) fn show(self, ui: &Ui) -> bool {
        let painter = ui.painter();
        let text = painter.layout_no_wrap(self.text, bold(15.0), theme::TEXT);
        let hint = painter.layout_no_wrap(spell(ui.ctx(), &self.hint), plain(12.5), theme::QUIET);
        let icon = if self.paused { 24.0 } else { 0.0 };
        let gap = if hint.is_empty() { 0.0 } else { 24.0 };
        let room =
            Rangef::new(MARGIN + clock::WIDTH, ui.max_rect().right() - MARGIN - roster::WIDTH).shrink(6.0);
        let one_line = 32.0 + icon + text.size().x + gap + hint.size().x;
        let is_stacked = one_line > room.span() && !hint.is_empty();
        let size = match is_stacked {
            true => vec2(32.0 + icon + text.size().x.max(hint.size().x), 44.0),
            false => vec2(one_line, 40.0),
        };
        let rect = Rect::from_center_size(pos2(room.center(), MARGIN + size.y / 2.0), size);
        let response = plate(ui, rect, self.color);
        if self.paused {
            for x in [18.0, 26.0] {
                painter.rect_filled(
                    Rect::from_center_size(rect.left_center() + vec2(x, 0.0), vec2(4.0, 16.0)),
                    1,
                    self.color,
                );
            }
        }
        let left = rect.left_center() + vec2(16.0 + icon, 0.0);
        let [text_at, hint_at] = match is_stacked {
            true => [left - vec2(0.0, text.size().y), left + vec2(0.0, 1.0)],
            false => [
                left - vec2(0.0, text.size().y / 2.0),
                rect.right_center() - vec2(16.0 + hint.size().x, hint.size().y / 2.0),
            ],
        };
        painter.galley(text_at, text, theme::TEXT);
        painter.galley(hint_at, hint, theme::QUIET);
        response.clicked()
    }
}
