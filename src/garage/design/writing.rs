//! Writes a design as TOML, leaving out whatever has its default value.

use toml_edit::{Array, InlineTable, Value};

use super::{Armament, Attachment, Cargo, Cover, Covered, Design, Layer, Mounting, Stock, Tires};
use crate::files::{Source, rewrite, rewrite_file, table};
use crate::garage::catalog::Bought;
use crate::garage::specs::Housing;
use crate::garage::{Gear, Location};
use crate::rules::Section;

type Key = (&'static str, Option<Value>);

impl Design {
    pub(crate) fn to_text(&self) -> String {
        rewrite("", &InlineTable::new(), &self.keys())
    }

    /// The file that `original` becomes with this design in it. Its comments and its layout are kept.
    pub(crate) fn rewrite(&self, original: &Source) -> String {
        // A file with an idle key is written afresh, which drops that key.
        let keys = |source: &Source| {
            let design = Self::read_as_meant(source)?;
            design.idle_keys(source).pop().map_or(Ok(design.keys()), Err)
        };
        rewrite_file(Some(original), keys, &self.keys())
    }

    /// With the changes that lead from `base` to `theirs`, wherever it has not made one of its own.
    pub(crate) fn merged(&self, base: &Self, theirs: &Self) -> Option<Self> {
        let text = rewrite("", &InlineTable::new(), &merge(&self.keys(), &base.keys(), &theirs.keys()));
        Self::read(&Source::new("merged design", &text), self.rules).ok()
    }

    fn keys(&self) -> InlineTable {
        let engine = self.gas.as_ref().map(|gas| {
            table([
                ("size", self.plant.name.parse::<i64>().ok().map(Value::from).or(name(self.plant))),
                ("tank", name(gas.tank)),
                ("gallons", number(gas.gallons)),
                ("options", names(&gas.options)),
            ])
        });
        let boosters = self
            .boosters
            .iter()
            .map(|it| table([("pounds", number(it.weight.0)), ("seconds", number(it.seconds))]));
        let links = |smart| {
            let links = self.links.iter().filter(|link| link.smart == smart);
            list(links.map(|link| Array::from_iter(link.weapons.iter().map(|&index| index as i64 + 1))))
        };
        let covers = Covered::ALL.into_iter().filter_map(|it| Some((it.to_string(), cover(self.cover(it))?)));
        let covers = InlineTable::from_iter(covers);
        let [front_tires, back_tires] = self.tires.each_ref().map(tires);
        let back_tires = (back_tires.to_string() != front_tires.to_string()).then_some(back_tires);
        let plated = Section::ALL.into_iter().zip(&self.plates).filter(|(_, plate)| !plate.is_empty());
        let plates: InlineTable =
            plated.map(|(section, plate)| (section.to_string(), layer(plate))).collect();
        let cargo = table([("pounds", number(self.cargo.weight.0)), ("spaces", number(self.cargo.spaces))]);
        let mut layers: Vec<InlineTable> = self.armor.iter().map(layer).collect();
        table([
            ("format", number(1)),
            ("name", Some(self.name.trim().into())),
            ("about", (!self.about.trim().is_empty()).then(|| self.about.trim().into())),
            ("paint", (!self.paint.is_plain()).then(|| self.paint.to_string().into())),
            ("rules", list(self.meant_for.iter().map(ToString::to_string))),
            ("body", name(self.body)),
            (
                "chassis",
                name(self.chassis)
                    .filter(|_| self.class().has_wheels() || self.chassis.spec.load_percent != 0),
            ),
            (
                "suspension",
                name(self.suspension).filter(|_| {
                    (!self.body.spec.racer && self.class().has_wheels()) || self.suspension.name != "light"
                }),
            ),
            ("plant", name(self.plant).filter(|_| engine.is_none())),
            ("engine", engine.map(Value::from)),
            (self.class().tires(), Some(front_tires).filter(|_| !self.class().is_an_aircraft())),
            ("back_tires", back_tires.filter(|_| !self.class().is_an_aircraft())),
            ("wheels", number(self.wheels).filter(|_| self.wheels != 4)),
            ("turret", self.top_mount.map(|it| mounting(it, Housing::Turret))),
            ("pods", self.pods.map(|it| mounting(it, Housing::Pod))),
            ("bomb_rack", count(self.bomb_rack)),
            ("attachment", self.attachment.map(attachment)),
            ("gunners", count(self.gunners)),
            ("passengers", count(self.passengers)),
            ("cargo", (self.cargo != Cargo::default()).then(|| cargo.into())),
            ("crew_weapons", list(self.crew_weapons.iter().map(|it| it.map_or(Self::UNARMED, Gear::name)))),
            ("layout", list(self.layout.map(|it| it.to_string())).filter(|_| self.layout != Location::ALL)),
            ("accessories", names(&self.accessories)),
            ("boosters", list(boosters)),
            ("links", links(false)),
            ("smart_links", links(true)),
            ("armor", layers.pop().map(Value::from)),
            ("outer_armor", list(layers)),
            ("section_armor", (!plates.is_empty()).then(|| plates.into())),
            ("extra_armor", (!covers.is_empty()).then(|| covers.into())),
            ("weapons", list(self.weapons.iter().map(weapon))),
        ])
    }
}

fn merge(ours: &InlineTable, base: &InlineTable, theirs: &InlineTable) -> InlineTable {
    let value = |key: &str| match [ours, base, theirs].map(|table| table.get(key)) {
        [
            Some(Value::InlineTable(ours)),
            Some(Value::InlineTable(base)),
            Some(Value::InlineTable(theirs)),
        ] => Some(merge(ours, base, theirs).into()),
        [ours, base, theirs] if ours.map(Value::to_string) == base.map(Value::to_string) => theirs.cloned(),
        [ours, ..] => ours.cloned(),
    };
    ours.iter().chain(theirs).filter_map(|(key, _)| Some((key, value(key)?))).collect()
}

fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Option<Value> {
    Some(Array::from_iter(items)).filter(|array| !array.is_empty()).map(Value::from)
}

fn number(number: impl Into<i64>) -> Option<Value> {
    Some(number.into().into())
}

fn count(count: impl Into<i64>) -> Option<Value> {
    Some(count.into()).filter(|&count| count > 0).map(Value::from)
}

fn flag(on: bool) -> Option<Value> {
    on.then(|| true.into())
}

fn name<T>(part: Bought<T>) -> Option<Value> {
    Some(part.name.as_str().into())
}

fn names<T>(parts: &[Bought<T>]) -> Option<Value> {
    list(parts.iter().map(|part| part.name.as_str()))
}

/// The first key's value alone, if no other key has one.
fn short_or_table(keys: impl IntoIterator<Item = Key>) -> Value {
    let table = table(keys);
    let only = table.iter().next().filter(|_| table.len() == 1).map(|(_, value)| value.clone());
    only.unwrap_or_else(|| table.into())
}

fn tires(tires: &Tires) -> Value {
    short_or_table([("kind", name(tires.kind)), ("options", names(&tires.options))])
}

fn mounting(mounting: Mounting, usual: Housing) -> Value {
    let spec = &mounting.kind.spec;
    short_or_table([
        ("size", number(spec.holds)),
        ("kind", (spec.housing != usual).then(|| spec.housing.to_string().into())),
        ("under", flag(mounting.is_under)),
        ("faces", mounting.faces_back.then(|| "back".into())),
        ("armor", count(mounting.armor.0)),
        ("ejector", flag(mounting.ejector)),
    ])
}

fn attachment(attachment: Attachment) -> Value {
    short_or_table([
        ("body", name(attachment.body)),
        ("suspension", name(attachment.suspension).filter(|_| attachment.suspension.name != "light")),
        ("turret", attachment.top_mount.map(|it| mounting(it, Housing::Turret))),
    ])
}

fn stock(stock: Stock) -> [Key; 2] {
    [
        ("kind", name(stock.kind).filter(|_| stock.kind.name != "plastic")),
        ("reflective", flag(stock.reflective)),
    ]
}

fn layer(layer: &Layer) -> InlineTable {
    let faces = ["front", "right", "left", "back", "top", "under"].into_iter().zip(layer.points.values());
    table(stock(layer.stock).into_iter().chain(faces.map(|(face, points)| (face, number(points.0)))))
}

fn cover(cover: Cover) -> Option<Value> {
    let keys = [("points", number(cover.points.0))].into_iter().chain(stock(cover.stock));
    cover.points.any().then(|| short_or_table(keys))
}

fn weapon(weapon: &Armament) -> InlineTable {
    table([
        ("kind", name(weapon.kind)),
        ("side", Some(weapon.place.to_string().into())),
        ("section", (!weapon.section.is_main()).then(|| weapon.section.to_string().into())),
        ("ammo", weapon.munition.and_then(name)),
        ("magazines", count(weapon.magazines)),
        ("shots", weapon.load.and_then(number)),
        ("infrared", flag(weapon.infrared)),
        ("computer", weapon.computer.and_then(name)),
        ("armor", cover(weapon.cover)),
    ])
}
