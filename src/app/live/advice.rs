//! "What would the ace do?", in a pause.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use super::banner::EARLY;
use super::{Live, Seating};
use crate::ai::Reasoning;
use crate::app::view::{Lens, draw_courses};
use crate::app::widgets::{chip, notice, pill_size};
use crate::app::{hud, theme};
use crate::rules::Beat;
use crate::runner::{Job, coach::advice};

/// It holds for one phase.
pub(super) struct Advice {
    /// The cockpit that asked.
    pub seat: usize,
    given_in: Beat,
    job: Job<Option<Reasoning>>,
}

impl Advice {
    pub(super) fn draw(&self, lens: &Lens) {
        if let Some(reasoning) = self.job.results().clone() {
            draw_courses(lens, &reasoning.courses[..reasoning.courses.len().min(1)]);
        }
    }
}

impl Live {
    fn can_be_advised(&self, seat: usize) -> bool {
        matches!(self.seating, Seating::Solo | Seating::Shared(_))
            && self.playhead.paused
            && self.cockpits.get(seat).is_some_and(|it| self.is_driven(seat) && it.car().is_some())
    }

    /// Asks, or puts the answer away.
    pub(super) fn toggle_advice(&mut self, seat: usize) {
        if self.advice.take().is_none_or(|it| it.seat != seat) {
            self.set_paused(true);
            self.ask_the_ace(seat);
        }
    }

    fn ask_the_ace(&mut self, seat: usize) {
        self.advice = self.cockpits.get(seat).filter(|_| self.can_be_advised(seat)).map(|cockpit| Advice {
            seat,
            given_in: cockpit.seen.state().beat(),
            job: advice(cockpit.seen.clone(), cockpit.player()),
        });
    }

    /// Stepping a phase at a time keeps the advice coming, and resuming ends it.
    pub(super) fn keep_the_advice_fresh(&mut self) {
        let is_stale = |it: &&Advice| {
            !self.can_be_advised(it.seat) || self.cockpits[it.seat].seen.state().beat() != it.given_in
        };
        if let Some(seat) = self.advice.as_ref().filter(is_stale).map(|it| it.seat) {
            self.ask_the_ace(seat);
        }
    }

    /// Where the offer of advice is, while it is on show.
    fn advice_button(&self, ui: &Ui) -> Option<Rect> {
        let cards = hud::DASH_HEIGHT + self.driver().map_or(0.0, |it| it.stack_height);
        let corner = ui.max_rect().shrink(theme::MARGIN).right_bottom() - vec2(0.0, cards + 8.0);
        let button = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(112.0, 24.0));
        let is_wanted =
            self.playhead.time < EARLY || ui.rect_contains_pointer(button.expand2(vec2(900.0, 110.0)));
        (self.advice.is_none()
            && self.driver().is_some_and(|it| !it.shows_odds)
            && self.can_be_advised(0)
            && !self.awaits_the_start()
            && is_wanted)
            .then_some(button)
    }

    /// What the ace says and where, while it is asked.
    fn advice_line(&self, ui: &Ui) -> Option<(String, Rect)> {
        let below_the_banner = pos2(ui.max_rect().center().x + 40.0, 70.0 + self.goal_height());
        let answer = self.advice.as_ref()?.job.results();
        let words = answer
            .as_ref()
            .map_or("The ace is thinking".to_owned(), |it| format!("The ace: {}", it.sentence));
        let place = Rect::from_center_size(below_the_banner, pill_size(ui.painter(), &words));
        Some((words, place))
    }

    pub(super) fn show_advice(&mut self, ui: &Ui) {
        let Some((words, place)) = self.advice_line(ui) else {
            if self.advice_button(ui).is_some_and(|it| chip(ui, it, "[H] Ask the ace", false).clicked()) {
                self.toggle_advice(0);
            }
            return;
        };
        notice(ui, place.center(), &words, theme::COACH);
        if chip(
            ui,
            Rect::from_min_size(place.right_top() + vec2(4.0, 0.0), vec2(24.0, place.height())),
            "×",
            false,
        )
        .clicked()
        {
            self.advice = None;
        }
    }

    fn goal_height(&self) -> f32 {
        if self.visible.replay.setup.mission.is_some() { 56.0 } else { 0.0 }
    }
}
