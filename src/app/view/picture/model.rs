//! The shapes of vehicles, weapons, people and scenery, read from `assets/models`. `docs/look.md` has their keys.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{Color32, Rgba};
use serde::Deserialize;

use super::CORNERS;
use crate::files::Shelf;
use crate::rules::Degrees;

/// A color written as `#rrggbb`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Hex(pub Rgba);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Color32::from_hex(&text)
            .map(|color| Self(color.into()))
            .map_err(|_| format!("`{text}` is not a color"))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ink {
    /// The color of whatever wears the model; then the same darkened, and lightened.
    Paint,
    Trim,
    Pale,
    Glass,
    Rubber,
    Steel,
    Iron,
    Headlamp,
    TailLamp,
    #[serde(untagged)]
    Own(Hex),
}

/// Numbered as in `solid.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Finish {
    Matte,
    Gloss,
    Glass,
    Glow,
    Leaves,
    Rock,
    Ribs,
    Shadow,
    Letter,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartFile {
    /// The left half, from front to back.
    half: Option<Vec<Vec2>>,
    /// Anticlockwise.
    outline: Option<Vec<Vec2>>,
    #[serde(rename = "box")]
    block: Option<Vec2>,
    disc: Option<f32>,
    #[serde(default)]
    at: Vec2,
    #[serde(default)]
    round: f32,
    bevel: Option<f32>,
    ink: Ink,
    finish: Option<Finish>,
    #[serde(default)]
    lift: f32,
    #[serde(default)]
    pair: bool,
    row: Option<(u8, Vec2)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    #[serde(default)]
    roof: f32,
    wheels: Option<[Wheel; 2]>,
    parts: Vec<PartFile>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wheel {
    pub at: Vec2,
    pub size: Vec2,
}

#[derive(Deserialize)]
#[serde(from = "ModelFile")]
pub(crate) struct Model {
    /// How far ahead of the middle its number or turret goes.
    pub roof: f32,
    /// The left one of the front pair, and of the back.
    pub wheels: Option<[Wheel; 2]>,
    /// The first gives the whole its shadow.
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    pub rim: Vec<RimPoint>,
    pub bounds: Rect,
    pub bevel: f32,
    pub ink: Ink,
    pub finish: Option<Finish>,
    /// How far it stands above the parts before it, which it shades.
    pub lift: f32,
}

pub(super) struct RimPoint {
    pub at: Vec2,
    /// Where the bevel meets the top.
    pub inner: Vec2,
    pub outward: Vec2,
}

impl Model {
    pub(crate) fn find(name: &str) -> Option<&'static Self> {
        static ALL: LazyLock<BTreeMap<String, Model>> = LazyLock::new(|| {
            let files = Shelf::Models.all().into_iter();
            let parsed = files.map(|(_, source)| source.parse_unversioned::<BTreeMap<String, Model>>());
            parsed
                .flat_map(|file| file.unwrap_or_else(|error| panic!("a built-in file is invalid: {error}")))
                .collect()
        });
        ALL.get(name)
    }

    pub(crate) fn named(name: &str) -> &'static Self {
        Self::find(name).unwrap_or_else(|| panic!("there is no model `{name}`"))
    }
}

impl From<ModelFile> for Model {
    fn from(ModelFile { roof, wheels, parts }: ModelFile) -> Self {
        Self { roof, wheels, parts: parts.iter().flat_map(PartFile::copies).collect() }
    }
}

impl PartFile {
    fn copies(&self) -> Vec<Part> {
        let (outline, (count, step)) = (self.outline(), self.row.unwrap_or((1, Vec2::ZERO)));
        let mut parts = Vec::new();
        for copy in 0..count {
            let left: Vec<Vec2> = outline.iter().map(|&it| it + self.at + step * f32::from(copy)).collect();
            let right: Vec<Vec2> = left.iter().rev().map(|it| it.with_y(-it.y)).collect();
            parts.extend(
                [Some(left), self.pair.then_some(right)].into_iter().flatten().map(|it| self.part(&it)),
            );
        }
        parts
    }

    fn outline(&self) -> Vec<Vec2> {
        let mut corners: Vec<Vec2> = if let Some(half) = &self.half {
            half.iter().copied().chain(half.iter().rev().map(|it| it.with_y(-it.y))).collect()
        } else if let Some(half) = self.block {
            CORNERS.map(|corner| corner * half).into()
        } else if let Some(radius) = self.disc {
            let sides = if radius < 0.07 { 10 } else { 22 };
            (0..sides).map(|side| Degrees(360.0 * side as f32 / sides as f32).direction() * radius).collect()
        } else {
            self.outline.clone().expect("a part has a shape")
        };
        corners.dedup();
        corners.pop_if({
            let first = corners[0];
            move |last| *last == first
        });
        if self.round == 0.0 {
            return corners;
        }
        let round_off = |[before, corner, after]: [Vec2; 3]| {
            let toward =
                |other: Vec2| corner.move_towards(other, self.round.min(corner.distance(other) * 0.48));
            let (from, to) = (toward(before), toward(after));
            [from, corner.midpoint(from.midpoint(to)), to]
        };
        triples(&corners).flat_map(round_off).collect()
    }

    fn part(&self, outline: &[Vec2]) -> Part {
        let bounds = outline.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        let thinnest = bounds.half_size().min_element();
        let bevel = self.bevel.unwrap_or(0.03).min(thinnest * 0.95);
        let rim = triples(outline).map(|[before, at, after]| RimPoint {
            at,
            inner: bounds.center() + (at - bounds.center()) * (1.0 - bevel / bounds.half_size()),
            outward: -((at - before).normalize() + (after - at).normalize()).normalize_or_zero().perp(),
        });
        Part { rim: rim.collect(), bounds, bevel, ink: self.ink, finish: self.finish, lift: self.lift }
    }
}

/// Each point of a closed outline, between its neighbors.
fn triples(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    (0..points.len()).map(|index| [points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()]))
}
