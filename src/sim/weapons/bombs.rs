//! Grenades and charges, from the throw to the blast (BAS-72, CMP-39, CMP-40).

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::garage::{Payload, Weapon};
use crate::rules::attack::{Attack, Warhead};
use crate::rules::chart::PHASES;
use crate::rules::{DamageDice, Degrees, Height, Pose, Tick};
use crate::sim::state::roster::PerCar;
use crate::sim::weapons::Gunnery;
use crate::sim::{Body, Event, Placement, PlayerId, Setup, VehicleId};

/// Of a car, a bomb harms only what is this near, in inches.
const CAR_RADIUS: f32 = 0.5;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bomb {
    pub owner: PlayerId,
    /// A grenade is in the air for the second after this phase, on its way `from` there to `at`.
    pub armed: Tick,
    pub from: Vec2,
    pub at: Vec2,
    pub goes_off: Tick,
    /// The car that it is stuck to or lies in, and where, as (ahead, to the left).
    pub rides: Option<(VehicleId, Vec2)>,
    pub damage: DamageDice,
    pub warhead: Warhead,
    pub payload: Option<Payload>,
    /// For an aircraft's, which is on its way until it goes off (AIR-42).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped_from: Option<Height>,
}

impl Bomb {
    /// `fuse` is in seconds.
    pub(crate) fn new(owner: PlayerId, weapon: &Weapon, at: Vec2, armed: Tick, fuse: u8) -> Self {
        Self {
            owner,
            armed,
            from: at,
            at,
            goes_off: armed.later(PHASES * u32::from(fuse)),
            rides: None,
            damage: weapon.damage,
            warhead: weapon.traits.warhead,
            payload: weapon.traits.payload,
            dropped_from: None,
        }
    }

    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        setup.has_player(self.owner) && self.rides.is_none_or(|(car, _)| setup.has(Body::Car(car)))
    }
}

impl Gunnery<'_, '_> {
    pub(crate) fn plant(&mut self, bomb: Bomb, on: Option<VehicleId>) {
        let rides = on.map(|car| (car, self.places[car].pose.local(bomb.at)));
        self.bombs.spawn(Bomb { rides, ..bomb });
    }

    fn detonate(&mut self, bomb: &Bomb) {
        match bomb.rides.filter(|&(car, _)| self.footprint(Body::Car(car)).holds(bomb.at)) {
            _ if bomb.damage.dice == 0 => {}
            _ if bomb.dropped_from.is_some() => self.burst_on_the_ground(bomb),
            Some((car, _)) => {
                self.log.push(Event::Burst { who: bomb.owner.into(), at: bomb.at, inches: CAR_RADIUS });
                for (_, occupant) in self.crews.ids_aboard(car) {
                    let attack = Attack::roll(bomb.damage, bomb.warhead, &mut self.dice);
                    self.wound(occupant, attack, Some(bomb.owner));
                }
            }
            None => self.blast(bomb.owner.into(), bomb.at, CAR_RADIUS, (bomb.damage, bomb.warhead)),
        }
        if let Some(payload) = bomb.payload {
            self.lay(Some(bomb.owner), payload, Pose::new(bomb.at, Degrees::ZERO));
        }
    }
}

pub(crate) fn ride_along(mut bombs: Query<&mut Bomb>, places: PerCar<&Placement>) {
    for mut bomb in &mut bombs {
        if let Some((car, local)) = bomb.rides {
            bomb.at = places[car].pose.point(local);
        }
    }
}

/// A blast lands with the rest of the phase's fire.
pub(crate) fn burn_fuses(mut gunnery: Gunnery) {
    let now = gunnery.now();
    let due: Vec<Bomb> = gunnery.bombs.iter().filter(|bomb| now >= bomb.goes_off).cloned().collect();
    gunnery.bombs.retain(|bomb| now < bomb.goes_off);
    due.iter().for_each(|bomb| gunnery.detonate(bomb));
}
