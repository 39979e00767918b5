//! What a craft may be built with, and what nothing else may (AIR-05, AIR-09 to AIR-16).

use super::{Inspection, THICKEST_COVER, a};
use crate::files::in_words;
use crate::garage::design::{Covered, Design, Mounting, Place};
use crate::garage::specs::{Accessory, Breakable, Effect, Need, TireOption, WeaponKind};
use crate::garage::{Bought, Delivery, Perk};
use crate::rules::aircraft::STALL_MARGIN;
use crate::rules::{Class, Face};

impl Inspection<'_> {
    pub(super) fn craft(&mut self) {
        let (design, class) = (self.design, self.design.class());
        self.exposed_parts();
        self.bombs();
        let hangs = |it: &Option<Mounting>| it.is_some_and(|it| it.is_under);
        let is_hung = hangs(&design.pods) || hangs(&design.attachment.and_then(|it| it.top_mount));
        let is_hung = is_hung || (hangs(&design.top_mount) && !class.is_an_aircraft());
        forbid!(self, is_hung, "Only an aircraft's turret can go `under`.");
        if class.has_wheels() {
            forbid!(self, design.plant.spec.for_craft, "That plant is only for a hovercraft or an aircraft.");
            return;
        }
        let is_upgraded = design.chassis.spec.load_percent != 0 || design.suspension.spec.cost_percent > 0;
        forbid!(self, is_upgraded, "{} has no choice of chassis or suspension.", a(class));
        let is_guarded = Covered::ON_WHEELS.into_iter().any(|it| design.cover(it).points.any());
        forbid!(self, is_guarded, "{} takes no wheelguards or hubs.", a(class));
        for accessory in design.accessories.iter().filter(|it| it.spec.is_barred_from(class)) {
            self.note(format!("The {} cannot go on {}.", in_words(&accessory.name), a(class)));
        }
        if class.is_an_aircraft() { self.aircraft() } else { self.skirts() }
    }

    fn exposed_parts(&mut self) {
        let design = self.design;
        for covered in
            Covered::ALL.into_iter().filter(|&it| it.craft().is_some() && design.cover(it).points.any())
        {
            let (stock, part) = (design.cover(covered).stock, in_words(&covered.to_string()));
            let is_plain = stock.kind.name == design.catalog().plastic().name && !stock.reflective;
            forbid!(
                self,
                covered.craft() != Some(design.class()),
                "It has armor for the {part}, but no {part}."
            );
            forbid!(self, !is_plain, "The {part} can have at most {THICKEST_COVER} points of plain plastic.");
        }
    }

    fn bombs(&mut self) {
        let (design, most) = (self.design, self.design.largest_bomb_rack());
        let body = a(&design.body.name);
        forbid!(self, design.bomb_rack > 0 && most == 0, "{body} cannot carry a bomb rack.");
        forbid!(
            self,
            design.bomb_rack > most && most > 0,
            "{body} takes a bomb rack of at most {most} spaces."
        );
        for weapon in &design.weapons {
            let (name, is_a_bomb) = (in_words(&weapon.kind.name), weapon.kind.spec.is_a_bomb());
            let is_under = weapon.place == Place::Under;
            forbid!(self, is_a_bomb && !is_under, "The {name} goes `under` an aircraft, and nowhere else.");
            forbid!(self, is_under && !is_a_bomb, "Only bombs go `under`, and not the {name}.");
        }
    }

    fn skirts(&mut self) {
        let (design, skirts) = (self.design, &self.design.tires[0]);
        forbid!(
            self,
            !design.can_ride_on(skirts.kind),
            "No {} skirts are made.",
            in_words(&skirts.kind.name)
        );
        let is_modified = !skirts.options.iter().all(|it| design.takes_option(it));
        forbid!(self, is_modified, "Skirts can only be fireproofed.");
        forbid!(self, !design.has_like_axles(), "All four skirts have to be alike.");
    }

    fn aircraft(&mut self) {
        let (design, top) = (self.design, self.vehicle.top_speed);
        let lacks_a_plant = design.class() == Class::Helicopter && !design.plant.spec.for_craft;
        forbid!(self, lacks_a_plant, "A helicopter needs an aero plant.");
        if let Some(needed) = self.vehicle.drive.stall.map(|it| it + STALL_MARGIN) {
            forbid!(
                self,
                top < needed,
                "Its top speed of {top} is too near its stall speed: it needs {needed}."
            );
        }
        forbid!(self, !design.boosters.is_empty(), "An aircraft takes no boosters.");
        let has_a_rack = design.top_mount.is_some_and(|it| !it.kind.spec.housing.is_turret());
        forbid!(self, has_a_rack, "The only `turret` that an aircraft takes is a turret proper.");
        for weapon in design.weapons.iter().filter(|it| it.kind.spec.delivery == Delivery::Dropped) {
            self.note(format!("The {} cannot go on an aircraft.", in_words(&weapon.kind.name)));
        }
        let [left, right] = [Face::Left, Face::Right].map(|side| {
            let here = self.vehicle.weapons.iter().filter(|it| it.traits.wing == Some(side));
            let mut names: Vec<_> = here.map(|it| &it.name).collect();
            names.sort();
            names
        });
        forbid!(self, left != right, "Both wings have to carry the same weapons.");
    }
}

impl Design {
    pub(in crate::garage) fn can_ride_on(&self, kind: Bought<Breakable>) -> bool {
        self.class().has_wheels() || !kind.spec.never_a_skirt
    }

    pub(in crate::garage) fn takes_option(&self, option: Bought<TireOption>) -> bool {
        self.class().has_wheels() || (option.spec.fireproof && !self.class().is_an_aircraft())
    }
}

impl WeaponKind {
    pub(in crate::garage) fn is_a_bomb(&self) -> bool {
        self.delivery == Delivery::Released
    }
}

impl Accessory {
    /// What works through wheels or downforce goes on no craft, and what is for ramming on no aircraft.
    pub(in crate::garage) fn is_barred_from(&self, class: Class) -> bool {
        use Perk::*;
        match self.effect {
            Effect::Ramplate | Effect::Perk(BumperSpikes(_)) => class.is_an_aircraft(),
            Effect::HdBrakes
            | Effect::Overdrive
            | Effect::Perk(Spoiler | RearWing | Airdam | FrontWing | Skirts | Tunnels | Streamlined)
            | Effect::Perk(ActiveSuspension | AntilockBrakes | HdTransmission) => !class.has_wheels(),
            _ => false,
        }
    }

    pub(in crate::garage) fn is_for_another_craft(&self, class: Class) -> bool {
        match self.needs {
            Some(Need::Hovercraft) => class != Class::Hovercraft,
            Some(Need::Helicopter) => class != Class::Helicopter,
            Some(Need::Aircraft) => !class.is_an_aircraft(),
            _ => false,
        }
    }
}
