//! When the tactician uses its powers.

use bevy::math::Vec2;

use super::on_foot::{PERIL, danger};
use super::shooting::settling_for;
use crate::arena::Footprint;
use crate::character::Ability;
use crate::rules::aircraft::{LOWEST, TORNADO_TOP};
use crate::rules::attack::Beam;
use crate::rules::on_foot::PERSON_HALF;
use crate::rules::{Degrees, Endurance, Face, Points};
use crate::sim::{Body, Casting, Command, CounterKind, PlayerId, Snapshot, Square, Stance};

/// A power takes the action from the guns, so the weaker ones wait for this phase of a turn.
const LATE_IN_THE_TURN: u32 = 4;
/// In inches.
const NEAR: f32 = 9.0;
const ESCAPE: f32 = 2.8;
const SINGEING: f32 = 1.5;
/// With less, a power for getting about would lapse too soon.
const WORTH_FLYING: Endurance = Endurance(10);
/// Armor this thin will not stop the next volley.
const THIN: Points = Points(8);

/// In order of rank, since the first that can be made spends the action.
pub(super) fn commands(seen: &Snapshot, player: PlayerId, target: Option<PlayerId>) -> Vec<Command> {
    let (Some(aura), Some(rival)) = (seen.aura(player), target) else { return Vec::new() };
    let (driver, at) = (seen.person(player.driver()), seen.pose(rival).at);
    let (own, theirs) = (driver.whereabouts.car().map(|car| seen.car(car)), seen.car_of(rival));
    let (mine, walker) = (seen.pose_of(driver.id), driver.on_foot());
    let (is_late, is_near) = (seen.tick().phase() >= LATE_IN_THE_TURN, mine.at.distance(at) < NEAR);
    let is_in_peril = match walker {
        Some(walker) => !walker.is_aloft() && danger(seen, player, mine.at) > PERIL,
        None => own.is_some_and(|own| own.gait.stance() >= Stance::Rolling),
    };
    let is_open = match walker {
        Some(_) => theirs.is_some_and(|it| seen.is_manned(it.id)) && mine.at.distance(at) < 2.0 * NEAR,
        None => {
            is_near
                && own
                    .is_some_and(|own| own.hull.armor[own.hull.exposed(Face::arc_of(mine.local(at)))] <= THIN)
        }
    };
    let is_short_of_grip =
        theirs.is_some_and(|it| seen.controls(it.id).spare_grip().0 <= 2 && !it.motion.speed.is_zero());
    let is_within_a_tornado_s_reach =
        theirs.is_some_and(|it| (LOWEST..=TORNADO_TOP).contains(&it.place.height()));
    let mut traps =
        seen.counters().iter().filter(|it| matches!(it.kind, CounterKind::Mines | CounterKind::Spikes));
    let is_mined =
        traps.any(|trap| trap.from != Some(player) && trap.pose.at.distance(mine.at.midpoint(at)) < 2.0);
    let has_tornado = seen.tornadoes().iter().any(|tornado| tornado.id.owner == player);
    let their_beam = theirs
        .iter()
        .flat_map(|it| &seen.setup.vehicle(it.id).weapons)
        .find_map(|weapon| weapon.traits.warhead.beam);
    let is_in_their_sights = theirs.is_some_and(|it| it.place.pose.bearing(mine.at).abs().0 < 30.0)
        && mine.at.distance(at) < 2.0 * NEAR;

    let after_a_phase = |id: PlayerId| {
        seen.pose(id).point(
            Vec2::X * seen.fighter(id).car().map_or(0.0, |car| seen.car(car).motion.speed.as_mph() / 50.0),
        )
    };
    let is_clear_of_the_flames = after_a_phase(player).distance(after_a_phase(rival)) > SINGEING;

    let spots = (0..8).map(|spoke| mine.at + Degrees(45.0 * spoke as f32).direction() * ESCAPE);
    let spots = spots.filter(|&spot| seen.setup.arena.has_room_for(Footprint::upright(spot, PERSON_HALF)));
    let haven = spots.min_by(|a, b| danger(seen, player, *a).total_cmp(&danger(seen, player, *b)));
    let offer = |power: Ability| {
        let mut target = seen.fighter(rival);
        let (strength, least) = match power {
            Ability::Desolidification if is_in_peril => (1, 0.2),
            Ability::Teleport
                if (is_in_peril && walker.is_some()) || own.is_some_and(|own| own.fire.burning) =>
            {
                target = Body::Ground(Square::holding(haven?));
                (1, 0.2)
            }
            Ability::Flight if aura.endurance >= WORTH_FLYING => (1, 0.4),
            Ability::SuperRunning if is_near && aura.endurance >= WORTH_FLYING => (1, 0.4),
            Ability::ForceField if is_open => {
                ((aura.endurance.0 / if walker.is_some() { 8 } else { 4 }).clamp(1, 6) as u8, 0.5)
            }
            Ability::Lightning => (1, if is_late { 0.27 } else { 0.55 }),
            Ability::Fireball if is_late && is_clear_of_the_flames => (1, 0.4),
            Ability::EnergyBlast if is_late => (1, 0.4),
            Ability::Tornado
                if is_late
                    && !has_tornado
                    && (is_short_of_grip
                        || is_mined
                        || is_within_a_tornado_s_reach
                        || matches!(target, Body::Person(_))) =>
            {
                (1, 0.4)
            }
            Ability::SmokeCloud if is_late && is_in_their_sights => {
                (1 + u8::from(their_beam == Some(Beam::Infrared)), 0.4)
            }
            _ => return None,
        };
        Some(Command::Cast {
            casting: Casting { power, target: Some(target.into()), strength },
            least: Some(settling_for(seen, least)),
        })
    };
    let upkeep = [
        (aura.is_desolid && !is_in_peril).then_some(Command::Lapse(Ability::Desolidification)),
        (aura.force_field.any() && mine.at.distance(at) > 2.0 * NEAR)
            .then_some(Command::Lapse(Ability::ForceField)),
        (aura.steps > 0 && !is_near).then_some(Command::Lapse(Ability::SuperRunning)),
        has_tornado.then_some(Command::Herd(seen.fighter(rival))),
    ];
    upkeep.into_iter().flatten().chain(seen.setup.character(player).powers().filter_map(offer)).collect()
}
