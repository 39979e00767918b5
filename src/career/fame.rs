//! What a fight earns besides money, and what prestige is worth (BAS-65, BAS-66).

use super::Career;
use crate::character::Skill;
use crate::rules::Dollars;

const ACE: u32 = 5;
const DOUBLE_ACE: u32 = 10;
const POINTS_FOR_A_MISSION: u32 = 5;
const POINTS_FOR_A_KILL_ON_FOOT: u32 = 5;
const PERCENT_A_RANK_OF_POLITICS: i32 = 5;

/// What the driver did in one event, and lived through.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deeds {
    pub is_mission: bool,
    pub won: bool,
    pub drove: bool,
    pub shot: bool,
    pub kills: u32,
    /// Those of the kills that were made on foot.
    pub kills_on_foot: u32,
    pub was_killed: bool,
    pub was_hurt: bool,
    pub quit: bool,
}

impl Deeds {
    /// `earlier` is the driver's kills before these.
    pub(super) fn prestige(self, earlier: u32) -> i32 {
        let becomes = |kills| i32::from(earlier < kills && earlier + self.kills >= kills);
        let gained =
            1 + 2 * i32::from(self.won) + 2 * self.kills as i32 + 5 * becomes(ACE) + 10 * becomes(DOUBLE_ACE);
        gained - i32::from(self.was_killed) * (1 + i32::from(self.was_hurt)) - i32::from(self.quit)
    }

    /// Those that can go into any skill.
    pub(super) fn general_points(self) -> u32 {
        match (self.is_mission, self.won) {
            (true, true) => POINTS_FOR_A_MISSION,
            (true, false) => 0,
            (false, true) => 3,
            (false, false) => u32::from(!self.quit),
        }
    }

    /// `at_the_wheel` is Driver, Cyclist or Pilot.
    pub(super) fn earmarked_points(self, at_the_wheel: Skill) -> [(Skill, u32); 3] {
        let each = 1 + self.kills - self.kills_on_foot;
        [
            (at_the_wheel, each * u32::from(self.drove)),
            (Skill::Gunner, each * u32::from(self.shot)),
            (Skill::Handgunner, POINTS_FOR_A_KILL_ON_FOOT * self.kills_on_foot),
        ]
    }
}

impl Career {
    /// In percent, from prestige and Politics.
    pub(crate) fn prize_bonus(&self) -> i32 {
        let prestige = if self.hero.prestige >= 10 { self.hero.prestige } else { 0 };
        prestige + PERCENT_A_RANK_OF_POLITICS * self.hero.character.ranks(Skill::Politics)
    }

    /// In percent, off vehicles and repairs.
    pub(crate) fn discount(&self) -> i32 {
        match self.hero.prestige {
            25.. => 50,
            15.. => 25,
            _ => 0,
        }
    }

    pub(crate) fn discounted(&self, price: Dollars) -> Dollars {
        price.percent(100 - self.discount())
    }
}
