//! A match for trying out a car from the garage.

use std::sync::Arc;

use super::Lineup;
use super::starts::make_room;
use crate::files::{FileError, Shelf};
use crate::garage::{Vehicle, legal_vehicle};
use crate::rules::{Degrees, Pose, RuleSet, Rules, Speed};
use crate::sim::{DriverKind, Setup};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trial {
    /// A parked car, side on, in the middle of the arena.
    Target,
    /// A veteran.
    Fight,
}

/// The other car is the stock one that is nearest in price.
pub(crate) fn trial(vehicle: &Vehicle, rules: RuleSet, kind: Trial, seed: u64) -> Result<Setup, FileError> {
    let mut lineup = Lineup {
        rules: Rules::Phased(rules),
        keep_moving: kind == Trial::Fight,
        ..Lineup::plain_duel(DriverKind::Human)
    };
    let stock = Shelf::Cars
        .all()
        .into_iter()
        .filter_map(|(name, source)| Some((name, legal_vehicle(&source, rules).ok()?.cost)));
    if let Some((nearest, _)) = stock.min_by_key(|(_, cost)| (*cost - vehicle.cost).0.abs()) {
        lineup.seats[1].car = nearest;
    }
    let mut setup = lineup.setup(seed)?;
    let middle = Pose::new(setup.arena.size() / 2.0, Degrees::RIGHT_ANGLE);
    let own = &mut setup.cars[0];
    (own.vehicle, own.speed) = (Arc::new(vehicle.clone()), own.speed.min(vehicle.top_speed));
    if kind == Trial::Target {
        let target = &mut setup.cars[1];
        (target.driver, target.speed, target.start) = (DriverKind::Script, Speed::ZERO, middle);
        target.livery.name = Some("Target".to_owned());
    }
    make_room(&setup.arena, &mut setup.cars, false)
        .map_err(|_| FileError::new(&vehicle.name, "is too long for the arena"))?;
    Ok(setup)
}
