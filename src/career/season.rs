//! A season: a map of towns, a week apart, with the division's champion at its end.

use serde::{Deserialize, Serialize};

use super::league::Rival;
use super::scenes::Occasion;
use super::towns::Ground;
use super::{Atlas, Career, Kind, League, Offer, Piece, Refusal};

/// What a week's three stops may hold, from the safest to the most dangerous.
const TIERS: [&[Kind]; 3] = [
    &[Kind::Duel, Kind::Duel, Kind::Mission, Kind::Race],
    &[Kind::Duel, Kind::Duel, Kind::Teams, Kind::Melee],
    &[Kind::Duel, Kind::Duel, Kind::HotZone, Kind::Melee],
];
/// BAS-117.
pub(crate) const AMATEUR_WINS: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Season {
    /// Counted from 1, over the whole career.
    pub number: u32,
    /// The week of its first stops.
    pub opens: u32,
    /// The stops of each week. The last has only the champion's.
    pub weeks: Vec<Vec<Stop>>,
    /// Where the player has been.
    pub path: Vec<Spot>,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spot {
    /// Both count from 0.
    pub week: usize,
    pub lane: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stop {
    pub town: String,
    pub kind: Kind,
    /// The name of an arena, or of a mission.
    pub(super) venue: String,
    pub rivals: Vec<String>,
    pub(super) prize: Option<Piece>,
    pub(super) seed: u64,
    /// The lanes of the next week that can be reached from here.
    pub roads: Vec<usize>,
}

impl Season {
    pub(crate) fn stop(&self, spot: Spot) -> Option<&Stop> {
        self.weeks.get(spot.week)?.get(spot.lane)
    }

    pub(crate) fn title_spot(&self) -> Spot {
        Spot { week: self.weeks.len().saturating_sub(1), lane: 0 }
    }

    /// The week of the career after which the champion can no longer be met.
    pub(crate) fn deadline(&self) -> u32 {
        self.opens + self.title_spot().week as u32
    }
}

impl Career {
    /// Whether the champion can be challenged.
    pub(crate) fn is_a_finalist(&self) -> bool {
        self.season.points >= self.division().points || (self.division == 0 && self.wins >= AMATEUR_WINS)
    }

    /// The place in the season of the week to come.
    pub(crate) fn coming_week(&self) -> usize {
        (self.now.week() + 1).saturating_sub(self.season.opens) as usize
    }

    /// A finalist can go to the champion in any week. Whoever has missed a week can rejoin anywhere.
    pub(crate) fn can_reach(&self, spot: Spot) -> Result<(), Refusal> {
        let (season, coming) = (&self.season, self.coming_week());
        season.stop(spot).filter(|_| coming < season.weeks.len()).ok_or(Refusal::Gone)?;
        let here = season.path.last().filter(|it| it.week + 1 == coming).and_then(|&it| season.stop(it));
        let has_a_road =
            here.is_none_or(|it| it.roads.contains(&spot.lane)) || self.hero.knows_the_back_roads();
        match spot == season.title_spot() {
            true if self.is_a_finalist() => Ok(()),
            true => Err(Refusal::Unqualified(self.division().points - season.points)),
            false if spot.week != coming => Err(Refusal::AnotherWeek),
            false if !has_a_road => Err(Refusal::NoRoad),
            false => Ok(()),
        }
    }

    pub(crate) fn ways_on(&self) -> Vec<Spot> {
        let lanes = (0..TIERS.len()).map(|lane| Spot { week: self.coming_week(), lane });
        let mut all: Vec<Spot> = lanes.filter(|&it| it != self.season.title_spot()).collect();
        all.push(self.season.title_spot());
        all.retain(|&it| self.can_reach(it).is_ok());
        all
    }

    /// As it would be today.
    pub(crate) fn offer_at(&self, stop: &Stop) -> Offer {
        let rivals: Vec<&Rival> = stop.rivals.iter().filter_map(|name| League::rival(name)).collect();
        // The champion can be met more than once.
        let seed = stop.seed + u64::from(self.now.week()) * u64::from(stop.kind == Kind::Final);
        Offer { prize: stop.prize, ..self.offer(stop.kind, &stop.venue, &rivals, seed) }
    }

    pub(super) fn arrive(&mut self, spot: Spot) {
        let Some(stop) = self.season.stop(spot).cloned() else { return };
        self.season.path.push(spot);
        (self.offers, self.town) = (vec![self.offer_at(&stop)], stop.town);
    }

    /// `opens` is its first week. A career's first has only Amateur Night.
    pub(super) fn open_a_season(&mut self, opens: u32, points: u32) {
        self.rank_the_rivals();
        let mut weeks: Vec<Vec<Stop>> = Vec::new();
        if opens == 1 {
            let mut cast: Vec<&Rival> = League::get().contenders().collect();
            cast.sort_by_key(|it| (self.standing(&it.name).is_none_or(|it| it.feud == 0), it.talent));
            weeks.push(vec![self.draw_stop(Kind::Melee, &cast[..3], Some(&Atlas::get().towns[0].name), &[])]);
        }
        while weeks.len() < self.division().weeks {
            let stops = self.draw_week(weeks.last().map_or(&[], Vec::as_slice));
            weeks.push(stops);
        }
        let (champion, home) = (League::get().champion(self.division), &self.division().town);
        weeks.push(vec![self.draw_stop(Kind::Final, &[champion], Some(home), &[])]);
        for week in 1..weeks.len() {
            let ([before, after], forks) = ([weeks[week - 1].len(), weeks[week].len()], self.dice.pick(2));
            for (lane, stop) in weeks[week - 1].iter_mut().enumerate() {
                // Each has two roads, so that the middle lane does not lead everywhere.
                let side = [1, 2 * forks, 1][lane];
                stop.roads = if before == after { vec![lane, side] } else { (0..after).collect() };
            }
        }
        self.season = Season { number: self.season.number + 1, opens, weeks, path: Vec::new(), points };
        self.court_sponsors();
    }

    /// Once the deadline has come and gone.
    pub(super) fn lose_the_season(&mut self) {
        self.stage(Occasion::SeasonLost, None);
        self.wins = 0;
        self.open_a_season(self.now.week() + 1, self.season.points.min(self.division().points) / 2);
    }

    fn draw_week(&mut self, before: &[Stop]) -> Vec<Stop> {
        let mut free: Vec<&Rival> = League::get().contenders().collect();
        let mut nearest = |career: &mut Self, talent: usize| {
            let miss = |it: &Rival| career.talent(it).abs_diff(talent);
            let least = free.iter().map(|it| miss(it)).min();
            let best: Vec<usize> = (0..free.len()).filter(|&it| Some(miss(free[it])) == least).collect();
            free.remove(best[career.dice.pick(best.len())])
        };
        let leads: Vec<&Rival> = (0..TIERS.len()).map(|talent| nearest(self, talent)).collect();
        let mut stops: Vec<Stop> = Vec::new();
        for (kinds, lead) in TIERS.into_iter().zip(leads) {
            let is_held = |kind: &Kind| self.division > 0 || !matches!(kind, Kind::Race | Kind::Teams);
            let kinds: Vec<Kind> = kinds.iter().copied().filter(is_held).collect();
            let kind = kinds[self.dice.pick(kinds.len())];
            let mut cast: Vec<&Rival> = (1..kind.rivals()).map(|_| nearest(self, 0)).collect();
            cast.extend((kind.rivals() > 0).then_some(lead));
            let mut stop = self.draw_stop(kind, &cast, None, &[before, &stops].concat());
            if kind == Kind::Mission || (kind == Kind::Duel && stops.len() + 1 == TIERS.len()) {
                stop.prize = self.draw_prize(false);
            }
            stops.push(stop);
        }
        (0..TIERS.len()).map(|_| stops.remove(self.dice.pick(stops.len()))).collect()
    }

    /// Unless a `town` is named, it is in none of those that are `near`, if it can help it.
    fn draw_stop(&mut self, kind: Kind, cast: &[&Rival], town: Option<&str>, near: &[Stop]) -> Stop {
        let suited = Atlas::get().towns.iter().filter(|it| match kind {
            _ if town.is_some() => Some(&*it.name) == town,
            Kind::Race => it.has == Ground::Circuit,
            Kind::HotZone => it.has == Ground::Fallout,
            Kind::Mission => true,
            _ => it.has != Ground::Circuit,
        });
        let fresh = suited.clone().filter(|it| near.iter().all(|stop| stop.town != it.name));
        let town = self.dice.draw(fresh).or_else(|| self.dice.draw(suited)).unwrap_or(&Atlas::get().towns[0]);
        let powers: Vec<_> = self.hero.character.powers().collect();
        let is_able =
            |mission| League::get().powers_for_missions.get(mission).is_none_or(|it| powers.contains(it));
        let missions = self.division().missions.iter().filter(|&it| kind == Kind::Mission && is_able(it));
        Stop {
            town: town.name.clone(),
            kind,
            venue: self.dice.draw(missions).unwrap_or(&town.arena).clone(),
            rivals: cast.iter().map(|it| it.name.clone()).collect(),
            prize: if kind == Kind::Final { self.draw_prize(true) } else { None },
            seed: self.draw_seed(),
            roads: Vec::new(),
        }
    }

    pub(super) fn draw_seed(&mut self) -> u64 {
        self.dice.pick(u32::MAX as usize) as u64
    }
}
