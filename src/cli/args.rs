//! The command line, as clap reads it.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::arena::MapKind;
use crate::career::Referee;
use crate::files::choose;
use crate::rules::{Rules, Seconds, Weather, rubber};
use crate::runner::{Lineup, Swap};
use crate::sim::Contest;
use crate::sim::{DriverKind, Setup, Temperament};

const EXAMPLES: &str = "\
Examples:
  fishtail play --arena foundry --driver human --driver ace
  fishtail play --laps 3
  fishtail sim --seed 7 --record duel.fishtail
  fishtail replay duel.fishtail --at 12
  fishtail film duel.fishtail --from 10 --to 15 --out duel.gif
  fishtail tournament --driver ace --driver veteran --matches 20
  fishtail generate arena --seed 7
  fishtail car switchback
  fishtail completions bash";

/// Armed cars skid, ram and shoot under exact tabletop rules. With no command, opens the main menu.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Go straight into a match; with no options, the quick duel
    Play {
        #[command(flatten)]
        game: MatchArgs,
        /// Several human drivers all drive at once, instead of making secret plans
        #[arg(long)]
        side_by_side: bool,
    },
    /// Watch a replay
    Replay {
        file: PathBuf,
        /// Open paused at this time
        #[arg(long, value_name = "SECONDS", value_parser = moment)]
        at: Option<Seconds>,
    },
    /// Play a match to its end without a window
    Sim {
        #[command(flatten)]
        game: MatchArgs,
        /// Write a replay to this file
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a match many times, and rate its drivers and cars
    Tournament {
        #[command(flatten)]
        game: MatchArgs,
        /// How many in all; each seed is played twice
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        matches: u32,
        /// What changes seats for the second match of each seed
        #[arg(long, value_enum, default_value_t)]
        swap: Swap,
        /// How many matches to play at once [default: one on each core]
        #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
    },
    /// Let the AI play a career, and print its story
    Career {
        /// The referee's options: sunday, league or wasteland [default: league]
        #[arg(long, value_parser = preset)]
        preset: Option<Referee>,
        /// Fixes the dice of a new career [default: 0]
        #[arg(long)]
        seed: Option<u64>,
        /// Stop after this week, if there is no champion by then
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=10_000))]
        weeks: u32,
        /// Always take the safest event, whatever it is worth
        #[arg(long)]
        timid: bool,
        /// Save to this file after every step; if it exists, go on with the career in it
        #[arg(long)]
        file: Option<PathBuf>,
        /// Print its figures as JSON instead
        #[arg(long)]
        json: bool,
    },
    /// Print a replay's events and rolls
    Log {
        file: PathBuf,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Draw a replay to a picture or an animation, without a display
    Film(super::film::FilmArgs),
    /// Play a replay's orders again, and name the first phase that differs
    Verify { file: PathBuf },
    /// Print a design's record sheet, legal or not
    Car {
        #[arg(value_name = "NAME|FILE")]
        design: String,
        /// cornell, classic or burning-rubber [default: cornell, but burning-rubber for a dice car]
        #[arg(long, value_parser = rule_set)]
        rules: Option<Rules>,
        /// Print the figures as JSON
        #[arg(long)]
        json: bool,
    },
    /// Validate designs, characters, arenas, scenarios, replays, careers and settings
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The rules that designs are judged by: cornell or classic; a dice car is known by its keys
        #[arg(long, default_value_t, value_parser = rule_set)]
        rules: Rules,
    },
    /// Print a new map, to save as a .toml file and play with --arena
    Generate {
        kind: MapKind,
        /// The same seed gives the same map
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Teach the ace to drive, by playing it against itself
    #[cfg(feature = "train")]
    Train(super::train::TrainArgs),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Measure how duels go: their pace, cheap tricks, and which cars win too often
    Balance(super::balance::BalanceArgs),
    /// Run the benchmarks
    Bench {
        /// Print the figures as JSON
        #[arg(long)]
        json: bool,
    },
    /// List what is built in
    List {
        what: Listing,
        /// Only what can be used under cornell, classic or burning-rubber [default: cornell's parts, and all of the rest]
        #[arg(long, value_parser = rule_set)]
        rules: Option<Rules>,
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Listing {
    Cars,
    Characters,
    Arenas,
    Scenarios,
    Parts,
    Mutations,
}

#[derive(clap::Args)]
pub(crate) struct MatchArgs {
    /// A match set up in full
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["event", "arena", "cars", "drivers", "temperaments", "characters", "rules", "seconds", "on_foot", "laps", "weather", "build_dice", "rockets", "hit_cap"])]
    pub scenario: Option<String>,
    /// knockout or gates [default: gates, but knockout when cars or an arena are named]
    #[arg(long, value_parser = event, conflicts_with = "laps")]
    pub event: Option<Contest>,
    /// Where to fight [default: one that suits the number of cars, or a circuit for a race]
    #[arg(long, value_name = "NAME|FILE")]
    pub arena: Option<String>,
    /// clear, rain, heavy-rain, fog or night [default: the arena's own]
    #[arg(long, value_parser = weather)]
    pub weather: Option<Weather>,
    /// A car, or on-foot for none; repeat for each, up to eight
    #[arg(long = "car", value_name = "NAME|FILE")]
    pub cars: Vec<String>,
    /// human, rookie, veteran or ace; the nth driver takes the nth car
    #[arg(long = "driver", value_name = "DRIVER", value_parser = driver)]
    pub drivers: Vec<DriverKind>,
    /// rammer, sniper, trapper, showboat or none: how the nth driver fights, if an AI
    #[arg(long = "temperament", value_name = "NAME", value_parser = temperament)]
    pub temperaments: Vec<Leaning>,
    /// Who drives the nth car, or none [default: none, but mutants in the quick duel]
    #[arg(long = "character", value_name = "NAME|FILE")]
    pub characters: Vec<String>,
    /// cornell, classic or burning-rubber, which is always a race [default: cornell]
    #[arg(long, value_parser = rule_set)]
    pub rules: Option<Rules>,
    /// Makes it a race of so many laps, with six cars unless cars or drivers are named
    #[arg(long, conflicts_with = "on_foot", value_parser = clap::value_parser!(u32).range(1..=i64::from(Setup::MOST_LAPS)))]
    pub laps: Option<u32>,
    /// The time limit [default: 120, or in a race 60 and 120 a lap]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(Lineup::MOST_SECONDS)))]
    pub seconds: Option<u32>,
    /// Under burning-rubber, the dice that a car may be built from [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(rubber::Settings::MOST_DICE)))]
    pub build_dice: Option<u8>,
    /// Under burning-rubber, each car's rockets [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=i64::from(rubber::Settings::MOST_ROCKETS)))]
    pub rockets: Option<u8>,
    /// Under burning-rubber, the most hit dice that one shot rolls [default: 1]
    #[arg(long, value_name = "N|none", value_parser = hit_cap)]
    pub hit_cap: Option<HitCap>,
    /// A duelist who leaves the car is still in the fight
    #[arg(long)]
    pub on_foot: bool,
    /// Fixes the dice [default: 0 without a window, and random in one]
    #[arg(long)]
    pub seed: Option<u64>,
}

/// A temperament or none. As a bare `Option`, clap would take it for a flag that can be left out.
#[derive(Clone, Copy)]
pub(crate) struct Leaning(pub Option<Temperament>);

/// A cap or none, likewise.
#[derive(Clone, Copy)]
pub(crate) struct HitCap(pub Option<u8>);

fn hit_cap(text: &str) -> Result<HitCap, &'static str> {
    rubber::Settings::hit_cap(text).map(HitCap)
}

fn temperament(name: &str) -> Result<Leaning, String> {
    choose("temperament", name, Temperament::named()).map(Leaning)
}

fn preset(name: &str) -> Result<Referee, String> {
    choose("preset", name, Referee::PRESETS.map(|(name, _, referee)| (name.to_lowercase(), referee)))
}

fn rule_set(name: &str) -> Result<Rules, String> {
    choose("rule set", name, Rules::named())
}

fn weather(name: &str) -> Result<Weather, String> {
    choose("weather", name, Weather::named())
}

pub(super) fn event(name: &str) -> Result<Contest, String> {
    choose("event", name, Contest::named())
}

fn driver(name: &str) -> Result<DriverKind, String> {
    choose("driver", name, DriverKind::named())
}

pub(super) fn moment(text: &str) -> Result<Seconds, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..f32::INFINITY).contains(seconds));
    seconds.map(Seconds).ok_or("expected a number of seconds, from 0")
}
