//! What a pilot is shown in the air: the altimeter, climbs on the path, where a bomb would land, and why a climb waits.

use bevy_egui::egui::{Stroke, Ui, vec2};

use super::cockpit::Cockpit;
use super::labels::Labels;
use crate::app::hud;
use crate::app::theme::{self, Fade};
use crate::app::view::{Lens, Moment};
use crate::rules::chart::PHASES;
use crate::rules::{Height, Lift, aircraft};
use crate::sim::{Body, Controls, Event, Refusal, Trouble, VehicleId, Who};

impl Cockpit {
    /// Where a bomb that is dropped now would land, and how far its blast would harm a vehicle.
    pub(super) fn draw_bombsight(&self, lens: &Lens, moment: Moment) {
        let Some((car, controls)) = self.car().zip(self.controls()).filter(|it| it.1.lift().is_in_flight())
        else {
            return;
        };
        let (own, design) = (self.seen.car(car), self.seen.setup.vehicle(car));
        let bombs =
            own.arsenal.usable(design, &own.hull).map(|it| &design.weapons[it.0]).filter(|it| it.is_a_bomb());
        let Some(radius) = bombs.filter_map(|it| it.burst_radius()).reduce(f32::max) else { return };
        // It leaves after the next move.
        let ahead = aircraft::bomb_throw(controls.height, controls.speed)
            + controls.speed.inches_a_second() / PHASES as f32;
        let at = lens.screen(moment.pose(car).point(controls.slip.direction() * ahead));
        let stroke = Stroke::new(1.5, theme::caution().faded(0.8));
        lens.painter.circle_stroke(at, lens.scale * radius / 2.0, stroke);
        for way in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
            lens.painter
                .line_segment([0.6, 1.25].map(|it| at + way * it * lens.scale * radius / 2.0), stroke);
        }
    }

    /// Each change of altitude on the drawn path, where it happens.
    pub(super) fn label_climbs(&self, lens: &Lens, labels: &mut Labels) {
        let Some(own) = self.car() else { return };
        for frame in self.drawn_frames() {
            let at = frame.car(own).pose.at;
            for event in frame.events.iter().filter(|it| it.who() == Who::Car(own)) {
                let (words, color) = match *event {
                    Event::Climbed { to: Height::ZERO, .. } => ("lands".to_owned(), self.color()),
                    Event::Climbed { from, to, .. } => {
                        (format!("{} to {to}", if to > from { "climbs" } else { "drops" }), self.color())
                    }
                    Event::Befell { trouble: Trouble::LeftTheMap, .. } => {
                        ("leaves the map".to_owned(), theme::caution())
                    }
                    Event::Befell { trouble: it @ (Trouble::Stalled | Trouble::Crashed), .. } => {
                        (it.to_string(), theme::danger())
                    }
                    Event::Refused { reason: Refusal::NoRoom | Refusal::OverWater, .. } => {
                        ("cannot come down here".to_owned(), theme::caution())
                    }
                    _ => continue,
                };
                labels.put(lens, lens.screen(at), &words, color);
            }
        }
    }

    pub(super) fn show_altimeter(&mut self, ui: &Ui) {
        if let Some(controls) = self.controls().filter(|it| it.build.class.is_an_aircraft())
            && let Some(by) = hud::altimeter(ui, &controls, self.pilot.air.wanted_height(&controls))
        {
            self.pilot.air.nudge(by, &controls);
        }
    }

    /// For the tag of a target that is in the air, as the player is.
    pub(super) fn above_or_below(&self, target: Body) -> String {
        let height = |car: Option<VehicleId>| {
            car.map(|it| self.seen.car(it).place.height()).filter(|it| !it.is_zero())
        };
        match height(target.car()).zip(height(self.car())) {
            Some((theirs, own)) if theirs > own => format!(" · {} above", theirs - own),
            Some((theirs, own)) if theirs < own => format!(" · {} below", own - theirs),
            Some(_) => " · level".to_owned(),
            None => String::new(),
        }
    }

    /// For the gauges.
    pub(super) fn about_flying(&self, controls: &Controls) -> Option<String> {
        let waits = self.pilot.air.climb(controls).err().filter(|&it| it != Refusal::AltitudeAlreadyChanged);
        let unarmed = self.seen.car(self.car()?).motion.turns_unarmed;
        let words = match controls.lift() {
            _ if unarmed > 0 => {
                format!("No weapon: you surrender in {} s", aircraft::TURNS_UNARMED.saturating_sub(unarmed))
            }
            lift if lift.is_in_flight() && !controls.can_climb => {
                format!("Gliding: land at {} or less, on dry ground", controls.landing_speed())
            }
            Lift::Wings if let Some(stall) = controls.stall.filter(|&it| self.pilot.wanted_speed < it) => {
                format!("It stalls below {stall}")
            }
            _ if let Some(reason) = waits => format!("Altitude waits: {reason}"),
            Lift::Hover => "Hovering: [Q] and [E] strafe".to_owned(),
            _ => return None,
        };
        Some(words)
    }
}
