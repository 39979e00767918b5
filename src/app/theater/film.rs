//! Draws a stretch of a replay offscreen, picture by picture, into the bytes of a GIF or a PNG.

use std::io::Cursor;
use std::path::Path;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_egui::egui;
use image::{ImageFormat, ImageReader};

use super::Theater;
use super::gif_encoder::{FRAME, GifEncoder};
use crate::app::render::{Darkroom, Developing, GroundPrints};
use crate::app::theme;
use crate::app::view::picture::Picture;
use crate::app::view::{Pending, Still};
use crate::files::{FileError, check_replaceable};
use crate::replay::Replay;
use crate::rules::Seconds;

/// The camera starts this many pictures early, so that it is moving as it would be in the theater.
const RUN_UP: u8 = 30;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, take_a_picture.in_set(Developing).run_if(resource_exists::<Film>));
}

/// What to film.
#[derive(Clone, Copy)]
pub(crate) struct Reel {
    pub from: Seconds,
    /// `None` for one picture.
    pub to: Option<Seconds>,
    pub pixels: UVec2,
}

/// While there is one, it is being shot.
#[derive(Resource)]
pub(crate) struct Film {
    theater: Theater,
    reel: Reel,
    /// The next picture, while its ground is being printed.
    waiting: Option<Still>,
    /// The print that is on its way back from the graphics card.
    exposed: Option<Handle<Image>>,
    taken: usize,
    encoding: Encoding,
}

enum Encoding {
    Png(Vec<u8>),
    Gif(GifEncoder),
}

impl Reel {
    pub(crate) fn pictures(self) -> usize {
        self.to.map_or(1, |to| ((to - self.from).0 / FRAME.0).round().max(1.0) as usize)
    }

    /// A picture replaces only another of its own kind.
    pub(crate) fn check_room_at(self, path: &Path) -> Result<(), FileError> {
        let (format, name) =
            if self.to.is_some() { (ImageFormat::Gif, "GIF") } else { (ImageFormat::Png, "PNG") };
        let found = || {
            ImageReader::new(std::io::BufReader::new(std::fs::File::open(path).ok()?))
                .with_guessed_format()
                .ok()?
                .format()
        };
        check_replaceable(path, || (found() == Some(format)).then_some(()).ok_or(format!("not a {name}")))
    }
}

impl Film {
    /// Through the director's camera.
    pub(crate) fn new(replay: Replay, reel: Reel) -> Self {
        Self::in_theater(Theater { directed: true, ..Theater::new(replay, None) }, reel)
    }

    pub(super) fn in_theater(theater: Theater, reel: Reel) -> Self {
        let encoding =
            if reel.to.is_some() { Encoding::Gif(GifEncoder::default()) } else { Encoding::Png(Vec::new()) };
        let mut film = Self { theater, reel, waiting: None, exposed: None, taken: 0, encoding };
        for early in (1..=RUN_UP).rev() {
            film.wind_to(reel.from - Seconds(FRAME.0 * f32::from(early)));
        }
        film
    }

    pub(crate) fn pictures_taken(&self) -> usize {
        self.taken
    }

    /// The whole file, once the last picture is in it.
    pub(crate) fn finish(&mut self) -> Option<Vec<u8>> {
        (self.taken == self.reel.pictures()).then(|| match &mut self.encoding {
            Encoding::Png(bytes) => std::mem::take(bytes),
            Encoding::Gif(encoder) => std::mem::take(encoder).finish(),
        })
    }

    /// In points. A film of any size shows what a window of its shape would.
    fn screen(&self) -> Vec2 {
        let pixels = self.reel.pixels.as_vec2();
        pixels / (pixels / Vec2::new(theme::SCREEN.x, theme::SCREEN.y)).min_element()
    }

    fn wind_to(&mut self, time: Seconds) {
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::from(self.screen().to_array()));
        self.theater.playhead.seek(Seconds(time.0.max(0.0)));
        // The theater's usual pace is half speed, and the camera eases in real time.
        self.theater.aim_camera(window.shrink(40.0), 2.0 * FRAME.0);
    }

    fn compose(&mut self) -> Still {
        self.wind_to(self.reel.from + Seconds(FRAME.0 * self.taken as f32));
        let Theater { scene, replay, playhead, camera, .. } = &self.theater;
        let ((center, scale), moment) = (camera.view(), scene.at(replay, playhead));
        let area = Rect::from_center_size(center, self.screen() / scale);
        let shaken =
            Rect::from_center_size(center + moment.jolt(|at| area.inflate(4.0).contains(at)), area.size());
        scene.still(moment, &Pending::default(), Picture::new(shaken, self.reel.pixels))
    }
}

fn take_a_picture(mut film: ResMut<Film>, mut darkroom: Darkroom, mut ground: ResMut<GroundPrints>) {
    if film.exposed.is_some() || film.taken == film.reel.pictures() {
        return;
    }
    let still = film.waiting.take().unwrap_or_else(|| film.compose());
    match ground.under(&still, &mut darkroom) {
        (_, false) => film.waiting = Some(still),
        (prints, true) => {
            let print = darkroom.print(prints, &still.picture, true);
            let id = print.id();
            darkroom.commands.spawn(Screenshot::image(print.clone())).observe(
                move |captured: On<ScreenshotCaptured>, film: Option<ResMut<Film>>| {
                    // The film that asked for it may have been cancelled.
                    film.filter(|film| film.exposed.as_ref().is_some_and(|it| it.id() == id))
                        .map_or(Ok(()), |mut film| film.add(captured.image.clone()))
                },
            );
            film.exposed = Some(print);
        }
    }
}

impl Film {
    fn add(&mut self, print: Image) -> Result {
        let picture = print.try_into_dynamic()?.into_rgb8();
        match &mut self.encoding {
            Encoding::Png(bytes) => picture.write_to(&mut Cursor::new(bytes), ImageFormat::Png)?,
            Encoding::Gif(encoder) => encoder.add(&picture),
        }
        (self.exposed, self.taken) = (None, self.taken + 1);
        Ok(())
    }
}
