//! Wheels: the front ones steer, and one that has been shot out is down to its rim.

use bevy::math::Vec2;

use super::Looks;
use crate::app::view::picture::{Model, Picture};
use crate::garage::PartKind;
use crate::rules::{Class, Degrees, Face, Section};
use crate::sim::{CarFrame, Placement};

const TRUCK_WHEEL: Vec2 = Vec2::new(0.11, 0.055);

impl Looks<'_> {
    /// Those under one body, with any rear half.
    pub(super) fn draw_wheels(
        &self,
        picture: &mut Picture,
        place: Placement,
        body: Section,
        state: Option<&CarFrame>,
    ) {
        let (vehicle, class) = (self.vehicle, place.build.class);
        // A carrier's wheels are the truck's own, and so go under both.
        let is_under = |section: Section| {
            if body.is_main() { !section.is_towed() } else { body.is_towed() && section.is_towed() }
        };
        let mut stamp = self.tipped(place, body, self.whole_stamp(place, body, state));
        if body.is_main() {
            let ahead = place.footprint().half.x - stamp.half.x;
            stamp = stamp.at(Vec2::NEG_X * ahead * f32::from(class.is_oversized()), Degrees::ZERO);
            stamp.half = place.footprint().half;
        }
        for (index, part) in vehicle.parts.iter().enumerate().filter(|(_, part)| is_under(part.section)) {
            let (PartKind::Tire(corner), true) = (part.kind, class.has_wheels()) else { continue };
            let earlier = vehicle.parts[..index]
                .iter()
                .filter(|it| (it.kind, it.section) == (part.kind, part.section))
                .count();
            let (out, is_front) =
                (corner.offset(Vec2::ONE), corner.borders(Face::Front) && part.section.is_main());
            let (center, size) = match self.body(body, stamp).0.wheels {
                _ if part.section == Section::Sidecar => (Vec2::new(-0.04, -0.26), Vec2::new(0.06, 0.022)),
                _ if part.section.is_towed() => {
                    (Vec2::new(0.3 - stamp.half.x + 0.13 * out.x, 0.23 * out.y), TRUCK_WHEEL)
                }
                Some(axles) => {
                    let wheel = axles[usize::from(!is_front)];
                    // A third pair stands ahead of the second.
                    let ahead = if class == Class::Car { 0.2 * earlier.min(1) as f32 } else { 0.0 };
                    (Vec2::new(wheel.at.x + ahead, wheel.at.y * out.y), wheel.size)
                }
                // The tires of a truck's back corners stand on two axles.
                None => (
                    Vec2::new(out.x * (stamp.half.x - 0.18 - 0.24 * (earlier / 2) as f32), 0.23 * out.y),
                    TRUCK_WHEEL,
                ),
            };
            let is_whole = state.is_none_or(|state| state.parts[index].any());
            let turned = if is_front { self.steering.within(Degrees(32.0)) } else { Degrees::ZERO };
            picture.stamp(
                Model::named(if is_whole { "wheel" } else { "rim" }),
                stamp.at(center, turned).scaled(size / TRUCK_WHEEL),
            );
        }
    }
}
