//! How high the tactician flies, and when it drops a bomb. The search does the rest, as for a car.

use bevy::math::Vec2;

use super::Tactician;
use crate::character::Ability;
use crate::garage::{Perk, Weapon};
use crate::rules::aircraft::{self, ABOVE_WALLS, HOVERS_UP_TO, TORNADO_TOP};
use crate::rules::chart::{self, PHASES};
use crate::rules::{Class, Height, Speed};
use crate::sim::{CarState, Controls, PlayerId, Snapshot, Steering, Task, VehicleId};

/// A plane's against the ground, which leaves room for a drop from the Crash Table.
const STRAFING: Height = Height(3);
/// Two who each want to be the higher would otherwise end at the ceiling.
const HIGHEST: Height = Height(6);
/// In inches from the ring where it is to land.
const FINAL_APPROACH: f32 = 2.0;

impl Tactician {
    /// After the search has chosen a speed.
    pub(super) fn choose_an_altitude(&mut self, seen: &Snapshot, car: VehicleId, target: Option<PlayerId>) {
        let controls = seen.controls(car);
        self.pilot.air.height =
            Some(fighting_altitude(seen, (self.pilot.player(), car), target, self.personality.is_seasoned));
        if let Some(&Task::Reach { zone, altitude: Some(height), .. }) = seen.task(self.pilot.player())
            && (!height.is_zero() || controls.pose.at.distance(zone.at) < zone.radius + FINAL_APPROACH)
        {
            self.pilot.air.height = Some(height);
        }
        if !controls.can_climb && controls.build.class == Class::Helicopter {
            self.pilot.wanted_speed = self.pilot.wanted_speed.min(HOVERS_UP_TO);
        }
    }
}

pub(super) fn fighting_altitude(
    seen: &Snapshot,
    (player, car): (PlayerId, VehicleId),
    target: Option<PlayerId>,
    is_seasoned: bool,
) -> Height {
    let (controls, design) = (seen.controls(car), seen.setup.vehicle(car));
    let rival = target.and_then(|it| seen.fighter(it).car()).map(|it| seen.car(it));
    let theirs = rival.map_or(Height::ZERO, |it| it.place.height());
    let has_a_tornado = |id| seen.setup.character(id).powers().any(|it| it == Ability::Tornado);
    let wanted = match design.build.class {
        _ if is_seasoned && seen.rivals(player).any(has_a_tornado) && controls.highest > TORNADO_TOP => {
            TORNADO_TOP + Height(1)
        }
        // From above, its shots are easier than the rival's.
        _ if !theirs.is_zero() => {
            let looks_down = !design.turret || design.has(Perk::BellyTurret);
            let makes_way = Some(player) > target;
            let may_meet = rival.is_some_and(|it| may_meet(&controls, it));
            match (controls.height - theirs).0 {
                _ if is_seasoned && looks_down && theirs < HIGHEST => theirs + Height(1),
                0 if may_meet && makes_way => theirs + Height(if theirs < HIGHEST { 1 } else { -1 }),
                -1 if may_meet => controls.height,
                0..=2 => controls.height,
                _ => theirs,
            }
        }
        Class::Plane => STRAFING,
        _ => ABOVE_WALLS,
    };
    wanted.max(ABOVE_WALLS).min(controls.highest)
}

/// Whether the two are closing so fast that on one level they could collide before either can climb.
fn may_meet(own: &Controls, rival: &CarState) -> bool {
    let gap = rival.place.pose.at - own.pose.at;
    let closing = own.pose.heading.direction() * own.speed.inches_a_second()
        - rival.place.pose.heading.direction() * rival.motion.speed.inches_a_second();
    gap.length() < 1.0 + 1.5 * closing.dot(gap.normalize_or_zero())
}

/// What a plane keeps in hand, to climb or to take a knock.
pub(super) fn least_airspeed(controls: &Controls) -> Speed {
    controls.stall.map_or(Speed::ZERO, |it| it + Speed::mph(10))
}

/// Whether a bomb that is dropped after this phase's move would catch a rival who holds its course.
pub(super) fn is_lined_up(own: &CarState, controls: &Controls, bomb: &Weapon, rival: &CarState) -> bool {
    let way = (controls.pose.heading + controls.slip).direction();
    let ahead = chart::distance(controls.speed, controls.beat).inches()
        + aircraft::bomb_throw(controls.height, controls.speed);
    let seconds = (aircraft::bomb_fall(controls.height) + 1) as f32 / PHASES as f32;
    let theirs = rival.place.pose.point(Vec2::X * rival.motion.speed.as_mph() / 10.0 * seconds);
    let reach = bomb.burst_radius().unwrap_or_default() / 2.0;
    rival.place.height().is_zero() && (own.place.pose.at + way * ahead).distance(theirs) < reach
}
