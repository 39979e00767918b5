//! What plays under everything else: the music, and the crowd where there is one.

use std::f32::consts::TAU;

use bevy::audio::{AddAudioSource, Decodable, Volume};
use bevy::math::ops;
use bevy::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::music::{Danger, Score};
use super::samples::{RATE, Samples};
use super::{Ear, mood};
use crate::app::state::Step;
use crate::app::view::Theme;

/// At full volume.
pub(super) const MUSIC: f32 = 0.4;
pub(super) const CROWD: f32 = 0.5;
/// Real seconds in which each gets most of the way to a new level.
const GLIDE: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Score>()
        .add_audio_source::<Crowd>()
        .add_systems(Startup, start)
        .add_systems(Update, mix.in_set(Step::Sound));
}

#[derive(Component)]
enum Bed {
    TitleMusic,
    FightMusic(Danger),
    Crowd,
}

/// Many voices at once: hiss through the resonances of an open mouth, each swelling in its own time.
#[derive(Asset, TypePath)]
pub(super) struct Crowd;

impl Decodable for Crowd {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        const RESONANCES: [(f32, f32); 4] = [(420.0, 1.0), (760.0, 0.9), (1250.0, 0.55), (2600.0, 0.2)];
        let (mut dice, mut filters) = (SmallRng::seed_from_u64(0), [(0.0f32, 0.0f32); 4]);
        Samples::endless(move |index| {
            let time = (index % (100 * RATE as usize)) as f32 / RATE as f32;
            let ring = |(&(hertz, weight), (low, band)): (&(f32, f32), &mut (f32, f32))| {
                let (swell, step) = (ops::sin(TAU * time * hertz / 2000.0), TAU * hertz / RATE as f32);
                *low += step * *band;
                *band += step * (dice.random_range(-1.0..1.0) - *low - 0.35 * *band);
                *band * weight * (0.8 + 0.2 * swell)
            };
            ops::tanh(0.6 * RESONANCES.iter().zip(&mut filters).map(ring).sum::<f32>())
        })
    }
}

fn start(mut scores: ResMut<Assets<Score>>, mut crowds: ResMut<Assets<Crowd>>, mut commands: Commands) {
    let (silent, fight) =
        (PlaybackSettings::ONCE.paused().with_volume(Volume::SILENT), Score::named("fight"));
    commands.spawn((Bed::TitleMusic, AudioPlayer(scores.add(Score::named("title"))), silent));
    commands.spawn((Bed::FightMusic(fight.danger.clone()), AudioPlayer(scores.add(fight)), silent));
    commands.spawn((Bed::Crowd, AudioPlayer(crowds.add(Crowd)), silent));
}

fn mix(ear: Ear, mut beds: Query<(&Bed, &mut AudioSink)>, time: Res<Time<Real>>) {
    let (settings, heard) = (&ear.player.settings, ear.hears());
    let music = MUSIC * settings.volume.music.share() * f32::from(settings.sound);
    for (bed, mut sink) in &mut beds {
        let level = match (bed, heard) {
            (Bed::TitleMusic, None) => music,
            (Bed::FightMusic(danger), Some((replay, playhead, whose))) => {
                danger.set(mood::danger(
                    &replay.setup,
                    &replay.frames[..=playhead.index(&replay.frames)],
                    whose,
                ));
                // A pause is for thinking.
                music * if playhead.paused { 0.55 } else { 1.0 }
            }
            (Bed::Crowd, Some((replay, playhead, _))) if Theme::has_a_crowd(&replay.setup.arena) => {
                let uproar = mood::uproar(&replay.frames[..=playhead.index(&replay.frames)], playhead.time);
                let uproar = uproar * f32::from(ear.on_show.is_playing());
                sink.set_speed(0.92 + 0.22 * uproar);
                CROWD * settings.volume.crowd.share() * (0.14 + 0.86 * uproar)
            }
            _ => 0.0,
        };
        let eased = sink.volume().to_linear().lerp(level, (time.delta_secs() / GLIDE).min(1.0));
        sink.set_volume(Volume::Linear(eased));
        if eased > 1e-3 { sink.play() } else { sink.pause() }
    }
}
