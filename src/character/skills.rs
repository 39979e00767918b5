//! Skills, what they cost, and rolls against them (BAS-64).

use serde::{Deserialize, Serialize};

use super::{Character, Skill};
use crate::rules::{Check, Class};

pub(crate) const NEW_CHARACTER_POINTS: u32 = 30;
pub(crate) const HIGHEST_LEVEL: i32 = 9;
const UNSKILLED: i32 = -4;
/// Everyone has these at +0 for nothing.
const FREE: [Skill; 3] = [Skill::Running, Skill::Climbing, Skill::AreaKnowledge];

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
    #[serde(skip_serializing_if = "is_basic")]
    pub pilot: Option<i32>,
}

fn is_basic(level: &Option<i32>) -> bool {
    *level == Some(0)
}

impl Default for Skills {
    fn default() -> Self {
        let (driver, gunner, handgunner, running) = (Some(0), Some(0), Some(0), Some(0));
        Self {
            driver,
            gunner,
            handgunner,
            running,
            body_building: None,
            explosives: None,
            cyclist: Some(0),
            pilot: Some(0),
        }
    }
}

impl Skills {
    /// `None` for a skill that is lore.
    fn slot(&mut self, skill: Skill) -> Option<&mut Option<i32>> {
        Some(match skill {
            Skill::Driver => &mut self.driver,
            Skill::Cyclist => &mut self.cyclist,
            Skill::Pilot => &mut self.pilot,
            Skill::Gunner => &mut self.gunner,
            Skill::Handgunner => &mut self.handgunner,
            Skill::Running => &mut self.running,
            Skill::BodyBuilding => &mut self.body_building,
            Skill::Explosives => &mut self.explosives,
            _ => return None,
        })
    }

    pub(crate) fn at_the_wheel_of(mut self, class: Class) -> Option<i32> {
        *self.slot(Skill::at_the_wheel_of(class))?
    }

    /// What Body Building adds to a load and to a punch: 1 for each level, +0 included.
    pub(crate) fn brawn(self) -> i32 {
        self.body_building.map_or(0, |level| level + 1)
    }
}

pub(crate) fn skill_check(level: Option<i32>) -> Check {
    Check::two_dice(7 - level.unwrap_or(UNSKILLED))
}

/// What it costs to reach this level from the one below.
pub(crate) fn price_of_level(level: i32) -> u32 {
    [10, 20, 30][((level as usize).saturating_sub(1) / 3).min(2)]
}

impl Skill {
    /// CMP-17, AIR-02.
    pub(crate) fn at_the_wheel_of(class: Class) -> Self {
        match class {
            _ if class.is_ridden() => Self::Cyclist,
            _ if !class.has_wheels() => Self::Pilot,
            _ => Self::Driver,
        }
    }

    /// Whether it is one of [`Skills`], which gunners share.
    pub(crate) fn is_for_matches(self) -> bool {
        Skills::default().slot(self).is_some()
    }
}

impl Character {
    /// `None` is untrained.
    pub(crate) fn level(&self, skill: Skill) -> Option<i32> {
        let learned = || self.lore.iter().find(|it| it.0 == skill.key()).map(|it| it.1 as i32);
        { self.skills }
            .slot(skill)
            .map_or_else(|| learned().or(FREE.contains(&skill).then_some(0)), |level| *level)
    }

    pub(crate) fn set_level(&mut self, skill: Skill, level: Option<i32>) {
        match self.skills.slot(skill) {
            Some(slot) => *slot = level,
            None => {
                self.lore.retain(|it| it.0 != skill.key());
                self.lore.extend(level.map(|level| (skill.key(), level as f32)));
            }
        }
    }

    /// How many levels it has, counting +0 as one.
    pub(crate) fn ranks(&self, skill: Skill) -> i32 {
        self.level(skill).map_or(0, |level| level + 1)
    }

    /// What all its skills have cost.
    pub(crate) fn skill_points(&self) -> u32 {
        // Everyone gets by on a cycle and in a craft, and pays for that only by getting better.
        let is_free = |skill| {
            FREE.contains(&skill)
                || matches!((skill, self.level(skill)), (Skill::Cyclist | Skill::Pilot, Some(0)))
        };
        let levels = Skill::all().flat_map(|skill| is_free(skill).into()..self.ranks(skill));
        levels.map(price_of_level).chain(self.mutant.as_ref().map(|mutant| mutant.points)).sum()
    }
}
