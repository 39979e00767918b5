//! Three, two, one.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, StrokeKind, Ui, pos2, vec2};

use crate::app::theme::{self, loud};
use crate::app::view::Moment;
use crate::app::widgets::{backing, panel_painter};
use crate::rules::Seconds;

/// Real seconds for each count.
const BEAT: f32 = 0.6;
const COUNTS: f32 = 3.0;
const GREEN_FOR: Seconds = Seconds(0.5);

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

    /// A race has lights, which turn green as it starts.
    pub(super) fn show(&self, ui: &Ui, moment: Moment) {
        let (center, time) = (pos2(ui.max_rect().center().x, 130.0), moment.playhead.time);
        let is_on_the_grid = moment.setup.laps.is_some() && moment.setup.rubber.is_none() && time < GREEN_FOR;
        match self.0.map(|left| (left / BEAT).ceil()) {
            Some(count) if is_on_the_grid && time.0 == 0.0 => {
                lights(ui, center, COUNTS + 1.0 - count, theme::danger())
            }
            Some(count) => {
                let rect = Rect::from_center_size(center, vec2(110.0, 90.0));
                backing(&panel_painter(ui, rect), rect, theme::caution());
                ui.painter().text(center, Align2::CENTER_CENTER, count, loud(70.0), theme::TEXT);
            }
            None if is_on_the_grid && !moment.playhead.paused => lights(ui, center, COUNTS, theme::good()),
            None => {}
        }
    }
}

fn lights(ui: &Ui, center: Pos2, lit: f32, color: Color32) {
    ui.painter().rect(
        Rect::from_center_size(center, vec2(250.0, 90.0)),
        14,
        theme::NIGHT,
        (3.0, theme::EDGE),
        StrokeKind::Inside,
    );
    for lamp in [0.0, 1.0, 2.0] {
        let (at, ink) =
            (center + vec2(78.0 * (lamp - 1.0), 0.0), if lamp < lit { color } else { theme::WELL });
        ui.painter().circle(at, 29.0, ink, (5.0, theme::shade(ink, 0.6)));
        ui.painter().circle_filled(at - vec2(8.0, 9.0), 8.0, ink.lerp_to_gamma(theme::TEXT, 0.35));
    }
}
