//! The parts that can be bought, read from `assets/parts/`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::specs::{
    Accessory, ArmorKind, Body, Breakable, Chassis, EngineOption, GearSpec, MountKind, Munition, Plant,
    Suspension, TireOption, WeaponKind,
};
use crate::files::Shelf;
use crate::rules::{Dollars, Pounds, RuleSet};

/// A part as designs refer to it.
pub(crate) type Bought<T> = &'static Entry<T>;

/// What every part has, and then what its kind has.
#[derive(Deserialize)]
pub(crate) struct Entry<T> {
    pub name: String,
    pub also_called: Option<String>,
    /// A plain line on what it is good for.
    #[serde(default)]
    pub about: String,
    /// The garage keeps it folded away.
    #[serde(default)]
    pub exotic: bool,
    /// A design takes one part of each group. It is a plural, as problems name it.
    pub group: Option<String>,
    #[serde(default)]
    pub cost: Dollars,
    #[serde(default)]
    pub weight: Pounds,
    /// The room that it takes; for a body, the room that it has.
    #[serde(default)]
    pub spaces: u32,
    #[serde(flatten)]
    pub spec: T,
}

/// Declares each shelf of the catalog once: its key in the files, its type, and what `list` calls its parts.
macro_rules! catalog {
    ($($shelf:ident: $spec:ty = $kind:literal,)*) => {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Catalog {
            $(pub $shelf: Vec<Entry<$spec>>,)*
        }

        impl Catalog {
            /// The kind, name and description of every part.
            pub(crate) fn index(&self) -> Vec<(&'static str, &str, &str)> {
                let mut all = Vec::new();
                $(all.extend(self.$shelf.iter().map(|part| ($kind, part.name.as_str(), part.about.as_str())));)*
                all.dedup();
                all
            }

            fn amend(&mut self, later: Self) {
                $(amend(&mut self.$shelf, later.$shelf);)*
            }
        }
    };
}

catalog! {
    bodies: Body = "body",
    attachments: Body = "attachment",
    chassis: Chassis = "chassis",
    suspensions: Suspension = "suspension",
    plants: Plant = "plant",
    engines: Plant = "engine",
    engine_options: EngineOption = "engine option",
    tanks: Breakable = "tank",
    tires: Breakable = "tires",
    tire_options: TireOption = "tire option",
    armors: ArmorKind = "armor",
    mounts: MountKind = "mount",
    accessories: Accessory = "accessory",
    weapons: WeaponKind = "weapon",
    munitions: Munition = "munition",
    gear: GearSpec = "gear",
}

impl Catalog {
    pub(crate) fn of(rules: RuleSet) -> &'static Self {
        static CLASSIC: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(RuleSet::Classic));
        static CORNELL: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(RuleSet::Cornell));
        match rules {
            RuleSet::Classic => &CLASSIC,
            RuleSet::Cornell => &CORNELL,
        }
    }

    /// Plain plastic, which every price of armor is a multiple of.
    pub(crate) fn plastic(&'static self) -> Bought<ArmorKind> {
        &self.armors[0]
    }

    pub(crate) fn munitions_for(
        &'static self,
        weapon: Bought<WeaponKind>,
    ) -> impl Iterator<Item = Bought<Munition>> {
        let classes = || weapon.spec.takes.iter().chain([&weapon.name]);
        self.munitions.iter().filter(move |it| classes().any(|class| it.spec.fits.contains(class)))
    }

    fn load(rules: RuleSet) -> Self {
        let read = |name: &str| -> Self {
            let source = Shelf::Parts.named(name).expect("each rule set has a built-in catalog");
            source.parse_unversioned().expect("the built-in catalogs are valid")
        };
        let mut catalog = read("common");
        catalog.amend(read(&rules.to_string()));
        catalog
    }
}

/// A later entry takes the place of an earlier one of its name.
fn amend<T>(entries: &mut Vec<Entry<T>>, later: Vec<Entry<T>>) {
    let earlier = entries.len();
    for entry in later {
        match entries[..earlier].iter().position(|old| old.name == entry.name) {
            Some(index) => entries[index] = entry,
            None => entries.push(entry),
        }
    }
}

/// Each entry under every name that it has.
pub(super) fn by_name<T: 'static>(
    entries: impl IntoIterator<Item = Bought<T>>,
) -> impl Iterator<Item = (&'static str, Bought<T>)> {
    entries.into_iter().flat_map(|entry| {
        [Some(entry.name.as_str()), entry.also_called.as_deref()]
            .into_iter()
            .flatten()
            .map(move |name| (name, entry))
    })
}
