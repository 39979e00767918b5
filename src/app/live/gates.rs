//! The gates, for a driver: where they are, what the planned path scores, and the Quick duel's ladder.

use bevy_egui::egui::{Rect, vec2};

use super::Live;
use super::cockpit::Cockpit;
use super::labels::Labels;
use crate::app::player::Player;
use crate::app::theme;
use crate::app::view::{Lens, Moment};
use crate::replay::narration::name_of;
use crate::rules::{GatePoints, Speed, gates};
use crate::runner::Recipe;
use crate::sim::Event;

pub(super) const MATCH_POINT: &str = "Match point: hit a rival, then take a gate";

/// For a player with `room` to match point, if one tripled gate can be more than that.
pub(super) fn how_to_win(room: GatePoints) -> Option<String> {
    let speeds = [0, 10, 20].map(|mph| gates::LEAST_SPEED + Speed::mph(mph));
    let speed = speeds.into_iter().find(|&it| gates::points(it, true).is_some_and(|points| points > room))?;
    Some(format!("To win, hit a rival and then take a gate at {speed}"))
}

impl Cockpit {
    pub(super) fn label_gates(&self, lens: &Lens, moment: Moment, labels: &mut Labels) {
        let Some(lit) = moment.shown().gates else { return };
        let is_first = self.seen.setup.humans().next() == Some(self.player()) || !self.shares_the_view();
        let outlook =
            self.gate_outlook().filter(|_| self.seen.gates() == Some(lit) && !self.shares_the_view());
        let usual = match moment.shown().record(self.player()).has_hit_bonus && !self.shares_the_view() {
            true if !labels.is_detailed => "Gate ×3".to_owned(),
            false if !labels.is_detailed => "Gate".to_owned(),
            true => "Gate, tripled: +3 at 40 mph, +9 at 60".to_owned(),
            false => "Gate: +1 at 40 mph, +3 at 60".to_owned(),
        };
        let usual = match self.seen.needs_a_hit(self.player()) && !self.shares_the_view() {
            true => (MATCH_POINT.to_owned(), theme::caution()),
            false if lit.is_the_first() => {
                (format!("First gate: +1 at {}, and guns go live", gates::LEAST_SPEED), theme::good())
            }
            false => (usual, theme::good()),
        };
        for (gate, word, (words, color)) in [
            (lit.lit, "Gate", outlook.unwrap_or(usual)),
            (lit.next, "Next", ("Next".to_owned(), theme::QUIET)),
        ] {
            let site = moment.setup.arena.gates()[gate];
            let [top, bottom] = site.posts().map(|it| lens.screen(it));
            (0..=8).for_each(|step| labels.keep_clear(top.lerp(bottom, step as f32 / 8.0)));
            let ink = if gate == lit.lit { theme::good() } else { theme::QUIET };
            // At close quarters, the gate after this one can wait.
            let is_wanted = gate == lit.lit || labels.is_detailed || self.close_rival(moment).is_none();
            if is_first && is_wanted && !labels.point_if_hidden(lens, site.at(), word, ink) {
                let [upper, lower] = if top.y < bottom.y { [top, bottom] } else { [bottom, top] };
                let has_room =
                    labels.is_free(Rect::from_center_size(upper - vec2(0.0, 24.0), vec2(90.0, 24.0)));
                labels.put(lens, if has_room { upper } else { lower }, &words, color);
            }
        }
    }

    /// Who gets to the lit gate on the present courses.
    fn gate_outlook(&self) -> Option<(String, bevy_egui::egui::Color32)> {
        let is_own = |car| Some(car) == self.car();
        self.preview.forecast.frames.iter().flat_map(|frame| &frame.events).find_map(|event| match *event {
            Event::TookGate { car, points: GatePoints(0), .. } if is_own(car) => {
                Some((MATCH_POINT.to_owned(), theme::caution()))
            }
            Event::TookGate { car, speed, points } if is_own(car) => {
                let is_capped = self.seen.room_without_a_hit(self.player()) == Some(points);
                let catch = if is_capped { ". The last point takes a hit" } else { "" };
                Some((format!("You take it: +{points} at {speed}{catch}"), theme::good()))
            }
            Event::TookGate { car, points, .. } => Some((
                format!("{} gets there first: +{points}", name_of(&self.seen.cast(), car)),
                theme::caution(),
            )),
            Event::TooSlowForGate { car, speed } if is_own(car) => {
                Some((format!("Too slow: {speed}, and it takes {}", gates::LEAST_SPEED), theme::caution()))
            }
            _ => None,
        })
    }
}

impl Live {
    /// Once a frame. A Quick duel's result decides the next one's rival, unless a veteran finished it.
    pub(super) fn climb_the_ladder(&mut self, player: &mut Player) {
        if let (Some(verdict), Some(Recipe::QuickDuel { rung, last_seed }), false) =
            (self.session.verdict(), &mut self.recipe, self.is_counted)
        {
            let is_won =
                verdict.winner.is_some() && verdict.winner == self.session.replay().setup.lone_human();
            if !self.was_handed_over {
                *rung = rung.after(is_won);
            }
            player.advance(|progress| std::mem::replace(&mut progress.quick_duel, rung.0) != rung.0);
            (*last_seed, self.is_counted) = (Some(self.session.replay().setup.seed), true);
        }
    }
}
