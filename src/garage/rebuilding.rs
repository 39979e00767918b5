//! Moving a design to a body of another class, or changing its attachment, without leaving it full of misfits.

use super::design::{Attachment, Cover, Covered, Tires};
use super::specs::{Body, Plant};
use super::{Bought, Design};
use crate::rules::{Attached, Class, Face, Points, Section};

impl Design {
    pub(super) fn can_use(&self, plant: Bought<Plant>) -> bool {
        let (class, plant) = (self.class(), &plant.spec);
        plant.pulls.is_some() == class.is_oversized()
            && (class.is_light() || !plant.light)
            && !(plant.for_craft && class.has_wheels())
            && (plant.for_craft || class != Class::Helicopter)
            && !(plant.not_for_tractors && class == Class::Tractor)
    }

    pub(super) fn rebody(&mut self, body: Bought<Body>) {
        let (catalog, class, was) = (self.catalog(), body.spec.class, self.class());
        self.body = body;
        self.bomb_rack = self.bomb_rack.min(self.largest_bomb_rack());
        if body.spec.racer || class.is_oversized() || !class.has_wheels() {
            self.suspension = &catalog.suspensions[0];
        }
        if class != was {
            self.wheels = 4;
            self.shed_what_is_for_other_running_gear();
            if class == Class::Cycle || !class.has_wheels() {
                self.chassis =
                    catalog.chassis.iter().find(|it| it.spec.load_percent == 0).unwrap_or(self.chassis);
            }
            if !self.can_use(self.plant) || (class.is_light() && !was.is_light()) {
                self.fit_a_modest_plant();
            }
        }
        let takes = class.takes().filter(|_| !body.spec.solo);
        let kept = self.attachment.map(|it| it.body).filter(|it| it.spec.attaches == takes);
        let needed = catalog
            .attachments
            .iter()
            .find(|it| it.spec.attaches == takes && takes == Some(Attached::Carrier));
        self.attach(kept.or(needed));
    }

    /// Weapons and armor that no longer have a place are taken off.
    pub(crate) fn attach(&mut self, body: Option<Bought<Body>>) {
        let bare = |body| Attachment { body, suspension: &self.catalog().suspensions[0], top_mount: None };
        self.attachment = body.map(|body| Attachment { body, ..self.attachment.unwrap_or(bare(body)) });
        for index in (0..self.weapons.len()).rev() {
            if !self.has_place(self.weapons[index].section, self.weapons[index].place) {
                self.remove_weapon(index);
            }
        }
        let build = self.build();
        let main = self.armor.iter_mut().map(|layer| (Section::Main, layer));
        for (section, layer) in main.chain(Section::ALL.into_iter().zip(&mut self.plates)) {
            let has =
                |face| build.sections().any(|it| it == section) && build.faces(section).any(|it| it == face);
            Face::ALL
                .into_iter()
                .filter(|&face| !has(face))
                .for_each(|face| layer.points[face] = Points::ZERO);
        }
    }

    fn shed_what_is_for_other_running_gear(&mut self) {
        let class = self.class();
        for covered in Covered::ALL.into_iter().filter(|it| it.craft().is_some()) {
            self.covers[covered as usize] = Cover::none(self.rules);
        }
        self.accessories.retain(|it| !it.spec.is_barred_from(class) && !it.spec.is_for_another_craft(class));
        self.top_mount.iter_mut().for_each(|it| it.is_under = false);
        if class.has_wheels() {
            return;
        } else if class.is_an_aircraft() {
            self.boosters.clear();
        }
        Covered::ON_WHEELS.into_iter().for_each(|it| self.covers[it as usize] = Cover::none(self.rules));
        let (old, shelf) = (&self.tires[0], self.catalog().tires.iter());
        let kind =
            [old.kind].into_iter().chain(shelf.rev()).find(|it| self.can_ride_on(it)).unwrap_or(old.kind);
        let skirts =
            Tires { kind, options: old.options.iter().copied().filter(|it| self.takes_option(it)).collect() };
        self.tires = [skirts.clone(), skirts];
    }

    /// The smallest electric one that can move the body at its max load, or else the largest.
    fn fit_a_modest_plant(&mut self) {
        // A helicopter needs three times the power for its weight.
        let load = self.own_max_load().0 * if self.class() == Class::Helicopter { 3 } else { 1 };
        let suited: Vec<_> = self
            .catalog()
            .plants
            .iter()
            .filter(|it| self.can_use(it) && it.spec.light == self.class().is_light())
            .collect();
        let is_enough =
            |plant: &&Bought<Plant>| plant.spec.pulls.map_or(3 * plant.spec.power.0, |pulls| pulls.0) >= load;
        self.plant = suited.iter().find(is_enough).or(suited.last()).unwrap_or(&self.plant);
        (self.gas, self.covers[Covered::Tank as usize]) = (None, Cover::none(self.rules));
    }
}
