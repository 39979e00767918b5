//! A career as JSON, and the checks that let the rest of the code trust one.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::season::Stop;
use super::spares::MOST_SPARES;
use super::{Career, Hour, League, Offer, Ride, Standing};
use crate::character::mutation::MOST_MUTATIONS;
use crate::character::{HIGHEST_LEVEL, Skill};
use crate::files::{FileError, Place, Source, check_format, write_atomically};

pub(super) const FORMAT: u32 = 2;
/// Past any figure that play can reach, and small enough for the sums that are done with it.
const LARGEST: u64 = 100_000_000;

impl Career {
    /// Replaces the file whole or not at all.
    pub(crate) fn write(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, &serde_json::to_vec_pretty(self).expect("it is plain data"))
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let fail = |cause: String| Err(FileError::new(&source.label, cause));
        check_format(parse::<Header>(source)?.format, FORMAT)
            .map_err(|cause| FileError::new(&source.label, cause))?;
        let mut career: Self = parse(source)?;
        if let Some(key) = parse::<Value>(source).ok().and_then(|all| oversized("", &all)) {
            return fail(format!("`{key}` is over the limit of {LARGEST}"));
        }
        // The league's rivals may have changed since it was saved.
        let standing = |rival| {
            career
                .rivals
                .iter()
                .find(|it| it.name == Standing::fresh(rival).name)
                .cloned()
                .unwrap_or(Standing::fresh(rival))
        };
        career.rivals = League::get().rivals.iter().map(standing).collect();
        career.nemesis.take_if(|name| League::rival(name).is_none());
        if career.format < FORMAT && career.division < League::get().divisions.len() {
            career.upgrade();
        }
        career.flaw().map_or(Ok(career), |flaw| fail(flaw.to_owned()))
    }

    fn flaw(&self) -> Option<&'static str> {
        let (hero, divisions) = (&self.hero, League::get().divisions.len());
        let is_known = |offer: &Offer| {
            offer.division < divisions
                && offer.entrants.len() < 4
                && offer.entrants.iter().all(|it| League::find_car(&it.car).is_some())
        };
        let has_its_car = |ride| !matches!(ride, Ride::Own(index) if index >= self.stable.len());
        let season = &self.season;
        let is_sound = |stop: &Stop| {
            stop.rivals.len() == stop.kind.rivals()
                && stop.seed <= u32::MAX.into()
                && stop.rivals.iter().all(|it| League::rival(it).is_some())
        };
        let has_its_map = season.weeks.len() > 1
            && season.weeks.iter().all(|it| (1..=3).contains(&it.len()) && it.iter().all(is_sound))
            && season.path.iter().all(|&it| season.stop(it).is_some())
            && season.opens <= self.now.week() + 1;
        let flaws = [
            (self.division >= divisions, "its division is not one of the league's"),
            (
                !has_its_map && hero.novice.is_none() && !self.is_over(),
                "its season is not one of this league",
            ),
            (self.spares.len() > MOST_SPARES, "it has too many spare parts"),
            (self.cash.0 < 0, "its cash is less than nothing"),
            (
                !self.offers.iter().chain(self.booking.iter().map(|it| &it.offer)).all(is_known),
                "one of its events is not of this league",
            ),
            (
                !self.booking.iter().all(|it| has_its_car(it.ride)),
                "it has entered a car that is not in its stable",
            ),
            (
                !(0..=3).contains(&hero.ailing.wounds.0) || !(0..=200).contains(&hero.ailing.strain),
                "its driver's wounds do not add up",
            ),
            (
                hero.ailing.wounds.any() && hero.mends > self.now.next_week() + Hour::weeks(2),
                "its driver's wounds do not add up",
            ),
            (
                hero.character.mutations.len() > MOST_MUTATIONS || hero.doses.len() > 1000,
                "its driver has too many mutations",
            ),
            (
                Skill::all().any(|it| !(0..=HIGHEST_LEVEL + 1).contains(&hero.character.ranks(it))),
                "one of its driver's skills is out of range",
            ),
        ];
        flaws.into_iter().find(|it| it.0).map(|it| it.1)
    }
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, FileError> {
    serde_json::from_slice(source.text().as_bytes()).map_err(|error| {
        let (place, words) = (Place { line: error.line(), column: error.column() }, error.to_string());
        FileError::new(&source.label, words.rsplit_once(" at line ").map_or(&*words, |it| it.0)).at(place)
    })
}

/// The key of a number that is too large. Seeds and dice can be any size.
fn oversized(key: &str, value: &Value) -> Option<String> {
    match value {
        _ if ["seed", "seeded"].contains(&key) => None,
        Value::Object(all) => all.iter().find_map(|(key, value)| oversized(key, value)),
        Value::Array(all) => all.iter().find_map(|value| oversized(key, value)),
        _ => value.as_f64().filter(|number| number.abs() > LARGEST as f64).map(|_| key.to_owned()),
    }
}
