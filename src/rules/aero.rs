//! What spoilers and their kin do at speed (CMP-56, COR-16).

use super::{Difficulty, Handling, RuleSet, Speed};

const FROM: Speed = Speed::mph(60);

/// The devices that are working. A rear wing counts as a spoiler, and a front wing as an airdam.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Aero {
    pub spoiler: bool,
    pub airdam: bool,
    pub skirts: bool,
    pub tunnels: bool,
    /// A hovercraft's, with what it takes off each maneuver (AIR-15).
    pub stabilizer: Option<Difficulty>,
}

impl Aero {
    pub(crate) fn handling(self, rules: RuleSet, speed: Speed) -> Handling {
        let Self { spoiler, airdam, skirts, tunnels, stabilizer } = self;
        let (marks, then_every): (&[f32], f32) = match (spoiler, airdam, skirts, tunnels) {
            _ if stabilizer.is_some() => return Handling((speed >= FROM).into()),
            (false, false, ..) => return Handling(0),
            _ if rules == RuleSet::Classic => return Handling((speed >= FROM).into()),
            (true, true, true, true) => (&[60.0, 100.0, 130.0, 160.0, 180.0], 20.0),
            (true, true, true, _) | (_, true, true, true) => (&[60.0, 100.0, 130.0], 30.0),
            (true, true, ..) | (_, true, true, _) => (&[60.0, 100.0], 40.0),
            _ => (&[60.0], 60.0),
        };
        let mph = speed.as_mph();
        let beyond = ((mph - marks[marks.len() - 1]) / then_every).max(0.0) as i32;
        Handling(marks.iter().filter(|&&mark| mph >= mark).count() as i32 + beyond)
    }

    /// What comes off the difficulty of each maneuver.
    pub(crate) fn easing(self, rules: RuleSet, speed: Speed) -> Difficulty {
        let by_the_pair = Difficulty((rules == RuleSet::Classic && self.spoiler && self.airdam).into());
        if speed >= FROM { self.stabilizer.unwrap_or(by_the_pair) } else { Difficulty(0) }
    }
}
