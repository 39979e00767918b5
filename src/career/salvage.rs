//! The wrecks that a fight has left, and what can be taken from them.

use serde::{Deserialize, Serialize};

use super::booking::HERO;
use super::rivals::Deed;
use super::stable::MOST_CARS;
use super::{Aisle, Career, Kind, Knack, Occasion, Offer, OwnedCar, Piece, Refusal, Scene, Spare, Tone};
use crate::replay::{Kill, Replay};
use crate::rules::{Dollars, Points};
use crate::sim::PlayerId;

/// Of a wreck's pieces, only the dearest are worth the work.
const MOST_FINDS: usize = 4;
const SCRAP_HEAP: &str = "the scrap heap";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Salvage {
    /// How many more parts can be taken.
    pub picks: u32,
    pub wrecks: Vec<Wreck>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wreck {
    pub owner: String,
    /// `None` for a heap of scrap.
    pub car: Option<OwnedCar>,
    /// Whether it was won whole (BAS-117), so that it can be towed home, and is sold if it is not.
    pub is_won: bool,
    pub finds: Vec<Find>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Find {
    pub spare: Spare,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum State {
    There,
    Taken,
    Destroyed,
    Burned,
}

impl Wreck {
    /// Fire leaves only the guns, and an explosion nothing.
    pub(super) fn of(owner: &str, car: OwnedCar, is_burning: bool, is_won: bool) -> Self {
        let (mut seen, mut finds): (Vec<Piece>, Vec<Find>) = Default::default();
        for piece in Piece::all_in(car.design()) {
            let mut parts = piece.parts_of(car.design(), car.vehicle());
            if piece.aisle() == Aisle::Weapon {
                parts = vec![parts[seen.iter().filter(|&&it| it == piece).count()]];
            }
            let lost = |&part: &usize| car.vehicle().parts[part].strength - car.wear.parts[part];
            let state = if !car.wear.parts.iter().any(|it| it.any())
                || (is_burning && piece.aisle() != Aisle::Weapon)
            {
                State::Burned
            } else if parts.iter().any(|&part| !car.wear.parts[part].any()) {
                State::Destroyed
            } else {
                State::There
            };
            let spare = Spare {
                lost: parts.iter().map(lost).max().unwrap_or(Points::ZERO),
                ..Spare::won(piece, owner)
            };
            seen.push(piece);
            finds.push(Find { spare, state });
        }
        finds.sort_by_key(|it| -it.spare.piece.price());
        finds.truncate(MOST_FINDS);
        Self { owner: owner.to_owned(), car: Some(car), is_won, finds }
    }

    pub(super) fn heap(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let finds =
            pieces.into_iter().map(|it| Find { spare: Spare::won(it, SCRAP_HEAP), state: State::There });
        Self { owner: SCRAP_HEAP.to_owned(), car: None, is_won: false, finds: finds.collect() }
    }

    fn taken(&self) -> impl Iterator<Item = &Spare> {
        self.finds.iter().filter(|it| it.state == State::Taken).map(|it| &it.spare)
    }
}

impl Career {
    /// A pick for each wreck.
    pub(super) fn gather_the_wrecks(&mut self, offer: &Offer, replay: &Replay, won: bool, kills: &[Kill]) {
        let kill_of = |player: PlayerId| kills.iter().find(|it| it.victim == player);
        let mut wrecks = Vec::new();
        for (id, entrant) in replay.setup.player_ids().skip(1).zip(&offer.entrants) {
            let is_won =
                won && (offer.kind == Kind::Grudge || (offer.is_amateur_night() && kill_of(id).is_some()));
            if is_won || kill_of(id).is_some_and(|it| it.by == Some(HERO)) {
                let car = OwnedCar { is_salvage: true, ..entrant.owned_car().after(replay, id.first_car()) };
                let is_burning = replay.last().car(id.first_car()).condition.burning;
                wrecks.push(Wreck::of(&entrant.character.name, car, is_burning, is_won));
            }
        }
        let picks = wrecks.len() as u32 + u32::from(self.hero.knack == Some(Knack::Scrounger));
        self.salvage = (!wrecks.is_empty()).then_some(Salvage { picks, wrecks });
    }

    pub(super) fn can_pull(&self, wreck: usize, find: usize) -> Result<(), Refusal> {
        let salvage = self.salvage.as_ref().ok_or(Refusal::Gone)?;
        match salvage.wrecks.get(wreck).and_then(|it| it.finds.get(find)).map(|it| it.state) {
            Some(State::There) if salvage.picks == 0 => Err(Refusal::NoTime),
            Some(State::There) => Ok(()),
            _ => Err(Refusal::Gone),
        }
    }

    pub(super) fn pull(&mut self, wreck: usize, find: usize) {
        let Some(Salvage { picks, wrecks }) = &mut self.salvage else { return };
        let (owner, find) = (wrecks[wreck].owner.clone(), &mut wrecks[wreck].finds[find]);
        (find.state, *picks) = (State::Taken, *picks - 1);
        let spare = find.spare.clone();
        self.remember(&owner, Deed::Robbed(spare.piece));
        self.shelve(spare);
    }

    pub(super) fn can_tow(&self, wreck: usize) -> Result<(), Refusal> {
        let wreck = self.salvage.as_ref().and_then(|it| it.wrecks.get(wreck)).filter(|it| it.is_won);
        match wreck.ok_or(Refusal::Gone)?.taken().next() {
            Some(_) => Err(Refusal::Stripped),
            None if self.stable.len() >= MOST_CARS => Err(Refusal::StableFull),
            None => Ok(()),
        }
    }

    pub(super) fn tow(&mut self, wreck: usize) {
        let Some(Wreck { owner, car: Some(car), .. }) =
            self.salvage.as_mut().map(|it| it.wrecks.remove(wreck))
        else {
            return;
        };
        self.chronicle(format!("{} is towed home, won from {owner}.", car.vehicle().name));
        let (heading, text) =
            (format!("{} is in your garage", car.vehicle().name), format!("{owner} watches it go."));
        self.show(Scene { occasion: Occasion::Luck, heading, text, rival: Some(owner.clone()) });
        let trophies = Piece::all_in(car.design()).into_iter().map(|it| Spare::won(it, &owner)).collect();
        self.stable.push(OwnedCar { trophies, ..car });
        self.salvage.take_if(|it| it.wrecks.is_empty());
    }

    /// What the wrecks that were won would fetch, less what has been taken from them.
    pub(crate) fn scrap_money(&self) -> Dollars {
        let won = self.salvage.iter().flat_map(|it| &it.wrecks).filter(|it| it.is_won);
        let fetches = |wreck: &Wreck| {
            let whole = wreck.car.as_ref().map_or(Dollars::ZERO, |car| self.resale(car));
            (whole - wreck.taken().map(|it| self.worth(it)).sum()).max(Dollars::ZERO)
        };
        won.map(fetches).sum()
    }

    pub(super) fn leave_the_wrecks(&mut self) {
        if let money @ Dollars(1..) = self.scrap_money() {
            self.cash += money;
            self.tell(Tone::Good, format!("The scrap dealer pays {money} for the wrecks."));
        }
        self.salvage = None;
    }
}
