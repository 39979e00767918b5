//! One measure of how near a car is to being out, for the screen. No rule depends on it.

use crate::character::Ability;
use crate::garage::{CounterKind, PartKind, Perk, Vehicle};
use crate::rules::{Check, Corner, Face, Points};
use crate::sim::{Frame, PersonFrame, Setup, VehicleId};

/// What is left of a car with an open side, or on fire, and nothing else wrong.
const OPEN: f32 = 0.1;
const BURNING: f32 = 0.2;
const BURNING_WITH_AN_EXTINGUISHER: f32 = 0.4;
/// The share that the worst inner damage leaves.
const GUTTED: f32 = 0.3;
/// What is left of a car that is going to be counted out (GATE-08).
const STRANDED: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vitality {
    /// From 1, unhurt, down to 0.
    pub share: f32,
    pub weakness: Weakness,
}

/// What is most wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Weakness {
    Side(Face),
    Fire,
    Insides,
    Stranded,
}

impl Frame {
    /// A car is as sound as the weakest face that a rival can get at, and less so for fire and inner damage.
    pub(crate) fn vitality(&self, setup: &Setup, id: VehicleId) -> Vitality {
        let (car, design) = (self.car(id), setup.vehicle(id));
        let share = |left: Points, full: Points| if full.any() { left.0 as f32 / full.0 as f32 } else { 1.0 };
        let faces = Face::ALL.into_iter().filter(|&face| self.can_be_reached(setup, id, face));
        let (face, armor) = faces
            .map(|face| (face, share(car.armor[face], design.armor[face])))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((Face::Front, 1.0));
        let vitals = design
            .parts_where(|kind| matches!(kind, PartKind::Plant | PartKind::Tank) || kind.gives_lift())
            .map(|it| share(car.parts[it.0], design.parts[it.0].strength));
        let spare = |health: Points| health - PersonFrame::WOUNDED + Points(1);
        let crew = self
            .aboard(id)
            .map(|it| share(spare(it.health), spare(PersonFrame::FULL_HEALTH)))
            .fold(0.0, f32::max);
        let insides = GUTTED + (1.0 - GUTTED) * vitals.fold(crew, f32::min);
        let alight = if design.perks.iter().any(|it| matches!(it, Perk::Extinguisher(_))) {
            BURNING_WITH_AN_EXTINGUISHER
        } else {
            BURNING
        };
        let catches = if car.condition.burning {
            1.0
        } else {
            Check::two_dice(car.condition.heat + 1).chance().otherwise().0
        };
        let (armor, fire) = (OPEN + (1.0 - OPEN) * armor, 1.0 - catches * (1.0 - alight));
        if setup.counts_out() && self.fate(id).is_none() && self.is_stranded(setup, id) {
            return Vitality { share: STRANDED, weakness: Weakness::Stranded };
        }
        let weakness = match () {
            _ if fire < armor.min(insides) => Weakness::Fire,
            _ if insides < armor => Weakness::Insides,
            _ => Weakness::Side(face),
        };
        Vitality { share: if self.fate(id).is_some() { 0.0 } else { armor.min(fire) * insides }, weakness }
    }

    /// As far as a rival can tell: it lies overturned, its engine is dead, or it has too few tires to drive on.
    fn is_stranded(&self, setup: &Setup, id: VehicleId) -> bool {
        let (car, design) = (self.car(id), setup.vehicle(id));
        let is_bare = |&corner: &Corner| {
            let mut tires = design.parts_where(|kind| kind == PartKind::Tire(corner)).peekable();
            tires.peek().is_some() && tires.all(|it| !car.parts[it.0].any())
        };
        let bare = Corner::WITH_CENTERS.into_iter().filter(is_bare).count();
        (car.resting_on != Face::Under && car.speed.is_zero())
            || car.condition.engine_is_dead
            || bare >= if design.build.class.is_light() { 1 } else { 2 }
    }

    /// It takes mines or a fireball to get under a car, unless it flies, and a flyer to get at its top.
    fn can_be_reached(&self, setup: &Setup, id: VehicleId, face: Face) -> bool {
        let is_a_rival = |player| {
            !self.is_out(player) && self.player_of(id).is_some_and(|own| !setup.are_allies(own, player))
        };
        let mut rivals = setup.player_ids().filter(|&it| is_a_rival(it)).map(|it| setup.entry(it));
        let flies = |vehicle: &Vehicle| vehicle.build.class.is_an_aircraft();
        match face {
            Face::Under if flies(setup.vehicle(id)) => true,
            Face::Under => rivals.any(|it| {
                it.character.powers().any(|it| it == Ability::Fireball)
                    || it
                        .vehicle
                        .weapons
                        .iter()
                        .filter_map(|it| it.traits.payload)
                        .any(|it| it.kind == CounterKind::Mines)
            }),
            Face::Top => {
                rivals.any(|it| flies(&it.vehicle) || it.character.powers().any(|it| it == Ability::Flight))
            }
            _ => true,
        }
    }
}
