//! The classes of vehicle, the sections that they are made of, and how a trailer follows (BAS-03, BAS-109, BAS-110).

use bevy::math::Vec2;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::maneuver::Maneuver;
use super::{CAR_HALF, Degrees, Difficulty, Face, Handling, Pose, Quarters, RuleSet};

pub(crate) const TRAILER_HALF: Vec2 = Vec2::new(1.375, CAR_HALF.y);
/// The hitch and the trailer's axle are each this many inches from an end, and a trailer follows in steps as long.
const QUARTER: f32 = 0.25;
const CARRIER_LENGTH: f32 = 1.0;
const SHARPEST_OVERSIZED_TURN: Degrees = Degrees(45.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Class {
    #[default]
    Car,
    Cycle,
    Trike,
    /// With two wheels in front.
    ReversedTrike,
    TenWheeler,
    Bus,
    Tractor,
    Hovercraft,
    Helicopter,
    Plane,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Attached {
    Sidecar,
    Carrier,
    Trailer,
}

/// A part of a vehicle with armor and weapons of its own. A car is all `Main`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub(crate) enum Section {
    #[default]
    Main,
    /// Of a long bus.
    RearHalf,
    Sidecar,
    Carrier,
    TrailerFront,
    TrailerRear,
}

/// A vehicle's class and shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Build {
    pub class: Class,
    /// In inches, without anything attached.
    pub length: f32,
    #[serde(skip_serializing_if = "is_a_car_s_width")]
    pub width: f32,
    /// It has ten faces.
    pub is_halved: bool,
    pub attached: Option<Attached>,
    /// A bus or a rig can run it over (CMP-26).
    pub is_crushable: bool,
}

fn is_a_car_s_width(width: &f32) -> bool {
    *width == 2.0 * CAR_HALF.y
}

impl Default for Build {
    fn default() -> Self {
        Self {
            class: Class::Car,
            length: 2.0 * CAR_HALF.x,
            width: 2.0 * CAR_HALF.y,
            is_halved: false,
            attached: None,
            is_crushable: false,
        }
    }
}

impl Class {
    /// Whatever is built without them is a craft (AIR-01).
    pub(crate) fn has_wheels(self) -> bool {
        !matches!(self, Self::Hovercraft | Self::Helicopter | Self::Plane)
    }

    pub(crate) fn is_an_aircraft(self) -> bool {
        matches!(self, Self::Helicopter | Self::Plane)
    }

    /// A craft handles alike in both rule sets, without what `cornell` does to tires (AIR-02).
    pub(crate) fn driving_rules(self, rules: RuleSet) -> RuleSet {
        if self.has_wheels() { rules } else { RuleSet::Classic }
    }

    /// What it adds to the hazard of a collision (AIR-29).
    pub(crate) fn skittishness(self) -> Difficulty {
        Difficulty((self == Self::Hovercraft).into())
    }

    /// What it runs on, in words.
    pub(crate) fn tires(self) -> &'static str {
        match self {
            Self::Hovercraft => "skirts",
            Self::Helicopter => "rotors",
            Self::Plane => "wings",
            _ => "tires",
        }
    }

    pub(crate) fn is_oversized(self) -> bool {
        matches!(self, Self::TenWheeler | Self::Bus | Self::Tractor)
    }

    pub(crate) fn is_trike(self) -> bool {
        matches!(self, Self::Trike | Self::ReversedTrike)
    }

    /// A cycle or any trike.
    pub(crate) fn is_light(self) -> bool {
        self == Self::Cycle || self.is_trike()
    }

    /// It has one wheel in front, and takes the Cyclist skill.
    pub(crate) fn is_ridden(self) -> bool {
        matches!(self, Self::Cycle | Self::Trike)
    }

    pub(crate) fn takes(self) -> Option<Attached> {
        match self {
            Self::Cycle => Some(Attached::Sidecar),
            Self::TenWheeler => Some(Attached::Carrier),
            Self::Tractor => Some(Attached::Trailer),
            _ => None,
        }
    }

    /// What it loses on grass without off-road suspension (BAS-08).
    pub(crate) fn off_road_penalty(self) -> Handling {
        Handling(match self {
            Self::Cycle => 2,
            Self::Trike | Self::ReversedTrike => 1,
            _ => 3,
        })
    }

    /// What it loses with a driver who lacks its skill (BAS-08).
    pub(crate) fn untrained_penalty(self) -> Handling {
        Handling(if self.is_ridden() { 3 } else { 2 })
    }

    /// Whether its size allows a maneuver (BAS-14, BAS-108).
    pub(crate) fn can_make(self, maneuver: Maneuver) -> bool {
        match maneuver {
            Maneuver::Bootlegger { .. } if self == Self::Cycle => false,
            _ if !self.is_oversized() => true,
            Maneuver::Bend { skid, .. } | Maneuver::Swerve { skid, .. } if skid > Quarters::ZERO => false,
            _ => maneuver.turn().abs().rounded() <= SHARPEST_OVERSIZED_TURN,
        }
    }
}

impl Attached {
    pub(crate) fn sections(self) -> &'static [Section] {
        match self {
            Self::Sidecar => &[Section::Sidecar],
            Self::Carrier => &[Section::Carrier],
            Self::Trailer => &[Section::TrailerFront, Section::TrailerRear],
        }
    }
}

impl Section {
    pub(crate) const ALL: [Self; 6] =
        [Self::Main, Self::RearHalf, Self::Sidecar, Self::Carrier, Self::TrailerFront, Self::TrailerRear];

    pub(crate) fn is_main(&self) -> bool {
        *self == Self::Main
    }

    pub(crate) fn is_attached(self) -> bool {
        !matches!(self, Self::Main | Self::RearHalf)
    }

    pub(crate) fn is_towed(self) -> bool {
        matches!(self, Self::TrailerFront | Self::TrailerRear)
    }

    /// One of its faces in words, such as "trailer front left".
    pub(crate) fn face_name(self, face: Face) -> String {
        match self {
            Self::Main => face.to_string(),
            Self::RearHalf if face.is_end() => face.to_string(),
            Self::RearHalf => format!("rear {face}"),
            Self::TrailerFront | Self::TrailerRear if face.is_end() => format!("trailer {face}"),
            _ => format!("{} {face}", self.to_string().replace('-', " ")),
        }
    }
}

impl Build {
    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn has_trailer(self) -> bool {
        self.attached == Some(Attached::Trailer)
    }

    /// Of all that moves as one piece with the driver. A sidecar shares its cycle's footprint.
    pub(crate) fn half(self) -> Vec2 {
        let carrier = if self.attached == Some(Attached::Carrier) { CARRIER_LENGTH } else { 0.0 };
        Vec2::new((self.length + carrier) / 2.0, self.width / 2.0)
    }

    /// The shape whose corners its arcs go through. A craft's is a square (AIR-36).
    pub(crate) fn arc_shape(self, half: Vec2) -> Vec2 {
        if self.class.has_wheels() { half } else { Vec2::splat(CAR_HALF.y) }
    }

    /// How far it reaches behind its center, with any trailer straight.
    pub(crate) fn tail(self) -> f32 {
        self.half().x + if self.has_trailer() { 2.0 * (TRAILER_HALF.x - QUARTER) } else { 0.0 }
    }

    pub(crate) fn sections(self) -> impl Iterator<Item = Section> {
        let attached = self.attached.map_or(&[][..], Attached::sections).iter().copied();
        [Section::Main].into_iter().chain(self.is_halved.then_some(Section::RearHalf)).chain(attached)
    }

    /// The section that has an attachment's turret and tires.
    pub(crate) fn first_attached(self) -> Option<Section> {
        self.attached.map(|attached| attached.sections()[0])
    }

    /// The section that has this face: an end of something with ten faces belongs to one half alone.
    pub(crate) fn owner(self, section: Section, face: Face) -> Section {
        match (section, face) {
            (Section::Main, Face::Back) if self.is_halved => Section::RearHalf,
            (Section::RearHalf, Face::Front) => Section::Main,
            (Section::TrailerFront, Face::Back) => Section::TrailerRear,
            (Section::TrailerRear, Face::Front) => Section::TrailerFront,
            _ => section,
        }
    }

    /// The faces of a section that can have armor (BAS-82, BAS-109).
    pub(crate) fn faces(self, section: Section) -> impl Iterator<Item = Face> {
        let is_open = self.class == Class::Cycle && section.is_main();
        Face::ALL
            .into_iter()
            .filter(move |&face| self.owner(section, face) == section && (face.is_end() || !is_open))
    }

    /// How far a section's center is ahead of that of its vehicle or trailer, and half its size.
    pub(crate) fn extent(self, section: Section) -> (f32, Vec2) {
        let whole = if section.is_towed() { TRAILER_HALF.x } else { self.half().x };
        let (half, end) = match section {
            Section::Main if self.is_halved => (whole / 2.0, 1.0),
            Section::Main | Section::Sidecar => (self.length / 2.0, 1.0),
            Section::Carrier => (CARRIER_LENGTH / 2.0, -1.0),
            Section::TrailerFront => (whole / 2.0, 1.0),
            Section::RearHalf | Section::TrailerRear => (whole / 2.0, -1.0),
        };
        (end * (whole - half), Vec2::new(half, self.width / 2.0))
    }

    pub(crate) fn hitch(self, tractor: Pose) -> Vec2 {
        tractor.point(Vec2::X * (QUARTER - self.half().x))
    }

    /// Where a trailer with this heading stands.
    pub(crate) fn hitched(self, tractor: Pose, heading: Degrees) -> Pose {
        Pose::new(self.hitch(tractor) - heading.direction() * (TRAILER_HALF.x - QUARTER), heading)
    }

    /// Where a trailer is once its tractor has gone to `tractor`.
    pub(crate) fn tow(self, trailer: Pose, tractor: Pose) -> Pose {
        let reach = TRAILER_HALF.x - QUARTER;
        let (from, to) = (trailer.point(Vec2::X * reach), self.hitch(tractor));
        let (steps, mut axle) =
            ((from.distance(to) / QUARTER).ceil().max(1.0), trailer.point(Vec2::NEG_X * reach));
        for step in 1..=steps as u32 {
            let hitch = from.lerp(to, step as f32 / steps);
            axle = hitch + (axle - hitch).normalize_or_zero() * 2.0 * reach;
        }
        self.hitched(tractor, Degrees::of(to - axle))
    }

    /// The extra hazard of running `victim` over, if it can (CMP-26).
    pub(crate) fn steamrollers(self, victim: Self) -> Option<Difficulty> {
        let is_huge = self.class == Class::Bus || self.has_trailer();
        match victim.class {
            Class::Cycle if is_huge || self.class == Class::TenWheeler => Some(Difficulty(1)),
            _ => (is_huge && victim.is_crushable).then_some(Difficulty(3)),
        }
    }
}

/// Whether going from one hitch angle to another folds a rig past a right angle.
pub(crate) fn folds(before: Degrees, after: Degrees) -> bool {
    after.abs().rounded() > Degrees::RIGHT_ANGLE && after.abs() > before.abs()
}
