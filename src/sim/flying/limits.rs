//! What keeps an aircraft in the fight: the map's edge, and the need for a weapon (AIR-04, AIR-18).

use crate::rules::chart::PHASES;
use crate::rules::{Class, Degrees, Pose, aircraft};
use crate::sim::damage::Damage;
use crate::sim::driving::placement::Altitude;
use crate::sim::{Knockout, Trouble};

const AWAY_PHASES: u8 = 2 * PHASES as u8;

/// A plane that crosses the outer wall is out of play for a while, and comes back the other way.
pub(crate) fn turn_planes_back(mut damage: Damage) {
    let airspace = damage.stage.arena.airspace();
    for id in damage.aircraft() {
        let (pose, is_a_plane) = (damage.places[id].pose, damage.places[id].build.class == Class::Plane);
        match damage.places[id].altitude {
            Altitude::Flying(height) if is_a_plane && !airspace.contains(pose.at) => {
                damage.places[id].altitude = Altitude::Away { height, phases: AWAY_PHASES };
                damage.log.befall(id, Trouble::LeftTheMap);
            }
            Altitude::Away { height, phases: phases @ 2.. } => {
                damage.places[id].altitude = Altitude::Away { height, phases: phases - 1 };
            }
            Altitude::Away { height, .. } => {
                let at = pose.at.clamp(airspace.min, airspace.max);
                damage.places[id].pose = Pose::new(at, pose.heading + Degrees::HALF_TURN);
                damage
                    .gaits
                    .of_mut(id)
                    .slide
                    .course_mut()
                    .into_iter()
                    .for_each(|it| *it += Degrees::HALF_TURN);
                damage.settle_at(id, height);
            }
            _ => {}
        }
    }
}

/// As a turn ends. With nobody to fight, there is nobody to surrender to.
pub(crate) fn accept_surrenders(mut damage: Damage) {
    for id in damage.aircraft() {
        let is_unarmed = damage.arsenals[id].usable(damage.design(id), &damage.hulls[id]).next().is_none();
        let is_hiding = is_unarmed && damage.is_in_flight(id) && damage.stage.sides().nth(1).is_some();
        let turns = if is_hiding { damage.motions[id].turns_unarmed.saturating_add(1) } else { 0 };
        damage.motions[id].turns_unarmed = turns;
        if let Some(player) = damage.crews.controller(id).filter(|_| turns >= aircraft::TURNS_UNARMED) {
            let knockout = damage.records[player].knock_out(player, Knockout::Unarmed);
            damage.log.0.extend(knockout);
        }
    }
}
