//! The lit gate, the one to come, and the flash of one that has just been taken.

use bevy::math::ops;
use bevy_egui::egui::Rgba;

use super::canvas::Canvas;
use super::picture::{Layer, Wisp, light};
use crate::app::theme;
use crate::arena::GateSite;
use crate::rules::Seconds;
use crate::sim::Event;

const FLASH: Seconds = Seconds(0.7);
/// A gate dims for so long before it goes dark.
const FADING: Seconds = Seconds(3.0);

impl Canvas<'_> {
    pub(super) fn draw_gates(&mut self) {
        let (moment, sites) = (self.moment, self.site.arena.gates());
        let Some(gates) = moment.shown().gates else { return };
        let ([from, to], dim) = (sites[gates.next].posts(), light(0.4, 0.42, 0.46));
        for dash in (0..9).map(|dash| (dash as f32 + 0.25) / 9.0) {
            self.picture.line(
                Layer::Low,
                Wisp::Streak { tail: 0.0 },
                [dash, dash + 0.055].map(|it| from.lerp(to, it)),
                0.07,
                dim,
            );
        }
        self.draw_posts(sites[gates.next], dim);
        let left = ((gates.goes_dark_at().end() - moment.playhead.time).0 / FADING.0).clamp(0.3, 1.0);
        let pulse = 0.92 + 0.08 * ops::sin(self.time() * 7.0);
        let color = Rgba::from(theme::good()).additive();
        self.draw_beam(sites[gates.lit], color * color * (1.6 * left * pulse), 1.0);
        for frame in moment.recent(FLASH).filter(|it| it.beat() <= moment.shown().beat()) {
            let taker = frame
                .events
                .iter()
                .find_map(|it| if let Event::TookGate { car, .. } = *it { Some(car) } else { None });
            if let Some((car, before)) =
                taker.zip(moment.frames[moment.index_of(frame).saturating_sub(1)].gates)
            {
                let age = ((moment.playhead.time - frame.end()).0 / FLASH.0).clamp(0.0, 1.0);
                let (color, site) =
                    (Rgba::from(moment.color(car)).additive() * (1.5 * (1.0 - age)), sites[before.lit]);
                self.draw_beam(site, color, 1.0 + 1.2 * age);
                for post in site.posts() {
                    self.picture.puff(
                        Layer::Low,
                        Wisp::Ring { width: 0.1 },
                        post,
                        0.25 + 0.7 * age.sqrt(),
                        color,
                    );
                }
            }
        }
    }

    fn draw_beam(&mut self, site: GateSite, color: Rgba, spread: f32) {
        let [from, to] = site.posts();
        let (middle, along) = (from.midpoint(to), (to - from) / 2.0);
        self.shine(middle, along.length() + 2.0, color * 3.0);
        let axes = [along * 1.5, along.perp().normalize_or_zero() * 1.1 * spread];
        self.picture.stretched(Layer::Low, Wisp::Glow, middle, axes, color * 0.3);
        let core = color + light(0.6, 0.6, 0.6) * color.intensity();
        self.picture.line(Layer::Low, Wisp::Streak { tail: 0.0 }, [from, to], 0.2, color * 0.3);
        self.picture.line(Layer::Low, Wisp::Streak { tail: 0.0 }, [from, to], 0.06, core * 1.3);
        self.draw_posts(site, core);
    }

    fn draw_posts(&mut self, site: GateSite, color: Rgba) {
        for post in site.posts() {
            self.picture.glow(Layer::Low, post, 0.5, color * 0.35);
            self.picture.puff(Layer::Low, Wisp::Ring { width: 0.75 }, post, 0.2, color * 2.5);
        }
    }
}
