//! The coach in the window: the review of a match.

mod close_up;
mod graph;
mod review;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Painter, Pos2};

use super::state::{Drawing, Screen};
use super::theme;

pub(super) use review::Study;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, review::draw.in_set(Drawing).run_if(in_state(Screen::Review)))
        .add_systems(OnExit(Screen::Review), review::close);
}

/// The number of a mistake, the same on the graph and in the list.
fn badge(painter: &Painter, at: Pos2, index: usize, is_chosen: bool) {
    let (fill, ink) = if is_chosen { (theme::COACH, theme::NIGHT) } else { (theme::NIGHT, theme::COACH) };
    painter.circle(at, 10.0, fill, (1.5, theme::COACH));
    painter.text(at, Align2::CENTER_CENTER, index + 1, theme::bold(12.0), ink);
}
