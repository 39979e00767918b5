//! A weapon with its munition and magazines (BAS-74, BAS-75, COR-36, COR-58).

use crate::garage::design::{Armament, Design, Place};
use crate::garage::specs::Effect;
use crate::garage::weapon::{Traits, Weapon};
use crate::rules::Points;
use crate::rules::attack::Beam;

/// A rocket magazine holds two spaces of rockets, in sixths.
const ROCKET_MAGAZINE: u32 = 2 * Armament::SIXTHS;

impl Armament {
    pub(super) fn shots(&self) -> Option<u32> {
        self.capacity().map(|most| self.load.map_or(most, |load| most.min(load.into())))
    }

    /// The shots that it holds, with its magazines.
    pub(crate) fn capacity(&self) -> Option<u32> {
        let load = self.kind.spec.ammo?.shots;
        let a_magazine = if self.kind.spec.is_single_shot() { ROCKET_MAGAZINE / self.sixths() } else { load };
        Some(load + a_magazine * u32::from(self.magazines))
    }

    /// The dollars and pounds of one shot.
    pub(super) fn round(&self) -> (f64, f64) {
        let Some(ammo) = self.kind.spec.ammo else { return (0.0, 0.0) };
        match self.munition {
            Some(it) if it.cost.0 > 0 => (it.cost.0.into(), ammo.weight * it.spec.weight_times),
            Some(it) => (f64::from(ammo.cost.0) * it.spec.cost_times, ammo.weight * it.spec.weight_times),
            None => (ammo.cost.0.into(), ammo.weight),
        }
    }

    pub(super) fn strength(&self) -> Points {
        let magazines = if self.kind.spec.is_single_shot() { 0 } else { self.magazines };
        self.kind.spec.strength + Points(magazines.into())
    }
}

pub(super) fn mounted(design: &Design, weapon: &Armament) -> Weapon {
    let spec = &weapon.kind.spec;
    let mut warhead = spec.warhead;
    if weapon.infrared {
        warhead.beam = warhead.beam.map(|_| Beam::Infrared);
    }
    let computer = weapon.computer.map(|computer| computer.spec.effect);
    let mut mounted = Weapon {
        name: weapon.kind.name.clone(),
        family: spec.family,
        mount: design.arc(weapon),
        to_hit: spec.to_hit,
        damage: spec.damage,
        shots: weapon.shots(),
        draw: spec.draw,
        proximity: spec.proximity,
        traits: Traits {
            munition: weapon
                .munition
                .map(|it| it.name.clone())
                .or(weapon.infrared.then(|| "infrared".to_owned())),
            warhead,
            to_hit_aloft: spec.to_hit_aloft,
            delivery: spec.delivery,
            payload: spec.payload,
            reach: spec.reach,
            salvo: (spec.salvo > 1).then_some(spec.salvo),
            single_shot: spec.is_single_shot(),
            volatile: spec.volatile,
            section: weapon.section,
            wing: weapon.place.is_a_wing().then(|| weapon.place.face()),
            is_underslung: weapon.place == Place::Under
                || (weapon.place == Place::Turret && design.has_a_belly_turret()),
            pod: design.is_in_a_pod(weapon).then(|| weapon.place.face()),
            computer: if let Some(Effect::WeaponComputer(bonus)) = computer { bonus } else { 0 },
        },
    };
    weapon.munition.inspect(|munition| munition.spec.load_into(&mut mounted));
    mounted
}
