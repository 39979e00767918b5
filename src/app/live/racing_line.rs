//! What a racer is told of the road ahead: how fast it can be taken, where to brake, and when to pit.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Shape, Stroke};

use super::cockpit::Cockpit;
use super::labels::{Labels, is_hidden};
use crate::ai::racing_line::{Pace, whereabouts};
use crate::app::theme::{self, Fade};
use crate::app::view::{Lens, Moment};
use crate::files::sentence;
use crate::garage::PartKind;
use crate::rules::{Face, Seconds, Speed};
use crate::sim::Event;

/// In stations, which are about an inch apart: how much of the line is drawn, and how far past a braking point its corner lies.
const DRAWN: i32 = 44;
const CORNER_WITHIN: i32 = 40;
/// With this much in hand, the line is green, and the driver is told to speed up.
const IN_HAND: Speed = Speed::mph(10);
const WELL_IN_HAND: Speed = Speed::mph(20);

/// A newcomer has seen a few corners by then.
const TIME_TO_SETTLE: Seconds = Seconds(12.0);

/// One station of the racing line.
struct Mark {
    at: Vec2,
    forward: Vec2,
    /// The most from which the car can still make the corners ahead.
    safe: Speed,
}

impl Cockpit {
    /// From the car on. Empty in a fight.
    fn road(&self) -> Vec<Mark> {
        let Some(((circuit, here), controls)) =
            self.car().and_then(|it| whereabouts(&self.seen, it)).zip(self.controls())
        else {
            return Vec::new();
        };
        let pace = Pace::new(&self.seen.setup.arena, circuit, here, &controls, None);
        let mark = |number: i32| {
            let station = circuit.station(number);
            Mark {
                at: station.at,
                forward: station.forward,
                safe: pace.safe_at(number).min(controls.top_speed),
            }
        };
        (here..here + DRAWN + CORNER_WITHIN).map(mark).collect()
    }

    /// Green where there is speed in hand, yellow at the limit, and red where this speed is too much.
    pub(super) fn draw_racing_line(&self, lens: &Lens) {
        let speed = self.controls().map_or(Speed::ZERO, |it| it.speed);
        let road = self.road();
        // They keep to their places on the road.
        let first =
            self.car().and_then(|it| whereabouts(&self.seen, it)).map_or(0, |it| it.1.rem_euclid(2) as usize);
        for mark in road.iter().take(DRAWN as usize).skip(2 + first).step_by(2) {
            let color = match mark.safe {
                safe if safe < speed => theme::danger(),
                safe if safe < speed + IN_HAND => theme::caution(),
                _ => theme::good(),
            };
            let wing =
                |side: f32| lens.screen(mark.at + (mark.forward.perp() * side - mark.forward * 0.8) * 0.42);
            let stroke = Stroke::new((0.17 * lens.scale).max(3.0), color.faded(0.6));
            lens.painter.add(Shape::line(vec![wing(1.0), lens.screen(mark.at), wing(-1.0)], stroke));
        }
    }

    pub(super) fn label_racing_line(&self, lens: &Lens, labels: &mut Labels) {
        let (road, Some(speed)) = (self.road(), self.controls().map(|it| it.speed)) else { return };
        let is_in_view = |mark: &Mark| !is_hidden(lens, lens.screen(mark.at));
        let in_view = road.iter().take(DRAWN as usize).take_while(|it| is_in_view(it)).count();
        let Some(farthest) = in_view.checked_sub(1) else { return };
        let (index, words, color) = match road[..in_view].iter().position(|it| it.safe < speed) {
            Some(index) => {
                let corner = road[index..]
                    .iter()
                    .take(CORNER_WITHIN as usize)
                    .map(|it| it.safe)
                    .min()
                    .unwrap_or(speed);
                (
                    index.max(farthest.min(6)),
                    format!("Brake {} to {corner}", if index > 3 { "here" } else { "now" }),
                    theme::danger(),
                )
            }
            None => (farthest.min(8), format!("Safe at {}", road[farthest.min(8)].safe), theme::good()),
        };
        labels.put(lens, lens.screen(road[index].at), &words, color);
        let bay = self.seen.setup.circuit().and_then(|it| it.bays.first());
        if let Some(&bay) = bay.filter(|_| self.reason_to_pit().is_some())
            && !labels.point_if_hidden(lens, bay, "P", theme::caution())
        {
            labels.put(lens, lens.screen(bay), "Pits: stop here", theme::caution());
        }
    }

    /// What to do about the race, and the keys for it.
    pub(super) fn racing_advice(&self) -> Option<(Color32, String, &'static str)> {
        let trap = self.drawn_frames().iter().flat_map(|it| &it.events).find_map(|event| match *event {
            Event::Tripped { car, kind, .. } if Some(car) == self.car() => Some(kind),
            _ => None,
        });
        if let Some(kind) = trap {
            return Some((
                theme::danger(),
                format!("{} ahead", sentence(kind)),
                "steer left or right to miss them",
            ));
        }
        if let Some(reason) = self.reason_to_pit() {
            let how = if self.pilot.standing.lane.is_some() {
                "[F] to leave the line, and stop at the P"
            } else {
                "Stop at the P"
            };
            return Some((theme::caution(), format!("Pit soon: {reason}"), how));
        }
        let (controls, road) = (self.controls()?, self.road());
        let safe = road.iter().take(12).map(|it| it.safe).min()?;
        let is_held_back = self.pilot.standing.mind_walls
            && self.pilot.wanted_speed >= safe
            && controls.speed + IN_HAND <= safe
            && safe < controls.top_speed
            && self.seen.tick().start() > TIME_TO_SETTLE;
        if is_held_back {
            return Some((
                theme::good(),
                "To win, brake for yourself".to_owned(),
                "[G] turns the aid off, and the line shows where to brake",
            ));
        }
        let is_dawdling = safe >= self.pilot.wanted_speed + WELL_IN_HAND
            && controls.speed + IN_HAND >= self.pilot.wanted_speed;
        is_dawdling.then(|| (theme::good(), format!("This road is good for {safe}"), "hold [W]"))
    }

    /// `None` while the car is sound, or the flag is too near for a stop to pay.
    fn reason_to_pit(&self) -> Option<&'static str> {
        let (setup, car) = (&self.seen.setup, self.seen.car(self.car()?));
        let design = setup.vehicle(car.id);
        let has_time = !setup.circuit()?.bays.is_empty() && car.progress.laps.len() as u32 + 1 < setup.laps?;
        let mut tires = design.parts_where(|it| matches!(it, PartKind::Tire(_)));
        if tires.any(|it| 3 * car.hull.parts[it.0].0 <= design.parts[it.0].strength.0) {
            has_time.then_some("a tire is nearly gone")
        } else {
            let is_open =
                Face::SIDES.into_iter().any(|it| design.armor[it].any() && !car.hull.armor[it].any());
            (has_time && is_open).then_some("a side is open")
        }
    }
}

impl Labels {
    /// In a race, each car wears its place.
    pub(super) fn tag_places(&mut self, lens: &Lens, moment: Moment) {
        let (setup, shown) = (moment.setup, moment.shown());
        for (place, player) in
            shown.running_order(setup).into_iter().enumerate().filter(|_| setup.laps.is_some())
        {
            let at = lens.screen(moment.fighter(player));
            if shown.is_out(player) || is_hidden(lens, at) {
                continue;
            }
            let own = if setup.lone_human() == Some(player) { " You".to_owned() } else { String::new() };
            let named = setup.entry(player).livery.name.as_ref().filter(|_| setup.hot_seat().is_some());
            let words = crate::replay::narration::ordinal(place) + &named.map_or(own, |it| format!(" {it}"));
            let text = lens.painter.layout_no_wrap(words, theme::loud(14.0), Color32::PLACEHOLDER);
            let gap = 0.5 * lens.scale + 5.0;
            let Some(spot) = self.take_beside(at, text.size(), [gap, gap + 15.0]) else { continue };
            for (offset, ink) in [(1.2, theme::NIGHT), (0.0, moment.color(player))] {
                lens.painter.galley(spot.min + bevy_egui::egui::Vec2::splat(offset), text.clone(), ink);
            }
        }
    }
}
