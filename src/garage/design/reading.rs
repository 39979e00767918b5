//! Reads a design file, looking its part names up in a catalog.

use toml::Spanned;

use super::file::{
    AttachmentFile, BoosterFile, Count, CoverValue, DesignFile, LayerFile, LinkFile, MountValue, TiresValue,
    WeaponFile,
};
use super::{
    Armament, Attachment, Booster, Cargo, Cover, Covered, Design, Gas, Layer, Link, Mounting, Place, Stock,
    Tires,
};
use crate::files::{FileError, Name, ShortOr, Source};
use crate::garage::Scheme;
use crate::garage::catalog::{Bought, Catalog, Entry, by_name};
use crate::garage::specs::{Accessory, Effect, Housing, Plant};
use crate::garage::{Gear, Location};
use crate::rules::{Class, Faces, Points, Pounds, RuleSet, Section};

struct Reader<'a> {
    source: &'a Source,
    rules: RuleSet,
    catalog: &'static Catalog,
}

impl Design {
    pub(crate) fn read(source: &Source, rules: RuleSet) -> Result<Self, FileError> {
        Reader { source, rules, catalog: Catalog::of(rules) }.design(&source.parse()?)
    }

    /// Reads it under the first rules that it lists, or else under any that know all its parts.
    pub(crate) fn read_as_meant(source: &Source) -> Result<Self, FileError> {
        let meant_for = meant_for(source, &source.parse()?)?;
        let first = Self::read(source, meant_for.first().copied().unwrap_or_default());
        first.or_else(|error| RuleSet::NAMED.iter().find_map(|it| Self::read(source, it.1).ok()).ok_or(error))
    }
}

fn meant_for(source: &Source, file: &DesignFile) -> Result<Vec<RuleSet>, FileError> {
    file.rules.iter().map(|name| source.choose("rule set", name, RuleSet::NAMED)).collect()
}

fn as_name(number: &Count) -> Name {
    Spanned::new(number.span(), number.get_ref().0.to_string())
}

fn or(name: &Option<Name>, default: &str) -> Name {
    name.clone().unwrap_or_else(|| Spanned::new(0..0, default.to_owned()))
}

impl Reader<'_> {
    fn design(&self, file: &DesignFile) -> Result<Design, FileError> {
        let source = self.source;
        let body = self.part("body", &file.body, |all| &all.bodies)?;
        let (plant, gas) = self.power(file)?;
        let mut links = self.each(&file.links, |link| self.link(link, false, file.weapons.len()))?;
        links.extend(self.each(&file.smart_links, |link| self.link(link, true, file.weapons.len()))?);
        let mut armor = self.each(&file.outer_armor, |layer| self.layer(layer))?;
        armor.push(self.layer(&file.armor)?);
        let mut covers = Covered::ALL.map(|_| Cover::none(self.rules));
        for (name, cover) in &file.extra_armor {
            let covered =
                source.choose("thing to armor", name, Covered::ALL.map(|it| (it.to_string(), it)))?;
            covers[covered as usize] = self.cover(cover)?;
        }
        let mut plates = Section::ALL.map(|_| Layer::none(self.rules));
        for (name, layer) in &file.section_armor {
            let others = Section::ALL[1..].iter().map(|&it| (it.to_string(), it));
            plates[source.choose("section", name, others)? as usize] = self.layer(layer)?;
        }
        Ok(Design {
            plates,
            attachment: file.attachment.as_ref().map(|value| self.attachment(value)).transpose()?,
            rules: self.rules,
            meant_for: meant_for(source, file)?,
            name: source.line_of_text(file.name.as_ref())?.unwrap_or_else(|| source.stem()),
            about: source.line_of_text(file.about.as_ref())?.unwrap_or_default(),
            paint: file.paint.as_ref().map_or(Ok(Scheme::Plain), |name| {
                source.choose("paint", name, Scheme::ALL.map(|it| (it.to_string(), it)))
            })?,
            body,
            chassis: self.part("chassis", &or(&file.chassis, "standard"), |all| &all.chassis)?,
            suspension: self.part("suspension", &or(&file.suspension, "light"), |all| &all.suspensions)?,
            plant,
            gas,
            tires: self.running_gear(file, body.spec.class)?,
            wheels: match file.wheels.as_ref().filter(|_| body.spec.class == Class::Car) {
                Some(wheels) if matches!(wheels.get_ref().0, 4 | 6) => wheels.get_ref().0,
                Some(wheels) => return Err(source.error(wheels, "a car has 4 or 6 wheels")),
                None => 4,
            },
            top_mount: file.turret.as_ref().map(|value| self.mounting(value, Housing::Turret)).transpose()?,
            pods: file.pods.as_ref().map(|value| self.mounting(value, Housing::Pod)).transpose()?,
            bomb_rack: file.bomb_rack.map_or(0, |it| it.0),
            gunners: source.whole_within(file.gunners.as_ref(), 0..=Design::MOST_GUNNERS)?.unwrap_or(0),
            passengers: source
                .whole_within(file.passengers.as_ref(), 0..=Design::MOST_PASSENGERS)?
                .unwrap_or(0),
            crew_weapons: self.each(&file.crew_weapons, |name| {
                let guns = Gear::guns().map(|gun| (gun.name(), Some(gun)));
                source.choose("hand weapon", name, guns.chain([(Design::UNARMED, None)]))
            })?,
            cargo: file.cargo.as_ref().map_or_else(Cargo::default, |it| Cargo {
                weight: Pounds(it.pounds.0.into()),
                spaces: it.spaces.0,
            }),
            layout: file.layout.as_ref().map_or(Ok(Location::ALL), |names| self.layout(names))?,
            accessories: self.each(&file.accessories, |name| self.accessory(name, false))?,
            boosters: self.each(&file.boosters, |booster| self.booster(booster))?,
            links,
            armor,
            covers,
            weapons: self.each(&file.weapons, |weapon| self.weapon(weapon))?,
        })
    }

    fn each<F, T>(&self, list: &[F], read: impl Fn(&F) -> Result<T, FileError>) -> Result<Vec<T>, FileError> {
        if list.len() > Design::LONGEST_LIST {
            let cause = format!("each list in a design can have at most {} entries", Design::LONGEST_LIST);
            return Err(FileError::new(&self.source.label, cause));
        }
        list.iter().map(read).collect()
    }

    fn part<T>(
        &self,
        what: &str,
        name: &Name,
        shelf: fn(&'static Catalog) -> &'static [Entry<T>],
    ) -> Result<Bought<T>, FileError> {
        self.source.choose(what, name, by_name(shelf(self.catalog))).map_err(|unknown| {
            self.elsewhere(what, name, |other| shelf(other).iter().collect()).unwrap_or(unknown)
        })
    }

    /// The error for a part that is missing here, if it is among those `offered` by another rule set.
    fn elsewhere<T: 'static>(
        &self,
        what: &str,
        name: &Name,
        offered: impl Fn(&'static Catalog) -> Vec<Bought<T>>,
    ) -> Option<FileError> {
        RuleSet::NAMED.into_iter().find_map(|(_, other)| {
            let part = self.source.choose(what, name, by_name(offered(Catalog::of(other)))).ok()?;
            let cause =
                format!("the {} rules have no {what} `{}`; the {other} rules have it", self.rules, part.name);
            Some(self.source.error(name, cause))
        })
    }

    fn accessory(&self, name: &Name, for_a_weapon: bool) -> Result<Bought<Accessory>, FileError> {
        let accessory = self.part("accessory", name, |all| &all.accessories)?;
        match (matches!(accessory.spec.effect, Effect::WeaponComputer(_)), for_a_weapon) {
            (true, false) => {
                Err(self.source.error(name, "this serves one weapon: give it as that weapon's `computer`"))
            }
            (false, true) => {
                Err(self.source.error(name, "this is no computer for one weapon; list it in `accessories`"))
            }
            _ => Ok(accessory),
        }
    }

    fn attachment(&self, value: &Spanned<ShortOr<String, AttachmentFile>>) -> Result<Attachment, FileError> {
        let (body, suspension, turret) = match value.get_ref() {
            ShortOr::Short(body) => (Spanned::new(value.span(), body.clone()), &None, &None),
            ShortOr::Table(table) => (table.body.clone(), &table.suspension, &table.turret),
        };
        Ok(Attachment {
            body: self.part("sidecar, carrier or trailer", &body, |all| &all.attachments)?,
            suspension: self.part("suspension", &or(suspension, "light"), |all| &all.suspensions)?,
            top_mount: turret.as_ref().map(|value| self.mounting(value, Housing::Turret)).transpose()?,
        })
    }

    fn power(&self, file: &DesignFile) -> Result<(Bought<Plant>, Option<Gas>), FileError> {
        let source = self.source;
        match (&file.plant, &file.engine) {
            (Some(plant), None) => Ok((self.part("plant", plant, |all| &all.plants)?, None)),
            (None, Some(engine)) => {
                let gas = Gas {
                    tank: self.part("tank", &or(&engine.tank, "economy"), |all| &all.tanks)?,
                    gallons: engine.gallons.map_or(5, |gallons| gallons.0),
                    options: self.each(&engine.options, |it| {
                        self.part("engine option", it, |all| &all.engine_options)
                    })?,
                };
                let size = Spanned::new(engine.size.span(), engine.size.get_ref().to_string());
                Ok((self.part("engine size", &size, |all| &all.engines)?, Some(gas)))
            }
            (Some(plant), Some(_)) => {
                Err(source.error(plant, "a car has a `plant` or an `engine`, not both"))
            }
            (None, None) => Err(FileError::new(&source.label, "a car needs a `plant` or an `engine`")),
        }
    }

    fn running_gear(&self, file: &DesignFile, class: Class) -> Result<[Tires; 2], FileError> {
        if class.is_an_aircraft() {
            let unused = Tires { kind: &self.catalog.tires[0], options: Vec::new() };
            return match [&file.tires, &file.back_tires, &file.skirts].into_iter().flatten().next() {
                Some(stray) => Err(self.source.error(stray, "an aircraft has no tires or skirts")),
                None => Ok([unused.clone(), unused]),
            };
        }
        let (own, stray, cause) = match class.has_wheels() {
            true => (&file.tires, file.skirts.as_ref(), "only a hovercraft has `skirts`; give this `tires`"),
            false => (
                &file.skirts,
                file.tires.as_ref().or(file.back_tires.as_ref()),
                "a hovercraft has `skirts` in place of tires",
            ),
        };
        match (own, stray) {
            (_, Some(stray)) => Err(self.source.error(stray, cause)),
            (Some(own), _) => Ok([self.tires(own)?, self.tires(file.back_tires.as_ref().unwrap_or(own))?]),
            (None, _) => Err(self.source.error(&file.body, format!("this body needs `{}`", class.tires()))),
        }
    }

    fn tires(&self, value: &TiresValue) -> Result<Tires, FileError> {
        let (kind, options) = match value.get_ref() {
            ShortOr::Short(kind) => (Spanned::new(value.span(), kind.clone()), &[][..]),
            ShortOr::Table(table) => (table.kind.clone(), &table.options[..]),
        };
        Ok(Tires {
            kind: self.part("tires", &kind, |all| &all.tires)?,
            options: self.each(options, |name| self.part("tire option", name, |all| &all.tire_options))?,
        })
    }

    fn mounting(&self, value: &MountValue, usual: Housing) -> Result<Mounting, FileError> {
        let Self { source, catalog, .. } = *self;
        let sized = |housing: Housing, size: &Count| {
            let sizes = catalog.mounts.iter().filter(|it| it.spec.housing == housing);
            source.choose(
                &format!("{housing} size"),
                &as_name(size),
                sizes.map(|it| (it.spec.holds.to_string(), it)),
            )
        };
        let table = match value.get_ref() {
            ShortOr::Short(size) => {
                return Ok(Mounting::new(sized(usual, &Spanned::new(value.span(), *size))?));
            }
            ShortOr::Table(table) => table,
        };
        let housings = [
            Housing::Turret,
            Housing::PopUpTurret,
            Housing::RocketPlatform,
            Housing::Pod,
            Housing::RocketPod,
        ];
        let housings = housings.into_iter().filter(|housing| housing.is_pod() || !usual.is_pod());
        let housing = source.choose(
            "mount",
            &or(&table.kind, &usual.to_string()),
            housings.map(|it| (it.to_string(), it)),
        )?;
        if !housing.is_pod() && (table.faces.is_some() || table.armor.0 > 0 || table.ejector) {
            return Err(source.error(&table.size, "only a pod has `faces`, `armor` or an `ejector`"));
        }
        Ok(Mounting {
            kind: sized(housing, &table.size)?,
            is_under: table.under,
            faces_back: source.choose(
                "arc",
                &or(&table.faces, "front"),
                [("front", false), ("back", true)],
            )?,
            armor: Points(table.armor.0.into()),
            ejector: table.ejector,
        })
    }

    fn booster(&self, file: &BoosterFile) -> Result<Booster, FileError> {
        let pounds = self.source.whole_within(Some(&file.pounds), 1..=Booster::HEAVIEST)?.unwrap_or(1);
        let seconds = self.source.whole_within(file.seconds.as_ref(), 1..=Booster::LONGEST)?.unwrap_or(1);
        Ok(Booster { weight: Pounds(pounds.into()), seconds })
    }

    fn stock(&self, kind: &Option<Name>, reflective: bool) -> Result<Stock, FileError> {
        Ok(Stock { kind: self.part("armor", &or(kind, "plastic"), |all| &all.armors)?, reflective })
    }

    fn layer(&self, file: &LayerFile) -> Result<Layer, FileError> {
        let LayerFile { front, right, left, back, top, under, .. } = *file;
        let points = Faces { front, right, left, back, top, under }.map(|points| Points(points.0.into()));
        Ok(Layer { stock: self.stock(&file.kind, file.reflective)?, points })
    }

    fn cover(&self, value: &CoverValue) -> Result<Cover, FileError> {
        let (points, stock) = match value {
            ShortOr::Short(points) => (points, Stock::plastic(self.rules)),
            ShortOr::Table(table) => (&table.points, self.stock(&table.kind, table.reflective)?),
        };
        Ok(Cover { stock, points: Points(points.0.into()) })
    }

    fn weapon(&self, file: &WeaponFile) -> Result<Armament, FileError> {
        let Self { source, catalog, rules } = *self;
        let kind = self.part("weapon", &file.kind, |all| &all.weapons)?;
        let loads = by_name(catalog.munitions_for(kind)).map(|(name, munition)| (name, Some(munition)));
        let loads = [("standard", None)].into_iter().chain(loads);
        let ammo = or(&file.ammo, "standard");
        let loads_in = |other: &'static Catalog| {
            let same = other.weapons.iter().filter(|it| it.name == kind.name);
            same.flat_map(|weapon| other.munitions_for(weapon)).collect()
        };
        Ok(Armament {
            kind,
            section: source.choose(
                "section",
                &or(&file.section, "main"),
                Section::ALL.map(|it| (it.to_string(), it)),
            )?,
            place: source.choose("side", &file.side, Place::ALL.map(|place| (place.to_string(), place)))?,
            munition: source
                .choose("ammunition for this weapon", &ammo, loads)
                .map_err(|unknown| self.elsewhere("ammunition", &ammo, loads_in).unwrap_or(unknown))?,
            magazines: source.whole_within(file.magazines.as_ref(), 0..=Design::MOST_MAGAZINES)?.unwrap_or(0),
            load: source.whole_within(file.shots.as_ref(), 1..=u16::MAX)?,
            infrared: file.infrared,
            computer: file.computer.as_ref().map(|name| self.accessory(name, true)).transpose()?,
            cover: file.armor.as_ref().map_or(Ok(Cover::none(rules)), |cover| self.cover(cover))?,
        })
    }

    fn layout(&self, names: &Spanned<Vec<Name>>) -> Result<[Location; 3], FileError> {
        let options = Location::ALL.map(|location| (location.to_string(), location));
        let chosen =
            self.each(names.get_ref(), |name| self.source.choose("location", name, options.clone()))?;
        match <[Location; 3]>::try_from(chosen) {
            Ok(layout) if Location::ALL.iter().all(|location| layout.contains(location)) => Ok(layout),
            _ => Err(self
                .source
                .error(names, "a layout lists plant, crew and cargo, once each, from front to back")),
        }
    }

    fn link(&self, link: &LinkFile, smart: bool, count: usize) -> Result<Link, FileError> {
        let mut weapons = Vec::new();
        for number in link.get_ref() {
            let index = usize::from(number.get_ref().0).wrapping_sub(1);
            if index >= count {
                let cause = format!(
                    "there is no weapon {}; the design has {count}, numbered from 1",
                    number.get_ref().0
                );
                return Err(self.source.error(number, cause));
            }
            if !weapons.contains(&index) {
                weapons.push(index);
            }
        }
        if weapons.len() < 2 {
            return Err(self.source.error(link, "a link joins at least two different weapons"));
        }
        Ok(Link { weapons, smart })
    }
}
