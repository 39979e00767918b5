//! Measures the theater and the match screen without a window.

use std::time::{Duration, Instant};

use bevy::math::{Rect, UVec2, Vec2};
use bevy_egui::egui::{self, ClippedPrimitive};

use super::live::Live;
use super::theater::Theater;
use super::view::Easel;
use super::view::picture::Picture;
use super::{render, theme, widgets};
use crate::files::FileError;
use crate::replay::Replay;
use crate::runner::{Lineup, People, Seat, Session};
use crate::sim::{DriverKind, Setup};
use crate::store::Pauses;
use std::sync::Arc;

/// An egui context that draws into nothing.
struct Offscreen(egui::Context);

impl Offscreen {
    fn new() -> Self {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        Self(ctx)
    }

    /// All of a frame that comes before Bevy: the match's picture, and egui's layout, shapes and triangles.
    fn triangles(&self, draw: impl FnOnce(&egui::Ui)) -> Vec<ClippedPrimitive> {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, theme::SCREEN));
        self.0.begin_pass(egui::RawInput { screen_rect, max_texture_side: Some(4096), ..Default::default() });
        draw(&widgets::backdrop(&self.0));
        let mut output = self.0.end_pass();
        output.textures_delta.clear();
        self.0.tessellate(output.shapes, output.pixels_per_point)
    }

    /// The triangles of the theater's arena, with its camera settled.
    fn picture(&self, theater: &mut Theater) -> Vec<ClippedPrimitive> {
        const LONG_ENOUGH_TO_SETTLE: f32 = 1000.0;
        self.triangles(|ui| theater.draw_arena(ui, LONG_ENOUGH_TO_SETTLE))
    }
}

/// The longest that it takes to seek to a phase and make its triangles, over every phase in a scattered order.
pub(crate) fn slowest_seek(replay: Replay) -> Duration {
    const STRIDE: usize = 7919;
    let (offscreen, phases) = (Offscreen::new(), replay.frames.len());
    let mut theater = Theater::new(replay, None);
    // The first picture also surveys the site, which happens once, on opening.
    offscreen.picture(&mut theater);
    let seek = |turn: usize| {
        let start = Instant::now();
        theater.stop_at(turn * STRIDE % phases);
        std::hint::black_box(offscreen.picture(&mut theater));
        start.elapsed()
    };
    (0..phases).map(seek).max().unwrap_or_default()
}

/// Each 60 Hz frame of an eight-car fight at full speed: the clock, the rules, the preview and its search for a way
/// clear of a wall, the interface, the meshes of the world, and now and then a new square of ground.
pub(crate) fn frame_times() -> Result<Vec<Duration>, FileError> {
    const FRAME: f32 = 1.0 / 60.0;
    /// More often than a car at 60 mph needs one.
    const SQUARE_EVERY: u32 = 10;
    let mut lineup = Lineup::mutant_duel(DriverKind::Human);
    lineup.seats.extend((2..Setup::MOST_CARS).map(Seat::stock));
    let (offscreen, session) = (Offscreen::new(), Session::new(Arc::new(lineup.setup(0)?)));
    let mut live = Live::new(session, People::default(), None);
    live.playhead.change_rate(1);
    offscreen.triangles(|ui| live.draw_match(ui, FRAME));
    let frame = |number: u32| {
        let start = Instant::now();
        live.run_clock(FRAME, Pauses { wall: false, control_roll: false, danger: false, good_shot: false });
        live.session.think_ahead();
        std::hint::black_box(offscreen.triangles(|ui| live.draw_match(ui, FRAME)));
        if let Some(still) = Easel::with(&offscreen.0, |easel| easel.still.take()) {
            let square = Rect::from_center_size(still.picture.area.center(), Vec2::splat(6.0));
            let ground = number
                .is_multiple_of(SQUARE_EVERY)
                .then(|| still.site.picture(square, UVec2::splat(290), &[]));
            let batches = ground.iter().chain([&still.picture]).flat_map(Picture::batches);
            batches.for_each(|(_, triangles)| drop(std::hint::black_box(render::mesh(triangles))));
        }
        let time = start.elapsed();
        // The frames follow each other faster than real ones, which would leave the AI no time.
        while live.session.is_thinking() {
            std::thread::yield_now();
        }
        time
    };
    Ok((0..20 * 60).map(frame).collect())
}
