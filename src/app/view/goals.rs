//! Marks what the present goal of a mission is about: a ring on the ground, and the cars to stop or to guard.

use bevy_egui::egui::{Align2, Shape, Stroke};

use super::{Lens, Moment};
use crate::app::theme::{self, Fade};
use crate::rules::Degrees;
use crate::sim::Task;

pub(super) fn draw(lens: &Lens, moment: Moment) {
    let Some(task) = moment.setup.task_on_show(moment.shown().standing) else { return };
    let color = if matches!(task, Task::Destroy { .. }) { theme::danger() } else { theme::good() };
    if let Some(zone) = task.zone() {
        let turn = 20.0 * moment.playhead.time.0;
        let ring: Vec<_> = (0..=48)
            .map(|step| lens.screen(zone.at + Degrees(7.5 * step as f32 + turn).direction() * zone.radius))
            .collect();
        lens.disc(zone.at, zone.radius, color.faded(0.1));
        lens.painter.extend(Shape::dashed_line(&ring, Stroke::new(3.0, color), 14.0, 8.0));
        let word = if matches!(task, Task::Destroy { .. }) { "EXIT" } else { "GOAL" };
        if moment.setup.car_ids().all(|id| moment.pose(id).at.distance(zone.at) > 1.0) {
            lens.painter.text(lens.screen(zone.at), Align2::CENTER_CENTER, word, theme::bold(15.0), color);
        }
    }
    let is_everyone =
        task.cars().len() + 1 == moment.setup.entries.len() && matches!(task, Task::Destroy { .. });
    for id in task.cars().iter().copied().filter(|&id| !is_everyone && !moment.shown().is_out(id)) {
        lens.painter.circle_stroke(
            lens.screen(moment.fighter(id)),
            1.1 * lens.scale,
            Stroke::new(2.0, color.faded(0.6)),
        );
    }
}
