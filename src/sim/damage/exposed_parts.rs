//! The parts of a craft that are outside its armor, and the stray hits that they catch (AIR-40).

use crate::garage::PartKind;
use crate::rules::{Corner, Face};
use crate::sim::damage::Damage;
use crate::sim::{Spot, VehicleId};

impl Damage<'_, '_> {
    /// Where a hit on `spot` lands. Each exposed part of that face, in turn, catches it on a 1.
    pub(super) fn stray(&mut self, id: VehicleId, spot: Spot) -> Spot {
        let (design, Spot::Face(face)) = (self.design(id), spot) else { return spot };
        if design.build.class.has_wheels() || !Face::SIDES.contains(&face) {
            return spot;
        }
        let fan = (face == Face::Back).then_some((PartKind::Fan, Spot::Fan));
        let skirt = (PartKind::Tire(Corner::middle_of(face)), Spot::Skirt(face));
        let mut exposed = fan.into_iter().chain([skirt]);
        let caught = exposed.find(|it| !self.hulls[id].has_lost(design, it.0) && self.dice.shows_up_to(1));
        caught.map_or(spot, |it| it.1)
    }
}
