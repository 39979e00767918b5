//! What trails from a car: tire smoke, dust and spray, the smoke of a hurt engine, and fire.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;

use super::Effect;
use super::blasts::FIRELIGHT;
use crate::app::view::Playhead;
use crate::app::view::canvas::Canvas;
use crate::app::view::picture::{Layer, Wisp};
use crate::arena::Tile;
use crate::garage::PartKind;
use crate::rules::aircraft::LOWEST;
use crate::rules::control::lowest_safe;
use crate::rules::{Class, Handling, Seconds, Speed, Surface, Weather};
use crate::sim::{Event, Frame, Knockout, Stance, VehicleId};

const PUFFS_A_SECOND: f32 = 20.0;
/// In game seconds.
const LASTS: f32 = 1.3;
/// Inches that the wind carries a puff in its life.
const WIND: Vec2 = Vec2::new(0.9, 0.65);

fn is_ablaze(frame: &Frame, id: VehicleId) -> bool {
    frame.car(id).condition.burning || matches!(frame.fate(id), Some(Knockout::CrewOut | Knockout::Disabled))
}

impl Canvas<'_> {
    pub(super) fn draw_exhaust(&mut self) {
        let (moment, last) = (self.moment, (self.time() * PUFFS_A_SECOND) as u64);
        for id in moment.setup.car_ids() {
            let pose = moment.pose(id);
            if !self.picture.sees(pose.at, 8.0) {
                continue;
            }
            let is_drawn = self.picture.low_or_high([true, false, false, true], [true; 4]);
            let puffs = last.saturating_sub((LASTS * PUFFS_A_SECOND) as u64)..=last;
            for puff in puffs.filter(|puff| is_drawn[(puff % 4) as usize]) {
                let left = Seconds(puff as f32 / PUFFS_A_SECOND);
                self.effect(puff << 8 | id.index() as u64, left).trail(id, puff, left);
            }
            if is_ablaze(moment.shown(), id) {
                let (half, flicker) =
                    (moment.setup.vehicle(id).build.half(), 0.5 + 0.07 * ops::sin(self.time() * 23.0));
                self.shine(pose.at, 4.2, FIRELIGHT * (1.5 * flicker));
                self.flame(Layer::Low, pose.point(half * Vec2::new(-0.5, 0.6)), 0.5, 0.3);
                self.flame(Layer::Low, pose.point(half * Vec2::new(0.3, -0.7)), 0.45, 0.6);
                self.flame(
                    Layer::High,
                    pose.point(half * Vec2::new(0.68, 0.0)),
                    0.27,
                    id.index() as f32 / 8.0,
                );
            }
        }
    }
}

impl Effect<'_, '_> {
    /// What a car `left` behind at one time.
    fn trail(&mut self, id: VehicleId, puff: u64, left: Seconds) {
        let (Some(part), moment) = (self.within(LASTS), self.canvas.moment) else { return };
        let frame = &moment.frames[Playhead::at(left).index(moment.frames)];
        let (car, vehicle) = (frame.car(id), moment.setup.vehicle(id));
        // A low helicopter's downwash is like a cushion's.
        let is_blowing = vehicle.build.class == Class::Hovercraft
            || (vehicle.build.class == Class::Helicopter && car.height <= LOWEST);
        let hovers = is_blowing && frame.fate(id).is_none();
        let is_rolling = !car.airborne
            && (hovers || car.height.is_zero())
            && (hovers || !car.speed.is_zero())
            && left <= frame.end();
        let is_sliding = car.path.iter().any(|stride| stride.sliding) || car.stance > Stance::Driving;
        let is_cornering = |event: &Event| matches!(event, Event::Maneuvered { car, maneuver } if *car == id && maneuver.turn().abs().0 >= 15.0);
        let is_squealing = car.speed.abs() >= Speed::mph(35)
            && car.handling <= lowest_safe(car.speed) + Handling(4)
            && frame.events.iter().any(is_cornering);
        let thrown_up = match moment.setup.arena.tiles.at(car.pose.at) {
            _ if !is_rolling => None,
            Tile::Floor(Surface::Dirt | Surface::Gravel | Surface::Sand) => {
                Some(Rgba::from_rgb(0.4, 0.29, 0.17) * 0.55)
            }
            Tile::Floor(Surface::Snow | Surface::DeepSnow | Surface::Slush) => {
                Some(Rgba::from_rgb(0.75, 0.8, 0.9) * 0.6)
            }
            Tile::Floor(Surface::Puddle) | Tile::Water(_) => Some(Rgba::from_rgb(0.45, 0.58, 0.7) * 0.55),
            _ if hovers => Some(Rgba::from_rgb(0.5, 0.52, 0.56) * 0.3),
            _ if is_sliding => Some(Rgba::from_rgb(0.56, 0.57, 0.62) * 0.8),
            _ if is_squealing => Some(Rgba::from_rgb(0.56, 0.57, 0.62) * 0.42),
            _ if matches!(moment.setup.arena.weather, Weather::Rain | Weather::HeavyRain) => {
                Some(Rgba::from_rgb(0.4, 0.48, 0.58) * 0.22)
            }
            _ => None,
        };
        let mut plant = vehicle.parts_where(|kind| matches!(kind, PartKind::Plant | PartKind::Tank));
        let smoke = match puff % 2 {
            0 if is_ablaze(frame, id) => Some((Rgba::from_rgb(0.03, 0.027, 0.026) * 0.95, 1.4)),
            _ if car.stance >= Stance::Spinning && !car.height.is_zero() => {
                Some((Rgba::from_gray(0.04) * 0.9, 0.8))
            }
            0 if plant.any(|part| car.parts[part.0] < vehicle.parts[part.0].strength) => {
                Some((Rgba::from_gray(0.12) * 0.7, 0.6))
            }
            _ => None,
        };
        if thrown_up.is_none() && smoke.is_none() {
            return;
        }
        let (pose, half, stray) = (moment.pose_at(id, left), vehicle.build.half(), self.scatter(0.25) * part);
        let (wisp, light) = (
            Wisp::Smoke { seed: self.between(0.0, 40.0) + 0.2 * part, thinned: part },
            self.canvas.spotlight(pose.at),
        );
        let fade = (1.0 - part) * (0.4 + 12.0 * part).min(1.0);
        if let Some(color) = thrown_up {
            let side = if puff.is_multiple_of(2) { 1.0 } else { -1.0 };
            // A cushion blows it out from under the skirts.
            let out = if hovers {
                Vec2::new(self.between(-1.0, 0.6), side * (1.0 + 2.5 * part.sqrt()))
            } else {
                Vec2::new(-0.7, 0.8 * side)
            };
            let wheel = pose.point(half * out);
            // It is drawn out along the way that the car was going, so that the puffs join into a ribbon.
            let gone = pose.at - moment.pose_at(id, left - Seconds(2.0 / PUFFS_A_SECOND)).at;
            let (way, radius) = (gone.normalize_or(Vec2::X), 0.15 + 0.5 * part.sqrt());
            let axes = [way * (radius + 0.8 * gone.length().min(1.0)), way.perp() * radius];
            self.canvas.picture.stretched(
                Layer::Low,
                wisp,
                wheel - gone * 0.6 + stray + WIND * 0.2 * part,
                axes,
                color * light * (0.8 * fade * (1.0 - 0.5 * part)),
            );
        }
        if let Some((color, size)) = smoke {
            let hood = pose.point(half * Vec2::new(0.55, 0.0));
            self.canvas.picture.puff(
                Layer::Low,
                wisp,
                hood + stray + WIND * 1.6 * part,
                size * (0.4 + 0.6 * part),
                color * fade,
            );
        }
    }
}
