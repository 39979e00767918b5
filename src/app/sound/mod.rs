//! Plays what the clock is passing. Every sound is synthesized.

mod ambience;
mod drone;
mod mood;
mod music;
mod noise;
mod samples;
mod soundtrack;
#[cfg(test)]
mod tests;

pub(super) use samples::RATE;
pub(super) use soundtrack::soundtrack;

use bevy::audio::{AddAudioSource, Volume};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::idle::OnShow;
use super::player::Player;
use super::state::{Drawing, Screen, Step};
use super::view::Playhead;
use crate::replay::Replay;
use crate::rules::Seconds;
use crate::sim::{PlayerId, Setup, VehicleId};
use drone::Drone;
use noise::Noise;

/// Time that jumps farther than this was a seek, and is not heard.
const LONGEST_STRIDE: Seconds = Seconds(0.5);
/// At full volume, leaving room for several at once.
const NOISE: f32 = 0.4;
const DRONE: f32 = 0.22;
/// A car is half as loud from so many inches away.
const EARSHOT: f32 = 5.0;
/// Real seconds in which a drone gets most of the way to a new level.
const GLIDE: f32 = 0.12;

pub(crate) fn plugin(app: &mut App) {
    app.add_audio_source::<Noise>()
        .add_audio_source::<Drone>()
        .add_plugins(ambience::plugin)
        .add_systems(EguiPrimaryContextPass, sound_the_interface.after(Drawing))
        .add_systems(Startup, start_drones)
        .add_systems(Update, (sound_events, retire_sounds, tune_drones).in_set(Step::Sound));
}

#[derive(SystemParam)]
struct Ear<'w> {
    on_show: OnShow<'w>,
    player: Res<'w, Player>,
}

impl Ear<'_> {
    /// The match that is in motion and audible, and the car that it is heard from, unless that is all of them.
    fn hears(&self) -> Option<(&Replay, &Playhead, Option<PlayerId>)> {
        match (self.on_show.screen.get(), &self.on_show.live, &self.on_show.theater) {
            _ if !self.player.settings.sound => None,
            (Screen::Match, Some(live), _) => {
                Some((&live.visible.replay, &live.playhead, live.visible.replay.setup.lone_human()))
            }
            (Screen::Watch, _, Some(it)) if !it.is_exporting() => {
                Some((&it.replay, &it.playhead, Some(it.followed())))
            }
            _ => None,
        }
    }
}

/// Without an audio device Bevy never despawns a finished sound, so each has its own timer.
#[derive(Component)]
struct Fading(Timer);

#[derive(Component)]
struct Droning(VehicleId, Drone);

fn sound_events(
    ear: Ear,
    mut noises: ResMut<Assets<Noise>>,
    mut heard_to: Local<Seconds>,
    mut commands: Commands,
) {
    let Some((replay, Playhead { time: now, .. }, _)) = ear.hears() else { return };
    let before = std::mem::replace(&mut *heard_to, *now);
    if *now - before > LONGEST_STRIDE {
        return;
    }
    let share = ear.player.settings.volume.effects.share();
    for noise in noises_between(replay, before, *now) {
        commands.spawn(once(noise, share, &mut noises));
    }
}

/// Each once.
fn noises_between(replay: &Replay, before: Seconds, now: Seconds) -> Vec<Noise> {
    let due =
        replay.frames.iter().filter(|it| (before.0..now.0).contains(&f32::midpoint(it.start.0, it.end().0)));
    let mut sounds = Vec::new();
    for noise in due.flat_map(|frame| &frame.events).filter_map(|event| Noise::of(&replay.setup, event)) {
        sounds.extend((!sounds.contains(&noise)).then_some(noise));
    }
    sounds
}

fn sound_the_interface(
    mut contexts: EguiContexts,
    (player, screen): (Res<Player>, Res<State<Screen>>),
    mut noises: ResMut<Assets<Noise>>,
    mut commands: Commands,
) -> Result {
    let is_clicked = contexts.ctx_mut()?.interaction_snapshot(|now| now.clicked.is_some());
    let heard = [(Noise::CLICK, is_clicked), (Noise::SWEEP, screen.is_changed())];
    for (noise, _) in heard.into_iter().filter(|it| it.1 && player.settings.sound) {
        commands.spawn(once(noise, player.settings.volume.interface.share(), &mut noises));
    }
    Ok(())
}

/// At a share of full volume.
fn once(noise: Noise, share: f32, noises: &mut Assets<Noise>) -> impl Bundle + use<> {
    let timer = Timer::from_seconds(noise.seconds + 0.5, TimerMode::Once);
    (
        AudioPlayer(noises.add(noise)),
        PlaybackSettings::ONCE.with_volume(Volume::Linear(NOISE * share)),
        Fading(timer),
    )
}

fn retire_sounds(mut sounds: Query<(Entity, &mut Fading)>, time: Res<Time>, mut commands: Commands) {
    for (sound, mut fading) in &mut sounds {
        if fading.0.tick(time.delta()).is_finished() {
            commands.entity(sound).despawn();
        }
    }
}

/// One of each for every place on the grid, silent until it is wanted.
fn start_drones(mut drones: ResMut<Assets<Drone>>, mut commands: Commands) {
    for drone in Drone::ALL {
        let (sound, silent) =
            (drones.add(drone), PlaybackSettings::ONCE.paused().with_volume(Volume::SILENT));
        for car in (0..Setup::MOST_CARS).map(VehicleId::from_index) {
            commands.spawn((AudioPlayer(sound.clone()), silent, Droning(car, drone)));
        }
    }
}

fn tune_drones(ear: Ear, mut sinks: Query<(&Droning, &mut AudioSink)>, time: Res<Time>) {
    let (volumes, ease) = (ear.player.settings.volume, (time.delta_secs() / GLIDE).min(1.0));
    for (&Droning(car, drone), mut sink) in &mut sinks {
        let level = ear.hears().filter(|_| ear.on_show.is_playing()).and_then(|(replay, playhead, from)| {
            let (frame, vehicle) = (
                &replay.frames[playhead.index(&replay.frames)],
                replay.setup.has_car(car).then(|| replay.setup.vehicle(car))?,
            );
            let (loudness, pitch) = drone.level(frame, car);
            let inches = from
                .map_or(EARSHOT, |from| frame.pose(frame.lead(from).id).at.distance(frame.car(car).pose.at));
            let volume = match drone {
                Drone::Tires if vehicle.build.class.has_wheels() => volumes.tires,
                _ if drone == Drone::engine_of(vehicle) => volumes.engines,
                _ => return None,
            };
            Some((DRONE * volume.share() * loudness * EARSHOT / (EARSHOT + inches), pitch))
        });
        let (loudness, pitch) = level.unwrap_or((0.0, sink.speed()));
        let eased = sink.volume().to_linear().lerp(loudness, ease);
        sink.set_volume(Volume::Linear(eased));
        sink.set_speed(sink.speed().lerp(pitch, ease));
        if eased > 1e-3 { sink.play() } else { sink.pause() }
    }
}
