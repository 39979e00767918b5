//! Which shots the tactician is willing to take.

use super::{Tactician, targets};
use crate::ai::Pilot;
use crate::garage::{Battery, Delivery, Gear, GearKind, PartId, PartKind, Role, Vehicle, Weapon};
use crate::rules::{Chance, Corner, Face, Section};
use crate::sim::{
    Body, Command, Order, PersonId, PlayerId, Snapshot, Spot, Steering, Target, VehicleId, Whereabouts,
};

/// The least chance worth a shot among gates, where cars pass fast and any hit earns a bonus.
const IN_PASSING: f32 = 0.16;
/// The same for a weapon with few shots left: in a knockout, and among gates.
const SCARCE: f32 = 0.41;
const SCARCE_IN_PASSING: f32 = 0.27;
/// The least chance worth a shot in each phase of a turn: an early one has to beat what may still come.
const WORTH_A_SHOT: [f32; 5] = [0.58, 0.58, 0.41, 0.41, 0.27];
const AT_A_TIRE: f32 = 0.41;
/// A rookie fires at the first chance this good.
const SNATCHED: f32 = 0.15;
/// Good shots are rarer in bad weather, so it settles for this share of those chances.
const IN_BAD_WEATHER: f32 = 0.6;
/// With fewer shots than this left, long odds are not worth the ammunition.
const FEW_SHOTS: u32 = 8;
/// How much longer the odds that it takes grow with each point of nerve.
const LONGER_ODDS_FOR_NERVE: f32 = 0.3;

impl Tactician {
    pub(super) fn fire_orders(
        &self,
        seen: &Snapshot,
        car: VehicleId,
        target: Option<PlayerId>,
    ) -> Vec<Order> {
        if self.personality.is_flustered(seen, self.pilot.player()) {
            return Vec::new();
        }
        let (is_seasoned, has_gates) = (self.personality.is_seasoned, seen.gates().is_some());
        let usual = if is_seasoned { worth_a_shot(seen) } else { SNATCHED };
        let (usual, scarce) =
            if has_gates { (usual.min(IN_PASSING), SCARCE_IN_PASSING) } else { (usual, SCARCE) };
        let least = |weapon: PartId| {
            let is_scarce = seen.car(car).arsenal.guns[weapon.0].shots.is_some_and(|shots| shots < FEW_SHOTS);
            if is_scarce && is_seasoned {
                usual.max(scarce)
            } else {
                usual / (1.0 + LONGER_ODDS_FOR_NERVE * self.nerve(seen))
            }
        };
        let at_a_tire = |weapon: PartId, is_better: bool| {
            (is_seasoned && is_better).then(|| settling_for(seen, least(weapon).max(AT_A_TIRE)).0)
        };
        offers(seen, &self.pilot, car, target, |it| settling_for(seen, least(it)).0, at_a_tire)
    }

    /// The heaviest first. At the guns of a car that has any, it keeps its action for them.
    pub(super) fn gear_orders(&self, seen: &Snapshot, id: PersonId, target: Option<PlayerId>) -> Vec<Order> {
        let (person, wishes, tick) = (seen.person(id), &self.pilot.crew[id.index()], seen.tick());
        let (Some(rival), walker) = (target.filter(|_| person.is_conscious()), person.on_foot()) else {
            return Vec::new();
        };
        let (at, is_aloft) = (seen.pose_of(id).at, walker.is_some_and(|it| it.is_aloft()));
        let distance = at.distance(seen.pose(rival).at);
        let is_free = match person.whereabouts {
            Whereabouts::Afoot(_) => is_aloft || tick.ends_turn() || !wishes.on_foot.wants_to_move(),
            Whereabouts::Aboard { car, seat } => {
                let (own, design) = (seen.car(car), seen.setup.vehicle(car));
                design.crew[seat].role == Role::Passenger
                    || own.arsenal.usable(design, &own.hull).next().is_none()
            }
        };
        let is_wanted = |(_, gear): &(usize, &Gear)| match gear.kind {
            GearKind::Extinguisher => walker.is_none(),
            GearKind::Charge => {
                let theirs = seen.car_of(rival).filter(|car| seen.is_manned(car.id));
                walker.zip(theirs).is_some_and(|(it, car)| it.is_next_to(car.place.footprint()))
            }
            _ if gear.kind == GearKind::Grenade && gear.weapon.damage.dice == 0 => {
                is_free && wishes.on_foot.boards.is_some()
            }
            _ => {
                is_free && (is_aloft || gear.weapon.burst_radius().is_none_or(|burst| distance > burst + 0.6))
            }
        };
        let mut tools: Vec<_> = seen.setup.pack(id).tools().filter(is_wanted).collect();
        tools.sort_by(|a, b| b.1.weapon.damage.typical().total_cmp(&a.1.weapon.damage.typical()));
        let offer = |(tool, gear): (usize, &Gear)| {
            let least = if gear.kind.is_gun() { worth_a_shot(seen).max(0.41) } else { 0.27 };
            let wielding = wishes.gear.wielding(tool, gear, Some(seen.fighter(rival).into()));
            Order { by: id, command: Command::Wield { wielding, least: Some(settling_for(seen, least)) } }
        };
        tools.into_iter().map(offer).collect()
    }
}

fn worth_a_shot(seen: &Snapshot) -> f32 {
    WORTH_A_SHOT[seen.tick().phase() as usize - 1]
}

/// Offers every gun at every rival, the heaviest and the target first. The last two give the least chance that a weapon
/// takes at a car and at its nearest tire, which may be the better mark.
pub(super) fn offers(
    seen: &Snapshot,
    pilot: &Pilot,
    car: VehicleId,
    target: Option<PlayerId>,
    at_the_car: impl Fn(PartId) -> f32,
    at_a_tire: impl Fn(PartId, bool) -> Option<f32>,
) -> Vec<Order> {
    let player = pilot.player();
    let design: &Vehicle = seen.setup.vehicle(car);
    let mut triggers: Vec<_> = pilot.guns.triggers.iter().collect();
    let weight = |battery: &Battery| battery.lead(design).typical_damage() * battery.volley(design) as f32;
    triggers.sort_by(|a, b| weight(&b.battery).total_cmp(&weight(&a.battery)));
    let reach =
        |&body: &Body| seen.place_of(body).is_some_and(|at| at.distance(seen.car(car).place.pose.at) < 24.0);
    let others = targets::worth_shooting(seen, player).filter(|&id| Some(id) != target);
    let rivals: Vec<Body> =
        target.into_iter().chain(others).flat_map(|it| seen.fighters(it)).filter(reach).collect();
    let mut orders = Vec::new();
    let leads = triggers.into_iter().filter_map(|trigger| trigger.lead(seen, car));
    for weapon in leads.filter(|weapon| !design.weapons[weapon.0].is_dropper()) {
        let tires = rivals.iter().filter_map(|&rival| {
            let (tire, is_better) = nearest_tire(seen, car, &design.weapons[weapon.0], rival.car()?)?;
            Some((tire, at_a_tire(weapon, is_better)?))
        });
        let marks = tires.chain(rivals.iter().map(|&rival| (rival.into(), at_the_car(weapon))));
        let fire = |(target, least)| Command::Fire { weapon, target, least: Some(Chance(least)) };
        orders.extend(marks.map(fire).map(|command| Order::new(player, command)));
    }
    orders
}

/// The least chance that it takes, given the one that it would ask for in clear weather.
pub(super) fn settling_for(seen: &Snapshot, least: f32) -> Chance {
    Chance(least * if seen.setup.arena.weather.is_clear() { 1.0 } else { IN_BAD_WEATHER })
}

/// Whether the hard armor that faces the gun would stop its usual shot dead.
pub(super) fn bounces(seen: &Snapshot, car: VehicleId, weapon: &Weapon, rival: VehicleId) -> bool {
    let state = seen.car(rival);
    let face = Face::arc_of(state.place.pose.local(seen.car(car).place.pose.at));
    let hard = state.hull.layers(seen.setup.vehicle(rival), face).filter(|layer| layer.material.is_hard());
    weapon.damage.typical() <= hard.map(|layer| layer.left.0).sum::<i32>() as f32
}

/// With whether it is the better mark: one shot could burst it, or the armor facing the gun would stop the shot dead.
fn nearest_tire(
    seen: &Snapshot,
    car: VehicleId,
    weapon: &Weapon,
    rival: VehicleId,
) -> Option<(Target, bool)> {
    let (from, state, design) = (seen.car(car).place.pose.at, seen.car(rival), seen.setup.vehicle(rival));
    let local = state.place.pose.local(from);
    let corner = Corner::WITH_CENTERS.into_iter().filter(|&corner| state.hull.has_tire(design, corner));
    let corner = corner.min_by(|a, b| {
        a.offset(design.build.half())
            .distance(local)
            .total_cmp(&b.offset(design.build.half()).distance(local))
    })?;
    let (damage, tire) = (weapon.damage.typical(), design.part(PartKind::Tire(corner))?);
    let is_better = damage >= design.parts[tire.0].strength.0 as f32 || bounces(seen, car, weapon, rival);
    (weapon.traits.delivery == Delivery::Direct).then_some((
        Target { body: Body::Car(rival), spot: Some(Spot::tire_of(design.build, Section::Main, corner)) },
        is_better,
    ))
}
