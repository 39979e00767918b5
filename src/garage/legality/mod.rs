//! The one validator: everything that can make a design illegal, in sentences.

use crate::files::with_article;
use crate::files::{in_words, sentence};
use crate::garage::Vehicle;
use crate::garage::catalog::Bought;
use crate::garage::design::{Armament, Cover, Covered, Design, Mounting, Place, Stock};
use crate::garage::equipment::{DeviceKind, Perk};
use crate::garage::specs::{Effect, Housing, Need};
use crate::garage::weapon::Delivery;
use crate::rules::armor::Substance;
use crate::rules::attack::Beam;
use crate::rules::tread::Tread;
use crate::rules::{Class, Face, Points, RuleSet, Speed};

/// The most plastic that a guard, a hub or component armor can have, or weigh as much as.
const THICKEST_COVER: Points = Points(10);
const MOST_ROCKET_MAGAZINES: u16 = 2;

struct Inspection<'a> {
    design: &'a Design,
    vehicle: &'a Vehicle,
    problems: Vec<String>,
}

/// Notes the problem if the condition holds.
macro_rules! forbid {
    ($inspection:ident, $condition:expr, $($sentence:tt)+) => {
        if $condition {
            $inspection.note(format!($($sentence)+));
        }
    };
}

mod classes;
mod craft;
mod regulations;

pub(super) fn problems(design: &Design, vehicle: &Vehicle) -> Vec<String> {
    let mut inspection = Inspection { design, vehicle, problems: defects(design, vehicle) };
    inspection.regulations();
    inspection.problems
}

/// Those of the problems that are not merely against the regulations.
pub(super) fn defects(design: &Design, vehicle: &Vehicle) -> Vec<String> {
    let mut inspection = Inspection { design, vehicle, problems: Vec::new() };
    inspection.class();
    inspection.craft();
    inspection.load();
    inspection.running_gear();
    inspection.mounts();
    design.weapons.iter().for_each(|weapon| inspection.weapon(weapon));
    inspection.armor();
    inspection.accessories();
    inspection.problems
}

/// A part's name as words, after "a" or "an".
fn a(name: impl ToString) -> String {
    with_article(in_words(&name.to_string()))
}

impl Cover {
    /// For a guard or a hub (COR-22).
    pub(crate) fn thickest(self) -> Points {
        THICKEST_COVER.min(self.thickest_casing())
    }

    /// Component armor is limited only by its weight (BAS-103, COR-34).
    pub(crate) fn thickest_casing(self) -> Points {
        Points((f64::from(THICKEST_COVER.0) / self.stock.kind.spec.weight_times) as i32)
    }
}

impl Inspection<'_> {
    fn note(&mut self, problem: String) {
        let problem = sentence(problem);
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// BAS-82, BAS-87, COR-04.
    fn load(&mut self) {
        let Vehicle { weight, power, acceleration, .. } = self.vehicle;
        self.burdens();
        let (top, fastest) = (self.vehicle.top_speed, Speed::FASTEST);
        forbid!(self, top > fastest, "Its top speed of {top} is over the game's limit of {fastest}.");
        let first = self.vehicle.drive.unspooled.first();
        let share = match self.design.class() {
            Class::Helicopter => "",
            _ if self.vehicle.has(Perk::HdTransmission) => "a sixth of ",
            _ => "a third of ",
        };
        let stalls =
            first.filter(|&&first| self.vehicle.acceleration_with(self.design.rules, first).is_zero());
        match stalls {
            _ if self.vehicle.drive.pulls.is_some() => {}
            _ if acceleration.is_zero() => {
                self.note(format!(
                    "Its power of {power} is under {share}its weight of {weight}, so it cannot move."
                ));
            }
            Some(first) => self.note(format!(
                "Until its turbos are up it has a power of {first}, too little to move {weight}."
            )),
            None => {}
        }
    }

    /// BAS-84, BAS-90 to BAS-93, CMP-52, COR-55, COR-56.
    fn running_gear(&mut self) {
        let (design, body) = (self.design, a(&self.vehicle.body));
        let spec = &design.body.spec;
        forbid!(self, design.wheels > 4 && spec.size < 0, "Six wheels need a body larger than a compact.");
        let needs_six =
            spec.six_wheels_over_percent.is_some_and(|most| design.chassis.spec.load_percent > most);
        forbid!(
            self,
            needs_six && design.wheels < 6,
            "{body} on this chassis needs six wheels (`wheels = 6`)."
        );
        let is_changed = spec.racer && design.suspension.spec.cost_percent > 0;
        forbid!(self, is_changed, "A racing body's suspension cannot be changed.");
        if let Some(gas) = &design.gas {
            forbid!(self, gas.gallons == 0, "Its tank holds no fuel.");
            self.groups(&gas.options, |_| 1);
        }
        for tires in &design.tires {
            self.groups(&tires.options, |_| 1);
            for option in tires.options.iter().filter(|option| option.spec.not_on_solids) {
                let (kind, option) = (a(&tires.kind.name), a(&option.name));
                forbid!(self, tires.kind.spec.solid, "{kind} tire cannot be {option} tire.");
            }
        }
        forbid!(
            self,
            self.vehicle.axles[0].tread == Tread::DragSlick,
            "Drag slicks fit only the back wheels."
        );
    }

    /// BAS-83, BAS-85, BAS-94, BAS-95, COR-23.
    fn mounts(&mut self) {
        let design = self.design;
        for (section, _, mounting) in design.mountings() {
            let (body, takes) = (a(&design.body_of(section).name), &design.body_of(section).spec);
            let (spec, armor) = (&mounting.kind.spec, mounting.armor);
            let largest = if spec.housing.is_pod() { takes.pod } else { takes.turret };
            let (housing, size) = (a(spec.housing), spec.holds);
            forbid!(self, largest == 0, "{body} cannot carry {housing}.");
            forbid!(
                self,
                largest > 0 && size > largest,
                "{body} takes {housing} of at most size {largest}, not {size}."
            );
            forbid!(
                self,
                armor > Mounting::THICKEST,
                "A pod carries at most {} points of armor, not {armor}.",
                Mounting::THICKEST
            );
        }
        for (section, place) in
            design.build().sections().flat_map(|section| Place::ALL.map(|place| (section, place)))
        {
            let (sixths, room) = design.room_at(section, place);
            let there = if place.is_in_the_body() {
                section.face_name(place.face())
            } else {
                in_words(&place.to_string())
            };
            let used = if design.has_place(section, place) { sixths.div_ceil(Armament::SIXTHS) } else { 0 };
            match (place, room) {
                _ if used <= room => {}
                (Place::Turret, 0)
                    if let Some(towed) =
                        design.build().first_attached().filter(|&it| design.room_at(it, place).1 > 0) =>
                {
                    self.note(format!(
                        "The only turret is on the attachment, so its weapon needs `section = \"{towed}\"`."
                    ))
                }
                (Place::Turret, 0) => self.note(format!(
                    "A weapon is mounted in a turret, but the car has none (`turret = {used}`)."
                )),
                (_, 0) => self
                    .note(format!("A weapon is mounted in a pod, but the car has none (`pods = {used}`).")),
                _ => self.note(format!(
                    "The {there} weapons take {used} spaces, which is {} too many: there is room for at most {room}.",
                    used - room
                )),
            }
        }
    }

    /// BAS-75, BAS-88, BAS-95, COR-36, COR-60.
    fn weapon(&mut self, weapon: &Armament) {
        let (spec, name) = (&weapon.kind.spec, in_words(&weapon.kind.name));
        let housing =
            self.design.mounting(weapon.section, weapon.place).map(|mounting| mounting.kind.spec.housing);
        let on_a_side = matches!(weapon.place, Place::Left | Place::Right);
        let has_ten_wheels = self.design.body.spec.wheels >= Some(10);
        forbid!(
            self,
            spec.not_on_sides && on_a_side && !has_ten_wheels,
            "The {name} cannot be mounted on a side with fewer than ten wheels."
        );
        let is_at_an_end =
            self.design.class().is_oversized() && matches!(weapon.place, Place::Front | Place::Back);
        forbid!(
            self,
            spec.oversized && !is_at_an_end,
            "The {name} fits only the front or back of an oversized vehicle."
        );
        let (section, place) = (weapon.section, weapon.place);
        forbid!(
            self,
            !self.design.has_place(section, place),
            "The {name} cannot go on the {place} of the {section} section of this vehicle."
        );
        let is_dropper = matches!(spec.delivery, Delivery::Dropped | Delivery::Released);
        forbid!(
            self,
            is_dropper && housing.is_some(),
            "The {name} drops things, so it has to be in the body."
        );
        forbid!(
            self,
            is_dropper && weapon.computer.is_some(),
            "The {name} is not aimed, so it cannot use a computer."
        );
        let rockets_only = matches!(housing, Some(Housing::RocketPod | Housing::RocketPlatform));
        forbid!(
            self,
            rockets_only && !spec.is_single_shot(),
            "That mount holds only single-shot rockets, and not the {name}."
        );
        forbid!(
            self,
            weapon.infrared && spec.warhead.beam != Some(Beam::Visible),
            "The {name} cannot be made infrared."
        );
        forbid!(
            self,
            spec.draw > 0 && self.vehicle.charge == 0,
            "Lasers on a car with a gas engine need a laser battery."
        );
        let (magazines, most) = (weapon.magazines, self.design.most_magazines(weapon));
        forbid!(self, magazines > 0 && most == 0, "The {name} cannot use a magazine.");
        forbid!(self, magazines > most && most > 0, "At most {most} magazines can feed the {name}.");
        let (load, holds) = (weapon.load.map_or(0, u32::from), weapon.capacity().unwrap_or(0));
        forbid!(self, load > holds, "The {name} is given {load} shots, and holds {holds}.");
        let is_outboard = self.design.is_in_a_pod(weapon) && weapon.cover.points.any();
        forbid!(self, is_outboard, "The {name} is outside the body, where it cannot have component armor.");
        self.cover(weapon.cover, weapon.cover.thickest_casing(), &name);
    }

    /// BAS-57, CMP-53, COR-33.
    fn armor(&mut self) {
        let design = self.design;
        design.armor.iter().for_each(|layer| self.stock(layer.stock));
        let substances = design.armor.iter().map(|layer| layer.stock.material().substance);
        let is_allowed =
            matches!(substances.collect::<Vec<_>>()[..], [_] | [Substance::Metal, Substance::Plastic]);
        forbid!(
            self,
            design.rules == RuleSet::Classic && !is_allowed,
            "Its armor has to be of one type, or metal over one plastic."
        );
        for face in Face::ALL.into_iter().filter(|_| design.rules == RuleSet::Cornell) {
            let here = design.armor.iter().filter(|layer| layer.points[face].any());
            let here: Vec<Substance> = here.map(|layer| layer.stock.material().substance).collect();
            for (index, family) in here.iter().enumerate() {
                forbid!(
                    self,
                    here[..index].contains(family),
                    "A side can carry only one layer of the {family} family."
                );
            }
        }
        for covered in Covered::ALL {
            let cover = design.cover(covered);
            let is_casing = matches!(covered, Covered::Plant | Covered::Tank | Covered::Crew);
            let most = if is_casing { cover.thickest_casing() } else { cover.thickest() };
            self.cover(cover, most, &in_words(&covered.to_string()));
        }
        let has = |covered| design.cover(covered).points.any();
        let is_guarded = has(Covered::FrontGuards) || has(Covered::BackGuards);
        forbid!(
            self,
            is_guarded && design.body.spec.open_wheels,
            "An open-wheeled body cannot take wheelguards."
        );
        forbid!(
            self,
            has(Covered::Tank) && design.gas.is_none(),
            "It has armor for a gas tank, but no tank."
        );
    }

    fn stock(&mut self, stock: Stock) {
        let has_no_finish = stock.reflective && stock.kind.spec.finish_percent.is_none();
        forbid!(
            self,
            has_no_finish,
            "There is no reflective finish for {} armor.",
            in_words(&stock.kind.name)
        );
    }

    fn cover(&mut self, cover: Cover, most: Points, of: &str) {
        if cover.points.any() {
            self.stock(cover.stock);
        }
        let kind = in_words(&cover.stock.kind.name);
        forbid!(self, cover.points > most, "The {of} can have at most {most} points of {kind} armor.");
    }

    /// BAS-96 to BAS-99, COR-14, COR-15.
    fn accessories(&mut self) {
        let (design, vehicle) = (self.design, self.vehicle);
        forbid!(
            self,
            design.crew_weapons.len() > design.riders().into(),
            "There are more `crew_weapons` than gunners and passengers."
        );
        self.groups(&design.accessories, |accessory| match accessory.spec.effect {
            Effect::Computer(_) => 1 + usize::from(design.gunners),
            Effect::SafetySeat | Effect::EjectionSeat | Effect::Worn(_) | Effect::FireproofSuit => {
                vehicle.crew.len()
            }
            Effect::Perk(Perk::Foils) => 2,
            _ => 1,
        });
        for accessory in &design.accessories {
            let (is_met, need) = match accessory.spec.needs {
                None => continue,
                Some(Need::GasEngine) => (vehicle.gas, "a gas engine"),
                Some(Need::Cycle) => (design.class() == Class::Cycle, "a cycle"),
                Some(Need::Hovercraft) => (design.class() == Class::Hovercraft, "a hovercraft"),
                Some(Need::Helicopter) => (design.class() == Class::Helicopter, "a helicopter"),
                Some(Need::Aircraft) => (design.class().is_an_aircraft(), "an aircraft"),
                Some(Need::Turret) => {
                    (design.mountings().any(|(.., it)| it.kind.spec.housing.is_turret()), "a turret")
                }
                Some(Need::Racer) => (design.body.spec.racer, "a racing body"),
                Some(Need::OpenWheels) => (design.body.spec.open_wheels, "an open-wheeled body"),
                Some(Need::ClosedWheels) => (!design.body.spec.open_wheels, "a body that covers its wheels"),
            };
            forbid!(self, !is_met, "It needs {need} for its {}.", in_words(&accessory.name));
        }
        let is_useless = |kind| matches!(kind, DeviceKind::Booster { gain, .. } if gain.is_zero());
        let has_a_dud = vehicle.devices.iter().any(|device| is_useless(device.kind));
        forbid!(self, has_a_dud, "A booster is too light to add 5 mph a second to this car.");
    }

    fn groups<T>(&mut self, parts: &[Bought<T>], most: impl Fn(Bought<T>) -> usize) {
        for &part in parts {
            let Some(group) = &part.group else { continue };
            let (count, most) = (parts.iter().filter(|other| other.group == part.group).count(), most(part));
            forbid!(self, count > most, "It has {count} {group}, and can use only {most}.");
        }
    }
}

impl Design {
    pub(crate) fn most_magazines(&self, weapon: &Armament) -> u16 {
        match (weapon.kind.spec.ammo, self.rules) {
            _ if weapon.kind.spec.delivery == Delivery::Released => 0,
            (Some(_), _) if !weapon.kind.spec.is_single_shot() => Self::MOST_MAGAZINES,
            (Some(_), RuleSet::Cornell) => MOST_ROCKET_MAGAZINES,
            _ => 0,
        }
    }
}
