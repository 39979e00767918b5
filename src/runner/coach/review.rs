//! The review of a match: how each side stood through it, the costliest mistakes, and what the ace would have done.

use std::ops::RangeInclusive;

use bevy::math::Vec2;

use super::chances::Standings;
use crate::ai::{Driver, Tactician};
use crate::replay::Replay;
use crate::replay::narration::{driving_in_brief, name, slips};
use crate::rules::{Chance, Dice, Forced};
use crate::runner::revisit::revisit;
use crate::runner::verify::Mismatch;
use crate::runner::{Desk, Job, breathe};
use crate::sim::{Frame, Match, PlayerId, Snapshot, State};

/// For each player.
const MOST_MISTAKES: usize = 3;
/// In phases: how long before a mistake shows it was made, and how long after that its cost is counted.
const LEAD_UP: usize = 8;
const FALLOUT: usize = 5;
/// A fall of no more, as a part of 1, is not worth a word unless a blunder can be named.
const SLIDE: f32 = 0.15;
const SLIDE_PHASES: usize = 15;
/// In inches.
const GOING_NOWHERE: f32 = 1.0;

#[derive(Clone, Default)]
pub(crate) struct Review {
    pub standings: Standings,
    /// Player by player, the costliest first.
    pub mistakes: Vec<Mistake>,
    pub is_done: bool,
    pub trouble: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Mistake {
    pub player: PlayerId,
    /// From the last frame at which it could be avoided, to the one in which it has been paid for.
    pub frames: RangeInclusive<usize>,
    /// The frame in which it shows.
    pub moment: usize,
    pub sentence: String,
    /// The side's standing at each end of its frames.
    pub shares: [Chance; 2],
    /// The way that it went, and the ace's from the same place.
    pub line: Vec<Vec2>,
    pub better: Option<BetterLine>,
}

#[derive(Clone)]
pub(crate) struct BetterLine {
    pub line: Vec<Vec2>,
    pub sentence: String,
}

impl Mistake {
    fn cost(&self) -> f32 {
        self.shares[0].0 - self.shares[1].0
    }
}

impl Review {
    pub(crate) fn start(replay: Replay) -> Job<Self> {
        Job::start(Self::default(), async move |desk| review(&replay, desk).await)
    }
}

pub(super) async fn review(replay: &Replay, desk: &Desk<Review>) {
    if replay.keeps_secrets() {
        return desk.results().trouble = Some(format!("This replay {}.", Mismatch::Secret));
    }
    let standings = Standings::of(replay).await;
    let mut mistakes: Vec<Mistake> =
        replay.setup.player_ids().flat_map(|it| mistakes(replay, &standings, it)).collect();
    *desk.results() = Review { standings, mistakes: mistakes.clone(), ..Review::default() };
    if replay.setup.rubber.is_none() {
        // A format 1 recording has no better lines, and is reviewed without them.
        let mut starts = Vec::new();
        let note = |frame, (known, now): (usize, &Snapshot)| {
            let begun = mistakes.iter().enumerate().filter(|it| *it.1.frames.start() == frame);
            starts.extend(begun.map(|(index, _)| (index, known, now.clone())));
            starts.len() < mistakes.len()
        };
        _ = revisit(replay, note).await;
        for (index, known, start) in starts {
            mistakes[index].better = better_line(replay, (known, &start), &mistakes[index]).await;
        }
    }
    let mut review = desk.results();
    (review.mistakes, review.is_done) = (mistakes, true);
}

/// What a stand-in did is not the player's mistake.
fn mistakes(replay: &Replay, standings: &Standings, player: PlayerId) -> Vec<Mistake> {
    let (setup, frames, side) = (&replay.setup, &replay.frames, standings.side_of(&replay.setup, player));
    let (who, their) = if setup.lone_human() == Some(player) {
        ("You".to_owned(), "your")
    } else {
        (name(setup, player), "its")
    };
    let mistake = |moment: usize, span: RangeInclusive<usize>, deed: &str| Mistake {
        player,
        moment,
        sentence: format!("{who} {deed}."),
        shares: [span.start(), span.end()].map(|&it| standings.shares[it][side]),
        line: line(&frames[*span.start()..=(moment + FALLOUT).min(*span.end())], player),
        frames: span,
        better: None,
    };
    let is_own = |it: &Mistake| replay.proofs.get(it.moment).is_none_or(|it| !it.stand_ins.contains(&player));
    let last = frames.len() - 1;
    let named = slips(setup, frames, player, their).into_iter().map(|slip| {
        let (first, end) = slip.frames.into_inner();
        mistake(first, first.saturating_sub(LEAD_UP)..=(end + FALLOUT).min(last), &slip.deed)
    });
    let mut all: Vec<Mistake> = named.filter(is_own).collect();
    let share = |frame: usize| standings.shares[frame.min(last)][side].0;
    let is_unexplained = |from: &usize| {
        all.iter().all(|it| it.frames.end() <= from || from + SLIDE_PHASES <= *it.frames.start())
    };
    let falls = (0..=last.saturating_sub(SLIDE_PHASES))
        .filter(|&it| !frames[it].is_out(player))
        .filter(is_unexplained)
        .map(|from| (share(from) - share(from + SLIDE_PHASES), from));
    if let Some((_, from)) = falls.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > SLIDE) {
        let span = from..=(from + SLIDE_PHASES).min(last);
        let way = line(&frames[span.clone()], player);
        let deed = match way.iter().all(|it| it.distance(way[0]) < GOING_NOWHERE) {
            true => "sat still while the match went on. When the way is blocked, back out and get moving"
                .to_owned(),
            false => format!("lost ground here: {}", driving_in_brief(&frames[span.clone()], player)),
        };
        all.extend(Some(mistake((from + LEAD_UP).min(last), span, &deed)).filter(is_own));
    }
    all.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    let mut worst: Vec<Mistake> = Vec::new();
    for mistake in all {
        if worst.len() < MOST_MISTAKES && worst.iter().all(|it| it.moment.abs_diff(mistake.moment) > LEAD_UP)
        {
            worst.push(mistake);
        }
    }
    let repeats =
        |it: &Mistake| worst.iter().any(|other| other.sentence == it.sentence && other.moment < it.moment);
    let told = |it: &Mistake| match repeats(it) {
        true => Mistake { sentence: format!("Again: {}", it.sentence), ..it.clone() },
        false => it.clone(),
    };
    worst.iter().map(told).collect()
}

/// The ace drives from `start`, while the others give the orders that they gave. No shot hits, and control is kept.
async fn better_line(
    replay: &Replay,
    (first, start): (usize, &Snapshot),
    mistake: &Mistake,
) -> Option<BetterLine> {
    let player = mistake.player;
    start.car_of(player)?;
    let (mut game, mut ace) =
        (Match::start(replay.setup.clone()).0, Tactician::advising(&start.seen_by(player), player));
    game.restore(&State { dice: Dice::Forced(Forced::default()), ..start.state().clone() });
    let mut frames = vec![replay.frames[first].clone()];
    for phase in first + 1..=mistake.moment + FALLOUT {
        let recorded = replay.proofs.get(phase).into_iter().flat_map(|it| &it.orders);
        let mut orders: Vec<_> = recorded.filter(|it| it.player() != player).copied().collect();
        orders.extend(ace.orders(&game.snapshot().seen_by(player)));
        let frame = game.step(&orders)?;
        ace.observe(&frame);
        frames.push(frame);
        breathe().await;
        if game.verdict().is_some() {
            break;
        }
    }
    Some(BetterLine {
        line: line(&frames, player),
        sentence: format!("The ace {}.", driving_in_brief(&frames, player)),
    })
}

/// From where the first of the `frames` left the player.
fn line(frames: &[Frame], player: PlayerId) -> Vec<Vec2> {
    let moves = frames[1..].iter().filter_map(|it| Some(&it.car(it.lead(player).whereabouts.car()?).path));
    [frames[0].pose(frames[0].lead(player).id).at]
        .into_iter()
        .chain(moves.flatten().map(|it| it.pose.at))
        .collect()
}
