//! Firing: actions, links, automatic fire, and hits that all land at once (BAS-52, BAS-53, CMP-29).

use bevy::ecs::prelude::*;

use super::crew::{Action, Person};
use super::field::Field;
use super::order::Orders;
use super::{Body, CarId, Cause, Command, Event, Order, Refusal, Shot, Spot, Target};
use crate::garage::PartId;
use crate::rules::{Chance, Mount, Points, Purpose, control};

/// Hits that have been rolled and have yet to land.
#[derive(Resource, Default)]
pub(crate) struct Hits(Vec<Hit>);

struct Hit {
    by: CarId,
    target: Body,
    spot: Spot,
    damage: Points,
}

pub(crate) fn carry_out_orders(mut field: Field, orders: Res<Orders>, mut hits: ResMut<Hits>) {
    for &Order { car, command } in &orders.0 {
        let outcome = match command {
            Command::Fire { weapon, target, least } => {
                let fired = fire(&mut field, &mut hits, car, weapon, target, least.unwrap_or(Chance::NONE));
                if least.is_some() { Ok(()) } else { fired }
            }
            Command::Automatic { weapon, on } => switch_automatic(&mut field, car, weapon, on),
            _ => Ok(()),
        };
        if let Err(reason) = outcome {
            field.log.refuse(car, reason);
        }
    }
}

pub(crate) fn fire_automatics(mut field: Field, mut hits: ResMut<Hits>) {
    for id in field.cars.ids() {
        if field.cars.get(id).record.out.is_some() {
            continue;
        }
        let gunner = *field.crews.at_guns(id, field.now()).next().unwrap_or(field.crews.get(id, 0));
        for weapon in field.cars.get(id).design.weapon_ids() {
            if field.cars.get(id).arsenal.guns[weapon.0].automatic && field.loaded(id, weapon).is_ok() {
                fire_unaimed(&mut field, &mut hits, &gunner, weapon);
            }
        }
    }
}

pub(crate) fn land_hits(mut field: Field, mut hits: ResMut<Hits>) {
    for Hit { by, target, spot, damage } in hits.0.drain(..) {
        match target {
            Body::Car(victim) => {
                let jolts = field.cars.get(victim).aim.jolts;
                field.pierce(victim, spot, damage, by);
                field.hazard(victim, Cause::Attack, control::attack_hazard(damage));
                // A wound or a lost tire must not spoil the automatic fire that is still to come (CMP-29).
                field.cars.get_mut(victim).aim.jolts = jolts;
            }
            Body::Fixture(index) => drop(field.damage_fixture(by, index, damage)),
            Body::Wall(_) => {}
        }
    }
}

impl Field<'_, '_> {
    /// Whoever would use the car's next action.
    pub(crate) fn ready_gunner(&self, id: CarId) -> Result<Person, Refusal> {
        if self.cars.get(id).record.out.is_some() {
            return Err(Refusal::KnockedOut);
        }
        self.crews.at_guns(id, self.now()).next().ok_or(Refusal::NoGunner)?;
        let ready = self.crews.at_guns(id, self.now()).find(|person| person.action == Action::Ready);
        ready.copied().ok_or(Refusal::NoAction)
    }

    /// Whether a weapon is in order and has yet to fire this turn.
    fn loaded(&self, id: CarId, weapon: PartId) -> Result<(), Refusal> {
        let car = self.cars.get(id);
        car.arsenal.in_order(car.design, car.hull, weapon)?;
        let fired = car.arsenal.guns[weapon.0].last_fired_turn == Some(self.now().turn());
        if fired { Err(Refusal::AlreadyFired) } else { Ok(()) }
    }

    /// Whether a weapon can be aimed and fired now, and by whom.
    pub(crate) fn ready_to_aim(&self, id: CarId, weapon: PartId) -> Result<Person, Refusal> {
        self.loaded(id, weapon)?;
        if self.cars.get(id).arsenal.guns[weapon.0].automatic {
            Err(Refusal::OnAutomatic)
        } else {
            self.ready_gunner(id)
        }
    }
}

fn fire(
    field: &mut Field,
    hits: &mut Hits,
    id: CarId,
    lead: PartId,
    target: Target,
    least: Chance,
) -> Result<(), Refusal> {
    let gunner = field.ready_to_aim(id, lead)?;
    let shot = field.aim(&gunner, lead, target)?;
    if shot.odds.chance() < least {
        return Ok(());
    }
    field.crews.get_mut(id, gunner.number).action = Action::Spent;
    let design = field.cars.get(id).design.0.clone();
    for weapon in design.fired_with(lead) {
        if field.loaded(id, weapon).is_err() || field.cars.get(id).arsenal.guns[weapon.0].automatic {
            continue;
        }
        if design.weapons[weapon.0].aims_with(&design.weapons[lead.0]) {
            let streak = field.cars.get(id).arsenal.guns[weapon.0].streak_at(target.body, field.now().turn());
            discharge(field, id, weapon, Some((target.body, streak + 1)));
            roll_to_hit(field, hits, id, weapon, shot.clone());
        } else if design.weapons[weapon.0].mount != Mount::Turret {
            fire_unaimed(field, hits, &gunner, weapon);
        }
    }
    Ok(())
}

/// One action switches a weapon and all that are linked to it.
fn switch_automatic(field: &mut Field, id: CarId, lead: PartId, on: bool) -> Result<(), Refusal> {
    let design = field.cars.get(id).design.0.clone();
    if design.weapons.get(lead.0).ok_or(Refusal::NoSuchWeapon)?.mount == Mount::Turret {
        return Err(Refusal::TurretAutomatic);
    }
    let gunner = field.ready_gunner(id)?;
    field.crews.get_mut(id, gunner.number).action = Action::Spent;
    for weapon in
        design.fired_with(lead).into_iter().filter(|weapon| design.weapons[weapon.0].mount != Mount::Turret)
    {
        field.cars.get_mut(id).arsenal.guns[weapon.0].automatic = on;
        field.log.push(Event::Automatic { car: id, weapon, on });
    }
    Ok(())
}

/// Straight out from the weapon's face, at whatever is first in the way.
fn fire_unaimed(field: &mut Field, hits: &mut Hits, gunner: &Person, weapon: PartId) {
    let id = gunner.car;
    discharge(field, id, weapon, None);
    let (first, at) = field.straight_ahead(id, field.cars.get(id).design.weapons[weapon.0].mount);
    match first.and_then(|body| field.unaimed_shot(gunner, weapon, Target { body, spot: None }).ok()) {
        Some(shot) => roll_to_hit(field, hits, id, weapon, shot),
        None => field.log.push(Event::FiredWide { car: id, weapon, at }),
    }
}

fn discharge(field: &mut Field, id: CarId, weapon: PartId, streak: Option<(Body, i32)>) {
    let turn = field.now().turn();
    let mut car = field.cars.get_mut(id);
    car.arsenal.charge -= car.design.weapons[weapon.0].draw;
    let gun = &mut car.arsenal.guns[weapon.0];
    gun.shots = gun.shots.map(|shots| shots - 1);
    (gun.last_fired_turn, gun.streak) = (Some(turn), streak);
}

fn roll_to_hit(
    field: &mut Field,
    hits: &mut Hits,
    id: CarId,
    weapon: PartId,
    Shot { target, spot, odds }: Shot,
) {
    let spec = &field.cars.get(id).design.weapons[weapon.0];
    let (dice, proximity) = (spec.damage, spec.proximity);
    let roll = odds.check().roll(&mut field.dice, Purpose::ToHit);
    let damage = match roll.shortfall() {
        ..=0 => Some(dice.roll(&mut field.dice)),
        1..=2 if proximity && roll.total() > 2 => Some(Points(dice.roll(&mut field.dice).0 / 2)),
        _ => None,
    };
    hits.0.extend(damage.map(|damage| Hit { by: id, target, spot, damage }));
    field.log.push(Event::Fired { car: id, weapon, target, spot, odds, roll, damage });
}
