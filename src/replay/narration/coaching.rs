//! What the coach says of a stretch of driving, and of a defeat.

use super::blow::last_blow;
use super::spot_name;
use crate::rules::Speed;
use crate::rules::{Degrees, Way};
use crate::sim::{Body, Event, Frame, PlayerId, Setup, Trouble};

/// Such as "sped up to 50 mph, turned 45° left and fired". The first of the `frames` is the one before.
pub(crate) fn driving_in_brief(frames: &[Frame], player: PlayerId) -> String {
    let own = || frames[1..].iter().flat_map(|frame| frame.events_of(player));
    let from = frames[0].car_of(player).map_or(Speed::ZERO, |car| frames[0].car(car).speed);
    let mut chosen =
        own().filter_map(|event| if let Event::SpeedChanged { to, .. } = event { Some(*to) } else { None });
    let pedals = match chosen.next_back().unwrap_or(from) {
        to if to.is_reverse() => format!("backed away at {}", to.abs()),
        to if to.is_zero() && to != from => "stopped".to_owned(),
        to if to == from => format!("held {to}"),
        to if to > from => format!("sped up to {to}"),
        to => format!("slowed to {to}"),
    };
    let turns = own().filter_map(|event| {
        if let Event::Maneuvered { maneuver, .. } = event { Some(maneuver.turn()) } else { None }
    });
    let wheel = match turns.fold(Degrees::ZERO, |all, turn| all + turn).rounded() {
        Degrees::ZERO => "went straight on".to_owned(),
        turn => format!("turned {} {}", turn.abs(), Way::of(turn.0)),
    };
    let has_fired = own().any(|event| event.weapon().is_some() || event.shot().is_some());
    let has_rammed = own().any(|event| matches!(event, Event::Collided { with: Body::Car(_), .. }));
    let ram = if has_rammed { "rammed, " } else { "" };
    if has_fired { format!("{ram}{pedals}, {wheel} and fired") } else { format!("{ram}{pedals} and {wheel}") }
}

/// What finished a car that lost, in words that like defeats share.
pub(crate) fn undoing(setup: &Setup, frames: &[Frame], loser: PlayerId) -> String {
    if frames.last().is_none_or(|last| !last.is_out(loser)) {
        return "losing on points".to_owned();
    }
    match last_blow(setup, frames, loser).map(|(event, _)| event) {
        Some(Event::Fired { spot, .. } | Event::Wielded { spot, .. }) => {
            format!("shots into the {}", spot_name(*spot))
        }
        Some(Event::Collided { with, .. }) => {
            if with.who().is_some() { "rams" } else { "crashes" }.to_owned()
        }
        Some(Event::Tripped { kind, .. }) => kind.to_string(),
        Some(Event::Tumbled { .. }) => "rolling over".to_owned(),
        Some(Event::Befell { trouble: Trouble::Flooded | Trouble::OutOfFuel | Trouble::Seized, .. }) => {
            "a dead engine".to_owned()
        }
        Some(Event::Burst { .. }) => "blasts".to_owned(),
        Some(Event::Befell { .. } | Event::Damaged { .. }) => "fire".to_owned(),
        _ => "wear".to_owned(),
    }
}
