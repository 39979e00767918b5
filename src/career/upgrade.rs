//! Brings a career of format 1 up to date. That had no seasons: three wins moved a driver up.

use super::file::FORMAT;
use super::{Atlas, Career};

const WINS_TO_MOVE_UP: u32 = 3;

impl Career {
    /// This week's events stay on offer, and a season opens next week, as far along as the wins had come.
    pub(super) fn upgrade(&mut self) {
        self.format = FORMAT;
        self.town.clone_from(&Atlas::get().towns[0].name);
        self.awaits_a_car = self.division == 0 && self.stable.is_empty();
        if self.hero.novice.is_none() && !self.is_champion {
            let points = (self.wins.min(WINS_TO_MOVE_UP) * self.division().points).div_ceil(WINS_TO_MOVE_UP);
            self.open_a_season(self.now.week() + 1, points);
        }
    }
}
