//! A tornado: a funnel that rises up the screen from a skirt of dust, with scraps around it. It all goes under the cars.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;

use crate::app::view::canvas::Canvas;
use crate::app::view::picture::{Layer, Model, Stamp, Wisp, light};
use crate::rules::{Degrees, Pose};
use crate::sim::Tornado;

/// In inches on the screen.
const HEIGHT: f32 = 3.1;
const HALF_WIDTH: f32 = 1.5;
/// A level circle is drawn this much less tall than wide, as in `funnel.wgsl`.
const FLATTENED: Vec2 = Vec2::new(1.0, 0.45);
const SCRAPS: u8 = 34;
const CLOUD: Rgba = Rgba::from_rgb(0.5, 0.53, 0.62);
const DIRT: Rgba = Rgba::from_rgb(0.3, 0.25, 0.2);

/// Where it stands at one time.
struct Column {
    foot: Vec2,
    /// From its foot to its top.
    rise: Vec2,
    /// It grows to 1 as it is raised.
    size: f32,
    /// From 0 to 1, so that no two look alike.
    own: f32,
}

impl Canvas<'_> {
    pub(super) fn draw_tornado(&mut self, tornado: &Tornado) {
        let (time, raised) = (self.time(), tornado.id.raised.start().0);
        let size = ((time - raised) * 3.0).min((tornado.last_phase.end().0 - time) * 2.0).clamp(0.1, 1.0);
        let own = (raised * 0.37 + tornado.id.owner.index() as f32 * 0.618).fract();
        let lean = Degrees(76.0 + 20.0 * own + 7.0 * ops::sin(1.3 * time + 9.0 * own));
        let foot = tornado.from.lerp(tornado.at, self.moment.part());
        let column = Column { foot, rise: lean.direction() * HEIGHT * size, size, own };
        self.draw_skirt(&column, self.moment.color(tornado.id.owner).into());
        self.draw_funnel(&column);
        self.draw_scraps(&column);
        // A car in front of it stands out against a pocket of dark.
        for at in self.moment.setup.car_ids().map(|car| self.moment.pose(car).at) {
            let depth = (2.6 * size - at.distance(foot + column.rise / 2.0)).clamp(0.0, 1.0);
            if depth > 0.0 {
                self.picture.glow(Layer::Low, at, 1.1, Rgba::BLACK * (0.8 * depth));
            }
        }
    }

    /// Its shadow, the dust that it draws in, and a ring in its owner's color where it touches the ground.
    fn draw_skirt(&mut self, &Column { foot, size, own, .. }: &Column, owner: Rgba) {
        let (time, picture) = (self.time(), &mut self.picture);
        let (shadow, dark) = (Vec2::new(1.5, -1.0) * size, Rgba::from_black_alpha(0.95));
        picture.stretched(
            Layer::Marks,
            Wisp::Glow,
            foot + shadow * 0.7,
            [shadow * 1.6, shadow.perp() * 0.9],
            dark,
        );
        let skirt = Wisp::Swirl { seed: 3.0 + 9.0 * own, turned: -time * 6.0 };
        picture.puff(Layer::Props, skirt, foot, 1.7 * size, DIRT * Rgba::from_gray(0.4) * 0.3);
        picture.puff(Layer::Low, Wisp::Ring { width: 0.14 }, foot, 0.5, owner.additive() * 0.8);
        let puffs = picture.low_or_high(4u8, 9);
        for puff in (0..puffs).map(f32::from) {
            let (out, seed) = ((time * 1.1 + puff * 0.618).fract(), puff * 4.3 + time * 0.3);
            let way =
                Degrees(time * 240.0 + 360.0 * puff / f32::from(puffs)).direction() * Vec2::new(1.0, 0.6);
            let (wisp, color) = (Wisp::Smoke { seed, thinned: 0.6 * out }, DIRT * (4.0 * out * (1.0 - out)));
            picture.puff(
                Layer::Low,
                wisp,
                foot + way * (0.25 + 0.7 * out) * size,
                (0.4 + 0.4 * out) * size,
                color,
            );
        }
    }

    fn draw_funnel(&mut self, &Column { foot, rise, size, own }: &Column) {
        let (time, picture) = (self.time(), &mut self.picture);
        let (wisp, across) = (Wisp::Funnel { seed: 30.0 * own, time }, Vec2::X * HALF_WIDTH * size);
        picture.stretched(Layer::Low, wisp, foot + rise / 2.0, [across, rise / 2.0], CLOUD);
        for (reach, speed, shade) in [(1.05, 3.5, 0.3), (0.8, 7.0, 0.8)] {
            let crown = Wisp::Swirl { seed: 30.0 * own + speed, turned: -time * speed };
            let axes = [across * reach, across.perp() * reach * FLATTENED.y];
            picture.stretched(Layer::Low, crown, foot + rise * 0.92, axes, CLOUD * Rgba::from_gray(shade));
        }
    }

    fn draw_scraps(&mut self, &Column { foot, rise, size, .. }: &Column) {
        let (time, picture) = (self.time(), &mut self.picture);
        for scrap in (0..SCRAPS).step_by(picture.low_or_high(2, 1)).map(f32::from) {
            let (height, own) = ((scrap * 0.618 + time * 0.35).fract(), (scrap * scrap * 0.291).fract());
            let turn = Degrees(time * (300.0 + 260.0 * own) + 83.0 * scrap);
            let out = FLATTENED * (0.6 + 1.1 * height + 0.7 * own) * size;
            let place = |behind: f32| foot + rise * 0.8 * height + (turn - Degrees(behind)).direction() * out;
            let fade = (6.0 * height * (1.0 - height)).min(1.0);
            let wake = light(0.16, 0.16, 0.18) * fade;
            picture.line(Layer::Low, Wisp::Streak { tail: 1.0 }, [place(20.0), place(0.0)], 0.035, wake);
            let color = if own < 0.5 { Rgba::from_rgb(0.42, 0.3, 0.18) } else { Rgba::from_gray(0.03) };
            let stamp = Stamp::new(Layer::Low, Pose::new(place(0.0), turn.times(3.0)), color);
            picture.stamp(
                Model::named("shard"),
                stamp.lit(Rgba::WHITE * fade).sized(0.03 + 0.05 * (own * 7.0).fract()),
            );
        }
    }
}
