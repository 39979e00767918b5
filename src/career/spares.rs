//! The parts that the player owns and has not fitted.

use serde::{Deserialize, Serialize};

use super::repairs::price_of_mending;
use super::stable::A_RANK_OF_STREETWISE;
use super::{Career, Piece, Tone};
use crate::character::Skill;
use crate::garage::PartPrice;
use crate::rules::{Dollars, Points};

pub(super) const MOST_SPARES: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spare {
    pub piece: Piece,
    /// Its damage, which is mended when it is fitted.
    pub lost: Points,
    /// From whom it was won. `None` if it was bought.
    pub won_from: Option<String>,
}

impl Spare {
    pub(super) fn won(piece: Piece, from: &str) -> Self {
        Self { piece, lost: Points::ZERO, won_from: Some(from.to_owned()) }
    }

    pub(crate) fn mending(&self) -> Dollars {
        match self.lost.any() {
            true => price_of_mending(PartPrice::Component(self.piece.price()), self.lost),
            false => Dollars::ZERO,
        }
    }
}

impl Career {
    /// BAS-68.
    pub(crate) fn worth(&self, spare: &Spare) -> Dollars {
        let ranks = self.hero.character.ranks(Skill::Streetwise) * i32::from(spare.won_from.is_some());
        let net = (spare.piece.price() - spare.mending()).max(Dollars::ZERO);
        net.percent(50).percent(100 + A_RANK_OF_STREETWISE * ranks)
    }

    /// When the shelf is full, the cheapest is sold.
    pub(super) fn shelve(&mut self, spare: Spare) {
        self.spares.push(spare);
        let cheapest = (0..self.spares.len()).min_by_key(|&it| self.worth(&self.spares[it]));
        if let Some(sold) =
            cheapest.filter(|_| self.spares.len() > MOST_SPARES).map(|it| self.spares.remove(it))
        {
            let worth = self.worth(&sold);
            self.cash += worth;
            self.tell(
                Tone::Plain,
                format!("Your shelf is full, so one part goes for {worth}: {}.", sold.piece.title()),
            );
        }
    }
}
