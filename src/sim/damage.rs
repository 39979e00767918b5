//! Damage going through a car, layer by layer (BAS-45, BAS-47, BAS-54).

use super::field::Field;
use super::{CarId, Cause, Event, Item, Spot};
use crate::garage::{Location, PartKind};
use crate::rules::{Difficulty, Face, Points};

/// BAS-19.
const WOUND_HAZARD: Difficulty = Difficulty(2);

/// The two kinds of collision damage.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blow {
    /// With the car to thank for it, if any.
    Ram(Option<CarId>),
    Roll,
}

#[derive(Clone, Copy)]
enum Layer {
    Armor(Face),
    /// The weapons behind a face; the turret's are behind the top.
    Weapons(Face),
    Inside(Location),
    /// The three locations side by side, as seen from a side, above or below.
    Interior,
}

impl Field<'_, '_> {
    /// A weapon's hit: one item in each layer takes what it can.
    pub(crate) fn pierce(&mut self, id: CarId, spot: Spot, mut damage: Points, by: CarId) {
        let layers = match spot {
            Spot::Face(face) => self.layers(id, face),
            Spot::Turret => vec![Layer::Armor(Face::Top), Layer::Weapons(Face::Top)],
            Spot::Tire(corner) => return self.shoot_tire(id, corner, damage, by),
        };
        self.batter(id, if let Spot::Face(face) = spot { face } else { Face::Top }, damage);
        for layer in layers {
            if !damage.any() {
                break;
            }
            let layer = match layer {
                Layer::Interior => {
                    let layout = self.cars.get(id).design.layout;
                    Layer::Inside(self.pick(&layout))
                }
                other => other,
            };
            let items = self.items(id, layer);
            if items.is_empty() {
                continue;
            }
            let item = self.pick(&items);
            if let Item::Person(seat) = item {
                damage -= self.harm(id, Item::BodyArmor(seat), damage, Some(by));
            }
            damage -= self.harm(id, item, damage, Some(by));
        }
    }

    /// Collision damage: each layer shares it among all that survive there.
    pub(crate) fn crush(&mut self, id: CarId, face: Face, mut damage: Points, blow: Blow) {
        self.batter(id, face, damage);
        let design = self.cars.get(id).design;
        let (layout, caged) = (design.layout, design.roll_cage && blow == Blow::Roll);
        for layer in self.layers(id, face) {
            damage = match layer {
                _ if !damage.any() => return,
                Layer::Inside(_) | Layer::Interior if caged => return,
                Layer::Interior => {
                    let thirds = self.split(damage, layout.len());
                    layout
                        .into_iter()
                        .zip(thirds)
                        .map(|(at, third)| self.share(id, Layer::Inside(at), third, blow))
                        .sum()
                }
                _ => self.share(id, layer, damage, blow),
            };
        }
    }

    /// The point that everyone takes in a vault, whatever they wear (BAS-35).
    pub(crate) fn jar_occupants(&mut self, id: CarId) {
        for seat in 0..self.crews.of(id).count() {
            self.harm(id, Item::Person(seat), Points(1), None);
        }
    }

    /// Takes as much of `damage` off one item as it has, and says how much that was.
    pub(crate) fn harm(&mut self, id: CarId, item: Item, damage: Points, by: Option<CarId>) -> Points {
        let lost = damage.min(self.left_in(id, item));
        if !lost.any() {
            return Points::ZERO;
        }
        match item {
            Item::Armor(face) => self.cars.get_mut(id).hull.armor[face] -= lost,
            Item::Part(part) => self.cars.get_mut(id).hull.parts[part.0] -= lost,
            Item::BodyArmor(seat) => self.crews.get_mut(id, seat).body_armor -= lost,
            Item::Person(seat) => self.crews.get_mut(id, seat).health -= lost,
        }
        let left = self.left_in(id, item);
        self.log.push(Event::Damaged { car: id, item, lost, left, by });
        // Hurting a wreck or a teammate earns nothing.
        if let Some(by) =
            by.filter(|&by| self.cars.get(id).record.out.is_none() && !self.stage.are_allies(by, id))
        {
            self.cars.get_mut(by).record.dealt += lost;
        }
        if matches!(item, Item::Person(seat) if seat == 0 || self.crews.get(id, seat).standing_in) {
            self.hazard(id, Cause::Wound, WOUND_HAZARD);
        }
        lost
    }

    pub(crate) fn batter(&mut self, id: CarId, face: Face, damage: Points) {
        let mut battering = self.cars.get_mut(id).battering;
        battering.damage += damage;
        battering.last_face = Some(face);
    }

    /// Shares `damage` evenly in one layer, and returns what is left once all there is destroyed.
    fn share(&mut self, id: CarId, layer: Layer, mut damage: Points, blow: Blow) -> Points {
        let items = self.items(id, layer);
        let cushioning: Vec<i32> = items.iter().map(|&item| self.cushioning(id, layer, item)).collect();
        let capacity = |(&item, cushioning): (&Item, &i32)| {
            let worn = self.cushioning_armor(id, item).map_or(Points::ZERO, |worn| self.left_in(id, worn));
            Points((self.left_in(id, item) + worn).0 * cushioning)
        };
        let full: Vec<Points> = items.iter().zip(&cushioning).map(capacity).collect();
        let mut room = full.clone();
        while damage.any() && room.iter().any(|left| left.any()) {
            let surviving: Vec<&mut Points> = room.iter_mut().filter(|left| left.any()).collect();
            let shares = self.split(damage, surviving.len());
            damage -= surviving.into_iter().zip(shares).map(|(left, share)| left.absorb(share)).sum();
        }
        let by = if let Blow::Ram(by) = blow { by } else { None };
        for (index, &item) in items.iter().enumerate() {
            let mut felt =
                Points(((full[index] - room[index]).0 + cushioning[index] - 1) / cushioning[index]);
            if let Some(worn) = self.cushioning_armor(id, item) {
                felt -= self.harm(id, worn, felt, by);
            }
            self.harm(id, item, felt, by);
        }
        damage
    }

    /// Even shares, with the odd points going one each to random ones.
    fn split(&mut self, damage: Points, ways: usize) -> Vec<Points> {
        let mut shares = vec![Points(damage.0 / ways as i32); ways];
        let mut without: Vec<usize> = (0..ways).collect();
        for _ in 0..damage.0 % ways as i32 {
            shares[without.remove(self.dice.pick(without.len()))] += Points(1);
        }
        shares
    }

    /// What an item's share of collision damage is divided by: each protection halves it.
    fn cushioning(&self, id: CarId, layer: Layer, item: Item) -> i32 {
        let caged = matches!(layer, Layer::Inside(_)) && self.cars.get(id).design.roll_cage;
        let seated = matches!(item, Item::Person(seat) if self.crews.get(id, seat).seat.safety_seat);
        1 << [caged, seated, self.cushioning_armor(id, item).is_some()].map(i32::from).iter().sum::<i32>()
    }

    /// Of all body armor, only impact armor helps in a collision (BAS-47, BAS-62).
    fn cushioning_armor(&self, id: CarId, item: Item) -> Option<Item> {
        let Item::Person(seat) = item else { return None };
        let person = self.crews.get(id, seat);
        (person.seat.worn.cushions && person.body_armor.any()).then_some(Item::BodyArmor(seat))
    }

    fn layers(&self, id: CarId, face: Face) -> Vec<Layer> {
        let inside = self.cars.get(id).design.layout.map(Layer::Inside);
        let middle = match face {
            Face::Front => inside.to_vec(),
            Face::Back => inside.into_iter().rev().collect(),
            _ => vec![Layer::Interior],
        };
        let (near, far) = (face, face.opposite());
        [vec![Layer::Armor(near), Layer::Weapons(near)], middle, vec![Layer::Weapons(far), Layer::Armor(far)]]
            .concat()
    }

    /// What still has strength in a layer.
    fn items(&self, id: CarId, layer: Layer) -> Vec<Item> {
        let design = self.cars.get(id).design;
        let parts = |wanted: &dyn Fn(PartKind) -> bool| design.parts_where(wanted).map(Item::Part).collect();
        let mut items: Vec<Item> = match layer {
            Layer::Armor(face) => vec![Item::Armor(face)],
            Layer::Weapons(face) => {
                parts(&|kind| matches!(kind, PartKind::Weapon(mount) if mount.face() == face))
            }
            Layer::Inside(Location::Plant) => parts(&|kind| kind == PartKind::Plant),
            Layer::Inside(Location::Cargo) => parts(&|kind| kind == PartKind::Tank),
            Layer::Inside(Location::Crew) => (0..design.crew.len()).map(Item::Person).collect(),
            Layer::Interior => Vec::new(),
        };
        items.retain(|&item| self.left_in(id, item).any());
        items
    }

    fn left_in(&self, id: CarId, item: Item) -> Points {
        match item {
            Item::Armor(face) => self.cars.get(id).hull.armor[face],
            Item::Part(part) => self.cars.get(id).hull.parts[part.0],
            Item::BodyArmor(seat) => self.crews.get(id, seat).body_armor,
            Item::Person(seat) => self.crews.get(id, seat).health,
        }
    }
}
