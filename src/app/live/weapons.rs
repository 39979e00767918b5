//! A card for each battery, and the arithmetic behind its odds.

use bevy_egui::egui::{Align2, Pos2, Rect, Ui, pos2, vec2};

use super::cockpit::Cockpit;
use crate::app::hud::DASH_HEIGHT;
use crate::app::theme::{self, MARGIN, bold, plain};
use crate::app::widgets::{chip, fitted, plate};
use crate::files::sentence;
use crate::replay::narration::{body_name, spot_name};
use crate::sim::{Body, Gun, Refusal, Shot, Steering};

const WIDEST_CARD: f32 = 176.0;
const NARROWEST_CARD: f32 = 138.0;
const GAP: f32 = 8.0;
const ODDS_WIDTH: f32 = 240.0;

impl Cockpit {
    /// `row` is the room along the bottom of the screen.
    pub(crate) fn show_weapons(&mut self, ui: &Ui, row: Rect, paused: bool) {
        let count = self.cards();
        let across = ((row.width() + GAP) / (NARROWEST_CARD + GAP)) as usize;
        let across = count.clamp(1, across.max(1));
        let pitch = vec2(((row.width() + GAP) / across as f32).min(WIDEST_CARD + GAP), DASH_HEIGHT + GAP);
        let cards = row.with_min_y(row.top() - pitch.y * (count.saturating_sub(1) / across) as f32);
        let with_devices = self.show_devices(ui, cards);
        let mut explained = self.preview.best_shot().map(|best| best.0).filter(|_| paused);
        for battery in 0..count {
            let place = vec2((battery % across) as f32, -((battery / across) as f32));
            let card = Rect::from_min_size(row.min + pitch * place, pitch - vec2(GAP, GAP));
            if self.power_at(battery).is_some() {
                self.show_power(ui, card, battery);
            } else {
                self.show_card(ui, card, battery);
            }
            if ui.rect_contains_pointer(card) {
                explained = Some(battery);
            }
        }
        let shot_of = |card: usize| match self.power_at(card) {
            Some((_, attempt)) => attempt.as_ref().ok()?.shot.as_ref(),
            None => self.preview.shots[card].shot.as_ref().ok(),
        };
        if let Some((battery, shot)) = explained.and_then(|card| Some((card, shot_of(card)?))) {
            let has_room = row.width() - pitch.x * count as f32 >= ODDS_WIDTH && with_devices == row;
            self.show_odds(
                ui,
                if has_room { row.right_bottom() } else { with_devices.right_top() - vec2(0.0, 8.0) },
                battery,
                shot,
            );
        }
    }

    /// The state of the battery's leading weapon.
    pub(super) fn gun(&self, battery: usize) -> Option<Gun> {
        let (own, trigger) = (self.pilot.car(), self.pilot.guns.triggers.get(battery)?);
        let lead = trigger.lead(&self.seen, own).unwrap_or(trigger.battery.weapons[0]);
        Some(self.seen.car(own).arsenal.guns[lead.0])
    }

    /// The chance to hit, or why there is none.
    pub(super) fn outlook(&self, battery: usize) -> String {
        let works = self.pilot.guns.triggers[battery].lead(&self.seen, self.pilot.car()).is_some();
        match &self.preview.shots[battery].shot {
            _ if works && self.gun(battery).is_some_and(|gun| gun.automatic) => "automatic".to_owned(),
            Ok(shot) => shot.odds.chance().to_string(),
            Err(Refusal::NeedsNoAim) => "ready".to_owned(),
            Err(Refusal::NoSuchTarget) => "no target".to_owned(),
            Err(reason) => reason.to_string(),
        }
    }

    pub(super) fn load(&self, battery: usize) -> String {
        let (own, battery) = (self.seen.car(self.pilot.car()), &self.pilot.guns.triggers[battery].battery);
        let working = battery.weapons.iter().map(|it| {
            own.arsenal.guns[it.0].shots.map(|shots| if own.hull.parts[it.0].any() { shots } else { 0 })
        });
        let shots: Option<u32> =
            if battery.volley(self.vehicle()) == 1 { working.sum() } else { working.max().flatten() };
        shots.map_or(format!("{} power", own.arsenal.charge), |shots| format!("{shots} shots"))
    }

    pub(super) fn fire_mode(&self, battery: usize) -> String {
        let trigger = &self.pilot.guns.triggers[battery];
        let idle =
            if trigger.battery.lead(self.vehicle()).is_dropper() { "lay a trail" } else { "hold fire" };
        trigger.at_will.map_or(idle.to_owned(), |least| format!("at will {least}+"))
    }

    fn show_card(&mut self, ui: &Ui, card: Rect, battery: usize) {
        let (own, setup) = (self.pilot.car(), self.seen.setup.clone());
        let (vehicle, sighting) = (setup.vehicle(own), &self.preview.shots[battery]);
        let trigger = &self.pilot.guns.triggers[battery];
        let (spec, lead) = (trigger.battery.lead(vehicle), trigger.lead(&self.seen, own));
        let automatic = self.gun(battery).is_some_and(|gun| gun.automatic);
        let (painter, inner, color) = (ui.painter(), card.shrink2(vec2(11.0, 8.0)), self.color());

        let edge = match &sighting.shot {
            _ if trigger.pressed => theme::CAUTION,
            Ok(_) => color,
            Err(_) => theme::EDGE,
        };
        let about =
            format!("{}: {}. Click to fire as soon as it can.", sentence(spec.place()), spec.figures());
        let response = plate(ui, card, edge);
        // With a shot, hovering shows its odds instead.
        let clicked = if sighting.shot.is_ok() { response } else { response.on_hover_text(about) }.clicked();
        let title = numbered(battery, &trigger.battery.label(vehicle));
        fitted(painter, inner.min, Align2::LEFT_TOP, &title, bold(13.0), theme::TEXT, inner.width());
        let middle = pos2(inner.left(), inner.top() + 35.0);
        let (font, ink) = match &sighting.shot {
            _ if lead.is_none() => (bold(13.0), theme::DANGER),
            _ if automatic => (bold(14.0), theme::CAUTION),
            Ok(_) => (bold(25.0), color),
            Err(Refusal::NeedsNoAim) => (bold(15.0), color),
            Err(_) => (bold(13.0), theme::QUIET),
        };
        let odds = fitted(
            painter,
            middle,
            Align2::LEFT_CENTER,
            &self.outlook(battery),
            font,
            ink,
            inner.width() - 50.0,
        );
        let state = match sighting.waits {
            _ if lead.is_none() => "",
            Some(Refusal::AlreadyFired | Refusal::NoAction) => "next second",
            _ if trigger.pressed => "waiting",
            None if sighting
                .shot
                .as_ref()
                .is_ok_and(|shot| trigger.at_will.is_none_or(|least| shot.odds.chance() < least)) =>
            {
                "holding fire"
            }
            _ => "",
        };
        let load = self.load(battery);
        if odds.right() < inner.right() - 45.0 {
            painter.text(
                pos2(inner.right(), middle.y - 7.0),
                Align2::RIGHT_CENTER,
                load,
                plain(11.0),
                theme::QUIET,
            );
            painter.text(
                pos2(inner.right(), middle.y + 7.0),
                Align2::RIGHT_CENTER,
                state,
                plain(11.0),
                theme::CAUTION,
            );
        }

        let chips = Rect::from_min_max(pos2(inner.left(), inner.bottom() - 19.0), inner.max);
        let automatic = trigger.switching.unwrap_or(automatic);
        let has_both = spec.can_fire_blind() && !spec.is_dropper();
        let (left, right) = chips.split_left_right_at_fraction(if has_both && card.width() < 160.0 {
            0.68
        } else if has_both {
            0.58
        } else {
            1.0
        });
        let about = match spec.is_dropper() {
            true => "Automatic: drops one with every move. Switching takes an action (Shift + its number).",
            false => "Fires by itself at these odds or better (Shift + its number)",
        };
        let cycled = chip(ui, left, &self.fire_mode(battery), spec.is_dropper() && automatic)
            .on_hover_text(about)
            .clicked();
        let about = "Automatic: fires straight out at the end of every second, unaimed, and needs no action. Switching takes one.";
        let label = if right.width() < 58.0 { "auto" } else { "unaimed" };
        if has_both
            && chip(ui, right.with_min_x(right.left() + 4.0), label, automatic).on_hover_text(about).clicked()
        {
            self.toggle_automatic(battery);
        }
        if clicked {
            self.pull_trigger(battery);
        } else if cycled {
            self.cycle_at_will(battery);
        }
    }

    fn show_odds(&self, ui: &Ui, corner: Pos2, battery: usize, shot: &Shot) {
        const LINE: f32 = 18.0;
        let height = (shot.odds.modifiers.len() + 3) as f32 * LINE + 2.0 * MARGIN + 8.0;
        let rect = Rect::from_min_max(corner - vec2(ODDS_WIDTH, height), corner);
        plate(ui, rect, theme::EDGE);
        let (painter, inner, setup) = (ui.painter(), rect.shrink(MARGIN), &self.seen.setup);
        let place = if let Body::Car(_) = shot.target {
            format!("'s {}", spot_name(shot.spot))
        } else {
            String::new()
        };
        let title = format!("{} → {}{place}", battery + 1, body_name(setup, shot.target));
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
pub(super) fn numbered(index: usize, label: &str) -> String {
    if index < 9 { format!("{} {label}", index + 1) } else { label.to_owned() }
}
