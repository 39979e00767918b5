//! The layers of a car, and taking points off what is in them (BAS-54).

use crate::garage::{Location, PartId, PartKind};
use crate::rules::armor::Substance;
use crate::rules::attack::Heat;
use crate::rules::{Attached, Face, Points, Section};
use crate::sim::damage::Damage;
use crate::sim::damage::hull::ArmorLayer;
use crate::sim::people::crew::Person;
use crate::sim::{CounterKind, Event, Item, PlayerId, Trouble, VehicleId, Who};

/// COR-61.
const ROCKETS_LOST_A_POINT: u32 = 5;

#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Armor(Section, Face),
    /// The weapons behind a face; the turret's are behind the top.
    Weapons(Section, Face),
    /// The weapons in the pod on a face.
    Pod(Face),
    /// Those in the wing on a side.
    Wing(Face),
    Inside(Location),
    /// The three locations side by side, as seen from a side, above or below.
    Interior,
    /// Whoever rides in a sidecar.
    Passenger,
}

impl Damage<'_, '_> {
    /// The point that everyone takes in a vault, whatever they wear (BAS-35).
    pub(crate) fn jar_occupants(&mut self, id: VehicleId) {
        for (_, occupant) in self.crews.ids_aboard(id) {
            self.injure(occupant, Points(1) - self.ward(occupant), None);
        }
    }

    /// Takes as much of `damage` off one item as it has, and says how much that was.
    pub(crate) fn harm(&mut self, id: VehicleId, item: Item, damage: Points, by: Option<PlayerId>) -> Points {
        let left = match item {
            Item::Armor(face) => &mut self.hulls[id].armor[face],
            Item::Part(part) => &mut self.hulls[id].parts[part.0],
            Item::BodyArmor(seat) => return self.tear_body_armor(self.occupant(id, seat).id, damage, by),
            Item::Person(seat) => return self.injure(self.occupant(id, seat).id, damage, by),
        };
        let lost = damage.min(*left);
        if !lost.any() {
            return Points::ZERO;
        }
        *left -= lost;
        let left = *left;
        self.note_damage(id.into(), item, [lost, left], by);
        if let Item::Part(part) = item {
            self.spill(id, part, lost);
        }
        lost
    }

    /// Logs it and scores it. Hurting a wreck or a teammate earns nothing.
    pub(crate) fn note_damage(
        &mut self,
        who: Who,
        item: Item,
        [lost, left]: [Points; 2],
        by: Option<PlayerId>,
    ) {
        self.log.push(Event::Damaged { who, item, lost, left, by });
        if let Some((victim, by)) = self.crews.player_of(who).zip(by)
            && self.records[victim].out.is_none()
            && !self.stage.are_allies(by, victim)
        {
            self.records[by].dealt += lost;
        }
    }

    /// Whoever an item of a car stands for.
    pub(crate) fn occupant(&self, id: VehicleId, seat: usize) -> &Person {
        self.crews.in_seat(id, seat).expect("an empty seat is no item")
    }

    /// A damaged variable-fire pod loses rockets, a pod falls off with its last weapon, and a trailer with the fifth wheel
    /// (COR-61, BAS-95, BAS-111).
    fn spill(&mut self, id: VehicleId, part: PartId, lost: Points) {
        let design = self.design(id);
        if design.parts[part.0].kind == PartKind::FifthWheel && !self.left_in(id, Item::Part(part)).any() {
            self.uncouple(id);
        }
        if self.is_in_flight(id) && !self.left_in(id, Item::Part(part)).any() {
            self.miss_a_part(id, design.parts[part.0].kind);
        }
        let Some(traits) = design.weapons.get(part.0).map(|weapon| &weapon.traits) else { return };
        if traits.salvo.is_some() && !traits.single_shot {
            let shots = &mut self.arsenals[id].guns[part.0].shots;
            *shots = shots.map(|shots| shots.saturating_sub(ROCKETS_LOST_A_POINT * lost.0 as u32));
        }
        if let Some(face) = traits.pod.filter(|&face| self.items(id, Layer::Pod(face)).is_empty()) {
            self.drop_pod(id, face);
        }
    }

    /// Like [`Self::harm`], for a hit or a collision, with all that follows from what it damages.
    pub(crate) fn wreck(
        &mut self,
        id: VehicleId,
        item: Item,
        damage: Points,
        by: Option<PlayerId>,
    ) -> Points {
        let (lost, left) = (self.harm(id, item, damage, by), self.left_in(id, item));
        let (Item::Part(part), true) = (item, lost.any()) else { return lost };
        let design = self.design(id);
        match design.parts[part.0].kind {
            PartKind::Plant if design.gas && left.any() => self.roll_critical(id, lost, by),
            // BAS-91, CMP-36.
            PartKind::Tank if left + left <= design.parts[part.0].strength => {
                self.heat(id, Heat::BREACHED_TANK, by)
            }
            _ => {}
        }
        lost
    }

    /// Takes points off one layer of a face's armor.
    pub(crate) fn strip(
        &mut self,
        id: VehicleId,
        face: Face,
        layer: ArmorLayer,
        points: Points,
        by: Option<PlayerId>,
    ) {
        if let Some(outer) = self.hulls[id].outer.get_mut(layer.index) {
            outer[face] -= points;
        }
        self.batterings[id].lost_metal |= points.any() && layer.material.substance == Substance::Metal;
        self.harm(id, Item::Armor(face), points, by);
    }

    /// It falls off as an obstacle, with whatever is still in it (BAS-95).
    pub(crate) fn drop_pod(&mut self, id: VehicleId, face: Face) {
        let weapons = self.items(id, Layer::Pod(face));
        for item in weapons.into_iter().chain(self.design(id).part(PartKind::PodArmor(face)).map(Item::Part))
        {
            if let Item::Part(part) = item {
                self.hulls[id].parts[part.0] = Points::ZERO;
            }
        }
        self.hulls[id].lost_pods.push(face);
        self.log.befall(id, Trouble::LostPod(face));
        self.shed(id, CounterKind::Obstacle, face);
    }

    /// The component armor around an item, while any is left (BAS-103).
    pub(crate) fn casing(&self, id: VehicleId, item: Item) -> Option<PartId> {
        let wanted = if let Item::Part(part) = item { PartKind::Casing(part) } else { PartKind::CrewCasing };
        let is_outside = matches!(item, Item::Person(seat) if self.rides_in_a_sidecar(id, seat));
        self.hulls[id].working(self.design(id), |kind| kind == wanted && !is_outside).next()
    }

    pub(crate) fn batter(&mut self, id: VehicleId, face: Face, damage: Points) {
        let battering = &mut self.batterings[id];
        battering.damage += damage;
        battering.last_face = Some(face);
    }

    /// A hit on an end goes through both halves of something with ten faces.
    pub(crate) fn layers(&self, id: VehicleId, section: Section, face: Face) -> Vec<Layer> {
        let design = self.design(id);
        let [near, far] = [face, face.opposite()].map(|face| (design.build.owner(section, face), face));
        let inside = design.layout.map(Layer::Inside);
        let middle = match face {
            _ if section == Section::Sidecar => vec![Layer::Passenger],
            _ if !near.0.is_main() && !far.0.is_main() => Vec::new(),
            Face::Front => inside.to_vec(),
            Face::Back => inside.into_iter().rev().collect(),
            _ => vec![Layer::Interior],
        };
        [
            vec![Layer::Armor(near.0, near.1), Layer::Weapons(near.0, near.1)],
            middle,
            vec![Layer::Weapons(far.0, far.1), Layer::Armor(far.0, far.1)],
        ]
        .concat()
    }

    fn rides_in_a_sidecar(&self, id: VehicleId, seat: usize) -> bool {
        seat > 0 && self.design(id).build.attached == Some(Attached::Sidecar)
    }

    /// What still has strength in a layer.
    pub(crate) fn items(&self, id: VehicleId, layer: Layer) -> Vec<Item> {
        let design = self.design(id);
        let parts = |wanted: &dyn Fn(PartKind) -> bool| design.parts_where(wanted).map(Item::Part).collect();
        let mut items: Vec<Item> = match layer {
            Layer::Weapons(section, face) => {
                let inside = design.weapon_ids().filter(|it| {
                    let weapon = &design.weapons[it.0];
                    (weapon.traits.section, weapon.behind()) == (section, Some(face))
                });
                inside
                    .chain(design.parts_where(|kind| {
                        kind == PartKind::Tail && face == Face::Back && !section.is_attached()
                    }))
                    .map(Item::Part)
                    .collect()
            }
            Layer::Pod(face) => design
                .weapon_ids()
                .filter(|it| design.weapons[it.0].traits.pod == Some(face))
                .map(Item::Part)
                .collect(),
            Layer::Wing(side) => design
                .weapon_ids()
                .filter(|it| design.weapons[it.0].traits.wing == Some(side))
                .map(Item::Part)
                .collect(),
            Layer::Inside(Location::Plant) => parts(&|kind| kind == PartKind::Plant),
            Layer::Inside(Location::Cargo) => parts(&|kind| matches!(kind, PartKind::Tank | PartKind::Cargo)),
            Layer::Inside(Location::Crew) | Layer::Passenger => self
                .crews
                .aboard(id)
                .filter_map(|(seat, person)| (!person.is_desolid()).then_some(seat))
                .filter(|&seat| self.rides_in_a_sidecar(id, seat) == matches!(layer, Layer::Passenger))
                .map(Item::Person)
                .collect(),
            Layer::Armor(..) | Layer::Interior => Vec::new(),
        };
        items.retain(|&item| self.left_in(id, item).any());
        items
    }

    pub(crate) fn left_in(&self, id: VehicleId, item: Item) -> Points {
        match item {
            Item::Armor(face) => self.hulls[id].armor[face],
            Item::Part(part) => self.hulls[id].parts[part.0],
            Item::BodyArmor(seat) => self.occupant(id, seat).body_armor,
            Item::Person(seat) => self.occupant(id, seat).health,
        }
    }
}
