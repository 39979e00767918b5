//! The one search, for fights, races and getting free: rolling-horizon evolution. It tries the idea that the driver had
//! and some stock ones, and keeps changing the best. The driver takes the first step, and keeps the rest for next time.

use super::ideas::{Choices, Idea};
use super::plan::Plan;
use crate::rules::Dice;

pub(super) struct Search {
    /// What is left of the last plan.
    pub kept: Option<Idea>,
    /// How many changes it tries.
    pub changes: usize,
    /// The driver's own, never the match's.
    pub dice: Dice,
}

impl Search {
    /// Every plan that came of it, in the order tried. The `judge` drives an idea ahead and scores it, unless it leads nowhere.
    pub(super) fn evolve(
        mut self,
        stock: impl IntoIterator<Item = Idea>,
        choices: &Choices,
        mut judge: impl FnMut(Idea) -> Option<Plan>,
    ) -> Vec<Plan> {
        let mut plans: Vec<Plan> = self.kept.into_iter().chain(stock).filter_map(&mut judge).collect();
        let scores = plans.iter().map(|it| (it.score.total(), it.idea));
        let Some(mut best) = scores.reduce(|best, next| if next.0 > best.0 { next } else { best }) else {
            return plans;
        };
        for _ in 0..self.changes {
            let idea = best.1.varied(choices, &mut self.dice);
            if idea != best.1
                && let Some(plan) = judge(idea)
            {
                if plan.score.total() > best.0 {
                    best = (plan.score.total(), idea);
                }
                plans.push(plan);
            }
        }
        plans
    }
}

#[cfg(test)]
mod tests {
    use super::super::ideas::{Pedals, Wheel};
    use super::super::reasoning::{Motive, Score};
    use super::*;
    use crate::rules::Speed;

    /// It likes only going backward with two turns to the left, which no stock idea does.
    fn judge(idea: Idea) -> Option<Plan> {
        let (mut score, speed) = (Score::default(), idea.speeds[0].or(Speed::ZERO));
        let lefts = idea.wheel[..2].iter().filter(|it| matches!(it, Wheel::Turn(1..))).count();
        score[Motive::Position] = f32::from(speed.is_reverse()) + lefts as f32;
        Some(Plan { score, speed, ..Plan::untried(idea) })
    }

    fn best(kept: Option<Idea>, changes: usize) -> Plan {
        let speeds = [20, -10].map(|it| Pedals::To(Speed::mph(it))).into();
        let choices = Choices { speeds, onward: vec![Wheel::Straight], sharpest: 3 };
        let stock = Idea::opening(Speed::mph(20), Wheel::Straight, 0, Wheel::Straight);
        let plans = Search { kept, changes, dice: Dice::seeded(1) }.evolve([stock], &choices, judge);
        Plan::ranked(plans, 1).remove(0)
    }

    #[test]
    fn changes_build_on_each_other_and_what_they_found_is_kept() {
        assert_eq!(best(None, 0).score.total(), 0.0);
        let found = best(None, 300);
        assert_eq!(found.score.total(), 3.0);
        assert_eq!(best(Some(found.idea), 0).idea, found.idea);
    }
}
