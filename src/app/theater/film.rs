//! Draws a stretch of a replay, or its highlights, offscreen and picture by picture, into the bytes of a file.

use std::io::{Cursor, Read};
use std::path::Path;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_egui::egui;
use image::ImageFormat;

use super::gif_encoder::{self, GifEncoder};
use super::mp4_encoder::{self, Mp4Encoder};
use super::titles::Titles;
use super::{Theater, broadcast};
use crate::app::render::{Darkroom, Developing, GroundPrints};
use crate::app::view::picture::Picture;
use crate::app::view::{Lens, Pending, Still};
use crate::app::{sound, theme};
use crate::files::{FileError, STORAGE, check_replaceable};
use crate::replay::Replay;
use crate::replay::highlights::Highlights;
use crate::rules::Seconds;
use crate::store::Medium;

/// The camera starts this many pictures early, so that it is moving as it would be in the theater.
const RUN_UP: u8 = 30;
/// In bytes: a GIF of highlights, which chat programs have to accept; and any other, for each pixel of each picture.
const LARGEST_HIGHLIGHTS: usize = 9_500_000;
const A_PIXEL: f32 = 0.24;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, take_a_picture.in_set(Developing).run_if(resource_exists::<Film>));
}

/// What to film.
#[derive(Clone, Copy)]
pub(crate) struct Reel {
    /// From when to when. `None` for the highlights.
    pub stretch: Option<[Seconds; 2]>,
    pub medium: Medium,
    pub pixels: UVec2,
}

/// While there is one, it is being shot.
#[derive(Resource)]
pub(crate) struct Film {
    theater: Theater,
    reel: Reel,
    highlights: Option<(Highlights, Titles)>,
    /// The next picture, while its ground is being printed.
    waiting: Option<Still>,
    /// The print that is on its way back from the graphics card.
    exposed: Option<Handle<Image>>,
    taken: usize,
    pictures: usize,
    encoding: Encoding,
}

enum Encoding {
    Png(Vec<u8>),
    Gif(Box<GifEncoder>),
    Mp4(Mp4Encoder),
}

impl Reel {
    /// A film replaces only another of its own kind.
    pub(crate) fn check_room_at(self, path: &Path) -> Result<(), FileError> {
        check_replaceable(path, || {
            let mut start = [0; 8];
            let is_read = STORAGE.open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
            let (is_alike, name) = match self.medium {
                Medium::Png => (start.starts_with(b"\x89PNG"), "a PNG"),
                Medium::Gif => (start.starts_with(b"GIF8"), "a GIF"),
                Medium::Mp4 => (start.ends_with(b"ftyp"), "an MP4"),
            };
            (is_read && is_alike).then_some(()).ok_or(format!("not {name}"))
        })
    }

    fn picture_length(self) -> Seconds {
        let hundredths =
            if self.medium == Medium::Mp4 { mp4_encoder::HUNDREDTHS } else { gif_encoder::HUNDREDTHS };
        Seconds(f32::from(hundredths) / 100.0)
    }
}

impl Film {
    /// Through the director's camera.
    pub(crate) fn new(replay: Replay, reel: Reel) -> Result<Self, String> {
        Self::in_theater(Theater { directed: true, ..Theater::new(replay, None) }, reel)
    }

    pub(super) fn in_theater(theater: Theater, reel: Reel) -> Result<Self, String> {
        let (cut, [from, to]) = (Highlights::of(&theater.replay), reel.stretch.unwrap_or_default());
        let length = if reel.stretch.is_some() { to - from } else { cut.length() };
        let pictures = (length.0 / reel.picture_length().0).round().max(1.0) as usize;
        let usual_size =
            (A_PIXEL * reel.pixels.as_vec2().element_product() * (pictures + 20) as f32) as usize;
        let encoding = match reel.medium {
            Medium::Png => Encoding::Png(Vec::new()),
            Medium::Gif => {
                let most_bytes = reel.stretch.map_or(LARGEST_HIGHLIGHTS, |_| usual_size.max(1 << 20));
                Encoding::Gif(Box::new(GifEncoder::new(pictures, most_bytes)))
            }
            Medium::Mp4 => {
                let time_at = |age| reel.stretch.map_or_else(|| cut.at(age).time, |_| from + age);
                Encoding::Mp4(Mp4Encoder::new(
                    reel.pixels,
                    &sound::soundtrack(&theater.replay, length, time_at),
                )?)
            }
        };
        let highlights = reel.stretch.is_none().then(|| (cut, Titles::new()));
        let mut film =
            Self { theater, reel, highlights, waiting: None, exposed: None, taken: 0, pictures, encoding };
        for early in (1..=RUN_UP).rev() {
            film.wind_to(from - Seconds(reel.picture_length().0 * f32::from(early)));
        }
        Ok(film)
    }

    /// How many pictures it has taken, and how many it takes.
    pub(crate) fn progress(&self) -> [usize; 2] {
        [self.taken, self.pictures]
    }

    /// The whole file, once the last picture is in it.
    pub(crate) fn finish(&mut self) -> Option<Result<Vec<u8>, String>> {
        (self.taken == self.pictures).then(|| match &mut self.encoding {
            Encoding::Png(bytes) => Ok(std::mem::take(bytes)),
            Encoding::Gif(encoder) => Ok(encoder.finish()),
            Encoding::Mp4(encoder) => encoder.finish(),
        })
    }

    /// In points. A film of any size shows what a window of its shape would.
    fn screen(&self) -> egui::Rect {
        let pixels = self.reel.pixels.as_vec2();
        let points = pixels / (pixels / Vec2::new(theme::SCREEN.x, theme::SCREEN.y)).min_element();
        egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into())
    }

    /// Of the picture that is being taken.
    fn age(&self) -> Seconds {
        Seconds(self.reel.picture_length().0 * self.taken as f32)
    }

    fn wind_to(&mut self, time: Seconds) {
        self.theater.playhead.seek(Seconds(time.0.max(0.0)));
        // The theater's usual pace is half speed, and the camera eases in real time.
        self.theater.aim_camera(self.screen().shrink(40.0), 2.0 * self.reel.picture_length().0);
    }

    fn compose(&mut self) -> Still {
        let (screen, age) = (self.screen(), self.age());
        let cue = self.highlights.as_ref().map(|(cut, _)| cut.at(age));
        let fixed = cue.as_ref().map(|it| broadcast::view(&self.theater.replay, it.shot, screen));
        self.wind_to(cue.map_or(self.reel.stretch.unwrap_or_default()[0] + age, |it| it.time));
        let Theater { scene, replay, playhead, camera, .. } = &self.theater;
        let ((center, scale), moment) = (fixed.unwrap_or(camera.view()), scene.at(replay, playhead));
        let area = Rect::from_center_size(center, Vec2::new(screen.width(), screen.height()) / scale);
        let jolt = moment.jolt(|at| fixed.is_none() && area.inflate(4.0).contains(at));
        let shaken = Rect::from_center_size(center + jolt, area.size());
        scene.still(moment, &Pending::default(), Picture::new(shaken, self.reel.pixels))
    }

    fn add(&mut self, print: Image) -> Result {
        let (mut picture, screen) = (print.try_into_dynamic()?.into_rgb8(), self.screen());
        if let Some((cut, titles)) = &self.highlights {
            let (Theater { scene, replay, playhead, .. }, cue) = (&self.theater, cut.at(self.age()));
            let (center, scale) = broadcast::view(replay, cue.shot, screen);
            titles.put_on(&mut picture, screen, |painter| {
                let lens = Lens { painter: painter.clone(), center, origin: screen.center(), scale };
                broadcast::draw(&lens, scene.at(replay, playhead), cut, &cue);
            });
        }
        (self.exposed, self.taken) = (None, self.taken + 1);
        match &mut self.encoding {
            Encoding::Png(bytes) => picture.write_to(&mut Cursor::new(bytes), ImageFormat::Png)?,
            Encoding::Gif(encoder) => encoder.add(&picture),
            Encoding::Mp4(encoder) => {
                self.taken = if encoder.add(&picture) { self.taken } else { self.pictures }
            }
        }
        Ok(())
    }
}

fn take_a_picture(mut film: ResMut<Film>, mut darkroom: Darkroom, mut ground: ResMut<GroundPrints>) {
    if film.exposed.is_some() || film.taken == film.pictures {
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
