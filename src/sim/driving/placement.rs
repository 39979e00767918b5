//! Where a vehicle stands, section by section (BAS-03, BAS-50, BAS-109).

use bevy::ecs::component::Component;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::arena::Footprint;
use crate::garage::Weapon;
use crate::rules::arcs::as_for_a_car;
use crate::rules::build::TRAILER_HALF;
use crate::rules::{Build, Class, Corner, Degrees, Face, Height, Pose, Section, Speed};
use crate::sim::VehicleId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Altitude {
    #[default]
    Ground,
    /// In a jump or a vault, or for a person in flight.
    Airborne,
    /// An aircraft's (AIR-17).
    Flying(Height),
    /// A plane that is out of play for so many more phases (AIR-18).
    Away { height: Height, phases: u8 },
}

impl Altitude {
    pub(crate) fn at(height: Height) -> Self {
        if height.is_zero() { Self::Ground } else { Self::Flying(height) }
    }

    /// Only an aircraft has any.
    pub(crate) fn height(self) -> Height {
        match self {
            Self::Flying(height) | Self::Away { height, .. } => height,
            Self::Ground | Self::Airborne => Height::ZERO,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Placement {
    /// Of all but a trailer.
    pub pose: Pose,
    pub altitude: Altitude,
    #[serde(default, skip_serializing_if = "Build::is_plain")]
    pub build: Build,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trailer: Option<Trailer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trailer {
    pub pose: Pose,
    /// `None` while it is hitched. In the world, one that is not is a [`LooseTrailer`] instead.
    pub adrift: Option<Adrift>,
}

/// How a trailer goes on once it has broken away, and is only something in the way (BAS-111).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adrift {
    pub speed: Speed,
    pub is_overturned: bool,
}

/// A trailer that has become a body of its own. Its stored form stays with the tractor that lost it.
#[derive(Component, Clone, Copy)]
pub(crate) struct LooseTrailer {
    pub tractor: VehicleId,
    pub pose: Pose,
    pub adrift: Adrift,
}

impl LooseTrailer {
    pub(crate) fn footprint(self) -> Footprint {
        self.stored().footprint()
    }

    pub(crate) fn stored(self) -> Trailer {
        Trailer { pose: self.pose, adrift: Some(self.adrift) }
    }
}

impl Trailer {
    pub(crate) fn footprint(self) -> Footprint {
        Footprint { pose: self.pose, half: TRAILER_HALF }
    }
}

impl Placement {
    /// On the ground, with any trailer straight behind.
    pub(crate) fn new(build: Build, pose: Pose) -> Self {
        let trailer =
            build.has_trailer().then(|| Trailer { pose: build.hitched(pose, pose.heading), adrift: None });
        Self { pose, altitude: Altitude::Ground, build, trailer }
    }

    pub(crate) fn has_wheels_down(&self) -> bool {
        self.altitude == Altitude::Ground && self.build.class != Class::Hovercraft
    }

    pub(crate) fn height(&self) -> Height {
        self.altitude.height()
    }

    pub(crate) fn is_away(&self) -> bool {
        matches!(self.altitude, Altitude::Away { .. })
    }

    /// Of all but a trailer.
    pub(crate) fn footprint(&self) -> Footprint {
        Footprint { pose: self.pose, half: self.build.half() }
    }

    pub(crate) fn hitched(&self) -> Option<Trailer> {
        self.trailer.filter(|trailer| trailer.adrift.is_none())
    }

    pub(crate) fn adrift(&self) -> Option<Trailer> {
        self.trailer.filter(|trailer| trailer.adrift.is_some())
    }

    /// Its own, and that of a trailer that it pulls.
    pub(crate) fn footprints(&self) -> impl Iterator<Item = Footprint> + Clone + use<> {
        [self.footprint()].into_iter().chain(self.hitched().map(Trailer::footprint))
    }

    /// Whichever of those is nearest to another.
    pub(crate) fn nearest_to(&self, other: Footprint) -> Footprint {
        let trailer = self.hitched().map(Trailer::footprint);
        trailer
            .filter(|it| it.gap(other).inches < self.footprint().gap(other).inches)
            .unwrap_or(self.footprint())
    }

    /// The same vehicle once it has gone to `pose`, with nothing in its trailer's way.
    pub(crate) fn moved_to(&self, pose: Pose) -> Self {
        let towed =
            self.hitched().map(|trailer| Trailer { pose: self.build.tow(trailer.pose, pose), ..trailer });
        Self { pose, trailer: towed.or(self.trailer), ..*self }
    }

    /// With its trailer swung about the hitch.
    pub(crate) fn swung(&self, angle: Degrees) -> Self {
        let swung = self
            .hitched()
            .map(|it| Trailer { pose: self.build.hitched(self.pose, it.pose.heading + angle), ..it });
        Self { trailer: swung.or(self.trailer), ..*self }
    }

    /// How far it is turned from its trailer.
    pub(crate) fn hitch_angle(&self) -> Degrees {
        self.hitched().map_or(Degrees::ZERO, |trailer| trailer.pose.heading.to(self.pose.heading))
    }

    /// Those that it still has.
    pub(crate) fn sections(&self) -> impl Iterator<Item = Section> + use<> {
        let is_hitched = self.hitched().is_some();
        self.build.sections().filter(move |section| is_hitched || !section.is_towed())
    }

    pub(crate) fn section(&self, section: Section) -> Footprint {
        let (whole, (ahead, half)) = (self.whole(section).pose, self.build.extent(section));
        Footprint {
            pose: if ahead == 0.0 { whole } else { Pose { at: whole.point(Vec2::X * ahead), ..whole } },
            half,
        }
    }

    /// What a section's arcs are measured from: two halves share theirs, and a cab and its carrier do not.
    pub(crate) fn arcs(&self, section: Section) -> Footprint {
        if self.build.first_attached() == Some(Section::Carrier) {
            self.section(section)
        } else {
            let whole = self.whole(section);
            Footprint { half: self.build.arc_shape(whole.half), ..whole }
        }
    }

    /// A point as (ahead, to the left) of a car that has it in the same arc as this section does.
    pub(crate) fn bearing(&self, section: Section, point: Vec2) -> Vec2 {
        let Footprint { pose, half } = self.arcs(section);
        as_for_a_car(pose.local(point), half)
    }

    /// The sections in the order in which something at `point` would strike them. A sidecar shields the right side.
    pub(crate) fn sections_from(&self, point: Vec2) -> SmallVec<[Section; 4]> {
        let distance = |&section: &Section| match section {
            Section::Sidecar if Face::arc_of(self.bearing(section, point)) == Face::Right => -1.0,
            _ => self.section(section).nearest_point(point).distance(point),
        };
        let mut all: SmallVec<[Section; 4]> = self.sections().collect();
        all.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        all
    }

    /// Where a weapon's line of fire starts (BAS-51).
    pub(crate) fn muzzle(&self, weapon: &Weapon) -> Vec2 {
        let Footprint { pose, half } = self.section(weapon.traits.section);
        pose.point(weapon.mount.face().normal() * half)
    }

    /// `outboard` is 1 for the very corner, and less for a point toward the center.
    pub(crate) fn wheel(&self, section: Section, corner: Corner, outboard: f32) -> Vec2 {
        let Footprint { pose, half } = self.whole(section);
        pose.point(corner.offset(half) * outboard)
    }

    fn whole(&self, section: Section) -> Footprint {
        self.trailer.filter(|_| section.is_towed()).map_or(self.footprint(), Trailer::footprint)
    }
}
