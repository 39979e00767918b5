//! The parts that can be taken off one car and put on another.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::RULES;
use crate::files::{in_words, sentence};
use crate::garage::design::{Design, Place};
use crate::garage::{Bought, Catalog, PartKind, Slot, Vehicle};
use crate::rules::{Dollars, Section};

/// A weapon, an engine, a set of tires or the like: whatever has a price of its own. It is stored as its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Piece(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aisle {
    Weapon,
    Accessory,
    Mount,
    Plant,
    Engine,
    EngineOption,
    Tires,
}

struct Listing {
    aisle: Aisle,
    /// As the catalog has it.
    name: &'static str,
    about: &'static str,
    price: Dollars,
}

const TIRES_IN_A_SET: f64 = 4.0;

fn listings() -> &'static [Listing] {
    fn list<T>(aisle: Aisle, shelf: impl IntoIterator<Item = Bought<T>>) -> Vec<Listing>
    where
        T: 'static,
    {
        let count = if aisle == Aisle::Tires { TIRES_IN_A_SET } else { 1.0 };
        let priced = shelf.into_iter().filter(|it| it.cost > Dollars::ZERO);
        priced
            .map(|it| Listing { aisle, name: &it.name, about: &it.about, price: it.cost.times(count) })
            .collect()
    }
    static ALL: LazyLock<Vec<Listing>> = LazyLock::new(|| {
        let catalog = Catalog::of(RULES);
        let aisles = [
            list(Aisle::Weapon, &catalog.weapons),
            list(Aisle::Accessory, &catalog.accessories),
            list(Aisle::Mount, &catalog.mounts),
            list(Aisle::Plant, &catalog.plants),
            list(Aisle::Engine, &catalog.engines),
            list(Aisle::EngineOption, &catalog.engine_options),
            list(Aisle::Tires, &catalog.tires),
        ];
        aisles.into_iter().flatten().collect()
    });
    &ALL
}

impl Piece {
    fn all() -> impl Iterator<Item = Self> {
        (0..listings().len()).map(Self)
    }

    fn find(aisle: Aisle, name: &str) -> Option<Self> {
        listings().iter().position(|it| it.aisle == aisle && it.name == name).map(Self)
    }

    pub(crate) fn aisle(self) -> Aisle {
        listings()[self.0].aisle
    }

    pub(crate) fn price(self) -> Dollars {
        listings()[self.0].price
    }

    pub(crate) fn about(self) -> &'static str {
        listings()[self.0].about
    }

    /// A weapon's, as in "hits on 6, 2d damage, 20 shots".
    pub(crate) fn figures(self) -> Option<String> {
        let any_car = super::League::car(&super::League::get().divisions[0].car).design();
        let fitted = self.fitted_to(any_car).pop().filter(|_| self.aisle() == Aisle::Weapon)?;
        fitted.work_out().weapons.last().map(|it| it.figures())
    }

    fn key(self) -> String {
        let suffix = match self.aisle() {
            Aisle::Plant => "-plant",
            Aisle::Engine => "-engine",
            Aisle::Tires => "-tires",
            _ => "",
        };
        format!("{}{suffix}", listings()[self.0].name)
    }

    pub(crate) fn in_words(self) -> String {
        in_words(&self.key().replace("-engine", "-cid-engine"))
    }

    pub(crate) fn title(self) -> String {
        sentence(self.in_words())
    }

    /// All that a design has, its weapons first and in order.
    pub(crate) fn all_in(design: &Design) -> Vec<Self> {
        let weapons = design.weapons.iter().map(|it| (Aisle::Weapon, &it.kind.name));
        let computers = design.weapons.iter().filter_map(|it| it.computer);
        let accessories =
            design.accessories.iter().copied().chain(computers).map(|it| (Aisle::Accessory, &it.name));
        let mounts = [design.top_mount, design.pods, design.pods].into_iter().flatten();
        let power = (if design.gas.is_some() { Aisle::Engine } else { Aisle::Plant }, &design.plant.name);
        let options = design.gas.iter().flat_map(|it| &it.options).map(|it| (Aisle::EngineOption, &it.name));
        let mut tires = design.tires.each_ref().map(|it| (Aisle::Tires, &it.kind.name)).to_vec();
        tires.dedup();
        let all = weapons.chain(accessories).chain(mounts.map(|it| (Aisle::Mount, &it.kind.name)));
        all.chain([power])
            .chain(options)
            .chain(tires)
            .filter_map(|(aisle, name)| Self::find(aisle, name))
            .collect()
    }

    /// The places in a vehicle's `parts` whose damage is this piece's.
    pub(super) fn parts_of(self, design: &Design, vehicle: &Vehicle) -> Vec<usize> {
        let is_its = |index: usize| match (self.aisle(), vehicle.parts[index].kind) {
            (Aisle::Weapon, PartKind::Weapon(_)) => {
                design.weapons[index].kind.name == listings()[self.0].name
            }
            (Aisle::Plant | Aisle::Engine, PartKind::Plant) | (Aisle::Tires, PartKind::Tire(_)) => true,
            _ => false,
        };
        (0..vehicle.parts.len()).filter(|&index| is_its(index)).collect()
    }

    /// The design with this in each place where it could go, the most useful first. They may be illegal.
    pub(super) fn fitted_to(self, design: &Design) -> Vec<Design> {
        let weapon = |place| Slot::Weapon(Section::Main, place);
        let is_a_dropper =
            |fitted: &Design| fitted.work_out().weapons.last().is_some_and(|it| it.is_dropper());
        let count = |design: &Design| Self::all_in(design).into_iter().filter(|&it| it == self).count();
        let with_it =
            |slot| design.offers(slot).into_iter().map(|it| it.design).find(|it| count(it) > count(design));
        let slots = match self.aisle() {
            Aisle::Weapon if with_it(weapon(Place::Back)).is_some_and(|it| is_a_dropper(&it)) => {
                [Place::Back, Place::Left, Place::Right].map(weapon).into()
            }
            Aisle::Weapon => {
                [Place::Turret, Place::Front, Place::Back, Place::Left, Place::Right].map(weapon).into()
            }
            Aisle::Accessory => {
                (0..design.weapons.len()).map(Slot::Computer).chain([Slot::Accessory]).collect()
            }
            Aisle::Mount => vec![Slot::TopMount],
            Aisle::Plant | Aisle::Engine => vec![Slot::Power],
            Aisle::EngineOption => vec![Slot::EngineOption],
            Aisle::Tires => vec![Slot::Tires(None)],
        };
        slots.into_iter().filter_map(with_it).collect()
    }
}

impl TryFrom<String> for Piece {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        Self::all().find(|it| it.key() == key).ok_or_else(|| format!("there is no part `{key}`"))
    }
}

impl From<Piece> for String {
    fn from(piece: Piece) -> Self {
        piece.key()
    }
}

/// Takes the first that is `wanted` out of a list.
pub(crate) fn take_one<T>(list: &mut Vec<T>, wanted: impl FnMut(&T) -> bool) -> Option<T> {
    list.iter().position(wanted).map(|index| list.remove(index))
}
