//! What a hit, a crash or a fire does to a vehicle.

pub(super) mod burning;
pub(super) mod crushing;
pub(super) mod cycles;
pub(super) mod debris;
pub(super) mod engines;
mod exposed_parts;
pub(super) mod hull;
pub(super) mod layers;
pub(super) mod penetration;
#[cfg(test)]
mod tests;
pub(super) mod tires;
pub(super) mod vitality;

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DerefMut};

use crate::rules::Dice;
use crate::sim::damage::burning::{Burning, Kindling};
use crate::sim::driving::Driving;
use crate::sim::state::events::Log;
use crate::sim::state::roster::PerCar;
use crate::sim::state::sparse::Sparse;
use crate::sim::state::vehicle::{Battering, Steadiness};

/// [`Driving`], with the dice and the log. A wound is a hazard, a hazard can be a crash and a crash a fire, each at
/// once, so whatever can do one of them can do them all.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct Damage<'w, 's> {
    #[deref]
    pub driving: Driving<'w, 's>,
    pub steadiness: PerCar<'w, 's, &'static mut Steadiness>,
    pub batterings: PerCar<'w, 's, &'static mut Battering>,
    pub kindling: PerCar<'w, 's, &'static mut Kindling>,
    pub burning: Sparse<'w, 's, Option<Burning>>,
    pub dice: ResMut<'w, Dice>,
    pub log: ResMut<'w, Log>,
}

impl Damage<'_, '_> {
    /// A random one of `options`, which must not be empty.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.dice.pick(options.len())]
    }
}
