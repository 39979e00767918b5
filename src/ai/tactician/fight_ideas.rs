//! What the search starts from in a fight, and what it may change.

use super::flying::least_airspeed;
use super::ideas::{Choices, Idea, Pedals, Wheel};
use super::plan::Plan;
use super::search::Search;
use super::situation::Situation;
use crate::rules::Speed;

/// Below this, a car in a fight is crawling.
pub(super) const SLOWEST: Speed = Speed::mph(20);
const CRAWL: Speed = Speed::mph(5);
/// The steps of a stock idea's first turn, for how many moves, and whether it then steers for something.
const OPENINGS: [(i8, usize, bool); 5] =
    [(1, 1, true), (1, 12, false), (2, 2, true), (2, 12, false), (3, 2, false)];

impl Situation<'_> {
    /// Every plan that the search sketched.
    pub(super) fn plans(&self, mut search: Search) -> Vec<Plan> {
        let (traffic, choices) = (self.traffic(), self.choices());
        let allowed = |it: Pedals| self.allowed(it.or(self.controls.speed)).into();
        search.kept = search.kept.map(|it| Idea { speeds: it.speeds.map(allowed), ..it });
        search.evolve(self.stock_ideas(&choices), &choices, |idea| Some(self.sketch(idea, traffic.clone())))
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
            speeds: speeds.into_iter().map(Pedals::To).collect(),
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
        let mut speeds =
            vec![choices.speeds[0], self.allowed(speed).into(), self.allowed(speed + Speed::mph(20)).into()];
        speeds.dedup();
        let (steered, sharper) = (choices.onward[0], choices.sharpest / 3);
        let at = |speed: Pedals| {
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
