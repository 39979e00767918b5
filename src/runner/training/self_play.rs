//! One training match, and what there is to learn from each phase of it.

use std::fmt;
use std::sync::Arc;

use bevy::math::ops;

use super::fixtures::Fixtures;
use crate::ai::learned::{
    DISCOUNT, Fleet, Judgment, Network, SENSES, ending, reward, share_of_the_win, will_to_win,
};
use crate::ai::{Driver, Map, Pilot, Tactician};
use crate::rules::aircraft::ABOVE_WALLS;
use crate::rules::chart::PHASES;
use crate::rules::{Chance, Dice, Height};
use crate::runner::balance::Trick;
use crate::sim::{Body, Event, Match, Outcome, PlayerId, Snapshot};

/// How much of a later surprise is put down to this phase: for the rewards, and for the chance of winning.
const CREDIT: f32 = 0.92;
const HINDSIGHT: f32 = 0.95;
/// For each inch toward the gate or the rival, at full guidance.
const AN_INCH: f32 = 0.004;
/// In inches: no nearer is asked for.
const NEAR_ENOUGH: f32 = 8.0;

/// One decision.
pub(super) struct Lesson {
    pub senses: [i16; SENSES],
    /// For each control, unless it made no difference.
    pub choices: [Option<usize>; 3],
    /// The logarithm of how likely it was to make them.
    pub likelihood: f32,
    /// How much better than expected it turned out.
    pub advantage: f32,
    /// The network's own figures, until hindsight corrects them.
    pub worth: f32,
    pub win: f32,
    reward: f32,
}

/// Of some matches.
#[derive(Clone, Copy, Default, derive_more::Add, derive_more::Sum)]
pub(crate) struct Tally {
    matches: u32,
    knockouts: u32,
    phases: u32,
    decisions: u32,
    mph: f32,
    crashes: u32,
    doubt: f32,
    /// Against a charger, and against a veteran.
    charges: u32,
    charges_won: u32,
    veterans: u32,
    veterans_beaten: u32,
}

enum Seat {
    Learning { pilot: Box<Pilot>, lessons: Vec<Lesson> },
    Sparring(Box<dyn Driver>),
}

pub(super) fn play(
    network: &Network,
    fixtures: &Fixtures,
    number: u64,
    guidance: f32,
) -> (Vec<Lesson>, Tally) {
    let (setup, mut map, mut dice) = fixtures.draw(number);
    let class = setup.entries[0].vehicle.build.class;
    if fixtures.fleet == Fleet::Craft {
        map = Map::for_class(&setup.arena, class);
        map.rise_to(if class.is_an_aircraft() { ABOVE_WALLS } else { Height::ZERO });
    }
    let mut game = Match::start(Arc::new(setup)).0;
    let (mut now, mut tally) = (game.snapshot(), Tally { matches: 1, ..Tally::default() });
    let setup = now.setup.clone();
    let mut seats: Vec<Seat> = setup
        .player_ids()
        .map(|it| match fixtures.is_learning(setup.entry(it).vehicle.build.class) {
            true => Seat::Learning { pilot: Pilot::new(&now, it).into(), lessons: Vec::new() },
            false => Seat::Sparring(Box::new(Tactician::new(&now, it))),
        })
        .collect();
    let partner = PlayerId::from_index(dice.pick(2));
    // Out of 200 duels. These keep it from forgetting how to meet drivers who are not like itself. Many of
    // the knockouts are against a veteran, since only a weaker rival teaches it not to leave a fight to the dice.
    let veterans_until = match fixtures.fleet {
        Fleet::Knockout => 160,
        _ if setup.target.is_none() => 118,
        _ => 34,
    };
    let sparring: Option<Box<dyn Driver>> = match dice.pick(200) {
        _ if seats.len() > 2 || matches!(seats[1], Seat::Sparring(_)) => None,
        0..24 if !class.is_an_aircraft() => {
            Some(Trick::Charge.driver(&now, partner)).inspect(|_| tally.charges = 1)
        }
        24..28 => Some(Trick::Park.driver(&now, partner)),
        drawn if drawn < veterans_until => {
            tally.veterans = 1;
            Some(Box::new(Tactician::new(&now, partner)))
        }
        _ => None,
    };
    sparring.into_iter().for_each(|driver| seats[partner.index()] = Seat::Sparring(driver));
    let verdict = loop {
        map.keep_up_with(&now);
        let mut orders = Vec::new();
        for (player, seat) in setup.player_ids().zip(&mut seats).filter(|it| !now.is_out(it.0)) {
            let seen = now.seen_by(player);
            match seat {
                Seat::Sparring(driver) => orders.extend(driver.orders(&seen)),
                Seat::Learning { pilot, lessons } => {
                    let (Some(judgment), Some(car)) =
                        (Judgment::by(network, &seen, &map, player), pilot.car())
                    else {
                        continue;
                    };
                    let drawn = [0, 1, 2].map(|control| draw(&judgment.leanings(control), &mut dice));
                    let chosen = judgment.choosing(drawn.map(|it| it.0));
                    let matters = chosen.matters(&seen, car);
                    let likelihood = (0..3).filter(|&it| matters[it]).map(|it| ops::ln(drawn[it].1)).sum();
                    orders.extend(chosen.orders(&seen, pilot, car));
                    lessons.push(Lesson {
                        senses: judgment.senses.values,
                        choices: [0, 1, 2].map(|it| matters[it].then_some(drawn[it].0)),
                        likelihood,
                        advantage: 0.0,
                        worth: judgment.worth(),
                        win: judgment.chance_of_winning().0,
                        reward: 0.0,
                    });
                    tally.decisions += 1;
                    tally.doubt -= likelihood;
                    tally.mph += seen.car(car).motion.speed.as_mph();
                }
            }
        }
        let frame = game.step(&orders).expect("no phase of a duel waits for a choice");
        let before = std::mem::replace(&mut now, game.snapshot());
        for (player, seat) in setup.player_ids().zip(&mut seats).filter(|it| !before.is_out(it.0)) {
            match seat {
                Seat::Sparring(driver) => driver.observe(&frame),
                Seat::Learning { lessons, .. } => {
                    let Some(lesson) = lessons.last_mut() else { continue };
                    lesson.reward += reward(&frame.events, &now, player).total()
                        + ending(frame.verdict, &now, player).unwrap_or(0.0)
                        + if guidance > 0.0 {
                            guidance * AN_INCH * inches_gained(&before, &now, player)
                        } else {
                            0.0
                        };
                    let is_a_crash = |it: &&Event| {
                        matches!(it, Event::Collided { with: Body::Wall(_) | Body::Fixture(_), .. })
                    };
                    tally.crashes += frame.events_of(player).filter(is_a_crash).count() as u32;
                }
            }
        }
        tally.phases += 1;
        if let Some(verdict) = frame.verdict {
            break verdict;
        }
    };
    let has_won = u32::from(verdict.winner.is_some_and(|it| it != partner));
    (tally.charges_won, tally.veterans_beaten) = (tally.charges * has_won, tally.veterans * has_won);
    tally.knockouts = (verdict.outcome == Outcome::Knockout).into();
    let lessons = setup.player_ids().zip(seats).flat_map(|(player, seat)| match seat {
        Seat::Learning { lessons, .. } => in_hindsight(
            lessons,
            share_of_the_win(Some(verdict), &setup, player),
            will_to_win(fixtures.fleet),
        ),
        Seat::Sparring(_) => Vec::new(),
    });
    (lessons.collect(), tally)
}

/// A choice, and how likely it was.
fn draw(leanings: &[f32], dice: &mut Dice) -> (usize, f32) {
    const SIDES: usize = 1 << 20;
    let mut left = dice.pick(SIDES) as f32 / SIDES as f32;
    let choice = leanings.iter().position(|it| {
        left -= it;
        left < 0.0
    });
    choice.map_or((0, leanings[0]), |it| (it, leanings[it]))
}

/// Toward the gate that was lit, or else the nearest rival.
fn inches_gained(before: &Snapshot, now: &Snapshot, player: PlayerId) -> f32 {
    let left = |at: &Snapshot| match before.gates() {
        Some(gates) => before.setup.arena.approach(gates.lit).inches(at.pose(player)),
        None => before
            .rivals(player)
            .map(|it| before.pose(it).at.distance(at.pose(player).at).max(NEAR_ENOUGH))
            .fold(f32::MAX, f32::min),
    };
    if before.gates() == now.gates() { (left(before) - left(now)).clamp(-3.0, 3.0) } else { 0.0 }
}

/// Works back from how it ended: generalized advantage estimation for the rewards, and TD(λ) for the chance of winning.
fn in_hindsight(mut lessons: Vec<Lesson>, won: f32, will: f32) -> Vec<Lesson> {
    let (mut worth, mut advantage, mut win) = (0.0, 0.0, won);
    for lesson in lessons.iter_mut().rev() {
        advantage = lesson.reward + DISCOUNT * worth - lesson.worth + DISCOUNT * CREDIT * advantage;
        worth = lesson.worth;
        (lesson.advantage, lesson.worth) = (advantage + will * (win - lesson.win), worth + advantage);
        (lesson.win, win) = (win, HINDSIGHT * win + (1.0 - HINDSIGHT) * lesson.win);
    }
    lessons
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = |some: u32, all: u32| Chance(some as f32 / all.max(1) as f32);
        let decisions = self.decisions as f32;
        write!(
            f,
            "{:.0} s a match, {} knockouts, {:.0} mph, {:.1} crashes a minute, doubt {:.2}; beats a charger {} and a veteran {} of {}",
            (self.phases / self.matches.max(1)) as f32 / PHASES as f32,
            share(self.knockouts, self.matches),
            self.mph / decisions,
            (self.crashes * 60 * PHASES) as f32 / decisions,
            self.doubt / decisions,
            share(self.charges_won, self.charges),
            share(self.veterans_beaten, self.veterans),
            self.veterans,
        )
    }
}
