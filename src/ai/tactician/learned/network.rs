//! The network: three layers of whole numbers, so that it gives the same answer on every machine.

use std::sync::OnceLock;

use wide::{i16x8, i32x4};

use crate::files;
use crate::rules::Class;
use crate::sim::Setup;

/// From the senses to the outputs. Each is a multiple of `LANES`. A sense that is always 1 stands in for biases.
pub(crate) const WIDTHS: [usize; 4] = [256, 160, 96, 32];
pub(crate) const SENSES: usize = WIDTHS[0];
const OUTPUTS: usize = WIDTHS[3];
const LANES: usize = 8;

/// What stands for 1 in a signal, and in a weight.
pub(crate) const SIGNAL_ONE: i32 = 256;
pub(crate) const WEIGHT_ONE: i32 = 2048;

/// What one network drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "train", derive(clap::ValueEnum))]
pub(crate) enum Fleet {
    /// With cycles and trikes
    Cars,
    /// With buses
    Trucks,
    /// Hovercraft and helicopters
    Craft,
    /// Cars, cycles and trikes in a knockout
    Knockout,
}

impl Fleet {
    pub(crate) fn of(class: Class) -> Self {
        match class {
            _ if !class.has_wheels() => Self::Craft,
            _ if class.is_oversized() => Self::Trucks,
            _ => Self::Cars,
        }
    }

    /// The one whose network drives that class in this match.
    pub(crate) fn in_match(setup: &Setup, class: Class) -> Self {
        match Self::of(class) {
            Self::Cars if setup.target.is_none() => Self::Knockout,
            other => other,
        }
    }
}

/// Layer by layer, the weights into each neuron.
#[derive(Clone, PartialEq)]
pub(crate) struct Network(Vec<i16x8>);

impl Network {
    pub(super) fn built_in(fleet: Fleet) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; 4] = [const { OnceLock::new() }; 4];
        let which = fleet as usize;
        NETWORKS[which]
            .get_or_init(|| Self::from_bytes(files::networks()[which]).expect("the built-in file is whole"))
    }

    /// Two bytes a weight, the low one first. `None` for any other number of them than the layers have.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let count: usize = WIDTHS.windows(2).map(|pair| pair[0] * pair[1]).sum();
        let weights: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        (bytes.len() == 2 * count).then(|| Self(lanes(&weights).collect()))
    }

    /// In units of `SIGNAL_ONE` times `WEIGHT_ONE`.
    pub(super) fn outputs(&self, senses: &[i16; SENSES]) -> [i32; OUTPUTS] {
        let rectified = |sum: i32| (sum / WEIGHT_ONE).clamp(0, i16::MAX.into()) as i16;
        let mut weights = &self.0[..];
        let first: [i32; WIDTHS[1]] = layer(&mut weights, senses);
        let second: [i32; WIDTHS[2]] = layer(&mut weights, &first.map(rectified));
        layer(&mut weights, &second.map(rectified))
    }
}

/// Takes its weights off the front of `weights`.
fn layer<const NEURONS: usize>(weights: &mut &[i16x8], signals: &[i16]) -> [i32; NEURONS] {
    let signals: Vec<i16x8> = lanes(signals).collect();
    std::array::from_fn(|_| {
        let own = weights.split_off(..signals.len()).expect("it has a weight for every connection");
        let mut sum = i32x4::ZERO;
        for (weight, signal) in own.iter().zip(&signals) {
            sum += weight.dot(*signal);
        }
        sum.reduce_add()
    })
}

fn lanes(numbers: &[i16]) -> impl Iterator<Item = i16x8> {
    numbers.as_chunks::<LANES>().0.iter().copied().map(i16x8::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only the first neuron of each layer has any weights, and those begin like this.
    fn sparse(layers: [&[i16]; 3]) -> Network {
        let mut bytes = Vec::new();
        for (first, pair) in layers.into_iter().zip(WIDTHS.windows(2)) {
            let weights = first.iter().copied().chain(std::iter::repeat(0)).take(pair[0] * pair[1]);
            bytes.extend(weights.flat_map(i16::to_le_bytes));
        }
        Network::from_bytes(&bytes).unwrap()
    }

    #[test]
    fn a_neuron_adds_up_its_weighted_signals_and_a_hidden_one_passes_on_nothing_below_zero() {
        let network = sparse([&[4096, -2048], &[1024], &[-6144]]);
        let output = |first: i16, second: i16| {
            let mut senses = [0; SENSES];
            (senses[0], senses[1]) = (256 * first, 256 * second);
            network.outputs(&senses)[0] as f32 / (SIGNAL_ONE * WEIGHT_ONE) as f32
        };
        assert_eq!(output(3, 2), (2.0 * 3.0 - 2.0) * 0.5 * -3.0);
        assert_eq!(output(1, 5), 0.0);
    }

    #[test]
    fn weights_that_do_not_fit_the_layers_are_refused() {
        for file in files::networks() {
            assert!(Network::from_bytes(file).is_some());
            assert!(Network::from_bytes(&file[2..]).is_none());
        }
    }
}
