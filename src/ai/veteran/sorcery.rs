//! When the veteran uses its powers.

use crate::character::Ability;
use crate::rules::attack::Beam;
use crate::rules::{Chance, Face, Points};
use crate::sim::{Body, CarId, Casting, Command, CounterKind, Snapshot, Stance};

/// A power takes the action from the guns, so the weaker ones wait for this phase of a turn.
const LATE_IN_THE_TURN: u32 = 4;
/// In inches.
const NEAR: f32 = 9.0;
/// Armor this thin will not stop the next volley.
const THIN: Points = Points(8);

/// In order of rank, since the first that can be made spends the action.
pub(super) fn offers(seen: &Snapshot, car: CarId, target: Option<CarId>) -> Vec<Command> {
    let (Some(aura), Some(rival)) = (seen.aura(car), target) else { return Vec::new() };
    let (own, theirs) = (seen.car(car), seen.car(rival));
    let (mine, at) = (own.place.pose, theirs.place.pose.at);
    let (is_late, is_near) = (seen.tick().phase() >= LATE_IN_THE_TURN, mine.at.distance(at) < NEAR);
    let is_tumbling = own.gait.stance() >= Stance::Rolling;
    let is_open = is_near && own.hull.armor[own.hull.exposed(Face::arc_of(mine.local(at)))] <= THIN;
    let is_short_of_grip = seen.controls(rival).spare_grip().0 <= 2 && !theirs.motion.speed.is_zero();
    let mut traps =
        seen.counters().iter().filter(|it| matches!(it.kind, CounterKind::Mines | CounterKind::Spikes));
    let is_mined =
        traps.any(|trap| trap.from != Some(car) && trap.pose.at.distance(mine.at.midpoint(at)) < 2.0);
    let has_tornado = seen.tornadoes().iter().any(|tornado| tornado.id.owner == car);
    let their_beam = seen.setup.vehicle(rival).weapons.iter().find_map(|weapon| weapon.traits.warhead.beam);
    let is_in_their_sights =
        theirs.place.pose.bearing(mine.at).abs().0 < 30.0 && mine.at.distance(at) < 2.0 * NEAR;

    let offer = |power: Ability| {
        let (strength, least) = match power {
            Ability::Desolidification if is_tumbling => (1, 0.2),
            Ability::ForceField if is_open => ((aura.endurance.0 / 4).clamp(1, 6) as u8, 0.5),
            Ability::Lightning => (1, if is_late { 0.27 } else { 0.55 }),
            Ability::Fireball | Ability::EnergyBlast if is_late => (1, 0.4),
            Ability::Tornado if is_late && !has_tornado && (is_short_of_grip || is_mined) => (1, 0.4),
            Ability::SmokeCloud if is_late && is_in_their_sights => {
                (1 + u8::from(their_beam == Some(Beam::Infrared)), 0.4)
            }
            _ => return None,
        };
        Some(Command::Cast {
            casting: Casting { power, target: Some(rival.into()), strength },
            least: Some(Chance(least)),
        })
    };
    let upkeep = [
        (aura.is_desolid && !is_tumbling).then_some(Command::Lapse(Ability::Desolidification)),
        (aura.force_field.any() && mine.at.distance(at) > 2.0 * NEAR)
            .then_some(Command::Lapse(Ability::ForceField)),
        has_tornado.then_some(Command::Herd(Body::Car(rival))),
    ];
    upkeep
        .into_iter()
        .flatten()
        .chain(seen.setup.cars[car.index()].character.powers().filter_map(offer))
        .collect()
}
