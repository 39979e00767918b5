//! Whether an entry may start, how fast, and the room that it needs.

use bevy::math::Vec2;

use crate::arena::{Arena, Footprint};
use crate::garage::Vehicle;
use crate::rules::aircraft::{self, LIGHT_BOMB};
use crate::rules::on_foot::PERSON_HALF;
use crate::rules::{Class, Pose, Speed};
use crate::sim::{Entry, Placement};

/// The built-in one that planes get unless another is named.
pub(crate) const OPEN_ARENA: &str = "big-sky";
/// How far a long vehicle may be moved from its start, in inches.
const FARTHEST_SHIFT: i32 = 8;

/// Duels start rolling.
pub(crate) const STARTING_SPEED: Speed = Speed::mph(30);
/// And a plane so far above its stall speed.
const FLYING_START: Speed = Speed::mph(40);

/// AIR-04.
pub(super) fn starting_speed(vehicle: &Vehicle) -> Speed {
    vehicle.drive.stall.map_or(STARTING_SPEED, |it| it + FLYING_START).min(vehicle.top_speed)
}

/// AIR-03, AIR-16.
pub(crate) fn needs_an_open_map(vehicle: &Vehicle) -> bool {
    vehicle.build.class == Class::Plane
        || vehicle.weapons.iter().any(|it| it.is_a_bomb() && it.damage.dice > LIGHT_BOMB.dice)
}

/// Why an aircraft cannot enter, if it cannot (AIR-04).
pub(crate) fn why_barred(vehicle: &Vehicle, arena: &Arena, is_a_knockout: bool) -> Option<String> {
    if vehicle.build.class.is_an_aircraft() && !is_a_knockout {
        return Some(format!("{} is an aircraft, and those neither race nor run gates", vehicle.name));
    }
    (needs_an_open_map(vehicle) && !aircraft::is_open(arena.size())).then(|| {
        format!(
            "{} needs an open map, of at least 150\" by 100\" like `{OPEN_ARENA}`, and {} is smaller",
            vehicle.name, arena.name
        )
    })
}

pub(super) fn footprints(vehicle: &Vehicle, start: Pose) -> Vec<Footprint> {
    match vehicle.is_none() {
        true => vec![Footprint::upright(start.at, PERSON_HALF)],
        false => Placement::new(vehicle.build, start).footprints().collect(),
    }
}

pub(super) fn overlap(some: &[Footprint], others: &[Footprint]) -> bool {
    some.iter().any(|one| others.iter().any(|&other| one.overlaps(other)))
}

/// Starts are made for cars, so anything longer moves to the nearest place where it fits: on a grid, only backward.
/// The error is the index of an entry for which there is none.
pub(super) fn make_room(arena: &Arena, entries: &mut [Entry], is_race: bool) -> Result<(), usize> {
    for index in 0..entries.len() {
        let (vehicle, start) = (entries[index].vehicle.clone(), entries[index].start);
        let others = entries.iter().enumerate().filter(|(other, _)| *other != index);
        let taken: Vec<Footprint> =
            others.flat_map(|(_, entry)| footprints(&entry.vehicle, entry.start)).collect();
        let ahead = -2 * FARTHEST_SHIFT..=if is_race { 0 } else { 2 * FARTHEST_SHIFT };
        let mut shifts: Vec<Vec2> =
            ahead.flat_map(|x| (-4..=4).map(move |y| Vec2::new(x as f32, y as f32) / 2.0)).collect();
        shifts.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let fits = |pose: &Pose| {
            let own = footprints(&vehicle, *pose);
            !arena.tiles.along(start.at, pose.at).any(|tile| tile.is_wall())
                && own.iter().all(|&it| arena.has_room_for(it))
                && !overlap(&own, &taken)
        };
        if vehicle.build.class.is_oversized() || !vehicle.build.class.has_wheels() {
            entries[index].start =
                shifts.into_iter().map(|by| Pose { at: start.point(by), ..start }).find(fits).ok_or(index)?;
        }
    }
    Ok(())
}
