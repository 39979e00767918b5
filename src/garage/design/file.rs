//! The keys of a design file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::files::{Name, ShortOr, Whole};

pub(super) type Count = Spanned<Whole>;
pub(super) type LinkFile = Spanned<Vec<Count>>;
pub(super) type TiresValue = Spanned<ShortOr<String, TiresFile>>;
pub(super) type MountValue = Spanned<ShortOr<Whole, MountFile>>;
pub(super) type CoverValue = ShortOr<Whole, CoverFile>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DesignFile {
    #[serde(rename = "format")]
    _format: Whole,
    pub name: Option<Name>,
    pub about: Option<Name>,
    pub paint: Option<Name>,
    #[serde(default)]
    pub rules: Vec<Name>,
    pub body: Name,
    pub chassis: Option<Name>,
    pub suspension: Option<Name>,
    pub plant: Option<Name>,
    pub engine: Option<EngineFile>,
    pub tires: Option<TiresValue>,
    pub skirts: Option<TiresValue>,
    pub back_tires: Option<TiresValue>,
    pub wheels: Option<Count>,
    pub turret: Option<MountValue>,
    pub pods: Option<MountValue>,
    pub bomb_rack: Option<Whole>,
    pub gunners: Option<Count>,
    pub passengers: Option<Count>,
    #[serde(default)]
    pub crew_weapons: Vec<Name>,
    pub cargo: Option<CargoFile>,
    pub layout: Option<Spanned<Vec<Name>>>,
    #[serde(default)]
    pub accessories: Vec<Name>,
    #[serde(default)]
    pub boosters: Vec<BoosterFile>,
    #[serde(default)]
    pub links: Vec<LinkFile>,
    #[serde(default)]
    pub smart_links: Vec<LinkFile>,
    #[serde(default)]
    pub armor: LayerFile,
    #[serde(default)]
    pub outer_armor: Vec<LayerFile>,
    #[serde(default)]
    pub extra_armor: BTreeMap<Name, CoverValue>,
    #[serde(default)]
    pub weapons: Vec<WeaponFile>,
    pub attachment: Option<Spanned<ShortOr<String, AttachmentFile>>>,
    #[serde(default)]
    pub section_armor: BTreeMap<Name, LayerFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AttachmentFile {
    pub body: Name,
    pub suspension: Option<Name>,
    pub turret: Option<MountValue>,
}

/// A car's engine goes by a number, and a truck's by a name.
#[derive(Deserialize, derive_more::Display)]
#[serde(untagged, expecting = "a size such as 300 or \"large-truck\"")]
pub(super) enum EngineSize {
    #[display("{}", _0.0)]
    Number(Whole),
    Name(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { size = 300 }")]
pub(super) struct EngineFile {
    pub size: Spanned<EngineSize>,
    pub tank: Option<Name>,
    pub gallons: Option<Whole>,
    #[serde(default)]
    pub options: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TiresFile {
    pub kind: Name,
    #[serde(default)]
    pub options: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MountFile {
    pub kind: Option<Name>,
    pub size: Count,
    #[serde(default)]
    pub under: bool,
    pub faces: Option<Name>,
    #[serde(default)]
    pub armor: Whole,
    #[serde(default)]
    pub ejector: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { pounds = 100, seconds = 2 }")]
pub(super) struct BoosterFile {
    pub pounds: Count,
    pub seconds: Option<Count>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { pounds = 200, spaces = 2 }")]
pub(super) struct CargoFile {
    #[serde(default)]
    pub pounds: Whole,
    #[serde(default)]
    pub spaces: Whole,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { front = 30, back = 20 }")]
pub(super) struct LayerFile {
    pub kind: Option<Name>,
    pub reflective: bool,
    pub front: Whole,
    pub right: Whole,
    pub left: Whole,
    pub back: Whole,
    pub top: Whole,
    pub under: Whole,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CoverFile {
    pub points: Whole,
    pub kind: Option<Name>,
    #[serde(default)]
    pub reflective: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { kind = \"machine-gun\", side = \"front\" }")]
pub(super) struct WeaponFile {
    pub kind: Name,
    pub side: Name,
    pub section: Option<Name>,
    pub ammo: Option<Name>,
    pub magazines: Option<Count>,
    pub shots: Option<Count>,
    #[serde(default)]
    pub infrared: bool,
    pub computer: Option<Name>,
    pub armor: Option<CoverValue>,
}
