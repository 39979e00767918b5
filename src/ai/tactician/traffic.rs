//! The other cars in a sketch: where each may go, and what it would be worth to meet one.

use std::cmp::Ordering;

use bevy::math::{FloatExt, Vec2};
use smallvec::SmallVec;

use super::damage_estimates::{Duelist, SketchedCar};
use super::fight_ideas::SLOWEST;
use super::pursuit::{Intent, Pursuer};
use super::reasoning::Motive;
use super::situation::Situation;
use super::sketch::{Sketch, WALL_COST};
use super::weights::Weight;
use crate::rules::Speed;

/// The berth that it gives a rival grows by this share for each phase ahead.
const BERTH_GROWTH: f32 = 0.15;
/// For each phase ahead, the chance that a car comes to a crossing sooner than it expects to, up to a half.
const DOUBT: f32 = 0.15;
/// A rival this near, in inches, may also do these things, each feared by its own weight.
const WITHIN_REACH: f32 = 18.0;
const SURPRISES: [(Intent, Weight); 2] =
    [(Intent::Ram, Weight::FearOfRams), (Intent::HoldCourse, Weight::FearOfCrossing)];

/// In inches.
const FAR_APART: f32 = 3.5;

/// Where the other cars are by now.
#[derive(Clone)]
pub(super) struct Traffic {
    /// Each of the situation's others, doing what it is expected to.
    pub expected: SmallVec<[Pursuer; 2]>,
    surprises: SmallVec<[Surprise; 2]>,
}

/// One of the others, doing something else.
#[derive(Clone, Copy)]
struct Surprise {
    other: usize,
    pursuer: Pursuer,
    share: f32,
}

impl Situation<'_> {
    pub(super) fn traffic(&self) -> Traffic {
        let may_surprise = |(_, other): &(usize, &Duelist)| {
            self.personality.is_seasoned
                && other.pursuer.is_hunting()
                && !other.is_bystander
                && other.start.at.distance(self.controls.pose.at) < WITHIN_REACH
        };
        let surprises = self.others.iter().enumerate().filter(may_surprise).flat_map(|(index, other)| {
            SURPRISES.map(|(intent, fear)| Surprise {
                other: index,
                pursuer: other.pursuer.meaning_to(intent),
                share: self.personality[fear],
            })
        });
        Traffic {
            expected: self.others.iter().map(|it| it.pursuer).collect(),
            surprises: surprises.collect(),
        }
    }

    /// Moves the others through the phase in which the car came `from` a mark. Says whether it met one.
    pub(super) fn meets_traffic(&self, car: &mut Sketch, from: SketchedCar) -> bool {
        let (mark, tick, weight) = (car.mark, car.tick, car.weight);
        let striking = SketchedCar { at: from.at, ..mark };
        car.traffic.surprises.retain(|Surprise { other, pursuer, share }| {
            let (other, were) = (&self.others[*other], pursuer.car);
            pursuer.pursue(from, tick, self.map);

            let meets = self.gap([from, mark], other, [were, pursuer.car]).is_some_and(|it| it < 0.0);
            if meets {
                car.score[Motive::Traffic] +=
                    weight * *share * self.worth_of_meeting(striking, other, were, car.ahead).min(0.0);
            }
            !meets
        });
        for (other, theirs) in self.others.iter().zip(&mut car.traffic.expected) {
            let were = theirs.car;
            match other.track.get(car.ahead) {
                Some(&foreseen) => theirs.car = foreseen,
                None => theirs.pursue(mark, tick, self.map),
            }
            let Some(gap) = self.gap([from, mark], other, [were, theirs.car]) else { continue };
            if gap < 0.0 {
                let worth = self.worth_of_meeting(striking, other, were, car.ahead);
                car.score[if worth > 0.0 { Motive::Ram } else { Motive::Traffic }] += weight * worth;
                return true;
            }
            let berth = self.personality[Weight::Berth] * (1.0 + car.ahead as f32 * BERTH_GROWTH);
            if gap < berth && !other.is_bystander {
                let (_, taken) = self.likely_ram(striking, other, were, car.ahead);
                car.score[Motive::Traffic] -=
                    weight * self.personality[Weight::NearMiss] * taken * (1.0 - gap / berth);
            }
        }
        false
    }

    /// The least room between two cars, in inches, as each goes from one mark to the next. `None` if they are far apart
    /// or parting. The faster makes its whole move first (BAS-05), and at equal speeds either may.
    fn gap(&self, mine: [SketchedCar; 2], other: &Duelist, theirs: [SketchedCar; 2]) -> Option<f32> {
        let apart = theirs[0].at - mine[0].at;
        let closing = theirs[1].at - mine[1].at - apart;
        if other.height != self.me.height
            || apart.dot(closing) >= 0.0
            || apart.length() > closing.length() + FAR_APART
        {
            return None;
        }
        let (my_way, their_way) = (self.me.spine(mine[0], mine[1]), other.spine(theirs[0], theirs[1]));
        let (my_spot, their_spot) = (
            |when: usize| self.me.spine(mine[when], mine[when]),
            |when: usize| other.spine(theirs[when], theirs[when]),
        );
        let if_i_am_first = || distance(my_way, their_spot(0)).min(distance(their_way, my_spot(1)));
        let if_they_are = || distance(their_way, my_spot(0)).min(distance(my_way, their_spot(1)));
        let least = match mine[1].speed.abs().cmp(&theirs[1].speed.abs()) {
            Ordering::Greater => if_i_am_first(),
            Ordering::Less => if_they_are(),
            Ordering::Equal => if_i_am_first().min(if_they_are()),
        };
        Some(least - other.girth - self.me.reach_beyond_a_car())
    }

    /// The harm dealt and taken. Where two paths cross, a car's length decides who is struck in the side, and the
    /// farther `ahead` that is, the less sure it is.
    fn likely_ram(
        &self,
        mine: SketchedCar,
        other: &Duelist,
        theirs: SketchedCar,
        ahead: usize,
    ) -> (f32, f32) {
        let (dealt, taken) = self.me.ram(mine, other, theirs);
        if other.is_bystander || theirs.speed < SLOWEST {
            return (dealt, taken);
        }
        let shifted = |car: SketchedCar, inches: f32| SketchedCar { at: car.at + car.facing * inches, ..car };
        let (dealt_if_early, taken_if_early) = self.me.ram(shifted(mine, 1.0), other, shifted(theirs, -1.0));
        let doubt = (DOUBT * (ahead + 1) as f32).min(0.5);
        (dealt.lerp(dealt_if_early.min(dealt), doubt), taken.lerp(taken_if_early.max(taken), doubt))
    }

    fn worth_of_meeting(&self, mine: SketchedCar, other: &Duelist, theirs: SketchedCar, ahead: usize) -> f32 {
        let (dealt, taken) = self.likely_ram(mine, other, theirs, ahead);
        let gain = if other.is_bystander || !self.waypoints.is_empty() {
            -WALL_COST
        } else {
            let ramming = if self.me.ramplate { Weight::PlatedRamming } else { Weight::Ramming };
            dealt * self.personality[ramming] - self.personality[Weight::Tangle]
        };
        let velocity = |car: SketchedCar| car.facing * car.speed.abs().as_mph();
        let lost = Speed::from_steps(
            (velocity(mine).distance(velocity(theirs)) / 2.0 / Speed::STEP.as_mph()) as i32,
        );
        let delay = self.winding_up(mine.speed.slowed_by(lost)) - self.winding_up(mine.speed);
        gain - delay - taken * (0.4 + 0.6 * self.caution)
    }
}

/// Between two line segments.
fn distance(one: [Vec2; 2], other: [Vec2; 2]) -> f32 {
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|it| (to - from).perp_dot(it - from));
        first * second < 0.0
    };
    if straddles(one, other) && straddles(other, one) {
        return 0.0;
    }
    let squared = |[from, to]: [Vec2; 2], point: Vec2| {
        let along = ((point - from).dot(to - from) / from.distance_squared(to).max(0.001)).clamp(0.0, 1.0);
        from.lerp(to, along).distance_squared(point)
    };
    let ends =
        [squared(one, other[0]), squared(one, other[1]), squared(other, one[0]), squared(other, one[1])];
    ends.into_iter().fold(f32::MAX, f32::min).sqrt()
}
