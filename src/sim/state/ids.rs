//! The three identities: a player controls people, and people sit in vehicles.

use bevy::ecs::prelude::*;
use derive_more::{Display, From};
use serde::{Deserialize, Serialize};

/// Whoever has an entry in the setup: a person at the machine, an AI or a script. Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
pub(crate) struct PlayerId(pub u8);

/// A vehicle has the number of the player who entered it, whoever has it now. So a number is missing for each player
/// who entered on foot.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
pub(crate) struct VehicleId(pub u8);

/// People never change sides, so their id says who controls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "StoredPersonId", into = "StoredPersonId")]
pub(crate) struct PersonId {
    pub player: PlayerId,
    /// The seat that they began in. The driver, who is the player's character, is 0.
    pub number: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPersonId {
    Driver(PlayerId),
    Other(PlayerId, u8),
}

/// Any of the three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, From)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Who {
    Player(PlayerId),
    Person(PersonId),
    Car(VehicleId),
}

impl PlayerId {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u8 + 1)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0).wrapping_sub(1)
    }

    pub(crate) fn driver(self) -> PersonId {
        self.person(0)
    }

    pub(crate) fn person(self, number: usize) -> PersonId {
        PersonId { player: self, number: number as u8 }
    }

    /// The car that they entered, if any. Nobody changes cars in a race, so there it is theirs throughout.
    pub(crate) fn first_car(self) -> VehicleId {
        VehicleId(self.0)
    }
}

impl VehicleId {
    pub(crate) fn from_index(index: usize) -> Self {
        PlayerId::from_index(index).first_car()
    }

    pub(crate) fn index(self) -> usize {
        self.first_player().index()
    }

    /// The player who entered it.
    pub(crate) fn first_player(self) -> PlayerId {
        PlayerId(self.0)
    }
}

impl PersonId {
    pub(crate) fn index(self) -> usize {
        self.number.into()
    }

    /// Whether they began in the driver's seat, wherever they are now.
    pub(crate) fn is_driver(self) -> bool {
        self.number == 0
    }
}

impl From<StoredPersonId> for PersonId {
    fn from(stored: StoredPersonId) -> Self {
        match stored {
            StoredPersonId::Driver(player) => player.driver(),
            StoredPersonId::Other(player, number) => Self { player, number },
        }
    }
}

impl From<PersonId> for StoredPersonId {
    fn from(id: PersonId) -> Self {
        if id.is_driver() { Self::Driver(id.player) } else { Self::Other(id.player, id.number) }
    }
}

impl Who {
    /// `controller` says who has a car. Nobody has one that was left for another.
    pub(crate) fn player(self, controller: impl FnOnce(VehicleId) -> Option<PlayerId>) -> Option<PlayerId> {
        match self {
            Self::Player(player) | Self::Person(PersonId { player, .. }) => Some(player),
            Self::Car(car) => controller(car),
        }
    }
}

/// Some cars, from the lowest number up. It borrows nothing, so a match can be changed while it is gone through.
#[derive(Clone, Copy)]
pub(crate) struct VehicleIds(u64);

impl FromIterator<VehicleId> for VehicleIds {
    fn from_iter<I: IntoIterator<Item = VehicleId>>(ids: I) -> Self {
        Self(ids.into_iter().fold(0, |bits, id| bits | 1 << id.index()))
    }
}

impl Iterator for VehicleIds {
    type Item = VehicleId;

    fn next(&mut self) -> Option<VehicleId> {
        let lowest = (self.0 != 0).then(|| VehicleId::from_index(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}
