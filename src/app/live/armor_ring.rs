//! Armor by side, drawn around the player's car and its target.

use bevy_egui::egui::{Align2, Rect, Shape, Stroke, Vec2};

use super::cockpit::Cockpit;
use super::labels::Labels;
use crate::app::theme::{self, Fade, bold};
use crate::app::view::{Lens, Moment};
use crate::replay::narration::spot_name;
use crate::rules::{Degrees, Face, Points};
use crate::sim::{Body, Spot, VehicleId};

/// Of the ring: in inches, and the least in points.
const RADIUS: (f32, f32) = (0.85, 23.0);
/// In inches from the middle of the car.
pub(super) const BESIDE_THE_RING: f32 = 1.3;
const ARC: Degrees = Degrees(70.0);
/// In points from the ring, and degrees from the middle of a side. The path leaves by the middle of the front.
const BADGE_PLACES: [(f32, f32); 5] = [(11.0, 0.0), (11.0, 26.0), (11.0, -26.0), (22.0, 0.0), (33.0, 0.0)];

impl Cockpit {
    /// A long vehicle has more sides than a ring can show, and a race has no time for them.
    pub(super) fn has_a_ring(&self, body: Body) -> bool {
        self.seen.setup.laps.is_none()
            && body.car().is_some_and(|car| !self.seen.setup.vehicle(car).build.class.is_oversized())
    }

    pub(super) fn draw_armor_rings(&self, lens: &Lens, moment: Moment, labels: &mut Labels) {
        let target = self.pilot.guns.target.and_then(|it| it.body.car()).filter(|_| !self.shares_the_view());
        let cars = self.car().into_iter().chain(target).filter(|&car| self.has_a_ring(Body::Car(car)));
        let rings: Vec<Rect> =
            cars.map(|car| draw_ring(lens, moment, car, Some(car) != self.car(), labels)).collect();
        rings.into_iter().for_each(|ring| labels.take(ring));
    }
}

/// Each side's arc shrinks with its armor. Its figure shows once it is thin, and in a pause where there is room:
/// a rival's always, and the player's own when it is asked for.
/// Returns the room that the ring takes.
fn draw_ring(lens: &Lens, moment: Moment, car: VehicleId, is_a_rival: bool, labels: &mut Labels) -> Rect {
    let (pose, armor, full) =
        (moment.pose(car), moment.shown().car(car).armor, moment.setup.vehicle(car).armor);
    let is_read = labels.is_detailed || (is_a_rival && moment.playhead.paused);
    let radius = RADIUS.0.max(RADIUS.1 / lens.scale);

    for side in Face::SIDES.into_iter().filter(|&side| full[side].any()) {
        let (middle, color) =
            (pose.heading + Degrees::of(side.normal()), theme::condition(armor[side], full[side]));
        // Sound armor is in the seat's color, so that two rings can be told apart.
        let color = if color == theme::good() { moment.color(car) } else { color };
        let arc = |share: f32| {
            (-6..=6)
                .map(|step| {
                    lens.screen(
                        pose.at + (middle + ARC.times(share * step as f32 / 12.0)).direction() * radius,
                    )
                })
                .collect()
        };
        // A dark backing keeps it legible over fire.
        lens.painter.add(Shape::line(arc(1.04), Stroke::new(5.5, theme::NIGHT.faded(0.6))));
        lens.painter.add(Shape::line(arc(1.0), Stroke::new(1.0, color.faded(0.5))));
        if armor[side].any() {
            lens.painter.add(Shape::line(
                arc(armor[side].0 as f32 / full[side].0 as f32),
                Stroke::new(3.0, color.faded(0.85)),
            ));
        }
        let badge = |(gap, aside): (f32, f32)| {
            let way = (middle + Degrees(aside)).direction();
            let at = lens.screen(pose.at + way * (radius + gap / lens.scale));
            Rect::from_center_size(at, Vec2::splat(18.0))
        };
        let free = BADGE_PLACES.map(badge).into_iter().find(|&it| labels.is_free(it));
        if let Some(badge) = free.filter(|_| is_read || is_thin(armor[side], full[side])) {
            let at = badge.center();
            lens.painter.circle_filled(at, 9.0, theme::PANEL);
            lens.painter.text(at, Align2::CENTER_CENTER, armor[side], bold(10.5), color);
            labels.take(badge);
        }
    }
    Rect::from_center_size(lens.screen(pose.at), Vec2::splat(2.0 * radius * lens.scale))
}

fn is_thin(left: Points, full: Points) -> bool {
    4 * left.0 < full.0
}

/// With such words as "right side is nearly open".
pub(super) fn nearly_open(moment: Moment, car: VehicleId) -> Option<(Face, String)> {
    let (armor, full) = (moment.shown().car(car).armor, moment.setup.vehicle(car).armor);
    let side = Face::SIDES
        .into_iter()
        .filter(|&side| is_thin(armor[side], full[side]))
        .min_by_key(|&side| armor[side])?;
    Some((
        side,
        format!(
            "{} is {}",
            spot_name(Spot::Face(side)),
            if armor[side].any() { "nearly open" } else { "open" }
        ),
    ))
}
