//! A fireball, from the throw to what it sets alight (POW-21). It is gone before the next power is used.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use crate::arena::Footprint;
use crate::character::Ability;
use crate::garage::PartId;
use crate::rules::attack::{Attack, Warhead};
use crate::rules::{Corner, DamageDice, Difficulty, Face, Purpose};
use crate::sim::damage::Damage;
use crate::sim::{Body, Cause, Event, PlayerId, Shot, Spot, Trouble, VehicleId};

const HALF: Vec2 = Vec2::splat(0.5);
const HAZARD: Difficulty = Difficulty(2);

#[derive(Component)]
pub(super) struct Fireball {
    pub by: PlayerId,
    pub damage: DamageDice,
    pub warhead: Warhead,
}

/// A fireball on its way to a point on the ground.
#[derive(Component)]
pub(super) struct Thrown(pub Shot);

/// The ground that a fireball has come down on.
#[derive(Component)]
pub(super) struct Flames(Footprint);

/// One that misses scatters, and burns where it falls.
pub(super) fn come_down(
    thrown: Single<(Entity, &Fireball, &Thrown)>,
    mut damage: Damage,
    mut commands: Commands,
) {
    let (entity, &Fireball { by, .. }, Thrown(shot)) = *thrown;
    let Shot { target, spot, odds, .. } = shot.clone();
    let roll = odds.check().roll(&mut damage.dice, Purpose::ToHit);
    let (from, aim) = (damage.footprint(Body::Person(by.driver())).pose.at, damage.footprint(target).pose.at);
    let at = if roll.passed() { aim } else { damage.scattered(from, aim, roll.shortfall()) };
    let power = Ability::Fireball;
    damage.log.push(Event::Hurled { player: by, power, target, spot, odds, roll, damage: None, at });
    commands.entity(entity).remove::<Thrown>().insert(Flames(Footprint::upright(at, HALF)));
}

/// It melts ice, and burns people and then cars.
pub(super) fn engulf(
    burst: Single<(Entity, &Fireball, &Flames)>,
    mut damage: Damage,
    mut commands: Commands,
) {
    let (entity, fireball, &Flames(flames)) = *burst;
    damage.melt_ice(|ice| ice.overlaps(flames));
    for id in damage.people_where(|person| person.overlaps(flames)) {
        damage.log.befall(id, Trouble::Engulfed);
        let attack = Attack::roll(fireball.damage, fireball.warhead, &mut damage.dice);
        damage.wound(id, attack, Some(fireball.by));
    }
    for id in damage.car_ids() {
        if !damage.is_in_flight(id) && damage.places[id].footprints().any(|it| it.overlaps(flames)) {
            damage.under_fire(id, |damage| engulf_car(damage, id, fireball, flames));
        }
    }
    commands.entity(entity).despawn();
}

fn engulf_car(damage: &mut Damage, id: VehicleId, fireball: &Fireball, flames: Footprint) {
    let (design, place, by) = (damage.design(id), damage.places[id], Some(fireball.by));
    damage.log.befall(id, Trouble::Engulfed);
    let is_exposed = |&(corner, tire): &(Corner, PartId)| {
        let tire = place.wheel(design.parts[tire.0].section, corner, 0.75);
        !design.axle(corner).fireproof && flames.nearest_point(tire).distance(tire) < 0.01
    };
    for (corner, tire) in damage.tires_where(id, |_| true).into_iter().filter(is_exposed) {
        let points = fireball.damage.roll(&mut damage.dice);
        damage.damage_tire(id, corner, tire, points, by, false);
    }
    let attack = Attack::roll(fireball.damage, fireball.warhead, &mut damage.dice);
    damage.pierce(id, Spot::face_of(place.sections_from(flames.pose.at)[0], Face::Under), attack, by);
    damage.hazard(id, Cause::Flames, HAZARD);
}
