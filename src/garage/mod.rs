//! Parts, designs, and the figures that follow from them.

mod catalog;
pub(crate) mod design;
pub(crate) mod dice_car;
mod equipment;
mod figures;
mod gear;
mod legality;
mod outfitting;
mod rebuilding;
mod specs;
#[cfg(test)]
#[path = "../../tests/unit/garage/mod.rs"]
pub(crate) mod tests;
mod vehicle;
mod weapon;

pub(crate) use catalog::{Bought, Catalog};
pub(crate) use design::Design;
pub(crate) use dice_car::DiceCar;
pub(crate) use equipment::{DeviceId, DeviceKind, Perk, Role, Seat};
pub(crate) use figures::prices::{PartPrice, Prices};
pub(crate) use gear::{Gear, GearKind};
pub(crate) use outfitting::{ArmorOf, Offer, Slot};
pub(crate) use vehicle::{Location, PartId, PartKind, Vehicle};
pub(crate) use weapon::{Battery, CounterKind, Delivery, Family, Mine, Payload, Traits, Weapon};

use std::path::Path;

use crate::files::{FileError, Shelf, Source, choose};
use crate::rules::RuleSet;
use crate::rules::rubber::Settings;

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
        Design::read(source, rules).map(|design| Self::of(&design))
    }
}

/// What stands in place of a design's name for someone who enters without a car.
pub(crate) const ON_FOOT: &str = "on-foot";

/// Opens a stock name, a file in `folder`, or [`ON_FOOT`]. `blame` says where an unknown name was given.
pub(crate) fn entered_vehicle(
    name: &str,
    folder: &Path,
    (rules, rubber): (RuleSet, Option<Settings>),
    blame: impl FnOnce(String) -> FileError,
) -> Result<Vehicle, FileError> {
    if let Some(settings) = rubber {
        return DiceCar::legal_vehicle(&Shelf::DiceCars.open(name, folder, blame)?, settings);
    }
    match choose("car", name, [(ON_FOOT, ())]) {
        Ok(()) => Ok(Vehicle::none()),
        Err(_) if is_a_dice_car(name, folder) => {
            Err(blame(format!("`{name}` is a car for the burning-rubber rules, not for {rules}")))
        }
        Err(_) => legal_vehicle(&Shelf::Cars.open(name, folder, blame)?, rules),
    }
}

pub(crate) fn is_a_dice_car(name: &str, folder: &Path) -> bool {
    Shelf::DiceCars
        .open(name, folder, |cause| FileError::new(name, cause))
        .and_then(|source| DiceCar::read(&source))
        .is_ok()
}

/// Reads a design that has to be fit for a match.
pub(crate) fn legal_vehicle(source: &Source, rules: RuleSet) -> Result<Vehicle, FileError> {
    let Sheet { vehicle, problems } = Sheet::read(source, rules)?;
    if problems.is_empty() {
        return Ok(vehicle);
    }
    Err(FileError::new(&source.label, format!("illegal under the {rules} rules. {}", problems.join(" "))))
}
