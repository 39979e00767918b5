//! One moment of a match, and where everything is drawn in it.

use bevy::math::Vec2;
use bevy_egui::egui::Color32;

use super::Playhead;
use super::glide::Track;
use crate::app::theme;
use crate::rules::{Degrees, Pose, Seconds};
use crate::sim::{Body, ByCar, Event, Frame, Placement, Setup, Trailer, VehicleId, Who};

/// One moment of a match.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub setup: &'a Setup,
    pub frames: &'a [Frame],
    pub playhead: &'a Playhead,
    pub(super) tracks: &'a ByCar<Track>,
}

impl<'a> Moment<'a> {
    /// The frame that is being played.
    pub(crate) fn frame(&self) -> &'a Frame {
        &self.frames[self.playhead.index(self.frames)]
    }

    /// The frame whose outcome is on show: damage appears when its shots land, not when its phase begins.
    pub(crate) fn shown(&self) -> &'a Frame {
        let (index, frame) = (self.playhead.index(self.frames), self.frame());
        let landed = self.playhead.time >= landing_time(frame);
        if landed { frame } else { &self.frames[index.saturating_sub(1)] }
    }

    /// How much of the frame that is being played has passed, from 0 to 1.
    pub(super) fn part(&self) -> f32 {
        let frame = self.frame();
        if frame.duration.0 > 0.0 {
            ((self.playhead.time - frame.start).0 / frame.duration.0).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    pub(crate) fn index_of(&self, frame: &Frame) -> usize {
        self.frames.partition_point(|earlier| earlier.beat() < frame.beat())
    }

    pub(crate) fn color(&self, who: impl Into<Who>) -> Color32 {
        self.frame().player_of(who).map_or(theme::QUIET, |player| theme::player_color(self.setup, player))
    }

    /// Where a car is drawn.
    pub(crate) fn pose(&self, car: VehicleId) -> Pose {
        self.tracks[car].pose(self.frames, self.playhead)
    }

    /// The same with its trailer.
    pub(crate) fn place(&self, car: VehicleId) -> Placement {
        let (build, pose) = (self.setup.vehicle(car).build, self.pose(car));
        let before = self.frames[self.playhead.index(self.frames).saturating_sub(1)].car(car).trailer;
        let drawn = |(now, before): (Trailer, Trailer)| match now.adrift {
            None => Trailer {
                pose: build.hitched(pose, pose.heading - self.tracks[car].hitch(self.frames, self.playhead)),
                ..now
            },
            Some(_) => Trailer {
                pose: Pose { at: before.pose.at.lerp(now.pose.at, self.part()), ..now.pose },
                ..now
            },
        };
        Placement {
            trailer: self.frame().car(car).trailer.zip(before).map(drawn),
            ..Placement::new(build, pose)
        }
    }

    /// The drawn position of a body.
    pub(crate) fn place_of(&self, body: Body) -> Vec2 {
        match body {
            Body::Car(car) => self.pose(car).at,
            Body::Person(id) => self.spot_of(id),
            Body::Fixture(index) => self.setup.arena.fixtures[index].footprint.pose.at,
            Body::Tornado(id) => self
                .recent(Seconds(2.0))
                .rev()
                .flat_map(|frame| &frame.tornadoes)
                .find(|it| it.id == id)
                .map_or(self.fighter(id.owner), |it| it.at),
            Body::Trailer(car) => self.place(car).trailer.map_or(self.pose(car), |it| it.pose).at,
            Body::Ground(square) => square.center(),
            Body::Wall(index) => self.setup.arena.walls.get(index).map_or(Vec2::ZERO, |wall| wall.pose.at),
        }
    }

    /// The part of a car's path that the rules have covered and the drawing has not.
    pub(crate) fn path_to_come(&self, car: VehicleId) -> impl Iterator<Item = Vec2> {
        self.tracks[car].beyond(self.frames, self.playhead)
    }

    /// The frames of the last `span`, up to the one being played.
    pub(crate) fn recent(&self, span: Seconds) -> impl DoubleEndedIterator<Item = &'a Frame> + use<'a> {
        let played = &self.frames[..=self.playhead.index(self.frames)];
        played[played.partition_point(|frame| frame.end() + span < self.playhead.time)..].iter()
    }

    /// Where a car was. In a pause it settles ahead of where it was drawn, and the last of its way comes with it.
    pub(super) fn pose_at(&self, car: VehicleId, time: Seconds) -> Pose {
        const CARRIED: f32 = 0.4;
        let drawn = |time| self.tracks[car].pose(self.frames, &Playhead::at(time));
        let (then, share) = (drawn(time), 1.0 - (self.playhead.time - time).0 / CARRIED);
        if !self.playhead.paused || share <= 0.0 {
            return then;
        }
        Pose { at: then.at + (self.pose(car).at - drawn(self.playhead.time).at) * share.min(1.0), ..then }
    }

    pub(super) fn steering(&self, car: VehicleId) -> Degrees {
        let turn = self.frame().events.iter().find_map(|event| match event {
            Event::Maneuvered { car: own, maneuver } if *own == car => Some(maneuver.turn()),
            _ => None,
        });
        turn.unwrap_or_default()
    }

    /// A turret watches the nearest rival.
    pub(super) fn turret_bearing(&self, car: VehicleId) -> Degrees {
        let (pose, shown) = (self.pose(car), self.shown());
        let Some(own) = shown.player_of(car).filter(|&own| !shown.is_out(own)) else { return Degrees::ZERO };
        let rivals =
            self.setup.player_ids().filter(|&id| !self.setup.are_allies(id, own) && !shown.is_out(id));
        let nearest = rivals
            .map(|id| self.fighter(id))
            .min_by(|a, b| a.distance(pose.at).total_cmp(&b.distance(pose.at)));
        nearest.map_or(Degrees::ZERO, |at| pose.bearing(at))
    }
}

/// When a frame's shots land and its collisions show: late, so that the cars have arrived.
pub(super) fn landing_time(frame: &Frame) -> Seconds {
    Seconds(frame.start.0 + frame.duration.0 * 0.85)
}
