//! Works out a design's cost, weight, performance and parts (BAS-82).

mod cost_and_weight;
mod engine;
pub(super) mod loads;
pub(super) mod parts_and_crew;
pub(super) mod repair_prices;
mod tires;
mod weapons;

use super::design::{Covered, Design};
use super::equipment::{Drive, Perk, Plating, Pod};
use super::specs::Effect;
use super::vehicle::AttachedBody;
use super::{PartId, PartKind, Vehicle};
use crate::rules::{
    Class, Face, Faces, Handling, Lift, Points, Pounds, Power, RuleSet, Speed, aircraft, control, speed,
};
use cost_and_weight::Bill;
use engine::Engine;

const CHARGE_A_SPACE: u32 = 50;
/// For each damage point of a cycle's plant.
const CHARGE_A_POINT: u32 = 25;
/// BAS-108.
const CLASSIC_TRUCK_TOP: Speed = Speed::mph(100);
/// What a windshell does to top speed (COR-03).
const WINDSHELL_SHAPE: f32 = 5.0;
const INCHES_A_MILE: u32 = 352;
/// What each pod does to top speed (COR-03).
const POD_DRAG: f32 = -2.5;

impl Design {
    /// Of the body, with its chassis.
    pub(super) fn own_max_load(&self) -> Pounds {
        Pounds(self.body.spec.max_load.0 * (100 + self.chassis.spec.load_percent) / 100)
    }

    pub(crate) fn work_out(&self) -> Vehicle {
        let (engine, body) = (Engine::of(self), &self.body.spec);
        let (bill, attached) =
            (Bill::of(self, &engine) + Bill::of_attachment(self), self.attachment.map(|it| it.body));
        let stored = if self.plant.spec.light {
            self.plant.spec.strength.0 as u32 * CHARGE_A_POINT
        } else {
            self.plant.spaces * CHARGE_A_SPACE
        };
        let (weight, gas) = (bill.weight(), self.gas.is_some());
        let has = |effect| self.effects().any(|fitted| fitted == effect);
        let batteries =
            self.effects().map(|effect| if let Effect::Battery(units) = effect { units } else { 0 });
        let links = |smart| {
            let links = self.links.iter().filter(|link| link.smart == smart);
            links.map(|link| link.weapons.iter().copied().map(PartId).collect()).collect()
        };
        let mut armor = Faces::<Points>::default();
        for (layer, face) in self.armor.iter().flat_map(|layer| Face::ALL.map(|face| (layer, face))) {
            armor[face] += layer.points[face];
        }
        let mut layers: Vec<Plating> = self
            .armor
            .iter()
            .map(|layer| Plating { material: layer.stock.material(), points: layer.points })
            .collect();
        let parts_and_crew::Fittings { parts, devices, .. } = parts_and_crew::of(self, weight);
        let mut vehicle = Vehicle {
            name: self.name.clone(),
            about: self.about.clone(),
            paint: self.paint,
            body: self.body.name.clone(),
            size: body.size,
            cost: bill.cost(),
            weight,
            max_load: match self.plant.spec.pulls {
                Some(pulls) if self.build().has_trailer() => pulls,
                _ => self.own_max_load() + attached.map_or(Pounds(0), |it| it.spec.max_load),
            },
            spaces_used: bill.spaces(),
            spaces: self.body.spaces + attached.map_or(0, |it| it.spaces),
            power: engine.power,
            acceleration: Speed::ZERO,
            top_speed: Speed::ZERO,
            handling_class: Handling(0),
            armor,
            parts,
            weapons: self.weapons.iter().map(|weapon| weapons::mounted(self, weapon)).collect(),
            links: links(false),
            layout: self.layout,
            crew: parts_and_crew::crew(self),
            crew_weapons: self.crew_weapons.iter().map(|it| it.cloned()).collect(),
            accessories: self.accessories.iter().map(|accessory| accessory.name.clone()).collect(),
            gas,
            charge: batteries.sum::<u32>() + if gas { 0 } else { stored },
            turret: self.top_mount.is_some_and(|mounting| mounting.kind.spec.housing.is_turret()),
            ramplate: has(Effect::Ramplate),
            roll_cage: has(Effect::RollCage),
            hd_brakes: has(Effect::HdBrakes),
            material: layers.pop().map(|layer| layer.material).unwrap_or_default(),
            outer_armor: layers,
            smart_links: links(true),
            pods: self.outboard_pods(),
            axles: match self.class().is_an_aircraft() {
                true => Default::default(),
                false => self.tires.each_ref().map(|it| tires::Tire::of(it, self.rules, self.class()).axle),
            },
            drive: Drive::default(),
            perks: self
                .effects()
                .filter_map(|it| if let Effect::Perk(perk) = it { Some(perk) } else { None })
                .chain(self.body.spec.shell.then_some(Perk::Shell))
                .chain(self.suspension.spec.off_road.then_some(Perk::OffRoadSuspension))
                .chain(self.has_a_belly_turret().then_some(Perk::BellyTurret))
                .collect(),
            devices,
            dice: None,
            build: self.build(),
            end_size: body.end_size,
            attachment: self.attachment.map(|it| AttachedBody {
                body: it.body.name.clone(),
                size: it.body.spec.size,
                weight: Bill::of_attachment(self).weight(),
                turret: it.top_mount.is_some(),
                capacity: it.body.spaces
                    + it.body.spec.cargo
                    + it.top_mount.map_or(0, |mount| mount.kind.spec.holds),
            }),
        };
        vehicle.drive = self.drive(&vehicle, &engine);
        vehicle.handling_class = self.handling_class(&vehicle);
        vehicle.top_speed = vehicle.top_speed_without(self.rules, &[], |_| false);
        vehicle.acceleration = vehicle.acceleration_with(self.rules, engine.power);
        if !vehicle.acceleration.is_zero()
            && self.class().has_wheels()
            && !self.is_geared_as_a_truck(&vehicle)
        {
            vehicle.acceleration += engine.acceleration;
        }
        vehicle
    }

    pub(crate) fn effects(&self) -> impl Iterator<Item = Effect> {
        self.accessories.iter().map(|accessory| accessory.spec.effect)
    }

    fn outboard_pods(&self) -> Vec<Pod> {
        let outboard = self.mountings().filter(|(.., mounting)| !mounting.kind.spec.housing.is_turret());
        let pods = outboard.map(|(_, place, mounting)| {
            let spec = &mounting.kind.spec;
            Pod {
                face: place.face(),
                holds: spec.holds,
                shape_percent: if spec.housing.is_pod() { POD_DRAG } else { 0.0 },
            }
        });
        pods.collect()
    }

    /// BAS-104, BAS-108.
    fn is_geared_as_a_truck(&self, vehicle: &Vehicle) -> bool {
        self.rules == RuleSet::Classic
            && (self.plant.spec.pulls.is_some() || vehicle.has(Perk::HdTransmission))
    }

    fn drive(&self, vehicle: &Vehicle, engine: &Engine) -> Drive {
        let outside: u32 =
            self.mountings().filter(|it| it.0.is_main()).map(|(.., mounting)| mounting.kind.spec.holds).sum();
        let shapes = self.accessories.iter().map(|accessory| accessory.spec.price.shape_percent);
        let shapes = shapes.chain(vehicle.pods.iter().map(|pod| pod.shape_percent));
        let range_percent = if vehicle.has(Perk::Streamlined) { 110 } else { 100 };
        let miles = self.gas.as_ref().map(|gas| u64::from(gas.gallons) * engine.mpg.max(1) as u64);
        Drive {
            unspooled: engine.unspooled.clone(),
            lag: if self.is_geared_as_a_truck(vehicle) {
                Speed::STEP
            } else if !self.class().has_wheels() {
                Speed::ZERO
            } else {
                engine.lag
            },
            pulls: self.plant.spec.pulls,
            stall: (self.class() == Class::Plane).then_some(self.body.spec.stall),
            most_acceleration: vehicle
                .treads()
                .most_acceleration(self.body.spec.dragster || self.class() == Class::Cycle),
            capacity: self.body.spaces
                + self.body.spec.cargo
                + outside
                + 2 * self.body.spec.wing_spaces
                + u32::from(self.bomb_rack)
                + vehicle.attachment.as_ref().map_or(0, |it| it.capacity),
            shape_percent: self.body.spec.shape_percent + shapes.sum::<f32>(),
            range: miles.map(|miles| (miles * u64::from(INCHES_A_MILE) * range_percent / 100) as u32),
        }
    }

    /// BAS-07, BAS-08, BAS-108, CMP-41, CMP-52.
    fn handling_class(&self, vehicle: &Vehicle) -> Handling {
        let body = &self.body.spec;
        let suspension = match body.class {
            _ if body.racer => Handling(0),
            Class::Car => self.suspension.spec.handling,
            Class::Hovercraft | Class::Helicopter | Class::Plane => Handling(0),
            Class::Tractor => Handling(self.attachment.is_some().into()),
            Class::TenWheeler | Class::Bus => Handling(1),
            _ => {
                self.suspension.spec.cycle_handling
                    + self.attachment.map_or(Handling(0), |it| it.suspension.spec.cycle_handling)
            }
        };
        let unwieldy = body.unwieldy_over.is_some_and(|limit| vehicle.weight > limit);
        let guarded = self.cover(Covered::FrontGuards).points.any()
            && matches!(body.class, Class::Car | Class::ReversedTrike);
        let extras =
            i32::from(vehicle.has(Perk::ActiveSuspension)) - i32::from(unwieldy) - i32::from(guarded);
        suspension + body.handling + vehicle.treads().handling(self.rules, true) + Handling(extras)
    }
}

impl Vehicle {
    /// From a standstill, before any bonus of the engine's own (BAS-87, COR-04, COR-05).
    pub(crate) fn acceleration_with(&self, rules: RuleSet, power: Power) -> Speed {
        self.acceleration_carrying(rules, power, self.weight)
    }

    pub(crate) fn weight_without(&self, lost: impl Fn(PartKind) -> bool) -> Pounds {
        let trailer = self.attachment.as_ref().filter(|_| lost(PartKind::FifthWheel));
        self.weight - trailer.map_or(Pounds(0), |it| it.weight)
    }

    pub(crate) fn acceleration_carrying(&self, rules: RuleSet, power: Power, weight: Pounds) -> Speed {
        match (self.pulls(power), rules) {
            _ if !self.build.class.has_wheels() => aircraft::acceleration(self.build.class, power, weight),
            (Some(pulls), RuleSet::Classic) => {
                if weight <= pulls {
                    Speed::mph(5)
                } else {
                    Speed::ZERO
                }
            }
            (Some(pulls), RuleSet::Cornell) => speed::hauling(pulls, weight).0,
            (None, _) => speed::base_acceleration(rules, power, weight).min(self.drive.most_acceleration),
        }
    }

    /// The max weight of a truck or a heavy-duty transmission (COR-01).
    fn pulls(&self, power: Power) -> Option<Pounds> {
        self.drive.pulls.or(self.has(Perk::HdTransmission).then_some(Pounds(speed::HAULS_A_POWER * power.0)))
    }

    /// Undamaged, and with every turbo up.
    pub(crate) fn acceleration_at(&self, rules: RuleSet, speed: Speed) -> Speed {
        let rules = self.build.class.driving_rules(rules);
        speed::acceleration_at(rules, self.acceleration - self.drive.lag_at(speed), self.top_speed, speed)
    }

    /// What can be spent from full grip before a control roll is needed.
    pub(crate) fn spare_grip_at(&self, rules: RuleSet, speed: Speed) -> Handling {
        let class = self.build.class;
        self.handling_class
            + self.aero(|perk| perk != Perk::Windshell || rules == RuleSet::Classic).handling(rules, speed)
            - control::lowest_safe(
                Lift::of(class, aircraft::starting_height(class), speed).control_speed(speed),
            )
    }

    /// Its top speed once the `pods` on these faces and these `lost` parts are gone (BAS-87, BAS-102, COR-01 to COR-03).
    pub(crate) fn top_speed_without(
        &self,
        rules: RuleSet,
        pods: &[Face],
        lost: impl Fn(PartKind) -> bool,
    ) -> Speed {
        let gone = || self.pods.iter().filter(|pod| pods.contains(&pod.face));
        let trailer =
            self.attachment.as_ref().filter(|_| lost(PartKind::FifthWheel)).map_or(0, |it| it.capacity);
        let spaces = (self.drive.capacity - gone().map(|pod| pod.holds).sum::<u32>()).saturating_sub(trailer);
        let windshell = if lost(PartKind::Windshell) { WINDSHELL_SHAPE } else { 0.0 };
        let shape = self.drive.shape_percent - gone().map(|pod| pod.shape_percent).sum::<f32>() - windshell;
        match (rules, self.pulls(self.power)) {
            (RuleSet::Cornell, _) if self.build.class == Class::Plane => {
                aircraft::cornell_plane_top_speed(self.power, spaces, shape)
            }
            _ if !self.build.class.has_wheels() => {
                aircraft::top_speed(self.build.class, self.power, self.weight, self.gas)
            }
            (RuleSet::Classic, _) if self.drive.pulls.is_some() => CLASSIC_TRUCK_TOP,
            (RuleSet::Classic, _) => {
                speed::classic_top_speed(self.power, self.weight, self.gas, self.has(Perk::Streamlined))
            }
            (RuleSet::Cornell, Some(pulls)) => speed::hauling_top_speed(
                pulls,
                spaces,
                shape + speed::hauling(pulls, self.weight_without(lost)).1,
            ),
            (RuleSet::Cornell, None) => speed::cornell_top_speed(self.power, spaces, shape),
        }
    }
}
