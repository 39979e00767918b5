//! The places on a vehicle that a shot can strike.

use serde::{Deserialize, Serialize};

use crate::garage::{PartKind, Vehicle};
use crate::rules::{Build, Class, Corner, Face, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spot {
    #[display("{_0}")]
    Face(Face),
    #[display("{_0} tire")]
    Tire(Corner),
    #[display("turret")]
    Turret,
    #[display("{_0} pod")]
    Pod(Face),
    /// A face of any section but the main one.
    #[display("{}", _0.face_name(*_1))]
    Plate(Section, Face),
    #[display("trailer {_0} tire")]
    TrailerTire(Corner),
    #[display("sidecar tire")]
    SidecarTire,
    /// On a carrier or a trailer.
    #[display("rear turret")]
    RearTurret,
    #[display("fifth wheel")]
    FifthWheel,
    #[display("rider")]
    Rider,
    #[display("{_0} skirt")]
    Skirt(Face),
    #[display("fan")]
    Fan,
    #[display("main rotor")]
    MainRotor,
    #[display("tail rotor")]
    TailRotor,
    #[display("{_0} wing")]
    Wing(Face),
    #[display("propeller")]
    Propeller,
}

impl Spot {
    /// The parts of a craft that are outside its armor, other than skirts (AIR-40).
    pub(crate) const EXPOSED: [(Self, PartKind); 6] = [
        (Self::Fan, PartKind::Fan),
        (Self::MainRotor, PartKind::MainRotor),
        (Self::TailRotor, PartKind::TailRotor),
        (Self::Wing(Face::Left), PartKind::Wing(Face::Left)),
        (Self::Wing(Face::Right), PartKind::Wing(Face::Right)),
        (Self::Propeller, PartKind::Propeller),
    ];

    pub(crate) fn exposed_part(self) -> Option<PartKind> {
        Self::EXPOSED.into_iter().find(|it| it.0 == self).map(|it| it.1)
    }

    /// Whether such a part can be aimed at from that arc.
    pub(crate) fn shows_from(self, arc: Face) -> bool {
        match self {
            Self::Fan | Self::TailRotor => arc != Face::Front,
            Self::Wing(side) => arc != side.opposite(),
            Self::Propeller => arc == Face::Front,
            _ => true,
        }
    }

    pub(crate) fn face_of(section: Section, face: Face) -> Self {
        if section.is_main() { Self::Face(face) } else { Self::Plate(section, face) }
    }

    pub(crate) fn tire_of(build: Build, section: Section, corner: Corner) -> Self {
        match section {
            _ if !build.class.has_wheels() => Self::Skirt(corner.faces()[0]),
            Section::Main => Self::Tire(corner),
            Section::Sidecar => Self::SidecarTire,
            _ => Self::TrailerTire(corner),
        }
    }

    pub(crate) fn face(self) -> Option<(Section, Face)> {
        match self {
            Self::Face(face) => Some((Section::Main, face)),
            Self::Plate(section, face) => Some((section, face)),
            _ => None,
        }
    }

    pub(crate) fn tire(self) -> Option<(Section, Corner)> {
        match self {
            Self::Tire(corner) => Some((Section::Main, corner)),
            Self::TrailerTire(corner) => Some((Section::TrailerFront, corner)),
            Self::Skirt(side) => Some((Section::Main, Corner::middle_of(side))),
            Self::SidecarTire => Some((Section::Sidecar, Corner::BackRight)),
            _ => None,
        }
    }

    /// The section that it is on.
    pub(crate) fn section(self, build: Build) -> Section {
        match self {
            Self::Plate(section, face) => build.owner(section, face),
            Self::Face(face) => build.owner(Section::Main, face),
            Self::Tire(corner)
                if build.first_attached() == Some(Section::Carrier) && corner.borders(Face::Back) =>
            {
                Section::Carrier
            }
            Self::Tire(corner) => build.owner(Section::Main, corner.faces()[0]),
            Self::TrailerTire(corner) => build.owner(Section::TrailerFront, corner.faces()[0]),
            Self::SidecarTire => Section::Sidecar,
            Self::RearTurret => build.first_attached().unwrap_or_default(),
            _ => Section::Main,
        }
    }

    /// All that can be aimed at on a vehicle from the ground.
    pub(crate) fn all_on(vehicle: &Vehicle) -> Vec<Self> {
        let build = vehicle.build;
        let mut all: Vec<Self> = Vec::new();
        for part in &vehicle.parts {
            match part.kind {
                PartKind::Tire(corner) => all.push(Self::tire_of(build, part.section, corner)),
                PartKind::FifthWheel => all.push(Self::FifthWheel),
                kind => all.extend(Self::EXPOSED.into_iter().find(|it| it.1 == kind).map(|it| it.0)),
            }
        }
        all.extend(vehicle.turret.then_some(Self::Turret));
        all.extend(vehicle.attachment.as_ref().is_some_and(|it| it.turret).then_some(Self::RearTurret));
        all.extend(vehicle.pods.iter().map(|pod| Self::Pod(pod.face)));
        all.extend((build.class == Class::Cycle).then_some(Self::Rider));
        all.extend(
            build
                .sections()
                .flat_map(|it| Face::SIDES.map(|side| Self::face_of(build.owner(it, side), side))),
        );
        all.extend(build.class.is_trike().then_some(Self::Face(Face::Top)));
        (0..all.len()).filter(|&index| !all[..index].contains(&all[index])).map(|index| all[index]).collect()
    }
}
