//! The one kind of card that shows a weapon, a power or a piece of gear, and the arithmetic behind its odds.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use super::cockpit::Cockpit;
use crate::app::keys::spell;
use crate::app::theme::{self, MARGIN, bold, plain};
use crate::app::view::{Emblem, Lens};
use crate::app::widgets::{fitted, plate};
use crate::replay::narration::{body_name, spot_name};
use crate::sim::{Body, Shot};

const ODDS_WIDTH: f32 = 240.0;
const EMBLEM: f32 = 42.0;

#[derive(Default)]
pub(super) struct Card {
    pub title: String,
    /// What it does, in a word or two, where its name does not say.
    pub gist: &'static str,
    pub emblem: Option<Emblem>,
    /// The chance, or why there is none.
    pub outlook: String,
    /// That of the outlook and the edge, while it can be used.
    pub color: Option<Color32>,
    /// What it has left, or what it costs.
    pub load: String,
    /// Why it is not going off right now.
    pub delay: &'static str,
    pub is_pressed: bool,
    pub setting: Option<Setting>,
    /// Shown where there is no setting.
    pub hint: String,
    /// For a gun that can fire unaimed, whether it does.
    pub is_unaimed: Option<bool>,
    pub about: String,
    pub shot: Option<Shot>,
}

pub(super) struct Setting {
    pub label: String,
    pub is_lit: bool,
    pub about: String,
}

impl Setting {
    pub(super) fn new(label: impl ToString, about: impl ToString) -> Self {
        Self { label: label.to_string(), is_lit: false, about: about.to_string() }
    }
}

impl Card {
    pub(super) fn in_a_line(&self) -> String {
        let setting = self.setting.as_ref().map_or("", |setting| &setting.label);
        let parts: [&str; 3] =
            [&self.outlook, &self.load, if self.delay.is_empty() { setting } else { self.delay }];
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        if parts.is_empty() { self.title.clone() } else { format!("{}: {}", self.title, parts.join(" · ")) }
    }

    /// A chance is large.
    pub(super) fn draw_middle(&self, ui: &Ui, inner: Rect) {
        let (painter, middle) = (ui.painter(), pos2(inner.left(), inner.top() + 31.0));
        let font = if self.outlook.ends_with('%') { theme::loud(27.0) } else { bold(13.0) };
        let ink = self.color.unwrap_or(theme::QUIET);
        let words = fitted(painter, middle, Align2::LEFT_CENTER, &self.outlook, font, ink, inner.width());
        let place = pos2(inner.right() - EMBLEM / 2.0 + 4.0, middle.y + 3.0);
        // Words come first, where there is no room for both.
        if let Some(emblem) = self.emblem.filter(|_| words.right() < place.x - EMBLEM / 3.0) {
            emblem.show(&Lens::around(painter, place, 1.0), EMBLEM, self.color.is_some());
        }
    }
}

impl Cockpit {
    /// Beside the `stack` of cards if there is `room`, and otherwise above it.
    pub(super) fn show_odds(&self, ui: &Ui, stack: Rect, room: f32, number: usize, shot: &Shot) {
        const LINE: f32 = 18.0;
        let corner =
            if room >= ODDS_WIDTH { stack.right_bottom() } else { stack.right_top() - vec2(0.0, 8.0) };
        let height = (shot.odds.modifiers.len() + 3) as f32 * LINE + 2.0 * MARGIN + 8.0;
        let rect = Rect::from_min_max(corner - vec2(ODDS_WIDTH, height), corner);
        plate(ui, rect, theme::EDGE);
        let (painter, inner, setup) = (ui.painter(), rect.shrink(MARGIN), &self.seen.cast());
        let place = if let Body::Car(_) = shot.target {
            format!("'s {}", spot_name(shot.spot))
        } else {
            String::new()
        };
        let title = numbered(ui, number, &format!("→ {}{place}", body_name(setup, shot.target)));
        fitted(painter, inner.min, Align2::LEFT_TOP, &title, bold(12.5), theme::TEXT, inner.width());
        let modifiers = shot
            .odds
            .modifiers
            .iter()
            .map(|it| (it.factor.to_string(), format!("{:+}", it.amount).replace('-', "−")));
        let lines =
            [(format!("needs {} on two dice", shot.odds.to_hit), String::new())].into_iter().chain(modifiers);
        for (row, (words, amount)) in (1..).zip(lines) {
            let y = inner.top() + LINE * row as f32;
            painter.text(pos2(inner.left(), y), Align2::LEFT_TOP, words, plain(12.5), theme::QUIET);
            painter.text(pos2(inner.right(), y), Align2::RIGHT_TOP, amount, plain(12.5), theme::TEXT);
        }
        painter.hline(inner.x_range(), inner.bottom() - LINE - 3.0, (1.0, theme::EDGE));
        painter.text(
            inner.left_bottom(),
            Align2::LEFT_BOTTOM,
            format!("{} or more", shot.odds.check().needs),
            bold(12.5),
            theme::TEXT,
        );
        painter.text(
            inner.right_bottom(),
            Align2::RIGHT_BOTTOM,
            shot.odds.chance(),
            bold(14.0),
            self.color(),
        );
    }
}

/// With the number key that works it, for as long as there are keys.
pub(super) fn numbered(ui: &Ui, index: usize, label: &str) -> String {
    if index < 10 {
        format!("{} {label}", spell(ui.ctx(), &format!("[{}]", (index + 1) % 10)))
    } else {
        label.to_owned()
    }
}
