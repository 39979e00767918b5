//! What can be put in each slot of a design, what that would do to it, and spending the rest on armor.

use super::Sheet;
use super::catalog::{Bought, Entry};
use super::design::{Armament, Cover, Covered, Design, Gas, Link, Mounting, Place, Stock};
use super::specs::{Effect, Housing, WeaponKind};
use crate::files::title;
use crate::rules::{Dollars, Face, Faces, Points, Section, Speed};

/// Makes those shares about as large as real armor, for a bare section beside an armored one.
const USUAL_SCALE: i32 = 4;
/// How armor is shared out on a car that has none yet.
const USUAL_SHARES: Faces<i32> = Faces { front: 8, right: 6, left: 6, back: 6, top: 1, under: 2 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    Body,
    Attachment,
    SidecarSuspension,
    AttachedTurret,
    Chassis,
    Suspension,
    Power,
    Tank,
    EngineOption,
    /// Of one axle, or with `None` of both.
    Tires(Option<usize>),
    TireOption(Option<usize>),
    TopMount,
    Pods,
    Weapon(Section, Place),
    Munition(usize),
    Computer(usize),
    Accessory,
    Material(ArmorOf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ArmorOf {
    Layer(usize),
    Plates(Section),
    Part(Covered),
    Weapon(usize),
}

/// A part on offer, and the design with it fitted.
pub(crate) struct Offer {
    pub name: String,
    pub about: &'static str,
    pub exotic: bool,
    pub design: Design,
}

impl Design {
    pub(crate) fn offers(&self, slot: Slot) -> Vec<Offer> {
        let (catalog, rules) = (self.catalog(), self.rules);
        let axles = |axle: Option<usize>| axle.map_or(0..2, |axle| axle..axle + 1);
        let has_room = |list: usize| list < Self::LONGEST_LIST;
        match slot {
            Slot::Body => self.each(&catalog.bodies, Self::rebody),
            Slot::Attachment => {
                let shelf = catalog.attachments.iter().filter(|it| it.spec.attaches == self.class().takes());
                self.each(shelf, |it, body| it.attach(Some(body)))
            }
            Slot::SidecarSuspension => self.each(&catalog.suspensions, |it, suspension| {
                it.attachment.iter_mut().for_each(|sidecar| sidecar.suspension = suspension)
            }),
            Slot::AttachedTurret => self.each(
                catalog.mounts.iter().filter(|it| it.spec.housing == Housing::Turret),
                |it, kind| {
                    it.attachment
                        .iter_mut()
                        .for_each(|attachment| attachment.top_mount = Some(Mounting::new(kind)))
                },
            ),
            Slot::Chassis => self.each(&catalog.chassis, |it, chassis| it.chassis = chassis),
            Slot::Suspension => self.each(&catalog.suspensions, |it, suspension| it.suspension = suspension),
            Slot::Power => self.power_offers(),
            Slot::Tank => {
                self.each(&catalog.tanks, |it, tank| it.gas.iter_mut().for_each(|gas| gas.tank = tank))
            }
            Slot::EngineOption if self.gas.as_ref().is_some_and(|gas| has_room(gas.options.len())) => self
                .each(&catalog.engine_options, |it, option| {
                    it.gas.iter_mut().for_each(|gas| fit(&mut gas.options, option))
                }),
            Slot::Tires(axle) => self
                .each(catalog.tires.iter().filter(|it| self.can_ride_on(it)), |it, kind| {
                    axles(axle).for_each(|at| it.tires[at].kind = kind)
                }),
            Slot::TireOption(axle) => {
                self.each(catalog.tire_options.iter().filter(|it| self.takes_option(it)), |it, option| {
                    axles(axle).for_each(|at| fit(&mut it.tires[at].options, option));
                })
            }
            Slot::TopMount => self.each(&catalog.mounts, |it, kind| it.top_mount = Some(Mounting::new(kind))),
            Slot::Pods => {
                self.each(catalog.mounts.iter().filter(|it| it.spec.housing.is_pod()), |it, kind| {
                    it.pods = Some(Mounting { kind, ..it.pods.unwrap_or(Mounting::new(kind)) });
                })
            }
            Slot::Weapon(section, place) if has_room(self.weapons.len() + usize::from(place.is_a_wing())) => {
                let suits = |kind: &Bought<WeaponKind>| kind.spec.is_a_bomb() == (place == Place::Under);
                let mut shelf: Vec<_> = catalog.weapons.iter().filter(suits).collect();
                shelf.sort_by_key(|kind| kind.spec.family as u8);
                self.each(shelf, |it, kind| {
                    let places =
                        if place.is_a_wing() { &[Place::LeftWing, Place::RightWing][..] } else { &[place] };
                    places
                        .iter()
                        .for_each(|&at| it.mount(Armament { section, ..Armament::new(kind, at, rules) }))
                })
            }
            Slot::Munition(index) => {
                self.each(catalog.munitions_for(self.weapons[index].kind), |it, munition| {
                    it.weapons[index].munition = Some(munition);
                })
            }
            Slot::Accessory | Slot::Computer(_) if has_room(self.accessories.len()) => {
                let is_for_a_weapon = |effect| matches!(effect, Effect::WeaponComputer(_));
                let shelf = catalog.accessories.iter();
                let shelf = shelf.filter(|it| is_for_a_weapon(it.spec.effect) != (slot == Slot::Accessory));
                self.each(shelf, |it, accessory| match slot {
                    Slot::Computer(index) => it.weapons[index].computer = Some(accessory),
                    _ => it.accessories.push(accessory),
                })
            }
            Slot::Material(of) => {
                self.each(&catalog.armors, |it, kind| *it.stock_mut(of) = Stock { kind, reflective: false })
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn stock_mut(&mut self, of: ArmorOf) -> &mut Stock {
        match of {
            ArmorOf::Layer(index) => &mut self.armor[index].stock,
            ArmorOf::Plates(section) => &mut self.plates[section as usize].stock,
            ArmorOf::Part(covered) => &mut self.covers[covered as usize].stock,
            ArmorOf::Weapon(index) => &mut self.weapons[index].cover.stock,
        }
    }

    /// What is wrong with it that taking off armor would not cure.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut stripped = self.clone();
        // A point is left where there was any, so that layers still clash.
        stripped
            .armor
            .iter_mut()
            .for_each(|layer| layer.points = layer.points.map(|points| points.min(Points(1))));
        Sheet::of(&stripped).problems
    }

    /// Gives the innermost layer all that the load and the budget allow, in its present proportions.
    pub(crate) fn spend_the_rest(&mut self, budget: Option<Dollars>) {
        self.spend_down_to(Speed::ZERO, budget);
    }

    /// The same, stopping short of the weight at which acceleration would fall below `least`.
    pub(crate) fn spend_down_to(&mut self, least: Speed, budget: Option<Dollars>) {
        let build = self.build();
        // Each face that can have armor, with its share.
        let mut faces: Vec<(Section, Face, i32)> = Vec::new();
        for section in build.sections() {
            let present = std::mem::take(&mut self.plating_mut(section).points).map(|points| points.0);
            let whole: i32 = present.values().iter().sum();
            let share = |face| if whole == 0 { USUAL_SHARES[face] * USUAL_SCALE } else { present[face] };
            faces.extend(build.faces(section).map(|face| (section, face, share(face))));
        }
        let mut faults = Sheet::of(self).problems.len();
        loop {
            let mut fullness = |&(section, face, share): &(Section, Face, i32)| {
                (self.plating_mut(section).points[face].0 as f32 + 0.5) / share as f32
            };
            let emptiest = faces.iter().map(|it| (fullness(it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, &(section, face, _))) = emptiest else { return };
            self.plating_mut(section).points[face] += Points(1);
            let Sheet { vehicle, problems } = Sheet::of(self);
            if problems.len() > faults
                || vehicle.weight > vehicle.max_load
                || vehicle.acceleration < least
                || budget.is_some_and(|most| vehicle.cost > most)
            {
                self.plating_mut(section).points[face] -= Points(1);
                // The body and its attachment have separate loads, so the other may still have room.
                faces.retain(|it| it.0.is_attached() != section.is_attached());
            } else {
                faults = problems.len();
            }
        }
    }

    /// A gun is linked to its twins in the same place, which is nearly always what is wanted.
    fn mount(&mut self, weapon: Armament) {
        let is_paired = |place: Place| !place.is_in_the_body() && place != Place::Turret;
        let is_twin = |other: &Armament| {
            (&other.kind.name, other.section) == (&weapon.kind.name, weapon.section)
                && (other.place == weapon.place || (is_paired(other.place) && is_paired(weapon.place)))
        };
        let twin = self.weapons.iter().position(is_twin).filter(|_| !weapon.kind.spec.is_single_shot());
        let index = self.weapons.len();
        self.weapons.push(Armament { munition: twin.and_then(|twin| self.weapons[twin].munition), ..weapon });
        let Some(twin) = twin else { return };
        match self.links.iter_mut().find(|link| link.weapons.contains(&twin)) {
            Some(link) => link.weapons.push(index),
            None => self.links.push(Link { weapons: vec![twin, index], smart: false }),
        }
    }

    fn power_offers(&self) -> Vec<Offer> {
        let catalog = self.catalog();
        let mut engines = self.each(catalog.engines.iter().filter(|it| self.can_use(it)), |it, engine| {
            it.plant = engine;
            it.gas.get_or_insert(Gas { tank: &catalog.tanks[1], gallons: 2, options: Vec::new() });
        });
        let mut plants = self.each(catalog.plants.iter().filter(|it| self.can_use(it)), |it, plant| {
            (it.plant, it.gas, it.covers[Covered::Tank as usize]) = (plant, None, Cover::none(it.rules));
        });
        for offer in engines.iter_mut().chain(&mut plants) {
            offer.name = offer.design.power_name();
        }
        engines.into_iter().chain(plants).collect()
    }

    pub(crate) fn power_name(&self) -> String {
        format!(
            "{} {}",
            title(&self.plant.name),
            if self.gas.is_some() && self.plant.spec.pulls.is_some() {
                "gas engine"
            } else if self.gas.is_some() {
                "cid gas engine"
            } else {
                "electric plant"
            }
        )
    }

    fn each<T: 'static>(
        &self,
        shelf: impl IntoIterator<Item = &'static Entry<T>>,
        fit: impl Fn(&mut Self, Bought<T>),
    ) -> Vec<Offer> {
        let offer = |part: Bought<T>| {
            let mut design = self.clone();
            fit(&mut design, part);
            Offer { name: title(&part.name), about: &part.about, exotic: part.exotic, design }
        };
        shelf.into_iter().map(offer).collect()
    }
}

/// Adds an option, in place of any other of its group.
fn fit<T>(options: &mut Vec<Bought<T>>, option: Bought<T>) {
    options.retain(|other| option.group.is_none() || other.group != option.group);
    options.push(option);
}
