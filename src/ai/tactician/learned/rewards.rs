//! What a phase is worth to a driver, where a knockout is worth 1. Training and the ace's search both go by this.

use bevy::math::FloatExt;

use super::super::reasoning::{Motive, Score};
use super::network::Fleet;
use crate::garage::PartKind;
use crate::rules::to_hit::keep_moving;
use crate::rules::{Degrees, Points, Speed, Tick};
use crate::sim::{Body, Event, Item, Outcome, PlayerId, Setup, Snapshot, Temperament, Verdict, Who};

/// What the next phase is worth, against this one.
pub(crate) const DISCOUNT: f32 = 0.993;

/// What a sure win is worth against a sure loss, on top of the rewards. It does not fade with time as they do, so it
/// is what makes a driver save its ammunition, and mind who will be ahead when the time runs out.
/// A knockout is longer, and has more of that to weigh.
pub(crate) fn will_to_win(fleet: Fleet) -> f32 {
    if fleet == Fleet::Knockout { 2.0 } else { 1.0 }
}

/// For each point of soft armor, up to so many in one blow. Anything else is worth twice as much. Dealing it counts
/// for more than taking it, or two aces would keep out of each other's way.
const DEALT: f32 = 0.007;
const TAKEN: f32 = 0.003;
const HEAVIEST_BLOW: Points = Points(25);
const GATE_POINT: f32 = 0.012;
/// These are for the look of it: a driver who wins by crawling or by bouncing off walls is no fun to meet.
const WALL: f32 = 0.05;
const WALL_MPH: f32 = 0.002;
const CRAWLING: f32 = 0.004;
const DAWDLING: f32 = 0.001;
const CRUISE: Speed = Speed::mph(35);
/// Likewise, a win on points or on time is worth less than a knockout. All losses are alike, or it would seek the cheapest.
const ON_POINTS: f32 = -0.15;
/// Among gates, so is a knockout in the opening, or two aces would toss a coin by ramming at the first gate.
const TOO_SOON: f32 = -0.4;
const OPENING: Tick = Tick(140);
const ON_TIME: f32 = -0.1;
const DRAW: f32 = -0.6;
const LOSS: f32 = -0.8;
/// For a ram, and for each phase in which another temperament has its way.
const RAM: f32 = 0.25;
const HABIT: f32 = 0.006;

/// Of a phase with these `events`, that has led to `now`.
pub(crate) fn reward(events: &[Event], now: &Snapshot, player: PlayerId) -> Score {
    let (setup, mut score) = (&now.setup, Score::default());
    let is_own = |who: Who| now.player_of(who) == Some(player);
    let is_a_rival = |who: Who| now.player_of(who).is_some_and(|it| !setup.are_allies(it, player));
    let share = 1.0 / setup.player_ids().filter(|&it| !setup.are_allies(it, player)).count().max(1) as f32;
    for event in events {
        match *event {
            Event::Damaged { who, item, lost, by, .. } => {
                let points =
                    lost.min(HEAVIEST_BLOW).0 as f32 * if is_soft(now, who, item) { 1.0 } else { 2.0 };
                if is_a_rival(who) && now.player_of(who).is_some_and(|it| !now.is_out(it)) {
                    score[Motive::Shot] += DEALT * points * if by == Some(player) { 1.0 } else { share };
                } else if is_own(who) || (by == Some(player) && !is_a_rival(who)) {
                    score[if by.is_some() { Motive::Cover } else { Motive::Control }] -= TAKEN * points;
                }
            }
            Event::TookGate { car, points, .. } => {
                score[Motive::Gate] +=
                    GATE_POINT * points.0 as f32 * if is_a_rival(car.into()) { -share } else { 1.0 };
            }
            Event::Collided { who, with, speed, .. } if is_own(who) => match with {
                Body::Car(other) if is_a_rival(other.into()) && !now.is_a_wreck(other) => {
                    if setup.entry(player).temperament == Some(Temperament::Rammer)
                        && speed >= keep_moving::PACE
                    {
                        score[Motive::Ram] += RAM;
                    }
                }
                Body::Person(_) => {}
                _ => score[Motive::Clearance] -= WALL + WALL_MPH * speed.as_mph(),
            },
            _ => {}
        }
    }
    score[Motive::Position] += pace(now, player) + HABIT * habit(now, player).unwrap_or(0.0);
    score
}

/// `None` while the player is still in the fight.
pub(crate) fn ending(verdict: Option<Verdict>, now: &Snapshot, player: PlayerId) -> Option<f32> {
    let Some(Verdict { outcome, winner }) = verdict else { return now.is_out(player).then_some(LOSS) };
    let won = match outcome {
        Outcome::Time => ON_TIME,
        Outcome::Finish => ON_POINTS,
        Outcome::Knockout | Outcome::Draw => 1f32.lerp(TOO_SOON, opening(now)),
    };
    Some(winner.map_or(DRAW, |it| if now.setup.are_allies(it, player) { won } else { LOSS }))
}

/// 1 in the first half of a gates event's opening, and from there down to 0 at its end.
pub(super) fn opening(now: &Snapshot) -> f32 {
    let left = OPENING.0.saturating_sub(now.tick().0) as f32 / OPENING.0 as f32;
    f32::from(now.gates().is_some()) * (2.0 * left).min(1.0)
}

/// 1 for a win, 0 for a loss and a half for a draw. Whoever is out before the verdict has lost.
pub(crate) fn share_of_the_win(verdict: Option<Verdict>, setup: &Setup, player: PlayerId) -> f32 {
    verdict.map_or(0.0, |it| it.winner.map_or(0.5, |winner| setup.are_allies(winner, player).into()))
}

fn is_soft(now: &Snapshot, who: Who, item: Item) -> bool {
    let Who::Car(car) = who else { return false };
    let design = now.setup.vehicle(car);
    match item {
        Item::Part(part) => matches!(design.parts[part.0].kind, PartKind::Plate(_)),
        _ => item.is_armor() && !design.material.is_hard(),
    }
}

fn pace(now: &Snapshot, player: PlayerId) -> f32 {
    let Some(controls) = now.car_of(player).map(|it| now.controls(it.id)) else { return 0.0 };
    let short = |of: Speed| ((of - controls.speed).as_mph() / of.as_mph()).clamp(0.0, 1.0);
    let is_able = controls.dead.is_none() && !controls.acceleration().is_zero();
    let is_crawling = controls.speed < keep_moving::PACE;
    -f32::from(is_able)
        * (CRAWLING * f32::from(is_crawling) * (0.5 + short(keep_moving::PACE))
            + DAWDLING * f32::from(controls.speed < CRUISE))
}

/// From -1 to 1.
fn habit(now: &Snapshot, player: PlayerId) -> Option<f32> {
    let (temperament, own) = (now.setup.entry(player).temperament?, now.car_of(player)?);
    let pose = own.place.pose;
    let near = |inches: f32| {
        now.rival_cars(player).map(|it| it.place.pose.at).filter(move |it| it.distance(pose.at) < inches)
    };
    Some(match temperament {
        Temperament::Rammer => 0.0,
        Temperament::Sniper => -2.0 * f32::from(near(5.0).next().is_some()),
        Temperament::Trapper => {
            let has_a_trap = now.setup.vehicle(own.id).weapons.iter().any(|it| it.is_dropper());
            2.0 * f32::from(has_a_trap && near(6.0).any(|it| pose.bearing(it).abs() > Degrees(135.0)))
        }
        Temperament::Showboat => f32::from(own.motion.speed >= Speed::mph(60)) - 0.5,
    })
}
