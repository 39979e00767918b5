//! The parts of a craft that are outside its armor, the stray hits that they catch, and what their loss does (AIR-40).

use crate::garage::{PartId, PartKind};
use crate::rules::{Corner, Face, Points, Way};
use crate::sim::damage::Damage;
use crate::sim::{Item, Spot, Trouble, VehicleId};

impl Damage<'_, '_> {
    /// Where a hit on `spot` lands. Each exposed part of that face, in turn, may catch it.
    pub(super) fn stray(&mut self, id: VehicleId, spot: Spot) -> Spot {
        let (design, Spot::Face(face)) = (self.design(id), spot) else { return spot };
        if design.build.class.has_wheels() {
            return spot;
        }
        let catchers = [
            (Face::Back, PartKind::Fan, Spot::Fan, 1),
            (Face::Top, PartKind::MainRotor, Spot::MainRotor, 2),
            (Face::Back, PartKind::TailRotor, Spot::TailRotor, 1),
            (Face::Front, PartKind::Propeller, Spot::Propeller, 1),
            (face, PartKind::Wing(face), Spot::Wing(face), 2),
            (face, PartKind::Tire(Corner::middle_of(face)), Spot::Skirt(face), 1),
        ];
        let is_there = |kind| self.hulls[id].working(design, |it| it == kind).next().is_some();
        let has_no_skirt = |spot| matches!(spot, Spot::Skirt(Face::Top | Face::Under));
        let exposed: Vec<_> =
            catchers.into_iter().filter(|it| it.0 == face && is_there(it.1) && !has_no_skirt(it.2)).collect();
        exposed.into_iter().find(|it| self.dice.shows_up_to(it.3)).map_or(spot, |it| it.2)
    }

    /// Damage that is no hit. Its armor goes first.
    pub(crate) fn wear_exposed_part(&mut self, id: VehicleId, part: PartId, mut damage: Points) {
        if let Some(casing) = self.casing(id, Item::Part(part)) {
            damage -= self.harm(id, Item::Part(casing), damage, None);
        }
        self.harm(id, Item::Part(part), damage, None);
    }

    /// What an aircraft in flight does as it loses a part.
    pub(super) fn miss_a_part(&mut self, id: VehicleId, kind: PartKind) {
        if kind.gives_lift() {
            self.log.befall(id, Trouble::Falls);
            self.begin_to_plunge(id, None);
        } else if kind == PartKind::TailRotor {
            let way = self.pick(&Way::BOTH);
            self.log.befall(id, Trouble::Spins);
            self.begin_to_plunge(id, Some(way));
        }
    }

    /// A craft that has sunk or crashed will neither move nor fire again (AIR-26, AIR-32, AIR-34).
    pub(crate) fn write_off(&mut self, id: VehicleId) {
        let vitals: Vec<PartId> = self.hulls[id].vitals(self.design(id)).collect();
        vitals.into_iter().for_each(|part| self.hulls[id].parts[part.0] = Points::ZERO);
    }
}
