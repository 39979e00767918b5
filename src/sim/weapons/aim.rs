//! Whether a shot exists, and what the firer brings to it (BAS-49, BAS-58, BAS-77, BAS-115, CMP-28, CMP-32).

use bevy::math::Vec2;

use crate::character::mutation::{Effect, Faculty};
use crate::garage::{Delivery, PartId, Weapon};
use crate::rules::attack::{Beam, EffectClass};
use crate::rules::crash::Shaken;
use crate::rules::elevation::Elevation;
use crate::rules::to_hit::{self, Factor, Odds};
use crate::rules::{Chance, Face, Leg, Surface, rough};
use crate::sim::collisions::sweeps::Solids;
use crate::sim::people::crew::{Person, WOUND_PENALTY};
use crate::sim::weapons::Gunnery;

use crate::sim::weapons::triggers::Gunner;
use crate::sim::{
    Body, PersonId, PersonState, PlayerId, Posture, Refusal, Spot, Square, Stance, Target, VehicleId,
    Whereabouts,
};

const UNTRAINED: i32 = -3;
const UNTRAINED_BY_HAND: i32 = -2;
/// How far ahead of a car's center spikes are put.
const SPIKES_AHEAD: f32 = 1.25;
/// In inches: people this near can be swept.
const SWEEP: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub target: Body,
    pub spot: Spot,
    /// The point of the target that is nearest.
    pub at: Vec2,
    pub odds: Odds,
    /// Half inches of cloud in the way.
    pub haze: i32,
    /// Whether it is one of several that share a burst of fire.
    pub is_swept: bool,
}

impl Shot {
    pub(crate) fn plain(target: Body, odds: Odds, at: Vec2) -> Self {
        Self { target, spot: Spot::Face(Face::Front), at, odds, haze: 0, is_swept: false }
    }
}

fn penalty(shaken: Shaken) -> Result<i32, Refusal> {
    match shaken {
        Shaken::Barred => Err(Refusal::AimBarred),
        Shaken::By(penalty) => Ok(-penalty),
        Shaken::Steady => Ok(0),
    }
}

impl Solids<'_, '_> {
    /// A script names a player by number. That is the first of their people on foot, if they have no such car, or if a
    /// person is meant who is not there.
    pub(crate) fn in_person(&self, body: Body) -> Body {
        let player = match body {
            Body::Car(id) if !self.stage.has_car(id) => id.first_player(),
            Body::Person(id) if id.is_driver() => id.player,
            _ => return body,
        };
        self.people_on_foot().find(|it| it.0.player == player).map_or(body, |it| Body::Person(it.0))
    }
}

impl Gunnery<'_, '_> {
    /// The shot that `gunner` would have at `target`, whether or not the weapon is ready.
    pub(crate) fn aim(&self, gunner: &Gunner, weapon: PartId, target: Target) -> Result<Shot, Refusal> {
        self.aim_for(Chance::NONE, gunner, weapon, target)
    }

    /// The same for an offer. Most fall short of their `least` chance, and those are not checked for a line of fire.
    pub(super) fn aim_for(
        &self,
        least: Chance,
        gunner: &Gunner,
        weapon: PartId,
        target: Target,
    ) -> Result<Shot, Refusal> {
        let firer = Body::Car(gunner.car);
        let spec = &self.design(gunner.car).weapons[weapon.0];
        if spec.is_dropper() {
            return Err(Refusal::NeedsNoAim);
        }
        let target = self.point_of_aim(firer, spec, target)?;
        let (shaken, muzzle) = (self.steadiness(gunner.car)?, self.muzzle(firer, spec));
        self.can_elevate(gunner.car, spec, target.body)?;
        let is_lobbed = spec.aims_at_the_ground() && matches!(target.body, Body::Ground(_));
        let line_of_fire = || self.line_of_fire(firer, spec, target.body, is_lobbed);
        let odds_come_first = least > Chance::NONE && !spec.is_guided();
        if !odds_come_first {
            line_of_fire()?;
        }
        if spec.is_guided() {
            return Ok(self.missile_shot(gunner.car, Some(gunner), weapon, target.body, muzzle));
        }
        let mut shot = self.unaimed_shot(gunner, weapon, target)?;
        shot.odds.add(Factor::Computer, self.computer(gunner, spec));
        shot.odds.add(
            Factor::Sustained,
            self.arsenals[gunner.car].guns[weapon.0].streak_at(target.body, self.now().turn()).min(2),
        );
        shot.odds.add(Factor::Shaken, shaken);
        if odds_come_first && shot.odds.chance() >= least {
            line_of_fire()?;
        }
        Ok(shot)
    }

    /// A shot with a hand weapon or a power. `from_a_car` is the penalty in one that is moving.
    pub(crate) fn aim_by_hand(
        &self,
        person: &PersonState,
        weapon: &Weapon,
        target: Target,
        from_a_car: i32,
    ) -> Result<Shot, Refusal> {
        let firer = person.body();
        let shaken = match person.whereabouts {
            Whereabouts::Aboard { car, .. } => self.steadiness(car)?,
            Whereabouts::Afoot(walker) if walker.sprinted_in == Some(self.now().turn()) => {
                return Err(Refusal::Sprinting);
            }
            Whereabouts::Afoot(walker) => match walker.posture {
                Posture::Rising { .. } | Posture::Boarding { .. } | Posture::Parachuting { .. } => {
                    return Err(Refusal::Busy);
                }
                Posture::Flying(wings) => penalty(wings.shaken)?,
                _ => 0,
            },
        };
        let is_lobbed = weapon.aims_at_the_ground() && matches!(target.body, Body::Ground(_));
        self.line_of_fire(firer, weapon, target.body, is_lobbed)?;
        let mut shooter = person.person;
        shooter.skills.gunner = Some(person.skills.handgunner.unwrap_or(UNTRAINED_BY_HAND));
        let mut shot = self.shot_with(firer, &shooter, weapon, target)?;
        let is_driving = firer.car().is_some() && !self.speed_of(firer).is_zero();
        shot.odds.add(Factor::Driving, if is_driving { from_a_car } else { 0 });
        shot.odds.add(Factor::Shaken, shaken);
        Ok(shot)
    }

    /// Whether the league lets a car's crew attack (BAS-118, GATE-07).
    pub(crate) fn unlocked(&self, id: VehicleId) -> Result<(), Refusal> {
        if self.places[id].is_away() {
            return Err(Refusal::OutOfPlay);
        }
        if self.gates.as_deref().is_some_and(|it| it.is_the_first()) {
            return Err(Refusal::BeforeFirstGate);
        }
        if self.stage.keep_moving && self.motions[id].is_crawling() {
            return Err(Refusal::Crawling);
        }
        Ok(())
    }

    /// What a skid or a crash does to aimed fire (BAS-30).
    fn steadiness(&self, id: VehicleId) -> Result<i32, Refusal> {
        self.unlocked(id)?;
        penalty(if self.gaits.of(id).stance() >= Stance::Stunting {
            Shaken::Barred
        } else {
            self.steadiness[id].shaken
        })
    }

    /// The modifiers that every shot has, aimed or not (BAS-53).
    pub(crate) fn unaimed_shot(
        &self,
        gunner: &Gunner,
        weapon: PartId,
        target: Target,
    ) -> Result<Shot, Refusal> {
        let id = gunner.car;
        self.shot_with(Body::Car(id), gunner, &self.design(id).weapons[weapon.0], target)
    }

    /// An area weapon that is fired at a person also takes in the rivals on foot around them.
    pub(crate) fn sweep(
        &self,
        by: PlayerId,
        weapon: &Weapon,
        shot: Shot,
        aim: impl Fn(Target) -> Result<Shot, Refusal>,
    ) -> Vec<Shot> {
        let is_area = weapon.traits.warhead.effect == EffectClass::Area;
        let center = self.footprint(shot.target).pose.at;
        let near =
            self.people_where(|person| is_area && person.pose.at.distance(center) <= SWEEP).into_iter();
        let others = near.filter(|&id| !self.stage.are_allies(id.player, by)).map(Body::Person);
        let others = others.filter(|&body| matches!(shot.target, Body::Person(_)) && body != shot.target);
        let mut shots: Vec<Shot> = others.filter_map(|body| aim(body.into()).ok()).collect();
        let is_swept = !shots.is_empty();
        shots.insert(0, shot);
        shots.into_iter().map(|shot| Shot { is_swept, ..shot }).collect()
    }

    fn shot_with(
        &self,
        firer: Body,
        gunner: &Person,
        weapon: &Weapon,
        target: Target,
    ) -> Result<Shot, Refusal> {
        self.laps.may_shoot_at(gunner.id.player, target.body)?;
        let muzzle = self.muzzle(firer, weapon);
        let section = self.section_struck(firer, weapon, target)?;
        let nearest = match target.body {
            Body::Ground(square) => square.center(),
            Body::Car(other) => self.places[other].section(section).nearest_point(muzzle),
            body => self.footprint(body).nearest_point(muzzle),
        };
        let haze = self.haze_between(firer, muzzle, target.body, nearest);
        let elevation = self.elevation(firer, target.body);
        let range = elevation.map_or(nearest.distance(muzzle), |it| it.range(nearest.distance(muzzle)));
        match weapon.traits.warhead.beam {
            _ if weapon.traits.reach.is_some_and(|reach| range > reach) => {
                return Err(Refusal::OutOfRange);
            }
            Some(Beam::Visible) if haze.depth > 0 => return Err(Refusal::Clouded),
            Some(Beam::Infrared) if haze.is_hot => return Err(Refusal::Clouded),
            _ => {}
        }
        let needs =
            weapon.traits.to_hit_aloft.filter(|_| self.is_aloft(target.body)).unwrap_or(weapon.to_hit);
        let mut shot = Shot { haze: haze.depth, ..Shot::plain(target.body, Odds::new(needs), nearest) };
        let (factor, amount) = to_hit::range(range);
        shot.odds.add(factor, amount);
        if let Some(elevation) = elevation {
            shot.odds.add(Factor::Height, weapon.traits.to_hit_aloft.map_or(elevation.modifier(), |_| 0));
            shot.odds.add(Factor::Strafing, elevation.strafing_modifier(self.speed_of(firer)));
        }
        self.add_the_target(firer, weapon, (section, target.spot), &mut shot)?;
        shot.odds.add(
            Factor::TargetMutation,
            self.crews.side_of(target.body).map_or(0, |id| -self.faculty(id, Faculty::Evasion)),
        );
        shot.odds.add(Factor::FirerStationary, self.speed_of(firer).is_zero().into());
        self.add_the_gunner(firer, gunner, haze.depth, &mut shot.odds);
        match firer {
            Body::Car(car) => self.add_the_ride(car, &mut shot.odds),
            _ => self.add_the_stance(gunner.id, &mut shot.odds),
        }
        Ok(shot)
    }

    /// The roll of a missile that arrives from `from`. Only a wire lets the gunner bear on it.
    pub(crate) fn missile_shot(
        &self,
        car: VehicleId,
        gunner: Option<&Gunner>,
        weapon: PartId,
        target: Body,
        from: Vec2,
    ) -> Shot {
        let spec = &self.design(car).weapons[weapon.0];
        let mut shot =
            Shot::plain(target, Odds::new(spec.to_hit), self.footprint(target).nearest_point(from));
        match target {
            Body::Car(other) => {
                shot.spot = self
                    .size_up(other, from, (self.places[other].sections_from(from)[0], None), &mut shot.odds)
                    .unwrap_or(shot.spot)
            }
            Body::Person(_) => shot.odds.add(Factor::Pedestrian, -3),
            _ => {}
        }
        if let Some(gunner) = gunner.filter(|_| spec.traits.delivery == Delivery::WireGuided) {
            let (firer, eye) = (Body::Car(car), self.places[car].pose.at);
            let haze = self.haze_between(firer, eye, target, self.footprint(target).nearest_point(eye));
            self.add_the_gunner(firer, gunner, haze.depth, &mut shot.odds);
            shot.odds.add(Factor::Computer, self.computer(gunner, spec));
        }
        shot
    }

    /// Skill, wounds and what can be seen.
    pub(crate) fn add_the_gunner(&self, firer: Body, gunner: &Person, haze: i32, odds: &mut Odds) {
        let is_painted = firer.car().is_some_and(|car| self.steadiness[car].is_painted(self.now()));
        odds.add(Factor::Skill, gunner.skills.gunner.unwrap_or(UNTRAINED));
        odds.add(Factor::Wounded, if gunner.is_wounded() { WOUND_PENALTY } else { 0 });
        let (is_driver, id) = (gunner.id.is_driver(), gunner.id.player);
        let unless = |sense, penalty| if is_driver && self.has_mutation(id, sense) { 0 } else { penalty };
        odds.add(Factor::Mutation, if is_driver { self.faculty(id, Faculty::Aim) } else { 0 });
        odds.add(Factor::Clouds, unless(Effect::SeesThroughClouds, -haze));
        odds.add(Factor::Weather, unless(Effect::SeesThroughWeather, self.stage.arena.weather.to_hit()));
        odds.add(Factor::Painted, if is_painted { -2 } else { 0 });
    }

    fn add_the_ride(&self, id: VehicleId, odds: &mut Odds) {
        match self.gaits.of(id).leap {
            Some(_) => odds.add(Factor::Jumping, rough::JUMPING_AIM),
            None => odds.add(Factor::BadRoad, -i32::from(self.surface_under(id) != Surface::Asphalt)),
        }
        odds.add(Factor::Maneuvering, -self.steadiness[id].jolts.0);
    }

    /// BAS-72, CMP-32, POW-22, POW-26.
    fn add_the_stance(&self, id: PersonId, odds: &mut Odds) {
        let Some(walker) = self.crews.walker(id) else { return };
        odds.add(Factor::Braced, (walker.speed.is_zero() && self.at_hand(id).next().is_some()).into());
        odds.add(Factor::TearGas, if walker.gassed_through >= Some(self.now().turn()) { -2 } else { 0 });
        odds.add(Factor::Running, if self.crews.state(id).is_in_full_stride() { -3 } else { 0 });
        if let Some(wings) = walker.wings() {
            odds.add(Factor::Flying, -1);
            odds.add(Factor::Maneuvering, -wings.jolts.0);
        }
    }

    /// What a weapon that is told to hit `target` aims at: for spikes the ground in a car's path, for a grenade
    /// where the target will be in a second, and for anything that bursts the ground at a person's feet.
    pub(crate) fn point_of_aim(
        &self,
        firer: Body,
        weapon: &Weapon,
        mut target: Target,
    ) -> Result<Target, Refusal> {
        if self.in_person(target.body) != target.body {
            target = self.in_person(target.body).into();
        }
        let suits = match target.body {
            Body::Car(_) => true,
            Body::Ground(_) => weapon.can_aim_at_the_ground(),
            body => !weapon.is_guided() || self.is_aloft(body),
        };
        if !suits || target.body == firer || !self.is_there(target.body) {
            return Err(Refusal::NoSuchTarget);
        }
        self.crews.side_of(firer).map_or(Ok(()), |id| self.laps.may_shoot_at(id, target.body))?;
        let is_sprayed = weapon.traits.delivery == Delivery::Sprayed;
        // Of what is lobbed or sprayed, only a fireball reaches another altitude, and only the ground (AIR-37).
        let is_out_of_reach = |it: Elevation| !it.to.is_zero() || !weapon.traits.warhead.flame;
        if weapon.aims_at_the_ground() && self.elevation(firer, target.body).is_some_and(is_out_of_reach) {
            return Err(Refusal::Overhead);
        }
        let at = match target.body {
            Body::Person(_) if self.is_aloft(target.body) && weapon.traits.delivery == Delivery::Lobbed => {
                return Err(Refusal::Overhead);
            }
            Body::Person(_) if is_sprayed || self.is_aloft(target.body) => return Ok(target),
            Body::Person(_) if weapon.can_aim_at_the_ground() && target.spot.is_none() => {
                self.footprint(target.body).pose.at
            }
            _ if !weapon.aims_at_the_ground()
                || (is_sprayed && target.spot.and_then(Spot::tire).is_some()) =>
            {
                return Ok(target);
            }
            Body::Car(other) => {
                let lead =
                    if is_sprayed { SPIKES_AHEAD } else { self.motions[other].speed.inches_a_second() };
                self.places[other].pose.after(Leg::along(self.course(other), lead)).at
            }
            body => self.footprint(body).pose.at,
        };
        Ok(Body::Ground(Square::holding(at)).into())
    }

    /// Computers do not stack, and are lost with the plant.
    pub(crate) fn computer(&self, gunner: &Gunner, weapon: &Weapon) -> i32 {
        if self.has_power(gunner.car) {
            self.design(gunner.car).crew[gunner.seat].computer.max(weapon.traits.computer)
        } else {
            0
        }
    }
}
