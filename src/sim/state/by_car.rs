//! A list with a value for each car.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::sim::VehicleId;

/// It has a gap for each player who entered on foot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ByCar<T>(Vec<Option<T>>);

impl<T> ByCar<T> {
    /// The `ids` come in rising order.
    pub(crate) fn new(ids: impl Iterator<Item = VehicleId>, mut value: impl FnMut(VehicleId) -> T) -> Self {
        // A recording holds one for each phase, so it takes no room to grow into.
        let mut all = Vec::with_capacity(ids.size_hint().0);
        for id in ids {
            all.resize_with(id.index(), || None);
            all.push(Some(value(id)));
        }
        Self(all)
    }

    pub(crate) fn get(&self, id: VehicleId) -> Option<&T> {
        self.0.get(id.index())?.as_ref()
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.0.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = VehicleId> {
        (0..self.0.len()).map(VehicleId::from_index).filter(|&id| self.get(id).is_some())
    }
}

impl<T> Index<VehicleId> for ByCar<T> {
    type Output = T;

    fn index(&self, id: VehicleId) -> &T {
        self.get(id).expect("the car is in the match")
    }
}

impl<T> IndexMut<VehicleId> for ByCar<T> {
    fn index_mut(&mut self, id: VehicleId) -> &mut T {
        self.0[id.index()].as_mut().expect("the car is in the match")
    }
}
