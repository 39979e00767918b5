//! The two things that a driver does with their own life in mind: overcharging, and giving up.

use super::learned::Judgment;
use super::map::Map;
use crate::character::mutation::overcharge::{self, Boost};
use crate::rules::{Chance, Face};
use crate::sim::{Command, PlayerId, Snapshot, VehicleId};

/// With no better a chance than this, the fight is not worth dying for.
const HOPELESS: Chance = Chance(0.1);
/// No rival that is farther off, in inches, could have been shot at instead.
const OUT_OF_RANGE: f32 = 20.0;
const LONG_ODDS: Chance = Chance(0.2);

/// Whether its car is stranded, open or on fire, and all but sure to lose. A mission is fought to the end.
pub(super) fn concedes(seen: &Snapshot, map: &Map, player: PlayerId, car: VehicleId) -> bool {
    let (own, design) = (seen.car(car), seen.setup.vehicle(car));
    let is_open = |face: Face| design.armor[face].any() && !own.hull.armor[face].any();
    seen.setup.mission.is_none()
        && seen.setup.laps.is_none()
        && !seen.setup.on_foot
        && own.motion.speed.is_zero()
        && !own.hull.can_drive(design, &own.arsenal)
        && (own.fire.burning || Face::SIDES.into_iter().any(is_open))
        && Judgment::of(seen, map, player).is_some_and(|it| it.chance_of_winning() < HOPELESS)
}

/// Until it has worked once, with an action that it has no other use for, if that gains something and no roll could knock it out.
pub(super) fn overcharge(seen: &Snapshot, player: PlayerId) -> Option<Command> {
    let (character, at) = (seen.setup.character(player), seen.pose(player).at);
    character.gifts().next()?;
    let (toll, driver) = (seen.toll(player), seen.person(player.driver()));
    let has_a_moment = seen.gates().is_some_and(|it| it.is_the_first())
        || seen.rivals(player).all(|it| seen.pose(it).at.distance(at) > OUT_OF_RANGE);
    if !has_a_moment || toll.strain > 0 || !driver.can_act(seen.tick()) || seen.setup.laps.is_some() {
        return None;
    }
    character.gifts().find_map(|gift| {
        let mutation = character.mutation(gift).filter(|it| !it.drawback)?;
        let (score, attribute) =
            (toll.usual_score(character, gift)?, toll.attributes(character)[mutation.sphere.attribute()]);
        let terms = Boost::Slight.terms(score);
        let is_safe =
            terms.hit_points.highest() < toll.hit_points(character) && terms.attribute.highest() < attribute;
        let gains = mutation.gains_by_overcharging(score, terms.score.highest());
        (is_safe && gains && overcharge::chance(attribute) >= LONG_ODDS)
            .then_some(Command::Overcharge { gift, boost: Boost::Slight })
    })
}
