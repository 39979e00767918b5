//! Puts a match into words: each event with its dice, and what decided it.

use crate::garage::PartId;
use crate::rules::{Face, Points, Roll, Way};
use crate::sim::{Body, CarId, Event, Frame, Item, Knockout, Outcome, Setup, Spot};

/// A car's name, with its number when another car shares it.
pub(crate) fn name(setup: &Setup, car: CarId) -> String {
    let name = setup.name(car);
    let shared = setup.car_ids().filter(|&other| setup.name(other) == name).count() > 1;
    if shared { format!("{name} {car}") } else { name.to_owned() }
}

/// The name of a car's team, or else its own.
pub(crate) fn side_name(setup: &Setup, car: CarId) -> String {
    setup.team(car).map_or_else(|| name(setup, car), |team| format!("Team {team}"))
}

pub(crate) fn body_name(setup: &Setup, body: Body) -> String {
    match body {
        Body::Car(car) => name(setup, car),
        Body::Fixture(index) => format!("a {}", setup.arena.fixtures[index].kind),
        Body::Wall(_) => "the wall".to_owned(),
    }
}

/// An event in plain words, and the arithmetic behind it.
pub(crate) struct Telling {
    pub words: String,
    pub dice: Option<String>,
}

pub(crate) fn tell(setup: &Setup, event: &Event) -> Telling {
    let vehicle = setup.vehicle(event.car());
    let weapon_name = |weapon: &PartId| &vehicle.parts[weapon.0].name;
    let rolled = |roll: &Option<Roll>| roll.as_ref().map(Roll::to_string);
    let on_table =
        |dice: &i32, modifier: &i32| Some(format!("rolled {dice} {modifier:+} = {}", dice + modifier));
    let (deed, dice) = match event {
        Event::Reflexes { total, bonus, .. } => {
            (format!(" has reflexes worth {:+} grip", bonus.0), Some(format!("reflex total {total}")))
        }
        Event::Refused { reason, .. } => (format!(" has an order refused: {reason}"), None),
        Event::SpeedChanged { from, to, .. } => (format!(" goes from {from} to {to}"), None),
        Event::Slowed { to, .. } => (format!(" is slowed to {to}"), None),
        Event::Maneuvered { maneuver, .. } => (format!(" steers: {maneuver}"), None),
        Event::Strained { cause, difficulty, status, roll, .. } => {
            let words = match roll.as_ref().map(Roll::passed) {
                None => format!(" loses {} grip to {cause}", difficulty.0),
                Some(true) => format!(" keeps control through {cause}"),
                Some(false) => format!(" loses control from {cause}"),
            };
            let roll = rolled(roll).map(|roll| format!("; {roll}")).unwrap_or_default();
            (words, Some(format!("{difficulty}, grip now {status}{roll}")))
        }
        Event::Fishtailed { dice, modifier, swing, .. } => {
            (format!(" fishtails {} to the {}", swing.abs(), Way::of(swing.0)), on_table(dice, modifier))
        }
        Event::Crashed { dice, modifier, result, .. } => {
            (format!(" goes into a {result}"), on_table(dice, modifier))
        }
        Event::SpinRecovery { roll, .. } => {
            let caught = roll.as_ref().is_none_or(Roll::passed);
            (if caught { " catches the spin" } else { " spins on" }.to_owned(), rolled(roll))
        }
        Event::Collided { with, kind, speed, dice, roll, .. } => (
            format!(" hits {}: {kind} at {speed}", body_name(setup, *with)),
            Some(format!("ram dice {dice} gave {roll}")),
        ),
        Event::Concussion { seat, roll, .. } => {
            let state = if roll.passed() { "shakes off the blow" } else { "is stunned" };
            (format!("'s {} {state}", vehicle.crew[*seat].role), Some(roll.to_string()))
        }
        Event::Fired { weapon, target, spot, odds, roll, damage, .. } => {
            let victim = body_name(setup, *target);
            let words = match (damage, target) {
                (Some(damage), Body::Car(_)) => {
                    format!("'s {} hits {victim}'s {} for {damage}", weapon_name(weapon), spot_name(*spot))
                }
                (Some(damage), _) => format!("'s {} hits {victim} for {damage}", weapon_name(weapon)),
                (None, _) => format!("'s {} misses {victim}", weapon_name(weapon)),
            };
            let modifiers: String =
                odds.modifiers.iter().map(|it| format!(", {} {:+}", it.factor, it.amount)).collect();
            (words, Some(format!("{roll}; to hit {}{modifiers}", odds.to_hit)))
        }
        Event::FiredWide { weapon, .. } => (format!("'s {} fires at nothing", weapon_name(weapon)), None),
        Event::Automatic { weapon, on, .. } => (
            format!(" switches its {} {} automatic", weapon_name(weapon), if *on { "to" } else { "off" }),
            None,
        ),
        Event::Damaged { item, lost, left, .. } => {
            let state = match (item, left.0) {
                (Item::Person(_), 2) => "is wounded".to_owned(),
                (Item::Person(_), 1) => "is knocked unconscious".to_owned(),
                (Item::Person(_), _) => "is killed".to_owned(),
                (Item::Armor(_) | Item::BodyArmor(_), 0) => "is gone".to_owned(),
                (Item::Part(_), 0) => "is destroyed".to_owned(),
                _ => format!("is down to {left}"),
            };
            (
                format!("'s {} {state}", item_name(setup, event.car(), *item)),
                lost.any().then(|| format!("lost {lost}")),
            )
        }
        Event::Tumbled { onto: Face::Under, .. } => (" lands on its wheels".to_owned(), None),
        Event::Tumbled { onto, .. } => (format!(" lands on its {}", spot_name(Spot::Face(*onto))), None),
        Event::Dropped { kind, .. } => (format!(" sheds {kind}"), None),
        Event::Broke { fixture, .. } => {
            (format!(" smashes {}", body_name(setup, Body::Fixture(*fixture))), None)
        }
        Event::TookTheWheel { .. } => ("'s gunner takes the wheel".to_owned(), None),
        Event::KnockedOut { cause, .. } => {
            let why = match cause {
                Knockout::CrewOut => " is out: nobody aboard is conscious",
                Knockout::Disabled => " is out: it can neither move nor fire",
                Knockout::Conceded => " concedes",
            };
            (why.to_owned(), None)
        }
    };
    Telling { words: name(setup, event.car()) + &deed, dice }
}

/// Whether an event is news to someone who is only following the fight.
pub(crate) fn is_headline(event: &Event) -> bool {
    match event {
        Event::Fired { damage, .. } => damage.is_some(),
        Event::Damaged { item, left, .. } => !left.any() || matches!(item, Item::Person(_)),
        Event::Concussion { roll, .. } => !roll.passed(),
        Event::Collided { .. } | Event::Crashed { .. } | Event::Fishtailed { .. } => true,
        Event::KnockedOut { .. } | Event::TookTheWheel { .. } | Event::FiredWide { .. } => true,
        _ => false,
    }
}

/// Who won and when, or how far the match has come.
pub(crate) fn result_in_brief(setup: &Setup, last: &Frame) -> String {
    match last.verdict.map(|verdict| verdict.winner) {
        None => format!("Unfinished at {}", last.end()),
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
pub(crate) fn deciding_moment(setup: &Setup, frames: &[Frame]) -> String {
    let Some((last, verdict)) = frames.last().and_then(|last| Some((last, last.verdict?))) else {
        return "The recording ends before the match does.".to_owned();
    };
    let final_knockout = last.events.iter().rev().find_map(|event| match event {
        Event::KnockedOut { car, cause } => Some((*car, *cause)),
        _ => None,
    });
    let ending =
        if last.phase >= setup.last_phase { "Time ran out" } else { "Nobody could hurt anybody any more" };
    match (verdict.outcome, verdict.winner, final_knockout) {
        (Outcome::Knockout, _, Some((loser, Knockout::Conceded))) => {
            format!("{} conceded.", name(setup, loser))
        }
        (Outcome::Knockout, _, Some((loser, cause))) => {
            let effect = if cause == Knockout::CrewOut {
                "put its crew out"
            } else {
                "left it unable to move or fire"
            };
            format!("{} {effect}.", last_blow(setup, frames, loser))
        }
        (Outcome::Draw | Outcome::Knockout, ..) => {
            "The last cars were knocked out in the same instant.".to_owned()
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

/// The last thing that hurt `loser`, as the start of a sentence.
fn last_blow(setup: &Setup, frames: &[Frame], loser: CarId) -> String {
    let (victim, own) = (name(setup, loser), Body::Car(loser));
    let blow = frames.iter().flat_map(|frame| &frame.events).rev().find_map(|event| match *event {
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
        Event::Tumbled { car, .. } if car == loser => Some(format!("{victim} rolled over, which")),
        _ => None,
    });
    blow.unwrap_or_else(|| format!("Wear and tear on {victim}"))
}

pub(crate) fn spot_name(spot: Spot) -> String {
    match spot {
        Spot::Face(Face::Left | Face::Right) => format!("{spot} side"),
        _ => spot.to_string(),
    }
}

fn item_name(setup: &Setup, car: CarId, item: Item) -> String {
    let vehicle = setup.vehicle(car);
    match item {
        Item::Armor(face) => format!("{face} armor"),
        Item::Part(part) => vehicle.parts[part.0].name.clone(),
        Item::BodyArmor(seat) => format!("{}'s body armor", vehicle.crew[seat].role),
        Item::Person(seat) => vehicle.crew[seat].role.to_string(),
    }
}
