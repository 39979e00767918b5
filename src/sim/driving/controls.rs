//! What a car can do right now. The match, the pilot and the HUD all ask these same checks.

use bevy::math::Vec2;

use crate::garage::Perk;
use crate::rules::aero::Aero;
use crate::rules::chart::{self, PHASES};
use crate::rules::maneuver::{self, BEND_STEP, Maneuver};
use crate::rules::speed::{self, ChangeCost, Footing};
use crate::rules::{
    Beat, Build, Class, Degrees, Difficulty, Handling, Height, Leg, Lift, Pose, Quarters, RuleSet, Speed,
    Way, aircraft, build, control, hovercraft, rough,
};
use crate::sim::damage::engines::Performance;
use crate::sim::driving::Driving;
use crate::sim::driving::towing::JACKKNIFES_FROM;
use crate::sim::people::crew::{Action, Person};
use crate::sim::{Refusal, Stance, VehicleId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Controls {
    pub rules: RuleSet,
    pub beat: Beat,
    pub pose: Pose,
    pub build: Build,
    /// The pose of a trailer that it pulls.
    pub trailer: Option<Pose>,
    pub speed: Speed,
    /// From a craft's heading to its course.
    pub slip: Degrees,
    /// An aircraft's altitude, and the most that the map allows.
    pub height: Height,
    pub highest: Height,
    /// Whether its altitude is to change as this turn ends, and whether it has the power and the parts to go up.
    pub is_climbing: bool,
    pub can_climb: bool,
    pub stall: Option<Speed>,
    pub footing: Footing,
    pub is_off_road: bool,
    pub is_wading: bool,
    /// The banking, positive where the inside is to the left.
    pub lean: i32,
    pub status: Handling,
    pub ceiling: Handling,
    /// What the end of the turn will give back.
    pub recovery: Handling,
    pub top_speed: Speed,
    /// Why neither wheel nor pedals answer.
    pub dead: Option<Refusal>,
    pub speed_changed: bool,
    /// In this turn. For a hovercraft, how far its course has swung.
    pub steered: Degrees,
    at_turn_start: Speed,
    /// From a standstill; zero without power.
    acceleration: Speed,
    can_push: bool,
    has_fan: bool,
    aero: Aero,
    /// The way that the car last went, for as long as it may not go the other.
    committed: Speed,
    sliding: bool,
    stand_in: Option<Action>,
}

impl Driving<'_, '_> {
    pub(crate) fn controls(&self, id: VehicleId) -> Controls {
        Controls { ceiling: self.ceiling(id), recovery: self.recovery(id), ..self.controls_to_check(id) }
    }

    /// For checking an order, which never asks what grip will come back: `ceiling` and `recovery` are left at zero.
    pub(crate) fn controls_to_check(&self, id: VehicleId) -> Controls {
        let (design, place, motion, hull) =
            (self.design(id), &self.places[id], &self.motions[id], &self.hulls[id]);
        let (gait, driver) = (self.gaits.of(id), self.crews.at_wheel(id, self.now()));
        let dead = match gait.stance() {
            _ if self.records.is_out(id) => Some(Refusal::KnockedOut),
            _ if place.is_away() => Some(Refusal::OutOfPlay),
            Stance::Spinning | Stance::Rolling | Stance::Vaulting | Stance::Falling => {
                Some(Refusal::OutOfControl)
            }
            _ if gait.leap.is_some() => Some(Refusal::InTheAir),

            _ if driver.is_none() && self.crews.in_seat(id, 0).is_some_and(Person::is_desolid) => {
                Some(Refusal::Desolid)
            }
            _ if driver.is_none() => Some(Refusal::NoDriver),
            _ if self.now() < motion.starts_at => Some(Refusal::Starting),
            _ if !hull.is_upright() => Some(Refusal::Overturned),
            _ if self.is_grounded(id) => Some(Refusal::Grounded),
            _ if hull.is_crippled(design) => Some(Refusal::NoTires),
            _ if place.build.class == Class::Helicopter && !self.is_in_flight(id) => Some(Refusal::Landed),
            Stance::Stunting => Some(Refusal::Sliding),
            Stance::Driving | Stance::Skidding => None,
        };
        let Performance { acceleration, top_speed, can_push } = self.performance(id);
        Controls {
            rules: design.build.class.driving_rules(self.stage.rules),
            beat: self.beat(),
            pose: place.pose,
            build: place.build,
            trailer: place.hitched().map(|trailer| trailer.pose),
            speed: motion.speed,
            slip: self.slip(id),
            height: place.height(),
            highest: aircraft::ceiling(self.stage.arena.size()),
            is_climbing: gait.climb.is_some(),
            can_climb: place.build.class.is_an_aircraft() && !self.is_gliding(id) && hull.has_lift(design),
            stall: design.drive.stall,
            has_fan: place.build.class == Class::Hovercraft && !hull.has_lost_its_fan(design),
            footing: Footing {
                surface: self.traction(id),
                treads: design.treads(),
                hd_brakes: design.hd_brakes,
                antilock: design.has(Perk::AntilockBrakes),
            },
            is_off_road: self.is_off_road(id),
            is_wading: self.depth_under(id).is_some(),
            lean: self.stage.arena.lean(place.pose.traveling(motion.speed.is_reverse())),
            status: self.grips[id].status,
            ceiling: Handling(0),
            recovery: Handling(0),
            top_speed,
            dead,
            speed_changed: motion.changed_this_turn,
            steered: motion.steered_this_turn,
            at_turn_start: motion.at_turn_start,
            acceleration,
            can_push,
            aero: hull.aero(design, self.stage.rules),
            committed: match motion.speed {
                Speed::ZERO if motion.phases_at_rest >= PHASES => Speed::ZERO,
                Speed::ZERO => motion.last_moving,
                moving => moving,
            },
            sliding: gait.is_upset(),
            stand_in: driver.filter(|&(seat, _)| seat > 0).map(|(_, person)| person.action),
        }
    }
}

impl Controls {
    pub(crate) fn lift(&self) -> Lift {
        Lift::of(self.build.class, self.height, self.speed)
    }

    /// The speed at which it reads the Control Table.
    pub(crate) fn control_speed(&self) -> Speed {
        self.lift().control_speed(self.speed)
    }

    /// Whether it is a hovercraft that slides too wide for any thrust (AIR-28).
    pub(crate) fn is_broadside(&self) -> bool {
        self.build.class == Class::Hovercraft && hovercraft::is_broadside(self.slip)
    }

    /// The most that the car can gain in one change from its present speed.
    pub(crate) fn acceleration(&self) -> Speed {
        match self.is_pushing() {
            true => Speed::STEP,
            false => speed::acceleration_at(self.rules, self.acceleration, self.top_speed, self.speed),
        }
    }

    /// The highest speed that can be asked for: past top speed, once a plant that can be pushed is there (COR-50).
    pub(crate) fn speed_limit(&self) -> Speed {
        if self.is_pushing() { (self.speed + Speed::mph(20)).min(Speed::FASTEST) } else { self.top_speed }
    }

    fn is_pushing(&self) -> bool {
        self.can_push && self.speed >= self.top_speed
    }

    pub(crate) fn reverse_top_speed(&self) -> Speed {
        speed::reverse_top_speed(self.build.class, self.top_speed)
    }

    /// Whether speed may change to `to`, and at what cost (CMP-08, BAS-17).
    pub(crate) fn speed_change(&self, to: Speed) -> Result<ChangeCost, Refusal> {
        self.dead.map_or(Ok(()), Err)?;
        if self.speed_changed {
            return Err(Refusal::SpeedAlreadyChanged);
        }
        if to.steps() * self.committed.steps() < 0 {
            return Err(Refusal::MustRest);
        }
        let (amount, braking) = ((to - self.speed).abs(), to.abs() < self.speed.abs());
        if !braking {
            let top = if to.is_reverse() { self.reverse_top_speed() } else { self.speed_limit() };
            if self.acceleration.is_zero() {
                return Err(Refusal::NoPower);
            } else if self.is_broadside() {
                return Err(Refusal::Broadside);
            } else if to.abs() > top {
                return Err(Refusal::AboveTopSpeed(top));
            } else if amount > self.acceleration() {
                return Err(Refusal::TooMuchAcceleration(self.acceleration()));
            }
        }
        let cost = match self.lift() {
            Lift::Wheels => speed::change_cost(self.rules, amount, braking, self.footing),
            Lift::Cushion if braking => hovercraft::braking_cost(amount, self.slip, self.acceleration),
            _ => (!braking || amount <= aircraft::MOST_BRAKING).then(ChangeCost::default),
        };
        cost.ok_or(Refusal::TooSudden)
    }

    /// Whether the maneuver may be made `after` so many inches of this phase, and its final difficulty.
    pub(crate) fn maneuver(&self, maneuver: Maneuver, after: u8) -> Result<Difficulty, Refusal> {
        self.dead.map_or(Ok(()), Err)?;
        if !maneuver.is_well_formed() {
            return Err(Refusal::NoSuchManeuver);
        }
        let plain =
            self.lift().difficulty(maneuver, self.speed).filter(|_| self.build.class.can_make(maneuver));
        let plain = plain.ok_or(Refusal::NotThisVehicle)?;
        if self.sliding {
            return Err(Refusal::Sliding);
        } else if self.stand_in == Some(Action::Spent) {
            return Err(Refusal::StandInFired);
        }
        let stand_in = if self.stand_in.is_some() { 2 } else { 0 };
        if let Maneuver::Yaw { .. } = maneuver {
            return Ok(
                (plain + Difficulty(stand_in) - self.aero.easing(self.rules, self.speed)).max(Difficulty(0))
            );
        }
        self.has_room_for(maneuver, after)?;
        if maneuver::hardest_allowed(self.rules, self.speed).is_some_and(|hardest| plain > hardest) {
            return Err(Refusal::TooFast);
        } else if self.is_wading && plain > rough::HARDEST_IN_WATER {
            return Err(Refusal::Wading);
        }
        if self.steering_left().is_some_and(|left| maneuver.turn().abs().rounded() > left) {
            return Err(Refusal::SteeredEnough);
        }
        if self.speed.abs() < JACKKNIFES_FROM && self.would_fold(maneuver) {
            return Err(Refusal::HitchAngle);
        }
        let extra = i32::from(self.speed.is_reverse()) + stand_in;
        let rough = rough::banking(if self.height.is_zero() { self.lean } else { 0 }, maneuver)
            + if self.is_off_road { rough::HARDER_MANEUVERS } else { Difficulty(0) };
        let eased =
            (plain + Difficulty(extra) + rough - self.aero.easing(self.rules, self.speed)).max(Difficulty(0));
        Ok(self.footing.treads.raise(self.rules, self.footing.surface, eased))
    }

    /// Whether it would take a rig's hitch past a right angle (BAS-110).
    fn would_fold(&self, maneuver: Maneuver) -> bool {
        self.trailer.is_some_and(|trailer| {
            let inch = chart::distance(self.speed, self.beat).min(Quarters::INCH);
            let legs = maneuver.legs(self.pose.traveling(self.speed.is_reverse()), self.build.half().x, inch);
            let follow = |(tractor, trailer): (Pose, Pose), leg| {
                (tractor.after(leg), self.build.tow(trailer, tractor.after(leg)))
            };
            let (tractor, towed) = legs.into_iter().fold((self.pose, trailer), follow);
            build::folds(trailer.heading.to(self.pose.heading), towed.heading.to(tractor.heading))
        })
    }

    /// Whether this phase's move is one in which the driver could steer.
    pub(crate) fn is_steering_move(&self) -> bool {
        self.dead.is_none()
            && !self.sliding
            && (self.lift().yaws() || chart::can_steer(self.speed, self.beat))
    }

    /// How many of those a turn has at this speed.
    pub(crate) fn steering_moves(&self) -> u32 {
        if self.lift().yaws() { PHASES } else { chart::steering_moves(self.speed) }
    }

    /// The sharpest bend or pivot that is legal now; zero if there is none.
    pub(crate) fn sharpest_turn(&self) -> Degrees {
        let hardest = maneuver::hardest_allowed(self.rules, self.speed).map_or(6, |hardest| hardest.0);
        let sharpest =
            BEND_STEP.times(hardest as f32).min(self.steering_left().unwrap_or(Degrees::RIGHT_ANGLE));
        let lesser =
            (1..hardest).rev().map(|steps| BEND_STEP.times(steps as f32)).filter(|&turn| turn < sharpest);
        let is_legal = |&turn: &Degrees| {
            Way::BOTH.into_iter().any(|way| self.maneuver(self.turn_by(way.turn(turn)), 0).is_ok())
        };
        [sharpest].into_iter().chain(lesser).find(is_legal).unwrap_or_default()
    }

    /// The cheapest way to turn at this speed: a yaw, a pivot at a crawl, and otherwise a bend.
    pub(crate) fn turn_by(&self, angle: Degrees) -> Maneuver {
        let pivots = self.speed.abs() <= Speed::mph(5) && self.lift() == Lift::Wheels;
        if pivots { Maneuver::pivot(angle) } else { self.lift().turn(angle) }
    }

    /// How much more the car can take before it needs a control roll.
    pub(crate) fn spare_grip(&self) -> Difficulty {
        Difficulty((self.status - control::lowest_safe(self.control_speed())).0)
    }

    /// The controls as they will be once a legal change to `to` has been made, with control kept.
    pub(crate) fn after_speed_change(&self, to: Speed) -> Self {
        let cost = self.speed_change(to).unwrap_or_default().difficulty;
        Self { speed: to, speed_changed: true, status: control::drained(self.status, cost), ..*self }
    }

    /// The controls at another speed, with the grip that downforce gives there.
    pub(crate) fn at_speed(&self, speed: Speed) -> Self {
        let gain = self.aero.handling(self.rules, speed) - self.aero.handling(self.rules, self.speed);
        Self {
            speed,
            ceiling: self.ceiling + gain,
            recovery: (self.recovery + gain).max(Handling(1)),
            ..*self
        }
    }

    /// The controls of the next phase, after a move on open road with control kept.
    pub(crate) fn after_move(&self, maneuver: Option<Maneuver>) -> Self {
        let (mut next, legal) = (*self, maneuver.and_then(|it| Some((it, self.maneuver(it, 0).ok()?))));
        next.status = legal.map_or(self.status, |it| control::drained(self.status, it.1));
        next.make_move(legal.map(|it| it.0), self.pose.heading.direction());
        if self.beat.ends_turn() {
            next.end_turn();
        }
        Self { beat: self.beat.next(self.beat.span.phases_a_turn() > PHASES), ..next }
    }

    /// Only the travel of such a move, with a maneuver that is legal. It takes and returns the direction of the
    /// heading, which a search cannot afford to work out twice.
    pub(crate) fn make_move(&mut self, maneuver: Option<Maneuver>, mut facing: Vec2) -> Vec2 {
        let mut left = chart::distance(self.speed, self.beat);
        if self.lift().yaws() {
            return self.hover_on(left, maneuver.map_or(Degrees::ZERO, Maneuver::turn));
        }
        if let Some(maneuver) = maneuver {
            let (inch, travel) = (left.min(Quarters::INCH), self.pose.traveling(self.speed.is_reverse()));
            let legs = match self.height {
                Height::ZERO => maneuver.legs(travel, self.build.half().x, inch),
                _ => maneuver.legs_in_flight(travel, inch),
            };
            self.pose = legs.into_iter().fold(self.pose, Pose::after);
            (self.steered, facing) = (self.steered + maneuver.turn().abs(), self.pose.heading.direction());
            left -= inch;
        }
        let onward = if self.speed.is_reverse() { -facing } else { facing };
        self.pose = self.pose.after(Leg::Slide(onward * left.inches()));
        self.trailer = self.trailer.map(|trailer| self.build.tow(trailer, self.pose));
        (self.sliding, self.dead) = (false, None);
        facing
    }

    /// AIR-22, AIR-27.
    fn hover_on(&mut self, distance: Quarters, yaw: Degrees) -> Vec2 {
        let at = self.pose.after(Leg::along(self.pose.heading + self.slip, distance.inches())).at;
        if distance > Quarters::ZERO && self.has_fan {
            let swing = hovercraft::swing(self.slip, self.speed, self.steered);
            (self.slip, self.steered) = (self.slip + swing, self.steered + swing.abs());
        }
        self.slip = match self.lift() {
            _ if self.speed.is_zero() => Degrees::ZERO,
            Lift::Cushion => yaw.to(self.slip),
            _ => self.slip,
        };
        (self.pose, self.sliding, self.dead) = (Pose::new(at, self.pose.heading + yaw), false, None);
        self.pose.heading.direction()
    }

    pub(crate) fn end_turn(&mut self) {
        if self.is_broadside() {
            self.speed = self.speed.slowed_by(hovercraft::DRAG);
        }
        self.status = (self.status + self.recovery).min(self.ceiling);
        (self.steered, self.speed_changed) = (Degrees::ZERO, false);
    }

    fn steering_left(&self) -> Option<Degrees> {
        let in_the_air = (self.lift() == Lift::Wings).then_some(Degrees::RIGHT_ANGLE);
        maneuver::steering_limit(self.rules).or(in_the_air).map(|limit| (limit - self.steered).rounded())
    }

    /// BAS-05, BAS-14 to BAS-16.
    fn has_room_for(&self, maneuver: Maneuver, after: u8) -> Result<(), Refusal> {
        let left = chart::distance(self.speed, self.beat) - Quarters(Quarters::INCH.0 * i32::from(after));
        let stunt_speeds = Speed::mph(20)..=Speed::mph(35);
        match maneuver {
            Maneuver::Pivot { .. } if self.speed.abs() > Speed::mph(5) => Err(Refusal::PivotSpeed),
            Maneuver::Bootlegger { .. } | Maneuver::TStop { .. }
                if !stunt_speeds.contains(&self.at_turn_start.abs()) =>
            {
                Err(Refusal::StuntSpeed)
            }
            Maneuver::Pivot { .. } | Maneuver::Bend { .. }
                if left > Quarters::ZERO && self.speed.abs() < Speed::mph(10) =>
            {
                Ok(())
            }
            _ if left < Quarters::INCH => Err(Refusal::NoMove),
            _ => Ok(()),
        }
    }
}
