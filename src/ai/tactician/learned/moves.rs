//! What a driver can do in one phase with the wheel, the pedals and the trigger, and the orders that it comes to.

use std::ops::Range;

use super::super::ideas::{Pedals, Wheel};
use super::super::plan::Step;
use super::super::{devices, flying, powers, shooting};
use super::Fleet;
use crate::ai::Pilot;
use crate::ai::speed::change_toward;
use crate::garage::PartId;
use crate::rules::chart::PHASES;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Face, Speed, Way};
use crate::sim::{Command, Controls, Order, PlayerId, Snapshot, Steering, VehicleId};

/// In steps of 15° toward the target's side. After these come a drift to that side, and one to the other.
const TURNS: [i8; 11] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6];
/// In mph. Slowing from a standstill is reversing.
const SPEED_CHANGES: [i32; 6] = [0, 5, 20, -5, -10, -20];
const FASTEST: Speed = Speed::mph(70);
const FASTEST_BACKWARD: Speed = Speed::mph(15);
/// The least chance that it takes at the car, and at its nearest tire.
const TRIGGERS: [(f32, Option<f32>); 4] = [(0.08, None), (0.27, None), (0.58, None), (0.58, Some(0.16))];
/// In a knockout, the least chance that it takes while it has fewer shots than seconds left. The first is for the
/// network that is shown its ammunition, and that would lose short fights by waiting.
const WORTH_A_WATCHED_SHOT: f32 = 0.16;
const WORTH_A_SCARCE_SHOT: f32 = 0.41;
/// The same where hard armor would stop its usual shot. Or where all its shots would deal under three times the
/// rival's thinnest side, so that damage dealt is likely to decide, while it has two seconds for each.
const WORTH_A_COUNTED_SHOT: f32 = 0.72;
/// More than any chance.
const NEVER: f32 = 2.0;
/// No shot is worth offering from farther, in inches.
const LONGEST_SHOT: f32 = 24.0;

pub(crate) const WHEEL: usize = 0;
pub(crate) const PEDALS: usize = 1;
pub(crate) const TRIGGER: usize = 2;
/// For each of those three, which of the network's outputs rate its choices.
pub(crate) const CONTROLS: [Range<usize>; 3] = {
    let wheel = TURNS.len() + 2;
    let pedals = wheel + SPEED_CHANGES.len();
    [0..wheel, wheel..pedals, pedals..pedals + TRIGGERS.len()]
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    /// One for each of [`CONTROLS`], counted from its first.
    pub choices: [usize; 3],
    /// The side that the target is on.
    pub toward: Way,
    pub target: PlayerId,
}

impl Move {
    /// The speed to change to, and as much of the maneuver as is legal at that speed.
    pub(crate) fn driving(self, controls: &Controls) -> (Speed, Option<Maneuver>) {
        let (speed, step) = self.unless(Pedals::Instinct, Wheel::Instinct, controls);
        (speed, step.maneuver)
    }

    /// The same, unless an idea has its own wishes.
    pub(super) fn unless(self, pedals: Pedals, wheel: Wheel, controls: &Controls) -> (Speed, Step) {
        let speed = match pedals {
            Pedals::To(wanted) => change_toward(controls, wanted).ok().flatten().unwrap_or(controls.speed),
            _ => self.speed(controls),
        };
        let controls = if speed == controls.speed { *controls } else { controls.after_speed_change(speed) };
        let wheel = if wheel == Wheel::Instinct { self.wheel() } else { wheel };
        (
            speed,
            Step { steers: controls.is_steering_move(), maneuver: wheel.plain_maneuver(&controls), at: None },
        )
    }

    pub(super) fn wheel(self) -> Wheel {
        let side = self.toward.sign() as i8;
        match TURNS.get(self.choices[WHEEL]) {
            Some(0) => Wheel::Straight,
            Some(steps) => Wheel::Turn(steps * side),
            None => Wheel::Drift(if self.choices[WHEEL] == TURNS.len() { side } else { -side }),
        }
    }

    fn speed(self, controls: &Controls) -> Speed {
        let most = FASTEST.min(controls.top_speed).max(controls.speed);
        let least = (-FASTEST_BACKWARD.min(controls.reverse_top_speed())).min(controls.speed);
        let wanted = (controls.speed + Speed::mph(SPEED_CHANGES[self.choices[PEDALS]])).clamp(least, most);
        change_toward(controls, wanted).ok().flatten().unwrap_or(controls.speed)
    }

    /// For each of [`CONTROLS`], whether its choice could make any difference.
    #[cfg(feature = "train")]
    pub(crate) fn matters(self, seen: &Snapshot, car: VehicleId) -> [bool; 3] {
        let controls = seen.controls(car);
        [
            controls.after_speed_change(self.speed(&controls)).is_steering_move(),
            controls.dead.is_none() && !controls.speed_changed,
            self.may_fire(seen, car),
        ]
    }

    fn may_fire(self, seen: &Snapshot, car: VehicleId) -> bool {
        seen.has_action(car)
            && !seen.is_guiding(car)
            && !seen.gates().is_some_and(|it| it.is_the_first())
            && seen.pose(self.target).at.distance(seen.car(car).place.pose.at) < LONGEST_SHOT
    }

    pub(crate) fn shots(self, seen: &Snapshot, pilot: &Pilot, car: VehicleId) -> Vec<Order> {
        let (at_the_car, at_a_tire) = TRIGGERS[self.choices[TRIGGER]];
        if !self.may_fire(seen, car) {
            return Vec::new();
        }
        // Training hardly looks as far ahead as a knockout's time limit, where the damage that each shot did decides.
        let seconds_left = seen.setup.last_phase.0.saturating_sub(seen.tick().0) / PHASES;
        let is_sparing = |weapon: PartId| {
            let shots = seen.car(car).arsenal.guns[weapon.0].shots;
            seen.gates().is_none() && shots.is_some_and(|it| it < seconds_left)
        };
        let bounces = |weapon: PartId| {
            let (weapon, rival) = (&seen.setup.vehicle(car).weapons[weapon.0], seen.car_of(self.target));
            rival.is_some_and(|it| shooting::bounces(seen, car, weapon, it.id))
        };
        let counts_its_hits = |weapon: PartId| {
            let shots = seen.car(car).arsenal.guns[weapon.0].shots.unwrap_or(0);
            let magazine = shots as f32 * seen.setup.vehicle(car).weapons[weapon.0].damage.typical();
            let outlasts_it = |rival: VehicleId, side: Face| {
                let layers = seen.car(rival).hull.layers(seen.setup.vehicle(rival), side);
                magazine < 3.0 * layers.map(|it| it.left.0).sum::<i32>() as f32
            };
            let rival = seen.car_of(self.target);
            seconds_left > 2 * shots
                && rival.is_some_and(|it| Face::SIDES.into_iter().all(|side| outlasts_it(it.id, side)))
        };
        let is_watchful = Fleet::in_match(&seen.setup, seen.car(car).place.build.class) == Fleet::Knockout;
        let good = if is_watchful { WORTH_A_WATCHED_SHOT } else { WORTH_A_SCARCE_SHOT };
        let good = shooting::settling_for(seen, good).0;
        let least = |weapon| match is_sparing(weapon) {
            true if bounces(weapon) && !is_watchful => NEVER,
            true if bounces(weapon) || counts_its_hits(weapon) => {
                shooting::settling_for(seen, WORTH_A_COUNTED_SHOT).0
            }
            true => at_the_car.max(good),
            false => at_the_car,
        };
        let least_at_a_tire =
            |weapon, is_better: bool| if is_better && is_sparing(weapon) { Some(good) } else { at_a_tire };
        shooting::offers(seen, pilot, car, Some(self.target), least, least_at_a_tire)
    }

    /// All of a phase's orders in a rehearsal, where the `pilot` only knows the guns.
    pub(crate) fn orders(self, seen: &Snapshot, pilot: &Pilot, car: VehicleId) -> Vec<Order> {
        self.orders_with(self.driving(&seen.controls(car)), seen, pilot, car)
    }

    /// The same, with this driving in place of its own.
    pub(super) fn orders_with(
        self,
        (speed, maneuver): (Speed, Option<Maneuver>),
        seen: &Snapshot,
        pilot: &Pilot,
        car: VehicleId,
    ) -> Vec<Order> {
        let (player, controls) = (pilot.player(), seen.controls(car));
        let mut air = pilot.air;
        air.height = (controls.lift().is_in_flight() && controls.beat.ends_turn())
            .then(|| flying::fighting_altitude(seen, (player, car), Some(self.target), true));
        let [climb, _] = air.commands(&controls);
        let driving = [
            climb,
            (speed != controls.speed).then_some(Command::Speed(speed)),
            maneuver.map(|maneuver| Command::Maneuver { maneuver, after: 0 }),
        ];
        let commands = driving.into_iter().flatten().chain(powers::commands(seen, player, Some(self.target)));
        let drop = seen.has_action(car).then(|| devices::drops(seen, player, car)).flatten();
        let own = |command| Order::new(player, command);
        commands.map(own).chain(self.shots(seen, pilot, car)).chain(drop.map(own)).collect()
    }
}
