//! Rolling-horizon evolution: it sketches the idea that it had and some stock ones, and keeps changing the best.

use super::flying::least_airspeed;
use super::ideas::{Choices, Idea, Wheel};
use super::plan::Plan;
use super::situation::Situation;
use crate::rules::{Dice, Speed};

/// Below this, a car in a fight is crawling.
pub(super) const SLOWEST: Speed = Speed::mph(20);
const CRAWL: Speed = Speed::mph(5);
/// The steps of a stock idea's first turn, for how many moves, and whether it then steers for something.
const OPENINGS: [(i8, usize, bool); 5] =
    [(1, 1, true), (1, 12, false), (2, 2, true), (2, 12, false), (3, 2, false)];

impl Situation<'_> {
    /// Every plan that it tried. The `dice` are the driver's own, never the match's.
    pub(super) fn search(&self, kept: Option<Idea>, dice: &mut Dice) -> Vec<Plan> {
        let (traffic, choices) = (self.traffic(), self.choices());
        let kept = kept.map(|it| Idea { speeds: it.speeds.map(|speed| self.allowed(speed)), ..it });
        let seeds = kept.into_iter().chain(self.stock_ideas(&choices));
        let mut plans: Vec<Plan> = seeds.map(|idea| self.sketch(idea, traffic.clone())).collect();
        let scores = plans.iter().map(|it| (it.score.total(), it.idea));
        let Some(mut best) = scores.reduce(|best, next| if next.0 > best.0 { next } else { best }) else {
            return plans;
        };
        for _ in 0..self.personality.effort {
            let idea = best.1.varied(&choices, dice);
            if idea != best.1 {
                let plan = self.sketch(idea, traffic.clone());
                if plan.score.total() > best.0 {
                    best = (plan.score.total(), idea);
                }
                plans.push(plan);
            }
        }
        plans
    }

    fn choices(&self) -> Choices {
        let speed = self.controls.speed;
        let mut speeds: Vec<Speed> =
            [20, 10, 5, 0, -5, -10, -20].map(|change| self.allowed(speed + Speed::mph(change))).into();
        speeds.extend([SLOWEST, CRAWL].map(|it| self.allowed(it)));
        speeds.sort();
        speeds.dedup();
        let gates = self.gates.map(|_| Wheel::ThroughTheGates);
        Choices {
            speeds,
            onward: gates.into_iter().chain([Wheel::AfterTheGoal, Wheel::Straight]).collect(),
            sharpest: if speed < SLOWEST { 6 } else { 3 },
        }
    }

    /// The nearest speed that it would make for. It crawls only to pivot.
    fn allowed(&self, wanted: Speed) -> Speed {
        let may_crawl = !self.is_restless && (!self.has_gates || self.controls.speed <= SLOWEST);
        let least = if wanted <= CRAWL && may_crawl { CRAWL } else { wanted.max(SLOWEST) };
        least.min(self.pace).max(least_airspeed(&self.controls)).min(self.controls.top_speed)
    }

    /// Each way of opening, at the most and the least of its speeds and at the one that it has.
    fn stock_ideas(&self, choices: &Choices) -> Vec<Idea> {
        let speed = self.controls.speed;
        let mut speeds = vec![choices.speeds[0], self.allowed(speed), self.allowed(speed + Speed::mph(20))];
        speeds.dedup();
        let (steered, sharper) = (choices.onward[0], choices.sharpest / 3);
        let at = |speed| {
            let plain = choices.onward.iter().map(move |&then| Idea::opening(speed, then, 0, then));
            let turning = OPENINGS.into_iter().flat_map(move |(steps, moves, steers)| {
                let then = if steers { steered } else { Wheel::Straight };
                [1, -1].map(|side| Idea::opening(speed, Wheel::Turn(side * steps * sharper), moves, then))
            });
            plain.chain(turning)
        };
        speeds.into_iter().flat_map(at).collect()
    }
}
