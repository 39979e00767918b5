//! What a target's size, speed and cover do to a shot, and where it is struck (BAS-49, BAS-115, CMP-30 to CMP-35).

use bevy::math::Vec2;

use super::car::CarRef;
use super::field::Field;
use super::{Body, CarId, Refusal, Shot, Spot, Square};
use crate::garage::{Delivery, Perk, Weapon};
use crate::rules::to_hit::{self, Factor, Odds, Passing};
use crate::rules::{CAR_HALF, Corner, Degrees, Face, Leg, Pose, chart};

/// A car this near the aim point of a shot at the ground is in its burst.
const BURST_INCHES: f32 = 2.0;
/// From this near, a flyer can shoot down at a car's top.
const OVERHEAD_INCHES: f32 = 2.0;

impl Field<'_, '_> {
    /// Adds the target's share of the odds. `wanted` is the spot that was aimed at.
    pub(super) fn add_the_target(
        &self,
        firer: Body,
        weapon: &Weapon,
        wanted: Option<Spot>,
        shot: &mut Shot,
    ) -> Result<(), Refusal> {
        let (muzzle, odds) = (self.muzzle(firer, weapon.mount), &mut shot.odds);
        let is_sprayed =
            weapon.traits.delivery == Delivery::Sprayed && !matches!(shot.target, Body::Ground(_));
        match shot.target {
            Body::Car(other) => {
                self.add_its_motion(firer, shot.target, odds);
                let other = self.cars.get(other);
                let wanted = wanted.or_else(|| {
                    nearest_tire(&other, muzzle).filter(|_| weapon.traits.warhead.anti_personnel)
                });
                let (roof, armor) = (other.hull.resting_on.opposite(), other.hull.armor);
                let is_thinner =
                    armor[roof] <= armor[other.hull.exposed(Face::arc_of(other.place.pose.local(muzzle)))];
                let is_overhead = self.is_aloft(firer) && shot.at.distance(muzzle) <= OVERHEAD_INCHES;
                if is_overhead && wanted.map_or(is_thinner, |spot| spot == Spot::Face(roof)) {
                    odds.add(Factor::Size, other.design.size);
                    shot.spot = Spot::Face(roof);
                } else {
                    shot.spot = self.size_up(&other, muzzle, wanted, odds)?;
                }
            }
            Body::Person(other) => {
                self.add_its_motion(firer, shot.target, odds);
                let mut cover =
                    self.cover(shot.target).filter(|&(body, _)| body != firer && !self.is_aloft(firer));
                let there = self.footprint(shot.target).pose.at;
                match self.walker(other) {
                    Some(walker) if walker.is_down() => odds.add(Factor::Prone, -4),
                    _ if cover.any(|(_, it)| it.crossed_by(muzzle, there).is_some()) => {
                        odds.add(Factor::Cover, -6)
                    }
                    _ => odds.add(Factor::Pedestrian, -3),
                }
                odds.add(Factor::Height, -i32::from(self.is_aloft(shot.target) && !self.is_aloft(firer)));
            }
            Body::Fixture(index) => {
                odds.add(Factor::TargetStationary, 1);
                odds.add(Factor::Size, self.stage.arena.fixtures[index].kind.size());
            }
            Body::Ground(square) => {
                odds.add(Factor::Ground, 4);
                if let Some(other) = self.car_caught_at(firer, square) {
                    self.add_its_motion(firer, Body::Car(other), odds);
                }
            }
            // As a cycle from the side (POW-28).
            Body::Tornado(_) => {
                let passing = Passing {
                    firer: self.speed_of(firer),
                    target: self.speed_of(shot.target),
                    same_way: false,
                };
                odds.add(Factor::Size, -2);
                odds.add(Factor::TargetStationary, passing.target.is_zero().into());
                odds.add(Factor::TargetSpeed, passing.modifier(Face::Left, Face::Front));
            }
            Body::Wall(_) => return Err(Refusal::NoSuchTarget),
        }
        odds.add(Factor::DirectSpikes, if is_sprayed { -4 } else { 0 });
        Ok(())
    }

    /// Where either lies in several arcs of the other, the defender gets the best cell (CMP-34).
    fn add_its_motion(&self, firer: Body, target: Body, odds: &mut Odds) {
        let pose = |body: Body| match body {
            Body::Person(id) if let Some(walker) = self.walker(id) => walker.pose,
            _ => self.footprint(body).pose,
        };
        let arcs = |of: Pose, holding: Body| {
            let outline = self.footprint(holding).corners();
            Face::SIDES.into_iter().filter(move |side| !side.clip_to_arc(of, &outline).is_empty())
        };
        let (mine, theirs) = (pose(firer), pose(target));
        let same_way = mine.heading.to(theirs.heading).abs().rounded() <= Degrees::RIGHT_ANGLE;
        let passing = Passing { firer: self.speed_of(firer), target: self.speed_of(target), same_way };
        let cells = arcs(theirs, firer)
            .flat_map(|firer_in| arcs(mine, target).map(move |target_in| (firer_in, target_in)));
        let worst = cells.map(|(firer_in, target_in)| passing.modifier(firer_in, target_in)).min();
        odds.add(Factor::TargetStationary, passing.target.is_zero().into());
        odds.add(Factor::TargetSpeed, worst.unwrap_or(0));
    }

    /// The nearest other car that has the point within a burst of it, or on its path for the next phase.
    fn car_caught_at(&self, firer: Body, square: Square) -> Option<CarId> {
        let point = self.footprint(Body::Ground(square));
        let distance =
            |car: &CarRef| car.place.footprint().nearest_point(point.pose.at).distance(point.pose.at);
        let is_caught = |car: &CarRef| {
            let next_move =
                Leg::along(car.course(), chart::distance(car.motion.speed, self.beat().next(false)).inches());
            distance(car) <= BURST_INCHES || car.place.footprint().sweep(next_move, point).is_some()
        };
        let others = self.cars.ids().filter(|id| Body::Car(*id) != firer).map(|id| self.cars.get(id));
        others.filter(is_caught).min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|car| *car.id)
    }

    /// Adds what the target's size and attitude do to the odds, and finds the spot that is struck.
    pub(super) fn size_up(
        &self,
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
            Some(Spot::Turret) => (target.turret_shows() && hull.resting_on != Face::Top).then_some(weakest),
            Some(Spot::Pod(face)) => {
                let is_there = hull.has_pod(target.design, face) && hull.resting_on != face;
                (is_there && arcs != [face.opposite()]).then_some(weakest)
            }
        };
        let side = side.ok_or(Refusal::SpotHidden)?;

        odds.add(Factor::Size, target.design.size);
        odds.add(Factor::Sloped, -i32::from(target.design.has(Perk::Sloped)));
        odds.add(Factor::EndOn, -i32::from(side.is_end()));
        match wanted {
            Some(Spot::Tire(corner)) => {
                odds.add(Factor::Tire, to_hit::tire(self.stage.rules, target.design.axle(corner).tread))
            }
            Some(Spot::Turret) => odds.add(Factor::Turret, -2),
            Some(Spot::Pod(_)) => odds.add(Factor::Pod, -2),
            _ if !arcs.contains(&side) => odds.add(Factor::OutOfArc, -2),
            _ => {}
        }
        Ok(wanted.unwrap_or(Spot::Face(hull.exposed(side))))
    }
}

fn nearest_tire(target: &CarRef, from: Vec2) -> Option<Spot> {
    let distance = |corner: &Corner| target.place.pose.point(corner.offset()).distance(from);
    let tires = Corner::ALL.into_iter().filter(|&corner| target.hull.has_tire(target.design, corner));
    tires.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Spot::Tire)
}
