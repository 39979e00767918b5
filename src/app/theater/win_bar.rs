//! Each side's chance of winning as the replay plays, as one bar.

use bevy_egui::egui::{Align2, Pos2, Rect, Ui, pos2, vec2};

use super::Theater;
use crate::app::{theme, widgets};
use crate::runner::coach::{self, Measure};

const SIZE: [f32; 2] = [300.0, 26.0];
/// A part of the bar that is narrower, in points, has no room for its figure.
const LABELED: f32 = 34.0;

impl Theater {
    /// `corner` is its bottom left.
    pub(super) fn show_win_bar(&mut self, ui: &Ui, corner: Pos2) {
        if self.sealed.is_some() {
            return;
        }
        let job = self.standings.get_or_insert_with(|| coach::standings(self.replay.clone()));
        if job.is_running() {
            return ui.ctx().request_repaint();
        }
        let (standings, painter) = (job.results(), ui.painter());
        // Of the phase before the one that is being played, so that it gives nothing away.
        let shares = standings.shares.get(self.playhead.decided(&self.replay.frames));
        let Some(shares) = shares.filter(|_| standings.measure == Measure::ChanceOfWinning) else { return };
        let rect = Rect::from_min_size(corner - vec2(0.0, SIZE[1]), SIZE.into());
        widgets::plate(ui, rect, theme::EDGE)
            .on_hover_text("Each side's chance of winning from here, between equal drivers");
        painter.text(
            rect.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            "To win",
            theme::bold(12.0),
            theme::QUIET,
        );
        let (mut left, width) = (rect.left() + 60.0, SIZE[0] - 72.0);
        for (&side, share) in standings.sides.iter().zip(shares) {
            let part = Rect::from_min_max(
                pos2(left, rect.top() + 6.0),
                pos2(left + width * share.0, rect.bottom() - 6.0),
            );
            painter.rect_filled(part, 0, theme::player_color(&self.replay.setup, side));
            if part.width() >= LABELED {
                painter.text(part.center(), Align2::CENTER_CENTER, share, theme::bold(11.0), theme::NIGHT);
            }
            left = part.right();
        }
    }
}
