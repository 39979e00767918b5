//! How tense a moment of a match is, for the music, and how loud the crowd is about it.

use crate::rules::Seconds;
use crate::sim::{Event, Frame, PlayerId, Setup};

/// How long a blow is remembered.
const MEMORY: Seconds = Seconds(2.5);
/// Rivals are felt from this many inches away.
const NEAR: f32 = 16.0;

/// From 0 to 1, at the last of the frames `played`, for one player or for the one who is worst off.
pub(super) fn danger(setup: &Setup, played: &[Frame], whose: Option<PlayerId>) -> f32 {
    let Some(now) = played.last().filter(|it| it.verdict.is_none()) else { return 0.0 };
    let fighting = || setup.player_ids().filter(|&id| !now.is_out(id));
    let place = |id: PlayerId| now.pose(now.lead(id).id).at;
    let of = |id: PlayerId| {
        let rivals = fighting().filter(|&other| other != id && !setup.are_allies(id, other));
        let nearest = rivals.map(|other| place(other).distance(place(id))).fold(NEAR, f32::min);
        let hurt = now.car_of(id).map_or(0.5, |car| 1.0 - now.vitality(setup, car).share);
        0.22 + 0.3 * (1.0 - nearest / NEAR) + 0.5 * hurt
    };
    let worst = whose.map_or_else(|| fighting().map(of).fold(0.0, f32::max), of);
    (worst + 0.35 * uproar(played, now.end())).min(1.0)
}

/// From 0 to 1.
pub(super) fn uproar(played: &[Frame], now: Seconds) -> f32 {
    let cheer = |event: &Event| match *event {
        Event::KnockedOut { .. } => 1.0,
        Event::Tumbled { .. } | Event::TookGate { .. } => 0.45,
        Event::Collided { roll, .. } => 0.15 + 0.02 * roll.0 as f32,
        Event::Crashed { .. } => 0.25,
        _ => event.shot().and_then(|shot| shot.1).map_or(0.0, |damage| 0.1 + 0.02 * damage.0 as f32),
    };
    let recent = played.iter().rev().map(|frame| (frame, 1.0 - (now - frame.end()).0.max(0.0) / MEMORY.0));
    let sum: f32 = recent
        .take_while(|it| it.1 > 0.0)
        .map(|(frame, fresh)| fresh * frame.events.iter().map(cheer).sum::<f32>())
        .sum();
    sum.min(1.0)
}
