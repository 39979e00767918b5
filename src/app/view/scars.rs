//! What a fight leaves on the ground: craters that smolder, flakes of paint, and the way that broken things flew.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::canvas::Canvas;
use super::moment::landing_time;
use super::picture::{Layer, Wisp, light};
use crate::arena::Tile;
use crate::character::Ability;
use crate::rules::{Degrees, Points, Seconds};
use crate::sim::{Event, Frame, Item, Knockout, VehicleId, Who};

/// A crater an inch in radius glows for so long.
const SMOLDERS: Seconds = Seconds(11.0);
/// A blow to armor from which the ground under it is burned.
const HEAVY_BLOW: Points = Points(6);
/// Each puff of a crater's smoke goes this far in inches, in so long.
const PLUME: (Vec2, Seconds) = (Vec2::new(1.5, 1.7), Seconds(2.4));

#[derive(Default)]
pub(super) struct Scars {
    frames_read: usize,
    /// Both are in order of time.
    craters: Vec<Scar>,
    flakes: Vec<(Scar, VehicleId)>,
    /// By fixture: when it broke, and where the blow came from.
    pub breaks: BTreeMap<usize, (Seconds, Vec2)>,
}

#[derive(Clone, Copy)]
struct Scar {
    made: Seconds,
    at: Vec2,
    radius: f32,
}

impl Scars {
    pub(super) fn catch_up(&mut self, frames: &[Frame]) {
        for index in self.frames_read..frames.len() {
            let (frame, before) = (&frames[index], &frames[index.saturating_sub(1)]);
            frame.events.iter().for_each(|event| self.note(event, frame, before));
        }
        self.frames_read = self.frames_read.max(frames.len());
    }

    fn note(&mut self, event: &Event, frame: &Frame, before: &Frame) {
        let scar = |at, radius| Scar { made: landing_time(frame), at, radius };
        match *event {
            Event::Burst { at, inches, .. } => self.burn(scar(at, 0.6 + 0.4 * inches.min(3.0))),
            Event::Hurled { power: Ability::Fireball, at, .. } => self.burn(scar(at, 1.45)),
            Event::Hurled { power: Ability::Lightning, at, damage: Some(_), .. } => self.burn(scar(at, 0.8)),
            Event::KnockedOut { player, cause: Knockout::CrewOut | Knockout::Disabled }
                if let Some(car) = frame.person(player.driver()).whereabouts.car() =>
            {
                self.burn(scar(frame.car(car).pose.at, 1.7))
            }
            Event::Damaged { who: Who::Car(car), item: Item::Armor(face), lost, .. }
                if frame.car(car).height.is_zero() =>
            {
                let (at, size) = (frame.car(car).pose.point(face.normal() * 0.4), lost.0.min(16) as f32);
                self.flakes.push((scar(at, 0.6 + 0.07 * size), car));
                if lost >= HEAVY_BLOW {
                    self.burn(scar(at, 0.3 + 0.04 * size));
                }
            }
            Event::Broke { who, fixture } => {
                let from = match who {
                    Who::Car(car) => before.car(car).pose,
                    Who::Person(id) => before.pose(id),
                    Who::Player(player) => before.pose(player.driver()),
                };
                self.breaks.insert(fixture, (landing_time(frame), from.at));
            }
            _ => {}
        }
    }

    /// Blows that land together make one crater.
    fn burn(&mut self, crater: Scar) {
        match self.craters.last_mut().filter(|it| it.made == crater.made && it.at.distance(crater.at) < 1.0) {
            Some(same) => same.radius = same.radius.max(crater.radius),
            None => self.craters.push(crater),
        }
    }
}

impl Scar {
    fn seed(self) -> f32 {
        (self.at.element_sum() + self.made.0) % 40.0
    }
}

impl Canvas<'_> {
    pub(super) fn draw_scars(&mut self, scars: &Scars) {
        let now = self.moment.playhead.time;
        scars.craters.iter().take_while(|it| it.made <= now).for_each(|&it| self.draw_crater(it));
        scars
            .flakes
            .iter()
            .take_while(|it| it.0.made <= now)
            .for_each(|&(it, car)| self.draw_flakes(it, car));
    }

    fn draw_crater(&mut self, crater: Scar) {
        let (Scar { at, radius, .. }, age) = (crater, self.time() - crater.made.0);
        if !self.picture.sees(at, 4.0) || matches!(self.site.arena.tiles.at(at), Tile::Water(_)) {
            return;
        }
        let heat_at = |age: f32| (1.0 - age / (SMOLDERS.0 * radius)).max(0.0);
        let heat = heat_at(age);
        self.picture.puff(Layer::Marks, Wisp::Scorch { seed: crater.seed(), heat }, at, radius, Rgba::BLACK);
        if heat == 0.0 {
            return;
        }
        self.shine(
            at,
            self.picture.low_or_high(1.2, 2.0) * (0.7 + radius),
            light(4.2, 1.3, 0.05) * (heat * heat.sqrt() * radius.min(1.0)),
        );
        let puffs = self.picture.low_or_high(2u8, 7);
        for puff in
            (0..puffs).map(|it| age / PLUME.1.0 - f32::from(it) / f32::from(puffs)).filter(|&it| it > 0.0)
        {
            let (risen, seed) =
                (puff.fract(), crater.seed() + 7.3 * (puff - age / PLUME.1.0) + 3.1 * puff.floor());
            let (fade, glare) =
                ((6.0 * risen).min(1.0) * (1.0 - risen) * heat.sqrt(), heat * (1.0 - risen).powi(3));
            let color =
                Rgba::from_rgb(0.12 + 0.6 * glare, 0.12 + 0.14 * glare, 0.135 - 0.1 * glare) * (0.85 * fade);
            let wisp = Wisp::Smoke { seed: seed + 0.25 * risen, thinned: 0.7 * risen };
            self.picture.puff(
                Layer::Low,
                wisp,
                at + PLUME.0 * risen * radius.max(0.8),
                radius.max(0.8) * (0.35 + 0.8 * risen),
                color,
            );
        }
    }

    /// They lie flat and are too small to be taken for debris, which is a hazard.
    fn draw_flakes(&mut self, Scar { made, at, radius }: Scar, car: VehicleId) {
        if !self.picture.sees(at, radius) {
            return;
        }
        let mut dice = SmallRng::seed_from_u64((at.x + made.0 + radius).to_bits().into());
        let (paint, flown) = (Rgba::from(self.moment.color(car)), (3.0 * (self.time() - made.0)).min(1.0));
        for flake in 0..(radius * self.picture.low_or_high(6.0, 14.0)) as u8 {
            let [out, along] = [(); 2].map(|()| Degrees(dice.random_range(0.0..360.0)).direction());
            let from = at + out * radius * flown * dice.random_range(0.15..1.0);
            let color = match flake % 3 {
                0 => paint * Rgba::from_gray(0.3),
                1 => Rgba::from_gray(0.16),
                _ => Rgba::from_gray(0.005),
            };
            let ends = [from, from + along * dice.random_range(0.03..0.09)];
            self.picture.line(Layer::Marks, Wisp::Paint { worn: 0.0 }, ends, 0.04, color);
        }
    }
}
