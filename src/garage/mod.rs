//! Parts, designs, and the figures that follow from them.

mod catalog;
mod design;
mod figures;
mod legality;
#[cfg(test)]
#[path = "../../tests/unit/garage/mod.rs"]
mod tests;
mod vehicle;

pub(crate) use catalog::{Catalog, Family};
pub(crate) use vehicle::{Battery, Location, PartId, PartKind, Role, Seat, Vehicle, Weapon};

use crate::files::{FileError, Source};
use crate::rules::RuleSet;

/// A design worked out under one rule set, legal or not.
pub(crate) struct Sheet {
    pub vehicle: Vehicle,
    /// Why the design is illegal, in sentences.
    pub problems: Vec<String>,
}

impl Sheet {
    pub(crate) fn read(source: &Source, rules: RuleSet) -> Result<Self, FileError> {
        let design = design::Design::read(source, Catalog::of(rules))?;
        let vehicle = figures::work_out(&design, rules);
        Ok(Self { problems: legality::problems(&design, &vehicle), vehicle })
    }
}

/// Reads a design that has to be fit for a match.
pub(crate) fn legal_vehicle(source: &Source, rules: RuleSet) -> Result<Vehicle, FileError> {
    let Sheet { vehicle, problems } = Sheet::read(source, rules)?;
    if problems.is_empty() {
        return Ok(vehicle);
    }
    Err(FileError::new(&source.label, format!("illegal under the {rules} rules. {}", problems.join(" "))))
}
