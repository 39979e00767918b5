//! The mistakes that a driver can be seen to have made, in a player's words.

use std::ops::RangeInclusive;

use super::{body_name, name, spot_name};
use crate::character::Ability;
use crate::rules::collision::Kind;
use crate::rules::{Face, Points, Speed, gates};
use crate::sim::{
    Body, Cause, Event, Frame, Knockout, PlayerId, Setup, Spot, Stance, Trouble, VehicleId, Weakness, Who,
};

/// In phases: what happens this soon after something else is put down to that.
const AFTERMATH: usize = 8;
const CRAWL: Speed = Speed::mph(15);
/// A side with no more armor is thin, if another has so much more.
const THIN: Points = Points(10);
/// A ram that costs so much more than it deals was a bad one.
const BAD_TRADE: Points = Points(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blunder {
    Wall,
    Skid,
    OwnGoal,
    TurnedBack,
    ThinSide,
    SittingDuck,
    BadRam,
    SlowGate,
    GaveUp,
}

#[derive(Clone, Debug)]
pub(crate) struct Slip {
    pub blunder: Blunder,
    pub frames: RangeInclusive<usize>,
    /// What follows the driver's name, such as "hit the wall at 50 mph".
    pub deed: String,
}

/// One player, in one frame.
struct Look<'a> {
    setup: &'a Setup,
    /// The last is the one that is looked at.
    frames: &'a [Frame],
    player: PlayerId,
    car: VehicleId,
    their: &'a str,
}

/// In order. One that is kept up for a while counts once. `their` is "your" or "its".
pub(crate) fn slips(setup: &Setup, frames: &[Frame], player: PlayerId, their: &str) -> Vec<Slip> {
    let mut all: Vec<Slip> = Vec::new();
    for index in (1..frames.len()).filter(|&it| !frames[it - 1].is_out(player)) {
        let Some(car) = frames[index - 1].lead(player).whereabouts.car() else { continue };
        let look = Look { setup, frames: &frames[..=index], player, car, their };
        let Some((blunder, deed)) = frames[index].events.iter().find_map(|event| look.blunder(event)) else {
            continue;
        };
        match all.last_mut().filter(|it| index <= it.frames.end() + AFTERMATH) {
            Some(last) if last.blunder == blunder || last.blunder == Blunder::Skid => {
                last.frames = *last.frames.start()..=index
            }
            _ => all.push(Slip { blunder, frames: index..=index, deed }),
        }
    }
    all
}

impl Look<'_> {
    fn blunder(&self, event: &Event) -> Option<(Blunder, String)> {
        let ([.., before, now], own, their) = (self.frames, Who::Car(self.car), self.their) else {
            return None;
        };
        let speed = before.car(self.car).speed.abs();
        Some(match *event {
            Event::KnockedOut { player, cause: Knockout::Conceded } if player == self.player => {
                (Blunder::GaveUp, "gave up".to_owned())
            }
            Event::TooSlowForGate { car, speed } if car == self.car && !self.was_upset() => (
                Blunder::SlowGate,
                format!("went through the gate at {speed}, and it takes {}", gates::LEAST_SPEED),
            ),
            Event::Strained { who, cause, roll: Some(ref roll), .. } if who == own && !roll.passed() => {
                let deed = match cause {
                    Cause::Maneuver => "turned",
                    Cause::Braking => "braked",
                    Cause::Acceleration => "sped up",
                    _ => return None,
                };
                let risk = roll.check.chance().otherwise();
                (
                    Blunder::Skid,
                    format!("{deed} at {speed} with too little grip, a {risk} risk, and lost control"),
                )
            }
            Event::Collided { who, with: with @ (Body::Wall(_) | Body::Fixture(_)), kind, .. }
                if who == own && speed > CRAWL && !self.was_upset() =>
            {
                let deed = if kind == Kind::Sideswipe { "scraped" } else { "drove into" };
                (Blunder::Wall, format!("{deed} {} at {speed}", body_name(&now.cast(self.setup), with)))
            }
            Event::Collided { who: Who::Car(rammer), with: Body::Car(rammed), kind, .. }
                if rammer == self.car || rammed == self.car =>
            {
                let other = if rammer == self.car { rammed } else { rammer };
                let after = now.events.iter().skip_while(|it| !std::ptr::eq(*it, event));
                let crash = after.take_while(|it| it.weapon().is_none() && it.shot().is_none());
                let [taken, dealt] = [self.car, other].map(|car| {
                    crash.clone().filter(|it| it.who() == car.into()).map(Event::lost).sum::<Points>()
                });
                let (rival, kind) = (
                    body_name(&now.cast(self.setup), Body::Car(other)),
                    if kind == Kind::HeadOn { "head-on crash".to_owned() } else { kind.to_string() },
                );
                let deed = format!("came off worse in a {kind} with {rival}: {taken} damage to {dealt}");
                (taken >= dealt + BAD_TRADE && !self.was_upset()).then_some((Blunder::BadRam, deed))?
            }
            Event::Befell { who, trouble: Trouble::Engulfed } if who == own => {
                let is_own = |it: &Event| matches!(*it, Event::Hurled { player, power: Ability::Fireball, .. } if player == self.player);
                let deed = format!("threw a fireball so close that it came down on {their} own car");
                (now.events.iter().any(is_own) && self.hurt_itself()).then_some((Blunder::OwnGoal, deed))?
            }
            Event::Tripped { car, kind, .. } if car == self.car && self.hurt_itself() => {
                (Blunder::OwnGoal, format!("drove over {their} own {kind}"))
            }
            Event::Fired { car, weapon, target, spot, damage: Some(_), .. }
                if target == Body::Car(self.car) =>
            {
                let rival = name(self.setup, now.player_of(car)?);
                self.exposure(spot, &format!("{rival}'s {}", self.setup.vehicle(car).parts[weapon.0].name))?
            }
            Event::Hurled { player, power, target, spot, damage: Some(_), .. }
                if target == Body::Car(self.car) =>
            {
                self.exposure(spot, &format!("{}'s {power}", name(self.setup, player)))?
            }
            _ => return None,
        })
    }

    /// Of a hit that it took on a `spot`.
    fn exposure(&self, spot: Spot, weapon: &str) -> Option<(Blunder, String)> {
        let (before, face, their) =
            (self.frames[self.frames.len() - 2].car(self.car), spot.face()?.1, self.their);
        let (side, is_slow) = (spot_name(spot), before.speed.abs() <= CRAWL);
        let thickest = Face::SIDES.into_iter().max_by_key(|&it| before.armor[it])?;
        let is_thin = before.armor[face] <= THIN && before.armor[thickest] >= before.armor[face] + THIN;
        let is_stranded = self.frames.last()?.vitality(self.setup, self.car).weakness == Weakness::Stranded;
        Some(match face {
            _ if before.stance != Stance::Driving || is_stranded || self.setup.laps.is_some() => return None,
            Face::Back if is_slow => (Blunder::TurnedBack, format!("sat with {their} back to {weapon}")),
            Face::Back => (Blunder::TurnedBack, format!("turned {their} back on {weapon}")),
            _ if is_thin => {
                let armor = before.armor[face];
                (
                    Blunder::ThinSide,
                    format!("showed {their} {side} to {weapon}, with only {armor} armor left on it"),
                )
            }
            _ if is_slow => {
                (Blunder::SittingDuck, format!("made an easy mark for {weapon}, at {}", before.speed.abs()))
            }
            _ => return None,
        })
    }

    /// Whether it has lately been out of its driver's hands.
    fn was_upset(&self) -> bool {
        self.frames
            .iter()
            .rev()
            .skip(1)
            .take(AFTERMATH / 2)
            .any(|it| it.car(self.car).stance != Stance::Driving)
    }

    fn hurt_itself(&self) -> bool {
        let mut own = self.frames.last().into_iter().flat_map(|it| it.events_of(self.player));
        own.any(|it| matches!(*it, Event::Damaged { by, .. } if by == Some(self.player)))
    }
}
