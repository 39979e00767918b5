//! The entities that come and go: counters, missiles, bombs, tornadoes and loose trailers, each kind in the order of creation.
//!
//! Oil that one car drops spoils the aim of the next in the same step, so a change is seen at once by the system that
//! makes it. It reaches the world at the next sync point, as a command would.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use bevy::ecs::component::Mutable;
use bevy::ecs::prelude::*;
use bevy::ecs::system::{Deferred, SystemBuffer, SystemMeta, SystemParam};
use bevy::ecs::world::DeferredWorld;

pub(crate) trait Thing: Component<Mutability = Mutable> + Clone {}

impl<T: Component<Mutability = Mutable> + Clone> Thing for T {}

/// The entities of one kind.
#[derive(Resource)]
pub(crate) struct Serials<T: Thing> {
    /// The oldest first.
    entities: Vec<Entity>,
    /// Whether any may have come, gone or changed since [`InPlay::take_news`].
    has_news: bool,
    kind: PhantomData<T>,
}

impl<T: Thing> Serials<T> {
    /// Gives a world this kind of thing, with those that are there from the start.
    pub(crate) fn install(world: &mut World, things: Vec<T>) {
        let entities = world.spawn_batch(things).collect();
        world.insert_resource(Self { entities, has_news: true, kind: PhantomData });
    }
}

pub(crate) fn any_in_play<T: Thing>(serials: Res<Serials<T>>) -> bool {
    !serials.entities.is_empty()
}

/// An index counts from the oldest, and holds until one is despawned.
#[derive(SystemParam)]
pub(crate) struct InPlay<'w, 's, T: Thing> {
    query: Query<'w, 's, (Entity, &'static mut T)>,
    serials: ResMut<'w, Serials<T>>,
    changes: Deferred<'s, Changes<T>>,
}

impl<T: Thing> InPlay<'_, '_, T> {
    pub(crate) fn len(&self) -> usize {
        self.serials.entities.len() + self.changes.new.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len()).map(|index| &self[index])
    }

    /// Visits those of which `holds` is true, in any order. It reads the tables as slices, which is many times as quick
    /// as [`Self::iter`].
    #[inline]
    pub(crate) fn each_where(&self, holds: impl Fn(&T) -> bool, mut visit: impl FnMut(&T)) {
        for (entities, things) in self.query.contiguous_iter().expect("they are stored in tables") {
            for (entity, thing) in entities.iter().zip(things) {
                if holds(thing) && !self.changes.gone.contains(entity) {
                    visit(thing);
                }
            }
        }
        self.changes.new.iter().filter(|it| holds(it)).for_each(visit);
    }

    #[inline]
    pub(crate) fn any(&self, holds: impl Fn(&T) -> bool) -> bool {
        let mut is_found = false;
        self.each_where(holds, |_| is_found = true);
        is_found
    }

    pub(crate) fn to_vec(&self) -> Vec<T> {
        self.iter().cloned().collect()
    }

    pub(crate) fn change_each(&mut self, mut change: impl FnMut(&mut T)) {
        (0..self.len()).for_each(|index| change(&mut self[index]));
    }

    /// Whether any may have come, gone or changed since this was last asked.
    pub(crate) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.serials.has_news)
    }

    pub(crate) fn spawn(&mut self, thing: T) {
        self.serials.has_news = true;
        self.changes.new.push(thing);
    }

    /// Despawns all others.
    pub(crate) fn retain(&mut self, keeps: impl Fn(&T) -> bool) {
        let is_gone = |entity: &mut Entity| !self.query.get(*entity).is_ok_and(|it| keeps(it.1));
        self.changes.gone.extend(self.serials.entities.extract_if(.., is_gone));
        self.changes.new.retain(keeps);
        self.serials.has_news = true;
    }

    /// Overwrites those that there are, and spawns or despawns only the difference.
    pub(crate) fn restore(&mut self, things: &[T]) {
        let kept = things.len().min(self.serials.entities.len());
        self.changes.gone.extend(self.serials.entities.drain(kept..));
        self.changes.new = things[kept..].to_vec();
        self.serials.has_news = true;
        (0..kept).for_each(|index| self[index].clone_from(&things[index]));
    }
}

impl<T: Thing> Index<usize> for InPlay<'_, '_, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        match self.serials.entities.get(index) {
            Some(&entity) => self.query.get(entity).expect("it has not been despawned").1,
            None => &self.changes.new[index - self.serials.entities.len()],
        }
    }
}

impl<T: Thing> IndexMut<usize> for InPlay<'_, '_, T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.serials.has_news = true;
        match self.serials.entities.get(index) {
            Some(&entity) => self.query.get_mut(entity).expect("it has not been despawned").1.into_inner(),
            None => &mut self.changes.new[index - self.serials.entities.len()],
        }
    }
}

pub(crate) struct Changes<T> {
    new: Vec<T>,
    gone: Vec<Entity>,
}

impl<T> Default for Changes<T> {
    fn default() -> Self {
        Self { new: Vec::new(), gone: Vec::new() }
    }
}

impl<T: Thing> Changes<T> {
    fn make(&mut self, world: &mut World) {
        for entity in self.gone.drain(..) {
            world.despawn(entity);
        }
        let spawned: Vec<Entity> = world.spawn_batch(self.new.drain(..)).collect();
        world.resource_mut::<Serials<T>>().entities.extend(spawned);
    }
}

impl<T: Thing> SystemBuffer for Changes<T> {
    #[inline]
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        if !(self.new.is_empty() && self.gone.is_empty()) {
            self.make(world);
        }
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        let mut changes = std::mem::take(self);
        world.commands().queue(move |world: &mut World| changes.make(world));
    }
}
