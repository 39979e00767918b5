//! A card for each power, and the marks that powers put on the ground.

use bevy::math::Vec2;
use bevy_egui::egui::{Shape, Stroke, StrokeKind};

use super::cards::{Card, Setting};
use super::cockpit::Cockpit;
use super::weapons::no_chance;
use crate::app::theme::{self, Fade};
use crate::app::view::{Emblem, Lens};
use crate::character::{Ability, fizzle};
use crate::sim::{Body, Refusal};

/// The highest strength that a card steps up to.
const STRONGEST_OFFERED: u8 = 6;

impl Cockpit {
    pub(super) fn has_tornado(&self) -> bool {
        self.seen.tornadoes().iter().any(|tornado| tornado.id.owner == self.player())
    }

    pub(super) fn cycle_strength(&mut self, power: Ability) {
        self.pilot.powers.cycle_strength(power, power.strongest().min(STRONGEST_OFFERED));
    }

    pub(super) fn power_card(&self, index: usize) -> Card {
        let ((power, attempt), aura) =
            (&self.preview.attempts[index], self.seen.aura(self.player()).unwrap_or_default());
        let (strength, is_up) = (self.pilot.powers.strength(*power), aura.keeps_up(*power));
        let cost = attempt.as_ref().map_or(power.cost(strength), |attempt| attempt.cost);
        let (is_pressed, after) = (self.pilot.powers.pressed.contains(power), aura.endurance - cost);
        let next_try = if after.0 < 0 {
            String::new()
        } else {
            format!("next try {}", fizzle(after).chance().otherwise())
        };
        let split = attempt.as_ref().map(|attempt| {
            let hit = attempt.shot.as_ref().map(|shot| format!(", and then hits {}", shot.odds.chance()));
            format!(
                "\nActivates {}{}; {next_try}. It takes your action.",
                attempt.activates,
                hit.unwrap_or_default()
            )
        });
        let setting = match power {
            _ if is_up || attempt.as_ref().is_err_and(|&reason| reason == Refusal::CarsOnly) => None,
            Ability::SmokeCloud => {
                Some(Setting::new(if strength > 1 { "hot" } else { "cold" }, "Hot smoke costs 2"))
            }
            Ability::ForceField => Some(Setting::new(format!("strength {strength}"), "Each point costs 2")),
            Ability::SuperRunning => Some(Setting::new(
                format!("+{} mph", 12.5 * f32::from(strength)),
                "Each step costs 1 a second",
            )),
            Ability::Teleport if self.pilot.crew[0].on_foot.goal.is_none() => Some(Setting::new(
                format!("{}\" away", 2 * strength),
                "On foot, click a spot first to jump there instead",
            )),
            _ => None,
        };
        Card {
            title: power.to_string(),
            gist: match power {
                Ability::Fireball => "burns tires",
                Ability::Tornado => "drains grip",
                Ability::Lightning => "kills engines",
                _ => "",
            },
            emblem: Some(Emblem::Power(*power)),
            outlook: attempt
                .as_ref()
                .map_or_else(|&reason| no_chance(reason), |attempt| attempt.chance().to_string()),
            color: (attempt.is_ok() || is_up).then_some(theme::POWER),
            load: if is_up {
                format!("{} a second", aura.upkeep(*power))
            } else if after.0 < 0 {
                format!("needs {cost}, has {}", aura.endurance)
            } else {
                format!("{cost} of {} endurance", aura.endurance)
            },
            delay: if is_pressed { "waiting" } else { "" },
            is_pressed,
            setting,
            hint: match power {
                Ability::Tornado if self.has_tornado() => "click to steer it".to_owned(),
                Ability::Flight
                    if self.seen.walker(self.player().driver()).is_some_and(|it| it.is_aloft()) =>
                {
                    "ending it is a fall".to_owned()
                }
                _ if is_up => "press to drop it".to_owned(),
                _ => next_try,
            },
            about: format!("{}{}", power.about(), split.unwrap_or_default()),
            shot: attempt.as_ref().ok().and_then(|attempt| attempt.shot.clone()),
            ..Card::default()
        }
    }

    /// A fireball's square with the reach of a near miss, where a teleport would end, and the track of each tornado.
    pub(super) fn draw_power_marks(&self, lens: &Lens, paused: bool) {
        let fireball = self.preview.attempts.iter().find(|(power, _)| *power == Ability::Fireball);
        let aim = fireball.and_then(|(_, attempt)| attempt.as_ref().ok()?.shot.as_ref());
        if let Some(Body::Ground(square)) = aim
            .map(|shot| shot.target)
            .filter(|_| (paused && self.shows_odds) || self.pilot.powers.pressed.contains(&Ability::Fireball))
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
        let can_jump =
            self.preview.attempts.iter().any(|(power, it)| *power == Ability::Teleport && it.is_ok());
        if let Some(Body::Ground(square)) =
            self.pilot.casting(&self.seen, Ability::Teleport).target.map(|it| it.body)
            && can_jump
        {
            for radius in [0.12, 0.26] {
                lens.painter.circle_stroke(
                    lens.screen(square.center()),
                    radius * lens.scale,
                    (1.5, theme::POWER.faded(0.8)),
                );
            }
        }
        let frames = &self.preview.forecast.frames[..self.preview.length];
        for tornado in
            frames.iter().flat_map(|frame| &frame.tornadoes).filter(|it| it.id.owner == self.player())
        {
            let track = [lens.screen(tornado.from), lens.screen(tornado.at)];
            lens.painter.extend(Shape::dashed_line(&track, Stroke::new(2.0, theme::POWER), 6.0, 5.0));
        }
    }
}
