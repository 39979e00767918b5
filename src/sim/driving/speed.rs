//! Changes of speed: the driver's, and those that are forced (CMP-08, CMP-09, BAS-05).

use bevy::ecs::prelude::*;

use crate::garage::{DeviceKind, Perk};
use crate::rules::crash::Table;
use crate::rules::speed::{ChangeCost, reverse_top_speed};
use crate::rules::{Class, Lift, Speed};
use crate::sim::damage::Damage;
use crate::sim::driving::Driving;
use crate::sim::driving::grip::Strain;
use crate::sim::state::events::Log;
use crate::sim::state::orders::Orders;
use crate::sim::{Cause, Command, Critical, Event, Stance, VehicleId};

pub(crate) fn change_speeds(mut damage: Damage, orders: Res<Orders>) {
    for &(car, command) in &orders.for_cars {
        let Command::Speed(to) = command else { continue };
        let controls = damage.controls_to_check(car);
        if to == controls.speed {
            continue;
        }
        match controls.speed_change(to) {
            Ok(cost) => change_speed(&mut damage, car, to, cost),
            Err(reason) => damage.log.refuse(car, reason),
        }
    }
}

fn change_speed(damage: &mut Damage, id: VehicleId, to: Speed, cost: ChangeCost) {
    let top = damage.performance(id).top_speed;
    let from = std::mem::replace(&mut damage.motions[id].speed, to);
    damage.motions[id].changed_this_turn = true;
    damage.hulls[id].engine.has_accelerated = to.abs() > from.abs();
    damage.hulls[id].engine.is_pushed |= to > top.max(from);
    damage.log.push(Event::SpeedChanged { car: id, from, to });
    let strain = match to.abs() < from.abs() {
        true => Strain {
            table: Table::Crash,
            speed: from,
            ..damage.plain_strain(id, Cause::Braking, cost.difficulty)
        },
        false => damage.plain_strain(id, Cause::Acceleration, cost.difficulty),
    };
    damage.strain(id, strain);
    damage.wear_tires(id, cost.each_tire, |_| true);
}

/// Of several causes of slowing, only the largest applies. Having no driver is one (BAS-63).
pub(crate) fn slow_by_force(mut driving: Driving, mut log: ResMut<Log>) {
    for id in driving.car_ids() {
        let design = driving.design(id);
        let hull = &driving.hulls[id];
        let gait = driving.gaits.of(id);
        let (speed, top) = (driving.motions[id].speed, driving.performance(id).top_speed);
        let is_boosted =
            driving.devices_at_work(id).any(|(kind, _)| matches!(kind, DeviceKind::Booster { .. }));
        let too_fast = (speed > top && !hull.engine.is_pushed && !is_boosted)
            || -speed > reverse_top_speed(design.build.class, top);
        let driverless = driving.records.is_out(id) || driving.crews.at_wheel(id, driving.now()).is_none();
        let mph = match gait.slide.stance() {
            Stance::Vaulting | Stance::Falling => 0,
            // A plane trades height for its speed, and a spin in the air takes its toll as the turn ends (AIR-31, AIR-33).
            Stance::Spinning if driving.is_in_flight(id) => 0,
            _ if driving.lift(id) == Lift::Wings && (!too_fast || driving.places[id].is_away()) => 0,
            _ if design.build.class == Class::Helicopter && !driving.is_in_flight(id) => 30,
            _ if gait.leap.is_some() => 0,
            _ if hull.is_crippled(design) && design.build.class.has_wheels() => 30,
            Stance::Spinning | Stance::Rolling => 20,
            _ if !hull.is_upright() => 20,
            _ if too_fast || driverless || !driving.has_power(id) => 5,
            _ => 0,
        };
        let drag = driving.depth_under(id).unwrap_or_default().drag(design.has(Perk::OffRoadSuspension));
        let mut to = speed.slowed_by(Speed::mph(mph).max(drag).max(if gait.leap.is_some() {
            Speed::ZERO
        } else {
            driving.drag_on_a_cushion(id)
        }));
        // CMP-44.
        if too_fast && mph > 0 && hull.engine.since(Critical::Transmission).is_some() {
            to = to.min(top);
        }
        if to != speed {
            driving.motions[id].speed = to;
            log.push(Event::Slowed { car: id, to });
        }
    }
}
