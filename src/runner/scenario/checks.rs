//! The checks that a scenario's cars, goals and orders share.

use bevy::math::Vec2;
use toml::Spanned;

use crate::arena::Arena;
use crate::files::{FileError, Source, Whole};
use crate::rules::{Height, aircraft};
use crate::sim::Setup;

/// Of goals, and of points on a route.
pub(super) const LONGEST_LIST: usize = 200;

/// Where a key is, if it is there.
pub(super) fn given<T>(value: &Option<Spanned<T>>) -> Option<usize> {
    value.as_ref().map(|value| value.span().start)
}

/// Fails on the first key that is there and would do nothing: each comes with whether that is so, and why.
pub(super) fn refuse<'a>(
    source: &Source,
    keys: impl IntoIterator<Item = (Option<usize>, bool, &'a str)>,
) -> Result<(), FileError> {
    let idle = keys.into_iter().find_map(|(place, is_idle, why)| Some((place.filter(|_| is_idle)?, why)));
    idle.map_or(Ok(()), |(place, why)| Err(source.error_at(place, why)))
}

pub(super) fn open_point(
    source: &Source,
    point: &Spanned<Vec<f32>>,
    arena: &Arena,
) -> Result<Vec2, FileError> {
    let at = source.point(point)?;
    if arena.tiles.at(at).is_wall() {
        Err(source.error(point, "this point is in a wall, or outside the arena"))
    } else {
        Ok(at)
    }
}

pub(super) fn read_altitude(
    source: &Source,
    inches: Option<&Spanned<Whole>>,
    setup: &Setup,
) -> Result<Option<Height>, FileError> {
    let ceiling = aircraft::ceiling(setup.arena.size()).0 as u16;
    Ok(source.whole_within(inches, 0..=ceiling)?.map(|it| Height(it.into())))
}
