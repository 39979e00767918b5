//! What a fight leaves on the ground: rubber, scorch marks, and the way that broken things flew.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;

use super::canvas::Canvas;
use super::moment::landing_time;
use super::picture::{Layer, Wisp};
use crate::character::Ability;
use crate::rules::{Class, Seconds};
use crate::sim::{Event, Frame, Knockout, Who};

#[derive(Default)]
pub(super) struct Scars {
    frames_read: usize,
    /// In order: when each was made, where, and its radius.
    scorches: Vec<(Seconds, Vec2, f32)>,
    /// By fixture: when it broke, and where the blow came from.
    pub breaks: BTreeMap<usize, (Seconds, Vec2)>,
}

impl Scars {
    pub(super) fn catch_up(&mut self, frames: &[Frame]) {
        for index in self.frames_read..frames.len() {
            let (frame, before) = (&frames[index], &frames[index.saturating_sub(1)]);
            for event in &frame.events {
                let scorch = match *event {
                    Event::Burst { at, inches, .. } => Some((at, 0.5 + 0.4 * inches.min(3.0))),
                    Event::Hurled { power: Ability::Fireball, at, .. } => Some((at, 1.2)),
                    Event::Hurled { power: Ability::Lightning, at, damage: Some(_), .. } => Some((at, 0.6)),
                    Event::KnockedOut { player, cause: Knockout::CrewOut | Knockout::Disabled } => frame
                        .person(player.driver())
                        .whereabouts
                        .car()
                        .map(|car| (frame.car(car).pose.at, 1.5)),
                    _ => None,
                };
                self.scorches.extend(scorch.map(|(at, radius)| (landing_time(frame), at, radius)));
                if let Event::Broke { who, fixture } = *event {
                    let from = match who {
                        Who::Car(car) => before.car(car).pose,
                        Who::Person(id) => before.pose(id),
                        Who::Player(player) => before.pose(player.driver()),
                    };
                    self.breaks.insert(fixture, (landing_time(frame), from.at));
                }
            }
        }
        self.frames_read = self.frames_read.max(frames.len());
    }
}

impl Canvas<'_> {
    pub(super) fn draw_scars(&mut self, scars: &Scars) {
        let now = self.moment.playhead.time;
        for &(_, at, radius) in scars.scorches.iter().take_while(|scorch| scorch.0 <= now) {
            let soot = Rgba::from_rgb(0.004, 0.003, 0.003) * 0.8;
            self.picture.puff(Layer::Marks, Wisp::Stain { seed: at.x + at.y, wet: 0.0 }, at, radius, soot);
        }
    }

    pub(super) fn draw_tire_marks(&mut self) {
        let (moment, area) = (self.moment, self.picture.area.inflate(3.0));
        for (car, track) in moment.setup.car_ids().zip(moment.tracks.iter()) {
            let build = moment.setup.vehicle(car).build;
            let sides: &[f32] = match build.class {
                class if !class.has_wheels() => continue,
                Class::Cycle => &[0.0],
                _ => &[0.2, -0.2],
            };
            for (poses, darkness) in track.scuffs(moment.frames, moment.playhead, area) {
                for (pair, side) in
                    poses.windows(2).flat_map(|pair| sides.iter().map(move |side| (pair, side)))
                {
                    let ends = [0, 1].map(|end| pair[end].point(Vec2::new(-0.6 * build.half().x, *side)));
                    self.picture.line(
                        Layer::Marks,
                        Wisp::Paint { worn: 0.35 },
                        ends,
                        0.1,
                        Rgba::from_black_alpha(0.85 * darkness),
                    );
                }
            }
        }
    }
}
