//! A design file, with its part names looked up in a catalog.

use serde::Deserialize;
use toml::Spanned;

use super::Location;
use super::catalog::{
    Accessory, Body, Breakable, Catalog, Chassis, Entry, Plant, Suspension, WeaponKind, by_name,
};
use crate::files::{FileError, Name, Source, Whole};
use crate::rules::{Faces, Mount, Points};

/// More weapons, accessories or links than any body has room for.
const LONGEST_LIST: usize = 64;
const MOST_GUNNERS: u16 = 15;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DesignFile {
    #[serde(rename = "format")]
    _format: Whole,
    name: Option<Name>,
    about: Option<Name>,
    body: Name,
    chassis: Option<Name>,
    suspension: Name,
    plant: Option<Name>,
    engine: Option<EngineFile>,
    tires: Name,
    wheels: Option<Spanned<Whole>>,
    turret: Option<Spanned<Whole>>,
    gunners: Option<Spanned<Whole>>,
    layout: Option<Spanned<Vec<Name>>>,
    #[serde(default)]
    accessories: Vec<Name>,
    #[serde(default)]
    links: Vec<Spanned<Vec<Spanned<Whole>>>>,
    #[serde(default)]
    armor: Faces<Whole>,
    #[serde(default)]
    weapons: Vec<WeaponFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { size = 300 }")]
struct EngineFile {
    size: Spanned<Whole>,
    tank: Option<Name>,
    gallons: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { kind = \"machine-gun\", side = \"front\" }")]
struct WeaponFile {
    kind: Name,
    side: Name,
}

pub(crate) struct Design {
    pub name: String,
    pub about: String,
    pub body: &'static Entry<Body>,
    pub chassis: &'static Entry<Chassis>,
    pub suspension: &'static Entry<Suspension>,
    pub plant: &'static Entry<Plant>,
    /// Only a gas engine has one.
    pub tank: Option<Tank>,
    pub tires: &'static Entry<Breakable>,
    pub wheels: u16,
    pub turret: Option<Turret>,
    pub gunners: u16,
    pub layout: [Location; 3],
    pub accessories: Vec<&'static Entry<Accessory>>,
    /// Indices into `weapons`.
    pub links: Vec<Vec<usize>>,
    pub armor: Faces<Points>,
    pub weapons: Vec<(&'static Entry<WeaponKind>, Mount)>,
}

pub(crate) struct Tank {
    pub kind: &'static Entry<Breakable>,
    pub gallons: u16,
}

pub(crate) struct Turret {
    pub kind: &'static Entry<()>,
    pub holds: u32,
}

impl Design {
    pub(crate) fn read(source: &Source, catalog: &'static Catalog) -> Result<Self, FileError> {
        let file: DesignFile = source.parse()?;
        if [file.weapons.len(), file.accessories.len(), file.links.len()].iter().any(|&n| n > LONGEST_LIST) {
            let cause = format!("a design can list at most {LONGEST_LIST} weapons, accessories or links");
            return Err(FileError::new(&source.label, cause));
        }
        let (plant, tank) = read_power(source, &file, catalog)?;
        let accessory = |name| source.choose("accessory", name, by_name(&catalog.accessories));
        let weapon = |weapon: &WeaponFile| {
            let mounts = Mount::ALL.map(|mount| (mount.to_string(), mount));
            let kind = source.choose("weapon", &weapon.kind, by_name(&catalog.weapons))?;
            Ok((kind, source.choose("side", &weapon.side, mounts)?))
        };
        let link = |link| read_link(source, link, file.weapons.len());
        Ok(Self {
            name: source.line_of_text(file.name.as_ref())?.unwrap_or_else(|| source.stem()),
            about: source.line_of_text(file.about.as_ref())?.unwrap_or_default(),
            body: source.choose("body", &file.body, by_name(&catalog.bodies))?,
            chassis: source.choose("chassis", &or(&file.chassis, "standard"), by_name(&catalog.chassis))?,
            suspension: source.choose("suspension", &file.suspension, by_name(&catalog.suspensions))?,
            plant,
            tank,
            tires: source.choose("tires", &file.tires, by_name(&catalog.tires))?,
            wheels: match &file.wheels {
                Some(wheels) => source.choose("number of wheels", &as_name(wheels), [("4", 4), ("6", 6)])?,
                None => 4,
            },
            turret: file.turret.as_ref().map(|size| read_turret(source, size, catalog)).transpose()?,
            gunners: source.whole_within(file.gunners.as_ref(), 0..=MOST_GUNNERS)?.unwrap_or(0),
            layout: file.layout.as_ref().map_or(Ok(Location::ALL), |names| read_layout(source, names))?,
            accessories: file.accessories.iter().map(accessory).collect::<Result<_, _>>()?,
            links: file.links.iter().map(link).collect::<Result<_, _>>()?,
            armor: file.armor.map(|points| Points(points.0.into())),
            weapons: file.weapons.iter().map(weapon).collect::<Result<_, FileError>>()?,
        })
    }
}

fn or(name: &Option<Name>, default: &str) -> Name {
    name.clone().unwrap_or_else(|| Spanned::new(0..0, default.to_owned()))
}

fn as_name(number: &Spanned<Whole>) -> Name {
    Spanned::new(number.span(), number.get_ref().0.to_string())
}

fn read_power(
    source: &Source,
    file: &DesignFile,
    catalog: &'static Catalog,
) -> Result<(&'static Entry<Plant>, Option<Tank>), FileError> {
    match (&file.plant, &file.engine) {
        (Some(plant), None) => Ok((source.choose("plant", plant, by_name(&catalog.plants))?, None)),
        (None, Some(engine)) => {
            let kind = source.choose("tank", &or(&engine.tank, "economy"), by_name(&catalog.tanks))?;
            let tank = Tank { kind, gallons: engine.gallons.map_or(5, |gallons| gallons.0) };
            Ok((source.choose("engine size", &as_name(&engine.size), by_name(&catalog.engines))?, Some(tank)))
        }
        (Some(plant), Some(_)) => Err(source.error(plant, "a car has a `plant` or an `engine`, not both")),
        (None, None) => Err(FileError::new(&source.label, "a car needs a `plant` or an `engine`")),
    }
}

fn read_turret(
    source: &Source,
    size: &Spanned<Whole>,
    catalog: &'static Catalog,
) -> Result<Turret, FileError> {
    let kind = source.choose("turret size", &as_name(size), by_name(&catalog.turrets))?;
    Ok(Turret { kind, holds: size.get_ref().0.into() })
}

fn read_layout(source: &Source, names: &Spanned<Vec<Name>>) -> Result<[Location; 3], FileError> {
    let options = Location::ALL.map(|location| (location.to_string(), location));
    let chosen = names.get_ref().iter().map(|name| source.choose("location", name, options.clone()));
    match <[Location; 3]>::try_from(chosen.collect::<Result<Vec<_>, _>>()?) {
        Ok(layout) if Location::ALL.iter().all(|location| layout.contains(location)) => Ok(layout),
        _ => Err(source.error(names, "a layout lists plant, crew and cargo, once each, from front to back")),
    }
}

fn read_link(
    source: &Source,
    link: &Spanned<Vec<Spanned<Whole>>>,
    weapons: usize,
) -> Result<Vec<usize>, FileError> {
    let mut linked = Vec::new();
    for number in link.get_ref() {
        let index = usize::from(number.get_ref().0).wrapping_sub(1);
        if index >= weapons {
            let cause = format!(
                "there is no weapon {}; the design has {weapons}, numbered from 1",
                number.get_ref().0
            );
            return Err(source.error(number, cause));
        }
        if !linked.contains(&index) {
            linked.push(index);
        }
    }
    if linked.len() < 2 {
        return Err(source.error(link, "a link joins at least two different weapons"));
    }
    Ok(linked)
}
