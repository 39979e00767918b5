//! `list`: what is built in.

use std::io::Write;

use serde::Serialize;

use super::args::Listing;
use super::{Failure, print_json};
use crate::arena::Arena;
use crate::files::{FileError, Shelf, Source};
use crate::garage::{Catalog, Sheet};
use crate::rules::RuleSet;
use crate::runner::about_scenario;

#[derive(Serialize)]
struct Item {
    name: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
}

pub(crate) fn list(out: &mut impl Write, what: Listing, rules: RuleSet, json: bool) -> Result<(), Failure> {
    let items = match what {
        Listing::Cars => shelved(Shelf::Cars, "car", |source| Ok(Sheet::read(source, rules)?.vehicle.about))?,
        Listing::Arenas => shelved(Shelf::Arenas, "arena", |source| Ok(Arena::read(source)?.about))?,
        Listing::Scenarios => shelved(Shelf::Scenarios, "scenario", about_scenario)?,
        Listing::Parts => {
            let parts = Catalog::of(rules).index().into_iter();
            parts.map(|(kind, name)| Item { name: name.to_owned(), kind, about: None }).collect()
        }
    };
    if json {
        return print_json(out, &items);
    }
    let width = items.iter().map(|item| item.name.len()).max().unwrap_or(0);
    for Item { name, kind, about } in &items {
        writeln!(out, "{name:<width$}  {}", about.as_deref().unwrap_or(kind))?;
    }
    Ok(())
}

fn shelved(
    shelf: Shelf,
    kind: &'static str,
    about: impl Fn(&Source) -> Result<String, FileError>,
) -> Result<Vec<Item>, FileError> {
    shelf
        .all()
        .into_iter()
        .map(|(name, source)| Ok(Item { name, kind, about: Some(about(&source)?) }))
        .collect()
}
