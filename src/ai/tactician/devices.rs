//! When the tactician drops things, and when it works its devices.

use super::flying::is_lined_up;
use crate::ai::racing_line::{self, Pace};
use crate::ai::room_ahead;
use crate::garage::{CounterKind, DeviceId, DeviceKind, PartId, Weapon};
use crate::rules::{Chance, Degrees, Difficulty, Speed, control};
use crate::sim::{Body, CarState, Command, Controls, PlayerId, Snapshot, Switch, VehicleId};

/// How near, in inches, a rival has to be for something on the ground to catch it, and for a cloud to help.
const TRAP_RANGE: f32 = 6.0;
const CLOUD_RANGE: f32 = 12.0;
/// Until this phase of a turn, the action is kept for a shot that may still come.
const LATE_IN_THE_TURN: u32 = 3;
/// A boost needs this much clear road.
const RUNWAY: f32 = 7.5;

/// Drops whatever a rival is about to drive into, or has to shoot through. It is an offer, since a shot may take the action first.
pub(super) fn drops(seen: &Snapshot, player: PlayerId, car: VehicleId) -> Option<Command> {
    let (own, design) = (seen.car(car), seen.setup.vehicle(car));
    let is_worth_it = |weapon: &Weapon, rival: &CarState| {
        let (mine, theirs) = (own.place.pose, rival.place.pose);
        let spot = mine.point(weapon.mount.face().normal() * 0.75);
        let (distance, off_course) = (spot.distance(theirs.at), theirs.bearing(spot).abs());
        let is_behind_it = weapon.mount.face().normal().dot(mine.local(theirs.at).normalize_or_zero()) > 0.5;
        let is_late = seen.tick().phase() >= LATE_IN_THE_TURN;
        match weapon.traits.payload.map(|payload| payload.kind) {
            _ if weapon.is_a_bomb() => is_lined_up(own, &seen.controls(car), weapon, rival),
            _ if !rival.place.height().is_zero() => false,
            Some(CounterKind::Smoke | CounterKind::HotSmoke | CounterKind::Paint) => {
                is_behind_it && is_late && distance < CLOUD_RANGE && off_course < Degrees(40.0)
            }
            _ => {
                is_behind_it
                    && distance < TRAP_RANGE
                    && off_course < Degrees(if is_late { 45.0 } else { 20.0 })
            }
        }
    };
    let mut droppers = own.arsenal.usable(design, &own.hull).filter(|id| design.weapons[id.0].is_dropper());
    droppers.find_map(|weapon| {
        let rival = seen.rival_cars(player).find(|rival| is_worth_it(&design.weapons[weapon.0], rival))?;
        Some(Command::Fire { weapon, target: Body::Car(rival.id).into(), least: Some(Chance::NONE) })
    })
}

/// The device to work now, if any.
pub(super) fn device(seen: &Snapshot, car: VehicleId, target: Option<PlayerId>) -> Option<DeviceId> {
    let (own, design, controls) = (seen.car(car), seen.setup.vehicle(car), seen.controls(car));
    let mut ready = design.device_ids().filter(|&id| seen.device_in_order(car, id).is_ok());
    let quarry = target.map(|id| controls.pose.local(seen.pose(id).at));
    let is_lined_up = quarry.is_some_and(|at| (3.0..14.0).contains(&at.x) && at.y.abs() < 1.0 + at.x / 6.0);
    let has_runway = || room_ahead(seen, car) >= RUNWAY.min(quarry.map_or(RUNWAY, |at| at.x - 1.5));
    let is_steady = controls.dead.is_none() && controls.spare_grip().0 >= 3 && controls.speed > Speed::ZERO;
    // In a race, a boost is for any straight that is long enough to use it on.
    let has_a_straight =
        racing_line::whereabouts(seen, car).filter(|_| !design.devices.is_empty()).map(|(circuit, here)| {
            let faster = controls.speed + Speed::mph(30);
            Pace::new(&seen.setup.arena, circuit, here, &controls, None).wanted(here, faster + faster, 1.0)
                >= faster.min(controls.top_speed + Speed::mph(10))
        });
    let is_wanted = |id: &DeviceId| {
        let is_on = own.switches.0[id.0] != Switch::Ready;
        match design.devices[id.0].kind {
            DeviceKind::Booster { gain, turns } if !can_hold(&controls, gain, turns) => false,
            DeviceKind::PopUpTurret => !is_on,
            DeviceKind::Nitrous | DeviceKind::Booster { .. } | DeviceKind::Capacitor { .. }
                if let Some(is_clear) = has_a_straight =>
            {
                is_steady && is_clear && own.progress.passed > 1 && has_runway()
            }
            DeviceKind::Nitrous | DeviceKind::Booster { .. } => {
                is_steady && is_lined_up && controls.speed <= Speed::mph(50) && has_runway()
            }
            DeviceKind::Capacitor { .. } => is_steady && controls.speed < Speed::mph(20) && quarry.is_some(),
            DeviceKind::Chute { .. } => {
                !is_on
                    && controls.speed >= Speed::mph(50)
                    && !is_lined_up
                    && room_ahead(seen, car) < controls.speed.inches_a_second()
            }
            DeviceKind::Overdrive => {
                is_on == (controls.speed + Speed::mph(25) < controls.top_speed)
                    && (is_on || controls.speed >= controls.top_speed)
            }
            DeviceKind::Ejector(face) => {
                own.arsenal.usable(design, &own.hull).all(|it| design.weapons[it.0].traits.pod != Some(face))
            }
            // With its last few rockets, it takes more chances at one each.
            DeviceKind::Salvo(rockets) => {
                let is_low = |it: PartId| {
                    design.weapons[it.0].traits.salvo.is_some()
                        && own.arsenal.guns[it.0].shots.is_some_and(|shots| (2..=3).contains(&shots))
                };
                rockets == 1 && !is_on && design.weapon_ids().any(is_low)
            }
            DeviceKind::AllCapacitors => false,
        }
    };
    ready.find(is_wanted)
}

/// Whether a booster's every push leaves the car enough grip to need no roll (BAS-99).
fn can_hold(controls: &Controls, gain: Speed, turns: u32) -> bool {
    let (mut car, push) = (*controls, controls.footing.surface.raise(Difficulty(gain.tens())));
    (0..turns).all(|_| {
        (car.speed, car.status) = (car.speed + gain, control::drained(car.status, push));
        let holds = control::check(car.speed, car.status).is_none();
        car.end_turn();
        holds
    })
}
