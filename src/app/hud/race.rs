//! A race at a glance: place, laps, gaps and a map.

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::{Align2, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::roster;
use crate::ai::racing_line;
use crate::app::theme::{self, MARGIN, bold, plain};
use crate::app::view::{Lens, Moment};
use crate::app::widgets::plate;
use crate::arena::Circuit;
use crate::replay::narration::{lap_time, ordinal};
use crate::rules::{Degrees, Seconds, Speed};
use crate::sim::{GRACE, PlayerId, Snapshot, VehicleId};

pub(super) const HEIGHT: f32 = 196.0;

/// Under the roster, about the car that is followed or else the leader.
pub(crate) fn race_panel(ui: &Ui, moment: Moment, followed: Option<PlayerId>) {
    let (Some(circuit), Some(laps)) = (moment.setup.circuit(), moment.setup.laps) else { return };
    let order = moment.shown().running_order(moment.setup);
    let id = followed.unwrap_or(order[0]);
    let corner =
        pos2(ui.max_rect().right() - MARGIN - roster::WIDTH, MARGIN + roster::height(moment.setup) + 6.0);
    let rect = Rect::from_min_size(corner, vec2(roster::WIDTH, HEIGHT));
    plate(ui, rect, theme::EDGE);
    let (inner, painter, progress) =
        (rect.shrink2(vec2(12.0, 8.0)), ui.painter(), &moment.shown().car(id.first_car()).progress);
    if let Some(place) = order.iter().position(|&it| Some(it) == followed) {
        painter.text(inner.min, Align2::LEFT_TOP, ordinal(place), bold(28.0), moment.color(id));
    }
    let lap = match progress.laps.len() as u32 {
        done if done >= laps => "Finished".to_owned(),
        done => format!("Lap {} of {laps}", done + 1),
    };
    let best = progress.lap_times().min_by(|a, b| a.0.total_cmp(&b.0));
    let has_strayed = moment.shown().fate(id.first_car()).is_none()
        && circuit.strayed_to(progress.passed, moment.shown().car(id.first_car()).pose.at).is_some();
    let times =
        match (moment.shown().finish_time(moment.setup, order[0]), progress.lap_times().last().zip(best)) {
            _ if has_strayed => "missed a checkpoint".to_owned(),
            (Some(won), _) if moment.shown().verdict.is_none() => {
                format!("{:.0} s left to finish", (won + GRACE - moment.shown().end()).0)
            }
            (_, Some((last, best))) => format!("last {} · best {}", lap_time(last), lap_time(best)),
            _ => {
                format!("this lap {}", lap_time(Seconds(moment.playhead.time.0.min(moment.frame().end().0))))
            }
        };
    painter.text(inner.right_top(), Align2::RIGHT_TOP, lap, bold(15.0), theme::TEXT);
    painter.text(inner.right_top() + vec2(0.0, 20.0), Align2::RIGHT_TOP, times, plain(11.5), theme::QUIET);
    draw_map(ui, inner.with_min_y(inner.top() + 42.0).shrink(7.0), moment, circuit, (&order, id));
}

fn draw_map(
    ui: &Ui,
    rect: Rect,
    moment: Moment,
    circuit: &Circuit,
    (order, followed): (&[PlayerId], PlayerId),
) {
    let area =
        circuit.stations.iter().fold(Area::EMPTY, |area, station| area.union_point(station.at)).inflate(1.0);
    let scale = (Vec2::new(rect.width(), rect.height()) / area.size()).min_element();
    let lens = Lens { painter: ui.painter().clone(), center: area.center(), origin: rect.center(), scale };
    let line = circuit.stations.iter().step_by(3).map(|station| lens.screen(station.at));
    lens.painter.add(Shape::closed_line(line.collect(), Stroke::new(6.0, theme::EDGE)));
    let start = circuit.station(0);
    lens.line(start.point(6.0 / scale), start.point(-6.0 / scale), 2.5 / scale, theme::TEXT);
    if let Some(&bay) = circuit.bays.first() {
        lens.painter.text(lens.screen(bay), Align2::CENTER_CENTER, "P", bold(10.0), theme::QUIET);
    }
    for &id in order.iter().rev().filter(|&&id| id != followed).chain([&followed]) {
        let at = rect.expand(6.0).clamp(lens.screen(moment.fighter(id)));
        let color = if moment.shown().is_out(id) { theme::QUIET } else { moment.color(id) };
        lens.painter.circle(
            at,
            if id == followed { 6.5 } else { 4.5 },
            color,
            Stroke::new(1.5, if id == followed { theme::TEXT } else { theme::NIGHT }),
        );
    }
}

pub(crate) fn is_going_the_wrong_way(now: &Snapshot, id: VehicleId) -> bool {
    let car = now.car(id);
    let road =
        racing_line::whereabouts(now, id).map(|(circuit, here)| Degrees::of(circuit.station(here).forward));
    car.motion.speed > Speed::ZERO
        && road.is_some_and(|road| car.place.pose.heading.to(road).abs() > Degrees(115.0))
}
