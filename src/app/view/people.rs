//! People on foot and in the air.

use bevy::math::{Vec2, ops};
use bevy_egui::egui::{Align2, Color32, Rgba, Shape, Stroke, vec2};

use super::canvas::Canvas;
use super::glide::ideal_lag;
use super::picture::{Layer, Model, Picture, Stamp};
use super::{Lens, Moment};
use crate::app::theme::{self, Fade};
use crate::replay::narration::role_name;
use crate::rules::{Degrees, Pose, Seconds};
use crate::sim::{Deed, Event, Frame, PersonId, PlayerId, Posture, Walker, Who};

/// How long a tornado takes to carry someone out of sight.
const CARRIED: Seconds = Seconds(1.0);

/// A person from above. They are drawn larger than their square, to be seen at all.
#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pose: Pose,
    color: Rgba,
    /// From −1 to 1: which foot is ahead.
    stride: f32,
    /// In inches.
    height: f32,
    is_down: bool,
    /// Its alpha fades them.
    light: Rgba,
    size: f32,
}

impl Figure {
    pub(crate) fn standing(color: Color32) -> Self {
        let pose = Pose::new(Vec2::ZERO, Degrees::RIGHT_ANGLE);
        Self {
            pose,
            color: color.into(),
            stride: 0.3,
            height: 0.0,
            is_down: false,
            light: Rgba::WHITE,
            size: 1.25,
        }
    }

    /// In a menu.
    pub(crate) fn show(self, lens: &Lens) {
        lens.portrait(Vec2::splat(0.42), |picture| self.draw(picture));
    }

    pub(super) fn draw(self, picture: &mut Picture) {
        let stamp = Stamp::new(Layer::Vehicles, self.pose, self.color)
            .lit(self.light)
            .sized(self.size + 0.5 * self.height);
        let is_flat = self.is_down || self.height > 0.5;
        let body = Model::named(if is_flat { "person-flat" } else { "person" });
        picture.cast_shadow(body, stamp, 0.4 + 5.0 * self.height);
        if self.light.a() >= 1.0 {
            picture.set_off(body, stamp);
        }
        for side in [1.0, -1.0].into_iter().filter(|_| !is_flat) {
            picture.stamp(
                Model::named("boot"),
                stamp.at(Vec2::new(0.11 * self.stride, 0.055) * side, Degrees::ZERO),
            );
        }
        picture.stamp(body, stamp);
    }
}

impl Moment<'_> {
    /// Where someone on foot is drawn. They come out from the car that they were in.
    fn figure(&self, id: PersonId) -> Option<Pose> {
        let (index, frame) = (self.playhead.index(self.frames), self.frame());
        let drawn = |frame: &Frame| {
            let walker = frame.person(id).walker()?;
            let lag = walker
                .wings()
                .map_or(0.0, |_| ideal_lag(walker.speed, frame.phase) * (1.0 - self.playhead.settled.0));
            Some(walker.pose.point(Vec2::NEG_X * lag))
        };
        let has_jumped = frame
            .events
            .iter()
            .any(|event| matches!(event, Event::Teleported { player, .. } if player.driver() == id));
        let (before, to) = (&self.frames[index.saturating_sub(1)], drawn(frame)?);
        let from = drawn(before).unwrap_or(before.pose(id).at);
        Some(Pose { at: if has_jumped { to } else { from.lerp(to, self.part()) }, ..frame.pose(id) })
    }

    /// Where a car is drawn, or a person on foot or in one. A player is where their driver is.
    pub(crate) fn spot_of(&self, who: impl Into<Who>) -> Vec2 {
        match who.into() {
            Who::Car(car) => self.pose(car).at,
            Who::Player(player) => self.spot_of(player.driver()),
            Who::Person(id) => {
                let car = self.frame().person(id).whereabouts.car();
                car.map(|car| self.pose(car)).or(self.figure(id)).unwrap_or_default().at
            }
        }
    }

    /// Where the first of a player's people who is conscious is drawn.
    pub(crate) fn fighter(&self, player: PlayerId) -> Vec2 {
        self.spot_of(self.frame().lead(player).id)
    }

    /// In inches, easing through a take-off or a landing.
    fn height(&self, walker: Walker) -> f32 {
        if let Posture::Parachuting { until } = walker.posture {
            return (until.start() - self.playhead.time).0.max(0.0);
        }
        let Some(wings) = walker.wings() else { return 0.0 };
        let left = wings.changes_band_at.map(|due| ((due.start() - self.playhead.time).0).clamp(0.0, 1.0));
        if walker.is_aloft() { left.unwrap_or(1.0) } else { 1.0 - left.unwrap_or(1.0) }
    }
}

impl Canvas<'_> {
    pub(super) fn draw_people(&mut self) {
        let (moment, time) = (self.moment, self.time());
        for id in moment.setup.people() {
            let Some((walker, pose)) = moment.frame().person(id).walker().zip(moment.figure(id)) else {
                continue;
            };
            let person = moment.shown().person(id);
            let aura = person.aura.unwrap_or_default();
            let mut figure = Figure {
                pose,
                color: Rgba::from(moment.color(id))
                    * Rgba::from_gray(if person.is_conscious() { 1.0 } else { 0.2 }),
                stride: if walker.speed.is_zero() {
                    0.3
                } else {
                    ops::sin(time * (10.0 + walker.speed.as_mph()))
                },
                height: moment.height(walker),
                size: 1.6 * self.magnification(),
                is_down: walker.is_down() || !person.is_conscious(),
                light: self.spotlight(pose.at) * if aura.is_desolid { 0.45 } else { 1.0 },
            };
            if moment.frame().person(id).is_carried_off {
                self.draw_carried_off(id, figure);
                continue;
            }
            let trail =
                if aura.steps > 0 || walker.is_aloft() { walker.speed.inches_a_second() * 0.07 } else { 0.0 };
            for echo in [4.0, 3.0, 2.0, 1.0].into_iter().filter(|_| trail > 0.0) {
                let pose = Pose { at: pose.point(Vec2::NEG_X * trail * echo), ..pose };
                let light = Rgba::WHITE * (0.4 - 0.08 * echo);
                Figure { pose, color: theme::POWER.into(), light, ..figure }.draw(&mut self.picture);
            }
            figure.pose.at += Vec2::Y * 0.03 * figure.height * ops::sin(time * 6.0);
            if walker.is_in_play() {
                figure.draw(&mut self.picture);
            } else {
                let canopy = Stamp::new(Layer::Vehicles, pose, figure.color).sized(1.5 + 0.2 * figure.height);
                self.picture.cast_sharp_shadow(Model::named("parachute"), canopy, 3.0 * figure.height);
                self.picture.stamp(Model::named("parachute"), canopy);
            }
        }
    }

    fn draw_carried_off(&mut self, id: PersonId, figure: Figure) {
        let is_lifted =
            |it: &Event| matches!(it, Event::Did { person, deed: Deed::CarriedOff, .. } if *person == id);
        let Some(frame) = self.moment.recent(CARRIED).find(|frame| frame.events.iter().any(is_lifted)) else {
            return;
        };
        let age = (self.time() - frame.start.0) / (CARRIED + frame.duration).0;
        let whirl = Degrees(900.0 * age);
        let pose = Pose::new(figure.pose.at + whirl.direction() * age, whirl);
        Figure { pose, height: 6.0 * age, light: figure.light * (1.0 - age), ..figure }
            .draw(&mut self.picture);
    }
}

/// Everyone on foot who is conscious.
pub(super) fn mark(lens: &Lens, moment: Moment) {
    for id in moment.setup.people().filter(|&id| moment.shown().person(id).is_conscious()) {
        let person = moment.frame().person(id);
        if let Some((walker, pose)) =
            person.walker().zip(moment.figure(id)).filter(|_| !person.is_carried_off)
        {
            draw_marker(lens, moment, id, walker, pose);
        }
    }
}

/// A ring with the entry's number, which fills as they climb into a car.
fn draw_marker(lens: &Lens, moment: Moment, id: PersonId, walker: Walker, pose: Pose) {
    let (center, color) = (lens.screen(pose.at), moment.color(id));
    let radius = (lens.scale * (0.48 + 0.16 * moment.height(walker))).max(22.0);
    let label = if id.is_driver() { id.player.to_string() } else { role_name(moment.setup, id) };
    let edge = if walker.wings().is_some() { theme::POWER } else { color };
    lens.painter.circle_stroke(center, radius, Stroke::new(1.5, edge.faded(0.85)));
    lens.painter.text(
        center - vec2(0.0, radius + 1.0),
        Align2::CENTER_BOTTOM,
        label,
        theme::bold(11.0),
        color,
    );
    if let Posture::Boarding { until, .. } = walker.posture {
        let done = 360.0 * (1.0 - (until.start() - moment.playhead.time).0 / 3.0);
        let point = |step: u8| {
            lens.screen(
                pose.at + Degrees(90.0 - done * f32::from(step) / 24.0).direction() * radius / lens.scale,
            )
        };
        lens.painter.add(Shape::line((0..=24).map(point).collect(), Stroke::new(4.0, theme::TEXT)));
    }
}
