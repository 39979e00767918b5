//! The custom properties that the game reads. Any others are the map maker's own.

use super::xml::{Element, finite};
use crate::files::{FileError, one_line};
use crate::rules::Degrees;

/// The last of that name, as in Tiled.
pub(super) fn find<'a>(owner: &Element<'a>, key: &str) -> Option<Element<'a>> {
    named(owner).filter(|(name, _)| name == key).last().map(|(_, property)| property)
}

fn named<'a>(owner: &Element<'a>) -> impl Iterator<Item = (String, Element<'a>)> + use<'a> {
    let all = owner.all("properties").flat_map(|list| list.all("property"));
    all.filter_map(|property| {
        let name = property.get("name")?.trim().to_lowercase();
        Some((name, property))
    })
}

/// It is not plain `theme`, which a map may already use for something of its own.
pub(super) const THEME: &str = "arena-theme";

/// Refuses a property of ours that would have no effect: one that is misspelled, or not `wanted` here.
pub(super) fn check(owner: &Element, wanted: &[&str]) -> Result<(), FileError> {
    const ON_THE_MAP: &str = "the map, under Map Properties";
    for (name, property) in named(owner) {
        for (key, home) in [("weather", ON_THE_MAP), (THEME, ON_THE_MAP), ("heading", "a start")] {
            let is_near = || name.len().abs_diff(key.len()) <= 1 && strsim::osa_distance(&name, key) == 1;
            if !wanted.contains(&key) && name == key {
                return Err(property.error(format!("the property `{key}` belongs on {home}")));
            } else if wanted.contains(&key) && is_near() && find(owner, key).is_none() {
                let typed = name.escape_debug();
                return Err(property.error(format!("unknown property `{typed}`; did you mean `{key}`?")));
            }
        }
    }
    Ok(())
}

fn value(property: &Element) -> String {
    property.get("value").map_or_else(|| property.text(), String::from)
}

pub(super) fn line_of_text(owner: &Element, key: &str) -> Result<Option<String>, FileError> {
    let Some(property) = find(owner, key) else { return Ok(None) };
    if property.get("type").is_some_and(|kind| kind != "string") {
        return Err(property.error(format!("the property `{key}` should be a string")));
    }
    one_line(&value(&property)).map_err(|cause| property.error(format!("the property `{key}`: {cause}")))
}

/// NaN if it is no number, which matters only once a start takes it.
pub(super) fn heading(owner: &Element) -> Option<Degrees> {
    let property = find(owner, "heading")?;
    let text = value(&property);
    let degrees = match property.get("type").as_deref() {
        // An enum that is saved as a number holds only the place of its value in a list.
        Some("int") if property.get("propertytype").is_some() => None,
        Some("int" | "float") if text.trim().is_empty() => Some(0.0),
        None | Some("string" | "int" | "float") => finite(&text),
        Some(_) => None,
    };
    Some(Degrees(degrees.unwrap_or(f32::NAN)))
}
