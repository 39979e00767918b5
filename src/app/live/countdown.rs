//! Three, two, one.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use crate::app::theme::{self, loud};
use crate::app::widgets::backing;

/// Real seconds for each count.
const BEAT: f32 = 0.6;
const COUNTS: f32 = 3.0;

/// The real seconds until play goes on.
#[derive(Default)]
pub(super) struct Countdown(Option<f32>);

impl Countdown {
    pub(super) fn toggle(&mut self) {
        self.0 = self.0.is_none().then_some(COUNTS * BEAT);
    }

    pub(super) fn cancel(&mut self) {
        self.0 = None;
    }

    pub(super) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Says whether it has just run out.
    pub(super) fn run(&mut self, real_seconds: f32) -> bool {
        self.0 = self.0.map(|left| left - real_seconds.min(BEAT));
        self.0.take_if(|left| *left <= 0.0).is_some()
    }

    pub(super) fn show(&self, ui: &Ui) {
        if let Some(left) = self.0 {
            let center = pos2(ui.max_rect().center().x, 130.0);
            backing(ui.painter(), Rect::from_center_size(center, vec2(110.0, 90.0)), theme::caution());
            ui.painter().text(center, Align2::CENTER_CENTER, (left / BEAT).ceil(), loud(70.0), theme::TEXT);
        }
    }
}
