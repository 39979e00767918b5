//! Whether a shot exists, where it strikes, and what it needs (BAS-49, BAS-77, CMP-28, CMP-30, CMP-32 to CMP-35).

use bevy::math::Vec2;

use super::car::CarRef;
use super::crew::{Person, WOUND_PENALTY};
use super::field::Field;
use super::{Body, CarId, Refusal, Spot, Square, Stance, Target, Tornado};
use crate::garage::{Delivery, PartId, Perk, Weapon};
use crate::rules::attack::Beam;
use crate::rules::crash::Shaken;
use crate::rules::to_hit::{self, Factor, Odds, Passing, keep_moving};
use crate::rules::{CAR_HALF, Corner, Degrees, Face, Leg, Pose, Speed, Surface, chart};

const UNTRAINED: i32 = -3;
/// A car this near the aim point of a shot at the ground is in its burst.
const BURST_INCHES: f32 = 2.0;
/// How far ahead of a car's center spikes are put.
const SPIKES_AHEAD: f32 = 1.25;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub target: Body,
    pub spot: Spot,
    pub odds: Odds,
    /// Half inches of cloud in the way.
    pub haze: i32,
}

impl Field<'_, '_> {
    /// The shot that `gunner` would have at `target`, whether or not the weapon is ready.
    pub(crate) fn aim(&self, gunner: &Person, weapon: PartId, target: Target) -> Result<Shot, Refusal> {
        let car = self.cars.get(gunner.car);
        let spec = &car.design.weapons[weapon.0];
        let suits = match target.body {
            _ if spec.is_dropper() => return Err(Refusal::NeedsNoAim),
            Body::Car(other) => other != gunner.car,
            Body::Ground(_) => spec.aims_at_the_ground(),
            _ => !spec.is_guided(),
        };
        if !suits || !self.is_there(target.body) {
            return Err(Refusal::NoSuchTarget);
        }
        let shaken = self.steadiness(gunner.car)?;
        let target = self.point_of_aim(spec, target);
        self.line_of_fire(gunner.car, spec.mount, target.body)?;
        if spec.is_guided() {
            return Ok(self.missile_shot(gunner, weapon, target.body, spec.mount.muzzle(car.place.pose)));
        }

        let mut shot = self.unaimed_shot(gunner, weapon, target)?;
        shot.odds.add(Factor::Computer, computer(&car, gunner, spec));
        shot.odds.add(
            Factor::Sustained,
            car.arsenal.guns[weapon.0].streak_at(target.body, self.now().turn()).min(2),
        );
        shot.odds.add(Factor::Shaken, shaken);
        Ok(shot)
    }

    /// What a skid or a crash does to aimed fire (BAS-30).
    pub(super) fn steadiness(&self, id: CarId) -> Result<i32, Refusal> {
        let car = self.cars.get(id);
        match car.aim.shaken {
            _ if car.gait.stance() >= Stance::Stunting => Err(Refusal::AimBarred),
            Shaken::Barred => Err(Refusal::AimBarred),
            Shaken::By(penalty) => Ok(-penalty),
            Shaken::Steady => Ok(0),
        }
    }

    /// The modifiers that every shot has, aimed or not (BAS-53).
    pub(crate) fn unaimed_shot(
        &self,
        gunner: &Person,
        weapon: PartId,
        target: Target,
    ) -> Result<Shot, Refusal> {
        self.shot_with(gunner, &self.cars.get(gunner.car).design.weapons[weapon.0], target)
    }

    pub(super) fn shot_with(
        &self,
        gunner: &Person,
        weapon: &Weapon,
        target: Target,
    ) -> Result<Shot, Refusal> {
        let car = self.cars.get(gunner.car);
        let muzzle = weapon.mount.muzzle(car.place.pose);
        let nearest = self.footprint(target.body).nearest_point(muzzle);
        let haze = self.haze(muzzle, nearest);
        match weapon.traits.warhead.beam {
            _ if weapon.traits.reach.is_some_and(|reach| nearest.distance(muzzle) > reach) => {
                return Err(Refusal::OutOfRange);
            }
            Some(Beam::Visible) if haze.depth > 0 => return Err(Refusal::Clouded),
            Some(Beam::Infrared) if haze.is_hot => return Err(Refusal::Clouded),
            _ => {}
        }
        let mut odds = Odds::new(weapon.to_hit);
        let (factor, amount) = to_hit::range(nearest.distance(muzzle));
        odds.add(factor, amount);
        let mut spot = Spot::Face(Face::Front);
        match target.body {
            Body::Car(other) => {
                let other = self.cars.get(other);
                odds.add(Factor::TargetStationary, other.motion.speed.is_zero().into());
                odds.add(Factor::TargetSpeed, speed_modifier(&car, &other));
                let wanted = target.spot.or_else(|| {
                    nearest_tire(&other, muzzle).filter(|_| weapon.traits.warhead.anti_personnel)
                });
                spot = self.size_up(&other, muzzle, wanted, &mut odds)?;
                odds.add(
                    Factor::DirectSpikes,
                    if weapon.traits.delivery == Delivery::Sprayed { -4 } else { 0 },
                );
            }
            Body::Fixture(index) => {
                odds.add(Factor::TargetStationary, 1);
                odds.add(Factor::Size, self.stage.arena.fixtures[index].kind.size());
            }
            Body::Ground(square) => {
                odds.add(Factor::Ground, 4);
                if let Some(other) = self.car_caught_at(&car, square) {
                    odds.add(Factor::TargetStationary, other.motion.speed.is_zero().into());
                    odds.add(Factor::TargetSpeed, speed_modifier(&car, &other));
                }
            }
            // As a cycle from the side (POW-28).
            Body::Tornado(id) => {
                let passing = Passing {
                    firer: car.motion.speed,
                    target: self.tornado(id).map_or(Speed::ZERO, Tornado::speed),
                    same_way: false,
                };
                odds.add(Factor::Size, -2);
                odds.add(Factor::TargetStationary, passing.target.is_zero().into());
                odds.add(Factor::TargetSpeed, passing.modifier(Face::Left, Face::Front));
            }
            Body::Wall(_) => return Err(Refusal::NoSuchTarget),
        }

        let speed = car.motion.speed;
        let crawling =
            car.motion.phases_crawling >= keep_moving::GRACE_PHASES && speed.abs() < keep_moving::PACE;
        odds.add(Factor::FirerStationary, speed.is_zero().into());
        self.add_the_gunner(gunner, haze.depth, &mut odds);
        odds.add(Factor::BadRoad, -i32::from(self.surface_under(gunner.car) != Surface::Asphalt));
        odds.add(Factor::Maneuvering, -car.aim.jolts.0);
        odds.add(
            Factor::Crawling,
            if self.stage.keep_moving && crawling { keep_moving::MODIFIER } else { 0 },
        );
        Ok(Shot { target: target.body, spot, odds, haze: haze.depth })
    }

    /// The roll of a missile that arrives from `from`. Only a wire lets the gunner bear on it.
    pub(crate) fn missile_shot(&self, gunner: &Person, weapon: PartId, target: Body, from: Vec2) -> Shot {
        let car = self.cars.get(gunner.car);
        let spec = &car.design.weapons[weapon.0];
        let mut odds = Odds::new(spec.to_hit);
        let spot = if let Body::Car(other) = target {
            self.size_up(&self.cars.get(other), from, None, &mut odds).ok()
        } else {
            None
        };
        if spec.traits.delivery == Delivery::WireGuided {
            let eye = car.place.pose.at;
            self.add_the_gunner(
                gunner,
                self.haze(eye, self.footprint(target).nearest_point(eye)).depth,
                &mut odds,
            );
            odds.add(Factor::Computer, computer(&car, gunner, spec));
        }
        Shot { target, spot: spot.unwrap_or(Spot::Face(Face::Front)), odds, haze: 0 }
    }

    /// Skill, wounds and what can be seen.
    fn add_the_gunner(&self, gunner: &Person, haze: i32, odds: &mut Odds) {
        let is_painted = self.cars.get(gunner.car).aim.is_painted(self.now());
        odds.add(Factor::Skill, gunner.skills.gunner.unwrap_or(UNTRAINED));
        odds.add(Factor::Wounded, if gunner.is_wounded() { WOUND_PENALTY } else { 0 });
        odds.add(Factor::Clouds, -haze);
        odds.add(Factor::Painted, if is_painted { -2 } else { 0 });
    }

    /// Told to hit a car, a spike gun aims at the ground in its path, and a grenade where it will be in a second.
    fn point_of_aim(&self, weapon: &Weapon, target: Target) -> Target {
        let is_direct =
            weapon.traits.delivery == Delivery::Sprayed && matches!(target.spot, Some(Spot::Tire(_)));
        let at = match target.body {
            _ if !weapon.aims_at_the_ground() || is_direct => return target,
            Body::Car(other) => {
                let other = self.cars.get(other);
                let lead = match weapon.traits.delivery {
                    Delivery::Lobbed => other.motion.speed.inches_a_second(),
                    _ => SPIKES_AHEAD,
                };
                other.place.pose.after(Leg::along(other.course(), lead)).at
            }
            body => self.footprint(body).pose.at,
        };
        Target { body: Body::Ground(Square::holding(at)), spot: None }
    }

    /// The nearest other car that has the point within a burst of it, or on its path for the next phase.
    fn car_caught_at(&self, firer: &CarRef, square: Square) -> Option<CarRef<'_, '_>> {
        let point = self.footprint(Body::Ground(square));
        let distance =
            |car: &CarRef| car.place.footprint().nearest_point(point.pose.at).distance(point.pose.at);
        let is_caught = |car: &CarRef| {
            let next_move =
                Leg::along(car.course(), chart::distance(car.motion.speed, self.now().later(1)).inches());
            distance(car) <= BURST_INCHES || car.place.footprint().sweep(next_move, point).is_some()
        };
        let others = self.cars.ids().filter(|id| id != firer.id).map(|id| self.cars.get(id));
        others.filter(is_caught).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Adds what the target's size and attitude do to the odds, and finds the spot that is struck.
    fn size_up(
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

/// Computers do not stack, and are lost with the plant.
fn computer(car: &CarRef, gunner: &Person, weapon: &Weapon) -> i32 {
    if car.has_power() { gunner.seat.computer.max(weapon.traits.computer) } else { 0 }
}

fn nearest_tire(target: &CarRef, from: Vec2) -> Option<Spot> {
    let distance = |corner: &Corner| target.place.pose.point(corner.offset()).distance(from);
    let tires = Corner::ALL.into_iter().filter(|&corner| target.hull.has_tire(target.design, corner));
    tires.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Spot::Tire)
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
