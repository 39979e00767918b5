//! Lines of fire, and what is in their way (BAS-50, BAS-51).

use bevy::math::Vec2;

use super::car::Altitude;
use super::field::Field;
use super::{Body, CarId, Refusal};
use crate::arena::Footprint;
use crate::garage::Weapon;
use crate::rules::Mount;

/// How many points along each edge of a target are tried for a clear line of fire.
const SIGHTINGS_AN_EDGE: u32 = 4;

impl Field<'_, '_> {
    /// The first thing on the line straight out from a weapon, and where the line meets it.
    pub(crate) fn straight_ahead(&self, id: CarId, weapon: &Weapon) -> (Option<Body>, Vec2) {
        let (pose, mount) = (self.cars.get(id).place.pose, weapon.mount);
        let (from, reach) =
            (mount.muzzle(pose), weapon.traits.reach.unwrap_or(self.stage.arena.size().length()));
        let to = from + (pose.point(mount.face().normal()) - pose.at) * reach;
        let blockers = self.blockers(id, from, to, 0.0);
        let crossed = blockers.filter_map(|(body, solid)| Some((body, solid.crossed_by(from, to)?)));
        let first = crossed.min_by(|a, b| a.1.total_cmp(&b.1));
        (first.map(|first| first.0), from.lerp(to, first.map_or(1.0, |first| first.1)))
    }

    pub(crate) fn line_of_fire(&self, id: CarId, mount: Mount, target: Body) -> Result<(), Refusal> {
        let (pose, footprint) = (self.cars.get(id).place.pose, self.footprint(target));
        let outline = match mount {
            Mount::Turret => footprint.corners().to_vec(),
            _ => mount.face().clip_to_arc(pose, &footprint.corners()),
        };
        if outline.is_empty() {
            return Err(Refusal::OutOfArc);
        }
        let muzzle = mount.muzzle(pose);
        // A shot at the ground arcs over cars.
        let blockers: Vec<_> = self
            .blockers(id, muzzle, footprint.pose.at, 1.0)
            .filter(|&(body, _)| {
                body != target && (!matches!(target, Body::Ground(_)) || !matches!(body, Body::Car(_)))
            })
            .collect();
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut points = edges.flat_map(|(from, to)| {
            (0..SIGHTINGS_AN_EDGE).map(|step| from.lerp(*to, step as f32 / SIGHTINGS_AN_EDGE as f32))
        });
        let is_clear = |point| blockers.iter().all(|(_, solid)| solid.crossed_by(muzzle, point).is_none());
        if points.any(is_clear) { Ok(()) } else { Err(Refusal::Blocked) }
    }

    pub(crate) fn blockers(
        &self,
        firer: CarId,
        from: Vec2,
        to: Vec2,
        margin: f32,
    ) -> impl Iterator<Item = (Body, Footprint)> {
        let area = Footprint::upright(from.midpoint(to), (to - from).abs() / 2.0);
        let near = self.solids_near(area, margin, Altitude::Ground);
        near.filter(move |&(body, _)| body != Body::Car(firer) && self.blocks_fire(body))
    }
}
