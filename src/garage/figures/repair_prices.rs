//! What the pieces of a design cost one by one, which is what repairs go by.

use super::parts_and_crew::{self, PartPrice};
use crate::garage::Design;
use crate::rules::{Faces, Points, Pounds};

#[derive(Clone)]
pub(crate) struct Prices {
    /// In the order of the vehicle's parts.
    pub parts: Vec<PartPrice>,
    /// Of one shot of each weapon, in dollars.
    pub rounds: Vec<f64>,
    /// The outermost first, each with what it costs against plain plastic.
    pub layers: Vec<(Faces<Points>, f64)>,
}

impl Design {
    pub(crate) fn prices(&self) -> Prices {
        Prices {
            parts: parts_and_crew::of(self, Pounds(1)).prices,
            rounds: self.weapons.iter().map(|weapon| weapon.round().0).collect(),
            layers: self.armor.iter().map(|layer| (layer.points, layer.stock.cost_times())).collect(),
        }
    }
}
