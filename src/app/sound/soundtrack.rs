//! The sound of a film: the fight's music, an engine, any crowd, and each event as the film passes it.

use bevy::audio::Decodable;
use bevy::math::{FloatExt, ops};

use super::ambience::{CROWD, Crowd, MUSIC};
use super::drone::Drone;
use super::music::Score;
use super::samples::RATE;
use super::{DRONE, LONGEST_STRIDE, NOISE, mood, noises_between};
use crate::app::view::{Playhead, Theme};
use crate::replay::Replay;
use crate::rules::Seconds;

/// Levels are set once in so many samples.
const BLOCK: usize = 441;
const FADE_OUT: Seconds = Seconds(0.6);

/// `time_at` gives the time of the match for each time of the film. One channel, at [`RATE`].
pub(crate) fn soundtrack(replay: &Replay, length: Seconds, time_at: impl Fn(Seconds) -> Seconds) -> Vec<f32> {
    let (setup, score) = (&replay.setup, Score::named("fight"));
    let (mut music, mut crowd) = (score.decoder(), Crowd.decoder());
    let car = setup.humans().chain(setup.player_ids()).map(|it| it.first_car()).find(|&it| setup.has_car(it));
    let drone = if car.is_some_and(|it| setup.vehicle(it).gas) { Drone::Gas } else { Drone::Electric };
    let engine: Vec<f32> = drone.decoder().take(RATE as usize).collect();
    let mut mix = vec![0.0; (length.0 * RATE as f32) as usize];
    let (mut before, mut place, mut revs) = (time_at(Seconds(0.0)), 0.0, (0.0f32, 1.0f32));
    for start in (0..mix.len()).step_by(BLOCK) {
        let now = time_at(Seconds(start as f32 / RATE as f32));
        let played = &replay.frames[..=Playhead::at(now).index(&replay.frames)];
        score.danger.set(mood::danger(setup, played, None).max(0.5));
        let cheer = f32::from(Theme::has_a_crowd(&setup.arena)) * (0.14 + 0.86 * mood::uproar(played, now));
        let wanted = car.map_or((0.0, 1.0), |car| drone.level(&played[played.len() - 1], car));
        revs = (revs.0.lerp(wanted.0, 0.15), revs.1.lerp(wanted.1, 0.15));
        for (sample, (tune, voices)) in mix[start..].iter_mut().take(BLOCK).zip((&mut music).zip(&mut crowd))
        {
            place = (place + revs.1) % RATE as f32;
            *sample +=
                MUSIC * tune + 0.6 * CROWD * cheer * voices + 0.6 * DRONE * revs.0 * engine[place as usize];
        }
        for noise in noises_between(replay, before, now).into_iter().filter(|_| now - before < LONGEST_STRIDE)
        {
            mix[start..].iter_mut().zip(noise.decoder()).for_each(|(sample, it)| *sample += NOISE * it);
        }
        before = now;
    }
    let fade = |index: usize| ((length.0 - index as f32 / RATE as f32) / FADE_OUT.0).min(1.0);
    mix.into_iter().enumerate().map(|(index, it)| ops::tanh(it) * fade(index)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::rig::{cornell, plain_car};

    #[test]
    fn a_crash_is_heard_when_the_film_shows_it() {
        let film = |mph| {
            let end = cornell()
                .car(plain_car().at(15.0, 40.0).speed(mph))
                .car(plain_car().at(20.0, 40.0))
                .run_seconds(2);
            let crash =
                end.frames.iter().find(|it| it.events.iter().any(|it| it.lost().any())).map(|it| it.start);
            let replay = Replay { frames: end.frames, ..Replay::new(end.setup) };
            (soundtrack(&replay, Seconds(4.0), |age| Seconds(age.0 / 2.0)), crash)
        };
        let ((loud, crash), (quiet, _)) = (film(50), film(0));
        let at = ((2.0 * crash.unwrap().0 + 0.2) * RATE as f32) as usize;
        let power =
            |sound: &[f32], from: usize| sound[from..from + 3000].iter().map(|it| it * it).sum::<f32>();
        assert_eq!(loud.len(), 4 * RATE as usize);
        assert!(power(&loud, at) > 1.5 * power(&quiet, at) && loud.iter().all(|it| it.abs() <= 1.0));
    }
}
