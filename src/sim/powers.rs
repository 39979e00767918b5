//! Mutant powers at the wheel: endurance, activation, upkeep, and what each does (POW-09 to POW-25).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::crew::{Action, Person};
use super::field::Field;
use super::order::Orders;
use super::{
    Body, CarId, Cause, Command, CounterKind, Event, Order, Refusal, Shot, Spot, Square, Target, Trouble,
};
use crate::arena::Footprint;
use crate::character::{Ability, Mutant, fizzle};
use crate::garage::{Family, Payload, Weapon};
use crate::rules::attack::{Attack, EffectClass, Heat, Warhead};
use crate::rules::to_hit::Factor;
use crate::rules::{
    Chance, Corner, DamageDice, Degrees, Difficulty, Endurance, Face, Mount, Points, Pose, Purpose,
};

/// As any hand weapon (BAS-49, BAS-71).
const REACH: f32 = 20.0;
const UNTRAINED: i32 = -2;
const DRIVING: i32 = -3;
const UPKEEP: Endurance = Endurance(1);
const FIREBALL_HALF: Vec2 = Vec2::splat(0.5);
const FIREBALL_HAZARD: Difficulty = Difficulty(2);
/// From the car's center, in inches.
const SMOKE_DISTANCE: f32 = 0.85;

/// The state of a mutant's powers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Aura {
    pub endurance: Endurance,
    pub armor: Points,
    pub force_field: Points,
    pub is_desolid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Casting {
    pub power: Ability,
    /// What a weapon power is aimed at, a tornado chases, or smoke is put toward.
    pub target: Option<Target>,
    pub strength: u8,
}

/// An attempt that could be made.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub activates: Chance,
    /// Only for a weapon power.
    pub shot: Option<Shot>,
}

impl Aura {
    pub(crate) fn of(mutant: &Mutant) -> Self {
        Self {
            endurance: mutant.most_endurance(),
            armor: mutant.armor,
            force_field: Points::ZERO,
            is_desolid: false,
        }
    }

    pub(crate) fn keeps_up(self, power: Ability) -> bool {
        (power == Ability::ForceField && self.force_field.any())
            || (power == Ability::Desolidification && self.is_desolid)
    }
}

impl Attempt {
    pub(crate) fn chance(&self) -> Chance {
        self.activates.and(self.shot.as_ref().map_or(Chance::SURE, |shot| shot.odds.chance()))
    }
}

/// A weapon power as the rules of aiming need to know it (POW-20, POW-21, POW-24).
fn as_weapon(power: Ability) -> Option<Weapon> {
    let area = Warhead { effect: EffectClass::Area, ..Warhead::default() };
    let (damage, warhead) = match power {
        Ability::Fireball => {
            (DamageDice::new(1, -1), Warhead { flame: true, heat: Some(Heat(3, 1)), ..area })
        }
        Ability::Lightning => {
            (DamageDice::new(3, 0), Warhead { shorts: true, heat: Some(Heat(5, 1)), ..area })
        }
        _ => (DamageDice::new(2, 0), area),
    };
    let mut weapon = Weapon {
        name: power.to_string(),
        family: Family::Laser,
        mount: Mount::Turret,
        to_hit: power.to_hit()?,
        damage,
        shots: None,
        draw: 0,
        proximity: false,
        traits: Default::default(),
    };
    (weapon.traits.warhead, weapon.traits.reach) = (warhead, Some(REACH));
    Some(weapon)
}

impl Field<'_, '_> {
    /// The attempt that the car's driver could make, given their action.
    pub(crate) fn attempt(
        &self,
        id: CarId,
        Casting { power, target, strength }: Casting,
    ) -> Result<Attempt, Refusal> {
        let (driver, character) = (self.crews.get(id, 0), &self.stage.cars[id.index()].character);
        let aura =
            driver.aura.filter(|_| character.powers().any(|own| own == power)).ok_or(Refusal::NoSuchPower)?;
        let refusal = match () {
            _ if !(1..=power.strongest()).contains(&strength) => Refusal::NoSuchPower,
            _ if self.cars.get(id).record.out.is_some() => Refusal::KnockedOut,
            _ if !driver.is_conscious() || driver.is_stunned(self.now()) => Refusal::NoDriver,
            _ if aura.keeps_up(power) => Refusal::AtWork,
            _ if aura.is_desolid && (power.to_hit().is_some() || power == Ability::Tornado) => {
                Refusal::Desolid
            }
            _ if power.cost(strength) > aura.endurance => Refusal::TooTired,
            _ => {
                let aim = character.mutant.as_ref().map_or(0, |mutant| mutant.aim_with(power));
                let shot = as_weapon(power)
                    .map(|weapon| self.aim_power(driver, &weapon, target, aim))
                    .transpose()?;
                return Ok(Attempt { activates: fizzle(aura.endurance).chance().otherwise(), shot });
            }
        };
        Err(refusal)
    }

    /// What comes off every hit on a person (POW-18, POW-23).
    pub(crate) fn ward(&self, id: CarId, seat: usize) -> Points {
        self.crews.get(id, seat).aura.map_or(Points::ZERO, |aura| aura.armor + aura.force_field)
    }

    /// A fireball goes to the ground under its target.
    fn aim_power(
        &self,
        driver: &Person,
        weapon: &Weapon,
        target: Option<Target>,
        aim: i32,
    ) -> Result<Shot, Refusal> {
        let (id, is_fireball) = (driver.car, weapon.traits.warhead.flame);
        let is_in_reach = |target: &Target| self.is_there(target.body) && target.body != Body::Car(id);
        let mut target = target.filter(is_in_reach).ok_or(Refusal::NoSuchTarget)?;
        if is_fireball {
            target = Target {
                body: Body::Ground(Square::holding(self.footprint(target.body).pose.at)),
                spot: None,
            };
        } else if matches!(target.body, Body::Ground(_)) {
            return Err(Refusal::NoSuchTarget);
        }
        let shaken = self.steadiness(id)?;
        self.line_of_fire(id, weapon.mount, target.body)?;
        let mut caster = *driver;
        caster.skills.gunner = Some(driver.skills.handgunner.unwrap_or(UNTRAINED));
        let mut shot = self.shot_with(&caster, weapon, target)?;
        shot.odds.add(Factor::Driving, if self.cars.get(id).motion.speed.is_zero() { 0 } else { DRIVING });
        shot.odds.add(Factor::Practice, aim);
        shot.odds.add(Factor::Shaken, shaken);
        Ok(shot)
    }

    fn cast(&mut self, id: CarId, casting: Casting, least: Chance) -> Result<(), Refusal> {
        let (attempt, power) = (self.attempt(id, casting)?, casting.power);
        let mut driver = self.crews.get_mut(id, 0);
        if driver.action != Action::Ready {
            return Err(Refusal::NoAction);
        } else if attempt.chance() < least {
            return Ok(());
        }
        driver.action = Action::Spent;
        let Some(aura) = &mut driver.aura else { return Err(Refusal::NoSuchPower) };
        let (highest, total) = (fizzle(aura.endurance).needs - 1, self.dice.total(2, Purpose::Wear));
        self.log.push(Event::Attempted { car: id, power, total, highest });
        if total > highest {
            return Ok(());
        }
        aura.endurance -= power.cost(casting.strength);
        match (power, as_weapon(power).zip(attempt.shot)) {
            (_, Some((weapon, shot))) => self.hurl(id, power, &weapon, shot),
            (Ability::ForceField, _) => aura.force_field = Points(casting.strength.into()),
            (Ability::Desolidification, _) => aura.is_desolid = true,
            (Ability::Tornado, _) => self.raise_tornado(id, casting.target),
            _ => {
                let kind = if casting.strength > 1 { CounterKind::HotSmoke } else { CounterKind::Smoke };
                let spot = self.spot_toward(id, casting.target, SMOKE_DISTANCE);
                self.lay(id, Payload::of(kind), Pose::new(spot.at, spot.heading + Degrees::RIGHT_ANGLE));
            }
        }
        Ok(())
    }

    /// So many inches from the car toward a target, or else behind it, and facing that way.
    pub(super) fn spot_toward(&self, id: CarId, target: Option<Target>, inches: f32) -> Pose {
        let pose = self.cars.get(id).place.pose;
        let goal = target.filter(|it| self.is_there(it.body)).map(|it| self.footprint(it.body).pose.at);
        let way = goal.map_or(pose.heading + Degrees::HALF_TURN, |goal| Degrees::of(goal - pose.at));
        Pose::new(pose.at + way.direction() * inches, way)
    }

    fn hurl(&mut self, id: CarId, power: Ability, weapon: &Weapon, Shot { target, spot, odds, .. }: Shot) {
        let roll = odds.check().roll(&mut self.dice, Purpose::ToHit);
        let (from, aim, warhead) =
            (self.cars.get(id).place.pose.at, self.footprint(target).pose.at, weapon.traits.warhead);
        let at = if warhead.flame && !roll.passed() {
            self.scattered(id, from, aim, roll.shortfall())
        } else {
            aim
        };
        let attack =
            (roll.passed() && !warhead.flame).then(|| Attack::roll(weapon.damage, warhead, &mut self.dice));
        let damage = attack.as_ref().map(|attack| attack.damage);
        self.log.push(Event::Hurled { car: id, power, target, spot, odds, roll, damage, at });
        match attack {
            Some(attack) => self.strike(id, target, spot, attack),
            None if warhead.flame => self.engulf(id, weapon, Footprint::upright(at, FIREBALL_HALF)),
            None => {}
        }
    }

    fn engulf(&mut self, by: CarId, fireball: &Weapon, flames: Footprint) {
        self.melt_ice(|ice| ice.overlaps(flames));
        for id in self
            .cars
            .ids()
            .filter(|&id| self.cars.get(id).place.footprint().overlaps(flames))
            .collect::<Vec<_>>()
        {
            let (design, pose) = (self.cars.get(id).design.0.clone(), self.cars.get(id).place.pose);
            self.log.befall(id, Trouble::Engulfed);
            let is_exposed = |corner: Corner| {
                let tire = pose.point(corner.offset() * 0.75);
                !design.axle(corner).fireproof && flames.nearest_point(tire).distance(tire) < 0.01
            };
            for (corner, tire) in self.tires_where(id, is_exposed) {
                let damage = fireball.damage.roll(&mut self.dice);
                self.damage_tire(id, corner, tire, damage, Some(by), false);
            }
            let attack = Attack::roll(fireball.damage, fireball.traits.warhead, &mut self.dice);
            self.pierce(id, Spot::Face(Face::Under), attack, Some(by));
            self.hazard(id, Cause::Flames, FIREBALL_HAZARD);
        }
    }

    fn let_lapse(&mut self, id: CarId, power: Ability) {
        let mut driver = self.crews.get_mut(id, 0);
        let Some(aura) = driver.aura.as_mut().filter(|aura| aura.keeps_up(power)) else { return };
        if power == Ability::ForceField {
            aura.force_field = Points::ZERO;
        } else {
            aura.is_desolid = false;
        }
        self.log.push(Event::Lapsed { car: id, power });
    }
}

/// After movement and before any gun: everything else waits while a power resolves (POW-10).
pub(crate) fn use_powers(mut field: Field, orders: Res<Orders>) {
    for &Order { car, command } in &orders.0 {
        match command {
            Command::Lapse(power) => field.let_lapse(car, power),
            // With `least` it is an offer, which is no mistake if it finds no shot.
            Command::Cast { casting, least } => {
                if let (Err(reason), None) = (field.cast(car, casting, least.unwrap_or(Chance::NONE)), least)
                {
                    field.log.refuse(car, reason);
                }
            }
            _ => {}
        }
    }
}

/// As a turn opens. Short of endurance for both, a mutant stays desolid and lets the force field go.
pub(crate) fn pay_upkeep(mut field: Field) {
    for (id, power) in
        field.cars.ids().flat_map(|id| [Ability::Desolidification, Ability::ForceField].map(|it| (id, it)))
    {
        let mut driver = field.crews.get_mut(id, 0);
        let is_conscious = driver.is_conscious();
        match driver.aura.as_mut().filter(|aura| aura.keeps_up(power)) {
            Some(aura) if is_conscious && aura.endurance >= UPKEEP => aura.endurance -= UPKEEP,
            Some(_) => field.let_lapse(id, power),
            None => {}
        }
    }
}
