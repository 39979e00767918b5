//! What a weapon does when it goes off, and hits that all land at once (BAS-73, BAS-74, CMP-29, COR-61, COR-64).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use crate::character::mutation::Faculty;
use crate::garage::{Delivery, DeviceKind, PartId, Weapon};
use crate::rules::attack::{Attack, Beam, Warhead};
use crate::rules::{DamageDice, Degrees, Face, Height, Mount, Points, Pose, Purpose, Roll, control, scatter};
use crate::sim::damage::Damage;
use crate::sim::weapons::Gunnery;
use crate::sim::weapons::bombs::Bomb;
use crate::sim::weapons::missiles::Guidance;
use crate::sim::weapons::triggers::Gunner;
use crate::sim::{Body, Cause, Event, PlayerId, Shot, Spot, Target, VehicleId, Who};

/// Hits that have been rolled and have yet to land.
#[derive(Resource, Default)]
pub(crate) struct Hits(Vec<Hit>);

struct Hit {
    source: Who,
    target: Body,
    spot: Spot,
    /// Several only for a salvo that counts as one attack.
    attacks: Vec<Attack>,
}

impl Hits {
    /// A hit on something that has no faces.
    pub(crate) fn add(&mut self, source: Who, target: Body, attack: Attack) {
        self.add_at(source, target, Spot::Face(Face::Front), attack);
    }

    pub(crate) fn add_at(&mut self, source: Who, target: Body, spot: Spot, attack: Attack) {
        self.0.push(Hit { source, target, spot, attacks: vec![attack] });
    }
}

pub(crate) fn any_hits(hits: Res<Hits>) -> bool {
    !hits.0.is_empty()
}

pub(crate) fn land_hits(mut gunnery: Gunnery) {
    gunnery.land_all();
}

impl Damage<'_, '_> {
    /// Never behind the firer, nor past a wall.
    pub(crate) fn scattered(&mut self, from: Vec2, aim: Vec2, missed_by: i32) -> Vec2 {
        let (line, offset) =
            (Pose::new(from, Degrees::of(aim - from)), scatter::offset(missed_by, &mut self.dice));
        self.short_of_walls(from, line.point(Vec2::new((from.distance(aim) + offset.x).max(0.0), offset.y)))
    }
}

impl<'w> Gunnery<'w, '_> {
    pub(crate) fn fire_aimed(&mut self, gunner: &Gunner, weapon: PartId, shot: Shot) {
        let id = gunner.car;
        let (spec, place) = (self.weapon(id, weapon), self.places[gunner.car]);
        let streak = self.arsenals[gunner.car].guns[weapon.0].streak_at(shot.target, self.now().turn());
        let rounds = self.discharge(id, weapon, Some((shot.target, streak + 1)));
        match shot.target {
            Body::Ground(_) => (0..rounds).for_each(|_| self.shoot_at_ground(gunner, weapon, shot.clone())),
            target if spec.is_guided() => {
                let toward = self.footprint(target).pose.at - place.muzzle(spec);
                let straight_out =
                    place.arcs(spec.traits.section).pose.heading + Degrees::of(spec.mount.face().normal());
                let heading = if spec.mount == Mount::Turret { Degrees::of(toward) } else { straight_out };
                let missile = Guidance {
                    target,
                    heading,
                    seat: gunner.seat,
                    inches: 0,
                    phases_blind: 0,
                    is_neglected: false,
                };
                self.launch(id, weapon, missile);
                self.log.push(Event::Launched { car: id, weapon, target });
            }
            _ => {
                for shot in
                    self.sweep(gunner.id.player, spec, shot, |target| self.aim(gunner, weapon, target))
                {
                    self.shoot(id, weapon, shot, rounds);
                }
            }
        }
    }

    /// Straight out from the weapon's face, at whatever is first in the way.
    pub(crate) fn fire_unaimed(&mut self, gunner: &Gunner, weapon: PartId) {
        let (id, spec) = (gunner.car, self.weapon(gunner.car, weapon));
        let rounds = self.discharge(id, weapon, None);
        let (first, at) = self.straight_ahead(id, spec);
        match first.and_then(|body| self.unaimed_shot(gunner, weapon, Target { body, spot: None }).ok()) {
            Some(shot) => self.shoot(id, weapon, shot, rounds),
            None => {
                self.log.push(Event::FiredWide { car: id, weapon, at });
                self.trail_flame(id, spec, at);
            }
        }
    }

    pub(crate) fn drop_counter(&mut self, id: VehicleId, weapon: PartId) {
        let spec = self.weapon(id, weapon);
        self.discharge(id, weapon, None);
        if let Some(payload) = spec.traits.payload {
            self.lay_beside(id, payload, spec.traits.section, spec.mount.face());
            self.log.push(Event::Laid { car: id, weapon, kind: payload.kind });
        }
    }

    pub(crate) fn roll_to_hit(&mut self, id: VehicleId, weapon: PartId, shot: Shot) {
        let spec = self.weapon(id, weapon);
        let (mut dice, mut warhead) = (spec.damage, spec.traits.warhead);
        dice.plus += if dice.dice > 0 { self.car_faculty(id, Faculty::Damage) } else { 0 };
        warhead.halved |= shot.is_swept && !warhead.flame;
        let roll = shot.odds.check().roll(&mut self.dice, Purpose::ToHit);
        let is_near = spec.proximity && roll.shortfall() <= 2 && roll.total() > 2;
        let mut damage = None;
        if roll.passed() || is_near {
            let mut attack = Attack::roll(dice, warhead, &mut self.dice);
            attack.add_a_die(if attack.warhead.beam == Some(Beam::Infrared) { -shot.haze } else { 0 });
            if !roll.passed() {
                attack.halve();
            }
            damage = Some(attack.damage);
            self.connect(id.into(), spec, &shot, attack);
        }
        let Shot { target, spot, odds, .. } = shot;
        self.log.push(Event::Fired { car: id, weapon, target, spot, odds, roll, damage });
    }

    pub(crate) fn hit_outright(&mut self, by: VehicleId, weapon: PartId, shot: Shot) {
        let spec = self.weapon(by, weapon);
        let attack = Attack::roll(spec.damage, spec.traits.warhead, &mut self.dice);
        self.connect(by.into(), spec, &shot, attack);
    }

    /// A shot has hit. Its burst does not carry from the air to the ground (BAS-58, BAS-115).
    pub(crate) fn connect(&mut self, source: Who, weapon: &Weapon, shot: &Shot, attack: Attack) {
        self.hits.0.push(Hit { source, target: shot.target, spot: shot.spot, attacks: vec![attack] });
        if let Some(inches) = weapon.burst_radius().filter(|_| !self.is_aloft(shot.target)) {
            self.splash(source, shot.at, inches, weapon.traits.warhead, Some(shot.target));
        }
    }

    /// Strikes every car but its `source` within so many inches, on the face in whose arc the blast lies, and people too.
    pub(crate) fn blast(
        &mut self,
        source: Who,
        at: Vec2,
        inches: f32,
        (damage, warhead): (DamageDice, Warhead),
    ) {
        self.log.push(Event::Burst { who: source, at, inches });
        let for_people = warhead.burst_radius(damage).unwrap_or(0.0).max(inches);
        // A blast keeps to its own altitude (AIR-37).
        let level = if let Who::Car(id) = source { self.places[id].height() } else { Height::ZERO };
        if level.is_zero() {
            self.splash(source, at, for_people, warhead, None);
        }
        if warhead.anti_personnel {
            return;
        }
        let fixtures = (0..self.fixtures.len()).filter(|&index| self.fixtures[index].any());
        let cars = self.car_ids().filter(|&id| source != id.into()).map(Body::Car);
        let is_near = |body: &Body| {
            self.height_of(*body) == level
                && self.footprints(*body).any(|it| it.nearest_point(at).distance(at) <= inches)
        };
        for target in cars.chain(fixtures.map(Body::Fixture)).filter(is_near).collect::<Vec<_>>() {
            let spot = target.car().map_or(Spot::Face(Face::Front), |id| self.face_toward(id, at));
            let attacks = vec![Attack::roll(damage, warhead, &mut self.dice)];
            self.hits.0.push(Hit { source, target, spot, attacks });
        }
    }

    /// That in whose arc a point lies.
    pub(crate) fn face_toward(&self, id: VehicleId, at: Vec2) -> Spot {
        let section = self.places[id].sections_from(at)[0];
        let side = Face::arc_of(self.places[id].bearing(section, at));
        Spot::face_of(self.places[id].build.owner(section, side), self.hulls[id].exposed(side))
    }

    pub(crate) fn land_all(&mut self) {
        std::mem::take(&mut self.hits.0).into_iter().for_each(|hit| self.land(hit));
    }

    fn weapon(&self, id: VehicleId, weapon: PartId) -> &'w Weapon {
        &self.design(id).weapons[weapon.0]
    }

    fn shoot(&mut self, id: VehicleId, weapon: PartId, shot: Shot, rounds: u32) {
        let (spec, earlier) = (self.weapon(id, weapon), self.hits.0.len());
        (0..rounds).for_each(|_| self.roll_to_hit(id, weapon, shot.clone()));
        if spec.traits.single_shot {
            let salvo: Vec<Hit> =
                self.hits.0.extract_if(earlier.., |hit| hit.target == shot.target).collect();
            self.hits.0.extend(
                salvo
                    .into_iter()
                    .reduce(|first, next| Hit { attacks: [first.attacks, next.attacks].concat(), ..first }),
            );
        }
        let muzzle = self.places[id].muzzle(spec);
        self.trail_flame(id, spec, self.footprint(shot.target).nearest_point(muzzle));
    }

    /// A flame leaves smoke halfway along its line, and melts any ice on it.
    fn trail_flame(&mut self, id: VehicleId, spec: &Weapon, to: Vec2) {
        let from = self.places[id].muzzle(spec);
        if let Some(smoke) =
            spec.traits.payload.filter(|_| spec.traits.warhead.flame && !self.is_in_flight(id))
        {
            self.melt_ice(|ice| ice.crossed_by(from, to).is_some());
            let owner = self.crews.controller(id);
            self.lay(owner, smoke, Pose::new(from.midpoint(to), Degrees::of(to - from)));
        }
    }

    fn shoot_at_ground(&mut self, gunner: &Gunner, weapon: PartId, shot: Shot) {
        let (id, by) = (gunner.car, gunner.id.player);
        let roll = shot.odds.check().roll(&mut self.dice, Purpose::ToHit);
        let at = self.come_down(by, Body::Car(id), self.weapon(id, weapon), &shot, &roll, 1);
        self.log.push(Event::Scattered { car: id, weapon, odds: shot.odds, roll, aim: shot.at, at });
    }

    /// Lands a shot at the ground, and says where. A grenade scatters unless it rolls 12, and anything else only
    /// when it misses (CMP-31).
    pub(crate) fn come_down(
        &mut self,
        by: PlayerId,
        firer: Body,
        weapon: &Weapon,
        shot: &Shot,
        roll: &Roll,
        fuse: u8,
    ) -> Vec2 {
        let (from, is_lobbed) = (self.muzzle(firer, weapon), weapon.traits.delivery == Delivery::Lobbed);
        let is_true = if is_lobbed { roll.total() == 12 } else { roll.passed() };
        let at = if is_true { shot.at } else { self.scattered(from, shot.at, roll.shortfall()) };
        match (weapon.traits.payload, weapon.burst_radius()) {
            _ if is_lobbed => self.plant(Bomb { from, ..Bomb::new(by, weapon, at, self.now(), fuse) }, None),
            (Some(payload), _) => self.lay(Some(by), payload, Pose::new(at, Degrees::of(shot.at - from))),
            (None, inches) => {
                self.log.push(Event::Burst { who: by.into(), at, inches: 0.0 });
                self.splash(by.into(), at, inches.unwrap_or(0.0), weapon.traits.warhead, None);
            }
        }
        at
    }

    /// A hit that lands at once.
    pub(crate) fn strike(&mut self, by: PlayerId, target: Body, spot: Spot, attack: Attack) {
        self.land(Hit { source: by.into(), target, spot, attacks: vec![attack] });
    }

    /// Uses up ammunition or power, and says how many rolls to hit that buys.
    pub(crate) fn discharge(&mut self, id: VehicleId, weapon: PartId, streak: Option<(Body, i32)>) -> u32 {
        let (turn, spec) = (self.now().turn(), self.weapon(id, weapon));
        let chosen = self
            .devices_at_work(id)
            .filter_map(|it| if let DeviceKind::Salvo(count) = it.0 { Some(count) } else { None })
            .min();
        self.arsenals[id].charge -= spec.draw;
        let gun = &mut self.arsenals[id].guns[weapon.0];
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

    fn land(&mut self, Hit { source, target, spot, attacks }: Hit) {
        let by = self.crews.player_of(source);
        let rolled: Points = attacks.iter().map(|attack| attack.damage).sum();
        match target {
            Body::Car(victim) => self.under_fire(victim, |this| {
                attacks.into_iter().for_each(|attack| this.pierce(victim, spot, attack, by));
                this.hazard(victim, Cause::Attack, control::attack_hazard(rolled));
            }),
            Body::Person(victim) => attacks.into_iter().for_each(|attack| self.wound(victim, attack, by)),
            Body::Fixture(index) => {
                let damage = attacks.iter().map(|attack| attack.warhead.against_armor(attack.damage)).sum();
                self.damage_fixture(source, index, damage);
            }
            Body::Tornado(id) => self.damage_tornado(id, rolled),
            Body::Wall(_) | Body::Trailer(_) | Body::Ground(_) => {}
        }
    }
}
