//! What is heard, without a device to hear it on.

use bevy::audio::Decodable;

use super::music::Score;
use super::{Drone, Noise, mood};
use crate::character::Ability;
use crate::rules::Seconds;
use crate::sim::testing::rig::{classic, plain_car};
use crate::sim::{Event, PlayerId, VehicleId};

#[test]
fn an_engine_rises_with_speed_and_tires_with_the_loss_of_grip() {
    let level = |drone: Drone, mph: i32, bend: f32| {
        drone.level(
            classic().car(plain_car().speed(mph).bend(1, bend)).dice([6]).run_phases(1).last(),
            VehicleId(1),
        )
    };
    let [slow, fast] = [20, 80].map(|mph| level(Drone::Gas, mph, 0.0));
    assert!(fast.0 > slow.0 && fast.1 > slow.1);
    let [easy, hard, harder] =
        [(20, 15.0), (70, 60.0), (70, 75.0)].map(|(mph, bend)| level(Drone::Tires, mph, bend).0);
    assert!(easy == 0.0 && hard > easy && harder > hard, "{easy} {hard} {harder}");
}

#[test]
fn every_power_has_a_sound_of_its_own_which_does_not_clip() {
    let setup = classic().car(plain_car()).setup();
    let sound = |power| {
        Noise::of(&setup, &Event::Attempted { player: PlayerId(1), power, total: 2, highest: 12 }).unwrap()
    };
    let all: Vec<Noise> = Ability::ALL.into_iter().map(sound).collect();
    assert!((0..all.len()).all(|index| !all[..index].contains(&all[index])));
    let samples = all.iter().flat_map(Noise::decoder).chain(
        [Drone::Gas, Drone::Electric, Drone::Tires]
            .iter()
            .flat_map(|it| it.decoder().take(super::samples::RATE as usize)),
    );
    assert!(samples.map(f32::abs).all(|it| it <= 1.0));
}

/// The root mean square of four seconds, after the first four.
fn loudness(samples: impl Iterator<Item = f32>) -> f32 {
    let count = 4 * super::samples::RATE as usize;
    (samples.skip(count).take(count).map(|it| it * it).sum::<f32>() / count as f32).sqrt()
}

#[test]
fn the_fight_music_grows_with_the_danger_and_the_title_and_the_crowd_are_heard() {
    let [calm, tense, desperate] = [0.0, 0.4, 1.0].map(|danger| {
        let score = Score::named("fight");
        score.danger.set(danger);
        loudness(score.decoder())
    });
    assert!(
        0.05 < calm && calm < tense && tense < desperate && desperate < 0.6,
        "{calm} {tense} {desperate}"
    );
    for level in [loudness(Score::named("title").decoder()), loudness(super::ambience::Crowd.decoder())] {
        assert!((0.1..0.6).contains(&level), "{level}");
    }
}

#[test]
fn a_ram_raises_the_danger_and_the_crowd_which_then_settles() {
    let played =
        classic().car(plain_car().at(30.0, 40.0).speed(40)).car(plain_car().at(42.0, 40.0)).run_seconds(9);
    let is_the_ram = |event: &Event| matches!(event, Event::Collided { .. });
    let ram = played.frames.iter().position(|frame| frame.events.iter().any(is_the_ram)).unwrap();
    let danger = |frame: usize| mood::danger(&played.setup, &played.frames[..=frame], Some(PlayerId(1)));
    assert!(danger(0) < danger(ram - 1) && danger(ram - 1) < danger(ram));
    let [before, at] =
        [ram - 1, ram].map(|frame| mood::uproar(&played.frames[..=frame], played.frames[frame].end()));
    let long_after = mood::uproar(&played.frames[..=ram], played.frames[ram].end() + Seconds(3.0));
    assert!(before == 0.0 && at > 0.3 && long_after == 0.0, "{before} {at} {long_after}");
}
