//! What a result does to a rivalry: the score between the people, and the awards.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::WIDTH;
use crate::app::flourish::GOLD;
use crate::app::theme::{self, bold, loud, plain};
use crate::app::widgets::{backing, card_lines, fitted};
use crate::replay::Replay;
use crate::replay::narration::{self, name, side_name};
use crate::store::Rivals;

/// Large: the series, if there is one, and otherwise the evening's tally. The rest goes under it.
pub(super) fn score(ui: &mut Ui, replay: &Replay, rivals: &Rivals) {
    let (setup, winner) = (&replay.setup, replay.last().verdict.and_then(|it| it.winner));
    let tally: Vec<_> = setup.humans().map(|it| (it, rivals.tally.of(setup.name(it)) as usize)).collect();
    let is_tallied = setup.hot_seat().is_some() && setup.season.is_none() && !setup.is_practice;
    let (scores, mut notes) = match &setup.series {
        Some(series) => (setup.series_score(winner), vec![format!("Best of {}", series.best_of)]),
        None if is_tallied => (tally.clone(), vec!["That is tonight's tally of wins.".to_owned()]),
        None => return,
    };
    let (room, _) = ui.allocate_exact_size(vec2(WIDTH, 44.0), Sense::hover());
    let pitch = (WIDTH + 6.0) / scores.len() as f32;
    for (slot, &(player, wins)) in scores.iter().enumerate() {
        let card =
            Rect::from_min_size(room.min + vec2(pitch * slot as f32, 0.0), vec2(pitch - 6.0, room.height()));
        let (color, inner) = (theme::player_color(setup, player), card.shrink2(vec2(14.0, 0.0)));
        ui.painter().rect_filled(card, 3, theme::shade(color, 0.78));
        let who = if setup.series.is_some() { side_name(setup, player) } else { name(setup, player) };
        fitted(
            ui.painter(),
            inner.left_center(),
            Align2::LEFT_CENTER,
            &who,
            bold(18.0),
            color,
            inner.width() - 36.0,
        );
        ui.painter().text(inner.right_center(), Align2::RIGHT_CENTER, wins, loud(32.0), theme::TEXT);
    }
    if let [(one, own), (other, theirs)] = tally[..] {
        let ever = rivals.head_to_head([one, other].map(|it| setup.name(it)));
        let between = |when, [own, theirs]: [u32; 2]| {
            format!("{when}: {} {own}, {} {theirs}", name(setup, one), name(setup, other))
        };
        let tonight = [own as u32, theirs as u32];
        notes.extend(
            (is_tallied && scores != tally && tonight != [0, 0]).then(|| between("Tonight", tonight)),
        );
        notes.extend((ever != [0, 0] && ever != tonight).then(|| between("All time", ever)));
    }
    ui.weak(notes.join("   ·   "));
}

pub(super) fn awards(ui: &mut Ui, replay: &Replay) {
    let (setup, awards) = (&replay.setup, narration::awards(&replay.setup, &replay.frames));
    if awards.is_empty() {
        return;
    }
    let (room, _) = ui.allocate_exact_size(vec2(WIDTH, 58.0), Sense::hover());
    let pitch = (WIDTH + 8.0) / 3.0;
    for (slot, award) in awards.into_iter().enumerate() {
        let card =
            Rect::from_min_size(room.min + vec2(pitch * slot as f32, 0.0), vec2(pitch - 8.0, room.height()));
        backing(ui.painter(), card, GOLD);
        let lines = [
            (award.title.to_owned(), loud(15.0), GOLD),
            (name(setup, award.player), bold(13.0), theme::player_color(setup, award.player)),
            (award.deed, plain(12.0), theme::QUIET),
        ];
        card_lines(ui.painter(), card, lines);
    }
}
