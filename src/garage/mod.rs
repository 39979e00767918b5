//! Parts, designs, and the figures that follow from them.

mod battery;
mod catalog;
pub(crate) mod design;
pub(crate) mod dice_car;
mod entering;
mod equipment;
mod figures;
mod gear;
mod legality;
mod outfitting;
mod rebuilding;
mod scheme;
mod specs;
#[cfg(test)]
pub(crate) mod tests;
mod vehicle;
mod weapon;
pub(crate) mod wording;

pub(crate) use battery::Battery;
pub(crate) use catalog::{Bought, Catalog};
pub(crate) use design::Design;
pub(crate) use dice_car::DiceCar;
pub(crate) use entering::{
    ON_FOOT, entered_vehicle, is_a_dice_car, legal_vehicle, open_design, open_dice_car,
};
pub(crate) use equipment::{DeviceId, DeviceKind, PartId, Perk, Role, Seat, Worn};
pub(crate) use figures::parts_and_crew::PartPrice;
pub(crate) use figures::repair_prices::Prices;
pub(crate) use gear::{Gear, Pack};
pub(crate) use outfitting::{ArmorOf, Offer, Slot};
pub(crate) use scheme::Scheme;
pub(crate) use specs::GearKind;
pub(crate) use vehicle::{Location, PartKind, Vehicle};
pub(crate) use weapon::{CounterKind, Delivery, Family, Mine, Payload, Traits, Weapon};

use crate::files::{FileError, Source};
use crate::rules::RuleSet;

/// A design worked out under one rule set, legal or not.
pub(crate) struct Sheet {
    pub vehicle: Vehicle,
    /// Why the design is illegal, in sentences.
    pub problems: Vec<String>,
}

impl Sheet {
    pub(crate) fn of(design: &Design) -> Self {
        let vehicle = design.work_out();
        Self { problems: legality::problems(design, &vehicle), vehicle }
    }

    pub(crate) fn read(source: &Source, rules: RuleSet) -> Result<Self, FileError> {
        let design = Design::read(source, rules)?;
        let mut sheet = Self::of(&design);
        sheet.problems.extend(design.idle_keys(source).iter().map(|idle| format!("{idle}.")));
        Ok(sheet)
    }

    /// Why it could not be driven at all, even by a career that built it when it was legal.
    pub(crate) fn defects(&self, design: &Design) -> Vec<String> {
        legality::defects(design, &self.vehicle)
    }
}
