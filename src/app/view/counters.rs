//! What weapons and crashes leave on the ground and in the air: debris, slicks, spikes, mines, flames and clouds.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::canvas::Canvas;
use super::picture::{Layer, Model, Stamp, Wisp, light};
use crate::app::theme;
use crate::rules::{Degrees, Pose};
use crate::sim::{Counter, CounterKind};

/// Points spread over a counter, each with a number from 0 to 1. They are the same in every frame.
fn spots(counter: &Counter, count: usize) -> impl Iterator<Item = (Vec2, f32)> + use<> {
    let seed = u64::from(counter.pose.at.x.to_bits()) << 32 | u64::from(counter.pose.at.y.to_bits());
    let (mut dice, footprint) = (SmallRng::seed_from_u64(seed), counter.footprint());
    (0..count).map(move |index| {
        let along = (2.0 * index as f32 + 1.0) / count as f32 - 1.0;
        let local = Vec2::new(along * 0.85, dice.random_range(-0.6..0.6)) * footprint.half;
        (footprint.pose.point(local), dice.random())
    })
}

impl Canvas<'_> {
    pub(super) fn draw_counters(&mut self, pending: &[Counter]) {
        for counter in self.moment.shown().counters.iter().chain(pending) {
            if self.picture.sees(counter.pose.at, 1.5) {
                self.draw_counter(counter);
            }
        }
    }

    fn draw_counter(&mut self, counter: &Counter) {
        let (at, time) = (counter.pose.at, self.time());
        let owner = counter.from.map_or(Rgba::from_gray(0.4), |player| self.moment.color(player).into());
        let scrap = owner * Rgba::from_gray(0.45);
        match counter.kind {
            CounterKind::Debris => self.strew(counter, "shard", 6, 0.05, scrap),
            // What a circuit is laid out with.
            CounterKind::Obstacle if counter.from.is_none() && self.site.arena.is_circuit() => {
                self.strew(counter, "cone", 1, 1.0, owner)
            }
            CounterKind::Obstacle => {
                self.picture.puff(
                    Layer::Marks,
                    Wisp::Stain { seed: at.x, wet: 0.0 },
                    at,
                    0.55,
                    Rgba::from_black_alpha(0.85),
                );
                self.strew(counter, "shard", 4, 0.13, scrap);
                self.strew(counter, "loose-wheel", 1, 1.0, scrap);
            }
            CounterKind::Oil | CounterKind::FlamingOil => {
                self.spill(counter, Rgba::from_rgb(0.003, 0.003, 0.005));
                let is_alight =
                    counter.kind == CounterKind::FlamingOil && counter.is_alight(self.moment.shown().phase);
                if is_alight {
                    self.shine(at, 2.2, light(3.5, 1.2, 0.2));
                    spots(counter, 3).for_each(|(at, own)| self.flame(Layer::Low, at, 0.36, own));
                }
            }
            CounterKind::Ice => self.spill(counter, Rgba::from_rgb(0.3, 0.56, 0.78) * 0.85),
            CounterKind::Spikes => {
                self.picture.glow(Layer::Marks, at, 0.6, owner.additive() * 0.3);
                self.strew(counter, "caltrop", 7, 1.0, owner);
            }
            CounterKind::Mines => {
                self.strew(counter, "mine", 3, 1.0, owner);
                let blink = Rgba::from(theme::danger()).additive()
                    * if (time * 2.0).fract() < 0.5 { 2.5 } else { 0.8 };
                spots(counter, 3).for_each(|(at, _)| self.picture.glow(Layer::Low, at, 0.13, blink));
            }
            CounterKind::Smoke => self.cloud(counter, Rgba::from_rgb(0.36, 0.37, 0.4)),
            CounterKind::HotSmoke => self.cloud(counter, Rgba::from_rgb(0.5, 0.29, 0.2)),
            CounterKind::TearGas => self.cloud(counter, Rgba::from_rgb(0.42, 0.54, 0.14)),
            CounterKind::Paint => self.cloud(counter, owner),
        }
    }

    fn strew(&mut self, counter: &Counter, model: &str, count: usize, size: f32, color: Rgba) {
        let (model, light) = (Model::named(model), self.spotlight(counter.pose.at));
        for (at, own) in spots(counter, count) {
            let pose = Pose::new(if count == 1 { counter.pose.at } else { at }, Degrees(3600.0 * own));
            let stamp = Stamp::new(Layer::Props, pose, color).lit(light).sized(size * (0.85 + 0.3 * own));
            self.picture.cast_shadow(model, stamp, 0.2);
            self.picture.stamp(model, stamp);
        }
    }

    fn spill(&mut self, counter: &Counter, color: Rgba) {
        let (half, way) = (counter.footprint().half + 0.16, counter.pose.heading.direction());
        let blot = Wisp::Stain { seed: counter.pose.at.element_sum() * 3.0, wet: 1.0 };
        self.picture.stretched(
            Layer::Marks,
            blot,
            counter.pose.at,
            [way * half.x, way.perp() * half.y],
            color,
        );
    }

    fn cloud(&mut self, counter: &Counter, color: Rgba) {
        let swell = ((self.time() - counter.laid.start().0) * 2.5).clamp(0.4, 1.0);
        for (at, own) in spots(counter, 3) {
            let wisp = Wisp::Smoke { seed: own * 20.0 + self.time() * 0.08, thinned: 0.0 };
            self.picture.puff(
                Layer::Low,
                wisp,
                at,
                (counter.footprint().half.y + 0.3 + 0.15 * own) * swell,
                color * 0.9,
            );
        }
    }
}
