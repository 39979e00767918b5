//! The inches that a driver has in hand: straight on, a maneuver, a bootlegger or a T-stop (BAS-14, BAS-15, CMP-07).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Driving;
use super::gait::Slide;
use super::grip::Strain;
use super::hovercraft::is_a_yaw;
use super::jumps::Grounded;
use super::mover::{Inch, Mover, OrderedManeuver};
use crate::rules::crash::{Shaken, Table};
use crate::rules::maneuver::{self, Maneuver};
use crate::rules::{DamageDice, Degrees, Leg, Quarters, Speed, Way};
use crate::sim::people::crew::{Action, Person};
use crate::sim::state::orders::Orders;
use crate::sim::{Cause, Command, Event, Refusal, VehicleId};

/// A T-stop sheds this much for each quarter inch, and wears the tires for each full 20 mph (BAS-15).
const T_STOP_RATE: Speed = Speed::mph(5);
const T_STOP_WEAR: Speed = Speed::mph(20);
const ONE_POINT: DamageDice = DamageDice::new(0, 1);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub(crate) struct TStopping {
    pub course: Degrees,
    /// The speed lost since the tires were last worn.
    pub shed: Speed,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub(crate) struct Bootlegging {
    pub course: Degrees,
    pub way: Way,
}

pub(super) fn t_stop(stops: Grounded<TStopping>, mut mover: Mover) {
    let Ok(&stop) = stops.get(mover.current.car) else { return };
    mover.spend(|mover, inch| {
        mover.slide_sideways(stop, inch.length);
        inch.length
    });
}

/// Its second half takes the whole of the next move.
pub(super) fn finish_bootlegger(bootleggers: Grounded<Bootlegging>, mut mover: Mover) {
    let Ok(&Bootlegging { course, way }) = bootleggers.get(mover.current.car) else { return };
    mover.spend(|mover, inch| {
        if mover.current.used == 0.0 {
            mover.follow(&maneuver::bootlegger_finish(mover.pose().at, course, way));
            mover.note(true);
            mover.stop();
            // Over at once, so that the crew can aim again in this phase's fire.
            mover.set_slide(Slide::None);
        }
        inch.rest_of_move
    });
}

impl Driving<'_, '_> {
    /// Steering is all that someone who has taken the wheel can do in that turn (BAS-63).
    pub(super) fn take_a_stand_in_s_action(&mut self, id: VehicleId) {
        if let Some((1.., &Person { id: stand_in, .. })) = self.crews.at_wheel(id, self.now()) {
            self.crews.get_mut(stand_in).action = Action::Steering;
        }
    }
}

impl Mover<'_, '_> {
    /// The first legal one waits for its inch. A craft's yaws come later.
    pub(super) fn take_orders(&mut self, orders: &Orders) {
        let id = self.id();
        let has_wheels = self.places[id].build.class.has_wheels();
        for command in orders.to(id).filter(|&it| has_wheels || !is_a_yaw(it)) {
            let Command::Maneuver { maneuver, after } = command else { continue };
            match self.controls_to_check(id).maneuver(maneuver, after) {
                Ok(_) if self.current.wish.is_some() => self.log.refuse(id, Refusal::OneManeuver),
                Ok(difficulty) => self.current.wish = Some(OrderedManeuver { maneuver, after, difficulty }),
                Err(reason) => self.log.refuse(id, reason),
            }
        }
    }

    pub(super) fn drive_an_inch(&mut self) {
        self.spend(|mover, Inch { length, wish, .. }| {
            match wish {
                Some(wish) => mover.maneuver(wish, length),
                None => mover.go_straight(length),
            }
            length
        });
    }

    fn go_straight(&mut self, length: Quarters) {
        let leg = Leg::along(self.travel_pose(self.id()).heading, length.inches());
        if !self.balks_at(leg) {
            self.follow(&[leg]);
            self.note(false);
        }
    }

    /// The maneuver is carried out first, and checked afterwards.
    fn maneuver(
        &mut self,
        OrderedManeuver { maneuver, after, difficulty }: OrderedManeuver,
        length: Quarters,
    ) {
        let id = self.id();
        // Earlier inches may have changed the surface or cost control. Without any, nothing has happened since the order
        // was taken, for it would have been refused with a crash looming.
        let check =
            if after == 0 { Ok(difficulty) } else { self.controls_to_check(id).maneuver(maneuver, after) };
        let difficulty = match check {
            Ok(difficulty) => difficulty,
            Err(reason) => {
                self.log.refuse(id, reason);
                return self.go_straight(length);
            }
        };
        let (travel, turn) = (self.travel_pose(id), maneuver.turn());
        let (course, nose) = (travel.heading, self.places[id].build.half().x);
        let mut strain =
            Strain { table: Table::Crash, turn, ..self.plain_strain(id, Cause::Maneuver, difficulty) };
        self.log.push(Event::Maneuvered { car: id, maneuver });
        self.motions[id].steered_this_turn += turn.abs();
        // Even a maneuver that costs no grip works the tires.
        self.grips[id].strained_at = self.grips[id].strained_at.max(strain.speed);
        self.take_a_stand_in_s_action(id);

        match maneuver {
            Maneuver::Bootlegger { way } => {
                self.set_slide(Slide::Bootlegger(Bootlegging { course, way }));
                self.follow(&maneuver.legs(travel, nose, length));
                self.note(true);
                self.wear_tires(id, ONE_POINT, |_| true);
            }
            Maneuver::TStop { .. } => {
                let stop = TStopping { course, shed: Speed::ZERO };
                strain.crash_bonus = (strain.speed.tens() + 1) / 2;
                self.shake(id, Shaken::Barred);
                self.set_slide(Slide::TStop(stop));
                // Only the turn: a slow car stops short of the inch, which the slide allows for.
                self.follow(&maneuver.legs(travel, nose, Quarters::ZERO));
                self.slide_sideways(stop, length);
            }
            _ if self.is_in_flight(id) => {
                self.follow(&maneuver.legs_in_flight(travel, length));
                self.note(false);
            }
            _ => {
                self.follow(&maneuver.legs(travel, nose, length));
                self.note(false);
            }
        }

        match (self.strain(id, strain), maneuver) {
            (false, _) if !self.is_in_flight(id) => self.set_slide(Slide::None),
            (true, Maneuver::Bend { skid, .. } | Maneuver::Swerve { skid, .. }) if skid > Quarters::ZERO => {
                self.skid_on_purpose(skid, course, turn);
            }
            _ => {}
        }
    }

    fn slide_sideways(&mut self, stop: TStopping, length: Quarters) {
        let (id, to_standstill) = (self.id(), self.speed().abs().as_mph() / T_STOP_RATE.as_mph() / 4.0);
        self.follow(&[Leg::along(stop.course, length.inches().min(to_standstill))]);
        self.note(true);
        let loss = Speed::from_steps(T_STOP_RATE.steps() * length.0).min(self.speed().abs());
        let mut shed = stop.shed + loss;
        self.slow(loss);
        if shed >= T_STOP_WEAR {
            shed -= T_STOP_WEAR;
            self.wear_tires(id, ONE_POINT, |_| true);
        }
        if let Slide::TStop(stop) = &mut self.gaits.of_mut(id).slide {
            stop.shed = shed;
        }
    }
}
