//! Draws a match: a pure function of its frames, a time and the display settings, wherever it is shown.
//!
//! The world goes into a [`Still`], which `render` has Bevy draw. The marks and words over it are egui's.

mod altitude;
mod busts;
pub(crate) mod camera;
mod canvas;
mod counters;
mod courses;
mod easel;
mod effects;
mod emblems;
mod fixtures;
pub(crate) mod floating_text;
mod gates;
mod glide;
mod goals;
mod lens;
mod lights;
mod moment;
mod people;
pub(crate) mod picture;
mod plans;
mod playhead;
mod portraits;
pub(crate) mod room;
mod scars;
mod shake;
mod site;
mod snapshot;
#[cfg(test)]
mod tests;
mod tire_marks;
mod traffic;
pub(crate) mod vehicles;
mod weather;

pub(crate) use busts::Bust;
pub(crate) use camera::Camera;
pub(crate) use courses::draw_courses;
pub(crate) use easel::Easel;
pub(crate) use emblems::Emblem;
pub(crate) use lens::Lens;
pub(crate) use moment::Moment;
pub(crate) use people::Figure;
pub(crate) use plans::draw_plans;
pub(crate) use playhead::Playhead;
pub(crate) use portraits::{Mood, Portrait};
pub(crate) use room::Room;
pub(crate) use site::{Site, Theme};
pub(crate) use snapshot::show_the_ending;

use std::sync::{Arc, OnceLock};

use bevy::math::{UVec2, Vec2};
use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::replay::Replay;
use crate::rules::Degrees;
use crate::sim::{ByCar, Counter, Frame, VehicleId};
use canvas::Canvas;
use glide::Track;
use picture::Picture;
use scars::Scars;

/// What is worked out once from the frames, to draw any moment of them quickly.
pub(crate) struct Scene {
    tracks: ByCar<Track>,
    scars: Scars,
    /// Surveyed at the first drawing.
    site: OnceLock<Arc<Site>>,
}

/// One moment of a match, ready to be drawn.
pub(crate) struct Still {
    /// The ground, which goes under the picture.
    pub site: Arc<Site>,
    /// The fixtures that are gone.
    pub broken: Vec<usize>,
    pub picture: Picture,
}

/// What a player has asked for, and the frames do not show yet.
#[derive(Default)]
pub(crate) struct Pending {
    /// How far these cars' front wheels are turned.
    pub wheels: Vec<(VehicleId, Degrees)>,
    pub counters: Vec<Counter>,
    /// Points along the planned paths, which words keep clear of.
    pub path: Vec<Vec2>,
}

impl Scene {
    pub(crate) fn new(replay: &Replay) -> Self {
        let tracks = ByCar::new(replay.setup.car_ids(), Track::new);
        let mut scene = Self { tracks, scars: Scars::default(), site: OnceLock::new() };
        scene.catch_up(&replay.frames);
        scene
    }

    pub(crate) fn catch_up(&mut self, frames: &[Frame]) {
        self.tracks.iter_mut().for_each(|track| track.catch_up(frames));
        self.scars.catch_up(frames);
    }

    pub(crate) fn at<'a>(&'a self, replay: &'a Replay, playhead: &'a Playhead) -> Moment<'a> {
        Moment { setup: &replay.setup, frames: &replay.frames, playhead, tracks: &self.tracks }
    }

    /// Fills a blank picture.
    pub(crate) fn still(&self, moment: Moment, pending: &Pending, blank: Picture) -> Still {
        let site = self.site.get_or_init(|| Arc::new(Site::new(&moment.setup.arena)));
        let mut canvas = Canvas::new(blank, moment, site);
        canvas.draw_tire_marks();
        canvas.draw_scars(&self.scars);
        canvas.draw_weather();
        canvas.draw_gates();
        canvas.draw_counters(&pending.counters);
        canvas.draw_effects();
        canvas.draw_lights();
        canvas.draw_vignette();
        // These come last, to take the light of all the rest.
        canvas.draw_fixtures(&self.scars);
        canvas.draw_vehicles(&pending.wheels);
        canvas.draw_people();
        Still { site: site.clone(), broken: moment.shown().broken.clone(), picture: canvas.picture }
    }

    /// One picture with its own ground, for a menu.
    pub(crate) fn snapshot(&self, moment: Moment, blank: &Picture) -> Picture {
        let site = self.site.get_or_init(|| Arc::new(Site::new(&moment.setup.arena)));
        let ground = site.picture(blank.area, blank.pixels, &moment.shown().broken);
        self.still(moment, &Pending::default(), ground).picture
    }

    /// Behind the interface, in all of the window that the lens may paint in.
    pub(crate) fn show_the_world(&self, lens: &Lens, moment: Moment, pending: &Pending) {
        let (ctx, pane) =
            (lens.painter.ctx(), lens.painter.clip_rect().intersect(lens.painter.ctx().viewport_rect()));
        let blank = lens.blank(pane).with_quality(Easel::with(ctx, |easel| easel.quality));
        let (still, is_whole) = (self.still(moment, pending, blank), pane == ctx.viewport_rect());
        let corner = (pane.min * ctx.pixels_per_point()).round();
        Easel::with(ctx, |easel| match is_whole {
            true => easel.still = Some(still),
            false => easel.panes.push((UVec2::new(corner.x as u32, corner.y as u32), still)),
        });
    }

    /// The same with the marks and words that go over it. Returns the room that is left.
    pub(crate) fn show(&self, lens: &Lens, moment: Moment, pending: &Pending) -> Room {
        self.show_the_world(lens, moment, pending);
        goals::draw(lens, moment);
        people::mark(lens, moment);
        let mut room = Room::new(lens, moment);
        pending.path.iter().for_each(|&it| room.keep_clear(lens.screen(it)));
        altitude::mark(lens, moment, &mut room);
        floating_text::draw(lens, moment, &mut room);
        room
    }
}

/// Corner brackets around a target.
pub(crate) fn brackets(painter: &Painter, center: Pos2, half: f32, color: Color32) {
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let at = |along: f32, down: f32| center + vec2(x * along, y * down) * half;
        painter.add(Shape::line(vec![at(0.65, 1.0), at(1.0, 1.0), at(1.0, 0.65)], Stroke::new(2.0, color)));
    }
}
