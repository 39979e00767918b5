//! One true sentence on what led to a loss.

use super::blow::last_blow;
use super::{name, spot_name};
use crate::rules::collision::Kind;
use crate::rules::{Face, Points, Seconds, Speed};
use crate::sim::{
    Body, Event, Frame, Item, Knockout, Outcome, PlayerId, Setup, Spot, Stance, Trouble, VehicleId,
};

const CRAWL: Speed = Speed::mph(15);
/// What happened this soon before the blow had a part in it.
const JUST_BEFORE: Seconds = Seconds(2.0);

/// Whose loss is told of, in the words that suit them.
struct Loser<'a> {
    setup: &'a Setup,
    player: PlayerId,
    car: VehicleId,
    they: String,
    their: &'static str,
    were: &'static str,
}

/// The only person playing, if they lost, or else the last to be knocked out or the runner-up.
fn loser(setup: &Setup, frames: &[Frame]) -> Option<PlayerId> {
    let last = frames.last()?;
    let winner = last.verdict?.winner;
    let losers =
        || setup.player_ids().filter(|&it| winner.is_none_or(|winner| !setup.are_allies(it, winner)));
    let lasted =
        |&it: &PlayerId| (frames.partition_point(|frame| !frame.is_out(it)), last.points_of(setup, it));
    losers()
        .find(|&it| Some(it) == setup.lone_human())
        .or_else(|| losers().max_by_key(lasted))
        .filter(|_| setup.laps.is_none() && setup.mission.is_none())
}

/// The frames up to the blow that put the loser out, and that blow.
fn up_to_the_blow<'a>(
    setup: &Setup,
    frames: &'a [Frame],
    loser: PlayerId,
) -> Option<(&'a [Frame], &'a Event)> {
    let out = frames
        .iter()
        .position(|it| it.is_out(loser))
        .filter(|&it| frames[it].record(loser).out != Some(Knockout::Conceded))?;
    let (blow, _) = last_blow(setup, &frames[..=out], loser)?;
    let at = frames[..=out].iter().rposition(|frame| frame.events.iter().any(|it| std::ptr::eq(it, blow)))?;
    Some((&frames[..=at], blow))
}

/// When the blow fell that is worth seeing again, and on whom.
pub(crate) fn deciding_blow(setup: &Setup, frames: &[Frame]) -> Option<(Seconds, PlayerId)> {
    let (loser, last) = (loser(setup, frames)?, frames.last()?);
    let last_gate =
        last.verdict.filter(|it| it.outcome == Outcome::Finish).and_then(|it| Some((last.end(), it.winner?)));
    up_to_the_blow(setup, frames, loser)
        .and_then(|(frames, _)| Some((frames.last()?.end(), loser)))
        .or(last_gate)
}

pub(crate) fn what_led_to_it(setup: &Setup, frames: &[Frame]) -> Option<String> {
    let player = loser(setup, frames)?;
    let is_you = setup.lone_human() == Some(player);
    let (they, their, were) =
        if is_you { ("You".to_owned(), "your", "were") } else { (name(setup, player), "its", "was") };
    let loser = |last: &Frame| {
        Some(Loser {
            setup,
            player,
            car: last.lead(player).whereabouts.car()?,
            they: they.clone(),
            their,
            were,
        })
    };
    match up_to_the_blow(setup, frames, player) {
        Some((frames, blow)) => loser(frames.last()?)?.knockout(frames, blow),
        None if setup.target.is_some() && !frames.last()?.is_out(player) => {
            loser(frames.last()?)?.gates(frames)
        }
        None => None,
    }
}

impl Loser<'_> {
    fn knockout(&self, frames: &[Frame], blow: &Event) -> Option<String> {
        let Self { they, their, were, car, .. } = self;
        let [.., before, last] = frames else { return None };
        let (own, rival) =
            (before.car(*car), last.player_of(blow.who()).map(|it| name(self.setup, it)).unwrap_or_default());
        let mut lately = frames.iter().rev().skip(1).take_while(|it| last.end() - it.end() <= JUST_BEFORE);
        let had_skidded = lately.any(|it| it.car(*car).stance != Stance::Driving);
        let struck = |weapon: &str, spot: Spot| {
            let (side, face) = (spot_name(spot), spot.face()?.1);
            Some(match own.speed.abs() {
                _ if had_skidded => {
                    format!("{they} lost control, with {their} {side} to {rival}'s {weapon}.")
                }
                Speed::ZERO => format!("{they} stopped with {their} {side} to {rival}'s {weapon}."),
                speed if speed <= CRAWL => {
                    format!("{they} slowed to {speed} with {their} {side} to {rival}'s {weapon}.")
                }
                _ => format!(
                    "{they} kept showing {their} {side} to {rival}'s {weapon}{}.",
                    self.armor_elsewhere(before, face)
                ),
            })
        };
        match *blow {
            Event::Fired { car, weapon, spot, .. } => {
                struck(&self.setup.vehicle(car).parts[weapon.0].name, spot)
            }
            Event::Hurled { power, spot, .. } => struck(&power.to_string(), spot),
            Event::Collided { with: Body::Wall(_) | Body::Fixture(_), .. } if had_skidded => {
                Some(format!("{they} ran out of grip at {}, with no room to skid.", own.speed))
            }
            Event::Collided { with: Body::Wall(_) | Body::Fixture(_), .. } => {
                Some(format!("{they} {were} doing {} with no room to turn.", own.speed))
            }
            Event::Collided { kind, speed, .. } => {
                let verb = if blow.car() == Some(*car) { "drove into" } else { "took" };
                // What goes right through the car comes out by another side's armor.
                let later = last.events.iter().skip_while(|it| !std::ptr::eq(*it, blow));
                let first_hurt = later
                    .filter(|it| it.car() == Some(*car))
                    .find_map(|it| if let Event::Damaged { item, .. } = it { Some(*item) } else { None });
                let face =
                    first_hurt.and_then(|it| if let Item::Armor(face) = it { Some(face) } else { None });
                let armor = face.map_or("on a side that was already open".to_owned(), |face| {
                    format!("with {} points of {face} armor", own.armor[face])
                });
                Some(format!(
                    "{they} {verb} a {} at {speed} {armor}.",
                    if kind == Kind::HeadOn { "head-on crash".to_owned() } else { kind.to_string() }
                ))
            }
            Event::Tumbled { .. } => Some(format!(
                "{they} asked for more grip than there was, at {}.",
                frames.iter().rev().map(|it| it.car(*car)).find(|it| it.stance == Stance::Driving)?.speed
            )),
            _ if own.condition.burning
                || matches!(blow, Event::Befell { trouble: Trouble::Exploded, .. }) =>
            {
                let lit = frames
                    .iter()
                    .rev()
                    .skip(1)
                    .take_while(|it| it.car(*car).condition.burning)
                    .last()
                    .unwrap_or(last);
                Some(format!("{they} caught fire at {}, and it was never put out.", lit.end()))
            }
            Event::Befell { trouble: Trouble::Engulfed, .. } => Some(format!(
                "{they} stayed in reach of the fireballs, with {} points of armor underneath.",
                own.armor.under
            )),
            _ => None,
        }
    }

    /// Says so if another side was far thicker.
    fn armor_elsewhere(&self, frame: &Frame, struck: Face) -> String {
        let armor = frame.car(self.car).armor;
        let best = Face::SIDES
            .into_iter()
            .max_by_key(|&it| armor[it])
            .filter(|&it| armor[it] >= armor[struck] + Points(10));
        best.map(|it| {
            format!(", while {} {} still had {} armor", self.their, spot_name(Spot::Face(it)), armor[it])
        })
        .unwrap_or_default()
    }

    fn gates(&self, frames: &[Frame]) -> Option<String> {
        let (they, winner) = (&self.they, frames.last()?.verdict?.winner?);
        let of = |player| {
            frames.iter().flat_map(move |frame| {
                frame.events.iter().filter(move |it| {
                    frame.player_of(it.who()).is_some_and(|it| self.setup.are_allies(it, player))
                })
            })
        };
        let speeds = |player| {
            of(player)
                .filter_map(
                    |it| if let Event::TookGate { speed, .. } = it { Some(speed.as_mph()) } else { None },
                )
                .collect::<Vec<_>>()
        };
        let (own, theirs, rival) =
            (speeds(self.player), speeds(winner), super::side_name(self.setup, winner));
        let mean = |all: &[f32]| all.iter().sum::<f32>() / all.len().max(1) as f32;
        Some(match of(self.player).filter(|it| matches!(it, Event::TooSlowForGate { .. })).count() {
            slow @ 2.. => format!("{they} went through the lit gate too slowly {slow} times."),
            _ if own.is_empty() => format!("{they} never took a gate, and {rival} took {}.", theirs.len()),
            _ if own.len() < theirs.len() => {
                format!("{they} got to the gate first {} times in {}.", own.len(), own.len() + theirs.len())
                    .replace(" 1 times", " once")
            }
            _ if mean(&own) < mean(&theirs) => format!(
                "{they} took as many gates, but at {:.0} mph to {rival}'s {:.0}.",
                mean(&own),
                mean(&theirs)
            ),
            _ => return None,
        })
    }
}
