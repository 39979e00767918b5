//! The jolt that hits, rams and explosions give the view.

use bevy::math::{Vec2, ops};

use super::moment::landing_time;
use super::{Lens, Moment};
use crate::app::theme;
use crate::rules::Seconds;
use crate::sim::{Event, Knockout};

const LASTS: Seconds = Seconds(0.3);
/// In hundredths of an inch.
const HARDEST: f32 = 24.0;

impl Lens {
    pub(crate) fn shaken(self, moment: Moment) -> Self {
        Self { center: self.center + moment.jolt(|at| self.sees(at, 4.0)), ..self }
    }
}

impl Moment<'_> {
    /// In inches. A pause holds still, so that a plan can be drawn.
    pub(crate) fn jolt(&self, is_in_view: impl Fn(Vec2) -> bool) -> Vec2 {
        let is_on = theme::display().shake && !self.playhead.paused;
        let of_frames = self.recent(LASTS).filter(|_| is_on).map(|frame| {
            let left = 1.0 - (self.playhead.time - landing_time(frame)).0 / LASTS.0;
            let in_view = frame.events.iter().filter(|event| is_in_view(self.spot_of(event.who())));
            if (0.0..=1.0).contains(&left) { in_view.map(weight).sum::<f32>() * left * left } else { 0.0 }
        });
        let time = self.playhead.time.0;
        Vec2::new(ops::sin(time * 131.0), ops::cos(time * 173.0))
            * (2.0 * of_frames.sum::<f32>()).min(HARDEST)
            / 100.0
    }
}

fn weight(event: &Event) -> f32 {
    match *event {
        Event::KnockedOut { cause: Knockout::CrewOut | Knockout::Disabled, .. } => HARDEST,
        Event::Collided { roll, .. } => 2.0 + 0.3 * roll.0 as f32,
        Event::Burst { inches, .. } => 3.0 + 2.0 * inches,
        Event::Tumbled { .. } => 4.0,
        _ => event.shot().and_then(|shot| shot.1).map_or(0.0, |damage| 0.25 * damage.0 as f32),
    }
}
