//! Plays the scores in `assets/music`, a sample at a time. A score gains tracks as the danger rises.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::audio::Decodable;
use bevy::math::ops;
use bevy::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use super::samples::{RATE, Samples};
use crate::files::{Shelf, Whole};

const STEPS_A_BAR: usize = 16;
const LOW_A: f32 = 55.0;
/// Seconds in which a track comes most of the way in or out.
const SWELL: f32 = 0.7;

#[derive(Asset, TypePath, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    #[serde(rename = "format")]
    _format: Whole,
    beats_a_minute: f32,
    /// For each bar, its root and its third.
    chords: Vec<(f32, f32)>,
    tracks: Vec<Track>,
    #[serde(skip)]
    pub danger: Danger,
}

/// From 0 to 1. The game sets it, and the thread that plays the music reads it.
#[derive(Clone, Default)]
pub(super) struct Danger(Arc<AtomicU32>);

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Track {
    voice: Voice,
    from: f32,
    volume: f32,
    bars: Vec<Bar>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Voice {
    Kick,
    Snare,
    Hat,
    Bass,
    Pad,
    Guitar,
    Lead,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct Bar([Step; STEPS_A_BAR]);

#[derive(Clone, Copy)]
enum Step {
    Note(f32),
    Hold,
    Rest,
}

/// One track, as it is being played.
#[derive(Clone, Copy, Default)]
struct Player {
    /// The root, the third and the fifth, in hertz.
    pitches: [f32; 3],
    /// Seconds since the note was struck.
    age: f32,
    is_held: bool,
    /// Each follows its goal smoothly, so that nothing clicks: the note's, the track's, and the wave itself.
    envelope: f32,
    presence: f32,
    filtered: f32,
}

impl Danger {
    pub(super) fn set(&self, danger: f32) {
        self.0.store(danger.to_bits(), Ordering::Relaxed);
    }

    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

impl TryFrom<String> for Bar {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let step = |word: &str| match word {
            "-" => Ok(Step::Hold),
            "." => Ok(Step::Rest),
            _ => word.parse().map(Step::Note).map_err(|_| format!("`{word}` is not a note")),
        };
        let steps: Vec<Step> = text.split_whitespace().map(step).collect::<Result<_, _>>()?;
        steps.try_into().map(Self).map_err(|_| format!("a bar has {STEPS_A_BAR} steps"))
    }
}

impl Score {
    pub(super) fn named(name: &str) -> Self {
        Shelf::Music.parsed(name)
    }
}

impl Decodable for Score {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        let (score, mut hiss) = (self.clone(), SmallRng::seed_from_u64(0));
        let samples_a_step = (RATE as f32 * 15.0 / score.beats_a_minute) as usize;
        let (mut players, mut echo) =
            (vec![Player::default(); score.tracks.len()], vec![0.0; 3 * samples_a_step]);
        Samples::endless(move |index| {
            let (step, danger) = (index / samples_a_step, score.danger.get());
            let (mut dry, mut ringing) = (0.0, 0.0);
            for (track, player) in score.tracks.iter().zip(&mut players) {
                if index % samples_a_step == 0 {
                    let bar = step / STEPS_A_BAR;
                    player.play(
                        track.bars[bar % track.bars.len()].0[step % STEPS_A_BAR],
                        score.chords[bar % score.chords.len()],
                    );
                }
                player.presence =
                    player.presence.lerp(f32::from(danger >= track.from), 1.0 / (SWELL * RATE as f32));
                let sample =
                    player.sound(track.voice, hiss.random_range(-1.0..1.0)) * track.volume * player.presence;
                *if matches!(track.voice, Voice::Lead | Voice::Pad) { &mut ringing } else { &mut dry } +=
                    sample;
            }
            let slot = index % echo.len();
            echo[slot] = ringing + 0.35 * echo[slot];
            ops::tanh(dry + echo[slot])
        })
    }
}

impl Player {
    fn play(&mut self, step: Step, (root, third): (f32, f32)) {
        match step {
            Step::Note(note) => {
                self.pitches = [0.0, third, 7.0].map(|above| LOW_A * ops::exp2((root + note + above) / 12.0));
                (self.age, self.is_held) = (0.0, true);
            }
            Step::Rest => self.is_held = false,
            Step::Hold => {}
        }
    }

    fn sound(&mut self, voice: Voice, hiss: f32) -> f32 {
        self.age += 1.0 / RATE as f32;
        let (age, [root, third, fifth]) = (self.age, self.pitches);
        let saw = |hertz: f32| 2.0 * (age * hertz).fract() - 1.0;
        // Two saws that are slightly out of tune sound wide.
        let wide = |hertz: f32| (saw(hertz * 0.996) + saw(hertz * 1.004)) / 2.0;
        let dying = |rate: f32| ops::exp(-age * rate) * f32::from(root > 0.0);
        // The wave, how bright it is from 0 to 1, and how quickly it starts and stops.
        let (wave, brightness, attack) = match voice {
            Voice::Kick => return ops::sin(TAU * (46.0 * age + 3.4 * (1.0 - dying(32.0)))) * dying(11.0),
            Voice::Snare => {
                return 0.7 * hiss * dying(19.0) + 0.5 * ops::sin(TAU * 185.0 * age) * dying(28.0);
            }
            Voice::Hat => return (hiss - std::mem::replace(&mut self.filtered, hiss)) * dying(70.0),
            Voice::Bass => {
                (saw(root) * 0.7 + 0.5 * ops::sin(TAU * root * age), 0.05 + 0.25 * dying(14.0), 200.0)
            }
            Voice::Pad => (
                (wide(4.0 * root) + wide(4.0 * third) + wide(4.0 * fifth)) / 2.5,
                0.04 + 0.05 * age.min(1.0),
                4.0,
            ),
            Voice::Guitar => (
                ops::tanh(5.0 * (wide(2.0 * root) + saw(2.0 * fifth))) * (0.6 + 0.4 * dying(9.0)),
                0.3,
                120.0,
            ),
            Voice::Lead => {
                let wavering = ops::sin(TAU * 5.5 * age) * 0.35 * age.min(0.5);
                (2.0 * (age * 8.0 * root + wavering).rem_euclid(1.0) - 1.0, 0.16 + 0.2 * dying(6.0), 60.0)
            }
        };
        self.envelope = self.envelope.lerp(self.is_held.into(), attack / RATE as f32);
        self.filtered = self.filtered.lerp(wave, brightness);
        self.filtered * self.envelope
    }
}
