//! The ready-made drivers that a career can start with, and the first car.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::salvage::Wreck;
use super::scenes::Occasion;
use super::{Atlas, Career, Hero, League, Likeness, Salvage};
use crate::character::Skill;
use crate::files::Shelf;

/// How far along the feud with an old rival is.
const OLD_FEUD: u32 = 3;
const ON_THE_HEAP: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Origin {
    pub name: String,
    pub past: String,
    pub likeness: Likeness,
    pub knack: Knack,
    /// Besides Driver and Gunner.
    pub skill: Skill,
    /// Only where the referee lets mutations be bought.
    pub mutations: Vec<String>,
    /// Someone from their past.
    pub rival: String,
    /// What they come to own after the first event, and how.
    pub junker: String,
    junker_s_tale: String,
}

/// It runs in the family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Knack {
    #[display("Takes one more part from every salvage.")]
    Scrounger,
    #[display("Knows the back roads: any town can be next.")]
    BackRoads,
    #[display("Sponsors pay double.")]
    Showman,
    #[display("The back-street surgeon works for nothing.")]
    Specimen,
}

impl Origin {
    pub(crate) fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            drivers: Vec<Origin>,
        }
        static ALL: LazyLock<Vec<Origin>> = LazyLock::new(|| Shelf::Career.parsed::<File>("drivers").drivers);
        &ALL
    }
}

impl Hero {
    pub(super) fn knows_the_back_roads(&self) -> bool {
        self.knack == Some(Knack::BackRoads)
    }

    pub(crate) fn likeness(&self) -> Likeness {
        self.likeness.unwrap_or_else(|| Likeness::of_name(&self.character.name))
    }
}

impl Career {
    /// The driver is still a novice, whose sheet can be changed.
    pub(super) fn become_one(&mut self, origin: &Origin) {
        let hero = &mut self.hero;
        (hero.character.name, hero.likeness, hero.knack) =
            (origin.name.clone(), Some(origin.likeness), Some(origin.knack));
        hero.unlearn();
        [Skill::Driver, Skill::Gunner, origin.skill].into_iter().for_each(|skill| hero.train(Some(skill)));
        if let Some(novice) = hero.novice.as_mut().filter(|it| it.budget.is_some()) {
            novice.chosen.clone_from(&origin.mutations);
        }
    }

    pub(crate) fn origin(&self) -> Option<&'static Origin> {
        Origin::all().iter().find(|it| Some(it.knack) == self.hero.knack)
    }

    pub(super) fn recall_the_past(&mut self) {
        let Some(origin) = self.origin().filter(|_| self.forebears.is_empty()) else { return };
        self.chronicle(origin.past.clone());
        self.standing_mut(&origin.rival).into_iter().for_each(|it| it.feud = OLD_FEUD);
    }

    /// Win or lose, with something from the scrap heap to bolt onto it.
    pub(super) fn hand_over_the_junker(&mut self) {
        let origin = self.origin().unwrap_or(&Origin::all()[0]);
        let junker = League::car(&origin.junker).clone();
        self.stage_with(Occasion::FirstCar, None, [&junker.vehicle().name, &origin.junker_s_tale]);
        self.scenes.rotate_right(1);
        self.stable.insert(0, junker);
        self.awaits_a_car = false;

        let mut scrap = Atlas::get().scrap.clone();
        scrap.retain(|&piece| self.bolting_on(piece, 0).is_ok());
        let heap =
            Wreck::heap((0..ON_THE_HEAP.min(scrap.len())).map(|_| scrap.remove(self.dice.pick(scrap.len()))));
        let salvage = self.salvage.get_or_insert(Salvage { picks: 0, wrecks: Vec::new() });
        salvage.picks += 1;
        salvage.wrecks.insert(0, heap);
    }
}
