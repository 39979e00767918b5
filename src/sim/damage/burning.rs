//! Catching fire, burning, extinguishers and explosions (BAS-60, BAS-61, COR-37).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::garage::{DeviceKind, PartId, PartKind, Payload, Perk};
use crate::rules::attack::{EffectClass, Heat, Warhead};
use crate::rules::{DamageDice, Degrees, Face, Leg, Points, Pose, Purpose, Tick};
use crate::sim::damage::Damage;
use crate::sim::people::crew::FULL_HEALTH;
use crate::sim::weapons::Gunnery;
use crate::sim::{CounterKind, Event, Item, PlayerId, Trouble, VehicleId};

/// How many turns a fireproof suit holds out.
const SUIT_TURNS: u32 = 30;
const BLAST: DamageDice = DamageDice::new(1, 0);
const BLAST_INCHES: f32 = 2.0;
const BLAST_DEBRIS: usize = 5;

/// On fire.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(storage = "SparseSet")]
pub(crate) struct Burning;

/// A car's [`Burning`] and [`Kindling`], as they are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fire {
    pub burning: bool,
    #[serde(flatten)]
    pub kindling: Kindling,
}

/// What may set a car on fire, and what fire has done to it so far.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kindling {
    /// Each live fire modifier, and its last turn.
    pub heat: Vec<(i32, u32)>,
    /// The highest die on which this turn's damage to something flammable starts a fire.
    pub tinder: i32,
    /// When burning oil last burned it.
    pub scalded: Option<Tick>,
    pub turns_burned: u32,
    /// The player who earns what the fire does.
    pub arsonist: Option<PlayerId>,
    pub has_exploded: bool,
}

impl Kindling {
    /// It catches fire if two dice show this or less at the end of the turn.
    pub(crate) fn total_heat(&self) -> i32 {
        self.heat.iter().map(|(modifier, _)| modifier).sum()
    }
}

impl Damage<'_, '_> {
    pub(crate) fn is_burning(&self, id: VehicleId) -> bool {
        self.burning.of(id).is_some()
    }

    pub(crate) fn heat(&mut self, id: VehicleId, Heat(modifier, turns): Heat, by: Option<PlayerId>) {
        let (turn, kindling) = (self.now().turn(), &mut self.kindling[id]);
        kindling.heat.push((modifier, turn + turns));
        kindling.arsonist = by.or(kindling.arsonist);
    }

    pub(crate) fn ignite(&mut self, id: VehicleId) {
        if self.burning.of_mut(id).replace(Burning).is_none() {
            self.log.befall(id, Trouble::CaughtFire);
        }
    }

    pub(crate) fn put_out(&mut self, id: VehicleId) {
        *self.burning.of_mut(id) = None;
        self.kindling[id].heat.clear();
        self.log.befall(id, Trouble::PutOut);
    }

    /// `dice` dice bring the trouble on `highest` or less.
    pub(crate) fn chances(&mut self, id: VehicleId, trouble: Trouble, dice: u8, highest: i32) -> bool {
        if highest < dice.into() {
            return false;
        }
        let total = self.dice.total(dice, Purpose::Mischance);
        self.log.push(Event::Chanced { car: id, trouble, total, highest });
        total <= highest
    }

    fn try_to_catch(&mut self, id: VehicleId) {
        let (turn, kindling) = (self.now().turn(), &mut self.kindling[id]);
        let (heat, tinder) = (kindling.total_heat(), std::mem::take(&mut kindling.tinder));
        kindling.heat.retain(|&(_, last)| last > turn);
        if !self.is_burning(id)
            && (self.chances(id, Trouble::CaughtFire, 2, heat)
                || self.chances(id, Trouble::CaughtFire, 1, tinder))
        {
            self.ignite(id);
        }
    }

    /// An extinguisher is lost with the plant (BAS-55).
    fn is_put_out(&mut self, id: VehicleId) -> bool {
        let best = self
            .design(id)
            .perks
            .iter()
            .find_map(|perk| if let Perk::Extinguisher(best) = perk { Some(*best) } else { None });
        let highest =
            best.filter(|_| self.has_power(id)).map_or(0, |best| best - i32::from(self.design(id).gas));
        self.chances(id, Trouble::PutOut, 1, highest)
    }

    fn burn(&mut self, id: VehicleId) {
        self.log.befall(id, Trouble::Burns);
        self.kindling[id].turns_burned += 1;
        let (design, by, suits_hold) =
            (self.design(id), self.kindling[id].arsonist, self.kindling[id].turns_burned <= SUIT_TURNS);
        for (seat, occupant) in self.crews.ids_aboard(id) {
            let is_safe =
                (suits_hold && self.crews.get(occupant).fireproof_suit) || self.ward(occupant).any();
            if !is_safe {
                self.singe(id, Item::Person(seat), by);
            }
        }
        let is_fireproof_chute = |part: usize| {
            design
                .devices
                .iter()
                .any(|it| it.part == Some(PartId(part)) && it.kind == DeviceKind::Chute { fireproof: true })
        };
        for (index, part) in design.parts.iter().enumerate() {
            match part.kind {
                _ if part.material.is_some_and(|material| material.fireproof)
                    || is_fireproof_chute(index) => {}
                PartKind::Casing(_) | PartKind::CrewCasing => {}
                PartKind::Tire(corner) if design.axle(corner).fireproof => {}
                PartKind::Tire(corner) => self.damage_tire(id, corner, PartId(index), Points(1), by, false),
                _ => self.singe(id, Item::Part(PartId(index)), by),
            }
        }
        for face in Face::ALL {
            let outermost = self.hulls[id].layers(design, face).next();
            if let Some(layer) = outermost.filter(|layer| !layer.material.fireproof) {
                self.strip(id, face, layer, Points(1), by);
            }
        }
    }

    /// Component armor or body armor takes the point first, and fireproof armor takes it unharmed (BAS-103).
    fn singe(&mut self, id: VehicleId, item: Item, by: Option<PlayerId>) {
        let parts = &self.design(id).parts;
        let outermost = match (self.casing(id, item), item) {
            (Some(casing), _) if parts[casing.0].material.is_some_and(|it| it.fireproof) => return,
            (Some(casing), _) => Item::Part(casing),
            (None, Item::Person(seat)) if self.occupant(id, seat).body_armor.any() => Item::BodyArmor(seat),
            _ => item,
        };
        self.harm(id, outermost, Points(1), by);
    }

    fn can_explode(&self, id: VehicleId) -> bool {
        let design = self.design(id);
        let has_booster = design.devices.iter().any(|it| matches!(it.kind, DeviceKind::Booster { .. }));
        !self.kindling[id].has_exploded
            && (design.gas || has_booster || design.weapons.iter().any(|it| it.traits.volatile))
    }
}

impl Gunnery<'_, '_> {
    fn explode(&mut self, id: VehicleId) {
        self.kindling[id].has_exploded = true;
        let (at, by) = (self.places[id].pose.at, self.kindling[id].arsonist);
        self.log.befall(id, Trouble::Exploded);
        for (_, occupant) in self.crews.ids_aboard(id) {
            self.injure(occupant, FULL_HEALTH, by);
        }
        let warhead = Warhead { effect: EffectClass::Explosive, ..Warhead::default() };

        self.blast(id.into(), at, BLAST_INCHES, (BLAST, warhead));
        self.land_all();
        for _ in 0..if self.is_in_flight(id) { 0 } else { BLAST_DEBRIS } {
            let (way, sixths) = (Degrees(30.0 * self.dice.pick(12) as f32), 1 + self.dice.pick(6));
            let pose = Pose::new(at, way).after(Leg::along(way, BLAST_INCHES * sixths as f32 / 6.0));
            let owner = self.crews.controller(id);
            self.lay(owner, Payload::of(CounterKind::Debris), pose);
        }
    }
}

pub(crate) fn any_is_hot(cars: Query<(&Kindling, Has<Burning>)>) -> bool {
    cars.iter().any(|(kindling, is_burning)| is_burning || !kindling.heat.is_empty() || kindling.tinder != 0)
}

pub(crate) fn burn_cars(mut gunnery: Gunnery) {
    for id in gunnery.car_ids() {
        gunnery.try_to_catch(id);
        if !gunnery.is_burning(id) {
            continue;
        } else if gunnery.is_put_out(id) {
            gunnery.put_out(id);
            continue;
        }
        gunnery.burn(id);
        if gunnery.can_explode(id) && gunnery.chances(id, Trouble::Exploded, 1, 1) {
            gunnery.explode(id);
        }
    }
}
