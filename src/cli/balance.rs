//! `balance`.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::Failure;
use crate::character::Character;
use crate::files::{FileError, Shelf, choose};
use crate::garage::entered_vehicle;
use crate::rules::{Chance, Dollars, RuleSet, Seconds};
use crate::runner::Speeds;
use crate::runner::balance::{Duel, Entrant, Grounds, Trick, random_vehicles, search, tune};
use crate::runner::rating::Tally;
use crate::sim::{Contest, DriverKind, Outcome};

const TOO_SHORT: Seconds = Seconds(15.0);
/// Of each division, for a tuning.
const RANDOM_DESIGNS: usize = 8;

#[derive(clap::Args)]
pub(crate) struct BalanceArgs {
    study: Study,
    /// Repeat for each
    #[arg(long = "car", value_name = "NAME|FILE", required = true)]
    cars: Vec<String>,
    /// Repeat for each. Every car is entered with every character
    #[arg(long = "character", value_name = "NAME|FILE")]
    characters: Vec<String>,
    /// Repeat for each
    #[arg(long = "arena", value_name = "NAME|FILE", required = true)]
    arenas: Vec<String>,
    /// knockout or gates
    #[arg(long, value_parser = super::args::event, default_value_t = Contest::Gates)]
    event: Contest,
    /// rookie, veteran or ace, in place of every veteran
    #[arg(long, value_parser = ai_driver, default_value_t = DriverKind::Veteran)]
    driver: DriverKind,
    /// In a ladder, who drives the other car [default: the same]
    #[arg(long, value_parser = ai_driver)]
    rival: Option<DriverKind>,
    /// In all, or for each pair of a field, or the designs that a search tries, or the trials of a tuning
    #[arg(long, default_value_t = 48, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The first
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Study {
    /// Veterans in equal cars
    Pace,
    /// The same, with how often --driver beats --rival in each car, and their blunders
    Ladder,
    /// In equal cars, a veteran against someone who stops, fires at will and throws any fireballs
    Park,
    /// The same, against someone who only steers for them
    Charge,
    /// The same, against someone who drives for the gates and never fights
    Run,
    /// Every entrant against every other
    Field,
    /// Random legal designs of the dearest car's division, against the cars
    Search,
    /// Better weights for the veteran, tried in the cars and in random designs, as a new assets/drivers.toml
    Tune,
}

fn ai_driver(name: &str) -> Result<DriverKind, String> {
    choose("driver", name, DriverKind::AI.map(|it| (it.to_string(), it)))
}

pub(super) fn balance(out: &mut impl Write, args: &BalanceArgs) -> Result<(), Failure> {
    let (grounds, entrants, count) = (
        Grounds::new(args.event, &args.arenas, args.seed)?
            .driven_by([args.driver, args.rival.unwrap_or(args.driver)]),
        entrants(args)?,
        args.count as usize,
    );
    if args.rival.is_some() && !matches!(args.study, Study::Ladder) {
        return Err(Failure::Other("--rival is only for a ladder".to_owned()));
    }
    let trick = match args.study {
        Study::Pace => None,
        Study::Ladder => return print_ladder(out, &grounds, &entrants, count),
        Study::Park => Some(Trick::Park),
        Study::Charge => Some(Trick::Charge),
        Study::Run => Some(Trick::Run),
        Study::Field if entrants.len() < 2 => {
            return Err(Failure::Other("a field needs two cars or two characters".to_owned()));
        }
        Study::Field => {
            let (records, duels) = grounds.round_robin(&entrants, count);
            print_records(out, &entrants, &records)?;
            return print_pace(out, &duels);
        }
        Study::Tune => {
            let random = random_vehicles(args.seed, RANDOM_DESIGNS).into_iter();
            let random = random.map(|vehicle| Entrant { vehicle, character: Character::default() });
            let entrants: Vec<Entrant> = entrants.into_iter().chain(random).collect();
            return Ok(write!(out, "{}", tune(&grounds, &entrants, count))?);
        }
        Study::Search => {
            let dearest = entrants
                .iter()
                .map(|it| it.vehicle.division().unwrap_or(it.vehicle.cost))
                .max()
                .unwrap_or(Dollars::ZERO);
            for find in search(&grounds, dearest, &entrants, count) {
                writeln!(out, "# Wins {} of {}.\n{}", find.record.rate(), find.record.matches, find.design)?;
            }
            return Ok(());
        }
    };
    let duels = grounds.mirrors(&entrants, count, trick);
    if trick.is_some() {
        writeln!(out, "The trick wins {}", share(&duels, |it| it.winner == Some(0)))?;
    }
    print_pace(out, &duels)
}

fn entrants(args: &BalanceArgs) -> Result<Vec<Entrant>, FileError> {
    let here = Path::new("");
    let character = |name: &String| {
        Character::read_legal(
            &Shelf::Characters.open(name, here, |cause| FileError::new("--character", cause))?,
        )
    };
    let mut characters: Vec<Character> = args.characters.iter().map(character).collect::<Result<_, _>>()?;
    characters.resize_with(characters.len().max(1), Character::default);
    let mut all = Vec::new();
    for name in &args.cars {
        let vehicle = Arc::new(entered_vehicle(name, here, (RuleSet::Cornell, None), |cause| {
            FileError::new("--car", cause)
        })?);
        if vehicle.is_none() || vehicle.build.class.is_oversized() {
            return Err(FileError::new(name, "is not a car, a cycle or a trike"));
        }
        all.extend(characters.iter().map(|it| Entrant { vehicle: vehicle.clone(), character: it.clone() }));
    }
    Ok(all)
}

fn print_ladder(
    out: &mut impl Write,
    grounds: &Grounds,
    entrants: &[Entrant],
    count: usize,
) -> Result<(), Failure> {
    let (duels, mut records) =
        (grounds.mirrors(entrants, count, None), vec![Tally::default(); entrants.len()]);
    for (number, duel) in duels.iter().enumerate() {
        records[grounds.whose_turn(number, entrants.len())].count(duel.winner == Some(0));
    }
    print_records(out, entrants, &records)?;
    let [stuck, crashes] = [|it: &Duel| it.got_stuck.map(usize::from), |it: &Duel| it.unforced_crashes]
        .map(|counts| [0, 1].map(|side| duels.iter().map(|it| counts(it)[side]).sum::<usize>()));
    writeln!(
        out,
        "The driver wins {}, and the rival {}; stuck {} and {}; unforced crashes {} and {}",
        share(&duels, |it| it.winner == Some(0)),
        share(&duels, |it| it.winner == Some(1)),
        stuck[0],
        stuck[1],
        crashes[0],
        crashes[1]
    )?;
    print_pace(out, &duels)
}

fn print_records(out: &mut impl Write, entrants: &[Entrant], records: &[Tally]) -> std::io::Result<()> {
    entrants.iter().zip(records).filter(|it| it.1.matches > 0).try_for_each(|(entrant, record)| {
        let name = format!("{} {}", entrant.vehicle.name, entrant.character.name);
        writeln!(out, "{name:<28} wins {} of {}", record.rate(), record.matches)
    })
}

fn print_pace(out: &mut impl Write, duels: &[Duel]) -> Result<(), Failure> {
    let speeds = Speeds::of_all(duels.iter().map(|it| &it.speeds));
    let decided = duels.iter().filter(|it| it.winner.is_some()).count().max(1);
    let first_seat = Chance(duels.iter().filter(|it| it.first_seat_won).count() as f32 / decided as f32);
    writeln!(out, "Median speed {}; crawling {} of the time", speeds.median(), speeds.crawling_share())?;
    writeln!(
        out,
        "Median length {:.0} s; under {} s {}",
        median(duels.iter().map(|it| it.seconds.0)),
        TOO_SHORT.0,
        share(duels, |it| it.seconds < TOO_SHORT)
    )?;
    writeln!(
        out,
        "Ended by knockout {}; with a loss of control {}",
        share(duels, |it| matches!(it.outcome, Outcome::Knockout | Outcome::Draw)),
        share(duels, |it| it.lost_control)
    )?;
    Ok(writeln!(
        out,
        "The first seat wins {first_seat}; median health a second before a knockout {}",
        Chance(median(duels.iter().filter_map(|it| it.last_vitality)))
    )?)
}

fn share(duels: &[Duel], counts: impl Fn(&Duel) -> bool) -> Chance {
    Chance(duels.iter().filter(|it| counts(it)).count() as f32 / duels.len().max(1) as f32)
}

fn median(figures: impl Iterator<Item = f32>) -> f32 {
    let mut all: Vec<f32> = figures.collect();
    all.sort_by(f32::total_cmp);
    all.get(all.len() / 2).copied().unwrap_or(0.0)
}
