//! What a car can fire in one go, as the estimates of damage count it.

use crate::character::Ability;
use crate::garage::{CounterKind, Weapon};
use crate::rules::Mount;

/// In points of damage.
pub(super) const USUAL_TRAP: f32 = 7.0;
const TRAP_TO_HIT: i32 = 7;
const TRAP_REACH: f32 = 5.0;

pub(super) struct Volley {
    pub mount: Mount,
    /// The to-hit number, after the computer.
    pub to_hit: i32,
    pub damage: f32,
    /// In inches.
    pub reach: f32,
    /// Whether range and speed count against it.
    pub is_guided: bool,
    pub is_a_trap: bool,
    /// A bomb's, in inches from where it lands.
    pub blast: Option<f32>,
    /// The to-hit number at something in the air, and whether no shot is too steep for it.
    pub to_hit_aloft: i32,
    pub swivels: bool,
}

impl Volley {
    /// A rival's weapon power, which covers every direction.
    pub(super) fn of_power(power: Ability) -> Option<Self> {
        let (to_hit, damage) = match power {
            Ability::Fireball => (4, 5.0),
            Ability::Lightning => (6, 10.0),
            Ability::EnergyBlast => (7, 5.0),
            _ => return None,
        };
        Some(Self {
            mount: Mount::Turret,
            to_hit,
            damage,
            reach: 20.0,
            is_guided: false,
            is_a_trap: false,
            blast: None,
            to_hit_aloft: to_hit,
            swivels: true,
        })
    }

    /// A trap counts as a short gun, so that the tactician lets a rival onto its tail.
    pub(super) fn of(weapon: &Weapon, count: usize, computer: i32, has_a_universal_mount: bool) -> Self {
        let is_a_trap = weapon.is_dropper()
            && weapon.traits.payload.is_some_and(|payload| {
                matches!(payload.kind, CounterKind::Mines | CounterKind::FlamingOil | CounterKind::Spikes)
            });
        let trap = if is_a_trap { USUAL_TRAP } else { 0.0 };
        let heat = weapon.traits.warhead.heat.map_or(0, |heat| heat.0) as f32;
        let to_hit = if weapon.is_dropper() {
            TRAP_TO_HIT
        } else {
            weapon.to_hit - computer.max(weapon.traits.computer)
        };
        Self {
            mount: weapon.mount,
            to_hit,
            damage: (weapon.typical_damage() + heat + trap) * count as f32,
            reach: if weapon.is_dropper() {
                TRAP_REACH
            } else {
                weapon.traits.reach.unwrap_or(f32::INFINITY)
            },
            is_guided: weapon.is_guided(),
            is_a_trap,
            blast: weapon.burst_radius().filter(|_| weapon.is_a_bomb()).map(|it| it / 2.0),
            to_hit_aloft: to_hit + weapon.traits.to_hit_aloft.map_or(0, |it| it - weapon.to_hit),
            swivels: weapon.traits.to_hit_aloft.is_some()
                || (has_a_universal_mount && weapon.mount == Mount::Turret),
        }
    }
}
