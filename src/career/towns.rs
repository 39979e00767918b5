//! The towns that the league visits, and what is sold in each.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Career, League, OwnedCar, Piece};
use crate::files::Shelf;
use crate::rules::Dollars;

/// In percent of a division's budget: what a prize may cost.
const PRIZES: [i32; 2] = [8, 40];
const CARS_ON_A_LOT: usize = 3;

#[derive(Deserialize)]
pub(crate) struct Atlas {
    pub towns: Vec<Town>,
    /// The arenas of road fights.
    pub(super) roads: Vec<String>,
    /// Sold nowhere. What is neither rare nor in some town's shop is sold everywhere.
    pub(super) rare: Vec<Piece>,
    /// What a beginner may find on the scrap heap.
    pub(super) scrap: Vec<Piece>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Town {
    pub name: String,
    pub about: String,
    pub arena: String,
    #[serde(default)]
    pub(super) has: Ground,
    pub shop: Vec<Piece>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ground {
    #[default]
    Arena,
    /// An arena that also holds hot zones.
    Fallout,
    Circuit,
}

impl Atlas {
    pub(crate) fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| Shelf::Career.parsed("towns"));
        &ATLAS
    }

    /// One that is no longer on the map is taken for the first.
    pub(crate) fn town(name: &str) -> &'static Town {
        let towns = &Self::get().towns;
        towns.iter().find(|it| it.name == name).unwrap_or(&towns[0])
    }
}

impl Piece {
    pub(crate) fn is_rare(self) -> bool {
        Atlas::get().rare.contains(&self)
    }

    fn sellers(self) -> impl Iterator<Item = &'static str> {
        Atlas::get().towns.iter().filter(move |it| it.shop.contains(&self)).map(|it| it.name.as_str())
    }

    /// For one that cannot be had here.
    pub(crate) fn whereabouts(self) -> String {
        match self.is_rare() {
            true => "rare: it has to be won".to_owned(),
            false => format!("sold in {}", self.sellers().collect::<Vec<_>>().join(" and ")),
        }
    }
}

impl Career {
    pub(crate) fn town(&self) -> &'static Town {
        Atlas::town(&self.town)
    }

    pub(crate) fn can_buy(&self, piece: Piece) -> bool {
        self.town().shop.contains(&piece) || (!piece.is_rare() && piece.sellers().next().is_none())
    }

    /// The league's own model, and a few that differ from town to town.
    pub(crate) fn cars_for_sale(&self) -> Vec<&'static OwnedCar> {
        let (budget, league) = (self.budget_for_a_car(), League::get());
        let usual =
            &League::showroom()[league.best_within(league.divisions.iter().map(|it| &it.car), budget)];
        let is_suited = |car: &&OwnedCar| {
            (budget.percent(60)..=budget).contains(&car.vehicle().cost)
                && !car.vehicle().weapons.is_empty()
                && car.vehicle() != usual.vehicle()
                && car.may_enter()
                && !Piece::all_in(car.design()).into_iter().any(Piece::is_rare)
        };
        let others: Vec<&OwnedCar> = League::showroom().values().filter(is_suited).collect();
        let place = Atlas::get().towns.iter().position(|it| it.name == self.town).unwrap_or(0);
        let lot =
            others.iter().cycle().skip(place * (CARS_ON_A_LOT - 1)).take(others.len().min(CARS_ON_A_LOT - 1));
        [usual].into_iter().chain(lot.copied()).collect()
    }

    /// Something that suits the division. A rare one suits the next.
    pub(super) fn draw_prize(&mut self, is_rare: bool) -> Option<Piece> {
        let (atlas, divisions) = (Atlas::get(), &League::get().divisions);
        let budget: Dollars =
            divisions[(self.division + usize::from(is_rare)).min(divisions.len() - 1)].budget;
        let [least, most] = PRIZES.map(|it| budget.percent(it));
        let shops = atlas.towns.iter().flat_map(|it| &it.shop);
        let all: Vec<Piece> = if is_rare { atlas.rare.clone() } else { shops.copied().collect() };
        self.dice.draw(all.into_iter().filter(|it| (least..=most).contains(&it.price())))
    }
}
