//! Which shots the veteran is willing to take.

use super::Veteran;
use crate::garage::{Battery, Delivery, PartKind, Vehicle, Weapon};
use crate::rules::{Chance, Corner, Face};
use crate::sim::{Body, CarId, Command, Order, Snapshot, Spot, Steering, Target};

/// The least chance worth a shot in each phase of a turn: an early one has to beat what may still come.
const WORTH_A_SHOT: [f32; 5] = [0.58, 0.58, 0.41, 0.41, 0.27];
/// With fewer shots than this left, long odds are not worth the ammunition.
const FEW_SHOTS: u32 = 8;

impl Veteran {
    /// Offers every gun at every rival, the heaviest and the target first.
    pub(super) fn offers(&self, seen: &Snapshot, target: Option<CarId>) -> Vec<Order> {
        let car = self.pilot.car();
        let design: &Vehicle = seen.setup.vehicle(car);
        let mut triggers: Vec<_> = self.pilot.guns.triggers.iter().collect();
        let weight =
            |battery: &Battery| battery.lead(design).typical_damage() * battery.volley(design) as f32;
        triggers.sort_by(|a, b| weight(&b.battery).total_cmp(&weight(&a.battery)));
        let reach = |id: &CarId| seen.car(*id).place.pose.at.distance(seen.car(car).place.pose.at) < 24.0;
        let others = seen.rivals(car).map(|rival| rival.id).filter(|&id| Some(id) != target);
        let rivals: Vec<CarId> = target.into_iter().chain(others).filter(reach).collect();
        let mut orders = Vec::new();
        let leads = triggers.into_iter().filter_map(|trigger| trigger.lead(seen, car));
        for weapon in leads.filter(|weapon| !design.weapons[weapon.0].is_dropper()) {
            let scarce = seen.car(car).arsenal.guns[weapon.0].shots.is_some_and(|shots| shots < FEW_SHOTS);
            let least = WORTH_A_SHOT[seen.tick().phase() as usize - 1].max(if scarce { 0.41 } else { 0.0 });
            let tires =
                rivals.iter().filter_map(|&rival| tire_to_shoot(seen, car, &design.weapons[weapon.0], rival));
            orders.extend(tires.map(|target| Order {
                car,
                command: Command::Fire { weapon, target, least: Some(Chance(least.max(0.41))) },
            }));
            let fire =
                |&rival: &CarId| Command::Fire { weapon, target: rival.into(), least: Some(Chance(least)) };
            orders.extend(rivals.iter().map(fire).map(|command| Order { car, command }));
        }
        orders
    }
}

/// The nearest tire, if one shot could burst it or the armor facing the gun would stop the shot dead.
fn tire_to_shoot(seen: &Snapshot, car: CarId, weapon: &Weapon, rival: CarId) -> Option<Target> {
    let (from, state, design) = (seen.car(car).place.pose.at, seen.car(rival), seen.setup.vehicle(rival));
    let local = state.place.pose.local(from);
    let corner = Corner::ALL.into_iter().filter(|&corner| state.hull.has_tire(design, corner));
    let corner = corner.min_by(|a, b| a.offset().distance(local).total_cmp(&b.offset().distance(local)))?;
    let (damage, tire) = (weapon.damage.typical(), design.part(PartKind::Tire(corner))?);
    let hard = state.hull.layers(design, Face::arc_of(local)).filter(|layer| layer.material.is_hard());
    let is_better = damage >= design.parts[tire.0].strength.0 as f32
        || damage <= hard.map(|layer| layer.left.0).sum::<i32>() as f32;
    (is_better && weapon.traits.delivery == Delivery::Direct)
        .then_some(Target { body: Body::Car(rival), spot: Some(Spot::Tire(corner)) })
}
