//! What altitude does to a shot to or from an aircraft (AIR-35 to AIR-39).

use bevy::math::Vec2;

use crate::arena::Footprint;
use crate::garage::{Perk, Weapon};
use crate::rules::elevation::Elevation;
use crate::rules::to_hit::Passing;
use crate::rules::{Class, Face, Height, Mount, RuleSet};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::driving::Driving;
use crate::sim::driving::placement::Altitude;
use crate::sim::{Body, Refusal, Spot, VehicleId};

/// In inches: a flyer this near is too steep a shot for a car's weapons (BAS-115).
const OVERHEAD: f32 = 1.0;
/// COR-26.
const HIGH: Height = Height(8);
const WORST_FOR_A_PLANE: i32 = -3;

impl Solids<'_, '_> {
    /// Whether a vehicle's weapon can be raised or lowered to its target.
    pub(crate) fn can_elevate(&self, id: VehicleId, weapon: &Weapon, target: Body) -> Result<(), Refusal> {
        let (muzzle, there) = (self.places[id].muzzle(weapon), self.footprint(target));
        let (is_a_turret, elevation) = (weapon.mount == Mount::Turret, self.elevation(Body::Car(id), target));
        let is_masked = match elevation {
            _ if weapon.traits.is_underslung => {
                !self.is_in_flight(id) || elevation.is_some_and(|it| it.to > it.from)
            }
            Some(it) => is_a_turret && self.is_in_flight(id) && it.to < it.from,
            None => false,
        };
        let is_steep = elevation.map_or_else(
            || self.is_aloft(target) && there.pose.at.distance(muzzle) < OVERHEAD,
            |it| it.is_steep(there.nearest_point(muzzle).distance(muzzle)),
        );
        let swivels = || {
            weapon.traits.to_hit_aloft.is_some() || (is_a_turret && self.design(id).has(Perk::UniversalMount))
        };
        match () {
            _ if is_masked => Err(Refusal::OutOfArc),
            _ if is_steep && !swivels() => Err(Refusal::Overhead),
            _ => Ok(()),
        }
    }

    /// Whether a wall crosses a line where it is low enough to be stopped.
    pub(crate) fn is_walled_off(&self, elevation: Elevation, from: Vec2, to: Vec2) -> bool {
        elevation.below_walls(from, to).is_some_and(|[low, high]| {
            let area = Footprint::upright(low.midpoint(high), (high - low).abs() / 2.0);
            let mut solids = self.solids_near(area, 0.0, Altitude::Ground);
            solids.any(|(body, solid)| self.is_wall(body) && solid.crossed_by(low, high).is_some())
        })
    }

    /// For the target's speed, given the arc of each in which the other lies.
    pub(crate) fn speed_modifier(&self, target: Body, passing: Passing, arcs: (Face, Face)) -> i32 {
        let usual = passing.modifier(arcs.0, arcs.1);
        match target.car().map(|id| &self.places[id]).filter(|it| !it.height().is_zero()) {
            Some(it) if it.height() >= HIGH && self.stage.rules == RuleSet::Cornell => {
                passing.modifier_on_high(arcs.0, arcs.1)
            }
            Some(it) if it.build.class == Class::Plane => usual.max(WORST_FOR_A_PLANE),
            _ => usual,
        }
    }
}

impl Driving<'_, '_> {
    /// The top or the underbody, if that is what the shot strikes. Given the choice, the firer takes the thinner armor.
    pub(crate) fn face_from_another_level(
        &self,
        (elevation, muzzle): (Elevation, Vec2),
        target: VehicleId,
        wanted: Option<Spot>,
    ) -> Result<Option<Face>, Refusal> {
        let (hull, place) = (&self.hulls[target], self.places[target]);
        let range = place.footprint().nearest_point(muzzle).distance(muzzle);
        let open = elevation
            .open_face(range)
            .map(|it| if it == Face::Top { hull.resting_on.opposite() } else { it });
        let side = hull.exposed(Face::arc_of(place.pose.local(muzzle)));
        let hides_its_turret = match self.design(target).has(Perk::BellyTurret) {
            true => elevation.from > elevation.to,
            false => elevation.from < elevation.to,
        };
        match wanted.map(|spot| (spot, spot.face())) {
            Some((Spot::Turret | Spot::RearTurret, _)) if hides_its_turret => Err(Refusal::SpotHidden),
            Some((_, None)) => Ok(None),
            _ if elevation.is_steep(range) => Ok(open),
            Some((_, Some((_, face)))) => Ok(open.filter(|&it| it == face)),
            None => Ok(open.filter(|&it| hull.armor[it] <= hull.armor[side])),
        }
    }
}
