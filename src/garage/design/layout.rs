//! Where things go on a design: its sections, its wheels, its mounts, and the room for weapons in each.

use super::{Armament, Design, Layer, Mounting, Place};
use crate::garage::Bought;
use crate::garage::specs::Body;
use crate::rules::{Build, Class, Corner, Face, Mount, RuleSet, Section};

impl Design {
    pub(crate) fn class(&self) -> Class {
        self.body.spec.class
    }

    pub(crate) fn build(&self) -> Build {
        let Body { class, length, width, ten_faces, crushable, .. } = self.body.spec;
        let attached = self.attachment.and_then(|it| it.body.spec.attaches);
        Build { class, length, width, is_halved: ten_faces, attached, is_crushable: crushable }
    }

    /// The body that a section is part of.
    pub(crate) fn body_of(&self, section: Section) -> Bought<Body> {
        self.attachment.filter(|_| section.is_attached()).map_or(self.body, |it| it.body)
    }

    /// A section's innermost armor.
    pub(crate) fn plating_mut(&mut self, section: Section) -> &mut Layer {
        let main = self.armor.last_mut().filter(|_| section.is_main());
        main.unwrap_or(&mut self.plates[section as usize])
    }

    /// Where each tire is. Those past the fourth are paired with the back ones (BAS-84, BAS-92, BAS-107).
    pub(crate) fn tire_places(&self) -> Vec<(Section, Corner)> {
        let own = match self.class() {
            Class::Cycle => vec![Corner::Front, Corner::Back],
            Class::Hovercraft => Face::SIDES.map(Corner::middle_of).into(),
            Class::Helicopter | Class::Plane => Vec::new(),
            Class::Trike => vec![Corner::Front, Corner::BackLeft, Corner::BackRight],
            Class::ReversedTrike => vec![Corner::FrontLeft, Corner::FrontRight, Corner::Back],
            _ => {
                let paired = [Corner::BackLeft, Corner::BackRight].into_iter().cycle();
                Corner::ALL
                    .into_iter()
                    .chain(paired)
                    .take(self.body.spec.wheels.unwrap_or(self.wheels).into())
                    .collect()
            }
        };
        let attached = match self.build().first_attached() {
            Some(Section::Sidecar) => vec![(Section::Sidecar, Corner::BackRight)],
            Some(Section::TrailerFront) => {
                Corner::ALL.map(|corner| (Section::TrailerFront, corner)).repeat(2)
            }
            _ => Vec::new(),
        };
        own.into_iter().map(|corner| (Section::Main, corner)).chain(attached).collect()
    }

    /// The places of its own wheels, each once.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Corner> {
        let tires = self.tire_places();
        Corner::WITH_CENTERS.into_iter().filter(move |&corner| tires.contains(&(Section::Main, corner)))
    }

    /// Where a cycle's gunner or passenger rides.
    pub(crate) fn gunners_are_attached(&self) -> bool {
        self.build().first_attached() == Some(Section::Sidecar)
    }

    /// All who ride in it but the driver.
    pub(crate) fn riders(&self) -> u16 {
        self.gunners + self.passengers
    }

    /// Whether weapons can go there at all (BAS-82, BAS-105).
    pub(crate) fn has_place(&self, section: Section, place: Place) -> bool {
        let build = self.build();
        let is_covered = match (section, place) {
            (Section::Main, Place::Back) => {
                matches!(build.first_attached(), Some(Section::Carrier | Section::TrailerFront))
            }
            (Section::Carrier | Section::TrailerFront, Place::Front) => true,
            _ => false,
        };
        match place {
            _ if !build.sections().any(|it| it == section) => false,
            Place::Turret => section.is_main() || build.first_attached() == Some(section),
            Place::LeftPod | Place::RightPod => section.is_main(),
            Place::LeftWing | Place::RightWing => build.class == Class::Plane,
            Place::Under => build.class.is_an_aircraft(),
            _ => !is_covered && build.faces(section).any(|face| face == place.face()),
        }
    }

    /// The turret, platform or pod at a place, if it has one.
    pub(crate) fn mounting(&self, section: Section, place: Place) -> Option<Mounting> {
        match (section, place) {
            (Section::Main, Place::Turret) => self.top_mount,
            (Section::Main, Place::LeftPod | Place::RightPod) => self.pods,
            (_, Place::Turret) if self.build().first_attached() == Some(section) => {
                self.attachment?.top_mount
            }
            _ => None,
        }
    }

    /// Each turret, platform and pod.
    pub(crate) fn mountings(&self) -> impl Iterator<Item = (Section, Place, Mounting)> {
        let places = self.build().sections().flat_map(|section| Place::ALL.map(|place| (section, place)));
        places.filter_map(|(section, place)| Some((section, place, self.mounting(section, place)?)))
    }

    /// The arc that a weapon covers.
    pub(crate) fn arc(&self, weapon: &Armament) -> Mount {
        match (
            weapon.place,
            self.mounting(weapon.section, weapon.place)
                .filter(|mounting| mounting.kind.spec.housing.is_pod()),
        ) {
            (_, Some(pod)) if pod.faces_back => Mount::Back,
            (_, Some(_)) => Mount::Front,
            (Place::Right, _) => Mount::Right,
            (Place::Left, _) => Mount::Left,
            (Place::Back, _) => Mount::Back,
            (Place::Turret, _) => Mount::Turret,
            _ => Mount::Front,
        }
    }

    /// The sixths of a space that the weapons at a place take, and the spaces that there are for them. Under
    /// `classic` the two halves of a side count as one (BAS-85, COR-23, COR-25).
    pub(crate) fn room_at(&self, section: Section, place: Place) -> (u32, u32) {
        let (body, is_classic) = (self.body_of(section), self.rules == RuleSet::Classic);
        let shares =
            |other: Section| other == section || (is_classic && other.is_attached() == section.is_attached());
        let here = self.weapons.iter().filter(|weapon| weapon.place == place && shares(weapon.section));
        let magazines = |weapon: &Armament| u32::from(weapon.magazines) * u32::from(self.is_in_a_pod(weapon));
        let used = here.map(|weapon| weapon.sixths() + magazines(weapon) * Armament::SIXTHS).sum();
        let room = match self.class() {
            _ if place.is_a_wing() => body.spec.wing_spaces,
            _ if place == Place::Under => body.spaces + u32::from(self.bomb_rack),
            _ if !place.is_in_the_body() => {
                self.mounting(section, place).map_or(0, |mounting| mounting.kind.spec.holds)
            }
            Class::Cycle => body.spaces,
            _ if body.spec.ten_faces && !is_classic => body.spaces / 5,
            _ => body.spaces / 3,
        };
        (used, room)
    }

    /// AIR-12.
    pub(crate) fn has_a_belly_turret(&self) -> bool {
        self.top_mount.is_some_and(|it| it.is_under || self.class() == Class::Helicopter)
    }

    /// In spaces (AIR-15).
    pub(crate) fn largest_bomb_rack(&self) -> u16 {
        if self.class().is_an_aircraft() { 2 * self.body.spec.turret as u16 } else { 0 }
    }

    /// A pod holds its own magazines (BAS-95).
    pub(crate) fn is_in_a_pod(&self, weapon: &Armament) -> bool {
        self.mounting(weapon.section, weapon.place)
            .is_some_and(|mounting| !mounting.kind.spec.housing.is_turret())
    }
}
