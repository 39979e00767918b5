//! A card for each power, and the marks that powers put on the ground.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::cockpit::Cockpit;
use super::weapons::numbered;
use crate::app::theme::{self, Fade, bold, plain};
use crate::app::view::Lens;
use crate::app::widgets::{chip, fitted, plate};
use crate::character::{Ability, fizzle};
use crate::rules::Endurance;
use crate::sim::{Attempt, Body, Refusal, Steering};

/// The strongest force field that the card steps up to.
const STRONGEST_OFFERED: u8 = 6;

impl Cockpit {
    /// The power that a number key works, and the attempt that it would be. They come after the batteries.
    pub(super) fn power_at(&self, number: usize) -> Option<&(Ability, Result<Attempt, Refusal>)> {
        self.preview.attempts.get(number.checked_sub(self.pilot.guns.triggers.len())?)
    }

    pub(super) fn has_tornado(&self) -> bool {
        self.seen.tornadoes().iter().any(|tornado| tornado.id.owner == self.pilot.car())
    }

    pub(super) fn cycle_strength(&mut self, power: Ability) {
        self.pilot.will.cycle_strength(power, power.strongest().min(STRONGEST_OFFERED));
    }

    /// The whole chance, or why there is none; and what it costs.
    pub(super) fn power_outlook(&self, number: usize) -> Option<(String, String)> {
        let ((power, attempt), aura) = (self.power_at(number)?, self.seen.aura(self.pilot.car())?);
        let cost = power.cost(self.pilot.will.casting(*power, None).strength);
        let chance =
            attempt.as_ref().map_or_else(ToString::to_string, |attempt| attempt.chance().to_string());
        Some((
            chance,
            if aura.keeps_up(*power) {
                "1 a second".to_owned()
            } else {
                format!("{cost} of {}", aura.endurance)
            },
        ))
    }

    pub(super) fn show_power(&mut self, ui: &Ui, card: Rect, number: usize) {
        let (Some((power, attempt)), Some((chance, cost))) =
            (self.power_at(number).cloned(), self.power_outlook(number))
        else {
            return;
        };
        let (painter, inner) = (ui.painter(), card.shrink2(vec2(11.0, 8.0)));
        let (is_pressed, strength) =
            (self.pilot.will.pressed.contains(&power), self.pilot.will.casting(power, None).strength);
        let after = self.seen.aura(self.pilot.car()).map_or(Endurance(0), |aura| aura.endurance)
            - power.cost(strength);
        let split = attempt.as_ref().map(|attempt| {
            let hit = attempt
                .shot
                .as_ref()
                .map(|shot| format!(", and then hits {}", shot.odds.chance()))
                .unwrap_or_default();
            format!("\nActivates {}{hit}. It takes the driver's action.", attempt.activates)
        });
        let edge = if is_pressed {
            theme::CAUTION
        } else if attempt.is_ok() {
            theme::POWER
        } else {
            theme::EDGE
        };
        let clicked = plate(ui, card, edge)
            .on_hover_text(format!("{}{}", power.about(), split.unwrap_or_default()))
            .clicked();
        fitted(
            painter,
            inner.min,
            Align2::LEFT_TOP,
            &numbered(number, &power.to_string()),
            bold(13.0),
            theme::TEXT,
            inner.width(),
        );
        let (font, ink) =
            if attempt.is_ok() { (bold(25.0), theme::POWER) } else { (bold(12.5), theme::QUIET) };
        let middle = pos2(inner.left(), inner.top() + 35.0);
        let taken = fitted(painter, middle, Align2::LEFT_CENTER, &chance, font, ink, inner.width());
        if taken.right() < inner.right() - 46.0 {
            painter.text(
                pos2(inner.right(), middle.y - 7.0),
                Align2::RIGHT_CENTER,
                cost,
                plain(11.0),
                theme::QUIET,
            );
            let state = if is_pressed { "waiting" } else { "" };
            painter.text(
                pos2(inner.right(), middle.y + 7.0),
                Align2::RIGHT_CENTER,
                state,
                plain(11.0),
                theme::CAUTION,
            );
        }
        let foot = inner.with_min_y(inner.bottom() - 19.0);
        let setting = match power {
            Ability::SmokeCloud => Some(if strength > 1 { "hot" } else { "cold" }.to_owned()),
            Ability::ForceField => Some(format!("strength {strength}")),
            _ => None,
        };
        let hint = match () {
            _ if power == Ability::Tornado && self.has_tornado() => "click to steer it".to_owned(),
            _ if attempt.as_ref().is_err_and(|&reason| reason == Refusal::AtWork) => {
                "press to drop it".to_owned()
            }
            _ if after.0 < 0 => String::new(),
            _ => format!("next try {}", fizzle(after).chance().otherwise()),
        };
        match setting.filter(|_| attempt.as_ref().err() != Some(&Refusal::AtWork)) {
            Some(setting)
                if chip(ui, foot, &setting, false)
                    .on_hover_text(format!("Shift + its number. After it, {hint}."))
                    .clicked() =>
            {
                self.cycle_strength(power)
            }
            Some(_) => {}
            None => {
                painter.text(foot.left_center(), Align2::LEFT_CENTER, hint, plain(11.5), theme::QUIET);
            }
        }
        if clicked {
            self.pull_trigger(number);
        }
    }

    /// A fireball's square with the reach of a near miss, and the track of each tornado.
    pub(super) fn draw_power_marks(&self, lens: &Lens, paused: bool) {
        let fireball = self.preview.attempts.iter().find(|(power, _)| *power == Ability::Fireball);
        let aim = fireball.and_then(|(_, attempt)| attempt.as_ref().ok()?.shot.as_ref());
        if let Some(Body::Ground(square)) = aim
            .map(|shot| shot.target)
            .filter(|_| paused || self.pilot.will.pressed.contains(&Ability::Fireball))
        {
            lens.painter.rect_stroke(
                lens.rect(square.center(), Vec2::splat(0.5)),
                0,
                (1.5, theme::POWER),
                StrokeKind::Middle,
            );
            lens.painter.circle_stroke(
                lens.screen(square.center()),
                1.75 * lens.scale,
                (1.0, theme::POWER.faded(0.45)),
            );
        }
        let frames = &self.preview.forecast.frames[..self.preview.length];
        for tornado in
            frames.iter().flat_map(|frame| &frame.tornadoes).filter(|it| it.id.owner == self.pilot.car())
        {
            let track = [lens.screen(tornado.from), lens.screen(tornado.at)];
            lens.painter.extend(Shape::dashed_line(&track, Stroke::new(2.0, theme::POWER), 6.0, 5.0));
        }
    }
}
