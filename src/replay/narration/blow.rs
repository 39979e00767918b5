//! The blow that finished a car or its driver.

use super::{body_name, name, spot_name};
use crate::character::mutation::Act;
use crate::files::in_words;
use crate::rules::Points;
use crate::sim::{Body, CarId, Deed, Event, Frame, Play, Setup, Trouble};

/// The last thing that hurt `loser`, and that as the start of a sentence.
pub(super) fn last_blow<'a>(setup: &Setup, frames: &'a [Frame], loser: CarId) -> Option<(&'a Event, String)> {
    let is_on_foot = frames.last().is_some_and(|last| last.car(loser).walker().is_some());
    let (victim, own) = (name(setup, loser), Body::Car(loser));
    let ends_in_flames = frames.last().is_some_and(|last| {
        last.beat().ends_turn()
            && setup.rubber.is_none()
            && last.car(loser).condition.burning
            && !last.events.contains(&Event::Befell { car: loser, trouble: Trouble::Exploded })
    });
    let as_a_blow = |event: &Event| match *event {
        _ if is_on_foot => blow_on_foot(setup, event, loser),
        Event::Wielded { car, name: ref gear, target, damage: Some(Points(1..)), .. } if target == own => {
            Some(format!("{}'s {} tore into {victim} and", name(setup, car), in_words(gear)))
        }
        Event::Fired { car, weapon, target, spot, damage: Some(Points(1..)), .. } if target == own => {
            let gun = &setup.vehicle(car).parts[weapon.0].name;
            Some(format!("{}'s {gun} tore into {victim}'s {} and", name(setup, car), spot_name(spot)))
        }
        Event::Collided { car, with, kind, speed, roll: Points(1..), .. } if car == loser || with == own => {
            Some(match car == loser {
                true => format!("{victim}'s {kind} with {} at {speed}", body_name(setup, with)),
                false => format!("{} rammed {victim} in a {kind} at {speed} and", name(setup, car)),
            })
        }
        Event::Befell { car, trouble: Trouble::Exploded } if car == loser => {
            Some(format!("{victim} burned and blew up, which"))
        }
        Event::Tripped { car, kind, highest, die, .. } if car == loser && die <= highest => {
            Some(format!("{victim} drove into {kind}, which"))
        }
        Event::Damaged { car, lost: Points(1), .. } if car == loser && ends_in_flames => {
            Some(format!("The fire in {victim}"))
        }
        Event::Hurled { car, power, target, damage: Some(_), .. } if target == own => {
            Some(format!("{}'s {power} struck {victim} and", name(setup, car)))
        }
        Event::Befell { car, trouble: Trouble::Engulfed } if car == loser => {
            Some(format!("A fireball under {victim}"))
        }
        Event::Played { car, play: Play::Shot { target, hit_dice: 1.., .. } } if target == loser => {
            Some(format!("{}'s gun tore into {victim} and", name(setup, car)))
        }
        Event::Reacted { car, name: ref mutation, act: Act::Sear, on } if on == loser => {
            Some(format!("{}'s {} ate into {victim} and", name(setup, car), mutation.to_lowercase()))
        }
        Event::Overcharged { car, score: Some(_), .. } if car == loser => {
            Some(format!("The strain of overcharging felled {victim} and"))
        }
        Event::Tumbled { car, .. } if car == loser => Some(format!("{victim} rolled over, which")),
        _ => None,
    };
    frames.iter().flat_map(|frame| &frame.events).rev().find_map(|event| Some((event, as_a_blow(event)?)))
}

fn blow_on_foot(setup: &Setup, event: &Event, loser: CarId) -> Option<String> {
    let (victim, own, doer) = (name(setup, loser), Body::Person(loser), name(setup, event.car()));
    match *event {
        _ if matches!(event.shot(), Some((target, Some(_))) if target == own) => {
            Some(format!("{doer} hit {victim} in the open, which"))
        }
        Event::Collided { with, speed, .. } if with == own => {
            Some(format!("{doer} ran {victim} down at {speed} and"))
        }
        Event::Burst { .. } => Some(format!("A blast caught {victim} in the open and")),
        Event::Befell { car, trouble: Trouble::Engulfed } if car == loser => {
            Some(format!("A fireball caught {victim} and"))
        }
        Event::Did { car, deed: deed @ (Deed::BailsOut | Deed::Falls | Deed::CarriedOff), .. }
            if car == loser =>
        {
            let what = match deed {
                Deed::BailsOut => "A jump from the car hurt",
                Deed::Falls => "A fall hurt",
                _ => "A tornado carried off",
            };
            Some(format!("{what} {victim} and"))
        }
        _ => None,
    }
}
