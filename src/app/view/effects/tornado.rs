//! A tornado: rings that widen and lean as they rise, over a skirt of dust. It all goes under the cars.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;

use crate::app::view::canvas::Canvas;
use crate::app::view::picture::{Layer, Model, Stamp, Wisp, light};
use crate::rules::{Degrees, Pose};
use crate::sim::Tornado;

const RINGS: u8 = 7;
const SCRAPS: u8 = 26;

impl Canvas<'_> {
    pub(super) fn draw_tornado(&mut self, tornado: &Tornado) {
        let (time, foot) = (self.time(), tornado.from.lerp(tornado.at, self.moment.part()));
        let size = ((time - tornado.id.raised.start().0) * 3.0)
            .min((tornado.last_phase.end().0 - time) * 2.0)
            .clamp(0.1, 1.0);
        let (picture, owner) = (&mut self.picture, Rgba::from(self.moment.color(tornado.id.owner)));
        // No two lean, sway or spread alike.
        let own = (tornado.id.raised.start().0 * 0.37 + tornado.id.owner.index() as f32 * 0.618).fract();
        let lean = Degrees(60.0 + 80.0 * own + 14.0 * ops::sin(1.3 * time + 9.0 * own)).direction() * 0.8;
        let axis = |height: f32| {
            foot + (lean * height * height
                + Degrees(time * 170.0 + height * 220.0 + 360.0 * own).direction() * 0.16 * height)
                * size
        };
        picture.glow(
            Layer::Marks,
            foot + Vec2::new(0.5, -0.6) * size,
            2.4 * size,
            Rgba::from_black_alpha(0.9),
        );
        let skirt = Wisp::Swirl { seed: 3.0, turned: -time * 5.0 };
        picture.puff(Layer::Low, skirt, foot, 2.3 * size, Rgba::from_rgb(0.03, 0.03, 0.05) * 0.6);
        picture.glow(Layer::Marks, foot, 1.3 * size, Rgba::BLACK);
        picture.puff(Layer::Low, Wisp::Ring { width: 0.2 }, foot, 0.42, owner.additive() * 0.5);
        // It thins around a car, which has to stand out.
        let cars = self.moment.setup.car_ids().map(|car| self.moment.pose(car).at.distance(axis(0.5)));
        let thickness = (0.42 + 0.5 * (cars.fold(f32::MAX, f32::min) - 0.9)).clamp(0.42, 1.0);
        for ring in (0..RINGS).step_by(picture.low_or_high(2, 1)) {
            let height = f32::from(ring) / f32::from(RINGS - 1);
            let wisp = Wisp::Swirl {
                seed: f32::from(ring) * 1.7 + 30.0 * own,
                turned: -time * (17.0 - 9.0 * height),
            };
            // It is lit from within in its owner's color, and thins toward the top.
            let cloud = Rgba::from_rgb(0.56, 0.62, 0.8) * Rgba::from_gray(0.1 + 0.9 * height * height);
            let color = (cloud + owner.additive() * (0.12 + 1.3 * (1.0 - height) * (1.0 - height)))
                * ((0.97 - 0.3 * height) * thickness);
            picture.puff(Layer::Low, wisp, axis(height), (0.36 + (1.0 + 0.4 * own) * height) * size, color);
        }
        picture.glow(Layer::Low, axis(0.1), 0.7 * size, owner.additive() * 0.7);
        for scrap in (0..SCRAPS).map(f32::from) {
            let (height, own) = ((scrap * 0.618 + time * 0.35).fract(), (scrap * scrap * 0.291).fract());
            let turn = Degrees(time * (300.0 + 260.0 * own) + 83.0 * scrap);
            let place = |behind: f32| {
                axis(height) + (turn - Degrees(behind)).direction() * (0.7 + 0.9 * height + 0.6 * own) * size
            };
            let fade = (5.0 * height * (1.0 - height)).min(1.0);
            picture.line(
                Layer::Low,
                Wisp::Streak { tail: 1.0 },
                [place(22.0), place(0.0)],
                0.03,
                (light(0.25, 0.25, 0.3) + owner.additive() * 0.9) * fade,
            );
            let stamp = Stamp::new(
                Layer::Vehicles,
                Pose::new(place(0.0), turn.times(3.0)),
                Rgba::from_rgb(0.3, 0.24, 0.17),
            );
            picture.stamp(Model::named("shard"), stamp.lit(Rgba::WHITE * fade).sized(0.025 + 0.035 * own));
        }
        // A car inside it stands out against a pocket of dark.
        for at in self.moment.setup.car_ids().map(|car| self.moment.pose(car).at) {
            let depth = (2.2 * size - at.distance(foot)).clamp(0.0, 1.0);
            if depth > 0.0 {
                picture.glow(Layer::Low, at, 1.15, Rgba::BLACK * depth);
            }
        }
        self.shine(foot, 4.5 * size, owner.additive() * 1.3);
    }
}
