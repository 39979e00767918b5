//! The blow that finished a car or its driver.

use super::name_of;
use super::{body_name, name, spot_name};
use crate::character::mutation::Act;
use crate::files::in_words;
use crate::garage::PartKind;
use crate::rules::Points;
use crate::rules::collision::Kind;
use crate::sim::{
    Body, Cast, Deed, Event, Frame, Item, Knockout, PersonFrame, PersonId, Play, PlayerId, Setup, Trouble,
    VehicleId, Who,
};

/// What did the damage that put `loser` out, and that as the start of a sentence.
pub(super) fn last_blow<'a>(
    setup: &Setup,
    frames: &'a [Frame],
    loser: PlayerId,
) -> Option<(&'a Event, String)> {
    let (knockout, victim) = (frames.last()?.record(loser).out, name(setup, loser));
    let (frame, index) = frames.iter().rev().find_map(|frame| {
        let is_decisive =
            |event: &Event| frame.player_of(event.who()) == Some(loser) && decides(setup, knockout, event);
        Some((frame, frame.events.iter().rposition(is_decisive)?))
    })?;
    let (events, setup) = (&frame.events[..=index], &frame.cast(setup));
    // What the blow fell on: someone on foot, or a car with whoever was in it.
    let own = match events[index].who() {
        Who::Car(car) => Body::Car(car),
        Who::Person(id) => frame.person(id).body(),
        Who::Player(_) => frame.person(loser.driver()).body(),
    };
    let is_own = |car: VehicleId| Body::Car(car) == own;
    let has_tripped = events.iter().any(|it| matches!(*it, Event::Tripped { car, .. } if is_own(car)));
    let as_a_blow = |event: &Event| match *event {
        _ if let Body::Person(id) = own => blow_on_foot(setup, event, id),
        Event::Wielded { name: ref gear, target, damage: Some(Points(1..)), .. } if target == own => {
            Some(format!("{}'s {} tore into {victim} and", name_of(setup, event.who()), in_words(gear)))
        }
        Event::Fired { car, weapon, target, spot, damage: Some(Points(1..)), .. } if target == own => {
            let gun = &setup.vehicle(car).parts[weapon.0].name;
            Some(format!(
                "{}'s {gun} tore into {victim}'s {} and",
                name_of(setup, event.who()),
                spot_name(spot)
            ))
        }
        Event::Collided { who: Who::Car(car), with, kind, speed, roll: Points(1..), .. }
            if is_own(car) || with == own =>
        {
            Some(match is_own(car) {
                true => format!("{victim}'s {kind} with {} at {speed}", body_name(setup, with)),
                false if kind == Kind::Pin => {
                    format!("{} crushed {victim} in a pile-up at {speed} and", name_of(setup, event.who()))
                }
                false => {
                    format!("{} rammed {victim} in a {kind} at {speed} and", name_of(setup, event.who()))
                }
            })
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::Exploded } if is_own(car) => {
            Some(format!("{victim} burned and blew up, which"))
        }
        Event::Tripped { car, kind, highest, die, .. } if is_own(car) && die <= highest => {
            Some(format!("{victim} drove into {kind}, which"))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::Burns } if is_own(car) => {
            Some(format!("The fire in {victim}"))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::InFlames } if is_own(car) => {
            Some(format!("{victim} drove into burning oil, which"))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::Flooded } if is_own(car) => {
            Some(format!("{victim} drove into deep water, which"))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::OutOfFuel } if is_own(car) => {
            Some(format!("{victim} ran out of fuel, which"))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::Seized } if is_own(car) => {
            Some(format!("{victim}'s damaged engine died, which"))
        }
        Event::Played { car, play: Play::Burned { die: 5.. } } if is_own(car) => {
            Some(format!("The fire in {victim}"))
        }
        Event::Burst { inches, .. } if inches > 0.0 && !has_tripped => {
            Some(format!("A blast caught {victim} and"))
        }
        Event::Hurled { power, target, damage: Some(_), .. } if target == own => {
            Some(format!("{}'s {power} struck {victim} and", name_of(setup, event.who())))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::Engulfed } if is_own(car) => {
            Some(format!("A fireball under {victim}"))
        }
        Event::Played { play: Play::Shot { target, hit_dice: 1.., .. }, .. } if is_own(target) => {
            Some(format!("{}'s gun tore into {victim} and", name_of(setup, event.who())))
        }
        Event::Reacted { name: ref mutation, act: Act::Sear, on, .. } if on == loser => Some(format!(
            "{}'s {} ate into {victim} and",
            name_of(setup, event.who()),
            mutation.to_lowercase()
        )),
        Event::Overcharged { player, score: Some(_), .. } if player == loser => {
            Some(format!("The strain of overcharging felled {victim} and"))
        }
        Event::Befell { who: Who::Car(car), trouble: Trouble::Stalled } if is_own(car) => {
            Some(format!("{victim} stalled, which"))
        }
        Event::Tumbled { car, .. } if is_own(car) => Some(format!("{victim} rolled over, which")),
        _ => None,
    };
    // All shots are rolled before any lands, so the latest is not always the one that did it.
    let by = if let Event::Damaged { by, .. } = events[index] { by } else { None };
    let is_a_bystander = |event: &&Event| {
        event.shot().is_some() && by.is_some_and(|by| Some(by) != frame.player_of(event.who()))
    };
    let blow = events
        .iter()
        .rev()
        .filter(|it| !is_a_bystander(it))
        .find_map(|event| Some((event, as_a_blow(event)?)));
    blow.or_else(|| {
        own.car()
            .is_some_and(|car| frame.car(car).condition.burning)
            .then(|| (&events[index], format!("The fire in {victim}")))
    })
}

/// Whether an event of a player's own is of the sort that leads to this knockout.
fn decides(setup: &Setup, knockout: Option<Knockout>, event: &Event) -> bool {
    match (event, knockout == Some(Knockout::CrewOut)) {
        (Event::Damaged { item: Item::Person(_), lost, left, .. }, true) => {
            *left < PersonFrame::WOUNDED && *left + *lost >= PersonFrame::WOUNDED
        }
        (Event::Did { deed: Deed::CarriedOff, .. } | Event::Overcharged { score: Some(_), .. }, true) => true,
        (Event::Damaged { who: Who::Car(car), item: Item::Part(part), left: Points::ZERO, .. }, false) => {
            matches!(
                setup.vehicle(*car).parts[part.0].kind,
                PartKind::Plant
                    | PartKind::Tank
                    | PartKind::Tire(_)
                    | PartKind::Fan
                    | PartKind::Weapon(_)
                    | PartKind::MainRotor
                    | PartKind::TailRotor
                    | PartKind::Wing(_)
                    | PartKind::Propeller
            )
        }
        (Event::Befell { trouble, .. }, false) => {
            matches!(
                trouble,
                Trouble::Shorted | Trouble::Seized | Trouble::Flooded | Trouble::OutOfFuel | Trouble::Stalled
            )
        }
        (Event::Tumbled { .. }, false) => true,
        _ => false,
    }
}

fn blow_on_foot(setup: &Cast, event: &Event, loser: PersonId) -> Option<String> {
    let (victim, own, doer) = (name_of(setup, loser), Body::Person(loser), name_of(setup, event.who()));
    match *event {
        _ if matches!(event.shot(), Some((target, Some(_))) if target == own) => {
            Some(format!("{doer} hit {victim} in the open, which"))
        }
        Event::Collided { with, speed, .. } if with == own => {
            Some(format!("{doer} ran {victim} down at {speed} and"))
        }
        Event::Burst { who, .. } if setup.player_of(who) != Some(loser.player) => {
            Some(format!("{doer}'s blast caught {victim} in the open and"))
        }
        Event::Burst { .. } => Some(format!("A blast caught {victim} in the open and")),
        Event::Befell { who, trouble: Trouble::Engulfed } if setup.player_of(who) == Some(loser.player) => {
            Some(format!("A fireball caught {victim} and"))
        }
        Event::Did { person, deed: deed @ (Deed::BailsOut | Deed::Falls | Deed::CarriedOff), .. }
            if person == loser =>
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
