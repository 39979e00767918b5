//! The passing of time.

use std::time::Duration;

use super::hour::DAY;
use super::{Career, Hour, Spot, Tone};
use crate::character::{Skill, rested};
use crate::rules::{Dollars, Endurance};

impl Career {
    /// Stops short if the driver dies.
    pub(super) fn pass_time(&mut self, until: Hour) {
        if let Some((left, mutant)) = self.hero.endurance().zip(self.hero.character.mutant.as_ref()) {
            let [from, to] = [self.now, until].map(|hour| Duration::from_hours(hour.0.into()));
            self.hero.spent_endurance =
                (mutant.most_endurance() - rested(left, mutant.most_endurance(), from, to)).max(Endurance(0));
        }
        for day in self.now.day() + 1..=until.day() {
            if self.hero.fate.is_none() {
                self.now = Hour(day * DAY);
                self.live_a_day();
                self.ripen();
            }
        }
        self.now = if self.hero.fate.is_none() { until } else { self.now };
    }

    /// To the next week's stop.
    pub(super) fn travel(&mut self, spot: Spot) {
        self.news.clear();
        self.pass_a_week(Some(spot));
        if self.hero.fate.is_some() {
            return;
        }
        self.arrive(spot);
        if self.hero.fitness().is_ok() && spot != self.season.title_spot() {
            self.meet_something();
        }
    }

    /// One week, or as many as it takes to be able to drive in the next.
    pub(super) fn sit_out(&mut self, until_fit: bool) {
        self.news.clear();
        loop {
            self.pass_a_week(None);
            if self.hero.fate.is_some() {
                return;
            } else if self.now.week() >= self.season.deadline() {
                self.print_a_week_off();
                return self.lose_the_season();
            } else if !until_fit || self.is_fit_next_week() {
                return self.print_a_week_off();
            }
        }
    }

    pub(crate) fn is_fit_next_week(&self) -> bool {
        let mut then = self.clone();
        then.hero.has_cancer = false;
        then.pass_time(self.now.next_week());
        then.hero.fitness().is_ok()
    }

    fn pass_a_week(&mut self, bound_for: Option<Spot>) {
        self.leave_the_wrecks();
        self.offers.clear();
        self.front_page = None;
        self.pass_time(self.now.next_week());
        if let paid @ Dollars(1..) = self.charge(self.division().upkeep) {
            self.tell(Tone::Plain, format!("Rent and crew take {paid}."));
        }
        self.elsewhere = self.let_rivals_fight(bound_for);
        self.tinkering = self.roll_margin(Skill::Mechanic);
    }
}
