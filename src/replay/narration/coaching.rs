//! What the coach says of a stretch of driving, and of a defeat.

use super::spot_name;
use crate::rules::{Degrees, Points, Way};
use crate::sim::{Body, CarId, Event, Frame, Trouble};

/// Such as "sped up to 50 mph, turned 45° left and did not fire". The first of the `frames` is the one before.
pub(crate) fn driving_in_brief(frames: &[Frame], car: CarId) -> String {
    let own = || frames[1..].iter().flat_map(|frame| &frame.events).filter(|event| event.car() == car);
    let from = frames[0].car(car).speed;
    let mut chosen =
        own().filter_map(|event| if let Event::SpeedChanged { to, .. } = event { Some(*to) } else { None });
    let pedals = match chosen.next_back().unwrap_or(from) {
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
    format!("{pedals}, {wheel} and {}", if has_fired { "fired" } else { "did not fire" })
}

/// What finished a car that lost, in words that like defeats share.
pub(crate) fn undoing(frames: &[Frame], loser: CarId) -> String {
    let Some(last) = frames.last().map(|last| last.car(loser)).filter(|car| car.out.is_some()) else {
        return "losing on points".to_owned();
    };
    let blow = frames.iter().flat_map(|frame| &frame.events).rev().find_map(|event| match *event {
        Event::Befell { car, trouble: Trouble::Exploded } if car == loser => Some("fire".to_owned()),
        Event::Fired { target, spot, damage: Some(Points(1..)), .. } if target == Body::Car(loser) => {
            Some(format!("shots into the {}", spot_name(spot)))
        }
        Event::Collided { car, with, roll: Points(1..), .. } if car == loser || with == Body::Car(loser) => {
            Some(if with.entry().is_some() { "rams" } else { "crashes" }.to_owned())
        }
        Event::Tripped { car, kind, highest, die, .. } if car == loser && die <= highest => {
            Some(kind.to_string())
        }
        Event::Tumbled { car, .. } if car == loser => Some("rolling over".to_owned()),
        _ => None,
    });
    blow.unwrap_or_else(|| if last.condition.burning { "fire" } else { "wear" }.to_owned())
}
