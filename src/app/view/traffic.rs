//! The vehicles of a match at one moment: where each is, how it leans and flies, and its lamps.

use bevy::math::{FloatExt, Vec2};

use super::canvas::Canvas;
use super::picture::{Layer, Wisp, light};
use super::vehicles::Looks;
use crate::rules::{Class, Degrees, Face, Pose, Seconds, Weather};
use crate::sim::{CarFrame, Knockout, VehicleId};

/// Tail lamps leave a trail of so many pieces, each this long in time.
const TRAIL_PIECES: u8 = 8;
const TRAIL_PIECE: Seconds = Seconds(0.05);
/// The reach in inches of the spotlight that follows each car in a floodlit place.
const FOLLOW_SPOT: f32 = 4.5;
/// A car is drawn this much larger than life, since it is what the eye should go to.
const CAR_SIZE: f32 = 1.18;

impl Canvas<'_> {
    pub(super) fn draw_vehicles(&mut self, wheels: &[(VehicleId, Degrees)]) {
        let moment = self.moment;
        let mut cars: Vec<VehicleId> =
            moment.setup.car_ids().filter(|&id| self.picture.sees(moment.pose(id).at, 7.0)).collect();
        cars.retain(|&id| !moment.frame().car(id).is_away);
        cars.sort_by_key(|&id| (moment.frame().car(id).height, moment.frame().car(id).airborne));
        for id in cars {
            let (now, fate) = (moment.frame().car(id), moment.shown().fate(id));
            let before = moment.frames[moment.playhead.index(moment.frames).saturating_sub(1)].car(id);
            let asked = wheels.iter().find(|wheels| wheels.0 == id);
            let looks = Looks {
                steering: asked.map_or_else(|| moment.steering(id), |wheels| wheels.1),
                turret: moment.turret_bearing(id),
                blades: Degrees(if fate.is_none() { 1130.0 * self.time() } else { 20.0 }),
                is_parked: fate.is_some(),
                is_stowed: false,
                is_a_wreck: matches!(fate, Some(Knockout::CrewOut | Knockout::Disabled)),
                roll: roll(before) + roll(before).to(roll(now)).times(moment.part()),
                bank: if now.height.is_zero() { Degrees::ZERO } else { self.bank(id) },
                height: f32::from(before.airborne).lerp(now.airborne.into(), moment.part()),
                altitude: moment.altitude(id),
                light: self.spotlight(moment.pose(id).at),
                magnified: match moment.setup.vehicle(id).build.class {
                    Class::Cycle => self.magnification(),
                    class if class.is_an_aircraft() => self.magnification().sqrt(),
                    Class::Car if now.trailer.is_none() => CAR_SIZE,
                    _ => 1.0,
                },
                // In a race, a number on the roof would be taken for a place.
                ..Looks::new(
                    moment.setup.vehicle(id),
                    moment.setup.laps.is_none().then_some(id),
                    moment.color(id),
                )
            };
            if fate.is_none() && now.resting_on == Face::Under {
                if now.height.is_zero() {
                    self.draw_lamps(&looks, moment.pose(id));
                }
                self.draw_light_trails(&looks, id);
            }
            looks.draw(&mut self.picture, moment.place(id), Some(moment.shown().car(id)));
        }
    }

    /// An aircraft leans into its turns.
    fn bank(&self, id: VehicleId) -> Degrees {
        let earlier = self.moment.pose_at(id, Seconds((self.time() - 0.4).max(0.0)));
        earlier.heading.to(self.moment.pose(id).heading).within(Degrees(45.0))
    }

    /// As in a long exposure, so that a still shows where a car came from, and how fast.
    fn draw_light_trails(&mut self, looks: &Looks, id: VehicleId) {
        let (moment, build) = (self.moment, looks.vehicle.build);
        let (back, sides): (f32, &[f32]) = match build.class {
            Class::Cycle | Class::Helicopter => (-0.95, &[0.0]),
            Class::Plane => (0.1, &[1.0, -1.0]),
            _ => (-0.95, &[0.68, -0.68]),
        };
        let pose = |piece: u8| {
            moment.pose_at(id, Seconds((self.time() - TRAIL_PIECE.0 * f32::from(piece)).max(0.0)))
        };
        let poses: Vec<Pose> = (0..=TRAIL_PIECES).map(pose).collect();
        for (piece, pair) in (0..TRAIL_PIECES).zip(poses.windows(2)).filter(|_| !build.has_trailer()) {
            let left = 1.0 - f32::from(piece) / f32::from(TRAIL_PIECES);
            for &side in sides {
                let ends = [pair[1], pair[0]].map(|it| it.point(build.half() * Vec2::new(back, side)));
                let color = (looks.color.additive() * 0.9 + light(0.08, 0.08, 0.08)) * (left * left);
                self.picture.line(Layer::Low, Wisp::Streak { tail: 0.0 }, ends, 0.075, color);
            }
        }
    }

    fn draw_lamps(&mut self, looks: &Looks, pose: Pose) {
        let (build, way) = (looks.vehicle.build, pose.heading.direction());
        let (nose, gloom) =
            (pose.point(Vec2::X * (build.half().x - 0.1)), (1.15 - self.site.ambient().y).clamp(0.0, 1.0));
        let (reach, haze) = match self.site.arena.weather {
            Weather::Night => (7.0, 0.16),
            Weather::Fog => (4.5, 0.5),
            _ => (5.4, 0.34 * gloom),
        };
        if gloom > 0.25 {
            self.cast(Pose::new(nose, pose.heading), Degrees(24.0), reach, light(5.2, 4.4, 2.7) * gloom);
        }
        if self.site.theme.is_floodlit() && self.picture.low_or_high(false, true) {
            self.cast(pose, Degrees(180.0), FOLLOW_SPOT, light(0.8, 0.85, 0.95) * gloom);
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
        let (radius, strength) = if build.class == Class::Cycle { (0.8, 0.55) } else { (1.15, 0.26) };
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
