//! Seeking, jumping, the director and the film.

use std::sync::Arc;

use bevy::math::{Rect, UVec2, Vec2};

use super::timeline::Kind;
use super::{Theater, director};
use crate::app::view::picture::Picture;
use crate::app::view::{Pending, Playhead, Scene};
use crate::replay::Replay;
use crate::rules::Seconds;
use crate::runner::{Lineup, Seat, Session};
use crate::sim::DriverKind;

fn brawl() -> Replay {
    let lineup = Lineup {
        seats: (0..4).map(Seat::stock).collect(),
        seconds: 25,
        ..Lineup::mutant_duel(DriverKind::Veteran)
    };
    let mut session = Session::new(Arc::new(lineup.setup(2).unwrap()));
    session.finish();
    session.replay().clone()
}

fn picture(scene: &Scene, replay: &Replay, playhead: &Playhead) -> Picture {
    let blank =
        Picture::new(Rect::from_corners(Vec2::ZERO, replay.setup.arena.size()), UVec2::new(1280, 960));
    scene.still(scene.at(replay, playhead), &Pending::default(), blank).picture
}

#[test]
fn a_seek_to_any_time_gives_the_same_picture_as_playing_there_while_the_match_is_recorded() {
    let (replay, mut playhead) = (brawl(), Playhead::at(Seconds(0.0)));
    let mut so_far = Replay { frames: replay.frames[..1].to_vec(), ..replay.clone() };
    let (mut played, sought, mut before) = (Scene::new(&so_far), Scene::new(&replay), None);
    while playhead.time < replay.last().end() {
        (0..4).for_each(|_| playhead.run(0.1, &replay.frames));
        so_far.frames.extend_from_slice(&replay.frames[so_far.frames.len()..=playhead.index(&replay.frames)]);
        played.catch_up(&so_far.frames);
        picture(&sought, &replay, &Playhead::at(replay.last().end() - playhead.time));
        let (playing, seeking) =
            (picture(&played, &so_far, &playhead), picture(&sought, &replay, &Playhead::at(playhead.time)));
        if playhead.time < replay.last().end() {
            assert!(playing == seeking, "at {:?}", playhead.time);
            assert!(before.replace(playing).is_none_or(|before| before != seeking), "at {:?}", playhead.time);
        }
    }
}

#[test]
fn a_knockout_is_shown_in_slow_motion_for_a_beat() {
    let theater = Theater::new(brawl(), None);
    // The last has no other on its heels.
    let (frames, knockout) =
        (&theater.replay.frames, theater.highlights.iter().rfind(|it| it.kind == Kind::Knockout).unwrap());
    let pace = |after: f32| {
        let start = frames[knockout.frame].end() + Seconds(after);
        let mut playhead = Playhead::at(start);
        playhead.run(0.01, frames);
        (playhead.time - start).0
    };
    assert!(pace(0.05) < 0.4 * pace(0.5));
}

#[test]
fn jumping_visits_every_highlight_in_both_directions() {
    let mut theater = Theater::new(brawl(), None);
    let count = theater.highlights.len();
    assert!(count > 10);
    for (forward, expected) in
        (0..count).map(|index| (true, index)).chain((0..count - 1).rev().map(|index| (false, index)))
    {
        theater.jump(forward);
        assert_eq!(theater.inspected, Some(expected));
    }
}

#[test]
fn the_director_is_watching_the_victim_before_a_knockout() {
    let theater = Theater::new(brawl(), None);
    let knockout = theater.highlights.iter().find(|highlight| highlight.kind == Kind::Knockout).unwrap();
    let time = theater.replay.frames[knockout.frame].end() - Seconds(0.5);
    let subjects = director::subjects(&theater.highlights, &theater.replay.frames, time);
    assert!(subjects.contains(&knockout.player.unwrap()));
}
