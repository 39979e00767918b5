//! A weapon's hit going through a car: one item in each layer takes what it can (BAS-54, BAS-56, BAS-57).

use super::damage::Layer;
use super::field::Field;
use super::{CarId, Item, Spot};
use crate::garage::{CounterKind, PartId, PartKind};
use crate::rules::armor::Material;
use crate::rules::attack::Attack;
use crate::rules::{Corner, Face, Points, Purpose};

/// A wheelguard, and then a hub, each takes a shot at the tire on this or less.
const GUARDS_ON: i32 = 4;

/// One hit, on its way.
struct Passage {
    victim: CarId,
    by: Option<CarId>,
    attack: Attack,
    /// Whether it has met anything yet.
    has_struck: bool,
    /// Whether it has reached anything that can burn.
    kindles: bool,
    has_damaged_plant: bool,
    /// Whether it is a laser or a flame, whatever a mirror has done to it.
    is_hot: bool,
}

impl Passage {
    /// Notes what it has come up against. An incendiary does more if the first thing can burn.
    fn meet(&mut self, fireproof: bool) {
        if !std::mem::replace(&mut self.has_struck, true) && self.attack.warhead.incendiary && !fireproof {
            self.attack.add_a_die(1);
        }
        self.kindles |= !fireproof;
    }

    fn goes_on(&self) -> bool {
        self.attack.damage.any() || !self.has_struck
    }
}

impl Field<'_, '_> {
    pub(crate) fn pierce(&mut self, victim: CarId, spot: Spot, mut attack: Attack, by: Option<CarId>) {
        if !matches!(spot, Spot::Tire(_)) {
            attack.damage = attack.warhead.against_armor(attack.damage);
        }
        let (warhead, damage) = (attack.warhead, attack.damage);
        let is_hot = warhead.flame || warhead.beam.is_some();
        let mut passage = Passage {
            victim,
            by,
            attack,
            has_struck: false,
            kindles: false,
            has_damaged_plant: false,
            is_hot,
        };
        let (face, layers) = match spot {
            Spot::Tire(corner) => (corner.faces()[1], Vec::new()),
            _ if warhead.anti_personnel => return,
            Spot::Face(face) => (face, self.layers(victim, face)),
            Spot::Turret => (Face::Top, vec![Layer::Armor(Face::Top), Layer::Weapons(Face::Top)]),
            Spot::Pod(face) => (face, vec![Layer::Pod(face)]),
        };
        self.batter(victim, face, damage);
        match spot {
            Spot::Tire(corner) => self.strike_tire(&mut passage, corner),
            Spot::Pod(face) => {
                self.strike_cover(&mut passage, self.cars.get(victim).design.part(PartKind::PodArmor(face)))
            }
            _ => {}
        }
        for layer in layers {
            if passage.goes_on() {
                self.strike_layer(&mut passage, layer);
            }
        }

        if let Some(heat) = passage.attack.warhead.heat.filter(|_| passage.kindles) {
            self.heat(victim, heat, by);
        }
        if warhead.flame && damage.any() {
            self.burn_chutes(victim);
        }
        if warhead.shorts && (passage.has_damaged_plant || self.dice.total(1, Purpose::Wear) == 6) {
            self.short(victim);
        }
    }

    fn strike_layer(&mut self, passage: &mut Passage, layer: Layer) {
        let (id, car) = (passage.victim, self.cars.get(passage.victim));
        let layer = match layer {
            Layer::Armor(face) => {
                for layer in car.hull.layers(car.design, face).collect::<Vec<_>>() {
                    let lost = self.meet_armor(passage, layer.material, layer.left);
                    self.strip(id, face, layer, lost, passage.by);
                }
                // A hit that gets through any armor is among things that burn.
                if passage.goes_on() {
                    passage.meet(false);
                }
                return;
            }
            Layer::Interior => {
                let layout = car.design.layout;
                Layer::Inside(self.pick(&layout))
            }
            other => other,
        };
        let items = self.items(id, layer);
        if !items.is_empty() {
            let item = self.pick(&items);
            self.strike_cover(passage, self.casing(id, item));
            self.strike_item(passage, item);
        }
    }

    /// Returns the points that the armor loses.
    fn meet_armor(&mut self, passage: &mut Passage, material: Material, thickness: Points) -> Points {
        if !passage.goes_on() || !thickness.any() {
            return Points::ZERO;
        }
        // A mirror cannot take back the heat of a beam that has already been among things that burn.
        let heat = passage.attack.warhead.heat.filter(|_| passage.kindles);
        passage.meet(material.fireproof);
        let lost = material.resist(thickness, &mut passage.attack, &mut self.dice);
        passage.attack.warhead.heat = passage.attack.warhead.heat.or(heat);
        lost
    }

    /// `cover` is a part that is armor for another.
    fn strike_cover(&mut self, passage: &mut Passage, cover: Option<PartId>) {
        let (Some(cover), car) = (cover, self.cars.get(passage.victim)) else { return };
        let (material, left) =
            (car.design.parts[cover.0].material.unwrap_or_default(), car.hull.parts[cover.0]);
        let lost = self.meet_armor(passage, material, left);
        self.harm(passage.victim, Item::Part(cover), lost, passage.by);
    }

    fn strike_item(&mut self, passage: &mut Passage, item: Item) {
        if !passage.goes_on() {
            return;
        }
        passage.meet(false);
        let (id, by, attack) = (passage.victim, passage.by, &mut passage.attack);
        if let Item::Person(seat) = item {
            if attack.warhead.flame && self.crews.get(id, seat).seat.fireproof_suit {
                attack.halve();
            }
            attack.damage.absorb(self.ward(id, seat));
            attack.damage -= self.harm(id, Item::BodyArmor(seat), attack.damage, by);
        }
        let lost = self.wreck(id, item, attack.damage, by);
        attack.damage -= lost;
        let (Item::Part(part), true) = (item, lost.any()) else { return };
        let mut car = self.cars.get_mut(id);
        let is_plant = car.design.parts[part.0].kind == PartKind::Plant;
        let holds_fuel = car.design.weapons.get(part.0).is_some_and(|weapon| {
            weapon.traits.warhead.flame
                || (weapon.is_dropper()
                    && weapon.traits.payload.is_some_and(|it| it.kind == CounterKind::FlamingOil))
        });
        passage.has_damaged_plant |= is_plant;
        if is_plant || holds_fuel {
            // BAS-60, step 2.
            car.blaze.tinder = car.blaze.tinder.max(if passage.is_hot { 4 } else { 2 });
            car.blaze.arsonist = by.or(car.blaze.arsonist);
        }
    }

    fn strike_tire(&mut self, passage: &mut Passage, corner: Corner) {
        let id = passage.victim;
        for wanted in [PartKind::Guard(corner), PartKind::Hub(corner)] {
            let car = self.cars.get(id);
            let cover = car.hull.working(car.design, |kind| kind == wanted).next();
            if cover.is_some() && passage.goes_on() && self.dice.shows_up_to(GUARDS_ON) {
                self.strike_cover(passage, cover);
            }
        }
        let tires = self.tires_where(id, |at| at == corner);
        if passage.goes_on() && !tires.is_empty() {
            passage.meet(self.cars.get(id).design.axle(corner).fireproof);
            let (_, tire) = self.pick(&tires);
            self.damage_tire(id, corner, tire, passage.attack.damage, passage.by, true);
        }
    }
}
