//! Synthesized samples, as something that Bevy can play.

use std::num::NonZero;
use std::time::Duration;

use bevy::audio::{ChannelCount, SampleRate, Source};

pub(crate) const RATE: u32 = 22_050;

/// The player takes up a change of pitch only between spans.
const SPAN: usize = 256;

pub(super) struct Samples(Box<dyn Iterator<Item = f32> + Send + Sync>);

impl Samples {
    /// Each is made as it is played, from its number.
    pub(super) fn endless(sample: impl FnMut(usize) -> f32 + Send + Sync + 'static) -> Self {
        Self(Box::new((0..=usize::MAX).cycle().map(sample)))
    }

    /// Bevy's own looping would make one long span of it.
    pub(super) fn looped(self) -> Self {
        Self(Box::new(Vec::from_iter(self).into_iter().cycle()))
    }
}

impl FromIterator<f32> for Samples {
    fn from_iter<I: IntoIterator<Item = f32>>(samples: I) -> Self {
        Self(Box::new(Vec::from_iter(samples).into_iter()))
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        Some(SPAN)
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
