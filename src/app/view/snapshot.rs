//! A picture of how a match ended, for the library and the career's newspaper.

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::{Painter, Rect};

use super::{Lens, Playhead, Scene};
use crate::replay::Replay;
use crate::replay::highlights::Highlights;
use crate::rules::Seconds;

/// `scale` is in points to an inch. The replay is asked for only until the picture of this `name` is made.
pub(crate) fn show_the_ending(
    painter: &Painter,
    (rect, scale): (Rect, f32),
    name: u64,
    replay: impl FnOnce() -> Option<Replay>,
) {
    let half = Vec2::new(rect.width(), rect.height()) / scale / 2.0;
    Lens::around(painter, rect.center(), scale).named_portrait(half, name, |mut blank| {
        let Some(replay) = replay().map(Replay::for_onlookers) else { return blank };
        let (cut, scene) = (Highlights::of(&replay), Scene::new(&replay));
        let ending = cut.at(cut.length()).shot;
        let playhead = Playhead::at(ending.moment + Seconds(0.08));
        let moment = scene.at(&replay, &playhead);
        let first = moment.fighter(ending.subjects[0]);
        let mut others = ending.subjects.iter().map(|&it| moment.fighter(it));
        let beside = others.rfind(|it| (*it - first).abs().cmplt(half * 1.4).all());
        blank.area = Area::from_center_half_size(first.midpoint(beside.unwrap_or(first)), half);
        scene.snapshot(moment, &blank)
    });
}
