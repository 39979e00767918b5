//! Whether a shot exists, where it strikes, and what it needs (BAS-49 to BAS-51, CMP-28, CMP-32 to CMP-35).

use bevy::math::Vec2;

use super::car::{Altitude, CarRef};
use super::crew::{Person, WOUND_PENALTY};
use super::field::Field;
use super::{Body, CarId, Refusal, Spot, Stance, Target};
use crate::arena::Footprint;
use crate::garage::PartId;
use crate::rules::crash::Shaken;
use crate::rules::to_hit::{self, Factor, Odds, Passing, keep_moving};
use crate::rules::{CAR_HALF, Degrees, Face, Mount, Pose, Surface};

const UNTRAINED: i32 = -3;
/// How many points along each edge of a target are tried for a clear line of fire.
const SIGHTINGS_AN_EDGE: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub target: Body,
    pub spot: Spot,
    pub odds: Odds,
}

impl Field<'_, '_> {
    /// The shot that `gunner` would have at `target`, whether or not the weapon is ready.
    pub(crate) fn aim(&self, gunner: &Person, weapon: PartId, target: Target) -> Result<Shot, Refusal> {
        let car = self.cars.get(gunner.car);
        let exists = match target.body {
            Body::Car(other) => other != gunner.car && self.cars.exists(other),
            Body::Fixture(index) => self.scenery.fixtures.get(index).is_some_and(|left| left.any()),
            Body::Wall(_) => false,
        };
        if !exists {
            return Err(Refusal::NoSuchTarget);
        }
        if car.aim.shaken == Shaken::Barred || car.gait.stance() >= Stance::Stunting {
            return Err(Refusal::AimBarred);
        }
        self.line_of_fire(gunner.car, car.design.weapons[weapon.0].mount, target.body)?;

        let mut shot = self.unaimed_shot(gunner, weapon, target)?;
        shot.odds.add(Factor::Computer, if car.has_power() { gunner.seat.computer } else { 0 });
        shot.odds.add(
            Factor::Sustained,
            car.arsenal.guns[weapon.0].streak_at(target.body, self.now().turn()).min(2),
        );
        if let Shaken::By(penalty) = car.aim.shaken {
            shot.odds.add(Factor::Shaken, -penalty);
        }
        Ok(shot)
    }

    /// The modifiers that every shot has, aimed or not (BAS-53).
    pub(crate) fn unaimed_shot(
        &self,
        gunner: &Person,
        weapon: PartId,
        target: Target,
    ) -> Result<Shot, Refusal> {
        let car = self.cars.get(gunner.car);
        let weapon = &car.design.weapons[weapon.0];
        let muzzle = weapon.mount.muzzle(car.place.pose);
        let mut odds = Odds::new(weapon.to_hit);
        let (factor, amount) =
            to_hit::range(self.footprint(target.body).nearest_point(muzzle).distance(muzzle));
        odds.add(factor, amount);
        let spot = match target.body {
            Body::Car(other) => self.size_up(&car, &self.cars.get(other), muzzle, target.spot, &mut odds)?,
            Body::Fixture(index) => {
                odds.add(Factor::TargetStationary, 1);
                odds.add(Factor::Size, self.stage.arena.fixtures[index].kind.size());
                Spot::Face(Face::Front)
            }
            Body::Wall(_) => return Err(Refusal::NoSuchTarget),
        };

        let speed = car.motion.speed;
        let crawling =
            car.motion.phases_crawling >= keep_moving::GRACE_PHASES && speed.abs() < keep_moving::PACE;
        odds.add(Factor::FirerStationary, speed.is_zero().into());
        odds.add(Factor::Skill, gunner.skills.gunner.unwrap_or(UNTRAINED));
        odds.add(Factor::Wounded, if gunner.is_wounded() { WOUND_PENALTY } else { 0 });
        odds.add(Factor::BadRoad, -i32::from(self.surface_under(gunner.car) != Surface::Asphalt));
        odds.add(Factor::Maneuvering, -car.aim.jolts.0);
        odds.add(
            Factor::Crawling,
            if self.stage.keep_moving && crawling { keep_moving::MODIFIER } else { 0 },
        );
        Ok(Shot { target: target.body, spot, odds })
    }

    /// The first thing on the line straight out from a mount, and where the line meets it.
    pub(crate) fn straight_ahead(&self, id: CarId, mount: Mount) -> (Option<Body>, Vec2) {
        let pose = self.cars.get(id).place.pose;
        let (from, reach) = (mount.muzzle(pose), self.stage.arena.size().length());
        let to = pose.point(mount.face().normal() * reach);
        let blockers = self.blockers(id, from, to, 0.0);
        let crossed = blockers.filter_map(|(body, solid)| Some((body, solid.crossed_by(from, to)?)));
        let first = crossed.min_by(|a, b| a.1.total_cmp(&b.1));
        (first.map(|first| first.0), from.lerp(to, first.map_or(1.0, |first| first.1)))
    }

    fn line_of_fire(&self, id: CarId, mount: Mount, target: Body) -> Result<(), Refusal> {
        let (pose, footprint) = (self.cars.get(id).place.pose, self.footprint(target));
        let outline = match mount {
            Mount::Turret => footprint.corners().to_vec(),
            _ => mount.face().clip_to_arc(pose, &footprint.corners()),
        };
        if outline.is_empty() {
            return Err(Refusal::OutOfArc);
        }
        let muzzle = mount.muzzle(pose);
        let blockers: Vec<_> =
            self.blockers(id, muzzle, footprint.pose.at, 1.0).filter(|(body, _)| *body != target).collect();
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut points = edges.flat_map(|(from, to)| {
            (0..SIGHTINGS_AN_EDGE).map(|step| from.lerp(*to, step as f32 / SIGHTINGS_AN_EDGE as f32))
        });
        let is_clear = |point| blockers.iter().all(|(_, solid)| solid.crossed_by(muzzle, point).is_none());
        if points.any(is_clear) { Ok(()) } else { Err(Refusal::Blocked) }
    }

    fn blockers(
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

    /// Adds what the target's size, speed and attitude do to the odds, and finds the spot that is struck.
    fn size_up(
        &self,
        firer: &CarRef,
        target: &CarRef,
        muzzle: Vec2,
        wanted: Option<Spot>,
        odds: &mut Odds,
    ) -> Result<Spot, Refusal> {
        let (hull, from) = (target.hull, target.place.pose.local(muzzle));
        let arcs: Vec<Face> = Face::SIDES.into_iter().filter(|side| side.arc_holds(from)).collect();
        let weakest =
            arcs.iter().copied().min_by_key(|&side| hull.armor[hull.exposed(side)]).unwrap_or(Face::Front);
        let side = match wanted {
            None => Some(weakest),
            Some(Spot::Face(face)) => {
                let in_view = |side: Face| arcs.contains(&side) || (from / CAR_HALF).dot(side.normal()) > 1.0;
                Face::SIDES.into_iter().find(|&side| hull.exposed(side) == face && in_view(side))
            }
            Some(Spot::Tire(corner)) => corner
                .faces()
                .into_iter()
                .rfind(|side| arcs.contains(side) && hull.has_tire(target.design, corner)),
            Some(Spot::Turret) => (target.design.turret && hull.resting_on != Face::Top).then_some(weakest),
        };
        let side = side.ok_or(Refusal::SpotHidden)?;

        odds.add(Factor::TargetStationary, target.motion.speed.is_zero().into());
        odds.add(Factor::TargetSpeed, speed_modifier(firer, target));
        odds.add(Factor::Size, target.design.size);
        odds.add(Factor::EndOn, -i32::from(side.is_end()));
        match wanted {
            Some(Spot::Tire(_)) => odds.add(Factor::Tire, to_hit::tire(self.stage.rules)),
            Some(Spot::Turret) => odds.add(Factor::Turret, -2),
            _ if !arcs.contains(&side) => odds.add(Factor::OutOfArc, -2),
            _ => {}
        }
        Ok(wanted.unwrap_or(Spot::Face(hull.exposed(side))))
    }
}

/// Where either car lies in several arcs of the other, the defender gets the best cell (CMP-34).
fn speed_modifier(firer: &CarRef, target: &CarRef) -> i32 {
    let (mine, theirs) = (firer.place.pose, target.place.pose);
    let arcs = |of: Pose, holding: Pose| {
        let outline = holding.corners(CAR_HALF);
        Face::SIDES.into_iter().filter(move |side| !side.clip_to_arc(of, &outline).is_empty())
    };
    let same_way = mine.heading.to(theirs.heading).abs().rounded() <= Degrees::RIGHT_ANGLE;
    let passing = Passing { firer: firer.motion.speed, target: target.motion.speed, same_way };
    let cells = arcs(theirs, mine)
        .flat_map(|firer_in| arcs(mine, theirs).map(move |target_in| (firer_in, target_in)));
    cells.map(|(firer_in, target_in)| passing.modifier(firer_in, target_in)).min().unwrap_or(0)
}
