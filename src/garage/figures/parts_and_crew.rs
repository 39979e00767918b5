//! Lists a design's crew, the parts that can be damaged, and the devices that can be worked.

use super::cost_and_weight::{KINGPIN, POUND_OF_BOOSTER};
use super::engine::Engine;
use super::tires::Tire;
use crate::files::{in_words, title};
use crate::garage::Perk;
use crate::garage::design::{Cover, Covered, Design, Layer, Stock};
use crate::garage::equipment::{Device, DeviceKind, PartId, Role, Seat};
use crate::garage::specs::{Effect, Housing};
use crate::garage::vehicle::{Part, PartKind};
use crate::rules::{Corner, Dollars, Face, Points, Pounds, Section, Speed};

const WINDSHELL: Points = Points(2);
/// And a propeller (AIR-14).
const FAN: Points = Points(4);
/// For repairs, each exposed part of a craft counts as so much of the body.
const EXPOSED_PART_PERCENT: i32 = 10;
const FIFTH_WHEEL: Points = Points(8);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PartPrice {
    Component(Dollars),
    Armor { times: f64 },
}

#[derive(Default)]
pub(super) struct Fittings {
    pub parts: Vec<Part>,
    pub devices: Vec<Device>,
    /// One for each part.
    pub prices: Vec<PartPrice>,
    /// Where the parts that are being added go.
    section: Section,
}

pub(super) fn of(design: &Design, weight: Pounds) -> Fittings {
    let mut fittings = Fittings::default();
    for weapon in &design.weapons {
        fittings.section = weapon.section;
        fittings.part(
            &weapon.kind.name,
            PartKind::Weapon(design.arc(weapon)),
            weapon.strength(),
            weapon.kind.cost.times(if weapon.infrared { 2.0 } else { 1.0 }),
        );
    }
    fittings.section = Section::Main;
    fittings.add_running_gear(design);
    for (index, weapon) in design.weapons.iter().enumerate() {
        fittings.encase(PartId(index), weapon.cover);
    }
    fittings.add_accessories(design, weight);
    fittings.add_mounts(design);
    fittings.add_sections(design);
    fittings
}

impl Fittings {
    fn part(&mut self, name: &str, kind: PartKind, strength: Points, price: Dollars) -> PartId {
        self.prices.push(PartPrice::Component(price));
        self.parts.push(Part { name: in_words(name), kind, strength, material: None, section: self.section });
        PartId(self.parts.len() - 1)
    }

    fn cover(&mut self, name: String, kind: PartKind, Cover { stock, points }: Cover) {
        if points.any() {
            self.prices.push(PartPrice::Armor { times: stock.cost_times() });
            self.parts.push(Part {
                name,
                kind,
                strength: points,
                material: Some(stock.material()),
                section: self.section,
            });
        }
    }

    fn tire(&mut self, name: &str, at: Corner, tire: Tire) {
        self.part(name, PartKind::Tire(at), tire.strength, Dollars(tire.dollars.round() as i32));
    }

    fn encase(&mut self, part: PartId, cover: Cover) {
        self.cover(format!("{} armor", self.parts[part.0].name), PartKind::Casing(part), cover);
    }

    fn device(&mut self, name: &str, kind: DeviceKind, part: Option<PartId>) {
        self.devices.push(Device { name: title(name), kind, part });
    }

    fn add_running_gear(&mut self, design: &Design) {
        let name = if design.gas.is_some() { "engine" } else { "power plant" };
        let plant = self.part(
            name,
            PartKind::Plant,
            design.plant.spec.strength,
            Dollars(Engine::of(design).dollars.round() as i32),
        );
        let tank = design.gas.as_ref().map(|gas| {
            self.part(
                "gas tank",
                PartKind::Tank,
                gas.tank.spec.strength,
                gas.tank.cost.times(gas.gallons.into()),
            )
        });
        let axle = |corner: Corner| usize::from(corner.faces().contains(&Face::Back));
        for (section, at) in design.tire_places().into_iter().filter(|it| it.0.is_main()) {
            let name = if design.class().has_wheels() { "tire" } else { "skirt" };
            self.tire(&format!("{at} {name}"), at, Tire::at(design, section, at));
        }
        self.add_exposed_parts(design);
        for at in design.corners() {
            let guards = [Covered::FrontGuards, Covered::BackGuards][axle(at)];
            let hubs = [Covered::FrontHubs, Covered::BackHubs][axle(at)];
            self.cover(format!("{at} wheelguard"), PartKind::Guard(at), design.cover(guards));
            self.cover(format!("{at} hub"), PartKind::Hub(at), design.cover(hubs));
        }
        self.encase(plant, design.cover(Covered::Plant));
        tank.into_iter().for_each(|tank| self.encase(tank, design.cover(Covered::Tank)));
        self.cover("crew armor".to_owned(), PartKind::CrewCasing, design.cover(Covered::Crew));
    }

    /// AIR-40.
    fn add_exposed_parts(&mut self, design: &Design) {
        let body = &design.body.spec;
        let all = [
            ("fan", PartKind::Fan, FAN, Covered::Fan),
            ("main rotor", PartKind::MainRotor, body.rotors[0], Covered::MainRotor),
            ("tail rotor", PartKind::TailRotor, body.rotors[1], Covered::TailRotor),
            ("left wing", PartKind::Wing(Face::Left), body.wing_strength, Covered::Wings),
            ("right wing", PartKind::Wing(Face::Right), body.wing_strength, Covered::Wings),
            ("propeller", PartKind::Propeller, FAN, Covered::Propeller),
        ];
        for (name, kind, strength, covered) in all.into_iter().filter(|it| it.3.craft() == Some(body.class)) {
            let part = self.part(name, kind, strength, design.body.cost.percent(EXPOSED_PART_PERCENT));
            self.encase(part, design.cover(covered));
        }
    }

    /// BAS-101, BAS-105, BAS-109.
    fn add_sections(&mut self, design: &Design) {
        if let Some(bought) =
            design.accessories.iter().find(|it| it.spec.effect == Effect::Perk(Perk::Windshell))
        {
            let shell = self.part("windshell", PartKind::Windshell, WINDSHELL, bought.cost);
            self.encase(shell, design.cover(Covered::Windshell));
        }
        if design.build().has_trailer() {
            self.part("fifth wheel", PartKind::FifthWheel, FIFTH_WHEEL, Dollars(KINGPIN.0 as i32));
        }
        for section in design.build().sections().skip(1) {
            let Layer { stock, points } = design.plates[section as usize];
            self.section = section;
            for face in design.build().faces(section) {
                self.cover(
                    format!("{} armor", section.face_name(face)),
                    PartKind::Plate(face),
                    Cover { stock, points: points[face] },
                );
            }
            for (_, at) in design.tire_places().into_iter().filter(|it| it.0 == section) {
                let name =
                    if section.is_towed() { format!("trailer {at} tire") } else { format!("{section} tire") };
                self.tire(&name, at, Tire::at(design, section, at));
            }
        }
    }

    fn add_mounts(&mut self, design: &Design) {
        for (_, place, mounting) in design.mountings() {
            let (face, stock) = (place.face(), Stock::plastic(design.rules));
            self.cover(
                format!("{face} pod armor"),
                PartKind::PodArmor(face),
                Cover { stock, points: mounting.armor },
            );
            if mounting.ejector {
                self.device(&format!("eject {face} pod"), DeviceKind::Ejector(face), None);
            }
            if mounting.kind.spec.housing == Housing::PopUpTurret {
                self.device("turret", DeviceKind::PopUpTurret, None);
            }
        }
        let variable =
            design.weapons.iter().map(|weapon| &weapon.kind.spec).filter(|spec| !spec.is_single_shot());
        for rockets in 1..variable.map(|spec| spec.salvo).max().unwrap_or(1) {
            self.device(&format!("salvo of {rockets}"), DeviceKind::Salvo(rockets), None);
        }
    }

    fn add_accessories(&mut self, design: &Design, weight: Pounds) {
        for accessory in &design.accessories {
            let (kind, place) = match accessory.spec.effect {
                Effect::Nitrous => (DeviceKind::Nitrous, None),
                Effect::Overdrive => (DeviceKind::Overdrive, None),
                Effect::Capacitor { turns, top_speed_percent } => {
                    (DeviceKind::Capacitor { turns, top_speed_percent }, Some(PartKind::Cargo))
                }
                Effect::Chute { fireproof } => (DeviceKind::Chute { fireproof }, Some(PartKind::Tail)),
                _ => continue,
            };
            let part = place.map(|place| self.part(&accessory.name, place, Points(1), accessory.cost));
            self.device(&accessory.name, kind, part);
        }
        if design.effects().filter(|effect| matches!(effect, Effect::Capacitor { .. })).count() > 1 {
            self.device("all capacitors", DeviceKind::AllCapacitors, None);
        }
        for booster in &design.boosters {
            let (turns, in_fives) = (u32::from(booster.seconds), 200 * booster.weight.0 / weight.0.max(1));
            let kind = DeviceKind::Booster { gain: Speed::mph(in_fives / turns as i32 * 5), turns };
            let part = self.part(
                "rocket booster",
                PartKind::Tail,
                Points(booster.spaces() as i32),
                Dollars(booster.weight.0).times(POUND_OF_BOOSTER.0),
            );
            self.device("booster", kind, Some(part));
        }
    }
}

/// Seats and clothing go to the driver first; computers to the gunners, who fire first.
pub(super) fn crew(design: &Design) -> Vec<Seat> {
    let mut crew = vec![Seat::bare(Role::Driver)];
    crew.extend((0..design.gunners).map(|_| Seat::bare(Role::Gunner)));
    crew.extend((0..design.passengers).map(|_| Seat::bare(Role::Passenger)));
    for effect in design.effects() {
        let mut seats = crew.iter_mut();
        match effect {
            Effect::Computer(bonus) => seats
                .rfind(|seat| seat.computer == 0 && seat.role != Role::Passenger)
                .map(|seat| seat.computer = bonus),
            Effect::SafetySeat => seats.find(|seat| !seat.safety_seat).map(|seat| seat.safety_seat = true),
            Effect::EjectionSeat => seats.find(|seat| !seat.ejects).map(|seat| seat.ejects = true),
            Effect::Worn(worn) => seats.find(|seat| !seat.worn.strength.any()).map(|seat| seat.worn = worn),
            Effect::FireproofSuit => {
                seats.find(|seat| !seat.fireproof_suit).map(|seat| seat.fireproof_suit = true)
            }
            _ => None,
        };
    }
    crew
}
