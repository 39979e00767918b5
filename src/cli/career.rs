//! `career`: the AI plays a career.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::{Failure, heard_or_not, print_json};
use crate::career::{Career, Nerve, Occasion, OnShow, Referee};
use crate::files::FileError;
use crate::rules::Dollars;
use crate::store::CareerFile;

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
    /// What a new car at the division's budget would cost the driver.
    car_price: Vec<Dollars>,
    seasons: u32,
}

/// With a `file`, it goes on from what is there, and saves after every step.
pub(super) fn career(
    out: &mut impl Write,
    (preset, seed): (Option<Referee>, Option<u64>),
    (weeks, is_timid): (u32, bool),
    file: Option<&Path>,
    json: bool,
) -> Result<(), Failure> {
    let mut saved = file.map(CareerFile::at);
    let mut career = match saved.as_mut().and_then(CareerFile::load).transpose()?.zip(file) {
        Some((career, file)) => as_asked(career, preset, seed).map_err(|why| {
            let advice = "leave that out to go on with it, or name a new file";
            FileError::new(file.display(), format!("holds a career that {why}; {advice}"))
        })?,
        None => Career::new(preset.unwrap_or(Referee::LEAGUE), seed.unwrap_or(0)),
    };
    let (mut report, mut told) = (Report::default(), career.news.clone());
    while !career.is_over() && career.now.week() <= weeks {
        if let Some(booking) = &career.booking {
            report.events += 1;
            report.borrowed += u32::from(booking.is_borrowing());
            report.car_price.push(career.discounted(career.division().budget));
            report.cash.push(career.cash);
            report.division.push(&career.division().name);
        }
        let was_booked = career.booking.is_some();
        career.play_on(if is_timid { Nerve::Timid } else { Nerve::Shrewd })?;
        saved.as_mut().map_or(Ok(()), |file| file.save(&career))?;
        let lead = match career.on_show() {
            Some(OnShow::FrontPage(page)) if was_booked => Some(format!("{}. {}", page.headline, page.story)),
            Some(OnShow::Scene(scene)) if !matches!(scene.occasion, Occasion::Luck | Occasion::Mishap) => {
                Some(scene.heading.clone())
            }
            _ => None,
        };
        let news = career.news.strip_prefix(&told[..]).unwrap_or(&career.news).iter().map(|it| &it.text);
        for line in lead.iter().chain(news).filter(|_| !json) {
            let written =
                writeln!(out, "Week {:<3} {:>8}  {line}", career.now.week(), career.cash.to_string());
            if saved.is_some() { heard_or_not(written) } else { written }?;
        }
        told.clone_from(&career.news);
    }
    let (drivers, mutations) = (1 + career.forebears.len(), career.hero.character.mutations.len());
    let (weeks, seasons) = (career.now.week(), career.season.number);
    let report = Report { champion: career.is_champion, weeks, seasons, drivers, mutations, ..report };
    if json { print_json(out, &report) } else { Ok(()) }
}

/// The error is why a career which is under way cannot honor an option.
fn as_asked(career: Career, preset: Option<Referee>, seed: Option<u64>) -> Result<Career, &'static str> {
    match (seed, career.seed) {
        _ if preset.is_some_and(|preset| preset != career.referee) => {
            Err("was not begun with this `--preset`")
        }
        (Some(asked), Some(own)) if asked != own => Err("was not begun with this `--seed`"),
        (Some(_), None) => Err("does not say what `--seed` it began with"),
        _ => Ok(career),
    }
}
