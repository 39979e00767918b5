//! Adds up a design's dollars, pounds and spaces.

use super::engine::Engine;
use super::tires::Tire;
use crate::garage::catalog::Entry;
use crate::garage::design::{Armament, Attachment, Cover, Covered, Design, Layer, Place, Stock};
use crate::garage::specs::Body;
use crate::rules::armor::Material;
use crate::rules::{Class, Corner, Dollars, Face, Points, Pounds, RuleSet, Section};

const PERSON_WEIGHT: f64 = 150.0;
/// BAS-62.
const CREW_SPACES: u32 = 2;
const PASSENGER_SPACES: u32 = 1;
/// Dollars and pounds, each for one of the thing: BAS-75, BAS-84, BAS-91, BAS-95, BAS-96, BAS-101, BAS-103, BAS-105, AIR-14, AIR-15.
const LINK: Price = (50.0, 0.0);
const SMART_LINK: Price = (500.0, 0.0);
const THIRD_AXLE: Price = (100.0, 0.0);
pub(super) const KINGPIN: Price = (100.0, 0.0);
const POINT_ON_A_WINDSHELL: Price = (10.0, 5.0);
const POINT_ON_AN_EXPOSED_PART: Price = (5.0, 2.0);
const SPACE_OF_BOMB_RACK: Price = (50.0, 20.0);
const GALLON: Price = (40.0, 6.0);
const MAGAZINE: Price = (50.0, 15.0);
const EJECTOR: Price = (250.0, 0.0);
const POINT_ON_A_POD: Price = (10.0, 4.0);
const POINT_AROUND_A_SPACE: Price = (5.0, 2.0);
pub(super) const POUND_OF_BOOSTER: Price = (25.0, 1.0);
/// Larger totals are cut off here, where every design is long since illegal.
const LARGEST: f64 = 1e8;

type Price = (f64, f64);

/// Fractions are kept, because only the final figures are rounded.
#[derive(Clone, Copy, Default, derive_more::Add)]
pub(super) struct Bill {
    dollars: f64,
    pounds: f64,
    sixths: u32,
}

impl Stock {
    pub(crate) fn material(self) -> Material {
        let material = self.kind.spec.material;
        Material { reflective: material.reflective || self.reflective, ..material }
    }

    /// What it costs against plain plastic.
    pub(super) fn cost_times(self) -> f64 {
        self.price((1.0, 0.0)).0
    }

    /// The price of this armor, given that of as much plain plastic.
    fn price(self, (dollars, pounds): Price) -> Price {
        let spec = &self.kind.spec;
        let finish = spec.finish_percent.filter(|_| self.reflective).unwrap_or(0.0);
        (dollars * spec.cost_times * (100.0 + finish) / 100.0, pounds * spec.weight_times)
    }
}

impl Bill {
    /// For all but the attachment.
    pub(super) fn of(design: &Design, engine: &Engine) -> Self {
        let mut bill = Self::default();
        bill.add_running_gear(design, engine);
        bill.add_sections(design, false);
        bill.add_bomb_rack(design);
        bill.add_armor_and_accessories(design);
        bill.add_covers(design, engine);
        design.links.iter().for_each(|link| bill.add(if link.smart { SMART_LINK } else { LINK }, 1));
        bill
    }

    pub(super) fn of_attachment(design: &Design) -> Self {
        let mut bill = Self::default();
        if let Some(Attachment { body, suspension, .. }) = design.attachment {
            bill.add(price(body), 1);
            bill.add((f64::from(body.cost.0 * suspension.spec.cycle_cost_percent) / 100.0, 0.0), 1);
            bill.add(KINGPIN, design.build().has_trailer());
            bill.add_crew(Crew::of(design, true));
            bill.add_sections(design, true);
        }
        bill
    }

    fn of_plates(design: &Design, section: Section) -> Self {
        let (mut bill, Layer { stock, points }) = (Self::default(), design.plates[section as usize]);
        bill.add(
            stock.price(plastic_on(design.body_of(section))),
            points.values().into_iter().sum::<Points>().0,
        );
        bill
    }

    pub(super) fn cost(&self) -> Dollars {
        Dollars(self.dollars.clamp(0.0, LARGEST).round() as i32)
    }

    pub(super) fn weight(&self) -> Pounds {
        Pounds(self.pounds.min(LARGEST).round() as i32)
    }

    pub(super) fn spaces(&self) -> u32 {
        self.sixths.div_ceil(Armament::SIXTHS)
    }

    fn add(&mut self, (dollars, pounds): Price, count: impl Into<f64>) {
        let count = count.into();
        self.dollars += dollars * count;
        self.pounds += pounds * count;
    }

    fn take(&mut self, spaces: u32) {
        self.sixths += spaces * Armament::SIXTHS;
    }

    fn add_part<T>(&mut self, part: &Entry<T>) {
        self.add(price(part), 1);
        self.take(part.spaces);
    }

    fn add_running_gear(&mut self, design: &Design, engine: &Engine) {
        let suspension = &design.suspension.spec;
        let upgrades = design.chassis.spec.cost_percent
            + if design.class().is_light() { suspension.cycle_cost_percent } else { suspension.cost_percent };
        self.add(price(design.body), 1);
        self.add((f64::from(design.body.cost.0 * upgrades) / 100.0, 0.0), 1);
        self.add((engine.dollars, engine.pounds), 1);
        self.take(engine.spaces + tank_spaces(design));
        self.add(THIRD_AXLE, design.wheels > 4);
        self.add_crew(Crew::of(design, false));
        self.add((0.0, design.cargo.weight.0.into()), 1);
        self.take(u32::from(design.cargo.spaces).saturating_sub(design.body.spec.cargo));
        design.crew_weapons.iter().flatten().for_each(|gun| self.add((gun.cost.0.into(), 0.0), 1));
        if let Some(gas) = &design.gas {
            self.add(price(gas.tank), gas.gallons);
            self.add(GALLON, gas.gallons);
        }
        for booster in &design.boosters {
            self.add(POUND_OF_BOOSTER, booster.weight.0);
            self.take(booster.spaces());
        }
    }

    /// The bombs on it take no room in the body.
    fn add_bomb_rack(&mut self, design: &Design) {
        let (bombs, _) = design.room_at(Section::Main, Place::Under);
        self.add(SPACE_OF_BOMB_RACK, design.bomb_rack);
        self.sixths -= bombs.min(u32::from(design.bomb_rack) * Armament::SIXTHS).min(self.sixths);
    }

    fn add_crew(&mut self, crew: Crew) {
        self.add((0.0, PERSON_WEIGHT), crew.people);
        self.take(crew.spaces);
    }

    /// The tires, plates, mounts and weapons of the attachment, or else of the rest.
    fn add_sections(&mut self, design: &Design, attached: bool) {
        let is_here = |section: Section| section.is_attached() == attached;
        for (section, corner) in design.tire_places().into_iter().filter(|it| is_here(it.0)) {
            let tire = Tire::at(design, section, corner);
            self.add((tire.dollars, tire.pounds), 1);
        }
        for section in design.build().sections().filter(|&it| is_here(it)) {
            *self = *self + Self::of_plates(design, section);
        }
        for (.., mounting) in design.mountings().filter(|it| is_here(it.0)) {
            self.add_part(mounting.kind);
            self.add(POINT_ON_A_POD, mounting.armor.0);
            self.add(EJECTOR, mounting.ejector);
        }
        for weapon in design.weapons.iter().filter(|weapon| is_here(weapon.section)) {
            self.add(price(weapon.kind), 1);
            self.add((price(weapon.kind).0, 0.0), weapon.infrared);
            self.add(weapon.round(), weapon.shots().unwrap_or(0));
            self.add(MAGAZINE, weapon.magazines);
            self.take(if design.is_in_a_pod(weapon) { 0 } else { weapon.magazines.into() });
            self.sixths += if weapon.place.is_in_the_body() { weapon.sixths() } else { 0 };
            weapon.computer.into_iter().for_each(|computer| self.add_part(computer));
            self.add_casing(design, weapon.cover, weapon.sixths().div_ceil(Armament::SIXTHS));
        }
    }

    fn add_armor_and_accessories(&mut self, design: &Design) {
        let body = design.body;
        let plastic = plastic_on(body);
        let (mut all, mut front) = (Self::default(), Self::default());
        for layer in &design.armor {
            all.add(layer.stock.price(plastic), layer.points.values().into_iter().sum::<Points>().0);
            front.add(layer.stock.price(plastic), layer.points.front.0);
        }
        self.add((all.dollars, all.pounds), 1);
        let own = design.armor.last().map_or(plastic, |layer| layer.stock.price(plastic));
        let (build, mut reshaped) = (design.build(), false);
        let faces =
            build.sections().filter(|it| !it.is_attached()).flat_map(|it| build.faces(it)).count() as u32;
        let plates = build.sections().filter(|&it| it != Section::Sidecar);
        let all = plates.fold(all, |all, section| all + Self::of_plates(design, section));
        for accessory in &design.accessories {
            let extra = &accessory.spec.price;
            let point = if extra.own_armor { own } else { plastic };
            self.add_part(accessory);
            self.add((extra.cost_a_tire.0.into(), 0.0), design.tire_places().len() as u32);
            self.add((extra.cost_a_face.0.into(), plastic.1 * extra.weight_in_armor_a_face), faces);
            self.add((point.0 * extra.cost_in_armor, point.1 * extra.weight_in_armor), 1);
            self.add((front.dollars * extra.front_armor_cost, front.pounds * extra.front_armor_weight), 1);
            self.dollars +=
                (all.dollars * extra.armor_cost_percent + price(body).0 * extra.body_cost_percent) / 100.0;
            let chassis = price(body).0 * f64::from(design.chassis.spec.cost_percent) / 100.0;
            self.add((chassis, 0.0), extra.and_the_chassis);
            if !(extra.reshapes && std::mem::replace(&mut reshaped, true)) {
                self.take((body.spaces * extra.spaces_percent).div_ceil(100));
            }
        }
    }

    fn add_covers(&mut self, design: &Design, engine: &Engine) {
        for covered in Covered::ALL {
            let cover = design.cover(covered);
            match covered {
                Covered::Plant => self.add_casing(design, cover, engine.spaces),
                Covered::Tank => self.add_casing(design, cover, tank_spaces(design)),
                Covered::Crew => self.add_casing(design, cover, Crew::of(design, false).spaces),
                Covered::Windshell => self.add(cover.stock.price(POINT_ON_A_WINDSHELL), cover.points.0),
                Covered::Wings => self.add(cover.stock.price(POINT_ON_AN_EXPOSED_PART), 2 * cover.points.0),
                Covered::Fan | Covered::MainRotor | Covered::TailRotor | Covered::Propeller => {
                    self.add(cover.stock.price(POINT_ON_AN_EXPOSED_PART), cover.points.0)
                }
                Covered::FrontGuards => self.add_to_wheels(design, cover, Face::Front, point_of_guard),
                Covered::BackGuards => self.add_to_wheels(design, cover, Face::Back, point_of_guard),
                Covered::FrontHubs => self.add_to_wheels(design, cover, Face::Front, point_of_hub),
                Covered::BackHubs => self.add_to_wheels(design, cover, Face::Back, point_of_hub),
            }
        }
    }

    fn add_to_wheels(
        &mut self,
        design: &Design,
        cover: Cover,
        end: Face,
        point: fn(&Design, Corner) -> Price,
    ) {
        for corner in design.corners().filter(|corner| corner.faces()[0] == end) {
            self.add(cover.stock.price(point(design, corner)), cover.points.0);
        }
    }

    fn add_casing(&mut self, design: &Design, cover: Cover, enclosed: u32) {
        self.add(
            cover.stock.price(POINT_AROUND_A_SPACE),
            f64::from(cover.points.0) * f64::from(enclosed.max(1)),
        );
        self.take((cover.points.any() && design.class() != Class::Cycle).into());
    }
}

fn price<T>(part: &Entry<T>) -> Price {
    (part.cost.0.into(), part.weight.0.into())
}

/// BAS-96, CMP-55, COR-21. A trike's lone wheel takes a cycle's guard.
fn point_of_guard(design: &Design, corner: Corner) -> Price {
    match design.rules {
        RuleSet::Classic if matches!(corner, Corner::Front | Corner::Back) => (10.0, 2.0),
        RuleSet::Cornell if !design.class().is_oversized() => (5.0, 2.0),
        _ => (10.0, 4.0),
    }
}

fn point_of_hub(design: &Design, _: Corner) -> Price {
    match design.rules {
        RuleSet::Classic => (10.0, 4.0),
        RuleSet::Cornell if design.class().is_oversized() => (12.0, 4.0),
        RuleSet::Cornell => (6.0, 2.0),
    }
}

fn plastic_on(body: &Entry<Body>) -> Price {
    (body.spec.armor_cost.0.into(), body.spec.armor_weight.0.into())
}

/// Some of those who ride in a vehicle.
struct Crew {
    people: u16,
    spaces: u32,
}

impl Crew {
    /// Those in the attachment, or else the rest. Only a sidecar carries anyone.
    fn of(design: &Design, attached: bool) -> Self {
        let (gunners, passengers) = if design.gunners_are_attached() == attached {
            (design.gunners, design.passengers)
        } else {
            (0, 0)
        };
        let crew = gunners + u16::from(!attached);
        Self {
            people: crew + passengers,
            spaces: CREW_SPACES * u32::from(crew) + PASSENGER_SPACES * u32::from(passengers),
        }
    }
}

fn tank_spaces(design: &Design) -> u32 {
    design.gas.as_ref().map_or(0, |gas| gas.gallons.saturating_sub(5).div_ceil(10).into())
}
