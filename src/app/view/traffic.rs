//! The vehicles of a match at one moment: where each is, how it leans and flies, and its lamps.

use bevy::math::{FloatExt, Vec2};

use super::canvas::Canvas;
use super::picture::{Layer, Wisp, light};
use super::vehicles::Looks;
use crate::rules::{Class, Degrees, Face, Pose, Weather};
use crate::sim::{CarFrame, Knockout, VehicleId};

impl Canvas<'_> {
    pub(super) fn draw_vehicles(&mut self, wheels: &[(VehicleId, Degrees)]) {
        let moment = self.moment;
        let mut cars: Vec<VehicleId> =
            moment.setup.car_ids().filter(|&id| self.picture.sees(moment.pose(id).at, 7.0)).collect();
        cars.sort_by_key(|&id| moment.frame().car(id).airborne);
        for id in cars {
            let (now, fate) = (moment.frame().car(id), moment.shown().fate(id));
            let before = moment.frames[moment.playhead.index(moment.frames).saturating_sub(1)].car(id);
            let asked = wheels.iter().find(|wheels| wheels.0 == id);
            let looks = Looks {
                steering: asked.map_or_else(|| moment.steering(id), |wheels| wheels.1),
                turret: moment.turret_bearing(id),
                is_parked: fate.is_some(),
                is_a_wreck: matches!(fate, Some(Knockout::CrewOut | Knockout::Disabled)),
                roll: roll(before) + roll(before).to(roll(now)).times(moment.part()),
                height: f32::from(before.airborne).lerp(now.airborne.into(), moment.part()),
                light: self.spotlight(moment.pose(id).at),
                magnified: if moment.setup.vehicle(id).build.class == Class::Cycle {
                    self.magnification()
                } else {
                    1.0
                },
                ..Looks::new(moment.setup.vehicle(id), id, moment.color(id))
            };
            if fate.is_none() && now.resting_on == Face::Under {
                self.draw_lamps(&looks, moment.pose(id));
            }
            looks.draw(&mut self.picture, moment.place(id), Some(moment.shown().car(id)));
        }
    }

    fn draw_lamps(&mut self, looks: &Looks, pose: Pose) {
        let (build, way) = (looks.vehicle.build, pose.heading.direction());
        let (nose, gloom) =
            (pose.point(Vec2::X * (build.half().x - 0.1)), (1.15 - self.site.ambient().y).clamp(0.0, 1.0));
        let (reach, haze) = match self.site.arena.weather {
            Weather::Night => (7.0, 0.16),
            Weather::Fog => (4.5, 0.5),
            _ => (4.8, 0.2 * gloom),
        };
        if gloom > 0.25 {
            self.cast(Pose::new(nose, pose.heading), Degrees(24.0), reach, light(5.2, 4.4, 2.7) * gloom);
        }
        let run = self.clear_run(nose, way, 2.2);
        self.picture.stretched(
            Layer::Low,
            Wisp::Glow,
            nose + way * run * 0.35,
            [way * run * 0.65, way.perp() * 0.4],
            light(1.0, 0.9, 0.62) * haze,
        );
        let tail = light(0.4, 0.01, 0.01) * (gloom * f32::from(!build.has_trailer()));
        self.picture.glow(Layer::Low, pose.point(Vec2::NEG_X * build.half().x), 0.42, tail);
        // The seat's color shows on the ground, and most under what is small or far off.
        let (radius, strength) = if build.class == Class::Cycle { (0.8, 0.55) } else { (0.95, 0.16) };
        let far = self.magnification();
        self.picture.glow(
            Layer::Low,
            pose.at,
            radius * far,
            looks.color.additive() * (strength + 0.3 * (far - 1.0)),
        );
    }
}

/// How far it has turned over, to its right.
fn roll(car: &CarFrame) -> Degrees {
    match car.resting_on {
        Face::Under => Degrees::ZERO,
        Face::Top => Degrees(180.0),
        Face::Right => Degrees::RIGHT_ANGLE,
        _ => -Degrees::RIGHT_ANGLE,
    }
}
