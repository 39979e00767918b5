//! A match's result in words, and what decided it.

use super::blow::last_blow;
use super::{name, race, side_name};
use crate::rules::Points;
use crate::sim::{Event, Failure, Frame, Knockout, Mission, Outcome, PlayerId, Setup};

/// Who won and when, or how far the match has come.
pub(crate) fn result_in_brief(setup: &Setup, last: &Frame) -> String {
    let result = outcome_in_brief(setup, last);
    if setup.is_practice { format!("Practice, taken over from a replay: {result}") } else { result }
}

fn outcome_in_brief(setup: &Setup, last: &Frame) -> String {
    // A race goes on after its winner has finished.
    let time_of = |player| last.finish_time(setup, player).map_or(last.end().to_string(), race::lap_time);
    match last.verdict.map(|verdict| verdict.winner) {
        None => format!("Unfinished at {}", last.end()),
        Some(_) if let Some(mission) = &setup.mission => format!(
            "{} {} in {}",
            mission.name,
            if last.standing.failure.is_some() { "failed" } else { "done" },
            last.end()
        ),
        Some(None) => format!("No winner after {}", last.end()),
        Some(Some(player)) if setup.lone_human() == Some(player) => format!("You won in {}", time_of(player)),
        Some(Some(player)) => format!("{} won in {}", side_name(setup, player), time_of(player)),
    }
}

/// Such as "Ann 2, Team B 1", counting this match's `winner`. `None` outside a series.
pub(crate) fn series_score(setup: &Setup, winner: Option<PlayerId>) -> Option<String> {
    let score = setup.series_score(winner).into_iter();
    let sides: Vec<String> = score.map(|(side, wins)| format!("{} {wins}", side_name(setup, side))).collect();
    Some(format!("Best of {}: {}", setup.series.as_ref()?.best_of, sides.join(", ")))
}

/// One sentence on what decided the match.
pub(crate) fn deciding_moment(setup: &Setup, frames: &[Frame]) -> String {
    let Some((last, verdict)) = frames.last().and_then(|last| Some((last, last.verdict?))) else {
        return "The recording ends before the match does.".to_owned();
    };
    if let Some(ending) = mission_ending(setup, last) {
        return ending;
    } else if setup.laps.is_some() {
        return race::deciding_moment(setup, last, verdict);
    }

    let final_knockout = last.events.iter().rev().find_map(|event| match event {
        Event::KnockedOut { player, cause } if setup.mission.is_none() || *player == Mission::HERO => {
            Some((*player, *cause))
        }
        _ => None,
    });
    let ending =
        if last.phase >= setup.last_phase { "Time ran out" } else { "Nobody could hurt anybody any more" };
    match (verdict.outcome, verdict.winner, final_knockout) {
        (Outcome::Knockout, _, Some((loser, Knockout::Conceded))) => {
            format!("{} conceded.", name(setup, loser))
        }
        (Outcome::Knockout, _, Some((loser, Knockout::Unarmed))) => {
            format!("{} surrendered, with nothing left to shoot.", name(setup, loser))
        }
        (Outcome::Knockout, _, Some((loser, Knockout::Abandoned))) => {
            let leaver = last.crew(loser).find(|it| it.walker().is_some()).map_or(loser.driver(), |it| it.id);
            let flies = setup.entry(loser).vehicle.build.class.is_an_aircraft();
            let deed = if flies { "bailed out" } else { "got out" };
            format!("{}'s {} {deed}.", name(setup, loser), super::role_name(setup, leaver))
        }
        (Outcome::Knockout, _, Some((loser, cause))) => {
            let flies = setup.entry(loser).vehicle.build.class.is_an_aircraft();
            let effect = if last.crew(loser).any(|it| it.walker().is_some()) {
                "ended the fight"
            } else if cause == Knockout::CrewOut {
                "put the crew out"
            } else if flies {
                "brought it down"
            } else {
                "left the car unable to move or fire"
            };
            let blow = last_blow(setup, frames, loser).map(|(_, words)| words);
            format!(
                "{} {effect}.",
                blow.unwrap_or_else(|| format!(
                    "{} {}",
                    if flies { "A loss of control in" } else { "Wear and tear on" },
                    name(setup, loser)
                ))
            )
        }
        (Outcome::Finish, Some(winner), _) if Some(last.points_of(setup, winner)) < setup.target => format!(
            "A shutout: {} landed a hit, and reached {} points before any rival scored.",
            side_name(setup, winner),
            crate::rules::gates::SHUTOUT
        ),
        (Outcome::Finish, Some(winner), _) if let Some(target) = setup.target => format!(
            "{} was first to {target} points: {}.",
            side_name(setup, winner),
            points_in_brief(setup, last, winner)
        ),
        (Outcome::Time, Some(winner), _)
            if setup.target.is_some()
                && setup.player_ids().all(|it| {
                    setup.are_allies(it, winner)
                        || last.is_out(it)
                        || last.points_of(setup, it) < last.points_of(setup, winner)
                }) =>
        {
            format!(
                "{ending}, and {} was ahead on points: {}.",
                side_name(setup, winner),
                points_in_brief(setup, last, winner)
            )
        }
        (Outcome::Draw | Outcome::Knockout | Outcome::Finish, ..) => {
            "The last duelists were knocked out in the same instant.".to_owned()
        }
        (Outcome::Time, Some(winner), _) => {
            format!(
                "{ending}, and {} had dealt the most damage: {}.",
                side_name(setup, winner),
                setup
                    .player_ids()
                    .filter(|&player| setup.are_allies(player, winner))
                    .map(|player| last.record(player).dealt)
                    .sum::<Points>()
            )
        }
        (Outcome::Time, None, _) if setup.entries.len() == 1 => format!("{ending}."),
        (Outcome::Time, None, _) => format!("{ending}, with the damage dealt dead even."),
    }
}

/// Such as "21 to 14", against the best of the rest.
fn points_in_brief(setup: &Setup, last: &Frame, winner: PlayerId) -> String {
    let rest =
        setup.player_ids().filter(|&it| !setup.are_allies(it, winner)).map(|it| last.points_of(setup, it));
    format!("{} to {}", last.points_of(setup, winner), rest.max().unwrap_or_default())
}

/// `None` outside a mission, and for a knockout, which is told as in any match.
fn mission_ending(setup: &Setup, last: &Frame) -> Option<String> {
    let goals = setup.mission.as_ref()?.goals.len();
    Some(match last.standing.failure {
        None if goals == 1 => "The goal was met.".to_owned(),
        None => "Every goal was met.".to_owned(),
        Some(Failure::KnockedOut) => return None,
        Some(Failure::OutOfTime) => "Time ran out.".to_owned(),
        Some(Failure::LostEscort(player)) => format!("{} will never get there.", name(setup, player)),
        Some(Failure::GotAway(player)) => format!("{} got away.", name(setup, player)),
        Some(Failure::LostControl) => "The car ran out of grip, and skidded.".to_owned(),
        Some(Failure::HitAWall) => "The car hit a wall.".to_owned(),
        Some(Failure::Beaten) => "Too many others took the flag first.".to_owned(),
    })
}
