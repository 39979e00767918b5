//! A match's result in words, and what decided it.

use std::sync::Arc;

use super::{body_name, name, race, side_name, spot_name};
use crate::character::mutation::Act;
use crate::files::in_words;
use crate::rules::Points;
use crate::sim::{
    Body, CarId, Deed, Event, Failure, Frame, Knockout, Mission, Outcome, Play, Setup, Trouble,
};

/// Who won and when, or how far the match has come.
pub(crate) fn result_in_brief(setup: &Setup, last: &Frame) -> String {
    match last.verdict.map(|verdict| verdict.winner) {
        None => format!("Unfinished at {}", last.end()),
        Some(_) if let Some(mission) = &setup.mission => format!(
            "{} {} in {}",
            mission.name,
            if last.standing.failure.is_some() { "failed" } else { "done" },
            last.end()
        ),
        Some(None) => format!("No winner after {}", last.end()),
        Some(Some(car)) if setup.lone_human() == Some(car) => format!("You won in {}", last.end()),
        Some(Some(car)) => format!("{} won in {}", side_name(setup, car), last.end()),
    }
}

/// Such as "Ann 2, Team B 1", counting this match's `winner`. `None` outside a series.
pub(crate) fn series_score(setup: &Setup, winner: Option<CarId>) -> Option<String> {
    let score = setup.series_score(winner).into_iter();
    let sides: Vec<String> = score.map(|(side, wins)| format!("{} {wins}", side_name(setup, side))).collect();
    Some(format!("Best of {}: {}", setup.series.as_ref()?.best_of, sides.join(", ")))
}

/// One sentence on what decided the match.
pub(crate) fn deciding_moment(setup: &Arc<Setup>, frames: &[Frame]) -> String {
    let Some((last, verdict)) = frames.last().and_then(|last| Some((last, last.verdict?))) else {
        return "The recording ends before the match does.".to_owned();
    };
    if let Some(ending) = mission_ending(setup, last) {
        return ending;
    } else if setup.laps.is_some() {
        return race::deciding_moment(setup, last, verdict);
    }
    let setup = &last.cast(setup);
    let final_knockout = last.events.iter().rev().find_map(|event| match event {
        Event::KnockedOut { car, cause }
            if setup.mission.is_none() || setup.player(*car) == Mission::HERO =>
        {
            Some((*car, *cause))
        }
        _ => None,
    });
    let ending =
        if last.phase >= setup.last_phase { "Time ran out" } else { "Nobody could hurt anybody any more" };
    match (verdict.outcome, verdict.winner.map(|it| setup.car_of(it)), final_knockout) {
        (Outcome::Knockout, _, Some((loser, Knockout::Conceded))) => {
            format!("{} conceded.", name(setup, loser))
        }
        (Outcome::Knockout, _, Some((loser, Knockout::Abandoned))) => {
            format!("{}'s driver got out.", name(setup, loser))
        }
        (Outcome::Knockout, _, Some((loser, cause))) => {
            let effect = if last.car(loser).walker().is_some() {
                "ended the fight"
            } else if cause == Knockout::CrewOut {
                "put its crew out"
            } else {
                "left it unable to move or fire"
            };
            format!("{} {effect}.", last_blow(setup, frames, loser))
        }
        (Outcome::Draw | Outcome::Knockout | Outcome::Finish, ..) => {
            "The last duelists were knocked out in the same instant.".to_owned()
        }
        (Outcome::Time, Some(winner), _) => {
            format!(
                "{ending}, and {} had dealt the most damage: {}.",
                side_name(setup, winner),
                setup
                    .car_ids()
                    .filter(|&car| setup.are_allies(car, winner))
                    .map(|car| last.car(car).dealt)
                    .sum::<Points>()
            )
        }
        (Outcome::Time, None, _) if setup.cars.len() == 1 => format!("{ending}."),
        (Outcome::Time, None, _) => format!("{ending}, with the damage dealt dead even."),
    }
}

/// `None` outside a mission, and for a knockout, which is told as in any match.
fn mission_ending(setup: &Setup, last: &Frame) -> Option<String> {
    let goals = setup.mission.as_ref()?.goals.len();
    Some(match last.standing.failure {
        None if goals == 1 => "The goal was met.".to_owned(),
        None => "Every goal was met.".to_owned(),
        Some(Failure::KnockedOut) => return None,
        Some(Failure::OutOfTime) => "Time ran out.".to_owned(),
        Some(Failure::LostEscort(car)) => format!("{} will never get there.", name(setup, car)),
        Some(Failure::GotAway(car)) => format!("{} got away.", name(setup, car)),
        Some(Failure::LostControl) => "The car ran out of grip, and skidded.".to_owned(),
        Some(Failure::HitAWall) => "The car hit a wall.".to_owned(),
        Some(Failure::Beaten) => "Too many others took the flag first.".to_owned(),
    })
}

/// The last thing that hurt `loser`, as the start of a sentence.
fn last_blow(setup: &Setup, frames: &[Frame], loser: CarId) -> String {
    let is_on_foot = frames.last().is_some_and(|last| last.car(loser).walker().is_some());
    let (victim, own) = (name(setup, loser), Body::Car(loser));
    let ends_in_flames = frames.last().is_some_and(|last| {
        last.beat().ends_turn()
            && setup.rubber.is_none()
            && last.car(loser).condition.burning
            && !last.events.contains(&Event::Befell { car: loser, trouble: Trouble::Exploded })
    });
    let blow = frames.iter().flat_map(|frame| &frame.events).rev().find_map(|event| match *event {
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
    });
    blow.unwrap_or_else(|| format!("Wear and tear on {victim}"))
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
