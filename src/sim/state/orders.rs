//! What a driver can ask for.

use std::ops::Range;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::character::mutation::overcharge::Boost;
use crate::character::{Ability, Gift};
use crate::garage::{DeviceId, PartId};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Chance, Degrees, Height, Speed};
use crate::sim::state::events::Log;
use crate::sim::state::relations::HasCar;
use crate::sim::state::roster::Roster;
use crate::sim::state::stage::Stage;
use crate::sim::{
    Body, Casting, Choice, Event, Footwork, PersonId, PlayerId, Refusal, Target, VehicleId, Wielding,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Order {
    /// Only footwork and gear are that person's own. Any other order is their player's.
    pub by: PersonId,
    pub command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Command {
    Speed(Speed),
    /// `after` is how many inches of this phase's move come first (CMP-07).
    Maneuver {
        maneuver: Maneuver,
        after: u8,
    },
    /// With `least`, it is an offer: made only if the shot exists after movement with at least that chance.
    /// A dropper always has its shot.
    Fire {
        weapon: PartId,
        target: Target,
        least: Option<Chance>,
    },
    Automatic {
        weapon: PartId,
        on: bool,
    },
    Concede,
    /// Works a dropper, and fires whatever is linked to it.
    Drop(PartId),
    Use(DeviceId),
    /// `least` works as it does for `Fire`, on the whole chance to activate and to hit.
    Cast {
        casting: Casting,
        least: Option<Chance>,
    },
    Lapse(Ability),
    /// Sends the driver's tornadoes after a car, or to a point.
    Herd(Body),
    Foot(Footwork),
    /// `least` works as it does for `Cast`.
    Wield {
        wielding: Wielding,
        least: Option<Chance>,
    },
    /// An answer in one's turn of Burning Rubber.
    Choose(Choice),
    /// The driver has stopped the clock, which matters only to a lesson that asks for it.
    Pause,
    Overcharge {
        gift: Gift,
        boost: Boost,
    },
    /// In a spin: whether to make the turn's one try to end it in this phase (CMP-21).
    Recover(bool),
    /// As the turn ends; downward if it is negative (AIR-17).
    Climb(Height),
    /// Sets a hovering helicopter's course, to the left of its heading (AIR-22).
    Strafe(Degrees),
}

impl Order {
    pub(crate) fn new(player: PlayerId, command: Command) -> Self {
        Self { by: player.driver(), command }
    }

    pub(crate) fn player(&self) -> PlayerId {
        self.by.player
    }

    pub(crate) fn maneuver(&self) -> Option<Maneuver> {
        if let Command::Maneuver { maneuver, .. } = self.command { Some(maneuver) } else { None }
    }
}

/// This phase's orders, player by player.
#[derive(Resource, Default)]
pub(crate) struct Orders {
    pub all: Vec<Order>,
    /// Those that are for a car, each with the car that its player has.
    pub for_cars: Vec<(VehicleId, Command)>,
    /// By a car's index, where its own are among those.
    spans: Vec<Range<usize>>,
}

impl Command {
    fn is_for_a_car(self) -> bool {
        matches!(
            self,
            Self::Speed(_)
                | Self::Maneuver { .. }
                | Self::Recover(_)
                | Self::Climb(_)
                | Self::Strafe(_)
                | Self::Fire { .. }
                | Self::Automatic { .. }
                | Self::Drop(_)
                | Self::Use(_)
        )
    }
}

impl Orders {
    pub(crate) fn footwork(&self, id: PersonId) -> impl Iterator<Item = Footwork> {
        let own = self.all.iter().filter(move |order| order.by == id);
        own.filter_map(|order| if let Command::Foot(work) = order.command { Some(work) } else { None })
    }

    pub(crate) fn to(&self, car: VehicleId) -> impl Iterator<Item = Command> {
        self.for_cars[self.spans.get(car.index()).cloned().unwrap_or_default()].iter().map(|it| it.1)
    }
}

/// Takes in a phase's orders. Those by people who do not exist are ignored.
pub(crate) fn hand_out(world: &mut World, given: &[Order]) {
    let mut orders = std::mem::take(&mut *world.resource_mut::<Orders>());
    let (setup, roster, mut refused) = (world.resource::<Stage>(), world.resource::<Roster>(), Vec::new());
    orders.all.clear();
    orders.for_cars.clear();
    orders.spans.clear();
    orders.spans.resize(setup.entries.len(), 0..0);
    orders.all.extend(given.iter().filter(|order| setup.has(Body::Person(order.by))));
    orders.all.sort_by_key(Order::player);
    for own in orders.all.chunk_by(|a, b| a.player() == b.player()) {
        let player = own[0].player();
        let car = world.get::<HasCar>(roster.player(player)).and_then(|it| roster.car_id(it.car()));
        let first = orders.for_cars.len();
        for command in own.iter().map(|it| it.command).filter(|it| it.is_for_a_car()) {
            match car {
                Some(car) => orders.for_cars.push((car, command)),
                None => refused.push(Event::Refused { who: player.into(), reason: Refusal::NoCar }),
            }
        }
        if let Some(car) = car {
            orders.spans[car.index()] = first..orders.for_cars.len();
        }
    }
    world.resource_mut::<Log>().0.extend(refused);
    *world.resource_mut::<Orders>() = orders;
}

/// A run condition: someone has given such an order.
pub(crate) fn ordered(is_it: impl Fn(Command) -> bool) -> impl Fn(Res<Orders>) -> bool {
    move |orders| orders.all.iter().any(|order| is_it(order.command))
}
