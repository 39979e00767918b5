//! Shots, blasts, smoke and powers. Each is a function of an event's age and seed, so seeking just works.

mod blasts;
mod exhaust;
mod flying;
mod powers;
mod shots;
mod tornado;

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::canvas::Canvas;
use super::moment::landing_time;
use super::picture::{Layer, Wisp};
use crate::app::theme;
use crate::rules::collision::Kind;
use crate::rules::{Degrees, Seconds};
use crate::sim::{Body, Event, Item, Knockout, Trouble, Who};

/// How long anything lingers.
const LINGER: Seconds = Seconds(1.6);
const DUST: Rgba = Rgba::from_rgb(0.3, 0.29, 0.28);

/// One event, while it is being drawn.
struct Effect<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    /// Game seconds since it landed; less than 0 while a shot is still in the air.
    age: f32,
    /// Seeded by the event, so that it looks the same every time that it is drawn.
    seed: u64,
    dice: SmallRng,
}

impl<'a> Canvas<'a> {
    pub(super) fn draw_effects(&mut self) {
        self.draw_exhaust();
        let moment = self.moment;
        for frame in moment.recent(LINGER) {
            for (index, event) in (0..).zip(&frame.events) {
                self.effect((moment.index_of(frame) as u64) << 16 | index, landing_time(frame)).show(event);
            }
        }
        self.draw_flying();
        self.draw_auras();
        moment.frame().tornadoes.iter().for_each(|tornado| self.draw_tornado(tornado));
    }

    fn effect(&mut self, seed: u64, landed: Seconds) -> Effect<'_, 'a> {
        Effect { age: self.time() - landed.0, seed, dice: SmallRng::seed_from_u64(seed), canvas: self }
    }

    /// A fire that goes on burning. `own` is a number from 0 to 1 that sets it apart from its neighbors.
    pub(super) fn flame(&mut self, layer: Layer, at: Vec2, size: f32, own: f32) {
        for tongue in [0.0, 0.33, 0.67] {
            let beat = self.time() * 1.7 + own * 7.0 + tongue;
            let (rise, seed) = (beat.fract(), beat.floor() * 3.7 + tongue * 9.0 + beat.fract() * 0.3);
            let (fade, wisp) =
                ((5.0 * rise).min(3.0 - 3.0 * rise).min(1.0), Wisp::Fire { seed, heat: 0.95 - 0.6 * rise });
            self.picture.puff(
                layer,
                wisp,
                at + Vec2::new(0.5, 0.7) * size * rise,
                size * (1.0 - 0.25 * rise),
                Rgba::WHITE * fade,
            );
        }
    }
}

/// How bright the heart of a shot or a blast may be: little, with flashes off.
fn flash() -> f32 {
    if theme::display().flashes { 1.0 } else { 0.15 }
}

impl Effect<'_, '_> {
    fn show(&mut self, event: &Event) {
        let moment = self.canvas.moment;
        match *event {
            Event::Burst { at, inches, .. } => self.explosion(at, 0.55 + 0.4 * inches.min(3.0)),
            Event::Tripped { at, highest, die, .. } if die <= highest => self.explosion(at, 0.45),
            Event::Collided { kind, roll, at, .. } => self.impact(
                at,
                if kind == Kind::Sideswipe { 0.4 } else { (0.5 + roll.0 as f32 * 0.03).min(1.5) },
            ),
            Event::Damaged { who: Who::Car(car), item: Item::Armor(face), lost, .. } => {
                let pose = moment.pose_at(car, Seconds(moment.playhead.time.0 - self.age.max(0.0)));
                let edge = pose.point(face.normal() * moment.setup.vehicle(car).build.half());
                self.shards(
                    edge,
                    (edge - pose.at).normalize_or_zero(),
                    (lost.0 as u32 / 2).min(9),
                    moment.color(car).into(),
                );
            }
            Event::Tumbled { car, .. } => {
                self.dust(moment.pose(car).at, 0.6, DUST * 0.7);
                self.sparks(moment.pose(car).point(Vec2::Y * 0.3), 0.5, blasts::SPARK);
                self.shards(moment.pose(car).at, Vec2::ZERO, 4, moment.color(car).into());
            }
            Event::Befell { who: Who::Car(car), trouble: Trouble::Crashed } => {
                self.dust(moment.pose(car).at, 1.6, DUST);
                self.impact(moment.pose(car).at, 1.5);
            }
            Event::Befell { who: Who::Car(car), trouble: Trouble::Falls | Trouble::Spins } => {
                self.shards(moment.pose(car).at, Vec2::ZERO, 12, moment.color(car).into());
            }
            Event::Broke { fixture, .. } => self.dust(moment.place_of(Body::Fixture(fixture)), 0.7, DUST),
            Event::KnockedOut { player, cause: Knockout::CrewOut | Knockout::Disabled }
                if let Some(car) = moment.frame().person(player.driver()).whereabouts.car() =>
            {
                self.shards(moment.pose(car).at, Vec2::ZERO, 16, moment.color(car).into());
                for (delay, size) in [(0.0, 1.6), (0.14, 1.0), (0.15, 1.1)] {
                    let at = moment.pose(car).at + self.scatter(delay * 5.0 + 0.01);
                    (self.age, self.seed) = (self.age - delay, self.seed + 1);
                    self.explosion(at, size);
                }
            }
            Event::Hurled { .. } | Event::Teleported { .. } => self.power(event),
            _ => self.shot(event),
        }
    }

    /// How far through a life of so many seconds it is, while it lives.
    fn within(&self, seconds: f32) -> Option<f32> {
        (0.0..seconds).contains(&self.age).then(|| self.age / seconds)
    }

    /// Each part of an effect begins with this, so that it looks the same whether or not the others are on show.
    fn reseed(&mut self, part: u64) {
        self.dice = SmallRng::seed_from_u64(self.seed << 8 | part);
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.dice.random_range(least..most)
    }

    fn any_way(&mut self) -> Vec2 {
        Degrees(self.between(0.0, 360.0)).direction()
    }

    fn scatter(&mut self, inches: f32) -> Vec2 {
        Vec2::new(self.between(-inches, inches), self.between(-inches, inches))
    }
}

/// Fast at first, and coming to rest at 1.
fn slowing(part: f32) -> f32 {
    1.0 - (1.0 - part) * (1.0 - part) * (1.0 - part)
}
