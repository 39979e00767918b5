//! A match for trying out a car from the garage.

use std::sync::Arc;

use super::Lineup;
use super::starts::{OPEN_ARENA, make_room, needs_an_open_map, starting_speed};
use crate::files::{FileError, Shelf};
use crate::garage::{Vehicle, legal_vehicle};
use crate::rules::{Degrees, Pose, RuleSet, Rules, Speed};
use crate::sim::{DriverKind, PlayerId, Setup};

/// Where a division has fewer stock cars than this, the nearest in price make up the number.
const FEWEST_PEERS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trial {
    /// A parked car, side on, in the middle of the arena.
    Target,
    /// A veteran.
    Fight,
}

/// The other car is the stock one that is nearest in price.
pub(crate) fn trial(vehicle: &Vehicle, rules: RuleSet, kind: Trial, seed: u64) -> Result<Setup, FileError> {
    let lineup = Lineup {
        rules: Rules::Phased(rules),
        keep_moving: kind == Trial::Fight,
        ..Lineup::plain_duel(DriverKind::Human)
    };
    let mut setup = duel_of(lineup, vehicle, PlayerId(1), &peers(vehicle, rules)[0], seed)?;
    if kind == Trial::Target {
        let (middle, target) =
            (Pose::new(setup.arena.size() / 2.0, Degrees::RIGHT_ANGLE), &mut setup.entries[1]);
        (target.driver, target.speed, target.start) = (DriverKind::Script, Speed::ZERO, middle);
        target.livery.name = Some("Target".to_owned());
        fit_in(&mut setup, vehicle)?;
    }
    Ok(setup)
}

/// The names of the armed stock cars of a vehicle's division, the nearest in price first.
pub(super) fn peers(vehicle: &Vehicle, rules: RuleSet) -> Vec<String> {
    let legal = Shelf::Cars
        .all()
        .into_iter()
        .filter_map(|(name, source)| Some((name, legal_vehicle(&source, rules).ok()?)));
    let mut stock: Vec<_> =
        legal.filter(|(_, car)| !car.weapons.is_empty() && car.build.class.has_wheels()).collect();
    stock.sort_by_key(|(_, car)| (car.cost - vehicle.cost).0.abs());
    let is_a_peer = |(rank, (_, car)): &(usize, (String, Vehicle))| {
        *rank < FEWEST_PEERS || car.division() == vehicle.division()
    };
    stock.into_iter().enumerate().filter(is_a_peer).map(|(_, (name, _))| name).collect()
}

/// A line-up of two, with `vehicle` in the seat `own` and a stock car in the other.
pub(super) fn duel_of(
    mut lineup: Lineup,
    vehicle: &Vehicle,
    own: PlayerId,
    rival: &str,
    seed: u64,
) -> Result<Setup, FileError> {
    lineup.seats.iter_mut().for_each(|seat| seat.car = rival.to_owned());
    if needs_an_open_map(vehicle) {
        lineup.arena = Some(OPEN_ARENA.to_owned());
    }
    let mut setup = lineup.setup(seed)?;
    let entry = &mut setup.entries[own.index()];
    (entry.vehicle, entry.speed) = (Arc::new(vehicle.clone()), starting_speed(vehicle));
    fit_in(&mut setup, vehicle).map(|()| setup)
}

/// Moves a long `vehicle` that has been put in place of another to where it has room.
pub(crate) fn fit_in(setup: &mut Setup, vehicle: &Vehicle) -> Result<(), FileError> {
    make_room(&setup.arena, &mut setup.entries, false)
        .map_err(|_| FileError::new(&vehicle.name, "is too long for the arena"))
}
