//! The network in floating point, and the steps of gradient descent that improve it.

use candle_core::{D, Device, Result, Tensor, Var};
use candle_nn::ops::log_softmax;
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Stage;
use super::self_play::Lesson;
use crate::ai::learned::{CONTROLS, SENSES, SIGNAL_ONE, WEIGHT_ONE, WIDTHS, WIN, WORTH};

/// How far a choice's likelihood may move, as a share, before a lesson stops pushing it.
const TRUST: f32 = 0.2;
/// Each round is gone through so often, so many lessons at a time.
const PASSES: usize = 2;
const BATCH: usize = 2048;
/// What an error in the worth and in the chance of winning count for, beside the choices.
const WORTH_WEIGHT: f64 = 2.0;
const WIN_WEIGHT: f64 = 0.3;
/// For each control. With no leaning to going straight and speeding up, a beginner sits and spins its wheel.
const FIRST_LEANINGS: [&[f32]; 3] = [
    &[2.0, 1.0, 1.0, 0.0, 0.0, -1.0, -1.0, -2.0, -2.0, -3.0, -3.0, -1.0, -1.0],
    &[1.5, 0.0, 1.0, -1.0, -2.0, -3.0],
    &[1.0, 0.0, -1.0, -1.0],
];

pub(super) struct Learner {
    /// A row for each neuron.
    layers: Vec<Var>,
    optimizer: AdamW,
    shuffler: Xoshiro256PlusPlus,
}

impl Learner {
    pub(super) fn new(seed: u64, from: Option<&[u8]>) -> Result<Self> {
        let mut shuffler = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut given = from
            .unwrap_or_default()
            .as_chunks()
            .0
            .iter()
            .map(|&it| f32::from(i16::from_le_bytes(it)) / WEIGHT_ONE as f32);
        let layer = |(index, pair): (usize, &[usize])| {
            let is_last = index == WIDTHS.len() - 2;
            let most = (6.0 / pair[0] as f32).sqrt() * if is_last { 0.02 } else { 1.0 };
            // The first neuron of each layer hands on the sense that is always 1, as the beginner's leanings.
            let weight = |place: usize| match (place / pair[0], place % pair[0]) {
                _ if let Some(weight) = given.next() => weight,
                (output, 0) if is_last => FIRST_LEANINGS.concat().get(output).copied().unwrap_or(0.0),
                (0, input) if !is_last => (input == 0).into(),
                _ => shuffler.random_range(-most..most),
            };
            Var::from_vec((0..pair[0] * pair[1]).map(weight).collect(), (pair[1], pair[0]), &Device::Cpu)
        };
        let layers: Vec<Var> = WIDTHS.windows(2).enumerate().map(layer).collect::<Result<_>>()?;
        let optimizer = AdamW::new(layers.clone(), ParamsAdamW { eps: 1e-6, ..ParamsAdamW::default() })?;
        Ok(Self { layers, optimizer, shuffler })
    }

    /// Its weights in whole numbers, as `assets/network.bin` holds them.
    pub(super) fn file(&self) -> Result<Vec<u8>> {
        let layers: Vec<Vec<f32>> =
            self.layers.iter().map(|it| it.flatten_all()?.to_vec1()).collect::<Result<_>>()?;
        Ok(layers
            .concat()
            .into_iter()
            .flat_map(|it| ((it * WEIGHT_ONE as f32).round() as i16).to_le_bytes())
            .collect())
    }

    pub(super) fn learn(&mut self, lessons: &[Lesson], stage: Stage) -> Result<()> {
        self.optimizer.set_learning_rate(stage.learning_rate);
        let spread =
            (lessons.iter().map(|it| it.advantage * it.advantage).sum::<f32>() / lessons.len() as f32).sqrt();
        let mut order: Vec<&Lesson> = lessons.iter().collect();
        for _ in 0..PASSES {
            order.shuffle(&mut self.shuffler);
            for batch in order.chunks_exact(BATCH) {
                self.optimizer.backward_step(&self.loss(batch, spread, stage.curiosity)?)?;
            }
        }
        Ok(())
    }

    /// `spread` is the usual size of an advantage.
    fn loss(&self, batch: &[&Lesson], spread: f32, curiosity: f64) -> Result<Tensor> {
        let column = |figure: &dyn Fn(&Lesson) -> f32| {
            Tensor::from_iter(batch.iter().map(|it| figure(it)), &Device::Cpu)
        };
        let outputs = self.outputs(batch)?;
        let (mut likelihood, mut certainty) = (column(&|it| -it.likelihood)?, column(&|_| 0.0)?);
        for (control, range) in CONTROLS.into_iter().enumerate() {
            let logs = log_softmax(&outputs.narrow(1, range.start, range.len())?.contiguous()?, D::Minus1)?;
            let chosen = batch.iter().map(|it| it.choices[control].unwrap_or(0) as u32);
            let chosen = Tensor::from_iter(chosen, &Device::Cpu)?.unsqueeze(1)?;
            let mattered = column(&|it| it.choices[control].is_some().into())?;
            likelihood = (likelihood + logs.gather(&chosen, 1)?.squeeze(1)? * &mattered)?;
            certainty = (certainty + (logs.exp()? * &logs)?.sum(1)? * &mattered)?;
        }
        let (ratio, advantage) =
            (likelihood.clamp(-5f32, 1f32)?.exp()?, column(&|it| it.advantage / spread)?);
        let gain = (&ratio * &advantage)?.minimum(&(ratio.clamp(1.0 - TRUST, 1.0 + TRUST)? * &advantage)?)?;
        let output = |index| outputs.narrow(1, index, 1)?.squeeze(1);
        let worth = candle_nn::loss::mse(&output(WORTH)?, &column(&|it| it.worth)?)?;
        // The cross-entropy, in a form that is finite however sure it is.
        let win = output(WIN)?;
        let win =
            ((win.relu()? - (&win * column(&|it| it.win)?)?)? + (win.abs()?.neg()?.exp()? + 1.0)?.log()?)?;
        (((certainty * curiosity)? - gain)? + (win * WIN_WEIGHT)?)?.mean_all()? + worth * WORTH_WEIGHT
    }

    fn outputs(&self, batch: &[&Lesson]) -> Result<Tensor> {
        let mut senses = Vec::with_capacity(batch.len() * SENSES);
        batch
            .iter()
            .for_each(|it| senses.extend(it.senses.iter().map(|&it| f32::from(it) / SIGNAL_ONE as f32)));
        let mut signals = Tensor::from_vec(senses, (batch.len(), SENSES), &Device::Cpu)?;
        for (index, layer) in self.layers.iter().enumerate() {
            signals = if index == 0 { signals } else { signals.relu()? }.matmul(&layer.t()?)?;
        }
        Ok(signals)
    }
}
