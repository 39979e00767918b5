//! What a driver means to do with the pedals and the wheel in the next seconds, and how that can be changed a little.

use serde::{Deserialize, Serialize};

use crate::rules::{Dice, Speed};

/// In phases.
pub(super) const HORIZON: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Idea {
    /// For each phase.
    pub(super) speeds: [Pedals; HORIZON],
    /// For each move in which the car can be steered. A slow car has fewer of those than phases.
    pub(super) wheel: [Wheel; HORIZON],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, derive_more::From)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Pedals {
    /// In a race: so many hundredths of the speed that is safe for the road ahead.
    #[from(skip)]
    Share(u8),
    /// As the network would.
    #[from(skip)]
    Instinct,
    /// A speed to make for, which may be in reverse.
    #[serde(untagged)]
    To(Speed),
}

/// Steps are of 15° or of a quarter inch, and positive to the left. A sketch of a fight doubles a yaw's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Wheel {
    Straight,
    Turn(i8),
    Drift(i8),
    /// These two steer as the sketch goes, and spend no grip that the car cannot spare.
    AfterTheGoal,
    ThroughTheGates,
    /// In a race: so many tenths of an inch to the left of the racing line.
    Lane(i8),
    /// As the network would.
    Instinct,
}

/// What a change may choose from, as things stand.
pub(super) struct Choices {
    pub speeds: Vec<Pedals>,
    /// The ways to go on after an opening.
    pub onward: Vec<Wheel>,
    /// The sharpest turn, in steps.
    pub sharpest: i8,
}

impl Idea {
    /// Reach a speed, do one thing for so many moves, and `then` go on.
    pub(super) fn opening(speed: impl Into<Pedals>, first: Wheel, moves: usize, then: Wheel) -> Self {
        Self {
            speeds: [speed.into(); HORIZON],
            wheel: std::array::from_fn(|it| if it < moves { first } else { then }),
        }
    }

    /// For a phase so far ahead. Its last wish goes on.
    pub(super) fn pedals_in(&self, phase: usize) -> Pedals {
        self.speeds[phase.min(HORIZON - 1)]
    }

    /// Likewise, after so many moves.
    pub(super) fn wheel_after(&self, moves: usize) -> Wheel {
        self.wheel[moves.min(HORIZON - 1)]
    }

    /// What is left of it after so many phases and moves. Its last wishes go on.
    pub(super) fn after(self, phases: usize, moves: usize) -> Self {
        Self { speeds: shifted(self.speeds, phases), wheel: shifted(self.wheel, moves) }
    }

    /// The same with one thing changed, most often early on.
    pub(super) fn varied(mut self, choices: &Choices, dice: &mut Dice) -> Self {
        let from = dice.pick(HORIZON).min(dice.pick(HORIZON)).saturating_sub(1);
        let side = [1, -1][dice.pick(2)];
        let sharpest = choices.sharpest as usize;
        let steps = 1 + dice.pick(sharpest).min(dice.pick(sharpest)) as i8;
        let onward = choices.onward[dice.pick(choices.onward.len())];
        let (rest, run) = (&mut self.wheel[from..], 1 + dice.pick(4));
        match dice.pick(12) {
            0..=1 => self.speeds[from..].fill(choices.speeds[dice.pick(choices.speeds.len())]),
            2 => self.speeds[..=from].fill(choices.speeds[dice.pick(choices.speeds.len())]),
            3 => rest.fill(onward),
            4 => rest.iter_mut().take(run).for_each(|it| *it = Wheel::Straight),
            5..=6 => rest.iter_mut().take(run).for_each(|it| *it = Wheel::Turn(side * steps)),
            7 => {
                rest.fill(onward);
                rest.iter_mut().take(run).for_each(|it| *it = Wheel::Turn(side * steps));
            }
            8 => rest[0] = rest[0].nudged(side),
            9 => rest[0] = Wheel::Drift(side * steps.min(2)),
            10 => {
                rest.rotate_right(1);
                rest[0] = Wheel::Straight;
            }
            _ => rest.copy_within(1.., 0),
        }
        self
    }
}

impl Pedals {
    /// The speed that it names, if it does.
    pub(super) fn or(self, otherwise: Speed) -> Speed {
        if let Self::To(speed) = self { speed } else { otherwise }
    }
}

impl Wheel {
    /// In inches.
    pub(super) fn lane(self) -> Option<f32> {
        if let Self::Lane(tenths) = self { Some(f32::from(tenths) / 10.0) } else { None }
    }

    fn nudged(self, by: i8) -> Self {
        match self {
            Self::Turn(steps) if steps == -by => Self::Straight,
            Self::Turn(steps) => Self::Turn(steps.saturating_add(by)),
            _ => Self::Turn(by),
        }
    }
}

fn shifted<T: Copy>(all: [T; HORIZON], by: usize) -> [T; HORIZON] {
    std::array::from_fn(|index| all[index.saturating_add(by).min(HORIZON - 1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_idea_drops_the_moves_that_were_made_and_goes_on_as_it_ended() {
        let idea = Idea::opening(Speed::mph(40), Wheel::Turn(1), 2, Wheel::AfterTheGoal);
        assert_eq!(idea.after(3, 1), Idea::opening(Speed::mph(40), Wheel::Turn(1), 1, Wheel::AfterTheGoal));
        assert_eq!(idea.after(usize::MAX, usize::MAX).wheel, [Wheel::AfterTheGoal; HORIZON]);
    }

    #[test]
    fn a_stored_speed_is_a_plain_number() {
        let all = [Pedals::To(Speed::mph(-10)), Pedals::Share(84), Pedals::Instinct];
        let text = r#"[-10.0,{"share":84},"instinct"]"#;
        assert_eq!(serde_json::to_string(&all).unwrap(), text);
        assert_eq!(serde_json::from_str::<[Pedals; 3]>(text).unwrap(), all);
    }

    #[test]
    fn one_change_reaches_any_first_move_and_any_speed_that_is_offered() {
        let choices = Choices {
            speeds: vec![Speed::mph(20).into(), Speed::mph(-10).into()],
            onward: vec![Wheel::AfterTheGoal],
            sharpest: 3,
        };
        let (idea, mut dice) =
            (Idea::opening(Speed::mph(40), Wheel::Straight, 0, Wheel::Straight), Dice::seeded(1));
        let changed: Vec<Idea> = (0..5000).map(|_| idea.varied(&choices, &mut dice)).collect();
        let turns = [-3, -2, -1, 1, 2, 3].map(Wheel::Turn).into_iter();
        for wheel in turns.chain([-2, -1, 1, 2].map(Wheel::Drift)).chain([Wheel::AfterTheGoal]) {
            assert!(changed.iter().any(|it| it.wheel[0] == wheel), "{wheel:?}");
        }
        assert!(choices.speeds.iter().all(|speed| changed.iter().any(|it| it.speeds[0] == *speed)));
    }
}
