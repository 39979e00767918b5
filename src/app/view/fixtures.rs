//! Posts, barrels, trees, rocks and thin walls: standing, tumbling, and lying where they fell.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::canvas::Canvas;
use super::picture::{Layer, Model, Stamp, light};
use super::scars::Scars;
use crate::arena::{Fixture, FixtureKind};
use crate::rules::{Degrees, Pose};

/// In game seconds.
const TUMBLE: f32 = 0.8;

/// Its model, its color, and its height in walls.
pub(super) fn look(kind: FixtureKind) -> (&'static str, Rgba, f32) {
    match kind {
        FixtureKind::LampPost => ("lamp-post", Rgba::from_gray(0.3), 1.2),
        FixtureKind::Barrel => ("barrel", Rgba::from_rgb(0.62, 0.05, 0.03), 0.7),
        FixtureKind::Tree => ("tree", Rgba::from_rgb(0.07, 0.2, 0.05), 1.4),
        FixtureKind::Rock => ("rock", Rgba::from_rgb(0.33, 0.31, 0.28), 0.5),
        FixtureKind::Boulder => ("boulder", Rgba::from_rgb(0.33, 0.31, 0.28), 0.8),
        FixtureKind::BrickWall => ("brick-wall", Rgba::from_rgb(0.42, 0.11, 0.06), 1.0),
        FixtureKind::ConcreteWall => ("concrete-wall", Rgba::from_rgb(0.38, 0.37, 0.35), 1.0),
    }
}

impl Canvas<'_> {
    pub(super) fn draw_fixtures(&mut self, scars: &Scars) {
        let mut standing = Vec::new();
        for (index, fixture) in self.site.arena.fixtures.iter().enumerate() {
            let (at, (model, color, height)) = (fixture.footprint.pose.at, look(fixture.kind));
            if !self.picture.sees(at, 3.0) {
                continue;
            } else if self.moment.shown().broken.contains(&index) {
                let (when, from) = scars.breaks.get(&index).map_or((f32::MIN, at), |it| (it.0.0, it.1));
                self.draw_broken(
                    fixture,
                    (at - from).normalize_or(Vec2::X),
                    ((self.time() - when) / TUMBLE).clamp(0.0, 1.0),
                );
                continue;
            }
            let turn = if fixture.kind.is_wall() { 0.0 } else { (at.x * 7.0 + at.y * 13.0) * 47.0 };
            let stamp = Stamp::new(Layer::Props, Pose::new(at, Degrees(turn)), color).lit(self.light_on(at));
            self.picture.stand(Model::named(model), stamp, height);
            standing.push((Model::named(model), stamp));
            if fixture.kind == FixtureKind::LampPost {
                self.picture.glow(Layer::Low, at, 0.16, light(0.9, 0.62, 0.28));
            }
        }
        standing.into_iter().for_each(|(model, stamp)| self.picture.stamp(model, stamp));
    }

    /// `part` is how much of its tumble is over. It comes to rest dim and flat, since it is no longer in the way.
    fn draw_broken(&mut self, fixture: &Fixture, way: Vec2, part: f32) {
        let (at, (_, color, _)) = (fixture.footprint.pose.at, look(fixture.kind));
        let mut dice = SmallRng::seed_from_u64(u64::from((at.x + 1000.0 * at.y).to_bits()));
        let (model, pieces, size) = match fixture.kind {
            FixtureKind::Barrel => ("fallen-barrel", 1, 1.0),
            FixtureKind::LampPost => ("fallen-post", 1, 1.0),
            FixtureKind::Tree => ("tree", 3, 0.4),
            _ => ("shard", 6, 0.07),
        };
        let (flown, fade) = (1.0 - (1.0 - part) * (1.0 - part), 1.0 - 0.55 * part * part);
        let hop = ops::sin(part * 8.0).abs() * (1.0 - part);
        for _ in 0..pieces {
            let thrown = Degrees(dice.random_range(-35.0..35.0)).direction().rotate(way);
            let far = self.clear_run(at + way * 0.3, thrown, dice.random_range(0.7..2.2));
            let pose = Pose::new(at + thrown * far * flown, Degrees(dice.random_range(400.0..900.0) * flown));
            let layer = if part < 1.0 { Layer::Vehicles } else { Layer::Props };
            let stamp = Stamp::new(layer, pose, color)
                .lit(self.light_on(pose.at) * fade)
                .sized(size * (1.0 + 0.6 * hop));
            self.picture.cast_shadow(Model::named(model), stamp, 0.1 + 2.5 * hop);
            self.picture.stamp(Model::named(model), stamp);
        }
    }
}
