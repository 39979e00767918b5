//! The one mover: sweeps a car along legs, and hands each contact to the collision rules.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec2;
use bevy::prelude::{Deref, DerefMut};

use super::gait::Slide;
use super::placement::Altitude;
use crate::arena::Contact;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Degrees, Difficulty, Leg, Pose, Quarters, Speed, Way, chart};
use crate::sim::collisions::rams::Aftermath;
use crate::sim::collisions::sweeps::along_surface;
use crate::sim::damage::Damage;
use crate::sim::{Body, Cause, Event, PersonId, Stride, VehicleId};

/// A leg that has met this many things is wedged, and ends there.
const MOST_CONTACTS: usize = 6;
/// How far a pushed car is twisted in a phase, and how near its center a push must pass not to (BAS-40).
const TWIST: Degrees = Degrees(15.0);
const DEAD_CENTER: f32 = 0.125;
const NEGLIGIBLE: f32 = 0.002;
/// CMP-47.
const SLICKS_SLIP: Difficulty = Difficulty(3);
/// A sweep can end a hair inside things. A car too tightly wedged to be nudged out covers less of its leg.
const BACKING_OFF: [f32; 7] = [1.0, 0.99, 0.97, 0.9, 0.75, 0.5, 0.0];

/// The move that is under way: one car's, through one phase.
#[derive(Resource)]
pub(crate) struct Move {
    pub id: VehicleId,
    pub car: Entity,
    /// Charted inches used so far.
    pub(super) used: f32,
    /// Charted inches in all; a collision can cut it short.
    allowance: f32,

    pub(super) wish: Option<OrderedManeuver>,
    /// The way that a roll which begins with this move turns the car.
    pub(super) roll_way: Option<Way>,

    /// The counters that the car has driven onto in this inch, by index.
    crossed: Vec<usize>,
    has_hit_debris: bool,
    /// The people on foot that it has met, and has yet to run down.
    struck: Vec<PersonId>,
    /// Inches covered since the last stride was noted.
    unnoted: f32,
    twisted: Vec<VehicleId>,
}

/// A maneuver that has been ordered.
pub(super) struct OrderedManeuver {
    pub maneuver: Maneuver,
    /// How many inches come before it.
    pub after: u8,
    /// As the move begins.
    pub difficulty: Difficulty,
}

/// What there is to spend.
pub(super) struct Inch {
    /// Less than an inch at the end of a move.
    pub length: Quarters,
    pub rest_of_move: Quarters,
    /// The maneuver that is due.
    pub wish: Option<OrderedManeuver>,
}

impl Default for Move {
    fn default() -> Self {
        Self::new(VehicleId(1), Entity::PLACEHOLDER, Quarters::ZERO)
    }
}

impl Move {
    pub(super) fn new(id: VehicleId, car: Entity, distance: Quarters) -> Self {
        Self {
            id,
            car,
            used: 0.0,
            allowance: distance.inches(),
            wish: None,
            roll_way: None,

            crossed: Vec::new(),
            has_hit_debris: false,
            struck: Vec::new(),
            unnoted: 0.0,
            twisted: Vec::new(),
        }
    }

    pub(super) fn left(&self) -> Quarters {
        Quarters(((self.allowance - self.used) * 4.0) as i32)
    }
}

#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct Mover<'w, 's> {
    #[deref]
    pub damage: Damage<'w, 's>,
    pub current: ResMut<'w, Move>,
}

impl Mover<'_, '_> {
    pub(super) fn id(&self) -> VehicleId {
        self.current.id
    }

    pub(super) fn pose(&self) -> Pose {
        self.places[self.id()].pose
    }

    pub(super) fn speed(&self) -> Speed {
        self.motions[self.id()].speed
    }

    /// Makes the next part of the move, which says how much of it that took, and deals with what it has met.
    pub(super) fn spend(&mut self, go: impl FnOnce(&mut Self, Inch) -> Quarters) {
        let (id, used, rest_of_move) = (self.id(), self.current.used, self.current.left());
        let (before, was_slipping, was_leaping) =
            (self.places[id], self.slicks_slip(id), self.gaits.of(id).leap.is_some());
        let wish = self.current.wish.take_if(|wish| f32::from(wish.after) <= used);
        let spent = go(self, Inch { length: rest_of_move.min(Quarters::INCH), rest_of_move, wish });
        self.current.used += spent.inches();
        if !was_leaping && before.height().is_zero() {
            self.take_any_ramp(before.pose.at);
        }
        self.mind_the_hitch(before);
        self.cross_the_ground(id, before);
        for counter in std::mem::take(&mut self.current.crossed) {
            self.damage.run_over(id, counter, &mut self.current.has_hit_debris);
        }
        for victim in std::mem::take(&mut self.current.struck) {
            self.knock_down(id, victim);
        }
        if !was_slipping && self.slicks_slip(id) {
            let strain = self.plain_strain(id, Cause::Slicks, SLICKS_SLIP);
            self.strain(id, strain);
        }
        self.forget_parted();
    }

    /// Follows legs that were laid out from the car's present pose, as far as the world allows.
    pub(super) fn follow(&mut self, legs: &[Leg]) {
        let (id, mut planned) = (self.id(), self.pose());
        // A vault can begin right under another flying car. With no room up there, it stays on the ground.
        if self.places[id].altitude == Altitude::Airborne && !self.make_room(id, Altitude::Airborne) {
            self.touch_down(id);
        }
        for &leg in legs {
            match leg {
                _ if self.speed().is_zero() => break,
                Leg::Slide(by) => self.slide(by),
                // A contact may have moved the car off its plan, and the pivot goes with it.
                Leg::Turn { about, angle } => self.turn(self.pose().point(planned.local(about)), angle),
            }
            planned = planned.after(leg);
        }
    }

    /// Spends an inch along a course, whichever way it points.
    pub(crate) fn drift_along(&mut self, course: Degrees) {
        self.spend(|mover, inch| {
            mover.follow(&[Leg::along(course, inch.length.inches())]);
            mover.note(true);
            inch.length
        });
    }

    pub(super) fn slide_and_turn(&mut self, course: Degrees, length: Quarters, angle: Degrees) {
        let slide = Leg::along(course, length.inches());
        self.follow(&[slide, Leg::Turn { about: self.pose().after(slide).at, angle }]);
        self.note(true);
    }

    /// Adds the car's present pose to its trail.
    pub(super) fn note(&mut self, sliding: bool) {
        let (id, inches) = (self.id(), std::mem::take(&mut self.current.unnoted));
        let stride = Stride::to(&self.places[id], inches, sliding);
        self.trails[id].0.push(stride);
    }

    pub(super) fn slow(&mut self, loss: Speed) {
        let (id, from, to) = (self.id(), self.speed(), self.speed().slowed_by(loss));
        if to != from {
            self.motions[id].speed = to;
            self.log.push(Event::Slowed { car: id, to });
        }
    }

    pub(super) fn stop(&mut self) {
        self.slow(self.speed().abs());
    }

    pub(super) fn set_slide(&mut self, slide: Slide) {
        self.damage.gaits.of_mut(self.current.id).slide = slide;
    }

    fn slide(&mut self, mut left: Vec2) {
        let mut used = self.current.used;
        for _ in 0..MOST_CONTACTS {
            if left.length() < NEGLIGIBLE {
                return;
            }
            let Some((other, Contact { fraction, normal })) = self.advance(Leg::Slide(left)) else { return };
            used += left.length() * fraction;
            let allowed = self.current.allowance;
            let aftermath = self.run_into(other, normal, Degrees::of(left));
            left *= 1.0 - fraction;
            if self.current.allowance < allowed {
                left = left.clamp_length_max((self.current.allowance - used).max(0.0));
            }
            left = match aftermath {
                Aftermath::Halt => return,
                Aftermath::Through => left,
                Aftermath::Along => along_surface(normal, left) * left.length(),
                Aftermath::Slip => left - normal * left.dot(normal).max(0.0),
                Aftermath::Push(pushed) => self.push(pushed, normal, left),
            };
        }
    }

    fn turn(&mut self, about: Vec2, angle: Degrees) {
        let (id, leg) = (self.id(), Leg::Turn { about, angle });
        let start = self.pose();
        let Some((other, contact)) = self.advance(leg) else { return };
        let (course, sliding) = (self.course(id), self.gaits.of(id).slide.course().is_some());
        match self.run_into(other, contact.normal, course) {
            Aftermath::Halt => {}
            Aftermath::Along if !sliding => {}
            _ => drop(self.place(id, start.after(leg))),
        }
    }

    /// Goes along `leg` as far as the first contact, which it returns.
    fn advance(&mut self, leg: Leg) -> Option<(Body, Contact)> {
        let id = self.id();
        let (is_open, start) = (self.has_open_road(id, leg), self.places[id]);
        let met = if is_open { None } else { self.first_contact(id, leg, None) };
        let leg = leg.part(met.map_or(1.0, |(_, contact)| contact.fraction));
        if start.altitude == Altitude::Ground {
            self.current.crossed.extend(self.damage.enter_counters(id, leg));
        }
        if start.altitude == Altitude::Ground && !self.crews.are_all_aboard() {
            let mut people = self.people_where(|person| start.footprint().sweep(leg, person).is_some());
            people.retain(|it| !self.current.struck.contains(it));
            self.current.struck.extend(people);
        }
        if let Leg::Slide(by) = leg {
            self.current.unnoted += by.length();
        }
        if is_open {
            self.places[id].pose = start.pose.after(leg);
            return None;
        } else if start.hitched().is_some() {
            self.scrape(start.pose.after(leg));
        }
        let covered = BACKING_OFF.into_iter().find(|&part| self.place(id, start.pose.after(leg.part(part))));
        // A trailer that is jammed holds its tractor.
        if covered.is_none_or(|part| part <= 0.5) && self.is_towing() {
            self.stop();
        }
        met
    }

    fn run_into(&mut self, other: Body, normal: Vec2, course: Degrees) -> Aftermath {
        self.note(false);
        let (id, before) = (self.id(), self.speed());
        let aftermath = self.collide(id, other, normal, course);
        if self.speed().abs() < before.abs() {
            let charted = chart::distance(self.speed(), self.beat()).inches();
            self.current.allowance = self.current.allowance.min(charted);
        }
        if self.speed().is_zero() { Aftermath::Halt } else { aftermath }
    }

    /// Shoves a car out of the way of the `left` that this one still has to go, and says what is left of it.
    fn push(&mut self, pushed: VehicleId, normal: Vec2, left: Vec2) -> Vec2 {
        let (id, depth) = (self.id(), left.dot(normal));
        if depth < NEGLIGIBLE {
            return left;
        }
        let theirs = self.footprint(Body::Car(pushed));
        let point = self.footprint(Body::Car(id)).touch_point(theirs, normal);
        let shove = normal * (depth + NEGLIGIBLE);
        // Nothing shoves a rig.
        if self.places[pushed].hitched().is_some() {
            self.stop();
            return Vec2::ZERO;
        }
        if let Some((blocker, Contact { fraction, normal: onward })) = self.shove_aside(pushed, shove, id) {
            self.advance(Leg::Slide(left * fraction));
            self.note(false);
            self.pin(id, (pushed, normal), (blocker, onward), Degrees::of(left));
            return Vec2::ZERO;
        }
        let met_more = self.advance(Leg::Slide(left));
        let leverage = (point - theirs.pose.at).perp_dot(normal);
        if leverage.abs() > DEAD_CENTER && !self.current.twisted.contains(&pushed) {
            self.current.twisted.push(pushed);
            let pose = self.places[pushed].pose;
            self.shift(pushed, Pose::new(pose.at, pose.heading + TWIST.times(leverage.signum())));
        }
        met_more.map_or(Vec2::ZERO, |(_, contact)| left * (1.0 - contact.fraction))
    }
}
