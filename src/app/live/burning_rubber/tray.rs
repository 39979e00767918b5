//! A turn's panels: the dice, the whites and rockets to spend, and the shots.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use super::losses;

use crate::app::hud::{Gauges, dice};
use crate::app::live::Live;
use crate::app::live::cards::numbered;
use crate::app::theme::{self, bold, plain};
use crate::app::widgets::{chip, notice, pill_size, plate};
use crate::files::sentence;

use crate::replay::narration::{is_headline, name, tell};
use crate::rules::rubber::{Color, Mode, Plot};
use crate::sim::{Choice, DiceCarState, Prompt, Refusal};

const MOST_SHOTS: usize = 4;
const ROW: f32 = 28.0;

impl Live {
    pub(in crate::app::live) fn show_tray(&mut self, ui: &Ui) {
        let Some(car) = self.turn_taker() else { return };
        let (hand, rest) = Gauges::place(ui);
        let Some(prompt) = self.prompt().cloned() else {
            let (shown, pool) = (
                self.visible.at(&self.playhead).frame().car(car),
                &self.session.now().setup.vehicle(car).dice,
            );
            return dice::show_hand(
                ui,
                hand,
                shown.dice_car(),
                pool.as_ref().map_or(0, |pool| pool.top_speed(&shown.parts)),
                0,
            );
        };
        let dice_car = self.session.now().car(car).dice_car.clone();
        dice::show_hand(ui, hand, &dice_car, prompt.wheel.top_speed, prompt.yellow_lost);
        plate(ui, rest, theme::EDGE);
        let inner = rest.shrink2(vec2(14.0, 8.0));
        let go = Rect::from_min_max(pos2(inner.right() - 120.0, inner.top()), inner.max);
        let chosen = [
            show_spares(ui, inner, &dice_car),
            self.show_options(ui, inner.with_min_x(go.left() - 176.0), &prompt, &dice_car),
            self.show_attacks(ui, rest, &prompt),
        ];
        self.show_news(ui, hand);
        if let Some(choice) = chosen.into_iter().flatten().next() {
            self.choose(choice);
        } else if chip(
            ui,
            go,
            if prompt.moved_from.is_some() { "End turn ([Space])" } else { "Go ([Space])" },
            true,
        )
        .clicked()
        {
            self.go();
        }
    }

    /// What the number keys do: each with its words, and its choice if it can be made as the dice lie.
    pub(super) fn attacks(&self, prompt: &Prompt) -> Vec<(String, Option<Choice>)> {
        let setup = &self.session.now().setup;
        let part = |index: usize| sentence(&setup.vehicle(prompt.car).parts[index].name);
        let shots = self.aims(prompt).into_iter().take(MOST_SHOTS).map(|aim| {
            let (cover, needs) = (if aim.is_covered { " in cover" } else { "" }, aim.target_number + 1);
            let odds = if aim.hit_dice > 0 {
                format!("your red {} hits", aim.red)
            } else {
                format!("takes a red {needs}, and you rolled {}", aim.red)
            };
            let words = format!(
                "{} at {}{cover}: {odds}",
                part(aim.weapon.0),
                name(setup, aim.target.first_player())
            );
            (words, (aim.hit_dice > 0).then_some(Choice::Shoot { weapon: aim.weapon, target: aim.target }))
        });
        shots
            .chain(prompt.droppers.iter().map(|&weapon| {
                (format!("{}: lay it here", part(weapon.0)), Some(Choice::Lay { weapon, at: None }))
            }))
            .collect()
    }

    /// Stacked above `below`.
    fn show_attacks(&self, ui: &Ui, below: Rect, prompt: &Prompt) -> Option<Choice> {
        if prompt.trigger == Err(Refusal::HoldFire)
            && !self.session.now().setup.vehicle(prompt.car).weapons.is_empty()
        {
            let words = "Weapons are locked until the first checkpoint";
            notice(
                ui,
                below.right_top() - vec2(pill_size(ui.painter(), words).x / 2.0, 17.0),
                words,
                theme::QUIET,
            );
        }
        let mut chosen = None;
        for (number, (words, choice)) in self.attacks(prompt).into_iter().enumerate() {
            let label = numbered(ui, number, &words);
            let size = vec2(pill_size(ui.painter(), &label).x, ROW - 3.0);
            let rect =
                Rect::from_min_size(below.right_top() - vec2(size.x, ROW * (number + 1) as f32 + 3.0), size);
            let about = "A shot's number is its distance from the gun's best range, plus the difference in \
                         vectors. Red has to beat it; a white or a rocket can stand in";
            chosen =
                chosen.or(choice.filter(|_| chip(ui, rect, &label, true).on_hover_text(about).clicked()));
            if choice.is_none() {
                chip(ui, rect, &label, false).on_hover_text(about);
            }
        }
        chosen
    }

    fn show_options(
        &mut self,
        ui: &Ui,
        area: Rect,
        prompt: &Prompt,
        dice_car: &DiceCarState,
    ) -> Option<Choice> {
        let row =
            |row: f32| Rect::from_min_size(area.min + vec2(0.0, (ROW - 2.0) * row), vec2(166.0, ROW - 5.0));
        if !prompt.droppers.is_empty() {
            let waits = self.turns().is_some_and(|turns| turns.waits_to_lay);
            let about = "Keeps the turn open after the move, to lay something there, or mines anywhere \
                         beside the path with a click";
            if chip(ui, row(1.0), "Lay after moving", waits).on_hover_text(about).clicked() {
                self.change_turns(|turns| turns.waits_to_lay = !waits);
            }
        }
        if let Some(plot) = self.plot().filter(|_| prompt.wheel.mode == Mode::Tumbling)
            && chip(ui, row(2.0), "End over end", plot.end_over_end)
                .on_hover_text("Land on the front or back instead of the sides")
                .clicked()
        {
            self.set_plot(Some(Plot { end_over_end: !plot.end_over_end, ..plot }));
        }
        let vehicle = self.session.now().setup.vehicle(prompt.car);
        // While it tumbles, the last row is taken.
        let place = if prompt.wheel.mode == Mode::Tumbling { row(-1.6) } else { row(2.0) };
        let pieces = prompt.moved_from.is_none().then(|| losses::choose_falls(ui, place, dice_car));
        losses::choose_order(ui, row(0.0), dice_car, vehicle).or(pieces.flatten())
    }

    /// What has happened in the round so far, which the screen has yet to play.
    fn show_news(&self, ui: &Ui, below: Rect) {
        let now = self.session.now();
        for (row, event) in
            now.state().log.0.iter().rev().filter(|event| is_headline(event)).take(3).enumerate()
        {
            let words = tell(&now.cast(), event).words;
            let center =
                below.left_top() + vec2(pill_size(ui.painter(), &words).x / 2.0, -17.0 - ROW * row as f32);
            notice(ui, center, &words, theme::color_of(&now.cast(), event.who()));
        }
    }
}

/// The whites, each over the colors that it can be spent as, and the rockets.
fn show_spares(ui: &Ui, area: Rect, dice_car: &DiceCarState) -> Option<Choice> {
    let (painter, mut chosen) = (ui.painter(), None);
    painter.text(area.min, Align2::LEFT_TOP, "Spend a white as", plain(12.0), theme::QUIET);
    for (row, &die) in dice_car.hand.of(Color::White).enumerate() {
        let at = area.min + vec2(12.0, 32.0 + (ROW + 1.0) * row as f32);
        dice::draw_die(painter, at, die, true);
        for (place, color) in [Color::Green, Color::Yellow, Color::Red].into_iter().enumerate() {
            let rect = Rect::from_center_size(at + vec2(34.0 + 32.0 * place as f32, 0.0), vec2(28.0, 24.0));
            let helps = color == Color::Red || i32::from(die.face) > dice_car.hand.best(color);
            if chip(ui, rect, "", false)
                .on_hover_text(format!("Count this {} as {color}", die.face))
                .clicked()
            {
                chosen = Some(Choice::Spend { face: die.face, color });
            }
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                &sentence(color)[..1],
                bold(13.0),
                if helps { dice::paint(color) } else { theme::QUIET },
            );
        }
    }
    for (row, color) in [Color::Green, Color::Red].into_iter().enumerate() {
        let count = dice_car.rockets.iter().filter(|&&rocket| rocket == color).count();
        let rect =
            Rect::from_min_size(area.min + vec2(138.0, 20.0 + (ROW + 1.0) * row as f32), vec2(112.0, 24.0));
        if count > 0
            && chip(ui, rect, &format!("{} rocket ×{count}", sentence(color)), false)
                .on_hover_text(format!("Rolls one more {color} die, a d8, and is then gone"))
                .clicked()
        {
            chosen = Some(Choice::Rocket(color));
        }
    }
    chosen
}
