//! Each player's compact dashboard, and the countdown.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use super::SideBySide;
use crate::app::hud::{Banner, ailments, vital_parts};
use crate::app::keys::{Action, Device, Legend};
use crate::app::live::cockpit::{Cockpit, why_dead};
use crate::app::theme::{self, MARGIN, bold, condition, plain};
use crate::app::view::Moment;
use crate::app::widgets::{fitted, plate};
use crate::files::sentence;
use crate::garage::Vehicle;
use crate::replay::narration::{name, name_of, ordinal};
use crate::rules::Face;
use crate::sim::{CarFrame, PersonFrame};

pub(crate) const DASH_HEIGHT: f32 = 142.0;
const WIDEST: f32 = 560.0;

impl SideBySide {
    pub(in crate::app::live) fn draw_dashes(&self, ui: &Ui, cockpits: &[Cockpit], moment: Moment) {
        let (row, count) = (ui.max_rect().shrink(MARGIN), cockpits.len() as f32);
        let width = ((row.width() + 8.0) / count - 8.0).min(WIDEST);
        for (seat, (cockpit, device)) in cockpits.iter().zip(&self.devices).enumerate() {
            let left = row.left() + (row.width() - width) * seat as f32 / (count - 1.0).max(1.0);
            let rect = Rect::from_min_size(pos2(left, row.bottom() - DASH_HEIGHT), vec2(width, DASH_HEIGHT));
            cockpit.draw_dash(ui, rect, moment, *device);
        }
        self.countdown.show(ui, moment);
    }

    pub(in crate::app::live) fn banner(&self, paused: bool) -> Option<Banner> {
        let hint = "Your keys still steer your path · anyone's Pause goes on".to_owned();
        let is_waiting = paused && !self.joining && !self.countdown.is_running();
        is_waiting.then(|| Banner { paused, color: theme::QUIET, text: "Paused".to_owned(), hint })
    }
}

impl Cockpit {
    fn draw_dash(&self, ui: &Ui, rect: Rect, moment: Moment, device: Option<Device>) {
        let (own, painter, inner) = (self.player(), ui.painter(), rect.shrink2(vec2(12.0, 9.0)));
        let person = moment.shown().person(self.pilot.person());
        let car = person.whereabouts.car().map(|id| (moment.shown().car(id), moment.setup.vehicle(id)));
        plate(ui, rect, self.color());
        let place = moment.shown().running_order(moment.setup).iter().take_while(|&&it| it != own).count();
        let wins = moment.setup.series_score(None).into_iter().find(|it| moment.setup.are_allies(it.0, own));
        let title = match (moment.setup.laps, moment.setup.series.as_ref().zip(wins)) {
            (Some(_), _) => format!("{} {}", ordinal(place), name(moment.setup, own)),
            (_, Some((series, (_, wins)))) => {
                format!("{} · won {wins} of {}", name(moment.setup, own), series.best_of / 2 + 1)
            }
            _ => name(moment.setup, own),
        };
        // Four dashboards leave room only for initials.
        let is_wide = inner.width() > 460.0;
        let pitch = if is_wide { 68.0 } else { 44.0 };
        fitted(
            painter,
            inner.min,
            Align2::LEFT_TOP,
            &title,
            bold(16.0),
            self.color(),
            inner.width() - 4.0 * pitch,
        );
        let armor = |(car, vehicle): (&CarFrame, &Vehicle), side: Face| {
            (
                format!("{:.*} {}", if is_wide { 5 } else { 1 }, sentence(side), car.armor[side]),
                condition(car.armor[side], vehicle.armor[side]),
            )
        };
        let figures = match car {
            None => vec![(
                format!("Health {} · armor {}", person.health, person.body_armor),
                condition(person.health, PersonFrame::FULL_HEALTH),
            )],
            Some(car) => {
                [Face::Back, Face::Right, Face::Left, Face::Front].map(|side| armor(car, side)).to_vec()
            }
        };
        for (place, (text, color)) in figures.into_iter().enumerate() {
            painter.text(
                inner.right_top() + vec2(-pitch * place as f32, 1.0),
                Align2::RIGHT_TOP,
                text,
                bold(12.5),
                color,
            );
        }
        let Some(device) = device.filter(|_| self.is_fighting()) else {
            let text = if self.is_fighting() { "Not joined" } else { "Out" };
            painter.text(inner.center(), Align2::CENTER_CENTER, text, bold(22.0), theme::QUIET);
            return;
        };

        let (gauges, legend) = (self.gauges(), Legend::of(ui.ctx()));
        let label = |action| legend.label(device.layout(), action);
        let dial = inner.min + vec2(0.0, 40.0);
        let speed = self.walker().map_or(gauges.speed, |walker| walker.speed);
        let figure = painter.text(dial, Align2::LEFT_CENTER, speed.as_mph(), bold(26.0), theme::TEXT);
        let meter = Rect::from_min_max(
            dial + vec2(if is_wide { 164.0 } else { 116.0 }, -9.0),
            pos2(inner.right(), dial.y + 10.0),
        );
        if let Some((state, level)) = self.walker().map(|walker| self.posture_words(walker)) {
            let words = format!("{state} · {} {}", label(Action::BackOut), level.to_lowercase());
            fitted(
                painter,
                dial + vec2(70.0, 2.0),
                Align2::LEFT_CENTER,
                &words,
                plain(12.5),
                theme::TEXT,
                inner.width() - 70.0,
            );
        } else {
            let (unit, ink) = gauges.unit();
            painter.text(figure.right_center() + vec2(4.0, 3.0), Align2::LEFT_CENTER, unit, plain(12.0), ink);
            if is_wide {
                painter.text(
                    meter.left_center() - vec2(8.0, 0.0),
                    Align2::RIGHT_CENTER,
                    "GRIP",
                    bold(12.0),
                    theme::QUIET,
                );
            }
            gauges.draw_meter(ui, meter);
        }
        let (alert, color) = self.alert(&label).unwrap_or_else(|| (self.reminder(&label), theme::QUIET));
        let lines =
            [(self.weapon_line(&label(Action::NextWeapon)), 60.0, theme::TEXT), (alert, 104.0, color)];
        for (text, down, color) in lines {
            fitted(
                painter,
                inner.min + vec2(0.0, down),
                Align2::LEFT_TOP,
                &text,
                bold(13.0),
                color,
                inner.width(),
            );
        }
        let troubles = car.into_iter().flat_map(|it| ailments(it.0));
        let mut at = inner.min + vec2(0.0, 82.0);
        for (text, color) in troubles.chain(self.car().into_iter().flat_map(|it| vital_parts(moment, it))) {
            if at.x < inner.right() - 50.0 {
                at.x = fitted(painter, at, Align2::LEFT_TOP, &text, bold(12.0), color, inner.right() - at.x)
                    .right()
                    + 14.0;
            }
        }
    }

    fn weapon_line(&self, next: &str) -> String {
        let slots = self.slots();
        let Some(&(_, slot)) = slots.get(self.selected % slots.len().max(1)) else {
            return "Unarmed".to_owned();
        };
        let choice = format!("   ({next} for the next)");
        let target =
            self.pilot.guns.target.and_then(|it| it.body.who()).filter(|_| self.seen.setup.entries.len() > 2);
        let target = target.map(|it| format!(" · at {}", name_of(&self.seen.cast(), it))).unwrap_or_default();
        format!("{}{target}{}", self.card(slot).in_a_line(), if slots.len() > 1 { &choice } else { "" })
    }

    /// What most needs this player's attention.
    fn alert(&self, label: &impl Fn(Action) -> String) -> Option<(String, Color32)> {
        let [clear, shift, faster, follow, brake] =
            &[Action::BackOut, Action::Shift, Action::Faster, Action::Chase, Action::MindWalls].map(label);
        let Some(controls) = self.controls() else {
            return self.advice_on_foot(clear).map(|(color, text, _)| (text, color));
        };
        if let Some(reason) = controls.dead {
            Some((why_dead(reason), theme::danger()))
        } else if let Some(warning) = &self.preview.warning {
            let way_out =
                warning.escape.as_ref().map_or("brake".to_owned(), |it| it.describe(controls.speed));
            Some((format!("Wall ahead: {clear} to {way_out}"), theme::danger()))
        } else if let Some(&peril) = self.perils().first() {
            Some((self.warning_of(peril).0, theme::danger()))
        } else if let Some((risk, _)) = &self.preview.fan {
            Some((format!("Risk of a skid: holds {}", risk.holds), theme::caution()))
        } else if self.is_stalled() {
            Some((format!("Stopped: {clear} backs out and goes"), theme::caution()))
        } else if let Some(threat) = self.threat_in_words() {
            Some((threat, theme::danger()))
        } else if let Some((color, text, how)) = self.racing_advice() {
            Some((
                format!(
                    "{text}: {}",
                    how.replace("[W]", faster).replace("[F]", follow).replace("[G]", brake)
                ),
                color,
            ))
        } else {
            self.gauges().note.map(|note| (note.replace("[Shift]", shift), theme::caution()))
        }
    }

    fn reminder(&self, label: &impl Fn(Action) -> String) -> String {
        let [fire, steer, brake, pause] =
            [Action::Fire, Action::Chase, Action::MindWalls, Action::Pause].map(label);
        let standing = &self.pilot.standing;
        let [steers, brakes] = [standing.lane.is_some() || standing.chase.is_some(), standing.mind_walls]
            .map(|it| if it { "on" } else { "off" });
        format!("{fire} fire · {steer} auto-steer {steers} · {brake} auto-brake {brakes} · {pause} pause")
    }
}
