//! Helicopters and planes: altitude, hovering, losing control in the air, the map's edge, bombs and ejection seats.

pub(super) mod altitude;
mod bombing;
pub(super) mod ejection;
pub(super) mod hovering;
pub(super) mod limits;
pub(super) mod plunging;
#[cfg(test)]
mod tests;

use crate::garage::PartKind;
use crate::rules::elevation::Elevation;
use crate::rules::{Class, Height, Lift, aircraft};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::driving::Driving;
use crate::sim::{Body, Placement, VehicleId};

impl<'w> Solids<'w, '_> {
    pub(crate) fn aircraft(&self) -> impl Iterator<Item = VehicleId> + use<'w> {
        let setup = self.setup();
        self.car_ids().filter(|&id| setup.vehicle(id).build.class.is_an_aircraft())
    }

    /// Most matches have none, and a design is quicker to look up than a place.
    fn aircraft_s_place(&self, id: VehicleId) -> Option<&Placement> {
        self.design(id).build.class.is_an_aircraft().then(|| &self.places[id])
    }

    pub(crate) fn is_in_flight(&self, id: VehicleId) -> bool {
        !self.height_of(Body::Car(id)).is_zero()
    }

    pub(crate) fn is_away(&self, id: VehicleId) -> bool {
        self.aircraft_s_place(id).is_some_and(Placement::is_away)
    }

    pub(crate) fn lift(&self, id: VehicleId) -> Lift {
        match self.design(id).build.class {
            class if class.has_wheels() => Lift::Wheels,
            class => Lift::of(class, self.places[id].height(), self.motions[id].speed),
        }
    }

    /// AIR-18.
    pub(crate) fn height_of(&self, body: Body) -> Height {
        match body {
            Body::Car(id) => self.aircraft_s_place(id).map_or(Height::ZERO, Placement::height),
            Body::Person(id) if self.walker(id).is_some_and(|it| it.is_aloft()) => aircraft::LOWEST,
            _ => Height::ZERO,
        }
    }

    /// `None` unless an end of the shot is an aircraft in flight (AIR-35).
    pub(crate) fn elevation(&self, firer: Body, target: Body) -> Option<Elevation> {
        let flies = |body: Body| body.car().is_some_and(|id| self.is_in_flight(id));
        (flies(firer) || flies(target))
            .then(|| Elevation { from: self.height_of(firer), to: self.height_of(target) })
    }
}

impl Driving<'_, '_> {
    /// Whether it lacks the power or the pilot to hold its altitude (AIR-33). A stun is too brief to count.
    pub(crate) fn is_gliding(&self, id: VehicleId) -> bool {
        let has_a_pilot = self.crews.at_wheel(id, self.now()).is_some()
            || self.crews.in_seat(id, 0).is_some_and(|it| it.is_conscious());
        !has_a_pilot || !self.has_power(id) || self.hulls[id].has_lost(self.design(id), PartKind::Propeller)
    }

    /// Whether it is a plane on the ground (AIR-26).
    pub(crate) fn is_taxiing(&self, id: VehicleId) -> bool {
        self.places[id].build.class == Class::Plane && !self.is_in_flight(id)
    }
}
