//! A car that a driver owns, with its wear, and its stored form.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pieces::take_one;
use super::{Hour, Piece, Spare};
use crate::files::Source;
use crate::garage::{Design, PartKind, Prices, Sheet, Vehicle};
use crate::replay::Replay;
use crate::rules::{Dollars, Faces, Points, RuleSet};
use crate::sim::{Critical, Event, Trouble, VehicleId, Wear, Who};

/// The rules of every match and design in a career.
pub(crate) const RULES: RuleSet = RuleSet::Cornell;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "CarFile", into = "CarFile")]
pub(crate) struct OwnedCar {
    /// The design, and what follows from it.
    pub(super) plan: Arc<(Design, Sheet, Prices)>,
    pub wear: Wear,
    /// Lasting engine criticals.
    pub(super) faults: u32,
    /// A wreck that was won, and has not been worked on.
    pub(super) is_salvage: bool,
    /// Those of its parts that were won.
    pub trophies: Vec<Spare>,
    /// When it comes out of the shop.
    pub ready: Hour,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CarFile {
    /// The text of a design file.
    design: String,
    wear: Wear,
    faults: u8,
    is_salvage: bool,
    #[serde(default)]
    trophies: Vec<Spare>,
    #[serde(default)]
    ready: Hour,
}

impl TryFrom<CarFile> for OwnedCar {
    type Error = String;

    fn try_from(file: CarFile) -> Result<Self, String> {
        let car = Self::new(
            Design::read(&Source::new("a car's design", &file.design), RULES)
                .map_err(|error| error.to_string())?,
        );
        match car.sheet().defects(car.design()).first() {
            Some(problem) => Err(format!("a car is illegal. {problem}")),
            None if !file.wear.fits(car.vehicle()) => {
                Err("a car's damage does not fit its design".to_owned())
            }
            None => {
                let CarFile { wear, faults, is_salvage, trophies, ready, .. } = file;
                Ok(Self { wear, faults: faults.into(), is_salvage, trophies, ready, ..car })
            }
        }
    }
}

impl From<OwnedCar> for CarFile {
    fn from(car: OwnedCar) -> Self {
        Self {
            design: car.design().to_text(),
            wear: car.wear,
            faults: car.faults as u8,
            is_salvage: car.is_salvage,
            trophies: car.trophies,
            ready: car.ready,
        }
    }
}

impl OwnedCar {
    pub(crate) fn new(design: Design) -> Self {
        let (sheet, prices) = (Sheet::of(&design), design.prices());
        Self {
            wear: Wear::none(&sheet.vehicle),
            plan: Arc::new((design, sheet, prices)),
            faults: 0,
            is_salvage: false,
            trophies: Vec::new(),
            ready: Hour(0),
        }
    }

    pub(crate) fn design(&self) -> &Design {
        &self.plan.0
    }

    pub(super) fn sheet(&self) -> &Sheet {
        &self.plan.1
    }

    pub(crate) fn vehicle(&self) -> &Vehicle {
        &self.sheet().vehicle
    }

    pub(super) fn prices(&self) -> &Prices {
        &self.plan.2
    }

    /// Why it could no longer be built. The league lets it run all the same.
    pub(crate) fn irregularity(&self) -> Option<&str> {
        self.sheet().problems.first().map(String::as_str)
    }

    /// BAS-116.
    pub(crate) fn may_enter(&self) -> bool {
        self.design().gunners <= 1
            && self.design().passengers == 0
            && !self.vehicle().build.class.is_oversized()
    }

    /// Whether it would pass the league's inspection: a sound engine, and a tire on every wheel.
    pub(crate) fn runs(&self) -> bool {
        let mut vital = self
            .vehicle()
            .parts_where(|kind| matches!(kind, PartKind::Plant | PartKind::Tank | PartKind::Tire(_)));
        self.faults == 0 && vital.all(|part| self.wear.parts[part.0].any())
    }

    /// As a match has left it.
    pub(super) fn after(&self, replay: &Replay, id: VehicleId) -> Self {
        let (frame, mut events) =
            (replay.last().car(id), replay.frames.iter().flat_map(|frame| &frame.events));
        let mut wear = Wear::of(frame);
        if events.any(|event| *event == Event::Befell { who: Who::Car(id), trouble: Trouble::Exploded }) {
            wear.armor = Faces::default();
            wear.parts.fill(Points::ZERO);
        }
        let wear = if wear.fits(self.vehicle()) { wear } else { self.wear.clone() };
        let lasting = frame
            .condition
            .criticals
            .iter()
            .filter(|it| !matches!(it, Critical::Scratch | Critical::Misfire));
        Self {
            wear,
            faults: (lasting.count() as u32).max(frame.condition.engine_is_dead.into()),
            ..self.clone()
        }
    }

    /// All that could come off it, those that were won first.
    pub(crate) fn pieces(&self) -> Vec<Spare> {
        let mut bought = Piece::all_in(self.design());
        let mut all = self.trophies.clone();
        all.retain(|won| take_one(&mut bought, |it| *it == won.piece).is_some());
        all.extend(bought.into_iter().map(|piece| Spare { piece, lost: Points::ZERO, won_from: None }));
        all
    }

    /// What the league counts against a budget: its cost, with the parts that were won at half.
    pub(crate) fn rating(&self) -> Dollars {
        let won = self.pieces().into_iter().filter(|it| it.won_from.is_some());
        self.vehicle().cost - won.map(|it| it.piece.price()).sum::<Dollars>().percent(50)
    }

    /// Whether its engine is past a night's work.
    pub(super) fn needs_rebuilding(&self) -> bool {
        self.vehicle().part(PartKind::Plant).is_some_and(|plant| !self.wear.parts[plant.0].any())
    }
}
