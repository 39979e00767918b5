//! A driver's two aids in a race: following the racing line, and braking for corners.

use bevy_egui::egui::{Rect, Ui, pos2, vec2};

use super::cockpit::Cockpit;
use crate::ai::racing_line;
use crate::app::hud::{self, Gauges};
use crate::app::keys::Action;
use crate::app::keys::spell;
use crate::app::theme::MARGIN;
use crate::app::widgets::chip;

/// In inches.
const LANE_WIDTH: f32 = 1.0;
const FARTHEST_LANE: f32 = 12.0;

impl Cockpit {
    /// Says whether the key meant something else than it does in a fight.
    pub(super) fn press_in_a_race(&mut self, action: Action) -> bool {
        let Some((circuit, here)) = self.car().and_then(|car| racing_line::whereabouts(&self.seen, car))
        else {
            return false;
        };
        let (station, standing) = (circuit.station(here), &mut self.pilot.standing);
        match (action, standing.lane) {
            (Action::Chase, lane) => standing.lane = lane.is_none().then_some(0.0),
            (Action::MindWalls, _) => standing.mind_walls ^= true,
            (Action::Steer(way) | Action::Drift(way), Some(lane)) => {
                standing.lane =
                    Some((station.lane(lane) + way.sign() * LANE_WIDTH).clamp(-FARTHEST_LANE, FARTHEST_LANE));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn show_racing_aids(&mut self, ui: &Ui) {
        if self.seen.setup.laps.is_none() {
            return;
        }
        let (standing, above) = (self.pilot.standing.clone(), Gauges::place(ui).0.top() - 32.0);
        let aids = [
            (
                Action::Chase,
                "[F] Follow the line",
                standing.lane.is_some(),
                "Steers along the racing line; [A] and [D] then change lanes. Turn it off to reach the pits",
            ),
            (
                Action::MindWalls,
                "[G] Brake for corners",
                standing.mind_walls,
                "Takes every corner well under its safe speed. To win, brake for yourself",
            ),
        ];
        for (place, (action, label, is_on, about)) in aids.into_iter().enumerate() {
            let rect = Rect::from_min_size(
                pos2(MARGIN + hud::DIAGRAM_WIDTH + 8.0 + 140.0 * place as f32, above),
                vec2(134.0, 26.0),
            );
            if chip(ui, rect, label, is_on).on_hover_text(spell(ui.ctx(), about)).clicked() {
                self.press_in_a_race(action);
            }
        }
    }
}
