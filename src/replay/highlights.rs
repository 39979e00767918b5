//! Cuts a match to its best ten or twenty seconds: which stretches, who is in them, and what to say of each.

use super::Replay;
use super::narration::{deciding_blow, news};
use crate::rules::rubber::Grade;
use crate::rules::{Seconds, Speed};
use crate::sim::{Body, Event, Frame, Item, Play, PlayerId, Setup, Trouble};

/// In seconds of film: the names at the start, the winner's card at the end, and the whole.
pub(crate) const TITLE: Seconds = Seconds(1.6);
pub(crate) const CARD: Seconds = Seconds(2.6);
pub(crate) const LONGEST: Seconds = Seconds(20.0);
/// In seconds of the match: how long a shot runs before its moment and after it.
const BEFORE: Seconds = Seconds(1.3);
const AFTER: Seconds = Seconds(0.8);
/// A shot plays a little slower than life, and a big moment much slower, from just before it to just after.
const PACE: f32 = 0.8;
const SLOW_MOTION: f32 = 0.28;
const SLOWED: [Seconds; 2] = [Seconds(0.22), Seconds(0.2)];
/// The worth of a moment that earns slow motion, and the least that earns a shot.
const BIG: f32 = 30.0;
const WORTH_SHOWING: f32 = 4.0;
const HARD_RAM: Speed = Speed::mph(30);

/// One stretch of the match, around one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub from: Seconds,
    pub moment: Seconds,
    pub to: Seconds,
    pub is_slowed: bool,
    /// The one that it happens to comes first.
    pub subjects: Vec<PlayerId>,
    /// Empty for the start.
    pub caption: String,
}

/// The start of the match, and then its best moments in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Highlights(pub Vec<Shot>);

/// What is on show at one time of the film.
pub(crate) struct Cue<'a> {
    pub index: usize,
    pub shot: &'a Shot,
    /// In the match.
    pub time: Seconds,
    /// In the film, since this shot began.
    pub age: Seconds,
    /// The same for the winner's card, once it is up.
    pub card: Option<Seconds>,
}

impl Shot {
    /// Its three parts, each with its length in the match and its pace.
    fn parts(&self) -> [(Seconds, f32); 3] {
        let (slows, quickens) =
            (Seconds((self.moment - SLOWED[0]).0.max(self.from.0)), (self.moment + SLOWED[1]).min(self.to));
        let slow = if self.is_slowed { SLOW_MOTION } else { PACE };
        [(slows - self.from, PACE), (quickens - slows, slow), (self.to - quickens, PACE)]
    }

    fn length(&self) -> Seconds {
        Seconds(self.parts().iter().map(|(span, pace)| span.0 / pace).sum())
    }

    fn time_at(&self, age: Seconds) -> Seconds {
        let (mut time, mut left) = (self.from, age.0);
        for (span, pace) in self.parts() {
            let played = left.min(span.0 / pace);
            (time, left) = (time + Seconds(played * pace), left - played);
        }
        time
    }
}

impl Highlights {
    /// The ending is always in it.
    pub(crate) fn of(replay: &Replay) -> Self {
        let (setup, frames) = (&replay.setup, &replay.frames);
        let start = Shot {
            from: Seconds(0.0),
            moment: Seconds(0.0),
            to: Seconds(TITLE.0 * PACE).min(replay.last().end()),
            is_slowed: false,
            subjects: vec![setup.humans().next().unwrap_or(PlayerId(1))],
            caption: String::new(),
        };
        let mut moments: Vec<(f32, &Frame)> =
            frames.windows(2).map(|pair| (worth(setup, &pair[0], &pair[1]), &pair[1])).collect();
        moments.retain(|it| it.0 >= WORTH_SHOWING);
        moments.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut cut = Self(vec![start, ending(replay)]);
        for (worth, frame) in moments {
            let shot = shot_of(setup, frame, worth >= BIG);
            let is_new = cut.0[1..].iter().all(|it| it.to <= shot.from || shot.to <= it.from);
            if is_new && shot.moment < cut.0[1].moment && cut.length() + shot.length() <= LONGEST {
                cut.0.push(shot);
            }
        }
        cut.0[1..].sort_by(|a, b| a.moment.0.total_cmp(&b.moment.0));
        cut
    }

    /// In seconds of film.
    pub(crate) fn length(&self) -> Seconds {
        self.0.iter().fold(CARD, |sum, shot| sum + shot.length())
    }

    pub(crate) fn at(&self, mut age: Seconds) -> Cue<'_> {
        let mut index = 0;
        while index + 1 < self.0.len() && age >= self.0[index].length() {
            (age, index) = (age - self.0[index].length(), index + 1);
        }
        let shot = &self.0[index];
        let card = Some(age - shot.length()).filter(|it| it.0 >= 0.0);
        Cue { index, shot, time: shot.time_at(age), age, card }
    }
}

/// The deciding blow, the winner taking the flag, or else the last moment.
fn ending(replay: &Replay) -> Shot {
    let (setup, frames, last) = (&replay.setup, &replay.frames, replay.last());
    let winner = last.verdict.and_then(|it| it.winner);
    let flag = winner.and_then(|it| Some((last.finish_time(setup, it)?, it)));
    let quitter = last.events.iter().find(|it| matches!(it, Event::KnockedOut { .. }));
    let at_the_end = quitter.and_then(|it| last.player_of(it.who())).or(winner).unwrap_or(PlayerId(1));
    let (time, subject) = flag.or(deciding_blow(setup, frames)).unwrap_or((last.end(), at_the_end));
    let frame = frames.iter().find(|it| it.end() >= time).unwrap_or(last);
    let mut shot = shot_of(setup, frame, true);
    shot.subjects.retain(|&it| it != subject && flag.is_none());
    shot.subjects.insert(0, subject);
    shot
}

fn shot_of(setup: &Setup, frame: &Frame, is_slowed: bool) -> Shot {
    let biggest = frame.events.iter().max_by(|a, b| worth_of(a).total_cmp(&worth_of(b)));
    let involved = |event: &Event| {
        let other = match *event {
            Event::Collided { with, .. } => with.who(),
            _ => event.shot().and_then(|it| it.0.who()),
        };
        other.into_iter().chain([event.who()]).filter_map(|it| frame.player_of(it))
    };
    let first = biggest.into_iter().flat_map(involved).next();
    let blows =
        frame.events.iter().filter(|it| worth_of(it) > 0.0 && involved(it).any(|it| Some(it) == first));
    let mut subjects = Vec::new();
    for player in first.into_iter().chain(blows.flat_map(involved)).chain([PlayerId(1)]) {
        subjects.extend((subjects.len() < 2 && !subjects.contains(&player)).then_some(player));
    }
    // A blow says more than the knockout that comes of it.
    let lines = news(setup, frame);
    let caption = lines.iter().find(|it| !it.words.contains(" is out")).or(lines.first());
    Shot {
        from: Seconds((frame.end() - BEFORE).0.max(0.0)),
        moment: frame.end(),
        to: frame.end() + AFTER,
        is_slowed,
        subjects,
        caption: caption.map(|it| it.words.clone()).unwrap_or_default(),
    }
}

/// How much a phase is worth seeing. The people's own doings count for more.
fn worth(setup: &Setup, before: &Frame, frame: &Frame) -> f32 {
    let is_a_persons = |event: &Event| {
        frame.player_of(event.who()).is_some_and(|it| setup.humans().any(|human| human == it))
    };
    let deeds = frame.events.iter().map(|it| worth_of(it) * if is_a_persons(it) { 1.4 } else { 1.0 });
    let leader = |frame: &Frame| setup.laps.map(|_| frame.running_order(setup)[0]);
    let has_news = !news(setup, frame).is_empty();
    f32::from(has_news) * (deeds.sum::<f32>() + 10.0 * f32::from(leader(before) != leader(frame)))
}

fn worth_of(event: &Event) -> f32 {
    match *event {
        Event::KnockedOut { .. } | Event::Befell { trouble: Trouble::Exploded, .. } => 50.0,
        Event::Collided { with: Body::Car(_) | Body::Person(_), speed, .. } if speed >= HARD_RAM => {
            0.5 * speed.as_mph()
        }
        Event::Collided { roll, .. } => 0.5 * roll.0 as f32,
        Event::Befell { trouble: Trouble::CaughtFire | Trouble::Engulfed, .. } | Event::Tumbled { .. } => {
            16.0
        }
        Event::Played { play: Play::Graded { grade: Grade::WipeOut }, .. } => 16.0,
        Event::Crashed { .. } | Event::Burst { .. } => 5.0,
        Event::Damaged { item: Item::Part(_) | Item::Person(_), left, .. } if !left.any() => 8.0,
        Event::TookGate { points, .. } => 1.0 + points.0 as f32,
        Event::Lapped { .. } => WORTH_SHOWING,
        _ => event.shot().and_then(|it| it.1).map_or(0.0, |damage| 3.0 + damage.0 as f32),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::Rules;
    use crate::runner::{Lineup, Rung, Session};
    use crate::sim::DriverKind;

    fn played(lineup: Lineup, seed: u64) -> Replay {
        Session::new(Arc::new(lineup.setup(seed).unwrap())).played_out()
    }

    #[test]
    fn any_match_is_cut_to_at_most_twenty_seconds_in_order_and_ends_with_what_decided_it() {
        let duels =
            (0..3).map(|seed| played(Lineup::quick_duel(seed, Rung::usual(), DriverKind::Veteran), seed));
        let race = played(Lineup::race(Rules::BurningRubber, 1, DriverKind::Veteran), 0);
        for replay in duels.chain([race]) {
            let (cut, last) = (Highlights::of(&replay), replay.last());
            assert!(cut.length() <= LONGEST && cut.0.len() > 2, "{cut:?}");
            assert!(cut.0[1..].windows(2).all(|pair| pair[0].to <= pair[1].from), "{cut:?}");
            assert!(cut.0[1..cut.0.len() - 1].iter().all(|it| !it.caption.is_empty()), "{cut:?}");
            let flag = last.verdict.unwrap().winner.and_then(|it| last.finish_time(&replay.setup, it));
            let decided = flag.or(deciding_blow(&replay.setup, &replay.frames).map(|it| it.0));
            let ending = cut.at(cut.length());
            assert!(ending.card.is_some() && ending.shot.is_slowed);
            assert!((ending.shot.from..ending.shot.to).contains(&decided.unwrap_or(last.end())));
        }
    }

    #[test]
    fn a_match_that_has_not_begun_still_makes_a_film() {
        let session = Session::new(Arc::new(Lineup::plain_duel(DriverKind::Human).setup(0).unwrap()));
        let cut = Highlights::of(session.replay());
        assert!(cut.at(Seconds(0.0)).card.is_none() && cut.at(cut.length()).card.is_some());
    }

    #[test]
    fn time_slows_around_a_big_moment_and_never_runs_backward_within_a_shot() {
        let [from, moment, to] = [4.0, 5.0, 6.0].map(Seconds);
        let shot = Shot { from, moment, to, is_slowed: true, subjects: Vec::new(), caption: String::new() };
        let times: Vec<f32> = (0..60u8).map(|it| shot.time_at(Seconds(0.1 * f32::from(it))).0).collect();
        let stride_at =
            |time: f32| times.windows(2).find(|it| it[0] >= time).map(|it| it[1] - it[0]).unwrap();
        assert!(stride_at(4.9) < 0.5 * stride_at(4.1) && times.is_sorted());
        assert!((times[59] - 6.0).abs() < 0.001);
    }
}
