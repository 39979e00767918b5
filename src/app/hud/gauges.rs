//! The speedometer and the grip meter.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, Ui, pos2, vec2};

use super::DASH_HEIGHT;
use crate::app::keys::spell;
use crate::app::theme::{self, Fade, MARGIN, bold, plain};
use crate::app::widgets::{chip, hotspot, plate, slanted};
use crate::rules::{Handling, Lift, Speed, control};

/// The room that is kept for them, which the dice and a walker's buttons fill.
pub(super) const WIDTH: f32 = 408.0;
pub(super) const DIALS: f32 = 350.0;

pub(crate) struct Gauges {
    pub speed: Speed,
    pub lift: Lift,
    /// `None` in a replay, where nothing can be asked for.
    pub wanted: Option<Speed>,
    pub status: Handling,
    pub ceiling: Handling,
    /// The lowest status on the ghost path.
    pub planned: Handling,
    pub recovery: Option<String>,
    /// Why an input is waiting.
    pub note: Option<String>,
    /// What is wrong with the car, the worst first.
    pub troubles: Vec<(String, Color32)>,
    pub shows_keys: bool,
}

impl Gauges {
    /// With nothing asked for and nothing planned.
    pub(crate) fn plain(speed: Speed, status: Handling, ceiling: Handling) -> Self {
        Self {
            speed,
            lift: Lift::Wheels,
            wanted: None,
            status,
            ceiling,
            planned: status,
            recovery: None,
            note: None,
            troubles: Vec::new(),
            shows_keys: false,
        }
    }

    /// Where they go, and the room that is left along the bottom.
    pub(crate) fn place(ui: &Ui) -> (Rect, Rect) {
        let row = ui.max_rect().shrink(MARGIN);
        let (own, rest) =
            row.with_min_y(row.bottom() - DASH_HEIGHT).split_left_right_at_x(row.left() + WIDTH);
        (own, rest.with_min_x(rest.left() + 8.0))
    }

    /// Returns the room that is left along the bottom, and the notch of speed that was clicked: 1, -1 or 0.
    pub(crate) fn show(&self, ui: &Ui) -> (Rect, i32) {
        let ((rect, rest), painter) = (Self::place(ui), ui.painter());
        let rect = rect.with_max_x(rect.left() + DIALS);
        plate(ui, rect, theme::ACCENT);

        let dial = rect.min + vec2(64.0, 36.0);
        let reverse = if self.speed.is_reverse() { "R " } else { "" };
        let figure = format!("{reverse}{}", self.speed.abs().as_mph());
        let size = (150.0 / figure.len() as f32).min(50.0);
        painter.text(dial, Align2::CENTER_CENTER, figure, theme::loud(size), theme::TEXT);
        let (unit, ink) = self.unit();
        painter.text(dial + vec2(0.0, 36.0), Align2::CENTER_CENTER, unit, plain(13.0), ink);
        let mut notches = 0;
        for (notch, label, key) in
            [(-1, "−", "Slower: [S]"), (1, "+", "Faster: [W]")].into_iter().filter(|_| self.wanted.is_some())
        {
            if !ui.rect_contains_pointer(rect) {
                break;
            }
            let button = Rect::from_center_size(dial + vec2(40.0 * notch as f32, 36.0), vec2(22.0, 22.0));
            if chip(ui, button, label, false).on_hover_text(spell(ui.ctx(), key)).clicked() {
                notches = notch;
            }
        }

        let meter =
            Rect::from_min_max(rect.min + vec2(126.0, 24.0), pos2(rect.right() - 18.0, rect.top() + 43.0));
        painter.text(
            meter.left_top() - vec2(0.0, 3.0),
            Align2::LEFT_BOTTOM,
            format!("GRIP {}", self.status).replace('-', "−"),
            bold(11.0),
            theme::QUIET,
        );
        painter.text(
            meter.right_top() - vec2(0.0, 3.0),
            Align2::RIGHT_BOTTOM,
            self.recovery.as_deref().unwrap_or(""),
            plain(11.5),
            theme::QUIET,
        );
        self.draw_meter(ui, meter);
        self.draw_words(ui, meter.left_bottom() + vec2(0.0, 4.0), meter.width() + 10.0);
        (rest, notches)
    }

    /// Up to three lines: the troubles, the note, and the keys if there is nothing else to say.
    fn draw_words(&self, ui: &Ui, mut at: Pos2, max_width: f32) {
        let fits = |line: &String| {
            ui.painter().layout_no_wrap(line.clone(), bold(11.0), theme::TEXT).size().x <= max_width
        };
        let troubles = self.troubles.first().map(|worst| {
            let line = (1..=self.troubles.len()).rev().map(|count| self.first_troubles(count)).find(fits);
            (line.unwrap_or_else(|| worst.0.clone()), bold(11.0), worst.1)
        });
        let note = self.note.clone().map(|it| (it, plain(11.0), theme::caution()));
        let keys = "[A] [D] steer · [W] [S] speed · [F1] help";
        let keys = self.shows_keys.then(|| (keys.to_owned(), plain(11.0), theme::QUIET));
        let mut rows_left = 3;
        for (text, font, color) in troubles.into_iter().chain(note).chain(keys) {
            let max_rows = if rows_left == 3 && !self.troubles.is_empty() { 1 } else { rows_left };
            let mut job = LayoutJob::simple_singleline(spell(ui.ctx(), &text), font, color);
            job.wrap = TextWrapping { max_width, max_rows, ..Default::default() };
            let galley = ui.painter().layout_job(job);
            rows_left -= galley.rows.len();
            let height = galley.size().y;
            ui.painter().galley(at, galley, color);
            at.y += height;
        }
    }

    /// With a count of the rest.
    fn first_troubles(&self, count: usize) -> String {
        let rest = (count < self.troubles.len()).then(|| format!("{} more", self.troubles.len() - count));
        self.troubles[..count].iter().map(|it| it.0.clone()).chain(rest).collect::<Vec<_>>().join(" · ")
    }

    /// What stands beside the speed: the wanted one, while that differs.
    pub(crate) fn unit(&self) -> (String, Color32) {
        match self.wanted {
            Some(wanted) if wanted != self.speed => (format!("→ {}", wanted.as_mph()), theme::ACCENT),
            _ => ("mph".to_owned(), theme::QUIET),
        }
    }

    /// A cell for each point that can be spent. Spending a red one needs a control roll.
    pub(crate) fn draw_meter(&self, ui: &Ui, meter: Rect) {
        let lowest_safe = control::lowest_safe(self.lift.control_speed(self.speed));
        let cells = (self.ceiling - control::WORST).0.clamp(1, 20);
        let pitch = (meter.width() + 3.0) / cells as f32;
        for cell in 0..cells {
            let level = control::WORST + Handling(cell + 1);
            let color = match (level - lowest_safe).0 {
                ..=0 => theme::danger(),
                1..=2 => theme::caution(),
                _ => theme::good(),
            };
            let rect = Rect::from_min_size(
                meter.min + vec2(pitch * cell as f32, 0.0),
                vec2(pitch - 3.0, meter.height()),
            );
            let (fill, edge) = match (level <= self.status, level <= self.planned) {
                (true, true) => (color, color),
                (true, false) => (color.faded(0.25), color),
                (false, _) => (color.faded(0.14), theme::WELL),
            };
            ui.painter().add(slanted(rect, fill, Stroke::new(1.0, edge)));
            if level <= lowest_safe {
                let ink =
                    if level <= self.status.min(self.planned) { theme::NIGHT } else { color.faded(0.7) };
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, "!", bold(12.0), ink);
            }
        }
        hotspot(ui, meter, ("grip", meter.left() as i32)).on_hover_text(format!(
            "Bends, hits and hard braking drain grip, and some comes back each second. Hollow cells are what your \
             path will spend. Spending a red one risks a skid, and more turn red the faster you go.\n\n\
             Handling status {} of {}; a control roll is needed below {lowest_safe}.",
            self.status, self.ceiling
        ));
    }
}
