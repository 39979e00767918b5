//! The time, the phase, and, when it is pointed at, the buttons that work the clock.

use bevy_egui::egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use crate::app::keys::spell;
use crate::app::theme::{self, MARGIN, loud};
use crate::app::view::Moment;
use crate::app::widgets::{chip, plate, slanted};
use crate::rules::Span;

/// It counts them down.
const LAST_SECONDS: f32 = 15.0;
pub(super) const WIDTH: f32 = 318.0;

#[derive(Clone, Copy)]
pub(crate) enum ClockClick {
    Pause,
    Rate,
    Log,
    Menu,
}

pub(crate) fn clock(ui: &Ui, moment: Moment) -> Option<ClockClick> {
    let whole = Rect::from_min_size(pos2(MARGIN, MARGIN), vec2(WIDTH, 40.0));
    let is_open = ui.rect_contains_pointer(whole);
    let rect = if is_open {
        whole
    } else {
        whole.with_max_x(whole.left() + if moment.playhead.paused { 232.0 } else { 176.0 })
    };
    let (frame, limit) = (moment.frame(), moment.setup.last_phase.end());
    let (phases, decider) = (
        frame.span.phases_a_turn(),
        if moment.setup.laps.is_some() {
            "distance"
        } else if moment.setup.target.is_some() {
            "the score"
        } else {
            "damage dealt"
        },
    );
    let turns = match frame.span {
        _ if moment.setup.rubber.is_some() => "Each second is one turn for every car",
        Span::Tick => "Each second is five phases",
        _ => "A car is at 200 mph or more, so each second is ten phases",
    };
    plate(ui, rect, theme::EDGE).on_hover_text(format!("{turns}. At {limit}, {decider} decides."));
    let ink = if (limit - frame.start).0 <= LAST_SECONDS { theme::caution() } else { theme::TEXT };
    ui.painter().text(
        rect.left_center() + vec2(13.0, 0.0),
        Align2::LEFT_CENTER,
        moment.playhead.time.min(frame.end()),
        loud(23.0),
        ink,
    );
    let pitch = 50.0 / phases as f32;
    for phase in (1..=phases).filter(|_| moment.setup.rubber.is_none()) {
        let pip = Rect::from_center_size(
            rect.left_center() + vec2(82.0 + pitch * (phase as f32 - 0.5), 0.0),
            vec2(pitch * 0.76, 11.0),
        );
        let reached = frame.phase.0 > 0 && phase <= frame.beat().phase();
        ui.painter().add(slanted(pip, if reached { theme::ACCENT } else { theme::EDGE }, Stroke::NONE));
    }
    if !is_open {
        let (word, ink) = if moment.playhead.paused {
            ("PAUSED  ···", theme::caution())
        } else {
            ("···", theme::QUIET)
        };
        let left = (limit - frame.start).0.ceil();
        if left <= LAST_SECONDS && frame.verdict.is_none() {
            let at = rect.right_center() + vec2(14.0, 0.0);
            ui.painter().text(
                at,
                Align2::LEFT_CENTER,
                format!("{left} s left"),
                loud(19.0),
                theme::caution(),
            );
        }
        ui.painter().text(rect.right_center() - vec2(14.0, 0.0), Align2::RIGHT_CENTER, word, loud(14.0), ink);
        return None;
    }
    let buttons = [
        (ClockClick::Pause, if moment.playhead.paused { "Go" } else { "Pause" }, 46.0, "[Space]"),
        (ClockClick::Rate, moment.playhead.rate_label(), 34.0, "Clock speed: [-] and [=]"),
        (ClockClick::Log, "Log", 36.0, "Every roll of the dice: [L]"),
        (ClockClick::Menu, "Menu", 44.0, "[Esc]"),
    ];
    let (mut x, mut clicked) = (rect.left() + 138.0, None);
    for (click, label, width, key) in buttons {
        let lit = matches!(click, ClockClick::Pause) && moment.playhead.paused;
        if chip(ui, Rect::from_min_size(pos2(x, rect.top() + 8.0), vec2(width, 24.0)), label, lit)
            .on_hover_text(spell(ui.ctx(), key))
            .clicked()
        {
            clicked = Some(click);
        }
        x += width + 4.0;
    }
    clicked
}
