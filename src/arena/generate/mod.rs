//! Makes up arenas and circuits from a seed, as text maps that a player could have written.

mod arenas;
mod canvas;
mod circuits;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::Arena;
use crate::files::{self, Source, Whole};
use crate::rules::Dice;
use canvas::Canvas;

/// An arena with fewer sites for gates is drawn again.
const FEWEST_GATES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum MapKind {
    /// For duels of up to eight cars, in either event
    Arena,
    /// For races
    Circuit,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Styles {
    #[serde(rename = "format")]
    _format: Whole,
    names: Vec<String>,
    styles: Vec<Style>,
}

/// A kind of place. Each string is of tile symbols to draw from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Style {
    theme: String,
    places: Vec<String>,
    floor: char,
    /// The ground along an arena's wall, and beside a circuit's road.
    rims: String,
    verge: char,
    patches: String,
    props: String,
    low_walls: String,
    weather: Vec<String>,
}

/// A map that has yet to be named and checked.
struct Draft {
    canvas: Canvas,
    about: String,
    /// The lines of its file that only this kind of map has.
    keys: String,
}

/// The same seed gives the same map on every machine.
pub(crate) fn generate(kind: MapKind, seed: u64) -> Source {
    let Styles { names, styles, .. } = files::map_styles().parse().expect("the built-in file is valid");
    let dice = &mut Dice::seeded(seed << 1 | kind as u64);
    let style = one_of(dice, &styles);
    let name = format!("{} {}", one_of(dice, &names), one_of(dice, &style.places));
    let weather = one_of(dice, &style.weather);
    let draw = || {
        let Draft { mut canvas, about, keys } = match kind {
            MapKind::Arena => arenas::draft(style, dice),
            MapKind::Circuit => circuits::draft(style, dice),
        }?;
        canvas.round_off_the_steps();
        let text = format!(
            "format = 1\nname = \"{name}\"\nabout = \"{about}\"\ntheme = \"{}\"\nweather = \"{weather}\"\n{keys}\ntiles = \"\"\"\n{canvas}\"\"\"\n",
            style.theme
        );
        Some(Source::new(&name, &text)).filter(|it| Arena::read(it).is_ok_and(|it| is_good(it, kind)))
    };
    std::iter::repeat_with(draw).flatten().next().expect("it draws until one is good")
}

fn is_good(mut arena: Arena, kind: MapKind) -> bool {
    kind == MapKind::Circuit
        || (arena.place_gates(arena.starts[0].at).is_ok() && arena.gates().len() >= FEWEST_GATES)
}

fn one_of<'a, T>(dice: &mut Dice, options: &'a [T]) -> &'a T {
    &options[dice.pick(options.len())]
}

fn symbol(dice: &mut Dice, symbols: &str) -> char {
    (*one_of(dice, symbols.as_bytes())).into()
}

fn between(dice: &mut Dice, range: RangeInclusive<i32>) -> i32 {
    range.start() + dice.pick((range.end() - range.start() + 1) as usize) as i32
}
