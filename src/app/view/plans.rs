//! Secret plans, once they are out: the way that each player meant to go.

use bevy_egui::egui::{Align2, Pos2, Shape, Stroke, vec2};

use super::{Lens, Moment};
use crate::ai::PlannedPath;
use crate::app::theme::{self, Fade};
use crate::replay::narration::name;

/// `unfolded` is how much of each is drawn, from 0 to 1.
pub(crate) fn draw_plans(lens: &Lens, moment: Moment, plans: &[PlannedPath], unfolded: f32) {
    for plan in plans.iter().filter(|it| it.line.len() > 1) {
        let (color, reach) =
            (moment.color(plan.player), (plan.line.len() - 1) as f32 * unfolded.clamp(0.0, 1.0));
        let whole = (reach as usize).min(plan.line.len() - 2);
        let tip = plan.line[whole].lerp(plan.line[whole + 1], reach - whole as f32);
        let line: Vec<Pos2> = plan.line[..=whole].iter().chain([&tip]).map(|&it| lens.screen(it)).collect();
        lens.painter.add(Shape::line(line.clone(), Stroke::new(7.0, theme::NIGHT.faded(0.5))));
        lens.painter.extend(Shape::dashed_line(&line, Stroke::new(3.0, color), 11.0, 6.0));
        let end = lens.screen(tip);
        lens.painter.circle(end, 6.0, theme::NIGHT, Stroke::new(2.5, color));
        if moment.fighter(plan.player).distance(tip) > 1.5 {
            let kind = if plan.is_a_chase { " chases, and will turn to follow" } else { "'s plan" };
            let climb = plan.altitude.map_or(String::new(), |it| format!(", to altitude {it}"));
            let words = name(moment.setup, plan.player) + kind + &climb;
            for (offset, ink) in [(vec2(1.0, -9.0), theme::NIGHT), (vec2(0.0, -10.0), color)] {
                lens.painter.text(end + offset, Align2::CENTER_BOTTOM, &words, theme::bold(13.0), ink);
            }
        }
    }
}
