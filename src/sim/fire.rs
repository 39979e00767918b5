//! What a weapon does when it goes off, and hits that all land at once (BAS-73, BAS-74, CMP-29, COR-61, COR-64).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use super::crew::Person;
use super::field::Field;
use super::flight::{Course, Missile};
use super::{Body, CarId, Cause, Event, Shot, Spot, Target};
use crate::garage::{Delivery, DeviceKind, PartId, Weapon};
use crate::rules::attack::{Attack, Beam, Warhead};
use crate::rules::{DamageDice, Degrees, Face, Mount, Points, Pose, Purpose, control, scatter};

/// Hits that have been rolled and have yet to land.
#[derive(Resource, Default)]
pub(crate) struct Hits(Vec<Hit>);

struct Hit {
    by: CarId,
    target: Body,
    spot: Spot,
    /// Several only for a salvo that counts as one attack.
    attacks: Vec<Attack>,
}

pub(crate) fn land_hits(mut field: Field, mut hits: ResMut<Hits>) {
    field.land_all(&mut hits);
}

impl Field<'_, '_> {
    pub(crate) fn fire_aimed(&mut self, hits: &mut Hits, gunner: &Person, weapon: PartId, shot: Shot) {
        let (id, car) = (gunner.car, self.cars.get(gunner.car));
        let (spec, pose) = (self.weapon(id, weapon), car.place.pose);
        let streak = car.arsenal.guns[weapon.0].streak_at(shot.target, self.now().turn());
        let rounds = self.discharge(id, weapon, Some((shot.target, streak + 1)));
        match shot.target {
            Body::Ground(_) => self.shoot_at_ground(id, weapon, shot),
            Body::Car(target) if spec.is_guided() => {
                let toward = self.cars.get(target).place.pose.at - spec.mount.muzzle(pose);
                let straight_out = pose.heading + Degrees::of(spec.mount.face().normal());
                let heading = if spec.mount == Mount::Turret { Degrees::of(toward) } else { straight_out };
                let missile = Missile {
                    target,
                    heading,
                    seat: gunner.number,
                    inches: 0,
                    phases_blind: 0,
                    is_neglected: false,
                };
                self.launch(id, weapon, Course::Missile(missile));
                self.log.push(Event::Launched { car: id, weapon, target });
            }
            _ => self.shoot(hits, id, weapon, shot, rounds),
        }
    }

    /// Straight out from the weapon's face, at whatever is first in the way.
    pub(crate) fn fire_unaimed(&mut self, hits: &mut Hits, gunner: &Person, weapon: PartId) {
        let (id, spec) = (gunner.car, self.weapon(gunner.car, weapon));
        let rounds = self.discharge(id, weapon, None);
        let (first, at) = self.straight_ahead(id, &spec);
        match first.and_then(|body| self.unaimed_shot(gunner, weapon, Target { body, spot: None }).ok()) {
            Some(shot) => self.shoot(hits, id, weapon, shot, rounds),
            None => {
                self.log.push(Event::FiredWide { car: id, weapon, at });
                self.trail_flame(id, &spec, at);
            }
        }
    }

    pub(crate) fn drop_counter(&mut self, id: CarId, weapon: PartId) {
        let spec = self.weapon(id, weapon);
        self.discharge(id, weapon, None);
        if let Some(payload) = spec.traits.payload {
            self.lay_beside(id, payload, spec.mount.face());
            self.log.push(Event::Laid { car: id, weapon, kind: payload.kind });
        }
    }

    pub(crate) fn roll_to_hit(&mut self, hits: &mut Hits, id: CarId, weapon: PartId, shot: Shot) {
        let (spec, Shot { target, spot, odds, haze }) = (self.weapon(id, weapon), shot);
        let roll = odds.check().roll(&mut self.dice, Purpose::ToHit);
        let is_near = spec.proximity && roll.shortfall() <= 2 && roll.total() > 2;
        let mut attack = (roll.passed() || is_near)
            .then(|| Attack::roll(spec.damage, spec.traits.warhead, &mut self.dice));
        if let Some(attack) = &mut attack {
            attack.add_a_die(if attack.warhead.beam == Some(Beam::Infrared) { -haze } else { 0 });
            if !roll.passed() {
                attack.halve();
            }
        }
        let damage = attack.as_ref().map(|attack| attack.damage);
        hits.0.extend(attack.map(|attack| Hit { by: id, target, spot, attacks: vec![attack] }));
        self.log.push(Event::Fired { car: id, weapon, target, spot, odds, roll, damage });
    }

    pub(crate) fn hit_outright(
        &mut self,
        hits: &mut Hits,
        by: CarId,
        weapon: PartId,
        Shot { target, spot, .. }: Shot,
    ) {
        let spec = self.weapon(by, weapon);
        let attacks = vec![Attack::roll(spec.damage, spec.traits.warhead, &mut self.dice)];
        hits.0.push(Hit { by, target, spot, attacks });
    }

    /// Strikes every car but `except` within so many inches, on the face in whose arc the blast lies.
    pub(crate) fn blast(
        &mut self,
        hits: &mut Hits,
        by: CarId,
        except: Option<CarId>,
        at: Vec2,
        inches: f32,
        (damage, warhead): (DamageDice, Warhead),
    ) {
        self.log.push(Event::Burst { car: by, at, inches });
        let fixtures = (0..self.scenery.fixtures.len()).filter(|&index| self.scenery.fixtures[index].any());
        let cars = self.cars.ids().filter(|&id| Some(id) != except).map(Body::Car);
        let is_near = |body: &Body| self.footprint(*body).nearest_point(at).distance(at) <= inches;
        for target in cars.chain(fixtures.map(Body::Fixture)).filter(is_near).collect::<Vec<_>>() {
            let side = Face::arc_of(self.footprint(target).pose.local(at));
            let face = if let Body::Car(car) = target { self.cars.get(car).hull.exposed(side) } else { side };
            let attacks = vec![Attack::roll(damage, warhead, &mut self.dice)];
            hits.0.push(Hit { by, target, spot: Spot::Face(face), attacks });
        }
    }

    pub(crate) fn land_all(&mut self, hits: &mut Hits) {
        hits.0.drain(..).for_each(|hit| self.land(hit));
    }

    fn weapon(&self, id: CarId, weapon: PartId) -> Weapon {
        self.cars.get(id).design.weapons[weapon.0].clone()
    }

    fn shoot(&mut self, hits: &mut Hits, id: CarId, weapon: PartId, shot: Shot, rounds: u32) {
        let (spec, earlier) = (self.weapon(id, weapon), hits.0.len());
        (0..rounds).for_each(|_| self.roll_to_hit(hits, id, weapon, shot.clone()));
        if spec.traits.single_shot && hits.0.len() > earlier {
            let others: Vec<Attack> = hits.0.drain(earlier + 1..).flat_map(|hit| hit.attacks).collect();
            hits.0[earlier].attacks.extend(others);
        }
        let muzzle = spec.mount.muzzle(self.cars.get(id).place.pose);
        self.trail_flame(id, &spec, self.footprint(shot.target).nearest_point(muzzle));
    }

    /// A flame leaves smoke halfway along its line, and melts any ice on it.
    fn trail_flame(&mut self, id: CarId, spec: &Weapon, to: Vec2) {
        let from = spec.mount.muzzle(self.cars.get(id).place.pose);
        if let Some(smoke) = spec.traits.payload.filter(|_| spec.traits.warhead.flame) {
            self.melt_ice(|ice| ice.crossed_by(from, to).is_some());
            self.lay(id, smoke, Pose::new(from.midpoint(to), Degrees::of(to - from)));
        }
    }

    /// A grenade scatters unless it rolls 12, and anything else only when it misses (CMP-31).
    fn shoot_at_ground(&mut self, id: CarId, weapon: PartId, shot: Shot) {
        let spec = self.weapon(id, weapon);
        let (from, aim) =
            (spec.mount.muzzle(self.cars.get(id).place.pose), self.footprint(shot.target).pose.at);
        let (line, is_lobbed) =
            (Pose::new(from, Degrees::of(aim - from)), spec.traits.delivery == Delivery::Lobbed);
        let roll = shot.odds.check().roll(&mut self.dice, Purpose::ToHit);
        let is_true = if is_lobbed { roll.total() == 12 } else { roll.passed() };
        let at = if is_true { aim } else { self.scattered(id, from, aim, roll.shortfall()) };
        match spec.traits.payload {
            Some(payload) if !is_lobbed => self.lay(id, payload, Pose { at, ..line }),
            _ => self.launch(id, weapon, Course::Grenade { to: at }),
        }
        self.log.push(Event::Scattered { car: id, weapon, odds: shot.odds, roll, aim, at });
    }

    /// Never behind the firer, nor past a wall.
    pub(super) fn scattered(&mut self, id: CarId, from: Vec2, aim: Vec2, missed_by: i32) -> Vec2 {
        let (line, offset) =
            (Pose::new(from, Degrees::of(aim - from)), scatter::offset(missed_by, &mut self.dice));
        self.short_of_walls(
            id,
            from,
            line.point(Vec2::new((from.distance(aim) + offset.x).max(0.0), offset.y)),
        )
    }

    /// A hit that lands at once.
    pub(super) fn strike(&mut self, by: CarId, target: Body, spot: Spot, attack: Attack) {
        self.land(Hit { by, target, spot, attacks: vec![attack] });
    }

    /// Uses up ammunition or power, and says how many rolls to hit that buys.
    fn discharge(&mut self, id: CarId, weapon: PartId, streak: Option<(Body, i32)>) -> u32 {
        let (turn, spec) = (self.now().turn(), self.weapon(id, weapon));
        let chosen = self
            .cars
            .get(id)
            .devices_at_work()
            .filter_map(|it| if let DeviceKind::Salvo(count) = it.0 { Some(count) } else { None })
            .min();
        let mut car = self.cars.get_mut(id);
        car.arsenal.charge -= spec.draw;
        let gun = &mut car.arsenal.guns[weapon.0];
        let most = spec.traits.salvo.unwrap_or(1);
        let used = if spec.traits.single_shot {
            1
        } else {
            most.min(chosen.unwrap_or(most)).min(gun.shots.unwrap_or(most))
        };
        gun.shots = gun.shots.map(|shots| shots - used);
        (gun.last_fired_turn, gun.streak) = (Some(turn), streak);
        if spec.traits.single_shot { most } else { used }
    }

    fn land(&mut self, Hit { by, target, spot, attacks }: Hit) {
        let rolled: Points = attacks.iter().map(|attack| attack.damage).sum();
        match target {
            Body::Car(victim) => {
                let jolts = self.cars.get(victim).aim.jolts;
                attacks.into_iter().for_each(|attack| self.pierce(victim, spot, attack, Some(by)));
                self.hazard(victim, Cause::Attack, control::attack_hazard(rolled));
                // A wound or a lost tire must not spoil the automatic fire that is still to come (CMP-29).
                self.cars.get_mut(victim).aim.jolts = jolts;
            }
            Body::Fixture(_) if attacks.iter().all(|attack| attack.warhead.anti_personnel) => {}
            Body::Fixture(index) => drop(self.damage_fixture(by, index, rolled)),
            Body::Tornado(id) => self.damage_tornado(id, rolled),
            Body::Wall(_) | Body::Ground(_) => {}
        }
    }
}
