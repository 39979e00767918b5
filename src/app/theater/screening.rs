//! The highlights, playing in the window.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::export::Export;
use super::{Theater, broadcast};
use crate::app::theme;
use crate::app::view::{Lens, Pending};
use crate::app::widgets::button;
use crate::replay::highlights::Highlights;
use crate::rules::Seconds;

/// A hitch in the frame rate skips no more real time than this.
const LONGEST_FRAME: f32 = 0.25;

pub(super) struct Screening {
    cut: Highlights,
    age: Seconds,
    /// Whether the theater was opened for it, and closes with it.
    pub is_the_errand: bool,
}

impl Screening {
    pub(super) fn is_over(&self) -> bool {
        self.age >= self.cut.length()
    }

    /// At the end it starts again, and otherwise it goes there.
    pub(super) fn skip_or_repeat(&mut self) {
        self.age = if self.is_over() { Seconds(0.0) } else { self.cut.length() };
    }
}

impl Theater {
    pub(in crate::app) fn show_highlights(&mut self, is_the_errand: bool) {
        self.screening =
            Some(Screening { cut: Highlights::of(&self.replay), age: Seconds(0.0), is_the_errand });
        self.playhead.paused = false;
    }

    pub(super) fn run_the_screening(&mut self, real_seconds: f32) {
        if let Some(Screening { cut, age, .. }) = &mut self.screening {
            *age = (*age + Seconds(real_seconds.min(LONGEST_FRAME))).min(cut.length());
            self.playhead.seek(cut.at(*age).time);
        }
    }

    pub(super) fn end_the_screening(&mut self, commands: &mut Commands) {
        if self.screening.as_ref().is_some_and(|it| it.is_the_errand) {
            self.leave(commands);
        } else {
            (self.screening, self.playhead.paused) = (None, true);
        }
    }

    pub(super) fn draw_screening(&self, ui: &Ui) {
        let Some(Screening { cut, age, .. }) = &self.screening else { return };
        let (cue, moment) = (cut.at(*age), self.scene.at(&self.replay, &self.playhead));
        let (center, scale) = broadcast::view(&self.replay, cue.shot, ui.max_rect());
        let lens = Lens { painter: ui.painter().clone(), center, origin: ui.max_rect().center(), scale };
        self.scene.show_the_world(&lens, moment, &Pending::default());
        broadcast::draw(&lens, moment, cut, &cue);
    }

    /// They wait for the winner's card.
    pub(super) fn show_screening_buttons(&mut self, ui: &Ui, commands: &mut Commands) {
        let Some(screening) = &mut self.screening else { return };
        if screening.cut.at(screening.age).card.is_none() {
            let (corner, hint) = (ui.max_rect().right_top() + vec2(-26.0, 58.0), "[Space] skip to saving it");
            let hint = crate::app::keys::spell(ui.ctx(), hint);
            ui.painter().text(corner, Align2::RIGHT_TOP, hint, theme::plain(13.0), theme::TEXT);
            return;
        }
        let (size, mut is_done, mut wants_it_all) = (vec2(130.0, 36.0), false, false);
        egui::Area::new("screening".into()).anchor(Align2::CENTER_TOP, [0.0, 16.0]).show(ui.ctx(), |ui| {
            theme::panel().inner_margin(10).show(ui, |ui| {
                ui.horizontal(|ui| {
                    self.export = Export::offer(ui, None);
                    if button(ui, "Again", size).clicked() {
                        screening.age = Seconds(0.0);
                    }
                    wants_it_all = button(ui, "Whole replay", size).clicked();
                    is_done = button(ui, "Back", size).clicked();
                });
            });
        });
        if wants_it_all {
            self.screening = None;
            self.seek(Seconds(0.0));
        } else if is_done {
            self.end_the_screening(commands);
        }
    }
}
