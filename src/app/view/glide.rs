//! Carries a car at an even pace along the path that the rules took.
//!
//! The chart moves a 20 mph car in phases 1 and 3 only. So the path is laid out as one long track, and the
//! drawing trails the car's true place on it by just enough to never stop and never run ahead.

use bevy::math::{FloatExt, Rect, Vec2};

use super::Playhead;
use crate::rules::chart::{self, PHASES};
use crate::rules::{Beat, Degrees, Leg, Pose, Span, Speed, Tick};
use crate::sim::{Body, Event, Frame, VehicleId, Who};

const FARTHEST_BEHIND: f32 = 1.0;
/// How much of a drift from the ideal lag is made up in each phase, after a change of speed.
const CATCH_UP: f32 = 0.3;
/// A turn on the spot is given this much track, so that it takes time.
const TURNING_LENGTH: f32 = 0.3;
/// Bends sharper than these leave a little rubber, and more, unless made at a crawl.
const SCUFF: Degrees = Degrees(10.0);
const SQUEAL: Degrees = Degrees(25.0);
/// The darkest mark fades out over so many inches.
const RUBBER_LASTS: f32 = 7.0;

struct Waypoint {
    /// Inches along the track.
    along: f32,
    pose: Pose,
    sliding: bool,
    /// How dark a mark the tires leave, from 0 to 1.
    rubber: f32,
    /// How far a tractor is turned from its trailer.
    hitch: Degrees,
}

/// Inches along the track at the end of a frame.
#[derive(Clone, Copy)]
struct Progress {
    truth: f32,
    drawn: f32,
}

pub(crate) struct Track {
    car: VehicleId,
    waypoints: Vec<Waypoint>,
    progress: Vec<Progress>,
}

/// The least that the drawing must trail at the end of a phase, to hold an even pace through the whole turn.
pub(super) fn ideal_lag(speed: Speed, when: impl Into<Beat>) -> f32 {
    let beat: Beat = when.into();
    let phases = beat.span.phases_a_turn();
    if phases == 1 {
        return 0.0;
    }
    let turn =
        std::iter::successors(Some(Beat::from(Tick(0)).next(phases > PHASES)), |beat| Some(beat.next(false)));
    let gains =
        turn.map(|each| chart::distance(speed, each).inches() - speed.inches_a_second() / phases as f32);
    let lead = |phase: u32| gains.clone().take(phase as usize).sum::<f32>();
    lead(beat.phase()) - (1..=phases).map(lead).fold(0.0, f32::min)
}

impl Track {
    pub(crate) fn new(car: VehicleId) -> Self {
        Self { car, waypoints: Vec::new(), progress: Vec::new() }
    }

    pub(crate) fn catch_up(&mut self, frames: &[Frame]) {
        for frame in &frames[self.progress.len()..] {
            self.add(frame);
        }
    }

    pub(crate) fn pose(&self, frames: &[Frame], playhead: &Playhead) -> Pose {
        self.pose_along(self.along(frames, playhead))
    }

    pub(crate) fn beyond(&self, frames: &[Frame], playhead: &Playhead) -> impl Iterator<Item = Vec2> {
        let along = self.along(frames, playhead);
        let next = self.waypoints.partition_point(|point| point.along <= along);
        self.waypoints[next..].iter().map(|point| point.pose.at)
    }

    /// The stretches of track in an area that left rubber, as far as the drawing has come: where the car's tail was, and how dark a mark it made.
    pub(super) fn scuffs(
        &self,
        frames: &[Frame],
        playhead: &Playhead,
        area: Rect,
    ) -> impl Iterator<Item = [(Pose, f32); 4]> {
        let now = self.along(frames, playhead);
        let passed = self.waypoints.windows(2).take_while(move |pair| pair[0].along < now);
        let marked = passed
            .filter(move |pair| pair[0].rubber + pair[1].rubber > 0.0 && area.contains(pair[0].pose.at));
        marked.map(move |pair| {
            let (from, to) = (&pair[0], &pair[1]);
            std::array::from_fn(|step| {
                let along = from.along.lerp(to.along, step as f32 / 3.0).min(now);
                (self.smoothed(along), from.rubber.lerp(to.rubber, step as f32 / 3.0))
            })
        })
    }

    /// The rules bend a path at points, and tires round them off. It looks only behind, since a mark must never move.
    fn smoothed(&self, along: f32) -> Pose {
        let [near, middle, far] = [0.0, 0.45, 0.9].map(|behind| self.pose_along(along - behind));
        let turn = middle.heading.to(near.heading) + middle.heading.to(far.heading);
        Pose::new((near.at + middle.at + far.at) / 3.0, middle.heading + turn.times(1.0 / 3.0))
    }

    fn add(&mut self, frame: &Frame) {
        let car = frame.car(self.car);
        let lag = ideal_lag(car.speed, frame.beat());
        let Some(&Progress { mut truth, drawn }) = self.progress.last() else {
            // A rolling start needs a little track behind the line.
            let behind = car
                .pose
                .after(Leg::along(car.pose.traveling(car.speed.is_reverse()).heading, -FARTHEST_BEHIND));
            let start = [(-FARTHEST_BEHIND, behind), (0.0, car.pose)];
            self.waypoints.extend(start.map(|(along, pose)| Waypoint {
                along,
                pose,
                sliding: false,
                rubber: 0.0,
                hitch: Degrees::ZERO,
            }));
            return self.progress.push(Progress { truth: 0.0, drawn: -lag });
        };
        let strides =
            car.path.iter().map(|stride| (stride.pose, stride.inches, stride.sliding, stride.hitch));
        let hitch = car.trailer.map(|trailer| trailer.pose.heading.to(car.pose.heading));
        for (pose, inches, sliding, hitch) in strides.chain([(car.pose, 0.0, false, hitch)]) {
            let Waypoint { pose: last, rubber, .. } = self.waypoints[self.waypoints.len() - 1];
            let turn = last.heading.to(pose.heading).abs();
            if pose != last {
                let length =
                    inches.max(if turn > Degrees(5.0) { TURNING_LENGTH } else { last.at.distance(pose.at) });
                truth += length.max(0.001);
                let rubber = match (rubber - length / RUBBER_LASTS).max(0.0) {
                    _ if car.airborne => 0.0,
                    _ if sliding => 1.0,
                    left if turn > SQUEAL && length >= 0.9 => left.max(0.75),
                    left if turn > SCUFF && length >= 0.9 => left.max(0.5),
                    left => left,
                };
                self.waypoints.push(Waypoint {
                    along: truth,
                    pose,
                    sliding,
                    rubber,
                    hitch: hitch.unwrap_or_default(),
                });
            }
        }

        let even = drawn + car.speed.inches_a_second() * frame.duration.0;
        let is_own = |event: &Event| match *event {
            Event::Collided { who: Who::Car(car), with, .. } => {
                car == self.car || with == Body::Car(self.car)
            }
            _ => false,
        };
        let wanted = match car.speed {
            _ if frame.span == Span::Turn || frame.events.iter().any(is_own) => truth,
            Speed::ZERO => drawn + CATCH_UP,
            _ => even.lerp(truth - lag, CATCH_UP),
        };
        self.progress
            .push(Progress { truth, drawn: wanted.max(drawn).max(truth - FARTHEST_BEHIND).min(truth) });
    }

    fn along(&self, frames: &[Frame], playhead: &Playhead) -> f32 {
        let index = playhead.index(frames);
        let (frame, end) = (&frames[index], self.progress[index]);
        let part = if frame.duration.0 > 0.0 {
            ((playhead.time - frame.start).0 / frame.duration.0).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let (amount, settled_at) = playhead.settled;
        let eased = amount * amount * (3.0 - 2.0 * amount);
        let settling = eased * (self.progress[settled_at].truth - self.progress[settled_at].drawn);
        (self.progress[index.saturating_sub(1)].drawn.lerp(end.drawn, part) + settling).min(end.truth)
    }

    pub(crate) fn hitch(&self, frames: &[Frame], playhead: &Playhead) -> Degrees {
        let (from, to, part) = self.between(self.along(frames, playhead));
        from.hitch + (to.hitch - from.hitch).times(part)
    }

    /// The waypoints on either side, and how far it is from the one to the other.
    fn between(&self, along: f32) -> (&Waypoint, &Waypoint, f32) {
        let next =
            self.waypoints.partition_point(|point| point.along < along).clamp(1, self.waypoints.len() - 1);
        let (from, to) = (&self.waypoints[next - 1], &self.waypoints[next]);
        (from, to, ((along - from.along) / (to.along - from.along)).clamp(0.0, 1.0))
    }

    fn pose_along(&self, along: f32) -> Pose {
        let (from, to, part) = self.between(along);
        let (chord, turn) = (to.pose.at - from.pose.at, from.pose.heading.to(to.pose.heading));
        // A steered car follows an arc, which bulges from its chord by an eighth of length times angle.
        let bulge = if to.sliding {
            0.0
        } else {
            turn.within(Degrees(45.0)).0.to_radians() * part * (1.0 - part) / 2.0
        };
        Pose::new(from.pose.at + chord * part - chord.perp() * bulge, from.pose.heading + turn.times(part))
    }
}
