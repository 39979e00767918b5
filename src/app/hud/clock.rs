//! The time, the phase, and the buttons that work the clock.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use crate::app::keys::spell;
use crate::app::theme::{self, MARGIN, bold};
use crate::app::view::Moment;
use crate::app::widgets::{chip, plate};
use crate::rules::Span;

pub(super) const WIDTH: f32 = 318.0;

#[derive(Clone, Copy)]
pub(crate) enum ClockClick {
    Pause,
    Rate,
    Log,
    Menu,
}

pub(crate) fn clock(ui: &Ui, moment: Moment) -> Option<ClockClick> {
    let rect = Rect::from_min_size(pos2(MARGIN, MARGIN), vec2(WIDTH, 40.0));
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
    let ink = if (limit - frame.start).0 <= 10.0 { theme::caution() } else { theme::TEXT };
    ui.painter().text(
        rect.left_center() + vec2(13.0, 0.0),
        Align2::LEFT_CENTER,
        moment.playhead.time.min(frame.end()),
        bold(18.0),
        ink,
    );
    let pitch = 60.0 / phases as f32;
    for phase in (1..=phases).filter(|_| moment.setup.rubber.is_none()) {
        let pip = Rect::from_center_size(
            rect.left_center() + vec2(63.0 + pitch * (phase as f32 - 0.5), 0.0),
            vec2(pitch * 0.75, 9.0),
        );
        let reached = frame.phase.0 > 0 && phase <= frame.beat().phase();
        ui.painter().rect_filled(pip, 3, if reached { theme::ACCENT } else { theme::EDGE });
    }
    let buttons = [
        (ClockClick::Pause, if moment.playhead.paused { "Go" } else { "Pause" }, 48.0, "[Space]"),
        (ClockClick::Rate, moment.playhead.rate_label(), 34.0, "Clock speed: [-] and [=]"),
        (ClockClick::Log, "Log", 36.0, "Every roll of the dice: [L]"),
        (ClockClick::Menu, "Menu", 46.0, "[Esc]"),
    ];
    let (mut x, mut clicked) = (rect.left() + 133.0, None);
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
