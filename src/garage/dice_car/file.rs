//! A dice car's TOML file.

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{Array, InlineTable, Value};

use super::{Component, DiceCar, Kind};
use crate::files::{FileError, Name, Source, Whole, rewrite_file, table};
use crate::rules::rubber::{Color, Settings};
use crate::rules::{Face, Faces, Points};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CarFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    #[serde(default)]
    motorcycle: bool,
    driver: Option<Name>,
    #[serde(default)]
    rockets: Vec<Name>,
    #[serde(default)]
    armor: Faces<Option<Spanned<Whole>>>,
    #[serde(default)]
    armored_wheels: Vec<Name>,
    parts: Vec<PartFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { kind = \"gun\", side = \"back\", range = -3 }")]
struct PartFile {
    kind: Name,
    side: Option<Name>,
    #[serde(default)]
    d8: bool,
    range: Option<Spanned<f64>>,
}

fn side_key(face: Option<Face>) -> String {
    match face {
        None => "inside".to_owned(),
        Some(Face::Under) => "under".to_owned(),
        Some(face) => face.to_string(),
    }
}

impl PartFile {
    fn read(&self, source: &Source) -> Result<Component, FileError> {
        let kind = source.choose("part", &self.kind, Kind::ALL.map(|kind| (kind.to_string(), kind)))?;
        let mut part = Component { is_d8: self.d8, ..Component::new(kind) };
        if let Some(side) = &self.side {
            let sides = Kind::Engine.places().into_iter().map(|face| (side_key(face), face));
            part.face = source.choose("side", side, sides.chain([("rear".to_owned(), Some(Face::Back))]))?;
        }
        if let Some(range) = &self.range {
            part.range = *range.get_ref() as i32;
            if kind != Kind::Gun {
                return Err(source.error(range, "only a gun has a `range`"));
            } else if f64::from(part.range) != *range.get_ref() || !Component::RANGES.contains(&part.range) {
                let (least, most) = Component::RANGES.into_inner();
                return Err(
                    source.error(range, format!("this should be a whole number from {least} to {most}"))
                );
            }
        }
        Ok(part)
    }
}

impl DiceCar {
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let file: CarFile = source.parse()?;
        let color = |what: &str, name: &Name, other: Color| {
            source.choose(what, name, [other, Color::Red].map(|it| (it.to_string(), it)))
        };
        if let Some(extra) = file.parts.get(Self::MOST_COMPONENTS) {
            return Err(
                source.error(&extra.kind, format!("a car has at most {} parts", Self::MOST_COMPONENTS))
            );
        } else if let Some(extra) = file.rockets.get(usize::from(Settings::MOST_ROCKETS)) {
            return Err(source.error(extra, format!("a car has at most {} rockets", Settings::MOST_ROCKETS)));
        }
        let mut car = Self {
            name: source.line_of_text(file.name.as_ref())?.unwrap_or_else(|| source.stem()),
            about: source.line_of_text(file.about.as_ref())?.unwrap_or_default(),
            is_motorcycle: file.motorcycle,
            driver: file
                .driver
                .as_ref()
                .map_or(Ok(Color::Yellow), |name| color("driver's color", name, Color::Yellow))?,
            rockets: file
                .rockets
                .iter()
                .map(|name| color("rocket", name, Color::Green))
                .collect::<Result<_, _>>()?,
            components: file.parts.iter().map(|part| part.read(source)).collect::<Result<_, _>>()?,
            ..Self::default()
        };
        for face in Face::ALL {
            car.armor[face] = Points(
                source.whole_within(file.armor[face].as_ref(), 0..=Self::MOST_DOTS)?.unwrap_or(0).into(),
            );
        }
        for name in &file.armored_wheels {
            let wheel = source.choose("wheel", name, car.wheels())?;
            if car.armored_wheels.contains(&wheel) {
                return Err(source.error(name, "a wheel carries one dot at most"));
            }
            car.armored_wheels.push(wheel);
        }
        Ok(car)
    }

    /// Keeps the comments and layout of the file that it came from.
    pub(crate) fn to_text(&self, original: Option<&Source>) -> String {
        rewrite_file(original, |source| Self::read(source).map(|it| it.keys()), &self.keys())
    }

    fn keys(&self) -> InlineTable {
        let part = |part: &Component| {
            let mut keys =
                InlineTable::from_iter([("kind", part.kind.to_string()), ("side", side_key(part.face))]);
            keys.extend(part.is_d8.then_some(("d8", true)));
            keys.extend((part.kind == Kind::Gun).then_some(("range", i64::from(part.range))));
            keys
        };
        let dots = Face::ALL
            .into_iter()
            .filter(|&face| self.armor[face].any())
            .map(|face| (side_key(Some(face)), i64::from(self.armor[face].0)));
        let wheels = self
            .wheels()
            .into_iter()
            .filter(|it| self.armored_wheels.contains(&it.1))
            .map(|it| it.0.replace(' ', "-"));
        let keys: [(&str, Option<Value>); 9] = [
            ("format", Some(1.into())),
            ("name", Some(self.name.trim().into())),
            ("about", (!self.about.is_empty()).then(|| self.about.trim().into())),
            ("motorcycle", self.is_motorcycle.then(|| true.into())),
            ("driver", Some(self.driver.to_string().into())),
            ("rockets", Some(Array::from_iter(self.rockets.iter().map(Color::to_string)).into())),
            ("armor", Some(InlineTable::from_iter(dots).into())),
            ("armored_wheels", (!self.armored_wheels.is_empty()).then(|| Array::from_iter(wheels).into())),
            ("parts", Some(Array::from_iter(self.components.iter().map(part)).into())),
        ];
        table(keys)
    }
}
