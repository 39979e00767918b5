//! Lines of fire, and what is in their way (BAS-50, BAS-51, BAS-115).

use bevy::math::Vec2;
use smallvec::{SmallVec, smallvec};

use crate::arena::Footprint;
use crate::garage::{PartId, Weapon};
use crate::rules::arcs::Outline;
use crate::rules::on_foot::ARMS_LENGTH;
use crate::rules::{CAR_HALF, Class, Height, Mount};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::driving::Driving;
use crate::sim::driving::placement::Altitude;
use crate::sim::weapons::counters::Haze;
use crate::sim::{Body, PersonId, Refusal, VehicleId};

/// How many points along each edge of a target are tried for a clear line of fire.
const SIGHTINGS_AN_EDGE: u32 = 4;

impl Solids<'_, '_> {
    /// The first thing on the line straight out from a weapon, and where the line meets it.
    pub(crate) fn straight_ahead(&self, id: VehicleId, weapon: &Weapon) -> (Option<Body>, Vec2) {
        let (place, mount) = (self.places[id], weapon.mount);
        let (from, reach) =
            (place.muzzle(weapon), weapon.traits.reach.unwrap_or(self.stage.arena.size().length()));
        let pose = place.arcs(weapon.traits.section).pose;
        let to = from + (pose.point(mount.face().normal()) - pose.at) * reach;
        let blockers = self.blockers(Body::Car(id), from, to, 0.0);
        let crossed = blockers.filter_map(|(body, solid)| Some((body, solid.crossed_by(from, to)?)));
        let first = crossed.min_by(|a, b| a.1.total_cmp(&b.1));
        (first.map(|first| first.0), from.lerp(to, first.map_or(1.0, |first| first.1)))
    }

    pub(crate) fn muzzle(&self, firer: Body, weapon: &Weapon) -> Vec2 {
        if let Body::Car(id) = firer { self.places[id].muzzle(weapon) } else { self.footprint(firer).pose.at }
    }

    /// The outlines of the parts of a footprint that are in a weapon's arc.
    pub(crate) fn in_arc(&self, firer: Body, weapon: &Weapon, target: Footprint) -> SmallVec<[Outline; 2]> {
        let (Body::Car(id), false) = (firer, weapon.mount == Mount::Turret) else {
            return smallvec![Outline::from_slice(&target.corners())];
        };
        let place = self.places[id];
        let Footprint { pose, half } = place.arcs(weapon.traits.section);
        let clipped = weapon
            .mount
            .covers(place.build.class)
            .map(|side| side.clip_to_arc(pose, half, &target.corners()));
        clipped.filter(|outline| !outline.is_empty()).collect()
    }

    /// A quick test that never says yes of a weapon that bears on its target. It knows only the shape of a car.
    pub(crate) fn points_away(&self, id: VehicleId, weapon: PartId, target: Body) -> bool {
        let (Body::Car(other), Some(spec)) = (target, self.design(id).weapons.get(weapon.0)) else {
            return false;
        };
        let is_a_car = |id| {
            self.is_there(Body::Car(id))
                && matches!(self.design(id).build, it if it.class == Class::Car && it.half() == CAR_HALF)
        };
        let is_fixed = spec.mount != Mount::Turret && !spec.is_dropper() && !spec.aims_at_the_ground();
        is_fixed
            && is_a_car(id)
            && is_a_car(other)
            && spec
                .mount
                .face()
                .arc_misses(self.places[id].pose.local(self.places[other].pose.at), CAR_HALF.length())
    }

    /// Only walls stop what is `lobbed`, and a shot to or from the air.
    pub(crate) fn line_of_fire(
        &self,
        firer: Body,
        weapon: &Weapon,
        target: Body,
        lobbed: bool,
    ) -> Result<(), Refusal> {
        let mut outlines = SmallVec::<[Outline; 2]>::new();
        self.footprints(target).for_each(|piece| outlines.extend(self.in_arc(firer, weapon, piece)));
        if outlines.is_empty() {
            return Err(Refusal::OutOfArc);
        }
        let (muzzle, footprint) = (self.muzzle(firer, weapon), self.footprint(target));
        let margin = if let Body::Car(id) = target { self.places[id].build.tail() + 0.5 } else { 1.0 };
        let slope = self.elevation(firer, target).filter(|it| !it.rise().is_zero());
        let goes_over = lobbed
            || (self.elevation(firer, target).is_none() && (self.is_aloft(firer) || self.is_aloft(target)));
        let is_aside = |body: Body| {
            let is_underfoot = matches!((body, target), (Body::Person(_), Body::Ground(_)));
            body == target
                || is_underfoot
                || self.cover(firer).chain(self.cover(target)).any(|it| it.0 == body)
        };
        let blockers = self.blockers(firer, muzzle, footprint.pose.at, margin).filter(|_| slope.is_none());
        let blockers: Vec<_> =
            blockers.filter(|&(body, _)| !is_aside(body) && (!goes_over || self.is_wall(body))).collect();
        if blockers.is_empty() && slope.is_none() {
            return Ok(());
        }
        let edges = outlines.iter().flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1)));
        let mut points = edges.flat_map(|(from, to)| {
            (0..SIGHTINGS_AN_EDGE).map(|step| from.lerp(*to, step as f32 / SIGHTINGS_AN_EDGE as f32))
        });
        let is_clear = |point| match slope {
            Some(slope) => !self.is_walled_off(slope, muzzle, point),
            None => blockers.iter().all(|(_, solid)| solid.crossed_by(muzzle, point).is_none()),
        };
        if points.any(is_clear) { Ok(()) } else { Err(Refusal::Blocked) }
    }

    /// What would stop a level shot from the firer's altitude.
    pub(crate) fn blockers(
        &self,
        firer: Body,
        from: Vec2,
        to: Vec2,
        margin: f32,
    ) -> impl Iterator<Item = (Body, Footprint)> {
        let area = Footprint::upright(from.midpoint(to), (to - from).abs() / 2.0);
        let standing = self.exposed_people().filter(|(_, walker)| !walker.is_down() && !walker.is_aloft());
        let level = Altitude::at(firer.car().map_or(Height::ZERO, |id| self.places[id].height()));
        let people = standing.map(|(id, walker)| (Body::Person(id), walker.footprint()));
        let near =
            self.solids_near(area, margin, level).chain(people.filter(move |_| level == Altitude::Ground));
        near.filter(move |&(body, _)| body != firer && self.blocks_fire(body))
    }

    /// The nearest that something thrown from `from` gets to `to`: it stops at the first wall.
    pub(crate) fn short_of_walls(&self, from: Vec2, to: Vec2) -> Vec2 {
        let area = Footprint::upright(from.midpoint(to), (to - from).abs() / 2.0);
        let walls = self.solids_near(area, 0.0, Altitude::Ground).filter(|&(body, _)| self.is_wall(body));
        from.lerp(to, walls.filter_map(|(_, wall)| wall.crossed_by(from, to)).fold(1.0, f32::min))
    }

    /// The solid things that someone on foot is next to.
    pub(crate) fn at_hand(&self, id: PersonId) -> impl Iterator<Item = (Body, Footprint)> {
        self.walker(id).into_iter().flat_map(|walker| {
            let near = self.solids_near(walker.footprint(), ARMS_LENGTH, Altitude::Ground);
            near.filter(move |&(_, solid)| walker.is_next_to(solid))
        })
    }

    /// What a person who is standing can shoot over, and be shot at over: a car, a barrel or a brick wall.
    pub(crate) fn cover(&self, body: Body) -> impl Iterator<Item = (Body, Footprint)> {
        let person = if let Body::Person(id) = body { Some(id) } else { None };
        let standing = person.filter(|&id| self.walker(id).is_some_and(|walker| !walker.is_down()));
        standing.into_iter().flat_map(|id| self.at_hand(id)).filter(|(it, _)| !matches!(it, Body::Wall(_)))
    }
}

impl Driving<'_, '_> {
    /// Between the ground and the air, clouds count only within an inch of the ground end.
    pub(crate) fn haze_between(&self, firer: Body, muzzle: Vec2, target: Body, there: Vec2) -> Haze {
        match (self.is_aloft(firer), self.is_aloft(target)) {
            (false, false) => self.haze(muzzle, there),
            (false, true) => self.haze(muzzle, muzzle.move_towards(there, 1.0)),
            (true, false) => self.haze(there, there.move_towards(muzzle, 1.0)),
            (true, true) => Haze::default(),
        }
    }
}
