//! `career`: the AI plays a career.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::{Failure, print_json};
use crate::career::{Career, Referee};
use crate::files::Source;
use crate::rules::Dollars;

#[derive(Default, Serialize)]
struct Report {
    champion: bool,
    weeks: u32,
    /// Of this run alone.
    events: u32,
    /// Those that were driven in a league car for want of a fit one, or of its fee.
    borrowed: u32,
    drivers: usize,
    mutations: usize,
    /// At the start of each event.
    cash: Vec<Dollars>,
    division: Vec<&'static str>,
}

/// With a `file`, it goes on from what is there, and saves after every step.
pub(super) fn career(
    out: &mut impl Write,
    new: (Referee, u64),
    weeks: u32,
    file: Option<&Path>,
    json: bool,
) -> Result<(), Failure> {
    let mut career = match file.filter(|file| file.exists()) {
        Some(file) => Career::read(&Source::read(file)?)?,
        None => Career::new(new.0, new.1),
    };
    let (mut report, mut told) = (Report::default(), career.news.clone());
    while !career.is_champion && career.now.week() <= weeks {
        if let Some(booking) = &career.booking {
            report.events += 1;
            report.borrowed += u32::from(booking.is_borrowing());
            report.cash.push(career.cash);
            report.division.push(&career.division().name);
        }
        career.play_on()?;
        file.map_or(Ok(()), |file| career.write(file))?;
        for news in career.news.strip_prefix(&told[..]).unwrap_or(&career.news).iter().filter(|_| !json) {
            writeln!(out, "Week {:<3} {:>8}  {}", career.now.week(), career.cash.to_string(), news.text)?;
        }
        told.clone_from(&career.news);
    }
    let (drivers, mutations) = (1 + career.forebears.len(), career.hero.character.mutations.len());
    let report =
        Report { champion: career.is_champion, weeks: career.now.week(), drivers, mutations, ..report };
    if json { print_json(out, &report) } else { Ok(()) }
}
