//! How the ace judges the search's ideas: it plays them out in a scratch match, under the real rules, and has the
//! network say what each has led to. The stock ideas are the moves that the network leans to most.

use bevy::math::ops;

use super::super::ideas::{Choices, HORIZON, Idea, Pedals, Wheel};
use super::super::map::Map;
use super::super::plan::{Plan, Step};
use super::super::reasoning::{Motive, Score};
use super::super::search::Search;
use super::rewards::{DISCOUNT, ending, reward, share_of_the_win, will_to_win};
use super::{Fleet, Judgment, Move, PEDALS, TRIGGER, WHEEL};
use crate::ai::Pilot;
use crate::rules::maneuver::Maneuver;
use crate::rules::{Dice, Forced, Speed};
use crate::sim::{Controls, Match, PlayerId, Snapshot, State, Steering, VehicleId};

/// The budget of a decision: so many rehearsals of so many phases, shared among at most so many ideas.
const REHEARSALS: usize = 12;
const MOST_IDEAS: usize = 4;
const PHASES_REHEARSED: usize = 7;
/// A move that the network leans to less than this share of its first choice is no stock idea.
const LEAST_LEANING: f32 = 0.05;
/// What its leaning counts for beside the rehearsals, which are few.
const INSTINCT: f32 = 0.01;

pub(in crate::ai::tactician) struct Rehearsals {
    /// Its dice are the driver's own, never the match's.
    scratch: Match,
}

/// A way to drive this phase, and how likely the network is to take it.
struct Opening {
    driving: (Speed, Option<Maneuver>),
    idea: Idea,
    leaning: f32,
}

/// What every rehearsal of one decision starts from.
struct Cue<'a> {
    now: &'a Snapshot,
    map: &'a Map,
    /// The cars that drive: the ace's, and its target's. Any others go straight on.
    cast: [(Pilot, VehicleId); 2],
    instinct: Move,
}

impl Rehearsals {
    pub(in crate::ai::tactician) fn new(scratch: Match) -> Self {
        Self { scratch }
    }

    /// The network's first choice, which says how to shoot, and every plan that the search tried. `None` where the
    /// network has nothing to judge.
    pub(in crate::ai::tactician) fn plans(
        &mut self,
        seen: &Snapshot,
        map: &Map,
        player: PlayerId,
        search: Search,
    ) -> Option<(Move, Vec<Plan>)> {
        // Worked out afresh, the rival's controls owe nothing to damage that does not show.
        self.scratch.restore(seen.state());
        let now = self.scratch.snapshot();
        let judgment = Judgment::of(&now, map, player)?;
        let cue = Cue::new(&now, map, player, judgment.instinct())?;
        let controls = now.controls(cue.cast[0].1);
        let openings = likeliest(&judgment, &controls);
        // They follow from the clock, so a resumed match plays on the same. Every idea meets the same dice.
        let dice =
            |throw| Dice::seeded(u64::from(now.tick().0) << 16 | (throw as u64) << 8 | player.index() as u64);
        let throws = if openings.len() > 1 { REHEARSALS / openings.len() } else { 0 };
        let starts: Vec<State> =
            (0..throws).map(|it| State { dice: dice(it), ..now.state().clone() }).collect();
        let choices = Choices { speeds: vec![Pedals::Instinct], onward: vec![Wheel::Instinct], sharpest: 3 };
        let plans = search.evolve(openings.iter().map(|it| it.idea), &choices, |idea| {
            let (mut plan, (speed, step)) =
                (Plan::untried(idea), cue.instinct.unless(idea.speeds[0], idea.wheel[0], &controls));
            plan.go_on(speed, step);
            for from in &starts {
                plan.score
                    .add(&self.rehearse(&cue, from, idea, PHASES_REHEARSED, |_, _| ()), 1.0 / throws as f32);
            }
            let leaning = openings.iter().find(|it| it.idea == idea).map_or(LEAST_LEANING, |it| it.leaning);
            plan.score[Motive::Position] += INSTINCT * ops::ln(leaning);
            Some(plan)
        });
        Some((cue.instinct, plans))
    }

    /// The same plan with all its steps, as they go if nobody is hit or loses control.
    pub(in crate::ai::tactician) fn in_full(
        &mut self,
        seen: &Snapshot,
        map: &Map,
        (player, instinct): (PlayerId, Move),
        plan: &Plan,
    ) -> Option<Plan> {
        let (cue, mut steps) = (Cue::new(seen, map, player, instinct)?, Vec::new());
        let from = State { dice: Dice::Forced(Forced::default()), ..seen.state().clone() };
        self.rehearse(&cue, &from, plan.idea, HORIZON, |step, now| {
            steps.push(Step { at: Some(now.car(cue.cast[0].1).place.pose.at), ..step })
        });
        Some(Plan { steps, ..*plan })
    }

    /// The rival drives by instinct. `watch` is shown each of the ace's steps, and what it has led to.
    fn rehearse(
        &mut self,
        Cue { now: start, map, cast: [(pilot, car), (rival, its_car)], instinct }: &Cue,
        from: &State,
        idea: Idea,
        phases: usize,
        mut watch: impl FnMut(Step, &Snapshot),
    ) -> Score {
        self.scratch.restore(from);
        let judge = |now: &Snapshot, pilot: &Pilot| Judgment::of(now, map, pilot.player());
        let (mut later, mut score, mut weight, mut moves) = (None, Score::default(), 1.0, 0);
        let (player, mut own) = (pilot.player(), Some(*instinct));
        let will = will_to_win(Fleet::in_match(&start.setup, start.car(*car).place.build.class));
        for phase in 1..=phases {
            let (now, mut step, mut orders) = (later.as_ref().unwrap_or(*start), Step::default(), Vec::new());
            if let Some(own) = own {
                let speed;
                (speed, step) =
                    own.unless(idea.pedals_in(phase - 1), idea.wheel_after(moves), &now.controls(*car));
                orders = own.orders_with((speed, step.maneuver), now, pilot, *car);
                moves += usize::from(step.steers);
            }
            orders.extend(
                judge(now, rival).into_iter().flat_map(|it| it.instinct().orders(now, rival, *its_car)),
            );
            let mut events = Vec::new();
            self.scratch.advance(&orders, |it| events = it.to_vec());
            let now = later.insert(self.scratch.snapshot());
            watch(step, now);
            score.add(&reward(&events, now, player), weight);
            if let Some(worth) = ending(self.scratch.verdict(), now, player) {
                let won = share_of_the_win(self.scratch.verdict(), &now.setup, player);
                score[if won > 0.5 { Motive::Shot } else { Motive::Cover }] +=
                    weight * worth + will * (won - 0.5);
                break;
            }
            let judgment = judge(now, pilot);
            (own, weight) = (judgment.as_ref().map(Judgment::instinct), weight * DISCOUNT);
            if phase == phases {
                score[Motive::Position] +=
                    judgment.map_or(0.0, |it| weight * it.worth() + will * (it.chance_of_winning().0 - 0.5));
            }
        }
        score
    }
}

impl<'a> Cue<'a> {
    fn new(now: &'a Snapshot, map: &'a Map, player: PlayerId, instinct: Move) -> Option<Self> {
        let part = |it| Some((Pilot::new(now, it), now.car_of(it)?.id));
        Some(Self { now, map, cast: [part(player)?, part(instinct.target)?], instinct })
    }
}

/// The few that the network leans to most, the likeliest first. Choices that come to the same orders count as one.
fn likeliest(judgment: &Judgment, controls: &Controls) -> Vec<Opening> {
    let (trigger, pedals) = (judgment.instinct().choices[TRIGGER], judgment.leanings(PEDALS));
    let mut found: Vec<Opening> = Vec::new();
    for (wheel, for_wheel) in judgment.leanings(WHEEL).into_iter().enumerate() {
        for (pedal, for_pedal) in pedals.iter().enumerate() {
            let (first, leaning) = (judgment.choosing([wheel, pedal, trigger]), for_wheel * for_pedal);
            let (speed, Step { steers, maneuver, .. }) =
                first.unless(Pedals::Instinct, Wheel::Instinct, controls);
            if let Some(same) = found.iter_mut().find(|it| it.driving == (speed, maneuver)) {
                same.leaning += leaning;
            } else {
                let mut idea = Idea::opening(Pedals::Instinct, first.wheel(), steers.into(), Wheel::Instinct);
                idea.speeds[0] = speed.into();
                found.push(Opening { driving: (speed, maneuver), idea, leaning });
            }
        }
    }
    found.sort_by(|a, b| b.leaning.total_cmp(&a.leaning));
    let least = LEAST_LEANING * found[0].leaning;
    found.into_iter().filter(|it| it.leaning >= least).take(MOST_IDEAS).collect()
}
