//! The panels at the edges of a match or a replay.

mod banner;
mod clock;
mod damage;
mod gauges;
mod log;
mod roster;

pub(crate) use banner::Banner;
pub(crate) use clock::{ClockClick, clock};
pub(crate) use damage::damage_diagram;
pub(crate) use gauges::Gauges;
pub(crate) use log::log;
pub(crate) use roster::roster;

use bevy_egui::egui::{Rect, vec2};

pub(crate) const DASH_HEIGHT: f32 = 92.0;
const DIAGRAM_WIDTH: f32 = 236.0;

/// The part of the screen that no panel covers much of.
pub(crate) fn arena_window(screen: Rect) -> Rect {
    Rect::from_min_max(screen.min + vec2(40.0, 62.0), screen.max - vec2(40.0, DASH_HEIGHT + 34.0))
}
