//! The present goal of a mission or a sponsor, and how near it is to being met.

use bevy_egui::egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use crate::app::keys::spell;
use crate::app::theme::{self, Fade, MARGIN, bold, plain};
use crate::app::view::Moment;
use crate::app::widgets::{notice, pill_size, plate, slanted};
use crate::career::Sponsor;
use crate::rules::Seconds;
use crate::sim::{Mission, PlayerId, Task, Zone};

/// A goal's panel is green for this long, to say that the one before has been met.
const CHEER: Seconds = Seconds(1.0);

pub(crate) fn goal(ui: &Ui, moment: Moment) {
    let (standing, painter) = (moment.shown().standing, ui.painter());
    let (Some(mission), Some(goal)) = (&moment.setup.mission, moment.setup.goal(standing)) else { return };
    let is_new = standing.met > 0 && moment.playhead.time < standing.since.end() + CHEER;
    let count = if mission.goals.len() > 1 {
        format!(
            "{}{} of {}",
            if is_new { "✓ Done. Next, " } else { "" },
            standing.met + 1,
            mission.goals.len()
        )
    } else {
        "Goal".to_owned()
    };
    let text = painter.layout(spell(ui.ctx(), &goal.text), bold(15.0), theme::TEXT, 430.0);
    let [count, progress] = [(count, bold(12.5)), (progress(moment, &goal.task), plain(13.0))]
        .map(|(text, font)| painter.layout_no_wrap(text, font, theme::good()));
    let size = vec2(count.size().x + text.size().x + progress.size().x + 52.0, text.size().y + 18.0);
    let beside_the_roster = ui.max_rect().right() - super::roster::WIDTH - 2.0 * MARGIN - size.x / 2.0;
    let middle = (ui.max_rect().center().x + 40.0).min(beside_the_roster);
    let rect = Align2::CENTER_TOP.anchor_size(pos2(middle, MARGIN + 46.0), size);
    plate(ui, rect, theme::good());
    if is_new {
        painter.add(slanted(rect, theme::good().faded(0.3), Stroke::NONE));
    }
    let mut left = rect.left() + 14.0;
    for galley in [count, text, progress] {
        let place = Rect::from_min_size(pos2(left, rect.center().y - galley.size().y / 2.0), galley.size());
        painter.galley(place.min, galley, theme::TEXT);
        left = place.right() + 12.0;
    }
}

pub(crate) fn sponsor_s_goal(ui: &Ui, moment: Moment, sponsor: &Sponsor) {
    let played = moment.frames.partition_point(|it| it.phase <= moment.shown().phase);
    let (text, color) = match sponsor.progress(&moment.frames[..played]) {
        progress if progress >= sponsor.figure => (format!("✓ {} is pleased", sponsor.name), theme::good()),
        progress => (format!("Sponsor: {} · {progress} so far", sponsor.goal), crate::app::flourish::GOLD),
    };
    let (screen, size) = (ui.max_rect(), pill_size(ui.painter(), &text));
    let top = MARGIN + super::roster::height(moment.setup) + 136.0;
    notice(ui, pos2(screen.right() - MARGIN - size.x / 2.0, top), &text, color);
}

fn progress(moment: Moment, task: &Task) -> String {
    let (setup, shown) = (moment.setup, moment.shown());
    let hero = Mission::HERO;
    let to_go = |id, zone: Zone| {
        format!("{:.0}\" to go", (moment.fighter(id).distance(zone.at) - zone.radius).max(0.0))
    };
    let is_in = |id: &PlayerId| !shown.is_out(*id);
    match *task {
        Task::Survive(seconds) => {
            format!("{:.0} s to go", (shown.standing.since.end() + seconds - shown.end()).0.ceil())
        }
        Task::Escape(inches) => {
            let rivals = setup.player_ids().filter(|&id| !setup.are_allies(id, hero)).filter(is_in);
            let lead =
                rivals.map(|id| moment.fighter(id).distance(moment.fighter(hero))).fold(inches, f32::min);
            format!("lead {lead:.0}\" of {inches}\"")
        }
        Task::Escort { car, to } => to_go(car, to),
        Task::Reach { zone, altitude: Some(height), .. } => {
            format!("{} · needs altitude {height}", to_go(hero, zone))
        }
        Task::Reach { zone, .. } => to_go(hero, zone),
        Task::Destroy { ref cars, before: Some(zone), .. } if cars.len() == 1 => {
            format!("it has {}", to_go(cars[0], zone))
        }
        Task::Destroy { ref cars, .. } if cars.len() > 1 => {
            format!("{} left", cars.iter().copied().filter(is_in).count())
        }
        Task::Score(points) => format!("{} of {points} points", shown.points_of(setup, hero)),
        Task::Hit { times, .. } if times > 1 => format!("{} of {times}", shown.standing.hits),
        _ => String::new(),
    }
}
