//! How another car may drive while a sketch goes on: after its prey, as far as its grip allows.

use bevy::math::{Vec2, vec2};

use super::damage_estimates::SketchedCar;
use super::map::Map;
use crate::rules::maneuver::{self, BEND_STEP};
use crate::rules::{Difficulty, Speed, Tick, chart, control};
use crate::sim::{Controls, Gait, Stance};

/// Bends of no to three steps of 15°, as rotations.
const BENDS: [Vec2; 4] =
    [Vec2::X, vec2(0.965_926, 0.258_819), vec2(0.866_025, 0.5), Vec2::splat(0.707_106_77)];
/// The cosine of an error that is not worth a bend.
const NEAR_ENOUGH: f32 = 0.99;
/// They steer for where their prey will be in so many seconds.
const AIMING_LEAD: f32 = 0.3;
const RAMMERS_LEAD: f32 = 0.5;
const RAMMING_SPEED: Speed = Speed::mph(50);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intent {
    HoldCourse,
    Aim,
    Ram,
}

#[derive(Clone, Copy)]
pub(super) struct Pursuer {
    pub car: SketchedCar,
    intent: Intent,
    /// The way that it slides, whichever way it points, and for how many more phases.
    slide: Option<(Vec2, u32)>,
    /// In steps of a bend: what it can take without a control roll, the most that this can be, and what a turn gives back.
    spare: i32,
    most_spare: i32,
    recovery: i32,
    /// Likewise: what it may still steer in this turn, and in a whole one.
    steering_left: i32,
    steering: i32,
    /// What the ground adds to each bend.
    slip: i32,
    acceleration: Speed,
    flies: bool,
}

impl Pursuer {
    /// Something that goes on as it is.
    pub(super) fn adrift(car: SketchedCar) -> Self {
        Self {
            car,
            intent: Intent::HoldCourse,
            slide: None,
            spare: 0,
            most_spare: 0,
            recovery: 0,
            steering_left: 0,
            steering: 0,
            slip: 0,
            acceleration: Speed::ZERO,
            flies: false,
        }
    }

    pub(super) fn aiming(controls: &Controls) -> Self {
        let Controls { pose, speed, .. } = *controls;
        let steering = maneuver::steering_limit(controls.rules).map_or(15, |it| (it.0 / BEND_STEP.0) as i32);
        Self {
            car: SketchedCar { at: pose.at, facing: pose.heading.direction(), speed },
            intent: Intent::Aim,
            slide: None,
            spare: controls.spare_grip().0,
            most_spare: (controls.ceiling - control::lowest_safe(controls.control_speed())).0,
            recovery: controls.recovery.0,
            steering_left: steering - (controls.steered.0 / BEND_STEP.0) as i32,
            steering,
            slip: controls.footing.surface.raise(Difficulty(1)).0 - 1 + i32::from(controls.is_off_road),
            acceleration: controls.acceleration(),
            flies: controls.lift().is_in_flight(),
        }
    }

    /// A skid is over after a move, and anything worse outlasts a sketch.
    pub(super) fn sliding(self, gait: Gait) -> Self {
        let course = gait.slide.course().or(gait.looming.map(|it| it.course));
        let phases = if gait.stance() <= Stance::Skidding { 1 } else { u32::MAX };
        Self { slide: course.map(|it| (it.direction(), phases)), ..self }
    }

    pub(super) fn is_hunting(self) -> bool {
        self.intent != Intent::HoldCourse
    }

    pub(super) fn meaning_to(self, intent: Intent) -> Self {
        Self { intent, ..self }
    }

    /// Plays one phase.
    pub(super) fn pursue(&mut self, prey: SketchedCar, tick: Tick, map: &Map) {
        let SketchedCar { at, facing, speed } = self.car;
        let slide = self.slide.take();
        self.slide = slide.filter(|it| it.1 > 1).map(|(course, phases)| (course, phases - 1));
        let course = slide.map_or(if speed.is_reverse() { -facing } else { facing }, |it| it.0);
        let ahead = at + course * chart::distance(speed, tick).inches();
        if self.flies || map.clearance(ahead + course * 0.5) > 0.0 {
            self.car.at = ahead;
        }
        if self.is_hunting() && slide.is_none() && chart::can_steer(speed, tick) {
            let lead = if self.intent == Intent::Ram { RAMMERS_LEAD } else { AIMING_LEAD };
            self.steer_for(prey.at + prey.facing * prey.speed.inches_a_second() * lead);
        }
        if tick.ends_turn() {
            (self.spare, self.steering_left) =
                ((self.spare + self.recovery).min(self.most_spare), self.steering);
            if self.intent == Intent::Ram && speed < RAMMING_SPEED {
                self.car.speed = (speed + self.acceleration).min(RAMMING_SPEED);
            }
        }
    }

    fn steer_for(&mut self, goal: Vec2) {
        let facing = self.car.facing;
        let wanted = (goal - self.car.at).normalize_or(facing);
        let (cosine, most) = (facing.dot(wanted), (self.spare - self.slip).min(self.steering_left).min(3));
        if cosine >= NEAR_ENOUGH || most <= 0 {
            return;
        }
        let enough = (1..=most).find(|&steps| cosine >= BENDS[steps as usize].x);
        self.car.facing = match enough {
            Some(_) => wanted,
            None => facing.rotate(BENDS[most as usize] * vec2(1.0, facing.perp_dot(wanted).signum())),
        };
        let steps = enough.unwrap_or(most);
        (self.spare, self.steering_left) = (self.spare - steps - self.slip, self.steering_left - steps);
    }
}
