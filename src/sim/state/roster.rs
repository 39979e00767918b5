//! Reaching a component by the id of a car or a player. Dice are rolled as cars are visited, so it is never in query order.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::ecs::prelude::*;
use bevy::ecs::query::{QueryData, ROQueryItem};
use bevy::ecs::system::SystemParam;
use smallvec::SmallVec;

use crate::sim::state::relations::ControlledBy;
use crate::sim::{PersonId, PlayerId, Record, Setup, VehicleId, VehicleIds};

/// The entity behind each id. They stay for the whole match, so each system keeps a copy.
#[derive(Resource, Clone)]
pub(crate) struct Roster {
    car_ids: VehicleIds,
    /// With a placeholder in each gap.
    cars: Arc<[Entity]>,
    players: Arc<[Entity]>,
    crews: Arc<[Vec<Entity>]>,
    /// By an entity's own index, that of the player or the car that it is.
    indices: Arc<[u8]>,
}

impl Roster {
    /// Spawns an empty entity for each.
    pub(crate) fn spawn(setup: &Setup, world: &mut World) -> Self {
        let (mut cars, mut players, mut crews) = (Vec::new(), Vec::new(), Vec::new());
        for player in setup.player_ids() {
            let mut spawn = || world.spawn_empty().id();
            cars.push(if setup.has_car(player.first_car()) { spawn() } else { Entity::PLACEHOLDER });
            players.push(spawn());
            crews.push(setup.crew(player).map(|_| spawn()).collect());
        }
        let all = || {
            (0..)
                .zip(&players)
                .chain((0..).zip(&cars))
                .filter(|it| *it.1 != Entity::PLACEHOLDER)
                .map(|(index, it)| (it.index_u32() as usize, index))
        };
        let mut indices = vec![0; all().map(|it| it.0 + 1).max().unwrap_or(0)];
        all().for_each(|(entity, index)| indices[entity] = index);
        Self {
            indices: indices.into(),
            car_ids: setup.car_ids(),
            cars: cars.into(),
            players: players.into(),
            crews: crews.into(),
        }
    }

    pub(crate) fn car(&self, id: VehicleId) -> Entity {
        self.cars[id.index()]
    }

    pub(crate) fn player(&self, id: PlayerId) -> Entity {
        self.players[id.index()]
    }

    pub(crate) fn person(&self, id: PersonId) -> Entity {
        self.crew(id.player)[id.index()]
    }

    pub(crate) fn crew(&self, id: PlayerId) -> &[Entity] {
        &self.crews[id.index()]
    }

    pub(crate) fn car_id(&self, car: Entity) -> Option<VehicleId> {
        self.index_of(car).map(VehicleId::from_index)
    }

    pub(crate) fn player_id(&self, player: Entity) -> Option<PlayerId> {
        self.index_of(player).map(PlayerId::from_index)
    }

    fn index_of(&self, entity: Entity) -> Option<usize> {
        self.indices.get(entity.index_u32() as usize).map(|&it| it.into())
    }
}

impl FromWorld for Roster {
    fn from_world(world: &mut World) -> Self {
        world.resource::<Self>().clone()
    }
}

/// A query for something that every car has: `motions[id].speed`.
#[derive(SystemParam)]
pub(crate) struct PerCar<'w, 's, D: QueryData + 'static> {
    query: Query<'w, 's, (Entity, D)>,
    roster: Local<'s, Roster>,
}

impl<'s, D: QueryData> PerCar<'_, 's, D> {
    pub(crate) fn ids(&self) -> VehicleIds {
        self.roster.car_ids
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get(&self, id: VehicleId) -> ROQueryItem<'_, 's, D> {
        self.query.get(self.roster.car(id)).expect("every car has it").1
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: VehicleId) -> D::Item<'_, 's> {
        self.query.get_mut(self.roster.car(id)).expect("every car has it").1
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = ROQueryItem<'_, 's, D>> {
        self.ids().map(|id| self.get(id))
    }
}

impl<C: Component<Mutability = Mutable>> PerCar<'_, '_, &'static mut C> {
    /// The cars, `except` one, of which `holds` is true. It reads the tables as slices, which is many times as quick as [`Self::iter`].
    #[inline]
    pub(crate) fn ids_where(
        &self,
        except: Option<VehicleId>,
        holds: impl Fn(&C) -> bool,
    ) -> SmallVec<[VehicleId; 8]> {
        let (mut ids, except) = (SmallVec::new(), except.map(|id| self.roster.car(id)));
        for (cars, components) in self.query.contiguous_iter().expect("they are stored in tables") {
            for (&car, _) in cars.iter().zip(components).filter(|it| Some(*it.0) != except && holds(it.1)) {
                ids.extend(self.roster.car_id(car));
            }
        }
        ids.sort_unstable();
        ids
    }
}

impl<C: Component> Index<VehicleId> for PerCar<'_, '_, &'static C> {
    type Output = C;

    fn index(&self, id: VehicleId) -> &C {
        self.get(id)
    }
}

impl<C: Component<Mutability = Mutable>> Index<VehicleId> for PerCar<'_, '_, &'static mut C> {
    type Output = C;

    fn index(&self, id: VehicleId) -> &C {
        self.get(id)
    }
}

impl<C: Component<Mutability = Mutable>> IndexMut<VehicleId> for PerCar<'_, '_, &'static mut C> {
    fn index_mut(&mut self, id: VehicleId) -> &mut C {
        self.get_mut(id).into_inner()
    }
}

/// Each player's [`Record`]: `records[player].out`.
#[derive(SystemParam)]
pub(crate) struct Records<'w, 's> {
    query: Query<'w, 's, &'static mut Record>,
    controllers: Query<'w, 's, &'static ControlledBy>,
    roster: Local<'s, Roster>,
}

impl Records<'_, '_> {
    /// Whether a car is out of the fight: its player is, or it has none.
    pub(crate) fn is_out(&self, car: VehicleId) -> bool {
        let record = self.controllers.get(self.roster.car(car)).ok().and_then(|by| self.query.get(by.0).ok());
        record.is_none_or(|record| record.out.is_some())
    }
}

impl Index<PlayerId> for Records<'_, '_> {
    type Output = Record;

    fn index(&self, id: PlayerId) -> &Record {
        self.query.get(self.roster.player(id)).expect("every player has one")
    }
}

impl IndexMut<PlayerId> for Records<'_, '_> {
    fn index_mut(&mut self, id: PlayerId) -> &mut Record {
        self.query.get_mut(self.roster.player(id)).expect("every player has one").into_inner()
    }
}
