//! Lines of fire, and what is in their way (BAS-50, BAS-51, BAS-115).

use bevy::math::Vec2;

use super::car::Altitude;
use super::counters::Haze;
use super::field::Field;
use super::{Body, CarId, Refusal};
use crate::arena::Footprint;
use crate::garage::Weapon;
use crate::rules::Mount;
use crate::rules::on_foot::ARMS_LENGTH;

/// How many points along each edge of a target are tried for a clear line of fire.
const SIGHTINGS_AN_EDGE: u32 = 4;

impl Field<'_, '_> {
    /// The first thing on the line straight out from a weapon, and where the line meets it.
    pub(crate) fn straight_ahead(&self, id: CarId, weapon: &Weapon) -> (Option<Body>, Vec2) {
        let (pose, mount) = (self.cars.get(id).place.pose, weapon.mount);
        let (from, reach) =
            (mount.muzzle(pose), weapon.traits.reach.unwrap_or(self.stage.arena.size().length()));
        let to = from + (pose.point(mount.face().normal()) - pose.at) * reach;
        let blockers = self.blockers(Body::Car(id), from, to, 0.0);
        let crossed = blockers.filter_map(|(body, solid)| Some((body, solid.crossed_by(from, to)?)));
        let first = crossed.min_by(|a, b| a.1.total_cmp(&b.1));
        (first.map(|first| first.0), from.lerp(to, first.map_or(1.0, |first| first.1)))
    }

    pub(super) fn muzzle(&self, firer: Body, mount: Mount) -> Vec2 {
        mount.muzzle(self.footprint(firer).pose)
    }

    /// Only walls stop what is `lobbed`, and a shot to or from the air.
    pub(crate) fn line_of_fire(
        &self,
        firer: Body,
        mount: Mount,
        target: Body,
        lobbed: bool,
    ) -> Result<(), Refusal> {
        let (pose, footprint) = (self.footprint(firer).pose, self.footprint(target));
        let outline = match mount {
            Mount::Turret => footprint.corners().to_vec(),
            _ => mount.face().clip_to_arc(pose, &footprint.corners()),
        };
        if outline.is_empty() {
            return Err(Refusal::OutOfArc);
        }
        let muzzle = mount.muzzle(pose);
        let goes_over = lobbed || self.is_aloft(firer) || self.is_aloft(target);
        let is_aside = |body: Body| {
            let is_underfoot = matches!((body, target), (Body::Person(_), Body::Ground(_)));
            body == target
                || is_underfoot
                || self.cover(firer).chain(self.cover(target)).any(|it| it.0 == body)
        };
        let blockers = self.blockers(firer, muzzle, footprint.pose.at, 1.0);
        let blockers: Vec<_> =
            blockers.filter(|&(body, _)| !is_aside(body) && (!goes_over || self.is_wall(body))).collect();
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut points = edges.flat_map(|(from, to)| {
            (0..SIGHTINGS_AN_EDGE).map(|step| from.lerp(*to, step as f32 / SIGHTINGS_AN_EDGE as f32))
        });
        let is_clear = |point| blockers.iter().all(|(_, solid)| solid.crossed_by(muzzle, point).is_none());
        if points.any(is_clear) { Ok(()) } else { Err(Refusal::Blocked) }
    }

    pub(crate) fn blockers(
        &self,
        firer: Body,
        from: Vec2,
        to: Vec2,
        margin: f32,
    ) -> impl Iterator<Item = (Body, Footprint)> {
        let area = Footprint::upright(from.midpoint(to), (to - from).abs() / 2.0);
        let standing = self.exposed_people().filter(|(_, walker)| !walker.is_down() && !walker.is_aloft());
        let people = standing.map(|(id, walker)| (Body::Person(id), walker.footprint()));
        let near = self.solids_near(area, margin, Altitude::Ground).chain(people);
        near.filter(move |&(body, _)| body != firer && self.blocks_fire(body))
    }

    /// The nearest that something thrown from `from` gets to `to`: it stops at the first wall.
    pub(crate) fn short_of_walls(&self, from: Vec2, to: Vec2) -> Vec2 {
        let area = Footprint::upright(from.midpoint(to), (to - from).abs() / 2.0);
        let walls = self.solids_near(area, 0.0, Altitude::Ground).filter(|&(body, _)| self.is_wall(body));
        from.lerp(to, walls.filter_map(|(_, wall)| wall.crossed_by(from, to)).fold(1.0, f32::min))
    }

    /// The solid things that someone on foot is next to.
    pub(super) fn at_hand(&self, id: CarId) -> impl Iterator<Item = (Body, Footprint)> {
        self.walker(id).into_iter().flat_map(|walker| {
            let near = self.solids_near(walker.footprint(), ARMS_LENGTH, Altitude::Ground);
            near.filter(move |&(_, solid)| walker.is_next_to(solid))
        })
    }

    /// What a person who is standing can shoot over, and be shot at over: a car, a barrel or a brick wall.
    pub(super) fn cover(&self, body: Body) -> impl Iterator<Item = (Body, Footprint)> {
        let person = if let Body::Person(id) = body { Some(id) } else { None };
        let standing = person.filter(|&id| self.walker(id).is_some_and(|walker| !walker.is_down()));
        standing.into_iter().flat_map(|id| self.at_hand(id)).filter(|(it, _)| !matches!(it, Body::Wall(_)))
    }

    /// Between the ground and the air, clouds count only within an inch of the ground end.
    pub(super) fn haze_between(&self, firer: Body, muzzle: Vec2, target: Body, there: Vec2) -> Haze {
        match (self.is_aloft(firer), self.is_aloft(target)) {
            (false, false) => self.haze(muzzle, there),
            (false, true) => self.haze(muzzle, muzzle.move_towards(there, 1.0)),
            (true, false) => self.haze(there, there.move_towards(muzzle, 1.0)),
            (true, true) => Haze::default(),
        }
    }
}
