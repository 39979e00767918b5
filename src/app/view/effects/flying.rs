//! Missiles and bombs, which the rules keep in the air from phase to phase.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;

use crate::app::theme;
use crate::app::view::altitude::SHADOW_AN_INCH;
use crate::app::view::canvas::Canvas;
use crate::app::view::picture::{Layer, Model, Stamp, Wisp, light};
use crate::rules::{Degrees, Height, Pose};
use crate::sim::{Bomb, Missile};

impl Canvas<'_> {
    pub(super) fn draw_flying(&mut self) {
        let (frame, shown) = (self.moment.frame(), self.moment.shown());
        frame.missiles.iter().for_each(|missile| self.draw_missile(missile));
        frame
            .bombs
            .iter()
            .chain(shown.bombs.iter().filter(|bomb| bomb.goes_off == frame.phase))
            .for_each(|bomb| self.draw_bomb(bomb));
    }

    pub(super) fn draw_rocket(&mut self, pose: Pose) {
        let flame = [-0.9, -0.1].map(|back| pose.point(Vec2::X * back));
        self.picture.line(Layer::Low, Wisp::Streak { tail: 1.0 }, flame, 0.2, light(3.4, 1.5, 0.3));
        self.shine(flame[1], 1.8, light(4.0, 1.8, 0.4));
        let stamp = Stamp::new(Layer::Vehicles, pose, Rgba::from_rgb(0.7, 0.04, 0.03));
        self.picture.cast_shadow(Model::named("rocket"), stamp, 1.0);
        self.picture.stamp(Model::named("rocket"), stamp);
    }

    fn draw_missile(&mut self, missile: &Missile) {
        let (legs, part) = (missile.path.len() - 1, self.moment.part());
        let at = |part: f32| {
            let along = part.clamp(0.0, 1.0) * legs as f32;
            let leg = (along as usize).min(legs.saturating_sub(1));
            missile.path[leg].lerp(missile.path[(leg + 1).min(legs)], along - leg as f32)
        };
        if legs == 0 || (missile.course.is_none() && part >= 1.0) {
            return;
        }
        for left in (0..24).map(|puff| puff as f32 / 24.0).filter(|&left| left < part) {
            let (old, color) = (part - left, Rgba::from_gray(0.5) * 0.7);
            self.picture.puff(
                Layer::Low,
                Wisp::Smoke { seed: left * 90.0, thinned: old },
                at(left),
                0.18 + 0.25 * old,
                color * (1.0 - old),
            );
        }
        self.draw_rocket(Pose::new(at(part), Degrees::of(at(part + 0.05) - at(part - 0.05))));
    }

    /// It shrinks as it nears its shadow, and a ring shows where it will burst.
    fn draw_falling_bomb(&mut self, bomb: &Bomb, height: Height) {
        let (left, lands) = (bomb.armed.end(), bomb.goes_off.end());
        let flown = ((self.time() - left.0) / (lands - left).0).clamp(0.0, 1.0);
        let (above, pose) = (
            height.inches() * (1.0 - flown * flown),
            Pose::new(bomb.from.lerp(bomb.at, flown), Degrees::of(bomb.at - bomb.from)),
        );
        let stamp = Stamp::new(Layer::Vehicles, pose, self.moment.color(bomb.owner).into())
            .sized(1.1 + 0.3 * above.sqrt());
        self.picture.cast_sharp_shadow(Model::named("bomb"), stamp, SHADOW_AN_INCH * above);
        self.picture.stamp(Model::named("bomb"), stamp);
        let radius = bomb.warhead.burst_radius(bomb.damage).unwrap_or_default() / 2.0;
        let rim = |step: u8| bomb.at + Degrees(15.0 * f32::from(step)).direction() * radius;
        for step in 0..24 {
            let glow = Rgba::from(theme::danger()).additive() * (0.3 + flown);
            self.picture.line(Layer::Low, Wisp::Streak { tail: 0.0 }, [rim(step), rim(step + 1)], 0.06, glow);
        }
    }

    /// It arcs through its first second, and then blinks inside a ring that shows how far it will hurt people.
    fn draw_bomb(&mut self, bomb: &Bomb) {
        let (moment, time) = (self.moment, self.time());
        if let Some(height) = bomb.dropped_from {
            return self.draw_falling_bomb(bomb, height);
        }
        let flown = if bomb.from == bomb.at || bomb.rides.is_some() {
            1.0
        } else {
            (time - bomb.armed.end().0).clamp(0.0, 1.0)
        };
        let at =
            bomb.rides.map_or(bomb.from.lerp(bomb.at, flown), |(car, local)| moment.pose(car).point(local));
        let height = 4.0 * flown * (1.0 - flown);
        let stamp = Stamp::new(
            Layer::Vehicles,
            Pose::new(at, Degrees(600.0 * flown)),
            moment.color(bomb.owner).into(),
        )
        .sized(1.0 + 0.6 * height);
        self.picture.cast_shadow(Model::named("grenade"), stamp, 0.2 + 4.0 * height);
        self.picture.stamp(Model::named("grenade"), stamp);
        if let Some(inches) = bomb.warhead.burst_radius(bomb.damage).filter(|_| flown >= 1.0) {
            let danger = Rgba::from(theme::danger()).additive();
            self.picture.glow(
                Layer::High,
                at,
                0.2,
                danger * if (time * 6.0).fract() < 0.5 { 3.0 } else { 0.5 },
            );
            self.picture.puff(Layer::Marks, Wisp::Ring { width: 0.12 }, at, inches, danger * 0.5);
        }
    }
}
