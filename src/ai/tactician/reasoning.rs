//! Why the tactician drives as it does: the courses that it weighed, and what spoke for the best.

use std::ops::{Index, IndexMut};

use bevy::math::Vec2;

use crate::rules::{Degrees, Speed, Way};
use crate::sim::{Controls, PlayerId, Snapshot};

const MOST_SHOWN: usize = 5;
/// In inches.
const REACHED: f32 = 1.5;
/// The share of its way by which a course gets nearer to a goal that it is making for.
const STRAIGHT_FOR: f32 = 0.8;

/// What a course can gain or lose by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motive {
    Shot,
    Cover,
    Ram,
    Traffic,
    Control,
    Clearance,
    Position,
    Progress,
    Gate,
}

impl Motive {
    const ALL: [Self; 9] = [
        Self::Shot,
        Self::Cover,
        Self::Ram,
        Self::Traffic,
        Self::Control,
        Self::Clearance,
        Self::Position,
        Self::Progress,
        Self::Gate,
    ];

    fn purpose(self) -> &'static str {
        match self {
            Self::Shot => "to get the best shot",
            Self::Cover => "to give the rival the least to shoot at",
            Self::Ram => "for a ram that hurts the rival more",
            Self::Traffic => "to stay clear of a collision",
            Self::Control => "to keep enough grip",
            Self::Clearance => "to stay clear of walls and hazards",
            Self::Position => "to set up the next pass",
            Self::Gate => "to be first through the gate",
            Self::Progress => "to gain the most ground",
        }
    }
}

/// A score, by motive: in points of damage in a sketch of a fight, in wins in a rehearsal, and in inches in a race.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score([f32; Motive::ALL.len()]);

impl Score {
    pub(crate) fn total(&self) -> f32 {
        self.0.iter().sum()
    }

    pub(super) fn add(&mut self, other: &Self, weight: f32) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += weight * more);
    }
}

impl Index<Motive> for Score {
    type Output = f32;

    fn index(&self, motive: Motive) -> &f32 {
        &self.0[motive as usize]
    }
}

impl IndexMut<Motive> for Score {
    fn index_mut(&mut self, motive: Motive) -> &mut f32 {
        &mut self.0[motive as usize]
    }
}

/// One way of driving the next few seconds.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub speed: Speed,
    /// That of its first move in which the car can be steered.
    pub turn: Degrees,
    pub path: Vec<Vec2>,
    pub score: Score,
}

/// Something that a driver may be making for.
pub(super) struct Goal {
    at: Vec2,
    purpose: &'static str,
}

impl Goal {
    /// The likeliest first.
    pub(super) fn all(seen: &Snapshot, target: Option<PlayerId>) -> Vec<Self> {
        let gate = |number: usize, purpose| Self { at: seen.setup.arena.gates()[number].at(), purpose };
        let gates = seen.gates().into_iter().flat_map(|it| {
            [gate(it.lit, "to make for the lit gate"), gate(it.next, "to be ready for the next gate")]
        });
        gates
            .chain(target.map(|it| Self { at: seen.pose(it).at, purpose: "to close in for a shot" }))
            .collect()
    }
}

impl Course {
    /// Whether, `from` where the car is, it reaches a `goal` or heads straight for it by its end.
    fn makes_for(&self, from: Vec2, goal: Vec2) -> bool {
        let (Some(&middle), Some(&end)) = (self.path.get(self.path.len() / 2), self.path.last()) else {
            return false;
        };
        let is_reached = self.path.iter().any(|it| it.distance(goal) < REACHED.min(from.distance(goal)));
        is_reached || middle.distance(goal) - end.distance(goal) > STRAIGHT_FOR * middle.distance(end)
    }

    /// Such as "Slow to 20 mph and bend 30° left", for a car that is going `now`.
    pub(crate) fn in_words(&self, now: Speed) -> String {
        let pedals = match self.speed {
            speed if speed.is_reverse() => format!("Reverse at {}", speed.abs()),
            speed if speed > now => format!("Speed up to {speed}"),
            speed if speed < now => format!("Slow to {speed}"),
            speed => format!("Hold {speed}"),
        };
        match self.turn.abs().rounded() {
            Degrees::ZERO => format!("{pedals} and go straight"),
            angle => format!("{pedals} and turn {angle} {}", Way::of(self.turn.0)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reasoning {
    /// The best first. Empty when there was nothing to weigh.
    pub courses: Vec<Course>,
    /// What it does and why.
    pub sentence: String,
    /// The car's, as it decides.
    pub speed: Speed,
}

impl Reasoning {
    pub(super) fn without_a_choice(sentence: &str) -> Self {
        Self { courses: Vec::new(), sentence: sentence.to_owned(), speed: Speed::ZERO }
    }

    /// The reason is the motive by which the best course leads the others most. Where that is only its position, it
    /// is the first of the `goals` that the course makes for.
    pub(super) fn of(weighed: Vec<Course>, controls: &Controls, goals: &[Goal]) -> Self {
        let best = &weighed[0];
        let lead =
            |&motive: &Motive| weighed.iter().map(|it| best.score[motive] - it.score[motive]).sum::<f32>();
        let motive = Motive::ALL
            .into_iter()
            .filter(|it| lead(it) > 0.0)
            .max_by(|a, b| lead(a).total_cmp(&lead(b)))
            .unwrap_or(Motive::Position);
        let goal =
            goals.iter().find(|it| motive == Motive::Position && best.makes_for(controls.pose.at, it.at));
        let purpose = goal.map_or(motive.purpose(), |it| it.purpose);
        let sentence = format!("{}, {purpose}.", best.in_words(controls.speed));
        let mut courses: Vec<Course> = Vec::new();
        for mut course in weighed {
            if courses.len() < MOST_SHOWN
                && courses.iter().all(|it| (it.speed, it.turn) != (course.speed, course.turn))
            {
                course.path.insert(0, controls.pose.at);
                courses.push(course);
            }
        }
        Self { courses, sentence, speed: controls.speed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn going_east(mph: i32) -> Course {
        let path = (1..=8).map(|it| Vec2::X * it as f32).collect();
        Course { speed: Speed::mph(mph), turn: Degrees::ZERO, path, score: Score::default() }
    }

    #[test]
    fn a_course_makes_for_what_it_passes_or_heads_for_and_not_for_what_is_beside_or_behind_it() {
        let goals = [(3.0, 1.0), (30.0, 3.0), (6.0, 9.0), (-1.0, 0.0)];
        assert_eq!(
            goals.map(|it| going_east(40).makes_for(Vec2::ZERO, it.into())),
            [true, true, false, false]
        );
    }

    #[test]
    fn going_backward_is_called_reversing() {
        assert_eq!(going_east(-10).in_words(Speed::ZERO), "Reverse at 10 mph and go straight");
    }
}
