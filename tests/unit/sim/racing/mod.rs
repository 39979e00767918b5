//! Racing under the phased rules: laps, pits, rough ground, ten phases and seasons.

mod laps;
mod rough;
mod seasons;
mod ten_phases;
