//! A phase as news: one line for one event, however many rolls it took, and how much each line matters.

use super::{body_name, is_headline, name_of, spot_name, tell};
use crate::garage::PartKind;
use crate::rules::{Face, Points, Speed};
use crate::sim::{Body, Cast, Event, Frame, Item, PersonFrame, PlayerId, Setup, Spot, Trouble, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    Small,
    Fair,
    Big,
    /// A hard ram, or a fire.
    Huge,
    Final,
}

#[derive(Clone, Debug)]
pub(crate) struct Headline {
    pub who: Who,
    pub words: String,
    pub weight: Weight,
}

/// A volley or a collision, with all that came of it.
struct Blow<'a> {
    first: &'a Event,
    victims: Vec<Body>,
    hits: usize,
    damage: Points,
    /// What it did, and to whom.
    effects: Vec<(Body, String)>,
}

/// A blow of this much is worth more than a passing mention.
const HEAVY: Points = Points(12);
const HARD_RAM: Speed = Speed::mph(40);

/// Several phases in a few lines, with what mattered first. A `seat` is also told the state of what was damaged inside its car.
pub(crate) fn recap(setup: &Setup, frames: &[Frame], seat: Option<PlayerId>) -> Vec<Headline> {
    let mut lines: Vec<Headline> = Vec::new();
    for line in frames.iter().flat_map(|frame| news(setup, frame)) {
        lines.extend(lines.iter().all(|it| it.words != line.words).then_some(line));
    }
    lines.sort_by_key(|it| std::cmp::Reverse(it.weight));
    let (Some(last), Some(seat)) = (frames.last(), seat) else { return lines };
    let mut insides: Vec<(String, Points)> = Vec::new();
    for event in frames.iter().flat_map(|frame| frame.events_of(seat)) {
        if let Event::Damaged { who: Who::Car(car), item: Item::Part(part), left, .. } = *event {
            let part = &setup.vehicle(car).parts[part.0];
            let name = match part.kind {
                PartKind::Tire(_) if part.name.ends_with("skirt") => "worst skirt",
                PartKind::Tire(_) => "worst tire",
                _ => &part.name,
            };
            match insides.iter_mut().find(|it| it.0 == name) {
                Some(known) => known.1 = known.1.min(left),
                None => insides.push((name.to_owned(), left)),
            }
        }
    }
    let insides: Vec<String> = insides.iter().map(|(name, left)| format!("{name} {left}")).collect();
    let line = Headline {
        who: last.lead(seat).id.into(),
        words: format!("Left inside your car: {}", insides.join(", ")),
        weight: Weight::Fair,
    };
    if !insides.is_empty() {
        lines.insert(lines.partition_point(|it| it.weight > Weight::Fair), line);
    }
    lines
}

/// The big ones first.
pub(crate) fn news(setup: &Setup, frame: &Frame) -> Vec<Headline> {
    let (cast, mut blows, mut lines) = (frame.cast(setup), Vec::<Blow>::new(), Vec::new());
    for event in frame.events.iter().filter(|it| is_headline(it) && !is_told_by_another(frame, it)) {
        let is_a_wreck = event.car().is_some_and(|it| frame.fate(it).is_some());
        let is_knocked_out = |it: &Event| matches!(it, Event::KnockedOut { .. });
        if is_a_wreck && matches!(event, Event::Damaged { .. }) && !frame.events.iter().any(is_knocked_out) {
            continue;
        }
        let victim = match event.who() {
            Who::Car(car) => Body::Car(car),
            Who::Person(id) => frame.person(id).body(),
            Who::Player(id) => frame.person(id.driver()).body(),
        };
        let struck = match *event {
            Event::Collided { with, .. } => Some((vec![victim, with], Points::ZERO)),
            _ => event.shot().and_then(|(target, damage)| Some((vec![target], damage?))),
        };
        match (struck, effect(&cast, event)) {
            (Some((victims, damage)), _) => {
                match blows.iter_mut().find(|it| it.victims == victims && it.first.who() == event.who()) {
                    Some(blow) => (blow.hits, blow.damage) = (blow.hits + 1, blow.damage + damage),
                    None => blows.push(Blow { first: event, victims, hits: 1, damage, effects: Vec::new() }),
                }
            }
            (_, Some(effect))
                if let Some(blow) = blows.iter_mut().rfind(|it| it.victims.contains(&victim)) =>
            {
                blow.effects.push((victim, effect));
            }
            _ => lines.push(Headline {
                who: event.who(),
                words: tell(&cast, event).words,
                weight: weight(event),
            }),
        }
    }
    let mut all: Vec<Headline> = blows.iter().map(|it| it.headline(&cast)).chain(lines).collect();
    all.dedup_by(|a, b| a.words == b.words);
    all.sort_by_key(|it| std::cmp::Reverse(it.weight));
    all
}

impl Blow<'_> {
    fn headline(&self, cast: &Cast) -> Headline {
        let (who, is_heavy) = (
            self.first.who(),
            self.damage >= HEAVY || matches!(self.first, Event::Collided { roll, .. } if *roll >= HEAVY),
        );
        let deed = match *self.first {
            Event::Fired { target: target @ Body::Car(_), spot, .. } if self.hits > 1 => format!(
                "{} hits {}'s {} for {}",
                name_of(cast, who),
                body_name(cast, target),
                spot_name(spot),
                self.damage
            ),
            _ => tell(cast, self.first).words,
        };
        let could_be_either = self.victims.iter().filter(|it| it.who().is_some()).count() > 1;
        let whose = |(victim, effect): &(Body, String)| match could_be_either {
            true => format!("{}'s {effect}", body_name(cast, *victim)),
            false => effect.clone(),
        };
        // The last is the deepest.
        let words = match &self.effects[..] {
            [] => deed,
            [only] => format!("{deed}: {}", whose(only)),
            [first, .., last] if first.0 == last.0 => format!("{deed}: {}, {}", whose(first), last.1),
            [first, .., last] => format!("{deed}: {}, {}", whose(first), whose(last)),
        };
        Headline {
            who,
            words,
            weight: if matches!(*self.first, Event::Collided { with: Body::Car(_), speed, .. } if speed >= HARD_RAM)
            {
                Weight::Huge
            } else if !self.effects.is_empty() {
                Weight::Big
            } else if is_heavy {
                Weight::Fair
            } else {
                Weight::Small
            },
        }
    }
}

/// A power that works speaks for itself.
fn is_told_by_another(frame: &Frame, event: &Event) -> bool {
    matches!(*event, Event::Attempted { player, .. } if frame.events.iter().any(|it| matches!(it, Event::Hurled { player: by, damage: Some(_), .. } if *by == player)))
}

/// What a blow did, as the end of its line.
fn effect(cast: &Cast, event: &Event) -> Option<String> {
    let Event::Damaged { who, item, left, .. } = *event else { return None };
    Some(match (item, who) {
        (Item::Armor(face @ (Face::Top | Face::Under)), _) => format!("{face} armor gone"),
        (Item::Armor(face), _) => format!("{} open", spot_name(Spot::Face(face))),
        (Item::Part(part), Who::Car(car)) => format!("{} destroyed", cast.vehicle(car).parts[part.0].name),
        (Item::Person(_), Who::Person(id)) => format!(
            "{} {}",
            super::role_name(cast, id),
            match left {
                PersonFrame::WOUNDED => "wounded",
                Points(1) => "out cold",
                _ => "killed",
            }
        ),
        _ => "body armor gone".to_owned(),
    })
}

fn weight(event: &Event) -> Weight {
    match event {
        Event::KnockedOut { .. } | Event::Befell { trouble: Trouble::Exploded, .. } => Weight::Final,
        Event::Befell { trouble: Trouble::CaughtFire | Trouble::Falls | Trouble::Crashed, .. } => {
            Weight::Huge
        }
        Event::Damaged { .. } | Event::ScoredKnockout { .. } => Weight::Big,
        Event::TookGate { .. }
        | Event::TooSlowForGate { .. }
        | Event::Crashed { .. }
        | Event::Befell { .. }
        | Event::Tripped { .. }
        | Event::Lapped { .. } => Weight::Fair,
        _ => Weight::Small,
    }
}
