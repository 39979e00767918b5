//! How powers look: fireballs, lightning, blasts, teleports and auras.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::Rgba;

use super::blasts::FIRELIGHT;
use super::{Effect, flash, slowing};
use crate::app::theme;
use crate::app::view::canvas::Canvas;
use crate::app::view::picture::{Layer, Wisp, light};
use crate::character::Ability;
use crate::rules::Degrees;
use crate::sim::Event;

const ELECTRIC: Rgba = light(0.45, 0.9, 3.0);
const ENERGY: Rgba = light(2.2, 0.3, 3.0);
/// How long a power is in the air, in game seconds.
const FLIGHT: f32 = 0.17;

impl Canvas<'_> {
    pub(super) fn draw_auras(&mut self) {
        let (moment, time) = (self.moment, self.time());
        for id in moment.setup.player_ids() {
            let (person, at) = (moment.shown().person(id.driver()), moment.spot_of(id));
            let Some(aura) = person.aura.filter(|_| person.is_conscious() && !moment.shown().is_out(id))
            else {
                continue;
            };
            if aura.force_field.any() {
                let radius = 0.72 + 0.02 * ops::sin(time * 14.0);
                self.picture.puff(Layer::Low, Wisp::Ring { width: 0.4 }, at, radius, ELECTRIC * 0.16);
                self.picture.puff(Layer::High, Wisp::Ring { width: 0.05 }, at, radius, ELECTRIC * 0.6);
                self.picture.puff(
                    Layer::Low,
                    Wisp::Swirl { seed: 0.0, turned: time * 3.0 },
                    at,
                    radius,
                    ELECTRIC * 0.06,
                );
            }
            for wisp in (0..4).filter(|_| aura.is_desolid) {
                let place = at + Degrees(time * 200.0 + 90.0 * wisp as f32).direction() * 0.24;
                self.picture.puff(
                    Layer::Low,
                    Wisp::Smoke { seed: wisp as f32 + time * 0.3, thinned: 0.3 },
                    place,
                    0.4,
                    light(0.4, 0.4, 0.55),
                );
            }
        }
    }
}

impl Effect<'_, '_> {
    pub(super) fn power(&mut self, event: &Event) {
        let moment = self.canvas.moment;
        if let Event::Teleported { from, to, .. } = *event {
            return self.teleport(from, to);
        }
        let Event::Hurled { player, power, target, damage, at, .. } = *event else { return };
        let (from, struck) =
            (moment.spot_of(player), if target.who().is_some() { moment.place_of(target) } else { at });
        let to =
            struck + (struck - from).perp().normalize_or_zero() * if damage.is_some() { 0.0 } else { 0.8 };
        match power {
            Ability::Fireball => self.fireball(from, at),
            Ability::Lightning => self.lightning(from, to),
            _ => self.energy_blast(from, to),
        }
    }

    fn fireball(&mut self, from: Vec2, to: Vec2) {
        const TAIL: f32 = 1.3;
        let (flown, puffs) = (1.0 + self.age / FLIGHT, (from.distance(to) * 5.0).clamp(4.0, 50.0));
        for along in (0..=puffs as u32).map(|puff| puff as f32 / puffs) {
            let (old, seed, stray) = ((flown - along) / TAIL, self.between(0.0, 40.0), self.scatter(0.2));
            if (0.0..1.0).contains(&old) {
                let wisp = Wisp::Fire { seed, heat: 1.0 - 0.85 * old };
                self.canvas.picture.puff(
                    Layer::Low,
                    wisp,
                    from.lerp(to, along) + stray * old,
                    0.45 - 0.25 * old,
                    Rgba::WHITE * (1.0 - old),
                );
            }
        }
        if (0.0..1.0).contains(&flown) {
            self.canvas.picture.puff(
                Layer::Low,
                Wisp::Fire { seed: flown, heat: 1.3 },
                from.lerp(to, flown),
                0.65,
                Rgba::WHITE,
            );
            self.canvas.shine(from.lerp(to, flown), 3.5, FIRELIGHT);
        }
        self.explosion(to, 1.35);
    }

    fn lightning(&mut self, from: Vec2, to: Vec2) {
        const LASTS: f32 = 0.45;
        self.sparks(to, 0.9, ELECTRIC + light(1.0, 1.0, 0.6));
        if !(-0.08..LASTS).contains(&self.age) {
            return;
        }
        // It strikes several times, each by a new path, unless flashes are off.
        let (strike, fade) =
            ((self.age + 0.08) * 16.0 * flash().floor(), (1.6 - 1.6 * self.age / LASTS).min(1.0));
        self.reseed(16 + strike as u64);
        let bright = fade * (1.0 - 0.45 * strike.fract());
        self.bolt(from, to, bright, 2);
        self.bolt(from, to, bright * 0.45, 1);
        for _ in 0..5 {
            let ground = to + self.any_way() * self.between(1.0, 2.0);
            self.bolt(to, ground, bright * 0.4, 0);
        }
        let glare = ELECTRIC * (bright * (0.4 + 0.6 * flash()));
        self.canvas.picture.glow(Layer::Low, to, 1.5, glare * 0.15);
        self.canvas.shine(to, 6.0, glare * 3.0);
        self.canvas.shine(from, 3.0, glare * 0.7);
    }

    /// A jagged line, with branches `forks` deep.
    fn bolt(&mut self, from: Vec2, to: Vec2, bright: f32, forks: u8) {
        let (way, far) = (to - from).normalize_and_length();
        let steps = (far * 3.5).clamp(3.0, 40.0) as u32;
        let (mut before, mut aside) = (from, 0.0);
        for step in 1..=steps {
            aside = 0.75 * aside + self.between(-0.3, 0.3);
            let next =
                from.lerp(to, step as f32 / steps as f32) + way.perp() * aside * f32::from(step < steps);
            let picture = &mut self.canvas.picture;
            picture.glow(Layer::Low, next, 0.25 + 0.45 * bright, ELECTRIC * (0.22 * bright));
            picture.line(
                Layer::Low,
                Wisp::Streak { tail: 0.0 },
                [before, next],
                0.025 + 0.08 * bright,
                ELECTRIC * 0.6 + light(1.4, 1.4, 0.6) * bright,
            );
            if forks > 0 && self.between(0.0, 1.0) < 0.2 {
                let branch =
                    Degrees(self.between(-60.0, 60.0)).direction().rotate(way) * self.between(0.5, 1.4);
                self.bolt(next, next + branch, bright * 0.4, forks - 1);
            }
            before = next;
        }
    }

    fn energy_blast(&mut self, from: Vec2, to: Vec2) {
        let (flown, fade) = (1.0 + self.age / FLIGHT, (1.0 - self.age / 0.25).min(1.0));
        if flown > 0.0 && fade > 0.0 {
            let (ends, picture) = ([from, from.lerp(to, flown.min(1.0))], &mut self.canvas.picture);
            picture.line(Layer::Low, Wisp::Streak { tail: 0.6 }, ends, 0.5 * fade, ENERGY * 0.25);
            picture.line(
                Layer::High,
                Wisp::Streak { tail: 0.6 },
                ends,
                0.12 * fade,
                ENERGY + light(1.0, 1.0, 1.0),
            );
            for along in
                (0..6).map(|ring| flown - 0.22 * ring as f32).filter(|along| (0.0..=1.0).contains(along))
            {
                let way = (to - from).normalize_or_zero();
                picture.stretched(
                    Layer::High,
                    Wisp::Ring { width: 0.5 },
                    from.lerp(to, along),
                    [way * 0.16, way.perp() * (0.25 + 0.2 * along)],
                    ENERGY,
                );
            }
            self.canvas.shine(ends[1], 3.2, ENERGY * (2.0 * fade));
        }
        if let Some(part) = self.within(0.4) {
            self.canvas.picture.puff(
                Layer::Low,
                Wisp::Ring { width: 0.5 },
                to,
                0.3 + 1.3 * slowing(part),
                ENERGY * (0.7 - 0.7 * part),
            );
        }
        self.sparks(to, 0.9, ENERGY + light(0.5, 0.5, 0.5));
    }

    /// A whirl closes on where the mutant was, and opens where they are.
    fn teleport(&mut self, from: Vec2, to: Vec2) {
        self.age += FLIGHT;
        let Some(part) = self.within(0.6) else { return };
        let color = Rgba::from(theme::POWER).additive() * (1.6 - 1.6 * part);
        for (at, reach) in [(from, 1.0 - part), (to, slowing(part))] {
            self.canvas.picture.puff(
                Layer::Low,
                Wisp::Swirl { seed: at.x, turned: 12.0 * part },
                at,
                1.2 * reach,
                color,
            );
            self.canvas.picture.puff(Layer::High, Wisp::Ring { width: 0.2 }, at, reach, color);
            self.canvas.shine(at, 2.5, color * 3.0);
        }
        self.canvas.picture.line(Layer::Low, Wisp::Streak { tail: 1.0 }, [from, to], 0.12, color * 0.5);
    }
}
