//! Rain, fog, and whatever a theme has drifting in its air. Anything thick goes under the cars.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;
use rand::RngExt;

use super::canvas::Canvas;
use super::picture::{Layer, Wisp, light};
use super::site::{HAZE, Motes, seeded_cells};
use crate::rules::Weather;

/// In square inches. From farther off there would be thousands of drops, each too small to see.
const LARGEST_VIEW: f32 = 5000.0;

impl Canvas<'_> {
    pub(super) fn draw_weather(&mut self) {
        if self.picture.area.size().element_product() > LARGEST_VIEW {
            return;
        }
        match self.site.arena.weather {
            Weather::Rain => self.draw_rain(1.25),
            Weather::HeavyRain => self.draw_rain(0.8),
            Weather::Fog => self.draw_fog(),
            Weather::Clear | Weather::Night => {
                self.site.theme.motes.into_iter().for_each(|it| self.draw_motes(it))
            }
        }
    }

    /// One point in each square of a grid that the wind carries along, with a number from 0 to 1.
    fn drifting(&self, apart: f32, wind: Vec2) -> impl Iterator<Item = (Vec2, f32)> + use<> {
        let (blown, mut area) = (wind * self.time(), self.picture.area.inflate(apart + 1.0));
        (area.min, area.max) = (area.min - blown, area.max - blown);
        seeded_cells(area, Vec2::splat(apart), 0).map(move |(middle, mut dice)| {
            (middle + blown + (Vec2::new(dice.random(), dice.random()) - 0.5) * apart, dice.random())
        })
    }

    fn draw_rain(&mut self, apart: f32) {
        const SLANT: Vec2 = Vec2::new(0.2, 0.62);
        for (at, own) in self.drifting(apart, Vec2::ZERO) {
            let (fall, color) = ((self.time() * 2.4 + own).fract(), light(0.2, 0.25, 0.32));
            if fall < 0.65 {
                let tip = at + SLANT * (0.65 - fall) * 5.0;
                self.picture.line(Layer::High, Wisp::Streak { tail: 1.0 }, [tip + SLANT, tip], 0.03, color);
            } else {
                self.picture.puff(
                    Layer::Marks,
                    Wisp::Ring { width: 0.3 },
                    at,
                    (fall - 0.6) * 0.55,
                    color * (3.0 * (1.0 - fall)),
                );
            }
        }
    }

    fn draw_fog(&mut self) {
        for (at, own) in self.drifting(self.picture.low_or_high(10.0, 6.5), Vec2::new(0.45, 0.12)) {
            let wisp = Wisp::Smoke { seed: own * 40.0 + self.time() * 0.012, thinned: 0.1 };
            let axes = [Vec2::new(5.0 + 2.0 * own, 0.8), Vec2::new(0.0, 1.5 + own)];
            if self.picture.sees(at, 7.0) {
                self.picture.stretched(Layer::Low, wisp, at, axes, HAZE * 0.22);
            }
        }
    }

    fn draw_motes(&mut self, motes: Motes) {
        let (apart, wind, size, color) = match motes {
            Motes::Snow => (1.4, Vec2::new(0.7, -1.3), 0.06, Rgba::from_gray(1.1)),
            Motes::Embers => (3.0, Vec2::new(0.4, 0.8), 0.04, light(2.4, 0.6, 0.06)),
            Motes::Dust => (2.4, Vec2::new(1.6, 0.3), 0.05, light(0.6, 0.48, 0.3)),
            Motes::Leaves => (3.2, Vec2::new(0.9, -0.4), 0.09, Rgba::from_rgb(0.6, 0.3, 0.05) * 1.6),
        };
        for (at, own) in self.drifting(apart, wind) {
            let sway = ops::sin(self.time() * (1.0 + own) + own * 50.0);
            self.picture.glow(
                Layer::High,
                at + Vec2::new(0.3, 0.1) * sway,
                size * (0.5 + own),
                color * (0.8 + 0.2 * sway),
            );
        }
    }
}
