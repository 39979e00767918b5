//! The panels at the edges of a match or a replay.

mod altimeter;
mod banner;
mod clock;
mod damage;
pub(crate) mod dice;
mod gates;
mod gauges;
mod goal;
mod log;
mod race;
mod roster;
pub(crate) mod terrain;

pub(crate) use altimeter::altimeter;
pub(crate) use banner::Banner;
pub(crate) use clock::{ClockClick, clock};
pub(crate) use damage::{ailments, damage_diagram, troubles, vital_parts};
pub(crate) use gates::gates_panel;
pub(crate) use gauges::Gauges;
pub(crate) use goal::{goal, sponsor_s_goal};
pub(crate) use log::{log, log_entry};
pub(crate) use race::{is_going_the_wrong_way, race_panel};
pub(crate) use roster::roster;

use bevy_egui::egui::{Align2, Rect, vec2};

use crate::app::theme::MARGIN;
use crate::sim::Setup;

pub(crate) const DASH_HEIGHT: f32 = 92.0;
pub(crate) const SIDE_MARGIN: f32 = 40.0;
pub(crate) const DIAGRAM_WIDTH: f32 = 236.0;

/// With the race panel under it.
pub(crate) fn roster_place(screen: Rect, setup: &Setup) -> Rect {
    let race_panel = if setup.laps.is_some() { race::HEIGHT + 6.0 } else { 0.0 };
    let size = vec2(roster::WIDTH, roster::height(setup) + race_panel);
    Align2::RIGHT_TOP.align_size_within_rect(size, screen.shrink(MARGIN))
}

/// The part of the screen that no panel covers much of.
pub(crate) fn arena_window(screen: Rect, setup: &Setup) -> Rect {
    // A short roster takes only a corner, which the camera's own elbow room mostly avoids.
    let right = if setup.entries.len() > 4 || setup.laps.is_some() {
        roster::WIDTH + 24.0
    } else if setup.entries.len() > 2 || setup.target.is_some() {
        roster::WIDTH * 0.5
    } else {
        SIDE_MARGIN
    };
    Rect::from_min_max(
        screen.min + vec2(SIDE_MARGIN, if setup.mission.is_some() { 116.0 } else { 64.0 }),
        screen.max - vec2(right, DASH_HEIGHT + 14.0),
    )
}
