//! `train`: the ace's network.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::ai::learned::{Fleet, Network};
use crate::files::{FileError, write_atomically};
use crate::runner::training::{self, Tally};

/// After so many rounds, it prints a line.
const REPORT_EVERY: u32 = 25;

#[derive(clap::Args)]
pub(crate) struct TrainArgs {
    /// Where to write it, once it is done; the game is built with assets/network.bin
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network to go on from, as after a change to the rules or the rewards
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// What it drives: each but the first has a file such as assets/network-trucks.bin
    #[arg(long, value_enum, default_value_t = Fleet::Cars)]
    fleet: Fleet,
    /// Of 128 matches each
    #[arg(long, default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// Chooses the arenas, the designs and the dice
    #[arg(long, default_value_t = 0)]
    seed: u16,
}

impl From<candle_core::Error> for Failure {
    fn from(cause: candle_core::Error) -> Self {
        Self::Other(format!("training failed: {cause}"))
    }
}

pub(super) fn train(out: &mut impl Write, args: &TrainArgs) -> Result<(), Failure> {
    let from = args.from.as_deref().map(read_network).transpose()?;
    let (mut round, mut lately) = (0, Tally::default());
    let network = training::train(
        args.rounds,
        args.seed.into(),
        args.fleet,
        from.as_deref(),
        |tally| -> Result<(), Failure> {
            (round, lately) = (round + 1, lately + tally);
            if round % REPORT_EVERY == 0 {
                super::heard_or_not(writeln!(out, "Round {round}: {}", std::mem::take(&mut lately)))?;
            }
            Ok(())
        },
    )?;
    Ok(write_atomically(&args.out, &network)?)
}

fn read_network(file: &Path) -> Result<Vec<u8>, FileError> {
    let bytes = std::fs::read(file).map_err(|cause| FileError::new(file.display(), cause))?;
    let fits = Network::from_bytes(&bytes).is_some();
    fits.then_some(bytes)
        .ok_or_else(|| FileError::new(file.display(), "is not a network of this game's size"))
}
