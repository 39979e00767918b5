//! A tornado, seen down its throat, with dust and scraps around it. It all goes under the cars.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;

use super::flash;
use crate::app::view::canvas::Canvas;
use crate::app::view::picture::{Layer, Model, Stamp, Wisp, light};
use crate::rules::{Degrees, Pose};
use crate::sim::Tornado;

/// Of its crown, in inches.
const RADIUS: f32 = 2.1;
/// How far its crown is from its foot, as a share of that, as in `funnel.wgsl`.
const LEAN: f32 = 0.36;
const SCRAPS: u8 = 40;
const CLOUD: Rgba = Rgba::from_rgb(0.5, 0.53, 0.62);
const DIRT: Rgba = Rgba::from_rgb(0.3, 0.25, 0.2);

/// Where it stands at one time.
struct Column {
    foot: Vec2,
    /// The way that it leans, and as long as its crown's radius.
    reach: Vec2,
    /// From 0 to 1, so that no two look alike.
    own: f32,
}

impl Canvas<'_> {
    pub(super) fn draw_tornado(&mut self, tornado: &Tornado) {
        let (time, raised) = (self.time(), tornado.id.raised.start().0);
        let size = ((time - raised) * 3.0).min((tornado.last_phase.end().0 - time) * 2.0).clamp(0.1, 1.0);
        let own = (raised * 0.37 + tornado.id.owner.index() as f32 * 0.618).fract();
        let lean = Degrees(70.0 + 40.0 * own + 22.0 * ops::sin(1.3 * time + 9.0 * own));
        let foot = tornado.from.lerp(tornado.at, self.moment.part());
        let column = Column { foot, reach: lean.direction() * RADIUS * size, own };
        self.draw_skirt(&column);
        self.draw_funnel(&column, self.moment.color(tornado.id.owner).into());
        self.draw_scraps(&column);
        // A car in it stands out against a pocket of dark.
        for at in self.moment.setup.car_ids().map(|car| self.moment.pose(car).at) {
            let depth = (1.2 * RADIUS * size - at.distance(foot + column.reach * LEAN)).clamp(0.0, 1.0);
            if depth > 0.0 {
                self.picture.glow(Layer::Low, at, 1.1, Rgba::BLACK * (0.8 * depth));
            }
        }
    }

    /// Its shadow, and the dust that it draws in.
    fn draw_skirt(&mut self, &Column { foot, reach, .. }: &Column) {
        let (time, picture, radius) = (self.time(), &mut self.picture, reach.length());
        let shadow = foot + Vec2::new(0.25, -0.2) * radius;
        picture.glow(Layer::Marks, shadow, picture.low_or_high(1.0, 1.5) * radius, Rgba::BLACK);
        let puffs = picture.low_or_high(3u8, 9);
        for puff in (0..puffs).map(f32::from) {
            let (out, seed) = ((time * 1.1 + puff * 0.618).fract(), puff * 4.3 + time * 0.3);
            let way = Degrees(time * 240.0 + 360.0 * puff / f32::from(puffs)).direction();
            let (wisp, color) = (Wisp::Smoke { seed, thinned: 0.6 * out }, DIRT * (3.0 * out * (1.0 - out)));
            let at = foot + way * (0.35 + 0.45 * out) * radius;
            picture.puff(Layer::Low, wisp, at, (0.2 + 0.2 * out) * radius, color);
        }
    }

    /// Its eye, where it touches the ground, glows in its owner's color.
    fn draw_funnel(&mut self, &Column { foot, reach, own }: &Column, owner: Rgba) {
        let (time, picture, radius) = (self.time(), &mut self.picture, reach.length());
        let wisp = Wisp::Funnel { seed: 30.0 * own, time };
        picture.stretched(Layer::Low, wisp, foot + reach * LEAN, [-reach.perp(), reach], CLOUD);
        let glare = owner.additive() * (1.0 + 0.3 * flash() * ops::sin(19.0 * time));
        picture.glow(Layer::Low, foot, 0.45 * radius, glare * 0.9);
        picture.puff(Layer::Low, Wisp::Ring { width: 0.3 }, foot, 0.11 * radius, glare * 1.2);
    }

    fn draw_scraps(&mut self, &Column { foot, reach, .. }: &Column) {
        let (time, picture) = (self.time(), &mut self.picture);
        for scrap in (0..SCRAPS).step_by(picture.low_or_high(3, 1)).map(f32::from) {
            let (height, own) = ((scrap * 0.618 + time * 0.35).fract(), (scrap * scrap * 0.291).fract());
            let turn = Degrees(time * (300.0 + 260.0 * own) + 83.0 * scrap);
            let (middle, out) =
                (foot + reach * LEAN * height, (0.3 + 0.6 * height + 0.35 * own) * reach.length());
            let place = |behind: f32| middle + (turn - Degrees(behind)).direction() * out;
            let fade = (6.0 * height * (1.0 - height)).min(1.0);
            let wake = light(0.16, 0.16, 0.18) * fade;
            picture.line(Layer::Low, Wisp::Streak { tail: 1.0 }, [place(16.0), place(0.0)], 0.035, wake);
            let color = if own < 0.5 { Rgba::from_rgb(0.42, 0.3, 0.18) } else { Rgba::from_gray(0.03) };
            let stamp = Stamp::new(Layer::Low, Pose::new(place(0.0), turn.times(3.0)), color);
            picture.stamp(
                Model::named("shard"),
                stamp.lit(Rgba::WHITE * fade).sized(0.03 + 0.06 * height * (own * 7.0).fract()),
            );
        }
    }
}
