//! Moving a design to a body of another class, or changing its attachment, without leaving it full of misfits.

use super::design::{Attachment, Cover, Covered};
use super::specs::{Body, Plant};
use super::{Bought, Design};
use crate::rules::{Attached, Class, Face, Points, Section};

impl Design {
    pub(super) fn can_use(&self, plant: Bought<Plant>) -> bool {
        let (class, plant) = (self.class(), &plant.spec);
        plant.pulls.is_some() == class.is_oversized()
            && (class.is_light() || !plant.light)
            && !(plant.not_for_tractors && class == Class::Tractor)
    }

    pub(super) fn rebody(&mut self, body: Bought<Body>) {
        let (catalog, class, was) = (self.catalog(), body.spec.class, self.class());
        self.body = body;
        if body.spec.racer || class.is_oversized() {
            self.suspension = &catalog.suspensions[0];
        }
        if class != was {
            self.wheels = 4;
            if class == Class::Cycle {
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

    /// The smallest electric one that can move the body at its max load, or else the largest.
    fn fit_a_modest_plant(&mut self) {
        let load = self.own_max_load().0;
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
