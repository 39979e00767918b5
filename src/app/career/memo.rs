//! What the career's screen has chosen or worked out, and keeps from frame to frame.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::minimap::Map;
use crate::career::{Booking, Career, Kind, Offer, Piece, Refusal, Ride, Spare, Spot, Step};
use crate::files::sentence;
use crate::replay::Replay;

#[derive(Default)]
pub(super) struct Memo {
    /// By venue, and by whether it is a hot zone.
    maps: HashMap<(String, bool), Option<Arc<Map>>>,
    /// The recording of the last event.
    pub last_match: Option<Replay>,
    /// Whether a novice's whole sheet is on show, and not the ready-made drivers.
    pub shows_the_sheet: bool,
    pub choices: Choices,
    figures: Vec<(Piece, String)>,
    /// Whether each part of a wreck would bolt on.
    prospects: Vec<(Piece, Result<(), Refusal>)>,
    /// By the piece and the car.
    fittings: Vec<((Piece, usize), Result<Step, Refusal>)>,
}

/// They last for as long as the events on offer do.
#[derive(Default)]
pub(super) struct Choices {
    pub offer: usize,
    pub ride: Option<Ride>,
    pub spot: Option<Spot>,
    /// The one that spares are bolted onto.
    pub car: usize,
}

impl Memo {
    pub(super) fn map(&mut self, career: &Career, offer: &Offer) -> Option<Arc<Map>> {
        let booking = || Booking { offer: offer.clone(), ride: Ride::Lent };
        let known = self.maps.entry((offer.venue.clone(), offer.kind == Kind::HotZone));
        known.or_insert_with(|| Some(Arc::new(Map::new(career.setup(&booking()).ok()?.arena)))).clone()
    }

    pub(super) fn bolting_on(&mut self, career: &Career, piece: Piece) -> Result<Step, Refusal> {
        let key = (piece, self.choices.car);
        if let Some((_, known)) = self.fittings.iter().find(|it| it.0 == key) {
            return known.clone();
        }
        let step = career.bolting_on(piece, key.1);
        self.fittings.push((key, step.clone()));
        step
    }

    pub(super) fn could_bolt_on(&mut self, career: &Career, spare: &Spare) -> Result<(), Refusal> {
        if let Some((_, known)) = self.prospects.iter().find(|it| it.0 == spare.piece) {
            return known.clone();
        }
        let answer = career.could_bolt_on(spare, self.choices.car);
        self.prospects.push((spare.piece, answer.clone()));
        answer
    }

    /// What a piece does: a weapon's figures, or else its description.
    pub(super) fn about(&mut self, piece: Piece) -> String {
        if self.figures.iter().all(|it| it.0 != piece) {
            self.figures
                .push((piece, piece.figures().map_or(piece.about().to_owned(), |it| sentence(it) + ".")));
        }
        self.figures.iter().find(|it| it.0 == piece).map(|it| it.1.clone()).unwrap_or_default()
    }

    pub(super) fn forget_the_fittings(&mut self) {
        self.fittings.clear();
        self.prospects.clear();
    }
}
