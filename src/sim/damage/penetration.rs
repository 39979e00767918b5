//! A weapon's hit going through a car: one item in each layer takes what it can (BAS-54, BAS-56, BAS-57).

use crate::garage::{CounterKind, PartId, PartKind, Perk};
use crate::rules::armor::Material;
use crate::rules::attack::Attack;
use crate::rules::{Corner, Face, Points, Purpose, Section};
use crate::sim::damage::Damage;
use crate::sim::damage::layers::Layer;
use crate::sim::{Item, PlayerId, Spot, VehicleId};

/// A wheelguard, and then a hub, each takes a shot at the tire on this or less.
const GUARDS_ON: i32 = 4;
const CYCLE_GUARDS_ON: i32 = 5;

/// One hit, on its way.
pub(crate) struct Passage {
    pub victim: VehicleId,
    by: Option<PlayerId>,
    attack: Attack,
    /// Whether it has met anything yet.
    has_struck: bool,
    /// Whether it has reached anything that can burn.
    kindles: bool,
    has_damaged_plant: bool,
    /// Whether it is a laser or a flame, whatever a mirror has done to it.
    is_hot: bool,
    /// Whether it has been cut down to what it can do to a vehicle.
    is_blunted: bool,
}

impl Passage {
    /// Notes what it has come up against. An incendiary does more if the first thing can burn.
    fn meet(&mut self, fireproof: bool) {
        if !std::mem::replace(&mut self.has_struck, true) && self.attack.warhead.incendiary && !fireproof {
            self.attack.add_a_die(1);
        }
        self.kindles |= !fireproof;
    }

    /// A hit that gets through any armor is among things that burn.
    fn breach(&mut self) {
        if self.goes_on() {
            self.meet(false);
        }
    }

    /// It meets something as hard as a vehicle, which a mutant behind Armor or a Force Field is too (POW-18).
    pub(crate) fn blunt(&mut self) {
        if !std::mem::replace(&mut self.is_blunted, true) {
            self.attack.damage = self.attack.warhead.against_armor(self.attack.damage);
        }
    }

    pub(crate) fn goes_on(&self) -> bool {
        self.attack.damage.any() || !self.has_struck
    }
}

impl Damage<'_, '_> {
    pub(crate) fn pierce(&mut self, victim: VehicleId, spot: Spot, attack: Attack, by: Option<PlayerId>) {
        let (warhead, spot) = (attack.warhead, self.stray(victim, spot));
        let is_hot = warhead.flame || warhead.beam.is_some();
        let mut passage = Passage {
            victim,
            by,
            attack,
            has_struck: false,
            kindles: false,
            has_damaged_plant: false,
            is_hot,
            is_blunted: false,
        };
        if spot.tire().is_none() && spot != Spot::Rider {
            passage.blunt();
        }
        let damage = passage.attack.damage;
        let (build, tire) = (self.design(victim).build, spot.tire());
        let section = spot.section(build);
        let (face, mut layers) = match (spot, spot.face()) {
            _ if let Some((_, corner)) = tire => (corner.faces()[1], Vec::new()),
            (Spot::Rider, _) => (Face::Top, Vec::new()),
            _ if warhead.anti_personnel => return,
            (_, Some((_, face))) => (face, self.layers(victim, section, face)),
            (Spot::Pod(face), _) => (face, vec![Layer::Pod(face)]),
            _ if spot == Spot::FifthWheel || spot.exposed_part().is_some() => (Face::Back, Vec::new()),
            _ => {
                let face = if self.design(victim).has(Perk::BellyTurret) { Face::Under } else { Face::Top };
                (face, vec![Layer::Armor(section, face), Layer::Weapons(section, face)])
            }
        };
        self.batter(victim, face, damage);
        match spot {
            _ if let Some((section, corner)) = tire => self.strike_tire(&mut passage, section, corner),
            Spot::Pod(face) => {
                self.strike_cover(&mut passage, self.design(victim).part(PartKind::PodArmor(face)))
            }
            _ if let Some(part) = spot.exposed_part().and_then(|it| self.design(victim).part(it)) => {
                self.strike_cover(&mut passage, self.casing(victim, Item::Part(part)));
                if let Spot::Wing(side) = spot {
                    self.strike_layer(&mut passage, Layer::Wing(side));
                }
                self.strike_item(&mut passage, Item::Part(part));
            }
            Spot::Rider => self.strike_rider(&mut passage),
            Spot::FifthWheel => self.harm_fifth_wheel(victim, damage, by),
            Spot::Face(face) if build.class.is_light() && self.strike_light_vehicle(&mut passage, face) => {
                layers.clear()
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

    pub(crate) fn strike_layer(&mut self, passage: &mut Passage, layer: Layer) {
        let id = passage.victim;
        let layer = match layer {
            Layer::Armor(section, face) if !section.is_main() => {
                self.strike_cover(
                    passage,
                    self.design(passage.victim).part_in(section, PartKind::Plate(face)),
                );
                return passage.breach();
            }
            Layer::Armor(_, face) => {
                for layer in
                    self.hulls[passage.victim].layers(self.design(passage.victim), face).collect::<Vec<_>>()
                {
                    let lost = self.meet_armor(passage, layer.material, layer.left);
                    self.strip(id, face, layer, lost, passage.by);
                }
                return passage.breach();
            }
            Layer::Interior => {
                let layout = self.design(passage.victim).layout;
                Layer::Inside(self.pick(&layout))
            }
            other => other,
        };
        let items = self.items(id, layer);
        if !items.is_empty() {
            let item = self.pick(&items);
            self.strike_encased(passage, item);
        }
    }

    pub(crate) fn strike_encased(&mut self, passage: &mut Passage, item: Item) {
        self.strike_cover(passage, self.casing(passage.victim, item));
        self.strike_item(passage, item);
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
        let (Some(cover), id) = (cover, passage.victim) else { return };
        let (material, left) =
            (self.design(id).parts[cover.0].material.unwrap_or_default(), self.hulls[id].parts[cover.0]);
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
            if attack.warhead.flame && self.occupant(id, seat).fireproof_suit {
                attack.halve();
            }
            attack.damage.absorb(self.ward(self.occupant(id, seat).id));
            attack.damage -= self.harm(id, Item::BodyArmor(seat), attack.damage, by);
        }
        let lost = self.wreck(id, item, attack.damage, by);
        attack.damage -= lost;
        let (Item::Part(part), true) = (item, lost.any()) else { return };
        let is_plant = self.design(id).parts[part.0].kind == PartKind::Plant;
        let holds_fuel = self.design(id).weapons.get(part.0).is_some_and(|weapon| {
            weapon.traits.warhead.flame
                || (weapon.is_dropper()
                    && weapon.traits.payload.is_some_and(|it| it.kind == CounterKind::FlamingOil))
        });
        passage.has_damaged_plant |= is_plant;
        if is_plant || holds_fuel {
            // BAS-60, step 2.
            self.kindling[id].tinder = self.kindling[id].tinder.max(if passage.is_hot { 4 } else { 2 });
            self.kindling[id].arsonist = by.or(self.kindling[id].arsonist);
        }
    }

    pub(crate) fn strike_tire(&mut self, passage: &mut Passage, section: Section, corner: Corner) {
        let id = passage.victim;
        for wanted in [PartKind::Guard(corner), PartKind::Hub(corner)] {
            let cover =
                self.hulls[id].working(self.design(id), |kind| kind == wanted && section.is_main()).next();
            let is_a_cycle_guard = matches!(wanted, PartKind::Guard(Corner::Front | Corner::Back));
            if cover.is_some()
                && passage.goes_on()
                && self.dice.shows_up_to(if is_a_cycle_guard { CYCLE_GUARDS_ON } else { GUARDS_ON })
            {
                self.strike_cover(passage, cover);
            }
        }
        let mut tires = self.tires_where(id, |at| at == corner);
        tires.retain(|(_, tire)| self.design(id).parts[tire.0].section == section);
        if passage.goes_on() && !tires.is_empty() {
            passage.meet(self.design(id).axle(corner).fireproof);
            let (_, tire) = self.pick(&tires);
            self.damage_tire(id, corner, tire, passage.attack.damage, passage.by, true);
        }
    }
}
