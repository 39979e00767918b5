//! A race's podium, and a season's calendar with its story so far.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, pos2, vec2};

use super::WIDTH;
use crate::app::flourish::{GOLD, cup};
use crate::app::theme::{self, bold, loud, plain};
use crate::app::widgets::{card_lines, fitted, tile};
use crate::replay::narration::{name, ordinal};
use crate::sim::{PlayerId, Season, Setup};

/// With more races, the calendar shows those around the present one.
const MOST_RACES: usize = 5;

/// `order` has the winner first.
pub(super) fn podium(ui: &mut Ui, setup: &Setup, order: &[PlayerId]) {
    let (room, _) = ui.allocate_exact_size(vec2(WIDTH, 84.0), Sense::hover());
    for (place, (&player, (across, tall))) in
        order.iter().zip([(0.0, 58.0), (-1.0, 42.0), (1.0, 30.0)]).enumerate()
    {
        let foot = pos2(room.center().x + 150.0 * across, room.bottom());
        let (step, color) =
            (Align2::CENTER_BOTTOM.anchor_size(foot, vec2(146.0, tall)), theme::player_color(setup, player));
        ui.painter().rect_filled(step, 2, theme::WELL);
        ui.painter().rect_filled(step.with_max_y(step.top() + 3.0), 0, color);
        let ink = if place == 0 { GOLD } else { theme::TEXT };
        ui.painter().text(step.center(), Align2::CENTER_CENTER, ordinal(place), loud(tall * 0.55), ink);
        fitted(
            ui.painter(),
            step.center_top() - vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            &name(setup, player),
            bold(15.0),
            color,
            140.0,
        );
        if place == 0 {
            cup(ui.painter(), step.left_center() + vec2(22.0, 0.0), 30.0);
        }
    }
}

/// `season` has this race counted.
pub(super) fn calendar(ui: &mut Ui, setup: &Setup, season: &Season) {
    let (run, count) = (season.results.len(), season.results.len() + season.to_come.len());
    let first = run.saturating_sub(3).min(count.saturating_sub(MOST_RACES));
    let (room, _) = ui.allocate_exact_size(vec2(WIDTH, 58.0), Sense::hover());
    let pitch = (WIDTH + 5.0) / count.clamp(1, MOST_RACES) as f32;
    for (slot, race) in (first..count).take(MOST_RACES).enumerate() {
        let card =
            Rect::from_min_size(room.min + vec2(pitch * slot as f32, 0.0), vec2(pitch - 5.0, room.height()));
        tile(ui.painter(), card, race == run, false);
        let (circuit, story, ink, loss) = match season.results.get(race) {
            Some(result) => {
                let (winner, killed) = (
                    result.finishers.first(),
                    Vec::from_iter(result.killed.iter().map(|&it| name(setup, it))),
                );
                (
                    &result.circuit,
                    winner.map_or("No finisher".to_owned(), |&it| format!("{} won", name(setup, it))),
                    winner.map_or(theme::QUIET, |&it| theme::player_color(setup, it)),
                    if killed.is_empty() { String::new() } else { format!("Killed: {}", killed.join(", ")) },
                )
            }
            None if race == run => (&season.to_come[0].name, "Next".to_owned(), theme::ACCENT, String::new()),
            None => (&season.to_come[race - run].name, "To come".to_owned(), theme::QUIET, String::new()),
        };
        let lines = [
            (format!("{}. {circuit}", race + 1), bold(12.5), theme::TEXT),
            (story, bold(12.0), ink),
            (loss, plain(11.0), theme::danger()),
        ];
        card_lines(ui.painter(), card, lines);
    }
    if !season.to_come.is_empty() {
        ui.weak("The next grid is in this order, with new drivers for the dead. The season is saved.");
    }
}
