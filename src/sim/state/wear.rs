//! What a car and its driver bring with them from earlier matches.

use serde::{Deserialize, Serialize};

use crate::garage::Vehicle;
use crate::rules::{Face, Faces, Points};
use crate::sim::{CarFrame, CarState};

/// What is left of a car.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wear {
    pub armor: Faces<Points>,
    pub parts: Vec<Points>,
    pub shots: Vec<Option<u32>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ailing {
    /// Damage points that are gone.
    pub wounds: Points,
    /// Hit points that are gone (MUT-38).
    pub strain: i32,
}

impl Ailing {
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

impl Wear {
    pub(crate) fn none(design: &Vehicle) -> Self {
        Self {
            armor: design.armor,
            parts: design.parts.iter().map(|part| part.strength).collect(),
            shots: design.weapons.iter().map(|weapon| weapon.shots).collect(),
        }
    }

    pub(crate) fn of(car: &CarFrame) -> Self {
        Self {
            armor: car.armor,
            parts: car.parts.to_vec(),
            shots: car.guns.iter().map(|gun| gun.shots).collect(),
        }
    }

    pub(crate) fn fits(&self, design: &Vehicle) -> bool {
        let (new, is_within) =
            (Self::none(design), |left: Points, full| (Points::ZERO..=full).contains(&left));
        (self.parts.len(), self.shots.len()) == (new.parts.len(), new.shots.len())
            && Face::ALL.into_iter().all(|face| is_within(self.armor[face], new.armor[face]))
            && self.parts.iter().zip(new.parts).all(|(&left, full)| is_within(left, full))
            && self
                .shots
                .iter()
                .zip(new.shots)
                .all(|(&left, full)| left <= full && left.is_some() == full.is_some())
    }

    /// What is missing from the armor is missing from its outer layers first.
    pub(crate) fn apply(&self, car: &mut CarState) {
        for face in Face::ALL {
            let mut lost = car.hull.armor[face] - self.armor[face];
            for layer in &mut car.hull.outer {
                let stripped = lost.min(layer[face]);
                layer[face] -= stripped;
                lost -= stripped;
            }
        }
        (car.hull.armor, car.hull.parts) = (self.armor, self.parts[..].into());
        car.arsenal.guns.iter_mut().zip(&self.shots).for_each(|(gun, &shots)| gun.shots = shots);
    }
}
