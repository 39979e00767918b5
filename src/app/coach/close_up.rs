//! A mistake on the map: the line that was taken, and the better one beside it.

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::{Color32, Rect, Shape, Stroke, Ui, vec2};

use crate::app::minimap::Map;
use crate::app::theme::{self, Fade};
use crate::app::view::Lens;
use crate::app::widgets::{pill, pill_size};
use crate::replay::Replay;
use crate::runner::coach::Mistake;

/// In inches: the room around the lines, and how near another car has to be to be kept in the picture.
const MARGIN: f32 = 2.0;
const NEAR: f32 = 20.0;

pub(super) fn show(ui: &Ui, rect: Rect, map: &Map, replay: &Replay, mistake: &Mistake) {
    let (setup, frame) = (&replay.setup, &replay.frames[mistake.moment]);
    let here = frame.pose(frame.lead(mistake.player).id).at;
    let better = mistake.better.iter().flat_map(|it| &it.line).copied();
    let cars = frame.cars.iter().map(|it| it.pose.at).filter(|it| it.distance(here) < NEAR);
    let area = mistake
        .line
        .iter()
        .copied()
        .chain(better)
        .chain(cars)
        .fold(Area::from_corners(here, here), |all, it| all.union_point(it));
    let lens = map.draw_part(ui, rect, area.inflate(MARGIN));
    let color = |player| theme::player_color(setup, player);
    for player in setup.player_ids().filter(|&it| it != mistake.player) {
        let way = replay.frames[*mistake.frames.start()..=mistake.moment]
            .iter()
            .map(|it| it.pose(it.lead(player).id).at);
        arrow(&lens, &way.collect::<Vec<_>>(), 1.5, color(player).faded(0.7));
    }
    arrow(&lens, &mistake.line, 3.0, color(mistake.player));
    if let Some(better) = &mistake.better {
        arrow(&lens, &better.line, 3.0, theme::COACH);
    }
    for id in setup.car_ids() {
        let (pose, half) = (frame.car(id).pose, setup.vehicle(id).build.half() * 1.2);
        let outline = [(1.0, 0.5), (0.6, 1.0), (-1.0, 1.0), (-1.0, -1.0), (0.6, -1.0), (1.0, -0.5)]
            .map(|it| half * Vec2::from(it));
        let points = lens.outline(pose, outline);
        lens.polygon(points.clone(), frame.player_of(id).map_or(theme::QUIET, color));
        lens.painter.add(Shape::closed_line(points, Stroke::new(1.5, theme::NIGHT)));
    }
    let mut corner = rect.left_bottom() + vec2(6.0, -16.0);
    let keys = [
        Some(("The line taken", color(mistake.player))),
        mistake.better.as_ref().map(|_| ("The ace's", theme::COACH)),
    ];
    for (words, color) in keys.into_iter().flatten() {
        let width = pill_size(&lens.painter, words).x;
        pill(&lens.painter, corner + vec2(width / 2.0, 0.0), words, color);
        corner.x += width + 6.0;
    }
}

fn arrow(lens: &Lens, line: &[Vec2], width: f32, color: Color32) {
    let mut points: Vec<_> = line.iter().map(|&it| lens.screen(it)).collect();
    points.dedup_by(|next, last| next.distance(*last) < 2.0);
    let [.., before, tip] = points[..] else { return };
    let along = (tip - before).normalized() * 3.0 * width;
    lens.painter.add(Shape::line(points.clone(), Stroke::new(width + 2.5, theme::NIGHT.faded(0.6))));
    lens.painter.add(Shape::line(points, Stroke::new(width, color)));
    lens.polygon(vec![tip + along, tip + along.rot90() * 0.6, tip - along.rot90() * 0.6], color);
}
