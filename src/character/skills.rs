//! Skills, what they cost, and rolls against them (BAS-64).

use serde::{Deserialize, Serialize};

use super::Character;
use crate::rules::{Check, Class};

pub(crate) const NEW_CHARACTER_POINTS: u32 = 30;
const UNSKILLED: i32 = -4;
/// Everyone has these at +0 for nothing.
const FREE: [&str; 3] = ["running", "climbing", "area_knowledge"];

/// Skill levels. `None` is untrained, which is worse than +0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Skills {
    pub driver: Option<i32>,
    pub gunner: Option<i32>,
    pub handgunner: Option<i32>,
    pub running: Option<i32>,
    pub body_building: Option<i32>,
    pub explosives: Option<i32>,
    #[serde(skip_serializing_if = "is_basic")]
    pub cyclist: Option<i32>,
}

fn is_basic(level: &Option<i32>) -> bool {
    *level == Some(0)
}

impl Default for Skills {
    fn default() -> Self {
        let (driver, gunner, handgunner, running) = (Some(0), Some(0), Some(0), Some(0));
        Self { driver, gunner, handgunner, running, body_building: None, explosives: None, cyclist: Some(0) }
    }
}

impl Skills {
    /// Each under its key in a file.
    pub(super) fn keyed(&mut self) -> [(&'static str, &mut Option<i32>); 7] {
        [
            ("driver", &mut self.driver),
            ("gunner", &mut self.gunner),
            ("handgunner", &mut self.handgunner),
            ("running", &mut self.running),
            ("body_building", &mut self.body_building),
            ("explosives", &mut self.explosives),
            ("cyclist", &mut self.cyclist),
        ]
    }

    /// Cyclist or Driver, whichever the vehicle takes.
    pub(crate) fn at_the_wheel_of(self, class: Class) -> Option<i32> {
        if class.is_ridden() { self.cyclist } else { self.driver }
    }

    /// What Body Building adds to a load and to a punch: 1 for each level, +0 included.
    pub(crate) fn brawn(self) -> i32 {
        self.body_building.map_or(0, |level| level + 1)
    }
}

pub(crate) fn skill_check(level: Option<i32>) -> Check {
    Check::two_dice(7 - level.unwrap_or(UNSKILLED))
}

impl Character {
    /// What all its skills have cost.
    pub(crate) fn skill_points(&self) -> u32 {
        let cost = |key: &str, level: i32| -> u32 {
            let step = |level| [10, 20, 30][(level as usize).saturating_sub(1) / 3];
            (FREE.contains(&key).into()..=level).map(step).sum()
        };
        // Everyone gets by on a cycle, and pays for that only by getting better.
        let mut skills = Skills { cyclist: self.skills.cyclist.filter(|&level| level > 0), ..self.skills };
        let trained = skills.keyed().into_iter().filter_map(|(key, level)| Some(cost(key, (*level)?)));
        let lore = self.lore.iter().map(|(key, level)| cost(key, *level as i32));
        trained.chain(lore).chain(self.mutant.as_ref().map(|mutant| mutant.points)).sum()
    }
}
