//! Measures the theater without a window.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, ClippedPrimitive};

use super::theater::Theater;
use super::{theme, widgets};
use crate::replay::Replay;

/// An egui context that draws into nothing.
pub(super) struct Easel(egui::Context);

impl Easel {
    pub(super) fn new() -> Self {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        Self(ctx)
    }

    /// The triangles of the theater's arena, with its camera settled.
    pub(super) fn picture(&self, theater: &mut Theater) -> Vec<ClippedPrimitive> {
        const LONG_ENOUGH_TO_SETTLE: f32 = 1000.0;
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, theme::SCREEN));
        self.0.begin_pass(egui::RawInput { screen_rect, max_texture_side: Some(4096), ..Default::default() });
        theater.draw_arena(&widgets::backdrop(&self.0), LONG_ENOUGH_TO_SETTLE);
        let mut output = self.0.end_pass();
        output.textures_delta.clear();
        self.0.tessellate(output.shapes, 1.0)
    }
}

/// The longest that it takes to seek to a phase and make its triangles, over every phase in a scattered order.
pub(crate) fn slowest_seek(replay: Replay) -> Duration {
    const STRIDE: usize = 7919;
    let (easel, phases) = (Easel::new(), replay.frames.len());
    let mut theater = Theater::new(replay, None);
    // The first picture also paints the floor, which happens once, on opening.
    easel.picture(&mut theater);
    let seek = |turn: usize| {
        let start = Instant::now();
        theater.stop_at(turn * STRIDE % phases);
        std::hint::black_box(easel.picture(&mut theater));
        start.elapsed()
    };
    (0..phases).map(seek).max().unwrap_or_default()
}
