//! The commands.

mod args;
mod balance;
mod bench;
mod car;
mod career;
mod check;
mod film;
mod line_up;
mod list;
mod matches;
mod recordings;
#[cfg(test)]
mod tests;
mod tournament;
#[cfg(feature = "train")]
mod train;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde::Serialize;

use crate::files::FileError;
use crate::garage::is_a_dice_car;
use crate::rules::Rules;
use args::{Args, Command};

/// Why a command ends with status 1. Bad usage is clap's to report, with status 2.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

pub(crate) fn run() -> ExitCode {
    let out = &mut io::stdout().lock();
    let outcome = match Args::parse().command {
        None => matches::open_window(matches::Opening::Menu),
        Some(Command::Play { game, side_by_side }) => matches::play(&game, side_by_side),
        Some(Command::Replay { file, at }) => recordings::watch(&file, at),
        Some(Command::Sim { game, record, json }) => matches::sim(out, &game, record.as_deref(), json),
        Some(Command::Tournament { game, matches, swap, threads, json }) => {
            tournament::tournament(out, &game, (matches, swap), threads, json)
        }
        Some(Command::Career { preset, seed, weeks, timid, file, json }) => {
            career::career(out, (preset, seed), (weeks, timid), file.as_deref(), json)
        }
        Some(Command::Log { file, json }) => recordings::log(out, &file, json),
        Some(Command::Film(args)) => film::film(out, &args),
        Some(Command::Verify { file }) => recordings::verify(out, &file),
        Some(Command::Car { design, rules, json }) => match (rules, is_a_dice_car(&design, Path::new(""))) {
            (Some(Rules::Phased(rules)), true) => {
                Err(FileError::new(design, format!("is a car for the burning-rubber rules, not for {rules}"))
                    .into())
            }
            (Some(Rules::BurningRubber), _) | (None, true) => car::print_dice_car(out, &design, json),
            (rules, false) => car::print(out, &design, rules.unwrap_or_default().phased(), json),
        },
        Some(Command::Check { files, rules }) => check::check(out, &files, rules),
        Some(Command::Completions { shell }) => print_completions(out, shell),
        Some(Command::Balance(args)) => balance::balance(out, &args),
        Some(Command::Generate { kind, seed }) => {
            write!(out, "{}", crate::arena::generate(kind, seed).text()).map_err(Failure::from)
        }
        #[cfg(feature = "train")]
        Some(Command::Train(args)) => train::train(out, &args),
        Some(Command::Bench { json }) => bench::bench(out, json),
        Some(Command::List { what, rules, json }) => list::list(out, what, rules, json),
    };
    match outcome {
        // A reader such as `head` has seen all that it wants.
        Err(Failure::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            // The status has to tell even if nobody is listening.
            writeln!(io::stderr(), "error: {failure}").ok();
            ExitCode::FAILURE
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}

/// For a command whose work or status matters even after a reader such as `head` has stopped listening.
fn heard_or_not(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })
}

fn print_json(out: &mut impl Write, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Through a buffer, since the generator panics if it cannot write.
fn print_completions(out: &mut impl Write, shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "fishtail", &mut script);
    Ok(out.write_all(&script)?)
}
