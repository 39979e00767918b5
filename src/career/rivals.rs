//! How the rivals stand in one career: their table, their form, and what they hold against the player.

use serde::{Deserialize, Serialize};

use super::league::Rival;
use super::scenes::Occasion;
use super::words::fill;
use super::{Career, Kind, League, Piece, Spot};

const MOST_MEMORIES: usize = 4;
/// The feud at which a rival becomes the nemesis.
const BAD_BLOOD: u32 = 5;
/// So many at each end of the table change their form.
const MOVERS: usize = 2;
const MOST_TALENT: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Standing {
    pub name: String,
    /// Wins and losses: in all, and against the player.
    pub record: [u32; 2],
    pub against_you: [u32; 2],
    /// Wrecked by the player, and not yet avenged.
    pub has_grudge: bool,
    /// This season's.
    #[serde(default)]
    pub points: u32,
    /// Added to their talent, for how the last season went.
    #[serde(default)]
    pub form: i8,
    #[serde(default)]
    pub feud: u32,
    /// The latest last.
    #[serde(default)]
    pub memories: Vec<Memory>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Memory {
    week: u32,
    town: String,
    deed: Deed,
}

/// What befell the rival, at the player's hands or the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Deed {
    Beaten,
    Wrecked,
    Robbed(Piece),
    BeatYou,
    WreckedYou,
    Crossed,
}

impl Memory {
    pub(crate) fn describe(&self) -> String {
        let deed = match self.deed {
            Deed::Beaten => "lost to you".to_owned(),
            Deed::Wrecked => "wrecked by you".to_owned(),
            Deed::Robbed(piece) => format!("you took their {}", piece.in_words()),
            Deed::BeatYou => "beat you".to_owned(),
            Deed::WreckedYou => "wrecked you".to_owned(),
            Deed::Crossed => "crossed by you on the road".to_owned(),
        };
        format!("Week {}, {}: {deed}", self.week, self.town)
    }
}

impl Standing {
    /// Whether the last that passed between you, if anything did, went their way.
    pub(crate) fn has_the_last_laugh(&self) -> bool {
        self.memories.last().is_none_or(|it| matches!(it.deed, Deed::BeatYou | Deed::WreckedYou))
    }

    pub(super) fn fresh(rival: &Rival) -> Self {
        Self { name: rival.name.clone(), ..Self::default() }
    }
}

impl Career {
    pub(crate) fn standing(&self, name: &str) -> Option<&Standing> {
        self.rivals.iter().find(|it| it.name == name)
    }

    pub(super) fn standing_mut(&mut self, name: &str) -> Option<&mut Standing> {
        self.rivals.iter_mut().find(|it| it.name == name)
    }

    pub(crate) fn is_the_nemesis(&self, name: &str) -> bool {
        self.nemesis.as_deref() == Some(name)
    }

    pub(super) fn talent(&self, rival: &Rival) -> usize {
        let form = self.standing(&rival.name).map_or(0, |it| it.form);
        rival.talent.saturating_add_signed(form.into()).min(MOST_TALENT)
    }

    /// The contenders, the leader first.
    pub(crate) fn table(&self) -> Vec<&Standing> {
        let mut table: Vec<&Standing> =
            League::get().contenders().filter_map(|it| self.standing(&it.name)).collect();
        table.sort_by_key(|it| std::cmp::Reverse(it.points));
        table
    }

    /// This season's points and names, the player's among them, from the top.
    pub(super) fn places(&self) -> Vec<(u32, String)> {
        let mut all: Vec<_> = self.table().into_iter().map(|it| (it.points, it.name.clone())).collect();
        all.insert(self.own_place(), (self.season.points, self.hero.character.name.clone()));
        all
    }

    /// In the table, counted from 0.
    pub(crate) fn own_place(&self) -> usize {
        self.table().iter().filter(|it| it.points > self.season.points).count()
    }

    /// What they say before a fight, of the last thing that passed between you.
    pub(crate) fn greeting(&self, name: &str) -> Option<String> {
        let (lines, last) = (&League::rival(name)?.lines, self.standing(name)?.memories.last());
        let (line, part) = match last.map(|it| it.deed) {
            None => (&lines.meet, None),
            Some(Deed::Robbed(piece)) => (&lines.robbed, Some(piece.in_words())),
            _ if self.is_the_nemesis(name) && self.now.week().is_multiple_of(2) => (&lines.nemesis, None),
            Some(Deed::Beaten | Deed::Wrecked | Deed::Crossed) => (&lines.sore, None),
            Some(Deed::BeatYou | Deed::WreckedYou) => (&lines.smug, None),
        };
        Some(fill(line, &[("town", last.map_or("", |it| &it.town)), ("part", &part.unwrap_or_default())]))
    }

    /// Only a contender can become the nemesis, and the feud outlives the driver.
    pub(super) fn remember(&mut self, name: &str, deed: Deed) {
        let memory = Memory { week: self.now.week(), town: self.town.clone(), deed };
        let Some(rival) = self.standing_mut(name) else { return };
        if let (Deed::Robbed(piece), Some(Memory { week, deed: Deed::Robbed(earlier), .. })) =
            (deed, rival.memories.last_mut())
            && *week == memory.week
        {
            // Of all that is taken at once, they miss the dearest.
            *earlier = std::cmp::max_by_key(piece, *earlier, |it| it.price());
            return;
        }
        rival.feud += if matches!(deed, Deed::Wrecked | Deed::WreckedYou | Deed::Crossed) { 2 } else { 1 };
        rival.memories.push(memory);
        rival.memories.drain(..rival.memories.len().saturating_sub(MOST_MEMORIES));
        let is_ripe = rival.feud >= BAD_BLOOD && League::get().contenders().any(|it| it.name == name);
        if is_ripe && self.nemesis.is_none() && self.hero.fate.is_none() {
            self.nemesis = Some(name.to_owned());
            self.stage(Occasion::Nemesis, Some(name));
        }
    }

    /// Every other week, they take the place of a rival on a road that the player can take.
    pub(super) fn let_the_nemesis_follow(&mut self) {
        let has_room = |spot: &Spot| {
            self.season.stop(*spot).is_some_and(|it| !matches!(it.kind, Kind::Mission | Kind::Final))
        };
        let ways: Vec<Spot> = self.ways_on().into_iter().filter(has_room).collect();
        let Some(nemesis) = self.nemesis.clone().filter(|_| self.now.week().is_multiple_of(2)) else {
            return;
        };
        let Some(spot) = self.dice.draw(ways) else { return };
        let Some(ousted) = self.season.weeks[spot.week][spot.lane].rivals.last().cloned() else { return };
        for name in self.season.weeks[spot.week].iter_mut().flat_map(|it| &mut it.rivals) {
            if *name == nemesis {
                name.clone_from(&ousted);
            } else if *name == ousted {
                name.clone_from(&nemesis);
            }
        }
    }

    /// Settles this week's events away from the player, where talent tells. Returns a line on each.
    pub(super) fn let_rivals_fight(&mut self, visited: Option<Spot>) -> Vec<String> {
        let Some(week) = self.coming_week().checked_sub(1) else { return Vec::new() };
        let stops = self.season.weeks.get(week).cloned().unwrap_or_default();
        let mut lines = Vec::new();
        for (lane, stop) in stops.iter().enumerate() {
            if visited == Some(Spot { week, lane }) || matches!(stop.kind, Kind::Mission | Kind::Final) {
                continue;
            }
            let offer = self.offer_at(stop);
            // A local driver has the seat that the player did not take.
            let mut best = (self.dice.face(6), None);
            for entrant in &offer.entrants {
                let roll = self.dice.face(6) + entrant.talent as i32;
                best = if roll > best.0 { (roll, Some(&entrant.character.name)) } else { best };
            }
            for name in &stop.rivals {
                let has_won = best.1 == Some(name);
                self.score(name, has_won, offer.risk() as u32 * u32::from(has_won));
            }
            lines.push(match (best.1, stop.rivals.last()) {
                (Some(winner), _) => format!("{winner} wins at {}.", stop.town),
                (None, loser) => format!("{} loses to a local at {}.", loser.map_or("", |it| it), stop.town),
            });
        }
        lines
    }

    pub(super) fn score(&mut self, name: &str, has_won: bool, points: u32) {
        if let Some(rival) = self.standing_mut(name) {
            rival.record[usize::from(!has_won)] += 1;
            rival.points += points;
        }
    }

    /// Between seasons, the top of the table gains in form and the bottom loses it.
    pub(super) fn rank_the_rivals(&mut self) {
        let order: Vec<String> = self.table().into_iter().map(|it| it.name.clone()).collect();
        let has_run = self.rivals.iter().any(|it| it.points > 0);
        for (place, name) in order.iter().enumerate().filter(|_| has_run) {
            let form = i8::from(place < MOVERS) - i8::from(place + MOVERS >= order.len());
            self.standing_mut(name).into_iter().for_each(|it| it.form = form);
        }
        self.rivals.iter_mut().for_each(|it| it.points = 0);
    }
}
