//! What every hit is made of: fire, dust, sparks and flying armor.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;

use super::{DUST, Effect, flash, slowing};
use crate::app::view::picture::{Layer, Model, Stamp, Wisp, light};
use crate::rules::{Degrees, Pose};

pub(super) const SPARK: Rgba = light(3.2, 1.7, 0.45);
pub(super) const FIRELIGHT: Rgba = light(7.5, 3.0, 0.0);

impl Effect<'_, '_> {
    /// A ball of fire `size` inches in radius, which cools into soot.
    pub(super) fn explosion(&mut self, at: Vec2, size: f32) {
        if !self.canvas.picture.sees(at, 4.0 * size) {
            return;
        }
        self.dust(at, 1.35 * size, Rgba::from_rgb(0.028, 0.025, 0.025));
        if size > 0.6 {
            self.pall(at, size);
            self.streamers(at, size);
            self.shards(at, Vec2::ZERO, 10, Rgba::from_rgb(0.05, 0.04, 0.035));
        }
        if let Some(part) = self.within(0.5 + 0.35 * size) {
            self.reseed(1);
            let (swell, fade) = (0.5 + 0.5 * slowing((2.2 * part).min(1.0)), (3.0 - 3.0 * part).min(1.0));
            self.canvas.shine(
                at,
                1.6 + 3.3 * size,
                FIRELIGHT * (1.7 * (1.0 - part * part) * (0.5 + 0.5 * flash())),
            );
            self.canvas.picture.glow(
                Layer::Low,
                at,
                self.canvas.picture.low_or_high(1.6, 2.3) * size * swell,
                light(0.6, 0.17, 0.015) * (1.0 - part * part),
            );
            self.billows(at, size * swell, part, fade);
        }
        self.outline_cars_in(at, size);
        if let Some(part) = self.within(0.22).filter(|_| size > 0.9) {
            let color = light(0.45, 0.22, 0.08) * ((1.0 - part) * (1.0 - part) * flash());
            self.canvas.picture.puff(
                Layer::Low,
                Wisp::Ring { width: 0.1 },
                at,
                size * (0.6 + 2.0 * slowing(part)),
                color,
            );
        }
        self.sparks(at, 1.5 * size, SPARK);
    }

    /// Sooty lobes under hot ones, all thrown to one side, so that no two explosions have one shape.
    fn billows(&mut self, at: Vec2, radius: f32, part: f32, fade: f32) {
        let (splash, color) = (self.any_way(), Rgba::WHITE * fade);
        let tiers = [
            (self.canvas.picture.low_or_high(0u8, 7), 0.95, [0.34, 0.58], [0.2, 0.42]),
            (self.canvas.picture.low_or_high(4, 6), 0.58, [0.46, 0.68], [0.5, 0.95]),
            (1, 0.1, [0.85, 0.9], [1.25, 1.35]),
        ];
        for (count, out, radii, heats) in tiers.into_iter().skip(if radius > 0.4 { 0 } else { 2 }) {
            for lobe in 0..count {
                let way =
                    Degrees(360.0 * f32::from(lobe) / f32::from(count) + self.between(0.0, 50.0)).direction();
                let wisp = Wisp::Fire {
                    seed: self.between(0.0, 40.0) + 0.35 * part,
                    heat: self.between(heats[0], heats[1]) * (1.0 - 0.8 * part * part * part),
                };
                let (thrown, width) =
                    (1.0 + 0.3 * way.dot(splash).max(-0.5), self.between(radii[0], radii[1]));
                let place = at + (way + 0.3 * splash) * out * (1.0 + 0.3 * part) * thrown * radius;
                self.canvas.picture.puff(Layer::Low, wisp, place, width * thrown * radius, color);
            }
        }
    }

    /// A car inside a ball of fire stands out against a pocket of soot, whatever its color, and flames curl over its sills.
    fn outline_cars_in(&mut self, at: Vec2, size: f32) {
        let (Some(part), moment) = (self.within(0.5 + 0.35 * size), self.canvas.moment) else { return };
        for pose in moment.setup.car_ids().map(|car| moment.pose(car)) {
            let (depth, way) =
                ((1.5 * (size - pose.at.distance(at))).min(1.0 - part), pose.heading.direction());
            if depth > 0.0 {
                self.canvas.picture.stretched(
                    Layer::Low,
                    Wisp::Glow,
                    pose.at,
                    [way * 1.4, way.perp() * 0.95],
                    Rgba::BLACK * depth,
                );
                self.reseed(8);
                for sill in [(-0.25, 0.38), (0.1, -0.4)].map(Vec2::from) {
                    let wisp = Wisp::Fire { seed: self.between(0.0, 40.0) + part, heat: 0.85 };
                    let along = (pose.heading + Degrees(-40.0 * sill.y)).direction() * (2.0 * depth).min(1.0);
                    let axes = [along * self.between(0.5, 0.7), along.perp() * 0.2];
                    self.canvas.picture.stretched(
                        Layer::High,
                        wisp,
                        pose.point(sill),
                        axes,
                        Rgba::WHITE * 0.85,
                    );
                }
            }
        }
    }

    /// The black smoke that rolls out from under a fireball, red at first with its light.
    fn pall(&mut self, at: Vec2, size: f32) {
        let Some(part) = self.within(super::LINGER.0) else { return };
        self.reseed(5);
        let (count, glare) = (self.canvas.picture.low_or_high(4u8, 9), (1.0 - 2.5 * part).max(0.0));
        let color = Rgba::from_rgb(0.014 + 0.1 * glare, 0.013 + 0.02 * glare, 0.014) * (1.0 - part * part);
        for puff in 0..count {
            let way =
                Degrees(360.0 * f32::from(puff) / f32::from(count) + self.between(0.0, 30.0)).direction();
            let out = size * self.between(0.8, 1.15) * (0.45 + 0.75 * part.sqrt());
            let wisp = Wisp::Smoke { seed: self.between(0.0, 40.0) + 0.2 * part, thinned: 0.8 * part };
            let radius = size * self.between(0.7, 1.0) * (0.5 + 0.7 * part.sqrt());
            self.canvas.picture.puff(
                Layer::Low,
                wisp,
                at + way * out + Vec2::new(0.6, 0.5) * part,
                radius,
                color,
            );
        }
    }

    /// Burning pieces, each of which draws a thin arc of smoke.
    fn streamers(&mut self, at: Vec2, size: f32) {
        const PUFFS: u8 = 9;
        let Some(part) = self.within(0.6 + 0.4 * size) else { return };
        self.reseed(7);
        let (count, fade) = (self.between(2.5, 4.5) * size, (3.0 - 3.0 * part).min(1.0));
        for _ in 0..self.canvas.picture.low_or_high(0.3 * count, count) as u32 {
            let thrown = self.any_way() * size * self.between(2.0, 3.3);
            let (bend, seed) = (thrown.perp() * self.between(-0.3, 0.3), self.between(0.0, 40.0));
            let place = |behind: f32| {
                let flown = (0.4 + 0.6 * slowing(part)) * (1.0 - 0.5 * behind);
                at + (thrown + bend * flown) * flown
            };
            let picture = &mut self.canvas.picture;
            for behind in (1..=PUFFS).map(|it| f32::from(it) / f32::from(PUFFS)) {
                let wisp = Wisp::Smoke { seed: seed + 9.0 * behind, thinned: 0.3 * behind };
                let color = Rgba::from_rgb(0.03, 0.02, 0.018) * fade;
                picture.puff(Layer::Low, wisp, place(behind), size * (0.09 + 0.15 * behind), color);
            }
            picture.line(Layer::Low, Wisp::Streak { tail: 1.0 }, [0.35, 0.0].map(place), 0.075, SPARK * fade);
            picture.glow(Layer::Low, place(0.02), 0.26, light(1.5, 0.5, 0.06) * fade);
        }
    }

    /// Metal on metal.
    pub(super) fn impact(&mut self, at: Vec2, size: f32) {
        self.dust(at, 0.6 * size, DUST * 0.6);
        if let Some(part) = self.within(0.14) {
            let bright = (1.0 - part) * flash();
            self.canvas.picture.glow(Layer::High, at, 0.1 + 0.14 * size, light(2.4, 1.5, 0.6) * bright);
            self.canvas.shine(at, 1.2 + size, light(2.2, 1.2, 0.4) * bright);
        }
        self.sparks(at, size, SPARK);
    }

    /// Where a bullet strikes.
    pub(super) fn lick_of_fire(&mut self, at: Vec2, size: f32) {
        let Some(part) = self.within(0.45) else { return };
        self.reseed(6);
        let wisp = Wisp::Fire { seed: self.between(0.0, 40.0) + 0.3 * part, heat: 1.2 - 0.7 * part };
        let color = Rgba::WHITE * (3.0 - 3.0 * part).min(1.0);
        self.canvas.picture.puff(Layer::Low, wisp, at, size * (0.45 + 0.35 * slowing(part)), color);
        self.canvas.shine(at, 3.0 + 2.0 * size, FIRELIGHT * (0.9 * (1.0 - part) * flash()));
    }

    pub(super) fn dust(&mut self, at: Vec2, size: f32, color: Rgba) {
        let Some(part) = self.within((0.7 + 0.7 * size).min(super::LINGER.0)) else { return };
        self.reseed(2);
        for _ in 0..self.canvas.picture.low_or_high(1.0 + size, 2.0 + 2.5 * size) as u32 {
            let (place, seed) = (
                at + self.scatter(0.7 * size) * slowing(part) + Vec2::new(0.4, 0.3) * part,
                self.between(0.0, 40.0),
            );
            let wisp = Wisp::Smoke { seed: seed + 0.2 * part, thinned: part };
            self.canvas.picture.puff(
                Layer::Low,
                wisp,
                place,
                size * (0.55 + 0.55 * slowing(part)),
                color * (1.0 - part * part),
            );
        }
    }

    pub(super) fn sparks(&mut self, at: Vec2, size: f32, color: Rgba) {
        if self.within(0.7).is_none() {
            return;
        }
        self.reseed(3);
        for _ in 0..(4.0 + size * 13.0) as u32 {
            let (way, life) = (self.any_way() * self.between(0.5, 1.7) * size, self.between(0.2, 0.7));
            if let Some(part) = self.within(life) {
                // They begin clear of whatever was hit.
                let tip = 0.55 + 0.9 * slowing(part);
                let ends = [tip - 0.03 - 0.3 * (1.0 - part), tip].map(|far| at + way * far);
                self.canvas.picture.line(
                    Layer::Low,
                    Wisp::Streak { tail: 1.0 },
                    ends,
                    0.035,
                    color * (1.0 - part * part),
                );
            }
        }
    }

    /// Pieces of armor, which fly off toward `way`, bounce and are gone.
    pub(super) fn shards(&mut self, at: Vec2, way: Vec2, count: u32, color: Rgba) {
        let Some(part) = self.within(1.3).filter(|_| self.canvas.picture.sees(at, 3.0)) else { return };
        self.reseed(4);
        let light = self.canvas.spotlight(at) * (4.0 - 4.0 * part).min(1.0);
        for _ in 0..count {
            let thrown = (way + self.any_way() * 0.8) * self.between(0.6, 1.2 + 0.1 * count as f32);
            let pose =
                Pose::new(at + thrown * slowing(part), Degrees(self.between(-900.0, 900.0) * slowing(part)));
            let (size, flip) = (self.between(0.035, 0.08), ops::cos(self.between(5.0, 16.0) * slowing(part)));
            let stamp =
                Stamp::new(Layer::Vehicles, pose, color).lit(light).scaled(Vec2::new(size, size * flip));
            self.canvas.picture.stamp(Model::named("shard"), stamp);
        }
    }
}
